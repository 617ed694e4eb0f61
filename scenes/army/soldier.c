// The soldier's body: flat-shaded tubes through rings, each of which follows one joint.
#include "soldier.h"

#include <stdlib.h>
#include <throng/assets.h>

#include "failure.h"
#include "landscape/parts.h"
#include "random.h"

static const rgb skin = {0.95f, 0.52f, 0.33f}, steel = {0.62f, 0.66f, 0.74f}, mail = {0.26f, 0.28f, 0.33f},
                 brass = {1, 0.66f, 0.16f}, leather = {0.15f, 0.07f, 0.03f}, cloth = {0.42f, 0.34f, 0.22f},
                 wood = {0.36f, 0.19f, 0.07f}, linen = {1, 0.95f, 0.82f}, dark = {0.03f, 0.02f, 0.02f};

typedef struct ring {
    float centre[3], radii[2];
    soldier_joint joint;
    rgb color; // of the band from here to the next ring
} ring;

typedef enum tube_axis {
    UPWARD,
    FORWARD
} tube_axis;

// The joint waits in the vertex's u, as the soldier has no texture.
static uint32_t add_corner(shape *body, float x, float y, float z, rgb color, soldier_joint joint) {
    shape_vertex vertex = colored_vertex(x, y, z, color);
    vertex.uv[0] = (float)joint;
    return shape_add_vertex(body, vertex);
}

static void add_ring(shape *body, tube_axis axis, uint32_t sides, const ring *at, rgb color) {
    for (uint32_t side = 0; side < sides; side++) {
        const float around = 2 * SCENES_PI * ((float)side + 0.5f) / (float)sides;
        const float x = at->radii[0] * sinf(around), other = at->radii[1] * cosf(around);
        add_corner(body, at->centre[0] + x, at->centre[1] - (axis == FORWARD ? other : 0),
                   at->centre[2] + (axis == UPWARD ? other : 0), color, at->joint);
    }
}

// Rings follow one another along the axis. One without radii closes an end.
static void add_tube(shape *body, tube_axis axis, uint32_t sides, const ring *rings, size_t count) {
    for (const ring *from = rings; from + 1 < rings + count; from++) {
        const uint32_t low = body->vertex_count, high = low + sides;
        add_ring(body, axis, sides, from, from->color);
        add_ring(body, axis, sides, from + 1, from->color);
        for (uint32_t side = 0; side < sides; side++) {
            const uint32_t next = (side + 1) % sides;
            if (from[0].radii[0] > 0)
                shape_add_triangle(body, low + side, low + next, high + next);
            if (from[1].radii[0] > 0)
                shape_add_triangle(body, low + side, high + next, high + side);
        }
    }
}

#define TUBE(body, axis, sides, ...)                                                                         \
    add_tube(body, axis, sides, (const ring[]){__VA_ARGS__},                                                 \
             sizeof((const ring[]){__VA_ARGS__}) / sizeof(ring))

// clang-format off
static void add_leg(shape *body, float x, soldier_joint thigh, soldier_joint shin) {
    TUBE(body, UPWARD, 5,
         {{x, 0, 0.04f},      {0},              shin, dark},
         {{x, 0, 0.04f},      {0.07f, 0.15f},   shin, leather},
         {{x, 0.07f, 0.04f},  {0.065f, 0.135f}, shin, leather},
         {{x, 0.13f, -0.01f}, {0.055f, 0.06f},  shin, leather},
         {{x, 0.36f, -0.01f}, {0.078f, 0.082f}, shin, cloth},
         {{x, 0.5f, 0},       {0.07f, 0.078f},  thigh, cloth},
         {{x, 0.9f, 0},       {0.095f, 0.1f},   thigh});
}

