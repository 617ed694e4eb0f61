#include "valley.h"

#include <throng/shadows.h>

#include "failure.h"
#include "forest/tree.h"
#include "landscape/parts.h"
#include "random.h"

enum {
    COLUMNS = 81, // of the ground's vertices
    ROWS = 241,
    GRAIN_SIDE = 128,
};

static const float road_edge = 8.5f, tree_pitch = 7.5f;
static const float woods_length = 6000; // at most: the rest of a long road lies behind the hills

road_point valley_road(float z) {
    const float bend = z / 95, sweep = z / 410;
    return (road_point){17 * (1 - cosf(bend)) + 60 * (sinf(sweep) - sweep / (1 + sweep * sweep)),
                        170 * smooth_step(-40, -1900, z),
                        atanf(17 * sinf(bend) / 95 +
                              60 * (cosf(sweep) - (1 - sweep * sweep) / powf(1 + sweep * sweep, 2)) / 410)};
}

static float half_width(const valley *land) {
    return fminf(land->length / 2, 1500);
}

// `aside` is from the middle of the road.
static shape_vertex ground_at(const valley *land, float aside, float z) {
    const road_point road = valley_road(z);
    const float x = road.x + aside, away = fabsf(aside);
    const float hills = 0.55f + noise_layers(land->seed + 1, x / 600, z / 600, 3);
    const float patches = noise_layers(land->seed + 2, x / 7, z / 7, 3);
    const rgb dirt = rgb_mix((rgb){0.27f, 0.19f, 0.11f}, (rgb){0.4f, 0.3f, 0.18f}, 0.5f + patches);
    const rgb grass = rgb_mix((rgb){0.07f, 0.13f, 0.025f}, (rgb){0.17f, 0.2f, 0.04f}, 0.5f + patches);
    const rgb open = rgb_mix(dirt, grass, smooth_step(-1, 1.5f, away - road_edge + 2 * patches));
    return colored_vertex(x, road.y + 150 * hills * smooth_step(12, 700, away), z,
                          rgb_mix(open, (rgb){0.015f, 0.025f, 0.008f}, smooth_step(22, 50, away)));
}

// Specks that repeat over the ground.
static throng_texture make_grain(throng_context *context, uint64_t state) {
    throng_color pixels[GRAIN_SIDE * GRAIN_SIDE];
    for (int i = 0; i < GRAIN_SIDE * GRAIN_SIDE; i++)
        pixels[i] = rgb_encode(rgb_scale((rgb){1, 1, 1}, 1 - 0.45f * powf(random_between(&state, 0, 1), 3)));
    return throng_texture_create(
        context, &(throng_texture_desc){.width = GRAIN_SIDE, .height = GRAIN_SIDE, .pixels = pixels});
}

// Finest by the road and near z = 0.
static throng_result add_ground(const valley *land, throng_scene *scene, throng_error *error) {
    throng_context *context = throng_scene_context(scene);
    throng_material soil = throng_material_default();
    soil.roughness = 1;
    soil.maps[THRONG_MAP_BASE_COLOR].texture = make_grain(context, land->seed);
    if (!soil.maps[THRONG_MAP_BASE_COLOR].texture.id)
        return failure_of_context(context, error);
    shape mesh = {0};
    const float first = asinhf((VALLEY_END - land->length) / 60), last = asinhf(VALLEY_END / 60);
    for (uint32_t row = 0; row < ROWS; row++)
        for (uint32_t column = 0; column < COLUMNS; column++) {
            const float across = asinhf(half_width(land) / 7) * (2 * (float)column / (COLUMNS - 1) - 1);
            shape_vertex vertex =
                ground_at(land, 7 * sinhf(across), 60 * sinhf(mix(first, last, (float)row / (ROWS - 1))));
            vertex.uv[0] = vertex.position[0] / 9;
            vertex.uv[1] = vertex.position[2] / 9;
            shape_add_vertex(&mesh, vertex);
        }
    shape_add_grid(&mesh, 0, COLUMNS, ROWS);
    shape_smooth(&mesh, 0);
    const throng_model model = shape_to_one_level(&mesh, context, &soil, error);
    if (!model.id)
        return error->code;
    if (throng_model_set_casting(context, model, false) != THRONG_OK ||
        !throng_scene_add(scene, model, NULL).id)
        return failure_of_context(context, error);
    return THRONG_OK;
}

