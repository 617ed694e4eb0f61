#include "gpu/geometry.h"

#include <inttypes.h>

#include "base/ranges.h"
#include "gpu/state.h"

enum {
    ALIGNMENT = 256, // enough for a storage binding on any device
    MIN_PAGE_BYTES = 1 << 20,
    MAX_PAGE_BYTES = 64 << 20,
};

typedef struct pool {
    trg_buffer *buffer;
    trg_ranges ranges;
} pool;

struct trg_geometry_page {
    trg_geometry_page *next;
    pool vertices, indices;
};

static trg_heap *heap_of(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
}

static void free_page(throng_context *context, trg_geometry_page *page) {
    trg_buffer_release(context, page->vertices.buffer);
    trg_buffer_release(context, page->indices.buffer);
    trg_ranges_free(&page->vertices.ranges, heap_of(context));
    trg_ranges_free(&page->indices.ranges, heap_of(context));
    trg_free(heap_of(context), page);
}

// A page is a quarter of all before it, so that pages stay few and a small program stays small.
static throng_result fill_pool(throng_context *context, pool *made, uint32_t use, size_t needed,
                               size_t held) {
    const size_t most = TRG_MIN(trg_context_max_storage_bytes(context), MAX_PAGE_BYTES);
    const size_t usual = TRG_MIN(TRG_MAX(held / 4, MIN_PAGE_BYTES), most);
    const size_t size = TRG_MAX(trg_round_up(needed, ALIGNMENT), usual / ALIGNMENT * ALIGNMENT);
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, use | TRG_USE_STORAGE, size, &made->buffer));
    if (!trg_ranges_init(&made->ranges, heap_of(context), size))
        return TRG_REPORT_NO_MEMORY(context, "a geometry page");
    return THRONG_OK;
}

static throng_result add_page(throng_context *context, size_t vertex_bytes, size_t index_bytes) {
    size_t vertices_held = 0, indices_held = 0;
    for (const trg_geometry_page *page = context->geometry_pages; page; page = page->next) {
        vertices_held += page->vertices.buffer->size;
        indices_held += page->indices.buffer->size;
    }
    trg_geometry_page *page = trg_allocate_zeroed(heap_of(context), 1, sizeof *page);
    if (!page)
        return TRG_REPORT_NO_MEMORY(context, "a geometry page");
    throng_result result = fill_pool(context, &page->vertices, TRG_USE_VERTEX, vertex_bytes, vertices_held);
    if (result == THRONG_OK)
        result = fill_pool(context, &page->indices, TRG_USE_INDEX, index_bytes, indices_held);
    if (result != THRONG_OK) {
        free_page(context, page);
        return result;
    }
    page->next = context->geometry_pages;
    context->geometry_pages = page;
    return THRONG_OK;
}

static void give_back(pool *to, trg_span span) {
    trg_ranges_give_back(&to->ranges, span.offset, trg_round_up(span.size, ALIGNMENT));
}

static bool take(pool *from, size_t size, trg_span *span) {
    const uint64_t offset = trg_ranges_take(&from->ranges, trg_round_up(size, ALIGNMENT), ALIGNMENT);
    *span = (trg_span){from->buffer, (size_t)offset, size};
    return offset != TRG_NO_ROOM;
}

static bool take_both(trg_geometry_page *page, size_t vertex_bytes, size_t index_bytes,
                      trg_geometry *geometry) {
    trg_geometry taken;
    if (!take(&page->vertices, vertex_bytes, &taken.vertices))
        return false;
    if (!take(&page->indices, index_bytes, &taken.indices)) {
        give_back(&page->vertices, taken.vertices);
        return false;
    }
    *geometry = taken;
    return true;
}

throng_result trg_geometry_allocate(throng_context *context, size_t vertex_bytes, size_t index_bytes,
                                    trg_geometry *geometry) {
    const uint64_t limit = context->driver->limits.allocation_bytes;
    if (vertex_bytes > limit || index_bytes > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "%zu bytes of vertices or indices are past this device's limit of %" PRIu64,
                          TRG_MAX(vertex_bytes, index_bytes), limit);
    TRG_TRY(trg_bound_memory(context));
    for (trg_geometry_page *page = context->geometry_pages; page; page = page->next) {
        if (!trg_ranges_reserve(&page->vertices.ranges, heap_of(context)) ||
            !trg_ranges_reserve(&page->indices.ranges, heap_of(context)))
            return TRG_REPORT_NO_MEMORY(context, "a geometry page");
        if (take_both(page, vertex_bytes, index_bytes, geometry))
            return THRONG_OK;
    }
    TRG_TRY(add_page(context, vertex_bytes, index_bytes));
    take_both(context->geometry_pages, vertex_bytes, index_bytes, geometry);
    return THRONG_OK;
}

// The room can be taken again at once: uploads to it are ordered after the draws already recorded.
void trg_geometry_release(throng_context *context, const trg_geometry *geometry) {
    if (!geometry->vertices.buffer)
        return;
    trg_geometry_page **link = &context->geometry_pages;
    while ((*link)->vertices.buffer != geometry->vertices.buffer)
        link = &(*link)->next;
    trg_geometry_page *page = *link;
    give_back(&page->vertices, geometry->vertices);
    give_back(&page->indices, geometry->indices);
    if (page->vertices.ranges.taken_count == 0) {
        *link = page->next;
        free_page(context, page);
    }
}
