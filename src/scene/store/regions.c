#include "scene/store/regions.h"

#include "scene/store/clusters.h"

enum {
    FULL = TRG_CLUSTER_ENTRIES,
    ROOMY = FULL * 3 / 4, // the least that a rebuild fills a cluster to, and the most that a merge does
    THIN = FULL / 4,
    KEPT_SCRATCH_BYTES = 256 * 1024,
    MOST_EXAMINED = 32768, // in one commit
    MOST_RESETTLED = 4096,
    PREFETCH_AHEAD = 32,
};

static uint64_t key_of(const trg_page *page, const trg_group *group, uint32_t slot, bool *outside) {
    const trg_affine *transform = &page->transforms[slot];
    const float position[3] = {transform->rows[0][3], transform->rows[1][3], transform->rows[2][3]};
    return trg_grid_key(&group->grid, position, outside);
}

// Turns slot numbers into items, and sorts them.
static void sort_slots(const trg_page *page, const trg_group *group, uint64_t *items, uint32_t count) {
    bool outside = false;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            TRG_PREFETCH(&page->transforms[items[i + PREFETCH_AHEAD]]);
        items[i] = trg_item(key_of(page, group, (uint32_t)items[i], &outside), (uint32_t)items[i]);
    }
    trg_items_sort(items, items + count, count);
}

static trg_grid grid_for(const trg_page *page, const uint64_t *slots, uint32_t count) {
    float samples[3][TRG_GRID_SAMPLES];
    for (uint32_t i = 0; i < TRG_GRID_SAMPLES; i++) {
        // Golden-ratio steps fall in with no row length that the instances may have been added in.
        const uint64_t chosen = (uint64_t)(uint32_t)(i * 0x9E3779B9U) * count >> 32;
        for (int axis = 0; axis < 3; axis++)
            samples[axis][i] = page->transforms[slots[chosen]].rows[axis][3];
    }
    return trg_grid_around(samples, TRG_GRID_SAMPLES);
}

static uint32_t cluster_end(const uint64_t *items, uint32_t first, uint32_t count) {
    return count - first <= FULL ? count : trg_items_cut(items, first + ROOMY, first + FULL);
}

static void fill(trg_page *page, uint32_t cluster, const uint64_t *items, uint32_t first, uint32_t end,
                 uint32_t count) {
    for (uint32_t i = first; i < end; i++) {
        if (i + PREFETCH_AHEAD < count)
            TRG_PREFETCH(&page->slots[trg_item_slot(items[i + PREFETCH_AHEAD])].entry);
        trg_cluster_append(page, cluster, trg_item_slot(items[i]));
    }
    // Whole clusters join into runs, which upload faster.
    trg_dirty_mark_range(&page->gpu_entries.dirty, cluster * FULL, FULL);
}

// Lays a new grid and sorts all of a group, with the `added` slots, into new clusters.
static bool rebuild(trg_page *page, uint32_t index, const uint32_t *added, uint32_t added_count) {
    trg_group *group = &page->groups[index];
    if (!TRG_RESERVE(page->heap, page->sortable, 2 * ((size_t)group->count + added_count)))
        return false;
    uint64_t *items = page->sortable;
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < group->cluster_count; rank++)
        for (uint32_t i = 0; i < page->clusters[group->clusters[rank]].count; i++)
            items[count++] = trg_cluster_entries(page, group->clusters[rank])[i];
    for (uint32_t i = 0; i < added_count; i++)
        items[count++] = added[i];
    const trg_group regridded = {.grid = grid_for(page, items, count)};
    if (count == page->slot_count)
        trg_dirty_clear(&page->unsettled);
    for (uint32_t i = 0; i < count && page->unsettled.count; i++)
        trg_dirty_unmark(&page->unsettled, (uint32_t)items[i]);
    sort_slots(page, &regridded, items, count);

    uint32_t clusters = 0;
    for (uint32_t first = 0; first < count; first = cluster_end(items, first, count))
        clusters++;
    if (!trg_clusters_reserve(page, index, clusters))
        return false;
    while (group->cluster_count > 0) {
        trg_cluster_empty(page, group->directory[group->cluster_count - 1].cluster);
        trg_cluster_close(page, index, group->cluster_count - 1);
    }
    group->grid = regridded.grid;
    group->off_grid = 0;
    for (uint32_t first = 0, end; first < count; first = end) {
        end = cluster_end(items, first, count);
        fill(page, trg_cluster_open(page, index, group->cluster_count, trg_item_key(items[first])), items,
             first, end, count);
    }
    if (added_count == page->unplaced.count)
        trg_dirty_clear(&page->unplaced);
    for (uint32_t i = 0; i < added_count && page->unplaced.count; i++)
        trg_dirty_unmark(&page->unplaced, added[i]);
    return true;
}

