// The command list that drivers replay: records of different sizes, one after another.
//
// The list orders its uses of buffers with TRG_COMMAND_BARRIER. Uses of an image take effect in list order.
// A pass ends in the list where it began, and only MARK, BIND and the commands listed under it come inside.
#ifndef TRG_DRIVER_COMMANDS_H
#define TRG_DRIVER_COMMANDS_H

#include <throng/texture.h>

#include "driver/driver.h"

typedef enum trg_command_type {
    TRG_COMMAND_MARK, // a bare trg_command: notes the GPU's time once all before it is done
    TRG_COMMAND_BIND,
    TRG_COMMAND_BARRIER,
    TRG_COMMAND_COPY,
    TRG_COMMAND_ZERO,
    TRG_COMMAND_WRITE_TEXTURE,
    TRG_COMMAND_READ_TARGET,
    TRG_COMMAND_CAPTURE,
    TRG_COMMAND_BEGIN_DEPTH,
    TRG_COMMAND_END_DEPTH,
    TRG_COMMAND_DISPATCH,
    TRG_COMMAND_BEGIN_PASS,
    // Inside a pass:
    TRG_COMMAND_VIEWPORT,
    TRG_COMMAND_CLEAR,
    TRG_COMMAND_DRAW,
    TRG_COMMAND_END_PASS, // a bare trg_command
} trg_command_type;

typedef struct trg_command {
    trg_command_type type;
    uint32_t size; // of the whole record; a multiple of 8
} trg_command;

typedef struct trg_driver_span {
    trg_driver_buffer *buffer;
    size_t offset, size;
} trg_driver_span;

typedef union trg_driver_binding {
    trg_driver_span span;
    struct {
        const trg_driver_image *image;
        throng_sampler sampler;
        bool stored;   // sample sRGB values without decoding them; never for a host's texture
        bool compared; // a depth map, read with TRG_COMPARING_SAMPLER; greater or equal passes
    } texture;
} trg_driver_binding;

enum {
    TRG_SAMPLER_COUNT = 3 * 3 * 2 * 2 * 2, // every throng_sampler
    TRG_MAX_ANISOTROPY = 16,
};

// Every device filters comparisons, even of a format whose plain values it cannot filter.
#define TRG_COMPARING_SAMPLER ((throng_sampler){THRONG_WRAP_CLAMP, THRONG_WRAP_CLAMP, .no_mipmaps = true})

static inline uint32_t trg_sampler_index(throng_sampler sampler) {
    return (sampler.wrap_u * 3 + sampler.wrap_v) * 8 + sampler.magnify * 4 + sampler.minify * 2 +
           sampler.no_mipmaps;
}

// Whether it is anisotropic, where the device can be.
static inline bool trg_sampler_is_smooth(throng_sampler sampler) {
    return sampler.magnify == THRONG_FILTER_LINEAR && sampler.minify == THRONG_FILTER_LINEAR &&
           !sampler.no_mipmaps;
}

// Holds for the next dispatch, or for the draws up to the next BIND or the end of the pass.
typedef struct trg_bind_command {
    trg_command header;
    const trg_driver_pipeline *pipeline;
    trg_driver_binding bindings[]; // the program's constants, then its storage, then its textures
} trg_bind_command;

typedef enum trg_stage {
    TRG_STAGE_COPY = 1,
    TRG_STAGE_COMPUTE = 2,
    TRG_STAGE_DRAW = 4,
} trg_stage;

// Everything later waits for the earlier work of these stages, in earlier lists too, and sees what it wrote.
typedef struct trg_barrier_command {
    trg_command header;
    uint32_t stages;
} trg_barrier_command;

typedef struct trg_copy_command {
    trg_command header;
    trg_driver_span to, from;
} trg_copy_command;

typedef struct trg_zero_command {
    trg_command header;
    trg_driver_span span;
} trg_zero_command;

// A texture is written in strips of packed rows, and all of it before anything samples it.
typedef struct trg_write_texture_command {
    trg_command header;
    const trg_driver_image *texture;
    trg_driver_span from;
    uint32_t level;
    throng_rect strip;
    bool first, last; // of all the texture's strips
    bool again;       // it has been written before, and keeps the pixels outside the strip
} trg_write_texture_command;

// Packed rows, top first, with the samples averaged.
typedef struct trg_read_target_command {
    trg_command header;
    const trg_driver_image *target;
    trg_driver_span to;
    throng_rect rect; // all of the target, unless `data`
    bool data;        // in place of colour
} trg_read_target_command;

// Replaces all of an sRGB texture of the same size and one level: top row first, with the samples averaged.
typedef struct trg_capture_command {
    trg_command header;
    const trg_driver_image *target, *texture;
} trg_capture_command;

// Between BEGIN_DEPTH and END_DEPTH, dispatches may bind `fetched` as texture 0 for the target's depth.
// Anything may bind a depth map there, in later lists too; a pass that clears one stands for END_DEPTH.
typedef struct trg_depth_command {
    trg_command header;
    trg_driver_image *target;
    const trg_driver_image *fetched; // the target; or, if it has a `copy_format`, a copy at least as large
} trg_depth_command;

typedef struct trg_dispatch_command {
    trg_command header;
    uint32_t x, y;
} trg_dispatch_command;

// What all of a pass's draws have in common. A target's clears come in passes with data if it has any, and
// in linear ones otherwise.
typedef enum trg_pass_kind {
    TRG_PASS_LINEAR,
    TRG_PASS_STORED, // their state has `stored_values`
    TRG_PASS_DATA,   // their format has `has_data`; the other kinds leave the data alone
    TRG_PASS_KINDS
} trg_pass_kind;

// The first pass on a target of our own clears it. Clear colours are linear and premultiplied, and depth and
// data are cleared to 0.
typedef struct trg_begin_pass_command {
    trg_command header;
    const trg_driver_image *target;
    trg_pass_kind kind;
    bool clear;
    float color[4];
} trg_begin_pass_command;

// Comes before a pass's first draw.
typedef struct trg_viewport_command {
    trg_command header;
    throng_rect rect, scissor;
} trg_viewport_command;

// Fills every colour attachment, zeroes data, and empties depth as the target's format says. Stencil is left
// alone.
typedef struct trg_clear_command {
    trg_command header;
    throng_rect rect;
    float color[4];
} trg_clear_command;

typedef struct trg_draw_command {
    trg_command header;
    trg_driver_span indices; // without a buffer, `direct` counts vertices in place of indices
    trg_driver_span records; // without a buffer, `direct` is drawn
    trg_draw_record direct;
    bool short_indices;        // 16 bits each, not 32
    uint32_t streams_used;     // a bit for each
    trg_driver_span streams[]; // those, in order
} trg_draw_command;

#endif
