// What the Direct3D 11 driver's files share. A record holds a reference to each COM object that it names.
#ifndef TRG_DRIVER_D3D11_STATE_H
#define TRG_DRIVER_D3D11_STATE_H

#define COBJMACROS
#include <d3d11.h>
#include <d3d11sdklayers.h>
#include <dxgi1_2.h>

#include "base/error.h"
#include "driver/commands.h"
#include "driver/d3d11/bytecode.h"

enum {
    TRG_DX_FIRST_TEXTURE = TRG_MAX_STORAGE, // the register t8
    TRG_DX_RESOURCES = TRG_DX_FIRST_TEXTURE + TRG_MAX_TEXTURES,
    TRG_DX_VIEW_BYTES = 4 << D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP,
};

// Takes any COM pointer, or NULL.
static inline void trg_dx_release(void *object) {
    if (object)
        IUnknown_Release((IUnknown *)object);
}

typedef enum trg_dx_view_kind {
    TRG_DX_VIEW_READ,     // a raw ID3D11ShaderResourceView, to the buffer's end
    TRG_DX_VIEW_WRITE,    // an ID3D11UnorderedAccessView of words, to the buffer's end
    TRG_DX_VIEW_CONSTANT, // an ID3D11Buffer with a copy, as constant buffers can have no other use
} trg_dx_view_kind;

typedef struct trg_dx_view {
    uint64_t key; // offset, kind, and a copy's size
    void *object;
    uint64_t used;    // a stamp
    uint64_t version; // of the buffer, in a copy
} trg_dx_view;

// Direct3D maps nothing for long, so `base.mapped` is plain memory. A block of the ring or of read-backs is
// that memory alone. A readable buffer has both, which are kept alike.
// An import is a zeroed record from `heap` with `buffer`, `size` and `uses` set. TRG_USE_STORAGE needs
// D3D11_BIND_SHADER_RESOURCE and D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS.
typedef struct trg_dx_buffer {
    trg_driver_buffer base;
    ID3D11Buffer *buffer;
    size_t size; // its ByteWidth
    uint32_t uses;
    uint64_t copied_bytes; // on the GPU: its constant views, and a readable one itself
    uint64_t version;      // rises with each write
    trg_dx_view *views;    // sorted by key
    uint32_t view_count;
} trg_dx_buffer;

// An imported texture is a zeroed record from `heap` with `sampled` set. An imported target has `target`,
// `colors` and `depth`. If its `depth_bits` is not 0, the driver finds its own way to fetch that depth.
typedef struct trg_dx_image {
    trg_driver_image base;
    trg_host_target target;
    ID3D11RenderTargetView *colors[THRONG_MAX_COLOR_ATTACHMENTS]; // `target.format.color_count` of them
    ID3D11DepthStencilView *depth;
    ID3D11ShaderResourceView *sampled; // a texture's colour, or a target's depth
    ID3D11ShaderResourceView *stored;  // an sRGB texture's values as they are
    ID3D11Texture2D *texture;          // of a target: its colour, with the samples averaged
    ID3D11Texture2D *samples, *data;
    ID3D11RenderTargetView *stored_color, *data_view;
    ID3D11Texture2D *depth_copy; // what `sampled` shows, when shaders cannot read a host's depth
    uint64_t depth_copy_bytes;
} trg_dx_image;

// Shared by the pipelines of one trg_program.
typedef struct trg_dx_program {
    struct trg_dx_program *next;
    const trg_program *source;
    uint32_t users;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    ID3D11ComputeShader *compute;
    ID3D11InputLayout *layout;
    trg_dx_registers registers[2]; // of the vertex or compute stage, and of the pixel stage
} trg_dx_program;

typedef struct trg_dx_pipeline {
    trg_driver_pipeline base;
    trg_dx_program *program;
    ID3D11RasterizerState *raster;
    ID3D11DepthStencilState *depth;
    ID3D11BlendState *blend;
} trg_dx_pipeline;

