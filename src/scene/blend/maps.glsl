// A material's maps in the blended queue, where all the batch's textures are bound at once, or copied.
TRG_TEXTURE(0) sampler2D trg_texture_0;
TRG_TEXTURE(1) sampler2D trg_texture_1;
TRG_TEXTURE(2) sampler2D trg_texture_2;
TRG_TEXTURE(3) sampler2D trg_texture_3;
TRG_TEXTURE(4) sampler2D trg_texture_4;
#ifndef TRG_CUSTOM
// The shadow map lies between.
TRG_TEXTURE(6) sampler2D trg_texture_5;
TRG_TEXTURE(7) sampler2D trg_texture_6;
TRG_TEXTURE(8) sampler2D trg_texture_7;
TRG_TEXTURE(9) sampler2D trg_texture_8;
TRG_TEXTURE(10) sampler2D trg_texture_9;
TRG_TEXTURE(11) sampler2D trg_texture_10;
TRG_TEXTURE(12) sampler2D trg_texture_11;
#endif

#include "scene/blend/texels.glsl"

vec4 trg_texels[TRG_MAP_COUNT];

vec4 trg_read_slot(uint slot, vec2 uv, vec4 slopes) {
    switch (slot) {
    case 0u:
        return textureGrad(trg_texture_0, uv, slopes.xy, slopes.zw);
    case 1u:
        return textureGrad(trg_texture_1, uv, slopes.xy, slopes.zw);
    case 2u:
        return textureGrad(trg_texture_2, uv, slopes.xy, slopes.zw);
    case 3u:
        return textureGrad(trg_texture_3, uv, slopes.xy, slopes.zw);
    case 4u:
        return textureGrad(trg_texture_4, uv, slopes.xy, slopes.zw);
#ifndef TRG_CUSTOM
    case 5u:
        return textureGrad(trg_texture_5, uv, slopes.xy, slopes.zw);
    case 6u:
        return textureGrad(trg_texture_6, uv, slopes.xy, slopes.zw);
    case 7u:
        return textureGrad(trg_texture_7, uv, slopes.xy, slopes.zw);
    case 8u:
        return textureGrad(trg_texture_8, uv, slopes.xy, slopes.zw);
    case 9u:
        return textureGrad(trg_texture_9, uv, slopes.xy, slopes.zw);
    case 10u:
        return textureGrad(trg_texture_10, uv, slopes.xy, slopes.zw);
    case 11u:
        return textureGrad(trg_texture_11, uv, slopes.xy, slopes.zw);
#endif
    default:
        return trg_read_copy(slot - TRG_QUEUE_TEXTURES, uv, slopes);
    }
}

// A loop, so that the shader holds the choice of textures once and not for each map. Derivatives are taken before
// the table is read, because Mesa's software drivers read no storage for the pixels just outside a triangle.
void trg_read_maps() {
    trg_uvs_x = dFdx(trg_v_uvs);
    trg_uvs_y = dFdy(trg_v_uvs);
    for (uint maps = trg_material.flags.x & (1u << TRG_MAP_COUNT) - 1u; maps != 0u; maps &= maps - 1u) {
        int map = findLSB(maps);
        vec4 texel = trg_read_slot(trg_table_row.sources[map], trg_uv_for(map), trg_slopes_for(map));
        for (int i = 0; i < TRG_MAP_COUNT; i++)
            trg_texels[i] = i == map ? texel : trg_texels[i];
    }
}
