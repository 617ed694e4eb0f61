// Stands between Throng and the graphics API, to count calls and to make the device misbehave.
#ifndef TEST_GPU_SPY_H
#define TEST_GPU_SPY_H

#include <throng/vulkan.h>

typedef struct spy_state {
    uint32_t barriers; // between commands on the GPU, for buffers
    uint32_t passes, clearing_passes, clears_in_pass;
    uint32_t copies, set_binds, submissions, idle_waits, fence_waits, swapchains;
    uint32_t allocations, live_allocations; // of device memory; on Direct3D, of any object
    uint32_t fallible_calls;                // those that may run out of memory
    uint32_t memory_type;                   // of the last allocation

    uint32_t fail_at;    // the fallible call, counted from 1, that runs out of memory
    bool keeps_failing;  // and so do all after it
    bool lost;           // submissions and waits report a lost device
    bool lagging;        // no frame is seen to finish until it is waited for
    bool drops_barriers; // those counted in `barriers`
    uint32_t outdated_acquires;
    bool window_has_no_area;
    void (*edit_features)(VkPhysicalDeviceFeatures *features);
    void (*edit_properties)(VkPhysicalDeviceProperties *properties);
    void (*edit_memory)(VkPhysicalDeviceMemoryProperties *properties); // buffers then allow any type
    uint32_t device_copies; // above 0: the first device is listed this many times
} spy_state;

extern spy_state spy;

// Counts a fallible call, and says whether it is to fail.
bool spy_runs_out(void);

// A test context on the driver under test, with the spy zeroed and in place.
throng_context *spy_context(throng_context_desc desc);

// Its two halves, for a context that something else creates. `spy_on` returns the context.
throng_context_desc spy_options(throng_context_desc desc);
throng_context *spy_on(throng_context *context);

// What spy_on does on Direct3D.
void spy_on_d3d11(throng_context *context);

// Zeroes `spy`, and gives the options that put it in place on Vulkan.
const throng_vulkan_desc *spy_start(void);

// The real function, for a context that the spy has seen.
PFN_vkVoidFunction spy_device_function(VkDevice device, const char *name);

#endif
