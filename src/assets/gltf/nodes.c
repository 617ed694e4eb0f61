// Nodes and skins. Trees are walked with a list, never by recursion, so that their depth does not matter.
#include <math.h>

#include "assets/gltf/reader.h"

static void read_skin(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_skin *skin = item;
    const size_t node_count = trg_json_length(trg_json_get(reader->root, "nodes"));
    skin->joints = trg_field_indices(reader, json, "joints", (uint32_t)node_count, &skin->joint_count);
    skin->inverse_binds = trg_field_accessor(reader, json, "inverseBindMatrices", 16, 16);
    if (skin->inverse_binds && skin->inverse_binds->count < skin->joint_count)
        TRG_MALFORMED(reader, "it has %u joints, but only %u inverse bind matrices", skin->joint_count,
                      skin->inverse_binds->count);
}

static void read_transform(trg_reader *reader, const trg_json *json, trg_gltf_transform *transform) {
    double matrix[16] = {0};
    transform->has_matrix = trg_field_numbers(reader, json, "matrix", matrix, 16);
    if (transform->has_matrix) {
        if (fabs(matrix[3]) + fabs(matrix[7]) + fabs(matrix[11]) + fabs(matrix[15] - 1) > 1e-3)
            TRG_MALFORMED(reader, "matrix is not affine: entries 3, 7, 11 and 15 must be 0, 0, 0 and 1");
        for (int i = 0; i < 12; i++)
            transform->local.columns[i / 3][i % 3] = matrix[i / 3 * 4 + i % 3];
        return;
    }
    transform->rest = (trg_gltf_trs){{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    trg_field_numbers(reader, json, "translation", transform->rest.of[TRG_GLTF_TRANSLATION], 3);
    trg_field_numbers(reader, json, "rotation", transform->rest.of[TRG_GLTF_ROTATION], 4);
    trg_field_numbers(reader, json, "scale", transform->rest.of[TRG_GLTF_SCALE], 3);
    transform->local = trg_gltf_compose(&transform->rest);
}

static const trg_gltf_copies *read_copies(trg_reader *reader, const trg_json *node) {
    static const trg_gltf_copies one = {.count = 1};
    const trg_json *extension = trg_field_extension(reader, node, "EXT_mesh_gpu_instancing");
    const trg_json *json = trg_field(reader, extension, "attributes", TRG_JSON_OBJECT);
    trg_gltf_copies *kept = json ? trg_reader_cut(reader, 1, sizeof *kept) : NULL;
    if (!kept)
        return &one;
    trg_gltf_copies copies = one;
    copies.translations = trg_field_accessor(reader, json, "TRANSLATION", 3, 3);
    copies.rotations = trg_field_accessor(reader, json, "ROTATION", 4, 4);
    copies.scales = trg_field_accessor(reader, json, "SCALE", 3, 3);
    const trg_gltf_accessor *const given[] = {copies.translations, copies.rotations, copies.scales};
    bool counted = false;
    for (size_t i = 0; i < TRG_COUNT(given); i++) {
        if (!given[i])
            continue;
        if (counted && given[i]->count != copies.count)
            TRG_MALFORMED(reader, "EXT_mesh_gpu_instancing has attributes of %u and of %u elements",
                          copies.count, given[i]->count);
        copies.count = given[i]->count;
        counted = true;
    }
    *kept = copies;
    return kept;
}

static void read_node(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    const trg_gltf *gltf = reader->gltf;
    trg_gltf_node *node = item;
    node->parent = node->order = TRG_GLTF_NONE;
    node->children = trg_field_indices(reader, json, "children", gltf->node_count, &node->child_count);
    node->coarser = trg_field_indices(reader, trg_field_extension(reader, json, "MSFT_lod"), "ids",
                                      gltf->node_count, &node->coarser_count);
    node->copies = read_copies(reader, json);
    const uint32_t mesh = trg_field_index(reader, json, "mesh", gltf->mesh_count);
    const uint32_t skin = trg_field_index(reader, json, "skin", gltf->skin_count);
    if (mesh == TRG_GLTF_NONE)
        return;
    node->mesh = &gltf->meshes[mesh];
    node->skin = skin == TRG_GLTF_NONE ? NULL : &gltf->skins[skin];
    node->weights = trg_field_weights(reader, json, node->mesh->weights);
}

static void link_parents(trg_reader *reader) {
    trg_gltf_node *nodes = reader->gltf->nodes;
    for (uint32_t i = 0; i < reader->gltf->node_count; i++) {
        for (uint32_t k = 0; k < nodes[i].child_count; k++) {
            trg_gltf_node *child = &nodes[nodes[i].children[k]];
            if (child->parent != TRG_GLTF_NONE)
                TRG_MALFORMED(reader, "nodes[%u] is a child of both nodes[%u] and nodes[%u]",
                              nodes[i].children[k], child->parent, i);
            child->parent = i;
        }
    }
}

// Each node has one parent at most, so it is pushed once at most, and one that is never reached hangs from a
// cycle.
static void order_nodes(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    uint32_t *waiting = trg_reader_allocate(reader, &reader->scratch, gltf->node_count, sizeof *waiting);
    gltf->node_order = trg_reader_allocate(reader, &gltf->memory, gltf->node_count, sizeof(uint32_t));
    if (!waiting || !gltf->node_order)
        return;
    uint32_t waiting_count = 0, ordered = 0;
    for (uint32_t i = gltf->node_count; i-- > 0;)
        if (gltf->nodes[i].parent == TRG_GLTF_NONE)
            waiting[waiting_count++] = i;
    while (waiting_count > 0) {
        const uint32_t index = waiting[--waiting_count];
        trg_gltf_node *node = &gltf->nodes[index];
        node->order = ordered;
        gltf->node_order[ordered++] = index;
        for (uint32_t k = node->child_count; k-- > 0;)
            waiting[waiting_count++] = node->children[k];
    }
    for (uint32_t i = 0; i < gltf->node_count; i++)
        if (gltf->nodes[i].order == TRG_GLTF_NONE)
            TRG_MALFORMED(reader, "the ancestors of nodes[%u] form a cycle", i);
    while (ordered-- > 0) {
        trg_gltf_node *node = &gltf->nodes[gltf->node_order[ordered]];
        node->tree_size++;
        if (node->parent != TRG_GLTF_NONE)
            gltf->nodes[node->parent].tree_size += node->tree_size;
    }
}

void trg_read_nodes(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    gltf->skins = trg_field_list(reader, reader->root, "skins", sizeof(trg_gltf_skin), read_skin, NULL,
                                 &gltf->skin_count);
    gltf->nodes = trg_field_list(reader, reader->root, "nodes", sizeof(trg_gltf_node), read_node, NULL,
                                 &gltf->node_count);
    link_parents(reader);
    order_nodes(reader);
}

void trg_read_transforms(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    trg_gltf_transform *transforms =
        trg_reader_allocate(reader, &gltf->memory, gltf->node_count, sizeof *transforms);
    for (uint32_t i = 0; transforms && i < gltf->node_count && trg_reader_ok(reader); i++) {
        const uint32_t index = gltf->node_order[i], parent = gltf->nodes[index].parent;
        trg_gltf_transform *transform = gltf->nodes[index].transform = &transforms[index];
        read_transform(reader, trg_reader_item(reader, "nodes", index), transform);
        transform->world = parent == TRG_GLTF_NONE
                               ? transform->local
                               : trg_affine64_multiply(&transforms[parent].world, &transform->local);
        trg_reader_done_with(reader, "nodes", index);
    }
}

trg_affine64 trg_gltf_inverse_bind(const trg_gltf_skin *skin, size_t joint) {
    trg_affine64 bind = TRG_AFFINE64_IDENTITY;
    for (size_t i = 0; skin->inverse_binds && i < 12; i++)
        bind.columns[i / 3][i % 3] = skin->inverse_binds->values[joint * 16 + i / 3 * 4 + i % 3];
    return bind;
}

void trg_decode_skin(trg_reader *reader, const trg_gltf_node *node) {
    trg_gltf *gltf = reader->gltf;
    trg_gltf_skin *skin = node->skin;
    if (!skin)
        return;
    if (node->mesh->joints_needed > skin->joint_count)
        TRG_MALFORMED(reader, "the mesh of nodes[%zu] uses joint %u, but its skin has only %u",
                      (size_t)(node - gltf->nodes), node->mesh->joints_needed - 1, skin->joint_count);
    if (skin->rest_pose)
        return;
    trg_decode_values(reader, skin->inverse_binds);
    skin->rest_pose = trg_reader_allocate(reader, &gltf->memory, skin->joint_count, sizeof(trg_affine64));
    for (size_t joint = 0; skin->rest_pose && joint < skin->joint_count; joint++) {
        const trg_affine64 bind = trg_gltf_inverse_bind(skin, joint);
        skin->rest_pose[joint] =
            trg_affine64_multiply(&gltf->nodes[skin->joints[joint]].transform->world, &bind);
    }
}

void trg_decode_copies(trg_reader *reader, const trg_gltf_copies *copies) {
    trg_decode_values(reader, copies->translations);
    trg_decode_values(reader, copies->rotations);
    trg_decode_values(reader, copies->scales);
}

static void fetch(const trg_gltf_accessor *accessor, size_t index, double *out) {
    for (size_t i = 0; accessor && i < accessor->components; i++)
        out[i] = accessor->values[index * accessor->components + i];
}

trg_affine64 trg_gltf_copy_transform(const trg_affine64 *transform, const trg_gltf_copies *copies,
                                     uint32_t index) {
    double translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    fetch(copies->translations, index, translation);
    fetch(copies->rotations, index, rotation);
    fetch(copies->scales, index, scale);
    const trg_affine64 copy = trg_affine64_compose(translation, rotation, scale);
    return trg_affine64_multiply(transform, &copy);
}

throng_result trg_gltf_instance_matrix(const trg_gltf_placement *placement, uint32_t index, float matrix[16],
                                       throng_error *error) {
    const trg_affine64 transform = trg_gltf_copy_transform(&placement->transform, &placement->copies, index);
    return trg_affine64_to_matrix(&transform, matrix, error);
}
