// What the files of the GPU layer share. The layers above use gpu/gpu.h.
#ifndef TRG_GPU_STATE_H
#define TRG_GPU_STATE_H

#include "base/handles.h"
#include "driver/commands.h"
#include "gpu/gpu.h"
#include "gpu/srgb.h"

enum {
    TRG_MAX_PENDING_WRITES = 1024,
    TRG_RECENT_TARGETS = 8,
    TRG_DEPTH_COPIES = 4,
    TRG_ALL_USES = TRG_USE_VERTEX | TRG_USE_INDEX | TRG_USE_CONSTANT | TRG_USE_STORAGE | TRG_USE_INDIRECT,
};

// Buffers, textures and targets begin with this.
typedef struct trg_resource {
    struct trg_resource *next; // in a list of blocks, or of what waits to be freed
    trg_driver_buffer *buffer; // one of these two
    trg_driver_image *image;
    throng_memory_kind kind;
} trg_resource;

struct trg_buffer {
    trg_resource resource;
    size_t size;
    uint32_t uses;
    uint64_t used_in, written_in;     // the last submissions that did so
    uint64_t read_epoch, write_epoch; // the last epochs that did so
    size_t read_begin, read_end;      // around all that `read_epoch` read
    uint32_t reservations;            // in a block of the ring, which keep it with its frame
    uint64_t idle_since;              // of a block: a frame
    bool imported;
};

enum {
    TRG_TEXTURE_CHANGES = 16
};

struct trg_texture {
    trg_resource resource;
    uint32_t references;
    trg_texture_source source;
    throng_texture_content content;
    struct trg_target *target; // of a depth map
    uint32_t level_count;
    uint64_t version;
    throng_rect changes[TRG_TEXTURE_CHANGES]; // the latest, each at the version before it modulo their number
    uint32_t census_count;                    // `level_count` for a colour texture with mipmaps, else 0
    trg_alpha_census censuses[];
};

typedef struct trg_target {
    trg_resource resource;
    uint32_t width, height;
    trg_target_format format;
    trg_host_target described; // of a host's
    bool lapsed;               // it has let go of the host's views, and cannot be drawn into
    bool clear_pending;        // left to the start of its next pass, where it is cheapest
    float clear_color[4];
    bool opaque, translucent;  // all of its pixels surely are; some may be
    bool stored_premultiplied; // see premultiply.c
    trg_texture *scratch;      // for converting that
    trg_texture *map;          // the depth map that this is the target of, which owns the image
    throng_texture published;  // its handle
} trg_target;

// An OpenGL host's framebuffer and viewport, or a Direct3D host's views.
typedef struct trg_recent_target {
    trg_target *target;
    uint64_t used_in; // a frame
} trg_recent_target;

// Takes the depth of any host's target of its format that is no larger.
typedef struct trg_depth_copy {
    trg_resource *resource;
    uint32_t format, samples;
} trg_depth_copy;

// Mapped memory that frames borrow in blocks.
typedef struct trg_block_pool {
    trg_buffer_desc block; // a standard one; larger requests get larger ones
    trg_resource *idle;    // the most recently used first
} trg_block_pool;

typedef struct trg_borrowed {
    trg_resource *blocks;
    trg_buffer *first; // a standard one that is never given back, so that like frames have equal lists
    trg_buffer *open;  // the standard block being filled
    size_t open_bytes;
} trg_borrowed;

// Counts, or else pixels, data or both, on their way back from the GPU.
typedef struct trg_readback {
    const trg_gpu_counts *counts;
    const uint8_t *pixels;
    const trg_data_pair *pairs;
    uint32_t width, height;
    bool stored_premultiplied;
    throng_read_desc read;
    void (*take_pairs)(void *user, const trg_data_pair *pairs); // in place of all of `read` but its `user`
} trg_readback;

// What a frame holds until it has finished. A frame is one submission, unless it was flushed.
typedef struct trg_frame {
    throng_stats stats;
    uint64_t submission;  // its last; 0 unless one is in flight
    uint64_t host_number; // what a host that submits calls it
    bool recorded;
    trg_borrowed ring, readback_memory;
    trg_resource *released;
    trg_readback *readbacks;
    uint32_t readback_count;
    const char *first_pass; // the name in force when the submission began, or NULL
    const char **marks;     // the name that each TRG_COMMAND_MARK, or each flush to a host, begins
    uint32_t mark_count, marks_sent;
} trg_frame;

