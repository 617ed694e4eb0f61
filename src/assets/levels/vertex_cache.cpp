#include "assets/levels/vertex_cache.h"

#include <meshoptimizer.h>
#include <new>

bool trg_order_for_vertex_cache(uint32_t *indices, uint32_t index_count, void *vertices,
                                uint32_t vertex_count, size_t vertex_size) {
    try {
        meshopt_optimizeVertexCache(indices, indices, index_count, vertex_count);
        meshopt_optimizeVertexFetch(vertices, indices, index_count, vertices, vertex_count, vertex_size);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
