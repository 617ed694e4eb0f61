#define TRG_FRAGMENT
#include "draw/lines/common.glsl"

#ifndef TRG_PLAIN_SEGMENTS
TRG_TEXTURE(0) sampler2D trg_line_texture;
#endif

// Moves the borders between neighbours off the pixel centres that round coordinates would put them on.
const float TRG_NUDGE = 0.00371;

// How much of a pixel `past` the point a flat cap leaves.
float trg_cap(uint end, float past, float radius, vec4 footprint) {
    return end > TRG_SQUARE ? 1.0 : trg_edge((end == TRG_SQUARE ? radius : 0.0) - past, footprint);
}

bool trg_is_round(uint end) {
    return end == TRG_ROUND_CAP || end == TRG_ROUND_JOIN;
}

// What one segment makes of a pixel.
struct TrgClaim {
    float coverage;
    float aside; // from the segment's middle
    vec2 normal; // of the nearer side
};

// A neighbour's, up to its far joint or with its cap.
TrgClaim trg_neighbor(vec2 from_joint, vec4 other, float joint_radius, uint far_end) {
    float along = dot(from_joint, other.xy), side = dot(from_joint, trg_across(other.xy));
    float past = along - other.z, radius = mix(joint_radius, other.w, clamp(along / max(other.z, 1e-6), 0.0, 1.0));
    if (far_end >= TRG_MITER && past >= TRG_NUDGE)
        return TrgClaim(0.0, 0.0, vec2(0.0));
    float aside = far_end == TRG_ROUND_CAP && past > 0.0 ? length(vec2(past, side)) : abs(side);
    vec4 footprint = trg_footprint(other.xy);
    return TrgClaim(trg_band(aside, radius, footprint) * trg_cap(far_end, past, radius, footprint), aside,
                    trg_across(other.xy) * (side < 0.0 ? -1.0 : 1.0));
}

// Of this segment and its neighbour, exactly one draws each pixel, with the coverage of both; the other gets 0.
// `outward` points past the joint, and `tie` is above 0 for the earlier of the two.
float trg_share(float coverage, TrgClaim mine, vec2 from_joint, vec2 outward, vec4 other, float radius, uint far_end,
                float tie) {
    precise float past = from_joint.x * outward.x + from_joint.y * outward.y;
    precise float into = from_joint.x * other.x + from_joint.y * other.y;
    if (into <= -TRG_NUDGE)
        return past < TRG_NUDGE || past + into < tie ? coverage : 0.0;
    if (past >= TRG_NUDGE || coverage <= 0.0)
        return 0.0;
    TrgClaim theirs = trg_neighbor(from_joint, other, radius, far_end);
    float lead = mine.coverage - theirs.coverage;
    if (theirs.coverage > 0.0 && (abs(lead) > TRG_NUDGE ? lead < 0.0 : mine.aside - theirs.aside >= tie))
        return 0.0;
    // Sides that face each other cover different parts of the pixel; sides that face the same way, the same part.
    return coverage + min(theirs.coverage, 1.0 - coverage) * (0.5 - 0.5 * dot(mine.normal, theirs.normal));
}

// Cuts a bevel, or narrows the tip of a miter, where the neighbour's edge crosses the same pixels.
float trg_trim_join(float coverage, uint join, vec2 from_joint, vec2 outward, vec2 onward, float radius) {
    float nearest_body = min(dot(from_joint, outward), -dot(from_joint, onward));
    if (join == TRG_MITER && nearest_body > 0.0) {
        vec4 footprint = trg_footprint(onward);
        float theirs = trg_band(abs(dot(from_joint, trg_across(onward))), radius, footprint) /
                       max(trg_band(0.0, radius, footprint), 1e-6);
        return coverage * max(1.0 - (1.0 - theirs) * (1.0 - dot(outward, onward)), 0.0);
    }
    vec2 normal = outward - onward;
    if (join != TRG_BEVEL || nearest_body < -1.0 || dot(normal, normal) < 1e-6)
        return coverage;
    normal = normalize(normal);
    float depth = 0.5 * radius * length(outward + onward) - dot(from_joint, normal);
    return min(coverage, trg_edge(depth, trg_footprint(normal)));
}

