// Nothing here branches on constants alone: Mesa's software Vulkan would compile it anew in each frame, and leak.
#define TRG_VERTEX
#include "draw/lines/common.glsl"

// trg_line_item
struct TrgLineItem {
    uvec4 first, second;
};

TRG_STORAGE(0) readonly buffer TrgLineItems {
    TrgLineItem trg_items[];
};

struct TrgPoint {
    vec4 clip;
    uint color;
    float u, width;
};

struct TrgSegment {
    TrgPoint a, b;
    bool visible, a_cut, b_cut;
    vec2 from, to, direction, radii;
    float size;
};

TrgPoint trg_point(TrgLineItem item, uvec3 position, float u) {
    ThrongVertex vertex =
        ThrongVertex(vec3(0.0), unpackUnorm4x8(item.first.w), vec2(u, 0.5), uintBitsToFloat(position));
    TrgPoint point;
    point.clip = trg_place(vertex);
#ifdef TRG_HOOK
    point.color = packUnorm4x8(vertex.color);
#else
    point.color = item.first.w;
#endif
    point.u = vertex.uv.x;
    point.width = uintBitsToFloat(item.second.w & ~TRG_LINE_STYLE_BITS);
    return point;
}

TrgPoint trg_polyline_point(TrgLineItem item) {
    return trg_point(item, item.first.xyz, uintBitsToFloat(item.second.x));
}

TrgPoint trg_between(TrgPoint a, TrgPoint b, float t) {
    return TrgPoint(a.clip + (b.clip - a.clip) * t,
                    packUnorm4x8(mix(unpackUnorm4x8(a.color), unpackUnorm4x8(b.color), t)),
                    mix(a.u, b.u, t), mix(a.width, b.width, t));
}

// Keeps the part where a plane's value, given at each end, is not negative.
void trg_cut(inout TrgSegment segment, float at_a, float at_b) {
    if (at_a < 0.0 && at_b < 0.0) {
        segment.visible = false;
    } else if (at_a < 0.0) {
        segment.a = trg_between(segment.b, segment.a, at_b / (at_b - at_a));
        segment.a_cut = true;
    } else if (at_b < 0.0) {
        segment.b = trg_between(segment.a, segment.b, at_a / (at_a - at_b));
        segment.b_cut = true;
    }
}

float trg_past_near_plane(vec4 clip) {
    return mix(1.0, mix(clip.z, clip.w - clip.z, trg_canvas.flags.y != 0u), trg_canvas.origin.w != 0.0);
}

// At w = 1.
float trg_pixels_per_unit() {
    vec2 up = (trg_canvas.to_clip * vec4(trg_canvas.up.xyz, 0.0)).xy * trg_canvas.viewport.xy;
    return mix(trg_canvas.right.w, 0.5 * length(up), trg_canvas.origin.w != 0.0);
}

// Cuts at the near plane, and well outside the viewport, beyond which pixel positions would lose precision.
// `world_scale` is 0 for widths in pixels.
void trg_trim(inout TrgSegment segment, float world_scale) {
    const float guard = 4096.0;
    if (min(trg_past_near_plane(segment.a.clip), trg_past_near_plane(segment.b.clip)) >= 0.0 &&
        all(lessThan(abs(vec4(segment.a.clip.xy, segment.b.clip.xy)),
                     2.0 * vec4(segment.a.clip.ww, segment.b.clip.ww))))
        return;
    trg_cut(segment, trg_past_near_plane(segment.a.clip), trg_past_near_plane(segment.b.clip));
    float width = max(segment.a.width, segment.b.width);
    for (int side = 0; side < 4; side++) {
        float pixel = trg_canvas.viewport[2 + side / 2];
        vec4 plane = vec4(0.0, 0.0, 0.0, 1.0 + (guard + (world_scale == 0.0 ? width : 0.0)) * pixel);
        plane.xy = (side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (side % 2 == 0 ? 1.0 : -1.0);
        float margin = width * world_scale * pixel;
        trg_cut(segment, dot(plane, segment.a.clip) + margin, dot(plane, segment.b.clip) + margin);
    }
}

// `precise`, so that both sides of a joint see the same numbers.
TrgSegment trg_project(TrgPoint a, TrgPoint b, float world_scale) {
    TrgSegment segment = TrgSegment(a, b, true, false, false, vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), 0.0);
    trg_trim(segment, world_scale);
    vec2 shrink = 1.0 / vec2(segment.a.clip.w, segment.b.clip.w), middle = 0.5 * trg_canvas.viewport.xy;
    precise vec2 from = middle + segment.a.clip.xy * shrink.x * vec2(middle.x, -middle.y);
    precise vec2 to = middle + segment.b.clip.xy * shrink.y * vec2(middle.x, -middle.y);
    precise vec2 span = to - from;
    precise float size = sqrt(span.x * span.x + span.y * span.y);
    segment.from = from;
    segment.to = to;
    segment.size = size;
    segment.direction = size > 1e-6 ? span / size : vec2(1.0, 0.0);
    segment.radii =
        0.5 * vec2(segment.a.width, segment.b.width) * (world_scale == 0.0 ? vec2(1.0) : world_scale * shrink);
    return segment;
}

// Chooses the join for a turn of this cosine, and says how far it reaches past the point, in radii.
uint trg_join(TrgLineItem item, float turn, out float reach) {
    uint join = TRG_MITER + (item.second.w >> TRG_LINE_JOIN_SHIFT & 3u);
    float limit = uintBitsToFloat(item.second.y), half_cosine_squared = clamp(0.5 + 0.5 * turn, 0.0, 1.0);
    reach = sqrt(1.0 - half_cosine_squared);
    if (join != TRG_MITER)
        return join;
    if (half_cosine_squared * limit * limit < 1.0)
        return TRG_BEVEL;
    reach *= inversesqrt(half_cosine_squared);
    return TRG_MITER;
}

