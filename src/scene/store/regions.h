// Keeps each cluster to one region of space. Only speed depends on how well: a cluster's bounds always
// follow its members, wherever they are.
#ifndef TRG_SCENE_STORE_REGIONS_H
#define TRG_SCENE_STORE_REGIONS_H

#include "scene/store/page.h"

// Gives the unplaced slots entries. False when memory is exhausted, with some still unplaced.
bool trg_regions_place(trg_page *page);

// Takes a bounded number of the instances that moved to the clusters where they now belong. `moved` is how
// many transforms changed since the last call.
void trg_regions_settle(trg_page *page, uint32_t moved);

// Frees the clusters that emptied, and joins those that thinned to a neighbour.
void trg_regions_merge(trg_page *page);

#endif
