#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng_batch.glsl"
// Instance i covers pixel i of a target of 512 by 256. It is green when the value that the instance
// reads is expected[(i / step) % 7], and red otherwise.

THRONG_UNIFORMS {
    vec4 expected[7];
    uint step;
};

#if defined(FLOATS) || defined(BOTH) || defined(SMOOTH)
layout(location = 0) in vec4 value;
#elif defined(SIGNED)
layout(location = 0) in ivec4 value;
#elif defined(UNSIGNED)
layout(location = 0) in uvec4 value;
#elif defined(MATRIX)
THRONG_MATRIX(3, model)
#define value (model() * vec4(1.0, 10.0, 100.0, 1000.0))
#elif defined(CROWDED)
layout(location = 0) in vec4 bones[20];
#define value bones[16]
#endif

#if defined(ARRAY) || defined(BOTH)
struct Element {
    float x, y, z, w, unused;
};
THRONG_ARRAY(0, Element, elements);
#endif

#ifdef SMOOTH
layout(location = 0) out vec4 verdict;
#else
layout(location = 0) flat out vec4 verdict;
#endif

void main() {
    uint i = throng_instance();
    vec2 corner = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2) * 1.4;
    vec2 pixel = vec2(i % 512u, i / 512u) + corner;
    gl_Position = throng_project(vec3((pixel / vec2(256.0, 128.0) - 1.0) * vec2(1.0, -1.0), 0.0));

    vec4 wanted = expected[i / step % 7u];
    float error = 0.0;
#if defined(ARRAY) || defined(BOTH)
    Element element = elements[throng_element(0)];
    error += distance(vec4(element.x, element.y, element.z, element.w), wanted);
#endif
#ifndef ARRAY
    error += distance(vec4(value), wanted);
#endif
    verdict = error < 1e-5 ? vec4(0.0, 1.0, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
}
