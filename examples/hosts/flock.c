// A flock that lives on the GPU: the host's own OpenGL compute shader writes each bird's matrix, and a scene
// culls and draws them from that buffer. flock [OUT.png]
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include "crowd.h"

enum {
    BIRDS = 65536,
    FLIGHT_FRAMES = 150
};

typedef struct bird {
    float matrix[16], velocity[4];
} bird;

// Each bird heeds a few others, and the wandering goal of its flight. It reads one buffer and writes the
// other.
static const char *const steering =
    "#version 430\n"
    "layout(local_size_x = 64) in;\n"
    "struct Bird { mat4 matrix; vec4 velocity; };\n"
    "layout(std430, binding = 0) readonly buffer Before { Bird before[]; };\n"
    "layout(std430, binding = 1) writeonly buffer After { Bird after[]; };\n"
    "layout(location = 0) uniform float seconds;\n"
    "vec3 chance(uint i) {\n"
    "    uvec3 h = i * uvec3(2654435761u, 2246822519u, 3266489917u);\n"
    "    return vec3((h ^ h >> 15) * 668265263u >> 8) / 8388608.0 - 1.0;\n"
    "}\n"
    "void main() {\n"
    "    uint i = gl_GlobalInvocationID.x, count = gl_NumWorkGroups.x * 64u;\n"
    "    float t = 0.6 * seconds + 5.0 * float(i) / float(count);\n"
    "    vec3 goal = vec3(45.0 * sin(t), 14.0 * sin(2.0 * t + 1.0), 35.0 * cos(t)) + 9.0 * chance(i) * "
    "chance(~i).x;\n"
    "    vec3 at = seconds == 0.0 ? goal : before[i].matrix[3].xyz;\n"
    "    vec3 velocity = seconds == 0.0 ? chance(i) : before[i].velocity.xyz, urge = 3.0 * (goal - at);\n"
    "    for (uint k = 1u; k <= 6u && seconds > 0.0; k++) {\n"
    "        Bird other = before[(i + k * k) % count];\n"
    "        vec3 away = at - other.matrix[3].xyz;\n"
    "        urge += 9.0 * away / (dot(away, away) + 0.1) + 0.2 * (other.velocity.xyz - velocity);\n"
    "    }\n"
    "    velocity += (urge - velocity) / 60.0;\n"
    "    vec3 ahead = normalize(velocity), right = normalize(cross(vec3(0, 1, 0), ahead));\n"
    "    vec3 flap = cross(ahead, right) * sin(14.0 * seconds + float(i));\n"
    "    mat4 matrix = mat4(right, 0, flap, 0, ahead, 0, at + velocity / 60.0, 1);\n"
    "    after[i] = Bird(matrix, vec4(velocity, 0));\n"
    "}\n";

static throng_model bird_model(throng_context *gpu) {
    static const float wings[][3] = {{0, 0, 0.2F}, {0.3F, 0.2F, -0.1F}, {0, 0, -0.1F},
                                     {0, 0, 0.2F}, {0, 0, -0.1F},       {-0.3F, 0.2F, -0.1F}};
    const throng_material feathers = {{0.03F, 0.03F, 0.05F, 1}, .roughness = 0.7F, .double_sided = true};
    const throng_level level = {&(throng_mesh){6, {wings}}, 1};
    return throng_model_create(gpu, &(throng_model_desc){&level, 1, &feathers, 1});
}

static void fly(GLFWwindow *window, throng_context *gpu, const char *path, throng_error *error) {
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &steering);
    GLuint names[2];
    throng_buffer buffers[2];
    glGenBuffers(2, names);
    for (int i = 0; i < 2; i++) {
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, names[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, BIRDS * sizeof(bird), NULL, GL_DYNAMIC_COPY);
        buffers[i] = throng_opengl_import_buffer(gpu, names[i]);
    }
    throng_scene *sky = throng_scene_create(gpu, NULL);
    throng_feed_desc flock = {bird_model(gpu), BIRDS, {buffers[0], offsetof(bird, matrix), sizeof(bird)}};
    const throng_feed feed = throng_scene_add_feed(sky, &flock);
    const throng_camera camera =
        throng_camera_look(&(throng_look){{0, -12, 85}, .aspect = (float)WIDTH / HEIGHT});

    for (int frame = 0; feed.id && !glfwWindowShouldClose(window); frame++) {
        glUseProgram(program);
        glUniform1f(0, (float)frame / 60);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, names[1 - frame % 2]);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, names[frame % 2]);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        glDispatchCompute(BIRDS / 64, 1, 1);
        if (path && frame < FLIGHT_FRAMES)
            continue;

        glClearColor(0.95F, 0.78F, 0.62F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        flock.matrices.buffer = buffers[frame % 2];
        throng_scene_set_feed(sky, feed, &flock);
        throng_opengl_use(gpu, NULL);
        throng_scene_draw(sky, &camera);
        throng_frame_end(gpu);

        if (path) {
            static uint8_t pixels[4 * WIDTH * HEIGHT];
            glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
            save_picture(path, pixels, true, error);
            break;
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Flock", NULL, NULL);
    glfwMakeContextCurrent(window);
    throng_error error = {THRONG_ERROR_NO_DRIVER, "no OpenGL 4.3 window could be opened"};
    throng_context *gpu = window ? throng_opengl_attach(glfwGetProcAddress, NULL, &error) : NULL;
    if (gpu) {
        error.code = THRONG_OK;
        fly(window, gpu, argc > 1 ? argv[1] : NULL, &error);
    }
    const int status = leave(gpu, &error);
    glfwTerminate();
    return status;
}
