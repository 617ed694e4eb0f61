// Copies what a batch draws out of the geometry pools, whose pages one draw could not all bind.
#include "gpu/upload.h"
#include "scene/blend/batches.h"

extern const throng_shader_stage trg_stock_vertices_comp, trg_stock_skinned_comp, trg_stock_triangles_comp;

static const trg_program vertices_program = {"stock vertices", .compute = &trg_stock_vertices_comp,
                                             .constant_count = 1, .storage_count = 2, .storage_written = 2};
static const trg_program skinned_program = {"stock skinned vertices", .compute = &trg_stock_skinned_comp,
                                            .constant_count = 1, .storage_count = 3, .storage_written = 2};
static const trg_program triangles_program = {"stock triangles", .compute = &trg_stock_triangles_comp,
                                              .constant_count = 1, .storage_count = 2, .storage_written = 2};

_Static_assert(sizeof(trg_vertex) == 11 * sizeof(uint32_t), "stock.comp knows a vertex");

typedef struct stock_job {
    uint32_t count, from, to, first_vertex, word, vertex_size, padding[2];
} stock_job;

static throng_result run(throng_context *context, const trg_program *program, const trg_model *model,
                         const trg_blend_batch *batch, stock_job job) {
    const trg_span pool = program == &triangles_program ? model->geometry.indices : model->geometry.vertices;
    trg_bindings bindings = {.storage = {pool, trg_buffer_span(batch->stock),
                                         trg_buffer_span(model->skin ? model->skin->gpu_influences : NULL)}};
    job.vertex_size = trg_stock_vertex_size(model);
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &job, sizeof job, &bindings.constants[0]));
    return trg_record_dispatch(context, program, &bindings,
                               (uint32_t)trg_divide_up(job.count, TRG_QUEUE_THREADS));
}

static throng_result stock_material(throng_context *context, const trg_blend_batches *all, uint32_t batch,
                                    const trg_part *part, uint32_t row) {
    uint32_t sources[TRG_MAP_COUNT];
    for (uint32_t map = 0; map < TRG_MAP_COUNT; map++)
        sources[map] = trg_blend_source(all, batch, part, map);
    trg_buffer *table = all->batches[batch].materials;
    const size_t offset = row * sizeof(trg_queued_material);
    TRG_TRY(trg_record_copy(context, (trg_span){table, offset, part->constants.size}, part->constants));
    return trg_upload(
        context, (trg_span){table, offset + offsetof(trg_queued_material, sources), sizeof sources}, sources);
}

// Reverse sides come first, which is back to front for a convex shape.
static throng_result stock_level(throng_context *context, const trg_model *model,
                                 const trg_blend_batch *batch, trg_blend_member *member, uint32_t level) {
    const trg_span pool = model->geometry.indices;
    uint32_t next = member->first_triangles[level];
    for (int front = 0; front < 2; front++) {
        uint32_t row = member->first_material;
        for (uint32_t i = member->first_part; i < member->end_part; i++) {
            const trg_part *part = &model->parts[i];
            if (!trg_part_is_blended(part))
                continue;
            const uint32_t word = row++ << TRG_STOCK_MATERIAL_SHIFT | (front ? 0 : TRG_STOCK_BACK) | level;
            for (uint32_t k = part->first_range; k < part->first_range + part->range_count; k++) {
                const trg_range *range = &model->ranges[k];
                if (range->level != level || !(front || part->double_sided))
                    continue;
                const uint32_t from = range->first_index - (uint32_t)(pool.offset / sizeof(uint32_t));
                TRG_TRY(run(context, &triangles_program, model, batch,
                            (stock_job){range->index_count / 3, from, next, member->first_vertex, word}));
                next += range->index_count / 3;
                member->ranges[level] = k;
            }
        }
    }
    member->first_triangles[level + 1] = next;
    return THRONG_OK;
}

static throng_result stock_vertices(throng_context *context, const trg_model *model,
                                    const trg_blend_batch *batch, uint32_t first) {
    const uint32_t count = (uint32_t)(model->geometry.vertices.size / sizeof(trg_vertex));
    if (!model->skin)
        return run(context, &vertices_program, model, batch, (stock_job){count, .to = first});
    const uint32_t first_row = first + count * trg_stock_vertex_size(model);
    const trg_span poses = trg_buffer_span(model->skin->gpu_poses);
    TRG_TRY(
        trg_record_copy(context, (trg_span){batch->stock, first_row * sizeof(trg_uvec4), poses.size}, poses));
    return run(context, &skinned_program, model, batch, (stock_job){count, .to = first, .word = first_row});
}

throng_result trg_blend_stock(throng_context *context, const trg_model *model, const trg_blend_batches *all,
                              trg_blend_member *member) {
    const trg_blend_batch *batch = &all->batches[member->batch];
    TRG_TRY(stock_vertices(context, model, batch, member->first_vertex));
    member->first_triangles[0] = member->first_vertex + (uint32_t)trg_stock_vertices(model);
    for (uint32_t level = 0; level < model->info.level_count; level++)
        TRG_TRY(stock_level(context, model, batch, member, level));
    uint32_t row = member->first_material;
    for (uint32_t i = member->first_part; i < member->end_part; i++)
        if (trg_part_is_blended(&model->parts[i]))
            TRG_TRY(stock_material(context, all, member->batch, &model->parts[i], row++));
    return THRONG_OK;
}
