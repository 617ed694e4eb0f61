#version 450
#extension GL_GOOGLE_include_directive : require
// Copies each listed instance out of its page, and gives it a key that rises towards the camera.
#define MARKS_ACCESS readonly
#include "scene/blend/listed.glsl"

TRG_CONSTANTS(0) TrgView {
    trg_view_constants trg_view;
};
TRG_STORAGE(3) readonly buffer Transforms {
    trg_affine transforms[];
};
TRG_STORAGE(4) readonly buffer Colors {
    uint colors[];
};
TRG_STORAGE(5) buffer Instances {
    trg_queued instances[];
};
TRG_STORAGE(6) writeonly buffer Keys {
    uint keys[];
};
TRG_STORAGE(7) writeonly buffer Values {
    uint values[];
};

#include "gpu/sort/key.glsl"
#include "scene/shade/fade.glsl"

uint key_of(trg_affine transform) {
    mat3x4 rows = mat3x4(transform.rows[0], transform.rows[1], transform.rows[2]);
    precise vec3 offset = vec3(rows[0].w, rows[1].w, rows[2].w) - trg_view.origin.xyz;
    float nearness = dot(offset + vec4(group.pivot.xyz, 0.0) * rows, trg_view.backward.xyz);
    // The key of -nearness. Given the bits of a negated float, vkd3d 2.1 negates them as an integer.
    return TRG_LAST_KEY - 1u - trg_back_to_front(nearness);
}

void visit(uint slot, uint queue_slot, uint level) {
    uint place = place_of(queue_slot);
    trg_affine transform = transforms[slot];
    instances[place].transform = transform;
    instances[place].color = colors[slot];
    atomicMax(instances[place].not_first, ~group.levels[level].y);
    atomicMax(instances[place].end, group.levels[level].z);
    uvec2 fade = uvec2(trg_fade(transform, level) * float(TRG_LOOK_STEPS) + 0.5);
    atomicOr(instances[place].look, (fade.x | fade.y << 8) << level % 2u * 16u | group.slots.z);
    keys[place] = key_of(transform);
    values[place] = place;
}
