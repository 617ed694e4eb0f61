// The sun's shadows, which throng_scene_options.shadows turns on.
#ifndef THRONG_SHADOWS_H
#define THRONG_SHADOWS_H

#include <throng/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_CASCADES = 4,
};

// Zeros stand for the defaults.
typedef struct throng_shadows {
    uint32_t cascades; // 1 to THRONG_MAX_CASCADES; default 4
    uint32_t size;     // pixels along a cascade's side: 64 to half of `max_texture_size`; default 2048
    float distance;    // world units from the eye, by which they have faded out: 1e-6 to 1e12; default 100
} throng_shadows;

// Applies to later draws. NULL restores the defaults.
throng_result throng_scene_set_shadows(throng_scene *scene, const throng_shadows *shadows);

// Models cast unless told otherwise. One that does not still receives shadows.
throng_result throng_model_set_casting(throng_context *context, throng_model model, bool casts);

// Draws the casters' depth alone into the current viewport, against the depth that is there: for shadow maps
// of your own. The target needs no colour.
throng_result throng_scene_draw_depth(throng_scene *scene, const throng_camera *camera);

typedef struct throng_cascade {
    // Takes a world position minus `origin` to u, v and a depth. The point is lit where that depth is at
    // least the texture's.
    float matrix[16];
    float end;   // it serves up to this far from the eye, and from nine tenths of the `end` before it
    float texel; // world units
} throng_cascade;

typedef struct throng_shadow_maps {
    throng_texture
        texture; // all the cascades' depths, to export; the scene's own, stale once they are resized
    uint32_t width, height; // of the texture
    float origin[3];
    uint32_t cascade_count;
    throng_cascade cascades[THRONG_MAX_CASCADES]; // the nearest first
} throng_shadow_maps;

// Draws the cascades for a camera now, so that your own shaders can sample them. It needs no target, and
// works with the option off too. Draws of the scene with that camera in this frame then use them as they are.
// `maps` is optional.
throng_result throng_scene_draw_shadows(throng_scene *scene, const throng_camera *camera,
                                        throng_shadow_maps *maps);

#ifdef __cplusplus
}
#endif
#endif
