// The renderer's window of a fixed size, its swapchain and its frames.
#ifndef RENDERER_SCREEN_H
#define RENDERER_SCREEN_H

#include "painter.h"

#define SCREEN_FORMAT VK_FORMAT_B8G8R8A8_UNORM

enum {
    SCREEN_FRAMES = 2, // in flight
    SCREEN_MAX_IMAGES = 8,
};

typedef struct app_screen {
    struct GLFWwindow *window;
    VkInstance instance;
    VkSurfaceKHR surface;
    app_device device;
    app_painter painter;
    VkSwapchainKHR swapchain;
    uint32_t image_count, image; // the one being drawn
    app_image images[SCREEN_MAX_IMAGES], depth;
    VkFramebuffer framebuffers[SCREEN_MAX_IMAGES];
    VkSemaphore drawn[SCREEN_MAX_IMAGES], acquired[SCREEN_FRAMES];
    VkCommandBuffer commands[SCREEN_FRAMES];
    VkFence fences[SCREEN_FRAMES];
    uint32_t slot;
} app_screen;

void screen_open(app_screen *screen, VkExtent2D size, uint32_t api_version,
                 const VkPhysicalDeviceFeatures *features);
void screen_close(const app_screen *screen); // the device is idle
bool screen_is_open(const app_screen *screen);

// Takes the next image, and puts it in VK_IMAGE_LAYOUT_PRESENT_SRC_KHR.
VkCommandBuffer screen_begin(app_screen *screen);

// Submits and presents. `pixels` is optional, and receives the picture as RGBA.
void screen_end(app_screen *screen, uint8_t *pixels);

#endif
