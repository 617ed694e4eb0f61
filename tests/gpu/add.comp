#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

layout(local_size_x = 1) in;

TRG_CONSTANTS(0) Constants { uvec4 count_and_addend; };
TRG_STORAGE(0) readonly buffer From { uint from[]; };
TRG_STORAGE(1) writeonly buffer To { uint to[]; };

void main() {
    uint i = trg_group_index();
    if (i < count_and_addend.x)
        to[i] = from[i] + count_and_addend.y;
}
