// One model's record: its added materials, its levels and its impostor. Each writer stands by its reader.
#include "assets/bake/stored.h"
#include "assets/gltf/pose.h"
#include "assets/image.h"
#include "assets/stb.h"

enum {
    MATERIAL_WORDS = 20,
    MESH_WORDS = 8, // at least
};

enum {
    IMPOSTOR_UNTRIED,
    IMPOSTOR_FOLLOWS,
    IMPOSTOR_UNSUITED,
};

// After a failure, everything reads as zero or NULL.
typedef struct input {
    trg_bytes left;
    trg_blocks *memory;
    throng_error error;
} input;

static bool has_words(input *in, uint64_t count) {
    if (count > in->left.size / 4)
        TRG_FAIL_FIRST(&in->error, THRONG_ERROR_BAD_FILE, "it needs %llu more bytes and has %zu",
                       (unsigned long long)count * 4, in->left.size);
    return in->error.code == THRONG_OK;
}

static const void *take(input *in, uint64_t words) {
    if (!has_words(in, words))
        return NULL;
    const uint8_t *start = in->left.data;
    in->left = (trg_bytes){start + words * 4, in->left.size - (size_t)words * 4};
    return start;
}

static uint32_t take_word(input *in) {
    const uint8_t *word = take(in, 1);
    return word ? trg_little_endian(word) : 0;
}

static void take_floats(input *in, float *values, size_t count) {
    const void *words = take(in, count);
    if (words)
        memcpy(values, words, count * sizeof(float));
}

static float take_float(input *in) {
    float value = 0;
    take_floats(in, &value, 1);
    return value;
}

static void put_float(trg_writer *out, float value) {
    trg_put(out, &value, sizeof value);
}