static bool split(trg_page *page, uint32_t index, uint32_t position) {
    trg_group *group = &page->groups[index];
    if (!trg_clusters_reserve(page, index, group->cluster_count + 1))
        return false;
    const uint32_t cluster = group->directory[position].cluster;
    uint64_t items[2 * FULL];
    for (uint32_t i = 0; i < FULL; i++)
        items[i] = trg_cluster_entries(page, cluster)[i];
    sort_slots(page, group, items, FULL);
    const uint32_t cut = trg_items_cut(items, FULL * 3 / 8, FULL * 5 / 8);
    const trg_territory territory = page->territories[cluster];
    const uint64_t key = TRG_MIN(TRG_MAX(trg_item_key(items[cut]), territory.first_key), territory.last_key);
    const uint32_t second = trg_cluster_open(page, index, position + 1, key);
    for (uint32_t i = cut; i < FULL; i++) {
        trg_cluster_remove(page, trg_item_slot(items[i]));
        trg_cluster_append(page, second, trg_item_slot(items[i]));
    }
    return true;
}

// A cluster with room where `key` belongs, or TRG_NONE when memory is exhausted.
static uint32_t find_room(trg_page *page, uint32_t index, uint64_t key) {
    const trg_group *group = &page->groups[index];
    if (group->cluster_count == 0)
        return trg_clusters_reserve(page, index, 1) ? trg_cluster_open(page, index, 0, 0) : TRG_NONE;
    uint32_t position = trg_directory_find(group, key);
    if (page->clusters[group->directory[position].cluster].count == FULL) {
        if (!split(page, index, position))
            return TRG_NONE;
        position += key >= group->directory[position + 1].first_key;
    }
    return group->directory[position].cluster;
}

static bool place_group(trg_page *page, uint32_t index, const uint32_t *slots, uint32_t count) {
    trg_group *group = &page->groups[index];
    if (group->count + count > FULL &&
        (group->cluster_count < 2 || count + group->off_grid > group->count / 2))
        return rebuild(page, index, slots, count);
    for (uint32_t i = 0; i < count; i++) {
        bool outside = false;
        const uint32_t cluster = find_room(page, index, key_of(page, group, slots[i], &outside));
        if (cluster == TRG_NONE)
            return false;
        trg_cluster_append(page, cluster, slots[i]);
        trg_dirty_unmark(&page->unplaced, slots[i]);
        trg_dirty_unmark(&page->unsettled, slots[i]);
        group->off_grid += outside;
    }
    return true;
}

// Lists the unplaced slots group by group, and leaves in each group's `waiting` where its share ends.
static bool list_waiting(trg_page *page) {
    if (!TRG_RESERVE(page->heap, page->waiting, page->unplaced.count))
        return false;
    for (uint32_t i = 0; i < page->group_count; i++)
        page->groups[i].waiting = 0;
    for (uint32_t slot = trg_dirty_next(&page->unplaced, 0); slot != TRG_DIRTY_END;
         slot = trg_dirty_next(&page->unplaced, slot + 1)) {
        const uint32_t group = trg_group_for(page, &page->slots[slot]);
        if (group == TRG_NONE)
            return false;
        page->groups[group].waiting++;
    }
    for (uint32_t i = 0, sum = 0; i < page->group_count; i++) {
        sum += page->groups[i].waiting;
        page->groups[i].waiting = sum - page->groups[i].waiting;
    }
    for (uint32_t slot = trg_dirty_next(&page->unplaced, 0); slot != TRG_DIRTY_END;
         slot = trg_dirty_next(&page->unplaced, slot + 1))
        page->waiting[page->groups[trg_group_for(page, &page->slots[slot])].waiting++] = slot;
    return true;
}

