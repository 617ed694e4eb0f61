#include "scene/query/gather.h"

#include "scene/scene.h"

typedef struct gathering {
    const throng_scene *scene;
    const trg_region *region;
    throng_found *found;
    uint32_t page;
} gathering;

static void gather_leaf(const gathering *work, uint32_t index, bool whole) {
    const trg_page *page = &work->scene->store.pages[work->page];
    const trg_leaf leaf = trg_tree_leaf(work->scene->library, page, index);
    throng_found *found = work->found;
    if (!whole)
        trg_leaf_prefetch(page, leaf);
    for (uint32_t i = 0; i < leaf.count; i++) {
        if (!whole) {
            const trg_skewed_box box =
                trg_skewed_box_of(&leaf.model->boxes[0], &page->transforms[leaf.slots[i]]);
            if (!work->region->touches(work->region->shape, &box))
                continue;
        }
        if (found->count < found->capacity)
            found->instances[found->count] = trg_store_handle(&work->scene->store, work->page, leaf.slots[i]);
        found->count++;
    }
}

static void gather_nodes(const gathering *work, uint32_t level, uint32_t first, uint32_t end, bool whole) {
    const trg_tree *tree = &work->scene->queries.trees[work->page];
    for (uint32_t i = first; i < end; i++) {
        const trg_box *box = &tree->boxes[level][i];
        if (box->min[0] > box->max[0])
            continue;
        const trg_overlap overlap =
            whole ? TRG_OVERLAP_WHOLE : work->region->overlap(work->region->shape, box);
        if (overlap == TRG_OVERLAP_NONE)
            continue;
        if (level == 0)
            gather_leaf(work, i, overlap == TRG_OVERLAP_WHOLE);
        else
            gather_nodes(work, level - 1, i * TRG_TREE_WIDTH, trg_tree_children_end(tree, level, i),
                         overlap == TRG_OVERLAP_WHOLE);
    }
}

throng_result trg_gather(throng_scene *scene, const trg_region *region, throng_found *found) {
    if (!found)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the query's throng_found is NULL");
    if (found->capacity && !found->instances)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "the array for the instances found is NULL, but its capacity is %zu",
                          found->capacity);
    TRG_TRY(trg_queries_refresh(scene));
    found->count = 0;
    for (uint32_t page = 0; region && page < scene->store.page_count; page++)
        gather_nodes(&(gathering){scene, region, found, page}, TRG_TREE_LEVELS - 1, 0,
                     scene->queries.trees[page].counts[TRG_TREE_LEVELS - 1], false);
    return THRONG_OK;
}
