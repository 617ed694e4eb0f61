// What a batch's HLSL shaders use. See docs/batches.md.
#ifndef THRONG_BATCH_HLSLI
#define THRONG_BATCH_HLSLI

// Throng's own: use the functions below.
cbuffer ThrongBatch : register(b0) {
    row_major float4x4 trg_view_projection;
    float4 trg_origin;
    uint4 trg_draw;
    uint4 trg_locations;
    uint4 trg_arrays[8];
};

// The rest is yours to declare:
//   cbuffer Name : register(b1) { ... };      the draw's uniforms
//   ByteAddressBuffer name : register(t0);    array streams 0 to 7, in t0 to t7
//   Texture2D name : register(t8);            textures 0 to 7, in t8 to t15
//   SamplerState name : register(s0);         their samplers, in s0 to s7

// A large draw is made in pieces, so SV_InstanceID, which these two take, is not the instance's number.
uint throng_instance(uint instance_id) {
    return trg_draw.x + instance_id;
}

// This instance's element of an array stream. Times the stride, it is the address to load from.
uint throng_element(uint slot, uint instance_id) {
    uint4 array = trg_arrays[slot];
    return array.z + (array.x + instance_id) / array.y;
}

// A point in the world, in clip space.
float4 throng_project(float3 position) {
    precise float3 offset = position - trg_origin.xyz;
    return mul(float4(offset, 1.0), trg_view_projection);
}

// The same after an affine transform whose last row is the translation, as in DirectXMath. The origin comes
// off first, so a world far from zero loses no precision.
float4 throng_project(float4x4 transform, float3 position) {
    precise float3 offset = transform[3].xyz - trg_origin.xyz;
    precise float3 moved = offset + mul(position, (float3x3)transform);
    return mul(float4(moved, 1.0), trg_view_projection);
}

float4 throng_linear(float4 srgb) {
    float3 c = srgb.rgb;
    return float4(c > 0.04045 ? pow(abs(c + 0.055) / 1.055, 2.4) : c / 12.92, srgb.a);
}

// Linear colour with straight alpha, as the target's first colour takes it.
float4 throng_output(float4 color) {
    float3 c = color.rgb;
    if (trg_draw.z != 0)
        c = c > 0.0031308 ? 1.055 * pow(abs(c), 1.0 / 2.4) - 0.055 : c * 12.92;
    float alpha = trg_draw.y != 0 ? saturate(color.a) : 1.0;
    return float4(c * alpha, alpha);
}

#endif
