// Shows a target in the window. The swapchain is rebuilt whenever it no longer fits.
#include "driver/vulkan/state.h"

enum {
    MAX_IMAGES = 16,
    MAX_FORMATS = 256,
    MAX_MODES = 16,
};

struct trg_vk_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent;
    VkExtent2D target_extent; // what it was built for
    bool stale;
    VkImage images[MAX_IMAGES];
    VkSemaphore copied[MAX_IMAGES]; // by image, as only acquiring it again shows that its last wait is over
    VkSemaphore acquired[TRG_MAX_SLOTS];
    bool holds_image; // stays set when a submission fails, for the next try
    uint32_t image, image_slot;
};

static void destroy_chain(trg_vk *vk, trg_vk_swapchain *chain) {
    vk->fn.DestroySwapchainKHR(vk->device, chain->handle, NULL);
    for (size_t i = 0; i < TRG_COUNT(chain->copied); i++)
        vk->fn.DestroySemaphore(vk->device, chain->copied[i], NULL);
    for (size_t i = 0; i < TRG_COUNT(chain->acquired); i++)
        vk->fn.DestroySemaphore(vk->device, chain->acquired[i], NULL);
    trg_free(vk->heap, chain);
}

void trg_vk_destroy_swapchain(trg_vk *vk) {
    if (vk->swapchain)
        destroy_chain(vk, vk->swapchain);
    vk->swapchain = NULL;
}

static throng_result choose_format(const trg_vk *vk, VkFormat *format, throng_error *error) {
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    TRG_VK_TRY(vk->fn.GetPhysicalDeviceSurfaceFormatsKHR(vk->physical.device, vk->surface, &count, formats),
               "asking for the window's formats", error);
    for (uint32_t i = 0; i < count; i++) {
        *format = formats[i].format;
        if ((*format == VK_FORMAT_B8G8R8A8_SRGB || *format == VK_FORMAT_R8G8B8A8_SRGB) &&
            formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
            return THRONG_OK;
    }
    return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "the window offers no 8-bit sRGB format");
}

static VkPresentModeKHR choose_mode(const trg_vk *vk) {
    VkPresentModeKHR modes[MAX_MODES];
    uint32_t count = MAX_MODES;
    VkPresentModeKHR best = VK_PRESENT_MODE_FIFO_KHR;
    if (!vk->no_vsync ||
        vk->fn.GetPhysicalDeviceSurfacePresentModesKHR(vk->physical.device, vk->surface, &count, modes) < 0)
        return best;
    for (uint32_t i = 0; i < count && best != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || modes[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            best = modes[i];
    return best;
}

// Some window systems leave the size to the program.
static VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR *surface, VkExtent2D wanted) {
    if (surface->currentExtent.width != UINT32_MAX)
        return surface->currentExtent;
    const VkExtent2D low = surface->minImageExtent, high = surface->maxImageExtent;
    return (VkExtent2D){TRG_MIN(TRG_MAX(wanted.width, low.width), high.width),
                        TRG_MIN(TRG_MAX(wanted.height, low.height), high.height)};
}

// Leaves the chain without a handle when the window has no area.
static throng_result fill_chain(trg_vk *vk, trg_vk_swapchain *chain, VkSwapchainKHR old,
                                throng_error *error) {
    VkSurfaceCapabilitiesKHR surface;
    TRG_VK_TRY(vk->fn.GetPhysicalDeviceSurfaceCapabilitiesKHR(vk->physical.device, vk->surface, &surface),
               "asking for the window's size", error);
    chain->extent = choose_extent(&surface, chain->target_extent);
    if (chain->extent.width == 0 || chain->extent.height == 0)
        return THRONG_OK;
    if (!(surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "the window's images cannot be copied to");
    // The lowest bit, which is the opaque mode wherever that is offered.
    const uint32_t alpha = 1U << trg_lowest_bit(surface.supportedCompositeAlpha);
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = vk->surface,
        .minImageCount = TRG_MIN(TRG_MAX(surface.minImageCount, 3),
                                 surface.maxImageCount ? surface.maxImageCount : MAX_IMAGES),
        .imageExtent = chain->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = surface.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : surface.currentTransform,
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)alpha,
        .presentMode = choose_mode(vk),
        .clipped = VK_TRUE,
        .oldSwapchain = old};
    TRG_TRY(choose_format(vk, &info.imageFormat, error));
    TRG_VK_CREATE(vk, SwapchainKHR, &info, chain->handle, "creating the window's images", error);
    uint32_t count = 0;
    TRG_VK_TRY(vk->fn.GetSwapchainImagesKHR(vk->device, chain->handle, &count, NULL),
               "counting the window's images", error);
    if (count > MAX_IMAGES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the window has %u images; the limit is %d", count,
                        MAX_IMAGES);
    TRG_VK_TRY(vk->fn.GetSwapchainImagesKHR(vk->device, chain->handle, &count, chain->images),
               "listing the window's images", error);
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < count; i++)
        TRG_VK_CREATE(vk, Semaphore, &semaphore, chain->copied[i], "creating a semaphore", error);
    for (size_t i = 0; i < TRG_COUNT(chain->acquired); i++)
        TRG_VK_CREATE(vk, Semaphore, &semaphore, chain->acquired[i], "creating a semaphore", error);
    return THRONG_OK;
}

