// Plain skinning in double precision, and a figure that walks.
#ifndef TESTS_LEVELS_POSING_H
#define TESTS_LEVELS_POSING_H

#include "reference.h"

// A model's levels in one pose, without a skin. Release it with free_posed.
typedef struct posed_model {
    throng_model_desc model;
    throng_level levels[THRONG_MAX_LEVELS];
} posed_model;

posed_model *pose_model(const throng_model_desc *model, const float *pose);
void free_posed(posed_model *posed);

// The mean over the level's vertices. Asserts that weights fall and add up to 1.
double mean_influences(const throng_level *level);

enum {
    FIGURE_JOINTS = 5, // the trunk, then each leg's thigh and shin
    FIGURE_POSES = 13,
    TUBE_RINGS = 13,
    TUBE_SIDES = 8,
    FIGURE_VERTICES = 3 * TUBE_RINGS * TUBE_SIDES,
    FIGURE_CORNERS = 3 * (TUBE_RINGS - 1) * TUBE_SIDES * 6,
};

// It is 2 tall at rest, and its straight legs touch. Its bind space is 50 times as large, and lies on its
// side.
typedef struct figure {
    float positions[FIGURE_VERTICES][3], normals[FIGURE_VERTICES][3], weights[FIGURE_VERTICES][4];
    uint16_t joints[FIGURE_VERTICES][4];
    uint32_t indices[FIGURE_CORNERS];
    float rest[FIGURE_JOINTS][16], poses[FIGURE_POSES][FIGURE_JOINTS][16], times[FIGURE_POSES];
    throng_mesh mesh;
    throng_material material;
    throng_clip clip;
    throng_skin skin;
} figure;

// Hips and knees swing by up to `swing` radians. Release it with free.
figure *build_figure(double swing);

#endif
