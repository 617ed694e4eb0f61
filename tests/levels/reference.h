// Slow and plain measures of a level, in double precision, which share no code with the library's.
#ifndef TESTS_LEVELS_REFERENCE_H
#define TESTS_LEVELS_REFERENCE_H

#include "assets/levels.h"
#include "support/test.h"

uint32_t count_triangles(const throng_level *level);
uint32_t count_vertices(const throng_level *level);

// The largest distance from either level to the other, over a grid of `steps` along each triangle's edges.
double brute_force_distance(const throng_level *a, const throng_level *b, int steps);

typedef struct sight {
    double area;     // covered, in square model units
    double color[3]; // the mean of the covered part, in linear light
} sight;

typedef struct viewpoint {
    const throng_model_desc *model;
    const throng_material_images *images; // optional
    uint32_t image_count;
    int side; // pixels across twice the size of level 0
} viewpoint;

// The mean of orthographic pictures from all around, `tilt` radians above the horizon.
sight look_around(const viewpoint *from, uint32_t level, double tilt);

// The mean of pictures from all directions.
sight look_everywhere(const viewpoint *from, uint32_t level);

// The longest side of the level's box. `centre` gets the box's.
double level_size(const throng_level *level, double centre[3]);

// Asserts what throng_model_create asks for, and that every level saves triangles.
void assert_sound_chain(const throng_model_desc *model);

#endif
