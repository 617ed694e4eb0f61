#version 450
#extension GL_GOOGLE_include_directive : require
// Sets the bit of each listed instance.
#define MARKS_ACCESS
#include "scene/blend/listed.glsl"

void visit(uint slot, uint queue_slot, uint level) {
    atomicOr(marks[queue_slot / 32u].x, 1u << queue_slot % 32u);
}
