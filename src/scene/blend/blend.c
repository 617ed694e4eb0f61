#include <string.h>

#include "gpu/shading_shared.h"
#include "scene/blend/queue.h"

// In cmake/ThrongShading.cmake.
enum {
    QUEUED_VERTEX_STAGE = 5,
    QUEUED_FRAGMENT_STAGE,
};

extern const throng_shader_stage trg_queued_vert, trg_queued_frag, trg_queued_textured_vert,
    trg_queued_textured_frag;

#define QUEUED_PROGRAM(vertex_shader, fragment_shader, textures)                                             \
    {                                                                                                        \
#fragment_shader, &(vertex_shader), &(fragment_shader), .constant_count = 2, .storage_count = 8,     \
                                                                .texture_count = (textures)                  \
    }

static const trg_program plain_program = QUEUED_PROGRAM(trg_queued_vert, trg_queued_frag, 0);
static const trg_program textured_program =
    QUEUED_PROGRAM(trg_queued_textured_vert, trg_queued_textured_frag, TRG_QUEUE_TEXTURES);
static const trg_program custom_program =
    QUEUED_PROGRAM(trg_queued_textured_vert, trg_queued_textured_frag, TRG_CUSTOM_TEXTURES);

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
    TRG_TRY(trg_queue_sort(queue));
    trg_draw draw = {
        .program = batch->shading
                       ? trg_shading_program(batch->shading, QUEUED_FRAGMENT_STAGE, &custom_program,
                                             QUEUED_VERTEX_STAGE, QUEUED_FRAGMENT_STAGE)
                   : batch->texture_count ? &textured_program
                                          : &plain_program,
        .state = {queue->lighting->mirrored, .cull_back = true, .depth_test = true, .blend = true},
        .bindings = {.constants = {queue->view, queue->constants},
                     .storage = {trg_buffer_span(blend->instances), trg_buffer_span(blend->sorted),
                                 trg_buffer_span(queue->attribute_bytes ? blend->attributes : blend->sorted),
                                 trg_buffer_span(batch->materials), trg_buffer_span(blend->totals),
                                 trg_buffer_span(blend->directory), trg_buffer_span(batch->stock),
                                 trg_buffer_span(batch->texels ? batch->texels : batch->stock)}},
        .indices = trg_buffer_span(blend->corners),
        .short_indices = true,
        .records = {blend->totals, offsetof(trg_queue_totals, record), sizeof(trg_draw_record)}};
    memcpy(draw.bindings.textures, batch->textures, sizeof batch->textures);
    memcpy(draw.bindings.samplers, batch->samplers, sizeof batch->samplers);
    if (batch->shading)
        TRG_TRY(trg_shading_bind(context, batch->shading, &draw.bindings));
    TRG_TRY(trg_record_pass(context, "blended"));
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
    TRG_TRY(trg_ring_push(scene->context, TRG_USE_CONSTANT, &lighting->constants, sizeof lighting->constants,
                          &queue.view));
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
    trg_buffer *const buffers[] = {blend->marks,  blend->sums,      blend->instances, blend->attributes,
                                   blend->sorted, blend->directory, blend->totals,    blend->corners};
    for (size_t i = 0; i < TRG_COUNT(buffers); i++)
        trg_buffer_release(context, buffers[i]);
}
