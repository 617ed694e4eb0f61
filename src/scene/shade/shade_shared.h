// What the mesh shaders read.
#ifndef TRG_SCENE_SHADE_SHARED_H
#define TRG_SCENE_SHADE_SHARED_H

#include "scene/shadow/shadow_shared.h"

#define TRG_MAP_BASE_COLOR 0
#define TRG_MAP_NORMAL 1
#define TRG_MAP_METALLIC_ROUGHNESS 2
#define TRG_MAP_OCCLUSION 3
#define TRG_MAP_EMISSIVE 4
#define TRG_MAP_COUNT 5

// After one bit for each map that is present.
#define TRG_MATERIAL_UNLIT 32U
#define TRG_MATERIAL_BLEND 64U

#define TRG_CUTOUT_LEVELS 15

// Where a stage for data targets finds ids.
#define TRG_NAMES_STORAGE 5

// Where a masked material turns from clear to solid.
TRG_STRUCT(trg_cutout_constants) {
    trg_vec4 size; // base 2 logarithms. x: of the texture's mean side; y: of the widest blur, in UVs
    // By mipmap level: a trg_alpha_ramp, and what it gains up to the next level.
    trg_vec4 ramps[TRG_CUTOUT_LEVELS];
};

TRG_STRUCT(trg_material_constants) {
    trg_vec4 base_color;
    trg_vec4 emissive;                // w: the alpha cutoff
    trg_vec4 factors;                 // metallic, roughness, normal scale, occlusion strength
    trg_uvec4 flags;                  // y: the material's index
    trg_vec4 maps[2 * TRG_MAP_COUNT]; // the two rows of each UV transform; w: the UV set
    trg_cutout_constants cutout;
};

// Positions are relative to `origin`.
TRG_STRUCT(trg_view_constants) {
    trg_mat4 view_projection;
    trg_vec4 origin; // w: -1 for mirrored instances, else 1
    trg_vec4 eye;    // w: 1 for a point, 0 for the direction to an orthographic camera
    trg_vec4 to_sun; // w: 1 to show base colour alone
    trg_vec4 sun;    // w: 1 when the target needs its colours encoded as sRGB
    trg_vec4
        sky; // what it adds to `horizon`, and the ground takes away; w: 4 on a multisampled target, else 1
    trg_vec4 horizon;  // the mean of sky and ground; w: 1 when what is drawn has detail levels
    trg_vec4 fog;      // w: halvings for each world unit
    trg_vec4 backward; // against the line of sight; w: the eye, along that
    trg_uvec4 naming;  // see data.glsl
    trg_shadow_constants shadows;

    // Of the group being drawn, for fade.glsl.
    trg_vec4 level_origin; // where distances are taken from; w: 1 when they count for nothing
    trg_vec4 centre;       // of the model's sphere; w: 1 when an instance's size counts
    trg_vec4 bands[16];    // by level: where it starts to fade in, and how fast; then the same for out
    trg_vec4 tints[16];
};

#endif
