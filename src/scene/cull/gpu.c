// Culling in compute: classify each cluster, sum the counts, then gather the survivors and write the records.
#include <string.h>

#include "scene/cull/cull.h"

extern const throng_shader_stage trg_refit_comp, trg_classify_comp, trg_scan_comp, trg_gather_comp,
    trg_records_comp;

static const trg_program refit_program = {"refit", .compute = &trg_refit_comp, .constant_count = 1,
                                          .storage_count = 6, .storage_written = 1 << 4};
static const trg_program classify_program = {"classify", .compute = &trg_classify_comp, .constant_count = 1,
                                             .storage_count = 8, .storage_written = 7 << 5};
static const trg_program scan_program = {"scan", .compute = &trg_scan_comp, .constant_count = 1,
                                         .storage_count = 2, .storage_written = 1};
static const trg_program gather_program = {"gather", .compute = &trg_gather_comp, .constant_count = 1,
                                           .storage_count = 6, .storage_written = 1 << 5};
static const trg_program records_program = {"records", .compute = &trg_records_comp, .constant_count = 1,
                                            .storage_count = 4, .storage_written = 3 << 2};

// One more than there are, for the total.
static uint32_t scanned_counts(const trg_culler *culler) {
    return culler->count_count + 1;
}

static uint32_t scan_blocks(const trg_culler *culler) {
    return (uint32_t)trg_divide_up(scanned_counts(culler), TRG_SCAN_BLOCK);
}

// The frame's counts, then a sum for each block of counts.
static trg_span sums_of(const trg_culler *culler) {
    return (trg_span){culler->gpu.sums, 0, sizeof(trg_gpu_counts) + scan_blocks(culler) * sizeof(uint32_t)};
}

static throng_result reserve_buffers(throng_context *context, trg_culler *culler, const trg_page *page) {
    const size_t clusters = page->cluster_capacity;
    const uint32_t storage = TRG_USE_STORAGE;
    const size_t before = trg_buffer_span(culler->gpu.verdicts).size, wanted = clusters * sizeof(trg_verdict);
    TRG_TRY(trg_buffer_reserve(context, &culler->gpu.verdicts, storage, wanted, TRG_KEEP));
    if (wanted > before)
        TRG_TRY(trg_record_zero(context, (trg_span){culler->gpu.verdicts, before, wanted - before}));
    TRG_TRY(trg_culler_reserve_visible(context, culler, page));
    TRG_TRY(trg_buffer_reserve_ample(context, &culler->gpu.plans, storage,
                                     page->group_count * sizeof(trg_group_plan), TRG_DISCARD));
    TRG_TRY(trg_buffer_reserve_ample(context, &culler->gpu.counts, storage,
                                     scanned_counts(culler) * sizeof(uint32_t), TRG_DISCARD));
    TRG_TRY(trg_buffer_reserve_ample(context, &culler->gpu.sums, storage, sums_of(culler).size, TRG_DISCARD));
    return trg_buffer_reserve_ample(context, &culler->gpu.records, storage | TRG_USE_INDIRECT,
                                    culler->request_count * sizeof(trg_draw_record), TRG_DISCARD);
}

static throng_result prepare(throng_context *context, trg_culler *culler, trg_page *page,
                             const trg_cull_view *view) {
    TRG_TRY(reserve_buffers(context, culler, page));
    TRG_TRY(trg_mirror_flush(context, &page->gpu_entries, page->entries, sizeof *page->entries));
    TRG_TRY(trg_mirror_flush(context, &page->gpu_clusters, page->clusters, sizeof *page->clusters));
    TRG_TRY(trg_upload(context, (trg_span){culler->gpu.plans, 0, page->group_count * sizeof(trg_group_plan)},
                       culler->plans));
    TRG_TRY(trg_record_zero(context, sums_of(culler)));
    trg_cull_constants constants = view->constants;
    constants.pass[0] = view->pass;
    memcpy(constants.sizes,
           (trg_uvec4){page->cluster_count, culler->count_count, culler->request_count,
                       page->stale_gpu_bounds.count},
           sizeof constants.sizes);
    // The other passes do not read it, but something must be bound.
    culler->gpu.pyramid = view->pyramid.buffer ? view->pyramid : trg_buffer_span(culler->gpu.plans);
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &culler->gpu.constants));
    return trg_ring_push(context, TRG_USE_STORAGE, culler->requests,
                         culler->request_count * sizeof(trg_request), &culler->gpu.requests);
}

