#version 450
#extension GL_GOOGLE_include_directive : require
// Copies each marked instance out of its page, and gives it a key that rises towards the camera. Threads take
// the slots in order, as memory is several times slower in the order of culling's list.
#define MARKS_ACCESS readonly
#include "scene/blend/marks.glsl"

TRG_CONSTANTS(0) Page {
    trg_queue_page page;
};
TRG_STORAGE(0) readonly buffer Groups {
    trg_queue_group groups[];
};
TRG_STORAGE(1) readonly buffer Transforms {
    trg_affine transforms[];
};
TRG_STORAGE(3) buffer Values {
    uint values[]; // tags, which become places
};
TRG_STORAGE(4) readonly buffer Colors {
    uint colors[];
};
TRG_STORAGE(5) writeonly buffer Instances {
    trg_queued instances[];
};
TRG_STORAGE(6) writeonly buffer Keys {
    uint keys[];
};

uint group;
#define trg_view groups[group].view

#include "gpu/sort/key.glsl"
#include "scene/shade/fade.glsl"

uint key_of(trg_affine transform) {
    mat3x4 rows = mat3x4(transform.rows[0], transform.rows[1], transform.rows[2]);
    precise vec3 offset = vec3(rows[0].w, rows[1].w, rows[2].w) - trg_view.origin.xyz;
    float nearness = dot(offset + vec4(groups[group].pivot.xyz, 0.0) * rows, trg_view.backward.xyz);
    // The key of -nearness. Given the bits of a negated float, vkd3d 2.1 negates them as an integer.
    return TRG_LAST_KEY - 1u - trg_back_to_front(nearness);
}

void main() {
    uint slot = trg_group_index() * TRG_QUEUE_THREADS + gl_LocalInvocationIndex;
    uint queue_slot = slot + page.slots.x;
    if (slot >= page.slots.z || queue_slot >= page.slots.y)
        return;
    if ((marks[queue_slot / 32u].x >> queue_slot % 32u & 1u) == 0u)
        return;
    uint place = place_of(queue_slot), tag = values[place];
    group = tag >> TRG_TAG_GROUP_SHIFT;
    trg_queued instance = trg_queued(transforms[slot], colors[slot], ~0u, 0u, 0u);
    uint levels = tag & (1u << TRG_TAG_GROUP_SHIFT) - 1u;
    for (uint level = 0u; levels >> level != 0u; level++) {
        if ((levels >> level & 1u) == 0u)
            continue;
        uvec4 its = groups[group].levels[level];
        uvec2 fade = uvec2(trg_fade(instance.transform, level) * float(TRG_LOOK_STEPS) + 0.5);
        instance.first = min(instance.first, its.x);
        instance.end = its.y;
        instance.look |= (fade.x | fade.y << 8) << level % 2u * 16u | its.z;
    }
    instances[place] = instance;
    keys[place] = key_of(instance.transform);
    values[place] = place;
}
