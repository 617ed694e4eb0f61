#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/batch/throng_batch.glsl"

layout(location = TRG_BATCH_POSITION) in vec3 position;
layout(location = TRG_BATCH_UV) in vec2 uv;
layout(location = TRG_BATCH_VERTEX_COLOR) in vec4 vertex_color;
layout(location = TRG_BATCH_COLOR) in vec4 color;
layout(location = TRG_BATCH_UV_RECT) in vec4 uv_rect;
THRONG_MATRIX(TRG_BATCH_TRANSFORM, transform)

// With multisampling, a pixel's centre can lie outside the triangle, and so outside its UV rectangle.
layout(location = 0) centroid out vec4 v_color;
layout(location = 1) centroid out vec2 v_uv;

vec4 color_at(vec4 stored, int location) {
    if (trg_is_missing(location))
        return vec4(1.0);
    return (trg_batch.locations.z & 1u << location) != 0u ? throng_linear(stored) : stored;
}

void main() {
    gl_Position = throng_project(trg_is_missing(TRG_BATCH_TRANSFORM) ? mat4(1.0) : transform(), position);
    v_color = color_at(vertex_color, TRG_BATCH_VERTEX_COLOR) * color_at(color, TRG_BATCH_COLOR);
    v_uv = trg_is_missing(TRG_BATCH_UV) ? vec2(0.5) : uv;
    if (!trg_is_missing(TRG_BATCH_UV_RECT))
        v_uv = mix(uv_rect.xy, uv_rect.zw, v_uv);
}
