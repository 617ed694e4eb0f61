// Copying a target's colour to a texture.
#include "gpu/state.h"

static throng_result make_texture(throng_context *context, const trg_target *target, throng_texture *handle) {
    const trg_image_desc image = {target->width, target->height, .levels = 1, .samples = 1, .srgb = true};
    trg_resource *made = NULL;
    TRG_TRY(trg_image_make(context, &image, sizeof(trg_texture), &made));
    trg_texture *texture = (trg_texture *)made;
    texture->references = 1;
    texture->captured_width = target->width;
    texture->captured_height = target->height;
    handle->id = trg_resource_publish(context, &context->textures, made);
    return handle->id ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY;
}

throng_result throng_target_capture(throng_context *context, throng_target target, throng_texture *texture) {
    trg_target *from = NULL;
    TRG_TRY(trg_own_target_find(context, target, &from));
    if (!texture)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a capture has nowhere to put its texture");
    TRG_TRY(trg_list_reserve(context));
    if (!texture->id)
        TRG_TRY(make_texture(context, from, texture));
    trg_texture *to = trg_handles_get(&context->textures, texture->id);
    if (!to)
        return TRG_REPORT_STALE(context, "texture");
    if (to->captured_width != from->width || to->captured_height != from->height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the texture does not come from a capture of %ux%u",
                          from->width, from->height);
    trg_settle_target(context, from);
    trg_capture_command *capture = TRG_LIST_ADD(context, TRG_COMMAND_CAPTURE, trg_capture_command);
    capture->target = from->resource.image;
    capture->texture = to->resource.image;
    to->version++;
    return THRONG_OK;
}
