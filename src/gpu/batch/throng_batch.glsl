// What a batch's shaders use. See docs/batches.md.
#ifndef THRONG_BATCH_GLSL
#define THRONG_BATCH_GLSL

#include "driver/bindings.glsl"
#include "gpu/batch/batch_shared.h"

TRG_CONSTANTS(0) ThrongBatch {
    trg_batch_constants trg_batch;
};

// THRONG_UNIFORMS { float time; };
#define THRONG_UNIFORMS TRG_CONSTANTS(1) ThrongUniforms

// THRONG_TEXTURE(0) sampler2D atlas;
#define THRONG_TEXTURE(slot) TRG_TEXTURE(slot)

// THRONG_ARRAY(0, Tile, tiles); and then tiles[throng_element(0)].
#define THRONG_ARRAY(slot, type, name) TRG_STORAGE(slot) readonly buffer throng_array_##name { type name[]; }

// These two are for vertex shaders. A large draw is made in pieces, so gl_InstanceIndex is neither.
#define throng_instance() (trg_batch.draw.x + uint(gl_InstanceIndex))
#define throng_element(slot) \
    (trg_batch.arrays[slot].z + (trg_batch.arrays[slot].x + uint(gl_InstanceIndex)) / trg_batch.arrays[slot].y)

// Mesa's software driver compiles a vertex shader again, and leaks it, when a constant decides a branch. So these
// choices are all made with mix().
bvec4 trg_has(uint locations, int location) {
    return bvec4((locations & 1u << location) != 0u);
}

vec4 trg_given_or(vec4 stored, int location, vec4 otherwise) {
    return mix(stored, otherwise, trg_has(trg_batch.locations.x, location));
}

mat4 trg_matrix(mat4 stored, int location) {
    const mat4 identity = mat4(1.0);
    mat4 m = mat4(trg_given_or(stored[0], location, identity[0]),
                  trg_given_or(stored[1], location + 1, identity[1]),
                  trg_given_or(stored[2], location + 2, identity[2]),
                  trg_given_or(stored[3], location + 3, identity[3]));
    mat4 turned = transpose(m);
    bvec4 by_rows = trg_has(trg_batch.locations.y, location);
    return mat4(mix(m[0], turned[0], by_rows), mix(m[1], turned[1], by_rows), mix(m[2], turned[2], by_rows),
                mix(m[3], turned[3], by_rows));
}

// THRONG_MATRIX(4, model) is a mat4 attribute at locations 4 to 7, in either order, which model() returns.
#define THRONG_MATRIX(at, name) \
    layout(location = at) in mat4 throng_matrix_##name; \
    mat4 name() { return trg_matrix(throng_matrix_##name, at); }

// A point in the world, in clip space.
vec4 throng_project(vec3 position) {
    precise vec3 offset = position - trg_batch.origin.xyz;
    return trg_batch.view_projection * vec4(offset, 1.0);
}

// The same after an affine transform. The origin comes off first, so a world far from zero loses no precision.
vec4 throng_project(mat4 transform, vec3 position) {
    precise vec3 offset = transform[3].xyz - trg_batch.origin.xyz;
    precise vec3 moved = offset + mat3(transform) * position;
    return trg_batch.view_projection * vec4(moved, 1.0);
}

vec4 throng_linear(vec4 srgb) {
    vec3 c = srgb.rgb;
    return vec4(mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))), srgb.a);
}

// Linear colour with straight alpha, as the target's first colour takes it.
vec4 throng_output(vec4 color) {
    vec3 c = color.rgb;
    if (trg_batch.draw.z != 0u)
        c = mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
    float alpha = trg_batch.draw.y != 0u ? clamp(color.a, 0.0, 1.0) : 1.0;
    return vec4(c * alpha, alpha);
}

#endif
