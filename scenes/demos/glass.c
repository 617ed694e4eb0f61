// A cloud of coloured glass: beads, crystals and leaded panes, sorted together. --scatter is the pieces.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <throng/target.h>

#include "base/error.h"
#include "demo.h"
#include "failure.h"
#include "random.h"
#include "shape.h"

enum {
    BEAD,
    CRYSTAL,
    PANE,
    KINDS,
    DEFAULT_PIECES = 3600,
    PANE_PIXELS = 64,
};

typedef struct piece {
    throng_instance handle;
    float position[3], rotation[4], size;
    throng_color color;
    float radius, angle; // about the y axis, at time 0
} piece;

typedef struct cloud {
    throng_scene *scene;
    piece *pieces;
    uint32_t count;
    float scale;
} cloud;

static throng_texture make_leading(throng_context *context) {
    throng_color pixels[PANE_PIXELS * PANE_PIXELS];
    for (int i = 0; i < PANE_PIXELS * PANE_PIXELS; i++) {
        const int x = abs(2 * (i % PANE_PIXELS) + 1 - PANE_PIXELS),
                  y = abs(2 * (i / PANE_PIXELS) + 1 - PANE_PIXELS);
        const bool lead = x > PANE_PIXELS - 6 || y > PANE_PIXELS - 6 || abs(x + y - PANE_PIXELS) < 4;
        pixels[i] = lead ? (throng_color){70, 70, 80, 255}
                         : (throng_color){255, 255, 255, x + y < PANE_PIXELS ? 170 : 80};
    }
    return throng_texture_create(context, &(throng_texture_desc){PANE_PIXELS, PANE_PIXELS, pixels});
}

static throng_model make_model(throng_context *context, int kind, throng_error *error) {
    throng_material glass = throng_material_default();
    glass.alpha_mode = THRONG_ALPHA_BLEND;
    glass.double_sided = true;
    glass.roughness = 0.25F;
    shape mesh = {0};
    if (kind == PANE) {
        glass.maps[THRONG_MAP_BASE_COLOR].texture = make_leading(context);
        for (int i = 0; i < 4; i++) {
            const float u = (float)(i & 1), v = (float)(i >> 1);
            shape_add_vertex(
                &mesh,
                (shape_vertex){{2.4F * u - 1.2F, 0, 2.4F * v - 1.2F}, {0, 1, 0}, {1, 1, 1, 1}, {u, v}});
        }
        shape_add_grid(&mesh, 0, 2, 2);
        return shape_to_one_level(&mesh, context, &glass, error);
    }
    glass.base_color[3] = 0.25F;
    if (kind == BEAD) {
        shape_add_sphere(&mesh, 24, 11);
        return shape_to_model(&mesh, context, &glass, error);
    }
    shape_add_sphere(&mesh, 6, 2);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.vertices[i].position[1] *= 2;
        memset(mesh.vertices[i].normal, 0, sizeof mesh.vertices[i].normal);
    }
    return shape_to_one_level(&mesh, context, &glass, error);
}

// In a thick ring, whose hue goes round with it.
static piece make_piece(uint64_t *random, float scale) {
    const float across = 16 * scale * powf(random_between(random, 0, 1), 0.6F);
    const float around = random_between(random, 0, 2 * SCENES_PI);
    piece made = {.position[1] = 0.7F * across * sinf(around), .radius = 42 * scale + across * cosf(around)};
    made.angle = random_between(random, 0, 2 * SCENES_PI);
    made.size = random_between(random, 0.35F, 1);
    for (int i = 0; i < 4; i++)
        made.rotation[i] = random_between(random, i == 3 ? 0.01F : -1, 1);
    const float hue = 2 * made.angle + random_between(random, -1.2F, 1.2F);
    made.color = (throng_color){(uint8_t)(160 + 95 * cosf(hue)), (uint8_t)(160 + 95 * cosf(hue - 2.1F)),
                                (uint8_t)(160 + 95 * cosf(hue + 2.1F)), 255};
    return made;
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    cloud *its = state;
    its->count = desc->count ? desc->count : DEFAULT_PIECES;
    its->scale = cbrtf((float)its->count / DEFAULT_PIECES);
    its->pieces = calloc(its->count, sizeof *its->pieces);
    if (!its->pieces)
        return failure_out_of_memory(error);
    its->scene = throng_scene_create(context, &desc->options);
    throng_light light = {
        {-0.4F, 0.7F, 0.6F}, {0.9F, 0.85F, 0.8F}, {0.4F, 0.43F, 0.55F}, {0.16F, 0.14F, 0.2F}};
    light = demo_light(desc, light);
    if (!its->scene || throng_scene_set_light(its->scene, &light) != THRONG_OK)
        return failure_of_context(context, error);
    throng_model models[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        models[kind] = make_model(context, kind, error);
        if (!models[kind].id)
            return error->code;
    }
    uint64_t random = desc->seed;
    for (uint32_t i = 0; i < its->count; i++) {
        piece *one = &its->pieces[i];
        *one = make_piece(&random, its->scale);
        const throng_instances values = {1, .rotations = {one->rotation}, .uniform_scales = {&one->size},
                                         .colors = {&one->color}};
        if (throng_scene_add_many(its->scene, models[i % KINDS], &values, &one->handle) != THRONG_OK)
            return failure_of_context(context, error);
    }
    *info = (demo_info){
        {.eye = {0, 20 * its->scale, 64 * its->scale}, .target = {0, -9 * its->scale, 10 * its->scale}},
        its->count,
        its->scene};
    return THRONG_OK;
}

// Inner pieces go round faster, so the order never rests.
static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    cloud *its = state;
    for (piece *one = its->pieces; one < its->pieces + its->count; one++) {
        const float angle = one->angle + (float)frame->seconds * 1.5F * its->scale / one->radius;
        one->position[0] = one->radius * cosf(angle);
        one->position[2] = one->radius * sinf(angle);
    }
    TRG_TRY(throng_scene_move_many(its->scene, (throng_array){&its->pieces->handle, sizeof(piece)},
                                   its->count, (throng_array){its->pieces->position, sizeof(piece)}));
    TRG_TRY(throng_clear(context, (throng_color){14, 16, 28, 255}));
    return throng_scene_draw(its->scene, frame->camera);
}

static void destroy(void *state) {
    free(((cloud *)state)->pieces);
}

const demo demo_glass = {sizeof(cloud), create, draw, destroy};
