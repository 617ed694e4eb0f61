// A city of glTF buildings: city [-o OUT.png FRAMES] BUILDING.glb...
//
// W A S D fly, Q and E sink and rise, a drag turns, and a click selects a building. With -o it needs no
// display: it clicks in the middle, runs that many frames, and saves the last.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
    MAX_FILES = 1024,
    LOT = 10,   // metres along each side
    BLOCK = 4,  // lots from one street to the next, which is one lot wide
    LOTS = 201, // along each side of the city
};

static const throng_color white = {255, 255, 255, 255};
static const throng_color yellow = {255, 220, 0, 255};
static const throng_color sky = {188, 211, 237, 255};

// A flat square of one unit, for the streets, their markings and the pavements.
static throng_model create_square(throng_context *gpu) {
    static const float corners[6][3] = {{-0.5F, 0, -0.5F}, {-0.5F, 0, 0.5F}, {0.5F, 0, 0.5F},
                                        {-0.5F, 0, -0.5F}, {0.5F, 0, 0.5F},  {0.5F, 0, -0.5F}};
    const throng_mesh mesh = {.vertex_count = 6, .positions = {.data = corners}};
    const throng_model square = throng_model_create(
        gpu,
        &(throng_model_desc){.levels = &(throng_level){.meshes = &mesh, .mesh_count = 1}, .level_count = 1});
    throng_model_set_casting(gpu, square, false);
    return square;
}

static void pave(throng_scene *scene, throng_model square, throng_transform where, throng_color color) {
    throng_scene_set_color(scene, throng_scene_add(scene, square, &where), color);
}

// Scales the model to its lot, stands it on the ground, and turns it by quarters.
static throng_instance build(throng_scene *scene, throng_model model, float x, float z, uint32_t quarters) {
    throng_model_info box = {0};
    throng_model_get_info(throng_scene_context(scene), model, &box);
    const float scale = LOT / fmaxf(box.max[0] - box.min[0], box.max[2] - box.min[2]);
    const float angle = (float)quarters * 1.5707963F;
    const float centre_x = scale * (box.min[0] + box.max[0]) / 2;
    const float centre_z = scale * (box.min[2] + box.max[2]) / 2;
    return throng_scene_add(
        scene, model,
        &(throng_transform){.position = {x - centre_x * cosf(angle) - centre_z * sinf(angle),
                                         -scale * box.min[1],
                                         z + centre_x * sinf(angle) - centre_z * cosf(angle)},
                            .rotation = {0, sinf(angle / 2), 0, cosf(angle / 2)},
                            .scale = {scale, scale, scale}});
}

// A building's id is its file's place in the list, from 1. The ground keeps the id 0.
static void lay_out(throng_scene *scene, const throng_model *models, uint32_t count) {
    const throng_model square = create_square(throng_scene_context(scene));
    pave(scene, square, (throng_transform){.position = {0, -0.1F, 0}, .scale = {LOTS * LOT, 1, LOTS * LOT}},
         (throng_color){85, 88, 98, 255});
    uint32_t seed = 1;
    for (int row = -LOTS / 2; row <= LOTS / 2; row++)
        for (int column = -LOTS / 2; column <= LOTS / 2; column++) {
            const float x = (float)(column * LOT);
            const float z = (float)(row * LOT);
            const bool street = row % BLOCK == 0;
            const bool avenue = column % BLOCK == 0;
            if (street != avenue)
                pave(scene, square,
                     (throng_transform){.position = {x, -0.05F, z},
                                        .scale = {street ? 4 : 0.3F, 1, avenue ? 4 : 0.3F}},
                     white);
            if (street || avenue)
                continue;
            seed = seed * 1664525 + 1013904223;
            const uint32_t kind = (seed >> 8) % count;
            throng_scene_set_id(scene, build(scene, models[kind], x, z, seed >> 30), kind + 1);
        }
}

