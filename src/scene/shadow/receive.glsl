// How much of the sun reaches a point. It needs `trg_view`.
TRG_TEXTURE(TRG_SHADOW_TEXTURE) sampler2DShadow trg_shadow_map;

// The point is lifted clear of its own depth in the map: by `lift` in texels, and along `normal` by as much as the
// levels in the picture and in the map can differ.
float trg_lit_in(uint cascade, vec3 position, vec3 lift, vec3 normal) {
    vec2 lengths = trg_view.shadows.lengths[cascade].xy;
    vec4 point = vec4(position + lift * lengths.x + normal * lengths.y, 1.0), place = trg_view.shadows.places[cascade];
    vec2 uv = vec2(dot(trg_view.shadows.axes[0], point), dot(trg_view.shadows.axes[1], point)) * place.xy + place.zw;
    float depth = dot(trg_view.shadows.axes[2], point);
    // Four filtered reads make a tent three texels wide.
    vec2 low = uv - trg_view.shadows.range.yz, high = uv + trg_view.shadows.range.yz;
    return 0.25 * (textureLod(trg_shadow_map, vec3(low, depth), 0.0) +
                   textureLod(trg_shadow_map, vec3(high.x, low.y, depth), 0.0) +
                   textureLod(trg_shadow_map, vec3(low.x, high.y, depth), 0.0) +
                   textureLod(trg_shadow_map, vec3(high, depth), 0.0));
}

// `face` is the unit normal of the triangle's visible side, `normal` the smooth one, and `distance` the eye's.
float trg_sunlit(vec3 position, float distance, vec3 face, vec3 normal) {
    distance -= trg_view.shadows.range.x;
    float cascade = dot(step(trg_view.shadows.ends, vec4(distance)), vec4(1.0));
    if (cascade > 3.5 || distance < 0.0)
        return 1.0;
    // The tent reaches two texels along its diagonal, where a slope has risen by the sine of its angle.
    float cosine = dot(face, trg_view.to_sun.xyz);
    vec3 lift = face * (2.0 * sqrt(max(1.0 - cosine * cosine, 0.0))) + normal * 0.5;
    normal *= trg_view.horizon.w;
    float lit = trg_lit_in(uint(cascade), position, lift, normal);
    vec2 band = trg_view.shadows.lengths[uint(cascade)].zw;
    float share = (distance - band.x) * band.y;
    if (share > 0.0)
        lit = mix(lit, cascade < trg_view.shadows.range.w ? trg_lit_in(uint(cascade) + 1u, position, lift, normal) : 1.0,
                  share);
    return lit;
}
