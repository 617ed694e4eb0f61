#include "assets/gltf/flatten.h"

#include <math.h>

#include "assets/gltf/motion/rig.h"
#include "base/error.h"

// The primitives of one material, with normals or without.
typedef struct bucket {
    uint32_t vertex_count, index_count;
    bool has[TRG_GLTF_ATTRIBUTE_COUNT];
    trg_posed_mesh mesh;
} bucket;

typedef struct flattening {
    const trg_gltf *gltf;
    const trg_gltf_placement *placements;
    uint32_t placement_count;
    trg_rig *rig; // for an animated model
    trg_flat_model *model;
    bucket *buckets; // two for each of the model's materials
    throng_error *error;
} flattening;

typedef throng_result visitor(flattening *state, const trg_gltf_placement *placement,
                              const trg_gltf_piece *piece, const trg_gltf_primitive *primitive);

static throng_result out_of_memory(const flattening *state) {
    return TRG_FAIL(state->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model's meshes");
}

static throng_result visit_level(flattening *state, uint32_t level, visitor *visit) {
    if (state->rig) {
        const trg_gltf_placement once = trg_gltf_alone(0);
        for (uint32_t i = 0; i < state->rig->piece_count; i++) {
            const trg_gltf_piece *piece = &state->rig->pieces[i].piece;
            for (uint32_t k = 0; k < piece->node->mesh->primitive_count; k++)
                TRG_TRY(visit(state, &once, piece, &piece->node->mesh->primitives[k]));
        }
        return THRONG_OK;
    }
    for (uint32_t i = 0; i < state->placement_count; i++) {
        const trg_gltf_placement *placement = &state->placements[i];
        const trg_gltf_level *drawn = trg_gltf_shape_level(&state->gltf->shapes[placement->shape], level);
        for (const trg_gltf_piece *piece = drawn->pieces; piece < drawn->pieces + drawn->piece_count; piece++)
            for (uint32_t k = 0; k < piece->node->mesh->primitive_count; k++)
                TRG_TRY(visit(state, placement, piece, &piece->node->mesh->primitives[k]));
    }
    return THRONG_OK;
}

// An entry of the scratch table counts only if the model's list points back at it, so it is never cleared,
// and a file of many models costs no more than their own materials.
static throng_result list_material(flattening *state, const trg_gltf_placement *placement,
                                   const trg_gltf_piece *piece, const trg_gltf_primitive *primitive) {
    (void)placement;
    (void)piece;
    trg_flat_model *model = state->model;
    uint32_t *slot = &state->gltf->material_scratch[primitive->material];
    if (*slot < model->material_count && model->materials[*slot] == primitive->material)
        return THRONG_OK;
    if (!TRG_RESERVE(model->memory.heap, model->materials, (size_t)model->material_count + 1))
        return out_of_memory(state);
    *slot = model->material_count++;
    model->materials[*slot] = primitive->material;
    return THRONG_OK;
}

static bucket *bucket_of(const flattening *state, const trg_gltf_primitive *primitive) {
    const size_t material = state->gltf->material_scratch[primitive->material];
    return &state->buckets[material * 2 + (primitive->attributes.of[TRG_GLTF_NORMAL] == NULL)];
}

static throng_result measure(flattening *state, const trg_gltf_placement *placement,
                             const trg_gltf_piece *piece, const trg_gltf_primitive *primitive) {
    bucket *to = bucket_of(state, primitive);
    const uint32_t copies = placement->copies.count * piece->copies.count;
    to->vertex_count += copies * primitive->vertex_count;
    to->index_count += copies * primitive->triangle_count * 3;
    for (int attribute = 0; attribute < TRG_GLTF_ATTRIBUTE_COUNT; attribute++)
        to->has[attribute] |= primitive->attributes.of[attribute] != NULL;
    return THRONG_OK;
}

static throng_result append(flattening *state, const trg_gltf_placement *placement,
                            const trg_gltf_piece *piece, const trg_gltf_primitive *primitive) {
    trg_posed_mesh *to = &bucket_of(state, primitive)->mesh;
    const bool skinned = trg_is_skinned(piece->node, primitive);
    for (uint32_t i = 0; i < placement->copies.count; i++) {
        trg_affine64 outer = trg_gltf_copy_transform(&placement->transform, &placement->copies, i);
        if (!skinned)
            outer = trg_affine64_multiply(&outer, &piece->transform);
        for (uint32_t k = 0; k < piece->copies.count; k++) {
            const trg_affine64 transform = trg_gltf_copy_transform(&outer, &piece->copies, k);
            const throng_result result =
                state->rig
                    ? trg_rig_append(state->rig, to, (const trg_rig_piece *)piece, primitive, &transform)
                    : trg_pose_append(to, piece->node, primitive, skinned, &transform, state->error);
            if (result != THRONG_OK) {
                trg_error_prefix(state->error, "meshes[%zu]",
                                 (size_t)(piece->node->mesh - state->gltf->meshes));
                return result;
            }
        }
    }
    return THRONG_OK;
}

static throng_result make_room(flattening *state, bucket *from, throng_mesh *mesh) {
    trg_blocks *memory = &state->model->memory;
    float **arrays = from->mesh.attributes;
    for (int attribute = 0; attribute < TRG_GLTF_ATTRIBUTE_COUNT; attribute++) {
        if (!from->has[attribute])
            continue;
        arrays[attribute] =
            trg_blocks_allocate(memory, from->vertex_count, trg_attribute_width(attribute) * sizeof(float));
        if (!arrays[attribute])
            return out_of_memory(state);
    }
    if (state->rig) {
        from->mesh.joints = trg_blocks_allocate(memory, from->vertex_count, 4 * sizeof(uint16_t));
        from->mesh.weights = trg_blocks_allocate(memory, from->vertex_count, 4 * sizeof(float));
        if (!from->mesh.joints || !from->mesh.weights)
            return out_of_memory(state);
    }
    from->mesh.indices = trg_blocks_allocate(memory, from->index_count, sizeof(uint32_t));
    *mesh = (throng_mesh){
        .vertex_count = from->vertex_count,
        .positions.data = arrays[TRG_GLTF_POSITION],
        .normals.data = arrays[TRG_GLTF_NORMAL],
        .uvs = {{.data = arrays[TRG_GLTF_UV0]}, {.data = arrays[TRG_GLTF_UV1]}},
        .colors.data = arrays[TRG_GLTF_COLOR],
        .indices = from->mesh.indices,
        .index_count = from->index_count,
        .index_size = sizeof(uint32_t),
        .material = (uint32_t)((from - state->buckets) / 2),
        .joints.data = from->mesh.joints,
        .weights.data = from->mesh.weights,
    };
    return mesh->indices ? THRONG_OK : out_of_memory(state);
}

static throng_result flatten_level(flattening *state, uint32_t index) {
    trg_flat_model *model = state->model;
    throng_level *level = &model->levels[index];
    if (state->rig)
        TRG_TRY(trg_rig_list_pieces(state->rig, index));
    TRG_TRY(visit_level(state, index, list_material));
    const size_t bucket_count = (size_t)model->material_count * 2;
    state->buckets = trg_blocks_allocate(&model->memory, bucket_count, sizeof(bucket));
    throng_mesh *meshes = trg_blocks_allocate(&model->memory, bucket_count, sizeof *meshes);
    if (!state->buckets || !meshes)
        return out_of_memory(state);
    TRG_TRY(visit_level(state, index, measure));
    level->meshes = meshes;
    for (size_t i = 0; i < bucket_count; i++)
        if (state->buckets[i].index_count > 0)
            TRG_TRY(make_room(state, &state->buckets[i], &meshes[level->mesh_count++]));
    return visit_level(state, index, append);
}

static void find_box(trg_flat_model *model) {
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < model->levels[0].mesh_count; i++) {
            const throng_mesh *mesh = &model->levels[0].meshes[i];
            const float *values = (const float *)mesh->positions.data + axis;
            for (size_t k = 0; k < mesh->vertex_count; k++) {
                low = TRG_MIN(low, values[k * 3]);
                high = TRG_MAX(high, values[k * 3]);
            }
        }
        model->min[axis] = low;
        model->max[axis] = high;
    }
}

