// A user's own shaders, with every kind of input.
#include "throng/batch.hlsli"

cbuffer Mine : register(b1) {
    float4 shift;
    float opacity;
};
#ifdef STRUCTURED
StructuredBuffer<float4> colors : register(t0);
#else
ByteAddressBuffer colors : register(t0);
#endif
Texture2D picture : register(t9);
SamplerState picture_sampler : register(s1);

struct Varyings {
#ifndef REORDERED
    float4 position : SV_Position;
#endif
    float2 uv : TEXCOORD;
    nointerpolation float4 color : COLOR;
};

#ifdef VERTEX
Varyings main(uint id : SV_InstanceID, float2 corner : POSITION, float2 uv : TEXCOORD3, row_major float4x4 world : WORLD) {
    Varyings result;
    result.position = throng_project(world, float3(corner, 0.0) + shift.xyz * throng_instance(id));
    result.uv = uv;
#ifdef STRUCTURED
    result.color = colors[throng_element(0, id)];
#else
    result.color = throng_linear(asfloat(colors.Load4(16 * throng_element(0, id))));
#endif
    return result;
}
#else
float4 main(Varyings given, bool front : SV_IsFrontFace) : SV_Target {
    float3 color = given.color.rgb * picture.Sample(picture_sampler, given.uv).rgb;
    return throng_output(float4(color, front ? opacity : 0.0));
}
#endif
