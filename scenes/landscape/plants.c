// Plants and rocks. Vertex colours darken whatever the sky cannot reach.
#include <cglm/vec3.h>

#include "parts.h"
#include "random.h"

static const rgb white = {1, 1, 1};

static void add_trunk(shape *mesh, float radius, float height) {
    const rgb bark = {0.17f, 0.13f, 0.35f}; // dark brown under any leaf's tint
    const uint32_t first = mesh->vertex_count, sides = 6;
    for (uint32_t row = 0; row < 2; row++)
        for (uint32_t side = 0; side <= sides; side++) {
            const float around = 2 * SCENES_PI * (float)(side % sides) / (float)sides;
            const float reach = row ? radius : radius / 2;
            shape_add_vertex(mesh, colored_vertex(reach * sinf(around), row ? -0.04f : height,
                                                  reach * cosf(around), bark));
        }
    shape_add_grid(mesh, first, sides + 1, 2);
    shape_smooth(mesh, first);
}

// A drooping, star-shaped skirt of boughs, closed from below.
static void add_whorl(shape *mesh, uint64_t *state, float y, float radius, float rise, float light) {
    const uint32_t points = radius > 0.09f ? 22 : 12;
    const uint32_t top =
        shape_add_vertex(mesh, colored_vertex(0, y + rise, 0, rgb_scale(white, 0.55f * light)));
    const uint32_t under =
        shape_add_vertex(mesh, colored_vertex(0, y + rise / 5, 0, rgb_scale(white, 0.15f)));
    const float turn = random_between(state, 0, SCENES_PI);
    for (uint32_t point = 0; point < points; point++) {
        const bool tip = point % 2;
        const float around =
            turn + 2 * SCENES_PI * ((float)point + random_between(state, -0.3f, 0.3f)) / (float)points;
        const float reach = radius * (tip ? random_between(state, 0.8f, 1.15f) : 0.58f);
        const float droop = rise * (tip ? random_between(state, -0.15f, 0.1f) : 0.22f);
        shape_vertex vertex = colored_vertex(reach * sinf(around), y + droop, reach * cosf(around),
                                             rgb_scale(white, light * (tip ? 1 : 0.5f)));
        glm_vec3_normalize_to((vec3){sinf(around), 0.6f, cosf(around)}, vertex.normal);
        shape_add_vertex(mesh, vertex);
        const uint32_t here = under + 1 + point, next = under + 1 + (point + 1) % points;
        shape_add_triangle(mesh, top, here, next);
        shape_add_triangle(mesh, under, next, here);
    }
}

void model_conifer(shape *mesh, uint64_t seed) {
    const uint32_t whorls = 13;
    const float width = random_between(&seed, 0.17f, 0.22f);
    add_trunk(mesh, 0.018f, 0.3f);
    for (uint32_t whorl = 0; whorl < whorls; whorl++) {
        const float up = (float)whorl / (float)(whorls - 1);
        add_whorl(mesh, &seed, mix(0.1f, 0.9f, up),
                  width * mix(1, 0.13f, up) * random_between(&seed, 0.9f, 1.1f), mix(0.2f, 0.1f, up),
                  mix(0.55f, 1, up));
    }
}

static void random_direction(uint64_t *state, float lowest, vec3 direction) {
    const float y = random_between(state, lowest, 1), around = random_between(state, 0, 2 * SCENES_PI);
    glm_vec3_copy((vec3){sqrtf(1 - y * y) * sinf(around), y, sqrtf(1 - y * y) * cosf(around)}, direction);
}

