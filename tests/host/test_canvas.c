// The canvas on a host's target.
#include "host.h"

static const host_calls *host;

static void assert_stored(const host_picture *picture, int x, int y, double red, double green) {
    assert_near(picture->at[y][x][0], red, 1.6 / 255);
    assert_near(picture->at[y][x][1], green, 1.6 / 255);
}

// A line over rows 2 to 9, clipped to columns 4 to 11 and to the rows above 6.
static void the_top_left_and_colors_hold_in_every_convention(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const host_desc desc = {(host_color)(i % 3),
                                i == 3 ? DEPTH_NONE : DEPTH_FLOAT,
                                .multisampled = i == 1,
                                .y_down = i & 2 && ON_VULKAN,
                                .minus_one_to_one = i & 2 && ON_OPENGL,
                                .conventions.reversed_depth = i & 1};
        throng_context *context = host->open(&desc);
        host->begin();
        assert_ok(throng_canvas_set(context, &(throng_canvas){.clip = {4, 0, 8, 6}}));
        assert_ok(throng_line(context, (float[]){0, 6}, (float[]){SIDE, 6},
                              &(throng_line_style){{255, 128, 0, 255}, 8}));
        const host_picture *picture = host->end();
        const double green = desc.color == COLOR_FLOAT ? 0.2159 : 128 / 255.0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const bool inside = x >= 4 && x < 12 && y >= 2 && y < 6;
                // Mesa's software drivers let samples half a pixel past the scissor's low edges.
                if (!desc.multisampled || (x != 3 && y != 6))
                    assert_stored(picture, x, y, inside, inside * green);
            }
        host->close();
    }
}

int main(void) {
    host = chosen_host();
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_top_left_and_colors_hold_in_every_convention)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
