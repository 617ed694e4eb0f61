#version 450
#extension GL_GOOGLE_include_directive : require
// Copies the user's attributes of each listed instance, or its stance, out of its page.
#define MARKS_ACCESS readonly
#include "scene/blend/listed.glsl"

TRG_STORAGE(3) readonly buffer From {
    uint from[];
};
TRG_STORAGE(4) writeonly buffer To {
    uint to[];
};

void visit(uint slot, uint queue_slot, uint level) {
    uint words = group.sizes.y, place = place_of(queue_slot);
    for (uint i = 0u; i < words; i++)
        to[group.sizes.w + place * words + i] = from[slot * words + i];
}
