#include "draw/canvas.h"

#include <math.h>
#include <string.h>

#include "gpu/shading_shared.h"
#include "view/vectors.h"

void trg_canvas_own(trg_canvas *canvas, trg_owned *owned, void (*destroy)(void *object)) {
    *owned = (trg_owned){canvas->owned, &canvas->owned, destroy};
    if (owned->next)
        owned->next->link = &owned->next;
    canvas->owned = owned;
}

void trg_owned_destroy(trg_owned *owned) {
    *owned->link = owned->next;
    if (owned->next)
        owned->next->link = owned->link;
    owned->destroy(owned);
}

static void destroy_canvas(throng_context *context, void *state) {
    trg_canvas *canvas = state;
    trg_defer(context, NULL);
    while (canvas->owned)
        trg_owned_destroy(canvas->owned);
    for (int i = 0; i < TRG_FAMILY_COUNT; i++)
        if (canvas->families[i].destroy)
            canvas->families[i].destroy(context, canvas->families[i].state);
    if (canvas->billboards.destroy)
        canvas->billboards.destroy(context, canvas->billboards.state);
    trg_sorter_release(context, &canvas->sorter);
    for (size_t i = 0; i < TRG_COUNT(canvas->sorted); i++)
        trg_buffer_release(context, canvas->sorted[i]);
    trg_shading_release(context, canvas->shading);
    trg_texture_release(context, canvas->run_texture);
    trg_texture_release(context, canvas->white);
    trg_buffer_release(context, canvas->quad_indices);
    trg_free(trg_context_heap(context, THRONG_MEMORY_OTHER), canvas);
}

trg_canvas *trg_canvas_of(throng_context *context) {
    if (!context)
        return NULL;
    trg_attachment *attachment = trg_context_attachment(context, TRG_ATTACHED_CANVAS);
    if (attachment->state)
        return attachment->state;
    trg_canvas *canvas =
        trg_allocate_zeroed(trg_context_heap(context, THRONG_MEMORY_OTHER), 1, sizeof *canvas);
    if (canvas)
        *attachment = (trg_attachment){canvas, destroy_canvas};
    else
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the canvas");
    return canvas;
}

static throng_result check_settings(const throng_canvas *settings, trg_view *space, throng_error *error) {
    const throng_camera_2d *camera = &settings->camera;
    const float values[] = {camera->target[0], camera->target[1], camera->anchor[0], camera->anchor[1],
                            camera->rotation};
    for (size_t i = 0; i < TRG_COUNT(values); i++)
        if (!(fabsf(values[i]) <= 1e15F))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "the 2D camera has a value that is NaN, infinite or larger than 1e15");
    if (camera->zoom != 0 && !(camera->zoom >= 1e-9F && camera->zoom <= 1e9F))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the 2D camera's zoom is %g, not from 1e-9 to 1e9",
                        camera->zoom);
    if ((unsigned)settings->blend > THRONG_BLEND_MULTIPLY ||
        (unsigned)settings->filter > THRONG_FILTER_NEAREST)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the canvas has an unknown blend or filter");
    return settings->space ? trg_view_from_camera(settings->space, space, error) : THRONG_OK;
}

throng_result throng_canvas_set(throng_context *context, const throng_canvas *canvas) {
    trg_canvas *state = trg_canvas_of(context);
    if (!state)
        return trg_no_canvas(context);
    throng_canvas settings = canvas ? *canvas : (throng_canvas){0};
    trg_view space = {0};
    throng_error error;
    if (check_settings(&settings, &space, &error) != THRONG_OK)
        return trg_report(context, &error);
    TRG_TRY(trg_record_deferred(context));
    // What throng_canvas_get gave can be set again, even once its shading's handle has gone.
    if (settings.shading.id != state->settings.shading.id) {
        trg_shading *shading;
        TRG_TRY(trg_shading_acquire(context, settings.shading, THRONG_SHADING_CANVAS, &shading));
        trg_shading_release(context, state->shading);
        state->shading = shading;
    }
    if (settings.space) {
        memmove(&state->camera, settings.space, sizeof state->camera);
        settings.space = &state->camera;
    }
    state->settings = settings;
    state->space = space;
    return THRONG_OK;
}

throng_canvas throng_canvas_get(throng_context *context) {
    const trg_canvas *canvas = trg_canvas_of(context);
    return canvas ? canvas->settings : (throng_canvas){0};
}

