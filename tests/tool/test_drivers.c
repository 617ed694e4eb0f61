// The drivers draw the same pictures.
#include "shell.h"

static void assert_drivers_agree(const char *arguments) {
    assert_quiet(shell("for driver in vulkan opengl; do \"$THRONG\" %s --size 320x180 --driver $driver "
                       "-o $driver.png || exit; done",
                       arguments));
    throng_image vulkan = picture("vulkan.png"), opengl = picture("opengl.png");
    uint32_t agreeing = 0, drawn = 0;
    for (uint32_t y = 0; y < 180; y++) {
        for (uint32_t x = 0; x < 320; x++) {
            const uint32_t a = pixel(&vulkan, x, y), b = pixel(&opengl, x, y);
            bool close = true;
            for (int shift = 0; shift < 32; shift += 8)
                close &= abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) <= 4;
            agreeing += close;
            drawn += a != pixel(&vulkan, 0, 0);
        }
    }
    throng_image_free(&vulkan);
    throng_image_free(&opengl);
    print_message("%.3f%% of pixels agree\n", agreeing * 100.0 / (320 * 180));
    assert_true(drawn > 320 * 180 / 10);
    assert_true(agreeing >= 320 * 180 * 995 / 1000);
}

static void the_landscape_agrees(void **state) {
    (void)state;
    assert_drivers_agree("demo --scatter 5000 --samples 4");
}

static void a_field_of_models_agrees(void **state) {
    (void)state;
    setenv("MODEL", test_corpus("gltf/suzanne/suzi.glb"), 1);
    assert_drivers_agree("render \"$MODEL\" --scatter 400");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(the_landscape_agrees),
        tool_test(a_field_of_models_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
