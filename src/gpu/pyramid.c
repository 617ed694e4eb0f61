#include "gpu/pyramid.h"

#include "gpu/pyramid_shared.h"
#include "gpu/state.h"

extern const throng_shader_stage trg_pyramid_tiles_comp, trg_pyramid_samples_comp, trg_pyramid_top_comp;

#define PROGRAM(title, stage, textures)                                                                      \
    {                                                                                                        \
        .name = (title), .compute = &(stage), .constant_count = 2, .storage_count = 1,                       \
        .texture_count = (textures), .storage_written = 1                                                    \
    }

static const trg_program tiles_program = PROGRAM("pyramid tiles", trg_pyramid_tiles_comp, 1);
static const trg_program samples_program = PROGRAM("pyramid samples", trg_pyramid_samples_comp, 1);
static const trg_program top_program = PROGRAM("pyramid top", trg_pyramid_top_comp, 0);

typedef struct layout {
    trg_uvec4 levels[TRG_PYRAMID_LEVELS]; // the first cell, columns, rows
    uint32_t level_count, tiles_across, tiles_down;
    size_t bytes;
} layout;

// Levels cover whole tiles, and end with the first that one question can read all of.
static layout lay_out(throng_rect viewport) {
    layout made = {.tiles_across = (uint32_t)trg_divide_up(viewport.width, TRG_PYRAMID_TILE),
                   .tiles_down = (uint32_t)trg_divide_up(viewport.height, TRG_PYRAMID_TILE)};
    uint32_t columns = made.tiles_across * TRG_PYRAMID_TILE, rows = made.tiles_down * TRG_PYRAMID_TILE;
    uint32_t cells = 0;
    while (made.level_count < TRG_PYRAMID_TILE_LEVELS || TRG_MAX(columns, rows) > TRG_PYRAMID_READS) {
        uint32_t *level = made.levels[made.level_count++];
        level[0] = cells;
        level[1] = columns = (columns + 1) / 2;
        level[2] = rows = (rows + 1) / 2;
        cells += columns * rows;
    }
    made.bytes = sizeof(uint32_t[TRG_PYRAMID_LEVELS][2]) + cells * sizeof(float);
    return made;
}

bool trg_depth_is_readable(throng_context *context) {
    return context->target && !context->target->format.hosted &&
           lay_out(context->viewport).bytes <= trg_context_max_storage_bytes(context);
}

static throng_result make_room(throng_context *context, size_t bytes) {
    if (trg_buffer_span(context->pyramid).size >= bytes)
        return THRONG_OK;
    trg_buffer *larger = NULL;
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_TARGETS, TRG_USE_STORAGE, bytes, &larger));
    trg_buffer_release(context, context->pyramid);
    context->pyramid = larger;
    return THRONG_OK;
}

static trg_pyramid_source describe_source(const trg_target *target, throng_rect viewport,
                                          const layout *laid) {
    return (trg_pyramid_source){.last = {viewport.width - 1, viewport.height - 1, target->format.samples},
                                .corner = {viewport.x, viewport.y, laid->tiles_across, laid->tiles_down},
                                .mapping = {1, 0}};
}

static throng_result record_tiles(throng_context *context, trg_bindings bindings, uint32_t tiles) {
    trg_target *target = context->target;
    trg_texture depth = {.resource.image = target->resource.image};
    bindings.textures[0] = &depth;
    bindings.samplers[0] = (throng_sampler){
        .magnify = THRONG_FILTER_NEAREST, .minify = THRONG_FILTER_NEAREST, .no_mipmaps = true};
    TRG_TRY(trg_list_reserve(context));
    trg_settle_target(context, target);
    TRG_LIST_ADD(context, TRG_COMMAND_BEGIN_DEPTH, trg_depth_command)->target = target->resource.image;
    const throng_result result = trg_record_dispatch(
        context, target->format.samples > 1 ? &samples_program : &tiles_program, &bindings, tiles);
    TRG_LIST_ADD(context, TRG_COMMAND_END_DEPTH, trg_depth_command)->target = target->resource.image;
    return result;
}

throng_result trg_depth_pyramid(throng_context *context, trg_span *pyramid) {
    if (!trg_depth_is_readable(context))
        return TRG_REPORT(context, THRONG_ERROR_UNSUPPORTED, "no target with readable depth is in use");
    const layout laid = lay_out(context->viewport);
    const trg_pyramid_source source = describe_source(context->target, context->viewport, &laid);
    TRG_TRY(make_room(context, laid.bytes));
    trg_bindings bindings = {.storage = {{context->pyramid, 0, laid.bytes}}};
    TRG_TRY(
        trg_ring_push(context, TRG_USE_CONSTANT, laid.levels, sizeof laid.levels, &bindings.constants[0]));
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &source, sizeof source, &bindings.constants[1]));
    TRG_TRY(record_tiles(context, bindings, laid.tiles_across * laid.tiles_down));
    TRG_TRY(
        trg_record_dispatch(context, &top_program, &bindings, laid.level_count - TRG_PYRAMID_TILE_LEVELS));
    *pyramid = bindings.storage[0];
    return THRONG_OK;
}
