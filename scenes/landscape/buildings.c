// The village's houses, church and boats, flat-shaded.
#include <cglm/vec3.h>

#include "parts.h"
#include "random.h"

static const rgb plaster = {0.78f, 0.74f, 0.65f}, glass = {0.02f, 0.025f, 0.035f};

// A convex face, counter-clockwise from the front.
static void add_face(shape *mesh, uint32_t count, vec3 *corners, rgb color) {
    const uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++)
        shape_add_vertex(mesh, colored_vertex(corners[i][0], corners[i][1], corners[i][2], color));
    for (uint32_t i = 2; i < count; i++)
        shape_add_triangle(mesh, first, first + i - 1, first + i);
    shape_smooth(mesh, first);
}

typedef struct block {
    float x;                       // of its middle
    float half_length, half_width; // along x and z
    float eaves, peak;             // heights
    float half_ridge;              // along x: the half length for gables, 0 for a spire
} block;

// Rows of windows on a wall that faces `out` from (x, 0, 0).
static void add_windows(shape *mesh, const block *house, const float out[2], float depth, float half_span) {
    const uint32_t columns = (uint32_t)(half_span / 1.3f), rows = (uint32_t)(house->eaves / 2.8f);
    for (uint32_t window = 0; window < columns * rows; window++) {
        const uint32_t row = window / columns;
        const float middle = half_span * ((float)(2 * (window % columns) + 1) / (float)columns - 1);
        vec3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            const float along = middle + (i == 1 || i == 2 ? 0.45f : -0.45f);
            corners[i][0] = house->x + out[0] * (depth + 0.05f) + out[1] * along;
            corners[i][1] = 2.8f * (float)row + (i < 2 ? 1 : 2.2f);
            corners[i][2] = out[1] * (depth + 0.05f) - out[0] * along;
        }
        add_face(mesh, 4, corners, glass);
    }
}

static void add_block(shape *mesh, const block *house, rgb roof) {
    const float x = house->x, eaves = house->eaves, peak = house->peak, cellar = -3;
    for (int half = 0; half < 2; half++) {
        const float side = half ? -1 : 1;
        const float l = side * house->half_length, w = side * house->half_width, r = side * house->half_ridge;
        add_face(mesh, 4,
                 (vec3[]){{x - l, cellar, w}, {x + l, cellar, w}, {x + l, eaves, w}, {x - l, eaves, w}},
                 plaster);
        add_face(mesh, 4,
                 (vec3[]){{x + l, cellar, w}, {x + l, cellar, -w}, {x + l, eaves, -w}, {x + l, eaves, w}},
                 plaster);
        add_face(mesh, 3, (vec3[]){{x + l, eaves, w}, {x + l, eaves, -w}, {x + r, peak, 0}},
                 r == l ? plaster : roof);
        add_face(mesh, r == 0 ? 3 : 4,
                 (vec3[]){{x - l, eaves, w}, {x + l, eaves, w}, {x + r, peak, 0}, {x - r, peak, 0}}, roof);
        add_windows(mesh, house, (float[]){0, side}, house->half_width, house->half_length);
        add_windows(mesh, house, (float[]){side, 0}, house->half_length, house->half_width);
    }
}

void model_house(shape *mesh, uint64_t seed) {
    const float half_length = random_between(&seed, 4.5f, 6.5f), eaves = random_between(&seed, 3.5f, 7.5f);
    const rgb roof =
        rgb_mix((rgb){0.55f, 0.12f, 0.035f}, (rgb){0.26f, 0.09f, 0.05f}, random_between(&seed, 0, 1));
    add_block(mesh, &(block){0, half_length, 3.8f, eaves, eaves + 3.8f, half_length}, roof);
}

void model_church(shape *mesh, uint64_t seed) {
    const float tower = random_between(&seed, 20, 23);
    add_block(mesh, &(block){3, 9, 5, 8, 14, 9}, (rgb){0.36f, 0.09f, 0.04f});
    add_block(mesh, &(block){-8.5f, 2.5f, 2.5f, tower, tower + 13, 0}, (rgb){0.07f, 0.15f, 0.13f});
}

void model_boat(shape *mesh, uint64_t seed) {
    const rgb canvas = {0.8f, 0.78f, 0.72f}, hull = {0.3f, 0.12f, 0.06f};
    const float mast = random_between(&seed, 9, 11);
    vec3 bow = {4, 0.9f, 0}, port = {-3, 0.8f, -1.2f}, starboard = {-3, 0.8f, 1.2f}, keel = {-2.6f, 0, 0},
         stem = {3, 0, 0};
    float *faces[][3] = {{bow, port, starboard}, {starboard, port, keel}, {starboard, keel, stem},
                         {starboard, stem, bow}, {port, stem, keel},      {port, bow, stem}};
    for (size_t face = 0; face < sizeof faces / sizeof *faces; face++) {
        vec3 corners[3];
        for (int i = 0; i < 3; i++)
            glm_vec3_copy(faces[face][i], corners[i]);
        add_face(mesh, 3, corners, hull);
    }
    for (int sail = 0; sail < 2; sail++) {
        const float clew = sail ? 3.9f : -3.2f;
        add_face(mesh, 3, (vec3[]){{0.6f, 1.4f, 0}, {0.6f, mast, 0}, {clew, 1.4f, 0.8f}}, canvas);
        add_face(mesh, 3, (vec3[]){{0.6f, mast, 0}, {0.6f, 1.4f, 0}, {clew, 1.4f, 0.8f}}, canvas);
    }
}
