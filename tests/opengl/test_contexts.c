// Choosing the driver, sharing a thread, and what a context must have.
#include "gpu/programs.h"
#include "gpu/state.h"
#include "host.h"

static const throng_context_desc OPENGL = {.driver = THRONG_DRIVER_OPENGL};

static void two_contexts_share_a_thread_with_the_programs_own(void **state) {
    (void)state;
    for (int hosted = 0; hosted < 2; hosted++) {
        const test_host host = hosted ? host_open(false) : (test_host){0};
        eglBindAPI(EGL_OPENGL_ES_API);
        throng_context *contexts[] = {test_context_with(OPENGL), test_context_with(OPENGL)};
        const throng_target targets[] = {test_target(contexts[0], 2, 2), test_target(contexts[1], 2, 2)};
        for (int i = 0; i < 2; i++) {
            const quad fill = {WHOLE_VIEW, {(float)i, 1, 0, 1}, UPRIGHT_IMAGE, 0};
            assert_ok(draw_quads(contexts[i], &fill, 1, (trg_draw_state){0}));
            assert_ok(throng_frame_end(contexts[i]));
        }
        for (int i = 0; i < 2; i++) {
            throng_color *pixels = test_read(contexts[i], targets[i]);
            assert_color(pixels[3], 255 * i, 255, 0, 255, 0);
            free(pixels);
            test_context_destroy(contexts[i]);
        }
        assert_true(throng_list_devices(NULL, 0) > 0);
        assert_ptr_equal(eglGetCurrentContext(), host.context);
        assert_ptr_equal(eglGetCurrentSurface(EGL_DRAW), host.surface);
        assert_int_equal(eglQueryAPI(), EGL_OPENGL_ES_API);
        if (hosted)
            host_close(&host);
    }
}

static throng_driver driver_chosen(throng_context_desc desc, throng_error *error) {
    throng_context *context = throng_context_create(&desc, error);
    const throng_driver driver = throng_context_device(context).driver;
    throng_context_destroy(context);
    return driver;
}

static void the_driver_is_asked_for_or_named_or_the_one_that_works(void **state) {
    (void)state;
    throng_error error = {0};
    setenv("THRONG_DRIVER", "opengl", 1);
    assert_int_equal(driver_chosen((throng_context_desc){0}, NULL), THRONG_DRIVER_OPENGL);
    assert_int_equal(driver_chosen((throng_context_desc){.driver = THRONG_DRIVER_VULKAN}, NULL),
                     THRONG_DRIVER_VULKAN);
    setenv("THRONG_DRIVER", "glide", 1);
    driver_chosen((throng_context_desc){0}, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "glide");
    unsetenv("THRONG_DRIVER");

    setenv("VK_DRIVER_FILES", "absent.json", 1);
    assert_int_equal(driver_chosen((throng_context_desc){0}, NULL), THRONG_DRIVER_OPENGL);
    throng_device_info first = {0};
    assert_true(throng_list_devices(&first, 1) > 0);
    assert_int_equal(first.driver, THRONG_DRIVER_OPENGL);
    assert_int_equal(driver_chosen((throng_context_desc){.device = first.name}, NULL), THRONG_DRIVER_OPENGL);
    driver_chosen((throng_context_desc){.device = "%s abacus"}, &error);
    assert_error(&error, THRONG_ERROR_NO_DRIVER, "Vulkan");
    assert_error(&error, THRONG_ERROR_NO_DRIVER, first.name);
}

static const char *played_version, *hidden;

static const GLubyte *APIENTRY play_version(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)played_version : glGetString(name);
}

static const GLubyte *APIENTRY hide_extension(GLenum name, GLuint index) {
    const GLubyte *found = glGetStringi(name, index);
    return strcmp((const char *)found, hidden) == 0 ? (const GLubyte *)"GL_other" : found;
}

// Gives the least that OpenGL allows.
static void APIENTRY lower_limit(GLenum name, GLint *values) {
#define LOWER(limit, least)                                                                                  \
    if (name == (limit) && strcmp(hidden, #limit) == 0)                                                      \
        values[0] = (least);
    glGetIntegerv(name, values);
    LOWER(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, 0)
    LOWER(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS, 8)
    LOWER(GL_MAX_DEPTH_TEXTURE_SAMPLES, 1)
}

static throng_opengl_function load_with_less(const char *name) {
    if (strcmp(name, "glGetIntegerv") == 0)
        return (throng_opengl_function)lower_limit;
    if (strcmp(name, "glGetString") == 0)
        return (throng_opengl_function)play_version;
    if (strcmp(name, "glGetStringi") == 0)
        return (throng_opengl_function)hide_extension;
    return strcmp(name, hidden) == 0 ? NULL : eglGetProcAddress(name);
}

static void what_a_context_lacks_is_named(void **state) {
    (void)state;
    throng_error error = {0};
    assert_null(throng_opengl_attach(NULL, NULL, &error));
    assert_error(&error, THRONG_ERROR_NO_DRIVER, "current");
    assert_null(throng_opengl_attach(eglGetProcAddress, NULL, &error));
    assert_error(&error, THRONG_ERROR_NO_DRIVER, "current");
    const test_host host = host_open(false);
    const char *const cases[][2] = {{"3.3.0", "GL_ARB_compute_shader"},
                                    {"4.3", "GL_ARB_clip_control"},
                                    {"4.6", "glFenceSync"},
                                    {"4.6", "GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS"},
                                    {"4.6", "GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS"},
                                    {"4.6", "GL_MAX_DEPTH_TEXTURE_SAMPLES"},
                                    {"2.1", "desktop OpenGL 3.3"},
                                    {"OpenGL ES 3.2", "desktop OpenGL 3.3"}};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        played_version = cases[i][0];
        hidden = cases[i][1];
        assert_null(throng_opengl_attach(load_with_less, NULL, &error));
        assert_error(&error, THRONG_ERROR_UNSUPPORTED, hidden);
    }
    host_close(&host);
}

// The other tests rest on this one.
static void validation_hears_an_error(void **state) {
    (void)state;
    if (!test_validating()) {
        print_message("skipped, as validation is off\n");
        skip();
    }
    throng_context *context = test_context_with(OPENGL);
    const trg_span words = new_words(context, 1);
    trg_zero_command *past_the_end = TRG_LIST_ADD(context, TRG_COMMAND_ZERO, trg_zero_command);
    past_the_end->span = (trg_driver_span){words.buffer->resource.buffer, 1 << 20, 4};
    assert_ok(throng_finish(context));
    assert_int_equal(test_take_validation_messages(), 1);
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_contexts_share_a_thread_with_the_programs_own),
        cmocka_unit_test(what_a_context_lacks_is_named), cmocka_unit_test(validation_hears_an_error),
        cmocka_unit_test(the_driver_is_asked_for_or_named_or_the_one_that_works), // last: it hides Vulkan
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
