// On a host's context: its framebuffers, its objects and its state.
#include "gpu/programs.h"
#include "host.h"
#include "scene/rig.h"

static const throng_color ORANGE = {200, 100, 50, 255};

static throng_context *attach(void) {
    const throng_context_desc desc = test_watch((throng_context_desc){0});
    throng_error error = {0};
    throng_context *context = throng_opengl_attach(NULL, &desc, &error);
    assert_string_equal(error.message, "");
    return context;
}

// An orange square over the top half of the view, half way into its depth.
static void draw_top_half(throng_context *context) {
    const test_rig rig = {.context = context,
                          .scene = throng_scene_create(context, NULL),
                          .width = HOST_SIZE,
                          .height = HOST_SIZE};
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.unlit = true}));
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    const float place[16] = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5F, 0, 1};
    const throng_instances square = {.count = 1, .matrices = {place}, .colors = {&ORANGE}};
    assert_ok(throng_scene_add_many(rig.scene, rig_model(&rig, rig_square(), NULL), &square, NULL));
    const throng_camera camera =
        throng_camera_from(&(throng_matrices){identity, projection, .depth = THRONG_DEPTH_MINUS_ONE_TO_ONE});
    assert_ok(throng_scene_draw(rig.scene, &camera));
}

// `linear`: the attachment holds linear values, not sRGB codes.
static void assert_stored(GLenum attachment, GLint x, GLint y, throng_color color, bool linear) {
    float found[4];
    host_read(attachment, x, y, found);
    const uint8_t codes[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        assert_near(found[i], linear ? srgb_to_linear(codes[i]) : codes[i] / 255.0, 1.5 / 255);
}

static void every_kind_of_framebuffer_is_drawn_upright_in_hostile_state(void **state) {
    (void)state;
    const struct {
        GLenum color, depth;
        GLsizei samples;
        bool linear;
    } cases[] = {{0, 0, 0, false},
                 {GL_RGBA8, GL_DEPTH24_STENCIL8, 0, false},
                 {GL_RGBA8, 0, 0, true},
                 {GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F, 4, false},
                 {GL_RGBA16F, GL_DEPTH_COMPONENT16, 4, true},
                 {GL_RGB10_A2, GL_DEPTH_COMPONENT24, 0, false}};
    const throng_color blue = {20, 60, 180, 255};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        const test_host host = host_open(i % 2);
        if (cases[i].color)
            host_framebuffer(cases[i].color, 0, cases[i].depth, cases[i].samples);
        host_set_hostile_state(&host);
        throng_context *context = attach();
        assert_ok(throng_opengl_use(context, &(throng_conventions){.linear_color = cases[i].linear}));
        assert_ok(throng_clear(context, blue));
        draw_top_half(context);
        assert_ok(throng_opengl_flush(context));
        assert_stored(GL_COLOR_ATTACHMENT0, 0, HOST_SIZE - 1, ORANGE, cases[i].linear);
        assert_stored(GL_COLOR_ATTACHMENT0, 9, HOST_SIZE / 2, ORANGE, cases[i].linear);
        assert_stored(GL_COLOR_ATTACHMENT0, 9, HOST_SIZE / 2 - 1, blue, cases[i].linear);
        test_context_destroy(context);
        host_close(&host);
    }
}

