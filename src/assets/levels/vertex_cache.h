// meshoptimizer's triangle order, without its exceptions.
#ifndef TRG_ASSETS_LEVELS_VERTEX_CACHE_H
#define TRG_ASSETS_LEVELS_VERTEX_CACHE_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reorders triangles in place, then vertices by first use. False when memory ran out.
bool trg_order_for_vertex_cache(uint32_t *indices, uint32_t index_count, void *vertices,
                                uint32_t vertex_count, size_t vertex_size);

#ifdef __cplusplus
}
#endif
#endif
