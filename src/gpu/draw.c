// Dispatches and draws: checked in full, then recorded.
#include <string.h>

#include "gpu/reflect.h"
#include "gpu/state.h"

enum {
    GROUPS_PER_ROW = 32768, // as trg_group_index in driver/bindings.glsl
    MAX_GROUP_ROWS = 65535,
    MAX_ACCESSES = TRG_MAX_CONSTANTS + TRG_MAX_STORAGE + TRG_MAX_STREAMS + 2,
};

static throng_result check_bound(throng_context *context, trg_span span, uint32_t use, size_t alignment,
                                 size_t limit, const char *what) {
    TRG_TRY(trg_check_span(context, span, use, what));
    if (span.size == 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%s is empty", what);
    if ((span.offset & (alignment - 1)) != 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%s starts at %zu, which is not a multiple of %zu",
                          what, span.offset, alignment);
    if (span.size > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "%s has %zu bytes; this device's limit is %zu", what,
                          span.size, limit);
    return THRONG_OK;
}

bool trg_is_sampler(const throng_sampler *sampler) {
    return (uint32_t)sampler->wrap_u <= THRONG_WRAP_MIRROR &&
           (uint32_t)sampler->wrap_v <= THRONG_WRAP_MIRROR &&
           (uint32_t)sampler->magnify <= THRONG_FILTER_NEAREST &&
           (uint32_t)sampler->minify <= THRONG_FILTER_NEAREST;
}

static throng_result check_bindings(throng_context *context, const trg_program *program,
                                    const trg_bindings *bindings) {
    const trg_driver_limits *limits = &context->driver->limits;
    for (uint32_t i = 0; i < program->constant_count; i++)
        TRG_TRY(check_bound(context, bindings->constants[i], TRG_USE_CONSTANT, limits->constant_alignment,
                            limits->constant_bytes, "a constant binding"));
    for (uint32_t i = 0; i < program->storage_count; i++)
        TRG_TRY(check_bound(context, bindings->storage[i], TRG_USE_STORAGE, limits->storage_alignment,
                            limits->storage_bytes, "a storage binding"));
    for (uint32_t i = 0; i < program->texture_count; i++)
        if (!bindings->textures[i] || !trg_is_sampler(&bindings->samplers[i]))
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                              "texture %u of \"%s\" is missing or has an unknown sampler", i, program->name);
    return THRONG_OK;
}

static bool same_pipeline(const trg_pipeline_desc *a, const trg_pipeline_desc *b) {
    return a->program == b->program && memcmp(&a->format, &b->format, sizeof a->format) == 0 &&
           memcmp(&a->state, &b->state, sizeof a->state) == 0;
}

// A user's own second output holds floats, and so never reaches a target's data.
static throng_result find_pass_kind(throng_context *context, const trg_pipeline_desc *desc,
                                    trg_pass_kind *kind) {
    *kind = desc->state.stored_values ? TRG_PASS_STORED : TRG_PASS_LINEAR;
    if (!desc->format.has_data || desc->state.stored_values || trg_colors_written(desc) < 2)
        return THRONG_OK;
    trg_reflection fragment;
    throng_error error;
    if (trg_reflect(desc->program->fragment, &fragment, &error) != THRONG_OK)
        return trg_report(context, &error);
    for (uint32_t i = 0; i < fragment.output_count; i++)
        if (fragment.outputs[i].location == 1 && fragment.outputs[i].scalar == TRG_SCALAR_UINT)
            *kind = TRG_PASS_DATA;
    return THRONG_OK;
}

static throng_result find_pipeline(throng_context *context, const trg_pipeline_desc *desc,
                                   const trg_cached_pipeline **found) {
    for (uint32_t i = 0; i < context->pipeline_count; i++) {
        *found = &context->pipelines[i];
        if (same_pipeline(&(*found)->desc, desc))
            return THRONG_OK;
    }
    if (!TRG_RESERVE(trg_records_heap(context), context->pipelines, (size_t)context->pipeline_count + 1))
        return TRG_REPORT_NO_MEMORY(context, "a pipeline's record");
    trg_cached_pipeline *made = &context->pipelines[context->pipeline_count];
    made->desc = *desc;
    TRG_TRY(find_pass_kind(context, desc, &made->pass_kind));
    trg_pipeline_desc for_pass = *desc;
    for_pass.format.has_data = made->pass_kind == TRG_PASS_DATA;
    throng_error error;
    TRG_TRY(trg_driver_result(
        context, context->driver->calls->create_pipeline(context->driver, &for_pass, &made->pipeline, &error),
        &error));
    context->pipeline_count++;
    *found = made;
    return THRONG_OK;
}

static bool samples_map(const trg_program *program, const trg_bindings *bindings, const trg_target *map) {
    for (uint32_t i = 0; map && i < program->texture_count; i++)
        if (bindings->textures[i]->target == map)
            return true;
    return false;
}

