#include "assets/levels/nearest.h"

enum {
    LEAF_FACES = 4,
    DEEPEST = 64, // 30 bits of key, then halving
    // Boxes of long crossing faces all overlap. Giving up on them keeps time linear, and errs on the far
    // side.
    MOST_VISITS = 4096,
    MOST_RANKED_VISITS = 256,
};

// A branch's first child follows it.
typedef struct trg_face_node {
    trg_v3 low, high;
    uint32_t first; // a leaf's first face, or a branch's second child
    uint32_t count; // 0 for a branch
    uint32_t lowest_rank;
} trg_face_node;

static uint32_t spread_bits(float coordinate) {
    uint32_t bits = (uint32_t)trg_clamp((coordinate + 0.5F) * 1024, 0, 1023);
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

// Where the highest bit that differs between the keys turns to 1.
static uint32_t find_split(const trg_keyed *order, uint32_t first, uint32_t end) {
    uint32_t bit = order[first].key ^ order[end - 1].key;
    if (!bit)
        return first + (end - first) / 2;
    while (bit & (bit - 1))
        bit &= bit - 1;
    for (end--; first + 1 < end;) {
        const uint32_t middle = first + (end - first) / 2;
        *(order[middle].key & bit ? &end : &first) = middle;
    }
    return end;
}

// Only counts while the tree has no nodes.
static void add_nodes(trg_face_tree *tree, uint32_t first, uint32_t end) {
    const uint32_t index = tree->node_count++;
    trg_face_node node = {.first = first, .count = end - first};
    if (node.count > LEAF_FACES) {
        const uint32_t split = find_split(tree->order, first, end);
        add_nodes(tree, first, split);
        node = (trg_face_node){.first = tree->node_count};
        add_nodes(tree, split, end);
    }
    if (tree->nodes)
        tree->nodes[index] = node;
}

bool trg_face_tree_build(trg_arena *arena, const trg_surface *surface, const uint32_t *ranks,
                         trg_face_tree *tree) {
    const uint32_t count = surface->face_count;
    *tree = (trg_face_tree){.surface = surface, .ranks = ranks};
    if (!TRG_TAKE(arena, tree->order, (size_t)count * 2))
        return false;
    for (uint32_t f = 0; f < count; f++) {
        const trg_v3 centre = trg_spot_position(surface, &(trg_spot){f, {1.F / 3, 1.F / 3, 1.F / 3}});
        tree->order[f] =
            (trg_keyed){spread_bits(centre.x) << 2 | spread_bits(centre.y) << 1 | spread_bits(centre.z), f};
    }
    trg_sort_keyed(tree->order, tree->order + count, count);
    add_nodes(tree, 0, count);
    if (!TRG_TAKE(arena, tree->nodes, tree->node_count))
        return false;
    tree->node_count = 0;
    add_nodes(tree, 0, count);
    trg_face_tree_refit(tree);
    return true;
}

static uint32_t face_rank(const trg_face_tree *tree, uint32_t face) {
    return tree->ranks ? tree->ranks[tree->surface->faces[face].points[0]] : 0;
}

void trg_face_tree_refit(trg_face_tree *tree) {
    for (uint32_t index = tree->node_count; index-- > 0;) {
        trg_face_node *node = &tree->nodes[index];
        if (!node->count) {
            const trg_face_node *a = node + 1, *b = &tree->nodes[node->first];
            node->low = v3_min(a->low, b->low);
            node->high = v3_max(a->high, b->high);
            node->lowest_rank = TRG_MIN(a->lowest_rank, b->lowest_rank);
            continue;
        }
        node->low = (trg_v3){INFINITY, INFINITY, INFINITY};
        node->high = v3_scale(node->low, -1);
        node->lowest_rank = UINT32_MAX;
        for (uint32_t i = 0; i < node->count; i++) {
            const uint32_t face = tree->order[node->first + i].value;
            node->lowest_rank = TRG_MIN(node->lowest_rank, face_rank(tree, face));
            for (int k = 0; k < 3; k++) {
                const trg_v3 point = tree->surface->points[tree->surface->faces[face].points[k]];
                node->low = v3_min(node->low, point);
                node->high = v3_max(node->high, point);
            }
        }
    }
}

typedef struct search {
    trg_v3 point;
    float best; // squared
    trg_spot spot;
} search;

static void try_face(const trg_surface *surface, uint32_t face, search *found) {
    trg_v3 corners[3]; // from the point
    for (int k = 0; k < 3; k++)
        corners[k] = v3_sub(surface->points[surface->faces[face].points[k]], found->point);
    const trg_v3 span = v3_span(corners[0], corners[1], corners[2]);
    const float scale = v3_dot(span, span), height = v3_dot(span, corners[0]);
    const bool has_area = scale > 1e-30F;
    if (has_area && height * height >= found->best * scale)
        return;
    float weights[3];
    bool inside = true;
    for (int k = 0; k < 3; k++) {
        const int from = k == 2 ? 0 : k + 1, to = k == 0 ? 2 : k - 1;
        const trg_v3 edge = v3_sub(corners[to], corners[from]);
        weights[k] = v3_dot(span, v3_cross(corners[from], edge));
        if (weights[k] > 0 && has_area)
            continue;
        inside = false;
        const float along = trg_clamp(-v3_dot(corners[from], edge) / (v3_dot(edge, edge) + 1e-30F), 0, 1);
        const trg_v3 offset = v3_add_scaled(corners[from], edge, along);
        if (v3_dot(offset, offset) < found->best) {
            found->best = v3_dot(offset, offset);
            found->spot = (trg_spot){.face = face};
            found->spot.weights[from] = 1 - along;
            found->spot.weights[to] = along;
        }
    }
    if (inside) {
        const float sum = weights[0] + weights[1] + weights[2];
        found->best = height * height / scale;
        found->spot = (trg_spot){face, {weights[0] / sum, weights[1] / sum, weights[2] / sum}};
    }
}

static float box_distance_squared(const trg_face_node *node, trg_v3 point) {
    return v3_distance_squared(v3_min(v3_max(point, node->low), node->high), point);
}

static void descend(const trg_face_tree *tree, uint32_t rank, float enough, uint32_t most_visits,
                    search *found) {
    struct waiting {
        uint32_t node;
        float distance;
    } stack[DEEPEST + 2];
    stack[0] = (struct waiting){0, 0};
    for (uint32_t depth = 1, visits = 0;
         depth > 0 && visits < most_visits && found->best > enough * enough;) {
        const struct waiting next = stack[--depth];
        const trg_face_node *node = &tree->nodes[next.node];
        if (next.distance >= found->best || node->lowest_rank >= rank)
            continue;
        visits++;
        for (uint32_t i = 0; i < node->count; i++)
            if (rank == UINT32_MAX || face_rank(tree, tree->order[node->first + i].value) < rank)
                try_face(tree->surface, tree->order[node->first + i].value, found);
        if (!node->count) {
            const struct waiting a = {next.node + 1, box_distance_squared(node + 1, found->point)},
                                 b = {node->first,
                                      box_distance_squared(&tree->nodes[node->first], found->point)};
            stack[depth++] = a.distance < b.distance ? b : a;
            stack[depth++] = a.distance < b.distance ? a : b;
        }
    }
}

float trg_nearest(const trg_face_tree *tree, trg_v3 point, float enough, trg_spot *spot) {
    search found = {.point = point, .best = INFINITY};
    try_face(tree->surface, spot->face, &found);
    descend(tree, UINT32_MAX, enough, MOST_VISITS, &found);
    *spot = found.spot;
    return sqrtf(found.best);
}

float trg_nearest_below_rank(const trg_face_tree *tree, trg_v3 point, uint32_t rank, float enough,
                             float limit) {
    search found = {.point = point, .best = limit * limit};
    descend(tree, rank, enough, MOST_RANKED_VISITS, &found);
    return sqrtf(found.best);
}
