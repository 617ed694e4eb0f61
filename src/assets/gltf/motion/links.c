// Finds the nodes that move, and hangs all others from them.
#include <math.h>

#include "assets/gltf/motion/channel.h"
#include "assets/gltf/motion/rig.h"
#include "base/error.h"

enum {
    MOST_LINKS = 1 << 18,
    // A node that grows more than this is bound at its largest: floats could not hold its shape at rest.
    MOST_GROWTH = 16,
};

throng_result trg_rig_out_of_memory(const trg_rig *rig) {
    return TRG_FAIL(rig->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model's joints and clips");
}

static void note_scales(trg_rig_node *node, const double rest[3], const trg_gltf_channel *channel) {
    for (uint32_t key = 0; key < channel->times->count; key++) {
        const float *scale = trg_channel_key(channel, key);
        for (int axis = 0; axis < 3; axis++) {
            node->bind_scale[axis] = TRG_MAX(node->bind_scale[axis], fabsf(scale[axis]));
            node->flips |= scale[axis] != 0 && (scale[axis] < 0) != (rest[axis] < 0);
        }
    }
}

static void find_motion(trg_rig *rig) {
    const trg_gltf *gltf = rig->gltf;
    for (uint32_t i = 0; i < gltf->animation_count; i++) {
        for (uint32_t k = 0; k < gltf->animations[i].channel_count; k++) {
            const trg_gltf_channel *channel = &gltf->animations[i].channels[k];
            rig->nodes[channel->node].moves = true;
            if (channel->path == TRG_GLTF_SCALE)
                note_scales(&rig->nodes[channel->node],
                            gltf->nodes[channel->node].transform->rest.of[TRG_GLTF_SCALE], channel);
        }
    }
}

static trg_affine64 choose_bind(const trg_rig *rig, uint32_t node, const trg_rig_place *parent) {
    trg_gltf_trs parts = rig->gltf->nodes[node].transform->rest;
    for (int axis = 0; axis < 3; axis++) {
        double *scale = &parts.of[TRG_GLTF_SCALE][axis];
        const double largest = rig->nodes[node].bind_scale[axis];
        if (fabs(*scale) * MOST_GROWTH < largest)
            *scale = *scale < 0 ? -largest : largest;
    }
    const trg_affine64 *above = &rig->links[parent->link].bind;
    const trg_affine64 local = trg_gltf_compose(&parts),
                       within = trg_affine64_multiply(&parent->offset, &local);
    const trg_affine64 bind = trg_affine64_multiply(above, &within);
    return trg_affine64_invertible(&bind) ? bind : *above;
}

static throng_result add_link(trg_rig *rig, const trg_rig_link *link) {
    if (rig->link_count > MOST_LINKS)
        return TRG_FAIL(rig->error, THRONG_ERROR_LIMIT,
                        "its animations move over %d nodes, which is the limit", MOST_LINKS);
    if (!TRG_RESERVE(rig->memory.heap, rig->links, (size_t)rig->link_count + 1))
        return trg_rig_out_of_memory(rig);
    rig->links[rig->link_count++] = *link;
    return THRONG_OK;
}

static throng_result hang(trg_rig *rig, uint32_t node, const trg_rig_place *parent, trg_rig_place *place) {
    if (!rig->nodes[node].moves) {
        *place = (trg_rig_place){
            parent->link, trg_affine64_multiply(&parent->offset, &rig->gltf->nodes[node].transform->local)};
        return THRONG_OK;
    }
    const trg_rig_link link = {node, *parent, choose_bind(rig, node, parent),
                               rig->nodes[node].flips || rig->links[parent->link].flips, TRG_GLTF_NONE};
    *place = (trg_rig_place){rig->link_count, TRG_AFFINE64_IDENTITY};
    return add_link(rig, &link);
}

static trg_rig_place place_of_parent(const trg_rig *rig, const trg_gltf_node *node) {
    return node->parent == TRG_GLTF_NONE ? (trg_rig_place){0, TRG_AFFINE64_IDENTITY}
                                         : rig->nodes[node->parent].place;
}

throng_result trg_rig_begin(trg_rig *rig, const trg_gltf *gltf, throng_error *error) {
    *rig = (trg_rig){.gltf = gltf, .error = error, .memory.heap = gltf->memory.heap};
    rig->nodes = trg_blocks_allocate(&rig->memory, gltf->node_count, sizeof *rig->nodes);
    rig->skins = trg_blocks_allocate(&rig->memory, gltf->skin_count, sizeof *rig->skins);
    if (!rig->nodes || !rig->skins)
        return trg_rig_out_of_memory(rig);
    find_motion(rig);
    TRG_TRY(add_link(rig, &(trg_rig_link){.bind = TRG_AFFINE64_IDENTITY, .newest_joint = TRG_GLTF_NONE}));
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        const uint32_t node = gltf->node_order[i];
        const trg_rig_place parent = place_of_parent(rig, &gltf->nodes[node]);
        TRG_TRY(hang(rig, node, &parent, &rig->nodes[node].place));
    }
    return THRONG_OK;
}

