// One group's impostors as shapes. A card is a parallelogram, which three of its corners fix. A source has the
// bits of where it starts in the images, and of its size there.

// As impostor_common.glsl has them.
vec2 trg_v_pixel;
uvec4 trg_v_inverse;
uvec2 trg_v_rest;
float trg_v_radius;
#include "scene/shade/impostor_card.glsl"
#include "scene/shade/impostor_surface.glsl"

uint shape_count() {
    return record_words[5u * raster.ranges.x + 1u];
}

mat3 placed_card(trg_affine m, uint first_corner) {
    return placed(m, transpose(mat3(uintBitsToFloat(trg_corners[first_corner].words.xyz),
                                    uintBitsToFloat(trg_corners[first_corner + 1u].words.xyz),
                                    uintBitsToFloat(trg_corners[first_corner + 2u].words.xyz))));
}

Shape shape_of(uint number) {
    uint slot = visible[record_words[5u * raster.ranges.x + 4u] + number];
    trg_affine m = trg_transforms[slot];
    uint first = trg_facing(m).first_corner;
    vec2 first_texel = trg_corner_pixel(trg_corners[first].words);
    vec2 texels = trg_corner_pixel(trg_corners[first + 3u].words) - first_texel;
    // No other shape shares its edges, so it need hardly snap.
    return Shape(slot, floatBitsToUint(vec4(first_texel, texels)), project(placed_card(m, first), 4096.0));
}

uint level_of(Shape card) {
    return trg_impostor.places.z;
}

ivec4 bounds_of(Shape card) {
    Corners c = card.corners;
    vec3 to_fourth = c.w * vec3(-1.0, 1.0, 1.0);
    float w = to_fourth.x + to_fourth.y + to_fourth.z;
    if (!is_seen(c) || !(w > 0.0))
        return NO_PIXELS;
    return pixels_around(vec4(c.x, dot(c.x, to_fourth) / w), vec4(c.y, dot(c.y, to_fourth) / w));
}

bool covers(Corners c, vec3 shares) {
    vec3 weights = shares * (c.w.x / c.w);
    return min(weights.y, weights.z) >= 0.0 && weights.x + min(weights.y, weights.z) > 0.0;
}

void find_texel(Shape card, vec3 weights) {
    trg_v_pixel = uintBitsToFloat(card.source.xy) + uintBitsToFloat(card.source.zw) * clamp(weights.yz, 0.0, 1.0);
}

bool shows(Shape card, uvec2 pixel) {
    find_texel(card, weights_at(card.corners, vec2(pixel)));
    return trg_impostor_shape().a + trg_impostor_chance() >= 1.0;
}

ThrongSurface surface_at(Shape card, uvec2 pixel, out vec3 position) {
    mat3 weights = weights_and_slopes_at(card.corners, pixel);
    find_texel(card, weights[0]);
    trg_affine m = trg_transforms[card.slot];
    TrgFacing facing = trg_facing(m);
    trg_v_position = position_and_slopes(placed_card(m, facing.first_corner), weights)[0];
    trg_pass_instance(m, facing, card.slot, trg_colors[card.slot]);
    vec2 to_uv = uintBitsToFloat(card.source.zw) * trg_impostor.grid.z;
    vec3 color = textureGrad(trg_color_image, trg_v_pixel * trg_impostor.grid.z, weights[1].yz * to_uv,
                             weights[2].yz * to_uv).rgb;
    return trg_impostor_surface(color, trg_impostor_shape().xyz, position);
}