// Carriers take bytes between plain memory and the GPU, or stand in for a buffer that cannot be bound.
typedef enum trg_dx_carrier_kind {
    TRG_DX_CONSTANTS, // dynamic, and discarded for each span
    TRG_DX_STORAGE,   // the same
    TRG_DX_STREAMS,   // dynamic vertices and indices, appended to until it is full
    TRG_DX_SCRATCH,   // these two are in device memory
    TRG_DX_ZEROS,
    TRG_DX_BYTES_BACK,
    TRG_DX_COLORS_BACK, // these two are staging textures
    TRG_DX_DATA_BACK,
    TRG_DX_CARRIER_KINDS
} trg_dx_carrier_kind;

typedef struct trg_dx_carrier {
    struct trg_dx_carrier *next;
    trg_dx_carrier_kind kind;
    ID3D11Resource *resource;
    ID3D11ShaderResourceView *read;
    ID3D11UnorderedAccessView *write;
    size_t row_bytes, rows; // a buffer is one row
    uint64_t used, used_in; // a stamp, and a frame
    trg_driver_span held;   // since `used`; on its way back, where it goes
    size_t filled;          // of streams: bytes since the last discard. On its way back: bytes a row
} trg_dx_carrier;

typedef struct trg_dx_time {
    ID3D11Query *stamp;
    ID3D11Query *clock; // TIMESTAMP_DISJOINT, made once this has started a submission
    bool starts;        // a submission, so that no interval ends here
} trg_dx_time;

typedef struct trg_dx_slot {
    ID3D11Query *fence;
    uint64_t pending; // the stamp of its last submission; 0 once that has been seen to finish
    trg_dx_time *times;
    double *intervals_ms;
    uint32_t time_count, time_capacity;
    uint32_t first_time;                     // of the last submission
    trg_dx_carrier *returns, *newest_return; // oldest first
} trg_dx_slot;

typedef struct trg_dx trg_dx;

// What trg_driver_desc.host points to. The driver takes its own reference to the device.
typedef struct trg_dx_host {
    ID3D11Device *device;
    const trg_host_calls *calls;
    // Saves the host's state, calls `run`, and puts the state back. `run` needs no predicate, no stream
    // output, no hull, domain or geometry shader, and nothing bound as an output. It sets the input
    // assembler (TRG_MAX_STREAMS buffers), the rasteriser and the output merger; and in the vertex, pixel
    // and compute stages the shader, TRG_MAX_CONSTANTS constant buffers, TRG_DX_RESOURCES resources,
    // TRG_MAX_TEXTURES samplers and TRG_MAX_STORAGE unordered views. It leaves no view of its own bound.
    void (*borrow)(trg_dx *dx, void (*run)(void *user), void *user);
} trg_dx_host;

struct trg_dx {
    trg_driver base;
    ID3D11Device *device;
    ID3D11DeviceContext *context; // the immediate one
    trg_heap *heap;
    trg_dx_host host;                         // zeroed unless hosted
    struct ID3DDeviceContextState *own_state; // these two are for `borrow`, and released on closing
    struct ID3D11DeviceContext1 *swapper;
    void *d3d11_library, *dxgi_library;
    HANDLE timer; // for short sleeps; may be NULL

    void (*on_validation)(void *user, const char *message); // NULL without validation
    void *user;
    ID3D11InfoQueue *messages; // NULL without the debug layer
    uint64_t messages_seen;

    uint64_t stamp;       // rises with each submission and command
    uint64_t first_stamp; // of the submission
    uint64_t frame;
    size_t resume_at; // bytes of the list that ran before a submission failed
    trg_dx_slot slots[TRG_MAX_SLOTS];
    trg_dx_carrier *carriers[TRG_DX_CARRIER_KINDS];
    trg_dx_program *programs;
    trg_driver_pipeline *clears[2];                      // of colours; of colour and data
    ID3D11SamplerState *samplers[TRG_SAMPLER_COUNT + 1]; // the last compares

    HWND window;
    bool no_vsync;
    IDXGISwapChain1 *swap_chain;
};

