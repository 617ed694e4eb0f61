// Adding, changing and removing the sprites of a set.
#include "base/handles.h"
#include "draw/sprites/set.h"

enum {
    STRIP = 128, // elements of a bulk update that are fetched together
    AHEAD = 64,  // elements of a bulk call that are prefetched
};

static inline trg_sprite_record *record_at(const throng_sprite_set *set, uint32_t slot) {
    return trg_sprite_value(set, TRG_SPRITE_RECORDS, slot);
}

static inline void touch(throng_sprite_set *set, trg_sprite_column column, uint32_t slot) {
    trg_dirty_mark(&set->pages[slot >> set->page_shift].mirrors[column].dirty,
                   slot & (trg_sprite_page_slots(set) - 1));
}

// `value` is NULL for zeros.
static void write_attributes(throng_sprite_set *set, uint32_t slot, const void *value) {
    const size_t size = set->strides[TRG_SPRITE_ATTRIBUTES];
    if (size == 0)
        return;
    void *to = trg_sprite_value(set, TRG_SPRITE_ATTRIBUTES, slot);
    if (value)
        memcpy(to, value, size);
    else
        memset(to, 0, size);
    touch(set, TRG_SPRITE_ATTRIBUTES, slot);
}

static const void *attributes_of(const throng_sprite_set *set, const throng_sprites *sprites, size_t index) {
    return sprites->attributes.data
               ? trg_element(sprites->attributes, index, set->strides[TRG_SPRITE_ATTRIBUTES])
               : NULL;
}

// What a sorted set's order depends on. Other sets never read it, so that an edit need not wait for memory.
static inline uint64_t sorted_values(const throng_sprite_set *set, const trg_sprite_record *record) {
    if (set->order_by == THRONG_ORDER_ADDED)
        return 0;
    uint32_t y = 0;
    if (set->order_by == THRONG_ORDER_Y)
        memcpy(&y, &record->place[1], sizeof y);
    return (uint64_t)(record->look[1] >> 16) << 32 | y;
}

static inline void note_edit(throng_sprite_set *set, uint32_t slot, const trg_sprite_record *record,
                             uint64_t before) {
    touch(set, TRG_SPRITE_RECORDS, slot);
    set->sorted &= sorted_values(set, record) == before;
}

// The caller sees to the order.
static inline void move(trg_sprite_page *page, uint32_t index, const void *position) {
    if (page->move_count < page->capacity / TRG_SLOTS_PER_MOVE)
        page->moves[page->move_count++] = index * TRG_SPRITE_PAIRS;
    else
        trg_dirty_mark(&page->mirrors[TRG_SPRITE_RECORDS].dirty, index);
    memcpy((trg_sprite_record *)page->values[TRG_SPRITE_RECORDS] + index, position, 2 * sizeof(float));
}

// The room is there.
static throng_sprite_id append(throng_sprite_set *set, const trg_sprite_record *record,
                               const void *attributes) {
    uint32_t index = set->free_name;
    if (index == TRG_NO_SPRITE) {
        index = set->name_count++;
        set->names[index].generation = set->first_generation;
    } else {
        set->free_name = set->names[index].slot;
    }
    const uint32_t slot = set->names[index].slot = set->slot_count++;
    set->owners[slot] = index;
    set->count++;
    *record_at(set, slot) = *record;
    touch(set, TRG_SPRITE_RECORDS, slot);
    write_attributes(set, slot, attributes);
    set->sorted = false;
    return (throng_sprite_id){trg_handle_make(index, ++set->names[index].generation)};
}

// TRG_NO_SPRITE for a stale id.
static inline uint32_t slot_of(const throng_sprite_set *set, throng_sprite_id id) {
    const uint32_t index = trg_handle_index(id.id), generation = trg_handle_generation(id.id);
    return index < set->name_count && set->names[index].generation == generation && generation % 2
               ? set->names[index].slot
               : TRG_NO_SPRITE;
}

static inline throng_result find(throng_sprite_set *set, throng_sprite_id id, uint32_t *slot) {
    if (!set)
        return THRONG_ERROR_ARGUMENT;
    *slot = slot_of(set, id);
    if (*slot == TRG_NO_SPRITE)
        return TRG_REPORT(set->context, THRONG_ERROR_STALE_HANDLE,
                          "the sprite is null, was removed, or belongs to another set");
    return THRONG_OK;
}

static throng_result check_sprite(throng_sprite_set *set, const throng_sprite *sprite) {
    return sprite ? THRONG_OK : TRG_REPORT(set->context, THRONG_ERROR_ARGUMENT, "`sprite` is NULL");
}

