// What an instance costs in memory: the growth from a scene of one to the whole field.
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"
#include "field_stage.h"

static double ring_bytes(const throng_memory *memory) {
    return (double)(memory->bytes[THRONG_PLACE_SYSTEM][THRONG_MEMORY_RING] +
                    memory->bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_RING]);
}

// The ring grows for the first upload and shrinks again once its blocks lie idle, so it is shown by itself.
static double gpu_bytes(const throng_memory *memory) {
    return (double)(memory->total[THRONG_PLACE_SYSTEM] + memory->total[THRONG_PLACE_DEVICE]) -
           ring_bytes(memory);
}

void field_memory_note_totals(const field_stage *field) {
    bench_trial *trial = field->stage.trial;
    const throng_memory memory = throng_memory_usage(field->stage.context);
    bench_note(trial, "gpu_bytes", gpu_bytes(&memory));
    bench_note(trial, "cpu_bytes", (double)memory.total[THRONG_PLACE_CPU]);
    bench_note(trial, "ring_bytes", ring_bytes(&memory));
}

throng_result field_memory_time_copy(const field_stage *field) {
    bench_trial *trial = field->stage.trial;
    const size_t size = field->held * sizeof *field->placements;
    // Called through a volatile pointer, or the compiler drops a copy that nothing reads.
    void *(*volatile const copy_bytes)(void *, const void *, size_t) = memcpy;
    const double start = trg_now_ms();
    void *copy = malloc(size);
    if (!copy)
        return failure_out_of_memory(&trial->error);
    copy_bytes(copy, field->placements, size);
    trial->baseline = "the floor: copying the transforms to new memory";
    trial->baseline_ms = (trg_now_ms() - start) * field->layout.desc.count / field->held;
    free(copy);
    return THRONG_OK;
}

throng_result field_memory_report(const field_stage *field, const throng_memory *before, double most_bytes) {
    bench_trial *trial = field->stage.trial;
    const uint32_t added = field->layout.desc.count - 1;
    const throng_memory after = throng_memory_usage(field->stage.context);
    const double cpu_growth = (double)after.total[THRONG_PLACE_CPU] - (double)before->total[THRONG_PLACE_CPU];
    bench_note_limit(trial, "gpu_bytes_each", (gpu_bytes(&after) - gpu_bytes(before)) / added, most_bytes);
    bench_note_limit(trial, "cpu_bytes_each", cpu_growth / added, most_bytes);
    bench_note(trial, "fixed_gpu_bytes", gpu_bytes(before));
    bench_note(trial, "fixed_cpu_bytes", (double)before->total[THRONG_PLACE_CPU]);
    bench_note(trial, "ring_bytes", ring_bytes(&after));
    return field_memory_time_copy(field);
}

static throng_result measure_memory(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    const uint32_t added = field->layout.desc.count - 1;
    frame_times times;
    TRG_TRY(field_stage_add(field, 0, 1));
    TRG_TRY(field_stage_measure(field, NULL, &times));
    const throng_memory before = throng_memory_usage(field->stage.context);

    const double start = trg_now_ms();
    TRG_TRY(field_stage_add(field, 1, added));
    TRG_TRY(stage_time(&field->stage, field_stage_draw, field, 1, &times));
    trial->ms = trg_now_ms() - start;
    TRG_TRY(field_stage_measure(field, NULL, &times));
    TRG_TRY(field_memory_report(field, &before, 100));
    return field_stage_report(field, &times);
}

static throng_result run_memory(bench_trial *trial) {
    return field_stage_run(trial, 1000000, measure_memory);
}

const bench_case FIELD_MEMORY_CASES[] = {
    {"field", "memory", "adding the field and finishing its first frame; the bytes it then holds", run_memory,
     0, 0},
    {0},
};
