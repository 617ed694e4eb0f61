// Puts vertices into bind space, and gives them joints. A joint is made when a vertex first needs it.
#include <math.h>

#include "assets/gltf/motion/rig.h"
#include "base/error.h"

enum {
    JOINTS_COMPARED = 32, // of one link, in search of an equal: all of them would take quadratic time
    MOST_INFLUENCES = TRG_GLTF_MAX_JOINT_SETS * 4,
};

// Joints that agree this closely, as a share of a primitive's size, differ only by the file's rounding.
#define SAME_JOINT 1e-5

// One copy of a primitive.
typedef struct binding {
    trg_rig *rig;
    const trg_rig_piece *piece;
    const trg_gltf_primitive *primitive;
    trg_affine64 outer, bind;
    float min[3], max[3]; // in bind space
} binding;

typedef struct influences {
    uint32_t joints[MOST_INFLUENCES];
    double weights[MOST_INFLUENCES];
    uint32_t count;
} influences;

static void add_influence(influences *list, uint32_t joint, double weight) {
    uint32_t at = 0;
    while (at < list->count && list->joints[at] != joint)
        at++;
    if (at < list->count)
        weight += list->weights[at];
    else
        list->count++;
    for (; at > 0 && list->weights[at - 1] < weight; at--) {
        list->joints[at] = list->joints[at - 1];
        list->weights[at] = list->weights[at - 1];
    }
    list->joints[at] = joint;
    list->weights[at] = weight;
}

// The skin's joints that move a vertex, heaviest first.
static void list_influences(const trg_gltf_primitive *primitive, size_t vertex, influences *list) {
    list->count = 0;
    for (size_t i = 0; i < (size_t)primitive->joint_sets * 4; i++) {
        const size_t at = (size_t)primitive->vertices[vertex] * 4 + i % 4;
        if (primitive->weights[i / 4]->values[at] > 0)
            add_influence(list, (uint32_t)primitive->joints[i / 4]->values[at],
                          primitive->weights[i / 4]->values[at]);
    }
}

static void include_point(float min[3], float max[3], const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = TRG_MIN(min[axis], point[axis]);
        max[axis] = TRG_MAX(max[axis], point[axis]);
    }
}

static bool serves(const binding *state, const trg_rig_joint *joint, const trg_rig_joint *wanted) {
    if (joint->one_sided != wanted->one_sided || !trg_affine64_same(&joint->outer, &wanted->outer))
        return false;
    const trg_affine64 *bind = &state->rig->links[joint->link].bind;
    const trg_affine64 a = trg_affine64_multiply(bind, &joint->inner),
                       b = trg_affine64_multiply(bind, &wanted->inner);
    double most = 0;
    for (int axis = 0; axis < 3; axis++)
        most = TRG_MAX(most, SAME_JOINT * (state->max[axis] - state->min[axis]));
    return trg_affine64_gap_squared(&a, &b, state->min, state->max) <= most * most;
}

static throng_result find_joint(const binding *state, trg_rig_joint wanted, uint32_t *index) {
    trg_rig *rig = state->rig;
    trg_rig_link *link = &rig->links[wanted.link];
    *index = link->newest_joint;
    for (int i = 0; i < JOINTS_COMPARED && *index != TRG_GLTF_NONE; i++, *index = rig->joints[*index].older)
        if (serves(state, &rig->joints[*index], &wanted))
            return THRONG_OK;
    if (rig->joint_count == THRONG_MAX_JOINTS)
        return TRG_FAIL(rig->error, THRONG_ERROR_LIMIT, "the model needs over %d joints, which is the limit",
                        THRONG_MAX_JOINTS);
    if (!TRG_RESERVE(rig->memory.heap, rig->joints, (size_t)rig->joint_count + 1))
        return trg_rig_out_of_memory(rig);
    for (int axis = 0; axis < 3; axis++) {
        wanted.min[axis] = INFINITY;
        wanted.max[axis] = -INFINITY;
    }
    wanted.older = link->newest_joint;
    *index = link->newest_joint = rig->joint_count++;
    rig->joints[*index] = wanted;
    return THRONG_OK;
}

// From a skin's meshes into the link of one of its joints.
static trg_rig_place place_of_joint(const trg_rig *rig, const trg_gltf_skin *skin, uint32_t joint) {
    const trg_rig_place *node = &rig->nodes[skin->joints[joint]].place;
    const trg_affine64 inverse_bind = trg_gltf_inverse_bind(skin, joint);
    return (trg_rig_place){node->link, trg_affine64_multiply(&node->offset, &inverse_bind)};
}

// A skin's meshes are bound where its topmost joint holds them. That undoes their quantization, and is the
// rest pose itself if they were bound in that.
static trg_rig_skin *prepare_skin(trg_rig *rig, const trg_gltf_skin *skin) {
    trg_rig_skin *rigged = &rig->skins[skin - rig->gltf->skins];
    if (rigged->joints)
        return rigged;
    rigged->joints = trg_blocks_allocate(&rig->memory, skin->joint_count, sizeof *rigged->joints);
    if (!rigged->joints)
        return NULL;
    rigged->bind = TRG_AFFINE64_IDENTITY;
    uint32_t topmost = UINT32_MAX;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const trg_rig_place place = place_of_joint(rig, skin, i);
        const trg_affine64 bind = trg_affine64_multiply(&rig->links[place.link].bind, &place.offset);
        rigged->joints[i].mirrors = trg_affine64_determinant(&bind) < 0;
        const uint32_t order = rig->gltf->nodes[skin->joints[i]].order;
        if (order < topmost && trg_affine64_invertible(&bind)) {
            topmost = order;
            rigged->bind = bind;
        }
    }
    return rigged;
}

