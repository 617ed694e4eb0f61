// Render targets, the viewport, and clearing.
#include <string.h>

#include "gpu/state.h"

static throng_result create(throng_context *context, const throng_target_desc *desc, trg_resource **made) {
    if (!desc)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a target needs a description");
    TRG_TRY(trg_check_image_size(context, "target", desc->width, desc->height));
    const uint32_t samples = desc->samples ? desc->samples : 1;
    if (samples != 1 && samples != 4)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a target has 1 or 4 samples, not %u", samples);
    if (desc->data && samples > 1)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a target with data has 1 sample, not %u, as ids cannot be averaged", samples);
    TRG_TRY(trg_bound_memory(context));
    const trg_image_desc image = {desc->width,  desc->height,   .levels = 1,       .samples = samples,
                                  .srgb = true, .target = true, .data = desc->data};
    TRG_TRY(trg_image_make(context, &image, sizeof(trg_target), made));
    trg_target *target = (trg_target *)*made;
    target->width = desc->width;
    target->height = desc->height;
    target->format = trg_own_format(&image);
    target->clear_pending = true;
    return THRONG_OK;
}

throng_target throng_target_create(throng_context *context, const throng_target_desc *desc) {
    trg_resource *made = NULL;
    if (!context || create(context, desc, &made) != THRONG_OK)
        return (throng_target){0};
    return (throng_target){trg_resource_publish(context, &context->targets, made)};
}

throng_result trg_target_find(throng_context *context, throng_target handle, trg_target **target) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    *target = trg_handles_get(&context->targets, handle.id);
    return *target ? THRONG_OK : TRG_REPORT_STALE(context, "target");
}

throng_result trg_own_target_find(throng_context *context, throng_target handle, trg_target **target) {
    TRG_TRY(trg_target_find(context, handle, target));
    if ((*target)->format.hosted)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the target is the host's, so only the host can read it");
    return THRONG_OK;
}

throng_result throng_target_destroy(throng_context *context, throng_target target) {
    trg_target *found = NULL;
    TRG_TRY(trg_target_find(context, target, &found));
    TRG_TRY(trg_record_deferred(context));
    trg_texture_release(context, found->scratch);
    trg_handles_remove(&context->targets, target.id);
    if (context->target == found)
        context->target = NULL;
    trg_resource_release(context, &found->resource);
    return THRONG_OK;
}

throng_result trg_check_inside(throng_context *context, const trg_target *target, throng_rect rect,
                               const char *what) {
    if (rect.width == 0 || rect.height == 0 || (uint64_t)rect.x + rect.width > target->width ||
        (uint64_t)rect.y + rect.height > target->height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a %s of %ux%u at %u, %u is empty or not inside its target of %ux%u", what,
                          rect.width, rect.height, rect.x, rect.y, target->width, target->height);
    return THRONG_OK;
}

throng_result throng_target_use(throng_context *context, throng_target target, const throng_rect *viewport) {
    trg_target *found = NULL;
    TRG_TRY(trg_target_find(context, target, &found));
    const throng_rect rect = viewport ? *viewport : (throng_rect){0, 0, found->width, found->height};
    TRG_TRY(trg_check_inside(context, found, rect, "viewport"));
    TRG_TRY(trg_record_deferred(context));
    context->target = found;
    context->viewport = rect;
    return THRONG_OK;
}

throng_result trg_current_viewport(throng_context *context, throng_rect *viewport) {
    if (!context->target)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "no target is in use; call throng_target_use first");
    *viewport = context->viewport;
    return THRONG_OK;
}

throng_result trg_viewport_to_draw(throng_context *context, throng_rect *viewport) {
    TRG_TRY(trg_current_viewport(context, viewport));
    if (context->target->lapsed)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the host's views were let go at the last flush; call throng_d3d11_use again");
    return THRONG_OK;
}

throng_result trg_current_target(throng_context *context, trg_target_info *info) {
    TRG_TRY(trg_viewport_to_draw(context, &info->viewport));
    const trg_target_format *format = &context->target->format;
    info->reversed_depth = format->reversed_depth;
    info->encode_srgb = format->encode_srgb;
    const trg_host_target *host = &context->target->described;
    const uint32_t row = host->bottom_up ? host->height - 1 - info->viewport.y : info->viewport.y;
    info->bottom_up = host->bottom_up;
    info->first_pixel[0] = (uint32_t)host->x + info->viewport.x;
    info->first_pixel[1] = (uint32_t)host->y + row;
    info->depth_range[0] = host->depth_range[0];
    info->depth_range[1] = !format->hosted ? 1 : host->depth_range[format->has_depth];
    info->hosted = format->hosted;
    info->has_data = format->has_data;
    info->color_count = format->color_count;
    info->samples = format->samples;
    return THRONG_OK;
}

throng_result throng_clear(throng_context *context, throng_color color) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    throng_rect rect;
    TRG_TRY(trg_viewport_to_draw(context, &rect));
    TRG_TRY(trg_list_reserve(context));
    trg_target *target = context->target;
    const float alpha = (float)color.a / 255;
    const uint8_t channels[3] = {color.r, color.g, color.b};
    float value[4] = {[3] = alpha};
    for (int i = 0; i < 3; i++)
        value[i] = alpha * (target->format.encode_srgb ? (float)channels[i] / 255
                                                       : context->srgb.to_linear[channels[i]]);
    const bool whole = rect.width == target->width && rect.height == target->height;
    const bool translucent = color.a > 0 && color.a < 255 && !target->format.hosted;
    if (whole)
        target->translucent = false;
    if (translucent) {
        TRG_TRY(trg_premultiply_as(context, target, false));
        TRG_TRY(trg_list_reserve(context));
    }
    target->translucent |= translucent;
    target->opaque = color.a == 255 && (whole || target->opaque);
    if (!target->format.hosted && !target->map && whole && context->list.pass != target) {
        target->clear_pending = true;
        memcpy(target->clear_color, value, sizeof value);
        trg_recording_frame(context)->recorded = true;
        return THRONG_OK;
    }
    trg_begin_pass(context, target, trg_clearing_pass(target));
    trg_clear_command *clear = TRG_LIST_ADD(context, TRG_COMMAND_CLEAR, trg_clear_command);
    clear->rect = rect;
    memcpy(clear->color, value, sizeof value);
    return THRONG_OK;
}
