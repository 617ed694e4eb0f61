// Files and generated detail levels. In the throng-assets library.
#ifndef THRONG_ASSETS_H
#define THRONG_ASSETS_H

#include <throng/animation.h>
#include <throng/files.h>
#include <throng/scene.h>
#include <throng/target.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_load_options {
    bool no_levels; // generate no detail levels, and no impostor
    bool no_impostor;
    bool no_animation; // a model without a skin or clips, in the file's rest pose
    // For files in memory: the folder that holds the buffers and images they name. Without it, a file that
    // names any is an error.
    const char *folder;
    // For a left-handed world, as with DirectXMath's LH matrices. glTF is right-handed and would show
    // mirrored there, so this negates its z: what faced +z faces -z.
    bool left_handed;
    const throng_files *files; // optional
} throng_load_options;

// Paths are UTF-8. `options` may be NULL. Memory is read during the call and not kept. A call that ends in
// _from reads through `files`, which may be NULL.

// A .gltf or .glb file's whole default scene as one model, with generated detail levels. A file with
// animations gives a model with a clip for each.
throng_model throng_model_load(throng_context *context, const char *path, const throng_load_options *options);
throng_model throng_model_load_memory(throng_context *context, const void *data, size_t size,
                                      const throng_load_options *options);

// Adds a file's default scene to `scene`: a model for each mesh, an instance for each place it stands in.
// They are in the rest pose, and have no clips.
throng_result throng_scene_load(throng_scene *scene, const char *path, const throng_load_options *options);
throng_result throng_scene_load_memory(throng_scene *scene, const void *data, size_t size,
                                       const throng_load_options *options);

// As throng_model_create for a description with one level, from which the coarser ones are generated.
throng_model throng_model_generate(throng_context *context, const throng_model_desc *desc);

// Writes a .gltf or .glb file, with all its buffers and images, as one .glb file that also holds its levels
// and impostors, so that loading need not generate them. Needs no GPU. The file is written whole or not at
// all, and may replace the input.
throng_result throng_model_bake(const char *path, const char *out_path, throng_error *error);
throng_result throng_model_bake_from(const throng_files *files, const char *path, const char *out_path,
                                     throng_error *error); // always writes to disk

typedef enum throng_bake_state {
    THRONG_BAKE_NONE,
    THRONG_BAKE_CURRENT,
    THRONG_BAKE_STALE, // edited since, or baked by a newer release: loading generates what it cannot use
} throng_bake_state;

// What a glTF file's default scene holds.
typedef struct throng_gltf_info {
    uint32_t meshes, materials, images;
    uint64_t instances; // places where a mesh stands
    uint64_t triangles; // taking each mesh once
    float min[3], max[3];
    throng_bake_state baked;
    uint32_t clips;
    uint32_t joints; // of the model that throng_model_load makes; 0 without clips, or with too many
} throng_gltf_info;

// Reads and checks a file, without a GPU.
throng_result throng_gltf_inspect(const char *path, throng_gltf_info *info, throng_error *error);
throng_result throng_gltf_inspect_from(const throng_files *files, const char *path, throng_gltf_info *info,
                                       throng_error *error);

// Calls `visit` for each clip that throng_model_load would give, in order. A clip's strings last for that
// call.
typedef void throng_clip_visitor(void *user, const throng_clip_info *clip);
throng_result throng_gltf_list_clips(const char *path, throng_clip_visitor *visit, void *user,
                                     throng_error *error);
throng_result throng_gltf_list_clips_from(const throng_files *files, const char *path,
                                          throng_clip_visitor *visit, void *user, throng_error *error);

typedef struct throng_image {
    uint32_t width, height;
    uint8_t *pixels; // RGBA, 8 bits each, straight alpha, top row first, tightly packed
} throng_image;

// The pixels of a material's maps; NULL where it has no such map, or they are not at hand.
typedef struct throng_material_images {
    const throng_image *of[THRONG_MAP_COUNT];
} throng_material_images;

// As throng_model_generate, but it can see the textures: foliage keeps its density in the coarser levels, and
// the model can get an impostor. `images` has one entry for each material, and is not kept.
throng_model throng_model_generate_textured(throng_context *context, const throng_model_desc *desc,
                                            const throng_material_images *images);

// Decodes a PNG, JPEG or TGA file. Free the result with throng_image_free.
throng_result throng_image_load(const char *path, throng_image *image, throng_error *error);
throng_result throng_image_load_from(const throng_files *files, const char *path, throng_image *image,
                                     throng_error *error);
void throng_image_free(throng_image *image);

// Writes a PNG file, whole or not at all.
throng_result throng_image_save(const char *path, const throng_image *image, throng_error *error);

// The same for what has been drawn to a target. It ends the frame and waits for the GPU, as throng_finish
// does; throng_target_read does neither.
throng_result throng_target_save(throng_context *context, throng_target target, const char *path);

#ifdef __cplusplus
}
#endif
#endif
