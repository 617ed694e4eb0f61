// A glTF file as plain structs, checked, with no GPU. All of its objects are described; data is read and
// decoded only for those that its default scene draws.
#ifndef TRG_ASSETS_GLTF_GLTF_H
#define TRG_ASSETS_GLTF_GLTF_H

#include <throng/assets.h>

#include "assets/blocks.h"
#include "assets/files.h"
#include "assets/gltf/affine.h"
#include "scene/model_check.h"

#define TRG_GLTF_NONE UINT32_MAX
#define TRG_GLTF_MAX_DECODED_BYTES ((uint64_t)4 << 30) // buffers, accessors and pixels together

enum {

    // In all the models made from one file. Generated levels get the other half.
    TRG_GLTF_MAX_TRIANGLES = THRONG_MAX_TRIANGLES / 2,
    TRG_GLTF_MAX_INSTANCES = 50000000,
    TRG_GLTF_MAX_LEVEL_NODES = 4000000,       // under MSFT_lod, counted at each use
    TRG_GLTF_MAX_JOINT_SETS = 8,              // of four joints each
    TRG_GLTF_MAX_KEYS = 1 << 25,              // in all channels of all animations
    TRG_GLTF_MAX_TARGETS = THRONG_MAX_JOINTS, // nodes that those channels name
};

typedef struct trg_gltf_accessor {
    uint32_t count, components;
    float *values;      // finite, tightly packed; NULL until decoded
    uint32_t *integers; // the same, for use as indices
} trg_gltf_accessor;

typedef struct trg_gltf_material {
    throng_material values;            // without texture handles
    uint32_t images[THRONG_MAP_COUNT]; // or TRG_GLTF_NONE
    uint32_t texcoords[2];             // the n of the TEXCOORD_n behind each of its UV sets, or TRG_GLTF_NONE
    bool reached, used;                // as for meshes
} trg_gltf_material;

typedef enum trg_gltf_attribute {
    TRG_GLTF_POSITION,
    TRG_GLTF_NORMAL,
    TRG_GLTF_UV0, // only those that the material reads
    TRG_GLTF_UV1,
    TRG_GLTF_COLOR, // 3 or 4 components
    TRG_GLTF_ATTRIBUTE_COUNT
} trg_gltf_attribute;

// Each is NULL, or as long as the primitive's positions.
typedef struct trg_gltf_attributes {
    trg_gltf_accessor *of[TRG_GLTF_ATTRIBUTE_COUNT];
} trg_gltf_attributes;

typedef struct trg_gltf_primitive {
    trg_gltf_attributes attributes;
    trg_gltf_attributes *targets; // morph targets
    uint32_t target_count;
    trg_gltf_accessor *joints[TRG_GLTF_MAX_JOINT_SETS], *weights[TRG_GLTF_MAX_JOINT_SETS];
    uint32_t joint_sets;
    uint32_t material;
    uint32_t mode;
    trg_gltf_accessor *file_indices; // optional
    uint32_t triangle_count;
    // Once decoded, a list of triangles over the vertices in use: primitives may share far longer accessors.
    uint32_t *indices;  // into `vertices`
    uint32_t *vertices; // into the accessors
    uint32_t vertex_count;
} trg_gltf_primitive;

// Morph weights. The count is 0 when they are all zero.
typedef struct trg_gltf_weights {
    const double *values;
    uint32_t count, checksum;
} trg_gltf_weights;

typedef struct trg_gltf_mesh {
    trg_gltf_primitive *primitives; // those that have triangles
    uint32_t primitive_count;
    uint64_t triangle_count;
    trg_gltf_weights weights;
    bool has_points_or_lines;
    bool reached; // by the default scene, as far as is known before it is laid out
    bool used, used_at_full_detail;
    uint32_t joints_needed; // once decoded: the highest joint that has any weight, plus one
} trg_gltf_mesh;

