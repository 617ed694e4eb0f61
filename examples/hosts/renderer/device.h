// The bottom of a small Vulkan renderer that knows nothing of Throng. Any failure ends the program.
#ifndef RENDERER_DEVICE_H
#define RENDERER_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#define MUST(call) must(call, #call)
void must(VkResult result, const char *call);

typedef struct app_device {
    VkPhysicalDevice physical;
    VkDevice handle;
    uint32_t family;
    VkQueue queue;
    VkCommandPool pool;
} app_device;

// The first device, and its first queue for graphics and compute.
app_device device_open(VkInstance instance, const VkPhysicalDeviceFeatures *features, bool presents);
void device_close(const app_device *device);

// Begins `*commands`, which is allocated first if it is null.
void begin_commands(const app_device *device, VkCommandBuffer *commands);

typedef struct app_image {
    VkImage handle;
    VkFormat format;
    VkImageView view;
    VkDeviceMemory memory; // null for a swapchain's
} app_image;

app_image image_create(const app_device *device, VkFormat format, VkExtent2D size, uint32_t samples,
                       VkImageUsageFlags usage);
app_image image_wrap(const app_device *device, VkImage handle, VkFormat format);
void image_destroy(const app_device *device, const app_image *image);

// Changes its layout, after everything earlier and before everything later.
void image_move(VkCommandBuffer commands, const app_image *image, VkImageLayout from, VkImageLayout to);

typedef struct app_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
} app_buffer;

app_buffer buffer_create(const app_device *device, size_t size, VkBufferUsageFlags usage);
void buffer_destroy(const app_device *device, const app_buffer *buffer);

// Copies a colour image, which is in `layout` before and after, for the CPU to read.
void image_copy_out(VkCommandBuffer commands, const app_image *image, VkImageLayout layout, VkExtent2D size,
                    const app_buffer *to);

#endif
