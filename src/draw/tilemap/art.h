// A map's tiles and images. The GPU copies each out of its texture into one buffer and gives it levels of its
// own, so a layer is one draw however many textures it uses.
#ifndef TRG_DRAW_TILEMAP_ART_H
#define TRG_DRAW_TILEMAP_ART_H

#include <throng/tilemap.h>

#include "draw/tilemap/tilemap_shared.h"
#include "gpu/upload.h"

typedef struct trg_picture {
    trg_texture *texture;
    uint64_t version; // of the texture, when last looked at
    throng_rect source;
    uint32_t texels, room; // words of the buffer: the first, and how many are its own
    uint32_t tile;         // 0 for a layer's image
} trg_picture;

typedef struct trg_animation {
    throng_tile_frame *frames;
    uint32_t count, tile;
    uint64_t milliseconds; // of all frames
} trg_animation;

typedef struct trg_tile {
    uint32_t picture, animation; // each an index plus 1, or 0 for none
} trg_tile;

// Zeroed but for `context`, it is empty.
typedef struct trg_art {
    throng_context *context;
    trg_tile *tiles;          // by id
    trg_tile_record *records; // by id
    trg_picture *pictures;
    trg_animation *animations;
    uint32_t id_count, picture_count, animation_count;
    uint64_t picture_words; // the sum of their `room`
    trg_mirror mirror;      // of the records, which the pictures follow
    trg_dirty unbaked;      // pictures
    bool laid_out;
    uint64_t textures_version;
    uint64_t shape_version, color_version; // rise when a tile's size or offset, or any picture, changes
} trg_art;

void trg_art_free(trg_art *art);

// Tiles of one size, row by row, of which `first` is at the top left. Ids are in range.
typedef struct trg_sheet {
    throng_tile first;
    uint32_t count, columns, spacing;
} trg_sheet;

throng_result trg_art_define(trg_art *art, uint32_t first_id, const trg_sheet *sheet);
throng_result trg_art_add_image(trg_art *art, throng_texture texture, uint32_t *picture);
throng_result trg_art_animate(trg_art *art, uint32_t id, const throng_tile_frame *frames, uint32_t count);

static inline bool trg_art_has(const trg_art *art, uint32_t id) {
    return id < art->id_count && art->tiles[id].picture;
}

static inline uint32_t trg_pair_of(uint32_t x, uint32_t y) {
    return x | y << 16;
}

// Brings the buffer up to date, with animations at `seconds`.
throng_result trg_art_flush(trg_art *art, double seconds);

// Fills the pictures that `unbaked` marks.
throng_result trg_art_bake(trg_art *art);

#endif
