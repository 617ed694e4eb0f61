// Submissions: their fences and GPU times.
#include "base/clock.h"
#include "driver/opengl/host_state.h"

static const GLuint64 WAIT_STEP_NS = 1000000000;

static throng_result reserve_times(trg_gl *gl, trg_gl_slot *slot, uint32_t count, throng_error *error) {
    if (count <= slot->time_capacity)
        return THRONG_OK;
    const uint32_t capacity = TRG_MAX(2 * count, 32);
    if (!TRG_RESERVE(gl->heap, slot->times, capacity) || !TRG_RESERVE(gl->heap, slot->intervals_ms, capacity))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for %u GPU times", count);
    while (slot->time_capacity < capacity)
        gl->fn.GenQueries(1, &slot->times[slot->time_capacity++].query);
    return THRONG_OK;
}

void trg_gl_write_time(trg_gl *gl, trg_gl_slot *slot, bool starts) {
    trg_gl_time *time = &slot->times[slot->time_count++];
    time->starts = starts;
    gl->fn.QueryCounter(time->query, GL_TIMESTAMP);
}

static throng_result run_commands(trg_gl *gl, const trg_submission *submission, throng_error *error) {
    if (submission->command_bytes == 0)
        return THRONG_OK;
    if (!gl->base.host) {
        trg_gl_set_fixed_state(gl);
        const throng_result result = trg_gl_replay(gl, submission, error);
        gl->fn.MemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
        return result;
    }
    trg_gl_host_state found;
    trg_gl_save_state(gl, &found);
    trg_gl_set_fixed_state(gl);
    gl->fn.MemoryBarrier(GL_ALL_BARRIER_BITS);
    const throng_result result = trg_gl_replay(gl, submission, error);
    gl->fn.MemoryBarrier(GL_ALL_BARRIER_BITS);
    trg_gl_restore_state(gl, &found);
    return result;
}

throng_result trg_gl_submit(trg_gl *gl, const trg_submission *submission, double *wait_ms,
                            throng_error *error) {
    trg_gl_slot *slot = &gl->slots[submission->slot];
    const uint32_t earlier_times = submission->continues ? slot->time_count : 0;
    TRG_TRY(reserve_times(gl, slot, earlier_times + submission->mark_count + 2, error));
    slot->time_count = earlier_times;
    trg_gl_write_time(gl, slot, true);
    const throng_result result = run_commands(gl, submission, error);
    if (result != THRONG_OK) {
        // Part of the list has run, so it cannot be submitted again.
        error->code = THRONG_ERROR_DEVICE_LOST;
        return error->code;
    }
    trg_gl_write_time(gl, slot, false);
    if (submission->shown)
        trg_gl_copy_to_window(gl, (const trg_gl_image *)submission->shown);
    gl->fn.DeleteSync(slot->fence);
    slot->fence = gl->fn.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!slot->fence)
        return TRG_FAIL(error, THRONG_ERROR_DEVICE_LOST, "the GPU was lost while submitting a frame");
    if (submission->shown) {
        const double start = trg_now_ms();
        gl->window.opengl->swap(gl->window.user);
        *wait_ms += trg_now_ms() - start;
    }
    return THRONG_OK;
}

static void fetch_times(trg_gl *gl, trg_gl_slot *slot) {
    GLuint64 before = 0;
    for (uint32_t i = 0, interval = 0; i < slot->time_count; i++) {
        GLuint64 ns = 0;
        gl->fn.GetQueryObjectui64v(slot->times[i].query, GL_QUERY_RESULT, &ns);
        if (!slot->times[i].starts)
            slot->intervals_ms[interval++] = ns > before ? (double)(ns - before) * 1e-6 : 0;
        before = ns;
    }
}

throng_result trg_gl_check_slot(trg_gl *gl, trg_gl_slot *slot, bool waits, throng_error *error) {
    GLenum status;
    do
        status = gl->fn.ClientWaitSync(slot->fence, GL_SYNC_FLUSH_COMMANDS_BIT, waits ? WAIT_STEP_NS : 0);
    while (waits && status == GL_TIMEOUT_EXPIRED);
    if (status == GL_TIMEOUT_EXPIRED)
        return THRONG_OK;
    if (status != GL_ALREADY_SIGNALED && status != GL_CONDITION_SATISFIED)
        return TRG_FAIL(error, THRONG_ERROR_DEVICE_LOST, "the GPU was lost while running a frame");
    gl->fn.DeleteSync(slot->fence);
    slot->fence = NULL;
    // With a host's buffer bound here, results would be written to it.
    const GLuint found =
        gl->base.host && gl->query_buffers ? (GLuint)trg_gl_integer(gl, GL_QUERY_BUFFER_BINDING) : 0;
    if (found)
        gl->fn.BindBuffer(GL_QUERY_BUFFER, 0);
    fetch_times(gl, slot);
    if (found)
        gl->fn.BindBuffer(GL_QUERY_BUFFER, found);
    return THRONG_OK;
}

void trg_gl_delete_slot(trg_gl *gl, const trg_gl_slot *slot) {
    gl->fn.DeleteSync(slot->fence);
    for (uint32_t i = 0; i < slot->time_capacity; i++)
        gl->fn.DeleteQueries(1, &slot->times[i].query);
}
