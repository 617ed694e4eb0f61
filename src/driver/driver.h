// The seam: all that a graphics API has to provide. Arguments are checked, barriers are placed and lifetimes
// are kept above it, so a driver only translates. A function that fails fills `error` and changes nothing.
#ifndef TRG_DRIVER_DRIVER_H
#define TRG_DRIVER_DRIVER_H

#include <throng/host.h>

#include "base/heap.h"
#include "driver/program.h"

enum {
    TRG_MAX_FRAMES_IN_FLIGHT = 8,
    TRG_MAX_SLOTS = TRG_MAX_FRAMES_IN_FLIGHT + 1, // one more is being recorded
};

// A driver's own records begin with these.

typedef struct trg_driver_buffer {
    uint64_t bytes; // of memory held
    void *mapped;   // NULL in device memory
    // Around what the CPU has written to a readable buffer, until a driver that keeps two copies has sent it.
    size_t written_begin, written_end;
} trg_driver_buffer;

typedef struct trg_driver_image {
    uint64_t bytes;
    uint32_t width, height; // a driver sets them only for an OpenGL host's texture
} trg_driver_image;

typedef struct trg_driver_pipeline {
    const trg_program *program;
} trg_driver_pipeline;

typedef enum trg_cpu_access {
    TRG_CPU_NONE,   // in device memory
    TRG_CPU_WRITES, // in system memory, which may be very slow to read
    TRG_CPU_READS,  // in cached system memory; the CPU may write too
} trg_cpu_access;

typedef struct trg_buffer_desc {
    size_t size;
    uint32_t uses; // trg_buffer_use
    trg_cpu_access access;
    throng_memory_kind kind;
} trg_buffer_desc;

// A texture is RGBA with 8 bits each. A target is that in sRGB, premultiplied, with float depth.
typedef struct trg_image_desc {
    uint32_t width, height;
    uint32_t levels, samples;
    bool srgb;
    bool target;
    bool data;           // the target also has two 32-bit unsigned integers a pixel, at output location 1
    bool depth_map;      // the target has its depth alone
    uint32_t depth_copy; // unless 0, it is a target of depth alone, in this `copy_format` of a host's target
} trg_image_desc;

// What a pipeline has to know of a target. It has no padding, as it is compared whole.
typedef struct trg_target_format {
    uint32_t samples, color_count;
    uint32_t colors[THRONG_MAX_COLOR_ATTACHMENTS], depth; // of a host's target: the API's own format codes
    uint32_t has_data;                                    // of a pipeline: it writes the data, unblended
    bool hosted;
    bool has_depth;
    bool reversed_depth; // nearer is greater and depth clears to 0; otherwise nearer is less, and it clears
                         // to 1
    bool encode_srgb;    // shaders and clear colours are already encoded, so store them as they are
} trg_target_format;

static inline trg_target_format trg_own_format(const trg_image_desc *desc) {
    return (trg_target_format){.samples = desc->samples,
                               .color_count = !desc->depth_map,
                               .has_data = desc->data,
                               .has_depth = true,
                               .reversed_depth = true};
}

// A host's target. It has no padding before `depth_range` either.
typedef struct trg_host_target {
    trg_target_format format;
    uint32_t width, height;
    uint32_t depth_bits;  // 16, 24, or 32 for float; 0 when dispatches cannot fetch its depth
    uint32_t copy_format; // unless 0, they fetch from a copy in this format
    // OpenGL alone. The target is the host's viewport, whose bottom left corner is at x, y.
    uint32_t framebuffer;
    int32_t x, y;
    // Direct3D alone, without references.
    void *color_views[THRONG_MAX_COLOR_ATTACHMENTS], *depth_view;
    float depth_range[2]; // rising; on every driver
    bool bottom_up;       // its first row is the lowest
} trg_host_target;

typedef struct trg_pipeline_desc {
    const trg_program *program;
    trg_draw_state state;     // zeroed for compute
    trg_target_format format; // of the targets that it draws into; zeroed for compute
} trg_pipeline_desc;

// From the first on. The target may have fewer.
static inline uint32_t trg_colors_written(const trg_pipeline_desc *desc) {
    return desc->state.color_off ? 0 : desc->program->output_count ? desc->program->output_count : 1;
}

typedef struct trg_submission {
    uint32_t slot;        // its last submission has finished, unless this one `continues`
    const char *commands; // see driver/commands.h; read during the call alone
    size_t command_bytes;
    uint32_t mark_count;           // of TRG_COMMAND_MARK
    const trg_driver_image *shown; // a target to show in the window afterwards; optional
    // Hosted alone. The slot's earlier submissions of this frame may be unfinished, and keep what they hold.
    // Polling and waiting then cover them all, and this one's `mark_count + 1` intervals are numbered after
    // theirs. The host's time between them is in no interval.
    bool continues;
    void *lent; // a Vulkan host's command buffer
} trg_submission;

typedef struct trg_driver_limits {
    uint64_t allocation_bytes;                    // of one buffer or image
    size_t constant_bytes, storage_bytes;         // of one binding
    size_t constant_alignment, storage_alignment; // powers of two, at most 256
    uint32_t draw_records;                        // in one call
} trg_driver_limits;

