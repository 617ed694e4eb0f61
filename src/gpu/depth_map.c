// Depth maps. At most one is open, which is the state for drawing; the others can be sampled. It stays open
// across dispatches and other targets' passes, until something samples it or the list is submitted.
#include "gpu/state.h"

static void add_turn(throng_context *context, trg_command_type type, const trg_target *map) {
    trg_depth_command *command = TRG_LIST_ADD(context, type, trg_depth_command);
    command->fetched = command->target = map->resource.image;
}

void trg_close_depth_map(throng_context *context) {
    if (!context->open_map)
        return;
    trg_settle_target(context, context->open_map);
    add_turn(context, TRG_COMMAND_BEGIN_DEPTH, context->open_map);
    context->open_map = NULL;
}

void trg_open_depth_map(throng_context *context, trg_target *map) {
    if (context->open_map == map)
        return;
    trg_close_depth_map(context);
    trg_end_pass(context);
    if (!map->clear_pending)
        add_turn(context, TRG_COMMAND_END_DEPTH, map);
    context->open_map = map;
}

static void clear(throng_context *context, trg_target *map) {
    trg_end_pass(context);
    map->clear_pending = true;
    trg_open_depth_map(context, map);
    trg_recording_frame(context)->recorded = true;
}

throng_result trg_depth_map_clear(throng_context *context, trg_texture *map) {
    TRG_TRY(trg_list_reserve(context));
    clear(context, map->target);
    return THRONG_OK;
}

throng_result trg_depth_map_create(throng_context *context, uint32_t width, uint32_t height,
                                   trg_texture **map) {
    TRG_TRY(trg_check_image_size(context, "depth map", width, height));
    TRG_TRY(trg_list_reserve(context));
    const trg_image_desc image = {width,        height,         .levels = 1,
                                  .samples = 1, .target = true, .depth_map = true};
    trg_resource *made = NULL;
    // One record holds the texture and then its target.
    TRG_TRY(trg_image_make(context, &image, sizeof(trg_texture) + sizeof(trg_target), &made));
    trg_texture *texture = *map = (trg_texture *)made;
    texture->references = 1;
    texture->source = TRG_TEXTURE_DEPTH;
    texture->target = (trg_target *)(texture + 1);
    *texture->target = (trg_target){.resource.image = made->image,
                                    .width = width,
                                    .height = height,
                                    .format = trg_own_format(&image),
                                    .map = texture};
    clear(context, texture->target);
    return THRONG_OK;
}

void trg_depth_map_release(throng_context *context, trg_texture *map) {
    if (!map)
        return;
    if (context->open_map == map->target)
        trg_close_depth_map(context);
    trg_handles_remove(&context->textures, map->target->published.id);
    trg_texture_release(context, map);
}

throng_result trg_depth_map_use(throng_context *context, trg_texture *map, throng_rect viewport) {
    TRG_TRY(trg_check_inside(context, map->target, viewport, "viewport"));
    TRG_TRY(trg_record_deferred(context));
    if (!context->target || !context->target->map) {
        context->users_target = context->target;
        context->users_viewport = context->viewport;
    }
    context->target = map->target;
    context->viewport = viewport;
    return THRONG_OK;
}

void trg_depth_map_leave(throng_context *context) {
    if (context->target && context->target->map) {
        context->target = context->users_target;
        context->viewport = context->users_viewport;
    }
}

throng_result trg_depth_map_publish(throng_context *context, trg_texture *map, throng_texture *handle) {
    throng_texture *published = &map->target->published;
    if (!published->id)
        published->id = trg_handles_add(&context->textures, trg_records_heap(context), map);
    if (!published->id)
        return TRG_REPORT_NO_MEMORY(context, "a handle");
    *handle = *published;
    return THRONG_OK;
}

throng_result trg_empty_depth_map(throng_context *context, trg_texture **map) {
    if (!context->empty_map)
        TRG_TRY(trg_depth_map_create(context, 1, 1, &context->empty_map));
    *map = context->empty_map;
    return THRONG_OK;
}
