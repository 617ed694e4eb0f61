#version 450
#extension GL_GOOGLE_include_directive : require
#define TRG_PYRAMID_SLOT 0
#include "gpu/pyramid.glsl"

layout(local_size_x = 1) in;

TRG_STORAGE(1) readonly buffer Questions {
    ivec4 questions[];
};
TRG_STORAGE(2) writeonly buffer Answers {
    float answers[];
};

void main() {
    ivec4 rectangle = questions[trg_group_index()];
    answers[trg_group_index()] = trg_pyramid_farthest(rectangle.xy, rectangle.zw);
}
