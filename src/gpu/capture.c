// Copying a target's colour to a texture.
#include "gpu/state.h"

throng_result trg_capture_texture(throng_context *context, const trg_target *target, trg_texture **texture) {
    const trg_image_desc image = {target->width, target->height, .levels = 1, .samples = 1, .srgb = true};
    trg_resource *made = NULL;
    TRG_TRY(trg_image_make(context, &image, sizeof(trg_texture), &made));
    *texture = (trg_texture *)made;
    (*texture)->references = 1;
    (*texture)->source = TRG_TEXTURE_CAPTURED;
    return THRONG_OK;
}

throng_result trg_record_capture(throng_context *context, trg_target *from, const trg_texture *to) {
    TRG_TRY(trg_list_reserve(context));
    trg_settle_target(context, from);
    trg_capture_command *capture = TRG_LIST_ADD(context, TRG_COMMAND_CAPTURE, trg_capture_command);
    capture->target = from->resource.image;
    capture->texture = to->resource.image;
    return THRONG_OK;
}

static throng_result make_texture(throng_context *context, const trg_target *target, throng_texture *handle) {
    trg_texture *texture = NULL;
    TRG_TRY(trg_capture_texture(context, target, &texture));
    handle->id = trg_resource_publish(context, &context->textures, &texture->resource);
    return handle->id ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY;
}

throng_result throng_target_capture(throng_context *context, throng_target target, throng_texture *texture) {
    trg_target *from = NULL;
    TRG_TRY(trg_own_target_find(context, target, &from));
    if (!texture)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a capture has nowhere to put its texture");
    TRG_TRY(trg_record_deferred(context));
    TRG_TRY(trg_premultiply_as(context, from, false));
    TRG_TRY(trg_list_reserve(context));
    if (!texture->id)
        TRG_TRY(make_texture(context, from, texture));
    trg_texture *to = trg_handles_get(&context->textures, texture->id);
    if (!to)
        return TRG_REPORT_STALE(context, "texture");
    if (to->source != TRG_TEXTURE_CAPTURED || to->resource.image->width != from->width ||
        to->resource.image->height != from->height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the texture does not come from a capture of %ux%u",
                          from->width, from->height);
    TRG_TRY(trg_record_capture(context, from, to));
    trg_texture_note_change(context, to, (throng_rect){0, 0, from->width, from->height});
    return THRONG_OK;
}
