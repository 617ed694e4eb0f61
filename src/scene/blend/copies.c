// Textures that find no binding left in their batch are copied into its storage, so that one draw can still
// hold them.
#include "scene/blend/batches.h"

extern const throng_shader_stage trg_copy_texels_comp;

static const trg_program copy_program = {"copy texels",       .compute = &trg_copy_texels_comp,
                                         .constant_count = 1, .storage_count = 1,
                                         .texture_count = 1,  .storage_written = 1};

_Static_assert(THRONG_WRAP_CLAMP == 1 && THRONG_WRAP_MIRROR == 2, "texels.glsl knows the wraps");

typedef struct copy_job {
    uint32_t width, height, to, sampling, most_levels, padding[3];
} copy_job;

static uint32_t most_levels(const throng_sampler *sampler) {
    return sampler->no_mipmaps ? 1 : TRG_COPY_HEADER - 1;
}

uint64_t trg_blend_copy_size(const trg_texture *texture, const throng_sampler *sampler) {
    uint32_t width, height;
    trg_texture_size(texture, &width, &height);
    uint64_t size = TRG_COPY_HEADER;
    for (uint32_t level = 0; level < most_levels(sampler) && (width | height) >> level; level++)
        size += (uint64_t)TRG_MAX(width >> level, 1) * TRG_MAX(height >> level, 1);
    return size;
}

static throng_result record_copy(throng_context *context, const trg_blend_copy *copy, trg_buffer *texels) {
    const throng_sampler *sampler = &copy->sampler;
    copy_job job = {.to = copy->first_texel,
                    .sampling = (uint32_t)sampler->wrap_u | (uint32_t)sampler->wrap_v << 2 |
                                (sampler->magnify == THRONG_FILTER_NEAREST ? TRG_COPY_MAGNIFY_NEAREST : 0) |
                                (sampler->minify == THRONG_FILTER_NEAREST ? TRG_COPY_MINIFY_NEAREST : 0),
                    .most_levels = most_levels(sampler)};
    trg_texture_size(copy->texture, &job.width, &job.height);
    trg_bindings bindings = {.storage = {trg_buffer_span(texels)}, .textures = {copy->texture}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &job, sizeof job, &bindings.constants[0]));
    const size_t size = (size_t)trg_blend_copy_size(copy->texture, sampler);
    return trg_record_dispatch(context, &copy_program, &bindings,
                               (uint32_t)trg_divide_up(size, TRG_QUEUE_THREADS));
}

throng_result trg_blend_refresh_copies(trg_blend_batches *all, throng_context *context) {
    for (uint32_t i = 0; i < all->copy_count; i++) {
        trg_blend_copy *copy = &all->copies[i];
        const uint64_t version = trg_texture_version(copy->texture);
        if (copy->made && copy->version == version)
            continue;
        TRG_TRY(record_copy(context, copy, all->batches[copy->batch].texels));
        copy->made = true;
        copy->version = version;
    }
    return THRONG_OK;
}
