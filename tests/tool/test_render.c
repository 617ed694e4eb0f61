#include "shell.h"

#define RENDER "\"$THRONG\" render --validate "

static void camera_and_background_give_the_computed_picture(void **state) {
    (void)state;
    // From 4 away at 90 degrees a unit is 8 pixels, and the eye is 1 to the right and 0.5 above.
    assert_quiet(shell("LC_ALL=de_DE.UTF-8 " RENDER "square.gltf -o 'ç \"%%s.png' --size=96x64 --unlit "
                       "--eye 1,0.5,4 --target 1,0.5,0 --fov 90 --background 00FF0080"));
    throng_image image = picture("ç \"%s.png");
    assert_int_equal(image.width, 96);
    assert_int_equal(image.height, 64);
    for (uint32_t y = 0; y < 64; y++)
        for (uint32_t x = 0; x < 96; x++)
            assert_int_equal(pixel(&image, x, y),
                             x >= 32 && x < 48 && y >= 28 && y < 44 ? 0xFF0000FF : 0x00FF0080);
    throng_image_free(&image);
}

static void the_default_view_frames_the_whole_scene(void **state) {
    (void)state;
    assert_quiet(shell(RENDER "square.gltf -o out.png --size 40x80 --unlit --background 00000000"));
    throng_image image = picture("out.png");
    uint32_t across = 0;
    for (uint32_t x = 0; x < 40; x++)
        across += pixel(&image, x, 40) == 0xFF0000FF;
    assert_in_range(across, 28, 38);
    for (uint32_t y = 0; y < 80; y++)
        assert_int_equal(pixel(&image, 0, y) | pixel(&image, 39, y), 0);
    throng_image_free(&image);
}

static uint32_t red_under(const char *sun) {
    assert_quiet(shell(RENDER "square.gltf -o out.png --size 8x8 --sun %s", sun));
    throng_image image = picture("out.png");
    const uint32_t red = pixel(&image, 4, 4) >> 24;
    throng_image_free(&image);
    return red;
}

static void sun_points_at_the_sun(void **state) {
    (void)state;
    assert_true(red_under("0,0,1") > red_under("0,0,-1") + 30);
}

static void stats_count_the_last_frame(void **state) {
    (void)state;
    assert_quiet(shell(
        RENDER "square.gltf -o out.png --size 32x32 --scatter 5000 --cull off --lod off --stats first.json"));
    assert_near(figure("first.json", "instances"), 5000, 0);
    assert_near(figure("first.json", "visible"), 5000, 0);
    assert_near(figure("first.json", "triangles"), 10000, 0);
    assert_in_range(figure("first.json", "draw_calls"), 1, 4);
    assert_true(figure("first.json", "gpu_bytes") > 5000 * 12);
    assert_true(figure("first.json", "cpu_ms") > 0 && figure("first.json", "gpu_ms") > 0);

    assert_quiet(
        shell(RENDER "square.gltf -o out.png --size 64x36 --scatter 5000 --frames 3 --stats - >last.json"));
    assert_in_range(figure("last.json", "visible"), 1000, 1500); // a quarter
    assert_true(figure("last.json", "uploaded_bytes") < 5000);
}

static void stats_on_standard_output_keep_what_it_holds(void **state) {
    (void)state;
    assert_quiet(
        shell("echo old >log && " RENDER "square.gltf -o out.png --size 8x8 --stats /dev/stdout >>log"));
    assert_string_equal(shell("head -n 2 log")->out, "old\n{\n");
}

static void check_cull_modes(const char *path) {
    assert_quiet(shell("for mode in gpu cpu off; do " RENDER "'%s' --scatter 1500 --size 160x90 --threads 2 "
                       "--cull $mode -o $mode.png --stats $mode.json || exit; done",
                       path));
    assert_quiet(shell("cmp gpu.png cpu.png && cmp gpu.png off.png"));
    assert_near(figure("gpu.json", "visible"), figure("cpu.json", "visible"), 0);
    assert_in_range(figure("gpu.json", "visible"), 250, 500);
    assert_quiet(shell(RENDER "'%s' --scatter 1500 --size 160x90 --seed 1 -o other.png", path));
    assert_int_equal(shell("cmp gpu.png other.png")->status, 1);
}

static void cull_modes_agree(void **state) {
    (void)state;
    check_cull_modes("square.gltf");
}

static void cull_modes_agree_on_a_real_model(void **state) {
    (void)state;
    check_cull_modes(test_corpus("gltf/suzanne/suzi.glb"));
}

static void progress_shows_on_a_terminal(void **state) {
    (void)state;
    const outcome *result = shell("SHELL=/bin/sh script -qec '" RENDER
                                  "square.gltf -o out.png --size 8x8 --frames 2' /dev/null </dev/null");
    assert_quiet(result);
    assert_non_null(strstr(result->out, "]  50%\r\033[K"));
}

static void view_draws_in_a_window(void **state) {
    (void)state;
    assert_quiet(shell(WITH_DISPLAY "\"$THRONG\" view square.gltf --validate --size 160x90 --scatter 2000 "
                                    "--frames 4 --stats out.json >&2"));
    assert_near(figure("out.json", "instances"), 2000, 0);
    assert_in_range(figure("out.json", "visible"), 400, 650);
}

static void demo_takes_a_count_and_a_seed(void **state) {
    (void)state;
    assert_quiet(shell("\"$THRONG\" demo landscape --validate -o out.png --size 32x18 --scatter 3000 --seed "
                       "7 --stats out.json"));
    // The land is drawn twice, and holds the village and the ground's tiles too.
    assert_in_range(figure("out.json", "instances"), 6000, 6300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(camera_and_background_give_the_computed_picture),
        tool_test(the_default_view_frames_the_whole_scene),
        tool_test(sun_points_at_the_sun),
        tool_test(stats_count_the_last_frame),
        tool_test(stats_on_standard_output_keep_what_it_holds),
        tool_test(cull_modes_agree),
        tool_test(cull_modes_agree_on_a_real_model),
        tool_test(progress_shows_on_a_terminal),
        tool_test(view_draws_in_a_window),
        tool_test(demo_takes_a_count_and_a_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
