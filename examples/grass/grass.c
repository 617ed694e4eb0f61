// Custom shading: a million blades of grass in the wind, each with its own phase and tint.
// In a window, or with `grass OUT.png` as a picture.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

THRONG_DECLARE_SHADING(grass);

typedef struct weather {
    float wind[2], seconds;
} weather;

typedef struct blade {
    float phase;
    throng_color tint;
} blade;

enum {
    SIDE = 1000
};

static float chance(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 8) / (1 << 24);
}

// Five triangles near by, and one from 12 units on.
static throng_model blade_model(throng_context *gpu) {
    static const float corners[][3] = {{-0.04F, 0},     {0.04F, 0},     {-0.035F, 0.4F}, {0.035F, 0.4F},
                                       {-0.02F, 0.75F}, {0.02F, 0.75F}, {0, 1}};
    static const uint32_t fine[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6}, coarse[] = {0, 1, 6};
    const throng_mesh meshes[] = {{7, {corners}, .indices = fine, .index_count = 15},
                                  {7, {corners}, .indices = coarse, .index_count = 3}};
    const throng_level levels[] = {{&meshes[0], 1}, {&meshes[1], 1, .distance = 12}};
    throng_material material = throng_material_default();
    material.double_sided = true;
    return throng_model_create(gpu, &(throng_model_desc){levels, 2, &material, 1});
}

static void sow(throng_scene *meadow, throng_model model) {
    uint32_t seed = 1;
    for (int row = 0; row < SIDE; row++) {
        struct sown {
            float position[3], rotation[4], size;
            blade attributes;
        } sown[SIDE];
        for (int i = 0; i < SIDE; i++) {
            const float x = ((float)i + chance(&seed) - SIDE / 2.0F) * 0.07F,
                        z = (60 - (float)row - chance(&seed)) * 0.07F;
            const float turn = chance(&seed) * 3.14F,
                        dry = chance(&seed) * (0.6F + 0.4F * sinf(x * 0.4F + z * 0.23F));
            sown[i] = (struct sown){
                {x, 0, z},
                {0, sinf(turn), 0, cosf(turn)},
                0.45F + 0.4F * chance(&seed),
                {chance(&seed) * 6.28F, {(uint8_t)(90 + 130 * dry), (uint8_t)(165 + 35 * dry), 60, 255}}};
        }
        const size_t stride = sizeof *sown;
        throng_scene_add_many(meadow, model,
                              &(throng_instances){SIDE,
                                                  {sown->position, stride},
                                                  {sown->rotation, stride},
                                                  .uniform_scales = {&sown->size, stride},
                                                  .attributes = {&sown->attributes, stride}},
                              NULL);
    }
}

static void add_soil(throng_context *gpu, throng_scene *meadow) {
    static const float corners[][3] = {{-900, 0, 900}, {900, 0, 900}, {0, 0, -900}};
    const throng_material soil = {{0.09F, 0.25F, 0.03F, 1}, .roughness = 1};
    const throng_level level = {&(throng_mesh){3, {corners}}, 1};
    throng_scene_add(meadow, throng_model_create(gpu, &(throng_model_desc){&level, 1, &soil, 1}), NULL);
}

typedef struct world {
    throng_scene *meadow;
    throng_shading shading;
} world;

static world plant(throng_context *gpu) {
    const world made = {throng_scene_create(gpu, &(throng_scene_options){.attribute_bytes = sizeof(blade)}),
                        throng_shading_create(gpu, &(throng_shading_desc){&grass, .margin = 0.8F})};
    const throng_model model = blade_model(gpu);
    throng_model_set_shading(gpu, model, made.shading);
    sow(made.meadow, model);
    add_soil(gpu, made.meadow);
    throng_light light = throng_light_default();
    light.fog_distance = 150;
    throng_scene_set_light(made.meadow, &light);
    return made;
}

static void draw(throng_context *gpu, const world *shown, throng_camera camera, float seconds) {
    throng_clear(gpu, throng_light_default().fog_color);
    throng_shading_set_uniforms(gpu, shown->shading, &(weather){{0.9F, 0.4F}, seconds}, sizeof(weather));
    throng_scene_draw(shown->meadow, &camera);
}

static void run(throng_window *window, const char *out) {
    throng_context *gpu = throng_window_context(window);
    const world shown = plant(gpu);
    throng_window_set_look(window, &(throng_look){{0, 2.2F, 0}, {0, 0, -12}});
    while (throng_window_next_frame(window)) {
        draw(gpu, &shown, throng_window_camera(window), (float)throng_window_seconds(window));
        if (out) {
            throng_target_save(gpu, throng_window_target(window), out);
            return;
        }
    }
}

int main(int argc, char **argv) {
    throng_error error;
    throng_window *window =
        throng_window_open(&(throng_window_desc){"Grass", .samples = 4, .headless = argc > 1}, &error);
    if (window) {
        run(window, argc > 1 ? argv[1] : NULL);
        error = *throng_last_error(throng_window_context(window));
        throng_window_close(window);
    }
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