throng_sprite_id throng_sprite_add(throng_sprite_set *set, const throng_sprite *sprite) {
    if (!set || check_sprite(set, sprite) != THRONG_OK || trg_sprite_set_reserve(set, 1) != THRONG_OK)
        return (throng_sprite_id){0};
    const trg_sprite_record record = trg_sprite_pack(sprite);
    return append(set, &record, NULL);
}

throng_result throng_sprite_update(throng_sprite_set *set, throng_sprite_id id, const throng_sprite *sprite) {
    uint32_t slot;
    TRG_TRY(find(set, id, &slot));
    TRG_TRY(check_sprite(set, sprite));
    trg_sprite_record *record = record_at(set, slot);
    const uint64_t before = sorted_values(set, record);
    *record = trg_sprite_pack(sprite);
    note_edit(set, slot, record, before);
    return THRONG_OK;
}

throng_result throng_sprite_move(throng_sprite_set *set, throng_sprite_id id, float x, float y) {
    uint32_t slot;
    TRG_TRY(find(set, id, &slot));
    move(&set->pages[slot >> set->page_shift], slot & (trg_sprite_page_slots(set) - 1),
         (const float[]){x, y});
    set->sorted &= set->order_by != THRONG_ORDER_Y;
    return THRONG_OK;
}

throng_result throng_sprite_get(throng_sprite_set *set, throng_sprite_id id, throng_sprite *sprite) {
    uint32_t slot;
    TRG_TRY(find(set, id, &slot));
    TRG_TRY(check_sprite(set, sprite));
    *sprite = trg_sprite_unpack(record_at(set, slot));
    return THRONG_OK;
}

static void remove_slot(throng_sprite_set *set, uint32_t slot) {
    const uint32_t index = set->owners[slot];
    set->names[index] = (trg_sprite_name){set->free_name, set->names[index].generation + 1};
    set->free_name = index;
    set->owners[slot] = TRG_NO_SPRITE;
    set->count--;
    record_at(set, slot)->look[1] |= TRG_SPRITE_HIDDEN;
    touch(set, TRG_SPRITE_RECORDS, slot);
}

static void close_holes(throng_sprite_set *set) {
    if (set->slot_count - set->count <= set->count)
        return;
    set->sorted = false;
    uint32_t to = 0;
    for (uint32_t from = 0; from < set->slot_count; from++) {
        const uint32_t index = set->owners[from];
        if (index == TRG_NO_SPRITE)
            continue;
        for (trg_sprite_column column = 0; to != from && column < set->column_count; column++) {
            memcpy(trg_sprite_value(set, column, to), trg_sprite_value(set, column, from),
                   set->strides[column]);
            touch(set, column, to);
        }
        set->owners[to] = index;
        set->names[index].slot = to++;
    }
    set->slot_count = to;
}

throng_result throng_sprite_remove(throng_sprite_set *set, throng_sprite_id id) {
    uint32_t slot;
    TRG_TRY(find(set, id, &slot));
    remove_slot(set, slot);
    close_holes(set);
    return THRONG_OK;
}

static inline throng_sprite_id id_at(throng_array ids, size_t index) {
    throng_sprite_id id;
    memcpy(&id, trg_element(ids, index, sizeof id), sizeof id);
    return id;
}

static throng_result check_ids(throng_sprite_set *set, throng_array ids, size_t count) {
    if (count > 0 && !ids.data)
        return TRG_REPORT(set->context, THRONG_ERROR_ARGUMENT, "`ids` is NULL");
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            TRG_PREFETCH_LATER(set->names, trg_handle_index(id_at(ids, i + AHEAD).id) * sizeof *set->names);
        if (slot_of(set, id_at(ids, i)) == TRG_NO_SPRITE)
            return TRG_REPORT(set->context, THRONG_ERROR_STALE_HANDLE,
                              "sprite %zu is null, was removed, or belongs to another set", i);
    }
    return THRONG_OK;
}

static throng_result check_sprites(throng_sprite_set *set, const throng_sprites *sprites) {
    if (!set)
        return THRONG_ERROR_ARGUMENT;
    TRG_TRY(trg_sprites_check(set->context, sprites));
    if (sprites->attributes.data && set->strides[TRG_SPRITE_ATTRIBUTES] == 0)
        return TRG_REPORT(set->context, THRONG_ERROR_ARGUMENT,
                          "attributes were given, and the set's attribute_bytes is 0");
    return THRONG_OK;
}