// A ball of ragged clumps, lit partly as one ball.
static void add_crown(shape *mesh, uint64_t *state, float middle, float radius, uint32_t clumps) {
    const uint32_t lobes = (uint32_t)*state;
    for (uint32_t clump = 0; clump < clumps; clump++) {
        vec3 centre;
        random_direction(state, -0.6f, centre);
        glm_vec3_scale(centre, clump ? random_between(state, 0.7f, 0.92f) : 0, centre);
        const float lobe = noise_3d(lobes, 2 * centre[0], 2 * centre[1], 2 * centre[2]);
        glm_vec3_scale(centre, 1 + 0.25f * lobe, centre);
        const float size = clump ? random_between(state, 0.06f, 0.13f) : 0.7f;
        const float light = random_between(state, 0.6f, 1.15f);
        for (uint32_t i = shape_add_sphere(mesh, clump ? 4 : 10, clump ? 1 : 6); i < mesh->vertex_count;
             i++) {
            shape_vertex *vertex = &mesh->vertices[i];
            vec3 point;
            glm_vec3_scale(vertex->normal, size * random_between(state, 0.7f, 1.25f), point);
            glm_vec3_add(point, centre, point);
            const float open = mix(0.25f, 1, smooth_step(0.5f, 1, glm_vec3_norm(point))) *
                               mix(0.45f, 1, smooth_step(-0.7f, 0.5f, point[1]));
            vec3 normal;
            glm_vec3_lerp(point, vertex->normal, 0.4f, normal);
            *vertex = colored_vertex(radius * point[0], middle + radius * point[1], radius * point[2],
                                     rgb_scale(white, open * light * random_between(state, 0.75f, 1.1f)));
            glm_vec3_normalize_to(normal, vertex->normal);
        }
    }
}

void model_broadleaf(shape *mesh, uint64_t seed) {
    add_trunk(mesh, 0.03f, 0.45f);
    add_crown(mesh, &seed, 0.56f, 0.42f, 700);
}

void model_bush(shape *mesh, uint64_t seed) {
    add_crown(mesh, &seed, 0.3f, 0.7f, 200);
}

void model_rock(shape *mesh, uint64_t seed) {
    const uint32_t first = shape_add_sphere(mesh, 12, 8);
    for (uint32_t i = first; i < mesh->vertex_count; i++) {
        const float *from = mesh->vertices[i].position;
        const float reach =
            0.85f + 0.35f * noise_3d((uint32_t)seed, 1.7f * from[0], 1.7f * from[1], 1.7f * from[2]);
        const float light =
            mix(0.35f, 1, smooth_step(-0.2f, 0.7f, from[1])) * random_between(&(uint64_t){i}, 0.75f, 1);
        mesh->vertices[i] = colored_vertex(1.3f * reach * from[0], 0.15f + 0.8f * reach * from[1],
                                           reach * from[2], rgb_scale(white, light));
    }
    shape_smooth(mesh, first);
}

// Seen from both sides, and lit from both as the ground is.
static void add_blade(shape *mesh, uint64_t *state, float x, float z, const vec3 tip, float width,
                      rgb color) {
    const float facing = random_between(state, 0, SCENES_PI);
    const float side_x = width * sinf(facing), side_z = width * cosf(facing);
    const uint32_t a =
        shape_add_vertex(mesh, colored_vertex(x - side_x, -0.1f, z - side_z, rgb_scale(color, 0.4f)));
    const uint32_t b =
        shape_add_vertex(mesh, colored_vertex(x + side_x, -0.1f, z + side_z, rgb_scale(color, 0.4f)));
    const uint32_t c = shape_add_vertex(mesh, colored_vertex(tip[0], tip[1], tip[2], color));
    shape_add_triangle(mesh, a, b, c);
    shape_add_triangle(mesh, b, a, c);
}

void model_grass(shape *mesh, uint64_t seed) {
    for (uint32_t blade = 0; blade < 12; blade++) {
        vec3 lean;
        random_direction(&seed, 0.6f, lean);
        add_blade(mesh, &seed, lean[0] / 2, lean[2] / 2, lean, 0.035f,
                  rgb_scale(white, random_between(&seed, 0.7f, 1)));
    }
}

void model_flower(shape *mesh, uint64_t seed) {
    const rgb stem = {0.12f, 0.22f, 0.03f};
    for (uint32_t flower = 0; flower < 3; flower++) {
        vec3 head;
        random_direction(&seed, 0.8f, head);
        add_blade(mesh, &seed, head[0] / 2, head[2] / 2, head, 0.015f, stem);
        for (uint32_t i = shape_add_sphere(mesh, 5, 1); i < mesh->vertex_count; i++) {
            float *point = mesh->vertices[i].position;
            glm_vec3_mul(point, (vec3){0.075f, 0.045f, 0.075f}, point);
            glm_vec3_add(point, head, point);
        }
    }
}