static void trim_scratch(trg_page *page) {
    if (trg_allocation_size(page->waiting) > KEPT_SCRATCH_BYTES) {
        trg_free(page->heap, page->waiting);
        page->waiting = NULL;
    }
    if (trg_allocation_size(page->sortable) > KEPT_SCRATCH_BYTES) {
        trg_free(page->heap, page->sortable);
        page->sortable = NULL;
    }
}

bool trg_regions_place(trg_page *page) {
    if (page->unplaced.count == 0)
        return true;
    bool placed = list_waiting(page);
    for (uint32_t i = 0, first = 0; placed && i < page->group_count; first = page->groups[i++].waiting)
        if (page->groups[i].waiting > first)
            placed = place_group(page, i, page->waiting + first, page->groups[i].waiting - first);
    trim_scratch(page);
    return placed;
}

// Whether the instance changed cluster. Without memory for that, it stays where it is.
static bool settle(trg_page *page, uint32_t slot) {
    const trg_slot *state = &page->slots[slot];
    if (!trg_slot_is_placed(state))
        return false;
    const uint32_t cluster = state->entry / FULL, index = page->clusters[cluster].group;
    trg_group *group = &page->groups[index];
    if (group->cluster_count < 2)
        return false;
    bool outside = false;
    const uint64_t key = key_of(page, group, slot, &outside);
    if (key >= page->territories[cluster].first_key && key <= page->territories[cluster].last_key)
        return false;
    group->off_grid += outside;
    if (group->off_grid > group->count / 2) {
        group->off_grid = 0;
        rebuild(page, index, NULL, 0);
        trim_scratch(page);
        return true;
    }
    const uint32_t home = find_room(page, index, key);
    if (home != TRG_NONE) {
        trg_cluster_remove(page, slot);
        trg_cluster_append(page, home, slot);
    }
    return true;
}

void trg_regions_settle(trg_page *page, uint32_t moved) {
    // While things move, tidying adds only a small share to what their moves cost.
    uint32_t allowed = moved ? TRG_MIN(64 + moved / 64, MOST_RESETTLED / 8) : MOST_RESETTLED;
    uint32_t to_examine = moved ? TRG_MIN(1024 + moved / 64, MOST_EXAMINED) : MOST_EXAMINED;
    for (; to_examine && allowed && page->unsettled.count; to_examine--) {
        uint32_t slot = trg_dirty_next(&page->unsettled, page->settle_cursor);
        if (slot == TRG_DIRTY_END)
            slot = trg_dirty_next(&page->unsettled, 0);
        page->settle_cursor = slot + 1;
        trg_dirty_unmark(&page->unsettled, slot);
        allowed -= settle(page, slot);
    }
}

// Moves the members of the cluster at `position` to the one before it, if that leaves room to spare.
static bool join_previous(trg_page *page, uint32_t index, uint32_t position) {
    const trg_group *group = &page->groups[index];
    if (position == 0 || position == group->cluster_count)
        return false;
    const uint32_t from = group->directory[position].cluster, to = group->directory[position - 1].cluster;
    const uint32_t count = page->clusters[from].count;
    if (count + page->clusters[to].count > ROOMY)
        return false;
    trg_cluster_empty(page, from);
    for (uint32_t i = 0; i < count; i++)
        trg_cluster_append(page, to, trg_cluster_entries(page, from)[i]);
    trg_cluster_close(page, index, position);
    return true;
}

static void merge(trg_page *page, uint32_t cluster) {
    const uint32_t index = page->clusters[cluster].group;
    const trg_group *group = &page->groups[index];
    uint32_t position = trg_directory_find(group, page->territories[cluster].first_key);
    while (group->directory[position].cluster != cluster)
        position--;
    if (page->clusters[cluster].count == 0)
        trg_cluster_close(page, index, position);
    else if (!join_previous(page, index, position))
        join_previous(page, index, position + 1);
    if (group->cluster_count == 0)
        trg_group_retire(page, index);
}

void trg_regions_merge(trg_page *page) {
    for (uint32_t cluster = trg_dirty_next(&page->changed, 0); cluster != TRG_DIRTY_END;
         cluster = trg_dirty_next(&page->changed, cluster + 1))
        if (page->clusters[cluster].count < THIN)
            merge(page, cluster);
}
