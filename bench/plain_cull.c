#include "plain_cull.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"
#include "flight.h"

enum {
    VIEWS = 32
};

throng_result plain_cull_open(plain_cull *plain, const field_layout *field, throng_error *error) {
    const uint32_t count = field->desc.count;
    *plain = (plain_cull){
        field, malloc(count * sizeof(field_box)), {malloc(count * sizeof(uint32_t)), malloc(count), 0}};
    if (!plain->boxes || !plain->visible.indices || !plain->visible.levels)
        return failure_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        field_placement placement;
        field_place(field, i, 1, &placement);
        plain->boxes[i] = field_placed_box(field, &placement);
    }
    return THRONG_OK;
}

void plain_cull_close(plain_cull *plain) {
    free(plain->boxes);
    free(plain->visible.indices);
    free(plain->visible.levels);
}

static inline bool is_visible(const throng_frustum *frustum, const field_box *box) {
    for (int i = 0; i < 6; i++) {
        const float *normal = frustum->planes[i].normal;
        const float x = normal[0] >= 0 ? box->max[0] : box->min[0];
        const float y = normal[1] >= 0 ? box->max[1] : box->min[1];
        const float z = normal[2] >= 0 ? box->max[2] : box->min[2];
        if (normal[0] * x + normal[1] * y + normal[2] * z + frustum->planes[i].offset < 0)
            return false;
    }
    return true;
}

bool plain_box_visible(const throng_frustum *frustum, const field_box *box) {
    return is_visible(frustum, box);
}

static throng_result plain_loop(void *user, const cull_view *shared_view, throng_error *error) {
    (void)error;
    plain_cull *plain = user;
    // Local copies, so that the stores below do not force the compiler to load these again.
    const cull_view view = *shared_view;
    const field_box *boxes = plain->boxes;
    throng_visible visible = {plain->visible.indices, plain->visible.levels, 0};
    const float middle = view.distances[0] * view.distances[0],
                distant = view.distances[1] * view.distances[1];
    for (uint32_t i = 0, count = plain->field->desc.count; i < count; i++) {
        const field_box *box = &boxes[i];
        if (!is_visible(&view.frustum, box))
            continue;
        const float x = (box->min[0] + box->max[0]) * 0.5F - view.eye[0];
        const float y = (box->min[1] + box->max[1]) * 0.5F - view.eye[1];
        const float z = (box->min[2] + box->max[2]) * 0.5F - view.eye[2];
        const float squared = x * x + y * y + z * z;
        visible.levels[visible.count] = squared < middle ? 0 : squared < distant ? 1 : 2;
        visible.indices[visible.count++] = i;
    }
    plain->visible.count = visible.count;
    return THRONG_OK;
}

throng_result time_cull_loop(bench_trial *trial, const field_layout *field, cull_loop loop, void *user,
                             double *ms) {
    double times[VIEWS];
    for (uint32_t i = 0; i < VIEWS; i++) {
        const throng_look look = flight_standard(field, bench_aspect(trial), (float)(i + 1) / VIEWS);
        const throng_camera camera = throng_camera_look(&look);
        cull_view view = {.distances = {15 * field->unit, 50 * field->unit}};
        memcpy(view.eye, look.eye, sizeof view.eye);
        TRG_TRY(throng_frustum_from_camera(&camera, &view.frustum, &trial->error));
        const double start = trg_now_ms();
        TRG_TRY(loop(user, &view, &trial->error));
        times[i] = trg_now_ms() - start;
        bench_progress(trial, i + 1, VIEWS);
    }
    *ms = bench_median(times, VIEWS);
    return THRONG_OK;
}

throng_result plain_cull_time(plain_cull *plain, bench_trial *trial) {
    trial->baseline = "a plain loop of six-plane box tests and squared-distance levels";
    return time_cull_loop(trial, plain->field, plain_loop, plain, &trial->baseline_ms);
}
