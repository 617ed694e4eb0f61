// Filters tiles by hand: each has its own levels and edges, so none bleeds into another.
#define TRG_FRAGMENT
#include "draw/canvas.glsl"
#define TRG_LAYER_SLOT 1
#include "draw/tilemap/cells.glsl"

layout(location = 0) in vec2 trg_v_uv;
layout(location = 1) in vec4 trg_v_color;
layout(location = 2) flat in uvec4 trg_v_picture;
layout(location = 3) flat in uint trg_v_mode;

vec4 trg_load(uint texels, ivec2 size, int x, int y) {
    return unpackUnorm4x8(trg_art[texels + uint(y * size.x + x)]);
}

ivec2 trg_nearest(ivec2 size, vec2 texel) {
    return clamp(ivec2(floor(texel)), ivec2(0), size - 1);
}

vec4 trg_bilinear(uint texels, ivec2 size, vec2 uv, bvec2 repeat) {
    if (size == ivec2(1))
        return trg_load(texels, size, 0, 0);
    vec2 at = clamp(uv, 0.0, 1.0) * vec2(size) - 0.5, part = fract(at);
    ivec2 low = ivec2(floor(at)), high = low + 1, last = size - 1, wrapped = ivec2(repeat) * last;
    low = ivec2(low.x < 0 ? wrapped.x : low.x, low.y < 0 ? wrapped.y : low.y);
    high = ivec2(high.x > last.x ? last.x - wrapped.x : high.x, high.y > last.y ? last.y - wrapped.y : high.y);
    return mix(mix(trg_load(texels, size, low.x, low.y), trg_load(texels, size, high.x, low.y), part.x),
               mix(trg_load(texels, size, low.x, high.y), trg_load(texels, size, high.x, high.y), part.x), part.y);
}

// `span` is the number of texels across a pixel.
vec4 trg_sample(uint texels, ivec2 size, vec2 uv, float span, bvec2 repeat) {
    if (trg_layer_is(TRG_TILES_NEAREST)) {
        ivec2 at = trg_nearest(size, uv * vec2(size));
        return trg_load(texels, size, at.x, at.y);
    }
    for (; span >= 2.0 && size != ivec2(1); span *= 0.5) {
        texels += uint(size.x * size.y);
        size = max(size >> 1, 1);
    }
    vec4 color = trg_bilinear(texels, size, uv, repeat);
    if (span > 1.001 && size != ivec2(1))
        color = mix(color, trg_bilinear(texels + uint(size.x * size.y), max(size >> 1, 1), uv, repeat), log2(span));
    return color;
}

vec4 trg_more_opaque(vec4 a, vec4 b) {
    return b.a > a.a ? b : a;
}

// Diamonds and hexagons meet along edges in their alpha. Filtered, those would let the background through, so
// only the colour is. Where rounding could go either way, both neighbours take the pixel.
vec4 trg_ground(uint texels, ivec2 size, vec2 uv, float span) {
    ivec2 low = trg_nearest(size, uv * vec2(size) - span / 128.0);
    ivec2 high = trg_nearest(size, uv * vec2(size) + span / 128.0);
    vec4 exact = trg_load(texels, size, low.x, low.y);
    if (low != high)
        exact = trg_more_opaque(trg_more_opaque(exact, trg_load(texels, size, high.x, low.y)),
                                trg_more_opaque(trg_load(texels, size, low.x, high.y), trg_load(texels, size, high.x, high.y)));
    if (trg_layer_is(TRG_TILES_NEAREST) || exact.a == 0.0)
        return exact;
    vec4 filtered = trg_sample(texels, size, uv, span, bvec2(false));
    return filtered.a > 0.0 ? filtered * (exact.a / filtered.a) : exact;
}

vec4 trg_overview_at(ivec2 place, uint level) {
    uint slot = trg_slot_of(place << level);
    if (slot == TRG_NO_SLOT)
        return unpackUnorm4x8(trg_layer.mode.w);
    int side = TRG_CHUNK_SIDE >> level;
    ivec2 within = place & (side - 1);
    return unpackUnorm4x8(trg_art[slot * TRG_OVERVIEW_WORDS + trg_overview_start(level) + uint(within.y * side + within.x)]);
}

