#version 450
#extension GL_GOOGLE_include_directive : require
// Leaves each listed instance's group and levels at its place.
#define MARKS_ACCESS readonly
#include "scene/blend/listed.glsl"

TRG_STORAGE(3) buffer Tags {
    uint tags[];
};

void visit(uint slot, uint queue_slot, uint level) {
    atomicOr(tags[place_of(queue_slot)], group.records[level].z);
}
