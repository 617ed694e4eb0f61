// Submissions: their fences and GPU times.
#include "base/clock.h"
#include "driver/d3d11/state.h"

enum {
    NAP_TICKS = 2000 // of 100 ns
};

static throng_result make_query(const trg_dx *dx, D3D11_QUERY kind, ID3D11Query **query,
                                throng_error *error) {
    const D3D11_QUERY_DESC desc = {kind};
    return *query ? THRONG_OK
                  : trg_dx_result(dx, ID3D11Device_CreateQuery(dx->device, &desc, query), "a query", error);
}

// For a submission whose times are from `first` up to `end`.
static throng_result reserve_queries(const trg_dx *dx, trg_dx_slot *slot, uint32_t first, uint32_t end,
                                     throng_error *error) {
    if (!TRG_RESERVE(dx->heap, slot->times, end) || !TRG_RESERVE(dx->heap, slot->intervals_ms, end))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for %u GPU times", end);
    for (; slot->time_capacity < end; slot->time_capacity++) {
        trg_dx_time *time = &slot->times[slot->time_capacity];
        *time = (trg_dx_time){0};
        TRG_TRY(make_query(dx, D3D11_QUERY_TIMESTAMP, &time->stamp, error));
    }
    TRG_TRY(make_query(dx, D3D11_QUERY_TIMESTAMP_DISJOINT, &slot->times[first].clock, error));
    return make_query(dx, D3D11_QUERY_EVENT, &slot->fence, error);
}

static void end_query(const trg_dx *dx, ID3D11Query *query) {
    ID3D11DeviceContext_End(dx->context, (ID3D11Asynchronous *)query);
}

void trg_dx_write_time(trg_dx *dx, trg_dx_slot *slot, bool starts) {
    trg_dx_time *time = &slot->times[slot->time_count++];
    time->starts = starts;
    end_query(dx, time->stamp);
}

typedef struct job {
    trg_dx *dx;
    const trg_submission *submission;
    throng_error *error;
    throng_result result;
} job;

static void replay_job(void *user) {
    job *work = user;
    work->result = trg_dx_replay(work->dx, work->submission, work->error);
}

static throng_result run_commands(trg_dx *dx, const trg_submission *submission, throng_error *error) {
    if (!dx->host.borrow || submission->command_bytes == 0)
        return trg_dx_replay(dx, submission, error);
    job work = {dx, submission, error};
    dx->host.borrow(dx, replay_job, &work);
    return work.result;
}

static throng_result run_timed(trg_dx *dx, const trg_submission *submission, throng_error *error) {
    trg_dx_slot *slot = &dx->slots[submission->slot];
    const bool resumes = dx->resume_at > 0;
    const uint32_t first = resumes ? slot->first_time : submission->continues ? slot->time_count : 0;
    TRG_TRY(reserve_queries(dx, slot, first, first + submission->mark_count + 2, error));
    ID3D11DeviceContext_Begin(dx->context, (ID3D11Asynchronous *)slot->times[first].clock);
    if (!resumes) {
        slot->first_time = slot->time_count = first;
        trg_dx_write_time(dx, slot, true);
    }
    const throng_result result = run_commands(dx, submission, error);
    if (result == THRONG_OK)
        trg_dx_write_time(dx, slot, false);
    else if (dx->resume_at == 0)
        slot->time_count = first;
    end_query(dx, slot->times[first].clock);
    // The same list would fail in the same way for ever, unless memory was all that it lacked.
    if (result == THRONG_OK || result == THRONG_ERROR_OUT_OF_MEMORY)
        return result;
    error->code = THRONG_ERROR_DEVICE_LOST;
    return error->code;
}

static throng_result present(const trg_dx *dx, double *wait_ms, throng_error *error) {
    const double start = trg_now_ms();
    const HRESULT result = IDXGISwapChain1_Present(dx->swap_chain, !dx->no_vsync, 0);
    *wait_ms += trg_now_ms() - start;
    if (trg_dx_result(dx, result, "a picture for the window", error) == THRONG_OK)
        return THRONG_OK;
    // The list has run, so it cannot be submitted again.
    error->code = THRONG_ERROR_DEVICE_LOST;
    return error->code;
}