static void add_trunk(shape *body, rgb livery) {
    TUBE(body, UPWARD, 8,
         {{0, 0.8f, 0},      {0},              JOINT_HIPS, dark},
         {{0, 0.68f, 0.02f}, {0.25f, 0.22f},   JOINT_HIPS, linen},
         {{0, 0.73f, 0.02f}, {0.245f, 0.21f},  JOINT_HIPS, livery},
         {{0, 1, 0},         {0.185f, 0.135f}, JOINT_HIPS, leather},
         {{0, 1.07f, 0},     {0.185f, 0.135f}, JOINT_CHEST, livery},
         {{0, 1.33f, 0.01f}, {0.235f, 0.165f}, JOINT_CHEST, mail},
         {{0, 1.46f, 0},     {0.21f, 0.125f},  JOINT_CHEST, mail},
         {{0, 1.53f, 0},     {0.06f, 0.06f},   JOINT_CHEST});
}

static void add_head(shape *body, rgb livery) {
    TUBE(body, UPWARD, 8,
         {{0, 1.49f, 0.02f},  {0.06f, 0.07f},   JOINT_HEAD, skin},
         {{0, 1.56f, 0.015f}, {0.1f, 0.11f},    JOINT_HEAD, skin},
         {{0, 1.7f, 0.01f},   {0.11f, 0.12f},   JOINT_HEAD, dark},
         {{0, 1.685f, 0},     {0.17f, 0.18f},   JOINT_HEAD, steel},
         {{0, 1.725f, 0},     {0.125f, 0.135f}, JOINT_HEAD, steel},
         {{0, 1.81f, 0},      {0.09f, 0.1f},    JOINT_HEAD, steel},
         {{0, 1.86f, 0},      {0},              JOINT_HEAD});
    TUBE(body, FORWARD, 4, // the crest
         {{0, 1.74f, -0.24f}, {0},              JOINT_HEAD, livery},
         {{0, 1.86f, -0.11f}, {0.035f, 0.1f},   JOINT_HEAD, livery},
         {{0, 1.9f, 0.04f},   {0.035f, 0.09f},  JOINT_HEAD, livery},
         {{0, 1.9f, 0.13f},   {0},              JOINT_HEAD});
    for (int side = -1; side <= 1; side += 2)
        TUBE(body, FORWARD, 4, // an eye
             {{0.04f * (float)side, 1.635f, 0.112f}, {0.022f, 0.022f}, JOINT_HEAD, dark},
             {{0.04f * (float)side, 1.635f, 0.128f}, {0},              JOINT_HEAD});
}

static void add_upper_arm(shape *body, float side, soldier_joint joint, rgb livery) {
    TUBE(body, UPWARD, 6,
         {{0.29f * side, 1.07f, 0}, {0},              joint, livery},
         {{0.29f * side, 1.12f, 0}, {0.058f, 0.062f}, joint, livery},
         {{0.27f * side, 1.32f, 0}, {0.068f, 0.072f}, joint, steel},
         {{0.27f * side, 1.32f, 0}, {0.1f, 0.105f},   joint, steel},
         {{0.25f * side, 1.44f, 0}, {0.085f, 0.09f},  joint, steel},
         {{0.23f * side, 1.49f, 0}, {0},              joint});
}

static void add_forearms(shape *body) {
    TUBE(body, UPWARD, 5,
         {{-0.29f, 0.76f, 0}, {0},              JOINT_FREE_FOREARM, skin},
         {{-0.29f, 0.81f, 0}, {0.052f, 0.058f}, JOINT_FREE_FOREARM, skin},
         {{-0.29f, 0.9f, 0},  {0.04f, 0.042f},  JOINT_FREE_FOREARM, leather},
         {{-0.29f, 1.14f, 0}, {0.058f, 0.06f},  JOINT_FREE_FOREARM});
    TUBE(body, FORWARD, 5,
         {{0.29f, 1.12f, 0},    {0.056f, 0.056f}, JOINT_SPEAR_ARM, leather},
         {{0.29f, 1.1f, 0.3f},  {0.045f, 0.045f}, JOINT_SPEAR_ARM});
}

