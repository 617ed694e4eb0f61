// The baseline of the culling cases: the loop that one writes first, over the field's shuffled boxes.
#ifndef BENCH_PLAIN_CULL_H
#define BENCH_PLAIN_CULL_H

#include <throng/cull.h>

#include "case.h"
#include "field.h"

typedef struct plain_cull {
    const field_layout *field;
    field_box *boxes;
    throng_visible visible; // from the latest view
} plain_cull;

// What one camera gives a culling loop.
typedef struct cull_view {
    throng_frustum frustum;
    float eye[3];
    float distances[2]; // where levels 1 and 2 start: 15 D and 50 D
} cull_view;

typedef throng_result (*cull_loop)(void *user, const cull_view *view, throng_error *error);

// Close it even after a failure.
throng_result plain_cull_open(plain_cull *plain, const field_layout *field, throng_error *error);
void plain_cull_close(plain_cull *plain);

// The median time of `loop` over the views of the standard flight.
throng_result time_cull_loop(bench_trial *trial, const field_layout *field, cull_loop loop, void *user,
                             double *ms);

// Times the plain loop in that way, as the trial's baseline.
throng_result plain_cull_time(plain_cull *plain, bench_trial *trial);

// Whether any of the box may be inside.
bool plain_box_visible(const throng_frustum *frustum, const field_box *box);

#endif
