#include "scene/store/clusters.h"

#include <string.h>

uint32_t trg_group_for(trg_page *page, const trg_slot *slot) {
    const bool mirrored = slot->flags & TRG_SLOT_MIRRORED;
    const uint32_t kind = 2U * slot->model + mirrored;
    if (kind >= page->group_of_count) {
        if (!TRG_RESERVE(page->heap, page->group_of, (size_t)kind + 1))
            return TRG_NONE;
        while (page->group_of_count <= kind)
            page->group_of[page->group_of_count++] = TRG_NONE;
    }
    if (page->group_of[kind] != TRG_NONE)
        return page->group_of[kind];
    if (page->free_group == TRG_NONE) {
        if (!TRG_RESERVE(page->heap, page->groups, (size_t)page->group_count + 1))
            return TRG_NONE;
        page->groups[page->group_count] = (trg_group){.next_free = TRG_NONE};
        page->free_group = page->group_count++;
    }
    trg_group *group = &page->groups[page->free_group];
    page->group_of[kind] = page->free_group;
    page->free_group = group->next_free;
    *group = (trg_group){slot->model, mirrored, .clusters = group->clusters, .directory = group->directory};
    return page->group_of[kind];
}

void trg_group_retire(trg_page *page, uint32_t group) {
    trg_group *retired = &page->groups[group];
    page->group_of[2 * retired->model + retired->mirrored] = TRG_NONE;
    retired->next_free = page->free_group;
    page->free_group = group;
}

static bool reserve_in_page(trg_page *page, uint32_t count) {
    trg_heap *heap = page->heap;
    if (count <= page->cluster_capacity)
        return true;
    count = TRG_MAX(count, page->cluster_capacity + page->cluster_capacity / 8);
    const uint32_t entries = count * TRG_CLUSTER_ENTRIES;
    if (!TRG_RESERVE(heap, page->clusters, count) || !TRG_RESERVE(heap, page->territories, count) ||
        !TRG_RESERVE(heap, page->entries, entries) ||
        !trg_dirty_reserve(&page->gpu_clusters.dirty, heap, count) ||
        !trg_dirty_reserve(&page->stale_gpu_bounds, heap, count) ||
        !trg_dirty_reserve(&page->gpu_entries.dirty, heap, entries) ||
        !trg_dirty_reserve(&page->stale_boxes, heap, count) ||
        !trg_dirty_reserve(&page->changed, heap, count) ||
        !trg_dirty_reserve(&page->stale_spheres, heap, entries))
        return false;
    page->cluster_capacity = count;
    return true;
}

bool trg_clusters_reserve(trg_page *page, uint32_t group, uint32_t count) {
    trg_group *growing = &page->groups[group];
    const uint32_t others = page->cluster_count - page->free_cluster_count - growing->cluster_count;
    return reserve_in_page(page, others + count) && TRG_RESERVE(page->heap, growing->clusters, count) &&
           TRG_RESERVE(page->heap, growing->directory, count);
}

static uint32_t take_cluster(trg_page *page) {
    if (page->free_cluster == TRG_NONE) {
        memset(trg_cluster_entries(page, page->cluster_count), 0, TRG_CLUSTER_ENTRIES * sizeof(uint32_t));
        return page->cluster_count++;
    }
    const uint32_t cluster = page->free_cluster;
    page->free_cluster = page->clusters[cluster].rank;
    page->free_cluster_count--;
    return cluster;
}

// Makes a cluster's territory agree with the directory.
static void survey(trg_page *page, trg_group *group, uint32_t position) {
    trg_signpost *signpost = &group->directory[position];
    if (position == 0)
        signpost->first_key = 0;
    const bool last = position + 1 == group->cluster_count;
    page->territories[signpost->cluster] =
        (trg_territory){signpost->first_key, last ? TRG_LAST_KEY : signpost[1].first_key};
}

uint32_t trg_cluster_open(trg_page *page, uint32_t group, uint32_t position, uint64_t first_key) {
    trg_group *owner = &page->groups[group];
    const uint32_t cluster = take_cluster(page);
    page->clusters[cluster] = (trg_cluster){.group = group, .rank = owner->cluster_count};
    trg_dirty_mark(&page->gpu_clusters.dirty, cluster);
    owner->clusters[owner->cluster_count] = cluster;
    trg_signpost *signpost = &owner->directory[position];
    memmove(signpost + 1, signpost, (owner->cluster_count++ - position) * sizeof *signpost);
    *signpost = (trg_signpost){first_key, cluster};
    survey(page, owner, position);
    if (position > 0)
        survey(page, owner, position - 1);
    return cluster;
}

void trg_cluster_close(trg_page *page, uint32_t group, uint32_t position) {
    trg_group *owner = &page->groups[group];
    trg_signpost *signpost = &owner->directory[position];
    const uint32_t cluster = signpost->cluster, rank = page->clusters[cluster].rank;
    memmove(signpost, signpost + 1, (--owner->cluster_count - position) * sizeof *signpost);
    if (owner->cluster_count > 0)
        survey(page, owner, position > 0 ? position - 1 : 0);

    const uint32_t last = owner->clusters[owner->cluster_count];
    owner->clusters[rank] = last;
    page->clusters[last].rank = rank;
    trg_dirty_mark(&page->gpu_clusters.dirty, last);

    page->clusters[cluster] = (trg_cluster){.group = TRG_NONE, .rank = page->free_cluster};
    trg_dirty_mark(&page->gpu_clusters.dirty, cluster);
    trg_dirty_unmark(&page->changed, cluster);
    page->free_cluster = cluster;
    page->free_cluster_count++;
}

uint32_t trg_directory_find(const trg_group *group, uint64_t key) {
    uint32_t first = 0;
    for (uint32_t count = group->cluster_count; count > 1; count -= count / 2)
        first += group->directory[first + count / 2].first_key <= key ? count / 2 : 0;
    return first;
}

static void set_entry(trg_page *page, uint32_t entry, uint32_t slot) {
    page->entries[entry] = slot;
    page->slots[slot].entry = entry;
    trg_dirty_mark(&page->gpu_entries.dirty, entry);
    trg_page_touch(page, entry);
}

void trg_cluster_append(trg_page *page, uint32_t cluster, uint32_t slot) {
    trg_cluster *header = &page->clusters[cluster];
    set_entry(page, cluster * TRG_CLUSTER_ENTRIES + header->count++, slot);
    page->groups[header->group].count++;
    trg_dirty_mark(&page->gpu_clusters.dirty, cluster);
}

void trg_cluster_remove(trg_page *page, uint32_t slot) {
    const uint32_t entry = page->slots[slot].entry, cluster = entry / TRG_CLUSTER_ENTRIES;
    trg_cluster *header = &page->clusters[cluster];
    set_entry(page, entry, trg_cluster_entries(page, cluster)[--header->count]);
    page->slots[slot].entry = TRG_NONE;
    page->groups[header->group].count--;
    trg_dirty_mark(&page->gpu_clusters.dirty, cluster);
}

void trg_cluster_empty(trg_page *page, uint32_t cluster) {
    trg_cluster *header = &page->clusters[cluster];
    page->groups[header->group].count -= header->count;
    header->count = 0;
    trg_dirty_mark(&page->gpu_clusters.dirty, cluster);
}
