#include "scene/model_check.h"

#include <float.h>
#include <math.h>

#include "gpu/gpu.h"
#include "scene/crowd/skin.h"

static throng_result check_floats(const float *values, uint32_t count, float low, float high,
                                  const char *name, throng_error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (!(values[i] >= low && values[i] <= high))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s holds %g, which is not from %g to %g", name,
                            values[i], low, high);
    return THRONG_OK;
}

static throng_result check_array(throng_array array, uint32_t count, uint32_t floats, const char *name,
                                 throng_error *error) {
    if (!array.data)
        return THRONG_OK;
    if (((uintptr_t)array.data | array.stride) % sizeof(float))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s is not aligned to 4 bytes", name);
    for (uint32_t i = 0; i < count; i++) {
        const float *values = trg_element(array, i, floats * sizeof(float));
        if (check_floats(values, floats, -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE, name, error) != THRONG_OK) {
            trg_error_prefix(error, "vertex %u", i);
            return THRONG_ERROR_ARGUMENT;
        }
    }
    return THRONG_OK;
}

static throng_result check_indices(const throng_mesh *mesh, throng_error *error) {
    if (mesh->index_size != 0 && mesh->index_size != 2 && mesh->index_size != 4)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "index_size is %u, not 2 or 4", mesh->index_size);
    if (!mesh->indices && mesh->index_count)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "index_count is %u but indices is NULL",
                        mesh->index_count);
    const uint32_t corners = trg_mesh_corners(mesh);
    if (corners % 3)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%u %s make no whole number of triangles", corners,
                        mesh->indices ? "indices" : "vertices");
    for (uint32_t i = 0; i < corners; i++)
        if (trg_mesh_index(mesh, i) >= mesh->vertex_count)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "index %u is %u, but there are only %u vertices", i,
                            trg_mesh_index(mesh, i), mesh->vertex_count);
    return THRONG_OK;
}

static throng_result check_mesh(const throng_mesh *mesh, uint32_t material_count, throng_error *error) {
    if (mesh->material >= material_count)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "its material is %u, but there are only %u",
                        mesh->material, material_count);
    if (mesh->vertex_count && !mesh->positions.data)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "it has no positions");
    TRG_TRY(check_indices(mesh, error));
    TRG_TRY(check_array(mesh->positions, mesh->vertex_count, 3, "the position", error));
    TRG_TRY(check_array(mesh->normals, mesh->vertex_count, 3, "the normal", error));
    TRG_TRY(check_array(mesh->uvs[0], mesh->vertex_count, 2, "the first UV", error));
    TRG_TRY(check_array(mesh->uvs[1], mesh->vertex_count, 2, "the second UV", error));
    return check_array(mesh->colors, mesh->vertex_count, 4, "the colour", error);
}

static throng_result check_map(const throng_map *map, throng_error *error) {
    if (map->uv_set > 1)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a map's uv_set is %u, not 0 or 1", map->uv_set);
    if (!trg_is_sampler(&map->sampler))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a map's sampler has an unknown wrap or filter");
    return check_floats(map->transform, 6, -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE, "a map's transform", error);
}

static throng_result check_material(const throng_material *material, throng_error *error) {
    const float most = TRG_MAX_MAGNITUDE;
    if ((unsigned)material->alpha_mode > THRONG_ALPHA_BLEND)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "alpha_mode %d is unknown", (int)material->alpha_mode);
    TRG_TRY(check_floats(material->base_color, 4, 0, most, "base_color", error));
    TRG_TRY(check_floats(material->emissive, 3, 0, most, "emissive", error));
    TRG_TRY(check_floats(&material->metallic, 1, 0, 1, "metallic", error));
    TRG_TRY(check_floats(&material->roughness, 1, 0, 1, "roughness", error));
    TRG_TRY(check_floats(&material->normal_scale, 1, -most, most, "normal_scale", error));
    TRG_TRY(check_floats(&material->occlusion_strength, 1, 0, 1, "occlusion_strength", error));
    TRG_TRY(check_floats(&material->alpha_cutoff, 1, 0, most, "alpha_cutoff", error));
    for (int i = 0; i < THRONG_MAP_COUNT; i++)
        TRG_TRY(check_map(&material->maps[i], error));
    return THRONG_OK;
}