typedef struct trg_gltf_skin {
    uint32_t *joints; // nodes
    uint32_t joint_count;
    trg_gltf_accessor *inverse_binds; // optional
    trg_affine64 *rest_pose;          // once decoded: from the mesh to the world, for each joint
} trg_gltf_skin;

// EXT_mesh_gpu_instancing.
typedef struct trg_gltf_copies {
    uint32_t count;                                       // 1 without the extension
    trg_gltf_accessor *translations, *rotations, *scales; // each optional
} trg_gltf_copies;

typedef enum trg_gltf_path {
    TRG_GLTF_TRANSLATION,
    TRG_GLTF_ROTATION,
    TRG_GLTF_SCALE,
    TRG_GLTF_PATH_COUNT
} trg_gltf_path;

typedef struct trg_gltf_trs {
    double of[TRG_GLTF_PATH_COUNT][4];
} trg_gltf_trs;

typedef struct trg_gltf_transform {
    trg_gltf_trs rest; // unless it has a matrix
    trg_affine64 local, world;
    bool has_matrix;
} trg_gltf_transform;

// Small, since all are read before the limits can be checked.
typedef struct trg_gltf_node {
    trg_gltf_transform *transform; // read after that
    uint32_t parent;               // or TRG_GLTF_NONE
    uint32_t child_count;
    uint32_t *children;
    uint32_t order, tree_size; // it and its descendants are this run of trg_gltf.node_order
    trg_gltf_mesh *mesh;       // optional
    trg_gltf_skin *skin;       // optional
    trg_gltf_weights weights;  // its own, or else its mesh's
    const trg_gltf_copies *copies;
    uint32_t *coarser; // MSFT_lod: the nodes that replace it
    uint32_t coarser_count;
} trg_gltf_node;

typedef enum trg_gltf_interpolation {
    TRG_GLTF_LINEAR,
    TRG_GLTF_STEP,
    TRG_GLTF_CUBIC, // each key has an in-tangent, a value and an out-tangent
} trg_gltf_interpolation;

typedef struct trg_gltf_channel {
    uint32_t node;
    trg_gltf_path path;
    trg_gltf_interpolation interpolation;
    trg_gltf_accessor *times, *values; // at least one key; times never fall
} trg_gltf_channel;

typedef struct trg_gltf_animation {
    const char *name;
    const char *refusal;        // why it cannot be played, if so; it then has no channels
    trg_gltf_channel *channels; // those that take their node from its rest pose
    uint32_t channel_count;
    float seconds;
} trg_gltf_animation;

// A node's mesh within a shape.
typedef struct trg_gltf_piece {
    const trg_gltf_node *node;
    trg_affine64 transform; // not for skinned primitives: a shape that has any lies in world space
    trg_gltf_copies copies;
} trg_gltf_piece;

typedef struct trg_gltf_level {
    trg_gltf_piece *pieces;
    uint32_t piece_count;
} trg_gltf_level;

// What becomes one model in a scene: a posed mesh, or a node's tree with its MSFT_lod stand-ins.
typedef struct trg_gltf_shape {
    trg_gltf_level *levels;
    uint32_t level_count;
    uint32_t first_placement, placement_count;
    uint64_t instance_count;
} trg_gltf_shape;

typedef struct trg_gltf_placement {
    uint32_t shape;
    trg_affine64 transform;
    trg_gltf_copies copies;
    const trg_gltf_node *node; // that stands here: the shape's pieces may name others like it
} trg_gltf_placement;

