#include "gpu/shading.h"

#include <string.h>
#include <throng/host.h>

#include "base/handles.h"
#include "gpu/reflect.h"
#include "gpu/shading_shared.h"

enum {
    MAX_UNIFORM_BYTES = 16384 // what every device binds
};

typedef struct shadings {
    trg_handles handles, codes;
} shadings;

static trg_heap *heap_of(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_OTHER);
}

static void destroy_all(throng_context *context, void *state) {
    shadings *all = state;
    for (uint32_t i = 0; i < all->handles.slot_count; i++)
        trg_shading_release(context, all->handles.slots[i].object);
    for (uint32_t i = 0; i < all->codes.slot_count; i++)
        trg_free(heap_of(context), all->codes.slots[i].object);
    trg_handles_free(&all->handles, heap_of(context));
    trg_handles_free(&all->codes, heap_of(context));
    trg_free(heap_of(context), all);
}

static throng_result no_memory(throng_context *context) {
    return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a shading");
}

static throng_result agree(uint32_t *known, uint32_t found, const char *what, throng_error *error) {
    if (*known && found && *known != found)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s has %u bytes in one function and %u in the other",
                        what, *known, found);
    *known = TRG_MAX(*known, found);
    return THRONG_OK;
}

static throng_result note_resources(trg_shading_code *code, const trg_reflection *stage,
                                    throng_error *error) {
    TRG_TRY(
        agree(&code->uniform_bytes, stage->constants[TRG_CUSTOM_CONSTANTS].size, "THRONG_UNIFORMS", error));
    TRG_TRY(
        agree(&code->attribute_bytes, stage->storage[TRG_CUSTOM_STORAGE].stride, "THRONG_ATTRIBUTES", error));
    if (code->uniform_bytes > MAX_UNIFORM_BYTES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "THRONG_UNIFORMS has %u bytes; the limit is %d",
                        code->uniform_bytes, MAX_UNIFORM_BYTES);
    for (uint32_t slot = TRG_CUSTOM_TEXTURES; slot < TRG_MAX_TEXTURES; slot++) {
        if (!stage->textures[slot])
            continue;
        if (slot >= TRG_CUSTOM_TEXTURES + THRONG_MAX_SHADING_TEXTURES || stage->unusual_textures >> slot & 1)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "the texture \"%s\" must be a sampler2D in a slot below %d",
                            stage->textures[slot], THRONG_MAX_SHADING_TEXTURES);
        code->texture_count = TRG_MAX(code->texture_count, slot + 1 - TRG_CUSTOM_TEXTURES);
    }
    return THRONG_OK;
}

static throng_result check_varyings(const trg_reflection *vertex, const trg_reflection *fragment,
                                    throng_error *error) {
    for (const trg_variable *input = fragment->inputs; input < fragment->inputs + fragment->input_count;
         input++) {
        bool written = false;
        for (const trg_variable *output = vertex->outputs; output < vertex->outputs + vertex->output_count;
             output++)
            written |= output->location == input->location && output->locations == input->locations &&
                       output->flat == input->flat && output->scalar == input->scalar &&
                       output->components == input->components;
        if (!written)
            return TRG_FAIL(
                error, THRONG_ERROR_ARGUMENT,
                "the varying \"%s\" is not in the vertex function's file, with that slot and type",
                input->name);
    }
    return THRONG_OK;
}

static throng_result note_outputs(trg_shading_code *code, const trg_reflection *fragment,
                                  throng_error *error) {
    // A stage for data targets has none of the user's.
    if (fragment->output_count == 2 && strcmp(fragment->outputs[1].name, "trg_o_data") == 0)
        return THRONG_OK;
    uint32_t next = 0;
    for (uint32_t i = 0; i < fragment->output_count; next += fragment->outputs[i++].locations)
        if (fragment->outputs[i].location != next || fragment->outputs[i].scalar != TRG_SCALAR_FLOAT ||
            next + fragment->outputs[i].locations > THRONG_MAX_COLOR_ATTACHMENTS)
            return TRG_FAIL(
                error, THRONG_ERROR_ARGUMENT,
                "the output \"%s\" must hold floats, and outputs must fill slots 1 to %d in order",
                fragment->outputs[i].name, THRONG_MAX_COLOR_ATTACHMENTS - 1);
    code->output_count = TRG_MAX(code->output_count, next);
    return THRONG_OK;
}

