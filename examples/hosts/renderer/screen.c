#include "screen.h"

#include <GLFW/glfw3.h>

static void create_swapchain(app_screen *screen) {
    const app_device *device = &screen->device;
    VkSurfaceCapabilitiesKHR offered;
    MUST(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->physical, screen->surface, &offered));
    const VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = screen->surface,
                                           .minImageCount = offered.minImageCount,
                                           .imageFormat = SCREEN_FORMAT,
                                           .imageExtent = screen->painter.size,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                           .preTransform = offered.currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    MUST(vkCreateSwapchainKHR(device->handle, &info, NULL, &screen->swapchain));
    VkImage handles[SCREEN_MAX_IMAGES];
    MUST(vkGetSwapchainImagesKHR(device->handle, screen->swapchain, &screen->image_count, NULL));
    must(screen->image_count > SCREEN_MAX_IMAGES ? VK_ERROR_TOO_MANY_OBJECTS : VK_SUCCESS, "the swapchain");
    MUST(vkGetSwapchainImagesKHR(device->handle, screen->swapchain, &screen->image_count, handles));
    const VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
    for (uint32_t i = 0; i < screen->image_count; i++) {
        screen->images[i] = image_wrap(device, handles[i], SCREEN_FORMAT);
        screen->framebuffers[i] =
            painter_framebuffer(&screen->painter, device, &screen->images[i], &screen->depth);
        MUST(vkCreateSemaphore(device->handle, &semaphore, NULL, &screen->drawn[i]));
    }
    for (int i = 0; i < SCREEN_FRAMES; i++) {
        MUST(vkCreateSemaphore(device->handle, &semaphore, NULL, &screen->acquired[i]));
        MUST(vkCreateFence(device->handle, &fence, NULL, &screen->fences[i]));
    }
}

void screen_open(app_screen *screen, VkExtent2D size, uint32_t api_version,
                 const VkPhysicalDeviceFeatures *features) {
    *screen = (app_screen){.painter = {size, SCREEN_FORMAT, VK_FORMAT_D32_SFLOAT,
                                       VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, .samples = 1}};
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    screen->window = glfwCreateWindow((int)size.width, (int)size.height, "Throng in Vulkan", NULL, NULL);
    must(screen->window ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED, "opening a window");
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                                          .apiVersion = api_version}};
    info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
    MUST(vkCreateInstance(&info, NULL, &screen->instance));
    MUST(glfwCreateWindowSurface(screen->instance, screen->window, NULL, &screen->surface));
    screen->device = device_open(screen->instance, features, true);
    painter_start(&screen->painter, &screen->device);
    screen->depth = image_create(&screen->device, screen->painter.depth_format, size, 1,
                                 VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    create_swapchain(screen);
}

void screen_close(const app_screen *screen) {
    const app_device *device = &screen->device;
    for (uint32_t i = 0; i < screen->image_count; i++) {
        vkDestroyFramebuffer(device->handle, screen->framebuffers[i], NULL);
        vkDestroySemaphore(device->handle, screen->drawn[i], NULL);
        image_destroy(device, &screen->images[i]);
    }
    for (int i = 0; i < SCREEN_FRAMES; i++) {
        vkDestroySemaphore(device->handle, screen->acquired[i], NULL);
        vkDestroyFence(device->handle, screen->fences[i], NULL);
    }
    image_destroy(device, &screen->depth);
    painter_stop(&screen->painter, device);
    vkDestroySwapchainKHR(device->handle, screen->swapchain, NULL);
    device_close(device);
    vkDestroySurfaceKHR(screen->instance, screen->surface, NULL);
    vkDestroyInstance(screen->instance, NULL);
    glfwTerminate();
}

bool screen_is_open(const app_screen *screen) {
    glfwPollEvents();
    return !glfwWindowShouldClose(screen->window);
}

VkCommandBuffer screen_begin(app_screen *screen) {
    VkDevice device = screen->device.handle;
    const uint32_t slot = screen->slot = (screen->slot + 1) % SCREEN_FRAMES;
    MUST(vkWaitForFences(device, 1, &screen->fences[slot], VK_TRUE, UINT64_MAX));
    MUST(vkResetFences(device, 1, &screen->fences[slot]));
    MUST(vkAcquireNextImageKHR(device, screen->swapchain, UINT64_MAX, screen->acquired[slot], VK_NULL_HANDLE,
                               &screen->image));
    begin_commands(&screen->device, &screen->commands[slot]);
    VkCommandBuffer commands = screen->commands[slot];
    image_move(commands, &screen->images[screen->image], VK_IMAGE_LAYOUT_UNDEFINED,
               VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    image_move(commands, &screen->depth, VK_IMAGE_LAYOUT_UNDEFINED,
               VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    return commands;
}

static void present(app_screen *screen) {
    const uint32_t slot = screen->slot;
    const VkSemaphore *drawn = &screen->drawn[screen->image];
    MUST(vkEndCommandBuffer(screen->commands[slot]));
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 NULL,
                                 1,
                                 &screen->acquired[slot],
                                 (VkPipelineStageFlags[]){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT},
                                 1,
                                 &screen->commands[slot],
                                 1,
                                 drawn};
    MUST(vkQueueSubmit(screen->device.queue, 1, &submit, screen->fences[slot]));
    const VkPresentInfoKHR shown = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, drawn, 1, &screen->swapchain, &screen->image};
    MUST(vkQueuePresentKHR(screen->device.queue, &shown));
}

void screen_end(app_screen *screen, uint8_t *pixels) {
    if (!pixels) {
        present(screen);
        return;
    }
    const VkExtent2D size = screen->painter.size;
    const size_t bytes = (size_t)4 * size.width * size.height;
    const app_buffer copy = buffer_create(&screen->device, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    image_copy_out(screen->commands[screen->slot], &screen->images[screen->image],
                   VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, size, &copy);
    present(screen);
    MUST(vkDeviceWaitIdle(screen->device.handle));
    for (size_t i = 0; i < bytes; i++)
        pixels[i] = ((const uint8_t *)copy.mapped)[i % 2 ? i : i ^ 2]; // swaps blue and red
    buffer_destroy(&screen->device, &copy);
}
