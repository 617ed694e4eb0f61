// What the files of the Vulkan driver share.
#ifndef TRG_DRIVER_VULKAN_STATE_H
#define TRG_DRIVER_VULKAN_STATE_H

#include "base/error.h"
#include "driver/commands.h"
#include "driver/vulkan/functions.h"

#define TRG_VK_COLOR_FORMAT VK_FORMAT_R8G8B8A8_SRGB
#define TRG_VK_DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
#define TRG_VK_DATA_FORMAT VK_FORMAT_R32G32_UINT
#define TRG_VK_SAMPLING_STAGES                                                                               \
    (VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |                           \
     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT)

enum {
    TRG_VK_MAX_DEVICES = 64,
    TRG_VK_PASS_SHAPES = 6,
    TRG_VK_MAX_BINDINGS = TRG_MAX_CONSTANTS + TRG_MAX_STORAGE + TRG_MAX_TEXTURES,
};

typedef struct trg_vk_chunk trg_vk_chunk;
typedef struct trg_vk_swapchain trg_vk_swapchain;

// Zeroed, it holds nothing.
typedef struct trg_vk_memory {
    throng_vulkan_memory at;
    uint64_t size;
    trg_vk_chunk *chunk; // NULL when the host gave it
} trg_vk_memory;

typedef struct trg_vk_buffer {
    trg_driver_buffer base;
    VkBuffer handle;
    trg_vk_memory memory;
    bool imported;
} trg_vk_buffer;

typedef struct trg_vk_plane {
    VkImage handle; // null when the view is the host's
    VkImageView view;
    VkImageView stored_view; // of an sRGB plane, without decoding
    trg_vk_memory memory;
} trg_vk_plane;

// Between commands, a texture is in the layout for sampling and a target in those for drawing.
typedef struct trg_vk_image {
    trg_driver_image base;
    trg_image_desc desc;
    trg_vk_plane color, depth, data;
    trg_vk_plane resolved;                      // of a multisampled target
    VkFramebuffer framebuffers[TRG_PASS_KINDS]; // a host's target and a depth map have the linear one alone
    trg_target_format format;                   // of a target
    VkRenderPass host_pass;
    VkRenderPass to_fetched, from_fetched; // empty; they change the layout of a depth that is only a view
} trg_vk_image;

typedef struct trg_vk_pipeline {
    trg_driver_pipeline base;
    VkPipeline handle;
    VkPipelineLayout layout;
    VkDescriptorSetLayout set_layout;
    VkRenderPass host_pass; // compatible with every host's target of its format
} trg_vk_pipeline;

// What one frame's submissions hold until they have finished.
typedef struct trg_vk_slot {
    VkCommandPool command_pool;
    VkCommandBuffer commands;        // on a host's device, the one lent last
    VkCommandBuffer window_commands; // they differ from frame to frame, with the window's image
    VkFence fence;
    char *list;                   // what `commands` was recorded from
    size_t list_bytes;            // 0 when `commands` cannot run again
    const trg_vk_pipeline *bound; // while recording
    const trg_vk_image *target;   // of the open pass
    VkDescriptorPool *set_pools;
    uint32_t set_pool_count, sets_used;
    VkDescriptorSet *sets; // one for each BIND of the list being recorded
    VkQueryPool *query_pools;
    uint32_t query_pool_count, query_count;
    uint64_t *ticks;
    uint32_t *interval_starts; // the query that begins each; the next one ends it
    uint32_t interval_count;
} trg_vk_slot;

typedef struct trg_vk_choice {
    VkPhysicalDevice device;
    uint32_t queue_family;
    uint32_t timestamp_bits;
    throng_device_info info;
    int rank; // higher is better
    bool integrated;
} trg_vk_choice;