// Each fragment stage follows the vertex stage that it goes with.
static throng_result describe(trg_shading_code *code, throng_error *error) {
    trg_reflection vertex = {0}, stage;
    for (int i = 0; i < THRONG_MAX_SHADING_STAGES && code->code->stages[i]; i++) {
        TRG_TRY(trg_reflect(code->code->stages[i], &stage, error));
        TRG_TRY(note_resources(code, &stage, error));
        if (stage.kind == TRG_SHADER_VERTEX) {
            vertex = stage;
        } else {
            TRG_TRY(check_varyings(&vertex, &stage, error));
            TRG_TRY(note_outputs(code, &stage, error));
        }
    }
    return THRONG_OK;
}

static throng_result find_code(throng_context *context, shadings *all, const throng_shading_code *code,
                               trg_shading_code **found) {
    for (uint32_t i = 0; i < all->codes.slot_count; i++) {
        *found = all->codes.slots[i].object;
        if ((*found)->code == code)
            return THRONG_OK;
    }
    trg_shading_code described = {code};
    throng_error error;
    if (describe(&described, &error) != THRONG_OK) {
        trg_error_prefix(&error, "the shading \"%s\"", code->name);
        return trg_report(context, &error);
    }
    *found = trg_allocate(heap_of(context), 1, sizeof described);
    if (!*found || !trg_handles_add(&all->codes, heap_of(context), *found)) {
        trg_free(heap_of(context), *found);
        return no_memory(context);
    }
    **found = described;
    return THRONG_OK;
}

static throng_result create(throng_context *context, const throng_shading_desc *desc,
                            throng_shading *handle) {
    if (!desc || !desc->code || !desc->code->name || !desc->code->stages[0])
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the shading has no code from throng_add_shading");
    if (!(desc->margin >= 0 && desc->margin <= 1e15F))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the shading's margin is %g, not from 0 to 1e15",
                          desc->margin);
    trg_attachment *attachment = trg_context_attachment(context, TRG_ATTACHED_SHADINGS);
    if (!attachment->state) {
        attachment->state = trg_allocate_zeroed(heap_of(context), 1, sizeof(shadings));
        if (!attachment->state)
            return no_memory(context);
        attachment->destroy = destroy_all;
    }
    shadings *all = attachment->state;
    trg_shading_code *code = NULL;
    TRG_TRY(find_code(context, all, desc->code, &code));
    trg_shading *shading =
        trg_allocate_zeroed(heap_of(context), 1, sizeof *shading + trg_round_up(code->uniform_bytes, 16));
    if (!shading)
        return no_memory(context);
    shading->code = code;
    shading->references = 1;
    shading->margin = desc->margin;
    throng_result result = THRONG_OK;
    for (uint32_t i = 0; i < code->texture_count && result == THRONG_OK; i++)
        result = trg_texture_acquire(context, (throng_texture){0}, &shading->textures[i]);
    if (result == THRONG_OK) {
        handle->id = trg_handles_add(&all->handles, heap_of(context), shading);
        result = handle->id ? THRONG_OK : no_memory(context);
    }
    if (result != THRONG_OK)
        trg_shading_release(context, shading);
    return result;
}

throng_shading throng_shading_create(throng_context *context, const throng_shading_desc *desc) {
    throng_shading handle = {0};
    if (context)
        create(context, desc, &handle);
    return handle;
}

static throng_result find(throng_context *context, throng_shading handle, trg_shading **shading) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    const shadings *all = trg_context_attachment(context, TRG_ATTACHED_SHADINGS)->state;
    *shading = all ? trg_handles_get(&all->handles, handle.id) : NULL;
    if (!*shading)
        return TRG_REPORT(context, THRONG_ERROR_STALE_HANDLE,
                          "the shading's handle is null, was destroyed, or is another context's");
    return THRONG_OK;
}

