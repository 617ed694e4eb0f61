// A mesh's surface at one pixel, from its material and what its vertices passed on.
#include "scene/shade/finish.glsl"

#ifdef TRG_COMPUTED
bool trg_front;
vec3 trg_position_x, trg_position_y;
#else
#define trg_front gl_FrontFacing
#define trg_position_x dFdx(trg_v_position)
#define trg_position_y dFdy(trg_v_position)
#endif

#ifdef TRG_TEXTURED
vec2 trg_uv_for(int map) {
    vec4 u = trg_material.maps[2 * map], v = trg_material.maps[2 * map + 1];
    vec3 uv = vec3(u.w == 0.0 ? trg_v_uvs.xy : trg_v_uvs.zw, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

// How a map's UV changes along x and along y.
#if defined(TRG_QUEUED) || defined(TRG_COMPUTED)
vec4 trg_uvs_x, trg_uvs_y;

vec4 trg_slopes_for(int map) {
    vec4 u = trg_material.maps[2 * map], v = trg_material.maps[2 * map + 1];
    vec4 slopes = u.w == 0.0 ? vec4(trg_uvs_x.xy, trg_uvs_y.xy) : vec4(trg_uvs_x.zw, trg_uvs_y.zw);
    return vec4(slopes.xy * mat2(u.xy, v.xy), slopes.zw * mat2(u.xy, v.xy));
}
#else
vec4 trg_slopes_for(int map) {
    vec2 uv = trg_uv_for(map);
    return vec4(dFdx(uv), dFdy(uv));
}
#endif

#ifdef TRG_QUEUED
#include "scene/blend/maps.glsl"
#define TRG_TEXEL(texture_name, map) trg_texels[map]
#else
TRG_TEXTURE(TRG_MAP_BASE_COLOR) sampler2D trg_base_color_map;
TRG_TEXTURE(TRG_MAP_NORMAL) sampler2D trg_normal_map;
TRG_TEXTURE(TRG_MAP_METALLIC_ROUGHNESS) sampler2D trg_metallic_roughness_map;
TRG_TEXTURE(TRG_MAP_OCCLUSION) sampler2D trg_occlusion_map;
TRG_TEXTURE(TRG_MAP_EMISSIVE) sampler2D trg_emissive_map;
#ifdef TRG_COMPUTED
#define TRG_TEXEL(texture_name, map) textureGrad(texture_name, trg_uv_for(map), trg_slopes_for(map).xy, trg_slopes_for(map).zw)
#else
#define TRG_TEXEL(texture_name, map) texture(texture_name, trg_uv_for(map))
#endif
#endif

bool trg_has_map(int map) {
    return (trg_material.flags.x & 1u << map) != 0u;
}

// Tangents come from how position and UV change across the screen, so meshes need none, and mirrored UVs,
// mirrored instances and UV transforms are all right.
vec3 trg_bend_normal(vec3 normal) {
    vec4 slopes = trg_slopes_for(TRG_MAP_NORMAL);
    vec2 uv_x = slopes.xy, uv_y = slopes.zw;
    vec3 along_x = trg_position_x, along_y = trg_position_y;
    float turn = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 right = (along_x * uv_y.y - along_y * uv_x.y) * turn, up = (along_x * uv_y.x - along_y * uv_x.x) * turn;
    right = trg_unit(right - normal * dot(normal, right));
    vec3 across = cross(normal, right);
    vec3 bump = (TRG_TEXEL(trg_normal_map, TRG_MAP_NORMAL).xyz * 2.0 - 1.0) * vec3(trg_material.factors.zz, 1.0);
    return trg_unit(right * bump.x + across * (sign(dot(across, up)) * bump.y) + normal * bump.z);
}
#endif

// As the triangle's front has it.
vec3 trg_front_normal(vec3 to_eye) {
    float length2 = dot(trg_v_normal, trg_v_normal);
    if (length2 > 1e-12)
        return trg_v_normal * inversesqrt(length2);
    // Whole triangles come here, so the neighbouring pixels do too.
    vec3 face = cross(trg_position_x, trg_position_y);
    return trg_unit(dot(face, to_eye) > 0.0 == trg_front ? face : -face);
}

// All that only lighting needs.
void trg_describe(inout ThrongSurface surface) {
    surface.normal = trg_front_normal(surface.to_eye);
#ifdef TRG_SHADOWED
    vec3 face = trg_unit(cross(trg_position_x, trg_position_y));
    vec3 smooth_normal = trg_front ? surface.normal : -surface.normal;
#endif
#ifdef TRG_TEXTURED
    if (trg_has_map(TRG_MAP_NORMAL))
        surface.normal = trg_bend_normal(surface.normal);
    if (trg_has_map(TRG_MAP_METALLIC_ROUGHNESS)) {
        vec4 texel = TRG_TEXEL(trg_metallic_roughness_map, TRG_MAP_METALLIC_ROUGHNESS);
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    if (trg_has_map(TRG_MAP_OCCLUSION))
        surface.occlusion = mix(1.0, TRG_TEXEL(trg_occlusion_map, TRG_MAP_OCCLUSION).r, trg_material.factors.w);
    if (trg_has_map(TRG_MAP_EMISSIVE))
        surface.emissive *= TRG_TEXEL(trg_emissive_map, TRG_MAP_EMISSIVE).rgb;
#endif
    if (!trg_front)
        surface.normal = -surface.normal;
#ifdef TRG_SHADOWED
#ifndef TRG_HOOK
    if (dot(surface.normal, trg_view.to_sun.xyz) > 0.0)
#endif
        surface.sunlit = trg_sunlit(trg_v_position, trg_distance(surface), faceforward(face, -surface.to_eye, face),
                                    smooth_normal);
#endif
}

#if defined(TRG_MASKED) && defined(TRG_TEXTURED)
vec2 trg_base_uv = vec2(0.0);
float trg_blur = -13.0; // the base 2 logarithm of the width that the filter averages, in UVs

vec4 trg_base_texel() {
    trg_base_uv = trg_uv_for(TRG_MAP_BASE_COLOR);
    vec4 slopes = trg_slopes_for(TRG_MAP_BASE_COLOR);
    float bias = 0.0;
    if (trg_material.emissive.w > -1e30) {
        // By the pixel's area, which is what an anisotropic filter averages.
        float pixel = 0.5 * log2(max(abs(slopes.x * slopes.w - slopes.z * slopes.y), 1e-8));
        trg_blur = min(pixel, trg_material.cutout.size.y);
        bias = trg_blur - pixel;
    }
#ifdef TRG_COMPUTED
    return textureGrad(trg_base_color_map, trg_base_uv, slopes.xy * exp2(bias), slopes.zw * exp2(bias));
#else
    return texture(trg_base_color_map, trg_base_uv, bias);
#endif
}
#else
#define trg_base_texel() TRG_TEXEL(trg_base_color_map, TRG_MAP_BASE_COLOR)
#endif

ThrongSurface trg_plain_surface() {
    ThrongSurface surface = trg_surface_of(max(trg_v_color, 0.0));
#ifdef TRG_TEXTURED
    surface.uv = trg_v_uvs.xy;
    surface.uv2 = trg_v_uvs.zw;
    if (trg_has_map(TRG_MAP_BASE_COLOR))
        surface.color *= trg_base_texel();
#endif
    return surface;
}

#ifdef TRG_MASKED
// The share of the pixel that a masked material covers, and a chance for trg_cover.
vec2 trg_cutout(float alpha) {
#ifdef TRG_TEXTURED
    float level = clamp(trg_blur + trg_material.cutout.size.x, 0.0, float(TRG_CUTOUT_LEVELS - 1));
    vec4 entry = trg_material.cutout.ramps[int(level)];
    vec2 ramp = entry.xy + entry.zw * fract(level);
    // A lowered cutoff must not bring back what the vertices' alpha cuts away.
    if (ramp.y > 0.0 && trg_v_color.a < trg_material.emissive.w)
        alpha = 0.0;
#ifdef TRG_SAMPLED
    float pixel_reach = min(0.5 * fwidth(alpha), min(ramp.x, 1.0 - ramp.x));
    ramp.y = max(ramp.y, pixel_reach * clamp(trg_view.sky.w - 1.0, 0.0, 1.0) * (1.0 - level));
#endif
    // The dither is fixed to the surface, in cells of about a pixel, with enough of them on the smallest leaf.
    vec2 cell = floor(fract(trg_base_uv) * exp2(max(floor(0.5 - trg_blur), 6.0)));
    return vec2(clamp((alpha - ramp.x - ramp.y) / max(2.0 * ramp.y, 1e-6) + 1.0, 0.0, 1.0), trg_chance(cell));
#else
    return vec2(step(trg_material.emissive.w, alpha), 0.5);
#endif
}
#endif
