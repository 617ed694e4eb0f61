#version 450
#extension GL_GOOGLE_include_directive : require
// Moves a tile's pairs to their places for one digit. Ordering the tile first makes neighbours write together.
#include "gpu/sort/key.glsl"
#include "gpu/sort/tile.glsl"

TRG_STORAGE(1) readonly buffer Keys {
    uint keys[];
};
TRG_STORAGE(2) readonly buffer Tallies {
    uint tallies[];
};
TRG_STORAGE(3) readonly buffer Values {
    uint values[];
};
TRG_STORAGE(4) writeonly buffer MovedKeys {
    uint moved_keys[];
};
TRG_STORAGE(5) writeonly buffer MovedValues {
    uint moved_values[];
};

// From a place in the ordered tile to one among all pairs, for each digit.
shared uint moves[TRG_SORT_DIGITS];

void main() {
    uint tile = trg_group_index(), thread = gl_LocalInvocationIndex;
    uint count = pair_count(), first = tile * TRG_SORT_TILE;
    if (first >= count)
        return;
    for (uint i = 0u; i < EACH; i++) {
        uint pair = first + own_place(i), present = min(pair, count - 1u);
        own_keys[i] = keys[present] | (pair < count ? 0u : TRG_LAST_KEY);
        own_values[i] = values[present];
    }

    uint own_band = tile >> BAND_SHIFT, last_band = (count - 1u) / TRG_SORT_TILE >> BAND_SHIFT;
    uint total = 0u, earlier = 0u;
    for (uint band = 0u; band <= last_band; band++) {
        uint tally = tallies[(FIRST_BAND_ROW + band) * TRG_SORT_DIGITS + thread];
        total += tally;
        earlier += band < own_band ? tally : 0u;
    }
    for (uint other = own_band << BAND_SHIFT; other < tile; other++)
        earlier += tallies[(FIRST_TILE_ROW + other) * TRG_SORT_DIGITS + thread];

    uvec2 starts = order_tile(DIGIT_SHIFT, total);
    moves[thread] = starts.y + earlier - starts.x;
    barrier();
    for (uint i = 0u; i < EACH; i++) {
        uint place = i * THREADS + thread, key = table[place];
        if (first + place < count) {
            uint to = place + moves[digit_of(key, DIGIT_SHIFT)];
            moved_keys[to] = key;
            moved_values[to] = table[TRG_SORT_TILE + place];
        }
    }
}
