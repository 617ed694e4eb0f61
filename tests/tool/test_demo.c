// A million objects: too slow for the sanitizers.
#include "shell.h"

static void demo_without_a_display_writes_a_picture(void **state) {
    (void)state;
    assert_outcome(shell("\"$THRONG\" demo --validate --size 160x90 --background FF00FF --stats out.json"), 0,
                   "/landscape.png");
    assert_true(figure("out.json", "instances") >= 1000000);
    throng_image image = picture("landscape.png");
    uint32_t blue_above = 0, green_below = 0;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++) {
            const uint32_t color = pixel(&image, x, y), green = color >> 16 & 255, blue = color >> 8 & 255;
            assert_int_not_equal(color, 0xFF00FFFF); // a crack in the land or the sky
            blue_above += y == 0 && blue > green;
            green_below += y == image.height - 1 && green > blue;
        }
    assert_true(blue_above > 80 && green_below > 80);
    throng_image_free(&image);
}

static void the_city_looks_the_same_with_most_of_it_left_out(void **state) {
    (void)state;
    assert_quiet(shell("for mode in on off; do \"$THRONG\" demo city --validate --scatter 6000 --size 160x90 "
                       "--frames 3 --occlusion $mode -o $mode.png --stats $mode.json || exit; done; "
                       "cmp on.png off.png"));
    assert_true(figure("on.json", "visible") * 4 < figure("off.json", "visible"));
}

static void the_forest_hides_its_ground_and_keeps_its_color_from_afar(void **state) {
    (void)state;
    double means[2][3] = {0};
    for (int full = 0; full < 2; full++) {
        assert_quiet(
            shell("\"$THRONG\" demo forest --validate --scatter 1600 --size 160x90 --samples 4 --eye 0,330,1 "
                  "--target 0,0,0 --fov 25 -o out.png --stats out.json --lod %s",
                  full ? "off" : "auto"));
        assert_true((figure("out.json", "triangles") > 300000) == full);
        throng_image image = picture("out.png");
        for (uint32_t i = 0; i < 4 * image.width * image.height; i++)
            if (i % 4 < 3)
                means[full][i % 4] += (double)image.pixels[i] / (image.width * image.height);
        throng_image_free(&image);
    }
    // Bare ground has a green of about 45.
    assert_true(means[1][1] > 60);
    for (int channel = 0; channel < 3; channel++)
        assert_near(means[0][channel], means[1][channel], 6);
}

static void coloring_the_forest_by_level_keeps_its_levels(void **state) {
    (void)state;
    // K does nothing. Either key arrives while the trees are being made.
    assert_quiet(shell(WITH_DISPLAY
                       "sh -c 'for key in k l; do timeout 200 \"$THRONG\" demo forest --scatter 1600 "
                       "--size 160x90 --samples 1 --overlay off --frames 20 --stats $key.json & "
                       "window=$(timeout 100 xdotool search --sync --onlyvisible --name .) && "
                       "xdotool windowfocus --sync \"$window\" key $key && wait $! || exit; done' >&2"));
    assert_int_equal(figure("l.json", "triangles"), figure("k.json", "triangles"));
}

static void the_army_shows_its_red_coats(void **state) {
    (void)state;
    assert_quiet(shell("\"$THRONG\" demo army --validate --scatter 168 --size 160x90 --frames 2 -o out.png"));
    throng_image image = picture("out.png");
    uint32_t red = 0;
    for (uint32_t i = image.width * image.height / 2; i < image.width * image.height; i++)
        red += image.pixels[4 * i] > 2 * image.pixels[4 * i + 1];
    assert_in_range(red, 50, 1000); // road and grass have none
    throng_image_free(&image);
}

static void the_first_program_runs_until_escape(void **state) {
    (void)state;
    assert_quiet(shell(WITH_DISPLAY
                       "sh -c 'timeout 200 \"$EXAMPLES/first\" square.gltf & "
                       "window=$(timeout 100 xdotool search --sync --onlyvisible --name Throng) && "
                       "xdotool windowfocus --sync \"$window\" sleep 1 key Escape; wait $!' >&2"));
    assert_outcome(shell(WITH_DISPLAY "\"$EXAMPLES/first\" absent.glb >&2"), 1, "absent.glb");
}

