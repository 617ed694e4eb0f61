#include "shell.h"

static void a_font_is_drawn_and_described(void **state) {
    (void)state;
    const char *font = test_corpus("bmfont/lato/Lato-Regular-32.fnt");
    assert_quiet(
        shell("$THRONG render '%s' --text '!%%s' -o text.png --size 64x40 --background 000000", font));
    throng_image image = picture("text.png");
    // The file puts the mark, of 5 x 24 pixels, at 3, 8.
    assert_true(pixel(&image, 5, 14) > 0xF0000000 && pixel(&image, 2, 14) == 0xFF &&
                pixel(&image, 5, 7) == 0xFF);
    throng_image_free(&image);
    const outcome *info = shell("$THRONG info '%s'", font);
    assert_true(strstr(info->out, "BMFont text") && strstr(info->out, "line height  38"));
    // Tiled's maps can have this ending too.
    assert_outcome(shell("echo '<font/>' >font.xml && $THRONG info font.xml"), 1, "no `common` record");
    assert_outcome(shell("$THRONG render square.gltf --text a -o text.png"), 1, "is not a BMFont");
}

static void the_overlay_adds_a_draw_to_the_wall_of_text(void **state) {
    (void)state;
    for (int on = 0; on < 2; on++) {
        assert_quiet(shell("$THRONG demo text --scatter 2000 -o wall.png --size 160x90 --stats s.json %s",
                           on ? "--overlay on" : ""));
        assert_near(figure("s.json", "draw_calls"), 1 + on, 0);
        assert_true(figure("s.json", "triangles") > 3000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(a_font_is_drawn_and_described),
        tool_test(the_overlay_adds_a_draw_to_the_wall_of_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
