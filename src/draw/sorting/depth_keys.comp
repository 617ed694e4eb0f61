#version 450
#extension GL_GOOGLE_include_directive : require
// Pairs each item of a page with the key of its depth. Items face the camera, so one depth holds for all of each.
#include "driver/bindings.glsl"
#include "gpu/sort/key.glsl"

layout(local_size_x = 256) in;

TRG_CONSTANTS(0) View {
    vec4 origin, backward;
    uint item_vectors, first_item, item_count;
};
TRG_STORAGE(0) readonly buffer Items {
    vec4 vectors[];
};
TRG_STORAGE(1) writeonly buffer Keys {
    uint keys[];
};
TRG_STORAGE(2) writeonly buffer Values {
    uint values[];
};

void main() {
    uint item = trg_group_index() * 256u + gl_LocalInvocationIndex;
    if (item >= item_count)
        return;
    // The camera comes off first, so that far from zero no precision is lost.
    precise vec3 to_camera = origin.xyz - vectors[item * item_vectors].xyz;
    keys[first_item + item] = trg_back_to_front(dot(to_camera, backward.xyz));
    values[first_item + item] = first_item + item;
}
