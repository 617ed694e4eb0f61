// Cross-fades between levels. In a band of distance an instance is drawn at two, which share out the pixels.
// It needs `trg_view`. A fragment stage defines TRG_FRAGMENT first.
#include "scene/store/store_shared.h"

// For the vertex stage: this level keeps the pixels whose dither value lies from x up to y.
vec2 trg_fade(trg_affine m, uint level) {
    vec4 centre = vec4(trg_view.centre.xyz, 1.0);
    precise vec3 world = vec3(dot(m.rows[0], centre), dot(m.rows[1], centre), dot(m.rows[2], centre));
    precise vec3 offset = world - trg_view.level_origin.xyz;
    // As culling has it: see scene/cull/spheres.glsl.
    vec3 a = m.rows[0].xyz, b = m.rows[1].xyz, c = m.rows[2].xyz;
    precise vec3 across = abs(a * a.yzx + b * b.yzx + c * c.yzx);
    precise vec3 sums = (a * a + b * b + c * c) + (across + across.zxy);
    float stretch2 = mix(1.0, max(max(sums.x, sums.y), max(sums.z, 1e-30)), trg_view.centre.w != 0.0);
    precise float reach = min(mix(dot(offset, offset), 1.0, trg_view.level_origin.w != 0.0) / stretch2, 1e37);
    vec4 band = trg_view.bands[level];
    precise vec2 progress = clamp((reach - band.zx) * band.wy, 0.0, 1.0);
    return progress;
}

// White, unless the scene colours by level.
vec3 trg_level_tint(uint level) {
    return trg_view.tints[level].rgb;
}

#ifdef TRG_FRAGMENT
#ifdef TRG_COMPUTED
uvec2 trg_pixel;
#else
#define trg_pixel uvec2(gl_FragCoord.xy)
#endif

// Whether the other level has this pixel. The pattern is an 8x8 Bayer matrix.
bool trg_faded(vec2 fade) {
    if (fade.x <= 0.0 && fade.y >= 1.0)
        return false;
    uvec2 at = trg_pixel;
    uvec2 bits = uvec2(at.x ^ at.y, at.y);
    bits = (bits & 1u) << 4 | (bits & 2u) << 1 | (bits & 4u) >> 2;
    float dither = float(bits.x * 2u + bits.y) / 64.0 + 1.0 / 128.0;
    return dither < fade.x || dither >= fade.y;
}
#endif
