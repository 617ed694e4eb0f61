// What both stages of the impostor shaders have.
#define THRONG_IMPOSTOR
#include "scene/shade/impostor_shared.h"
#include "scene/shade/common.glsl"

layout(location = 1) centroid TRG_VARYING vec2 trg_v_pixel; // of the images
// Halves: the nine numbers that turn normals, then how far it has faded in. Last, the instance's colour.
layout(location = 3) flat TRG_VARYING uvec4 trg_v_inverse;
layout(location = 5) flat TRG_VARYING uvec2 trg_v_rest;
#ifdef TRG_RELIEF
layout(location = 6) flat TRG_VARYING float trg_v_radius; // in the world, towards the eye
#endif
#ifdef TRG_CUSTOM
layout(location = 2) centroid TRG_VARYING vec4 trg_v_color;
#endif
