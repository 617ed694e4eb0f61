// The seam: all that a graphics API has to provide. Arguments are checked, barriers are placed and lifetimes
// are kept above it, so a driver only translates. A function that fails fills `error` and changes nothing.
#ifndef TRG_DRIVER_DRIVER_H
#define TRG_DRIVER_DRIVER_H

#include <throng/context.h>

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
} trg_driver_buffer;

typedef struct trg_driver_image {
    uint64_t bytes;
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
} trg_image_desc;

typedef struct trg_pipeline_desc {
    const trg_program *program;
    trg_draw_state state; // zeroed for compute
    uint32_t samples;     // of the targets that it draws into; 0 for compute
} trg_pipeline_desc;

typedef struct trg_submission {
    uint32_t slot;        // its last submission has finished
    const char *commands; // see driver/commands.h; read during the call alone
    size_t command_bytes;
    uint32_t mark_count;           // of TRG_COMMAND_MARK
    const trg_driver_image *shown; // a target to show in the window afterwards; optional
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

struct trg_driver {
    const trg_driver_calls *calls;
    throng_device_info info;
    trg_driver_limits limits;
    uint64_t spare_bytes[THRONG_PLACE_COUNT]; // held for buffers and images to come
};

// A window to show pictures in.
typedef struct trg_surface {
    bool no_vsync;
    const char *const *vulkan_extensions; // of the instance
    uint32_t vulkan_extension_count;
    // Takes a VkInstance and a pointer to a VkSurfaceKHR, and returns a VkResult.
    int (*create_vulkan_surface)(void *user, void *instance, void *surface);
    void *user;
} trg_surface;

typedef struct trg_driver_desc {
    const throng_context_desc *options;
    const trg_surface *surface; // NULL when headless
    uint32_t slot_count;
    trg_heap *heap; // outlives the driver
    void (*on_validation)(void *user, const char *message);
    void *user;
} trg_driver_desc;

throng_result trg_vulkan_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error);

// As throng_list_devices.
uint32_t trg_vulkan_list(throng_device_info *devices, uint32_t capacity);

#endif
