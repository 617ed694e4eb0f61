// Works out what the default scene draws: its distinct shapes, and where each of them stands.
#include <string.h>

#include "assets/gltf/reader.h"

static const trg_gltf_copies one_copy = {.count = 1};

typedef struct scene_counts {
    double triangles;       // in all the models of a scene
    double model_triangles; // as one model
    double instances, models, level_nodes;
} scene_counts;

typedef struct layout {
    trg_reader *reader;
    trg_gltf *gltf;
    uint32_t *table; // open addressing: a shape's index plus one; while counting, a posed node's
    size_t table_size;
    trg_gltf_placement *placements; // in the file's order
    trg_affine64 *relative;         // for each node, while its tree is gathered
    bool counting;                  // and placing nothing
    scene_counts counts;
} layout;

// A shape before it is known to be new. All its pieces are in one growing array.
typedef struct draft {
    trg_gltf_piece *pieces;
    uint32_t level_ends[THRONG_MAX_LEVELS];
    uint32_t piece_count, level_count;
} draft;

static bool same_copies(const trg_gltf_copies *a, const trg_gltf_copies *b) {
    return a->translations == b->translations && a->rotations == b->rotations && a->scales == b->scales;
}

static bool same_piece(const trg_gltf_piece *a, const trg_gltf_piece *b) {
    const trg_gltf_weights x = a->node->weights, y = b->node->weights;
    return a->node->mesh == b->node->mesh && a->node->skin == b->node->skin &&
           same_copies(&a->copies, &b->copies) && trg_affine64_same(&a->transform, &b->transform) &&
           x.count == y.count &&
           (x.count == 0 || x.values == y.values ||
            memcmp(x.values, y.values, x.count * sizeof(double)) == 0);
}

static bool matches(const trg_gltf_shape *shape, const draft *wanted) {
    uint32_t next = 0;
    if (shape->level_count != wanted->level_count)
        return false;
    for (uint32_t level = 0; level < shape->level_count; level++) {
        if (next + shape->levels[level].piece_count != wanted->level_ends[level])
            return false;
        for (uint32_t i = 0; i < shape->levels[level].piece_count; i++)
            if (!same_piece(&shape->levels[level].pieces[i], &wanted->pieces[next++]))
                return false;
    }
    return true;
}

// FNV-1a.
static uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3U;
    return hash;
}

static uint64_t hash_draft(const draft *shape) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (uint32_t i = 0; i < shape->piece_count; i++) {
        const trg_gltf_piece *piece = &shape->pieces[i];
        hash = hash * 31 + (uintptr_t)piece->node->mesh;
        hash = hash * 31 + (uintptr_t)piece->node->skin;
        hash = hash * 31 + (uintptr_t)piece->copies.translations;
        hash = hash * 31 + (uintptr_t)piece->copies.rotations;
        hash = hash * 31 + (uintptr_t)piece->copies.scales;
        hash = hash * 31 + piece->node->weights.checksum;
        hash = hash_bytes(hash, &piece->transform, sizeof piece->transform);
    }
    return hash;
}

static void keep_shape(layout *state, const draft *from) {
    trg_gltf *gltf = state->gltf;
    trg_gltf_piece *pieces =
        trg_reader_allocate(state->reader, &gltf->memory, from->piece_count, sizeof *pieces);
    trg_gltf_level *levels =
        trg_reader_allocate(state->reader, &gltf->memory, from->level_count, sizeof *levels);
    if (!pieces || !levels)
        return;
    memcpy(pieces, from->pieces, from->piece_count * sizeof *pieces);
    for (uint32_t level = 0, start = 0; level < from->level_count; start = from->level_ends[level++])
        levels[level] = (trg_gltf_level){pieces + start, from->level_ends[level] - start};
    gltf->shapes[gltf->shape_count++] = (trg_gltf_shape){.levels = levels, .level_count = from->level_count};
}

static void place(layout *state, const trg_gltf_node *node, const draft *shape, trg_affine64 transform,
                  trg_gltf_copies copies) {
    trg_gltf *gltf = state->gltf;
    if (!trg_reader_ok(state->reader) || shape->level_ends[0] == 0 || !shape->pieces)
        return;
    size_t slot = (size_t)(hash_draft(shape) % state->table_size);
    while (state->table[slot] && !matches(&gltf->shapes[state->table[slot] - 1], shape))
        slot = (slot + 1) % state->table_size;
    if (!state->table[slot]) {
        keep_shape(state, shape);
        state->table[slot] = gltf->shape_count;
    }
    if (!trg_reader_ok(state->reader))
        return;
    const uint32_t index = state->table[slot] - 1;
    state->placements[gltf->placement_count++] = (trg_gltf_placement){index, transform, copies, node};
    gltf->shapes[index].placement_count++;
    gltf->shapes[index].instance_count += copies.count;
    gltf->instance_count += copies.count;
}

