// The visible instances of one batch, in order. Its slots are those of the pages to be drawn, end to end.
#ifndef TRG_SCENE_BLEND_QUEUE_H
#define TRG_SCENE_BLEND_QUEUE_H

#include "scene/shade/shade.h"

typedef struct trg_queue {
    throng_scene *scene;
    const trg_lighting *lighting;
    uint32_t batch, attribute_bytes;
    uint64_t first_slot, end_slot;
    uint64_t most_instances, most_triangles; // what it has if nothing is culled
    uint32_t most_groups;                    // in one page
    trg_span constants;
} trg_queue;

// The directory's entries, for a measured queue. On a data target the instances' names follow them.
static inline uint32_t trg_queue_entries(const trg_queue *queue) {
    return 4 * (uint32_t)queue->most_instances;
}

// Fills `most_instances`, `most_triangles` and `most_groups`, and narrows the slots to the pages that have
// something for it.
void trg_queue_measure(trg_queue *queue);

// Fills the scene's buffers for a measured queue that fits them and is not empty.
throng_result trg_queue_sort(trg_queue *queue);

#endif
