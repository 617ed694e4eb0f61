#version 450
#extension GL_GOOGLE_include_directive : require
// Copies one page's elements to their places in a sorted page, a word for each thread.
#include "driver/bindings.glsl"

layout(local_size_x = 256) in;

TRG_CONSTANTS(0) Sizes {
    uint element_words, total_words, first_slot, page_slots, first_place;
};
TRG_STORAGE(0) readonly buffer Order {
    uint order[];
};
TRG_STORAGE(1) readonly buffer From {
    uint from[];
};
TRG_STORAGE(2) writeonly buffer To {
    uint to[];
};

void main() {
    uint thread = trg_group_index() * 256u + gl_LocalInvocationIndex;
    if (thread >= total_words)
        return;
    uint slot = order[first_place + thread / element_words] - first_slot;
    if (slot < page_slots)
        to[thread] = from[slot * element_words + thread % element_words];
}
