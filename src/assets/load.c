// The calls that take a glTF file to the GPU.
#include "assets/bake/stored.h"
#include "assets/handedness.h"
#include "assets/impostor.h"
#include "gpu/gpu.h"

enum {
    CUTOUT = THRONG_TEXTURE_DATA + 1, // beside the contents: colour with fewer mipmaps
    TEXTURE_KINDS,
    SMALLEST_CUTOUT_SIDE = 32,
};

typedef struct loader {
    throng_context *context;
    trg_heap *heap;
    trg_gltf_source from;
    throng_load_options options;
    trg_gltf gltf;
    throng_texture *textures; // for each image, one of each kind; made when first needed
    bool bakes;               // the model at hand is worth an impostor
    throng_error error;       // set by failures that the context has not heard of
} loader;

static throng_result out_of_memory(loader *load) {
    return TRG_FAIL(&load->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to load it");
}

static throng_result begin(loader *load, throng_context *context, trg_gltf_source from,
                           const throng_load_options *options) {
    *load = (loader){
        .context = context,
        .heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY),
        .from = from,
        .options = options ? *options : (throng_load_options){0},
    };
    if (!from.path && !from.memory.data)
        return TRG_FAIL(&load->error, THRONG_ERROR_ARGUMENT, "the glTF file's path or data is NULL");
    from.files = load->options.files;
    from.folder = load->options.folder;
    from.with_animations = from.as_one_model && !load->options.no_animation;
    from.largest_texture = throng_context_device(context).max_texture_size;
    TRG_TRY(trg_gltf_read(load->heap, &from, &load->gltf, &load->error));
    if (load->gltf.shape_count == 0 && load->gltf.has_points_or_lines)
        return TRG_FAIL(&load->error, THRONG_ERROR_UNSUPPORTED,
                        "its scene has only points or lines, and models are made of triangles");
    load->textures = trg_blocks_allocate(&load->gltf.memory, load->gltf.image_count,
                                         TEXTURE_KINDS * sizeof(throng_texture));
    return load->textures ? THRONG_OK : out_of_memory(load);
}

// Models keep the textures that they use.
static throng_result end(loader *load, throng_result result) {
    for (size_t i = 0; load->textures && i < (size_t)load->gltf.image_count * TEXTURE_KINDS; i++)
        if (load->textures[i].id)
            throng_texture_destroy(load->context, load->textures[i]);
    trg_gltf_free(&load->gltf);
    if (load->error.code != THRONG_OK) {
        if (load->from.path)
            trg_error_prefix(&load->error, "%s", load->from.path);
        trg_report(load->context, &load->error);
    }
    return result;
}

static throng_texture_content content_of(const throng_material *material, int kind) {
    if (kind == THRONG_MAP_BASE_COLOR && material->alpha_mode != THRONG_ALPHA_OPAQUE)
        return THRONG_TEXTURE_COLOR;
    if (kind == THRONG_MAP_BASE_COLOR || kind == THRONG_MAP_EMISSIVE)
        return THRONG_TEXTURE_OPAQUE;
    return THRONG_TEXTURE_DATA;
}

// Triangles are often trimmed to the leaves on them. Smaller mipmaps would spread the leaves' alpha outside
// the triangles, and thin far foliage out.
static uint32_t cutout_levels(const throng_image *image) {
    uint32_t count = 1;
    while (TRG_MAX(image->width, image->height) >> count >= SMALLEST_CUTOUT_SIDE)
        count++;
    return count;
}

static throng_result find_texture(loader *load, uint32_t index, throng_texture_content content, bool masked,
                                  throng_texture *found) {
    const bool cutout = masked && content == THRONG_TEXTURE_COLOR;
    throng_texture *texture =
        &load->textures[(size_t)index * TEXTURE_KINDS + (cutout ? (size_t)CUTOUT : (size_t)content)];
    if (!texture->id) {
        const throng_image *image = &load->gltf.images[index];
        const throng_texture_desc desc = {.width = image->width,
                                          .height = image->height,
                                          .pixels = image->pixels,
                                          .content = content,
                                          .max_levels = cutout ? cutout_levels(image) : 0};
        *texture = throng_texture_create(load->context, &desc);
    }
    *found = *texture;
    return texture->id ? THRONG_OK : throng_last_error(load->context)->code;
}

static throng_result give_textures(loader *load, const trg_gltf_material *from, throng_material *material) {
    for (int kind = 0; kind < THRONG_MAP_COUNT; kind++)
        if (from->images[kind] != TRG_GLTF_NONE)
            TRG_TRY(find_texture(load, from->images[kind], content_of(material, kind),
                                 material->alpha_mode == THRONG_ALPHA_MASK, &material->maps[kind].texture));
    return THRONG_OK;
}

// Levels are made, and stored, in the file's own axes.
static throng_result change_hand(loader *load, trg_flat_model *flat, throng_model_desc *model) {
    TRG_TRY(trg_model_check(model, &load->error));
    return trg_model_change_hand(&flat->memory, model) ? THRONG_OK : out_of_memory(load);
}

