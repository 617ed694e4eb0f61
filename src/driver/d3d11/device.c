// Opening and closing the driver, and its table of calls.
#include "base/library.h"
#include "driver/d3d11/host.h"

enum {
    HIGH_RESOLUTION_TIMER = 2 // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older headers lack
};

static throng_result poll_slot(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    TRG_TRY(trg_dx_check_slot(dx, &dx->slots[slot], false, error));
    *finished = !dx->slots[slot].pending;
    return THRONG_OK;
}

static throng_result wait_for_slot(trg_driver *driver, uint32_t slot, throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    return trg_dx_check_slot(dx, &dx->slots[slot], true, error);
}

static void drain(trg_driver *driver) {
    for (uint32_t slot = 0; slot < TRG_MAX_SLOTS; slot++)
        wait_for_slot(driver, slot, NULL);
}

static double interval_ms(trg_driver *driver, uint32_t slot, uint32_t index) {
    return ((trg_dx *)driver)->slots[slot].intervals_ms[index];
}

static void close_driver(trg_driver *driver) {
    trg_dx *dx = (trg_dx *)driver;
    for (size_t i = 0; i < TRG_COUNT(dx->clears); i++)
        if (dx->clears[i])
            trg_dx_destroy_pipeline(driver, dx->clears[i]);
    trg_dx_free_carriers(dx);
    for (size_t i = 0; i < TRG_COUNT(dx->slots); i++)
        trg_dx_free_slot(dx, &dx->slots[i]);
    for (size_t i = 0; i < TRG_COUNT(dx->samplers); i++)
        trg_dx_release(dx->samplers[i]);
    trg_dx_release(dx->swap_chain);
    // Direct3D puts off destruction until a flush, and until then the window can have no other swap chain.
    if (dx->context && !dx->host.device) {
        ID3D11DeviceContext_ClearState(dx->context);
        ID3D11DeviceContext_Flush(dx->context);
        trg_dx_report_messages(dx);
    }
    trg_dx_release(dx->own_state);
    trg_dx_release(dx->swapper);
    trg_dx_release(dx->messages);
    trg_dx_release(dx->context);
    trg_dx_release(dx->device);
    if (dx->timer)
        CloseHandle(dx->timer);
    trg_library_close(dx->d3d11_library);
    trg_library_close(dx->dxgi_library);
    trg_free(dx->heap, dx);
}

static const trg_driver_calls CALLS = {
    .close = close_driver,
    .create_buffer = trg_dx_create_buffer,
    .destroy_buffer = trg_dx_destroy_buffer,
    .create_image = trg_dx_create_image,
    .destroy_image = trg_dx_destroy_image,
    .create_pipeline = trg_dx_create_pipeline,
    .destroy_pipeline = trg_dx_destroy_pipeline,
    .submit = trg_dx_submit,
    .poll = poll_slot,
    .wait = wait_for_slot,
    .drain = drain,
    .interval_ms = interval_ms,
};

static throng_result start(trg_dx *dx, const trg_driver_desc *desc, throng_error *error) {
    if (desc->host) {
        dx->host = *(const trg_dx_host *)desc->host;
        dx->base.host = dx->host.calls;
        dx->device = dx->host.device;
        if (!dx->device)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the device is NULL");
        ID3D11Device_AddRef(dx->device);
    } else {
        TRG_TRY(trg_dx_choose_device(dx, desc->options, error));
    }
    ID3D11Device_GetImmediateContext(dx->device, &dx->context);
    TRG_TRY(trg_dx_check_device(dx, error));
    TRG_TRY(trg_dx_examine(dx, error));
    if (desc->host)
        TRG_TRY(trg_dx_create_own_state(dx, error));
    dx->timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    if (desc->options->validate) {
        dx->on_validation = desc->on_validation;
        dx->user = desc->user;
        ID3D11Device_QueryInterface(dx->device, &IID_ID3D11InfoQueue, (void **)&dx->messages);
    }
    if (!desc->surface)
        return THRONG_OK;
    dx->window = desc->surface->win32_window;
    dx->no_vsync = desc->surface->no_vsync;
    return trg_dx_open_window(dx, error);
}

throng_result trg_d3d11_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error) {
    trg_dx *dx = trg_allocate_zeroed(desc->heap, 1, sizeof *dx);
    if (!dx)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for the Direct3D driver");
    dx->base.calls = &CALLS;
    dx->heap = desc->heap;
    const throng_result result = start(dx, desc, error);
    if (result == THRONG_OK)
        *driver = &dx->base;
    else
        close_driver(&dx->base);
    return result;
}
