// A generated city from street level, where the nearest blocks hide nearly all the rest. Units are metres.
#include <string.h>

#include "base/error.h"
#include "demo.h"
#include "failure.h"
#include "random.h"
#include "rgb.h"
#include "shape.h"

enum {
    DEFAULT_BUILDINGS = 250000,
    TOWERS = 5,
    CARS = 160,
    FACADE_PIXELS = 16, // a side, of one window and its wall
};

static const float PITCH = 76, KERB = 30; // between blocks' middles, and from one to its pavement's edge
static const float STOREY = 3.5f, LOT = 24;
static const float CAR_GAP = 38;

typedef struct city {
    throng_scene *scene;
    throng_model ground, furniture, car, towers[TOWERS];
    throng_instance cars[CARS];
    int lane_cars; // in each of four lanes
} city;

// A box without a bottom, standing on `foot`. Its walls show a window for each square of STOREY if `glazed`.
static void add_box(shape *mesh, const float foot[3], const float size[3], rgb color, bool glazed) {
    // A corner of each face in the unit cube, its right and its up.
    static const float faces[5][3][3] = {{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                                         {{1, 0, 1}, {0, 0, -1}, {0, 1, 0}},
                                         {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}},
                                         {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                         {{0, 1, 1}, {1, 0, 0}, {0, 0, -1}}};
    static const float normals[5][3] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}};
    for (int face = 0; face < 5; face++) {
        const uint32_t first = mesh->vertex_count;
        const float columns = roundf(size[face % 2 * 2] / STOREY), rows = roundf(size[1] / STOREY);
        for (int corner = 0; corner < 4; corner++) {
            const float right = (float)(corner & 1), up = (float)(corner >> 1);
            shape_vertex vertex = {.color = {color.r, color.g, color.b, 1}};
            for (int axis = 0; axis < 3; axis++) {
                const float along =
                    faces[face][0][axis] + right * faces[face][1][axis] + up * faces[face][2][axis];
                vertex.position[axis] = foot[axis] + size[axis] * (axis == 1 ? along : along - 0.5f);
                vertex.normal[axis] = normals[face][axis];
            }
            if (glazed && face < 4)
                memcpy(vertex.uv, (float[]){right * columns, (1 - up) * rows}, sizeof vertex.uv);
            shape_add_vertex(mesh, vertex);
        }
        shape_add_triangle(mesh, first, first + 1, first + 3);
        shape_add_triangle(mesh, first, first + 3, first + 2);
    }
}

static void add_plain(shape *mesh, float x, float y, float z, float width, float height, float depth,
                      rgb color) {
    add_box(mesh, (float[]){x, y, z}, (float[]){width, height, depth}, color, false);
}

// Tiers that step back, each under a cornice.
static shape make_tower(int kind) {
    static const int storeys[TOWERS][3] = {{5}, {7, 2}, {4, 9}, {10, 6, 3}, {6, 18, 8}};
    shape mesh = {0};
    float y = 0;
    for (int tier = 0; tier < 3 && storeys[kind][tier]; tier++) {
        const float side = LOT - 4.5f * (float)tier, height = STOREY * (float)storeys[kind][tier];
        add_box(&mesh, (float[]){0, y, 0}, (float[]){side, height, side}, (rgb){1, 1, 1}, true);
        add_plain(&mesh, 0, y + height, 0, side, 0.8f, side, (rgb){0.6f, 0.6f, 0.6f});
        y += height + 0.8f;
    }
    add_plain(&mesh, 2, y, -1, 5, 3, 4, (rgb){0.4f, 0.4f, 0.4f});
    return mesh;
}

static shape make_ground(void) {
    shape mesh = {0};
    add_plain(&mesh, 0, -1, 0, PITCH, 1, PITCH, (rgb){0.055f, 0.055f, 0.06f});
    add_plain(&mesh, 0, 0, 0, 2 * KERB, 0.15f, 2 * KERB, (rgb){0.33f, 0.32f, 0.3f});
    return mesh;
}

