#include "framing.h"

#include <cglm/vec3.h>

static const float filled = 0.92f; // of the picture's width or height

throng_look frame_box(const float min[3], const float max[3], float aspect, float fov_degrees) {
    throng_look look = {.aspect = aspect, .fov_degrees = fov_degrees};
    vec3 back = {0.4f, 0.35f, 1}, right, up, half;
    glm_vec3_normalize(back);
    glm_vec3_crossn((vec3){0, 1, 0}, back, right);
    glm_vec3_cross(back, right, up);
    for (int axis = 0; axis < 3; axis++) {
        look.target[axis] = (min[axis] + max[axis]) / 2;
        half[axis] = (max[axis] - min[axis]) / 2;
    }

    const float slope = filled * tanf(glm_rad(fov_degrees) / 2);
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = {i & 1 ? half[0] : -half[0], i & 2 ? half[1] : -half[1], i & 4 ? half[2] : -half[2]};
        const float reach =
            fmaxf(fabsf(glm_vec3_dot(corner, right)) / aspect, fabsf(glm_vec3_dot(corner, up)));
        distance = fmaxf(distance, glm_vec3_dot(corner, back) + reach / slope);
    }
    // A point, or a speck far from the origin, still needs an eye that floats can tell from the target.
    distance = fmaxf(distance > 0 ? distance : 1, 1e-5f * glm_vec3_norm(look.target));
    glm_vec3_copy(look.target, look.eye);
    glm_vec3_muladds(back, distance, look.eye);
    look.near_plane = distance / 1000;
    return look;
}