static void *allocate(input *in, size_t count, size_t size) {
    void *block = in->error.code == THRONG_OK ? trg_blocks_allocate(in->memory, count, size) : NULL;
    if (!block)
        TRG_FAIL_FIRST(&in->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu x %zu bytes", count, size);
    return block;
}

// An added material has no textures of its own, but may borrow the maps of the file's materials.
static void put_material(trg_writer *out, const throng_material *material, const throng_material *own,
                         uint32_t own_count) {
    trg_put(out, material->base_color, sizeof material->base_color);
    trg_put(out, material->emissive, sizeof material->emissive);
    put_float(out, material->metallic);
    put_float(out, material->roughness);
    put_float(out, material->normal_scale);
    put_float(out, material->occlusion_strength);
    put_float(out, material->alpha_cutoff);
    trg_put_word(out, material->alpha_mode);
    trg_put_word(out, material->double_sided);
    trg_put_word(out, material->unlit);
    for (int kind = 0; kind < THRONG_MAP_COUNT; kind++) {
        const uint64_t texture = material->maps[kind].texture.id;
        uint32_t lender = TRG_GLTF_NONE;
        for (uint32_t i = 0; texture && i < own_count; i++)
            if (own[i].maps[kind].texture.id == texture)
                lender = i;
        trg_put_word(out, lender);
    }
}

static void take_material(input *in, throng_material *material, const throng_material *own,
                          uint32_t own_count) {
    take_floats(in, material->base_color, 4);
    take_floats(in, material->emissive, 3);
    material->metallic = take_float(in);
    material->roughness = take_float(in);
    material->normal_scale = take_float(in);
    material->occlusion_strength = take_float(in);
    material->alpha_cutoff = take_float(in);
    material->alpha_mode = (throng_alpha_mode)take_word(in);
    material->double_sided = take_word(in) != 0;
    material->unlit = take_word(in) != 0;
    for (int kind = 0; kind < THRONG_MAP_COUNT; kind++) {
        const uint32_t lender = take_word(in);
        if (lender < own_count)
            material->maps[kind] = own[lender].maps[kind];
        else if (lender != TRG_GLTF_NONE)
            TRG_FAIL_FIRST(&in->error, THRONG_ERROR_BAD_FILE,
                           "a map is that of material %u, but there are only %u", lender, own_count);
    }
}

static void take_materials(input *in, throng_model_desc *model) {
    const uint32_t own = model->material_count, added = take_word(in);
    if (!has_words(in, (uint64_t)added * MATERIAL_WORDS))
        return;
    throng_material *materials = allocate(in, (size_t)own + added, sizeof *materials);
    if (!materials)
        return;
    memcpy(materials, model->materials, own * sizeof *materials);
    for (uint32_t i = 0; i < added; i++)
        take_material(in, &materials[own + i], materials, own);
    model->materials = materials;
    model->material_count += added;
}

static void put_array(trg_writer *out, throng_array array, uint32_t count, size_t size) {
    for (size_t i = 0; array.data && i < count; i++)
        trg_put(out, trg_element(array, i, size), size);
}

static void put_mesh(trg_writer *out, const throng_mesh *mesh) {
    const throng_array arrays[] = {mesh->positions, mesh->normals, mesh->uvs[0], mesh->uvs[1], mesh->colors};
    trg_put_word(out, mesh->material);
    trg_put_word(out, mesh->vertex_count);
    trg_put_word(out, trg_mesh_corners(mesh));
    for (int attribute = 0; attribute < (int)TRG_COUNT(arrays); attribute++) {
        trg_put_word(out, arrays[attribute].data != NULL);
        put_array(out, arrays[attribute], mesh->vertex_count, trg_attribute_width(attribute) * sizeof(float));
    }
    put_array(out, mesh->joints, mesh->vertex_count, 4 * sizeof(uint16_t));
    put_array(out, mesh->weights, mesh->vertex_count, 4 * sizeof(float));
    for (uint32_t i = 0; i < trg_mesh_corners(mesh); i++)
        trg_put_word(out, trg_mesh_index(mesh, i));
}

static void take_mesh(input *in, bool skinned, throng_mesh *mesh) {
    throng_array *arrays[] = {&mesh->positions, &mesh->normals, &mesh->uvs[0], &mesh->uvs[1], &mesh->colors};
    mesh->material = take_word(in);
    mesh->vertex_count = take_word(in);
    mesh->index_count = take_word(in);
    for (int attribute = 0; attribute < (int)TRG_COUNT(arrays); attribute++)
        if (take_word(in))
            arrays[attribute]->data = take(in, (uint64_t)mesh->vertex_count * trg_attribute_width(attribute));
    if (skinned) {
        mesh->joints.data = take(in, (uint64_t)mesh->vertex_count * 2);
        mesh->weights.data = take(in, (uint64_t)mesh->vertex_count * 4);
    }
    mesh->indices = take(in, mesh->index_count);
}

static void put_levels(trg_writer *out, const trg_flat_model *flat, const throng_model_desc *model) {
    trg_put_word(out, model->level_count);
    for (uint32_t i = 1; i < model->level_count; i++) {
        const throng_level *level = &model->levels[i];
        put_float(out, level->error);
        if (i < flat->level_count)
            continue;
        trg_put_word(out, level->mesh_count);
        for (uint32_t k = 0; k < level->mesh_count; k++)
            put_mesh(out, &level->meshes[k]);
    }
}

static void take_meshes(input *in, bool skinned, throng_level *level) {
    const uint32_t count = take_word(in);
    throng_mesh *meshes =
        has_words(in, (uint64_t)count * MESH_WORDS) ? allocate(in, count, sizeof *meshes) : NULL;
    for (uint32_t i = 0; meshes && i < count; i++)
        take_mesh(in, skinned, &meshes[i]);
    level->meshes = meshes;
    level->mesh_count = count;
}

static void take_levels(input *in, const trg_flat_model *flat, trg_detail *detail) {
    const uint32_t count = take_word(in);
    if (count < flat->level_count || count > THRONG_MAX_LEVELS) {
        TRG_FAIL_FIRST(&in->error, THRONG_ERROR_BAD_FILE, "it has %u levels, not %u to %d", count,
                       flat->level_count, THRONG_MAX_LEVELS);
        return;
    }
    memcpy(detail->levels, flat->levels, flat->level_count * sizeof *flat->levels);
    detail->model.level_count = count;
    for (uint32_t i = 1; i < count; i++) {
        detail->levels[i].error = take_float(in);
        if (i >= flat->level_count)
            take_meshes(in, flat->skin != NULL, &detail->levels[i]);
    }
}

static bool put_image(trg_writer *out, const uint8_t *pixels, uint32_t side) {
    trg_blocks memory = {.heap = out->heap};
    const size_t size = (size_t)side * side * 4;
    uint8_t *copy = trg_blocks_allocate(&memory, size, 1);
    trg_bytes png = {0};
    if (copy)
        png = trg_stb_encode_png(&memory, &(throng_image){side, side, memcpy(copy, pixels, size)});
    if (png.data) {
        trg_put_word(out, (uint32_t)png.size);
        trg_put(out, png.data, png.size);
        trg_put_padding(out, 0);
    }
    trg_blocks_free(&memory);
    return png.data != NULL;
}

static const uint8_t *take_image(input *in, uint64_t side) {
    const uint32_t size = take_word(in);
    const trg_bytes png = {take(in, ((uint64_t)size + 3) / 4), size};
    throng_image image = {0};
    if (!png.data || trg_image_decode(in->memory->heap, png, &image, &in->error) != THRONG_OK)
        return NULL;
    if (!trg_blocks_adopt(in->memory, image.pixels))
        TRG_FAIL_FIRST(&in->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to keep the impostor's pixels");
    if (image.width != side || image.height != side)
        TRG_FAIL_FIRST(&in->error, THRONG_ERROR_BAD_FILE,
                       "an image of the impostor is %u x %u pixels, not %llu a side", image.width,
                       image.height, (unsigned long long)side);
    return in->error.code == THRONG_OK ? image.pixels : NULL;
}

static bool put_impostor(trg_writer *out, const throng_impostor *impostor) {
    trg_put_word(out, IMPOSTOR_FOLLOWS);
    trg_put_word(out, impostor->views);
    trg_put_word(out, impostor->view_pixels);
    trg_put(out, impostor->center, sizeof impostor->center);
    put_float(out, impostor->radius);
    put_float(out, impostor->error);
    put_float(out, impostor->metallic);
    put_float(out, impostor->roughness);
    put_float(out, impostor->occlusion);
    trg_put_word(out, impostor->unlit);
    const uint32_t side = impostor->views * impostor->view_pixels;
    return put_image(out, impostor->color, side) && put_image(out, impostor->surface, side);
}

static const throng_impostor *take_impostor(input *in) {
    throng_impostor *impostor = allocate(in, 1, sizeof *impostor);
    if (!impostor)
        return NULL;
    impostor->views = take_word(in);
    impostor->view_pixels = take_word(in);
    take_floats(in, impostor->center, 3);
    impostor->radius = take_float(in);
    impostor->error = take_float(in);
    impostor->metallic = take_float(in);
    impostor->roughness = take_float(in);
    impostor->occlusion = take_float(in);
    impostor->unlit = take_word(in) != 0;
    const uint64_t side = (uint64_t)impostor->views * impostor->view_pixels;
    impostor->color = take_image(in, side);
    impostor->surface = take_image(in, side);
    return impostor;
}

throng_result trg_record_write(trg_writer *out, const trg_flat_model *flat, const trg_detail *detail,
                               throng_error *error) {
    const throng_model_desc *model = &detail->model;
    trg_put_word(out, model->material_count - flat->material_count);
    for (uint32_t i = flat->material_count; i < model->material_count; i++)
        put_material(out, &model->materials[i], model->materials, flat->material_count);
    put_levels(out, flat, model);
    if (!model->impostor)
        trg_put_word(out, detail->impostor_settled ? IMPOSTOR_UNSUITED : IMPOSTOR_UNTRIED);
    else if (!put_impostor(out, model->impostor))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to encode an impostor");
    return trg_writer_check(out, error);
}

throng_result trg_record_read(trg_bytes record, trg_flat_model *flat, const throng_material *materials,
                              trg_detail *detail, throng_error *error) {
    input in = {.left = record, .memory = &flat->memory};
    *detail = (trg_detail){.model = {.levels = detail->levels,
                                     .materials = materials,
                                     .material_count = flat->material_count,
                                     .skin = flat->skin}};
    take_materials(&in, &detail->model);
    take_levels(&in, flat, detail);
    const uint32_t impostor = take_word(&in);
    detail->impostor_settled = impostor == IMPOSTOR_FOLLOWS || impostor == IMPOSTOR_UNSUITED;
    if (impostor == IMPOSTOR_FOLLOWS)
        detail->model.impostor = take_impostor(&in);
    if (in.left.size > 0)
        TRG_FAIL_FIRST(&in.error, THRONG_ERROR_BAD_FILE, "%zu bytes are left over", in.left.size);
    if (in.error.code == THRONG_OK && trg_model_check(&detail->model, &in.error) == THRONG_OK)
        return THRONG_OK;
    if (in.error.code == THRONG_ERROR_OUT_OF_MEMORY)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "%s", in.error.message);
    return TRG_FAIL(error, THRONG_ERROR_BAD_FILE, TRG_STORED_DAMAGED "in a model's record, %s",
                    in.error.message);
}
