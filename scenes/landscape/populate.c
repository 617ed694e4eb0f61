// Decides what stands where.
#include <stdlib.h>

#include "failure.h"
#include "parts.h"
#include "random.h"

typedef struct object {
    float position[3], rotation[4], scale;
    throng_color color;
    rgb tint; // before shadows
} object;

typedef struct planting {
    void (*model)(shape *mesh, uint64_t seed);
    uint32_t variants;
    float share;    // of the landscape's count; or else
    uint32_t fixed; // this many, `apart` metres from each other
    float apart;
    float x, z, reach; // the disc that they stand in
    bool thinning;     // densest at its middle
    float (*chance)(const ground *land, spot here);
    rgb (*tint)(const ground *land, spot here, uint64_t *state);
    float smallest, largest;     // scales
    float height, shadow_radius; // at scale 1
} planting;

static float from_lookout(spot here) {
    return hypotf(here.x - LOOKOUT_X, here.z - LOOKOUT_Z);
}

// The share of conifers among the trees.
static float evergreen(const ground *land, spot here) {
    return smooth_step(-0.15f, 0.3f,
                       noise_layers(land->seed + 20, here.x / 190, here.z / 190, 2) + here.height / 330);
}

static float tree_chance(spot here) {
    // Lone trees crowd in at the sides of the view from the lookout, and frame it.
    const float aside = fabsf(here.x - LOOKOUT_X + 0.375f * (here.z - LOOKOUT_Z)) / from_lookout(here);
    const float lone = from_lookout(here) > 230 ? 0.02f : from_lookout(here) > 120 ? 0.012f : 0;
    const float frame = 0.3f * smooth_step(0.46f, 0.62f, aside) * smooth_step(260, 160, from_lookout(here));
    const float strays = here.height > 1.2f && here.height < 400 ? lone + frame : 0;
    return fmaxf(here.forest, strays) * smooth_step(1.3f, 0.9f, here.slope) *
           smooth_step(35, 60, from_lookout(here));
}

static float conifer_chance(const ground *land, spot here) {
    return tree_chance(here) * evergreen(land, here);
}

static float broadleaf_chance(const ground *land, spot here) {
    return tree_chance(here) * (1 - evergreen(land, here));
}

static float bush_chance(const ground *land, spot here) {
    const float thicket = smooth_step(0.4f, 0.7f, noise_2d(land->seed + 21, here.x / 22, here.z / 22));
    const float edge = 4 * here.forest * (1 - here.forest);
    return here.height > 0.7f && here.height < 450 && from_lookout(here) > 45 ? fmaxf(edge, 0.12f * thicket)
                                                                              : 0;
}

static float rock_chance(const ground *land, spot here) {
    const float scree = smooth_step(0.45f, 0.8f, noise_2d(land->seed + 22, here.x / 30, here.z / 30));
    return here.height < 0.1f || here.height > 480 ? 0
           : here.height < 0.6f                    ? 0.15f + 0.7f * scree
                                                   : 0.3f * scree;
}

static float grass_chance(const ground *land, spot here) {
    (void)land;
    return here.height > 1 ? 1 - 0.9f * here.forest : 0;
}

static float flower_chance(const ground *land, spot here) {
    return grass_chance(land, here) *
           smooth_step(-0.1f, 0.6f, noise_layers(land->seed + 23, here.x / 7, here.z / 7, 2));
}

static float building_chance(const ground *land, spot here) {
    (void)land;
    return here.height > 2 ? 1 - 0.99f * here.forest : 0;
}

static float boat_chance(const ground *land, spot here) {
    (void)land;
    return here.height < -3 ? 1 : 0;
}

static rgb conifer_tint(const ground *land, spot here, uint64_t *state) {
    const float stand = noise_2d(land->seed + 24, here.x / 120, here.z / 120);
    const rgb spruce = {0.03f, 0.15f, 0.05f}, pine = {0.13f, 0.27f, 0.035f};
    return rgb_mix(spruce, pine, smooth_step(-1, 1, stand + random_between(state, -0.7f, 0.7f)));
}

