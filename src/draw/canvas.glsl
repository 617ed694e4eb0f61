// What the shaders of sprites, tiles, text, lines and particles share. Colours are sRGB with straight alpha up to
// trg_finish. Before including this, a stage defines TRG_VERTEX or TRG_FRAGMENT, and TRG_SLOT if its items have
// attributes. It uses varyings 0 to 6. With TRG_HOOK, a user's function follows the stage.
#include "draw/canvas_shared.h"
#include "driver/bindings.glsl"
#include "gpu/srgb.glsl"

TRG_CONSTANTS(0) TrgCanvas {
    trg_canvas_constants trg_canvas;
};

#ifdef TRG_VERTEX
#define TRG_VARYING out
#else
#define TRG_VARYING in
#endif

#ifdef TRG_CUSTOM
#ifndef TRG_SLOT
#define TRG_SLOT 0
#endif
#include "gpu/shading.glsl"
layout(location = 7) TRG_VARYING vec3 trg_v_world;
#endif

#ifdef TRG_VERTEX
// See trg_canvas_quads. The corner is 0 or 1 in x and y.
#define trg_quad_index() (uint(gl_InstanceIndex) * TRG_QUADS_PER_INSTANCE + uint(gl_VertexIndex) / 4u)
#define trg_quad_corner() vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1)

struct ThrongVertex {
    vec3 position; // from `origin`
    vec4 color;
    vec2 uv;
    vec3 origin; // in the world: the sprite's, the cell's, the glyph's, the point's or the particle's
};

#ifdef TRG_HOOK
void move_vertex(inout ThrongVertex vertex);
#endif

// Gives the user's function its turn, and returns the position in clip space. Call it once in every path.
vec4 trg_place(inout ThrongVertex vertex) {
    vec3 origin = vertex.origin;
#ifdef TRG_HOOK
    move_vertex(vertex);
#endif
#ifdef TRG_CUSTOM
    trg_v_world = origin + vertex.position;
#endif
    // The camera comes off first, so that far from zero the corners lose no precision.
    precise vec3 offset = (origin - trg_canvas.origin.xyz) + vertex.position;
    return trg_canvas.to_clip * vec4(offset, 1.0);
}
#else
layout(location = 0) out vec4 trg_o_color;

struct ThrongSurface {
    vec4 color;
    vec2 uv;
    vec3 position;
};

#ifdef TRG_HOOK
void shade_surface(inout ThrongSurface surface);
#endif

// A sample of a texture that trg_canvas_texture bound, with the flags that it returned.
vec4 trg_texel(vec4 texel, uint flags) {
    if (flags == 0u)
        return texel;
    if ((flags & TRG_TEXEL_PREMULTIPLIED) != 0u)
        texel.rgb /= max(texel.a, 1e-6);
    return vec4((flags & TRG_TEXEL_LINEAR) != 0u ? throng_srgb(texel.rgb) : texel.rgb, texel.a);
}

// Gives the user's function its turn, and writes the pixel. `coverage` is for the shape's own soft edge.
void trg_finish(vec4 color, vec2 uv, float coverage) {
#ifdef TRG_HOOK
    ThrongSurface surface = ThrongSurface(color, uv, trg_v_world);
    shade_surface(surface);
    color = clamp(surface.color, 0.0, 1.0);
#endif
    if (trg_canvas.flags.x != 0u)
        color.rgb = throng_linear(color.rgb);
    color.a *= coverage;
    trg_o_color = vec4(color.rgb * color.a, color.a);
}
#endif
