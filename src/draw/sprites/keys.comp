#version 450
#extension GL_GOOGLE_include_directive : require
// Gives a key to each place in a set's order that holds a slot of one page: its y, or its layer.
#include "driver/bindings.glsl"

layout(local_size_x = 256) in;

TRG_CONSTANTS(0) Job {
    uint place_count, first_slot, page_slots;
    uint by_y, first_sort; // all ones, or 0
};
TRG_STORAGE(0) readonly buffer Records {
    uvec4 vectors[]; // three for each trg_sprite_record
};
TRG_STORAGE(1) writeonly buffer Keys {
    uint keys[];
};
TRG_STORAGE(2) buffer Order {
    uint order[];
};

void main() {
    uint place = trg_group_index() * 256u + gl_LocalInvocationIndex;
    if (place >= place_count)
        return;
    uint slot = (place & first_sort) | (order[place] & ~first_sort), index = slot - first_slot;
    if (index >= page_slots)
        return;
    // Both become unsigned numbers of the same order, with -0 as 0.
    uint y = vectors[3u * index].y, layer = vectors[3u * index + 2u].y >> 16 ^ 0x8000u;
    y = y > 0x80000000u ? ~y : y | 0x80000000u;
    keys[place] = (y & by_y) | (layer & ~by_y);
    order[place] = slot;
}
