// Turns a BIND into what shaders read.
#include "driver/d3d11/replay.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name that it declares
#define EACH_BIT(i, mask)                                                                                    \
    for (uint32_t left = (mask), i = 0; left != 0 && (i = trg_lowest_bit(left), true); left &= left - 1)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_plain(trg_driver_span span) {
    return !trg_dx_resource_of(span);
}

// Keeps the carriers that already hold some of the spans from being filled with the others.
static void keep_carried(trg_dx *dx, trg_dx_carrier_kind kind, const trg_driver_binding *bindings,
                         uint32_t mask) {
    EACH_BIT(i, mask) {
        if (is_plain(bindings[i].span))
            trg_dx_retake(dx, kind, bindings[i].span);
    }
}

static throng_result find_buffer(trg_dx *dx, trg_dx_carrier_kind kind, trg_driver_span span, void **object,
                                 throng_error *error) {
    if (!is_plain(span))
        return trg_dx_view_of(dx, span, kind == TRG_DX_CONSTANTS ? TRG_DX_VIEW_CONSTANT : TRG_DX_VIEW_READ,
                              object, error);
    trg_dx_carrier *carrier = trg_dx_retake(dx, kind, span);
    if (!carrier)
        TRG_TRY(trg_dx_carry(dx, kind, span, &carrier, error));
    *object = kind == TRG_DX_CONSTANTS ? (void *)carrier->resource : (void *)carrier->read;
    return THRONG_OK;
}

throng_result trg_dx_find_inputs(trg_dx *dx, const trg_bind_command *bind, trg_dx_registers declared,
                                 trg_dx_inputs *inputs, throng_error *error) {
    const trg_program *program = bind->pipeline->program;
    const trg_driver_binding *constants = bind->bindings, *storage = constants + program->constant_count,
                             *textures = storage + program->storage_count;
    const uint32_t storage_read = declared.resources & ((1U << TRG_DX_FIRST_TEXTURE) - 1);
    keep_carried(dx, TRG_DX_CONSTANTS, constants, declared.constants);
    keep_carried(dx, TRG_DX_STORAGE, storage, storage_read);
    void *object = NULL;
    EACH_BIT(i, declared.constants) {
        TRG_TRY(find_buffer(dx, TRG_DX_CONSTANTS, constants[i].span, &object, error));
        inputs->constants[i] = object;
    }
    EACH_BIT(i, storage_read) {
        if (inputs->resources[i])
            continue;
        TRG_TRY(find_buffer(dx, TRG_DX_STORAGE, storage[i].span, &object, error));
        inputs->resources[i] = object;
    }
    EACH_BIT(i, declared.resources >> TRG_DX_FIRST_TEXTURE) {
        const trg_dx_image *image = (const trg_dx_image *)textures[i].texture.image;
        inputs->resources[TRG_DX_FIRST_TEXTURE + i] =
            textures[i].texture.stored && image->stored ? image->stored : image->sampled;
    }
    EACH_BIT(i, declared.samplers) {
        TRG_TRY(trg_dx_sampler(dx, &textures[i], &inputs->samplers[i], error));
    }
    return THRONG_OK;
}

// The same method of each stage.
#define OF_STAGE(at, stage, method)                                                                          \
    ((stage) == TRG_DX_VERTEX  ? (at)->context->lpVtbl->VS##method                                           \
     : (stage) == TRG_DX_PIXEL ? (at)->context->lpVtbl->PS##method                                           \
                               : (at)->context->lpVtbl->CS##method)

#define SET_CHANGED(kind, method)                                                                            \
    EACH_BIT(i, declared.kind) {                                                                             \
        if (held->kind[i] != inputs->kind[i])                                                                \
            OF_STAGE(at, stage, method)(at->context, i, 1, &inputs->kind[i]);                                \
        held->kind[i] = inputs->kind[i];                                                                     \
    }

void trg_dx_set_inputs(trg_dx_replay_state *at, trg_dx_stage stage, trg_dx_registers declared,
                       const trg_dx_inputs *inputs) {
    trg_dx_inputs *held = &at->inputs[stage];
    SET_CHANGED(constants, SetConstantBuffers)
    SET_CHANGED(resources, SetShaderResources)
    SET_CHANGED(samplers, SetSamplers)
}

void trg_dx_unbind_resources(trg_dx_replay_state *at, trg_dx_stage stage) {
    ID3D11ShaderResourceView **resources = at->inputs[stage].resources;
    UINT count = 0;
    for (UINT i = 0; i < TRG_DX_RESOURCES; i++) {
        count = resources[i] ? i + 1 : count;
        resources[i] = NULL;
    }
    if (count)
        OF_STAGE(at, stage, SetShaderResources)(at->context, 0, count, resources);
}
