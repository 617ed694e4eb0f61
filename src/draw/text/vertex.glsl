#define TRG_VERTEX
#include "draw/canvas.glsl"
#include "draw/text/text_shared.h"
#include "draw/text/varyings.glsl"

TRG_CONSTANTS(1) TrgText {
    uvec4 trg_item_count;
};

TRG_STORAGE(0) readonly buffer TrgItems {
    uvec4 trg_items[];
};

// The pixels that a unit of the world covers at `clip`, across and up.
vec2 trg_pixels_per_unit(vec4 clip) {
    vec2 per_unit = vec2((trg_canvas.to_clip * vec4(trg_canvas.right.xyz, 0.0)).x,
                         (trg_canvas.to_clip * vec4(trg_canvas.up.xyz, 0.0)).y);
    return per_unit / (trg_canvas.viewport.zw * max(clip.w, 1e-20));
}

void main() {
    uint index = trg_quad_index();
    uvec4 glyph = index < trg_item_count.x ? trg_items[index] : uvec4(0u);
    vec2 size = vec2(uvec2(glyph.w, glyph.w >> TRG_GLYPH_HEIGHT_SHIFT) & TRG_GLYPH_SIDE_MASK);
    bool drawn = size.x > 0.0;
    uint head = drawn ? index - (index - (glyph.w >> TRG_GLYPH_HEAD_SHIFT)) % TRG_GLYPH_HEAD_REACH : 0u;
    uvec4 style = trg_items[head + 1u];
    vec3 origin = uintBitsToFloat(trg_items[head].xyz);

    float scale = uintBitsToFloat(style.x);
    // A branch on constants alone makes Mesa 22's Vulkan compile the shader again in each frame, and leak it.
    bool in_space = trg_canvas.origin.w * size.x != 0.0;
    bool in_pixels = in_space && (style.w & TRG_TEXT_IN_WORLD) == 0u;
    vec4 anchor = trg_canvas.to_clip * vec4(origin - trg_canvas.origin.xyz, 1.0);
    vec2 pixels_per_unit = in_space ? trg_pixels_per_unit(anchor) : vec2(trg_canvas.right.w);

    // Filtering spreads the outermost pixels by half of one, and a shrunken glyph's samples reach further.
    float footprint = 1.0 / (in_pixels ? scale : scale * pixels_per_unit.x);
    float margin = 0.5 + (footprint > TRG_TEXT_SHRUNKEN ? 0.5 * footprint : 0.0);
    vec2 corner = trg_quad_corner() * (size + 2.0 * margin) - margin;
    vec2 local = (uintBitsToFloat(glyph.xy) + corner) * scale;
    float angle = uintBitsToFloat(style.y);
    if (angle != 0.0)
        local = local.x * vec2(cos(angle), sin(angle)) + local.y * vec2(-sin(angle), cos(angle));
    if (in_pixels) {
        // From the nearest corner of a pixel, which keeps the label sharp.
        vec2 at = (anchor.xy / max(anchor.w, 1e-20) * vec2(0.5, -0.5) + 0.5) * trg_canvas.viewport.xy;
        local = (round(at) - at + local) / pixels_per_unit;
    }
    vec3 position = in_space ? trg_canvas.right.xyz * local.x - trg_canvas.up.xyz * local.y : vec3(local, 0.0);

    // Users' functions see the glyph from 0 to 1, since its place in the atlas means nothing to them.
    ThrongVertex vertex = ThrongVertex(position, unpackUnorm4x8(style.z), corner / max(size, 1.0), origin);
    vec4 clip = trg_place(vertex);
    gl_Position = drawn && anchor.w > 0.0 ? clip : vec4(2.0, 2.0, 2.0, 1.0);
    vec2 source = vec2(glyph.z & 0xFFFFu, glyph.z >> 16);
    trg_v_texel = source + vertex.uv * size;
    trg_v_color = vertex.color;
    trg_v_bounds = vec4(source - 0.5, source + size + 0.5);
    trg_v_range = float(style.w >> TRG_TEXT_RANGE_SHIFT) / TRG_TEXT_RANGE_STEPS;
}
