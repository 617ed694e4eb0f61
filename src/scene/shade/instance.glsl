// What the vertex stages of meshes and impostors know of an instance.
#include "scene/store/store_shared.h"

#ifndef TRG_QUEUED
TRG_STORAGE(0) readonly buffer TrgTransforms {
    trg_affine trg_transforms[];
};
TRG_STORAGE(1) readonly buffer TrgColors {
    uint trg_colors[];
};
#endif

// The cofactors are the inverse transpose, scaled by the determinant. Its sign comes with the winding, because a
// flattened instance has none of its own.
vec3 trg_turned_normal(trg_affine m, vec3 normal, float winding) {
    vec3 x = m.rows[0].xyz, y = m.rows[1].xyz, z = m.rows[2].xyz;
    return trg_unit(normal * mat3(cross(y, z), cross(z, x), cross(x, y))) * winding;
}

struct ThrongVertex {
    vec3 position, normal;
    vec4 color;
    vec2 uv, uv2;
    vec3 origin;
    mat3 basis;
};

#ifdef TRG_HOOK
void move_vertex(inout ThrongVertex vertex);
#endif
