// Meshes made by code.
#ifndef SCENES_SHAPE_H
#define SCENES_SHAPE_H

#include <throng/model.h>

typedef struct shape_vertex {
    float position[3], normal[3];
    float color[4]; // linear
    float uv[2];
} shape_vertex;

// A growing triangle list; start it zeroed. Once memory runs out, `failed` is set and additions are ignored.
typedef struct shape {
    shape_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t vertex_capacity, index_capacity;
    bool failed;
} shape;

void shape_free(shape *mesh);

// Returns the vertex's index.
uint32_t shape_add_vertex(shape *mesh, shape_vertex vertex);

// Counter-clockwise from the front.
void shape_add_triangle(shape *mesh, uint32_t a, uint32_t b, uint32_t c);

// Joins vertices that were added row by row from `first` on. With columns along +x and rows along +z, the
// triangles face +y.
void shape_add_grid(shape *mesh, uint32_t first, uint32_t columns, uint32_t rows);

// A closed white sphere of radius 1 with 2 * sides * rings triangles; `rings` counts the circles between the
// poles. Returns the index of its first vertex, so that the caller can bend it.
uint32_t shape_add_sphere(shape *mesh, uint32_t sides, uint32_t rings);

// Gives the vertices from `first` on the mean normal of their triangles.
void shape_smooth(shape *mesh, uint32_t first);

// The shape's arrays, read in place.
throng_mesh shape_mesh(const shape *mesh);

// Makes a model with generated detail levels, and frees the shape. `material` and `error` may be NULL.
throng_model shape_to_model(shape *mesh, throng_context *context, const throng_material *material,
                            throng_error *error);

// The same without generated levels.
throng_model shape_to_one_level(shape *mesh, throng_context *context, const throng_material *material,
                                throng_error *error);

// A smooth bumpy ball about 2 units wide. The count of triangles is exact for 4 n^2, such as 4,096, and
// otherwise near.
shape shape_bumpy_ball(uint32_t triangles);

#endif
