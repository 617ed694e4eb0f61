#include "driver/vulkan/state.h"

#define NAMED(result, code)                                                                                  \
    { result, code, #result }

throng_result trg_vk_failure(VkResult result, const char *doing, throng_error *error) {
    static const struct {
        VkResult result;
        throng_result code;
        const char *name;
    } known[] = {
        NAMED(VK_ERROR_OUT_OF_HOST_MEMORY, THRONG_ERROR_OUT_OF_MEMORY),
        NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY, THRONG_ERROR_OUT_OF_MEMORY),
        NAMED(VK_ERROR_OUT_OF_POOL_MEMORY, THRONG_ERROR_OUT_OF_MEMORY),
        NAMED(VK_ERROR_MEMORY_MAP_FAILED, THRONG_ERROR_OUT_OF_MEMORY),
        NAMED(VK_ERROR_TOO_MANY_OBJECTS, THRONG_ERROR_OUT_OF_MEMORY),
        NAMED(VK_ERROR_DEVICE_LOST, THRONG_ERROR_DEVICE_LOST),
        NAMED(VK_ERROR_INITIALIZATION_FAILED, THRONG_ERROR_NO_DRIVER),
        NAMED(VK_ERROR_INCOMPATIBLE_DRIVER, THRONG_ERROR_NO_DRIVER),
        NAMED(VK_ERROR_SURFACE_LOST_KHR, THRONG_ERROR_NO_DRIVER),
        NAMED(VK_ERROR_LAYER_NOT_PRESENT, THRONG_ERROR_UNSUPPORTED),
        NAMED(VK_ERROR_EXTENSION_NOT_PRESENT, THRONG_ERROR_UNSUPPORTED),
        NAMED(VK_ERROR_FEATURE_NOT_PRESENT, THRONG_ERROR_UNSUPPORTED),
    };
    for (size_t i = 0; i < TRG_COUNT(known); i++) {
        if (known[i].result != result)
            continue;
        const char *what = known[i].code == THRONG_ERROR_OUT_OF_MEMORY ? "Vulkan ran out of memory"
                           : known[i].code == THRONG_ERROR_DEVICE_LOST ? "the GPU was lost"
                                                                       : "Vulkan failed";
        return TRG_FAIL(error, known[i].code, "%s while %s (%s)", what, doing, known[i].name);
    }
    return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "Vulkan failed while %s (VkResult %d)", doing, result);
}
