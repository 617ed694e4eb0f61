// Opening and closing the driver.
#include <string.h>

#include "driver/vulkan/state.h"

static void read_limits(trg_vk *vk) {
    VkPhysicalDeviceMaintenance3Properties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &sizes};
    vk->fn.GetPhysicalDeviceProperties2(vk->physical.device, &properties);
    vk->fn.GetPhysicalDeviceMemoryProperties(vk->physical.device, &vk->memory_properties);
    const VkPhysicalDeviceLimits *limits = &properties.properties.limits;
    vk->base.info = vk->physical.info;
    vk->base.limits = (trg_driver_limits){
        .allocation_bytes = TRG_MIN(sizes.maxMemoryAllocationSize, SIZE_MAX / 4),
        .constant_bytes = limits->maxUniformBufferRange,
        .storage_bytes = (size_t)TRG_MIN(limits->maxStorageBufferRange, sizes.maxMemoryAllocationSize),
        .constant_alignment = (size_t)limits->minUniformBufferOffsetAlignment,
        .storage_alignment = (size_t)limits->minStorageBufferOffsetAlignment,
        .draw_records = limits->maxDrawIndirectCount};
    vk->ms_per_tick = limits->timestampPeriod * 1e-6;
    vk->sample_counts = limits->framebufferColorSampleCounts | limits->framebufferDepthSampleCounts;
    // Mesa's software driver blurs an image at its own size, and magnifies it in blocks, under anisotropy.
    const bool sharpens = vk->features.samplerAnisotropy && !vk->physical.info.software;
    vk->anisotropy = sharpens ? TRG_MIN(limits->maxSamplerAnisotropy, TRG_MAX_ANISOTROPY) : 1;
}

static void load_functions(trg_vk *vk, VkDevice device) {
    vk->device = device;
#define LOAD(name) vk->fn.name = (PFN_vk##name)vk->fn.GetDeviceProcAddr(device, "vk" #name);
    TRG_VK_DEVICE_FUNCTIONS(LOAD)
}

static throng_result find_extension(trg_vk *vk, const char *name, bool *found, throng_error *error) {
    uint32_t count = 0;
    TRG_VK_TRY(vk->fn.EnumerateDeviceExtensionProperties(vk->physical.device, NULL, &count, NULL),
               "listing the device's extensions", error);
    VkExtensionProperties *all = trg_allocate(vk->heap, count, sizeof *all);
    if (!all)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for the device's extensions");
    const VkResult result = vk->fn.EnumerateDeviceExtensionProperties(vk->physical.device, NULL, &count, all);
    for (uint32_t i = 0; result >= 0 && i < count; i++)
        *found |= strcmp(all[i].extensionName, name) == 0;
    trg_free(vk->heap, all);
    TRG_VK_TRY(result, "listing the device's extensions", error);
    return THRONG_OK;
}

static throng_result create_device(trg_vk *vk, throng_error *error) {
    VkPhysicalDeviceFeatures offered;
    vk->fn.GetPhysicalDeviceFeatures(vk->physical.device, &offered);
    vk->features = throng_vulkan_required().features;
    vk->features.fullDrawIndexUint32 = offered.fullDrawIndexUint32;
    vk->features.samplerAnisotropy = offered.samplerAnisotropy;
    vk->features.independentBlend = offered.independentBlend;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = vk->physical.queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    TRG_TRY(find_extension(vk, VK_KHR_IMAGE_FORMAT_LIST_EXTENSION_NAME, &vk->lists_formats, error));
    const char *extensions[2];
    uint32_t extension_count = 0;
    if (vk->lists_formats)
        extensions[extension_count++] = VK_KHR_IMAGE_FORMAT_LIST_EXTENSION_NAME;
    if (vk->surface)
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = extension_count,
                                     .ppEnabledExtensionNames = extensions,
                                     .pEnabledFeatures = &vk->features};
    VkDevice device = NULL;
    TRG_VK_TRY(vk->fn.CreateDevice(vk->physical.device, &info, NULL, &device), "opening the device", error);
    load_functions(vk, device);
    vk->fn.GetDeviceQueue(device, vk->physical.queue_family, 0, &vk->queue);
    return THRONG_OK;
}

