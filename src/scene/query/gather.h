// Collects the instances in a region of space.
#ifndef TRG_SCENE_QUERY_GATHER_H
#define TRG_SCENE_QUERY_GATHER_H

#include <throng/query.h>

#include "scene/query/tree.h"

typedef enum trg_overlap {
    TRG_OVERLAP_NONE,
    TRG_OVERLAP_MAYBE,
    TRG_OVERLAP_WHOLE,
} trg_overlap;

typedef struct trg_region {
    const void *shape;
    trg_overlap (*overlap)(const void *shape, const trg_box *box);
    bool (*touches)(const void *shape, const trg_skewed_box *box);
} trg_region;

// Checks `found`, and fills it. Without a region, nothing is found.
throng_result trg_gather(throng_scene *scene, const trg_region *region, throng_found *found);

bool trg_skewed_box_touches(const trg_skewed_box *box, trg_vector min, trg_vector max);

#endif
