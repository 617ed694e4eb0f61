#include "scene/store/page.h"

#include <string.h>

#include "scene/store/clusters.h"
#include "scene/store/regions.h"

typedef struct extra {
    void *array_address;
    trg_mirror *mirror;
    size_t bytes; // of an element: a multiple of 4, and no more than a transform's
} extra;

static extra extra_of(trg_page *page, uint32_t which) {
    const extra all[TRG_EXTRA_COUNT] = {
        [TRG_EXTRA_IDS] = {(void *)&page->ids, &page->gpu_ids, sizeof *page->ids},
        [TRG_EXTRA_PLAYING] = {(void *)&page->playing, &page->gpu_playing, sizeof *page->playing},
    };
    return all[which];
}

static char *elements_of(extra stream) {
    char *elements;
    memcpy((void *)&elements, stream.array_address, sizeof elements);
    return elements;
}

static bool is_open(const trg_page *page, uint32_t which) {
    return page->extras >> which & 1;
}

void trg_page_init(trg_page *page, trg_heap *heap, uint32_t attribute_bytes) {
    *page = (trg_page){heap, attribute_bytes, .free_cluster = TRG_NONE, .free_group = TRG_NONE};
}

void trg_page_free(trg_page *page, throng_context *context) {
    for (uint32_t i = 0; i < page->group_count; i++) {
        trg_free(page->heap, page->groups[i].clusters);
        trg_free(page->heap, page->groups[i].directory);
    }
    void *const arrays[] = {page->slots,       page->transforms, page->colors,    page->clusters,
                            page->territories, page->entries,    page->groups,    page->group_of,
                            page->waiting,     page->sortable,   page->attributes};
    for (size_t i = 0; i < TRG_COUNT(arrays); i++)
        trg_free(page->heap, arrays[i]);
    trg_dirty *const sets[] = {&page->unplaced, &page->unsettled,     &page->stale_gpu_bounds,
                               &page->changed,  &page->stale_spheres, &page->stale_boxes};
    for (size_t i = 0; i < TRG_COUNT(sets); i++)
        trg_dirty_free(sets[i], page->heap);
    trg_mirror *const mirrors[] = {&page->gpu_transforms, &page->gpu_colors, &page->gpu_clusters,
                                   &page->gpu_entries, &page->gpu_attributes};
    for (size_t i = 0; i < TRG_COUNT(mirrors); i++)
        trg_mirror_free(context, mirrors[i]);
    trg_buffer_release(context, page->stances.buffer);
    for (uint32_t i = 0; i < TRG_EXTRA_COUNT; i++) {
        trg_free(page->heap, elements_of(extra_of(page, i)));
        trg_mirror_free(context, extra_of(page, i).mirror);
    }
}

// Not trg_reserve, which could overshoot the page, and with it the largest buffer that the device binds.
static bool resize(trg_heap *heap, void *array_address, size_t used, size_t count, size_t size) {
    void *old;
    memcpy(&old, array_address, sizeof old);
    if (trg_allocation_size(old) >= count * size)
        return true;
    void *larger = trg_allocate(heap, count, size);
    if (!larger)
        return false;
    if (used)
        memcpy(larger, old, used * size);
    trg_free(heap, old);
    memcpy(array_address, &larger, sizeof larger);
    return true;
}

static bool reserve_extra(trg_page *page, extra stream, uint32_t used, uint32_t slots) {
    return trg_dirty_reserve(&stream.mirror->dirty, page->heap, slots) &&
           resize(page->heap, stream.array_address, used, slots, stream.bytes);
}

bool trg_page_open_extra(trg_page *page, trg_extra which) {
    if (is_open(page, which))
        return true;
    const extra stream = extra_of(page, which);
    if (!reserve_extra(page, stream, 0, page->slot_capacity))
        return false;
    if (page->slot_count) {
        memset(elements_of(stream), 0, page->slot_count * stream.bytes);
        trg_dirty_mark_range(&stream.mirror->dirty, 0, page->slot_count);
    }
    page->extras |= 1U << which;
    return true;
}

