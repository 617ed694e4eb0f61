// Choosing a device, and its memory.
#include <stdio.h>

#include "programs.h"
#include "spy.h"

static void assert_refused(throng_context_desc desc, throng_result code, const char *words) {
    throng_error error = {0};
    assert_null(throng_context_create(&desc, &error));
    assert_error(&error, code, words);
}

static void the_first_listed_device_is_the_default(void **state) {
    (void)state;
    throng_device_info first;
    assert_true(throng_list_devices(NULL, 0) >= 1);
    assert_int_equal(throng_list_devices(&first, 1), throng_list_devices(NULL, 0));
    throng_context *context = throng_context_create(NULL, NULL);
    const throng_device_info chosen = throng_context_device(context);
    assert_string_equal(chosen.name, first.name);
    assert_string_equal(throng_driver_name(chosen.driver), "vulkan");
    assert_true(chosen.max_texture_size >= 4096);
    throng_context_destroy(context);
    assert_refused((throng_context_desc){.device = "%s abacus"}, THRONG_ERROR_NO_DRIVER, first.name);
}

static void play_three_devices(VkPhysicalDeviceProperties *properties) {
    static const VkPhysicalDeviceType types[] = {VK_PHYSICAL_DEVICE_TYPE_CPU,
                                                 VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                                                 VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU};
    static const char *const names[] = {"Soft", "Card", "Built In"};
    static int calls;
    properties->deviceType = types[calls % 3];
    snprintf(properties->deviceName, sizeof properties->deviceName, "%s", names[calls++ % 3]);
}

static void a_real_gpu_is_preferred_unless_another_is_named(void **state) {
    (void)state;
    const char *const cases[][2] = {{NULL, "Card"}, {"", "Card"}, {"T", "Built In"}, {"sOFT", "Soft"}};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        const throng_vulkan_desc *vulkan = spy_start();
        spy.device_copies = 3;
        spy.edit_properties = play_three_devices;
        throng_context *context =
            test_context_with((throng_context_desc){.device = cases[i][0], .vulkan = vulkan});
        const throng_device_info info = throng_context_device(context);
        assert_string_equal(info.name, cases[i][1]);
        assert_int_equal(info.software, i == 3);
        test_context_destroy(context);
    }
}

static void hide_multi_draw(VkPhysicalDeviceFeatures *features) {
    features->multiDrawIndirect = VK_FALSE;
}

static void hide_first_instance(VkPhysicalDeviceFeatures *features) {
    features->drawIndirectFirstInstance = VK_FALSE;
}

static void play_old_device(VkPhysicalDeviceProperties *properties) {
    properties->apiVersion = VK_API_VERSION_1_0;
}

static size_t lowered_offset;
static uint32_t lowered_value;

static void lower_a_limit(VkPhysicalDeviceProperties *properties) {
    memcpy((char *)&properties->limits + lowered_offset, &lowered_value, sizeof lowered_value);
}

