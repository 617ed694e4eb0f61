#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

TRG_CONSTANTS(0) Wanted {
    vec4 color;
};
layout(location = 0) out vec4 first;
#ifdef DATA
layout(location = 1) out uvec2 data;
#else
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;
layout(location = 3) out vec4 fourth;
#endif

void main() {
    first = color;
#ifdef DATA
    data = uvec2(0u);
#else
    second = third = fourth = color;
#endif
}
