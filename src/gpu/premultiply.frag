#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"
#include "gpu/srgb.glsl"

TRG_CONSTANTS(0) Wanted {
    uint stored;
};
TRG_TEXTURE(0) sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
    vec4 found = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0);
    if (found.a == 0.0 || found.a == 1.0)
        discard;
    vec3 straight = stored != 0u ? throng_srgb(found.rgb / found.a) : throng_linear(throng_srgb(found.rgb) / found.a);
    pixel = vec4(straight * found.a, found.a);
}
