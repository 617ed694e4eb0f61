// Models: meshes, materials and detail levels, ready to be drawn many times.
#ifndef THRONG_MODEL_H
#define THRONG_MODEL_H

#include <throng/shading.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_LEVELS = 16,
    THRONG_MAX_MODELS = 32768,      // alive at once in a context
    THRONG_MAX_TRIANGLES = 1 << 26, // in all levels of one model
    THRONG_MAX_JOINTS = 65535,
    THRONG_MAX_CLIPS = 4095,
    THRONG_MAX_POSED_JOINTS = 1 << 21, // a model's joints times the poses of all its clips
};

typedef struct throng_model {
    uint64_t id;
} throng_model;

typedef enum throng_map_kind {
    THRONG_MAP_BASE_COLOR,
    THRONG_MAP_NORMAL,             // tangent space, green up
    THRONG_MAP_METALLIC_ROUGHNESS, // roughness in green, metal in blue
    THRONG_MAP_OCCLUSION,          // in red
    THRONG_MAP_EMISSIVE,
    THRONG_MAP_COUNT
} throng_map_kind;

typedef struct throng_map {
    throng_texture texture; // optional
    throng_sampler sampler;
    uint32_t uv_set; // 0 or 1
    // u' = t[0] u + t[1] v + t[2] and v' = t[3] u + t[4] v + t[5]. All zeros leaves them unchanged.
    float transform[6];
} throng_map;

typedef enum throng_alpha_mode {
    THRONG_ALPHA_OPAQUE = 0,
    THRONG_ALPHA_MASK,  // drawn where alpha is at least `alpha_cutoff`
    THRONG_ALPHA_BLEND, // drawn after everything opaque in the scene
} throng_alpha_mode;

// glTF's metallic-roughness material, in linear colour. Zero is a real value for most of these, so start
// from throng_material_default.
typedef struct throng_material {
    float base_color[4];
    float emissive[3];
    float metallic, roughness; // 0 to 1
    float normal_scale, occlusion_strength;
    throng_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
    throng_map maps[THRONG_MAP_COUNT];
} throng_material;

// White, opaque, not metal, roughness 0.8, cutoff 0.5, maps at full strength.
throng_material throng_material_default(void);

// Triangles of one material, counter-clockwise from the front in right-handed axes.
typedef struct throng_mesh {
    uint32_t vertex_count;
    throng_array positions; // 3 floats
    throng_array normals;   // 3 floats; absent: flat shading
    throng_array uvs[2];    // 2 floats, with v = 0 at the top of the image; optional
    throng_array colors;    // 4 floats, linear RGBA from 0 to 1; optional
    const void *indices;    // absent: every three vertices make a triangle
    uint32_t index_count;   // a multiple of 3
    uint32_t index_size;    // 2 or 4 bytes; default 4
    uint32_t material;      // index into the model's materials
    // For a model with a skin. Absent, the mesh follows joint 0.
    throng_array joints;  // 4 uint16_t
    throng_array weights; // 4 floats from 0, not all zeros; they are scaled to add up to 1
} throng_mesh;

// One level of detail. Level 0 is the finest and ignores `error` and `distance`. All later levels of a model
// set the same one of the two, never smaller than the level before. A level without meshes draws nothing.
typedef struct throng_level {
    const throng_mesh *meshes;
    uint32_t mesh_count;
    float error;    // how far it strays from level 0, in model units; used once that looks small enough
    float distance; // used from this many world units between the eye and the centre of the model's box
} throng_level;

// Pictures of a model from all around, drawn in place of it from afar. docs/impostors.md gives their layout.
typedef struct throng_impostor {
    uint32_t views;       // along each side of the images: 2 to 32
    uint32_t view_pixels; // along each side of a view: a power of two from 4 to 128
    // Square RGBA images with views * view_pixels pixels a side, 8 bits each, top row first, tightly packed.
    const uint8_t *color;   // sRGB base colour, with straight coverage as alpha
    const uint8_t *surface; // the normal in the model's axes, with depth as alpha; 0 to 255 stand for -1 to 1
    float center[3], radius;              // the sphere that each view frames, in model units
    float error;                          // as a level's; above 0
    float metallic, roughness, occlusion; // of the whole model, 0 to 1
    bool unlit;
} throng_impostor;

// A pose is a matrix for each joint, which takes the meshes' vertices to their places in the model: 16
// floats, affine, as in throng_transform.
typedef struct throng_clip {
    const char *name;    // UTF-8; optional
    uint32_t pose_count; // at least 1
    const float
        *times; // seconds, from 0 and never falling; the last is its length, and two alike make a jump
    const float *poses;  // one after another; between them, matrices change linearly
    const char *refusal; // set for a clip that is listed but cannot be played, to say why; it needs no poses
} throng_clip;

typedef struct throng_skin {
    uint32_t joint_count;   // from 1
    const float *rest_pose; // shown when nothing plays; absent: identities
    const throng_clip *clips;
    uint32_t clip_count;
} throng_skin;

typedef struct throng_model_desc {
    const throng_level *levels;
    uint32_t level_count;             // 1 to THRONG_MAX_LEVELS
    const throng_material *materials; // absent: the default material alone
    uint32_t material_count;
    const throng_impostor
        *impostor; // optional, and not with distances; left out once the context has no room
    // Optional; see <throng/animation.h>. Levels' and impostors' errors are then those of their worst pose.
    const throng_skin *skin;
} throng_model_desc;

// Copies the levels as given. To have levels generated, see throng_model_generate in <throng/assets.h>.
throng_model throng_model_create(throng_context *context, const throng_model_desc *desc);

// The handle goes stale at once. Instances of the model keep drawing, and it is freed with the last of them.
throng_result throng_model_destroy(throng_context *context, throng_model model);

// Draws all the model's instances with this shading from now on, or with the default look for the null
// handle.
throng_result throng_model_set_shading(throng_context *context, throng_model model, throng_shading shading);

typedef struct throng_model_info {
    float min[3], max[3]; // level 0's box, in model units and in the rest pose
    uint32_t material_count;
    uint32_t level_count;
    struct {
        uint32_t triangles;
        float error, distance;
    } levels[THRONG_MAX_LEVELS];
    uint32_t joint_count, clip_count; // 0 without a skin
    float impostor_error;             // 0 when it has no impostor
    size_t impostor_bytes;            // what that takes of throng_context_desc.impostor_bytes
} throng_model_info;

throng_result throng_model_get_info(throng_context *context, throng_model model, throng_model_info *info);

#ifdef __cplusplus
}
#endif
#endif
