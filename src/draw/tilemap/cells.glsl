// Reading a layer's cells and a map's art.
#include "draw/tilemap/tilemap_shared.h"

TRG_CONSTANTS(TRG_LAYER_SLOT) TrgLayer {
    trg_layer_constants trg_layer;
};
TRG_STORAGE(0) readonly buffer TrgCells {
    uint trg_cells[]; // or objects
};
TRG_STORAGE(1) readonly buffer TrgArt {
    uint trg_art[]; // or, at a level above 0, the overview
};

const uint TRG_NO_SLOT = 0xFFFFFFFFu, TRG_ID_MASK = 0x0FFFFFFFu;
const uint TRG_FLIP_X = 1u << 31, TRG_FLIP_Y = 1u << 30, TRG_FLIP_DIAGONAL = 1u << 29, TRG_TURN_120 = 1u << 28;

bool trg_layer_is(uint flags) {
    return (trg_layer.mode.y & flags) != 0u;
}

// 1 for a row or column that is shifted.
int trg_shift_of(int line) {
    return (line & 1) ^ int(trg_layer_is(TRG_TILES_SHIFTED_EVEN));
}

uint trg_slot_of(ivec2 cell) {
    ivec4 bounds = ivec4(trg_layer.bounds);
    if (any(lessThan(cell, bounds.xy)) || any(greaterThan(cell, bounds.zw)))
        return TRG_NO_SLOT;
    uvec2 chunk = uvec2(cell >> TRG_CHUNK_SHIFT);
    if (trg_layer.store.x != 0u)
        return chunk.y * trg_layer.store.x + chunk.x;
    uint key = (chunk.x & 0xFFFFu) | chunk.y << 16, bits = trg_layer.store.z;
    uint entry = key * TRG_CHUNK_HASH >> (32u - bits);
    while (trg_cells[trg_layer.store.y + 2u * entry] != key && trg_cells[trg_layer.store.y + 2u * entry + 1u] != 0u)
        entry = (entry + 1u) & ((1u << bits) - 1u);
    return trg_cells[trg_layer.store.y + 2u * entry + 1u] - 1u;
}

uint trg_cell_at(ivec2 cell) {
    uint slot = trg_slot_of(cell);
    ivec2 within = cell & (TRG_CHUNK_SIDE - 1);
    return slot == TRG_NO_SLOT ? 0u : trg_cells[slot * TRG_CHUNK_CELLS + uint(within.y * TRG_CHUNK_SIDE + within.x)];
}

// The first word of its trg_tile_record.
uint trg_record_of(uint cell) {
    return (cell & TRG_ID_MASK) * TRG_TILE_WORDS;
}

vec2 trg_art_pair(uint word) {
    return uintBitsToFloat(uvec2(trg_art[word], trg_art[word + 1u]));
}

ivec2 trg_halves(uint word) {
    return ivec2(word & 0xFFFFu, word >> 16);
}

// Premultiplied. A tile covers as much of its cell as its own area gives it.
vec4 trg_mean_of(uint cell) {
    if (trg_layer.mode.x == TRG_TILES_LIGHT)
        return unpackUnorm4x8(cell ^ trg_layer.mode.w);
    if (cell == 0u || (cell & TRG_ID_MASK) >= trg_layer.store.w)
        return vec4(0.0);
    uint record = trg_record_of(cell);
    vec2 size = trg_art_pair(record + 4u);
    vec4 mean = unpackUnorm4x8(trg_art[trg_art[record + 2u]]) * (size.x * size.y * trg_layer.scale.y);
    return mean / max(mean.a, 1.0);
}

// Where a level from 1 to 5 begins in a chunk's overview.
uint trg_overview_start(uint level) {
    return (TRG_CHUNK_CELLS - (4096u >> 2u * level)) / 3u;
}
