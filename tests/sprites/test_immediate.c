#include "board.h"

enum {
    MANY = 600
};

static void every_way_of_drawing_matches_the_reference(void **state) {
    (void)state;
    board b = board_open(96, 64);
    static throng_sprite sprites[MANY];
    static uint32_t flags[MANY];
    uint64_t seed = 1;
    for (int i = 0; i < MANY; i++) {
        sprites[i] = random_sprite(&seed, &b, 30);
        flags[i] = sprites[i].flags;
    }
    const throng_camera_2d cameras[] = {{.zoom = 1}, {{40, 30}, {50, 20}, 1.7F, 0.6F}};
    for (int i = 0; i < 2; i++) {
        assert_ok(
            throng_canvas_set(b.context, &(throng_canvas){cameras[i], .filter = THRONG_FILTER_NEAREST}));
        for (int one = 0; one < MANY; one++)
            assert_ok(throng_sprite_draw(b.context, b.sheet, &sprites[one]));
        board_expect(&b, &cameras[i], sprites, MANY);
        assert_int_equal(throng_frame_stats(b.context).draw_calls, 1);

        // Two that share a draw with each other, then a large one with its own.
        const size_t edges[] = {0, 7, 100, MANY};
        for (int part = 0; part < 3; part++) {
            throng_sprites arrays = arrays_of(sprites + edges[part], edges[part + 1] - edges[part]);
            arrays.flags.data = flags + edges[part];
            assert_ok(throng_sprites_draw(b.context, b.sheet, &arrays));
        }
        board_expect(&b, &cameras[i], sprites, MANY);
        assert_int_equal(throng_frame_stats(b.context).draw_calls, 2);
        assert_int_equal(throng_frame_stats(b.context).visible, MANY);
    }
    board_close(&b);
}

static uint32_t count_lit(const board *b) {
    uint32_t lit = 0;
    for (uint32_t i = 0; i < b->width * b->height; i++)
        lit += b->pixels[i].r + b->pixels[i].g + b->pixels[i].b > 0;
    return lit;
}

static void zeros_are_defaults_unless_kept(void **state) {
    (void)state;
    board b = board_open(32, 16);
    assert_ok(throng_sprite_draw(b.context, b.sheet, &(throng_sprite){{16, 8}}));
    board_expect(
        &b, NULL,
        &(throng_sprite){{16, 8}, .size = {16, 8}, .tint = {255, 255, 255, 255}, .source = {0, 0, 16, 8}}, 1);

    static float scales[MANY] = {2}, sizes[MANY][2];
    static throng_color tints[MANY];
    const throng_sprite cut = {{16, 8}, .source = {12, 6, 70000, 5}};
    for (size_t count = 1; count <= MANY; count += MANY - 1) {
        assert_ok(throng_sprites_draw(b.context, b.sheet, &(throng_sprites){count, cut, .scales = {scales}}));
        board_expect(
            &b, NULL,
            &(throng_sprite){{16, 8}, .size = {8, 4}, .tint = {255, 255, 255, 255}, .source = {12, 6, 4, 2}},
            1);
        assert_ok(throng_sprites_draw(b.context, b.sheet, &(throng_sprites){count, cut, .sizes = {sizes}}));
        assert_ok(throng_sprites_draw(b.context, b.sheet, &(throng_sprites){count, cut, .tints = {tints}}));
        board_read(&b);
        assert_int_equal(count_lit(&b), 0);
    }
    const throng_sprite unseen[] = {
        {{16, 8}, .flags = THRONG_SPRITE_EXACT_SIZE},
        {{16, 8}, .flags = THRONG_SPRITE_EXACT_TINT},
        {{16, 8}, .source = {16, 0, 4, 4}, .size = {9, 9}},
        {{NAN, 8}},
        {{16, 8}, .size = {INFINITY, 4}},
        {{16, 8}, INFINITY},
    };
    for (size_t i = 0; i < sizeof unseen / sizeof *unseen; i++)
        assert_ok(throng_sprite_draw(b.context, b.sheet, &unseen[i]));
    board_read(&b);
    assert_int_equal(count_lit(&b), 0);
    board_close(&b);
}

// A pixel for each sprite, added, so that one drawn twice shows as well as one dropped.
static void nothing_breaks_at_the_edges_of_batches(void **state) {
    (void)state;
    board b = board_open(512, 450);
    assert_ok(throng_canvas_set(b.context, &(throng_canvas){.blend = THRONG_BLEND_ADD}));
    const uint32_t area = b.width * b.height,
                   counts[] = {0, 1, 256, 257, 4096, 4097, 16383, 16384, 16385, 65537, 225281};
    float(*positions)[2] = malloc(area * sizeof *positions);
    require(positions);
    for (uint32_t i = 0; i < area; i++) {
        const uint32_t row = i / b.width;
        positions[i][0] = (float)(i % b.width) + 0.5F;
        positions[i][1] = (float)row + 0.5F;
    }
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
        const throng_sprites red = {counts[c], {.tint = {100, 0, 0, 255}}, .positions = {positions}};
        assert_ok(throng_sprites_draw(b.context, (throng_texture){0}, &red));
        for (uint32_t i = 0; i < counts[c]; i++)
            require(throng_sprite_draw(b.context, (throng_texture){0},
                                       &(throng_sprite){{positions[i][0], positions[i][1]},
                                                        .tint = {0, 100, 0, 255}}) == THRONG_OK);
        board_read(&b);
        for (uint32_t i = 0; i < area; i++)
            require(b.pixels[i].r == (i < counts[c] ? 100 : 0) && b.pixels[i].g == b.pixels[i].r);
    }
    free(positions);
    board_close(&b);
}