uint trg_far_end(TrgLineItem item) {
    return (item.second.w & TRG_LINE_END) != 0u ? item.second.w & 3u : TRG_MITER;
}

bool trg_is_finite(uvec3 bits) {
    return all(lessThan(bits & 0x7FFFFFFFu, uvec3(0x7F800000u)));
}

void main() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    uint index = trg_quad_index();
    if (index >= trg_lines.draw.x)
        return;
    TrgLineItem item = trg_items[index];
    uint style = item.second.w, cap = style & 3u;
    float world_scale = (style & TRG_LINE_WORLD_WIDTH) != 0u ? trg_pixels_per_unit() : 0.0;
    bool at_end = trg_quad_corner().x != 0.0;

    TrgSegment segment;
    uvec4 ends = uvec4(cap);
    vec2 reach = vec2(cap == TRG_BUTT ? 0.0 : 1.0);
    vec4 before = vec4(0.0), after = vec4(0.0);
#ifdef TRG_PLAIN_SEGMENTS
    style &= ~TRG_LINE_POINT;
#endif
    if ((style & TRG_LINE_POINT) == 0u) {
        if (!trg_is_finite(item.first.xyz) || !trg_is_finite(item.second.xyz) || style >= 0x7F800000u)
            return;
        segment = trg_project(trg_point(item, item.first.xyz, 0.0), trg_point(item, item.second.xyz, 1.0), world_scale);
#ifdef TRG_CUSTOM
        // The last point placed gives this vertex its custom varyings.
        trg_point(item, at_end ? item.second.xyz : item.first.xyz, float(at_end));
#endif
    } else {
        if ((style & TRG_LINE_DRAWS) == 0u)
            return;
        TrgLineItem next = trg_items[index + 1u];
        TrgPoint a = trg_polyline_point(item), b = trg_polyline_point(next);
        segment = trg_project(a, b, world_scale);
        if ((style & TRG_LINE_END) == 0u && !segment.a_cut) {
            TrgLineItem far = trg_items[index - 1u];
            TrgSegment other = trg_project(trg_polyline_point(far), a, world_scale);
            before = vec4(-other.direction, other.size, other.radii.x);
            ends.xz = uvec2(trg_join(item, dot(other.direction, segment.direction), reach.x), trg_far_end(far));
        }
        if ((next.second.w & TRG_LINE_END) == 0u && !segment.b_cut) {
            TrgLineItem far = trg_items[index + 2u];
            TrgSegment other = trg_project(b, trg_polyline_point(far), world_scale);
            after = vec4(other.direction, other.size, other.radii.y);
            ends.yw = uvec2(trg_join(item, dot(segment.direction, other.direction), reach.y), trg_far_end(far));
        }
#ifdef TRG_CUSTOM
        trg_polyline_point(at_end ? next : item);
#endif
    }
    if (!segment.visible)
        return;
    ends.x = segment.a_cut ? TRG_BUTT : ends.x;
    ends.y = segment.b_cut ? TRG_BUTT : ends.y;

    // Every pixel that the shape touches has its centre in the quad; with several samples, all of itself.
    float fringe = 0.5 * (abs(segment.direction.x) + abs(segment.direction.y));
    float slack = mix(0.02, fringe, trg_lines.draw.w > 1u);
    float radius = at_end ? segment.radii.y : segment.radii.x, radii = at_end ? reach.y : reach.x;
    bool joined = (at_end ? ends.y : ends.x) >= TRG_MITER;
    float past = radius * radii + fringe * (joined ? radii : 1.0) + slack;
    float aside = max(segment.radii.x, segment.radii.y) + fringe + slack;
    vec2 offset = segment.direction * (at_end ? past : -past) +
                  trg_across(segment.direction) * (trg_quad_corner().y != 0.0 ? aside : -aside);
    vec2 pixel = (at_end ? segment.to : segment.from) + offset;
    vec4 clip = at_end ? segment.b.clip : segment.a.clip;
    // Rounding must not put a cut end back behind the near plane.
    clip.z = mix(max(clip.z, 0.0), min(clip.z, clip.w), trg_canvas.flags.y != 0u);
    gl_Position = vec4((pixel * trg_canvas.viewport.zw - 1.0) * vec2(clip.w, -clip.w), clip.zw);
#ifdef TRG_CUSTOM
    trg_v_world += (trg_canvas.right.xyz * offset.x - trg_canvas.up.xyz * offset.y) * clip.w / trg_pixels_per_unit();
#endif

#ifdef TRG_FLAT_SEGMENTS
    float half_length = 0.5 * segment.size;
    trg_v_from_middle = (2.0 * trg_quad_corner() - 1.0) * vec2(half_length + past, aside);
    trg_v_shape = vec4(segment.direction, half_length + (cap == TRG_SQUARE ? radius : 0.0),
                       cap == TRG_ROUND_CAP ? -radius : radius);
    trg_v_color = item.first.w;
#else
    trg_v_pixel = vec3(pixel, 1.0) * clip.w;
    trg_v_ends = vec4(segment.from, segment.to);
    trg_v_shape = vec4(segment.direction, segment.radii);
    trg_v_style = uvec4(segment.a.color, segment.b.color, ends.x | ends.y << 8 | ends.z << 16 | ends.w << 24,
                        floatBitsToUint(segment.size));
#endif
#ifndef TRG_PLAIN_SEGMENTS
    trg_v_along = vec4(segment.a.u, segment.b.u, segment.a.clip.w, segment.b.clip.w);
    trg_v_before = before;
    trg_v_after = after;
#endif
}