throng_result trg_shading_acquire(throng_context *context, throng_shading handle, throng_shading_kind kind,
                                  trg_shading **shading) {
    *shading = NULL;
    if (!handle.id)
        return THRONG_OK;
    trg_shading *found;
    TRG_TRY(find(context, handle, &found));
    if (found->code->code->kind != kind)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the shading \"%s\" was compiled for another kind of drawing",
                          found->code->code->name);
    found->references++;
    *shading = found;
    return THRONG_OK;
}

void trg_shading_release(throng_context *context, trg_shading *shading) {
    if (!shading || --shading->references > 0)
        return;
    for (int i = 0; i < THRONG_MAX_SHADING_TEXTURES; i++)
        trg_texture_release(context, shading->textures[i]);
    trg_free(heap_of(context), shading);
}

throng_result throng_shading_destroy(throng_context *context, throng_shading shading) {
    trg_shading *found;
    TRG_TRY(find(context, shading, &found));
    shadings *all = trg_context_attachment(context, TRG_ATTACHED_SHADINGS)->state;
    trg_shading_release(context, trg_handles_remove(&all->handles, shading.id));
    return THRONG_OK;
}

throng_result throng_shading_set_uniforms(throng_context *context, throng_shading shading, const void *data,
                                          size_t size) {
    trg_shading *found;
    TRG_TRY(find(context, shading, &found));
    const uint32_t expected = found->code->uniform_bytes;
    if (!data || size < expected || size > trg_round_up(expected, 16))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the uniforms of \"%s\" take %u bytes in std140 layout, but %zu were given",
                          found->code->code->name, expected, data ? size : 0);
    TRG_TRY(trg_record_deferred(context));
    memcpy(found->uniforms, data, size);
    return THRONG_OK;
}

throng_result throng_shading_set_texture(throng_context *context, throng_shading shading, uint32_t slot,
                                         throng_texture texture, const throng_sampler *sampler) {
    trg_shading *found;
    TRG_TRY(find(context, shading, &found));
    if (slot >= found->code->texture_count)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the shading \"%s\" has no THRONG_TEXTURE(%u)",
                          found->code->code->name, slot);
    if (sampler && !trg_is_sampler(sampler))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the sampler has an unknown wrap or filter");
    TRG_TRY(trg_record_deferred(context));
    trg_texture *acquired;
    TRG_TRY(trg_texture_acquire(context, texture, &acquired));
    trg_texture_release(context, found->textures[slot]);
    found->textures[slot] = acquired;
    found->samplers[slot] = sampler ? *sampler : (throng_sampler){0};
    return THRONG_OK;
}

const trg_program *trg_shading_program(const trg_shading *shading, uint32_t index, const trg_program *plain,
                                       uint32_t vertex_stage, uint32_t fragment_stage) {
    trg_shading_code *code = shading->code;
    trg_program *program = &code->programs[index];
    if (!program->name) {
        *program = *plain;
        program->name = code->code->name;
        program->vertex = code->code->stages[vertex_stage];
        program->fragment = code->code->stages[fragment_stage];
        if (plain->output_count <= 1)
            program->output_count = code->output_count;
        if (code->uniform_bytes)
            program->constant_count = TRG_CUSTOM_CONSTANTS + 1;
        if (code->attribute_bytes)
            program->storage_count = TRG_MAX(plain->storage_count, TRG_CUSTOM_STORAGE + 1);
        if (code->texture_count)
            program->texture_count = TRG_CUSTOM_TEXTURES + code->texture_count;
    }
    return program;
}

throng_result trg_shading_bind(throng_context *context, const trg_shading *shading, trg_bindings *bindings) {
    memcpy(bindings->textures + TRG_CUSTOM_TEXTURES, shading->textures, sizeof shading->textures);
    memcpy(bindings->samplers + TRG_CUSTOM_TEXTURES, shading->samplers, sizeof shading->samplers);
    const size_t size = trg_round_up(shading->code->uniform_bytes, 16);
    return size ? trg_ring_push(context, TRG_USE_CONSTANT, shading->uniforms, size,
                                &bindings->constants[TRG_CUSTOM_CONSTANTS])
                : THRONG_OK;
}
