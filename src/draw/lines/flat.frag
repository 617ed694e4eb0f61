#version 450
#extension GL_GOOGLE_include_directive : require
// A plain segment in 2D: one width, one colour, and both ends alike.
#define TRG_FRAGMENT
#include "draw/lines/common.glsl"

void main() {
    vec2 from_middle = abs(trg_v_from_middle);
    vec4 footprint = trg_footprint(trg_v_shape.xy);
    float half_length = trg_v_shape.z, along = trg_band(from_middle.x, half_length, footprint);
    if (trg_v_shape.w < 0.0) {
        from_middle.y = length(vec2(max(from_middle.x - half_length, 0.0), from_middle.y));
        along = 1.0;
    }
    float coverage = along * trg_band(from_middle.y, abs(trg_v_shape.w), footprint);
    trg_finish(unpackUnorm4x8(trg_v_color), vec2(0.0), coverage);
    if (coverage <= 0.0)
        discard;
}
