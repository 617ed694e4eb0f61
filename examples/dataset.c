// Streams a data set: for each view a picture, and a line for each object that shows in it, with its box in
// pixels and its distance. dataset FOLDER > labels.csv
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    OBJECTS = 25,
    VIEWS = 12,
    IN_FLIGHT = 2,
};

typedef struct sample {
    int view;
    const char *folder;
    throng_error *error;
    uint8_t pixels[HEIGHT][WIDTH][4];
    uint32_t ids[HEIGHT][WIDTH];
    float depths[HEIGHT][WIDTH];
} sample;

// Runs inside a later throng_frame_end, while the GPU is at work on the next views.
static void write_sample(void *user, void *pixels) {
    const sample *taken = user;
    struct {
        int left, top, right, bottom;
        float depth;
    } seen[OBJECTS + 1] = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint32_t id = taken->ids[y][x];
            const bool first = seen[id].bottom == 0;
            seen[id].left = first || x < seen[id].left ? x : seen[id].left;
            seen[id].top = first ? y : seen[id].top;
            seen[id].right = x >= seen[id].right ? x + 1 : seen[id].right;
            seen[id].bottom = y + 1;
            seen[id].depth = fminf(first ? INFINITY : seen[id].depth, taken->depths[y][x]);
        }
    for (int id = 1; id <= OBJECTS; id++)
        if (seen[id].bottom)
            printf("%d,%d,%d,%d,%d,%d,%.3f\n", taken->view, id, seen[id].left, seen[id].top, seen[id].right,
                   seen[id].bottom, seen[id].depth);
    char path[4096];
    snprintf(path, sizeof path, "%s/%02d.png", taken->folder, taken->view);
    if (taken->error->code == THRONG_OK)
        throng_image_save(path, &(throng_image){WIDTH, HEIGHT, pixels}, taken->error);
}

static throng_scene *make_scene(throng_context *gpu) {
    const float corners[][3] = {{0, 2, 0}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    const uint32_t sides[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    const throng_mesh mesh = {5, {corners}, .indices = sides, .index_count = 12};
    const throng_model pyramid = throng_model_create(gpu, &(throng_model_desc){&(throng_level){&mesh, 1}, 1});
    float positions[OBJECTS][3] = {0};
    uint32_t ids[OBJECTS];
    for (uint32_t i = 0; i < OBJECTS; i++) {
        positions[i][0] = 2 * sqrtf((float)i) * cosf(2.4f * (float)i);
        positions[i][2] = 2 * sqrtf((float)i) * sinf(2.4f * (float)i);
        ids[i] = i + 1;
    }
    const throng_instances objects = {.count = OBJECTS, .positions = {positions}, .ids = {ids}};
    throng_scene *scene = pyramid.id ? throng_scene_create(gpu, NULL) : NULL;
    return scene && throng_scene_add_many(scene, pyramid, &objects, NULL) == THRONG_OK ? scene : NULL;
}

static bool stream(throng_context *gpu, const char *folder, throng_error *error) {
    static sample
        samples[IN_FLIGHT + 1]; // one for each frame on its way, and one for the frame being recorded
    throng_scene *scene = make_scene(gpu);
    const throng_target target =
        throng_target_create(gpu, &(throng_target_desc){WIDTH, HEIGHT, .data = true});
    bool going = scene && target.id && throng_target_use(gpu, target, NULL) == THRONG_OK;
    puts("view,id,left,top,right,bottom,depth");
    for (int view = 0; view < VIEWS && going; view++) {
        const float angle = 6.2831853f * (float)view / VIEWS;
        const throng_camera camera = throng_camera_look(
            &(throng_look){.eye = {16 * sinf(angle), 7, 16 * cosf(angle)}, .aspect = (float)WIDTH / HEIGHT});
        sample *next = &samples[view % (IN_FLIGHT + 1)];
        next->view = view;
        next->folder = folder;
        next->error = error;
        const throng_read_desc read = {.pixels = next->pixels,
                                       .size = sizeof next->pixels,
                                       .done = write_sample,
                                       .user = next,
                                       .ids = next->ids[0],
                                       .depths = next->depths[0],
                                       .value_count = (size_t)WIDTH * HEIGHT};
        going = throng_clear(gpu, (throng_color){20, 30, 50, 255}) == THRONG_OK &&
                throng_scene_draw(scene, &camera) == THRONG_OK &&
                throng_target_read(gpu, target, &read) == THRONG_OK && throng_frame_end(gpu) == THRONG_OK;
    }
    return going && throng_finish(gpu) == THRONG_OK;
}

int main(int argc, char **argv) {
    static throng_error error; // the samples point at it
    if (argc != 2) {
        fputs("usage: dataset FOLDER > labels.csv\n", stderr);
        return 2;
    }
    throng_context *gpu =
        throng_context_create(&(throng_context_desc){.frames_in_flight = IN_FLIGHT}, &error);
    if (gpu && !stream(gpu, argv[1], &error))
        error = *throng_last_error(gpu);
    throng_context_destroy(gpu);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
