#define TRG_FRAGMENT
#include "draw/particles/common.glsl"

TRG_TEXTURE(0) sampler2D trg_image;

void main() {
    vec4 color = trg_v_color;
    float coverage = 1.0;
    if (trg_sheet.counts.w != 0u) {
        vec2 cell = vec2(trg_v_frame % trg_sheet.counts.y, trg_v_frame / trg_sheet.counts.y);
        // Keeps the filter off the neighbouring frames.
        vec2 inside = clamp(trg_v_uv, trg_sheet.cell.zw, 1.0 - trg_sheet.cell.zw);
        color *= trg_texel(texture(trg_image, (cell + inside) * trg_sheet.cell.xy), trg_sheet.counts.z);
    } else {
        vec2 from_centre = 2.0 * trg_v_uv - 1.0;
        coverage = max(1.0 - dot(from_centre, from_centre), 0.0);
    }
    trg_finish(color, trg_v_uv, coverage);
}
