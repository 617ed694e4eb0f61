#version 450

layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
layout(location = 1) out uvec2 data;

// The id has the red in its top byte and the pixel's column below it. The depth is 100 times the green.
void main() {
    color = tint;
    data = uvec2(uint(round(tint.r * 255.0)) << 24 | uint(gl_FragCoord.x), floatBitsToUint(tint.g * 100.0));
}
