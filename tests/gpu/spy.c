#include "spy.h"

#include "base/library.h"
#include "support/test.h"

spy_state spy;

static PFN_vkGetInstanceProcAddr real_GetInstanceProcAddr;
static PFN_vkGetDeviceProcAddr real_GetDeviceProcAddr;

#define WRAP(type, name, ...)                                                                                \
    static PFN_vk##name real_##name;                                                                         \
    static VKAPI_ATTR type VKAPI_CALL spy_##name(__VA_ARGS__)

bool spy_runs_out(void) {
    spy.fallible_calls++;
    return spy.fallible_calls == spy.fail_at ||
           (spy.keeps_failing && spy.fail_at && spy.fallible_calls > spy.fail_at);
}

#define UNLESS_OUT(call) (spy_runs_out() ? VK_ERROR_OUT_OF_DEVICE_MEMORY : (call))

// clang-format off
#define CREATED(X) \
    X(Buffer) X(Image) X(ImageView) X(Sampler) X(Framebuffer) X(RenderPass) X(ShaderModule) X(PipelineLayout) \
    X(DescriptorSetLayout) X(DescriptorPool) X(CommandPool) X(Fence) X(Semaphore) X(QueryPool)
// clang-format on

#define WRAP_CREATE(type)                                                                                    \
    WRAP(VkResult, Create##type, VkDevice device, const Vk##type##CreateInfo *info,                          \
         const VkAllocationCallbacks *hooks, Vk##type *made) {                                               \
        return UNLESS_OUT(real_Create##type(device, info, hooks, made));                                     \
    }
CREATED(WRAP_CREATE)

#define WRAP_PIPELINES(kind)                                                                                 \
    WRAP(VkResult, Create##kind##Pipelines, VkDevice device, VkPipelineCache cache, uint32_t count,          \
         const Vk##kind##PipelineCreateInfo *infos, const VkAllocationCallbacks *hooks, VkPipeline *made) {  \
        return UNLESS_OUT(real_Create##kind##Pipelines(device, cache, count, infos, hooks, made));           \
    }
WRAP_PIPELINES(Compute)
WRAP_PIPELINES(Graphics)

WRAP(VkResult, AllocateMemory, VkDevice device, const VkMemoryAllocateInfo *info,
     const VkAllocationCallbacks *hooks, VkDeviceMemory *memory) {
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = spy.edit_memory ? 0 : info->memoryTypeIndex;
    spy.memory_type = info->memoryTypeIndex;
    const VkResult result = UNLESS_OUT(real_AllocateMemory(device, &real, hooks, memory));
    spy.allocations++;
    spy.live_allocations += result == VK_SUCCESS;
    return result;
}

WRAP(void, FreeMemory, VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *hooks) {
    spy.live_allocations -= memory != VK_NULL_HANDLE;
    real_FreeMemory(device, memory, hooks);
}

WRAP(VkResult, MapMemory, VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
     VkMemoryMapFlags flags, void **mapped) {
    return UNLESS_OUT(real_MapMemory(device, memory, offset, size, flags, mapped));
}

WRAP(VkResult, AllocateDescriptorSets, VkDevice device, const VkDescriptorSetAllocateInfo *info,
     VkDescriptorSet *sets) {
    return UNLESS_OUT(real_AllocateDescriptorSets(device, info, sets));
}

WRAP(VkResult, QueueSubmit, VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence) {
    spy.submissions++;
    return spy.lost ? VK_ERROR_DEVICE_LOST : UNLESS_OUT(real_QueueSubmit(queue, count, infos, fence));
}

WRAP(VkResult, GetFenceStatus, VkDevice device, VkFence fence) {
    return spy.lost ? VK_ERROR_DEVICE_LOST : spy.lagging ? VK_NOT_READY : real_GetFenceStatus(device, fence);
}

WRAP(VkResult, WaitForFences, VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
     uint64_t timeout) {
    spy.fence_waits++;
    return spy.lost ? VK_ERROR_DEVICE_LOST : real_WaitForFences(device, count, fences, all, timeout);
}

WRAP(VkResult, DeviceWaitIdle, VkDevice device) {
    spy.idle_waits++;
    const VkResult result = real_DeviceWaitIdle(device);
    return spy.lost ? VK_ERROR_DEVICE_LOST : result;
}

WRAP(void, CmdPipelineBarrier, VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to,
     VkDependencyFlags flags, uint32_t count, const VkMemoryBarrier *barriers, uint32_t buffer_count,
     const VkBufferMemoryBarrier *buffers, uint32_t image_count, const VkImageMemoryBarrier *images) {
    const bool counted = count > 0 && to != VK_PIPELINE_STAGE_HOST_BIT;
    spy.barriers += counted;
    if (!counted || !spy.drops_barriers)
        real_CmdPipelineBarrier(commands, from, to, flags, count, barriers, buffer_count, buffers,
                                image_count, images);
}

WRAP(void, CmdBeginRenderPass, VkCommandBuffer commands, const VkRenderPassBeginInfo *info,
     VkSubpassContents contents) {
    spy.passes++;
    spy.clearing_passes += info->clearValueCount > 0;
    real_CmdBeginRenderPass(commands, info, contents);
}

WRAP(void, CmdClearAttachments, VkCommandBuffer commands, uint32_t count,
     const VkClearAttachment *attachments, uint32_t rect_count, const VkClearRect *rects) {
    spy.clears_in_pass++;
    real_CmdClearAttachments(commands, count, attachments, rect_count, rects);
}

WRAP(void, CmdCopyBuffer, VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
     const VkBufferCopy *regions) {
    spy.copies++;
    real_CmdCopyBuffer(commands, from, to, count, regions);
}

WRAP(void, CmdBindDescriptorSets, VkCommandBuffer commands, VkPipelineBindPoint point,
     VkPipelineLayout layout, uint32_t first, uint32_t count, const VkDescriptorSet *sets,
     uint32_t offset_count, const uint32_t *offsets) {
    spy.set_binds++;
    real_CmdBindDescriptorSets(commands, point, layout, first, count, sets, offset_count, offsets);
}

WRAP(VkResult, EnumeratePhysicalDevices, VkInstance instance, uint32_t *count, VkPhysicalDevice *devices) {
    const VkResult result = real_EnumeratePhysicalDevices(instance, count, devices);
    for (uint32_t i = 0; i < spy.device_copies; i++) {
        devices[i] = devices[0];
        *count = i + 1;
    }
    return result;
}

WRAP(void, GetPhysicalDeviceFeatures, VkPhysicalDevice device, VkPhysicalDeviceFeatures *features) {
    real_GetPhysicalDeviceFeatures(device, features);
    if (spy.edit_features)
        spy.edit_features(features);
}

WRAP(void, GetPhysicalDeviceProperties, VkPhysicalDevice device, VkPhysicalDeviceProperties *properties) {
    real_GetPhysicalDeviceProperties(device, properties);
    if (spy.edit_properties)
        spy.edit_properties(properties);
}

WRAP(void, GetPhysicalDeviceMemoryProperties, VkPhysicalDevice device,
     VkPhysicalDeviceMemoryProperties *properties) {
    real_GetPhysicalDeviceMemoryProperties(device, properties);
    if (spy.edit_memory)
        spy.edit_memory(properties);
}

WRAP(void, GetBufferMemoryRequirements, VkDevice device, VkBuffer buffer,
     VkMemoryRequirements *requirements) {
    real_GetBufferMemoryRequirements(device, buffer, requirements);
    if (spy.edit_memory)
        requirements->memoryTypeBits = UINT32_MAX;
}

WRAP(VkResult, GetPhysicalDeviceSurfaceCapabilitiesKHR, VkPhysicalDevice device, VkSurfaceKHR surface,
     VkSurfaceCapabilitiesKHR *capabilities) {
    const VkResult result = real_GetPhysicalDeviceSurfaceCapabilitiesKHR(device, surface, capabilities);
    if (spy.window_has_no_area)
        capabilities->currentExtent = (VkExtent2D){0, 0};
    return result;
}

WRAP(VkResult, CreateSwapchainKHR, VkDevice device, const VkSwapchainCreateInfoKHR *info,
     const VkAllocationCallbacks *hooks, VkSwapchainKHR *made) {
    spy.swapchains++;
    return UNLESS_OUT(real_CreateSwapchainKHR(device, info, hooks, made));
}

WRAP(VkResult, AcquireNextImageKHR, VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
     VkSemaphore semaphore, VkFence fence, uint32_t *image) {
    if (spy.outdated_acquires == 0)
        return real_AcquireNextImageKHR(device, swapchain, timeout, semaphore, fence, image);
    spy.outdated_acquires--;
    return VK_ERROR_OUT_OF_DATE_KHR;
}

#define SWAP(function)                                                                                       \
    if (found && strcmp(name, "vk" #function) == 0) {                                                        \
        real_##function = (PFN_vk##function)found;                                                           \
        return (PFN_vkVoidFunction)spy_##function;                                                           \
    }
#define SWAP_CREATE(type) SWAP(Create##type)

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_GetDeviceProcAddr(VkDevice device, const char *name) {
    const PFN_vkVoidFunction found = real_GetDeviceProcAddr(device, name);
    // clang-format off
    CREATED(SWAP_CREATE)
    SWAP(CreateComputePipelines) SWAP(CreateGraphicsPipelines) SWAP(AllocateDescriptorSets)
    SWAP(AllocateMemory) SWAP(FreeMemory) SWAP(MapMemory) SWAP(GetBufferMemoryRequirements)
    SWAP(QueueSubmit) SWAP(GetFenceStatus) SWAP(WaitForFences) SWAP(DeviceWaitIdle)
    SWAP(CmdPipelineBarrier) SWAP(CmdBeginRenderPass) SWAP(CmdClearAttachments) SWAP(CmdCopyBuffer)
    SWAP(CmdBindDescriptorSets) SWAP(CreateSwapchainKHR) SWAP(AcquireNextImageKHR)
    return found;
    // clang-format on
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_GetInstanceProcAddr(VkInstance instance,
                                                                        const char *name) {
    const PFN_vkVoidFunction found = real_GetInstanceProcAddr(instance, name);
    // clang-format off
    SWAP(GetDeviceProcAddr) SWAP(EnumeratePhysicalDevices) SWAP(GetPhysicalDeviceFeatures)
    SWAP(GetPhysicalDeviceProperties) SWAP(GetPhysicalDeviceMemoryProperties)
    SWAP(GetPhysicalDeviceSurfaceCapabilitiesKHR)
    return found;
    // clang-format on
}

const throng_vulkan_desc *spy_start(void) {
    static const throng_vulkan_desc desc = {.get_instance_proc_addr = spy_GetInstanceProcAddr};
#ifdef _WIN32
    void *loader = trg_library_open("vulkan-1.dll", NULL);
#else
    void *loader = trg_library_open("libvulkan.so.1", NULL);
#endif
    require(loader);
    real_GetInstanceProcAddr = (PFN_vkGetInstanceProcAddr)trg_library_find(loader, "vkGetInstanceProcAddr");
    spy = (spy_state){0};
    return &desc;
}

PFN_vkVoidFunction spy_device_function(VkDevice device, const char *name) {
    return real_GetDeviceProcAddr(device, name);
}
