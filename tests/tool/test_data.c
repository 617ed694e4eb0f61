// --depth and --ids.
#include <stdio.h>

#include "shell.h"

#define RENDER "\"$THRONG\" render --validate --unlit -o out.png "

static uint32_t id_at(const throng_image *ids, uint32_t x, uint32_t y) {
    const uint32_t rgba = pixel(ids, x, y);
    return rgba >> 24 | (rgba >> 8 & 0xFF00) | (rgba << 8 & 0xFF0000) | rgba << 24;
}

static void depth_is_planar_and_its_bottom_row_first(void **state) {
    (void)state;
    // From 4 away at 90 degrees a unit is 2 pixels, and the eye is 1 to the right and 2 above.
    assert_quiet(shell(
        RENDER "square.gltf --size 24x16 --eye 1,2,4 --target 1,2,0 --fov 90 --depth d.pfm --ids i.png"));
    const char expected[] = "Pf\n24 16\n-1.0\n";
    char header[sizeof expected] = {0};
    float depths[16][24];
    FILE *file = fopen("d.pfm", "rb");
    require(file);
    const bool whole = fread(header, sizeof header - 1, 1, file) && fread(depths, sizeof depths, 1, file) &&
                       fgetc(file) == EOF;
    fclose(file);
    require(whole);
    assert_string_equal(header, expected);
    throng_image ids = picture("i.png");
    for (uint32_t y = 0; y < 16; y++)
        for (uint32_t x = 0; x < 24; x++) {
            const bool inside = x >= 8 && x < 12 && y >= 10 && y < 14;
            assert_int_equal(id_at(&ids, x, y), inside);
            assert_true(inside ? fabsf(depths[15 - y][x] - 4) < 1e-5F : depths[15 - y][x] == INFINITY);
        }
    throng_image_free(&ids);
}

static void scattered_copies_are_numbered_from_one(void **state) {
    (void)state;
    enum {
        COPIES = 300
    };
    assert_quiet(shell(RENDER "square.gltf --scatter %d --size 200x200 --eye 0,45,45 --target 0,0,0 --ids "
                              "i.png --background 00000000",
                       COPIES));
    throng_image ids = picture("i.png"), colors = picture("out.png");
    bool seen[COPIES + 1] = {0};
    uint32_t different = 0;
    for (uint32_t y = 0; y < ids.height; y++)
        for (uint32_t x = 0; x < ids.width; x++) {
            const uint32_t id = id_at(&ids, x, y);
            require(id <= COPIES);
            assert_int_equal(id != 0, pixel(&colors, x, y) != 0);
            different += !seen[id];
            seen[id] = true;
        }
    assert_true(different > 280); // a few are seen edge-on
    throng_image_free(&ids);
    throng_image_free(&colors);
}

static void what_cannot_be_written_is_refused_first(void **state) {
    (void)state;
    assert_outcome(shell(RENDER "a.tmx --depth d.pfm"), 2, "not maps or fonts");
    assert_outcome(shell(RENDER "a.ttf --text a --ids i.png"), 2, "not maps or fonts");
    assert_outcome(shell(RENDER "square.gltf --samples 4 --ids i.png"), 2, "one sample");
    assert_outcome(shell("\"$THRONG\" demo --ids i.png"), 2, "need -o");
    assert_outcome(shell("\"$THRONG\" demo rope -o out.png --ids i.png"), 1, "has no models");
    assert_outcome(shell(RENDER "square.gltf --ids ./out.png"), 1, "another output");
    assert_outcome(shell(RENDER "square.gltf --depth square.gltf"), 1, "one of the files to draw");
    assert_outcome(shell(RENDER "square.gltf --depth absent/d.pfm"), 1, "cannot write absent/d.pfm");
    assert_string_equal(shell("ls")->out, "square.bin\nsquare.gltf\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(depth_is_planar_and_its_bottom_row_first),
        tool_test(scattered_copies_are_numbered_from_one),
        tool_test(what_cannot_be_written_is_refused_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
