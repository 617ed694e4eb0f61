#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the small impostors that show in no pixel. With CLAIM, each notes its depth in the pixels that it surely
// covers. Without, those that may be nearest in some pixel are listed again.
#include "draw/canvas_shared.h"
#include "driver/bindings.glsl"
#include "scene/shade/impostor_shared.h"
#include "scene/shade/shade_shared.h"

layout(local_size_x = TRG_SIFT_THREADS) in;

TRG_CONSTANTS(0) View {
    trg_view_constants trg_view;
};
TRG_CONSTANTS(1) Impostor {
    trg_material_constants trg_material;
    trg_impostor_constants trg_impostor;
};
#include "scene/shade/fade.glsl"
#include "scene/shade/impostor_card.glsl"

TRG_STORAGE(0) readonly buffer Transforms {
    trg_affine transforms[];
};
TRG_STORAGE(1) buffer Depths {
    uint depths[]; // the bits of floats, where 0 is far
};
TRG_STORAGE(2) buffer SiftedRecords {
    uint sifted_words[];
};
TRG_STORAGE(TRG_IMPOSTOR_VISIBLE) readonly buffer Visible {
    uint visible[];
};
TRG_STORAGE(TRG_IMPOSTOR_RECORDS) readonly buffer Records {
    uint record_words[];
};
TRG_STORAGE(5) writeonly buffer Sifted {
    uint sifted[];
};
TRG_TEXTURE(0) sampler2D shapes;

// In pixels: how far rasterisers move a vertex when they snap it to 8 bits, with as much again for rounding.
const float DOUBT = 1.0 / 256.0;
const float LARGEST = 12.0;

struct Card {
    ivec2 low, high;    // the pixels whose centres it may cover
    mat3 to_card;       // from x, y and 1, counted from `low`, to u, v and 1, all over w
    vec3 depth;         // likewise, to depth
    vec2 texel, across, down;
};

// False for one that is large, or too near or too thin to be sure about.
bool find_card(trg_affine m, out Card card) {
    vec3 x = m.rows[0].xyz, y = m.rows[1].xyz, z = m.rows[2].xyz, to_eye;
    precise vec3 offset = vec3(m.rows[0].w, m.rows[1].w, m.rows[2].w) - trg_view.origin.xyz;
    mat3 inverted;
    uint first = trg_first_corner(x, y, z, offset, inverted, to_eye);
    vec2 size = trg_impostor.viewport.xy, low = vec2(3e38), high = vec2(-3e38), texels[4];
    vec4 points[4];
    bool inside = true;
    for (uint i = 0u; i < 4u; i++) {
        uvec4 corner = trg_corners[first + i].words;
        vec4 clip = trg_view.view_projection * vec4(offset + uintBitsToFloat(corner.xyz) * mat3(x, y, z), 1.0);
        clip.z = mix(clip.w - clip.z, clip.z, trg_impostor.viewport.z != 0.0);
        inside = inside && clip.z > 0.0 && clip.z < clip.w;
        points[i] = vec4((clip.xy / clip.w * 0.5 + 0.5) * size, clip.z / clip.w, clip.w);
        texels[i] = trg_corner_pixel(corner);
        low = min(low, points[i].xy);
        high = max(high, points[i].xy);
    }
    if (!inside || any(greaterThan(high - low, vec2(LARGEST))))
        return false;
    card.low = ivec2(clamp(ceil(low - 0.5 - DOUBT), vec2(0.0), size));
    card.high = ivec2(clamp(floor(high - 0.5 + DOUBT), vec2(-1.0), size - 1.0));
    vec3 rays[3];
    for (int i = 0; i < 3; i++)
        rays[i] = vec3(points[i].xy - vec2(card.low) - 0.5, 1.0) * (points[i].w / points[0].w);
    mat3 from_card = mat3(rays[1] - rays[0], rays[2] - rays[0], rays[0]);
    card.to_card = inverse(from_card);
    vec3 heights = vec3(points[1].z * rays[1].z, points[2].z * rays[2].z, points[0].z);
    card.depth = (heights - vec3(heights.zz, 0.0)) * card.to_card;
    card.texel = texels[0];
    card.across = texels[1] - texels[0];
    card.down = texels[2] - texels[0];
    return abs(determinant(from_card)) > 1e-4;
}

