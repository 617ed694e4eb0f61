#include "shape.h"

#include <cglm/vec3.h>
#include <math.h>
#include <stdlib.h>

#include "noise.h"
#include "random.h"

void shape_free(shape *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (shape){0};
}

static void *grown(shape *mesh, void *items, uint32_t *capacity, size_t item_size) {
    const uint32_t wanted = *capacity ? 2 * *capacity : 3 * 64;
    void *larger = wanted > *capacity ? realloc(items, wanted * item_size) : NULL;
    if (!larger) {
        mesh->failed = true;
        return items;
    }
    *capacity = wanted;
    return larger;
}

uint32_t shape_add_vertex(shape *mesh, shape_vertex vertex) {
    if (!mesh->failed && mesh->vertex_count == mesh->vertex_capacity)
        mesh->vertices = grown(mesh, mesh->vertices, &mesh->vertex_capacity, sizeof vertex);
    if (mesh->failed)
        return 0;
    mesh->vertices[mesh->vertex_count] = vertex;
    return mesh->vertex_count++;
}

void shape_add_triangle(shape *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (!mesh->failed && mesh->index_count == mesh->index_capacity)
        mesh->indices = grown(mesh, mesh->indices, &mesh->index_capacity, sizeof a);
    if (mesh->failed)
        return;
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

void shape_add_grid(shape *mesh, uint32_t first, uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0; row + 1 < rows; row++)
        for (uint32_t column = 0; column + 1 < columns; column++) {
            const uint32_t corner = first + row * columns + column;
            shape_add_triangle(mesh, corner, corner + columns, corner + 1);
            shape_add_triangle(mesh, corner + 1, corner + columns, corner + columns + 1);
        }
}

static uint32_t add_sphere_point(shape *mesh, float from_top, float around) {
    const float x = sinf(from_top) * sinf(around), y = cosf(from_top), z = sinf(from_top) * cosf(around);
    return shape_add_vertex(mesh, (shape_vertex){{x, y, z}, {x, y, z}, {1, 1, 1, 1}, {0}});
}

uint32_t shape_add_sphere(shape *mesh, uint32_t sides, uint32_t rings) {
    const uint32_t first = mesh->vertex_count;
    for (uint32_t ring = 0; ring < rings; ring++)
        for (uint32_t side = 0; side < sides; side++)
            add_sphere_point(mesh, SCENES_PI * (float)(ring + 1) / (float)(rings + 1),
                             SCENES_PI * (float)(2 * side + ring) / (float)sides);
    const uint32_t top = add_sphere_point(mesh, 0, 0), bottom = add_sphere_point(mesh, SCENES_PI, 0);
    for (uint32_t side = 0; side < sides; side++) {
        uint32_t here = first + side, next = first + (side + 1) % sides;
        shape_add_triangle(mesh, top, here, next);
        for (uint32_t ring = 1; ring < rings; ring++, here += sides, next += sides) {
            shape_add_triangle(mesh, here, here + sides, next);
            shape_add_triangle(mesh, next, here + sides, next + sides);
        }
        shape_add_triangle(mesh, bottom, next, here);
    }
    return first;
}

void shape_smooth(shape *mesh, uint32_t first) {
    if (mesh->failed)
        return;
    for (uint32_t i = first; i < mesh->vertex_count; i++)
        glm_vec3_zero(mesh->vertices[i].normal);
    for (uint32_t end = mesh->index_count; end > 0 && mesh->indices[end - 1] >= first; end -= 3) {
        shape_vertex *corners[3];
        for (uint32_t i = 0; i < 3; i++)
            corners[i] = &mesh->vertices[mesh->indices[end - 3 + i]];
        vec3 u, v, normal;
        glm_vec3_sub(corners[1]->position, corners[0]->position, u);
        glm_vec3_sub(corners[2]->position, corners[0]->position, v);
        glm_vec3_cross(u, v, normal);
        for (uint32_t i = 0; i < 3; i++)
            glm_vec3_add(corners[i]->normal, normal, corners[i]->normal);
    }
    for (uint32_t i = first; i < mesh->vertex_count; i++)
        glm_vec3_normalize(mesh->vertices[i].normal);
}

throng_mesh shape_mesh(const shape *mesh) {
    return (throng_mesh){
        .vertex_count = mesh->vertex_count,
        .positions = {mesh->vertices->position, sizeof(shape_vertex)},
        .normals = {mesh->vertices->normal, sizeof(shape_vertex)},
        .uvs = {{mesh->vertices->uv, sizeof(shape_vertex)}},
        .colors = {mesh->vertices->color, sizeof(shape_vertex)},
        .indices = mesh->indices,
        .index_count = mesh->index_count,
    };
}

shape shape_bumpy_ball(uint32_t triangles) {
    const uint32_t rings = (uint32_t)fmax(1, round(sqrt(triangles) / 2));
    const uint32_t sides = (uint32_t)fmax(3, round(triangles / (2.0 * rings)));
    shape ball = {0};
    shape_add_sphere(&ball, sides, rings);
    for (uint32_t i = 0; i < ball.vertex_count; i++) {
        float *point = ball.vertices[i].position;
        glm_vec3_scale(point, 0.9f + 0.15f * noise_3d(1, 3 * point[0], 3 * point[1], 3 * point[2]), point);
    }
    shape_smooth(&ball, 0);
    return ball;
}