void trg_page_clear_extras(trg_page *page, uint32_t slot) {
    for (uint32_t i = 0; i < TRG_EXTRA_COUNT; i++) {
        if (!is_open(page, i))
            continue;
        const extra stream = extra_of(page, i);
        memset(elements_of(stream) + slot * stream.bytes, 0, stream.bytes);
        trg_dirty_mark(&stream.mirror->dirty, slot);
    }
}

bool trg_page_reserve(trg_page *page, uint32_t slots) {
    trg_heap *heap = page->heap;
    if (!resize(heap, &page->transforms, page->slot_count, slots, sizeof *page->transforms) ||
        !resize(heap, &page->slots, page->slot_count, slots, sizeof *page->slots) ||
        !resize(heap, &page->colors, page->slot_count, slots, sizeof *page->colors) ||
        !trg_dirty_reserve(&page->gpu_transforms.dirty, heap, slots) ||
        !trg_dirty_reserve(&page->gpu_colors.dirty, heap, slots) ||
        !trg_dirty_reserve(&page->unplaced, heap, slots) || !trg_dirty_reserve(&page->unsettled, heap, slots))
        return false;
    if (page->attribute_bytes &&
        (!resize(heap, &page->attributes, page->slot_count, slots, page->attribute_bytes) ||
         !trg_dirty_reserve(&page->gpu_attributes.dirty, heap, slots)))
        return false;
    for (uint32_t i = 0; i < TRG_EXTRA_COUNT; i++)
        if (is_open(page, i) && !reserve_extra(page, extra_of(page, i), page->slot_count, slots))
            return false;
    page->slot_capacity = slots;
    return true;
}

void trg_page_withdraw(trg_page *page, uint32_t slot) {
    if (page->slots[slot].entry == TRG_NONE)
        trg_dirty_unmark(&page->unplaced, slot);
    else
        trg_cluster_remove(page, slot);
}

static bool regroup(trg_page *page, uint32_t moved) {
    if (!trg_regions_place(page))
        return false;
    trg_regions_settle(page, moved);
    trg_regions_merge(page);
    trg_dirty_merge(&page->stale_gpu_bounds, &page->changed);
    if (page->has_boxes)
        trg_dirty_merge(&page->stale_boxes, &page->changed);
    trg_dirty_clear(&page->changed);
    return true;
}

bool trg_page_regroup(trg_page *page) {
    // All that waits for upload may be the whole page, so only the changed clusters are searched for moves.
    uint32_t moved = 0;
    for (uint32_t cluster = trg_dirty_next(&page->changed, 0); cluster != TRG_DIRTY_END;
         cluster = trg_dirty_next(&page->changed, cluster + 1)) {
        for (uint32_t i = 0; i < page->clusters[cluster].count; i++) {
            const uint32_t slot = trg_cluster_entries(page, cluster)[i];
            if (page->gpu_transforms.dirty.bits[slot / 64] >> slot % 64 & 1) {
                trg_dirty_mark(&page->unsettled, slot);
                moved++;
            }
        }
    }
    return (!page->changed.count && !page->unplaced.count) || regroup(page, TRG_MAX(moved, 1));
}

throng_result trg_page_commit(trg_page *page, throng_context *context) {
    const uint32_t moved = page->gpu_transforms.dirty.count + page->uploaded_early;
    page->uploaded_early = 0;
    trg_dirty_merge(&page->unsettled, &page->gpu_transforms.dirty);
    if (!regroup(page, moved))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to group %u instances by region",
                          page->unplaced.count);
    page->stances.current &= page->gpu_playing.dirty.count == 0;
    TRG_TRY(trg_mirror_flush(context, &page->gpu_transforms, page->transforms, sizeof *page->transforms));
    TRG_TRY(trg_mirror_flush(context, &page->gpu_attributes, page->attributes, page->attribute_bytes));
    for (uint32_t i = 0; i < TRG_EXTRA_COUNT; i++) {
        const extra stream = extra_of(page, i);
        if (is_open(page, i))
            TRG_TRY(trg_mirror_flush(context, stream.mirror, elements_of(stream), stream.bytes));
    }
    return trg_mirror_flush(context, &page->gpu_colors, page->colors, sizeof *page->colors);
}
