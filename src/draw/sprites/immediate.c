// Sprites that last one frame: records gathered in a run, or a bulk call's arrays copied as they are.
#include "base/clock.h"
#include "base/stream.h"
#include "draw/sorting/sorting.h"
#include "draw/sprites/billboards.h"
#include "draw/sprites/record.h"

enum {
    MOST_IN_RUN = 256,     // above this, a bulk call is worth a draw of its own
    PIECE_BYTES = 1800000, // of one draw's arrays; two fit in a block of the ring
    STRIP = 256,           // elements that are gathered at a time, while their structs are in the cache
    LARGEST_ELEMENT = 16,
};

static throng_result draw_run(throng_context *context, trg_span items, uint32_t count, trg_texture *texture) {
    trg_stream_end();
    return trg_sorts_by_depth(trg_canvas_of(context))
               ? trg_billboards_end_run(context, items, count)
               : trg_sprite_draw_records(context, items, count, texture);
}

static const trg_run_kind RUN = {sizeof(trg_sprite_record), draw_run};

static inline void append(trg_run *run, const trg_sprite_record *record) {
    trg_stream_aligned(run->next, record, sizeof *record);
    run->next += sizeof *record;
}

static throng_result make_room(throng_context *context, throng_texture handle, trg_texture *texture,
                               size_t count) {
    const trg_canvas *canvas = trg_canvas_of(context);
    const trg_run *run = &canvas->run;
    if (!trg_sorts_by_depth(canvas))
        return trg_run_open(context, &RUN, handle.id, texture, count);
    if (count == 0 || trg_run_has_room(run, &RUN, handle.id, count * RUN.item_bytes))
        return THRONG_OK;
    TRG_TRY(trg_billboards_resume(context, texture, count));
    const throng_result result = trg_run_open(context, &RUN, handle.id, texture, count);
    if (result != THRONG_OK)
        trg_billboards_defer(context);
    return result;
}

static throng_result open_run(throng_context *context, throng_texture handle) {
    trg_texture *texture;
    TRG_TRY(trg_texture_acquire(context, handle, &texture));
    const throng_result result = make_room(context, handle, texture, 1);
    trg_texture_release(context, texture);
    return result;
}

throng_result throng_sprite_draw(throng_context *context, throng_texture texture,
                                 const throng_sprite *sprite) {
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    if (!sprite)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "`sprite` is NULL");
    if (!trg_run_has_room(&canvas->run, &RUN, texture.id, RUN.item_bytes))
        TRG_TRY(open_run(context, texture));
    // A word at a time: the caller has just written these, and a wider load would wait for those stores.
    trg_sprite_record packed;
    trg_sprite_set_source(&packed, sprite->source);
    char *to = canvas->run.next;
    canvas->run.next += sizeof packed;
    trg_stream_words(to, sprite, offsetof(throng_sprite, source) / sizeof(uint32_t));
    trg_stream_words(to + offsetof(throng_sprite, source), &packed.look[2], 2);
    return THRONG_OK;
}

static throng_result join_run(throng_context *context, throng_texture handle, trg_texture *texture,
                              const throng_sprites *sprites) {
    TRG_TRY(make_room(context, handle, texture, sprites->count));
    trg_run *run = &trg_canvas_of(context)->run;
    for (size_t i = 0; i < sprites->count; i++) {
        trg_sprite_record record = trg_sprite_pack(&sprites->common);
        trg_sprites_apply(sprites, i, texture, &record);
        append(run, &record);
    }
    return THRONG_OK;
}

static inline void gather(char *to, const char *from, size_t stride, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        TRG_PREFETCH_PAST(from + i * stride, STRIP * stride);
        memcpy(to + i * size, from + i * stride, size);
    }
}

// `to` is aligned to 16 bytes, and has room for the elements rounded up to that.
static void copy_strip(char *to, trg_sprite_array from, size_t first, size_t count) {
    const size_t size = from.element_bytes, stride = from.array.stride;
    const char *source = trg_element(from.array, first, size);
    char packed[(STRIP + 1) * LARGEST_ELEMENT];
    // With the size known, the copies are plain loads and stores.
    if (size == 4)
        gather(packed, source, stride, count, 4);
    else if (size == 8)
        gather(packed, source, stride, count, 8);
    else if (size == 12)
        gather(packed, source, stride, count, 12);
    else
        gather(packed, source, stride, count, LARGEST_ELEMENT);
    memset(packed + count * size, 0, 16);
    trg_stream_aligned(to, packed, trg_round_up(count * size, 16));
}

static bool is_packed(trg_sprite_array from) {
    return from.array.stride == 0 || from.array.stride == from.element_bytes;
}