// How far the line that halves a joint lies along the segment, for each pixel across it.
float trg_lean(vec2 direction, vec2 onward) {
    return clamp(-dot(trg_across(direction), onward) / max(1.0 + dot(direction, onward), 1e-3), -1.0, 1.0);
}

void main() {
    // Rounded to the pixel's centre, it is the same number in every segment.
    vec2 pixel = floor(trg_v_pixel.xy / trg_v_pixel.z) + 0.5;
    vec2 direction = trg_v_shape.xy, radii = trg_v_shape.zw, from_start = pixel - trg_v_ends.xy;
    uvec4 ends = uvec4(trg_v_style.z) >> uvec4(0, 8, 16, 24) & 255u;
    float size = uintBitsToFloat(trg_v_style.w);
    float along = dot(from_start, direction), side = dot(from_start, trg_across(direction));
    float t = clamp(along / max(size, 1e-6), 0.0, 1.0), radius = mix(radii.x, radii.y, t);
    vec2 past = vec2(-along, along - size);

    float aside = abs(side);
    if ((past.x > 0.0 && trg_is_round(ends.x)) || (past.y > 0.0 && trg_is_round(ends.y)))
        aside = length(vec2(max(past.x, past.y), side));
    vec4 footprint = trg_footprint(direction);
    float coverage = trg_band(aside, radius, footprint) *
                     (trg_cap(ends.x, past.x, radii.x, footprint) + trg_cap(ends.y, past.y, radii.y, footprint) - 1.0);

#ifdef TRG_PLAIN_SEGMENTS
    trg_finish(unpackUnorm4x8(trg_v_style.x), vec2(0.0), coverage);
#else
    if (max(ends.x, ends.y) >= TRG_MITER) {
        vec2 from_end = pixel - trg_v_ends.zw, lean = vec2(0.0);
        TrgClaim mine = TrgClaim(coverage, aside, trg_across(direction) * (side < 0.0 ? -1.0 : 1.0));
        // In a join, which the neighbour at the other end knows nothing of, this segment gives way.
        if ((ends.x >= TRG_MITER && past.x >= TRG_NUDGE) || (ends.y >= TRG_MITER && past.y >= TRG_NUDGE))
            mine.aside = 1e30;
        if (ends.x >= TRG_MITER) {
            lean.x = trg_lean(direction, -trg_v_before.xy);
            coverage = trg_share(coverage, mine, from_start, -direction, trg_v_before, radii.x, ends.z, -TRG_NUDGE);
            coverage = trg_trim_join(coverage, ends.x, from_start, -direction, trg_v_before.xy, radii.x);
        }
        if (ends.y >= TRG_MITER) {
            lean.y = trg_lean(direction, trg_v_after.xy);
            coverage = trg_share(coverage, mine, from_end, direction, trg_v_after, radii.y, ends.w, TRG_NUDGE);
            coverage = trg_trim_join(coverage, ends.y, from_end, direction, trg_v_after.xy, radii.y);
        }
        // Colour and texture meet their neighbours' along the lines that halve the joints.
        t = clamp((along - side * lean.x) / max(size + side * (lean.y - lean.x), 1e-6), 0.0, 1.0);
    }

    t = t * trg_v_along.z / mix(trg_v_along.w, trg_v_along.z, t);
    vec4 color = unpackUnorm4x8(trg_v_style.x);
    if (trg_v_style.x != trg_v_style.y)
        color = mix(color, unpackUnorm4x8(trg_v_style.y), t);
    vec2 uv = vec2(mix(trg_v_along.x, trg_v_along.y, t), 0.5 + 0.5 * side / max(radius, 1e-6));
    if (trg_lines.draw.y != 0u)
        color *= trg_texel(texture(trg_line_texture, uv), trg_lines.draw.z);
    trg_finish(color, uv, coverage);
#endif
    if (coverage <= 0.0)
        discard;
}
