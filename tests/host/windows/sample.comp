#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

layout(local_size_x = 4) in;
TRG_TEXTURE(0) sampler2D image;
TRG_STORAGE(0) writeonly buffer Reds {
    float reds[];
};

void main() {
    int i = int(gl_LocalInvocationID.x);
    reds[i] = texelFetch(image, ivec2(i & 1, i >> 1), 0).r;
}
