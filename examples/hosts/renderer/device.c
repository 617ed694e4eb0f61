#include "device.h"

#include <stdio.h>
#include <stdlib.h>

void must(VkResult result, const char *call) {
    if (result >= 0)
        return;
    fprintf(stderr, "%s gave %d\n", call, result);
    exit(1);
}

app_device device_open(VkInstance instance, const VkPhysicalDeviceFeatures *features, bool presents) {
    app_device made = {0};
    uint32_t count = 1;
    MUST(vkEnumeratePhysicalDevices(instance, &count, &made.physical));
    must(count ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED, "looking for a device");
    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(made.physical, &count, families);
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (made.family + 1 < count && (families[made.family].queueFlags & both) != both)
        made.family++;
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = made.family, .queueCount = 1,
                                                        .pQueuePriorities = (float[]){1}},
        .enabledExtensionCount = presents,
        .ppEnabledExtensionNames = (const char *[]){VK_KHR_SWAPCHAIN_EXTENSION_NAME},
        .pEnabledFeatures = features};
    MUST(vkCreateDevice(made.physical, &info, NULL, &made.handle));
    vkGetDeviceQueue(made.handle, made.family, 0, &made.queue);
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, made.family};
    MUST(vkCreateCommandPool(made.handle, &pool, NULL, &made.pool));
    return made;
}

void device_close(const app_device *device) {
    vkDestroyCommandPool(device->handle, device->pool, NULL);
    vkDestroyDevice(device->handle, NULL);
}

void begin_commands(const app_device *device, VkCommandBuffer *commands) {
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = device->pool, .commandBufferCount = 1};
    if (!*commands)
        MUST(vkAllocateCommandBuffers(device->handle, &info, commands));
    MUST(vkBeginCommandBuffer(*commands,
                              &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
}

static VkDeviceMemory allocate(const app_device *device, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &offered);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (offered.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        info.memoryTypeIndex++;
    VkDeviceMemory memory;
    MUST(vkAllocateMemory(device->handle, &info, NULL, &memory));
    return memory;
}

static VkImageSubresourceRange whole(VkFormat format) {
    VkImageAspectFlags aspects = VK_IMAGE_ASPECT_COLOR_BIT;
    if (format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT)
        aspects = VK_IMAGE_ASPECT_DEPTH_BIT | (format > VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0U);
    return (VkImageSubresourceRange){aspects, 0, 1, 0, 1};
}

app_image image_wrap(const app_device *device, VkImage handle, VkFormat format) {
    app_image made = {handle, format};
    const VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                        .subresourceRange = whole(format)};
    MUST(vkCreateImageView(device->handle, &info, NULL, &made.view));
    return made;
}

app_image image_create(const app_device *device, VkFormat format, VkExtent2D size, uint32_t samples,
                       VkImageUsageFlags usage) {
    const VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {size.width, size.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = (VkSampleCountFlagBits)samples,
                                    .usage = usage};
    VkImage handle;
    MUST(vkCreateImage(device->handle, &info, NULL, &handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle, handle, &needs);
    VkDeviceMemory memory = allocate(device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    MUST(vkBindImageMemory(device->handle, handle, memory, 0));
    app_image made = image_wrap(device, handle, format);
    made.memory = memory;
    return made;
}

void image_destroy(const app_device *device, const app_image *image) {
    vkDestroyImageView(device->handle, image->view, NULL);
    if (image->memory)
        vkDestroyImage(device->handle, image->handle, NULL);
    vkFreeMemory(device->handle, image->memory, NULL);
}

void image_move(VkCommandBuffer commands, const app_image *image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          NULL,
                                          VK_ACCESS_MEMORY_WRITE_BIT,
                                          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                          from,
                                          to,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          image->handle,
                                          whole(image->format)};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands, all, all, 0, 0, NULL, 0, NULL, 1, &barrier);
}

app_buffer buffer_create(const app_device *device, size_t size, VkBufferUsageFlags usage) {
    app_buffer made;
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    MUST(vkCreateBuffer(device->handle, &info, NULL, &made.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, made.handle, &needs);
    made.memory =
        allocate(device, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    MUST(vkBindBufferMemory(device->handle, made.handle, made.memory, 0));
    MUST(vkMapMemory(device->handle, made.memory, 0, size, 0, &made.mapped));
    return made;
}

void buffer_destroy(const app_device *device, const app_buffer *buffer) {
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
}

void image_copy_out(VkCommandBuffer commands, const app_image *image, VkImageLayout layout, VkExtent2D size,
                    const app_buffer *to) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {size.width, size.height, 1}};
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    image_move(commands, image, layout, source);
    vkCmdCopyImageToBuffer(commands, image->handle, source, to->handle, 1, &region);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                         0, NULL, 0, NULL);
    image_move(commands, image, source, layout);
}
