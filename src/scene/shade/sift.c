#include "scene/shade/sift.h"

#include "scene/shade/impostor.h"
#include "scene/shade/impostor_shared.h"

extern const throng_shader_stage trg_claim_comp, trg_sift_comp;

static const trg_program stages[2] = {
    {"claim", .compute = &trg_claim_comp, .constant_count = 2, .storage_count = 7, .texture_count = 1,
     .storage_written = 1 << 1},
    {"sift", .compute = &trg_sift_comp, .constant_count = 2, .storage_count = 7, .texture_count = 1,
     .storage_written = 1 << 2 | 1 << 5},
};

static throng_result prepare(throng_context *context, trg_culler *culler) {
    TRG_TRY(
        trg_buffer_reserve(context, &culler->gpu.sifted, TRG_USE_STORAGE, culler->visible.size, TRG_DISCARD));
    TRG_TRY(trg_buffer_reserve(context, &culler->gpu.sifted_records, TRG_USE_STORAGE | TRG_USE_INDIRECT,
                               culler->records.size, TRG_DISCARD));
    return trg_record_zero(context, trg_buffer_span(culler->gpu.sifted_records));
}

static throng_result run_stage(const throng_scene *scene, const trg_lighting *lighting,
                               const trg_culler *culler, const trg_program *stage) {
    const trg_page *page = culler->page;
    for (uint32_t group = 0; group < page->group_count; group++) {
        if (!culler->plans[group].impostor_level)
            continue;
        const trg_model *model = trg_library_model(scene->library, page->groups[group].model);
        if (!trg_sifts(lighting, model))
            continue;
        trg_bindings bindings = {
            .storage = {trg_buffer_span(page->gpu_transforms.buffer), trg_buffer_span(scene->claimed_depths),
                        trg_buffer_span(culler->gpu.sifted_records), culler->visible, culler->records,
                        trg_buffer_span(culler->gpu.sifted), trg_buffer_span(model->impostor.corners)},
            .textures = {model->impostor.shape}};
        TRG_TRY(trg_impostor_bind_constants(scene->context, lighting, culler, group, model, &bindings));
        TRG_TRY(trg_record_dispatch(scene->context, stage, &bindings,
                                    culler->plans[group].cluster_count *
                                        (TRG_CLUSTER_ENTRIES / TRG_SIFT_THREADS)));
    }
    return THRONG_OK;
}

throng_result trg_sift_impostors(throng_scene *scene, const trg_lighting *lighting) {
    throng_context *context = scene->context;
    const size_t bytes =
        (size_t)lighting->target.viewport.width * lighting->target.viewport.height * sizeof(uint32_t);
    TRG_TRY(trg_record_pass(context, "sift"));
    TRG_TRY(trg_buffer_reserve(context, &scene->claimed_depths, TRG_USE_STORAGE, bytes, TRG_DISCARD));
    TRG_TRY(trg_record_zero(context, (trg_span){scene->claimed_depths, 0, bytes}));
    for (uint32_t i = 0; i < scene->drawn_count; i++)
        if (scene->drawn[i]->visible.buffer)
            TRG_TRY(prepare(context, scene->drawn[i]));
    for (size_t stage = 0; stage < TRG_COUNT(stages); stage++)
        for (uint32_t i = 0; i < scene->drawn_count; i++)
            if (scene->drawn[i]->visible.buffer)
                TRG_TRY(run_stage(scene, lighting, scene->drawn[i], &stages[stage]));
    return THRONG_OK;
}
