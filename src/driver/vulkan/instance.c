// The loader, the instance, validation and the window's surface.
#include <string.h>

#include "base/library.h"
#include "driver/vulkan/state.h"

enum {
    MAX_EXTENSIONS = 16
};

#ifdef _WIN32
static const char *const LOADER = "vulkan-1.dll";
#else
static const char *const LOADER = "libvulkan.so.1";
#endif
static const char *const VALIDATION_LAYER = "VK_LAYER_KHRONOS_validation";

static throng_result load_library(trg_vk *vk, throng_error *error) {
    vk->library = trg_library_open(LOADER, error);
    if (!vk->library)
        return THRONG_ERROR_NO_DRIVER;
    vk->host.get_instance_proc_addr =
        (PFN_vkGetInstanceProcAddr)trg_library_find(vk->library, "vkGetInstanceProcAddr");
    if (!vk->host.get_instance_proc_addr)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "%s is not a Vulkan loader", LOADER);
    return THRONG_OK;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL hear_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                   void *user) {
    (void)severity;
    (void)types;
    const trg_vk *vk = user;
    // Outputs past a target's attachments are dropped on purpose, as Vulkan allows.
    if (!strstr(data->pMessage, "OutputNotConsumed"))
        vk->on_validation(vk->user, data->pMessage);
    return VK_FALSE;
}

static throng_result create_instance(trg_vk *vk, const VkDebugUtilsMessengerCreateInfoEXT *messenger,
                                     const trg_window_surface *surface, throng_error *error) {
    const char *extensions[MAX_EXTENSIONS + 2];
    uint32_t extension_count = 0;
    for (; surface && extension_count < TRG_MIN(surface->vulkan_extension_count, MAX_EXTENSIONS);
         extension_count++)
        extensions[extension_count] = surface->vulkan_extensions[extension_count];
    if (messenger) {
        extensions[extension_count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                                .pNext = messenger,
                                                .enabledValidationFeatureCount = 1,
                                                .pEnabledValidationFeatures = &synchronization};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pEngineName = "Throng",
                                           .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = messenger ? &validation : NULL,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = messenger ? 1 : 0,
                                       .ppEnabledLayerNames = &VALIDATION_LAYER,
                                       .enabledExtensionCount = extension_count,
                                       .ppEnabledExtensionNames = extensions};
    const PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)vk->host.get_instance_proc_addr(NULL, "vkCreateInstance");
    VkInstance instance = NULL;
    const VkResult result = create ? create(&info, NULL, &instance) : VK_ERROR_INCOMPATIBLE_DRIVER;
    if (result == VK_ERROR_LAYER_NOT_PRESENT && messenger)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "validation needs %s, which is not installed",
                        VALIDATION_LAYER);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER,
                        "no Vulkan 1.1 driver was found; install your GPU's driver or Mesa's software one");
    TRG_VK_TRY(result, "creating an instance", error);
    vk->instance = instance;
    return THRONG_OK;
}

static void load_functions(trg_vk *vk) {
#define LOAD(name) vk->fn.name = (PFN_vk##name)vk->host.get_instance_proc_addr(vk->instance, "vk" #name);
    TRG_VK_INSTANCE_FUNCTIONS(LOAD)
}

throng_result trg_vk_borrow_instance(trg_vk *vk, VkInstance instance, throng_error *error) {
    if (!vk->host.get_instance_proc_addr)
        TRG_TRY(load_library(vk, error));
    vk->instance = instance;
    load_functions(vk);
    return THRONG_OK;
}

throng_result trg_vk_open_instance(trg_vk *vk, bool validate, const trg_window_surface *surface,
                                   throng_error *error) {
    if (!vk->host.get_instance_proc_addr)
        TRG_TRY(load_library(vk, error));
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = hear_message,
        .pUserData = vk};
    TRG_TRY(create_instance(vk, validate ? &messenger : NULL, surface, error));
    // The loader would unload it with the instance, and a process can load it only thirty times.
    trg_library_keep("libGLX_nvidia.so.0");
    load_functions(vk);
    if (validate)
        TRG_VK_TRY(vk->fn.CreateDebugUtilsMessengerEXT(vk->instance, &messenger, NULL, &vk->messenger),
                   "starting validation", error);
    if (surface) {
        vk->no_vsync = surface->no_vsync;
        TRG_VK_TRY((VkResult)surface->create_vulkan_surface(surface->user, vk->instance, &vk->surface),
                   "creating the window's surface", error);
    }
    return THRONG_OK;
}

void trg_vk_close_instance(trg_vk *vk) {
    if (vk->surface)
        vk->fn.DestroySurfaceKHR(vk->instance, vk->surface, NULL);
    if (vk->messenger)
        vk->fn.DestroyDebugUtilsMessengerEXT(vk->instance, vk->messenger, NULL);
    if (vk->instance && !vk->base.host)
        vk->fn.DestroyInstance(vk->instance, NULL);
    trg_library_close(vk->library);
}
