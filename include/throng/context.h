// The context: one GPU device, its frames and its memory. Use a context, and all that was made from it, from
// one thread at a time. Separate contexts share nothing.
#ifndef THRONG_CONTEXT_H
#define THRONG_CONTEXT_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_context throng_context;
struct throng_vulkan_desc; // <throng/vulkan.h>

typedef enum throng_driver {
    THRONG_DRIVER_AUTO = 0, // the one that the variable THRONG_DRIVER names, else the best one that works
    THRONG_DRIVER_VULKAN,
    THRONG_DRIVER_OPENGL,
    THRONG_DRIVER_D3D11, // on Windows
} throng_driver;

typedef struct throng_context_desc {
    throng_driver driver;
    const char *device;        // part of a device's name; default: a real GPU, else a software one
    uint32_t frames_in_flight; // frames that the GPU may lag behind, 1 to 8; default 2
    size_t ring_block_bytes;   // size of each block of the upload ring, 64 KiB to 1 GiB; default 4 MiB
    uint32_t threads;          // threads that share CPU culling, the caller's included, to 64; default 1
    bool validate;             // run the graphics API's checks; Vulkan's layer must be installed
    size_t impostor_bytes;     // GPU memory for all impostors, past which models get none; default 256 MiB
    throng_allocator allocator;
    // Hears every failed call, and every validation message (as THRONG_ERROR_ARGUMENT, after "validation: ").
    void (*on_error)(void *user, const throng_error *error);
    void *user;
    const struct throng_vulkan_desc *vulkan; // makes THRONG_DRIVER_AUTO mean Vulkan
} throng_context_desc;

// `desc` may be NULL. Returns NULL on failure.
throng_context *throng_context_create(const throng_context_desc *desc, throng_error *error);

// Waits for the GPU, then frees the context and everything that was made from it. NULL is allowed.
void throng_context_destroy(throng_context *context);

// The most recent failure of a call on this context or its objects. Owned by the context.
const throng_error *throng_last_error(const throng_context *context);

typedef struct throng_device_info {
    throng_driver driver;
    char name[256];
    bool software;
    uint32_t max_texture_size; // pixels a side, for targets too
} throng_device_info;

throng_device_info throng_context_device(const throng_context *context);

// Writes up to `capacity` usable devices, best first, and returns how many there are.
uint32_t throng_list_devices(throng_device_info *devices, uint32_t capacity);

// Such as "vulkan". The string is static.
const char *throng_driver_name(throng_driver driver);

// Sends what was recorded to the GPU and starts the next frame. It waits only when the GPU is
// `frames_in_flight` frames behind. The callbacks of finished read-backs run here.
throng_result throng_frame_end(throng_context *context);

// Ends the frame if anything was recorded, waits for every frame, and delivers every read-back.
throng_result throng_finish(throng_context *context);

enum {
    THRONG_MAX_PASSES = 16
};

typedef struct throng_pass_time {
    const char *name; // static, such as "cull" or "opaque"
    double gpu_ms;    // summed over the frame's passes of this name
} throng_pass_time;

// Counts are summed over all of a frame's draws, so an instance seen by two cameras counts twice.
typedef struct throng_stats {
    uint64_t frame;     // counted from 1; 0 until one has finished
    uint64_t instances; // meshes, sprites, particles and line segments, hidden ones included
    uint64_t visible;   // left after culling
    uint64_t triangles;
    uint64_t draw_calls; // calls to the graphics API; one indirect call covers all levels of a material
    uint64_t uploaded_bytes;
    double cpu_ms;  // spent in draws and throng_frame_end, without wait_ms and read-back callbacks
    double wait_ms; // spent waiting for the GPU or the display
    double gpu_ms;
    uint32_t pass_count;
    throng_pass_time passes[THRONG_MAX_PASSES];
} throng_stats;

// The newest frame that the GPU has finished. Never waits.
throng_stats throng_frame_stats(const throng_context *context);

typedef enum throng_memory_kind {
    THRONG_MEMORY_INSTANCES, // scenes
    THRONG_MEMORY_GEOMETRY,  // models
    THRONG_MEMORY_TEXTURES,
    THRONG_MEMORY_TARGETS,
    THRONG_MEMORY_BUFFERS,  // explicit buffers
    THRONG_MEMORY_RING,     // the upload ring
    THRONG_MEMORY_READBACK, // results on their way to the caller
    THRONG_MEMORY_OTHER,    // command lists, records, and GPU memory held in reserve
    THRONG_MEMORY_KIND_COUNT
} throng_memory_kind;

typedef enum throng_memory_place {
    THRONG_PLACE_CPU,    // the heap
    THRONG_PLACE_SYSTEM, // system memory that the GPU can reach
    THRONG_PLACE_DEVICE, // the GPU's own memory
    THRONG_PLACE_COUNT
} throng_memory_place;

typedef struct throng_memory {
    uint64_t bytes[THRONG_PLACE_COUNT][THRONG_MEMORY_KIND_COUNT];
    uint64_t total[THRONG_PLACE_COUNT];
} throng_memory;

// Bytes held now, including those that wait for a frame to finish before they are freed.
throng_memory throng_memory_usage(const throng_context *context);

#ifdef __cplusplus
}
#endif
#endif
