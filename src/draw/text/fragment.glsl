#define TRG_FRAGMENT
#include "draw/canvas.glsl"
#include "draw/text/text_shared.h"
#include "draw/text/varyings.glsl"

TRG_TEXTURE(0) sampler2D trg_atlas; // premultiplied

// `footprint` is the atlas's pixels across one of the screen.
vec4 trg_glyph_at(vec2 texel, float footprint) {
    texel = clamp(texel, trg_v_bounds.xy, trg_v_bounds.zw);
    vec4 value = textureLod(trg_atlas, texel / vec2(textureSize(trg_atlas, 0)), 0.0);
    if (trg_v_range == 0.0)
        return value;
    float median = max(min(value.r, value.g), min(max(value.r, value.g), value.b));
    return vec4(clamp((median - 0.5) * max(trg_v_range / footprint, 1.0) + 0.5, 0.0, 1.0));
}

void main() {
    vec2 across = dFdx(trg_v_texel), down = dFdy(trg_v_texel);
    float footprint = max(max(length(across), length(down)), 1e-6);
    // Shrunken glyphs take several samples: smaller copies of the atlas would mix them with their neighbours.
    float taps = footprint > TRG_TEXT_SHRUNKEN ? min(ceil(footprint - 0.01), 4.0) : 1.0;
    across /= taps;
    down /= taps;
    footprint /= taps;
    vec2 first = trg_v_texel - (across + down) * (taps - 1.0) * 0.5;
    vec4 sum = trg_glyph_at(first, footprint);
    for (float i = 1.0; i < taps * taps; i++) {
        float row = floor((i + 0.5) / taps);
        sum += trg_glyph_at(first + across * (i - row * taps) + down * row, footprint);
    }
    vec4 color = vec4(sum.rgb / max(sum.a, 1e-6), sum.a / (taps * taps));
    vec2 uv = (trg_v_texel - trg_v_bounds.xy - 0.5) / (trg_v_bounds.zw - trg_v_bounds.xy - 1.0);
    trg_finish(vec4(color.rgb, 1.0) * trg_v_color, uv, color.a);
}
