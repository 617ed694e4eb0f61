// Samplers, textures, materials and their images.
#include <float.h>
#include <math.h>
#include <string.h>

#include "assets/gltf/reader.h"

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static throng_wrap read_wrap(trg_reader *reader, const trg_json *json, const char *key) {
    const uint32_t wrap = trg_field_whole(reader, json, key, 0);
    if (wrap == CLAMP_TO_EDGE)
        return THRONG_WRAP_CLAMP;
    return wrap == MIRRORED_REPEAT ? THRONG_WRAP_MIRROR : THRONG_WRAP_REPEAT;
}

static throng_filter to_filter(uint32_t filter) {
    return filter == NEAREST || filter == NEAREST_MIPMAP_NEAREST || filter == NEAREST_MIPMAP_LINEAR
               ? THRONG_FILTER_NEAREST
               : THRONG_FILTER_LINEAR;
}

static void read_sampler(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    throng_sampler *sampler = item;
    const uint32_t minify = trg_field_whole(reader, json, "minFilter", 0);
    sampler->wrap_u = read_wrap(reader, json, "wrapS");
    sampler->wrap_v = read_wrap(reader, json, "wrapT");
    sampler->magnify = to_filter(trg_field_whole(reader, json, "magFilter", 0));
    sampler->minify = to_filter(minify);
    sampler->no_mipmaps = minify == NEAREST || minify == LINEAR;
}

static void read_texture(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_texture *texture = item;
    texture->image = trg_field_index(reader, json, "source", reader->gltf->image_count);
    const uint32_t sampler = trg_field_index(reader, json, "sampler", reader->sampler_count);
    if (sampler != TRG_GLTF_NONE)
        texture->sampler = reader->samplers[sampler];
}

static float clamp(double value, double low, double high) {
    return (float)fmin(fmax(value, low), high);
}

static void read_uv_transform(trg_reader *reader, const trg_json *json, float transform[6]) {
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    trg_field_numbers(reader, json, "offset", offset, 2);
    trg_field_numbers(reader, json, "scale", scale, 2);
    const double angle = trg_field_number(reader, json, "rotation", 0);
    const double entries[6] = {cos(angle) * scale[0],  sin(angle) * scale[1], offset[0],
                               -sin(angle) * scale[0], cos(angle) * scale[1], offset[1]};
    bool all_zero = true;
    for (int i = 0; i < 6; i++) {
        transform[i] = clamp(entries[i], -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE);
        all_zero &= transform[i] == 0;
    }
    // To a throng_map, all zeros would mean no transform, not the corner of the image.
    if (all_zero)
        transform[2] = FLT_MIN;
}

// A material can read any two of a mesh's TEXCOORD attributes.
static uint32_t choose_uv_set(trg_reader *reader, trg_gltf_material *material, uint32_t texcoord) {
    const uint32_t set =
        material->texcoords[0] == TRG_GLTF_NONE || material->texcoords[0] == texcoord ? 0 : 1;
    if (material->texcoords[set] != TRG_GLTF_NONE && material->texcoords[set] != texcoord)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "it reads TEXCOORD_%u, %u and %u; the limit is two sets",
                        material->texcoords[0], material->texcoords[1], texcoord);
    material->texcoords[set] = texcoord;
    return set;
}

// Returns the map's JSON, if any.
static const trg_json *read_map(trg_reader *reader, const trg_json *parent, const char *key,
                                trg_gltf_material *material, throng_map_kind kind) {
    const trg_json *json = trg_field(reader, parent, key, TRG_JSON_OBJECT);
    if (!json)
        return NULL;
    trg_field_require(reader, json, "index");
    const uint32_t index = trg_field_index(reader, json, "index", reader->texture_count);
    if (index != TRG_GLTF_NONE && reader->textures[index].image != TRG_GLTF_NONE) {
        throng_map *map = &material->values.maps[kind];
        const trg_json *transform = trg_field_extension(reader, json, "KHR_texture_transform");
        const uint32_t texcoord = trg_field_whole(reader, json, "texCoord", 0);
        material->images[kind] = reader->textures[index].image;
        map->sampler = reader->textures[index].sampler;
        map->uv_set =
            choose_uv_set(reader, material, trg_field_whole(reader, transform, "texCoord", texcoord));
        if (transform)
            read_uv_transform(reader, transform, map->transform);
    }
    if (!trg_reader_ok(reader))
        trg_error_prefix(&reader->error, "%s", key);
    return json;
}