static throng_result rebuild(trg_vk *vk, VkExtent2D target_extent, throng_error *error) {
    TRG_VK_TRY(vk->fn.DeviceWaitIdle(vk->device), "resizing the window", error);
    trg_vk_swapchain *chain = trg_allocate_zeroed(vk->heap, 1, sizeof *chain);
    if (!chain)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for the window's images");
    chain->target_extent = target_extent;
    const throng_result result =
        fill_chain(vk, chain, vk->swapchain ? vk->swapchain->handle : VK_NULL_HANDLE, error);
    trg_vk_destroy_swapchain(vk);
    if (result == THRONG_OK && chain->handle)
        vk->swapchain = chain;
    else
        destroy_chain(vk, chain);
    return result;
}

static throng_result acquire(trg_vk *vk, uint32_t slot, VkExtent2D target_extent, throng_error *error) {
    trg_vk_swapchain *chain = vk->swapchain;
    if (chain && chain->holds_image)
        return THRONG_OK;
    if (!chain || chain->stale || chain->target_extent.width != target_extent.width ||
        chain->target_extent.height != target_extent.height)
        TRG_TRY(rebuild(vk, target_extent, error));
    chain = vk->swapchain;
    if (!chain)
        return THRONG_OK;
    const VkResult result = vk->fn.AcquireNextImageKHR(vk->device, chain->handle, UINT64_MAX,
                                                       chain->acquired[slot], VK_NULL_HANDLE, &chain->image);
    chain->stale = result != VK_SUCCESS;
    chain->holds_image = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    chain->image_slot = slot;
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        TRG_VK_TRY(result, "waiting for the window", error);
    return THRONG_OK;
}

throng_result trg_vk_copy_to_window(trg_vk *vk, uint32_t slot, const trg_vk_image *target,
                                    VkSubmitInfo *submit, throng_error *error) {
    const VkExtent2D from = {target->desc.width, target->desc.height};
    TRG_TRY(acquire(vk, slot, from, error));
    // The window changed since the last picture; a program may draw the next one only much later.
    if (vk->swapchain && !vk->swapchain->holds_image)
        TRG_TRY(acquire(vk, slot, from, error));
    const trg_vk_swapchain *chain = vk->swapchain;
    if (!chain || !chain->holds_image)
        return THRONG_OK;

    VkCommandBuffer commands = vk->slots[slot].window_commands;
    TRG_TRY(trg_vk_begin_commands(vk, commands, error));
    VkImage image = chain->images[chain->image];
    const VkImageBlit region = {
        .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .srcOffsets[1] = {(int32_t)from.width, (int32_t)from.height, 1},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .dstOffsets[1] = {(int32_t)chain->extent.width, (int32_t)chain->extent.height, 1}};
    VkImage source = trg_vk_begin_reading(vk, commands, target);
    trg_vk_transition(vk, commands, image, TRG_VK_UNUSED, TRG_VK_COPIED_TO);
    vk->fn.CmdBlitImage(commands, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_NEAREST);
    trg_vk_transition(vk, commands, image, TRG_VK_COPIED_TO, TRG_VK_SHOWN);
    trg_vk_end_reading(vk, commands, target);
    TRG_VK_TRY(vk->fn.EndCommandBuffer(commands), "recording a frame", error);

    static const VkPipelineStageFlags copies = VK_PIPELINE_STAGE_TRANSFER_BIT;
    submit->commandBufferCount++;
    submit->waitSemaphoreCount = submit->signalSemaphoreCount = 1;
    submit->pWaitSemaphores = &chain->acquired[chain->image_slot];
    submit->pWaitDstStageMask = &copies;
    submit->pSignalSemaphores = &chain->copied[chain->image];
    return THRONG_OK;
}

void trg_vk_present(trg_vk *vk) {
    trg_vk_swapchain *chain = vk->swapchain;
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &chain->copied[chain->image],
                                   .swapchainCount = 1,
                                   .pSwapchains = &chain->handle,
                                   .pImageIndices = &chain->image};
    chain->stale |= vk->fn.QueuePresentKHR(vk->queue, &info) != VK_SUCCESS;
    chain->holds_image = false;
}
