// Which of the machine's devices are usable, and which is best.
#include <stdio.h>
#include <string.h>

#include "driver/choice.h"
#include "driver/vulkan/state.h"

enum {
    MAX_QUEUE_FAMILIES = 16
};

#define REQUIRED_FEATURES(X) X(multiDrawIndirect) X(drawIndirectFirstInstance)

// Those that Vulkan lets a device set lower. A fragment stage has up to four storage buffers and four
// outputs. Shared memory is what the other APIs promise; the sort takes over 19 KiB of it.
#define REQUIRED_LIMITS(X)                                                                                   \
    X(maxPerStageDescriptorStorageBuffers, 8)                                                                \
    X(maxFragmentCombinedOutputResources, 8)                                                                 \
    X(maxComputeWorkGroupInvocations, 256)                                                                   \
    X(maxComputeWorkGroupSize[0], 256)                                                                       \
    X(maxComputeSharedMemorySize, 32768)                                                                     \
    X(maxDrawIndexedIndexValue, 2147483647)

_Static_assert(TRG_MAX_STORAGE == 8, "the limits follow the bindings");

throng_vulkan_needs throng_vulkan_required(void) {
#define ENABLE(name) .name = VK_TRUE,
    return (throng_vulkan_needs){
        VK_API_VERSION_1_1, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, {REQUIRED_FEATURES(ENABLE)}};
}

static const char *missing_feature(const VkPhysicalDeviceFeatures *features) {
#define CHECK(name)                                                                                          \
    if (!features->name)                                                                                     \
        return #name;
    REQUIRED_FEATURES(CHECK)
    return NULL;
}

static const char *short_limit(const VkPhysicalDeviceLimits *limits) {
#define COMPARE(name, least)                                                                                 \
    if (limits->name < (least))                                                                              \
        return "a " #name " of " #least;
    REQUIRED_LIMITS(COMPARE)
    return NULL;
}

static int rank_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

// `family` is the only one to consider, or VK_QUEUE_FAMILY_IGNORED.
static bool find_queue(const trg_vk *vk, uint32_t family, trg_vk_choice *choice) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vk->fn.GetPhysicalDeviceQueueFamilyProperties(choice->device, &count, families);
    const VkQueueFlags needed = throng_vulkan_required().queue_flags;
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !vk->surface;
        if (vk->surface &&
            vk->fn.GetPhysicalDeviceSurfaceSupportKHR(choice->device, i, vk->surface, &presents))
            continue;
        if ((families[i].queueFlags & needed) == needed && presents &&
            (family == i || family == VK_QUEUE_FAMILY_IGNORED)) {
            choice->queue_family = i;
            choice->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return false;
}

// Fills `choice`, and returns what the device lacks, or NULL.
static const char *examine(const trg_vk *vk, VkPhysicalDevice device, uint32_t family,
                           trg_vk_choice *choice) {
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    VkFormatProperties depth;
    vk->fn.GetPhysicalDeviceProperties(device, &properties);
    vk->fn.GetPhysicalDeviceFeatures(device, &features);
    vk->fn.GetPhysicalDeviceFormatProperties(device, TRG_VK_DEPTH_FORMAT, &depth);
    const VkPhysicalDeviceLimits *limits = &properties.limits;
    const uint32_t target_size = TRG_MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    *choice =
        (trg_vk_choice){.device = device,
                        .rank = rank_of(properties.deviceType),
                        .integrated = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                        .info = {.driver = THRONG_DRIVER_VULKAN,
                                 .software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                                 .max_texture_size = TRG_MIN(limits->maxImageDimension2D, target_size)}};
    snprintf(choice->info.name, sizeof choice->info.name, "%s", properties.deviceName);
    if (properties.apiVersion < VK_API_VERSION_1_1)
        return "Vulkan 1.1";
    if (missing_feature(&features))
        return missing_feature(&features);
    if (short_limit(limits))
        return short_limit(limits);
    if (!(depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT))
        return "VK_FORMAT_D32_SFLOAT depth";
    if (!find_queue(vk, family, choice))
        return vk->surface ? "a queue that draws to this window" : "a queue for graphics and compute";
    return NULL;
}

typedef struct survey {
    trg_vk_choice usable[TRG_VK_MAX_DEVICES]; // best first
    uint32_t usable_count;
    trg_refusals refusals;
} survey;

static void add_usable(survey *found, const trg_vk_choice *choice) {
    uint32_t place = found->usable_count++;
    for (; place > 0 && found->usable[place - 1].rank < choice->rank; place--)
        found->usable[place] = found->usable[place - 1];
    found->usable[place] = *choice;
}

static throng_result survey_devices(const trg_vk *vk, const char *name, survey *found, throng_error *error) {
    VkPhysicalDevice devices[TRG_VK_MAX_DEVICES];
    uint32_t count = TRG_VK_MAX_DEVICES;
    TRG_VK_TRY(vk->fn.EnumeratePhysicalDevices(vk->instance, &count, devices), "looking for a device", error);
    for (uint32_t i = 0; i < count; i++) {
        trg_vk_choice choice;
        const char *lack = examine(vk, devices[i], VK_QUEUE_FAMILY_IGNORED, &choice);
        const bool wanted = trg_device_is_named(choice.info.name, name);
        if (wanted && !lack) {
            add_usable(found, &choice);
            continue;
        }
        throng_error refusal;
        trg_error_set(&refusal, THRONG_OK, "%s%s%s", choice.info.name, wanted ? " lacks " : "",
                      wanted ? lack : "");
        trg_add_refusal(&found->refusals, refusal.message, wanted);
    }
    return THRONG_OK;
}

throng_result trg_vk_choose_device(trg_vk *vk, const char *name, throng_error *error) {
    survey found = {0};
    TRG_TRY(survey_devices(vk, name, &found, error));
    if (found.usable_count == 0)
        return trg_refuse_all(&found.refusals, "Vulkan", name, error);
    vk->physical = found.usable[0];
    return THRONG_OK;
}

throng_result trg_vk_accept_device(trg_vk *vk, const throng_vulkan_host *host, throng_error *error) {
    if (!vk->fn.GetPhysicalDeviceProperties2)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "the host's instance lacks Vulkan 1.1");
    const char *lack = examine(vk, host->physical_device, host->queue_family, &vk->physical);
    if (lack)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s, with queue family %u, lacks %s",
                        vk->physical.info.name, host->queue_family, lack);
    lack = missing_feature(&host->features);
    if (lack)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                        "the host's device was created without %s; see throng_vulkan_required", lack);
    return THRONG_OK;
}

uint32_t trg_vulkan_list(throng_device_info *devices, uint32_t capacity) {
    trg_vk vk = {0};
    survey found = {0};
    if (trg_vk_open_instance(&vk, false, NULL, NULL) == THRONG_OK)
        survey_devices(&vk, NULL, &found, NULL);
    trg_vk_close_instance(&vk);
    for (uint32_t i = 0; i < TRG_MIN(found.usable_count, capacity); i++)
        devices[i] = found.usable[i].info;
    return found.usable_count;
}
