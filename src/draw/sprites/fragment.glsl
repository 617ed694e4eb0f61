#define TRG_FRAGMENT
#include "draw/sprites/common.glsl"

TRG_TEXTURE(0) sampler2D trg_image;

void main() {
    // Half a texel inside the source, so that filtering never reaches its neighbours in a sheet.
    vec2 low = vec2(trg_v_source.x & 0xFFFFu, trg_v_source.x >> 16) + 0.5;
    vec2 high = vec2(trg_v_source.y & 0xFFFFu, trg_v_source.y >> 16) - 0.5;
    vec2 texel = trg_v_uv * vec2(trg_sprites.image.xy), across = dFdx(texel), down = dFdy(texel);
    // The level is given, as the clamp would upset it and anisotropy would reach past an atlas's padding.
    float level = 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1e-6));
    vec4 color = textureLod(trg_image, clamp(texel, low, high) * trg_sprites.texel.xy, level);
    trg_finish(trg_texel(color, trg_sprites.image.z) * trg_v_color, trg_v_uv, 1.0);
}