static throng_result flatten(flattening *state) {
    trg_flat_model *model = state->model;
    for (uint32_t i = 0; i < state->placement_count; i++)
        model->level_count =
            TRG_MAX(model->level_count, state->gltf->shapes[state->placements[i].shape].level_count);
    TRG_TRY(trg_gltf_check_one_model(
        trg_gltf_count_all_triangles(state->gltf, state->placements, state->placement_count), state->error));
    for (uint32_t level = 0; level < model->level_count; level++) {
        TRG_TRY(flatten_level(state, level));
        if (level == 0)
            model->full_detail_materials = model->material_count;
    }
    find_box(model);
    return THRONG_OK;
}

throng_result trg_gltf_flatten(const trg_gltf *gltf, const trg_gltf_placement *placements, uint32_t count,
                               trg_flat_model *model, throng_error *error) {
    *model = (trg_flat_model){.memory.heap = gltf->memory.heap};
    flattening state = {
        .gltf = gltf, .placements = placements, .placement_count = count, .model = model, .error = error};
    const throng_result result = flatten(&state);
    if (result != THRONG_OK)
        trg_flat_model_free(model);
    return result;
}

bool trg_flat_model_materials(const trg_gltf *gltf, trg_flat_model *model, throng_material **materials,
                              throng_material_images **images) {
    *materials = trg_blocks_allocate(&model->memory, model->material_count, sizeof **materials);
    *images = trg_blocks_allocate(&model->memory, model->material_count, sizeof **images);
    for (uint32_t i = 0; *materials && *images && i < model->material_count; i++) {
        const trg_gltf_material *from = &gltf->materials[model->materials[i]];
        (*materials)[i] = from->values;
        for (int kind = 0; kind < THRONG_MAP_COUNT; kind++) {
            if (from->images[kind] == TRG_GLTF_NONE)
                continue;
            (*images)[i].of[kind] = &gltf->images[from->images[kind]];
            (*materials)[i].maps[kind].texture.id = (uint64_t)i + 1;
        }
    }
    return *materials && *images;
}

