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
    // With a branch on the constant, Mesa's software Vulkan compiles the stage again, and leaks it.
    vec3 straight = mix(throng_linear(throng_srgb(found.rgb) / found.a), throng_srgb(found.rgb / found.a),
                        bvec3(stored != 0u));
    pixel = vec4(straight * found.a, found.a);
}
