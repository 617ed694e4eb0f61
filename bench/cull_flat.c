// The public bulk calls on the field's shuffled bounds. These cases need no GPU.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "failure.h"
#include "plain_cull.h"

typedef enum flat_layout {
    SEPARATE_BOXES,
    INTERLEAVED_BOXES,
    SEPARATE_SPHERES,
} flat_layout;

typedef struct flat_cull {
    flat_layout layout;
    throng_simd simd;
    float *arrays; // room for six, end to end
    throng_boxes boxes;
    throng_spheres spheres;
    throng_visible visible;
} flat_cull;

static throng_result bulk_loop(void *user, const cull_view *view, throng_error *error) {
    flat_cull *flat = user;
    const throng_cull_desc desc = {
        .frustum = &view->frustum,
        .lod = {{view->eye[0], view->eye[1], view->eye[2]}, view->distances, TRG_COUNT(view->distances)},
        .simd = flat->simd,
    };
    if (flat->layout == SEPARATE_SPHERES)
        return throng_cull_spheres(&desc, &flat->spheres, &flat->visible, error);
    return throng_cull_boxes(&desc, &flat->boxes, &flat->visible, error);
}

static void lay_out_boxes(flat_cull *flat, const field_box *boxes, size_t count) {
    const bool separate = flat->layout == SEPARATE_BOXES;
    flat->boxes.count = count;
    for (size_t axis = 0; axis < 3; axis++) {
        float *min = flat->arrays + axis * count, *max = min + 3 * count;
        for (size_t i = 0; separate && i < count; i++) {
            min[i] = boxes[i].min[axis];
            max[i] = boxes[i].max[axis];
        }
        flat->boxes.min[axis] =
            separate ? (throng_array){min, 0} : (throng_array){&boxes->min[axis], sizeof *boxes};
        flat->boxes.max[axis] =
            separate ? (throng_array){max, 0} : (throng_array){&boxes->max[axis], sizeof *boxes};
    }
}

static void lay_out_spheres(flat_cull *flat, const field_box *boxes, size_t count) {
    float *x = flat->arrays, *radii = x + 3 * count;
    flat->spheres = (throng_spheres){count, {{x, 0}, {x + count, 0}, {x + 2 * count, 0}}, {radii, 0}};
    for (size_t i = 0; i < count; i++) {
        radii[i] = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            x[axis * count + i] = (boxes[i].min[axis] + boxes[i].max[axis]) * 0.5F;
            radii[i] = hypotf(radii[i], (boxes[i].max[axis] - boxes[i].min[axis]) / 2);
        }
    }
}

// How many of `expected` are absent from `found`, or there at another level.
static size_t count_lost(const throng_visible *expected, const throng_visible *found) {
    size_t lost = 0;
    for (size_t i = 0, j = 0; i < expected->count; i++) {
        while (j < found->count && found->indices[j] < expected->indices[i])
            j++;
        lost += j == found->count || found->indices[j] != expected->indices[i] ||
                found->levels[j] != expected->levels[i];
    }
    return lost;
}

static throng_result time_other_simds(bench_trial *trial, const field_layout *field, flat_cull *flat) {
    static const char *const NAMES[THRONG_SIMD_COUNT] = {
        [THRONG_SIMD_PLAIN] = "plain_c_ms", [THRONG_SIMD_SSE2] = "sse2_ms", [THRONG_SIMD_AVX2] = "avx2_ms",
        [THRONG_SIMD_AVX512] = "avx512_ms", [THRONG_SIMD_NEON] = "neon_ms",
    };
    for (flat->simd = THRONG_SIMD_PLAIN; flat->simd < THRONG_SIMD_COUNT; flat->simd++) {
        if (flat->simd == throng_simd_best() || !throng_simd_available(flat->simd))
            continue;
        double ms;
        TRG_TRY(time_cull_loop(trial, field, bulk_loop, flat, &ms));
        bench_note(trial, NAMES[flat->simd], ms);
    }
    return THRONG_OK;
}

static throng_result compare(bench_trial *trial, plain_cull *plain, flat_cull *flat) {
    const uint32_t count = plain->field->desc.count;
    if (!flat->arrays || !flat->visible.indices || !flat->visible.levels)
        return failure_out_of_memory(&trial->error);
    if (flat->layout == SEPARATE_SPHERES)
        lay_out_spheres(flat, plain->boxes, count);
    else
        lay_out_boxes(flat, plain->boxes, count);
    TRG_TRY(plain_cull_time(plain, trial));
    TRG_TRY(time_cull_loop(trial, plain->field, bulk_loop, flat, &trial->ms));
    snprintf(trial->device, sizeof trial->device, "CPU (%s)", throng_simd_name(throng_simd_best()));
    bench_note(trial, "instances", count);
    bench_note(trial, "in_frustum", (double)plain->visible.count);
    bench_note(trial, "kept", (double)flat->visible.count);
    bench_note_limit(trial, "lost", (double)count_lost(&plain->visible, &flat->visible), 0);
    return time_other_simds(trial, plain->field, flat);
}

static throng_result run_flat(bench_trial *trial, flat_layout layout) {
    static const field_box CUBE = {{-1, -1, -1}, {1, 1, 1}};
    const uint32_t count = bench_count(trial, 1000000);
    const field_layout field = field_plan(&(field_desc){.count = count, .boxes = &CUBE, .model_count = 1});
    flat_cull flat = {.layout = layout,
                      .arrays = malloc(6 * sizeof(float) * count),
                      .visible = {malloc(count * sizeof(uint32_t)), malloc(count), 0}};
    plain_cull plain;
    throng_result result = plain_cull_open(&plain, &field, &trial->error);
    if (result == THRONG_OK)
        result = compare(trial, &plain, &flat);
    plain_cull_close(&plain);
    free(flat.arrays);
    free(flat.visible.indices);
    free(flat.visible.levels);
    return result;
}

static throng_result run_separate(bench_trial *trial) {
    return run_flat(trial, SEPARATE_BOXES);
}

static throng_result run_interleaved(bench_trial *trial) {
    return run_flat(trial, INTERLEAVED_BOXES);
}

static throng_result run_spheres(bench_trial *trial) {
    return run_flat(trial, SEPARATE_SPHERES);
}

const bench_case CULL_FLAT_CASES[] = {
    {"cull", "flat", "the bulk call on boxes in separate arrays, one thread", run_separate,
     .min_speedup = 15},
    {"cull", "flat-spheres", "the bulk call on spheres in separate arrays, one thread", run_spheres,
     .min_speedup = 15},
    {"cull", "flat-interleaved", "the bulk call on interleaved boxes, one thread", run_interleaved,
     .min_speedup = 6},
    {0},
};
