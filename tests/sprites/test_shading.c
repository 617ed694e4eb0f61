#include "board.h"

THRONG_DECLARE_SHADING(marked);

typedef struct thing {
    float position[2];
    float shift;
    throng_color color;
} thing;

static void expect_things(board *b) {
    board_read(b);
    assert_color(board_at(b, 2, 2), 10, 20, 255, 255, 0);
    assert_color(board_at(b, 8, 1), 30, 40, 255, 255, 0);
    assert_color(board_at(b, 5, 1), 0, 0, 0, 255, 0);
}

static void each_sprite_has_its_own_attributes(void **state) {
    (void)state;
    board b = board_open(16, 4);
    const throng_shading shading =
        throng_shading_create(b.context, &(throng_shading_desc){&marked, .margin = 30});
    assert_ok(throng_canvas_set(b.context, &(throng_canvas){.shading = shading}));
    // The first stands off screen, within the margin. The second is culled, and sorting reverses them all.
    const thing things[] = {
        {{-20.5F, 2.5F}, 23, {10, 20}}, {{900, 2}, 0, {99, 99}}, {{5.5F, 1.5F}, 3, {30, 40}}};
    const throng_sprites sprites = {3, .positions = {things, sizeof(thing)},
                                    .attributes = {&things->shift, sizeof(thing)}};
    assert_ok(throng_sprites_draw(b.context, (throng_texture){0}, &sprites));
    assert_ok(throng_sprite_draw(b.context, (throng_texture){0}, &(throng_sprite){{12.5F, 0.5F}}));
    expect_things(&b);
    assert_color(board_at(&b, 12, 0), 0, 0, 255, 255, 0);

    for (throng_sprite_order order = 0; order <= THRONG_ORDER_Y; order++) {
        throng_sprite_set *set = throng_sprite_set_create(
            b.context, &(throng_sprite_set_desc){.order = order, .attribute_bytes = 8});
        throng_sprite_id gone[4], ids[3];
        assert_ok(throng_sprites_add(set, &(throng_sprites){4}, gone));
        assert_ok(throng_sprites_add(set, &sprites, ids));
        assert_ok(throng_sprites_remove(set, (throng_array){gone}, 4));
        assert_ok(throng_sprite_set_draw(set));
        expect_things(&b);
        assert_ok(throng_sprites_update(set, (throng_array){ids + 2},
                                        &(throng_sprites){1, .attributes = {&things[1].shift}}));
        assert_ok(throng_sprite_set_draw(set));
        board_read(&b);
        assert_color(board_at(&b, 5, 1), 99, 99, 255, 255, 0);
        throng_sprite_set_destroy(set);
    }
    throng_sprite_set_draw(
        throng_sprite_set_create(b.context, &(throng_sprite_set_desc){.attribute_bytes = 4}));
    assert_error(throng_last_error(b.context), THRONG_ERROR_ARGUMENT, "reads 8 bytes");
    board_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_sprite_has_its_own_attributes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