static throng_result check_thresholds(const throng_model_desc *desc, throng_error *error) {
    float least_error = 0, least_distance = 0;
    for (uint32_t i = 1; i < desc->level_count; i++) {
        const throng_level *level = &desc->levels[i];
        if (check_floats(&level->error, 1, least_error, FLT_MAX, "error", error) != THRONG_OK ||
            check_floats(&level->distance, 1, least_distance, FLT_MAX, "distance", error) != THRONG_OK) {
            trg_error_prefix(error, "level %u", i);
            return THRONG_ERROR_ARGUMENT;
        }
        least_error = level->error;
        least_distance = level->distance;
    }
    if (least_error > 0 && least_distance > 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the levels set both errors and distances; choose one");
    return THRONG_OK;
}

static throng_result check_levels(const throng_model_desc *desc, throng_error *error) {
    const uint32_t material_count = desc->materials ? desc->material_count : 1;
    uint64_t corners = 0;
    for (uint32_t i = 0; i < desc->level_count; i++) {
        const throng_level *level = &desc->levels[i];
        if (level->mesh_count && !level->meshes)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "level %u counts %u meshes but has none", i,
                            level->mesh_count);
        for (uint32_t m = 0; m < level->mesh_count; m++) {
            corners += trg_mesh_corners(&level->meshes[m]);
            if (corners > 3 * (uint64_t)THRONG_MAX_TRIANGLES)
                return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the model has more than %d triangles",
                                THRONG_MAX_TRIANGLES);
            if (check_mesh(&level->meshes[m], material_count, error) != THRONG_OK ||
                (desc->skin && trg_skin_check_mesh(desc->skin, &level->meshes[m], error) != THRONG_OK)) {
                trg_error_prefix(error, "level %u, mesh %u", i, m);
                return THRONG_ERROR_ARGUMENT;
            }
        }
        if (corners == 0)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "level 0 has no triangles");
    }
    return THRONG_OK;
}

static throng_result check_impostor(const throng_model_desc *desc, throng_error *error) {
    const throng_impostor *impostor = desc->impostor;
    const uint32_t pixels = impostor->view_pixels;
    if (impostor->views < 2 || impostor->views > 32)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "views is %u, not from 2 to 32", impostor->views);
    if (pixels < 4 || pixels > 128 || pixels & (pixels - 1))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "view_pixels is %u, not a power of two from 4 to 128",
                        pixels);
    if (!impostor->color || !impostor->surface)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "it lacks one of its two images");
    if (desc->level_count > 1 && desc->levels[desc->level_count - 1].distance > 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "it is chosen by error, and the levels set distances");
    TRG_TRY(check_floats(impostor->center, 3, -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE, "center", error));
    TRG_TRY(check_floats(&impostor->radius, 1, FLT_MIN, TRG_MAX_MAGNITUDE, "radius", error));
    TRG_TRY(check_floats(&impostor->error, 1, FLT_MIN, FLT_MAX, "error", error));
    TRG_TRY(check_floats(&impostor->metallic, 1, 0, 1, "metallic", error));
    TRG_TRY(check_floats(&impostor->roughness, 1, 0, 1, "roughness", error));
    return check_floats(&impostor->occlusion, 1, 0, 1, "occlusion", error);
}

throng_result trg_model_check(const throng_model_desc *desc, throng_error *error) {
    if (!desc || !desc->levels || desc->level_count == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the model has no levels");
    if (desc->level_count > THRONG_MAX_LEVELS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the model has %u levels; the limit is %d",
                        desc->level_count, THRONG_MAX_LEVELS);
    if (!desc->materials && desc->material_count)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the model counts %u materials but has none",
                        desc->material_count);
    for (uint32_t i = 0; i < desc->material_count; i++) {
        if (check_material(&desc->materials[i], error) != THRONG_OK) {
            trg_error_prefix(error, "material %u", i);
            return THRONG_ERROR_ARGUMENT;
        }
    }
    TRG_TRY(check_thresholds(desc, error));
    if (desc->impostor && check_impostor(desc, error) != THRONG_OK) {
        trg_error_prefix(error, "the impostor");
        return THRONG_ERROR_ARGUMENT;
    }
    if (desc->skin)
        TRG_TRY(trg_skin_check(desc->skin, error));
    return check_levels(desc, error);
}

throng_material throng_material_default(void) {
    return (throng_material){.base_color = {1, 1, 1, 1},
                             .roughness = 0.8F,
                             .normal_scale = 1,
                             .occlusion_strength = 1,
                             .alpha_cutoff = 0.5F};
}