typedef struct trg_driver trg_driver;

typedef struct trg_driver_calls {
    // Every buffer, image and pipeline has been destroyed.
    void (*close)(trg_driver *driver);

    // An object is destroyed only once no unfinished submission uses it.
    throng_result (*create_buffer)(trg_driver *driver, const trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error);
    void (*destroy_buffer)(trg_driver *driver, trg_driver_buffer *buffer);
    throng_result (*create_image)(trg_driver *driver, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error);
    void (*destroy_image)(trg_driver *driver, trg_driver_image *image);
    throng_result (*create_pipeline)(trg_driver *driver, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error);
    void (*destroy_pipeline)(trg_driver *driver, trg_driver_pipeline *pipeline);

    // Submissions run in order. Adds the time spent waiting for the display to `wait_ms`.
    throng_result (*submit)(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error);
    // Once a slot's submission has finished, the CPU sees what it wrote to mapped memory.
    throng_result (*poll)(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error);
    throng_result (*wait)(trg_driver *driver, uint32_t slot, throng_error *error);
    // Waits for everything, or for the device to be lost.
    void (*drain)(trg_driver *driver);
    // GPU time in a finished submission, from mark `index - 1` (or its start) to mark `index` (or its end).
    double (*interval_ms)(trg_driver *driver, uint32_t slot, uint32_t index);
} trg_driver_calls;

// What a driver adds on a host's device. `native` points to what the API's public header takes:
//
//              Vulkan                  Direct3D                      OpenGL
//   target     throng_vulkan_target    throng_d3d11_views            throng_conventions, for what is current
//   texture    VkImageView             ID3D11ShaderResourceView *    uint32_t
//   buffer     trg_vulkan_buffer       ID3D11Buffer *                uint32_t
//
// Imports are destroyed like any image or buffer, which leaves the host's object alone. They hold 0 bytes. A
// submission sees all the host's earlier writes, and the host's later work sees the submission's. Every call
// of either table leaves an OpenGL or Direct3D host's state as it was.
typedef struct trg_host_calls {
    // Checks and describes it, cheaply and with no allocation. `target` comes zeroed.
    throng_result (*describe_target)(trg_driver *driver, const void *native, trg_host_target *target,
                                     throng_error *error);
    // Its passes never clear, and its colour is never read, copied or shown.
    throng_result (*import_target)(trg_driver *driver, const void *native, const trg_host_target *target,
                                   trg_driver_image **image, throng_error *error);
    // `srgb`: plain 8-bit values are to be decoded; see throng_opengl_import_texture.
    throng_result (*import_texture)(trg_driver *driver, const void *native, bool srgb,
                                    trg_driver_image **image, throng_error *error);
    // Sets the `size` and `uses` of `desc`.
    throng_result (*import_buffer)(trg_driver *driver, const void *native, trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error);
    void (*export_texture)(const trg_driver_image *texture, void *native);
    // Direct3D alone. Takes or gives back a target's references to its colour views. It starts without them.
    void (*hold_colors)(trg_driver_image *target, bool held);
} trg_host_calls;

struct trg_driver {
    const trg_driver_calls *calls;
    const trg_host_calls *host; // NULL unless hosted
    bool host_submits; // `submit` needs `lent`, `poll` follows the host's word, and `wait` is never called
    throng_device_info info;
    trg_driver_limits limits;
    uint64_t spare_bytes[THRONG_PLACE_COUNT]; // held for buffers and images to come
};

// How to work a window's OpenGL context. `user` is the surface's.
typedef struct trg_opengl_window {
    bool (*make_current)(void *user, bool current);
    void (*(*find_function)(const char *name))(void);
    void (*set_vsync)(int on);
    void (*get_size)(void *user, int *width, int *height); // pixels
    void (*swap)(void *user);
} trg_opengl_window;

// A window to show pictures in.
typedef struct trg_window_surface {
    bool no_vsync;
    const char *const *vulkan_extensions; // of the instance
    uint32_t vulkan_extension_count;
    // Takes a VkInstance and a pointer to a VkSurfaceKHR, and returns a VkResult.
    int (*create_vulkan_surface)(void *user, void *instance, void *surface);
    const trg_opengl_window *opengl;
    void *win32_window; // an HWND, for Direct3D
    void *user;
} trg_window_surface;

typedef struct trg_driver_desc {
    const throng_context_desc *options;
    const trg_window_surface *surface; // NULL when headless
    uint32_t slot_count;
    trg_heap *heap; // outlives the driver
    void (*on_validation)(void *user, const char *message);
    void *user;
    // A throng_vulkan_host, a throng_opengl_loader (which may be NULL) or a trg_dx_host; NULL unless hosted.
    const void *host;
} trg_driver_desc;

throng_result trg_vulkan_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error);
throng_result trg_d3d11_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error);
throng_result trg_opengl_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error);

// As throng_list_devices, for at most 16 devices.
uint32_t trg_vulkan_list(throng_device_info *devices, uint32_t capacity);
uint32_t trg_d3d11_list(throng_device_info *devices, uint32_t capacity, bool software);
uint32_t trg_opengl_list(throng_device_info *devices, uint32_t capacity, bool software);

#endif
