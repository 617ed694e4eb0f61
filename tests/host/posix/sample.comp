#version 450

layout(local_size_x = 4) in;
layout(binding = 0) uniform sampler2D image;
layout(std430, binding = 1) writeonly buffer Reds {
    float reds[];
};

void main() {
    int i = int(gl_LocalInvocationID.x);
    reds[i] = texelFetch(image, ivec2(i & 1, i >> 1), 0).r;
}
