#include "assets/gltf/motion/player.h"

#include <string.h>

#include "assets/gltf/motion/channel.h"

bool trg_player_begin(trg_player *player, const trg_rig *rig, trg_blocks *memory) {
    const trg_gltf *gltf = rig->gltf;
    uint32_t most_channels = 0;
    for (uint32_t i = 0; i < gltf->animation_count; i++)
        most_channels = TRG_MAX(most_channels, gltf->animations[i].channel_count);
    *player = (trg_player){.rig = rig};
    player->parts = trg_blocks_allocate(memory, gltf->node_count, sizeof *player->parts);
    player->matters = trg_blocks_allocate(memory, gltf->node_count, sizeof *player->matters);
    player->worlds = trg_blocks_allocate(memory, rig->link_count, sizeof *player->worlds);
    player->links = trg_blocks_allocate(memory, rig->link_count, sizeof *player->links);
    player->channels = trg_blocks_allocate(memory, most_channels, sizeof *player->channels);
    bool *needed = trg_blocks_allocate(memory, rig->link_count, sizeof *needed);
    if (!player->parts || !player->matters || !player->worlds || !player->links || !player->channels ||
        !needed)
        return false;
    for (uint32_t i = rig->link_count - 1; i > 0; i--) {
        needed[i] |= rig->links[i].newest_joint != TRG_GLTF_NONE;
        needed[rig->links[i].parent.link] |= needed[i];
    }
    for (uint32_t i = 1; i < rig->link_count; i++) {
        if (!needed[i])
            continue;
        const uint32_t node = rig->links[i].node;
        player->links[player->link_count++] = i;
        player->matters[node] = true;
        player->parts[node] = gltf->nodes[node].transform->rest;
    }
    player->worlds[0] = TRG_AFFINE64_IDENTITY;
    return true;
}

void trg_player_choose(trg_player *player, const trg_gltf_animation *animation) {
    for (uint32_t i = 0; i < player->channel_count; i++)
        player->parts[player->channels[i].node] =
            player->rig->gltf->nodes[player->channels[i].node].transform->rest;
    player->channel_count = 0;
    for (uint32_t i = 0; i < animation->channel_count; i++)
        if (player->matters[animation->channels[i].node])
            player->channels[player->channel_count++] = animation->channels[i];
}

void trg_player_pose(trg_player *player, float time, bool early, trg_affine64 *pose) {
    const trg_rig *rig = player->rig;
    for (uint32_t i = 0; i < player->channel_count; i++) {
        const trg_gltf_channel *channel = &player->channels[i];
        trg_channel_evaluate(channel, time, early, player->parts[channel->node].of[channel->path]);
    }
    for (uint32_t i = 0; i < player->link_count; i++) {
        const trg_rig_link *link = &rig->links[player->links[i]];
        const trg_affine64 local = trg_gltf_compose(&player->parts[link->node]);
        const trg_affine64 within = trg_affine64_multiply(&link->parent.offset, &local);
        player->worlds[player->links[i]] = trg_affine64_multiply(&player->worlds[link->parent.link], &within);
    }
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        const trg_rig_joint *joint = &rig->joints[i];
        const trg_affine64 *world = &player->worlds[joint->link];
        const trg_affine64 moved = trg_affine64_multiply(world, &joint->inner);
        pose[i] = trg_affine64_multiply(&joint->outer, &moved);
        if (joint->one_sided && trg_affine64_determinant(&pose[i]) < 0) {
            pose[i] = (trg_affine64){0};
            memcpy(pose[i].columns[3], world->columns[3], sizeof world->columns[3]);
        }
    }
}