static throng_result push_arrays(throng_context *context, const throng_sprites *sprites, size_t first,
                                 uint32_t count, trg_sprite_draw *draw) {
    trg_sprite_array arrays[TRG_SPRITE_ARRAYS];
    size_t offsets[TRG_SPRITE_ARRAYS], size = 0;
    uint32_t given = 0;
    for (uint32_t i = 0; i < TRG_SPRITE_ARRAYS; i++) {
        arrays[given] = trg_sprites_array(sprites, i);
        if (!arrays[given].array.data)
            continue;
        draw->constants.items[2] |= 1U << i;
        draw->constants.first_words[i / 4][i % 4] = (uint32_t)(size / sizeof(uint32_t));
        offsets[given] = size;
        size += trg_round_up((size_t)count * arrays[given++].element_bytes, 64);
    }
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, TRG_MAX(size, sizeof(trg_sprite_record)),
                              &draw->words, &memory));
    for (uint32_t i = 0; i < given; i++)
        if (is_packed(arrays[i]))
            trg_stream_copy((char *)memory + offsets[i],
                            trg_element(arrays[i].array, first, arrays[i].element_bytes),
                            (size_t)count * arrays[i].element_bytes);
    for (size_t done = 0; done < count; done += STRIP)
        for (uint32_t i = 0; i < given; i++)
            if (!is_packed(arrays[i]))
                copy_strip((char *)memory + offsets[i] + done * arrays[i].element_bytes, arrays[i],
                           first + done, TRG_MIN(count - done, STRIP));
    trg_stream_end();
    return THRONG_OK;
}

static throng_result push_attributes(throng_context *context, trg_sprite_array from, size_t first,
                                     uint32_t count, trg_span *span) {
    const size_t size = from.element_bytes;
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, count * size, span, &memory));
    if (is_packed(from))
        trg_stream_copy(memory, trg_element(from.array, first, size), count * size);
    else
        gather(memory, trg_element(from.array, first, size), from.array.stride, count, size);
    return THRONG_OK;
}

// Whole instances, so that only the last piece has quads to collapse.
static size_t sprites_in_piece(const throng_sprites *sprites, trg_sprite_array attributes) {
    size_t sprite_bytes = attributes.element_bytes;
    for (uint32_t i = 0; i < TRG_SPRITE_ARRAYS; i++) {
        const trg_sprite_array one = trg_sprites_array(sprites, i);
        sprite_bytes += one.array.data ? one.element_bytes : 0;
    }
    return trg_round_up(PIECE_BYTES / TRG_MAX(sprite_bytes, 4) + 1, TRG_QUADS_PER_INSTANCE);
}

// Leaves the draw's texture alone.
static throng_result push_piece(throng_context *context, const throng_sprites *sprites,
                                trg_sprite_array attributes, size_t first, uint32_t count,
                                trg_sprite_draw *draw) {
    draw->constants = (trg_sprite_constants){.items = {TRG_SPRITES_IN_ARRAYS, count},
                                             .common_values = trg_sprite_pack(&sprites->common)};
    draw->constants.common_values.look[1] |= trg_sprites_exact_flags(sprites);
    TRG_TRY(push_arrays(context, sprites, first, count, draw));
    return attributes.element_bytes ? push_attributes(context, attributes, first, count, &draw->attributes)
                                    : THRONG_OK;
}

static throng_result draw_arrays(throng_context *context, trg_texture *texture, const throng_sprites *sprites,
                                 trg_sprite_array attributes) {
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    const size_t piece = sprites_in_piece(sprites, attributes);
    for (size_t first = 0; first < sprites->count; first += piece) {
        trg_sprite_draw draw = {.texture = texture};
        TRG_TRY(push_piece(context, sprites, attributes, first,
                           (uint32_t)TRG_MIN(sprites->count - first, piece), &draw));
        TRG_TRY(trg_sprite_record_draw(context, &view, &draw));
    }
    return THRONG_OK;
}

static throng_result join_billboards(throng_context *context, trg_texture *texture,
                                     const throng_sprites *sprites, trg_sprite_array attributes) {
    TRG_TRY(trg_billboards_resume(context, texture, sprites->count));
    const size_t piece = sprites_in_piece(sprites, attributes);
    throng_result result = THRONG_OK;
    for (uint32_t first = 0, count; result == THRONG_OK && first < sprites->count; first += count) {
        const uint32_t room = trg_billboards_room(context);
        count = (uint32_t)TRG_MIN(TRG_MIN(sprites->count - first, piece), room);
        trg_sprite_draw draw = {.texture = texture};
        result = push_piece(context, sprites, attributes, first, count, &draw);
        if (result == THRONG_OK)
            result = trg_billboards_add_arrays(context, &draw);
        if (result != THRONG_OK)
            trg_billboards_drop(context, first);
    }
    trg_billboards_defer(context);
    return result;
}

throng_result throng_sprites_draw(throng_context *context, throng_texture texture,
                                  const throng_sprites *sprites) {
    const trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    TRG_TRY(trg_sprites_check(context, sprites));
    trg_texture *found;
    TRG_TRY(trg_texture_acquire(context, texture, &found));
    const trg_sprite_array attributes = {sprites->attributes,
                                         sprites->attributes.data ? trg_shading_attribute_bytes(canvas) : 0};
    throng_result result;
    if (sprites->count <= MOST_IN_RUN && attributes.element_bytes == 0) {
        result = join_run(context, texture, found, sprites);
    } else {
        const double start = trg_now_ms();
        result = trg_sorts_by_depth(canvas) ? join_billboards(context, found, sprites, attributes)
                                            : draw_arrays(context, found, sprites, attributes);
        trg_recording_stats(context)->cpu_ms += trg_now_ms() - start;
    }
    trg_texture_release(context, found);
    return result;
}