static void count_mesh(layout *state, const trg_gltf_node *node) {
    trg_gltf_mesh *mesh = node->mesh;
    for (uint32_t i = 0; !mesh->reached && i < mesh->primitive_count; i++)
        state->gltf->materials[mesh->primitives[i].material].reached = true;
    state->counts.triangles += mesh->reached ? 0 : (double)mesh->triangle_count;
    mesh->reached = true;
}

// Whether no node so far has had this one's mesh in its morph and skin.
static bool is_new_pose(layout *state, const trg_gltf_node *node) {
    if (!state->table)
        state->table =
            trg_reader_allocate(state->reader, &state->reader->scratch, state->table_size, sizeof(uint32_t));
    if (!state->table)
        return false;
    trg_gltf_piece piece = {node};
    size_t slot = (size_t)(hash_draft(&(draft){.pieces = &piece, .piece_count = 1}) % state->table_size);
    for (; state->table[slot]; slot = (slot + 1) % state->table_size)
        if (same_piece(&piece, &(trg_gltf_piece){&state->gltf->nodes[state->table[slot] - 1]}))
            return false;
    state->table[slot] = (uint32_t)(node - state->gltf->nodes) + 1;
    return true;
}

static void count_placement(layout *state, const trg_gltf_node *node) {
    const double triangles = (double)node->mesh->triangle_count;
    const bool posed = (node->skin || node->weights.count > 0) && is_new_pose(state, node);
    state->counts.models += posed || !node->mesh->reached;
    state->counts.triangles += posed && node->mesh->reached ? triangles : 0;
    state->counts.instances += node->copies->count;
    state->counts.model_triangles += triangles * node->copies->count;
    count_mesh(state, node);
}

static uint32_t list_levels(const trg_gltf *gltf, const trg_gltf_node *node,
                            const trg_gltf_node *roots[THRONG_MAX_LEVELS]) {
    const uint32_t count = TRG_MIN(node->coarser_count + 1, THRONG_MAX_LEVELS);
    for (uint32_t i = 0; i < count; i++)
        roots[i] = i == 0 ? node : &gltf->nodes[node->coarser[i - 1]];
    return count;
}

static void count_levels(layout *state, const trg_gltf_node *node) {
    const trg_gltf *gltf = state->gltf;
    const trg_gltf_node *roots[THRONG_MAX_LEVELS];
    const uint32_t count = list_levels(gltf, node, roots);
    for (uint32_t i = 0; i < count && trg_reader_ok(state->reader); i++) {
        state->counts.level_nodes += roots[i]->tree_size;
        if (state->counts.level_nodes > TRG_GLTF_MAX_LEVEL_NODES)
            TRG_READER_FAIL(state->reader, THRONG_ERROR_LIMIT,
                            "MSFT_lod uses over %d nodes, which is the limit", TRG_GLTF_MAX_LEVEL_NODES);
        for (uint32_t k = 0; k < roots[i]->tree_size; k++) {
            const trg_gltf_node *member = &gltf->nodes[gltf->node_order[roots[i]->order + k]];
            if (trg_gltf_draws(member))
                count_mesh(state, member);
        }
    }
}

static void place_mesh(layout *state, const trg_gltf_node *node) {
    trg_gltf_piece piece = {node, node->skin ? node->transform->world : TRG_AFFINE64_IDENTITY, one_copy};
    const draft shape = {.pieces = &piece, .level_ends = {1}, .piece_count = 1, .level_count = 1};
    place(state, node, &shape, node->skin ? TRG_AFFINE64_IDENTITY : node->transform->world, *node->copies);
}