static rgb broadleaf_tint(const ground *land, spot here, uint64_t *state) {
    const rgb summer = {0.1f, 0.28f, 0.015f}, lime = {0.32f, 0.42f, 0.02f};
    const rgb gold = {0.8f, 0.5f, 0.015f}, rust = {0.72f, 0.17f, 0.01f};
    const float autumn = 0.6f * noise_2d(land->seed + 25, here.x / 90, here.z / 90) +
                         random_between(state, -0.55f, 0.55f) +
                         0.55f * smooth_step(260, 160, from_lookout(here));
    const rgb green = rgb_mix(summer, lime, smooth_step(-0.6f, 0.15f, autumn));
    return rgb_mix(rgb_mix(green, gold, smooth_step(0.15f, 0.4f, autumn)), rust,
                   smooth_step(0.45f, 0.8f, autumn));
}

static rgb bush_tint(const ground *land, spot here, uint64_t *state) {
    return rgb_mix(broadleaf_tint(land, here, state), (rgb){0.07f, 0.15f, 0.03f}, 0.6f);
}

static rgb rock_tint(const ground *land, spot here, uint64_t *state) {
    return rgb_mix((rgb){0.28f, 0.28f, 0.28f}, ground_color(land, here), random_between(state, 0, 0.4f));
}

static rgb grass_tint(const ground *land, spot here, uint64_t *state) {
    const rgb straw = {0.52f, 0.46f, 0.1f};
    return rgb_scale(rgb_mix(ground_color(land, here), straw, powf(random_between(state, 0, 0.9f), 4)), 1.6f);
}

static rgb flower_tint(const ground *land, spot here, uint64_t *state) {
    const rgb petals[] = {
        {0.3f, 0.14f, 0.7f}, {0.8f, 0.8f, 0.75f}, {0.85f, 0.58f, 0.02f}, {0.75f, 0.04f, 0.02f}};
    const float drift =
        noise_2d(land->seed + 26, here.x / 11, here.z / 11) + random_between(state, -0.3f, 0.3f);
    return petals[(drift > -0.35f) + (drift > 0) + (drift > 0.4f)];
}

static rgb paint_tint(const ground *land, spot here, uint64_t *state) {
    (void)land, (void)here;
    return rgb_mix((rgb){1, 1, 1}, (rgb){1, 0.75f, 0.45f}, powf(random_between(state, 0, 1), 3));
}

// Those with a fixed count come first, and the shares add up to 1.
static const planting plantings[] = {
    {model_church, 1, 0, 1, 0, VILLAGE_X - 10, VILLAGE_Z, 15, false, building_chance, paint_tint, 1, 1, 18,
     9},
    {model_house, 4, 0, 76, 16, VILLAGE_X + 30, VILLAGE_Z, 150, true, building_chance, paint_tint, 0.85f,
     1.1f, 9, 6},
    {model_boat, 1, 0, 7, 70, 80, -330, 260, false, boat_chance, paint_tint, 0.8f, 1.1f, 9, 0},
    {model_conifer, 3, 0.49f, 0, 0, 0, 0, 3400, false, conifer_chance, conifer_tint, 13, 27, 1, 0.16f},
    {model_broadleaf, 3, 0.06f, 0, 0, 0, 0, 3400, false, broadleaf_chance, broadleaf_tint, 9, 19, 1, 0.38f},
    {model_bush, 2, 0.05f, 0, 0, 0, 0, 2000, false, bush_chance, bush_tint, 1.3f, 4, 1, 0.6f},
    {model_rock, 2, 0.03f, 0, 0, 0, 0, 1500, false, rock_chance, rock_tint, 0.3f, 2, 0.9f, 1},
    {model_grass, 2, 0.31f, 0, 0, LOOKOUT_X, LOOKOUT_Z, 210, true, grass_chance, grass_tint, 0.3f, 0.75f, 1,
     0},
    {model_flower, 2, 0.06f, 0, 0, LOOKOUT_X, LOOKOUT_Z, 150, true, flower_chance, flower_tint, 0.45f, 0.85f,
     1, 0},
};

enum {
    PLANTINGS = sizeof plantings / sizeof *plantings,
    MOST_TRIES = 10000, // for one object's place, so that a cramped village cannot hang
};

static bool crowded(const object *objects, size_t count, spot here, float apart) {
    for (size_t i = 0; i < count; i++)
        if (hypotf(objects[i].position[0] - here.x, objects[i].position[2] - here.z) < apart)
            return true;
    return false;
}

