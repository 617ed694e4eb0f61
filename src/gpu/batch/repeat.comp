#version 450
#extension GL_GOOGLE_include_directive : require
// Gives each instance its own copy of the element that it shares with others.
#include "driver/bindings.glsl"
#include "gpu/batch/batch_shared.h"

layout(local_size_x = TRG_REPEAT_GROUP) in;

TRG_CONSTANTS(0) Constants {
    trg_repeat_constants job;
};
TRG_STORAGE(0) readonly buffer Elements {
    uint elements[];
};
TRG_STORAGE(1) writeonly buffer Copies {
    uint copies[];
};

void main() {
    uint word = trg_group_index() * TRG_REPEAT_GROUP + gl_LocalInvocationIndex, stride = job.source.w;
    if (word < job.words.x)
        copies[word] = elements[job.source.x + (job.source.y + word / stride) / job.source.z * stride + word % stride];
}