static void add_tree(shape *mesh, float x, float z) {
    add_plain(mesh, x, 0, z, 0.3f, 3.5f, 0.3f, (rgb){0.12f, 0.07f, 0.04f});
    const uint32_t first = shape_add_sphere(mesh, 10, 6);
    for (uint32_t i = first; i < mesh->vertex_count; i++) {
        shape_vertex *vertex = &mesh->vertices[i];
        for (int axis = 0; axis < 3; axis++)
            vertex->position[axis] = 1.9f * vertex->position[axis] + (float[]){x, 4.9f, z}[axis];
        memcpy(vertex->color, (float[]){0.07f, 0.2f, 0.04f, 1}, sizeof vertex->color);
    }
    shape_smooth(mesh, first);
}

// Trees and road markings along one side of a block.
static shape make_furniture(void) {
    const rgb paint = {0.75f, 0.75f, 0.7f};
    shape mesh = {0};
    for (int i = -3; i <= 3; i++) {
        add_plain(&mesh, PITCH / 2, 0, 7 * (float)i, 0.2f, 0.01f, 3, paint);
        add_plain(&mesh, PITCH / 2 + 2 * (float)i, 0, KERB - 2, 1, 0.01f, 3, paint);
        if (i % 2)
            add_tree(&mesh, KERB - 1.2f, 7 * (float)i);
    }
    return mesh;
}

static shape make_car(void) {
    const rgb white = {1, 1, 1}, dark = {0.02f, 0.025f, 0.03f};
    shape mesh = {0};
    add_plain(&mesh, 0, 0.3f, 0, 1.8f, 0.6f, 4.3f, white);
    add_plain(&mesh, 0, 0.9f, 0, 1.6f, 0.5f, 2.2f, dark);
    add_plain(&mesh, 0, 1.4f, 0, 1.6f, 0.06f, 2.2f, white);
    for (int wheel = 0; wheel < 4; wheel++)
        add_plain(&mesh, wheel & 1 ? 0.8f : -0.8f, 0, wheel & 2 ? 1.4f : -1.4f, 0.26f, 0.6f, 0.6f, dark);
    return mesh;
}

static throng_texture make_facade(throng_context *context) {
    throng_color pixels[FACADE_PIXELS][FACADE_PIXELS];
    for (int y = 0; y < FACADE_PIXELS; y++)
        for (int x = 0; x < FACADE_PIXELS; x++) {
            const bool glass = x >= 3 && x < 13 && y >= 3 && y < 12;
            const rgb sky = rgb_mix((rgb){0.03f, 0.05f, 0.09f}, (rgb){0.12f, 0.2f, 0.32f}, (float)y / 12);
            pixels[y][x] = rgb_encode(glass ? sky : (rgb){0.8f, 0.8f, 0.8f});
        }
    return throng_texture_create(context,
                                 &(throng_texture_desc){FACADE_PIXELS, FACADE_PIXELS, .pixels = pixels});
}

static bool make_models(city *town, throng_context *context, throng_error *error) {
    throng_material walls = throng_material_default();
    walls.maps[THRONG_MAP_BASE_COLOR] =
        (throng_map){make_facade(context), {.magnify = THRONG_FILTER_NEAREST}};
    if (!walls.maps[THRONG_MAP_BASE_COLOR].texture.id) {
        failure_of_context(context, error);
        return false;
    }
    bool made = true;
    for (int kind = 0; made && kind < TOWERS; kind++) {
        shape tower = make_tower(kind);
        town->towers[kind] = shape_to_one_level(&tower, context, &walls, error);
        made = town->towers[kind].id;
    }
    shape ground = make_ground(), furniture = make_furniture(), car = make_car();
    town->ground = shape_to_one_level(&ground, context, NULL, error);
    town->furniture = shape_to_model(&furniture, context, NULL, error);
    town->car = shape_to_one_level(&car, context, NULL, error);
    return made && town->ground.id && town->furniture.id && town->car.id;
}

static throng_result add(const city *town, throng_model model, const float position[3], int quarter_turns,
                         rgb color, throng_instance *handle) {
    const float half_turn = (float)quarter_turns * SCENES_PI / 4;
    const float rotation[4] = {0, sinf(half_turn), 0, cosf(half_turn)};
    const throng_color encoded = rgb_encode(color);
    const throng_instances one = {1, .positions = {position}, .rotations = {rotation}, .colors = {&encoded}};
    return throng_scene_add_many(town->scene, model, &one, handle);
}