// `place` counts cells of the level, and `uv` lies within it.
vec4 trg_color_at(ivec2 place, vec2 uv) {
    uint level = trg_layer.mode.z;
    place += ivec2(trg_layer.window.xy) >> level;
    if (trg_v_mode == TRG_TILES_LIGHT && trg_layer.store.x != 0u)
        place = clamp(place, ivec2(0), ivec2(trg_layer.bounds.zw) >> level);
    if (level != 0u)
        return trg_overview_at(place, level);
    uint cell = trg_cell_at(place);
    if (trg_v_mode != TRG_TILES_PICTURES || cell == 0u)
        return trg_mean_of(cell);
    uv = mix(uv, 1.0 - uv, bvec2((cell & TRG_FLIP_X) != 0u, (cell & TRG_FLIP_Y) != 0u));
    uint record = trg_record_of(cell);
    ivec2 size = trg_halves(trg_art[record + 1u]);
    vec2 span = vec2(size) / trg_layer.scale.zw * trg_layer.scale.x;
    return trg_sample(trg_art[record], size, (cell & TRG_FLIP_DIAGONAL) != 0u ? uv.yx : uv, max(span.x, span.y), bvec2(false));
}

// The mean of the cells under a box around the pixel, each counting by its share of the box.
vec4 trg_box_filter(vec2 at) {
    bool swapped = trg_layer_is(TRG_TILES_SHIFTED_COLUMNS);
    bool shifted = trg_layer_is(TRG_TILES_SHIFTED_ROWS | TRG_TILES_SHIFTED_COLUMNS);
    // The margin leaves out neighbours that only rounding brings in.
    vec2 box = trg_layer.lookup.zw, first = floor(at - 0.499 * box);
    if (!shifted && first == floor(at + 0.499 * box))
        return trg_color_at(ivec2(first), at - first);
    if (swapped) {
        at = at.yx;
        box = box.yx;
    }
    vec4 sum = vec4(0.0);
    float total = 0.0;
    vec2 reach = 0.499 * box;
    for (int y = int(floor(at.y - reach.y)); y <= int(floor(at.y + reach.y)); y++) {
        float x_at = at.x;
        if (shifted)
            x_at -= trg_layer.mode.z == 0u ? 0.5 * float(trg_shift_of(y)) : 0.25 / float(1u << trg_layer.mode.z);
        for (int x = int(floor(x_at - reach.x)); x <= int(floor(x_at + reach.x)); x++) {
            vec2 within = vec2(x_at, at.y) - vec2(x, y);
            vec2 overlap = max(min(within + 0.5 * box, 1.0) - max(within - 0.5 * box, 0.0), 1e-6);
            sum += overlap.x * overlap.y * trg_color_at(swapped ? ivec2(y, x) : ivec2(x, y), within);
            total += overlap.x * overlap.y;
        }
    }
    return sum / total;
}

void main() {
    uint mode = trg_v_mode;
    vec2 uv = trg_v_uv;
    vec4 color;
    if (mode > TRG_TILES_IMAGE) {
        uv = clamp(uv, -4e6, 4e6);
        color = trg_box_filter(uv);
        uv = fract(uv);
    } else if (mode == TRG_TILES_IMAGE) {
        bvec2 repeat = bvec2(trg_layer_is(TRG_TILES_REPEAT_X), trg_layer_is(TRG_TILES_REPEAT_Y));
        uv = mix(uv, fract(uv), repeat);
        color = trg_sample(trg_layer.window.z, trg_halves(trg_layer.window.w), uv, trg_layer.scale.x, repeat);
    } else if (trg_v_picture.z != 0u) {
        color = trg_ground(trg_v_picture.x, trg_halves(trg_v_picture.y), uv, uintBitsToFloat(trg_v_picture.w));
    } else {
        color = trg_sample(trg_v_picture.x, trg_halves(trg_v_picture.y), uv, uintBitsToFloat(trg_v_picture.w), bvec2(false));
    }
    color.rgb /= max(color.a, 1e-6);
    if (mode == TRG_TILES_LIGHT) {
        // A shading is for tiles, and leaves their light alone.
        color *= trg_layer.color;
        trg_o_color = vec4(trg_canvas.flags.x != 0u ? throng_linear(color.rgb) : color.rgb, 1.0) * color.a;
    } else {
        trg_finish(color * trg_v_color, uv, 1.0);
    }
}
