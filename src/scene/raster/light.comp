#version 450
#extension GL_GOOGLE_include_directive : require
// Lights the pixels that a turn's shapes own. They are scattered, so a workgroup first lists those of its tiles.
#define TRG_DATA
#include "scene/raster/turn.glsl"

layout(local_size_x = TRG_RASTER_THREADS) in;

const uint TILE_PIXELS = TRG_RASTER_TILE * TRG_RASTER_TILE;

shared uint owned_count, owned[TRG_RASTER_LIT_TILES * TILE_PIXELS];

void list_owned(uint tile, uint within) {
    uvec2 pixel = uvec2(tile % raster.layer.size.z, tile / raster.layer.size.z) * TRG_RASTER_TILE +
                  uvec2(within % TRG_RASTER_TILE, within / TRG_RASTER_TILE);
    if (any(greaterThanEqual(pixel, raster.layer.size.xy)))
        return;
    uint place = place_of(pixel);
    uint depth = layer[place], owner = layer[place + 1u];
    if (depth < TRG_RASTER_LIT && owner != 0u)
        owned[atomicAdd(owned_count, 1u)] = pixel.x | pixel.y << 16;
}

void light(uvec2 pixel) {
    enter_pixel(pixel);
    uint place = place_of(pixel);
    Shape shape = shape_of(layer[place + 1u] - 1u);
    vec3 position;
    vec3 color = clamp(trg_finished(surface_at(shape, pixel, position)).rgb, 0.0, 65504.0);
    // Square roots in 11, 11 and 10 bits have finer steps than sRGB bytes.
    uvec3 roots = uvec3(sqrt(min(color, 1.0)) * vec3(2047.0, 2047.0, 1023.0) + 0.5);
    layer[place] |= TRG_RASTER_LIT;
    layer[place + 1u] = roots.r | roots.g << 11 | roots.b << 22;
    uint extra = trg_unknown(raster.layer.size.w);
    if (extra == 0u)
        return;
    trg_v_slot = shape.slot;
    trg_write_data(position);
    uvec2 words = extra == TRG_EXTRA_DATA ? trg_o_data : uvec2(packHalf2x16(color.rg), packHalf2x16(color.bb));
    layer[raster.layer.places.w + place] = words.x;
    layer[raster.layer.places.w + place + 1u] = words.y;
}

void main() {
    uint thread = gl_LocalInvocationIndex, first = trg_group_index() * TRG_RASTER_LIT_TILES, marks = raster.layer.places.x + first;
    if (all(notEqual(uvec4(layer[marks], layer[marks + 1u], layer[marks + 2u], layer[marks + 3u]), raster.state.xxxx)))
        return;
    if (thread == 0u)
        owned_count = 0u;
    barrier();
    for (uint i = thread; i < TRG_RASTER_LIT_TILES * TILE_PIXELS; i += TRG_RASTER_THREADS)
        list_owned(first + i / TILE_PIXELS, i % TILE_PIXELS);
    barrier();
    for (uint i = thread; i < owned_count; i += TRG_RASTER_THREADS)
        light(uvec2(owned[i] & 0xffffu, owned[i] >> 16));
}
