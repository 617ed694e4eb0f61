// An emitter remembers births, not particles: the GPU derives each particle from its birth and its age.
#ifndef TRG_DRAW_PARTICLES_EMITTER_H
#define TRG_DRAW_PARTICLES_EMITTER_H

#include <throng/particles.h>

#include "draw/canvas.h"
#include "draw/particles/particles_shared.h"

#define TRG_MAX_PARTICLE_VALUE 1e9F

// Particles born at even steps of time and place: a burst, or a stretch of the steady flow.
typedef struct trg_brood {
    uint64_t count;
    uint32_t serial; // the first one's, within its burst or the flow; wraps
    uint32_t burst;  // counted from 1; 0 for the flow
    double time, interval;
    double start[3], step[3];
    float velocity[3], direction[3];
    throng_color tint; // all zeros for none
} trg_brood;

// As many particles as one storage binding holds.
typedef struct trg_particle_page {
    trg_buffer *particles;
    uint32_t count;
} trg_particle_page;

typedef struct trg_emitter {
    trg_particle_rules rules;
    throng_flipbook flipbook;
    trg_texture *texture;
    bool textured;

    double time;
    double owed; // the part of the flow's next particle that has gathered
    float position[3], direction[3], rate, inherit;
    uint32_t flowed, bursts;
    bool steady; // the last brood is the flow's, and nothing has changed or moved since it began

    trg_brood *broods; // from `oldest` to `end`, in order of birth
    size_t oldest, end;
    uint32_t count; // of their particles

    trg_particle_page *pages;
    uint32_t page_count, page_slots;
    bool simulated; // the pages are up to date
} trg_emitter;

throng_result trg_emitter_find(throng_context *context, throng_emitter handle, trg_emitter **emitter);

// Refuses values below `least`, too great, or not numbers.
throng_result trg_check_particle_values(throng_context *context, const char *name, const float *values,
                                        int count, float least);

// Checks `desc`, and fills the emitter's rules and settings from it. Takes no texture.
throng_result trg_emitter_configure(throng_context *context, const throng_emitter_desc *desc,
                                    trg_emitter *emitter);

// Gives a unit vector, or zeros. Outside space, z is dropped.
void trg_emitter_aim(trg_emitter *emitter, const float direction[3]);

// Leaves out the first `count` particles.
void trg_brood_skip(trg_brood *brood, uint64_t count);

// Releases all but the first `kept`.
void trg_emitter_drop_pages(throng_context *context, trg_emitter *emitter, uint32_t kept);

#endif