static void add_shield(shape *body, rgb livery) {
    TUBE(body, FORWARD, 10,
         {{0.25f, 1.02f, 0.3f},  {0},            JOINT_SPEAR_ARM, wood},
         {{0.25f, 1.02f, 0.28f}, {0.28f, 0.37f}, JOINT_SPEAR_ARM, linen},
         {{0.25f, 1.02f, 0.32f}, {0.24f, 0.33f}, JOINT_SPEAR_ARM, livery},
         {{0.25f, 1.02f, 0.36f}, {0.08f, 0.08f}, JOINT_SPEAR_ARM, brass},
         {{0.25f, 1.02f, 0.42f}, {0},            JOINT_SPEAR_ARM});
}

static void add_spear(shape *body, float top) {
    TUBE(body, UPWARD, 4,
         {{0.29f, 0.45f, 0.25f},       {0.022f, 0.022f}, JOINT_SPEAR_ARM, wood},
         {{0.29f, top - 0.3f, 0.25f},  {0.02f, 0.02f},   JOINT_SPEAR_ARM, steel},
         {{0.29f, top - 0.22f, 0.25f}, {0.06f, 0.025f},  JOINT_SPEAR_ARM, steel},
         {{0.29f, top, 0.25f},         {0},              JOINT_SPEAR_ARM});
}
// clang-format on

// Three stripes with a swallow's tail, seen from both sides.
static void add_flag(shape *body, rgb livery) {
    static const soldier_joint joints[] = {JOINT_SPEAR_ARM, JOINT_FLAG, JOINT_FLAG_TIP};
    for (int face = 0; face < 6; face++) {
        const int stripe = face / 2;
        const uint32_t first = body->vertex_count;
        for (int row = 0; row < 2; row++) {
            const int edge = stripe + (row ^ face % 2);
            for (int i = 0; i < 3; i++) {
                const float out = 0.4f * (float)i + (i == 2 && edge % 3 == 0 ? 0.25f : 0);
                add_corner(body, 0.29f - out, 2.95f + 0.3f * (float)edge - 0.1f * out, 0.25f - out,
                           stripe == 1 ? linen : livery, joints[i]);
            }
        }
        shape_add_grid(body, first, 3, 2);
    }
}

typedef struct binding {
    uint16_t joints[4];
    float weights[4];
} binding;

static throng_model make_model(throng_context *context, const shape *body, binding *bindings,
                               soldier_motion *motion) {
    for (uint32_t i = 0; i < body->vertex_count; i++)
        bindings[i] = (binding){{(uint16_t)body->vertices[i].uv[0]}, {1}};
    throng_mesh mesh = shape_mesh(body);
    mesh.normals = mesh.uvs[0] = (throng_array){0};
    mesh.joints = (throng_array){bindings->joints, sizeof *bindings};
    mesh.weights = (throng_array){bindings->weights, sizeof *bindings};
    const throng_skin bones = soldier_animate(motion);
    return throng_model_generate(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, .skin = &bones});
}

throng_model soldier_create(throng_context *context, rgb livery, bool with_flag, throng_error *error) {
    shape body = {0};
    add_leg(&body, 0.1f, JOINT_LEFT_THIGH, JOINT_LEFT_SHIN);
    add_leg(&body, -0.1f, JOINT_RIGHT_THIGH, JOINT_RIGHT_SHIN);
    add_trunk(&body, livery);
    add_head(&body, livery);
    add_upper_arm(&body, 1, JOINT_SPEAR_ARM, livery);
    add_upper_arm(&body, -1, JOINT_FREE_ARM, livery);
    add_forearms(&body);
    add_shield(&body, livery);
    add_spear(&body, with_flag ? 4.2f : 2.7f);
    if (with_flag)
        add_flag(&body, livery);
    binding *bindings = malloc((body.vertex_count + 1) * sizeof *bindings);
    soldier_motion *motion = malloc(sizeof *motion);
    throng_model model = {0};
    if (body.failed || !bindings || !motion) {
        failure_out_of_memory(error);
    } else {
        model = make_model(context, &body, bindings, motion);
        if (!model.id)
            failure_of_context(context, error);
    }
    free(bindings);
    free(motion);
    shape_free(&body);
    return model;
}
