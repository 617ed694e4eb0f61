// The part of a view between two distances. They are taken from the eye in perspective, so that turning moves
// nothing from one slice to another, and along the line of sight otherwise. Positions are from the view's
// origin.
#ifndef TRG_SCENE_SHADOW_SLICE_H
#define TRG_SCENE_SHADOW_SLICE_H

#include "view/vectors.h"
#include "view/view.h"

typedef struct trg_slice {
    trg_vector centre; // of a sphere around it, whose radius depends on the projection alone
    double radius;
    trg_vector edges[4];   // the directions of the view's edges, in turn
    trg_vector corners[8]; // of a solid around it
    double reach;          // none of it is farther from the eye
} trg_slice;

// The distances between which things can be seen, at most `limit` from the eye. `end` is above `start`.
void trg_slice_range(const trg_view *view, double limit, double *start, double *end);

trg_slice trg_slice_of(const trg_view *view, double start, double end);

// Planes, as a view's, around all that lies between the sun and a point within `margin` of the slice.
void trg_slice_caster_planes(const trg_slice *slice, const trg_view *view, trg_vector to_sun, double margin,
                             float planes[6][4]);

#endif