static inline trg_dx_buffer *trg_dx_buffer_of(trg_driver_span span) {
    return (trg_dx_buffer *)span.buffer;
}

static inline ID3D11Resource *trg_dx_resource_of(trg_driver_span span) {
    return (ID3D11Resource *)trg_dx_buffer_of(span)->buffer;
}

static inline char *trg_dx_memory_of(trg_driver_span span) {
    return (char *)span.buffer->mapped + span.offset;
}

static inline bool trg_dx_same_span(trg_driver_span a, trg_driver_span b) {
    return a.buffer == b.buffer && a.offset == b.offset && a.size == b.size;
}

// result.c

// THRONG_OK, or the failure to make or do `what`, such as "a buffer". A removed device is named as the cause.
throng_result trg_dx_result(const trg_dx *dx, HRESULT result, const char *what, throng_error *error);
throng_result trg_dx_check_device(const trg_dx *dx, throng_error *error);

// depth.c

// For trg_host_target.depth_bits, from the format of a depth-stencil view. 0 for any other format.
uint32_t trg_dx_depth_bits(DXGI_FORMAT format);
// Makes the target's `sampled` show its depth as it is now.
throng_result trg_dx_show_depth(trg_dx *dx, trg_dx_image *target, throng_error *error);

// choice.c

// Loads the libraries and makes `device`.
throng_result trg_dx_choose_device(trg_dx *dx, const throng_context_desc *options, throng_error *error);
// Reads the name and limits of `device`, or names what it lacks.
throng_result trg_dx_examine(trg_dx *dx, throng_error *error);
HRESULT trg_dx_find_adapter(const trg_dx *dx, IDXGIAdapter1 **found);

// buffers.c

throng_result trg_dx_create_buffer(trg_driver *driver, const trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error);
void trg_dx_destroy_buffer(trg_driver *driver, trg_driver_buffer *destroyed);
// These two reach from `offset` to the end of a buffer of `size` bytes, or as far as a view can.
HRESULT trg_dx_view_to_read(trg_dx *dx, ID3D11Resource *buffer, size_t size, size_t offset,
                            ID3D11ShaderResourceView **view);
HRESULT trg_dx_view_to_write(trg_dx *dx, ID3D11Resource *buffer, size_t size, size_t offset,
                             ID3D11UnorderedAccessView **view);
// Sends what the CPU wrote to a readable buffer. Comes before any other use of its resource.
void trg_dx_refresh(trg_dx *dx, trg_driver_span span);
// The span's buffer keeps the view.
throng_result trg_dx_view_of(trg_dx *dx, trg_driver_span span, trg_dx_view_kind kind, void **object,
                             throng_error *error);

// images.c

throng_result trg_dx_create_image(trg_driver *driver, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error);
void trg_dx_destroy_image(trg_driver *driver, trg_driver_image *destroyed);
// The first level alone, if it is multisampled; otherwise all of them.
HRESULT trg_dx_view_texture(const trg_dx *dx, ID3D11Texture2D *texture, DXGI_FORMAT format,
                            ID3D11ShaderResourceView **view);
throng_result trg_dx_sampler(trg_dx *dx, const trg_driver_binding *binding, ID3D11SamplerState **sampler,
                             throng_error *error);

// carriers.c

// One that no other call has taken at this stamp. `rows` is 1 for a buffer.
throng_result trg_dx_take(trg_dx *dx, trg_dx_carrier_kind kind, size_t row_bytes, size_t rows,
                          trg_dx_carrier **carrier, throng_error *error);
// One that was given the span in this submission, now taken again; or NULL.
trg_dx_carrier *trg_dx_retake(trg_dx *dx, trg_dx_carrier_kind kind, trg_driver_span span);
// Takes one of constants or storage, and fills it from plain memory.
throng_result trg_dx_carry(trg_dx *dx, trg_dx_carrier_kind kind, trg_driver_span span,
                           trg_dx_carrier **carrier, throng_error *error);
throng_result trg_dx_map(trg_dx *dx, ID3D11Resource *resource, D3D11_MAP type,
                         D3D11_MAPPED_SUBRESOURCE *mapped, throng_error *error);
