// What the files that replay a list share.
//
// Direct3D silently unbinds a resource that would be read and written at once. So nothing is left bound after
// a pass or a dispatch, and within a dispatch a scratch copy stands in for any second use of a written
// buffer.
#ifndef TRG_DRIVER_D3D11_REPLAY_H
#define TRG_DRIVER_D3D11_REPLAY_H

#include "driver/d3d11/state.h"

enum {
    TRG_DX_INDICES = TRG_MAX_STREAMS // their place after the streams
};

typedef enum trg_dx_stage {
    TRG_DX_VERTEX,
    TRG_DX_PIXEL,
    TRG_DX_COMPUTE,
    TRG_DX_STAGES
} trg_dx_stage;

// By register.
typedef struct trg_dx_inputs {
    ID3D11Buffer *constants[TRG_MAX_CONSTANTS];
    ID3D11ShaderResourceView *resources[TRG_DX_RESOURCES];
    ID3D11SamplerState *samplers[TRG_MAX_TEXTURES];
} trg_dx_inputs;

typedef struct trg_dx_stream {
    ID3D11Buffer *buffer;
    UINT stride, offset;
} trg_dx_stream;

// A span of plain memory, and where it is in the carrier of streams.
typedef struct trg_dx_placed {
    trg_driver_span span;
    UINT offset;
} trg_dx_placed;

typedef struct trg_dx_replay_state {
    trg_dx *dx;
    ID3D11DeviceContext *context;
    trg_dx_slot *slot;

    // What the list has asked for. It is set when something is first drawn with it.
    const trg_begin_pass_command *pass;
    const trg_viewport_command *viewport;
    const trg_bind_command *bind;
    bool pass_set, viewport_set, bind_set;

    // What the device holds, so that nothing is set twice. NULL where that is not known.
    const trg_dx_pipeline *pipeline;
    trg_dx_inputs inputs[TRG_DX_STAGES];
    trg_dx_stream streams[TRG_MAX_STREAMS + 1];

    trg_dx_carrier *stream_carrier;
    trg_dx_placed placed[TRG_MAX_STREAMS + 1];
} trg_dx_replay_state;

// bind.c

// Fills the `declared` registers of `inputs` that are still NULL, uploading what is in plain memory.
throng_result trg_dx_find_inputs(trg_dx *dx, const trg_bind_command *bind, trg_dx_registers declared,
                                 trg_dx_inputs *inputs, throng_error *error);
void trg_dx_set_inputs(trg_dx_replay_state *at, trg_dx_stage stage, trg_dx_registers declared,
                       const trg_dx_inputs *inputs);
void trg_dx_unbind_resources(trg_dx_replay_state *at, trg_dx_stage stage);

// dispatch.c

throng_result trg_dx_dispatch(trg_dx_replay_state *at, const trg_dispatch_command *command,
                              throng_error *error);

// passes.c

void trg_dx_set_pass(trg_dx_replay_state *at);
void trg_dx_set_viewport(const trg_dx_replay_state *at, throng_rect rect, throng_rect scissor,
                         const float *depths);
void trg_dx_set_pipeline(trg_dx_replay_state *at, const trg_dx_pipeline *pipeline);
void trg_dx_clear_all(const trg_dx_replay_state *at, const float *color);
throng_result trg_dx_clear(trg_dx_replay_state *at, const trg_clear_command *command, throng_error *error);
void trg_dx_end_pass(trg_dx_replay_state *at);

// draw.c

throng_result trg_dx_draw(trg_dx_replay_state *at, const trg_draw_command *command, throng_error *error);

#endif