// Each is the least that Vulkan allows.
static void a_limit_that_is_too_low_is_named(void **state) {
    (void)state;
#define LEAST(name, value)                                                                                   \
    { "lacks a " #name " of", offsetof(VkPhysicalDeviceLimits, name), value }
    const struct {
        const char *words;
        size_t offset;
        uint32_t value;
    } limits[] = {LEAST(maxPerStageDescriptorStorageBuffers, 4), LEAST(maxFragmentCombinedOutputResources, 4),
                  LEAST(maxComputeWorkGroupInvocations, 128),    LEAST(maxComputeWorkGroupSize[0], 128),
                  LEAST(maxComputeSharedMemorySize, 16384),      LEAST(maxDrawIndexedIndexValue, 0xFFFFFF)};
    const throng_context_desc desc = {.vulkan = spy_start()};
    spy.edit_properties = lower_a_limit;
    for (size_t i = 0; i < TRG_COUNT(limits); i++) {
        lowered_offset = limits[i].offset;
        lowered_value = limits[i].value;
        assert_refused(desc, THRONG_ERROR_UNSUPPORTED, limits[i].words);
    }
}

static void what_a_device_lacks_is_named(void **state) {
    (void)state;
    const throng_context_desc desc = {.vulkan = spy_start()};
    spy.edit_features = hide_multi_draw;
    assert_refused(desc, THRONG_ERROR_UNSUPPORTED, "lacks multiDrawIndirect");
    spy.edit_features = hide_first_instance;
    assert_refused(desc, THRONG_ERROR_UNSUPPORTED, "lacks drawIndirectFirstInstance");
    spy.edit_properties = play_old_device;
    assert_refused(desc, THRONG_ERROR_UNSUPPORTED, "lacks Vulkan 1.1");
}

#ifdef _WIN32
#define setenv(name, value, replace) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#endif

static void assert_refused_without(const char *variable, throng_context_desc desc, throng_result code,
                                   const char *words) {
    char *before = getenv(variable);
    before = before ? strdup(before) : NULL;
    setenv(variable, "/nonexistent/none.json", 1);
    assert_refused(desc, code, words);
    if (before)
        setenv(variable, before, 1);
    else
        unsetenv(variable);
    free(before);
}

static void a_missing_driver_or_layer_is_named(void **state) {
    (void)state;
    assert_refused_without("VK_DRIVER_FILES", (throng_context_desc){.driver = THRONG_DRIVER_VULKAN},
                           THRONG_ERROR_NO_DRIVER, "install");
    assert_refused_without("VK_LAYER_PATH",
                           (throng_context_desc){.driver = THRONG_DRIVER_VULKAN, .validate = true},
                           THRONG_ERROR_UNSUPPORTED, "VK_LAYER_KHRONOS_validation");
}

typedef struct host_memory {
    uint32_t live;
    uint32_t requests[THRONG_MEMORY_KIND_COUNT], types[THRONG_MEMORY_KIND_COUNT];
    bool refuses, forgets_to_map;
} host_memory;

// Places each resource past the start of its memory, as an allocator that shares memory does.
static VkResult host_allocate(void *user, const throng_vulkan_request *request,
                              throng_vulkan_memory *memory) {
    host_memory *host = user;
    host->requests[request->kind]++;
    host->types[request->kind] = request->memory_type;
    if (host->refuses)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    memory->offset = request->requirements.alignment * 16;
    memory->tag = host;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL,
                                       memory->offset + request->requirements.size, request->memory_type};
    VkDevice device = request->device;
    host->live++;
    const VkResult result = ((PFN_vkAllocateMemory)spy_device_function(device, "vkAllocateMemory"))(
        device, &info, NULL, &memory->memory);
    if (result != VK_SUCCESS || request->place != THRONG_PLACE_SYSTEM || host->forgets_to_map)
        return result;
    return ((PFN_vkMapMemory)spy_device_function(device, "vkMapMemory"))(
        device, memory->memory, memory->offset, VK_WHOLE_SIZE, 0, &memory->mapped);
}

static void host_release(void *user, VkDevice device, const throng_vulkan_memory *memory) {
    host_memory *host = user;
    assert_ptr_equal(memory->tag, host);
    host->live--;
    ((PFN_vkFreeMemory)spy_device_function(device, "vkFreeMemory"))(device, memory->memory, NULL);
}

static throng_vulkan_desc hosted(host_memory *host) {
    return (throng_vulkan_desc){spy_start()->get_instance_proc_addr, host_allocate, host_release, host};
}

static void the_host_can_provide_all_gpu_memory(void **state) {
    (void)state;
    host_memory host = {0};
    const throng_vulkan_desc vulkan = hosted(&host);
    throng_context *context = test_context_with((throng_context_desc){.vulkan = &vulkan});
    const throng_target target = test_target(context, 2, 2);
    new_words(context, 4);
    assert_ok(
        draw_quads(context, &(quad){.corners = WHOLE_VIEW, .color = {0, 1, 0, 1}}, 1, (trg_draw_state){0}));
    throng_color *pixels = test_read(context, target);
    assert_color(pixels[3], 0, 255, 0, 255, 0);
    free(pixels);
    assert_int_equal(spy.allocations, 0);
    for (int kind = THRONG_MEMORY_TEXTURES; kind <= THRONG_MEMORY_READBACK; kind++)
        assert_int_equal(host.requests[kind], kind == THRONG_MEMORY_TARGETS ? 2 : 1);

    host.forgets_to_map = true;
    assert_int_equal(throng_buffer_create(context, &(throng_buffer_desc){4, NULL, true}).id, 0);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "no mapped address");
    test_context_destroy(context);
    assert_int_equal(host.live, 0);
    assert_refused((throng_context_desc){.vulkan = &(throng_vulkan_desc){.allocate = host_allocate}},
                   THRONG_ERROR_ARGUMENT, "both");
}

static void play_card_memory(VkPhysicalDeviceMemoryProperties *properties) {
    const VkMemoryPropertyFlags visible =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags types[] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                           VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | visible, visible,
                                           visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    properties->memoryTypeCount = TRG_COUNT(types);
    for (size_t i = 0; i < TRG_COUNT(types); i++)
        properties->memoryTypes[i] = (VkMemoryType){types[i], 0};
}

