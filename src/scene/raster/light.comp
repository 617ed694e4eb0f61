#version 450
#extension GL_GOOGLE_include_directive : require
// Lights the pixels that one material's triangles own, a tile to a workgroup, and frees them for the next turn.
#include "scene/raster/triangle.glsl"

layout(local_size_x = TRG_RASTER_TILE, local_size_y = TRG_RASTER_TILE) in;

void main() {
    uint tile = trg_group_index(), row = raster.layer.places.w;
    uvec2 at = uvec2(tile % row, tile / row) * TRG_RASTER_TILE + gl_LocalInvocationID.xy;
    if (any(greaterThanEqual(at, raster.layer.viewport.zw)) || layer[raster.layer.places.y + tile] != raster.state.x)
        return;
    uint place = place_of(ivec2(at)), owner = layer[raster.layer.places.x + place];
    if (owner == 0u)
        return;
    layer[raster.layer.places.x + place] = 0u;
    trg_pixel = at + raster.layer.viewport.xy;
    interpolate(triangle_of(owner - 1u), ivec2(at));
    ThrongSurface surface = trg_plain_surface();
    if (surface.finish == THRONG_LIT)
        trg_describe(surface);
    // Square roots in 11, 11 and 10 bits have finer steps than the target's sRGB bytes.
    uvec3 roots = uvec3(sqrt(clamp(trg_finished(surface).rgb, 0.0, 1.0)) * vec3(2047.0, 2047.0, 1023.0) + 0.5);
    layer[raster.layer.places.z + place] = roots.r | roots.g << 11 | roots.b << 22;
}
