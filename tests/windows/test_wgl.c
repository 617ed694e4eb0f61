// The OpenGL driver beside and inside a program's own WGL context.
#include <windows.h>

#include <GL/gl.h>
#include <throng/opengl.h>
#include <throng/target.h>

#include "support/test.h"

static HWND window;
static HDC surface;
static HGLRC own;

static int open_host(void **state) {
    (void)state;
    window = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, 16, 16, NULL, NULL, NULL, NULL);
    surface = GetDC(window);
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags =
                                              PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .cColorBits = 24,
                                          .cDepthBits = 24};
    SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    own = wglCreateContext(surface);
    return own && wglMakeCurrent(surface, own) ? 0 : -1;
}

static int close_host(void **state) {
    (void)state;
    return wglDeleteContext(own) && DestroyWindow(window) ? 0 : -1;
}

static void our_own_context_leaves_the_programs_current(void **state) {
    (void)state;
    throng_context *context =
        throng_context_create(&(throng_context_desc){.driver = THRONG_DRIVER_OPENGL}, NULL);
    require(context);
    const throng_target target = throng_target_create(context, &(throng_target_desc){1, 1});
    assert_ok(throng_target_use(context, target, NULL));
    assert_ok(throng_clear(context, (throng_color){255, 0, 255, 255}));
    uint8_t pixel[4] = {0};
    assert_ok(throng_target_read(context, target, &(throng_read_desc){pixel, sizeof pixel}));
    assert_ok(throng_finish(context));
    assert_memory_equal(pixel, "\xFF\0\xFF\xFF", 4);
    assert_true(wglGetCurrentContext() == own && wglGetCurrentDC() == surface);
    throng_context_destroy(context);
    assert_ptr_equal(wglGetCurrentContext(), own);
}

static void a_host_needs_no_loader(void **state) {
    (void)state;
    throng_error error = {0};
    throng_context *context = throng_opengl_attach(NULL, NULL, &error);
    assert_string_equal(error.message, "");
    assert_ok(throng_opengl_use(context, NULL));
    assert_ok(throng_clear(context, (throng_color){0, 255, 0, 255}));
    assert_ok(throng_frame_end(context));
    uint8_t pixel[4] = {0};
    glReadPixels(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_memory_equal(pixel, "\0\xFF\0", 3);
    throng_context_destroy(context);

    wglMakeCurrent(NULL, NULL);
    assert_null(throng_opengl_attach(NULL, NULL, &error));
    assert_error(&error, THRONG_ERROR_NO_DRIVER, "no OpenGL context is current");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_context_leaves_the_programs_current),
        cmocka_unit_test(a_host_needs_no_loader),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