static void a_card_gets_its_ring_in_plain_system_memory_and_reads_in_cached(void **state) {
    (void)state;
    host_memory host = {.refuses = true};
    const throng_vulkan_desc vulkan = hosted(&host);
    spy.edit_memory = play_card_memory;
    throng_context *context = test_context_with((throng_context_desc){.vulkan = &vulkan});
    trg_span span;
    trg_buffer *buffer = NULL;
    assert_int_equal(trg_ring_push(context, TRG_USE_VERTEX, "abc", 4, &span), THRONG_ERROR_OUT_OF_MEMORY);
    assert_error(throng_last_error(context), THRONG_ERROR_OUT_OF_MEMORY, "4194304 bytes of system memory");
    assert_int_equal(trg_buffer_create(context, THRONG_MEMORY_INSTANCES, 0, 4, &buffer),
                     THRONG_ERROR_OUT_OF_MEMORY);
    assert_int_equal(throng_buffer_create(context, &(throng_buffer_desc){4, NULL, true}).id, 0);
    assert_int_equal(host.types[THRONG_MEMORY_INSTANCES], 1);
    assert_int_equal(host.types[THRONG_MEMORY_RING], 3);
    assert_int_equal(host.types[THRONG_MEMORY_BUFFERS], 4);
    test_context_destroy(context);
}

// A heap of 8 MiB for the GPU alone, and a large one that it shares.
static void play_small_own_heap(VkPhysicalDeviceMemoryProperties *properties) {
    const VkMemoryPropertyFlags visible =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    *properties = (VkPhysicalDeviceMemoryProperties){
        4,
        {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
         {visible, 1},
         {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | visible, 0},
         {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD, 1}},
        2,
        {{8 << 20, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {64 << 20, 0}}};
}

static void play_integrated(VkPhysicalDeviceProperties *properties) {
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

static void only_an_integrated_gpu_goes_past_its_own_heap(void **state) {
    (void)state;
    for (int integrated = 0; integrated < 2; integrated++) {
        const throng_vulkan_desc *vulkan = spy_start();
        spy.edit_memory = play_small_own_heap;
        spy.edit_properties = integrated ? play_integrated : NULL;
        throng_context *context = test_context_with((throng_context_desc){.vulkan = vulkan});
        assert_true(throng_buffer_create(context, &(throng_buffer_desc){4, NULL, true}).id);
        assert_int_equal(spy.memory_type, 1);
        const size_t sizes[] = {4, 9 << 20, 65 << 20};
        for (int i = 0; i < 3; i++) {
            trg_buffer *buffer = NULL;
            const throng_result result =
                trg_buffer_create(context, THRONG_MEMORY_INSTANCES, 0, sizes[i], &buffer);
            assert_int_equal(result, i <= integrated ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY);
            assert_int_equal(spy.memory_type, TRG_MIN(i, integrated));
            trg_buffer_release(context, buffer);
        }
        test_context_destroy(context);
    }
}

static void bad_options_are_refused(void **state) {
    (void)state;
    assert_refused((throng_context_desc){.driver = 99}, THRONG_ERROR_ARGUMENT, "99");
    assert_refused((throng_context_desc){.frames_in_flight = 9}, THRONG_ERROR_ARGUMENT,
                   "frames_in_flight is 9");
    assert_refused((throng_context_desc){.ring_block_bytes = 65535}, THRONG_ERROR_ARGUMENT, "65535");
    assert_refused((throng_context_desc){.ring_block_bytes = SIZE_MAX}, THRONG_ERROR_ARGUMENT,
                   "ring_block_bytes");
    assert_refused((throng_context_desc){.threads = 65}, THRONG_ERROR_ARGUMENT, "threads is 65");
    assert_refused((throng_context_desc){.allocator.release = test_allocator_hooks(NULL).release},
                   THRONG_ERROR_ARGUMENT, "both");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_listed_device_is_the_default),
        cmocka_unit_test(a_real_gpu_is_preferred_unless_another_is_named),
        cmocka_unit_test(what_a_device_lacks_is_named),
        cmocka_unit_test(a_limit_that_is_too_low_is_named),
        cmocka_unit_test(a_missing_driver_or_layer_is_named),
        cmocka_unit_test(the_host_can_provide_all_gpu_memory),
        cmocka_unit_test(a_card_gets_its_ring_in_plain_system_memory_and_reads_in_cached),
        cmocka_unit_test(only_an_integrated_gpu_goes_past_its_own_heap),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
