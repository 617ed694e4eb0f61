// Puts paged items in order on the GPU. They are copied into that order, so that draws read them in sequence.
#ifndef TRG_DRAW_SORTING_SORTING_H
#define TRG_DRAW_SORTING_SORTING_H

#include "draw/canvas.h"

// One array of `count` elements, cut into pages that are full but for the last.
typedef struct trg_paged {
    uint32_t count, page_items, item_bytes;
    trg_buffer *const *first_page;
    size_t page_stride; // bytes from each page's pointer to the next one's
} trg_paged;

// 0 past the last page.
static inline uint32_t trg_paged_count(const trg_paged *items, uint32_t page) {
    const uint64_t first = (uint64_t)page * items->page_items;
    return first < items->count ? (uint32_t)TRG_MIN(items->count - first, items->page_items) : 0;
}

static inline trg_span trg_paged_span(const trg_paged *items, uint32_t page) {
    trg_buffer *const *buffer =
        (trg_buffer *const *)((const char *)items->first_page + page * items->page_stride);
    return (trg_span){*buffer, 0, (size_t)trg_paged_count(items, page) * items->item_bytes};
}

// Fills `to` with the items whose numbers `order` lists, from its word `first` on.
throng_result trg_arrange(throng_context *context, const trg_paged *items, trg_span order, uint32_t first,
                          trg_span to);

// Only alpha blending depends on the order.
static inline bool trg_sorts_by_depth(const trg_canvas *canvas) {
    return canvas->settings.space && canvas->settings.blend == THRONG_BLEND_ALPHA &&
           !canvas->settings.keep_order;
}

// Finds the order from back to front under the canvas's `space`. Each item is whole vectors of 16 bytes, and
// starts with its position.
throng_result trg_sort_by_depth(throng_context *context, const trg_paged *items);

// Gives one page of that order, of the items or of an array that runs beside them. It lasts until the next
// call with this `column`, which is 0 or 1.
throng_result trg_page_by_depth(throng_context *context, const trg_paged *items, uint32_t page,
                                uint32_t column, trg_span *sorted);

#endif