static throng_result submit(trg_dx *dx, const trg_submission *submission, double *wait_ms,
                            throng_error *error) {
    trg_dx_slot *slot = &dx->slots[submission->slot];
    ID3D11Texture2D *picture = NULL;
    if (submission->shown)
        TRG_TRY(trg_dx_next_picture(dx, submission->shown, &picture, error));
    const throng_result result = run_timed(dx, submission, error);
    if (result == THRONG_OK && picture)
        trg_dx_copy_color(dx, picture, (const trg_dx_image *)submission->shown);
    trg_dx_release(picture);
    TRG_TRY(result);
    end_query(dx, slot->fence);
    slot->pending = dx->stamp;
    if (!submission->continues) {
        dx->frame++;
        trg_dx_trim_carriers(dx);
    }
    if (submission->shown)
        return present(dx, wait_ms, error);
    // A host's commands go to the GPU when it sees fit.
    if (!dx->host.device)
        ID3D11DeviceContext_Flush(dx->context);
    return THRONG_OK;
}

throng_result trg_dx_submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    TRG_TRY(trg_dx_check_device(dx, error));
    trg_dx_skip_messages(dx);
    const throng_result result = submit(dx, submission, wait_ms, error);
    trg_dx_report_messages(dx);
    return result;
}

// Direct3D 11.0 has nothing to block on, and Sleep can take a whole frame.
static void nap(const trg_dx *dx) {
    const LARGE_INTEGER due = {.QuadPart = -NAP_TICKS};
    if (dx->timer && SetWaitableTimer(dx->timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(dx->timer, INFINITE);
    else
        SwitchToThread();
}

// Does nothing once `*ready` is false, which only a call that does not wait makes it.
static throng_result fetch(const trg_dx *dx, ID3D11Query *query, void *data, UINT size, bool waits,
                           bool *ready, throng_error *error) {
    while (*ready) {
        const HRESULT result = ID3D11DeviceContext_GetData(dx->context, (ID3D11Asynchronous *)query, data,
                                                           size, waits ? 0 : D3D11_ASYNC_GETDATA_DONOTFLUSH);
        if (result != S_FALSE)
            return trg_dx_result(dx, result, "a query's result", error);
        TRG_TRY(trg_dx_check_device(dx, error));
        *ready = waits;
        if (waits)
            nap(dx);
    }
    return THRONG_OK;
}

static throng_result fetch_times(const trg_dx *dx, trg_dx_slot *slot, bool waits, bool *ready,
                                 throng_error *error) {
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock = {0};
    UINT64 before = 0;
    for (uint32_t i = 0, interval = 0; i < slot->time_count; i++) {
        const trg_dx_time *time = &slot->times[i];
        UINT64 ticks = 0;
        if (time->starts)
            TRG_TRY(fetch(dx, time->clock, &clock, sizeof clock, waits, ready, error));
        TRG_TRY(fetch(dx, time->stamp, &ticks, sizeof ticks, waits, ready, error));
        const bool sound = !clock.Disjoint && clock.Frequency > 0 && ticks > before;
        if (!time->starts)
            slot->intervals_ms[interval++] =
                sound ? (double)(ticks - before) * 1e3 / (double)clock.Frequency : 0;
        before = ticks;
    }
    return THRONG_OK;
}

// The slots of earlier submissions have finished too, and what they wrote must not land on top of this one's.
static throng_result deliver_in_order(trg_dx *dx, const trg_dx_slot *last, throng_error *error) {
    for (;;) {
        trg_dx_slot *oldest = NULL;
        for (trg_dx_slot *slot = dx->slots; slot < dx->slots + TRG_MAX_SLOTS; slot++)
            if (slot->returns && slot->pending && slot->pending <= last->pending &&
                (!oldest || slot->pending < oldest->pending))
                oldest = slot;
        if (!oldest)
            return THRONG_OK;
        TRG_TRY(trg_dx_deliver(dx, oldest, error));
    }
}

throng_result trg_dx_check_slot(trg_dx *dx, trg_dx_slot *slot, bool waits, throng_error *error) {
    if (!slot->pending)
        return THRONG_OK;
    bool ready = true;
    BOOL passed = FALSE;
    TRG_TRY(fetch(dx, slot->fence, &passed, sizeof passed, waits, &ready, error));
    TRG_TRY(fetch_times(dx, slot, waits, &ready, error));
    if (!ready)
        return THRONG_OK;
    // A removed device answers queries as if all had gone well.
    TRG_TRY(trg_dx_check_device(dx, error));
    TRG_TRY(deliver_in_order(dx, slot, error));
    slot->pending = 0;
    return THRONG_OK;
}

void trg_dx_free_slot(trg_dx *dx, trg_dx_slot *slot) {
    trg_dx_release(slot->fence);
    for (uint32_t i = 0; i < slot->time_capacity; i++) {
        trg_dx_release(slot->times[i].stamp);
        trg_dx_release(slot->times[i].clock);
    }
    trg_free(dx->heap, slot->times);
    trg_free(dx->heap, slot->intervals_ms);
}
