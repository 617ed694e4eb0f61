// Skinning. The includer defines TRG_POSE_ROW(index), which reads a row of the model's poses.
#include "scene/crowd/crowd_shared.h"

mat3x4 trg_joint(uint row) {
    return mat3x4(TRG_POSE_ROW(row), TRG_POSE_ROW(row + 1u), TRG_POSE_ROW(row + 2u));
}

mat3x4 trg_joint_between(uint row, uint stride, vec2 shares) {
    return trg_joint(row) * shares.x + trg_joint(row + stride) * shares.y;
}

// Weights of zero come last, and their joints are not read.
mat3x4 trg_weighted(uvec4 rows, vec4 weights, uint stride, float onward) {
    vec2 shares = vec2(1.0 - onward, onward);
    mat3x4 sum = trg_joint_between(rows.x, stride, shares * weights.x);
    if (weights.y > 0.0) {
        sum += trg_joint_between(rows.y, stride, shares * weights.y);
        if (weights.z > 0.0) {
            sum += trg_joint_between(rows.z, stride, shares * weights.z);
            if (weights.w > 0.0)
                sum += trg_joint_between(rows.w, stride, shares * weights.w);
        }
    }
    return sum;
}

// `rows` has the first row of each of the vertex's joints in the rest pose.
void trg_deform(uvec4 stance, uvec4 rows, vec4 weights, inout vec3 position, inout vec3 normal) {
    uint stride = 3u * (stance.x >> 24 | stance.y >> 24 << 8);
    mat3x4 m = trg_weighted(rows + (stance.x & TRG_STANCE_ROW), weights, stride, uintBitsToFloat(stance.z));
    if (stance.w != 0u) {
        vec2 former = unpackUnorm2x16(stance.w);
        m = m * (1.0 - former.y) +
            trg_weighted(rows + (stance.y & TRG_STANCE_ROW), weights, stride, former.x) * former.y;
    }
    position = vec4(position, 1.0) * m;
    // The inverse transpose, but for its size.
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    normal = normal * cofactors * (dot(m[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
#ifdef TRG_HOOK
    normal = trg_unit(normal);
#endif
}