static rgb any_color(uint64_t *random) {
    static const rgb colors[] = {{0.9f, 0.8f, 0.62f},  {0.55f, 0.22f, 0.14f}, {0.85f, 0.85f, 0.85f},
                                 {0.3f, 0.42f, 0.55f}, {0.8f, 0.52f, 0.3f},   {0.35f, 0.35f, 0.38f}};
    return colors[random_next(random) % TRG_COUNT(colors)];
}

static throng_result add_block(const city *town, float x, float z, uint64_t *random) {
    const rgb white = {1, 1, 1};
    TRG_TRY(add(town, town->ground, (float[]){x, 0, z}, 0, white, NULL));
    for (int i = 0; i < 4; i++) {
        const float away = LOT / 2 + 1;
        const float lot[3] = {x + (i & 1 ? away : -away), 0.15f, z + (i & 2 ? away : -away)};
        const throng_model tower = town->towers[random_next(random) % TOWERS];
        TRG_TRY(add(town, tower, lot, i, any_color(random), NULL));
        TRG_TRY(add(town, town->furniture, (float[]){x, 0, z}, i, white, NULL));
    }
    return THRONG_OK;
}

// Streets cross at the origin.
static throng_result populate(city *town, const demo_desc *desc) {
    const int half = (int)ceil(sqrt(desc->count ? desc->count : DEFAULT_BUILDINGS) / 4);
    uint64_t random = desc->seed;
    for (int row = -half; row < half; row++) {
        if (desc->progress)
            desc->progress(desc->user, (row + half) / (2.0 * half));
        for (int column = -half; column < half; column++)
            TRG_TRY(add_block(town, ((float)column + 0.5f) * PITCH, ((float)row + 0.5f) * PITCH, &random));
    }
    town->lane_cars = TRG_MIN(CARS / 4, (int)(2 * (float)half * PITCH / CAR_GAP));
    for (int i = 0; i < 4 * town->lane_cars; i++)
        TRG_TRY(add(town, town->car, (float[3]){0}, 0, any_color(&random), &town->cars[i]));
    return THRONG_OK;
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    city *town = state;
    if (!make_models(town, context, error))
        return error->code;
    throng_light light = throng_light_default();
    light.fog_distance = 2500;
    light = demo_light(desc, light);
    town->scene = throng_scene_create(context, &desc->options);
    if (!town->scene || throng_scene_set_light(town->scene, &light) != THRONG_OK ||
        populate(town, desc) != THRONG_OK)
        return failure_of_context(context, error);
    *info = (demo_info){{.eye = {0, 2.2f, 22}, .target = {7, 9, -30}, .near_plane = 0.2f},
                        throng_scene_count(town->scene),
                        town->scene,
                        .shadow_distance = 500};
    return THRONG_OK;
}

// Four lanes, each at its own speed.
static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    (void)context;
    const city *town = state;
    static const float lanes[4][2] = {{-5.8f, 8}, {-2.3f, 13}, {2.3f, -12}, {5.8f, -9}}; // x, metres a second
    float positions[CARS][3];
    const int count = 4 * town->lane_cars;
    const float avenue = (float)town->lane_cars * CAR_GAP;
    for (int i = 0; i < count; i++) {
        uint64_t random = (uint64_t)i;
        const int place = i / 4;
        const double start = ((float)place + random_between(&random, 0, 0.7f)) / (float)town->lane_cars;
        const double along = start + frame->seconds * lanes[i % 4][1] / avenue;
        memcpy(positions[i], (float[]){lanes[i % 4][0], 0, (float)(along - round(along)) * avenue},
               sizeof positions[i]);
    }
    TRG_TRY(throng_scene_move_many(town->scene, (throng_array){town->cars}, (size_t)count,
                                   (throng_array){positions}));
    return throng_scene_draw(town->scene, frame->camera);
}

const demo demo_city = {sizeof(city), create, draw, NULL};
