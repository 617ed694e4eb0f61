#ifndef TRG_DRAW_PARTICLES_SHARED_H
#define TRG_DRAW_PARTICLES_SHARED_H

#include "gpu/types_shared.h"

#define TRG_PARTICLE_THREADS 256U
#define TRG_LIFE_KEYS 8

// As throng_emitter_shape.
#define TRG_EMIT_LINE 1U
#define TRG_EMIT_BOX 2U
#define TRG_EMIT_BALL 3U
#define TRG_EMIT_SPHERE 4U

// How an emitter's particles behave. Pairs are the least and the greatest value.
TRG_STRUCT(trg_particle_rules) {
    trg_uvec4 kind;   // seed, shape, 1 in space, frames
    trg_uvec4 keys;   // x: of size; y: of colour
    trg_vec4 extent;  // w: radius
    trg_vec4 gravity; // w: drag
    trg_vec4 lifetime_speed, rotation_spin;
    trg_vec4 size;                  // z: spread; w: frames a second
    trg_vec4 curves[TRG_LIFE_KEYS]; // a size key's time and scale; z: a colour key's time
    trg_vec4 colors[TRG_LIFE_KEYS];
};

// Particles of one page that were born at even steps of time and place.
TRG_STRUCT(trg_page_brood) {
    trg_uvec4 ids;      // the first one's slot and serial number; the burst's number, or 0; the tint
    trg_vec4 start;     // where the first was born; w: its age
    trg_vec4 step;      // from each to the next
    trg_vec4 velocity;  // added to their own
    trg_vec4 direction; // w: 1 when there is one
};

TRG_STRUCT(trg_particle) {
    trg_vec4 place; // w: the share of its life that has passed; 1 once dead
    // As bits of floats, the side times the cosine and the sine of the rotation, both 0 once dead; then the
    // colour and the frame.
    trg_uvec4 look;
};

TRG_STRUCT(trg_particle_sheet) {
    trg_uvec4 counts; // particles, columns, the texture's flags, 1 when there is a texture
    trg_vec4 cell;    // its size in UV; then half a texel, as a share of the cell
};

#endif
