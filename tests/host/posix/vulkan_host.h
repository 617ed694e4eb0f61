// The Vulkan host's own state, for tests of what only Vulkan has.
#ifndef TEST_HOST_VULKAN_HOST_H
#define TEST_HOST_VULKAN_HOST_H

#include <throng/vulkan.h>

#include "host.h"
#include "renderer/painter.h"

enum {
    HOST_IMAGES = 2 // which take turns, as a swapchain's do
};

typedef struct vulkan_state {
    throng_vulkan_host described;
    VkDebugUtilsMessengerEXT messenger;
    uint32_t messages;
    app_device device;
    app_painter painter;
    app_image colors[HOST_IMAGES], depth, resolved, texture;
    VkImageView sampled_depth;
    VkFramebuffer framebuffers[HOST_IMAGES];
    throng_target targets[HOST_IMAGES];
    app_buffer pixels, reds;
    VkCommandBuffer commands;
    uint64_t frame; // being recorded; they go up in tens
    uint32_t image;
    throng_context *context;
} vulkan_state;

extern vulkan_state vulkan;

// Submits the command buffer, waits for it, and begins it again.
void vulkan_run(void);

// vulkan_sampler.c
throng_buffer vulkan_sample(throng_texture texture);
void vulkan_free_sampler(void);

#endif
