#version 450
#extension GL_GOOGLE_include_directive : require
// Rasterises one material's triangles. The first run finds each pixel's depth, and the second its owner: the
// last triangle at that depth. One shader does both, so that the depths agree to the bit.
#include "scene/raster/triangle.glsl"

layout(local_size_x = TRG_RASTER_THREADS) in;

const int MOST_ALONE = 48; // pixels that one thread tests; the whole workgroup shares a larger triangle
const uint RUN = 8u;       // neighbouring triangles in a workgroup, as large ones come together

shared uint shared_count, shared_numbers[TRG_RASTER_THREADS];

// The first and last pixels whose centres it may cover. A triangle that reaches behind the eye is too small
// to be in view too.
ivec4 bounds_of(Triangle t) {
    if (!(abs(t.area) > 0.0) || any(lessThanEqual(t.w, vec3(0.0))) || (trg_unknown(raster.state.y) != 0u && !faces_front(t)))
        return ivec4(0, 0, -1, -1);
    vec2 low = vec2(min(min(t.x.x, t.x.y), t.x.z), min(min(t.y.x, t.y.y), t.y.z));
    vec2 high = vec2(max(max(t.x.x, t.x.y), t.x.z), max(max(t.y.x, t.y.y), t.y.z));
    vec2 size = vec2(raster.layer.viewport.zw);
    return ivec4(clamp(ceil(low - 0.5), vec2(0.0), size), clamp(floor(high - 0.5), vec2(-1.0), size - 1.0));
}

// The least share of each corner in a covered pixel. Top and left edges own the centres that lie on them.
vec3 least_shares(Triangle t) {
    vec3 right = (t.x.zxy - t.x.yzx) * sign(t.area), down = (t.y.zxy - t.y.yzx) * sign(t.area);
    return 1e-9 * vec3(greaterThan(mix(down, -right, equal(down, vec3(0.0))), vec3(0.0)));
}

void cover_pixel(Triangle t, uint number, ivec2 pixel, vec3 shares) {
    precise float depth = t.z.x + (shares.y * (t.z.y - t.z.x) + shares.z * (t.z.z - t.z.x)) / (shares.x + shares.y + shares.z);
    trg_pixel = uvec2(pixel) + raster.layer.viewport.xy;
    uint place = place_of(pixel), bits = floatBitsToUint(depth), turn = trg_unknown(raster.state.x);
    if (!(depth > 0.0 && depth <= 1.0) || trg_faded(trg_v_fade) || bits < layer[place])
        return;
#ifdef CUT_OUT
    interpolate(t, pixel);
    vec2 cutout = trg_cutout(trg_plain_surface().color.a);
    if (cutout.x + cutout.y < 1.0)
        return;
#endif
    atomicMax(layer[turn == 0u ? place : raster.layer.places.x + place], turn == 0u ? bits : number + 1u);
    uvec2 tile = uvec2(pixel) / TRG_RASTER_TILE;
    if (turn != 0u)
        layer[raster.layer.places.y + tile.y * raster.layer.places.w + tile.x] = turn;
}

// Tests every `step`th pixel along both axes, from `first` on.
void cover(Triangle t, uint number, ivec2 first, ivec2 last, int step) {
    trg_v_fade = trg_fade(trg_transforms[t.slot], level_of(t));
    vec3 least = least_shares(t);
    // Threads first find a covered pixel each, so that they do the costly part together.
    for (ivec2 next = first; next.y <= last.y && next.x <= last.x;) {
        ivec2 pixel;
        vec3 shares;
        bool covered;
        do {
            pixel = next;
            next = next.x + step > last.x ? ivec2(first.x, next.y + step) : ivec2(next.x + step, next.y);
            shares = shares_at(t, pixel);
            covered = all(greaterThanEqual(shares, least));
        } while (!covered && next.y <= last.y);
        if (covered)
            cover_pixel(t, number, pixel, shares);
    }
}

uint count_triangles() {
    uint total = 0u;
    float rough = 0.0;
    for (uint i = 0u; i < trg_unknown(raster.ranges.y); i++) {
        uint word = 5u * (raster.ranges.x + i), each = record_words[word] / 3u;
        total += each * record_words[word + 1u];
        rough += float(each) * float(record_words[word + 1u]);
    }
    return rough > MOST_TRIANGLES ? uint(MOST_TRIANGLES) - 65536u : total;
}

void main() {
    uint thread = gl_LocalInvocationIndex, total = count_triangles();
    uint rounds = (total + TRG_RASTER_THREADS - 1u) / TRG_RASTER_THREADS;
    for (uint round = trg_group_index(); round < rounds; round += raster.ranges.w) {
        if (thread == 0u)
            shared_count = 0u;
        barrier();
        uint number = (thread / RUN * rounds + round) * RUN + thread % RUN;
        if (number < total) {
            Triangle t = triangle_of(number);
            ivec4 bounds = bounds_of(t);
            ivec2 size = max(bounds.zw - bounds.xy + 1, 0);
            if (size.x * size.y > MOST_ALONE)
                shared_numbers[atomicAdd(shared_count, 1u)] = number;
            else if (size.x * size.y > 0)
                cover(t, number, bounds.xy, bounds.zw, 1);
        }
        barrier();
        for (uint i = 0u; i < shared_count; i++) {
            Triangle t = triangle_of(shared_numbers[i]);
            ivec4 bounds = bounds_of(t);
            cover(t, shared_numbers[i], bounds.xy + ivec2(thread % 8u, thread / 8u), bounds.zw, 8);
        }
        barrier();
    }
}
