// The bookkeeping of a page's groups, clusters and entries. Where an instance belongs is regions.h's matter.
#ifndef TRG_SCENE_STORE_CLUSTERS_H
#define TRG_SCENE_STORE_CLUSTERS_H

#include "scene/store/page.h"

// The group for a slot's model and winding, made if need be; TRG_NONE when memory is exhausted.
uint32_t trg_group_for(trg_page *page, const trg_slot *slot);

// For a group whose last cluster has gone.
void trg_group_retire(trg_page *page, uint32_t group);

// Makes room for a group to have this many clusters.
bool trg_clusters_reserve(trg_page *page, uint32_t group, uint32_t count);

// Makes an empty cluster at `position` of the directory, from room that was reserved. It takes over the
// keys from `first_key` on from the one before.
uint32_t trg_cluster_open(trg_page *page, uint32_t group, uint32_t position, uint64_t first_key);

// Frees the empty cluster at `position` of the directory, and leaves its keys to a neighbour.
void trg_cluster_close(trg_page *page, uint32_t group, uint32_t position);

// The last position of the directory whose cluster may hold `key`.
uint32_t trg_directory_find(const trg_group *group, uint64_t key);

// The cluster has room, and the slot no entry.
void trg_cluster_append(trg_page *page, uint32_t cluster, uint32_t slot);
void trg_cluster_remove(trg_page *page, uint32_t slot);

// Forgets the members, whose slots must each be appended somewhere again.
void trg_cluster_empty(trg_page *page, uint32_t cluster);

static inline uint32_t *trg_cluster_entries(const trg_page *page, uint32_t cluster) {
    return page->entries + (size_t)cluster * TRG_CLUSTER_ENTRIES;
}

#endif