static void a_source_never_shows_its_neighbours(void **state) {
    (void)state;
    board b = board_open(32, 32);
    const throng_color own = sheet_pixel(5, 3);
    for (int filter = 0; filter < 2; filter++) {
        assert_ok(throng_canvas_set(b.context, &(throng_canvas){.filter = (throng_filter)filter}));
        assert_ok(throng_sprite_draw(
            b.context, b.sheet, &(throng_sprite){{16.3F, 15.5F}, 0.4F, {21, 17}, .source = {5, 3, 1, 1}}));
        board_read(&b);
        assert_near(count_lit(&b), 21 * 17, 8);
        for (uint32_t i = 0; i < 32 * 32; i++)
            if (b.pixels[i].r)
                assert_color(b.pixels[i], own.r, own.g, own.b, 255, 1);
    }
    board_close(&b);
}

// Black and white columns, which are grey from the first halving on.
static void shrunk_sprites_read_smaller_levels(void **state) {
    (void)state;
    board b = board_open(32, 32);
    throng_color stripes[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        stripes[i] = i % 2 ? (throng_color){255, 255, 255, 255} : (throng_color){0, 0, 0, 255};
    const throng_texture texture = throng_texture_create(b.context, &(throng_texture_desc){16, 16, stripes});
    const throng_camera camera =
        throng_camera_look(&(throng_look){.eye = {0, 0, 64}, .fov_degrees = 90, .aspect = 1});
    const throng_canvas quarter_size[] = {{{.anchor = {16, 16}, .zoom = 0.25F}}, {.space = &camera}};
    for (int i = 0; i < 2; i++) {
        assert_ok(throng_canvas_set(b.context, &quarter_size[i]));
        assert_ok(throng_sprite_draw(b.context, texture, &(throng_sprite){.size = {64, 64}}));
        board_read(&b);
        assert_color(board_at(&b, 16, 16), 0, 0, 0, 255, 1);
        assert_color(board_at(&b, 17, 16), 255, 255, 255, 255, 1);
        assert_ok(throng_sprite_draw(b.context, texture, &(throng_sprite){{1, 0}, .size = {32, 32}}));
        board_read(&b);
        assert_color(board_at(&b, 16, 16), 188, 188, 188, 255, 2);
    }
    board_close(&b);
}

static void textures_and_blends_keep_call_order(void **state) {
    (void)state;
    board b = board_open(4, 4);
    const throng_texture white = {0};
    throng_sprite sprite = {{2, 2}, .size = {4, 4}, .tint = {200, 100, 0, 255}};
    assert_ok(throng_sprite_draw(b.context, b.sheet, &sprite));
    assert_ok(throng_texture_destroy(b.context, b.sheet));
    assert_int_equal(throng_sprite_draw(b.context, b.sheet, &sprite), THRONG_ERROR_STALE_HANDLE);
    assert_ok(throng_sprite_draw(b.context, white, &sprite));
    assert_ok(throng_canvas_set(b.context, &(throng_canvas){.blend = THRONG_BLEND_ADD}));
    sprite.tint = (throng_color){0, 100, 200, 128};
    assert_ok(throng_sprite_draw(b.context, white, &sprite));
    assert_ok(throng_canvas_set(b.context, &(throng_canvas){.blend = THRONG_BLEND_MULTIPLY}));
    sprite.tint = (throng_color){128, 255, 51, 255};
    assert_ok(throng_sprite_draw(b.context, white, &sprite));
    board_read(&b);
    assert_color(board_at(&b, 1, 2), 100, 150, 20, 255, 1);
    board_close(&b);
}

static void billboards_face_the_camera(void **state) {
    (void)state;
    board b = board_open(64, 64);
    // From +x, so that -z is to the right. At a distance of 32, a unit is a pixel.
    const throng_camera camera =
        throng_camera_look(&(throng_look){.eye = {32, 0, 0}, .fov_degrees = 90, .aspect = 1});
    assert_ok(
        throng_canvas_set(b.context, &(throng_canvas){.space = &camera, .filter = THRONG_FILTER_NEAREST}));
    static float positions[MANY][3] = {{0, 10, -8}, {-32, -20, 16}};
    for (int i = 2; i < MANY; i++)
        positions[i][0] = 60; // behind the camera
    const throng_sprites billboards = {
        MANY, {.size = {16, 8}, .source = {0, 0, 4, 2}}, .positions_3d = {positions}};
    const throng_sprite flat[] = {
        {{40, 22}, .size = {16, 8}, .tint = {255, 255, 255, 255}, .source = {0, 0, 4, 2}},
        {{24, 42}, .size = {8, 4}, .tint = {255, 255, 255, 255}, .source = {0, 0, 4, 2}}};
    assert_ok(throng_sprites_draw(b.context, b.sheet, &billboards));
    board_expect(&b, NULL, flat, 2);

    throng_sprite_set *set = throng_sprite_set_create(b.context, &(throng_sprite_set_desc){b.sheet});
    assert_ok(throng_sprites_add(set, &billboards, NULL));
    assert_ok(throng_sprite_set_draw(set));
    board_expect(&b, NULL, flat, 2);
    assert_int_equal(throng_frame_stats(b.context).visible, 2);
    board_close(&b);
}

// Clipping makes new vertices. Mesa gives them wrong `noperspective` values on an edge that is upright but
// for rounding, as after a quarter turn or under a slanted camera.
static void sprites_cut_by_the_view_keep_their_image(void **state) {
    (void)state;
    board b = board_open(32, 32);
    const float right[3] = {0.8F, 0, 0.6F}, up[3] = {0.36F, 0.8F, -0.48F}, ahead[3] = {0.48F, -0.6F, -0.64F};
    const throng_camera camera = throng_camera_look(&(throng_look){
        .target = {ahead[0], ahead[1], ahead[2]}, .fov_degrees = 90, .aspect = 1, .near_plane = 1});
    const float distances[] = {0, 0.999F, 1.001F, 16, 500}; // 0 for 2D
    uint64_t seed = 2;
    for (int i = 0; i < 40; i++) {
        throng_sprite flat = {.rotation = (float)(test_random(&seed) % 5) * 1.5707964F,
                              .size = {test_uniform(&seed, 16, 30), test_uniform(&seed, 16, 30)},
                              .tint = {255, 255, 255, 255},
                              .source = {1, 1, 7, 6}};
        flat.position[i % 2] = test_uniform(&seed, 8, 24);
        flat.position[1 - i % 2] = test_uniform(&seed, -3, 3) + (i / 2 % 2 ? 32.0F : 0);
        const float distance = distances[i % 5], pixel = distance / 16;
        throng_sprite drawn = flat;
        for (int axis = 0; distance > 0 && axis < 3; axis++) {
            drawn.position[axis] = distance * ahead[axis] + pixel * (flat.position[0] - 16) * right[axis] -
                                   pixel * (flat.position[1] - 16) * up[axis];
            drawn.size[axis % 2] = pixel * flat.size[axis % 2];
        }
        assert_ok(throng_canvas_set(b.context, &(throng_canvas){.space = distance > 0 ? &camera : NULL,
                                                                .filter = THRONG_FILTER_NEAREST}));
        assert_ok(throng_sprite_draw(b.context, b.sheet, &drawn));
        board_expect(&b, NULL, &flat, distance == 0 || distance > 1);
    }
    board_close(&b);
}

static void bad_calls_are_named(void **state) {
    (void)state;
    board b = board_open(4, 4);
    const float zeros[3] = {0};
    assert_int_equal(throng_sprite_draw(NULL, b.sheet, &(throng_sprite){0}), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_sprite_draw(b.context, b.sheet, NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_sprites_draw(b.context, b.sheet, NULL), THRONG_ERROR_ARGUMENT);
    throng_sprites_draw(b.context, b.sheet,
                        &(throng_sprites){1, .positions = {zeros}, .positions_3d = {zeros}});
    assert_error(throng_last_error(b.context), THRONG_ERROR_ARGUMENT, "not both");
    assert_int_equal(throng_sprites_draw(b.context, b.sheet, &(throng_sprites){SIZE_MAX}),
                     THRONG_ERROR_LIMIT);
    assert_int_equal(throng_sprites_draw(b.context, (throng_texture){77}, &(throng_sprites){1}),
                     THRONG_ERROR_STALE_HANDLE);
    board_read(&b);
    assert_int_equal(count_lit(&b), 0);
    board_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_drawing_matches_the_reference),
        cmocka_unit_test(zeros_are_defaults_unless_kept),
        cmocka_unit_test(nothing_breaks_at_the_edges_of_batches),
        cmocka_unit_test(a_source_never_shows_its_neighbours),
        cmocka_unit_test(shrunk_sprites_read_smaller_levels),
        cmocka_unit_test(textures_and_blends_keep_call_order),
        cmocka_unit_test(billboards_face_the_camera),
        cmocka_unit_test(sprites_cut_by_the_view_keep_their_image),
        cmocka_unit_test(bad_calls_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