throng_result throng_sprites_add(throng_sprite_set *set, const throng_sprites *sprites,
                                 throng_sprite_id *ids) {
    TRG_TRY(check_sprites(set, sprites));
    TRG_TRY(trg_sprite_set_reserve(set, sprites->count));
    for (size_t i = 0; i < sprites->count; i++) {
        trg_sprite_record record = trg_sprite_pack(&sprites->common);
        trg_sprites_apply(sprites, i, set->texture, &record);
        const throng_sprite_id id = append(set, &record, attributes_of(set, sprites, i));
        if (ids)
            ids[i] = id;
    }
    return THRONG_OK;
}

// The id has been checked.
static inline uint32_t slot_at(const throng_sprite_set *set, throng_array ids, size_t index) {
    return set->names[trg_handle_index(id_at(ids, index).id)].slot;
}

static bool gives_positions_alone(const throng_sprites *sprites) {
    for (uint32_t i = 0; i < TRG_SPRITE_ARRAYS; i++)
        if ((trg_sprites_array(sprites, i).array.data != NULL) != (i == TRG_SPRITE_POSITIONS))
            return false;
    return !sprites->layers.data && !sprites->attributes.data;
}

static void move_many(throng_sprite_set *set, throng_array ids, throng_array positions, size_t count) {
    // Copied, as the compiler must otherwise read them again after each store.
    trg_sprite_page *const pages = set->pages;
    const trg_sprite_name *const names = set->names;
    const uint32_t shift = set->page_shift, mask = trg_sprite_page_slots(set) - 1;
    uint32_t slots[AHEAD];
    for (size_t i = 0; i < count + AHEAD; i++) {
        uint32_t *slot = &slots[i % AHEAD];
        if (i >= AHEAD)
            move(&pages[*slot >> shift], *slot & mask, trg_element(positions, i - AHEAD, 2 * sizeof(float)));
        if (i < count) {
            *slot = names[trg_handle_index(id_at(ids, i).id)].slot;
            TRG_PREFETCH_LATER(pages[*slot >> shift].values[TRG_SPRITE_RECORDS],
                               (*slot & mask) * sizeof(trg_sprite_record));
        }
    }
    set->sorted &= set->order_by != THRONG_ORDER_Y || count == 0;
}

// Short loops of their own let the processor wait for many scattered records at once.
static void update_strip(throng_sprite_set *set, throng_array ids, const throng_sprites *sprites,
                         size_t first, size_t count) {
    uint32_t slots[STRIP];
    for (size_t i = 0; i < count; i++)
        slots[i] = slot_at(set, ids, first + i);
    for (size_t i = 0; i < count; i++) {
        const trg_sprite_record *record = record_at(set, slots[i]);
        TRG_PREFETCH(record);
        TRG_PREFETCH(record->look + 3);
    }
    for (size_t i = 0; i < count; i++) {
        trg_sprite_record *record = record_at(set, slots[i]);
        const uint64_t before = sorted_values(set, record);
        trg_sprites_apply(sprites, first + i, set->texture, record);
        note_edit(set, slots[i], record, before);
        if (sprites->attributes.data)
            write_attributes(set, slots[i], attributes_of(set, sprites, first + i));
    }
}

throng_result throng_sprites_update(throng_sprite_set *set, throng_array ids, const throng_sprites *sprites) {
    TRG_TRY(check_sprites(set, sprites));
    if (sprites->scales.data && !sprites->sizes.data)
        return TRG_REPORT(set->context, THRONG_ERROR_ARGUMENT,
                          "an update's `scales` need `sizes` to multiply");
    TRG_TRY(check_ids(set, ids, sprites->count));
    // When most move, their records join into runs, which upload faster.
    if (sprites->count <= set->count / TRG_SLOTS_PER_MOVE && gives_positions_alone(sprites)) {
        move_many(set, ids, sprites->positions, sprites->count);
        return THRONG_OK;
    }
    for (size_t first = 0; first < sprites->count; first += STRIP)
        update_strip(set, ids, sprites, first, TRG_MIN(sprites->count - first, STRIP));
    return THRONG_OK;
}

throng_result throng_sprites_remove(throng_sprite_set *set, throng_array ids, size_t count) {
    if (!set)
        return THRONG_ERROR_ARGUMENT;
    TRG_TRY(check_ids(set, ids, count));
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = slot_of(set, id_at(ids, i));
        if (slot != TRG_NO_SPRITE)
            remove_slot(set, slot);
    }
    close_holes(set);
    return THRONG_OK;
}