// Adds the meshes of a node's tree as a level, with that node at `transform`.
static void gather_level(layout *state, const trg_gltf_node *root, trg_affine64 transform, draft *shape) {
    const trg_gltf *gltf = state->gltf;
    if (!state->relative)
        state->relative = trg_reader_allocate(state->reader, &state->reader->scratch, gltf->node_count,
                                              sizeof(trg_affine64));
    if (!state->relative ||
        !TRG_RESERVE(gltf->memory.heap, shape->pieces, (size_t)shape->piece_count + root->tree_size)) {
        TRG_READER_FAIL(state->reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a level's nodes");
        return;
    }
    for (uint32_t i = 0; i < root->tree_size; i++) {
        const uint32_t index = gltf->node_order[root->order + i];
        const trg_gltf_node *node = &gltf->nodes[index];
        state->relative[index] =
            i == 0 ? transform
                   : trg_affine64_multiply(&state->relative[node->parent], &node->transform->local);
        if (trg_gltf_draws(node))
            shape->pieces[shape->piece_count++] =
                (trg_gltf_piece){node, state->relative[index], *node->copies};
    }
    shape->level_ends[shape->level_count++] = shape->piece_count;
}

static bool tree_has_skin(const trg_gltf *gltf, const trg_gltf_node *root) {
    for (uint32_t i = 0; i < root->tree_size; i++)
        if (gltf->nodes[gltf->node_order[root->order + i]].skin)
            return true;
    return false;
}

// When every piece is instanced alike, the copies become instances of the shape and not part of it.
static trg_gltf_copies lift_copies(draft *shape) {
    if (shape->piece_count == 0)
        return one_copy;
    const trg_gltf_copies copies = shape->pieces[0].copies;
    for (uint32_t i = 0; i < shape->piece_count; i++)
        if (!same_copies(&shape->pieces[i].copies, &copies) ||
            !trg_affine64_same(&shape->pieces[i].transform, &TRG_AFFINE64_IDENTITY))
            return one_copy;
    for (uint32_t i = 0; i < shape->piece_count; i++)
        shape->pieces[i].copies = one_copy;
    return copies;
}

// MSFT_lod. Each coarser node takes the place of `node` under its parent, with its own transform and
// children.
static void place_levels(layout *state, const trg_gltf_node *node) {
    const trg_gltf *gltf = state->gltf;
    const trg_gltf_node *roots[THRONG_MAX_LEVELS];
    const uint32_t count = list_levels(gltf, node, roots);
    bool aligned = true, skinned = false;
    for (uint32_t i = 0; i < count; i++) {
        aligned &= trg_affine64_same(&roots[i]->transform->local, &node->transform->local);
        skinned |= tree_has_skin(gltf, roots[i]);
    }

    // The innermost space that all levels share, so that equal shapes in different places are one shape.
    const trg_affine64 identity = TRG_AFFINE64_IDENTITY;
    const trg_affine64 *parent =
        node->parent == TRG_GLTF_NONE ? &identity : &gltf->nodes[node->parent].transform->world;
    const trg_affine64 *space = skinned ? &identity : aligned ? &node->transform->world : parent;
    draft shape = {0};
    for (uint32_t i = 0; i < count && trg_reader_ok(state->reader); i++) {
        const trg_affine64 *local = aligned && !skinned ? &identity : &roots[i]->transform->local;
        gather_level(state, roots[i], skinned ? trg_affine64_multiply(parent, local) : *local, &shape);
    }
    const trg_gltf_copies copies = lift_copies(&shape);
    place(state, node, &shape, *space, copies);
    trg_free(gltf->memory.heap, shape.pieces);
}

static void place_tree(layout *state, const trg_gltf_node *root) {
    trg_gltf *gltf = state->gltf;
    for (uint32_t i = 0; i < root->tree_size && trg_reader_ok(state->reader);) {
        const trg_gltf_node *node = &gltf->nodes[gltf->node_order[root->order + i]];
        gltf->has_points_or_lines |= node->mesh && node->mesh->has_points_or_lines;
        if (node->coarser_count > 0)
            (state->counting ? count_levels : place_levels)(state, node);
        else if (trg_gltf_draws(node))
            (state->counting ? count_placement : place_mesh)(state, node);
        i += node->coarser_count > 0 ? node->tree_size : 1;
    }
}

// Without any scene, every tree is shown that is not a coarser level.
static void place_all_trees(layout *state, bool *passed_over) {
    const trg_gltf *gltf = state->gltf;
    for (uint32_t i = 0; i < gltf->node_count; i++)
        for (uint32_t k = 0; k < gltf->nodes[i].coarser_count; k++)
            passed_over[gltf->nodes[i].coarser[k]] = true;
    for (uint32_t i = 0; i < gltf->node_count; i++)
        if (gltf->nodes[i].parent == TRG_GLTF_NONE && !passed_over[i])
            place_tree(state, &gltf->nodes[i]);
}

static void place_default_scene(layout *state) {
    trg_reader *reader = state->reader;
    const trg_gltf *gltf = state->gltf;
    uint32_t scene_count = 0, root_count = 0;
    trg_field_list(reader, reader->root, "scenes", 1, NULL, NULL, &scene_count);
    bool *placed = trg_reader_allocate(reader, &reader->scratch, gltf->node_count, sizeof *placed);
    if (!placed)
        return;
    if (scene_count == 0) {
        place_all_trees(state, placed);
        return;
    }
    const uint32_t named = trg_field_index(reader, reader->root, "scene", scene_count);
    if (!trg_reader_ok(reader))
        return;
    const uint32_t scene = named == TRG_GLTF_NONE ? 0 : named;
    const uint32_t *roots = trg_field_indices(reader, trg_reader_item(reader, "scenes", scene), "nodes",
                                              gltf->node_count, &root_count);
    for (uint32_t i = 0; i < root_count; i++) {
        const trg_gltf_node *root = &gltf->nodes[roots[i]];
        if (root->parent != TRG_GLTF_NONE)
            TRG_MALFORMED(reader, "nodes[%u] is no root: it is a child of nodes[%u]", roots[i], root->parent);
        if (!placed[roots[i]])
            place_tree(state, root);
        placed[roots[i]] = true;
    }
    trg_reader_done_with(reader, "scenes", scene);
}

static void sort_placements(layout *state) {
    trg_gltf *gltf = state->gltf;
    gltf->placements =
        trg_reader_allocate(state->reader, &gltf->memory, gltf->placement_count, sizeof *gltf->placements);
    if (!gltf->placements)
        return;
    for (uint32_t i = 0, end = 0; i < gltf->shape_count; i++)
        gltf->shapes[i].first_placement = end += gltf->shapes[i].placement_count;
    for (uint32_t i = gltf->placement_count; i-- > 0;)
        gltf->placements[--gltf->shapes[state->placements[i].shape].first_placement] = state->placements[i];
}

static void check_counts(trg_reader *reader, scene_counts counts) {
    if (counts.triangles > TRG_GLTF_MAX_TRIANGLES)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT,
                        "its meshes have at least %.0f triangles; the limit is %d", counts.triangles,
                        TRG_GLTF_MAX_TRIANGLES);
    if (counts.instances > TRG_GLTF_MAX_INSTANCES)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "its scene has at least %.0f instances; the limit is %d",
                        counts.instances, TRG_GLTF_MAX_INSTANCES);
    if (reader->source.as_scene && counts.models > THRONG_MAX_MODELS)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT,
                        "as a scene it has at least %.0f models, and the limit is %d; load it as one model",
                        counts.models, THRONG_MAX_MODELS);
    if (reader->source.as_one_model && trg_reader_ok(reader))
        trg_gltf_check_one_model(counts.model_triangles, &reader->error);
}

