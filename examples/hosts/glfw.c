// Throng in a GLFW program's OpenGL frame, sharing its depth: glfw [OUT.png]
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>

#include "crowd.h"

static void draw_wall(mat4 view, mat4 projection) {
    const throng_color sky = SKY_COLOR, color = WALL_COLOR;
    const float wall[] = WALL;
    glClearColor((float)sky.r / 255, (float)sky.g / 255, (float)sky.b / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(projection[0]);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixf(view[0]);
    glColor3ub(color.r, color.g, color.b);
    glRectf(wall[0], wall[1], wall[2], wall[3]);
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Throng in GLFW", NULL, NULL);
    glfwMakeContextCurrent(window);
    mat4 view, projection;
    glm_lookat((vec3)EYE, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_perspective(glm_rad(FOV_DEGREES), (float)WIDTH / HEIGHT, 0.1F, 500, projection);

    throng_error error = {THRONG_ERROR_NO_DRIVER, "no window could be opened"};
    throng_context *gpu = window ? throng_opengl_attach(glfwGetProcAddress, NULL, &error) : NULL;
    if (gpu)
        error.code = THRONG_OK;
    throng_scene *crowd = make_crowd(gpu);
    for (int frame = 1; crowd && !glfwWindowShouldClose(window); frame++) {
        draw_wall(view, projection);

        const throng_camera camera =
            throng_camera_from(&(throng_matrices){view, projection, THRONG_DEPTH_MINUS_ONE_TO_ONE});
        throng_opengl_use(gpu, NULL);
        throng_scene_draw(crowd, &camera);
        throng_frame_end(gpu);

        if (argc > 1 && frame == SAVED_FRAME) {
            static uint8_t pixels[4 * WIDTH * HEIGHT];
            glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
            save_picture(argv[1], pixels, true, &error);
            break;
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    const int status = leave(gpu, &error);
    glfwTerminate();
    return status;
}
