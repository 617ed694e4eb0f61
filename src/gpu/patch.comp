#version 450
#extension GL_GOOGLE_include_directive : require
// Scatters edited elements into an array, a word for each thread.
#include "driver/bindings.glsl"

layout(local_size_x = 256) in;

TRG_CONSTANTS(0) Sizes {
    uint element_words, total_words;
};
TRG_STORAGE(0) readonly buffer Patches {
    uint patches[];
};
TRG_STORAGE(1) writeonly buffer Array {
    uint array[];
};

void main() {
    uint thread = trg_group_index() * 256u + gl_LocalInvocationIndex;
    if (thread >= total_words)
        return;
    uint first = thread / element_words * (element_words + 1u), word = thread % element_words;
    array[patches[first] * element_words + word] = patches[first + 1u + word];
}