static throng_alpha_mode read_alpha_mode(trg_reader *reader, const trg_json *json) {
    const char *mode = trg_field_text(reader, json, "alphaMode", "OPAQUE");
    if (strcmp(mode, "MASK") == 0)
        return THRONG_ALPHA_MASK;
    if (strcmp(mode, "BLEND") == 0)
        return THRONG_ALPHA_BLEND;
    if (strcmp(mode, "OPAQUE") != 0)
        TRG_MALFORMED(reader, "alphaMode \"%s\" is unknown", mode);
    return THRONG_ALPHA_OPAQUE;
}

static void read_lit_parts(trg_reader *reader, const trg_json *json, const trg_json *pbr,
                           trg_gltf_material *material) {
    throng_material *values = &material->values;
    const trg_json *normal = read_map(reader, json, "normalTexture", material, THRONG_MAP_NORMAL);
    read_map(reader, pbr, "metallicRoughnessTexture", material, THRONG_MAP_METALLIC_ROUGHNESS);
    const trg_json *occlusion = read_map(reader, json, "occlusionTexture", material, THRONG_MAP_OCCLUSION);
    read_map(reader, json, "emissiveTexture", material, THRONG_MAP_EMISSIVE);
    values->normal_scale =
        clamp(trg_field_number(reader, normal, "scale", 1), -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE);
    values->occlusion_strength = clamp(trg_field_number(reader, occlusion, "strength", 1), 0, 1);

    double emissive[3] = {0, 0, 0};
    trg_field_numbers(reader, json, "emissiveFactor", emissive, 3);
    const trg_json *glow = trg_field_extension(reader, json, "KHR_materials_emissive_strength");
    const double strength = trg_field_number(reader, glow, "emissiveStrength", 1);
    for (int i = 0; i < 3; i++)
        values->emissive[i] = clamp(emissive[i] * strength, 0, TRG_MAX_MAGNITUDE);
}

// With no JSON, glTF's default material.
static void read_material(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_material *material = item;
    throng_material *values = &material->values;
    material->texcoords[0] = material->texcoords[1] = TRG_GLTF_NONE;
    for (int kind = 0; kind < THRONG_MAP_COUNT; kind++)
        material->images[kind] = TRG_GLTF_NONE;

    const trg_json *pbr = trg_field(reader, json, "pbrMetallicRoughness", TRG_JSON_OBJECT);
    double color[4] = {1, 1, 1, 1};
    trg_field_numbers(reader, pbr, "baseColorFactor", color, 4);
    for (int i = 0; i < 4; i++)
        values->base_color[i] = clamp(color[i], 0, 1);
    values->metallic = clamp(trg_field_number(reader, pbr, "metallicFactor", 1), 0, 1);
    values->roughness = clamp(trg_field_number(reader, pbr, "roughnessFactor", 1), 0, 1);
    values->alpha_mode = read_alpha_mode(reader, json);
    values->alpha_cutoff = clamp(trg_field_number(reader, json, "alphaCutoff", 0.5), 0, TRG_MAX_MAGNITUDE);
    values->double_sided = trg_field_flag(reader, json, "doubleSided");
    values->unlit = trg_field_extension(reader, json, "KHR_materials_unlit") != NULL;
    read_map(reader, pbr, "baseColorTexture", material, THRONG_MAP_BASE_COLOR);
    read_lit_parts(reader, values->unlit ? NULL : json, values->unlit ? NULL : pbr, material);
}

void trg_read_materials(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    const trg_json *root = reader->root;
    gltf->images =
        trg_field_list(reader, root, "images", sizeof(throng_image), NULL, NULL, &gltf->image_count);
    reader->samplers = trg_field_list(reader, root, "samplers", sizeof(throng_sampler), read_sampler, NULL,
                                      &reader->sampler_count);
    reader->textures = trg_field_list(reader, root, "textures", sizeof(trg_gltf_texture), read_texture, NULL,
                                      &reader->texture_count);
    gltf->materials = trg_field_list(reader, root, "materials", sizeof(trg_gltf_material), read_material,
                                     NULL, &gltf->material_count);
    gltf->material_scratch =
        trg_reader_allocate(reader, &gltf->memory, (size_t)gltf->material_count + 1, sizeof(uint32_t));
    if (gltf->material_scratch)
        read_material(reader, NULL, &gltf->materials[gltf->material_count], NULL);
}
