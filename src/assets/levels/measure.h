// How far a surface strays from level 0.
#ifndef TRG_ASSETS_LEVELS_MEASURE_H
#define TRG_ASSETS_LEVELS_MEASURE_H

#include "assets/levels/nearest.h"
#include "assets/levels/views.h"

typedef struct trg_look {
    trg_v3 color, normal; // the normal of the side that is seen
    float glow;           // the strength of the emitted light, up to 1
} trg_look;

// Level 0 at one resolution, and room to draw another surface in the same way.
typedef struct trg_studio {
    trg_views fine, coarse;
    trg_look *looks;                 // for each pixel of `fine`; zero where it is empty
    trg_look totals[TRG_VIEW_COUNT]; // of each view's looks
    trg_v3 mean_color;
} trg_studio;

typedef struct trg_reference {
    const trg_surface *surface;
    trg_face_tree tree;
    trg_studio smaller, larger;
    uint32_t least_samples; // of a surface, when its distance is measured
    float color_gain;       // from a difference in linear colour to one as it is perceived
    bool leafy;             // most of what shows is leaves that alpha cuts out
} trg_reference;

// The pictures alone, without the tree. Their sides are multiples of 16 pixels.
bool trg_reference_draw(trg_arena *arena, const trg_surface *surface, uint32_t smaller, uint32_t larger,
                        trg_reference *reference);

// One set of pictures, without looks, for distance and coverage alone.
bool trg_reference_outline(trg_arena *arena, const trg_surface *surface, uint32_t side,
                           trg_reference *reference);

// `surface` has at least one face. `ranks` is optional, and goes to the tree. `quick` takes fewer samples.
bool trg_reference_create(trg_arena *arena, const trg_surface *surface, const uint32_t *ranks, bool quick,
                          trg_reference *reference);

// The cheaper studio that can judge a surface of this many faces.
trg_studio *trg_reference_studio(trg_reference *reference, uint32_t face_count);

// The following expect `surface` to be drawn in `studio->coarse`.

// Raises `distance` to the largest from a place on either surface to the other surface. `hints` is optional,
// and speeds up measuring the same two in another pose: one for each point of both, zeroed at first.
bool trg_measure_distance(trg_heap *heap, const trg_reference *reference, const trg_studio *studio,
                          const trg_surface *surface, uint32_t *hints, float *distance);

// The side of a square as large as the change in covered area, beyond a small allowance.
float trg_measure_coverage(const trg_studio *studio);

// How far the areas of single views are from level 0's: the root mean square, as a share of the mean area.
float trg_measure_imbalance(const trg_studio *studio);

// A surface whose mean colour is off by more than this is never used: a far field would show it.
#define TRG_WORST_TINT 0.015F

typedef struct trg_look_change {
    float shift; // the distance that would change the pictures' coverage, colour and shading as much
    float tint;  // the perceived change in the mean colour of all views; black to white is about 1
    float drift; // the same for single views, with their shading: what a far field shows from one side
    float smear; // the root mean square of the perceived change in each pixel's colour
} trg_look_change;

trg_look_change trg_measure_look(const trg_reference *reference, const trg_studio *studio,
                                 const trg_surface *surface);

#endif
