#include <string.h>

#include "gpu/shading_shared.h"
#include "scene/blend/queue.h"
#include "scene/shade/programs.h"

extern const throng_shader_stage trg_queued_vert, trg_queued_frag, trg_queued_shadowed_frag,
    trg_queued_textured_vert, trg_queued_textured_frag, trg_queued_textured_shadowed_frag,
    trg_queued_data_vert, trg_queued_skinned_vert, trg_queued_textured_skinned_vert,
    trg_queued_data_skinned_vert, trg_queued_data_frag;

#define PROGRAM(vertex_name, name_, textures, outputs)                                                       \
    {                                                                                                        \
        .name = #name_, .vertex = &trg_##vertex_name##_vert, .fragment = &trg_##name_##_frag,                \
        .constant_count = 2, .storage_count = 8, .texture_count = (textures), .output_count = (outputs)      \
    }

// By textured, then by shadows.
#define COLOR_PROGRAMS(plain, textured)                                                                      \
    {                                                                                                        \
        {PROGRAM(plain, queued, 0, 1), PROGRAM(plain, queued_shadowed, TRG_CUSTOM_TEXTURES, 1)}, {           \
            PROGRAM(textured, queued_textured, TRG_QUEUE_TEXTURES + 1, 1),                                   \
                PROGRAM(textured, queued_textured_shadowed, TRG_QUEUE_TEXTURES + 1, 1)                       \
        }                                                                                                    \
    }

// The second of each is for batches with skins.
static const trg_program color_programs[2][2][2] = {COLOR_PROGRAMS(queued, queued_textured),
                                                    COLOR_PROGRAMS(queued_skinned, queued_textured_skinned)};
static const trg_program data_programs[2] = {
    PROGRAM(queued_data, queued_data, TRG_QUEUE_TEXTURES + 1, 2),
    PROGRAM(queued_data_skinned, queued_data, TRG_QUEUE_TEXTURES + 1, 2)};

static const trg_program *program_for(const trg_queue *queue, const trg_blend_batch *batch, bool data) {
    const bool skinned = batch->skinned;
    if (!batch->shading)
        return data ? &data_programs[skinned]
                    : &color_programs[skinned][batch->texture_count > 0][queue->lighting->shadowed];
    trg_program plain = data ? data_programs[0] : color_programs[0][1][1];
    plain.texture_count = TRG_CUSTOM_TEXTURES;
    return trg_custom_program(batch->shading, &plain, skinned ? TRG_QUEUED_SKINNED_VERTEX : TRG_QUEUED_VERTEX,
                              TRG_QUEUED_COLOR + data, skinned);
}

// Indirect draws take indices. These only number the corners: see pull.glsl.
static throng_result make_corners(throng_context *context, trg_blend *blend) {
    if (blend->corners)
        return THRONG_OK;
    uint16_t corners[3 * TRG_QUEUE_CHUNK];
    for (uint32_t i = 0; i < TRG_COUNT(corners); i++)
        corners[i] = (uint16_t)(i / 3 * 4 + i % 3);
    trg_buffer *made;
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_INDEX, sizeof corners, &made));
    const throng_result result = trg_upload(context, trg_buffer_span(made), corners);
    if (result == THRONG_OK)
        blend->corners = made;
    else
        trg_buffer_release(context, made);
    return result;
}

