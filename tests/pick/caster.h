// The reference: rays cast against every triangle, in double precision.
#ifndef TEST_PICK_CASTER_H
#define TEST_PICK_CASTER_H

#include <throng/pick.h>

#include "scene/rig.h"

enum {
    MASK_SIDE = 4, // texels
    CONVENTIONS = 8,
};

typedef struct cast_triangle {
    double corners[3][3]; // in the world, counter-clockwise from the front
    double uvs[3][2];
    uint32_t id;
    bool double_sided;
    const throng_color *mask; // optional: MASK_SIDE by MASK_SIDE texels, solid from an alpha of 128
} cast_triangle;

typedef struct cast_world {
    cast_triangle *triangles; // the owner frees them
    size_t count;
} cast_world;

// Adds a mesh's triangles, placed by `matrix`, with the id, the sides and the mask of `like`.
void cast_add(cast_world *world, const throng_mesh *mesh, const float matrix[16], cast_triangle like);

typedef struct cast_camera {
    throng_camera throng;
    double eye[3], axes[3][3];  // right, up and forward, in the picture
    double centre[2], reach[2]; // of the picture: across the line of sight, at distance 1 for perspective
    bool orthographic;
    uint32_t width, height;
} cast_camera;

// Looks at `target` from `distance` away, in a random direction. The conventions below CONVENTIONS have every
// depth range, both projections and handednesses, y down, mirrors and pictures off the centre.
cast_camera cast_random_camera(uint64_t *seed, int convention, const float target[3], double distance,
                               uint32_t width, uint32_t height);

typedef struct cast_hit {
    bool certain; // rays all around the pixel's centre meet the same instance
    uint32_t id;  // 0 for nothing
    double depth, position[3];
    double slack; // how far the depths of those rays differ, with room for rounding
} cast_hit;

// `doubt` is how many pixels from the centre the other rays pass.
cast_hit cast_pixel(const cast_world *world, const cast_camera *camera, uint32_t x, uint32_t y, double doubt);

// Collects the one answer that is due.
throng_pick collect_pick(test_rig *rig);

// Replaces the rig's target by one with data.
void use_data_target(test_rig *rig);

#endif