// Of the viewport.
static throng_rect clipped(throng_rect clip, throng_rect viewport) {
    if ((clip.x | clip.y | clip.width | clip.height) == 0)
        return (throng_rect){0, 0, viewport.width, viewport.height};
    clip.x = TRG_MIN(clip.x, viewport.width);
    clip.y = TRG_MIN(clip.y, viewport.height);
    return (throng_rect){clip.x, clip.y, TRG_MIN(clip.width, viewport.width - clip.x),
                         TRG_MIN(clip.height, viewport.height - clip.y)};
}

static void describe_flat(const throng_camera_2d *camera, throng_rect clip, trg_canvas_view *view) {
    trg_canvas_constants *constants = &view->constants;
    const float zoom = view->zoom = constants->right[3] = camera->zoom != 0 ? camera->zoom : 1;
    const float c = cosf(camera->rotation), s = sinf(camera->rotation);
    const float x = constants->viewport[2], y = -constants->viewport[3];
    const float to_clip[16] = {[0] = c * zoom * x,
                               [1] = s * zoom * y,
                               [4] = -s * zoom * x,
                               [5] = c * zoom * y,
                               [12] = camera->anchor[0] * x - 1,
                               [13] = camera->anchor[1] * y + 1,
                               [14] = 0.5F,
                               [15] = 1};
    memcpy(constants->to_clip, to_clip, sizeof to_clip);
    memcpy(constants->origin, camera->target, sizeof camera->target);
    constants->right[0] = c;
    constants->right[1] = constants->up[0] = -s;
    constants->up[1] = -c;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t column = corner % 2, row = corner / 2;
        float point[2] = {(float)(clip.x + column * clip.width), (float)(clip.y + row * clip.height)};
        throng_camera_2d_to_world(camera, point, point);
        for (int axis = 0; axis < 2; axis++) {
            view->min[axis] = corner ? fminf(view->min[axis], point[axis]) : point[axis];
            view->max[axis] = corner ? fmaxf(view->max[axis], point[axis]) : point[axis];
        }
    }
}

static void describe_space(trg_view space, trg_canvas_view *view) {
    trg_canvas_constants *constants = &view->constants;
    trg_view_set_depth(&space, view->target.reversed_depth);
    memcpy(constants->to_clip, space.view_projection, sizeof space.view_projection);
    memcpy(constants->origin, space.origin, sizeof space.origin);
    constants->origin[3] = 1;
    const trg_vector backward = trg_vector_of(space.backward);
    for (int axis = 0; axis < 2; axis++) {
        const float *m = space.view_projection + axis;
        const trg_vector row = {m[0], m[4], m[8]};
        // The part along the line of sight is an off-centre projection's shift.
        trg_vector_store(trg_unit(trg_add_scaled(row, backward, -trg_dot(row, backward))),
                         axis ? constants->up : constants->right);
    }
}

throng_result trg_canvas_view_now(throng_context *context, trg_canvas_view *view) {
    const trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    TRG_TRY(trg_record_deferred(context));
    *view = (trg_canvas_view){0};
    TRG_TRY(trg_current_target(context, &view->target));
    const throng_rect viewport = view->target.viewport, clip = clipped(canvas->settings.clip, viewport);
    view->scissor = (throng_rect){viewport.x + clip.x, viewport.y + clip.y, clip.width, clip.height};
    const float width = (float)viewport.width, height = (float)viewport.height;
    const bool takes_stored = view->target.hosted ? view->target.encode_srgb : !canvas->settings.space;
    view->constants = (trg_canvas_constants){.viewport = {width, height, 2 / width, 2 / height},
                                             .flags = {!takes_stored, view->target.reversed_depth}};
    if (canvas->settings.space)
        describe_space(canvas->space, view);
    else
        describe_flat(&canvas->settings.camera, clip, view);
    return THRONG_OK;
}

static throng_result make_quad_indices(throng_context *context, trg_canvas *canvas) {
    if (canvas->quad_indices)
        return THRONG_OK;
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 3};
    trg_buffer *buffer;
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_OTHER, TRG_USE_INDEX | TRG_USE_STORAGE,
                              TRG_QUADS_PER_INSTANCE * sizeof corners, &buffer));
    void *memory;
    const throng_result result = trg_record_upload(context, trg_buffer_span(buffer), &memory);
    if (result != THRONG_OK) {
        trg_buffer_release(context, buffer);
        return result;
    }
    for (uint32_t i = 0; i < 6 * TRG_QUADS_PER_INSTANCE; i++)
        ((uint16_t *)memory)[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    canvas->quad_indices = buffer;
    return THRONG_OK;
}