static throng_result draw_queue(trg_queue *queue) {
    throng_context *context = queue->scene->context;
    trg_blend *blend = &queue->scene->blend;
    const trg_blend_batch *batch = &blend->batches.batches[queue->batch];
    TRG_TRY(make_corners(context, blend));
    trg_view_constants view = queue->lighting->constants;
    memcpy(view.naming, (trg_uvec4){trg_queue_entries(queue), UINT32_MAX}, sizeof view.naming);
    view.horizon[3] = 1;
    trg_span view_constants;
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &view, sizeof view, &view_constants));
    TRG_TRY(trg_queue_sort(queue));
    trg_draw draw = {
        .state = {queue->lighting->mirrored, .cull_back = true, .depth_test = true, .blend = true},
        .bindings = {.constants = {view_constants, queue->constants},
                     .storage = {trg_buffer_span(blend->instances), trg_buffer_span(blend->sorted),
                                 trg_buffer_span(queue->attribute_bytes ? blend->attributes : blend->sorted),
                                 trg_buffer_span(batch->materials), trg_buffer_span(blend->totals),
                                 trg_buffer_span(blend->directory), trg_buffer_span(batch->stock),
                                 trg_buffer_span(batch->texels ? batch->texels : batch->stock)}},
        .indices = trg_buffer_span(blend->corners),
        .short_indices = true,
        .records = {blend->totals, offsetof(trg_queue_totals, record), sizeof(trg_draw_record)}};
    for (uint32_t i = 0; i < TRG_QUEUE_TEXTURES; i++) {
        draw.bindings.textures[i + (i >= TRG_SHADOW_TEXTURE)] = batch->textures[i];
        draw.bindings.samplers[i + (i >= TRG_SHADOW_TEXTURE)] = batch->samplers[i];
    }
    TRG_TRY(trg_shade_pass(context, queue->lighting, "blended"));
    draw.program = program_for(queue, batch, queue->lighting->numbers);
    TRG_TRY(trg_bind_rest(context, queue->lighting, batch->shading, &draw));
    if (!queue->lighting->numbers)
        TRG_TRY(trg_record_draw(context, &draw));
    if (!queue->lighting->target.has_data)
        return THRONG_OK;
    // Data cannot be blended, so it takes a draw of its own, which leaves out what is too clear to count.
    draw.program = program_for(queue, batch, true);
    return trg_record_draw(context, &draw);
}

// More instances than a buffer holds are cut into queues by slot.
static throng_result draw_batch(trg_queue whole) {
    const uint64_t bytes = whole.scene->blend.binding_bytes;
    const uint64_t capacity = bytes / TRG_MAX(sizeof(trg_queued), whole.attribute_bytes);
    const uint64_t markable = TRG_MIN(bytes / (2 * sizeof(uint32_t)) * 32, INT32_MAX);
    trg_queue_measure(&whole);
    const uint64_t step = whole.most_instances <= capacity ? markable : capacity;
    for (uint64_t first = whole.first_slot; whole.most_instances && first < whole.end_slot; first += step) {
        trg_queue queue = whole;
        queue.first_slot = first;
        queue.end_slot = TRG_MIN(first + step, whole.end_slot);
        trg_queue_measure(&queue);
        if (queue.most_instances)
            TRG_TRY(draw_queue(&queue));
    }
    return THRONG_OK;
}

throng_result trg_blend_draw(throng_scene *scene, const trg_lighting *lighting) {
    trg_blend_batches *all = &scene->blend.batches;
    TRG_TRY(trg_blend_batches_update(all, scene, scene->blend.binding_bytes));
    TRG_TRY(trg_blend_refresh_copies(all, scene->context));
    // The models that are too large for a batch.
    TRG_TRY(trg_shade(scene, lighting, THRONG_ALPHA_BLEND));
    trg_queue queue = {scene, lighting, .end_slot = UINT64_MAX};
    for (; queue.batch < all->batch_count; queue.batch++) {
        const trg_shading *shading = all->batches[queue.batch].shading;
        queue.attribute_bytes = shading ? shading->code->attribute_bytes : 0;
        TRG_TRY(draw_batch(queue));
    }
    return THRONG_OK;
}

void trg_blend_free(trg_blend *blend, throng_context *context) {
    trg_blend_batches_free(&blend->batches, context);
    trg_sorter_release(context, &blend->sorter);
    trg_buffer *const buffers[] = {blend->marks,     blend->sums,       blend->groups,
                                   blend->instances, blend->attributes, blend->sorted,
                                   blend->directory, blend->totals,     blend->corners};
    for (size_t i = 0; i < TRG_COUNT(buffers); i++)
        trg_buffer_release(context, buffers[i]);
}
