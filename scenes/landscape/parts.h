// The steps that build the landscape. Those that fail fill `error`.
#ifndef SCENES_LANDSCAPE_PARTS_H
#define SCENES_LANDSCAPE_PARTS_H

#include "ground.h"
#include "shape.h"

// Models stand on the origin. Plants and rocks are 1 unit high and grey, to be scaled and tinted; the rest
// are in metres. Each seed gives another one.
void model_conifer(shape *mesh, uint64_t seed);
void model_broadleaf(shape *mesh, uint64_t seed);
void model_bush(shape *mesh, uint64_t seed);
void model_rock(shape *mesh, uint64_t seed);
void model_grass(shape *mesh, uint64_t seed);
void model_flower(shape *mesh, uint64_t seed);
void model_house(shape *mesh, uint64_t seed);
void model_church(shape *mesh, uint64_t seed);
void model_boat(shape *mesh, uint64_t seed);

static inline shape_vertex colored_vertex(float x, float y, float z, rgb color) {
    return (shape_vertex){
        {x, y, z}, {0, 1, 0}, {fminf(color.r, 1), fminf(color.g, 1), fminf(color.b, 1), 1}, {0}};
}

// Adds `count` plants and rocks, and the village, and casts their shadows on `land`.
throng_result populate(throng_scene *scene, ground *land, uint32_t count, throng_error *error);

// Adds the ground itself, with its shadows. It has a hole where the lake is.
throng_result terrain_add(throng_scene *scene, const ground *land, throng_error *error);

// Adds the water and the sky, whose lower half mirrors the upper.
throng_result backdrop_add(throng_scene *scene, uint32_t seed, throng_instance *sky, throng_error *error);

// Adds the sky alone.
throng_result backdrop_add_sky(throng_scene *scene, uint32_t seed, throng_instance *sky, throng_error *error);

// Draws it around the eye. A failure's cause is the context's last error.
throng_result backdrop_draw(throng_scene *scene, throng_instance sky, const throng_camera *camera);

#endif
