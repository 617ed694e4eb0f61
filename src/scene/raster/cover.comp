#version 450
#extension GL_GOOGLE_include_directive : require
// Rasterises a turn's shapes. The first run finds each pixel's depth, and the second its owner: the last shape
// at that depth, which is among the first run's winners. One shader does both, so that the depths agree to the bit.
//
// In a round, each thread sets up a shape. Then the threads share out the pixels of all those shapes' boxes.
#include "scene/raster/turn.glsl"
#define TRG_SUM_THREADS TRG_RASTER_THREADS
#include "gpu/sums.glsl"

layout(local_size_x = TRG_RASTER_THREADS) in;

const uint RUN = 4u; // neighbouring shapes in a round: few, as large ones come together

shared vec4 kept_x[TRG_RASTER_THREADS], kept_y[TRG_RASTER_THREADS], kept_z[TRG_RASTER_THREADS],
    kept_w[TRG_RASTER_THREADS];
shared uvec4 kept_sources[TRG_RASTER_THREADS];
shared uvec4 kept_boxes[TRG_RASTER_THREADS]; // the first pixel; the width; the slot
shared uint starts[TRG_RASTER_THREADS + 1u]; // among the round's pixels
shared uint numbers[TRG_RASTER_THREADS], has_won[TRG_RASTER_THREADS];

bool knows_depths() {
    return trg_unknown(raster.state.w) != 0u;
}

// Returns the pixels in its box.
uint set_up(uint number) {
    Shape shape = shape_of(number);
    ivec4 bounds = bounds_of(shape);
    uvec2 size = uvec2(max(bounds.zw - bounds.xy + 1, 0));
    if (size.x * size.y == 0u)
        return 0u;
    uint member = gl_LocalInvocationIndex;
    vec2 fade = trg_fade(trg_transforms[shape.slot], level_of(shape));
    kept_x[member] = vec4(shape.corners.x, shape.corners.area);
    kept_y[member] = vec4(shape.corners.y, 0.0);
    kept_z[member] = vec4(shape.corners.z, fade.x);
    kept_w[member] = vec4(shape.corners.w, fade.y);
    kept_sources[member] = shape.source;
    numbers[member] = number;
    kept_boxes[member] = uvec4(bounds.xy, size.x, shape.slot);
    return size.x * size.y;
}

Shape kept_shape(uint member) {
    return Shape(kept_boxes[member].w, kept_sources[member],
                 Corners(kept_x[member].xyz, kept_y[member].xyz, kept_z[member].xyz, kept_w[member].xyz, kept_x[member].w));
}

uint member_with(uint item) {
    uint member = 0u;
    for (uint step = TRG_RASTER_THREADS / 2u; step > 0u; step /= 2u)
        member += starts[member + step] <= item ? step : 0u;
    return member;
}

uvec2 pixel_of(uint member, uint item) {
    uint within = item - starts[member], row = within / kept_boxes[member].z;
    return kept_boxes[member].xy + uvec2(within - row * kept_boxes[member].z, row);
}

// The bits of its depth there; 0 where it is absent, or something nearer is known, or the pixel is lit.
uint depth_in_front(uint member, uvec2 pixel) {
    Corners corners = kept_shape(member).corners;
    vec3 shares = shares_at(corners, vec2(pixel));
    if (!covers(corners, shares))
        return 0u;
    enter_pixel(pixel);
    float depth = depth_of(corners, shares);
    if (!(depth > 0.0 && depth <= 1.0) || trg_faded(vec2(kept_z[member].w, kept_w[member].w)))
        return 0u;
    uint bits = floatBitsToUint(depth);
    return bits < layer[place_of(pixel)] ? 0u : bits;
}

void claim(uint member, uvec2 pixel, uint depth) {
    atomicMax(layer[place_of(pixel) + raster.state.w], knows_depths() ? numbers[member] + 1u : depth);
    uvec2 tile = pixel / TRG_RASTER_TILE;
    if (knows_depths())
        layer[raster.layer.places.x + tile.y * raster.layer.size.z + tile.x] = raster.state.x;
    else
        has_won[member] = 1u;
}

void share_out(uint pixels) {
    uint thread = gl_LocalInvocationIndex, start = trg_sum_of_earlier_threads(uvec2(pixels, 0u)).x;
    has_won[thread] = 0u;
    starts[thread] = start;
    if (thread == TRG_RASTER_THREADS - 1u)
        starts[TRG_RASTER_THREADS] = start + pixels;
    barrier();
    for (uint item = thread, items = starts[TRG_RASTER_THREADS]; item < items; item += TRG_RASTER_THREADS) {
        uint member = member_with(item);
        uvec2 pixel = pixel_of(member, item);
        uint depth = depth_in_front(member, pixel);
        if (depth != 0u && shows(kept_shape(member), pixel))
            claim(member, pixel, depth);
    }
    barrier();
}

void main() {
    // This turn's winners follow the last one's. Should they not fit, the second run takes every shape again.
    uint thread = gl_LocalInvocationIndex, tally = raster.layer.places.y + 2u * raster.state.x;
    uint room = raster.layer.places.w - raster.layer.places.z;
    uint before = min(layer[tally - 2u] + min(layer[tally - 1u], room), room), winners = raster.layer.places.z + before;
    if (trg_group_index() == 0u && thread == 0u)
        layer[tally] = before;
    uint won = knows_depths() ? layer[tally + 1u] : 0u;
    bool listed = knows_depths() && won <= room - before;
    uint total = listed ? won : shape_count();

    // A few shapes are spread over all the workgroups.
    uint rounds = max((total + TRG_RASTER_THREADS - 1u) / TRG_RASTER_THREADS, min(raster.ranges.w, (total + RUN - 1u) / RUN));
    for (uint round = trg_group_index(); round < rounds; round += raster.ranges.w) {
        uint index = (thread / RUN * rounds + round) * RUN + thread % RUN, pixels = 0u;
        if (index < total)
            pixels = set_up(listed ? layer[winners + index] : index);
        share_out(pixels);
        if (has_won[thread] != 0u) {
            uint place = atomicAdd(layer[tally + 1u], 1u);
            if (place < room - before)
                layer[winners + place] = index;
        }
    }
}