// The first `landmarks` objects are kept clear of.
static spot find_spot(const ground *land, const planting *kind, const object *objects, size_t landmarks,
                      uint64_t *state) {
    for (uint32_t tries = 1;; tries++) {
        const float out = random_between(state, 0, 1), around = random_between(state, 0, 2 * SCENES_PI);
        const float distance = kind->reach * (kind->thinning ? out : sqrtf(out));
        const spot here =
            ground_spot(land, kind->x + distance * sinf(around), kind->z + distance * cosf(around));
        const bool in_village =
            kind->fixed || (fabsf(here.x - VILLAGE_X) < 200 && fabsf(here.z - VILLAGE_Z) < 200);
        if (tries == MOST_TRIES ||
            (random_between(state, 0, 1) < kind->chance(land, here) &&
             !(in_village && crowded(objects, landmarks, here, fmaxf(kind->apart, 9)))))
            return here;
    }
}

static object make_object(ground *land, const planting *kind, spot here, uint64_t *state) {
    const float half_turn = random_between(state, 0, SCENES_PI);
    const float growth = random_between(state, 0, 1) * mix(1, 0.4f, smooth_step(200, 450, here.height));
    object made = {
        .position = {here.x, fmaxf(here.height, 0), here.z},
        .rotation = {0, sinf(half_turn), 0, cosf(half_turn)},
        .scale = mix(kind->smallest, kind->largest, growth),
    };
    made.tint = kind->tint(land, here, state);
    if (kind->shadow_radius > 0)
        ground_add_caster(land, made.position, made.scale * kind->shadow_radius, made.scale * kind->height);
    return made;
}

// Takes the shadow just sunward of the object, where its own is not.
static throng_color shaded_color(const ground *land, const planting *kind, const object *thing) {
    const float height = thing->scale * kind->height, *foot = thing->position;
    const rgb shade = ground_shade(land, foot[0] - thing->scale * kind->shadow_radius - 1,
                                   foot[1] + 0.65f * height, foot[2], 2 + 0.6f * height);
    return rgb_encode(rgb_multiply(thing->tint, shade));
}

static throng_result add_planting(throng_scene *scene, const planting *kind, const object *objects,
                                  size_t count, throng_error *error) {
    throng_context *context = throng_scene_context(scene);
    throng_material matt = throng_material_default();
    matt.roughness = 1;
    for (uint32_t variant = 0; variant < kind->variants; variant++) {
        const size_t first = count * variant / kind->variants, end = count * (variant + 1) / kind->variants;
        if (first == end)
            continue;
        shape mesh = {0};
        kind->model(&mesh, variant + 1);
        // Landmarks are few, and have no triangles to spare.
        const throng_model model =
            (kind->fixed ? shape_to_one_level : shape_to_model)(&mesh, context, &matt, error);
        if (!model.id)
            return error->code;
        const throng_instances instances = {
            .count = end - first,
            .positions = {objects[first].position, sizeof *objects},
            .rotations = {objects[first].rotation, sizeof *objects},
            .uniform_scales = {&objects[first].scale, sizeof *objects},
            .colors = {&objects[first].color, sizeof *objects},
        };
        if (throng_scene_add_many(scene, model, &instances, NULL) != THRONG_OK)
            return failure_of_context(context, error);
    }
    return THRONG_OK;
}

throng_result populate(throng_scene *scene, ground *land, uint32_t count, throng_error *error) {
    size_t starts[PLANTINGS + 1] = {0}, landmarks = 0;
    double shares = 0;
    for (size_t kind = 0; kind < PLANTINGS; kind++) {
        landmarks += plantings[kind].fixed;
        shares += plantings[kind].share;
        starts[kind + 1] = landmarks + (kind + 1 < PLANTINGS ? (size_t)(shares * count) : count);
    }
    object *objects = calloc(starts[PLANTINGS], sizeof *objects);
    if (!objects)
        return failure_out_of_memory(error);

    uint64_t state = land->seed;
    for (size_t kind = 0; kind < PLANTINGS; kind++)
        for (size_t i = starts[kind]; i < starts[kind + 1]; i++) {
            const spot here =
                find_spot(land, &plantings[kind], objects, i < landmarks ? i : landmarks, &state);
            objects[i] = make_object(land, &plantings[kind], here, &state);
        }
    ground_cast_shadows(land);

    throng_result result = THRONG_OK;
    for (size_t kind = 0; kind < PLANTINGS && result == THRONG_OK; kind++) {
        for (size_t i = starts[kind]; i < starts[kind + 1]; i++)
            objects[i].color = shaded_color(land, &plantings[kind], &objects[i]);
        result = add_planting(scene, &plantings[kind], objects + starts[kind],
                              starts[kind + 1] - starts[kind], error);
    }
    free(objects);
    return result;
}
