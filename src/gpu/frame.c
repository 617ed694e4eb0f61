// Frames: submitting them, waiting for them, and taking back what they held.
#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "gpu/host.h"
#include "gpu/present.h"

enum {
    FLUSH_BYTES = 64 << 20,
    IDLE_BLOCK_FRAMES = 16,
};

// The parts of a call's time that are not Throng's own work.
typedef struct pauses {
    double wait_ms, callback_ms;
} pauses;

throng_stats *trg_recording_stats(throng_context *context) {
    trg_frame *frame = trg_recording_frame(context);
    frame->recorded = true;
    return &frame->stats;
}

throng_stats throng_frame_stats(const throng_context *context) {
    return context ? context->finished_stats : (throng_stats){0};
}

throng_result trg_record_pass(throng_context *context, const char *name) {
    trg_frame *frame = trg_recording_frame(context);
    TRG_TRY(trg_list_reserve(context));
    if (!TRG_RESERVE(trg_records_heap(context), frame->marks, (size_t)frame->mark_count + 1))
        return TRG_REPORT_NO_MEMORY(context, "a pass's name");
    frame->marks[frame->mark_count++] = name;
    trg_list_add(context, TRG_COMMAND_MARK, sizeof(trg_command));
    return THRONG_OK;
}

static const char *current_pass(const trg_frame *frame) {
    return frame->mark_count ? frame->marks[frame->mark_count - 1] : frame->first_pass;
}

throng_result trg_continue_pass(throng_context *context, const char *name) {
    TRG_TRY(trg_record_deferred(context));
    const char *current = current_pass(trg_recording_frame(context));
    return current && strcmp(current, name) == 0 ? THRONG_OK : trg_record_pass(context, name);
}

static void add_pass_time(throng_stats *stats, const char *name, double ms) {
    uint32_t i = 0;
    while (i < stats->pass_count && strcmp(stats->passes[i].name, name) != 0)
        i++;
    if (i == THRONG_MAX_PASSES)
        return;
    if (i == stats->pass_count)
        stats->passes[stats->pass_count++].name = name;
    stats->passes[i].gpu_ms += ms;
}

// The slot's submission has finished. Takes its times, and the memory that only the GPU still needed.
static void reclaim(throng_context *context, uint32_t slot) {
    trg_frame *frame = &context->frames[slot];
    for (uint32_t i = 0; i <= frame->mark_count; i++) {
        const double ms = context->driver->calls->interval_ms(context->driver, slot, i);
        if (i > 0)
            frame->first_pass = frame->marks[i - 1];
        if (frame->first_pass)
            add_pass_time(&frame->stats, frame->first_pass, ms);
        frame->stats.gpu_ms += ms;
    }
    frame->mark_count = frame->marks_sent = 0;
    frame->submission = 0;
    trg_give_back(context, &context->ring, &frame->ring);
    trg_resource_free_list(context, &frame->released);
}

// After a failure the list is still whole, and can be submitted again.
static throng_result submit(throng_context *context, trg_target *shown, void *lent, pauses *paused) {
    trg_frame *frame = trg_recording_frame(context);
    TRG_TRY(trg_check_device(context));
    TRG_TRY(trg_record_deferred(context));
    trg_close_depth_map(context);
    if (shown) {
        TRG_TRY(trg_list_reserve(context));
        trg_settle_target(context, shown);
    }
    trg_end_pass(context);
    const trg_submission submission = {.slot = context->slot,
                                       .commands = context->list.bytes,
                                       .command_bytes = context->list.size,
                                       .mark_count = frame->mark_count - frame->marks_sent,
                                       .continues = frame->submission != 0,
                                       .lent = lent,
                                       .shown = shown ? shown->resource.image : NULL};
    throng_error error;
    TRG_TRY(trg_driver_result(
        context, context->driver->calls->submit(context->driver, &submission, &paused->wait_ms, &error),
        &error));
    frame->submission = context->submission++;
    context->list.size = context->list.last = 0;
    context->waiting_bytes = 0;
    return THRONG_OK;
}

