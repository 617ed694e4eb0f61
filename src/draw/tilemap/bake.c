// Copies pictures out of their textures and halves them, on the GPU.
#include "draw/canvas.h"
#include "draw/tilemap/art.h"

extern const throng_shader_stage trg_tiles_bake_comp;

static const trg_program bake_program = {.name = "tile pictures",
                                         .compute = &trg_tiles_bake_comp,
                                         .constant_count = 1,
                                         .storage_count = 2,
                                         .texture_count = 1,
                                         .storage_written = 2};

typedef struct oven {
    trg_art *art;
    trg_texture *texture; // only the first level reads it
    uint32_t count;
    trg_bake_job jobs[1024];
} oven;

static throng_result send_jobs(oven *batch) {
    if (batch->count == 0)
        return THRONG_OK;
    throng_context *context = batch->art->context;
    trg_bindings bindings = {.storage[1] = trg_buffer_span(batch->art->mirror.buffer)};
    const uint32_t constants[4] = {batch->count,
                                   trg_canvas_texture(trg_canvas_of(context), batch->texture, 0, &bindings)};
    bindings.samplers[0] = (throng_sampler){
        .magnify = THRONG_FILTER_NEAREST, .minify = THRONG_FILTER_NEAREST, .no_mipmaps = true};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, &bindings.constants[0]));
    TRG_TRY(trg_ring_push(context, TRG_USE_STORAGE, batch->jobs, batch->count * sizeof *batch->jobs,
                          &bindings.storage[0]));
    batch->count = 0;
    return trg_record_dispatch(context, &bake_program, &bindings, constants[0]);
}

// Adds nothing, and leaves `found` alone, when the picture has no such level.
static throng_result add_level(oven *batch, const trg_picture *picture, uint32_t level, bool *found) {
    uint32_t width = picture->source.width, height = picture->source.height;
    if (TRG_MAX(width, height) >> level == 0)
        return THRONG_OK;
    *found = true;
    trg_bake_job job = {trg_pair_of(picture->source.x, picture->source.y), 0, picture->texels,
                        trg_pair_of(width, height), 0};
    for (uint32_t i = 0; i < level; i++) {
        job = (trg_bake_job){job.to, job.to_size, job.to + width * height};
        width = TRG_MAX(width / 2, 1);
        height = TRG_MAX(height / 2, 1);
        job.to_size = trg_pair_of(width, height);
    }
    if (level == 0 && picture->texture != batch->texture) {
        TRG_TRY(send_jobs(batch));
        batch->texture = picture->texture;
    }
    for (; job.first < width * height; job.first += TRG_BAKE_TEXELS) {
        if (batch->count == TRG_COUNT(batch->jobs))
            TRG_TRY(send_jobs(batch));
        batch->jobs[batch->count++] = job;
    }
    return THRONG_OK;
}

throng_result trg_art_bake(trg_art *art) {
    oven batch = {.art = art};
    bool found = true;
    for (uint32_t level = 0; found; level++) {
        found = false;
        for (uint32_t i = trg_dirty_next(&art->unbaked, 0); i != TRG_DIRTY_END;
             i = trg_dirty_next(&art->unbaked, i + 1))
            TRG_TRY(add_level(&batch, &art->pictures[i], level, &found));
        TRG_TRY(send_jobs(&batch));
    }
    trg_dirty_clear(&art->unbaked);
    art->color_version++;
    return THRONG_OK;
}