static throng_result add_piece(trg_rig *rig, const trg_gltf_node *node, const trg_rig_place *place) {
    if (!trg_gltf_draws(node))
        return THRONG_OK;
    if (!TRG_RESERVE(rig->memory.heap, rig->pieces, (size_t)rig->piece_count + 2))
        return trg_rig_out_of_memory(rig);
    const trg_rig_link *link = &rig->links[place->link];
    trg_rig_piece piece = {{node, trg_affine64_multiply(&link->bind, &place->offset), *node->copies},
                           place->link,
                           .one_sided = link->flips && !node->skin};
    rig->pieces[rig->piece_count++] = piece;
    if (piece.one_sided) {
        const trg_affine64 mirrored = trg_affine64_multiply(&link->bind, &TRG_MIRROR_X);
        piece.piece.transform = trg_affine64_multiply(&mirrored, &place->offset);
        piece.twin = true;
        rig->pieces[rig->piece_count++] = piece;
    }
    return THRONG_OK;
}

// A coarser tree takes the place of `finest` under its parent.
static throng_result add_level(trg_rig *rig, const trg_gltf_node *finest, uint32_t level) {
    const trg_gltf *gltf = rig->gltf;
    const trg_gltf_node *root = level == 0 ? finest : &gltf->nodes[finest->coarser[level - 1]];
    for (uint32_t i = 0; i < (finest->coarser_count > 0 ? root->tree_size : 1); i++) {
        const uint32_t index = gltf->node_order[root->order + i];
        const trg_gltf_node *node = &gltf->nodes[index];
        trg_rig_node *rigged = &rig->nodes[index];
        if (level > 0) {
            const trg_rig_place parent =
                i == 0 ? place_of_parent(rig, finest) : rig->nodes[node->parent].stand_in;
            TRG_TRY(hang(rig, index, &parent, &rigged->stand_in));
        }
        TRG_TRY(add_piece(rig, node, level > 0 ? &rigged->stand_in : &rigged->place));
    }
    return THRONG_OK;
}

throng_result trg_rig_list_pieces(trg_rig *rig, uint32_t level) {
    rig->piece_count = 0;
    for (uint32_t i = 0; i < rig->gltf->placement_count; i++) {
        const trg_gltf_node *node = rig->gltf->placements[i].node;
        TRG_TRY(add_level(rig, node, TRG_MIN(level, node->coarser_count)));
    }
    return THRONG_OK;
}

void trg_rig_free(trg_rig *rig) {
    trg_free(rig->memory.heap, rig->links);
    trg_free(rig->memory.heap, rig->joints);
    trg_free(rig->memory.heap, rig->pieces);
    trg_blocks_free(&rig->memory);
}
