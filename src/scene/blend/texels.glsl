// Filters a texture that was copied into the batch's texels, as a sampler without anisotropy would.
TRG_STORAGE(7) readonly buffer TrgCopies {
    uvec2 trg_copies[];
};

// `wrap` is a throng_wrap.
uint trg_wrapped(float at, float size, uint wrap) {
    float period = wrap == 2u ? 2.0 * size : size;
    at = wrap == 1u ? at : mod(at + 0.5, period);
    return min(uint(max(wrap == 2u ? min(at, period - at) : at, 0.0)), uint(size) - 1u);
}

vec2 trg_level_size(uvec2 level) {
    return vec2(level.y & 0xFFFFu, level.y >> 16) + 1.0;
}

vec4 trg_copied_texel(uint at) {
    uvec2 halves = trg_copies[at];
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

vec4 trg_read_level(uvec2 level, vec2 uv, uint sampling, bool nearest) {
    vec2 size = trg_level_size(level), at = nearest ? floor(uv * size) : uv * size - 0.5;
    vec2 low = floor(at), share = at - low;
    uint wrap_u = sampling & 3u, wrap_v = sampling >> 2 & 3u;
    uvec2 x = level.x + uvec2(trg_wrapped(low.x, size.x, wrap_u), trg_wrapped(low.x + 1.0, size.x, wrap_u));
    uvec2 y = uint(size.x) * uvec2(trg_wrapped(low.y, size.y, wrap_v), trg_wrapped(low.y + 1.0, size.y, wrap_v));
    return mix(mix(trg_copied_texel(y[0] + x[0]), trg_copied_texel(y[0] + x[1]), share.x),
               mix(trg_copied_texel(y[1] + x[0]), trg_copied_texel(y[1] + x[1]), share.x), share.y);
}

vec4 trg_read_copy(uint copy, vec2 uv, vec4 slopes) {
    uvec2 header = trg_copies[copy];
    slopes *= trg_level_size(trg_copies[copy + 1u]).xyxy;
    float lod = 0.5 * log2(max(max(dot(slopes.xy, slopes.xy), dot(slopes.zw, slopes.zw)), 1e-8));
    bool nearest = (header.y & (lod > 0.0 ? TRG_COPY_MINIFY_NEAREST : TRG_COPY_MAGNIFY_NEAREST)) != 0u;
    lod = clamp(lod, 0.0, float(header.x - 1u));
    uint level = copy + 1u + uint(lod);
    vec4 texel = trg_read_level(trg_copies[level], uv, header.y, nearest);
    if (fract(lod) > 0.0)
        texel = mix(texel, trg_read_level(trg_copies[level + 1u], uv, header.y, nearest), fract(lod));
    return texel;
}
