#version 450
#extension GL_GOOGLE_include_directive : require
// Copies what a data target receives for each listed instance to the end of the directory, as a draw has no
// binding to spare.
#define MARKS_ACCESS readonly
#include "scene/blend/listed.glsl"

TRG_STORAGE(3) readonly buffer Ids {
    uint ids[];
};
TRG_STORAGE(4) writeonly buffer Directory {
    uint directory[];
};

// As scene/shade/data.glsl.
void visit(uint slot, uint queue_slot, uint level) {
    uvec4 naming = group.naming;
    directory[group.sizes.z + place_of(queue_slot)] = (ids[slot & naming.y] & naming.y) | (naming.z + slot & naming.w);
}