throng_result trg_canvas_quads(throng_context *context, uint32_t count, trg_draw *draw) {
    trg_canvas *canvas = trg_canvas_of(context);
    TRG_TRY(make_quad_indices(context, canvas));
    draw->indices = trg_buffer_span(canvas->quad_indices);
    draw->short_indices = true;
    draw->direct = (trg_draw_record){6 * TRG_MIN(count, TRG_QUADS_PER_INSTANCE),
                                     (uint32_t)trg_divide_up(count, TRG_QUADS_PER_INSTANCE)};
    return THRONG_OK;
}

void trg_canvas_count_quads(throng_context *context, uint32_t count) {
    throng_stats *stats = trg_recording_stats(context);
    stats->instances += count;
    stats->visible += count;
    stats->triangles += 2 * (uint64_t)count;
}

uint32_t trg_canvas_texture(const trg_canvas *canvas, trg_texture *texture, uint32_t slot,
                            trg_bindings *bindings) {
    const throng_filter filter = canvas->settings.filter;
    const trg_texture_source source = trg_texture_source_of(texture);
    bindings->textures[slot] = texture;
    bindings->samplers[slot] = (throng_sampler){THRONG_WRAP_CLAMP, THRONG_WRAP_CLAMP, filter, filter,
                                                .no_mipmaps = filter == THRONG_FILTER_NEAREST};
    bindings->stored_textures =
        (bindings->stored_textures & ~(1U << slot)) | (uint32_t)(source == TRG_TEXTURE_MADE) << slot;
    return source == TRG_TEXTURE_MADE       ? 0
           : source == TRG_TEXTURE_CAPTURED ? TRG_TEXEL_LINEAR | TRG_TEXEL_PREMULTIPLIED
                                            : TRG_TEXEL_LINEAR;
}

throng_result trg_canvas_check_no_attributes(throng_context *context, const trg_canvas *canvas) {
    if (canvas->shading && canvas->shading->code->attribute_bytes)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the shading \"%s\" reads attributes, and what is being drawn has none",
                          canvas->shading->code->code->name);
    return THRONG_OK;
}

// A program binds every slot below its last, so those that the family leaves empty get stand-ins.
static throng_result use_shading(throng_context *context, trg_canvas *canvas, trg_family family,
                                 trg_draw *draw) {
    const trg_shading *shading = canvas->shading;
    trg_bindings *bindings = &draw->bindings;
    if (!bindings->storage[TRG_CUSTOM_STORAGE].buffer)
        TRG_TRY(trg_canvas_check_no_attributes(context, canvas));
    TRG_TRY(make_quad_indices(context, canvas));
    if (!canvas->white)
        TRG_TRY(trg_texture_acquire(context, (throng_texture){0}, &canvas->white));
    for (uint32_t i = draw->program->constant_count; i < TRG_CUSTOM_CONSTANTS; i++)
        bindings->constants[i] = bindings->constants[0];
    for (uint32_t i = draw->program->storage_count; i < TRG_CUSTOM_STORAGE; i++)
        bindings->storage[i] = trg_buffer_span(canvas->quad_indices);
    for (uint32_t i = draw->program->texture_count; i < TRG_CUSTOM_TEXTURES; i++)
        bindings->textures[i] = canvas->white;
    draw->program = trg_shading_program(shading, family, draw->program, 2 * family, 2 * family + 1);
    return trg_shading_bind(context, shading, bindings);
}

throng_result trg_canvas_draw(throng_context *context, const trg_canvas_view *view, trg_family family,
                              trg_draw *draw, const throng_blend *blend) {
    trg_canvas *canvas = trg_canvas_of(context);
    if (view->scissor.width == 0 || view->scissor.height == 0)
        return THRONG_OK;
    const throng_canvas *settings = &canvas->settings;
    trg_draw full = *draw;
    full.scissor = view->scissor;
    full.state = (trg_draw_state){.depth_test = settings->space && !settings->on_top,
                                  .blend = true,
                                  .blend_mode = (uint8_t)(blend ? *blend : settings->blend),
                                  .stored_values = !settings->space && !view->target.hosted};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &view->constants, sizeof view->constants,
                          &full.bindings.constants[0]));
    if (canvas->shading)
        TRG_TRY(use_shading(context, canvas, family, &full));
    TRG_TRY(trg_continue_pass(context, "canvas"));
    return trg_record_draw(context, &full);
}
