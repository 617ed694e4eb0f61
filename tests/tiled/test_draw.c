// What real maps seldom use, against Tiled or by arithmetic.
#include <stdio.h>

#include "pictures.h"

#define SHEET                                                                                                \
    "<tileset firstgid='1' name='s' tilewidth='8' tileheight='8'><image source='sheet.png'/></tileset>"

static int prepare(void **state) {
    const int status = scratch_create(state);
    write_gradient("sheet.png", 16, 16);
    write_gradient("large.png", 48, 48);
    return status;
}

// The tiles overlap, and come in all eight flips.
static void grids_orders_and_flips_match_tiled(void **state) {
    (void)state;
    static const char *const grids[] = {"'orthogonal' renderorder='right-down'",
                                        "'orthogonal' renderorder='right-up'",
                                        "'orthogonal' renderorder='left-down'",
                                        "'orthogonal' renderorder='left-up'",
                                        "'isometric'",
                                        "'staggered' staggeraxis='x' staggerindex='even'",
                                        "'staggered' staggeraxis='y' staggerindex='odd'"};
    char cells[256];
    int length = 0;
    for (uint32_t i = 0; i < 16; i++)
        length += sprintf(cells + length, "%s%u", i ? "," : "", i % 8 << 29 | (1 + i % 6));
    throng_context *context = test_context();
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        const char *path =
            write_text("grid.tmx",
                       "<map orientation=%s width='4' height='4' tilewidth='16' tileheight='12'>"
                       "<tileset firstgid='1' name='s' tilewidth='20' tileheight='14' margin='1' spacing='2'>"
                       "<tileoffset x='-3' y='2'/><image source='large.png' trans='1919c8'/></tileset>"
                       "<layer width='4' height='4' offsetx='-5' offsety='7'><data "
                       "encoding='csv'>%s</data></layer></map>",
                       grids[i], cells);
        assert_near(agreement_with_tiled(context, path), 1, 0);
    }
    test_context_destroy(context);
}

static void objects_match_tiled(void **state) {
    (void)state;
    static const char *const alignments[] = {"unspecified", "topleft", "center", "right"};
    throng_context *context = test_context();
    for (int i = 0; i < 5; i++) {
        const char *path =
            write_text("objects.tmx",
                       "<map orientation='%s' width='6' height='6' tilewidth='16' tileheight='8'>"
                       "<tileset firstgid='1' name='s' tilewidth='8' tileheight='8' objectalignment='%s'>"
                       "<tileoffset x='2' y='1'/><image source='sheet.png'/></tileset><objectgroup "
                       "draworder='%s' tintcolor='#ff80c0'>"
                       "<object id='1' gid='1' x='30' y='28' width='16' height='24'/><object id='2' gid='2' "
                       "x='32' y='24'/>"
                       "<object id='3' gid='2147483651' x='20' y='20' width='16' height='8' rotation='90'/>"
                       "<object id='4' gid='4' x='8' y='8' visible='0'/></objectgroup></map>",
                       i < 4 ? "orthogonal" : "isometric", alignments[i % 4], i % 2 ? "index" : "topdown");
        assert_near(agreement_with_tiled(context, path), 1, 0);
    }
    test_context_destroy(context);
}

static void rectangles_fit_the_grid_and_animate(void **state) {
    (void)state;
    const char *path = write_text(
        "parts.tmx", MAP_2X2
        "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<tile id='0' x='10' y='20' width='2' height='4'><image source='large.png'/>"
        "<animation><frame tileid='0' duration='100'/><frame tileid='5' duration='100'/></animation></tile>"
        "<tile id='5' x='30' y='40' width='2' height='4'><image source='large.png'/></tile></tileset>"
        "<layer><data encoding='csv'>1,0,0,0</data></layer>"
        "<objectgroup><object gid='6' x='0' y='16' width='16' height='4'/></objectgroup></map>");
    throng_context *context = test_context();
    for (int frame = 0; frame < 2; frame++) {
        throng_color(*rows)[16] = (void *)draw_map(context, path, 0.15 * frame).pixels;
        assert_int_equal(rows[0][1].a, 0);
        assert_color(rows[0][2], 50 + 100 * frame, 100 + 100 * frame, 200, 255, 0);
        assert_color(rows[7][5], 55 + 100 * frame, 115 + 100 * frame, 200, 255, 0);
        assert_int_equal(rows[7][6].a, 0);
        assert_int_equal(rows[12][6].a, 0);
        assert_color(rows[12][7], 150, 200, 200, 255, 0);
        assert_color(rows[15][8], 155, 215, 200, 255, 0);
        free(rows);
    }
    test_context_destroy(context);
}

static void missing_images_and_tiles_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<imagelayer><image source='gone.png'/></imagelayer>", "gone.png: cannot open"},
        {SHEET "<layer name='a'><data encoding='csv'>1,2,5,4</data></layer>",
         "layer \"a\": cell 0, 1: the tileset \"s\" has no tile 4"},
        {"<objectgroup><object id='9' gid='3'/></objectgroup>", "object 9: gid 3 is in no tileset"},
    };
    throng_context *context = test_context();
    for (int i = 0; i < 3; i++) {
        assert_null(throng_tilemap_load(context, write_text("bad.tmx", MAP_2X2 "%s</map>", cases[i][0])));
        assert_error(throng_last_error(context), i ? THRONG_ERROR_BAD_FILE : THRONG_ERROR_IO, cases[i][1]);
    }
    test_context_destroy(context);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    write_twins();
    test_allocator counter = {0};
    throng_context *context =
        test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&counter)});
    for (size_t call = 1;; call++) {
        counter.fail_at = counter.calls + call;
        if (throng_tilemap_load(context, scratch_path("twin.tmx")))
            break;
        assert_error(throng_last_error(context), THRONG_ERROR_OUT_OF_MEMORY, "twin.tmx");
    }
    assert_true(counter.calls < counter.fail_at);
    counter.fail_at = 0;
    test_context_destroy(context);
    assert_int_equal(counter.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_orders_and_flips_match_tiled),
        cmocka_unit_test(objects_match_tiled),
        cmocka_unit_test(rectangles_fit_the_grid_and_animate),
        cmocka_unit_test(missing_images_and_tiles_are_named),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, prepare, scratch_remove);
}
