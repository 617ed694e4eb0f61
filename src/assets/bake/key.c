// Files hold these keys: after any change here, every baked file would count as stale.
#include "assets/bake/stored.h"
#include "assets/gltf/pose.h"

static void mix(uint64_t *key, uint32_t word) {
    *key = (*key ^ word) * 0x9E3779B97F4A7C15U;
    *key ^= *key >> 32;
}

static void mix_array(uint64_t *key, const void *words, size_t count) {
    uint64_t mixed = *key;
    for (size_t i = 0; i < count; i++)
        mix(&mixed, trg_little_endian((const uint8_t *)words + i * 4));
    *key = mixed;
}

static void mix_mesh(uint64_t *key, const throng_mesh *mesh) {
    const throng_array arrays[] = {mesh->positions, mesh->normals, mesh->uvs[0], mesh->uvs[1], mesh->colors};
    mix(key, mesh->material);
    mix(key, mesh->vertex_count);
    mix(key, mesh->index_count);
    for (int attribute = 0; attribute < (int)TRG_COUNT(arrays); attribute++) {
        mix(key, arrays[attribute].data != NULL);
        if (arrays[attribute].data)
            mix_array(key, arrays[attribute].data,
                      (size_t)mesh->vertex_count * trg_attribute_width(attribute));
    }
    mix_array(key, mesh->indices, mesh->index_count);
    if (mesh->joints.data) {
        mix_array(key, mesh->joints.data, (size_t)mesh->vertex_count * 2);
        mix_array(key, mesh->weights.data, (size_t)mesh->vertex_count * 4);
    }
}

static void mix_skin(uint64_t *key, const throng_skin *skin) {
    const size_t pose_words = 16 * (size_t)skin->joint_count;
    mix(key, skin->joint_count);
    if (skin->rest_pose)
        mix_array(key, skin->rest_pose, pose_words);
    for (uint32_t i = 0; i < skin->clip_count; i++) {
        const throng_clip *clip = &skin->clips[i];
        if (clip->refusal)
            continue;
        mix(key, clip->pose_count);
        mix_array(key, clip->poses, clip->pose_count * pose_words);
    }
}

static void mix_material(uint64_t *key, const trg_gltf *gltf, const trg_gltf_material *material) {
    const throng_material *values = &material->values;
    const float factors[] = {values->metallic, values->roughness, values->normal_scale,
                             values->occlusion_strength, values->alpha_cutoff};
    const uint32_t modes[] = {values->alpha_mode, values->double_sided, values->unlit};
    mix_array(key, values->base_color, 4);
    mix_array(key, values->emissive, 3);
    mix_array(key, factors, TRG_COUNT(factors));
    mix_array(key, modes, TRG_COUNT(modes));
    for (uint32_t kind = 0; kind < THRONG_MAP_COUNT; kind++) {
        if (material->images[kind] == TRG_GLTF_NONE)
            continue;
        const throng_map *map = &values->maps[kind];
        const uint32_t words[] = {kind,
                                  gltf->image_checksums[material->images[kind]],
                                  map->uv_set,
                                  map->sampler.wrap_u,
                                  map->sampler.wrap_v,
                                  map->sampler.magnify,
                                  map->sampler.minify,
                                  map->sampler.no_mipmaps};
        mix_array(key, words, TRG_COUNT(words));
        mix_array(key, map->transform, 6);
    }
}

uint64_t trg_stored_key(const trg_gltf *gltf, const trg_flat_model *flat, trg_generation generate) {
    uint64_t key = 1;
    mix(&key, generate);
    mix(&key, flat->level_count);
    for (uint32_t i = 0; i < flat->level_count; i++) {
        mix(&key, flat->levels[i].mesh_count);
        for (uint32_t k = 0; k < flat->levels[i].mesh_count; k++)
            mix_mesh(&key, &flat->levels[i].meshes[k]);
    }
    for (uint32_t i = 0; i < flat->material_count; i++)
        mix_material(&key, gltf, &gltf->materials[flat->materials[i]]);
    if (flat->skin)
        mix_skin(&key, flat->skin);
    return key;
}