typedef struct trg_command_list {
    char *bytes;
    size_t size;
    size_t last;                   // the offset of the last command
    size_t last_bind;              // that of the open pass's last BIND, or SIZE_MAX
    trg_target *pass;              // the target of the open pass
    trg_pass_kind kind;            // of the open pass
    throng_rect viewport, scissor; // as last set in the open pass
} trg_command_list;

// The uses of buffers since the last barrier, which is one epoch.
typedef struct trg_hazards {
    uint64_t epoch;
    uint32_t stages;
    uint32_t write_count;
    trg_span writes[TRG_MAX_PENDING_WRITES]; // disjoint, and sorted by buffer and offset
} trg_hazards;

typedef struct trg_cached_pipeline {
    trg_pipeline_desc desc;
    trg_driver_pipeline *pipeline;
    trg_pass_kind pass_kind;
} trg_cached_pipeline;

typedef struct trg_geometry_page trg_geometry_page;

struct throng_context {
    trg_driver *driver;
    trg_heap heaps[THRONG_MEMORY_KIND_COUNT];
    throng_memory gpu_memory;
    size_t impostor_room;
    trg_workers *workers;
    throng_result (*deferred)(throng_context *context);
    trg_attachment batch_state;
    trg_attachment attachments[TRG_ATTACHED_COUNT];

    throng_error last_error;
    throng_error loss; // why the device was lost, if it was
    void (*on_error)(void *user, const throng_error *error);
    void *user;

    trg_frame frames[TRG_MAX_SLOTS];
    uint32_t slot_count, slot; // the frame being recorded is in `slot`
    uint64_t submission;       // being recorded; counted from 1
    uint64_t finished_submission;
    uint64_t next_host_number; // the least that the frame being recorded may have
    uint64_t waiting_bytes;    // of uploads and released resources, in this submission
    throng_stats finished_stats;
    trg_command_list list;
    trg_hazards hazards;
    trg_block_pool ring, readback_pool;

    trg_handles buffers, textures, targets;
    trg_texture *white;
    uint64_t textures_version;
    trg_target *target;
    throng_rect viewport;
    trg_target *users_target; // these two wait while a depth map is in use
    throng_rect users_viewport;
    trg_target *open_map; // see depth_map.c
    trg_texture *empty_map;
    trg_recent_target recent_targets[TRG_RECENT_TARGETS];
    trg_cached_pipeline *pipelines;
    uint32_t pipeline_count;
    trg_geometry_page *geometry_pages;
    trg_buffer *pyramid;
    trg_depth_copy depth_copies[TRG_DEPTH_COPIES];
    trg_srgb srgb;
};

static inline trg_frame *trg_recording_frame(throng_context *context) {
    return &context->frames[context->slot];
}

static inline trg_heap *trg_records_heap(throng_context *context) {
    return &context->heaps[THRONG_MEMORY_OTHER];
}

static inline trg_driver_span trg_for_driver(trg_span span) {
    return (trg_driver_span){span.buffer->resource.buffer, span.offset, span.size};
}

// context.c

#define TRG_VALIDATION_PREFIX "validation: "

#define TRG_REPORT_NO_MEMORY(context, what)                                                                  \
    TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for " what)
#define TRG_REPORT_STALE(context, what)                                                                      \
    TRG_REPORT(context, THRONG_ERROR_STALE_HANDLE, "the " what " is null, destroyed or of another context")

// Reports `error` unless `result`, which a driver returned, is THRONG_OK. A lost device stays lost.
throng_result trg_driver_result(throng_context *context, throng_result result, const throng_error *error);

// Reports the loss again once the device is lost.
static inline throng_result trg_check_device(throng_context *context) {
    return context->loss.code == THRONG_OK ? THRONG_OK : trg_report(context, &context->loss);
}

// resource.c

throng_result trg_buffer_make(throng_context *context, const trg_buffer_desc *desc, trg_buffer **buffer);

// Makes a zeroed record of `record_size` bytes that begins with a trg_resource.
throng_result trg_image_make(throng_context *context, const trg_image_desc *desc, size_t record_size,
                             trg_resource **resource);
throng_result trg_check_image_size(throng_context *context, const char *what, uint32_t width,
                                   uint32_t height);

// Counts the resource, or reports and frees its record when the driver failed to make it.
throng_result trg_resource_adopt(throng_context *context, trg_resource *resource, throng_result result,
                                 const throng_error *error);