// A frame that cannot be waited for may never finish, so nothing more can be done with the device.
static throng_result note_progress(throng_context *context, uint32_t slot, bool finished,
                                   throng_result result, throng_error *error) {
    if (result != THRONG_OK) {
        error->code = THRONG_ERROR_DEVICE_LOST;
        return trg_driver_result(context, error->code, error);
    }
    if (finished)
        context->finished_submission =
            TRG_MAX(context->finished_submission, context->frames[slot].submission);
    return THRONG_OK;
}

static throng_result wait_for_slot(throng_context *context, uint32_t slot, double *wait_ms) {
    throng_error error;
    const double start = trg_now_ms();
    const throng_result result = context->driver->calls->wait(context->driver, slot, &error);
    *wait_ms += trg_now_ms() - start;
    return note_progress(context, slot, true, result, &error);
}

static throng_result flush(throng_context *context) {
    trg_frame *frame = trg_recording_frame(context);
    pauses paused = {0};
    TRG_TRY(submit(context, NULL, NULL, &paused));
    TRG_TRY(wait_for_slot(context, context->slot, &frame->stats.wait_ms));
    // No frames pass while data loads, so blocks of odd sizes would pile up.
    trg_trim_blocks(context, &context->ring, 0);
    reclaim(context, context->slot);
    return THRONG_OK;
}

throng_result trg_flush_to_host(throng_context *context, void *lent) {
    TRG_TRY(trg_record_deferred(context));
    if (context->list.size == 0 && !context->open_map)
        return trg_check_device(context);
    const double start = trg_now_ms();
    trg_frame *frame = trg_recording_frame(context);
    if (!TRG_RESERVE(trg_records_heap(context), frame->marks, (size_t)frame->mark_count + 1))
        return TRG_REPORT_NO_MEMORY(context, "a pass's name");
    TRG_TRY(submit(context, NULL, lent, &(pauses){0}));
    // The next submission's first interval goes on with the same pass.
    frame->marks[frame->mark_count] = current_pass(frame);
    frame->marks_sent = ++frame->mark_count;
    frame->stats.cpu_ms += trg_now_ms() - start;
    return THRONG_OK;
}

throng_result trg_bound_memory(throng_context *context) {
    return context->waiting_bytes < FLUSH_BYTES || context->driver->host_submits ? THRONG_OK : flush(context);
}

static throng_result refuse_to_wait(throng_context *context) {
    return TRG_REPORT(context, THRONG_ERROR_UNSUPPORTED,
                      "this would wait for the host's queue; end the frame with throng_vulkan_frame_end and "
                      "report it with throng_vulkan_finished first");
}

// The slot of the frame that is `age` after the oldest. The last is the one being recorded.
static uint32_t slot_by_age(const throng_context *context, uint32_t age) {
    return (context->slot + 1 + age) % context->slot_count;
}

throng_result trg_wait_for(throng_context *context, uint64_t submission) {
    TRG_TRY(trg_check_device(context));
    if (submission <= context->finished_submission)
        return THRONG_OK;
    if (context->driver->host_submits)
        return refuse_to_wait(context);
    for (uint32_t age = 0; age < context->slot_count; age++) {
        const uint32_t slot = slot_by_age(context, age);
        if (context->frames[slot].submission >= submission)
            return wait_for_slot(context, slot, &trg_recording_frame(context)->stats.wait_ms);
    }
    return flush(context);
}

static throng_result poll_slot(throng_context *context, uint32_t slot, bool *finished) {
    throng_error error;
    const throng_result result = context->driver->calls->poll(context->driver, slot, finished, &error);
    return note_progress(context, slot, *finished, result, &error);
}

static void retire(throng_context *context, uint32_t slot, pauses *paused) {
    trg_frame *frame = &context->frames[slot];
    reclaim(context, slot);
    paused->callback_ms += trg_deliver_readbacks(context, frame);
    trg_give_back(context, &context->readback_pool, &frame->readback_memory);
    context->finished_stats = frame->stats;
}