static uint32_t list_accesses(const trg_program *program, const trg_bindings *bindings,
                              trg_access *accesses) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->constant_count; i++)
        accesses[count++] = (trg_access){bindings->constants[i], false};
    for (uint32_t i = 0; i < program->storage_count; i++)
        accesses[count++] = (trg_access){bindings->storage[i], program->storage_written >> i & 1};
    return count;
}

static trg_bind_command *add_bind(throng_context *context, const trg_driver_pipeline *pipeline,
                                  const trg_bindings *bindings) {
    const trg_program *program = pipeline->program;
    const uint32_t count = program->constant_count + program->storage_count + program->texture_count;
    trg_bind_command *bind =
        trg_list_add(context, TRG_COMMAND_BIND, sizeof *bind + count * sizeof(trg_driver_binding));
    bind->pipeline = pipeline;
    trg_driver_binding *binding = bind->bindings;
    for (uint32_t i = 0; i < program->constant_count; i++)
        binding++->span = trg_for_driver(bindings->constants[i]);
    for (uint32_t i = 0; i < program->storage_count; i++)
        binding++->span = trg_for_driver(bindings->storage[i]);
    for (uint32_t i = 0; i < program->texture_count; i++, binding++) {
        binding->texture.image = bindings->textures[i]->resource.image;
        binding->texture.stored = bindings->stored_textures >> i & 1;
        binding->texture.compared = bindings->compared_textures >> i & 1;
        // Leaves the padding zero, as commands are compared whole.
        memcpy(&binding->texture.sampler, &bindings->samplers[i],
               offsetof(throng_sampler, no_mipmaps) + sizeof(bool));
    }
    return bind;
}

throng_result trg_record_dispatch(throng_context *context, const trg_program *program,
                                  const trg_bindings *bindings, uint32_t groups) {
    if (groups == 0)
        return THRONG_OK;
    if (!program->compute)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "\"%s\" is not a compute program", program->name);
    const uint32_t rows = (groups - 1) / GROUPS_PER_ROW + 1;
    if (rows > MAX_GROUP_ROWS)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "%u workgroups are past the limit of %d", groups,
                          GROUPS_PER_ROW * MAX_GROUP_ROWS);
    TRG_TRY(check_bindings(context, program, bindings));
    TRG_TRY(trg_list_reserve(context));
    const trg_cached_pipeline *cached = NULL;
    TRG_TRY(find_pipeline(context, &(trg_pipeline_desc){.program = program}, &cached));

    if (samples_map(program, bindings, context->open_map))
        trg_close_depth_map(context);
    trg_end_pass(context);
    trg_access accesses[MAX_ACCESSES];
    trg_order_accesses(context, TRG_STAGE_COMPUTE, accesses, list_accesses(program, bindings, accesses));
    add_bind(context, cached->pipeline, bindings);
    trg_dispatch_command *dispatch = TRG_LIST_ADD(context, TRG_COMMAND_DISPATCH, trg_dispatch_command);
    dispatch->x = TRG_MIN(groups, GROUPS_PER_ROW);
    dispatch->y = rows;
    return THRONG_OK;
}

static throng_result check_direct(throng_context *context, const trg_draw *draw) {
    const trg_draw_record *direct = &draw->direct;
    const size_t indices = draw->indices.size >> (draw->short_indices ? 1 : 2);
    if (draw->indices.buffer && (uint64_t)direct->first_index + direct->index_count > indices)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a draw reads %u indices from %u, of %zu",
                          direct->index_count, direct->first_index, indices);
    const uint64_t instances = (uint64_t)direct->first_instance + direct->instance_count;
    for (uint32_t i = 0; i < TRG_MAX_STREAMS; i++) {
        const trg_stream_layout *layout = &draw->program->streams[i];
        if (layout->per_instance && instances * layout->stride > draw->streams[i].size)
            return TRG_REPORT(
                context, THRONG_ERROR_ARGUMENT, "a draw reads %u instances from %u, of %zu in stream %u",
                direct->instance_count, direct->first_instance, draw->streams[i].size / layout->stride, i);
    }
    return THRONG_OK;
}

static throng_result check_draw(throng_context *context, const trg_draw *draw) {
    const trg_program *program = draw->program;
    if (program->compute || program->storage_written)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "\"%s\" computes or writes storage, so it cannot draw", program->name);
    TRG_TRY(check_bindings(context, program, &draw->bindings));
    if (draw->indices.buffer || draw->records.buffer)
        TRG_TRY(check_bound(context, draw->indices, TRG_USE_INDEX, draw->short_indices ? 2 : 4, SIZE_MAX,
                            "a draw's index span"));
    for (uint32_t i = 0; i < TRG_MAX_STREAMS; i++)
        if (program->streams[i].stride > 0)
            TRG_TRY(check_bound(context, draw->streams[i], TRG_USE_VERTEX, 4, SIZE_MAX, "a vertex stream"));
    if (!draw->records.buffer)
        return check_direct(context, draw);
    const uint64_t limit = (uint64_t)context->driver->limits.draw_records * sizeof(trg_draw_record);
    return check_bound(context, draw->records, TRG_USE_INDIRECT, 4, (size_t)TRG_MIN(limit, SIZE_MAX),
                       "a draw's record span");
}

