#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

layout(local_size_x = 1) in;
TRG_TEXTURE(0) sampler2D plain;
TRG_TEXTURE(1) sampler2DShadow compared;
TRG_STORAGE(0) readonly buffer Probes {
    vec4 probes[];
};
TRG_STORAGE(1) writeonly buffer Answers {
    vec2 answers[];
};

void main() {
    vec3 probe = probes[gl_WorkGroupID.x].xyz;
    vec2 uv = probe.xy / vec2(textureSize(plain, 0));
    float passed = textureLod(compared, vec3(uv, probe.z), 0.0);
    answers[gl_WorkGroupID.x] = vec2(textureLod(plain, uv, 0.0).r, passed);
}
