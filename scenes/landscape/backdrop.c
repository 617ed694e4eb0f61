// The sky and the water: unlit, and painted by code.
#include <stdlib.h>

#include "base/error.h"
#include "failure.h"
#include "parts.h"
#include "random.h"

enum {
    WIDTH = 2048, // of both pictures
    HEIGHT = 512,
};

static const float sky_radius = 30000;

// The picture's u runs around the horizon, and v from it to the zenith, with most rows near the horizon.
static void sky_direction(float u, float v, float direction[3]) {
    const float around = 2 * SCENES_PI * u, up = SCENES_PI / 2 * v * fabsf(v);
    direction[0] = cosf(up) * sinf(around);
    direction[1] = sinf(up);
    direction[2] = cosf(up) * cosf(around);
}

static throng_color sky_color(uint32_t seed, float u, float v) {
    const rgb horizon = {0.80f, 0.78f, 0.74f}, low = {0.36f, 0.55f, 0.82f}, zenith = {0.07f, 0.2f, 0.58f};
    const rgb glow = {1.1f, 0.92f, 0.66f}, cloud_lit = {1, 0.93f, 0.84f}, cloud_dark = {0.52f, 0.56f, 0.68f};
    float ray[3];
    sky_direction(u, v, ray);
    rgb color = rgb_mix(rgb_mix(horizon, low, smooth_step(0.02f, 0.24f, ray[1])), zenith,
                        smooth_step(0.1f, 0.6f, ray[1]));
    const throng_light light = ground_light();
    const float to_sun =
        (ray[0] * light.to_sun[0] + ray[1] * light.to_sun[1]) / hypotf(light.to_sun[0], light.to_sun[1]);
    color = rgb_mix(color, glow, 0.6f * expf(4 * (to_sun - 1)) + 0.4f * expf(200 * (to_sun - 1)));

    // Clouds lie on a ceiling, and are bright where they thin out towards the sun.
    const float x = 1.5f * ray[0] / (ray[1] + 0.12f), z = 1.5f * ray[2] / (ray[1] + 0.12f);
    const float cover = noise_layers(seed + 30, x, z, 6);
    if (cover > 0.06f) {
        const float lit =
            smooth_step(-0.16f, 0.1f, cover - noise_layers(seed + 30, 0.97f * x - 0.1f, 0.97f * z, 4));
        color = rgb_mix(color, rgb_mix(cloud_dark, cloud_lit, lit),
                        0.92f * smooth_step(0.06f, 0.36f, cover) * smooth_step(0, 0.12f, ray[1]));
    }
    return rgb_encode(color);
}

// Calm water lets most of the mirrored land through; streaks of wind show the sky's colour instead.
static throng_color water_color(uint32_t seed, float u, float v) {
    const float wind = smooth_step(0.05f, 0.6f, noise_layers(seed + 31, 9 * u, 40 * v, 5));
    throng_color color = rgb_encode(rgb_mix((rgb){0.004f, 0.06f, 0.09f}, (rgb){0.13f, 0.29f, 0.48f}, wind));
    color.a = (uint8_t)(255 * mix(0.5f, 0.58f, wind));
    return color;
}

static shape sky_dome(void) {
    enum {
        COLUMNS = 65,
        ROWS = 65
    };
    shape dome = {0};
    for (uint32_t row = 0; row < ROWS; row++)
        for (uint32_t column = 0; column < COLUMNS; column++) {
            const float u = (float)column / (COLUMNS - 1), v = 2 * (float)row / (ROWS - 1) - 1;
            shape_vertex vertex = {.color = {1, 1, 1, 1}, .normal = {0, 1, 0}, .uv = {u, fabsf(v)}};
            sky_direction(column + 1 < COLUMNS ? u : 0, v, vertex.position);
            shape_add_vertex(&dome, vertex);
        }
    shape_add_grid(&dome, 0, COLUMNS, ROWS);
    return dome;
}

static shape water_sheet(void) {
    shape sheet = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const float u = (float)(corner & 1), v = (float)(corner >> 1);
        shape_add_vertex(
            &sheet,
            (shape_vertex){{mix(-800, 1100, u), 0, mix(-1700, 300, v)}, {0, 1, 0}, {1, 1, 1, 1}, {u, v}});
    }
    shape_add_grid(&sheet, 0, 2, 2);
    return sheet;
}

typedef struct painting {
    shape (*surface)(void);
    throng_color (*color)(uint32_t seed, float u, float v);
    throng_alpha_mode alpha_mode;
    float scale;
} painting;

static throng_instance add_painted(throng_scene *scene, const painting *what, const shape *surface,
                                   const throng_color *pixels) {
    throng_context *context = throng_scene_context(scene);
    throng_material material = throng_material_default();
    material.unlit = true;
    material.alpha_mode = what->alpha_mode;
    throng_map *map = &material.maps[THRONG_MAP_BASE_COLOR];
    map->sampler.wrap_v = THRONG_WRAP_CLAMP;
    map->texture = throng_texture_create(
        context, &(throng_texture_desc){.width = WIDTH, .height = HEIGHT, .pixels = pixels});
    if (!map->texture.id)
        return (throng_instance){0};
    const throng_mesh mesh = shape_mesh(surface);
    const throng_level level = {.meshes = &mesh, .mesh_count = 1};
    const throng_model model = throng_model_create(context, &(throng_model_desc){&level, 1, &material, 1});
    const throng_transform transform = {.scale = {what->scale, what->scale, what->scale}};
    return model.id ? throng_scene_add(scene, model, &transform) : (throng_instance){0};
}

static throng_result paint(throng_scene *scene, const painting *what, uint32_t seed,
                           throng_instance *instance, throng_error *error) {
    throng_color *pixels = malloc(sizeof *pixels * WIDTH * HEIGHT);
    shape surface = what->surface();
    throng_result result = pixels && !surface.failed ? THRONG_OK : failure_out_of_memory(error);
    if (result == THRONG_OK) {
        for (uint32_t row = 0; row < HEIGHT; row++)
            for (uint32_t column = 0; column < WIDTH; column++)
                pixels[row * WIDTH + column] =
                    what->color(seed, ((float)column + 0.5f) / WIDTH, ((float)row + 0.5f) / HEIGHT);
        *instance = add_painted(scene, what, &surface, pixels);
        if (!instance->id)
            result = failure_of_context(throng_scene_context(scene), error);
    }
    shape_free(&surface);
    free(pixels);
    return result;
}

throng_result backdrop_add(throng_scene *scene, uint32_t seed, throng_instance *sky, throng_error *error) {
    throng_instance water;
    TRG_TRY(paint(scene, &(painting){water_sheet, water_color, THRONG_ALPHA_BLEND, 1}, seed, &water, error));
    return backdrop_add_sky(scene, seed, sky, error);
}

throng_result backdrop_add_sky(throng_scene *scene, uint32_t seed, throng_instance *sky,
                               throng_error *error) {
    return paint(scene, &(painting){sky_dome, sky_color, THRONG_ALPHA_OPAQUE, sky_radius}, seed, sky, error);
}

throng_result backdrop_draw(throng_scene *scene, throng_instance sky, const throng_camera *camera) {
    TRG_TRY(throng_scene_move(scene, sky, camera->origin));
    return throng_scene_draw(scene, camera);
}