// Frees it once the frame being recorded has finished.
void trg_resource_release(throng_context *context, trg_resource *resource);

// Frees it now, for the GPU is not using it.
void trg_resource_free(throng_context *context, trg_resource *resource);
void trg_resource_free_list(throng_context *context, trg_resource **list);

// Gives a new resource its handle; or reports, releases the resource and returns 0.
uint64_t trg_resource_publish(throng_context *context, trg_handles *handles, trg_resource *resource);

// blocks.c

throng_result trg_borrow(throng_context *context, trg_block_pool *pool, trg_borrowed *borrowed, size_t size,
                         size_t alignment, trg_span *span, void **memory);

// As trg_ring_allocate, but the memory outlasts trg_bound_memory until it is committed or the frame ends.
throng_result trg_ring_reserve(throng_context *context, trg_buffer_use use, size_t size, trg_span *span,
                               void **memory);

void trg_ring_end_reservations(trg_frame *frame);

// The GPU has finished with the blocks. The first, and those with reservations, stay borrowed.
void trg_give_back(throng_context *context, trg_block_pool *pool, trg_borrowed *borrowed);

// Frees blocks that have been idle for `frames` frames.
void trg_trim_blocks(throng_context *context, trg_block_pool *pool, uint64_t frames);

// list.c

// Makes room for any one operation's commands and the end of the list, so that adding them cannot fail.
throng_result trg_list_reserve(throng_context *context);

// A zeroed command of `size` bytes.
void *trg_list_add(throng_context *context, trg_command_type type, size_t size);
#define TRG_LIST_ADD(context, type, name) ((name *)trg_list_add((context), (type), sizeof(name)))

static inline trg_pass_kind trg_clearing_pass(const trg_target *target) {
    return target->format.has_data ? TRG_PASS_DATA : TRG_PASS_LINEAR;
}

// Makes `target` that of the open pass.
void trg_begin_pass(throng_context *context, trg_target *target, trg_pass_kind kind);
void trg_end_pass(throng_context *context);

// Ends the open pass, and carries out the target's pending clear.
void trg_settle_target(throng_context *context, trg_target *target);

// Fails unless the span is inside a buffer that has all of `uses`.
throng_result trg_check_span(throng_context *context, trg_span span, uint32_t uses, const char *what);

// hazards.c

typedef struct trg_access {
    trg_span span;
    bool write;
} trg_access;

// Comes just before a command that makes these accesses, and adds a barrier if they need one.
void trg_order_accesses(throng_context *context, trg_stage stage, const trg_access *accesses, uint32_t count);

// Adds a barrier if anything was written since the last.
void trg_order_writes(throng_context *context);

// draw.c

// As trg_record_draw, with no conversion of the target.
throng_result trg_draw_into(throng_context *context, trg_target *target, throng_rect viewport,
                            const trg_draw *draw);

// depth_map.c

// These two fit in the room that trg_list_reserve leaves around an operation.
void trg_open_depth_map(throng_context *context, trg_target *map);
void trg_close_depth_map(throng_context *context);

// capture.c

void trg_texture_note_change(throng_context *context, trg_texture *texture, throng_rect rect);

// Makes a texture that captures of the target fit.
throng_result trg_capture_texture(throng_context *context, const trg_target *target, trg_texture **texture);
throng_result trg_record_capture(throng_context *context, trg_target *from, const trg_texture *to);

// premultiply.c

throng_result trg_premultiply_as(throng_context *context, trg_target *target, bool stored);

// pyramid.c

void trg_release_pyramid(throng_context *context);

// frame.c

// Waits for a submission. The one being recorded is sent first, with the effects of trg_bound_memory.
throng_result trg_wait_for(throng_context *context, uint64_t submission);

// readback.c

// Returns the time spent in callbacks, in milliseconds.
double trg_deliver_readbacks(throng_context *context, trg_frame *frame);

// Tells those who wait for pairs that none will come.
void trg_drop_readbacks(trg_frame *frame);

// target.c

// Fails unless `rect` has pixels, all of them the target's.
throng_result trg_check_inside(throng_context *context, const trg_target *target, throng_rect rect,
                               const char *what);

throng_result trg_target_find(throng_context *context, throng_target handle, trg_target **target);

// The same, refusing a host's.
throng_result trg_own_target_find(throng_context *context, throng_target handle, trg_target **target);

#endif
