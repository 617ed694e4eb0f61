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
