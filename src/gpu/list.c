// The command list: room, render passes, and the commands that move bytes.
#include <string.h>

#include "gpu/state.h"

// A draw with every binding and stream, and the passes, barrier and viewport around it, take about 1,500.
enum {
    OPERATION_BYTES = 2048
};

void trg_defer(throng_context *context, throng_result (*record)(throng_context *context)) {
    context->deferred = record;
}

throng_result trg_record_deferred(throng_context *context) {
    throng_result (*record)(throng_context * context) = context->deferred;
    context->deferred = NULL;
    return record ? record(context) : THRONG_OK;
}

throng_result trg_list_reserve(throng_context *context) {
    TRG_TRY(trg_record_deferred(context));
    TRG_TRY(trg_check_device(context));
    if (!TRG_RESERVE(trg_records_heap(context), context->list.bytes, context->list.size + OPERATION_BYTES))
        return TRG_REPORT_NO_MEMORY(context, "the command list");
    return THRONG_OK;
}

void *trg_list_add(throng_context *context, trg_command_type type, size_t size) {
    trg_command_list *list = &context->list;
    size = trg_round_up(size, 8);
    trg_command *command = memset(list->bytes + list->size, 0, size);
    *command = (trg_command){type, (uint32_t)size};
    list->last = list->size;
    list->size += size;
    trg_recording_frame(context)->recorded = true;
    return command;
}

void trg_end_pass(throng_context *context) {
    if (context->list.pass)
        trg_list_add(context, TRG_COMMAND_END_PASS, sizeof(trg_command));
    context->list.pass = NULL;
}

void trg_begin_pass(throng_context *context, trg_target *target, trg_pass_kind kind) {
    trg_command_list *list = &context->list;
    if (list->pass == target && list->kind == kind)
        return;
    if (target->map)
        trg_open_depth_map(context, target);
    if (target->clear_pending && kind != trg_clearing_pass(target))
        trg_begin_pass(context, target, trg_clearing_pass(target));
    trg_end_pass(context);
    // Draws write no buffers, so after this none of the pass's draws needs a barrier.
    trg_order_writes(context);
    trg_begin_pass_command *begin = TRG_LIST_ADD(context, TRG_COMMAND_BEGIN_PASS, trg_begin_pass_command);
    begin->target = target->resource.image;
    begin->clear = target->clear_pending;
    memcpy(begin->color, target->clear_color, sizeof begin->color);
    target->clear_pending = false;
    begin->kind = list->kind = kind;
    list->pass = target;
    list->last_bind = SIZE_MAX;
    list->viewport = (throng_rect){0};
}

void trg_settle_target(throng_context *context, trg_target *target) {
    if (target->clear_pending)
        trg_begin_pass(context, target, trg_clearing_pass(target));
    trg_end_pass(context);
}

throng_result trg_check_span(throng_context *context, trg_span span, uint32_t uses, const char *what) {
    if (!span.buffer)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%s has no buffer", what);
    if (span.offset > span.buffer->size || span.size > span.buffer->size - span.offset)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "%s, %zu bytes at %zu, runs past its buffer of %zu bytes", what, span.size,
                          span.offset, span.buffer->size);
    if ((span.buffer->uses & uses) != uses)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%s is in a buffer that was not made for this use",
                          what);
    return THRONG_OK;
}

static bool continues(trg_driver_span first, trg_driver_span second) {
    return first.buffer == second.buffer && first.offset + first.size == second.offset;
}

static void add_copy(throng_context *context, trg_span to, trg_span from) {
    if (to.size == 0)
        return;
    trg_end_pass(context);
    trg_order_accesses(context, TRG_STAGE_COPY, (trg_access[]){{to, true}, {from, false}}, 2);
    const trg_driver_span driver_to = trg_for_driver(to), driver_from = trg_for_driver(from);
    trg_copy_command *copy = (void *)(context->list.bytes + context->list.last);
    if (context->list.size > 0 && copy->header.type == TRG_COMMAND_COPY && continues(copy->to, driver_to) &&
        continues(copy->from, driver_from)) {
        copy->from.size = copy->to.size += to.size;
        return;
    }
    copy = TRG_LIST_ADD(context, TRG_COMMAND_COPY, trg_copy_command);
    copy->to = driver_to;
    copy->from = driver_from;
}

throng_result trg_record_upload(throng_context *context, trg_span to, void **memory) {
    TRG_TRY(trg_check_span(context, to, 0, "an upload"));
    TRG_TRY(trg_list_reserve(context));
    trg_span from;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_VERTEX, to.size, &from, memory));
    add_copy(context, to, from);
    return THRONG_OK;
}

throng_result trg_record_copy(throng_context *context, trg_span to, trg_span from) {
    TRG_TRY(trg_check_span(context, to, 0, "a copy's destination"));
    TRG_TRY(trg_check_span(context, from, 0, "a copy's source"));
    if (to.size != from.size)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a copy takes %zu bytes to a span of %zu",
                          from.size, to.size);
    if (to.buffer == from.buffer && to.offset < from.offset + from.size && from.offset < to.offset + to.size)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a copy's source and destination overlap");
    TRG_TRY(trg_list_reserve(context));
    add_copy(context, to, from);
    return THRONG_OK;
}

throng_result trg_record_zero(throng_context *context, trg_span span) {
    TRG_TRY(trg_check_span(context, span, 0, "a span to zero"));
    if (span.offset % 4 != 0 || span.size % 4 != 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a span to zero, %zu bytes at %zu, is not whole words", span.size, span.offset);
    TRG_TRY(trg_list_reserve(context));
    if (span.size == 0)
        return THRONG_OK;
    trg_end_pass(context);
    trg_order_accesses(context, TRG_STAGE_COPY, &(trg_access){span, true}, 1);
    TRG_LIST_ADD(context, TRG_COMMAND_ZERO, trg_zero_command)->span = trg_for_driver(span);
    return THRONG_OK;
}
