// Small orthographic pictures of a surface from all around.
#ifndef TRG_ASSETS_LEVELS_VIEWS_H
#define TRG_ASSETS_LEVELS_VIEWS_H

#include "assets/levels/surface.h"

enum {
    TRG_VIEW_COUNT = 20,
    TRG_MAX_VIEW_SIDE = 128,
};

typedef struct trg_views {
    uint32_t side;    // in pixels
    float pixel_size; // in the surface's units
    struct {
        trg_v3 right, up, back; // `back` points at the eye
    } axes[TRG_VIEW_COUNT];
    float *heights;  // for each pixel of each view, along `back`; -INFINITY where nothing is
    trg_spot *spots; // what each covered pixel shows
    float areas[TRG_VIEW_COUNT], mean_area;
} trg_views;

// The pictures reach `radius` from the origin. `side` is at most TRG_MAX_VIEW_SIDE.
bool trg_views_create(trg_arena *arena, uint32_t side, float radius, trg_views *views);

// Follows the materials' sides and alpha. Blended faces cover a share of their pixels.
bool trg_views_draw(trg_heap *heap, trg_views *views, const trg_surface *surface);

// Whether a point of the drawn surface shows in any view. In doubt, it does.
bool trg_views_show(const trg_views *views, trg_v3 point);

static inline uint32_t trg_views_pixel_count(const trg_views *views) {
    return TRG_VIEW_COUNT * views->side * views->side;
}

static inline float trg_views_area_in_pixels(const trg_views *views, float area) {
    return area / (views->pixel_size * views->pixel_size);
}

static inline bool trg_views_cover(const trg_views *views, uint32_t pixel) {
    return views->heights[pixel] > -INFINITY;
}

// -1 where the pixel shows the back of a face, and otherwise 1.
static inline float trg_views_facing(const trg_views *views, const trg_surface *surface, uint32_t pixel) {
    const trg_face *face = &surface->faces[views->spots[pixel].face];
    if (!trg_face_material(surface, face)->double_sided)
        return 1;
    const trg_v3 back = views->axes[pixel / (views->side * views->side)].back;
    return v3_dot(trg_face_span(surface, face), back) < 0 ? -1 : 1;
}

#endif
