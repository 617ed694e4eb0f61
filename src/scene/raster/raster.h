// Draws small triangles and impostors in compute. A rasteriser pays for every vertex, and lights four pixels
// for each that a shape touches, hidden later or not; here a shape costs its position alone, and each pixel
// is lit once.
#ifndef TRG_SCENE_RASTER_H
#define TRG_SCENE_RASTER_H

#include <throng/scene.h>

#include "gpu/gpu.h"

struct trg_lighting;

// Zeroed, it is empty.
typedef struct trg_raster {
    trg_buffer *layer; // see raster_shared.h
    struct trg_turn *turns;
    uint32_t turn_count;
} trg_raster;

uint64_t trg_raster_layer_bytes(const trg_target_info *target, uint32_t turn_count);

// Draws what choice.h takes of what culling left, as the pass "small".
throng_result trg_raster_draw(throng_scene *scene, const struct trg_lighting *lighting);

void trg_raster_free(trg_raster *raster, throng_context *context);

#endif
