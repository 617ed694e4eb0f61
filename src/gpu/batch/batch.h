// What the files of the batch code share.
#ifndef TRG_GPU_BATCH_BATCH_H
#define TRG_GPU_BATCH_BATCH_H

#include "gpu/batch/batch_shared.h"
#include "gpu/batch/layout.h"
#include "gpu/state.h"
#include "view/view.h"

// Pinned ring memory. It has lapsed once `frame` is not the one being recorded.
typedef struct trg_reservation {
    trg_span span;
    uint64_t frame;
} trg_reservation;

typedef struct trg_batch {
    trg_batch_layout layout;
    const trg_program *program; // the context's copy of the layout's
    trg_draw_state state;
    float alpha_cutoff;
    uint32_t piece_instances; // the most that one call can draw, for the limit on a storage binding
    trg_reservation reservations[THRONG_MAX_STREAMS];
} trg_batch;

typedef struct trg_kept_program {
    struct trg_kept_program *next;
    trg_program program;
} trg_kept_program;

typedef struct trg_batches {
    trg_handles handles;
    trg_kept_program *programs;              // each once, for as long as the pipelines made from them
    trg_buffer *repeats[THRONG_MAX_STREAMS]; // a stepped stream's elements, one for each instance

    // A run of draws from one camera checks it once, and shares its constants.
    bool has_view;
    throng_camera camera;
    trg_view view;
    trg_batch_constants constants;
    trg_span constants_span;
    uint64_t constants_submission;
} trg_batches;

// A storage binding starts at a multiple of this on every device.
enum {
    TRG_BINDING_ALIGNMENT = 256
};

// Where a stream's element 0 is, and how much follows it.
typedef struct trg_batch_sources {
    trg_span streams[THRONG_MAX_STREAMS], indices;
    uint32_t reserved; // a bit for each stream that is in its reservation
} trg_batch_sources;

// batch.c

throng_result trg_batch_find(throng_context *context, throng_batch handle, trg_batch **batch);
bool trg_is_reserved(throng_context *context, const trg_reservation *reservation);

// Gives back what lies past its first `used` bytes. It may have lapsed already.
void trg_end_reservation(throng_context *context, trg_reservation *reservation, size_t used);

// sources.c

// Fails when no buffer can be that large.
throng_result trg_check_stream_bytes(throng_context *context, uint32_t stream, uint64_t bytes);

// Checks every source, and then copies this frame's data to the ring.
throng_result trg_gather_sources(throng_context *context, const trg_batch *batch, const throng_draw *draw,
                                 trg_batch_sources *sources);

#endif
