#include "shadows.h"

#include <math.h>
#include <throng/shadows.h>

// In steps, so that the texels keep their size while the camera moves.
static float step_above(float length) {
    return exp2f(ceilf(2 * log2f(fmaxf(length, 1e-5f))) / 2);
}

// All of a scene, or 40 D of a large field and more from high above it.
static float reach(const shadow_plan *plan, const float eye[3]) {
    float nearest = 0, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float below = plan->min[axis] - eye[axis], above = eye[axis] - plan->max[axis];
        nearest = hypotf(nearest, fmaxf(fmaxf(below, above), 0));
        farthest = hypotf(farthest, fminf(below, above));
    }
    const float all = step_above(farthest / 0.9f);
    return plan->field_unit > 0 ? fminf(all, fmaxf(40 * plan->field_unit, step_above(4 * nearest))) : all;
}

throng_result shadows_fit(shadow_plan *plan, throng_scene *scene, const throng_camera *camera,
                          uint32_t height) {
    if (plan->distance == 0 && !plan->measured)
        plan->measured = throng_scene_bounds(scene, plan->min, plan->max);
    throng_shadows shadows = {.size = 256, .distance = plan->distance};
    if (plan->measured)
        shadows.distance = fminf(reach(plan, camera->origin), 1e12f);
    while (shadows.size < 2048 && shadows.size < height + height / 2)
        shadows.size *= 2;
    return throng_scene_set_shadows(scene, &shadows);
}
