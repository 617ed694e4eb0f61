#include "support/gpu.h"

#include "gpu/state.h"

static uint32_t validation_messages;
static uint32_t watched_count;
static test_allocator watched_allocator;

#ifndef _WIN32
// Takes the place of the C library's. LeakSanitizer blames Mesa's globals once Mesa is unloaded.
int dlclose(void *library) {
    (void)library;
    return 0;
}

// Debian's validation layer leaks its own record of every command buffer, used or not. Vulkan objects that
// Throng leaks are still caught: the layer reports them. SDL2 leaks a little each time it starts.
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier): LeakSanitizer's name
    return "leak:libVkLayer_khronos_validation.so\nleak:libSDL2\n";
}
#endif

bool test_validating(void) {
    const char *setting = getenv("THRONG_TEST_VALIDATE");
    return !setting || strcmp(setting, "0") != 0;
}

throng_driver test_driver(void) {
    const char *name = getenv("THRONG_TEST_DRIVER");
    throng_driver driver = THRONG_DRIVER_VULKAN;
    for (; name && strcmp(name, throng_driver_name(driver)) != 0; driver++)
        require(driver < 3);
    return driver;
}

static void hear_error(void *user, const throng_error *error) {
    (void)user;
    if (strncmp(error->message, TRG_VALIDATION_PREFIX, strlen(TRG_VALIDATION_PREFIX)) != 0)
        return;
    if (validation_messages++ < 4)
        print_message("%s\n", error->message);
}

uint32_t test_take_validation_messages(void) {
    const uint32_t count = validation_messages;
    validation_messages = 0;
    return count;
}

throng_context_desc test_watch(throng_context_desc desc) {
    if (desc.driver == THRONG_DRIVER_AUTO && !desc.vulkan)
        desc.driver = test_driver();
    desc.validate = test_validating();
    desc.on_error = hear_error;
    if (!desc.allocator.allocate)
        desc.allocator = test_allocator_hooks(&watched_allocator);
    watched_count++;
    return desc;
}

void test_check_watched(void) {
    watched_count--;
    assert_int_equal(test_take_validation_messages(), 0);
    if (watched_count == 0)
        assert_int_equal(watched_allocator.live_bytes, 0);
}

throng_context *test_context_with(throng_context_desc desc) {
    desc = test_watch(desc);
    throng_error error;
    throng_context *context = throng_context_create(&desc, &error);
    if (!context)
        print_error("%s\n", error.message);
    require(context);
    return context;
}

throng_context *test_context(void) {
    return test_context_with((throng_context_desc){0});
}

void test_context_destroy(throng_context *context) {
    throng_context_destroy(context);
    test_check_watched();
}

throng_target test_target(throng_context *context, uint32_t width, uint32_t height) {
    const throng_target target =
        throng_target_create(context, &(throng_target_desc){.width = width, .height = height});
    assert_ok(throng_target_use(context, target, NULL));
    return target;
}

throng_color *test_read(throng_context *context, throng_target target) {
    trg_target *found = NULL;
    require(trg_target_find(context, target, &found) == THRONG_OK);
    const size_t size = (size_t)found->width * found->height * sizeof(throng_color);
    throng_color *pixels = calloc(size, 1);
    require(pixels);
    assert_ok(throng_target_read(context, target, &(throng_read_desc){.pixels = pixels, .size = size}));
    assert_ok(throng_finish(context));
    return pixels;
}

void test_color(throng_color actual, throng_color expected, int tolerance, const char *file, int line) {
    if (abs(actual.r - expected.r) <= tolerance && abs(actual.g - expected.g) <= tolerance &&
        abs(actual.b - expected.b) <= tolerance && abs(actual.a - expected.a) <= tolerance)
        return;
    print_error("%d %d %d %d is not within %d of %d %d %d %d\n", actual.r, actual.g, actual.b, actual.a,
                tolerance, expected.r, expected.g, expected.b, expected.a);
    _fail(file, line);
}

bool test_has_pass(const throng_stats *stats, const char *name) {
    for (uint32_t i = 0; i < stats->pass_count; i++)
        if (strcmp(stats->passes[i].name, name) == 0)
            return true;
    return false;
}
