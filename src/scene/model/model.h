// A model as the scene draws it.
#ifndef TRG_SCENE_MODEL_H
#define TRG_SCENE_MODEL_H

#include <throng/scene.h>

#include "gpu/geometry.h"
#include "gpu/shading.h"
#include "scene/model/impostor.h"

typedef struct trg_vertex {
    float position[3];
    int16_t normal[4]; // zeros for flat shading; then the level
    uint16_t color[4];
    float uvs[4];
} trg_vertex;

// The triangles of one material at one level.
typedef struct trg_range {
    uint32_t level;
    uint32_t first_index, index_count; // in the whole index buffer of the model's pool
    float longest_edge, mean_edge;     // of each triangle's longest, in model units
} trg_range;

// One material, and with it one draw call.
typedef struct trg_part {
    uint32_t first_range, range_count; // finest level first, but coarsest first when blended
    throng_alpha_mode alpha_mode;
    bool double_sided, textured;
    bool rich;    // it has vertex colours, or reads the second UV set
    bool repeats; // a masked part's mesh spans more than one copy of its base colour
    float alpha_cutoff, base_alpha;
    uint64_t fitted_version; // of the base colour's texture, when the cutout was fitted to it
    uint32_t maps;           // a bit for each that is present
    trg_span constants;
    trg_texture *textures[THRONG_MAP_COUNT];
    throng_sampler samplers[THRONG_MAP_COUNT];
} trg_part;

typedef struct trg_box {
    float min[3], max[3];
} trg_box;

typedef struct trg_skin trg_skin; // see scene/crowd/skin.h

typedef struct trg_triangles trg_triangles; // see scene/query/triangles.h

typedef struct trg_model {
    uint64_t references; // its handle, and each instance
    uint64_t living;     // its id among the models alive, which outlasts the user's handle
    throng_model_info info;
    float centre[3], radius;          // a sphere around every level, in every pose
    trg_box boxes[THRONG_MAX_LEVELS]; // around each level and those before it
    bool by_distance, casts_nothing;
    float impostor_error;    // as a level's; 0 when it has no impostor
    uint32_t part_levels[2]; // a bit for each level with opaque triangles, and for each with blended ones
    uint32_t scene_parts;    // throng_scene_part, of all its materials
    trg_shading *shading;    // optional
    trg_skin *skin;          // optional
    trg_geometry geometry;
    trg_triangles *triangles;
    trg_impostor impostor;
    trg_buffer *constants;
    trg_part *parts; // one for each material; those without ranges are never drawn
    trg_range *ranges;
    uint32_t range_count;
} trg_model;

static inline uint32_t trg_scene_part_of(throng_alpha_mode mode) {
    return mode == THRONG_ALPHA_BLEND ? THRONG_PART_BLENDED : THRONG_PART_OPAQUE;
}

// Packs and uploads a checked description's meshes, and sets all that follows from them. It follows
// the materials and the skin.
throng_result trg_model_build_geometry(throng_context *context, const throng_model_desc *desc,
                                       trg_model *model);

// Makes `parts`, but for their ranges.
throng_result trg_model_build_materials(throng_context *context, const throng_model_desc *desc,
                                        trg_model *model);

// Sets `repeats` in the parts.
void trg_model_find_repeats(const throng_model_desc *desc, trg_model *model);

// Uploads the part's trg_cutout_constants, fitted to its texture as it is now.
throng_result trg_part_fit_cutout(throng_context *context, trg_part *part);

#endif