void trg_count_scene(trg_reader *reader) {
    layout state = {.reader = reader,
                    .gltf = reader->gltf,
                    .table_size = 2 * (size_t)reader->gltf->node_count + 1,
                    .counting = true};
    place_default_scene(&state);
    check_counts(reader, state.counts);
}

// Each pose of a mesh, and each tree with levels, has turned out to be a model of its own.
static scene_counts count_shapes(const trg_gltf *gltf) {
    scene_counts counts = {.model_triangles =
                               trg_gltf_count_all_triangles(gltf, gltf->placements, gltf->placement_count),
                           .instances = (double)gltf->instance_count,
                           .models = gltf->shape_count};
    for (uint32_t i = 0; i < gltf->shape_count; i++) {
        const trg_gltf_placement alone = trg_gltf_alone(i);
        counts.triangles += trg_gltf_count_all_triangles(gltf, &alone, 1);
    }
    return counts;
}

void trg_lay_out(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    const size_t most = gltf->node_count;
    layout state = {.reader = reader, .gltf = gltf, .table_size = 2 * most + 1};
    state.table = trg_reader_allocate(reader, &reader->scratch, state.table_size, sizeof(uint32_t));
    state.placements = trg_reader_allocate(reader, &reader->scratch, most, sizeof(trg_gltf_placement));
    gltf->shapes = trg_reader_allocate(reader, &gltf->memory, most, sizeof(trg_gltf_shape));
    if (!state.table || !state.placements || !gltf->shapes)
        return;
    place_default_scene(&state);
    sort_placements(&state);
    if (trg_reader_ok(reader))
        check_counts(reader, count_shapes(gltf));
}
