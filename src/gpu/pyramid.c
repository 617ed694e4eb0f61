#include "gpu/pyramid.h"

#include <float.h>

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
    const trg_target *target = context->target;
    if (!target)
        return false;
    const trg_host_target *host = &target->described;
    return (!target->format.hosted || (host->depth_bits && host->depth_range[0] < host->depth_range[1])) &&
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

// What is a little farther than a stored depth may round to it, and then passes the test. So a host's depths
// are moved away by two steps of their format, and by the rounding of floats near 1.
static void map_host_depth(const trg_host_target *host, float *scale, float *bias) {
    const double low = host->depth_range[0], high = host->depth_range[1], span = high - low;
    const bool reversed = host->format.reversed_depth, floating = host->depth_bits == 32;
    const double steps = floating ? 0 : 2.0 / (1U << host->depth_bits);
    const double rounding = floating && reversed && low == 0 ? 0 : 4.0 * FLT_EPSILON;
    *scale = (float)((reversed ? 1 : -1) / span);
    *bias = (float)(((reversed ? -low : high) - steps - rounding) / span);
}

static trg_pyramid_source describe_source(const trg_target *target, throng_rect viewport,
                                          const layout *laid) {
    const bool upward = target->described.bottom_up;
    trg_pyramid_source source = {
        .last = {viewport.width - 1, viewport.height - 1, target->format.samples, upward},
        .corner = {viewport.x, upward ? target->height - 1 - viewport.y : viewport.y, laid->tiles_across,
                   laid->tiles_down},
        .mapping = {1, 0}};
    if (target->format.hosted)
        map_host_depth(&target->described, &source.mapping[0], &source.mapping[1]);
    return source;
}

// Copies only grow. Formats past the number kept take turns in the last place.
static throng_result find_copy(throng_context *context, const trg_target *target, trg_driver_image **image) {
    trg_image_desc desc = {target->width,  target->height,
                           .levels = 1,    .samples = target->format.samples,
                           .target = true, .depth_copy = target->described.copy_format};
    trg_depth_copy *copy = context->depth_copies;
    while (copy->resource && (copy->format != desc.depth_copy || copy->samples != desc.samples) &&
           copy < context->depth_copies + TRG_DEPTH_COPIES - 1)
        copy++;
    if (copy->resource && copy->format == desc.depth_copy && copy->samples == desc.samples) {
        *image = copy->resource->image;
        if ((*image)->width >= desc.width && (*image)->height >= desc.height)
            return THRONG_OK;
        desc.width = TRG_MAX(desc.width, (*image)->width);
        desc.height = TRG_MAX(desc.height, (*image)->height);
    }
    trg_resource *made = NULL;
    TRG_TRY(trg_image_make(context, &desc, sizeof *made, &made));
    if (copy->resource)
        trg_resource_release(context, copy->resource);
    *copy = (trg_depth_copy){made, desc.depth_copy, desc.samples};
    *image = made->image;
    return THRONG_OK;
}

static void add_depth_command(throng_context *context, trg_command_type type,
                              const trg_driver_image *fetched) {
    trg_depth_command *command = TRG_LIST_ADD(context, type, trg_depth_command);
    command->target = context->target->resource.image;
    command->fetched = fetched;
}

static throng_result record_tiles(throng_context *context, trg_bindings bindings, uint32_t tiles) {
    trg_target *target = context->target;
    trg_texture depth = {.resource.image = target->resource.image};
    if (target->described.copy_format)
        TRG_TRY(find_copy(context, target, &depth.resource.image));
    bindings.textures[0] = target->map ? target->map : &depth;
    bindings.samplers[0] = (throng_sampler){
        .magnify = THRONG_FILTER_NEAREST, .minify = THRONG_FILTER_NEAREST, .no_mipmaps = true};
    if (target->map)
        return trg_record_dispatch(context, &tiles_program, &bindings, tiles);
    TRG_TRY(trg_list_reserve(context));
    trg_settle_target(context, target);
    add_depth_command(context, TRG_COMMAND_BEGIN_DEPTH, depth.resource.image);
    const throng_result result = trg_record_dispatch(
        context, target->format.samples > 1 ? &samples_program : &tiles_program, &bindings, tiles);
    add_depth_command(context, TRG_COMMAND_END_DEPTH, depth.resource.image);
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

void trg_release_pyramid(throng_context *context) {
    trg_buffer_release(context, context->pyramid);
    for (size_t i = 0; i < TRG_DEPTH_COPIES && context->depth_copies[i].resource; i++)
        trg_resource_release(context, context->depth_copies[i].resource);
}