static void grass_fills_the_ground_and_the_flock_part_of_the_sky(void **state) {
    (void)state;
    assert_quiet(shell("\"$EXAMPLES/grass/grass\" grass.png"));
    throng_image image = picture("grass.png");
    uint32_t changes = 0;
    for (uint32_t x = 1; x < image.width; x++) {
        const uint32_t color = pixel(&image, x, image.height - 50);
        assert_true((color >> 16 & 255) > (color >> 8 & 255));
        changes += color != pixel(&image, x - 1, image.height - 50);
    }
    assert_true(changes > image.width / 4);
    throng_image_free(&image);

    assert_quiet(shell(WITH_DISPLAY "\"$EXAMPLES/hosts/flock\" flock.png"));
    image = picture("flock.png");
    uint32_t dark = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++)
        dark += pixel(&image, i % image.width, i / image.width) >> 24 < 100;
    assert_in_range(dark, image.width * image.height / 50, image.width * image.height / 4);
    throng_image_free(&image);
}

static void the_data_set_labels_each_view(void **state) {
    (void)state;
    assert_quiet(shell("\"$EXAMPLES/dataset\" . >labels.csv && test -s 11.png"));
    // The tip of the middle pyramid is at (16 * 16 + 5 * 7) / sqrt(305) = 16.66, and its near corners are
    // nearer.
    assert_string_equal(shell("awk -F, '$2 == 1 && $3 < 160 && $5 > 160 && $7 > 16 && $7 < 16.8 { printf "
                              "\"%%s \", $1 }' labels.csv")
                            ->out,
                        "0 1 2 3 4 5 6 7 8 9 10 11 ");
}

static uint32_t count_color(const throng_image *image, uint32_t color) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < image->width * image->height; i++)
        count += pixel(image, i % image->width, i / image->width) == color;
    return count;
}

// The colours are those that the program paints. A cell is 32 pixels a side.
static void the_shooter_plays_by_itself(void **state) {
    (void)state;
    assert_quiet(shell("\"$EXAMPLES/shooter\" -o out.png 300"));
    throng_image image = picture("out.png");
    assert_true(count_color(&image, 0x262D3AFF) > image.width * image.height / 2); // floor
    assert_true(count_color(&image, 0xAA783CFF) > 5 * 32 * 32);                    // crates
    assert_true(count_color(&image, 0xDC3246FF) > 1000);                           // monsters
    assert_in_range(count_color(&image, 0x3CAAFFFF), 200, 452); // the hero, a disc with a radius of 12
    uint32_t lettering = 0, fire = 0;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++) {
            const uint32_t color = pixel(&image, x, y);
            lettering += y < 28 && x < 68 && color == 0x000000FF;
            fire += color >> 24 > 240 && (color >> 8 & 255) < 200;
        }
    assert_true(lettering > 100 && fire > 100);
    throng_image_free(&image);
}

static void the_city_viewer_selects_a_building(void **state) {
    (void)state;
    assert_quiet(shell("\"$EXAMPLES/city\" -o out.png 4 square.gltf"));
    throng_image image = picture("out.png");
    assert_int_equal(pixel(&image, image.width - 1, 0), 0xBCD3EDFF);
    const uint32_t middle = pixel(&image, image.width / 2, image.height / 2);
    assert_true(middle >> 24 > 2 * (middle >> 16 & 255));
    assert_in_range(count_color(&image, 0xFFDC00FF), 100, 2000); // the box around it
    throng_image_free(&image);
    assert_outcome(shell("\"$EXAMPLES/city\" -o out.png 1 square.gltf absent.glb"), 1, "absent.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(the_shooter_plays_by_itself),
        tool_test(the_city_viewer_selects_a_building),
        tool_test(the_data_set_labels_each_view),
        tool_test(grass_fills_the_ground_and_the_flock_part_of_the_sky),
        tool_test(demo_without_a_display_writes_a_picture),
        tool_test(the_city_looks_the_same_with_most_of_it_left_out),
        tool_test(the_forest_hides_its_ground_and_keeps_its_color_from_afar),
        tool_test(coloring_the_forest_by_level_keeps_its_levels),
        tool_test(the_army_shows_its_red_coats),
        tool_test(the_first_program_runs_until_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
