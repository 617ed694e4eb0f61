// The exact pose of a rig at any time of an animation.
#ifndef TRG_ASSETS_GLTF_MOTION_PLAYER_H
#define TRG_ASSETS_GLTF_MOTION_PLAYER_H

#include "assets/gltf/motion/rig.h"

typedef struct trg_player {
    const trg_rig *rig;
    trg_gltf_trs *parts;  // for each node
    bool *matters;        // for each node: it moves some joint
    trg_affine64 *worlds; // for each link
    uint32_t *links;      // those that move some joint, parents first
    uint32_t link_count;
    trg_gltf_channel *channels; // of the animation in hand, those that matter
    uint32_t channel_count;
} trg_player;

// Starts at rest. False when memory is exhausted.
bool trg_player_begin(trg_player *player, const trg_rig *rig, trg_blocks *memory);

void trg_player_choose(trg_player *player, const trg_gltf_animation *animation);

// Fills a matrix for each joint. `early` takes the pose before a jump at that very time.
void trg_player_pose(trg_player *player, float time, bool early, trg_affine64 *pose);

#endif
