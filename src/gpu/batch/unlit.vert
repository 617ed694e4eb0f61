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
    vec4 linear = mix(stored, throng_linear(stored), trg_has(trg_batch.locations.z, location));
    return trg_given_or(linear, location, vec4(1.0));
}

void main() {
    gl_Position = throng_project(transform(), position);
    v_color = color_at(vertex_color, TRG_BATCH_VERTEX_COLOR) * color_at(color, TRG_BATCH_COLOR);
    vec4 rect = trg_given_or(uv_rect, TRG_BATCH_UV_RECT, vec4(0.0, 0.0, 1.0, 1.0));
    v_uv = mix(rect.xy, rect.zw, trg_given_or(uv.xyxy, TRG_BATCH_UV, vec4(0.5)).xy);
}
