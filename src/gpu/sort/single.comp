#version 450
#extension GL_GOOGLE_include_directive : require
// The whole sort, for pairs that fit one tile.
#include "gpu/sort/key.glsl"
#include "gpu/sort/tile.glsl"

TRG_STORAGE(1) buffer Keys {
    uint keys[];
};
TRG_STORAGE(2) buffer Values {
    uint values[];
};

void main() {
    uint count = pair_count();
    for (uint i = 0u; i < EACH; i++) {
        uint pair = own_place(i);
        own_keys[i] = pair < count ? keys[pair] : TRG_LAST_KEY;
        own_values[i] = pair < count ? values[pair] : 0u;
    }
    for (uint pass = 0u; pass < TRG_SORT_PASSES; pass++) {
        order_tile(pass * TRG_SORT_DIGIT_BITS, 0u);
        for (uint i = 0u; i < EACH; i++) {
            own_keys[i] = table[own_place(i)];
            own_values[i] = table[TRG_SORT_TILE + own_place(i)];
        }
        barrier();
    }
    for (uint i = 0u; i < EACH; i++) {
        uint pair = own_place(i);
        if (pair < count) {
            keys[pair] = own_keys[i];
            values[pair] = own_values[i];
        }
    }
}
