// Questions that the CPU answers at once, about a scene as it is now: no draw or target is needed. Hidden
// instances and feeds are left out, and what a custom shader does to vertices is unknown here.
#ifndef THRONG_QUERY_H
#define THRONG_QUERY_H

#include <throng/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Where a query puts its answer: each instance once, in no particular order.
typedef struct throng_found {
    throng_instance *instances; // yours; may be NULL with a capacity of 0, to count
    size_t capacity;
    size_t count; // set to the full count, which may be above `capacity`
} throng_found;

// The instances whose model's box, turned and stretched with them, touches a box along the world's axes. A
// model's box is that of its level 0, around every pose. `min` may equal `max`, and either may be infinite.
throng_result throng_scene_query_box(throng_scene *scene, const float min[3], const float max[3],
                                     throng_found *found);

// The instances whose model's box reaches into `area` of a viewport of `width` by `height` pixels, between
// the camera's near and far planes, behind others or not. What lies outside the viewport does not count.
throng_result throng_scene_query_screen(throng_scene *scene, const throng_camera *camera, uint32_t width,
                                        uint32_t height, throng_rect area, throng_found *found);

typedef struct throng_ray {
    float origin[3];
    float direction[3]; // any length above 0
    float length;       // how far it reaches, in world units; 0 for no end
} throng_ray;

typedef struct throng_hit {
    throng_instance instance; // null when nothing was hit, and then the rest is zeros
    float distance;           // world units from the ray's origin
    float position[3];
    float normal[3];   // of the triangle's plane, in the world: 1 long, on the side that the ray came from
    uint32_t material; // index into the model's materials
} throng_hit;

// The nearest triangle of any instance's level 0, in its pose at the scene's time. Triangles are hit from
// both sides, and masked and blended ones are solid.
throng_result throng_scene_cast_ray(throng_scene *scene, const throng_ray *ray, throng_hit *hit);

// The ray from the near plane to the far one through a point of a viewport of `width` by `height` pixels.
// The centre of the top left pixel is 0.5, 0.5. The direction is 1 long. `error` may be NULL.
throng_result throng_camera_ray(const throng_camera *camera, uint32_t width, uint32_t height, float x,
                                float y, throng_ray *ray, throng_error *error);

#ifdef __cplusplus
}
#endif
#endif
