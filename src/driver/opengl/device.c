// Opening and closing the driver, and its table of calls, each of which has the context current for its span.
#include "driver/choice.h"
#include "driver/opengl/state.h"

static throng_result left(trg_gl *gl, throng_result result) {
    trg_gl_leave(gl);
    return result;
}

static throng_result create_buffer(trg_driver *driver, const trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    TRG_TRY(trg_gl_enter(gl, error));
    return left(gl, trg_gl_create_buffer(gl, desc, buffer, error));
}

// Where the context is gone, so are its objects, and the records alone are freed.
static void destroy_buffer(trg_driver *driver, trg_driver_buffer *buffer) {
    trg_gl *gl = (trg_gl *)driver;
    if (trg_gl_enter(gl, NULL) == THRONG_OK) {
        trg_gl_delete_buffer(gl, (trg_gl_buffer *)buffer);
        trg_gl_leave(gl);
    }
    trg_free(gl->heap, buffer);
}

static throng_result create_image(trg_driver *driver, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    TRG_TRY(trg_gl_enter(gl, error));
    return left(gl, trg_gl_create_image(gl, desc, image, error));
}

static void destroy_image(trg_driver *driver, trg_driver_image *image) {
    trg_gl *gl = (trg_gl *)driver;
    if (!((trg_gl_image *)image)->imported && trg_gl_enter(gl, NULL) == THRONG_OK) {
        trg_gl_delete_image(gl, (trg_gl_image *)image);
        trg_gl_leave(gl);
    }
    trg_free(gl->heap, image);
}

static throng_result create_pipeline(trg_driver *driver, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    TRG_TRY(trg_gl_enter(gl, error));
    return left(gl, trg_gl_create_pipeline(gl, desc, pipeline, error));
}

static void destroy_pipeline(trg_driver *driver, trg_driver_pipeline *pipeline) {
    trg_gl *gl = (trg_gl *)driver;
    trg_gl_program *unused = trg_gl_free_pipeline(gl, (trg_gl_pipeline *)pipeline);
    if (unused && trg_gl_enter(gl, NULL) == THRONG_OK) {
        trg_gl_delete_program(gl, unused);
        trg_gl_leave(gl);
    }
    trg_free(gl->heap, unused);
}

static throng_result submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    TRG_TRY(trg_gl_enter(gl, error));
    return left(gl, trg_gl_submit(gl, submission, wait_ms, error));
}

static throng_result check_slot(trg_gl *gl, uint32_t slot, bool waits, throng_error *error) {
    if (!gl->slots[slot].fence)
        return THRONG_OK;
    TRG_TRY(trg_gl_enter(gl, error));
    return left(gl, trg_gl_check_slot(gl, &gl->slots[slot], waits, error));
}

static throng_result poll_slot(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    TRG_TRY(check_slot(gl, slot, false, error));
    *finished = !gl->slots[slot].fence;
    return THRONG_OK;
}

static throng_result wait_for_slot(trg_driver *driver, uint32_t slot, throng_error *error) {
    return check_slot((trg_gl *)driver, slot, true, error);
}

static void drain(trg_driver *driver) {
    for (uint32_t slot = 0; slot < TRG_MAX_SLOTS; slot++)
        wait_for_slot(driver, slot, NULL);
}

static double interval_ms(trg_driver *driver, uint32_t slot, uint32_t index) {
    return ((trg_gl *)driver)->slots[slot].intervals_ms[index];
}

static void close_driver(trg_driver *driver) {
    trg_gl *gl = (trg_gl *)driver;
    if (gl->spare_indices)
        destroy_buffer(driver, gl->spare_indices);
    if (trg_gl_enter(gl, NULL) == THRONG_OK) {
        for (size_t i = 0; i < TRG_COUNT(gl->slots); i++)
            trg_gl_delete_slot(gl, &gl->slots[i]);
        gl->fn.DeleteSamplers(TRG_COUNT(gl->samplers), gl->samplers);
        trg_gl_leave(gl);
    }
    for (size_t i = 0; i < TRG_COUNT(gl->slots); i++) {
        trg_free(gl->heap, gl->slots[i].times);
        trg_free(gl->heap, gl->slots[i].intervals_ms);
    }
    trg_gl_close_system(gl);
    trg_free(gl->heap, gl);
}

static const trg_driver_calls CALLS = {
    .close = close_driver,
    .create_buffer = create_buffer,
    .destroy_buffer = destroy_buffer,
    .create_image = create_image,
    .destroy_image = destroy_image,
    .create_pipeline = create_pipeline,
    .destroy_pipeline = destroy_pipeline,
    .submit = submit,
    .poll = poll_slot,
    .wait = wait_for_slot,
    .drain = drain,
    .interval_ms = interval_ms,
};

static throng_result attach_to_host(trg_gl *gl, throng_opengl_loader loader, throng_error *error) {
    gl->base.host = &TRG_GL_HOST_CALLS;
    return trg_gl_examine_host(gl, loader, error);
}

static throng_result attach_to_window(trg_gl *gl, const trg_window_surface *surface, const char *name,
                                      throng_error *error) {
    gl->window = *surface;
    // Without EGL on the machine, there is no EGL context to set aside.
    trg_gl_open_system(gl, NULL);
    TRG_TRY(trg_gl_enter(gl, error));
    surface->opengl->set_vsync(!surface->no_vsync);
    TRG_TRY(left(gl, trg_gl_examine(gl, surface->opengl->find_function, error)));
    if (trg_device_is_named(gl->base.info.name, name))
        return THRONG_OK;
    trg_refusals refusals = {0};
    trg_add_refusal(&refusals, gl->base.info.name, false);
    return trg_refuse_all(&refusals, "OpenGL", name, error);
}

throng_result trg_opengl_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error) {
    trg_gl *gl = trg_allocate_zeroed(desc->heap, 1, sizeof *gl);
    if (!gl)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for the OpenGL driver");
    gl->base.calls = &CALLS;
    gl->heap = desc->heap;
    const char *name = desc->options->device;
    const throng_result result = desc->host
                                     ? attach_to_host(gl, *(const throng_opengl_loader *)desc->host, error)
                                 : desc->surface ? attach_to_window(gl, desc->surface, name, error)
                                                 : trg_gl_choose_device(gl, name, error);
    if (result != THRONG_OK) {
        trg_gl_close_system(gl);
        trg_free(gl->heap, gl);
        return result;
    }
    gl->on_validation = desc->options->validate ? desc->on_validation : NULL;
    gl->user = desc->user;
    *driver = &gl->base;
    return THRONG_OK;
}