static void clear_host(float depth) {
    glClearDepth(depth);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void the_hosts_depth_viewport_and_other_attachments_are_respected(void **state) {
    (void)state;
    const test_host host = host_open(false);
    throng_context *context = attach();
    host_framebuffer(GL_RGBA8, GL_RGBA8, GL_DEPTH_COMPONENT32F, 0);
    const throng_color black = {0};
    for (int reversed = 0; reversed < 2; reversed++) {
        // The square lands at 0.4, in the middle of the range. The host's wall hides its left part.
        glDepthRange(0.2, 0.6);
        glViewport(4, 2, 8, 8);
        clear_host(reversed ? 0.39F : 0.41F);
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 8, HOST_SIZE);
        clear_host(reversed ? 0.41F : 0.39F);
        assert_ok(throng_opengl_use(context, &(throng_conventions){.reversed_depth = reversed}));
        draw_top_half(context);
        assert_ok(throng_frame_end(context));
        for (GLint y = 0; y < HOST_SIZE; y++)
            for (GLint x = 0; x < HOST_SIZE; x++)
                assert_stored(GL_COLOR_ATTACHMENT0, x, y,
                              x >= 8 && x < 12 && y >= 6 && y < 10 ? ORANGE : black, false);
        assert_stored(GL_COLOR_ATTACHMENT1, 9, 7, black, false);
        float depth = 0;
        glReadPixels(9, 7, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        assert_near(depth, 0.4, 1e-5);
    }
    test_context_destroy(context);
    host_close(&host);
}

// The viewport hangs over the framebuffer's left edge, and the host's wall fills its top four rows.
static void depth_is_copied_from_any_framebuffer_and_range(void **state) {
    (void)state;
    const GLenum formats[] = {0,
                              GL_DEPTH_COMPONENT16,
                              GL_DEPTH_COMPONENT24,
                              GL_DEPTH_COMPONENT32,
                              GL_DEPTH24_STENCIL8,
                              GL_DEPTH32F_STENCIL8};
    const pixel_box boxes[] = {{2, 0, 9, 3}, {2, 0, 9, 4}, {0, 0, 3, 3}};
    for (size_t i = 0; i < TRG_COUNT(formats); i++) {
        const test_host host = host_open(i % 2);
        const bool reversed = i % 3 == 1;
        if (formats[i])
            host_framebuffer(GL_RGBA8, 0, formats[i], i % 2 ? 4 : 0);
        clear_host(reversed ? 0 : 1);
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 7, HOST_SIZE, 4);
        clear_host(0.3F);
        glViewport(-2, 3, 10, 8);
        host_set_hostile_state(&host);
        glDepthRange(0.2, 0.6);
        host_dump *before = host_dump_state();
        throng_context *context = attach();
        assert_ok(throng_opengl_use(context, &(throng_conventions){.reversed_depth = reversed}));
        const trg_span span = new_words(context, TRG_COUNT(boxes));
        ask_farthest(context, boxes, TRG_COUNT(boxes), span);
        uint32_t *words = read_words(context, span);
        float answers[TRG_COUNT(boxes)];
        memcpy(answers, words, sizeof answers);
        free(words);
        const float wall = reversed ? 0.25F : 0.75F;
        assert_true(answers[0] < wall);
        assert_near(answers[0], wall, formats[i] == GL_DEPTH_COMPONENT16 ? 2e-4 : 3e-6);
        assert_near(answers[1], 0, 0);
        assert_near(answers[2], 0, 0);
        host_check_state(before);
        free(before);
        test_context_destroy(context);
        host_close(&host);
    }
}

