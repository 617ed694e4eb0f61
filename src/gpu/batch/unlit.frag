#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/batch/throng_batch.glsl"

THRONG_TEXTURE(0) sampler2D image;

layout(location = 0) centroid in vec4 v_color;
layout(location = 1) centroid in vec2 v_uv;
layout(location = 0) out vec4 o_color;

void main() {
    vec4 color = v_color * texture(image, v_uv);
#ifdef MASKED
    if (color.a < trg_batch.origin.w)
        discard;
#endif
    o_color = throng_output(color);
}