// See clusters.glsl.
static trg_bindings cluster_bindings(const trg_culler *culler, const trg_page *page) {
    return (trg_bindings){.constants = {culler->gpu.constants},
                          .storage = {trg_buffer_span(culler->gpu.plans),
                                      trg_buffer_span(page->gpu_clusters.buffer),
                                      trg_buffer_span(page->gpu_entries.buffer)}};
}

static throng_result refit(throng_context *context, trg_culler *culler) {
    trg_page *page = culler->page;
    trg_dirty *stale = &page->stale_gpu_bounds;
    if (stale->count == 0)
        return THRONG_OK;
    trg_bindings bindings = cluster_bindings(culler, page);
    bindings.storage[3] = trg_buffer_span(page->gpu_transforms.buffer);
    bindings.storage[4] = trg_buffer_span(culler->gpu.verdicts);
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, stale->count * sizeof(uint32_t), &bindings.storage[5],
                              &memory));
    uint32_t *listed = memory;
    for (uint32_t i = trg_dirty_next(stale, 0); i != TRG_DIRTY_END; i = trg_dirty_next(stale, i + 1))
        *listed++ = i;
    TRG_TRY(trg_record_dispatch(context, &refit_program, &bindings, stale->count));
    trg_dirty_clear(stale);
    return THRONG_OK;
}

static throng_result classify(throng_context *context, trg_culler *culler) {
    trg_page *page = culler->page;
    trg_bindings bindings = cluster_bindings(culler, page);
    bindings.storage[3] = trg_buffer_span(page->gpu_transforms.buffer);
    bindings.storage[4] = culler->gpu.pyramid;
    bindings.storage[5] = trg_buffer_span(culler->gpu.verdicts);
    bindings.storage[6] = trg_buffer_span(culler->gpu.counts);
    bindings.storage[7] = sums_of(culler);
    return trg_record_dispatch(context, &classify_program, &bindings, page->cluster_count);
}

static throng_result scan(throng_context *context, trg_culler *culler) {
    const trg_bindings bindings = {.constants = {culler->gpu.constants},
                                   .storage = {trg_buffer_span(culler->gpu.counts), sums_of(culler)}};
    return trg_record_dispatch(context, &scan_program, &bindings, scan_blocks(culler));
}

static throng_result gather(throng_context *context, trg_culler *culler) {
    trg_page *page = culler->page;
    culler->visible = trg_buffer_span(culler->gpu.visible);
    culler->records = trg_buffer_span(culler->gpu.records);
    const trg_span counts = trg_buffer_span(culler->gpu.counts);
    const trg_bindings for_records = {
        .constants = {culler->gpu.constants},
        .storage = {culler->gpu.requests, counts, culler->records, sums_of(culler)}};
    TRG_TRY(trg_record_dispatch(context, &records_program, &for_records,
                                (uint32_t)trg_divide_up(culler->request_count, TRG_CULL_THREADS)));
    trg_bindings bindings = cluster_bindings(culler, page);
    bindings.storage[3] = trg_buffer_span(culler->gpu.verdicts);
    bindings.storage[4] = counts;
    bindings.storage[5] = culler->visible;
    return trg_record_dispatch(context, &gather_program, &bindings, page->cluster_count);
}

static throng_result report_counts(throng_context *context, trg_culler *culler) {
    return trg_record_counts(context, (trg_span){culler->gpu.sums, 0, sizeof(trg_gpu_counts)});
}

throng_result trg_cull_on_gpu(throng_context *context, trg_culler *const *cullers, uint32_t count,
                              const trg_cull_view *view) {
    static throng_result (*const stages[])(throng_context *, trg_culler *) = {refit, classify, scan, gather,
                                                                              report_counts};
    if (!view->aside)
        TRG_TRY(trg_record_pass(context, view->pass == TRG_PASS_LATE ? "occlusion" : "cull"));
    for (uint32_t i = 0; i < count; i++)
        if (cullers[i]->request_count)
            TRG_TRY(prepare(context, cullers[i], cullers[i]->page, view));
    // Stage by stage, so that the pages share each barrier.
    for (size_t stage = 0; stage < TRG_COUNT(stages); stage++)
        for (uint32_t i = 0; i < count; i++)
            if (cullers[i]->request_count)
                TRG_TRY(stages[stage](context, cullers[i]));
    return THRONG_OK;
}
