// What the layers above record a frame with. Commands take effect in the order recorded; barriers and render
// passes are worked out below. A function that fails has already reported why to the context.
#ifndef TRG_GPU_GPU_H
#define TRG_GPU_GPU_H

#include <throng/buffer.h>
#include <throng/target.h>
#include <throng/texture.h>

#include "base/error.h"
#include "base/workers.h"
#include "driver/program.h"
#include "gpu/alpha_census.h"

// The context

// Keeps `error` as the context's last, tells its callback, and returns its code.
throng_result trg_report(throng_context *context, const throng_error *error);
void trg_report_new(throng_context *context, throng_result code, const char *format, ...) TRG_PRINTF(3, 4);
#define TRG_REPORT(context, code, ...) (trg_report_new((context), (code), __VA_ARGS__), (code))

trg_heap *trg_context_heap(throng_context *context, throng_memory_kind kind);
trg_workers *trg_context_workers(throng_context *context);           // NULL with one thread
size_t trg_context_max_storage_bytes(const throng_context *context); // of one binding
size_t *trg_context_impostor_room(throng_context *context);          // the bytes left of that budget

// State that a higher layer keeps in the context. `destroy` runs first when the context is destroyed.
typedef struct trg_attachment {
    void *state;
    void (*destroy)(throng_context *context, void *state);
} trg_attachment;

// Destroyed in this order.
typedef enum trg_attached {
    TRG_ATTACHED_SCENES,
    TRG_ATTACHED_CANVAS,
    TRG_ATTACHED_SHADINGS,
    TRG_ATTACHED_COUNT
} trg_attached;

trg_attachment *trg_context_attachment(throng_context *context, trg_attached which);

// Leaves a draw for later, while its items gather. `record` runs once, before anything else is recorded or
// takes ring memory, and before a target, a texture or a shading changes. NULL forgets it.
void trg_defer(throng_context *context, throng_result (*record)(throng_context *context));
throng_result trg_record_deferred(throng_context *context);

// Buffers

typedef struct trg_buffer trg_buffer;

typedef struct trg_span {
    trg_buffer *buffer;
    size_t offset, size; // bytes
} trg_span;

// In device memory, with undefined contents. Any buffer can be staged to, copied and filled.
throng_result trg_buffer_create(throng_context *context, throng_memory_kind kind, uint32_t uses, size_t size,
                                trg_buffer **buffer);

// Freed once the frames recorded so far have finished. Never fails; NULL is allowed.
void trg_buffer_release(throng_context *context, trg_buffer *buffer);

// The whole buffer; an empty span for NULL.
trg_span trg_buffer_span(trg_buffer *buffer);

// Memory from the upload ring, aligned for one `use` and to at least 16 bytes, and counted as uploaded. It is
// write-only, and lasts until the frame ends or trg_bound_memory is called.
throng_result trg_ring_allocate(throng_context *context, trg_buffer_use use, size_t size, trg_span *span,
                                void **memory);
throng_result trg_ring_push(throng_context *context, trg_buffer_use use, const void *data, size_t size,
                            trg_span *span);

// Reserves storage: the rest of the ring's open block, or else a new block, of at least `least` bytes.
throng_result trg_ring_reserve_rest(throng_context *context, size_t least, trg_span *span, void **memory);

// Ends a reservation of this frame, of which the first `used` bytes are needed.
void trg_ring_commit(throng_context *context, trg_span reserved, size_t used);

// Once much memory waits on what was recorded, runs that and waits for it, without ending the frame. Call it
// only where no ring memory is still to be written or used. Calls that load data begin with it. It does
// nothing on a Vulkan host's device, where only the host can run commands.
throng_result trg_bound_memory(throng_context *context);

// Records a copy from the ring into `to`, and gives the ring memory to fill.
throng_result trg_record_upload(throng_context *context, trg_span to, void **memory);
throng_result trg_record_copy(throng_context *context, trg_span to, trg_span from);
throng_result trg_record_zero(throng_context *context, trg_span span); // whole 4-byte words

// Zeroes the start of a storage buffer in compute. For megabytes each frame: NVIDIA's OpenGL takes forty
// times as long over trg_record_zero.
throng_result trg_record_wipe(throng_context *context, trg_buffer *buffer, size_t words);

// The whole of an explicit buffer, which serves every use. One of a host's serves the uses that it was made
// for, and cannot be copied or filled.
throng_result trg_buffer_find(throng_context *context, throng_buffer handle, trg_span *span);

// Textures

typedef struct trg_texture trg_texture;

// Looks a handle up and takes a reference. The null handle gives a white 1x1 texture.
throng_result trg_texture_acquire(throng_context *context, throng_texture handle, trg_texture **texture);
void trg_texture_release(throng_context *context, trg_texture *texture); // NULL is allowed

// Takes another reference. NULL is allowed.
trg_texture *trg_texture_retain(trg_texture *texture);

typedef enum trg_texture_source {
    TRG_TEXTURE_MADE,
    TRG_TEXTURE_CAPTURED,
    TRG_TEXTURE_IMPORTED,
    TRG_TEXTURE_DEPTH,
} trg_texture_source;

trg_texture_source trg_texture_source_of(const trg_texture *texture);

// In pixels.
void trg_texture_size(const trg_texture *texture, uint32_t *width, uint32_t *height);

// One for each level. NULL unless it was made from colours, with mipmaps.
const trg_alpha_census *trg_texture_alpha_census(const trg_texture *texture, uint32_t *level_count);

// Rises whenever its pixels change.
uint64_t trg_texture_version(const trg_texture *texture);
uint64_t trg_textures_version(const throng_context *context); // the same for all of them together