static void light_up(throng_scene *scene) {
    throng_light light = throng_light_default();
    memcpy(light.to_sun, (float[3]){-1, 0.8F, 0.1F}, sizeof light.to_sun);
    light.fog_color = sky;
    light.fog_distance = 900;
    throng_scene_set_light(scene, &light);
    throng_scene_set_shadows(scene, &(throng_shadows){.distance = 400});
}

static void mark(throng_scene *scene, const throng_camera *camera, const throng_picked *selected,
                 const throng_model *models, char **files) {
    throng_context *gpu = throng_scene_context(scene);
    throng_instance_info building;
    throng_model_info box;
    throng_scene_get(scene, selected->instance, &building);
    throng_model_get_info(gpu, models[selected->id - 1], &box);
    throng_canvas_set(gpu, &(throng_canvas){.space = camera});
    throng_line_box(gpu, box.min, box.max, building.matrix,
                    &(throng_line_style){.color = yellow, .width = 3});
    throng_text_debug(gpu, 8, 8, "%s at %.0f, %.0f", files[selected->id - 1], building.matrix[12],
                      building.matrix[14]);
}

static void run(throng_window *window, const throng_model *models, char **files, uint32_t count,
                const char *out, long frames) {
    throng_context *gpu = throng_window_context(window);
    throng_scene *scene = throng_scene_create(gpu, &(throng_scene_options){.shadows = true});
    if (!scene)
        return;
    lay_out(scene, models, count);
    light_up(scene);
    throng_window_set_look(window, &(throng_look){.eye = {-5, 33, 68}, .target = {10, 13, 30}});

    throng_picked selected = {0};
    for (long frame = 1; throng_window_next_frame(window); frame++) {
        const throng_camera camera = throng_window_camera(window);
        throng_input input = throng_window_input(window);
        if (out && frame == 1)
            input = (throng_input){.clicked = true, .cursor = {WIDTH / 2.0F, HEIGHT / 2.0F}};
        if (input.clicked)
            throng_scene_pick(scene, &camera, (int32_t)input.cursor[0], (int32_t)input.cursor[1]);
        // The answer comes a frame or two after the click, so that nothing waits for the GPU.
        for (throng_pick pick; throng_scene_next_pick(scene, &pick);)
            selected = pick.count ? pick.picked[0] : (throng_picked){0};
        if (out && frame < frames)
            continue;

        throng_clear(gpu, sky);
        throng_scene_draw(scene, &camera);
        if (selected.id)
            mark(scene, &camera, &selected, models, files);
        else
            throng_text_debug(gpu, 8, 8, "Click a building");
        if (out) {
            throng_target_save(gpu, throng_window_target(window), out);
            return;
        }
    }
}

static bool load(throng_context *gpu, char **files, uint32_t count, throng_model *models) {
    for (uint32_t i = 0; i < count; i++) {
        models[i] = throng_model_load(gpu, files[i], NULL);
        if (!models[i].id)
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    const bool saves = argc > 1 && strcmp(argv[1], "-o") == 0;
    const int first = saves ? 4 : 1;
    if (argc <= first || argc - first > MAX_FILES) {
        fprintf(stderr, "usage: city [-o OUT.png FRAMES] BUILDING.glb... (up to %d)\n", MAX_FILES);
        return 2;
    }
    const throng_window_desc desc = {
        .title = "City", .width = WIDTH, .height = HEIGHT, .samples = 4, .headless = saves};
    throng_error error;
    throng_window *window = throng_window_open(&desc, &error);
    if (window) {
        throng_model models[MAX_FILES];
        const uint32_t count = (uint32_t)(argc - first);
        if (load(throng_window_context(window), argv + first, count, models))
            run(window, models, argv + first, count, saves ? argv[2] : NULL,
                saves ? strtol(argv[3], NULL, 10) : 0);
        error = *throng_last_error(throng_window_context(window));
        throng_window_close(window);
    }
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