static throng_result create_from_flat(loader *load, trg_flat_model *flat, trg_generation generate,
                                      throng_model *model) {
    throng_material *materials;
    throng_material_images *images;
    if (!trg_flat_model_materials(&load->gltf, flat, &materials, &images))
        return out_of_memory(load);
    for (uint32_t i = 0; i < flat->material_count; i++)
        TRG_TRY(give_textures(load, &load->gltf.materials[flat->materials[i]], &materials[i]));

    trg_detail detail;
    throng_result result =
        trg_detail_load(&load->gltf, flat, materials, images,
                        load->options.no_levels ? TRG_GENERATE_NONE : generate, &detail, &load->error);
    if (result == THRONG_OK && load->options.left_handed)
        result = change_hand(load, flat, &detail.model);
    if (result == THRONG_OK) {
        const bool wanted = load->bakes && !load->options.no_levels && !load->options.no_impostor;
        if (!wanted)
            detail.model.impostor = NULL;
        *model = wanted && !detail.impostor_settled
                     ? trg_model_create_baking(load->context, &detail.model, images, flat->material_count)
                     : throng_model_create(load->context, &detail.model);
        if (!model->id)
            result = throng_last_error(load->context)->code;
    }
    trg_levels_free(load->heap, detail.generated);
    return result;
}

static throng_result create_model(loader *load, const trg_gltf_placement *placements, uint32_t count,
                                  bool animated, trg_generation generate, throng_model *model) {
    if (count == 0)
        return TRG_FAIL(&load->error, THRONG_ERROR_BAD_FILE, "its scene has no triangles");
    trg_flat_model flat;
    TRG_TRY(animated ? trg_gltf_flatten_animated(&load->gltf, &flat, &load->error)
                     : trg_gltf_flatten(&load->gltf, placements, count, &flat, &load->error));
    const throng_result result = create_from_flat(load, &flat, generate, model);
    trg_flat_model_free(&flat);
    return result;
}

static throng_model load_model(throng_context *context, trg_gltf_source from,
                               const throng_load_options *options) {
    throng_model model = {0};
    if (!context)
        return model;
    loader load;
    from.as_one_model = true;
    throng_result result = begin(&load, context, from, options);
    load.bakes = true;
    if (result == THRONG_OK)
        result = create_model(&load, load.gltf.placements, load.gltf.placement_count,
                              !load.options.no_animation, TRG_GENERATE_BEST, &model);
    end(&load, result);
    return model;
}

throng_model throng_model_load(throng_context *context, const char *path,
                               const throng_load_options *options) {
    return load_model(context, (trg_gltf_source){.path = path}, options);
}

throng_model throng_model_load_memory(throng_context *context, const void *data, size_t size,
                                      const throng_load_options *options) {
    return load_model(context, (trg_gltf_source){.memory = {data, size}}, options);
}

// In the order of the placements, and so by shape.
static throng_result list_matrices(loader *load, float *matrices) {
    for (uint32_t i = 0; i < load->gltf.placement_count; i++) {
        const trg_gltf_placement *placement = &load->gltf.placements[i];
        for (uint32_t k = 0; k < placement->copies.count; k++, matrices += 16) {
            TRG_TRY(trg_gltf_instance_matrix(placement, k, matrices, &load->error));
            if (load->options.left_handed)
                trg_matrix_change_hand(matrices);
        }
    }
    return THRONG_OK;
}

// Takes back what it has added when it fails.
static throng_result add_instances(const trg_gltf *gltf, throng_scene *scene, const throng_model *models,
                                   const float *matrices, throng_instance *handles) {
    size_t added = 0;
    for (uint32_t i = 0; i < gltf->shape_count; i++) {
        const throng_instances instances = {.count = (size_t)gltf->shapes[i].instance_count,
                                            .matrices.data = matrices + added * 16};
        const throng_result result = throng_scene_add_many(scene, models[i], &instances, handles + added);
        if (result != THRONG_OK) {
            throng_scene_remove_many(scene, (throng_array){.data = handles}, added);
            return result;
        }
        added += instances.count;
    }
    return THRONG_OK;
}

static throng_result fill_scene(loader *load, throng_scene *scene) {
    trg_gltf *gltf = &load->gltf;
    throng_model *models = trg_blocks_allocate(&gltf->memory, gltf->shape_count, sizeof *models);
    float *matrices = trg_blocks_allocate(&gltf->memory, (size_t)gltf->instance_count, 16 * sizeof(float));
    throng_instance *handles =
        trg_blocks_allocate(&gltf->memory, (size_t)gltf->instance_count, sizeof *handles);
    if (!models || !matrices || !handles)
        return out_of_memory(load);
    throng_result result = list_matrices(load, matrices);
    for (uint32_t i = 0; i < gltf->shape_count && result == THRONG_OK; i++) {
        const trg_gltf_placement alone = trg_gltf_alone(i);
        load->bakes = trg_is_worth_an_impostor(&gltf->shapes[i]);
        result = create_model(load, &alone, 1, false, trg_generation_for(gltf, &gltf->shapes[i]), &models[i]);
    }
    if (result == THRONG_OK)
        result = add_instances(gltf, scene, models, matrices, handles);
    // Instances keep their models.
    for (uint32_t i = 0; i < gltf->shape_count && models[i].id; i++)
        throng_model_destroy(load->context, models[i]);
    return result;
}

static throng_result load_scene(throng_scene *scene, trg_gltf_source from,
                                const throng_load_options *options) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    loader load;
    from.as_scene = true;
    const throng_result result = begin(&load, throng_scene_context(scene), from, options);
    return end(&load, result == THRONG_OK ? fill_scene(&load, scene) : result);
}

throng_result throng_scene_load(throng_scene *scene, const char *path, const throng_load_options *options) {
    return load_scene(scene, (trg_gltf_source){.path = path}, options);
}

throng_result throng_scene_load_memory(throng_scene *scene, const void *data, size_t size,
                                       const throng_load_options *options) {
    return load_scene(scene, (trg_gltf_source){.memory = {data, size}}, options);
}
