// A scene's blended materials, gathered into as few batches as can be. One draw holds a whole batch.
#ifndef TRG_SCENE_BLEND_BATCHES_H
#define TRG_SCENE_BLEND_BATCHES_H

#include "scene/blend/blend_shared.h"
#include "scene/crowd/skin.h"
#include "scene/library.h"

typedef struct trg_blend_batch {
    const trg_shading *shading;
    trg_texture *textures[TRG_QUEUE_TEXTURES];
    throng_sampler samplers[TRG_QUEUE_TEXTURES];
    uint32_t texture_count, material_count;
    uint32_t stock_count; // in uvec4
    uint32_t texel_count; // in uvec2
    bool skinned;         // any of its models is
    trg_buffer *stock, *materials, *texels;
} trg_blend_batch;

// A texture in a batch's texels.
typedef struct trg_blend_copy {
    trg_texture *texture;
    throng_sampler sampler;
    uint32_t batch, first_texel;
    bool made;
    uint64_t version; // the texture's, when it was made
} trg_blend_copy;

// The blended materials of one model from `first_part` to `end_part`, which share a batch.
typedef struct trg_blend_member {
    uint32_t batch, first_part, end_part;
    uint32_t first_vertex, first_material;
    uint32_t first_triangles[TRG_LEVELS + 1]; // by level, and then the end
    uint32_t ranges[TRG_LEVELS];              // one of the model's, for each level that has triangles
} trg_blend_member;

typedef struct trg_blend_model {
    uint64_t living, seen_in;
    const trg_shading *shading;
    uint32_t first_member, member_count; // none for a model that is too large for a batch
} trg_blend_model;

// Zeroed, it is empty.
typedef struct trg_blend_batches {
    trg_blend_batch *batches;
    trg_blend_member *members;
    trg_blend_model *models; // by trg_model_index
    trg_blend_copy *copies;
    uint32_t batch_count, member_count, model_count, copy_count;
    uint32_t gathered; // how many models the batches were made for
    uint64_t updates;
} trg_blend_batches;

// Makes the batches anew if the pages to be drawn have other blended models than before. No buffer of theirs
// has more than `binding_bytes`.
throng_result trg_blend_batches_update(trg_blend_batches *all, const throng_scene *scene,
                                       size_t binding_bytes);
void trg_blend_batches_free(trg_blend_batches *all, throng_context *context);

// Where a batch has this map's texture and sampler, as trg_queued_material says it; TRG_NONE if it has not.
uint32_t trg_blend_source(const trg_blend_batches *all, uint32_t batch, const trg_part *part, uint32_t map);

// Fills a member's share of its batch's stock and materials, and its `first_triangles` and `ranges`.
throng_result trg_blend_stock(throng_context *context, const trg_model *model, const trg_blend_batches *all,
                              trg_blend_member *member);

// In uvec2.
uint64_t trg_blend_copy_size(const trg_texture *texture, const throng_sampler *sampler);

// Copies the textures that are new or have changed.
throng_result trg_blend_refresh_copies(trg_blend_batches *all, throng_context *context);

static inline bool trg_part_is_blended(const trg_part *part) {
    return part->alpha_mode == THRONG_ALPHA_BLEND && part->range_count > 0;
}

// In uvec4.
static inline uint32_t trg_stock_vertex_size(const trg_model *model) {
    return TRG_STOCK_VERTEX + (model->skin != NULL);
}

// In uvec4, with the poses that follow them.
static inline size_t trg_stock_vertices(const trg_model *model) {
    const size_t pose_bytes = model->skin ? trg_buffer_span(model->skin->gpu_poses).size : 0;
    return model->geometry.vertices.size / sizeof(trg_vertex) * trg_stock_vertex_size(model) +
           pose_bytes / sizeof(trg_uvec4);
}

#endif