typedef struct trg_vk {
    trg_driver base;
    trg_vk_functions fn;
    trg_heap *heap;
    throng_vulkan_desc host;
    void (*on_validation)(void *user, const char *message);
    void *user;

    void *library;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface;
    bool no_vsync;

    trg_vk_choice physical;
    VkPhysicalDeviceMemoryProperties memory_properties;
    double ms_per_tick;
    float anisotropy;
    VkSampleCountFlags sample_counts;
    VkPhysicalDeviceFeatures features; // those enabled
    bool lists_formats;                // VK_KHR_image_format_list is enabled
    VkDevice device;
    VkQueue queue;
    VkRenderPass passes[TRG_VK_PASS_SHAPES][2]; // by whether it clears
    VkSampler samplers[TRG_SAMPLER_COUNT + 1];  // the last compares
    trg_vk_chunk *chunks;
    trg_vk_slot slots[TRG_MAX_SLOTS];
    trg_vk_swapchain *swapchain;
} trg_vk;

// result.c

// Fills `error` for a Vulkan call that failed, and returns its code.
throng_result trg_vk_failure(VkResult result, const char *doing, throng_error *error);

// Returns from the function when the Vulkan call fails. `doing` is such as "creating a buffer".
#define TRG_VK_TRY(call, doing, error)                                                                       \
    do {                                                                                                     \
        const VkResult trg_vk_tried = (call);                                                                \
        if (trg_vk_tried < 0)                                                                                \
            return trg_vk_failure(trg_vk_tried, (doing), (error));                                           \
    } while (0)

