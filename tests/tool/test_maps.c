// Tiled maps in render, view and info.
#include "shell.h"

// Three cells by two. The first and the last hold a tile that is one red pixel of 2 by 2.
static void write_map(void) {
    uint8_t pixels[16] = {255, 0, 0, 255};
    assert_ok(throng_image_save("tile.png", &(throng_image){2, 2, pixels}, NULL));
    assert_quiet(
        shell("echo \"<map orientation='orthogonal' width='3' height='2' tilewidth='2' tileheight='2'>"
              "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tile.png'/></tileset>"
              "<layer offsetx='-1' parallaxx='0.5'><data encoding='csv'>1,0,0,0,0,1</data></layer></map>\" "
              ">map.tmx"));
}

static void a_map_renders_whole_on_a_clear_ground(void **state) {
    (void)state;
    write_map();
    assert_quiet(shell("$THRONG render map.tmx -o a.png"));
    assert_quiet(shell("$THRONG render map.tmx -o b.png --size 14x8 --background 0000FF"));
    throng_image plain = picture("a.png"), doubled = picture("b.png");
    require(plain.width == 7 && plain.height == 4);
    for (uint32_t y = 0; y < 8; y++)
        for (uint32_t x = 0; x < 14; x++) {
            const bool red = (x / 2 == 0 && y / 2 == 0) || (x / 2 == 4 && y / 2 == 2);
            assert_int_equal(pixel(&plain, x / 2, y / 2), red ? 0xFF0000FF : 0);
            assert_int_equal(pixel(&doubled, x, y), red ? 0xFF0000FF : 0x0000FFFF);
        }
    throng_image_free(&plain);
    throng_image_free(&doubled);
}

static void a_map_is_viewed_described_or_refused(void **state) {
    (void)state;
    write_map();
    assert_outcome(shell(WITH_DISPLAY "$THRONG view map.tmx --size 64x64 --frames 3"), 0, "");
    assert_non_null(strstr(shell("$THRONG info map.tmx")->out, "picture    7x4"));
    assert_outcome(shell("$THRONG render map.tmx square.gltf -o a.png"), 2, "drawn alone");
    assert_outcome(shell("rm tile.png; $THRONG render map.tmx -o a.png"), 1, "tile.png: cannot open");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(a_map_renders_whole_on_a_clear_ground),
        tool_test(a_map_is_viewed_described_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
