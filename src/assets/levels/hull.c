#include "assets/levels/hull.h"

#include <cglm/common.h>

enum {
    RINGS = 9, // from pole to pole
    SEGMENTS = 16,
    DIRECTIONS = RINGS * SEGMENTS,
};

// A globe whose vertices each go to the point that lies farthest in their direction.
bool trg_hull_wrap(trg_arena *arena, const trg_surface *surface, trg_surface *hull) {
    trg_surface globe = *surface;
    if (!TRG_TAKE(arena, globe.faces, 2 * DIRECTIONS) || !TRG_TAKE(arena, globe.paints, 1))
        return false;
    globe.paints[0] = (trg_paint){.color = {1, 1, 1, 1}};
    uint32_t farthest[DIRECTIONS] = {0};
    for (int i = 0; i < DIRECTIONS; i++) {
        const int ring = i / SEGMENTS;
        const float tilt = GLM_PIf * (float)ring / (RINGS - 1), turn = 2 * GLM_PIf * (float)i / SEGMENTS;
        const float radius = ring % (RINGS - 1) ? sinf(tilt) : 0;
        // The lean decides between the points of a face that looks along an axis.
        const trg_v3 direction = {radius * cosf(turn) + 0.013F, cosf(tilt) + 0.007F,
                                  radius * sinf(turn) + 0.019F};
        float reach = -INFINITY;
        for (uint32_t p = 0; p < surface->point_count; p++)
            if (v3_dot(surface->points[p], direction) > reach) {
                reach = v3_dot(surface->points[p], direction);
                farthest[i] = p;
            }
    }
    globe.face_count = 0;
    for (int i = 0; i < DIRECTIONS - SEGMENTS; i++) {
        const int beside = i - i % SEGMENTS + (i + 1) % SEGMENTS;
        const uint32_t quad[4] = {farthest[i], farthest[beside], farthest[beside + SEGMENTS],
                                  farthest[i + SEGMENTS]};
        for (int half = 0; half < 2; half++) {
            const trg_face face = {.points = {quad[0], quad[1 + half], quad[2 + half]},
                                   .normals = {TRG_NO_INDEX, TRG_NO_INDEX, TRG_NO_INDEX},
                                   .material = surface->palette->baked};
            if (!trg_face_is_degenerate(&face))
                globe.faces[globe.face_count++] = face;
        }
    }
    return trg_surface_copy(arena, &globe, hull);
}
