// How far an exhibit's shadows reach, and how fine they are.
#ifndef TOOL_SHADOWS_H
#define TOOL_SHADOWS_H

#include <throng/scene.h>

typedef struct shadow_plan {
    float distance;       // 0 to follow the camera
    float field_unit;     // the standard field's D, or 0
    bool measured;        // the box is known
    float min[3], max[3]; // around the scene
} shadow_plan;

// Sets the scene's shadows for one frame of `height` pixels.
throng_result shadows_fit(shadow_plan *plan, throng_scene *scene, const throng_camera *camera,
                          uint32_t height);

#endif
