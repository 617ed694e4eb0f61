#version 450
#extension GL_GOOGLE_include_directive : require
#define VARYING in
#include "scene/shade/common.glsl"
#include "scene/shade/light.glsl"

layout(location = 0) out vec4 o_color;

#ifdef TEXTURED
TRG_TEXTURE(TRG_MAP_BASE_COLOR) sampler2D base_color_map;
TRG_TEXTURE(TRG_MAP_NORMAL) sampler2D normal_map;
TRG_TEXTURE(TRG_MAP_METALLIC_ROUGHNESS) sampler2D metallic_roughness_map;
TRG_TEXTURE(TRG_MAP_OCCLUSION) sampler2D occlusion_map;
TRG_TEXTURE(TRG_MAP_EMISSIVE) sampler2D emissive_map;

bool has_map(int map) {
    return (material.flags.x & 1u << map) != 0u;
}

vec2 uv_for(int map) {
    vec4 u = material.maps[2 * map], v = material.maps[2 * map + 1];
    vec3 uv = vec3(u.w == 0.0 ? v_uvs.xy : v_uvs.zw, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

// Tangents come from how position and UV change across the screen, so meshes need none, and mirrored UVs,
// mirrored instances and UV transforms are all right.
vec3 bend_normal(vec3 normal) {
    vec2 uv = uv_for(TRG_MAP_NORMAL), uv_x = dFdx(uv), uv_y = dFdy(uv);
    vec3 along_x = dFdx(v_position), along_y = dFdy(v_position);
    float turn = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 right = (along_x * uv_y.y - along_y * uv_x.y) * turn, up = (along_x * uv_y.x - along_y * uv_x.x) * turn;
    right = unit(right - normal * dot(normal, right));
    vec3 across = cross(normal, right);
    vec3 bump = (texture(normal_map, uv).xyz * 2.0 - 1.0) * vec3(material.factors.zz, 1.0);
    return unit(right * bump.x + across * (sign(dot(across, up)) * bump.y) + normal * bump.z);
}
#endif

// As the triangle's front has it.
vec3 front_normal(vec3 to_eye) {
    vec3 face = cross(dFdx(v_position), dFdy(v_position));
    float length2 = dot(v_normal, v_normal);
    if (length2 > 1e-12)
        return v_normal * inversesqrt(length2);
    return unit(dot(face, to_eye) > 0.0 == gl_FrontFacing ? face : -face);
}

Surface surface_at(vec4 color, vec3 to_eye) {
    Surface surface = Surface(color, front_normal(to_eye), material.emissive.rgb, material.factors.x,
                              material.factors.y, 1.0);
#ifdef TEXTURED
    if (has_map(TRG_MAP_NORMAL))
        surface.normal = bend_normal(surface.normal);
    if (has_map(TRG_MAP_METALLIC_ROUGHNESS)) {
        vec4 texel = texture(metallic_roughness_map, uv_for(TRG_MAP_METALLIC_ROUGHNESS));
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    if (has_map(TRG_MAP_OCCLUSION))
        surface.occlusion = mix(1.0, texture(occlusion_map, uv_for(TRG_MAP_OCCLUSION)).r, material.factors.w);
    if (has_map(TRG_MAP_EMISSIVE))
        surface.emissive *= texture(emissive_map, uv_for(TRG_MAP_EMISSIVE)).rgb;
#endif
    if (!gl_FrontFacing)
        surface.normal = -surface.normal;
    return surface;
}

void main() {
    vec4 color = v_color;
#ifdef TEXTURED
    if (has_map(TRG_MAP_BASE_COLOR))
        color *= texture(base_color_map, uv_for(TRG_MAP_BASE_COLOR));
#endif
    if (view.to_sun.w == 0.0) {
        vec3 to_eye = view.eye.xyz - v_position * view.eye.w;
        to_eye *= inversesqrt(max(dot(to_eye, to_eye), 1e-30));
        if ((material.flags.x & TRG_MATERIAL_UNLIT) == 0u)
            color.rgb = lit(surface_at(color, to_eye), to_eye);
        if (view.fog.w > 0.0)
            color.rgb = fogged(color.rgb, max(-dot(v_position, to_eye), 0.0));
    }
#ifdef MASKED
    // Last, because the derivatives above need the neighbouring pixels alive.
    if (color.a < material.emissive.w)
        discard;
#endif
    float alpha = (material.flags.x & TRG_MATERIAL_BLEND) != 0u ? min(color.a, 1.0) : 1.0;
    o_color = vec4(color.rgb * alpha, alpha);
}
