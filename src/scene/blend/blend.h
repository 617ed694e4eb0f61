// Draws a scene's blended materials back to front, in one draw for each batch of them.
#ifndef TRG_SCENE_BLEND_H
#define TRG_SCENE_BLEND_H

#include "gpu/sort.h"
#include "scene/blend/batches.h"

typedef struct trg_lighting trg_lighting;

// Zeroed, it is empty. The buffers serve one queue after another.
typedef struct trg_blend {
    size_t binding_bytes; // the most that one buffer may take
    trg_blend_batches batches;
    trg_sorter sorter;
    trg_buffer *marks, *sums, *groups, *instances, *attributes, *sorted, *directory, *totals, *corners;
} trg_blend;

// Sorts and draws what the cull of the blended part left in the pages to be drawn.
throng_result trg_blend_draw(throng_scene *scene, const trg_lighting *lighting);

void trg_blend_free(trg_blend *blend, throng_context *context);

#endif