float trg_flat_model_size(const trg_flat_model *model) {
    float side = 0;
    for (int axis = 0; axis < 3; axis++)
        side = TRG_MAX(side, model->max[axis] - model->min[axis]);
    return side;
}

// Free the model and the rig after a failure too.
static throng_result flatten_rigged(const trg_gltf *gltf, trg_rig *rig, trg_flat_model *model,
                                    throng_error *error) {
    *model = (trg_flat_model){.memory.heap = gltf->memory.heap};
    TRG_TRY(trg_rig_begin(rig, gltf, error));
    if (gltf->animation_error.code != THRONG_OK)
        return TRG_FAIL(error, gltf->animation_error.code, "%s", gltf->animation_error.message);
    flattening state = {.gltf = gltf,
                        .placements = gltf->placements,
                        .placement_count = gltf->placement_count,
                        .rig = rig,
                        .model = model,
                        .error = error};
    return flatten(&state);
}

throng_result trg_gltf_count_joints(const trg_gltf *gltf, uint32_t *count, throng_error *error) {
    trg_rig rig;
    trg_flat_model model;
    const throng_result result = flatten_rigged(gltf, &rig, &model, error);
    *count = result == THRONG_OK ? rig.joint_count : 0;
    trg_rig_free(&rig);
    trg_flat_model_free(&model);
    return result;
}

throng_result trg_gltf_flatten_animated(const trg_gltf *gltf, trg_flat_model *model, throng_error *error) {
    if (!trg_gltf_is_animated(gltf))
        return trg_gltf_flatten(gltf, gltf->placements, gltf->placement_count, model, error);
    trg_rig rig;
    throng_result result = flatten_rigged(gltf, &rig, model, error);
    if (result == THRONG_OK)
        result = trg_rig_sample(&rig, trg_flat_model_size(model), &model->memory, &model->skin);
    trg_rig_free(&rig);
    if (result != THRONG_OK)
        trg_flat_model_free(model);
    return result;
}

void trg_flat_model_free(trg_flat_model *model) {
    trg_free(model->memory.heap, model->materials);
    model->materials = NULL;
    trg_blocks_free(&model->memory);
}
