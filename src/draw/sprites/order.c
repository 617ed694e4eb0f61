#include "draw/sprites/order.h"

enum {
    KEY_BYTES = 6
};

static bool reserve(trg_order_list *list, trg_heap *heap, size_t count) {
    return TRG_RESERVE(heap, list->keys, count) && TRG_RESERVE(heap, list->slots, count);
}

static void swap(trg_order_list *a, trg_order_list *b) {
    const trg_order_list held = *a;
    *a = *b;
    *b = held;
}

// A stable radix sort. `scratch` has as much room.
static void sort(trg_order_list *list, trg_order_list scratch) {
    trg_order_list from = *list, to = scratch;
    const uint32_t count = list->count;
    for (uint32_t shift = 0; count > 0 && shift < 8 * KEY_BYTES; shift += 8) {
        uint32_t starts[256 + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(from.keys[i] >> shift & 255) + 1]++;
        if (starts[(from.keys[0] >> shift & 255) + 1] == count)
            continue;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t place = starts[from.keys[i] >> shift & 255]++;
            to.keys[place] = from.keys[i];
            to.slots[place] = from.slots[i];
        }
        swap(&from, &to);
    }
    for (uint32_t i = 0; from.keys != list->keys && i < count; i++) {
        list->keys[i] = from.keys[i];
        list->slots[i] = from.slots[i];
    }
}

static inline void append(trg_order_list *list, uint64_t key, uint32_t slot) {
    list->keys[list->count] = key;
    list->slots[list->count++] = slot;
}

static void merge(trg_order *order) {
    const trg_order_list old = order->sorted, changes = order->changes;
    const uint64_t *moved = order->moved.bits;
    trg_order_list out = {order->spare.keys, order->spare.slots};
    uint32_t next = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        const uint64_t key = old.keys[i];
        const uint32_t slot = old.slots[i];
        if (moved[slot / 64] >> slot % 64 & 1)
            continue;
        for (; next < changes.count && changes.keys[next] <= key &&
               (changes.keys[next] < key || changes.slots[next] < slot);
             next++)
            append(&out, changes.keys[next], changes.slots[next]);
        append(&out, key, slot);
    }
    for (; next < changes.count; next++)
        append(&out, changes.keys[next], changes.slots[next]);
    order->spare = old;
    order->sorted = out;
}

bool trg_order_update(trg_order *order, trg_heap *heap, uint64_t (*key_of)(const void *user, uint32_t slot),
                      const void *user) {
    if (!reserve(&order->changes, heap, order->moved.count))
        return false;
    order->changes.count = 0;
    for (uint32_t slot = trg_dirty_next(&order->moved, 0); slot != TRG_DIRTY_END;
         slot = trg_dirty_next(&order->moved, slot + 1)) {
        const uint64_t key = key_of(user, slot);
        if (key != TRG_ORDER_ABSENT)
            append(&order->changes, key, slot);
    }
    const size_t slot_count = (size_t)order->moved.word_count * 64;
    if (!reserve(&order->spare, heap,
                 TRG_MIN((size_t)order->sorted.count + order->changes.count, slot_count)))
        return false;
    sort(&order->changes, order->spare);
    merge(order);
    trg_dirty_clear(&order->moved);
    return true;
}

void trg_order_free(trg_order *order, trg_heap *heap) {
    const trg_order_list lists[] = {order->sorted, order->spare, order->changes};
    for (size_t i = 0; i < TRG_COUNT(lists); i++) {
        trg_free(heap, lists[i].keys);
        trg_free(heap, lists[i].slots);
    }
    trg_dirty_free(&order->moved, heap);
}
