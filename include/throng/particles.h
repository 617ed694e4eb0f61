// Particles, simulated on the GPU and drawn on the canvas. Times are seconds, lengths are world units and
// angles are radians. No value's magnitude may pass 1e9. See docs/particles.md.
#ifndef THRONG_PARTICLES_H
#define THRONG_PARTICLES_H

#include <throng/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_PARTICLES = 1 << 28, // in one emitter at one time
    THRONG_MAX_LIFE_KEYS = 8,
};

typedef struct throng_emitter {
    uint64_t id;
} throng_emitter;

// Where particles are born, evenly, around the emitter.
typedef enum throng_emitter_shape {
    THRONG_EMIT_POINT = 0,
    THRONG_EMIT_LINE,   // from -extent to extent
    THRONG_EMIT_BOX,    // with corners at -extent and extent
    THRONG_EMIT_BALL,   // within `radius`: a disc in 2D
    THRONG_EMIT_SPHERE, // at `radius`: a ring in 2D
} throng_emitter_shape;

// Each particle picks a value between the two, evenly. With `max` left at 0 and `min` above it, all take
// `min`.
typedef struct throng_between {
    float min, max;
} throng_between;

// `at` runs from 0 at birth to 1 at death, and never falls from one key to the next.
typedef struct throng_size_key {
    float at, scale;
} throng_size_key;

typedef struct throng_color_key {
    float at;
    throng_color color;
} throng_color_key;

// Equal cells that fill the texture, read in rows from the top left.
typedef struct throng_flipbook {
    uint32_t columns, rows; // to 4,096; default 1
    uint32_t frames;        // default: every cell
    float rate;             // frames a second, in a loop; default: once over each particle's life
} throng_flipbook;

typedef struct throng_emitter_desc {
    uint32_t seed;
    bool in_space; // round shapes and directions fill three dimensions, not just x and y
    float position[3];
    float rate; // particles a second

    throng_emitter_shape shape;
    float extent[3], radius;

    throng_between lifetime; // default 1
    throng_between speed;
    float direction[3]; // of any length; default: away from the centre of a round shape, else every way
    float spread;       // the most that a particle strays from `direction`, to pi: a cone, or a fan in 2D
    float inherit;      // the share of the emitter's own velocity that particles start with
    float gravity[3];   // units a second squared
    float drag;         // without gravity, speed falls by a factor of e in 1 / drag seconds

    throng_between size;           // the side of the square; default 1
    throng_between rotation, spin; // clockwise: at birth, and for each second

    // Values run straight from key to key, and hold before the first and after the last. Default: 1 and
    // white.
    throng_size_key sizes[THRONG_MAX_LIFE_KEYS];
    throng_color_key colors[THRONG_MAX_LIFE_KEYS];
    uint32_t size_count, color_count;

    throng_texture texture; // kept alive by the emitter; default: a soft dot
    throng_flipbook flipbook;
} throng_emitter_desc;

// `desc` may be NULL. The emitter starts with no particles.
throng_emitter throng_emitter_create(throng_context *context, const throng_emitter_desc *desc);

// Its particles go with it. Draws already recorded still complete.
throng_result throng_emitter_destroy(throng_context *context, throng_emitter emitter);

// Lets `seconds` pass, 0 or more. With `to`, which is optional, the emitter travels there meanwhile in a
// straight line and leaves its particles along the way; in 0 seconds it jumps.
throng_result throng_emitter_advance(throng_context *context, throng_emitter emitter, double seconds,
                                     const float to[3]);

// These apply to particles born later.
throng_result throng_emitter_set_rate(throng_context *context, throng_emitter emitter, float rate);
throng_result throng_emitter_set_direction(throng_context *context, throng_emitter emitter,
                                           const float direction[3]);

typedef struct throng_burst {
    uint32_t count;
    float offset[3];   // from the emitter
    float velocity[3]; // added to each particle's own
    throng_color tint; // multiplies the colours; all zeros for none
} throng_burst;

// Gives birth to `count` particles at this instant.
throng_result throng_emitter_burst(throng_context *context, throng_emitter emitter,
                                   const throng_burst *burst);

// The particles born within the longest lifetime, of which some may have died. At 0 none is alive. It is also
// 0 for a stale handle.
uint32_t throng_emitter_count(throng_context *context, throng_emitter emitter);

// Optional: does now the simulation that the next draw would do. Simulating interrupts drawing, so with many
// emitters it is faster to call this for all before drawing any.
throng_result throng_emitter_simulate(throng_context *context, throng_emitter emitter);

// Draws the living particles on the canvas, oldest first. In space they face the camera, and alpha
// blending sorts them from back to front.
throng_result throng_emitter_draw(throng_context *context, throng_emitter emitter);

#ifdef __cplusplus
}
#endif
#endif