// Vertex and index bindings have no size, so a draw may read on to the end of their buffers.
static trg_access read_to_end(trg_span span) {
    return (trg_access){{span.buffer, span.offset, span.buffer->size - span.offset}, false};
}

static void set_viewport(throng_context *context, throng_rect viewport, throng_rect scissor) {
    trg_command_list *list = &context->list;
    if (memcmp(&list->viewport, &viewport, sizeof viewport) == 0 &&
        memcmp(&list->scissor, &scissor, sizeof scissor) == 0)
        return;
    trg_viewport_command *command = TRG_LIST_ADD(context, TRG_COMMAND_VIEWPORT, trg_viewport_command);
    command->rect = list->viewport = viewport;
    command->scissor = list->scissor = scissor;
}

static void bind_in_pass(throng_context *context, const trg_driver_pipeline *pipeline,
                         const trg_bindings *bindings) {
    trg_command_list *list = &context->list;
    const trg_bind_command *bind = add_bind(context, pipeline, bindings);
    if (list->last_bind != SIZE_MAX && memcmp(list->bytes + list->last_bind, bind, bind->header.size) == 0)
        list->size = list->last;
    else
        list->last_bind = list->last;
}

static void add_draw(throng_context *context, const trg_draw *draw) {
    trg_access accesses[MAX_ACCESSES];
    uint32_t access_count = list_accesses(draw->program, &draw->bindings, accesses);
    trg_driver_span streams[TRG_MAX_STREAMS];
    uint32_t stream_count = 0, streams_used = 0;
    for (uint32_t i = 0; i < TRG_MAX_STREAMS; i++) {
        if (draw->program->streams[i].stride > 0) {
            accesses[access_count++] = read_to_end(draw->streams[i]);
            streams[stream_count++] = trg_for_driver(draw->streams[i]);
            streams_used |= 1U << i;
        }
    }
    if (draw->indices.buffer)
        accesses[access_count++] = read_to_end(draw->indices);
    if (draw->records.buffer)
        accesses[access_count++] = (trg_access){draw->records, false};
    trg_order_accesses(context, TRG_STAGE_DRAW, accesses, access_count);

    trg_draw_command *command =
        trg_list_add(context, TRG_COMMAND_DRAW, sizeof *command + stream_count * sizeof *streams);
    if (draw->indices.buffer)
        command->indices = trg_for_driver(draw->indices);
    command->short_indices = draw->short_indices;
    if (draw->records.buffer)
        command->records = trg_for_driver(draw->records);
    command->direct = draw->direct;
    command->streams_used = streams_used;
    memcpy(command->streams, streams, stream_count * sizeof *streams);
}

throng_result trg_draw_into(throng_context *context, trg_target *target, throng_rect viewport,
                            const trg_draw *draw) {
    TRG_TRY(check_draw(context, draw));
    if (samples_map(draw->program, &draw->bindings, target))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "\"%s\" samples the depth map that it draws into",
                          draw->program->name);
    TRG_TRY(trg_list_reserve(context));
    const trg_cached_pipeline *cached = NULL;
    TRG_TRY(
        find_pipeline(context, &(trg_pipeline_desc){draw->program, draw->state, target->format}, &cached));

    if (samples_map(draw->program, &draw->bindings, context->open_map))
        trg_close_depth_map(context);
    trg_begin_pass(context, target, cached->pass_kind);
    set_viewport(context, viewport, draw->scissor.width ? draw->scissor : viewport);
    bind_in_pass(context, cached->pipeline, &draw->bindings);
    add_draw(context, draw);
    trg_recording_frame(context)->stats.draw_calls++;
    return THRONG_OK;
}

throng_result trg_record_draw(throng_context *context, const trg_draw *draw) {
    throng_rect viewport;
    TRG_TRY(trg_viewport_to_draw(context, &viewport));
    const bool empty = draw->records.buffer
                           ? draw->records.size < sizeof(trg_draw_record)
                           : draw->direct.index_count == 0 || draw->direct.instance_count == 0;
    if (empty)
        return THRONG_OK;
    TRG_TRY(trg_record_deferred(context));
    trg_target *target = context->target;
    const bool own_color = !target->format.hosted && !target->map && !draw->state.color_off;
    if (own_color && !target->opaque && (draw->state.blend || target->format.samples > 1)) {
        TRG_TRY(trg_premultiply_as(context, target, draw->state.stored_values));
        target->translucent = true;
    }
    return trg_draw_into(context, target, viewport, draw);
}
