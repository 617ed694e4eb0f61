// Turns a file's moving nodes and skins into the joints and clips of one model.
//
// A link is a node that some clip moves, with all that is fixed to it; link 0 is all that never moves. A
// joint carries vertices from bind space into a link. Bind space is the rest pose wherever that is exact.
#ifndef TRG_ASSETS_GLTF_MOTION_RIG_H
#define TRG_ASSETS_GLTF_MOTION_RIG_H

#include "assets/gltf/pose.h"

#define TRG_MIRROR_X ((trg_affine64){{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}})

typedef struct trg_rig_place {
    uint32_t link;
    trg_affine64 offset; // within it
} trg_rig_place;

typedef struct trg_rig_link {
    uint32_t node;
    trg_rig_place parent;  // in an earlier link
    trg_affine64 bind;     // into bind space; invertible
    bool flips;            // a clip mirrors it, or ends its mirroring
    uint32_t newest_joint; // or TRG_GLTF_NONE
} trg_rig_link;

// Its matrix is `outer`, times its link's place in the world, times `inner`.
typedef struct trg_rig_joint {
    uint32_t link;
    trg_affine64 outer, inner;
    bool one_sided;       // shrinks to a point while its matrix mirrors
    float min[3], max[3]; // of its vertices
    uint32_t older;       // of the same link, or TRG_GLTF_NONE
} trg_rig_joint;

// Triangles cannot change their winding as they play. So a rigid mesh that flips is there twice, once
// mirrored, and each twin shows only while it has its front outward.
typedef struct trg_rig_piece {
    trg_gltf_piece piece; // first, and with its transform into bind space
    uint32_t link;
    bool one_sided, twin;
} trg_rig_piece;

typedef struct trg_rig_node {
    trg_rig_place place;
    trg_rig_place stand_in; // while it is part of a coarser level
    bool moves, flips;
    double bind_scale[3];
} trg_rig_node;

typedef struct trg_rig_skin {
    trg_affine64 bind; // from its meshes into bind space
    struct trg_rig_skin_joint {
        bool mirrors;
        uint32_t joint, visit; // the rig's joint, during that call of trg_rig_append
    } * joints;                // NULL until a mesh needs them
} trg_rig_skin;

typedef struct trg_rig {
    const trg_gltf *gltf;
    throng_error *error;
    trg_blocks memory;
    trg_rig_node *nodes;
    trg_rig_skin *skins;
    trg_rig_link *links;
    trg_rig_joint *joints;
    trg_rig_piece *pieces; // of the level in hand
    uint32_t link_count, joint_count, piece_count;
    uint32_t visit;
} trg_rig;

// links.c. Free the rig after a failure too.
throng_result trg_rig_begin(trg_rig *rig, const trg_gltf *gltf, throng_error *error);
throng_result trg_rig_list_pieces(trg_rig *rig, uint32_t level);
throng_result trg_rig_out_of_memory(const trg_rig *rig);
void trg_rig_free(trg_rig *rig);

// joints.c: as trg_pose_append, but in bind space and with joints and weights. `transform` is that of one
// copy of the piece; for a skinned primitive, the copy's own.
throng_result trg_rig_append(trg_rig *rig, trg_posed_mesh *mesh, const trg_rig_piece *piece,
                             const trg_gltf_primitive *primitive, const trg_affine64 *transform);

// clips.c: once all is appended. `size` is the model's. The skin lives in `memory`.
throng_result trg_rig_sample(const trg_rig *rig, float size, trg_blocks *memory, const throng_skin **skin);

#endif
