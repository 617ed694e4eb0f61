// Options of the Vulkan driver. This is the only header that needs Vulkan's own.
#ifndef THRONG_VULKAN_H
#define THRONG_VULKAN_H

#include <throng/context.h>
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

#ifdef __cplusplus
}
#endif
#endif
