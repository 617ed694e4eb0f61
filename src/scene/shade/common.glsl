// What both stages of the mesh shaders have. VARYING is `out` in one and `in` in the other.
#include "driver/bindings.glsl"
#include "scene/shade/shade_shared.h"

TRG_CONSTANTS(0) View {
    trg_view_constants view;
};
TRG_CONSTANTS(1) Material {
    trg_material_constants material;
};

layout(location = 0) VARYING vec3 v_position; // from the view's origin
// With multisampling, a pixel's centre can lie far outside a thin triangle, where these would be out of range.
layout(location = 1) centroid VARYING vec3 v_normal; // zero for flat shading
layout(location = 2) centroid VARYING vec4 v_color;
#ifdef TEXTURED
layout(location = 3) VARYING vec4 v_uvs;
#endif

// Safe for any length that a float holds, and zero for zero.
vec3 unit(vec3 v) {
    v *= 1.0 / max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-36));
    return v * inversesqrt(max(dot(v, v), 1e-20));
}
