#include "scene/query/tree.h"

#include <float.h>

#include "scene/scene.h"
#include "scene/store/clusters.h"

trg_leaf trg_tree_leaf(const trg_library *library, const trg_page *page, uint32_t index) {
    const trg_cluster *cluster = &page->clusters[index / TRG_TREE_WIDTH];
    const uint32_t first = index % TRG_TREE_WIDTH * TRG_TREE_WIDTH;
    if (first >= cluster->count)
        return (trg_leaf){0};
    return (trg_leaf){trg_cluster_entries(page, index / TRG_TREE_WIDTH) + first,
                      TRG_MIN(cluster->count - first, TRG_TREE_WIDTH),
                      trg_library_model(library, page->groups[cluster->group].model)};
}

void trg_leaf_prefetch(const trg_page *page, trg_leaf leaf) {
    for (uint32_t i = 0; i < leaf.count; i++) {
        TRG_PREFETCH(&page->transforms[leaf.slots[i]].rows[0][0]);
        TRG_PREFETCH(&page->transforms[leaf.slots[i]].rows[2][3]);
    }
}

static trg_box measure_leaf(const trg_page *page, trg_leaf leaf) {
    trg_box box = TRG_EMPTY_BOX;
    for (uint32_t i = 0; i < leaf.count; i++) {
        const trg_skewed_box one = trg_skewed_box_of(&leaf.model->boxes[0], &page->transforms[leaf.slots[i]]);
        const trg_vector extent = trg_skewed_box_extent(&one);
        float min[3], max[3];
        trg_vector_store(trg_add_scaled(one.centre, extent, -1), min);
        trg_vector_store(trg_add_scaled(one.centre, extent, 1), max);
        trg_box_include(&box, min, max);
    }
    // Room for the rounding to floats.
    for (int axis = 0; axis < 3 && leaf.count; axis++) {
        const float margin = (fabsf(box.min[axis]) + fabsf(box.max[axis])) * 2 * FLT_EPSILON + FLT_MIN;
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

static void join_children(trg_tree *tree, uint32_t level, uint32_t index) {
    const trg_box *children = tree->boxes[level - 1];
    trg_box box = TRG_EMPTY_BOX;
    for (uint32_t i = index * TRG_TREE_WIDTH; i < trg_tree_children_end(tree, level, index); i++)
        trg_box_include(&box, children[i].min, children[i].max);
    tree->boxes[level][index] = box;
}

static void refit_cluster(trg_tree *tree, const trg_library *library, const trg_page *page,
                          uint32_t cluster) {
    const uint32_t first = cluster * TRG_TREE_WIDTH, end = first + TRG_TREE_WIDTH;
    trg_leaf_prefetch(page, trg_tree_leaf(library, page, first));
    for (uint32_t i = first; i < end; i++) {
        if (i + 1 < end)
            trg_leaf_prefetch(page, trg_tree_leaf(library, page, i + 1));
        tree->boxes[0][i] = measure_leaf(page, trg_tree_leaf(library, page, i));
    }
    join_children(tree, TRG_TREE_CLUSTER_LEVEL, cluster);
}

static bool grow(trg_tree *tree, trg_page *page) {
    const uint32_t known = tree->counts[TRG_TREE_CLUSTER_LEVEL];
    uint32_t counts[TRG_TREE_LEVELS];
    for (int level = 0; level < TRG_TREE_LEVELS; level++) {
        counts[level] = level ? (uint32_t)trg_divide_up(counts[level - 1], TRG_TREE_WIDTH)
                              : page->cluster_count * TRG_TREE_WIDTH;
        if (counts[level] && !TRG_RESERVE(page->heap, tree->boxes[level], counts[level]))
            return false;
    }
    for (int level = 0; level < TRG_TREE_LEVELS; level++)
        tree->counts[level] = counts[level];
    trg_dirty_mark_range(&page->stale_boxes, known, page->cluster_count - known);
    page->has_boxes = true;
    return true;
}

static bool refresh(trg_tree *tree, const trg_library *library, trg_page *page) {
    if (!trg_page_regroup(page) || !grow(tree, page))
        return false;
    const trg_dirty *stale = &page->stale_boxes;
    for (uint32_t cluster = trg_dirty_next(stale, 0); cluster != TRG_DIRTY_END;
         cluster = trg_dirty_next(stale, cluster + 1))
        refit_cluster(tree, library, page, cluster);
    uint32_t span = TRG_TREE_WIDTH; // clusters under one node
    for (uint32_t level = TRG_TREE_CLUSTER_LEVEL + 1; level < TRG_TREE_LEVELS;
         level++, span *= TRG_TREE_WIDTH)
        for (uint32_t cluster = trg_dirty_next(stale, 0); cluster != TRG_DIRTY_END;
             cluster = trg_dirty_next(stale, (cluster / span + 1) * span))
            join_children(tree, level, cluster / span);
    trg_dirty_clear(&page->stale_boxes);
    return true;
}

throng_result trg_queries_refresh(throng_scene *scene) {
    trg_store *store = &scene->store;
    bool ready = !store->page_count || TRG_RESERVE(store->heap, scene->queries.trees, store->page_count);
    while (ready && scene->queries.tree_count < store->page_count)
        scene->queries.trees[scene->queries.tree_count++] = (trg_tree){0};
    for (uint32_t i = 0; ready && i < store->page_count; i++)
        ready = refresh(&scene->queries.trees[i], scene->library, &store->pages[i]);
    return ready ? THRONG_OK
                 : TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to query %u instances",
                              store->count);
}

void trg_queries_free(throng_scene *scene) {
    for (uint32_t i = 0; i < scene->queries.tree_count; i++)
        for (int level = 0; level < TRG_TREE_LEVELS; level++)
            trg_free(scene->store.heap, scene->queries.trees[i].boxes[level]);
    trg_free(scene->store.heap, scene->queries.trees);
    trg_free(scene->store.heap, scene->queries.pose);
    trg_free(scene->store.heap, scene->queries.maps);
}
