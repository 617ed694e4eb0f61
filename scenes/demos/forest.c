// Wooded hills in autumn. Units are metres.
#include <stdlib.h>

#include "base/error.h"
#include "demo.h"
#include "failure.h"
#include "forest/tree.h"
#include "landscape/parts.h"
#include "random.h"

enum {
    GROUND_SIDE = 161, // vertices
    BATCH = 4096,
};

static const float pitch = 7; // between trees

typedef struct forest {
    throng_scene *woods, *backdrop;
    throng_scene_options options; // of the woods
    throng_instance sky;
    uint32_t seed, count;
    float half_width;
} forest;

// The view starts on a knoll in the middle, and the hills grow higher away from it.
static float height_at(const forest *world, float x, float z) {
    const float distance = hypotf(x, z);
    const float hills = noise_layers(world->seed + 3, x / 1100, z / 1100, 3) + 0.35f;
    return 70 * expf(-distance / 170) + hills * mix(0, 330, smooth_step(-300, 3000, distance));
}

// Stands in for the shadows of the hills: 0 to 1.
static float sunlight_at(const forest *world, float x, float z) {
    const float rise_to_sun = (height_at(world, x - 60, z) - height_at(world, x, z)) / 60;
    return smooth_step(0.3f, -0.15f, rise_to_sun);
}

static throng_result add_ground(const forest *world, throng_context *context, throng_error *error) {
    shape land = {0};
    for (uint32_t row = 0; row < GROUND_SIDE; row++)
        for (uint32_t column = 0; column < GROUND_SIDE; column++) {
            // Finer towards the middle.
            const float u = 2 * (float)column / (GROUND_SIDE - 1) - 1,
                        v = 2 * (float)row / (GROUND_SIDE - 1) - 1;
            const float x = world->half_width * u * fabsf(u), z = world->half_width * v * fabsf(v);
            shape_add_vertex(&land,
                             colored_vertex(x, height_at(world, x, z), z, (rgb){0.012f, 0.018f, 0.007f}));
        }
    shape_add_grid(&land, 0, GROUND_SIDE, GROUND_SIDE);
    throng_material soil = throng_material_default();
    soil.unlit = true;
    const throng_model model = shape_to_one_level(&land, context, &soil, error);
    if (!model.id)
        return error->code;
    return throng_scene_add(world->woods, model, NULL).id ? THRONG_OK : failure_of_context(context, error);
}

typedef struct planting {
    float position[3], rotation[4], scale;
    throng_color color;
} planting;

typedef struct nursery {
    throng_model model;
    uint32_t count;
    planting waiting[BATCH];
} nursery;

static throng_result plant_waiting(throng_scene *woods, nursery *trees) {
    const planting *first = trees->waiting;
    const throng_instances instances = {.count = trees->count,
                                        .positions = {first->position, sizeof *first},
                                        .rotations = {first->rotation, sizeof *first},
                                        .uniform_scales = {&first->scale, sizeof *first},
                                        .colors = {&first->color, sizeof *first}};
    trees->count = 0;
    return throng_scene_add_many(woods, trees->model, &instances, NULL);
}

// Each kind grows in stands, with a few of the others among it.
static tree_kind choose_tree(const forest *world, uint32_t index, planting *tree) {
    uint64_t state = random_mix((uint64_t)world->seed << 32 | index);
    const uint32_t columns = (uint32_t)ceil(sqrt(world->count)), row = index / columns;
    const float x = ((float)(index % columns) + random_between(&state, 0, 1)) * pitch - world->half_width;
    const float z = ((float)row + random_between(&state, 0, 1)) * pitch - world->half_width;
    const float stand =
        noise_layers(world->seed + 9, x / 260, z / 260, 3) + random_between(&state, -0.3f, 0.3f);
    const tree_kind kind = stand < 0                                      ? TREE_SPRUCE
                           : random_between(&state, 0.05f, 0.75f) < stand ? TREE_BIRCH
                                                                          : TREE_BEECH;
    const float turn = random_between(&state, 0, SCENES_PI), autumn = powf(random_between(&state, 0, 1), 3);
    const rgb tint =
        rgb_mix((rgb){0.8f, 1, 0.9f}, (rgb){1, kind == TREE_SPRUCE ? 0.9f : 0.42f, 0.5f}, autumn);
    const float light = mix(0.45f, 1, sunlight_at(world, x, z)) * random_between(&state, 0.7f, 1);
    *tree = (planting){{x, height_at(world, x, z), z},
                       {0, sinf(turn), 0, cosf(turn)},
                       (kind == TREE_SPRUCE ? 22.0f : 17.0f) * random_between(&state, 0.65f, 1.15f),
                       rgb_encode(rgb_scale(tint, light))};
    return kind;
}

static throng_result add_trees(const forest *world, throng_context *context, const demo_desc *desc,
                               nursery *kinds, throng_error *error) {
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        kinds[kind].model = tree_create(context, (tree_kind)kind, world->seed, error);
        if (!kinds[kind].model.id)
            return error->code;
        if (desc->progress)
            desc->progress(desc->user, (kind + 1.0) / (TREE_KINDS + 1));
    }
    for (uint32_t i = 0; i < world->count; i++) {
        planting tree;
        nursery *trees = &kinds[choose_tree(world, i, &tree)];
        trees->waiting[trees->count++] = tree;
        if (trees->count == BATCH && plant_waiting(world->woods, trees) != THRONG_OK)
            return failure_of_context(context, error);
    }
    for (int kind = 0; kind < TREE_KINDS; kind++)
        if (plant_waiting(world->woods, &kinds[kind]) != THRONG_OK)
            return failure_of_context(context, error);
    return THRONG_OK;
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    forest *world = state;
    throng_scene_options options = desc->options, unnumbered = desc->options;
    unnumbered.numbered = false;
    options.lod_pixels = 1.5f; // a crowd of leaves hides a little more than the default
    *world = (forest){.woods = throng_scene_create(context, &options),
                      .backdrop = throng_scene_create(context, &unnumbered),
                      .options = options,
                      .seed = 100 * desc->seed,
                      .count = desc->count ? desc->count : 2000000};
    world->half_width = pitch * (float)ceil(sqrt(world->count)) / 2;
    throng_light light = ground_light();
    light.fog_color = (throng_color){173, 191, 212, 255};
    light.fog_distance = 7000;
    light = demo_light(desc, light);
    if (!world->woods || !world->backdrop || throng_scene_set_light(world->woods, &light) != THRONG_OK)
        return failure_of_context(context, error);
    nursery *kinds = calloc(TREE_KINDS, sizeof *kinds);
    throng_result result =
        kinds ? add_trees(world, context, desc, kinds, error) : failure_out_of_memory(error);
    free(kinds);
    if (result == THRONG_OK)
        result = add_ground(world, context, error);
    if (result == THRONG_OK)
        result = backdrop_add_sky(world->backdrop, world->seed, &world->sky, error);
    const float eye = height_at(world, 0, 0) + 22;
    *info = (demo_info){
        {.eye = {0, eye, 0}, .target = {150, eye - 50, -400}, .fov_degrees = 50, .near_plane = 0.2f},
        world->count,
        world->woods,
        &world->options,
        400};
    return result;
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    (void)context;
    const forest *world = state;
    TRG_TRY(throng_scene_draw(world->woods, frame->camera));
    return backdrop_draw(world->backdrop, world->sky, frame->camera);
}

const demo demo_forest = {sizeof(forest), create, draw, NULL};