// Bind space mirrors a primitive if most of its joints do, so that its triangles keep their fronts.
static trg_affine64 choose_skin_bind(const binding *state, const trg_rig_skin *skin) {
    uint32_t mirrored = 0;
    influences list;
    for (size_t i = 0; i < state->primitive->vertex_count; i++) {
        list_influences(state->primitive, i, &list);
        mirrored += list.count > 0 && skin->joints[list.joints[0]].mirrors;
    }
    trg_affine64 bind = skin->bind;
    if ((mirrored > state->primitive->vertex_count / 2) != (trg_affine64_determinant(&bind) < 0))
        bind = trg_affine64_multiply(&bind, &TRG_MIRROR_X);
    const trg_affine64 copy = trg_affine64_multiply(&state->outer, &bind);
    return trg_affine64_invertible(&copy) ? copy : bind;
}

static throng_result find_skinned_joint(const binding *state, const trg_rig_place *place, uint32_t *index) {
    const trg_affine64 unbind = trg_affine64_inverse(&state->bind);
    const trg_rig_joint wanted = {place->link, state->outer,
                                  .inner = trg_affine64_multiply(&place->offset, &unbind)};
    return find_joint(state, wanted, index);
}

// The rig's joints for a vertex: its four heaviest or, without any weight, its node's.
static throng_result weigh_skinned(const binding *state, trg_rig_skin *skin, size_t vertex,
                                   influences *kept) {
    trg_rig *rig = state->rig;
    influences all;
    list_influences(state->primitive, vertex, &all);
    kept->count = 0;
    for (uint32_t i = 0; i < TRG_MIN(all.count, 4); i++) {
        struct trg_rig_skin_joint *known = &skin->joints[all.joints[i]];
        if (known->visit != rig->visit) {
            const trg_rig_place place = place_of_joint(rig, state->piece->piece.node->skin, all.joints[i]);
            TRG_TRY(find_skinned_joint(state, &place, &known->joint));
            known->visit = rig->visit;
        }
        add_influence(kept, known->joint, all.weights[i]);
    }
    if (all.count == 0) {
        uint32_t joint = 0;
        TRG_TRY(find_skinned_joint(state, &rig->nodes[state->piece->piece.node - rig->gltf->nodes].place,
                                   &joint));
        add_influence(kept, joint, 1);
    }
    return THRONG_OK;
}

static throng_result weigh_rigid(const binding *state, influences *kept) {
    const trg_rig_piece *piece = state->piece;
    trg_rig_joint wanted = {piece->link, TRG_AFFINE64_IDENTITY,
                            trg_affine64_inverse(&state->rig->links[piece->link].bind),
                            .one_sided = piece->one_sided};
    if (piece->twin)
        wanted.inner = trg_affine64_multiply(&TRG_MIRROR_X, &wanted.inner);
    *kept = (influences){.weights = {1}, .count = 1};
    return find_joint(state, wanted, &kept->joints[0]);
}

static void write_influences(trg_rig *rig, trg_posed_mesh *mesh, size_t vertex, const influences *list) {
    double total = 0;
    for (uint32_t i = 0; i < list->count; i++)
        total += list->weights[i];
    for (uint32_t i = 0; i < list->count; i++) {
        trg_rig_joint *joint = &rig->joints[list->joints[i]];
        include_point(joint->min, joint->max, mesh->attributes[TRG_GLTF_POSITION] + vertex * 3);
        mesh->joints[vertex * 4 + i] = (uint16_t)list->joints[i];
        mesh->weights[vertex * 4 + i] = (float)(list->weights[i] / total);
    }
}

throng_result trg_rig_append(trg_rig *rig, trg_posed_mesh *mesh, const trg_rig_piece *piece,
                             const trg_gltf_primitive *primitive, const trg_affine64 *transform) {
    const trg_gltf_node *node = piece->piece.node;
    binding state = {rig,
                     piece,
                     primitive,
                     *transform,
                     *transform,
                     {INFINITY, INFINITY, INFINITY},
                     {-INFINITY, -INFINITY, -INFINITY}};
    trg_rig_skin *skin = NULL;
    if (trg_is_skinned(node, primitive)) {
        skin = prepare_skin(rig, node->skin);
        if (!skin)
            return trg_rig_out_of_memory(rig);
        state.bind = choose_skin_bind(&state, skin);
    }
    const size_t first = mesh->vertex_count;
    TRG_TRY(trg_pose_append(mesh, node, primitive, false, &state.bind, rig->error));
    for (size_t i = first; i < mesh->vertex_count; i++)
        include_point(state.min, state.max, mesh->attributes[TRG_GLTF_POSITION] + i * 3);

    rig->visit++;
    influences list;
    if (!skin)
        TRG_TRY(weigh_rigid(&state, &list));
    for (size_t i = first; i < mesh->vertex_count; i++) {
        if (skin)
            TRG_TRY(weigh_skinned(&state, skin, i - first, &list));
        write_influences(rig, mesh, i, &list);
    }
    return THRONG_OK;
}