typedef struct trg_gltf {
    trg_blocks memory;
    trg_gltf_accessor *accessors;
    throng_image *images;         // pixels are NULL in those not used
    uint32_t *image_checksums;    // CRC-32 of the used images' files
    trg_gltf_material *materials; // the default material follows the file's own
    trg_gltf_mesh *meshes;
    trg_gltf_skin *skins;
    trg_gltf_node *nodes;
    uint32_t accessor_count, image_count, material_count, mesh_count, skin_count, node_count;
    uint32_t *node_order; // depth first, parents before children

    // The default scene. Placements are sorted by shape.
    trg_gltf_shape *shapes;
    trg_gltf_placement *placements;
    uint32_t shape_count, placement_count;
    uint64_t instance_count;
    bool has_points_or_lines; // which are left out

    trg_gltf_animation *animations;
    uint32_t animation_count;
    uint32_t most_posed_joints;   // that its clips may take
    throng_error animation_error; // damage that only matters to those who want the animations

    bool was_baked;
    const uint8_t *stored; // checked baked data, or NULL if there is none of a known version

    uint32_t *material_scratch; // one for each material and the default, for flattening
} trg_gltf;

typedef struct trg_gltf_source {
    const throng_files *files; // optional
    const char *path;          // or else these two
    trg_bytes memory;
    const char *folder; // holds the files that it names; optional

    // What it is wanted for, so that a file past the limits of that use is refused before it is decoded.
    bool as_scene, as_one_model, with_animations;
    uint32_t largest_texture; // pixels a side, or 0
} trg_gltf_source;

// On failure there is nothing to free.
throng_result trg_gltf_read(trg_heap *heap, const trg_gltf_source *source, trg_gltf *gltf,
                            throng_error *error);

// A file's contents and the name of its folder. Free both with trg_free, after a failure too.
typedef struct trg_gltf_file {
    uint8_t *data;
    size_t size;
    char *folder;
} trg_gltf_file;

// A file of over `unchecked_bytes` is first checked against the limits, from its JSON alone.
throng_result trg_gltf_open(trg_heap *heap, const trg_gltf_source *source, uint64_t unchecked_bytes,
                            trg_gltf_file *file, throng_error *error);

void trg_gltf_free(trg_gltf *gltf);

static inline trg_affine64 trg_gltf_compose(const trg_gltf_trs *parts) {
    return trg_affine64_compose(parts->of[TRG_GLTF_TRANSLATION], parts->of[TRG_GLTF_ROTATION],
                                parts->of[TRG_GLTF_SCALE]);
}

static inline bool trg_gltf_draws(const trg_gltf_node *node) {
    return node->mesh && node->mesh->triangle_count > 0 && node->copies->count > 0;
}

static inline bool trg_gltf_is_animated(const trg_gltf *gltf) {
    return gltf->shape_count > 0 && (gltf->animation_count > 0 || gltf->animation_error.code != THRONG_OK);
}

trg_affine64 trg_gltf_inverse_bind(const trg_gltf_skin *skin, size_t joint);

// A shape once, where it is.
static inline trg_gltf_placement trg_gltf_alone(uint32_t shape) {
    return (trg_gltf_placement){shape, TRG_AFFINE64_IDENTITY, {.count = 1}, NULL};
}

// A shape with fewer levels stays at its coarsest.
static inline const trg_gltf_level *trg_gltf_shape_level(const trg_gltf_shape *shape, uint32_t level) {
    return &shape->levels[level < shape->level_count ? level : shape->level_count - 1];
}

// Where copy `index` stands under `transform`.
trg_affine64 trg_gltf_copy_transform(const trg_affine64 *transform, const trg_gltf_copies *copies,
                                     uint32_t index);

// The same for a placement, as an instance's matrix. Fails when it is out of range.
throng_result trg_gltf_instance_matrix(const trg_gltf_placement *placement, uint32_t index, float matrix[16],
                                       throng_error *error);

// Of one level of some placements, with all their copies. A double, so that it cannot overflow.
double trg_gltf_count_triangles(const trg_gltf *gltf, const trg_gltf_placement *placements, uint32_t count,
                                uint32_t level);

// Of all levels of some placements.
double trg_gltf_count_all_triangles(const trg_gltf *gltf, const trg_gltf_placement *placements,
                                    uint32_t count);
throng_result trg_gltf_check_one_model(double triangles, throng_error *error);

throng_result trg_gltf_summarize(const trg_gltf *gltf, throng_gltf_info *info, throng_error *error);

#endif