// Once the slot has finished, trg_dx_deliver copies the carrier's rows to the memory of `to`.
void trg_dx_send_back(trg_dx *dx, trg_dx_slot *slot, trg_dx_carrier *carrier, trg_driver_span to,
                      size_t row_bytes);
throng_result trg_dx_deliver(trg_dx *dx, trg_dx_slot *slot, throng_error *error);
void trg_dx_trim_carriers(trg_dx *dx);
void trg_dx_free_carriers(trg_dx *dx);

// pipeline.c

throng_result trg_dx_create_pipeline(trg_driver *driver, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error);
void trg_dx_destroy_pipeline(trg_driver *driver, trg_driver_pipeline *destroyed);

// transfers.c. A command that fails has done nothing.

// From either kind of buffer. Neither may be the other.
void trg_dx_put(trg_dx *dx, ID3D11Resource *to, size_t offset, trg_driver_span from);
void trg_dx_copy_bytes(trg_dx *dx, ID3D11Resource *to, size_t to_offset, ID3D11Resource *from,
                       size_t from_offset, size_t size);
// These two stand around a write by the GPU. `back` is NULL unless the CPU must see the write.
throng_result trg_dx_before_write(trg_dx *dx, trg_driver_span span, trg_dx_carrier **back,
                                  throng_error *error);
void trg_dx_after_write(trg_dx *dx, trg_dx_slot *slot, trg_driver_span span, trg_dx_carrier *back);
throng_result trg_dx_copy(trg_dx *dx, trg_dx_slot *slot, const trg_copy_command *copy, throng_error *error);
throng_result trg_dx_zero(trg_dx *dx, trg_dx_slot *slot, trg_driver_span span, throng_error *error);
void trg_dx_write_texture(trg_dx *dx, const trg_write_texture_command *write);
throng_result trg_dx_read_target(trg_dx *dx, trg_dx_slot *slot, const trg_read_target_command *read,
                                 throng_error *error);
// All of its colour, with the samples averaged, to a texture of the same size.
void trg_dx_copy_color(trg_dx *dx, ID3D11Texture2D *to, const trg_dx_image *target);

// replay.c

// After a failure, the next call with the same list goes on from the command that failed.
throng_result trg_dx_replay(trg_dx *dx, const trg_submission *submission, throng_error *error);

// slots.c

throng_result trg_dx_submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error);
void trg_dx_write_time(trg_dx *dx, trg_dx_slot *slot, bool starts);
throng_result trg_dx_check_slot(trg_dx *dx, trg_dx_slot *slot, bool waits, throng_error *error);
void trg_dx_free_slot(trg_dx *dx, trg_dx_slot *slot);

// swap_chain.c

throng_result trg_dx_open_window(trg_dx *dx, throng_error *error);
// Gives the swap chain the target's size. The caller releases `picture`, which is the next to be shown.
throng_result trg_dx_next_picture(trg_dx *dx, const trg_driver_image *target, ID3D11Texture2D **picture,
                                  throng_error *error);

// debug.c. These do nothing without validation.

void trg_dx_complain(const trg_dx *dx, const char *format, ...) TRG_PRINTF(2, 3);
// The debug layer's messages so far are the host's.
void trg_dx_skip_messages(trg_dx *dx);
void trg_dx_report_messages(trg_dx *dx);

// checks.c: rules that not every Direct3D enforces aloud. These do nothing without validation either.

void trg_dx_check_view(const trg_dx *dx, ID3D11Resource *buffer, size_t offset, size_t size, bool written);
void trg_dx_check_map(const trg_dx *dx, ID3D11Resource *resource, D3D11_MAP type);
// `from` is NULL for plain memory.
void trg_dx_check_copy(const trg_dx *dx, ID3D11Resource *to, size_t to_offset, ID3D11Resource *from,
                       size_t from_offset, size_t size);
// Asks the device what is bound, just before a draw or dispatch.
void trg_dx_check_bound(const trg_dx *dx, const trg_dx_program *program);

#endif
