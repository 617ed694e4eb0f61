#include "draw/tilemap/art.h"

#include <math.h>
#include <string.h>

static const float MAX_TILE_UNITS = 1e6F;

static trg_heap *heap_of(const trg_art *art) {
    return trg_context_heap(art->context, THRONG_MEMORY_INSTANCES);
}

void trg_art_free(trg_art *art) {
    trg_heap *heap = heap_of(art);
    for (uint32_t i = 0; i < art->picture_count; i++)
        trg_texture_release(art->context, art->pictures[i].texture);
    for (uint32_t i = 0; i < art->animation_count; i++)
        trg_free(heap, art->animations[i].frames);
    trg_free(heap, art->tiles);
    trg_free(heap, art->records);
    trg_free(heap, art->pictures);
    trg_free(heap, art->animations);
    trg_dirty_free(&art->unbaked, heap);
    trg_mirror_free(art->context, &art->mirror);
}

// Of all its levels.
static uint64_t picture_words(throng_rect source) {
    uint64_t words = 1;
    for (uint64_t x = source.width, y = source.height; x * y > 1;
         x = TRG_MAX(x / 2, 1), y = TRG_MAX(y / 2, 1))
        words += x * y;
    return words;
}

static throng_result reserve(trg_art *art, uint32_t id_count, uint32_t new_pictures, uint64_t new_words) {
    trg_heap *heap = heap_of(art);
    id_count = TRG_MAX(id_count, TRG_MAX(art->id_count, 1));
    const uint32_t picture_count = art->picture_count + new_pictures;
    // Twice the records leaves room for their array's slack.
    const uint64_t bytes =
        (art->picture_words + new_words) * 4 + 2 * sizeof(trg_tile_record) * (id_count + 64);
    const size_t limit = trg_context_max_storage_bytes(art->context);
    if (bytes > limit)
        return TRG_REPORT(art->context, THRONG_ERROR_LIMIT,
                          "the map's tiles and images need %llu bytes, and the device binds at most %zu",
                          (unsigned long long)bytes, limit);
    const size_t record_bytes = trg_allocation_size(art->records);
    const bool made = TRG_RESERVE(heap, art->tiles, id_count) && TRG_RESERVE(heap, art->records, id_count) &&
                      TRG_RESERVE(heap, art->pictures, picture_count) &&
                      trg_dirty_reserve(&art->mirror.dirty, heap, id_count) &&
                      trg_dirty_reserve(&art->unbaked, heap, picture_count);
    art->laid_out &= record_bytes == trg_allocation_size(art->records);
    if (!made)
        return TRG_REPORT(art->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u tiles", id_count);
    for (; art->id_count < id_count; art->id_count++) {
        art->tiles[art->id_count] = (trg_tile){0};
        art->records[art->id_count] = (trg_tile_record){0};
        trg_dirty_mark(&art->mirror.dirty, art->id_count);
    }
    return THRONG_OK;
}

// An animated tile keeps showing its frame until the next flush corrects that.
static void point_record(trg_art *art, const trg_picture *picture) {
    if (!picture->tile)
        return;
    trg_tile_record *record = &art->records[picture->tile];
    record->texels = picture->texels;
    record->size = trg_pair_of(picture->source.width, picture->source.height);
    record->mean = picture->texels + (uint32_t)picture_words(picture->source) - 1;
    trg_dirty_mark(&art->mirror.dirty, picture->tile);
}

static void set_picture(trg_art *art, uint32_t index, trg_texture *texture, throng_rect source) {
    trg_picture *picture = &art->pictures[index];
    if (picture->texture == texture && memcmp(&picture->source, &source, sizeof source) == 0)
        return;
    const uint32_t words = (uint32_t)picture_words(source);
    if (words > picture->room) {
        art->picture_words += words - picture->room;
        picture->room = words;
        art->laid_out = false;
    }
    art->shape_version += picture->source.width != source.width || picture->source.height != source.height;
    trg_texture_retain(texture);
    trg_texture_release(art->context, picture->texture);
    picture->texture = texture;
    picture->version = trg_texture_version(texture);
    picture->source = source;
    trg_dirty_mark(&art->unbaked, index);
    point_record(art, picture);
}

static void set_tile(trg_art *art, uint32_t id, trg_texture *texture, const throng_tile *tile) {
    if (!art->tiles[id].picture) {
        art->pictures[art->picture_count] = (trg_picture){.tile = id};
        art->tiles[id].picture = ++art->picture_count;
    }
    set_picture(art, art->tiles[id].picture - 1, texture, tile->source);
    trg_tile_record *record = &art->records[id];
    const float width = tile->size[0] != 0 ? tile->size[0] : (float)tile->source.width;
    const float height = tile->size[1] != 0 ? tile->size[1] : (float)tile->source.height;
    if (record->width == width && record->height == height && record->offset_x == tile->offset[0] &&
        record->offset_y == tile->offset[1])
        return;
    *record = (trg_tile_record){record->texels, record->size, record->mean,    0,
                                width,          height,       tile->offset[0], tile->offset[1]};
    trg_dirty_mark(&art->mirror.dirty, id);
    art->shape_version++;
    art->color_version++;
}

static throng_result check_tile(throng_context *context, const trg_texture *texture, throng_tile *tile) {
    uint32_t width, height;
    trg_texture_size(texture, &width, &height);
    throng_rect *source = &tile->source;
    if ((source->x | source->y | source->width | source->height) == 0)
        *source = (throng_rect){0, 0, width, height};
    if (!source->width || !source->height || (uint64_t)source->x + source->width > width ||
        (uint64_t)source->y + source->height > height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a tile of %ux%u at %u, %u is not within its texture of %ux%u", source->width,
                          source->height, source->x, source->y, width, height);
    for (int axis = 0; axis < 2; axis++)
        if (!(tile->size[axis] >= 0 && tile->size[axis] <= MAX_TILE_UNITS &&
              fabsf(tile->offset[axis]) <= MAX_TILE_UNITS))
            return TRG_REPORT(
                context, THRONG_ERROR_ARGUMENT,
                "a tile has size %g and offset %g; the size cannot be negative, nor either pass %g",
                tile->size[axis], tile->offset[axis], MAX_TILE_UNITS);
    return THRONG_OK;
}

static throng_result define(trg_art *art, uint32_t first_id, const trg_sheet *sheet, trg_texture *texture) {
    throng_tile tile = sheet->first;
    TRG_TRY(check_tile(art->context, texture, &tile));
    const throng_rect first = tile.source;
    const uint64_t words = picture_words(first);
    uint64_t new_words = 0;
    for (uint32_t id = first_id; id < first_id + sheet->count; id++)
        new_words +=
            words -
            (trg_art_has(art, id) ? TRG_MIN(words, art->pictures[art->tiles[id].picture - 1].room) : 0);
    TRG_TRY(reserve(art, first_id + sheet->count, sheet->count, new_words));
    for (uint32_t i = 0; i < sheet->count; i++) {
        tile.source.x = first.x + i % sheet->columns * (first.width + sheet->spacing);
        tile.source.y = first.y + i / sheet->columns * (first.height + sheet->spacing);
        set_tile(art, first_id + i, texture, &tile);
    }
    return THRONG_OK;
}

throng_result trg_art_define(trg_art *art, uint32_t first_id, const trg_sheet *sheet) {
    trg_texture *texture;
    TRG_TRY(trg_texture_acquire(art->context, sheet->first.texture, &texture));
    const throng_result result = define(art, first_id, sheet, texture);
    trg_texture_release(art->context, texture);
    return result;
}

throng_result trg_art_add_image(trg_art *art, throng_texture texture, uint32_t *picture) {
    trg_texture *found;
    TRG_TRY(trg_texture_acquire(art->context, texture, &found));
    throng_rect whole = {0};
    trg_texture_size(found, &whole.width, &whole.height);
    const throng_result result = reserve(art, 0, 1, picture_words(whole));
    if (result == THRONG_OK) {
        *picture = art->picture_count++;
        art->pictures[*picture] = (trg_picture){0};
        set_picture(art, *picture, found, whole);
    }
    trg_texture_release(art->context, found);
    return result;
}

static void end_animation(trg_art *art, uint32_t id) {
    const uint32_t number = art->tiles[id].animation;
    if (!number)
        return;
    trg_animation *animation = &art->animations[number - 1];
    trg_free(heap_of(art), animation->frames);
    *animation = art->animations[--art->animation_count];
    art->tiles[animation->tile].animation = number;
    art->tiles[id].animation = 0;
    point_record(art, &art->pictures[art->tiles[id].picture - 1]);
}

throng_result trg_art_animate(trg_art *art, uint32_t id, const throng_tile_frame *frames, uint32_t count) {
    if (!trg_art_has(art, id))
        return TRG_REPORT(art->context, THRONG_ERROR_ARGUMENT, "tile %u is not defined", id);
    if (count == 0) {
        end_animation(art, id);
        return THRONG_OK;
    }
    if (!frames)
        return TRG_REPORT(art->context, THRONG_ERROR_ARGUMENT, "the frames of tile %u are NULL", id);
    trg_animation animation = {.count = count, .tile = id};
    for (uint32_t i = 0; i < count; i++) {
        if (!trg_art_has(art, frames[i].id))
            return TRG_REPORT(art->context, THRONG_ERROR_ARGUMENT,
                              "frame %u of tile %u shows tile %u, which is not defined", i, id, frames[i].id);
        animation.milliseconds += frames[i].milliseconds;
    }
    if (TRG_RESERVE(heap_of(art), art->animations, art->animation_count + 1))
        animation.frames = trg_allocate(heap_of(art), count, sizeof *frames);
    if (!animation.frames)
        return TRG_REPORT(art->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u frames", count);
    memcpy(animation.frames, frames, count * sizeof *frames);
    end_animation(art, id);
    art->animations[art->animation_count] = animation;
    art->tiles[id].animation = ++art->animation_count;
    return THRONG_OK;
}

static uint32_t frame_at(const trg_animation *animation, double seconds) {
    if (animation->milliseconds == 0)
        return animation->frames[0].id;
    const double length = (double)animation->milliseconds;
    // The nudge keeps a time such as 0.3, which falls just short in binary, out of the frame before.
    double left = fmod(seconds * 1000 + 1e-6, length);
    left += left < 0 ? length : 0;
    uint32_t frame = 0;
    for (; frame + 1 < animation->count && left >= animation->frames[frame].milliseconds; frame++)
        left -= animation->frames[frame].milliseconds;
    return animation->frames[frame].id;
}

static void show_frames(trg_art *art, double seconds) {
    for (uint32_t i = 0; i < art->animation_count; i++) {
        const trg_animation *animation = &art->animations[i];
        const trg_picture *shown = &art->pictures[art->tiles[frame_at(animation, seconds)].picture - 1];
        const uint32_t size = trg_pair_of(shown->source.width, shown->source.height);
        trg_tile_record *record = &art->records[animation->tile];
        if (record->texels == shown->texels && record->size == size)
            continue;
        record->texels = shown->texels;
        record->size = size;
        trg_dirty_mark(&art->mirror.dirty, animation->tile);
    }
}

static throng_result lay_out(trg_art *art) {
    uint32_t next = (uint32_t)(trg_allocation_size(art->records) / 4);
    TRG_TRY(trg_buffer_reserve(art->context, &art->mirror.buffer, TRG_USE_STORAGE,
                               (next + art->picture_words) * 4, TRG_DISCARD));
    trg_dirty_mark_range(&art->mirror.dirty, 0, art->id_count);
    trg_dirty_mark_range(&art->unbaked, 0, art->picture_count);
    for (uint32_t i = 0; i < art->picture_count; i++) {
        art->pictures[i].texels = next;
        next += art->pictures[i].room;
        point_record(art, &art->pictures[i]);
    }
    art->laid_out = true;
    return THRONG_OK;
}

static void follow_textures(trg_art *art) {
    const uint64_t version = trg_textures_version(art->context);
    if (art->textures_version == version)
        return;
    art->textures_version = version;
    for (uint32_t i = 0; i < art->picture_count; i++) {
        trg_picture *picture = &art->pictures[i];
        if (trg_texture_changed(picture->texture, picture->version, picture->source))
            trg_dirty_mark(&art->unbaked, i);
        picture->version = trg_texture_version(picture->texture);
    }
}

throng_result trg_art_flush(trg_art *art, double seconds) {
    if (art->id_count == 0)
        TRG_TRY(reserve(art, 1, 0, 0));
    if (!art->laid_out)
        TRG_TRY(lay_out(art));
    follow_textures(art);
    show_frames(art, seconds);
    TRG_TRY(trg_mirror_flush(art->context, &art->mirror, art->records, sizeof *art->records));
    return art->unbaked.count ? trg_art_bake(art) : THRONG_OK;
}
