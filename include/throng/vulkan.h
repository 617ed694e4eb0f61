// Options of the Vulkan driver, and drawing inside a program that has its own Vulkan device. This is the only
// header that needs Vulkan's own.
#ifndef THRONG_VULKAN_H
#define THRONG_VULKAN_H

#include <throng/buffer.h>
#include <throng/host.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

// The memory that one buffer or image needs.
typedef struct throng_vulkan_request {
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkMemoryRequirements requirements;
    uint32_t memory_type; // Throng's choice; any allowed type with the same property flags serves too
    bool image;           // with optimal tiling, so mind bufferImageGranularity
    throng_memory_kind kind;
    throng_memory_place place; // THRONG_PLACE_SYSTEM memory must be mapped
} throng_vulkan_request;

typedef struct throng_vulkan_memory {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; // the address of `offset`, valid until release; only for THRONG_PLACE_SYSTEM
    void *tag;    // the host's own, handed back on release
} throng_vulkan_memory;

typedef struct throng_vulkan_desc {
    // Takes the place of the system's Vulkan loader. Optional.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    // Take over the memory of every buffer and image. Set both or neither. `release` is called once the GPU
    // has finished with the memory.
    VkResult (*allocate)(void *user, const throng_vulkan_request *request, throng_vulkan_memory *memory);
    void (*release)(void *user, VkDevice device, const throng_vulkan_memory *memory);
    void *user;
} throng_vulkan_desc;

// Hosting. Throng records into command buffers that the host lends it. It never submits and never waits.

// What the host's device must be created with. No extension is needed.
typedef struct throng_vulkan_needs {
    uint32_t api_version; // the least, of the instance too
    VkQueueFlags queue_flags;
    VkPhysicalDeviceFeatures features;
} throng_vulkan_needs;

throng_vulkan_needs throng_vulkan_required(void);

typedef struct throng_vulkan_host {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family; // of the one queue that runs the lent command buffers
    // Those that `device` was created with. Throng also uses samplerAnisotropy when it is on, and needs
    // independentBlend for a target of several colours, and to draw blended models into one with data.
    VkPhysicalDeviceFeatures features;
} throng_vulkan_host;

// A context on the host's device. `desc` may be NULL; its `driver`, `device` and `validate` are ignored, and
// `frames_in_flight` defaults to 8. A device that lacks a feature is refused with THRONG_ERROR_UNSUPPORTED
// and its name. Returns NULL on failure. Destroy the context once the GPU has finished all its frames.
throng_context *throng_vulkan_attach(const throng_vulkan_host *host, const throng_context_desc *desc,
                                     throng_error *error);

// Records all that was asked for so far into `commands`, a primary command buffer that is recording outside
// any render pass, with barriers against everything before and after it. The host then binds its pipelines,
// descriptor sets, buffers and dynamic state again. Lent buffers must each run once, in the order lent.
throng_result throng_vulkan_flush(throng_context *context, VkCommandBuffer commands);

// Flushes, and takes the place of throng_frame_end. `frame` is the host's own number for it, greater each
// time. Fails with THRONG_ERROR_LIMIT while `frames_in_flight` earlier frames are not reported finished.
throng_result throng_vulkan_frame_end(throng_context *context, VkCommandBuffer commands, uint64_t frame);

// Reports that the GPU has finished the frames numbered up to `frame`. Their memory is reused, their
// read-backs are delivered and their statistics appear.
throng_result throng_vulkan_finished(throng_context *context, uint64_t frame);

// The host's objects stay the host's. They must outlive their handles, the models that use them and the
// frames that drew with them.

typedef struct throng_vulkan_attachment {
    VkImageView view; // null: absent
    VkFormat format;
    VkImageLayout layout; // before and after each flush; default: the optimal one for an attachment
} throng_vulkan_attachment;

typedef struct throng_vulkan_target {
    uint32_t width, height;
    VkSampleCountFlagBits samples;                                 // default 1; the host resolves them
    throng_vulkan_attachment colors[THRONG_MAX_COLOR_ATTACHMENTS]; // from the first, without gaps
    throng_vulkan_attachment depth;                                // its stencil is left as it is
    throng_conventions conventions;
    // Turns on occlusion culling, against the host's geometry too. A 2D view of the depth aspect alone of
    // `depth`, whose image has VK_IMAGE_USAGE_SAMPLED_BIT; without stencil, `depth.view` itself. Optional.
    VkImageView sampled_depth;
} throng_vulkan_target;

// A target that keeps what the host drew, for throng_target_use. Import each image of a swapchain once.
throng_target throng_vulkan_import_target(throng_context *context, const throng_vulkan_target *target);

// A 2D view that is in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL at each flush. Sampling must give linear
// values, so give colours an sRGB or float view.
throng_texture throng_vulkan_import_texture(throng_context *context, VkImageView view, uint32_t width,
                                            uint32_t height);

// The first `size` bytes of a buffer that was created with `usage`. Feeds, arrays and streams with a `step`
// above 1 need VK_BUFFER_USAGE_STORAGE_BUFFER_BIT.
throng_buffer throng_vulkan_import_buffer(throng_context *context, VkBuffer buffer, size_t size,
                                          VkBufferUsageFlags usage);

// The view of a texture, in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL after the next flush; null on failure.
// It lasts until the frame in which the handle is destroyed has finished.
VkImageView throng_vulkan_texture_view(throng_context *context, throng_texture texture);

#ifdef __cplusplus
}
#endif
#endif