// Its rows are 12 bytes, and it has one level though its own filter wants more.
static GLuint host_texture(GLint format) {
    const throng_color pixels[3] = {ORANGE, ORANGE, ORANGE};
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 3, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

static void draw_texture(throng_context *context, throng_texture texture) {
    trg_draw draw = {0};
    assert_ok(trg_texture_acquire(context, texture, &draw.bindings.textures[0]));
    assert_ok(prepare_quads(context, &(quad){WHOLE_VIEW, {1, 1, 1, 1}, UPRIGHT_IMAGE, 0}, 1, &draw));
    assert_ok(trg_record_draw(context, &draw));
    trg_texture_release(context, draw.bindings.textures[0]);
}

static void assert_samples_orange(throng_context *context, throng_texture texture, throng_target target) {
    assert_ok(throng_clear(context, (throng_color){0}));
    draw_texture(context, texture);
    throng_color *pixels = test_read(context, target);
    assert_color(pixels[0], 200, 100, 50, 255, 1);
    assert_color(pixels[8], 200, 100, 50, 255, 1);
    free(pixels);
}

static void every_call_leaves_the_state_as_it_was(void **state) {
    (void)state;
    for (int compatibility = 0; compatibility < 2; compatibility++) {
        const test_host host = host_open(compatibility);
        const GLuint textures[] = {host_texture(GL_RGB8), host_texture(GL_RGBA),
                                   host_texture(GL_SRGB8_ALPHA8)};
        const GLuint words = host_buffer(4, &(uint32_t){40});
        host_framebuffer(GL_RGBA8, GL_RGBA16F, GL_DEPTH24_STENCIL8, 0);
        host_set_hostile_state(&host);
        host_dump *before = host_dump_state();
        throng_context *context = attach();
        host_check_state(before);

        const throng_target target = throng_target_create(context, &(throng_target_desc){3, 3, 4});
        assert_ok(throng_target_use(context, target, NULL));
        for (size_t i = 0; i < TRG_COUNT(textures); i++) {
            const throng_texture texture =
                throng_opengl_import_texture(context, textures[i], THRONG_TEXTURE_COLOR);
            host_check_state(before);
            assert_samples_orange(context, texture, target);
            assert_ok(throng_texture_destroy(context, texture));
        }
        const throng_color pixels[6] = {ORANGE, ORANGE, ORANGE, ORANGE, ORANGE, ORANGE};
        assert_samples_orange(
            context, throng_texture_create(context, &(throng_texture_desc){3, 2, .pixels = pixels}), target);
        host_check_state(before);

        trg_span imported;
        assert_ok(trg_buffer_find(context, throng_opengl_import_buffer(context, words), &imported));
        const trg_span sum = new_words(context, 1);
        assert_ok(add_words(context, sum, imported, 2));
        uint32_t *answer = read_words(context, sum);
        assert_int_equal(*answer, 42);
        free(answer);

        assert_ok(throng_opengl_use(context, NULL));
        for (int flush = 0; flush < 2; flush++) {
            assert_ok(throng_clear(context, ORANGE));
            draw_top_half(context);
            assert_ok(throng_opengl_flush(context));
            host_check_state(before);
        }
        assert_ok(throng_finish(context));
        assert_true(throng_frame_stats(context).gpu_ms > 0);
        test_context_destroy(context);
        host_check_state(before);
        assert_true(glIsBuffer(words) && glIsTexture(textures[2]));
        free(before);
        host_close(&host);
    }
}

static void the_host_samples_a_captured_target_and_keeps_its_own_error(void **state) {
    (void)state;
    const test_host host = host_open(false);
    glEnable(GL_TRIANGLES);
    throng_context *context = attach();
    const throng_target target = throng_target_create(context, &(throng_target_desc){1, 2, 4});
    assert_ok(throng_target_use(context, target, &(throng_rect){0, 0, 1, 1}));
    assert_ok(throng_clear(context, ORANGE));
    throng_texture texture = {0};
    assert_ok(throng_target_capture(context, target, &texture));
    assert_ok(throng_opengl_flush(context));
    throng_color pixels[2];
    glGetTextureImage(throng_opengl_texture_name(context, texture), 0, GL_RGBA, GL_UNSIGNED_BYTE, 8, pixels);
    assert_color(pixels[0], 200, 100, 50, 255, 1);
    assert_color(pixels[1], 0, 0, 0, 0, 0);
    test_context_destroy(context);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    host_close(&host);
}

static void assert_refusal(throng_context *context, bool failed, throng_result code, const char *words) {
    assert_true(failed);
    assert_error(throng_last_error(context), code, words);
}

static void what_cannot_be_used_is_refused(void **state) {
    (void)state;
    const test_host host = host_open(false);
    throng_context *context = attach();
    GLuint cube = 0;
    glCreateTextures(GL_TEXTURE_CUBE_MAP, 1, &cube);
    assert_refusal(context, !throng_opengl_import_texture(context, cube, 0).id, THRONG_ERROR_ARGUMENT,
                   "GL_TEXTURE_2D");
    assert_refusal(context, !throng_opengl_import_texture(context, 999, 0).id, THRONG_ERROR_ARGUMENT, "999");
    assert_refusal(context, !throng_opengl_import_buffer(context, 999).id, THRONG_ERROR_ARGUMENT, "999");
    glViewport(0, 0, 0, 5);
    assert_refusal(context, throng_opengl_use(context, NULL), THRONG_ERROR_ARGUMENT, "0x5");
    host_framebuffer(0, 0, 0, 0);
    assert_refusal(context, throng_opengl_use(context, NULL), THRONG_ERROR_ARGUMENT, "not complete");
    host_framebuffer(GL_RGBA8, GL_R32UI, 0, 0);
    assert_refusal(context, throng_opengl_use(context, NULL), THRONG_ERROR_UNSUPPORTED, "integers");
    eglMakeCurrent(host.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    assert_refusal(context, throng_frame_end(context), THRONG_ERROR_ARGUMENT, "not current");
    eglMakeCurrent(host.display, host.surface, host.surface, host.context);
    assert_ok(throng_finish(context));
    test_context_destroy(context);
    host_close(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_framebuffer_is_drawn_upright_in_hostile_state),
        cmocka_unit_test(the_hosts_depth_viewport_and_other_attachments_are_respected),
        cmocka_unit_test(depth_is_copied_from_any_framebuffer_and_range),
        cmocka_unit_test(every_call_leaves_the_state_as_it_was),
        cmocka_unit_test(the_host_samples_a_captured_target_and_keeps_its_own_error),
        cmocka_unit_test(what_cannot_be_used_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