// Retires finished frames, oldest first, and waits for those in the `wait_count` slots after the current one.
static throng_result retire_frames(throng_context *context, uint32_t wait_count, pauses *paused) {
    for (uint32_t age = 0; age < context->slot_count; age++) {
        const uint32_t slot = slot_by_age(context, age);
        if (!context->frames[slot].submission)
            continue;
        bool finished = age < wait_count;
        TRG_TRY(finished ? wait_for_slot(context, slot, &paused->wait_ms)
                         : poll_slot(context, slot, &finished));
        if (!finished)
            break;
        retire(context, slot, paused);
    }
    return THRONG_OK;
}

static throng_result end_frame(throng_context *context, trg_target *shown, void *lent, uint32_t wait_count) {
    const double start = trg_now_ms();
    pauses paused = {0};
    if (context->driver->host_submits && !lent)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "on a Vulkan host's device, frames end with throng_vulkan_frame_end");
    TRG_TRY(submit(context, shown, lent, &paused));
    trg_let_go_of_colors(context);
    trg_forget_idle_targets(context);
    trg_ring_end_reservations(trg_recording_frame(context));
    if (!lent)
        TRG_TRY(retire_frames(context, wait_count, &paused));
    trg_trim_blocks(context, &context->ring, IDLE_BLOCK_FRAMES);
    trg_trim_blocks(context, &context->readback_pool, IDLE_BLOCK_FRAMES);

    throng_stats *ended = &trg_recording_frame(context)->stats;
    ended->wait_ms += paused.wait_ms;
    ended->cpu_ms += trg_now_ms() - start - paused.wait_ms - paused.callback_ms;
    if (context->finished_stats.frame == ended->frame)
        context->finished_stats = *ended;

    context->slot = (context->slot + 1) % context->slot_count;
    trg_frame *next = trg_recording_frame(context);
    next->stats = (throng_stats){.frame = ended->frame + 1};
    next->recorded = false;
    next->first_pass = NULL;
    return THRONG_OK;
}

throng_result throng_frame_end(throng_context *context) {
    return context ? end_frame(context, NULL, NULL, 1) : THRONG_ERROR_ARGUMENT;
}

throng_result trg_present(throng_context *context, throng_target target) {
    trg_target *shown = NULL;
    TRG_TRY(trg_target_find(context, target, &shown));
    return end_frame(context, shown, NULL, 1);
}

throng_result trg_end_lent_frame(throng_context *context, void *lent, uint64_t number) {
    if (number < context->next_host_number)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "frame %" PRIu64 " cannot follow frame %" PRIu64,
                          number, context->next_host_number - 1);
    const trg_frame *oldest = &context->frames[slot_by_age(context, 0)];
    if (oldest->submission)
        return TRG_REPORT(
            context, THRONG_ERROR_LIMIT,
            "frames_in_flight is %u, and throng_vulkan_finished has not reported frame %" PRIu64,
            context->slot_count - 1, oldest->host_number);
    trg_recording_frame(context)->host_number = number;
    TRG_TRY(end_frame(context, NULL, lent, 0));
    context->next_host_number = number + 1;
    return THRONG_OK;
}

throng_result trg_retire_lent_frames(throng_context *context, uint64_t number) {
    for (uint32_t age = 0; age + 1 < context->slot_count; age++) {
        const uint32_t slot = slot_by_age(context, age);
        bool finished = false;
        if (context->frames[slot].submission && context->frames[slot].host_number <= number)
            TRG_TRY(poll_slot(context, slot, &finished));
        if (finished)
            retire(context, slot, &(pauses){0});
    }
    return THRONG_OK;
}

throng_result throng_finish(throng_context *context) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    trg_frame *frame = trg_recording_frame(context);
    if (context->driver->host_submits &&
        (frame->recorded || context->finished_submission + 1 < context->submission))
        return refuse_to_wait(context);
    if (frame->recorded)
        return end_frame(context, NULL, NULL, context->slot_count);
    TRG_TRY(trg_check_device(context));
    trg_let_go_of_colors(context);
    pauses paused = {0};
    TRG_TRY(retire_frames(context, context->slot_count, &paused));
    trg_resource_free_list(context, &frame->released);
    context->waiting_bytes = 0;
    return THRONG_OK;
}
