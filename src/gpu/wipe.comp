#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

const uint THREADS = 256u;

layout(local_size_x = THREADS) in;

TRG_CONSTANTS(0) Constants {
    uvec4 sizes; // in words: of the whole, and of a workgroup's share
};
TRG_STORAGE(0) writeonly buffer Words {
    uint words[];
};

void main() {
    uint first = trg_group_index() * sizes.y, end = min(first + sizes.y, sizes.x);
    for (uint word = first + gl_LocalInvocationIndex; word < end; word += THREADS)
        words[word] = 0u;
}
