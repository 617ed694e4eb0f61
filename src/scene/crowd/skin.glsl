// Poses a vertex of an instanced draw. It follows scene/shade/common.glsl.
layout(location = 5) in uvec4 trg_a_joints;
layout(location = 6) in vec4 trg_a_weights;

TRG_STORAGE(3) readonly buffer TrgStances {
    uvec4 trg_stances[];
};
TRG_STORAGE(4) readonly buffer TrgPoses {
    vec4 trg_poses[];
};

#define TRG_POSE_ROW(index) trg_poses[index]
#include "scene/crowd/deform.glsl"

void trg_skin(uint slot, inout vec3 position, inout vec3 normal) {
    trg_deform(trg_stances[slot], 3u * trg_a_joints, trg_a_weights, position, normal);
}