// Creates a Vk<type> in `handle`, which a failure leaves alone; Vulkan itself does not promise that.
#define TRG_VK_CREATE(vk, type, info, handle, doing, error)                                                  \
    do {                                                                                                     \
        Vk##type trg_vk_made = VK_NULL_HANDLE;                                                               \
        TRG_VK_TRY((vk)->fn.Create##type((vk)->device, (info), NULL, &trg_vk_made), doing, error);           \
        (handle) = trg_vk_made;                                                                              \
    } while (0)

// instance.c

// After a failure too, trg_vk_close_instance frees what was made. `surface` may be NULL.
throng_result trg_vk_open_instance(trg_vk *vk, bool validate, const trg_window_surface *surface,
                                   throng_error *error);
throng_result trg_vk_borrow_instance(trg_vk *vk, VkInstance instance, throng_error *error);
void trg_vk_close_instance(trg_vk *vk);

// choice.c

// The best usable device whose name holds `name`, which may be NULL.
throng_result trg_vk_choose_device(trg_vk *vk, const char *name, throng_error *error);

// Fails unless the host's device is usable as it was created.
throng_result trg_vk_accept_device(trg_vk *vk, const throng_vulkan_host *host, throng_error *error);

// host.c

extern const trg_host_calls trg_vk_host_calls;

// `before` and `after` have the layouts of the colours and then of depth. NULL, or 0 for one, means the
// optimal.
throng_result trg_vk_create_host_pass(trg_vk *vk, const trg_target_format *format,
                                      const VkImageLayout *before, const VkImageLayout *after,
                                      VkRenderPass *pass, throng_error *error);
bool trg_vk_blends(const trg_vk *vk, VkFormat format);

// memory.c

throng_result trg_vk_allocate(trg_vk *vk, VkMemoryRequirements requirements, trg_cpu_access access,
                              throng_memory_kind kind, bool image, trg_vk_memory *memory,
                              throng_error *error);
void trg_vk_release(trg_vk *vk, const trg_vk_memory *memory);

// resources.c

VkBufferUsageFlags trg_vk_usage_of(uint32_t uses);

throng_result trg_vk_create_buffer(trg_driver *driver, const trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error);
void trg_vk_destroy_buffer(trg_driver *driver, trg_driver_buffer *buffer);
throng_result trg_vk_create_image(trg_driver *driver, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error);
void trg_vk_destroy_image(trg_driver *driver, trg_driver_image *image);

static inline VkBuffer trg_vk_handle_of(trg_driver_span span) {
    return ((const trg_vk_buffer *)span.buffer)->handle;
}

// passes.c

throng_result trg_vk_create_passes(trg_vk *vk, throng_error *error);

// Of a target of our own. Its attachments are colour, depth and data, as far as it has them.
VkRenderPass trg_vk_pass(const trg_vk *vk, const trg_target_format *format, trg_pass_kind kind, bool clears);

// pipeline.c

throng_result trg_vk_create_pipeline(trg_driver *driver, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error);
void trg_vk_destroy_pipeline(trg_driver *driver, trg_driver_pipeline *pipeline);

// descriptors.c

throng_result trg_vk_create_set_layout(trg_vk *vk, trg_vk_pipeline *pipeline, throng_error *error);
// Fills `slot->sets`. It comes before recording, which then cannot fail halfway through a host's buffer.
throng_result trg_vk_write_sets(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission,
                                throng_error *error);
void trg_vk_bind(trg_vk *vk, trg_vk_slot *slot, const trg_bind_command *bind, VkDescriptorSet set);
void trg_vk_reset_sets(trg_vk *vk, trg_vk_slot *slot);

// transfers.c

typedef enum trg_vk_image_state {
    TRG_VK_UNUSED,
    TRG_VK_OUTDATED, // anything may still be sampling it
    TRG_VK_SAMPLED,
    TRG_VK_DRAWN_TO,
    TRG_VK_DEPTH_TESTED,
    TRG_VK_DEPTH_FETCHED,
    TRG_VK_COPIED_FROM,
    TRG_VK_COPIED_TO,
    TRG_VK_SHOWN,
} trg_vk_image_state;

void trg_vk_transition(trg_vk *vk, VkCommandBuffer commands, VkImage image, trg_vk_image_state from,
                       trg_vk_image_state to);

// Gives a single-sampled image of the target's colour to copy from, until trg_vk_end_reading.
VkImage trg_vk_begin_reading(trg_vk *vk, VkCommandBuffer commands, const trg_vk_image *target);
void trg_vk_end_reading(trg_vk *vk, VkCommandBuffer commands, const trg_vk_image *target);

void trg_vk_write_texture(trg_vk *vk, VkCommandBuffer commands, const trg_write_texture_command *write);
void trg_vk_read_target(trg_vk *vk, VkCommandBuffer commands, const trg_read_target_command *read);
void trg_vk_capture(trg_vk *vk, VkCommandBuffer commands, const trg_capture_command *capture);
void trg_vk_turn_depth(trg_vk *vk, VkCommandBuffer commands, const trg_depth_command *command);

// replay.c

// Records the list into the slot's command buffer, which has begun.
void trg_vk_replay(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission);

// slots.c

throng_result trg_vk_create_slot(trg_vk *vk, trg_vk_slot *slot, throng_error *error);
void trg_vk_destroy_slot(trg_vk *vk, trg_vk_slot *slot);
// Comes with the destruction of anything that a list can name, as a new one may take its address.
void trg_vk_forget_lists(trg_vk *vk);
throng_result trg_vk_begin_commands(trg_vk *vk, VkCommandBuffer commands, throng_error *error);
void trg_vk_begin_interval(trg_vk *vk, trg_vk_slot *slot);
throng_result trg_vk_submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error);
throng_result trg_vk_poll(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error);
throng_result trg_vk_wait(trg_driver *driver, uint32_t slot, throng_error *error);
double trg_vk_interval_ms(trg_driver *driver, uint32_t slot, uint32_t index);

// swapchain.c

// Records a copy of the target to the window's next image in the slot's `window_commands`, and adds those and
// their semaphores to `submit`. It does neither while the window has no image to give.
throng_result trg_vk_copy_to_window(trg_vk *vk, uint32_t slot, const trg_vk_image *target,
                                    VkSubmitInfo *submit, throng_error *error);
// Follows a submission with those semaphores. A failure surfaces when the next picture is shown.
void trg_vk_present(trg_vk *vk);
void trg_vk_destroy_swapchain(trg_vk *vk);

#endif