static void drain(trg_driver *driver) {
    const trg_vk *vk = (trg_vk *)driver;
    if (!driver->host)
        vk->fn.DeviceWaitIdle(vk->device);
}

static void close_driver(trg_driver *driver) {
    trg_vk *vk = (trg_vk *)driver;
    if (vk->device) {
        trg_vk_destroy_swapchain(vk);
        for (size_t i = 0; i < TRG_COUNT(vk->slots); i++)
            trg_vk_destroy_slot(vk, &vk->slots[i]);
        for (size_t i = 0; i < TRG_COUNT(vk->samplers); i++)
            vk->fn.DestroySampler(vk->device, vk->samplers[i], NULL);
        for (int i = 0; i < 2 * TRG_VK_PASS_SHAPES; i++)
            vk->fn.DestroyRenderPass(vk->device, vk->passes[i / 2][i % 2], NULL);
        if (!driver->host)
            vk->fn.DestroyDevice(vk->device, NULL);
    }
    trg_vk_close_instance(vk);
    trg_free(vk->heap, vk);
}

static const trg_driver_calls CALLS = {
    .close = close_driver,
    .create_buffer = trg_vk_create_buffer,
    .destroy_buffer = trg_vk_destroy_buffer,
    .create_image = trg_vk_create_image,
    .destroy_image = trg_vk_destroy_image,
    .create_pipeline = trg_vk_create_pipeline,
    .destroy_pipeline = trg_vk_destroy_pipeline,
    .submit = trg_vk_submit,
    .poll = trg_vk_poll,
    .wait = trg_vk_wait,
    .drain = drain,
    .interval_ms = trg_vk_interval_ms,
};

static throng_result open_device(trg_vk *vk, const trg_driver_desc *desc, throng_error *error) {
    TRG_TRY(trg_vk_open_instance(vk, desc->options->validate, desc->surface, error));
    TRG_TRY(trg_vk_choose_device(vk, desc->options->device, error));
    TRG_TRY(create_device(vk, error));
    for (uint32_t i = 0; i < desc->slot_count; i++)
        TRG_TRY(trg_vk_create_slot(vk, &vk->slots[i], error));
    return THRONG_OK;
}

static throng_result borrow_device(trg_vk *vk, const throng_vulkan_host *host, throng_error *error) {
    if (!host->instance || !host->physical_device || !host->device)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "a Vulkan host needs an instance, a physical device and a device");
    vk->base.host = &trg_vk_host_calls;
    vk->base.host_submits = true;
    vk->features = host->features;
    TRG_TRY(trg_vk_borrow_instance(vk, host->instance, error));
    TRG_TRY(trg_vk_accept_device(vk, host, error));
    load_functions(vk, host->device);
    return THRONG_OK;
}

static throng_result start(trg_vk *vk, const trg_driver_desc *desc, throng_error *error) {
    if (!vk->host.allocate != !vk->host.release)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the Vulkan memory callbacks need both `allocate` and `release`");
    TRG_TRY(desc->host ? borrow_device(vk, desc->host, error) : open_device(vk, desc, error));
    read_limits(vk);
    return trg_vk_create_passes(vk, error);
}

throng_result trg_vulkan_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error) {
    trg_vk *vk = trg_allocate_zeroed(desc->heap, 1, sizeof *vk);
    if (!vk)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for the Vulkan driver");
    vk->base.calls = &CALLS;
    vk->heap = desc->heap;
    vk->on_validation = desc->on_validation;
    vk->user = desc->user;
    if (desc->options->vulkan)
        vk->host = *desc->options->vulkan;
    const throng_result result = start(vk, desc, error);
    if (result == THRONG_OK)
        *driver = &vk->base;
    else
        close_driver(&vk->base);
    return result;
}