// Whether pixels within `rect` may have changed since it had this version.
bool trg_texture_changed(const trg_texture *texture, uint64_t version, throng_rect rect);

bool trg_is_sampler(const throng_sampler *sampler);

// Depth maps: textures of reversed float depth that are drawn into. Row 0 is the top on every driver. Unless
// they are compared, they are sampled with THRONG_FILTER_NEAREST or texelFetch.

// It starts empty, which is 0.
throng_result trg_depth_map_create(throng_context *context, uint32_t width, uint32_t height,
                                   trg_texture **map);

// Its public handle goes stale. It must not be in use. NULL is allowed.
void trg_depth_map_release(throng_context *context, trg_texture *map);

// Empties all of it, at no cost until it is next drawn into or sampled.
throng_result trg_depth_map_clear(throng_context *context, trg_texture *map);

// Makes `viewport` of the map current, any number of times, until trg_depth_map_leave brings back the user's
// target and viewport, or the lack of them. Draws into a map cannot sample it.
throng_result trg_depth_map_use(throng_context *context, trg_texture *map, throng_rect viewport);
void trg_depth_map_leave(throng_context *context); // does nothing unless a map is in use

// The same handle each time. It serves a host's export calls alone, and the user cannot destroy it.
throng_result trg_depth_map_publish(throng_context *context, trg_texture *map, throng_texture *handle);

// An empty map of 1x1, which the context owns.
throng_result trg_empty_depth_map(throng_context *context, trg_texture **map);

// Data targets

// What a fragment stage writes at location 1, as a uvec2. Zeros where nothing was drawn.
typedef struct trg_data_pair {
    uint32_t id;
    uint32_t depth_bits; // of a float
} trg_data_pair;

// Reads `rect` of a data target as it is at this point of the frame. Unless the call fails, `done` runs once:
// at delivery, with packed rows, top first, that last until it returns; or with NULL, as the context's
// destruction begins. It must not record anything.
throng_result trg_read_data(throng_context *context, throng_target target, throng_rect rect,
                            void (*done)(void *user, const trg_data_pair *pairs), void *user);

// Dispatches and draws

// Only what the program declares is looked at.
typedef struct trg_bindings {
    trg_span constants[TRG_MAX_CONSTANTS];
    trg_span storage[TRG_MAX_STORAGE];
    trg_texture *textures[TRG_MAX_TEXTURES];
    throng_sampler samplers[TRG_MAX_TEXTURES];
    uint32_t stored_textures; // a bit for each that is sampled without sRGB decoding; not for imported ones
    // A bit for each depth map that is a sampler2DShadow: linear and clamped whatever its sampler says, and 1
    // where the reference is greater or equal.
    uint32_t compared_textures;
} trg_bindings;

// Runs at least `groups` workgroups, and none for 0. Large counts are folded into two dimensions, so shaders
// use trg_group_index() and ignore the groups past the end.
throng_result trg_record_dispatch(throng_context *context, const trg_program *program,
                                  const trg_bindings *bindings, uint32_t groups);

typedef struct trg_draw {
    const trg_program *program;
    trg_draw_state state;
    trg_bindings bindings;
    trg_span streams[TRG_MAX_STREAMS];
    trg_span indices;   // when its buffer is NULL, `direct` counts vertices in place of indices
    bool short_indices; // 16 bits each, not 32
    // trg_draw_record, packed, drawn in one call. When its buffer is NULL, `direct` is drawn instead.
    trg_span records;
    trg_draw_record direct;
    throng_rect scissor; // pixels of the target, inside the viewport; without a width, the viewport
} trg_draw;

// Draws into the current viewport.
throng_result trg_record_draw(throng_context *context, const trg_draw *draw);

// Fails when no target is in use.
throng_result trg_current_viewport(throng_context *context, throng_rect *viewport);

// As trg_current_viewport, for those who will draw there.
throng_result trg_viewport_to_draw(throng_context *context, throng_rect *viewport);

typedef struct trg_target_info {
    throng_rect viewport;
    bool reversed_depth;     // when it is not, shaders emit w - z
    bool encode_srgb;        // the first colour is in a plain format, so shaders encode what they write
    bool bottom_up;          // gl_FragCoord counts rows from the bottom
    uint32_t first_pixel[2]; // the viewport's top left, as gl_FragCoord counts; it may have wrapped below 0
    float depth_range[2];    // rising; both the same when there is no depth
    bool hosted;
    bool has_data;                 // see trg_data_pair; only programs with `output_count` 2 write it
    uint32_t color_count, samples; // data is no colour; a target of depth alone has 0
} trg_target_info;

// Fails when no target is in use.
throng_result trg_current_target(throng_context *context, trg_target_info *info);

// Statistics

// GPU time from here to the next pass, or to the frame's end, counts under `name`, which is static.
throng_result trg_record_pass(throng_context *context, const char *name);

// The same for each of many small draws: the GPU's time is noted only where the name changes.
throng_result trg_continue_pass(throng_context *context, const char *name);

// The frame being recorded, for adding `instances`, `visible`, `triangles` and `cpu_ms` to.
throng_stats *trg_recording_stats(throng_context *context);

typedef struct trg_gpu_counts {
    uint32_t visible;
    uint32_t triangles_low, triangles_high;
    uint32_t unused;
} trg_gpu_counts;

// Adds the trg_gpu_counts that `counts` holds at this point of the frame to the frame's statistics.
throng_result trg_record_counts(throng_context *context, trg_span counts);

#endif
