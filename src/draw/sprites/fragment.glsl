#define TRG_FRAGMENT
#include "draw/sprites/common.glsl"

TRG_TEXTURE(0) sampler2D trg_image;

// Half above each value, which is below 2^22. Hardware converts integers much more slowly than it adds.
vec4 trg_middles(uvec4 values) {
    precise vec4 converted = uintBitsToFloat(values | 0x4B000000u) - 8388607.5;
    return converted;
}

void main() {
#ifdef TRG_CUSTOM
    // The user's function may have changed the size, the colour or the coordinates.
    vec2 texel = trg_v_uv * vec2(trg_sprites.image.xy), across = dFdx(texel), down = dFdy(texel);
    float level = 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1e-6));
    vec4 tint = trg_v_color;
#else
    float level = trg_v_level;
    vec4 tint = vec4(unpackHalf2x16(trg_v_packed.x), unpackHalf2x16(trg_v_packed.y));
#endif
    // Half a texel inside the source, so that filtering never reaches its neighbours in a sheet.
    vec4 bounds = trg_middles(trg_v_packed.zzww >> uvec4(0u, 16u, 0u, 16u) & 0xFFFFu);
    bounds *= trg_sprites.texel.xyxy;
    // The level is given, as the clamp would upset it and anisotropy would reach past an atlas's padding.
    vec4 color = textureLod(trg_image, clamp(trg_v_uv, bounds.xy, bounds.zw), level);
    trg_finish(trg_texel(color, trg_sprites.image.z) * tint, trg_v_uv, 1.0);
}