static throng_result plant(throng_scene *scene, throng_model model, shape_vertex foot, float size, rgb tint,
                           uint64_t *state) {
    const float turn = random_between(state, 0, SCENES_PI),
                scale = size * random_between(state, 0.65f, 1.15f);
    const throng_color color = rgb_encode(rgb_scale(tint, random_between(state, 0.7f, 1)));
    return throng_scene_add_many(scene, model,
                                 &(throng_instances){.count = 1,
                                                     .positions = {foot.position},
                                                     .rotations = {(float[]){0, sinf(turn), 0, cosf(turn)}},
                                                     .uniform_scales = {&scale},
                                                     .colors = {&color}},
                                 NULL);
}

static throng_result add_trees(const valley *land, throng_scene *scene, throng_error *error) {
    throng_model kinds[TREE_KINDS];
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        kinds[kind] = tree_create(throng_scene_context(scene), (tree_kind)kind, land->seed, error);
        if (!kinds[kind].id)
            return error->code;
    }
    uint64_t state = land->seed;
    const uint32_t columns = (uint32_t)(2 * half_width(land) / tree_pitch);
    for (uint32_t i = 0; i < columns * (uint32_t)(fminf(land->length, woods_length) / tree_pitch); i++) {
        const uint32_t row = i / columns;
        const float aside =
            ((float)(i % columns) + random_between(&state, 0, 1)) * tree_pitch - half_width(land);
        const float z = VALLEY_END - ((float)row + random_between(&state, 0, 1)) * tree_pitch;
        if (fabsf(aside) < 21 + 7 * noise_2d(land->seed + 4, aside / 30, z / 45))
            continue;
        const float stand =
            noise_layers(land->seed + 3, aside / 120, z / 120, 3) + random_between(&state, -0.5f, 0.5f);
        const tree_kind kind = stand < -0.05f ? TREE_SPRUCE : stand < 0.3f ? TREE_BEECH : TREE_BIRCH;
        const rgb fallen = {1, kind == TREE_SPRUCE ? 0.9f : 0.45f, 0.5f};
        const rgb tint = rgb_mix((rgb){0.8f, 1, 0.9f}, fallen, powf(random_between(&state, 0, 1), 3));
        const float size =
            (kind == TREE_SPRUCE ? 21.0f : 16.0f) * mix(0.7f, 1, smooth_step(18, 40, fabsf(aside)));
        if (plant(scene, kinds[kind], ground_at(land, aside, z), size, tint, &state) != THRONG_OK)
            return failure_of_context(throng_scene_context(scene), error);
    }
    return THRONG_OK;
}

// Small things beside the road, where the view starts.
static throng_result add_verges(const valley *land, throng_scene *scene, throng_error *error) {
    static const struct {
        void (*make)(shape *mesh, uint64_t seed);
        float density, nearest, size; // the first for each metre of road
        rgb tint;
    } kinds[] = {{model_grass, 60, 0.3f, 0.5f, {0.26f, 0.36f, 0.07f}},
                 {model_flower, 4, 1.5f, 0.55f, {1, 0.85f, 0.3f}},
                 {model_bush, 0.6f, 6, 1.5f, {0.12f, 0.22f, 0.04f}},
                 {model_rock, 0.25f, 1.5f, 0.6f, {0.4f, 0.38f, 0.35f}}};
    const float reach = fminf(land->length / 16, 150);
    uint64_t state = land->seed + 5;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        shape mesh = {0};
        kinds[kind].make(&mesh, land->seed);
        const throng_model model = shape_to_model(&mesh, throng_scene_context(scene), NULL, error);
        if (!model.id)
            return error->code;
        for (uint32_t i = 0; i < (uint32_t)(kinds[kind].density * 1.3f * reach); i++) {
            const float aside =
                (road_edge + random_between(&state, kinds[kind].nearest, 17)) * (i % 2 ? 1 : -1);
            const shape_vertex foot = ground_at(land, aside, reach * random_between(&state, -1, 0.3f));
            if (plant(scene, model, foot, kinds[kind].size, kinds[kind].tint, &state) != THRONG_OK)
                return failure_of_context(throng_scene_context(scene), error);
        }
    }
    return THRONG_OK;
}

throng_result valley_add(const valley *land, throng_scene *scene, throng_error *error) {
    throng_result result = add_ground(land, scene, error);
    if (result == THRONG_OK)
        result = add_trees(land, scene, error);
    return result == THRONG_OK ? add_verges(land, scene, error) : result;
}
