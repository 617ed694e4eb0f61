#include <math.h>

#include "assets/bake/models.h"
#include "assets/gltf/flatten.h"
#include "base/error.h"

static void include_box(throng_gltf_info *info, const trg_flat_model *model, const float matrix[16]) {
    for (int row = 0; row < 3; row++) {
        double low = matrix[12 + row], high = low;
        for (int column = 0; column < 3; column++) {
            const double entry = matrix[column * 4 + row];
            low += entry * (entry < 0 ? model->max : model->min)[column];
            high += entry * (entry < 0 ? model->min : model->max)[column];
        }
        info->min[row] = TRG_MIN(info->min[row], (float)low);
        info->max[row] = TRG_MAX(info->max[row], (float)high);
    }
}

static throng_result include_shape(const trg_gltf *gltf, uint32_t index, throng_gltf_info *info,
                                   throng_error *error) {
    const trg_gltf_placement alone = trg_gltf_alone(index);
    trg_flat_model model;
    TRG_TRY(trg_gltf_flatten(gltf, &alone, 1, &model, error));
    trg_flat_model_free(&model);
    const trg_gltf_shape *shape = &gltf->shapes[index];
    for (uint32_t i = 0; i < shape->placement_count; i++) {
        const trg_gltf_placement *placement = &gltf->placements[shape->first_placement + i];
        for (uint32_t k = 0; k < placement->copies.count; k++) {
            float matrix[16];
            TRG_TRY(trg_gltf_instance_matrix(placement, k, matrix, error));
            include_box(info, &model, matrix);
        }
    }
    return THRONG_OK;
}

// A file that is too large for one model may still be a good scene.
static throng_result include_skin(const trg_gltf *gltf, throng_gltf_info *info, throng_error *error) {
    throng_error failure;
    info->clips = gltf->animation_count;
    const throng_result result = trg_gltf_count_joints(gltf, &info->joints, &failure);
    if (result != THRONG_OK && (result != THRONG_ERROR_LIMIT || gltf->animation_error.code != THRONG_OK))
        return TRG_FAIL(error, result, "%s", failure.message);
    return THRONG_OK;
}

throng_result trg_gltf_summarize(const trg_gltf *gltf, throng_gltf_info *info, throng_error *error) {
    throng_gltf_info found = {.instances = gltf->instance_count};
    for (uint32_t i = 0; i < gltf->mesh_count; i++) {
        found.meshes += gltf->meshes[i].used_at_full_detail;
        found.triangles += gltf->meshes[i].used_at_full_detail ? gltf->meshes[i].triangle_count : 0;
    }
    for (uint32_t i = 0; i < gltf->material_count; i++)
        found.materials += gltf->materials[i].used;
    for (uint32_t i = 0; i < gltf->image_count; i++)
        found.images += gltf->images[i].pixels != NULL;
    for (int axis = 0; axis < 3 && gltf->shape_count > 0; axis++) {
        found.min[axis] = INFINITY;
        found.max[axis] = -INFINITY;
    }
    for (uint32_t i = 0; i < gltf->shape_count; i++)
        TRG_TRY(include_shape(gltf, i, &found, error));
    if (trg_gltf_is_animated(gltf))
        TRG_TRY(include_skin(gltf, &found, error));
    TRG_TRY(trg_stored_state(gltf, &found.baked, error));
    *info = found;
    return THRONG_OK;
}

throng_result throng_gltf_inspect_from(const throng_files *files, const char *path, throng_gltf_info *info,
                                       throng_error *error) {
    if (!path || !info)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_gltf_inspect needs a path and an info to fill");
    trg_heap heap = {0};
    trg_gltf gltf;
    throng_result result =
        trg_gltf_read(&heap, &(trg_gltf_source){files, path, .with_animations = true}, &gltf, error);
    if (result == THRONG_OK) {
        result = trg_gltf_summarize(&gltf, info, error);
        trg_gltf_free(&gltf);
    }
    if (result != THRONG_OK)
        trg_error_prefix(error, "%s", path);
    return result;
}

throng_result throng_gltf_inspect(const char *path, throng_gltf_info *info, throng_error *error) {
    return throng_gltf_inspect_from(NULL, path, info, error);
}

static throng_result visit_clips(const trg_gltf *gltf, throng_clip_visitor *visit, void *user,
                                 throng_error *error) {
    trg_flat_model model;
    TRG_TRY(trg_gltf_flatten_animated(gltf, &model, error));
    for (uint32_t i = 0; i < model.skin->clip_count; i++) {
        const throng_clip *clip = &model.skin->clips[i];
        visit(user, &(throng_clip_info){clip->name, clip->refusal ? 0 : clip->times[clip->pose_count - 1],
                                        clip->refusal});
    }
    trg_flat_model_free(&model);
    return THRONG_OK;
}

throng_result throng_gltf_list_clips_from(const throng_files *files, const char *path,
                                          throng_clip_visitor *visit, void *user, throng_error *error) {
    if (!path || !visit)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "throng_gltf_list_clips needs a path and a function to call");
    trg_heap heap = {0};
    trg_gltf gltf;
    throng_result result =
        trg_gltf_read(&heap, &(trg_gltf_source){files, path, .with_animations = true}, &gltf, error);
    if (result == THRONG_OK) {
        result = trg_gltf_is_animated(&gltf) ? visit_clips(&gltf, visit, user, error) : THRONG_OK;
        trg_gltf_free(&gltf);
    }
    if (result != THRONG_OK)
        trg_error_prefix(error, "%s", path);
    return result;
}

throng_result throng_gltf_list_clips(const char *path, throng_clip_visitor *visit, void *user,
                                     throng_error *error) {
    return throng_gltf_list_clips_from(NULL, path, visit, user, error);
}