// x: the card surely covers this pixel; y: it may.
bvec2 covers(Card card, vec3 pixel) {
    vec3 place = card.to_card * pixel;
    vec2 uv = place.xy / place.z, doubt = (abs(card.to_card[0].xy) + abs(card.to_card[1].xy)) * DOUBT;
    if (any(lessThan(uv + doubt, vec2(0.0))) || any(greaterThan(uv - doubt, vec2(1.0))))
        return bvec2(false);
    // The dither's cells are half a texel wide.
    vec2 texel = card.texel + card.across * uv.x + card.down * uv.y;
    vec2 spread = abs(card.across) * doubt.x + abs(card.down) * doubt.y + 0.002;
    vec2 low = floor(2.0 * (texel - spread)), high = floor(2.0 * (texel + spread));
    if (any(lessThan(uv, doubt)) || any(greaterThan(uv, 1.0 - doubt)) || any(greaterThan(high - low, vec2(2.0))))
        return bvec2(false, true);
    bvec2 found = bvec2(true, false);
    for (float v = low.y; v <= high.y; v++) {
        for (float u = low.x; u <= high.x; u++) {
            float alpha = texelFetch(shapes, ivec2(u, v) / 2, 0).a, chance = TRG_IMPOSTOR_CHANCE(vec2(u, v));
            bool wraps = abs(chance - 0.5) > 0.497;
            found.x = found.x && (alpha == 1.0 || (alpha + chance > 1.002 && !wraps));
            found.y = found.y || (alpha > 0.0 && (alpha + chance > 0.998 || wraps));
        }
    }
    return found;
}

// With CLAIM, the result means nothing.
bool may_show(uint slot) {
    Card card;
    if (!find_card(transforms[slot], card))
        return true;
#ifdef CLAIM
    if (trg_fade(transforms[slot], trg_impostor.places.z).y < 1.0)
        return true;
#endif
    for (int y = card.low.y; y <= card.high.y; y++) {
        for (int x = card.low.x; x <= card.high.x; x++) {
            vec3 pixel = vec3(ivec2(x, y) - card.low, 1.0);
            float depth = dot(card.depth, pixel), margin = depth * 3e-5 + trg_impostor.viewport.w;
            uint at = uint(y) * uint(trg_impostor.viewport.x) + uint(x);
            if (depth + margin < uintBitsToFloat(depths[at]))
                continue;
#ifdef CLAIM
            if (covers(card, pixel).x)
                atomicMax(depths[at], floatBitsToUint(max(depth - margin, 0.0)));
#else
            if (covers(card, pixel).y)
                return true;
#endif
        }
    }
    return false;
}

void main() {
    uint quad = trg_group_index() * TRG_SIFT_THREADS + gl_LocalInvocationIndex;
    if (quad >= record_words[trg_impostor.places.x])
        return;
    uint first = record_words[trg_impostor.places.y], slot = visible[first + quad];
    if (!may_show(slot))
        return;
#ifndef CLAIM
    // The same two records as culling's, at the same places; the one that draws follows the first entry.
    uint place = atomicAdd(sifted_words[trg_impostor.places.x], 1u);
    sifted[first + place] = slot;
    sifted_words[trg_impostor.places.y] = first;
    if (place < TRG_QUADS_PER_INSTANCE)
        atomicMax(sifted_words[trg_impostor.places.y + 1u], 6u * (place + 1u));
    if (place % TRG_QUADS_PER_INSTANCE == 0u)
        atomicAdd(sifted_words[trg_impostor.places.y + 2u], 1u);
#endif
}
