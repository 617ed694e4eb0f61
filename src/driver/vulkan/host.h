// How a Vulkan host's buffer crosses the seam.
#ifndef TRG_DRIVER_VULKAN_HOST_H
#define TRG_DRIVER_VULKAN_HOST_H

#include <throng/vulkan.h>

typedef struct trg_vulkan_buffer {
    VkBuffer handle;
    size_t size;
    VkBufferUsageFlags usage;
} trg_vulkan_buffer;

#endif
