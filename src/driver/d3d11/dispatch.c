// Dispatches.
#include "driver/d3d11/replay.h"

typedef struct storage_use {
    trg_driver_span span;
    bool unordered, written;
    trg_dx_carrier *stand_in, *back;
} storage_use;

// Whether the buffer is bound for writing at another slot, which for an unordered use must be an earlier one.
static bool is_taken(const storage_use *uses, uint32_t index) {
    for (uint32_t i = 0; i < (uses[index].unordered ? index : TRG_MAX_STORAGE); i++)
        if (uses[i].unordered && uses[i].span.buffer == uses[index].span.buffer)
            return true;
    return false;
}

static throng_result prepare(trg_dx *dx, storage_use *uses, uint32_t index, trg_dx_inputs *inputs,
                             ID3D11UnorderedAccessView **views, throng_error *error) {
    storage_use *use = &uses[index];
    if (use->written)
        TRG_TRY(trg_dx_before_write(dx, use->span, &use->back, error));
    if (is_taken(uses, index) || (use->unordered && !trg_dx_resource_of(use->span))) {
        TRG_TRY(trg_dx_take(dx, TRG_DX_SCRATCH, use->span.size, 1, &use->stand_in, error));
        trg_dx_put(dx, use->stand_in->resource, 0, use->span);
        if (use->unordered)
            views[index] = use->stand_in->write;
        else
            inputs->resources[index] = use->stand_in->read;
    } else if (use->unordered) {
        void *view = NULL;
        TRG_TRY(trg_dx_view_of(dx, use->span, TRG_DX_VIEW_WRITE, &view, error));
        views[index] = view;
    }
    return THRONG_OK;
}

static void keep_writes(const trg_dx_replay_state *at, const storage_use *uses) {
    for (const storage_use *use = uses; use < uses + TRG_MAX_STORAGE; use++) {
        if (use->written && use->stand_in)
            trg_dx_copy_bytes(at->dx, trg_dx_resource_of(use->span), use->span.offset,
                              use->stand_in->resource, 0, use->span.size);
        if (use->written)
            trg_dx_after_write(at->dx, at->slot, use->span, use->back);
    }
}

throng_result trg_dx_dispatch(trg_dx_replay_state *at, const trg_dispatch_command *command,
                              throng_error *error) {
    const trg_dx_program *program = ((const trg_dx_pipeline *)at->bind->pipeline)->program;
    const trg_program *source = program->source;
    const trg_dx_registers declared = program->registers[0];
    storage_use uses[TRG_MAX_STORAGE] = {0};
    for (uint32_t i = 0; i < source->storage_count; i++)
        if ((declared.resources | declared.unordered) >> i & 1)
            uses[i] = (storage_use){at->bind->bindings[source->constant_count + i].span,
                                    declared.unordered >> i & 1,
                                    (declared.unordered & source->storage_written) >> i & 1};
    trg_dx_inputs inputs = {0};
    ID3D11UnorderedAccessView *views[TRG_MAX_STORAGE] = {0}, *const none[TRG_MAX_STORAGE] = {0};
    for (uint32_t i = 0; i < TRG_MAX_STORAGE; i++)
        if (uses[i].span.buffer)
            TRG_TRY(prepare(at->dx, uses, i, &inputs, views, error));
    TRG_TRY(trg_dx_find_inputs(at->dx, at->bind, declared, &inputs, error));

    ID3D11DeviceContext_CSSetShader(at->context, program->compute, NULL, 0);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(at->context, 0, TRG_MAX_STORAGE, views, NULL);
    trg_dx_set_inputs(at, TRG_DX_COMPUTE, declared, &inputs);
    trg_dx_check_bound(at->dx, program);
    ID3D11DeviceContext_Dispatch(at->context, command->x, command->y, 1);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(at->context, 0, TRG_MAX_STORAGE, none, NULL);
    trg_dx_unbind_resources(at, TRG_DX_COMPUTE);
    keep_writes(at, uses);
    return THRONG_OK;
}
