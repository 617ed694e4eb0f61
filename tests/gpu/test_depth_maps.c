// Depth maps, and draws that change depth alone.
#include "gpu/state.h"
#include "programs.h"

extern const throng_shader_stage test_depths_compute;

typedef struct probe {
    float x, y;      // texels from the top left corner
    float reference; // to compare with
    float unused;
} probe;

typedef struct answer {
    float depth, lit;
} answer;

static answer ask(throng_context *context, trg_texture *map, probe at) {
    static const trg_program program = {"depths", .compute = &test_depths_compute, .storage_count = 2,
                                        .texture_count = 2, .storage_written = 2};
    trg_bindings bindings = {
        .storage[1] = new_words(context, 2), .textures = {map, map}, .compared_textures = 2};
    bindings.samplers[0] = (throng_sampler){
        .magnify = THRONG_FILTER_NEAREST, .minify = THRONG_FILTER_NEAREST, .no_mipmaps = true};
    assert_ok(trg_ring_push(context, TRG_USE_STORAGE, &at, sizeof at, &bindings.storage[0]));
    assert_ok(trg_record_dispatch(context, &program, &bindings, 1));
    uint32_t *words = read_words(context, bindings.storage[1]);
    answer found;
    memcpy(&found, words, sizeof found);
    free(words);
    return found;
}

static void assert_depth(throng_context *context, trg_texture *map, float x, float y, float depth) {
    assert_near(ask(context, map, (probe){x + 0.5F, y + 0.5F}).depth, depth, 0);
}

static trg_texture *new_map(throng_context *context, uint32_t width, uint32_t height) {
    trg_texture *map = NULL;
    assert_ok(trg_depth_map_create(context, width, height, &map));
    return map;
}

static uint32_t count_commands(const throng_context *context, trg_command_type type) {
    uint32_t count = 0;
    for (size_t at = 0; at < context->list.size;) {
        const trg_command *command = (const void *)(context->list.bytes + at);
        count += command->type == type;
        at += command->size;
    }
    return count;
}

static void an_atlas_is_drawn_between_dispatches_with_one_turn(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_texture *map = new_map(context, 8, 8);
    const trg_span words = new_words(context, 2), more = new_words(context, 2);
    for (int frame = 1; frame <= 2; frame++) {
        assert_ok(trg_depth_map_clear(context, map));
        for (uint32_t i = 0; i < 4; i++) {
            assert_ok(add_words(context, more, words, 1));
            assert_ok(trg_depth_map_use(context, map, (throng_rect){i % 2 * 4, i / 2 * 4, 4, 4}));
            // The top half, and farther in the second frame.
            draw_depth(context, (quad){{-1, 0, 1, 1}, .depth = (float)(i + 1) / 8 / (float)frame});
            trg_depth_map_leave(context);
        }
        assert_int_equal(count_commands(context, TRG_COMMAND_BEGIN_PASS), 4);
        assert_int_equal(count_commands(context, TRG_COMMAND_CLEAR), 0);
        assert_int_equal(count_commands(context, TRG_COMMAND_BEGIN_DEPTH), 0);
        assert_int_equal(count_commands(context, TRG_COMMAND_END_DEPTH), 0);
        for (uint32_t i = 0; i < 4; i++) {
            const float x = i % 2 ? 4 : 0, y = i / 2 ? 4 : 0;
            assert_depth(context, map, x, y + 1, (float)(i + 1) / 8 / (float)frame);
            assert_depth(context, map, x + 3, y + 2, 0);
        }
        assert_ok(throng_frame_end(context));
    }
    trg_depth_map_release(context, map);
    test_context_destroy(context);
}

static void comparing_passes_greater_or_equal_and_filters_and_clamps(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_texture *map = new_map(context, 2, 1), *empty = NULL;
    assert_ok(trg_depth_map_use(context, map, (throng_rect){0, 0, 1, 1}));
    draw_depth(context, (quad){WHOLE_VIEW, .depth = 0.5F});
    trg_depth_map_leave(context);
    assert_near(ask(context, map, (probe){0.5F, 0.5F, 0.5F}).lit, 1, 0);
    assert_near(ask(context, map, (probe){0.5F, 0.5F, 0.49F}).lit, 0, 0);
    assert_near(ask(context, map, (probe){0.75F, 0.5F, 0.25F}).lit, 0.25, 0.01);
    assert_near(ask(context, map, (probe){-0.5F, 0.5F, 0.25F}).lit, 0, 0);
    assert_ok(trg_empty_depth_map(context, &empty));
    assert_depth(context, empty, 0, 0, 0);
    assert_near(ask(context, empty, (probe){0.5F, 0.5F, 0}).lit, 1, 0);
    trg_depth_map_release(context, map);
    test_context_destroy(context);
}

static void a_map_keeps_its_depth_between_uses_and_frames(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_texture *maps[] = {new_map(context, 4, 1), new_map(context, 4, 1)};
    for (uint32_t x = 0; x < 3; x++) {
        for (int i = 0; i < 2; i++) {
            assert_ok(trg_depth_map_use(context, maps[i], (throng_rect){x, 0, 1, 1}));
            draw_depth(context, (quad){WHOLE_VIEW, .depth = i ? 0.25F : 0.5F});
            draw_depth(context, (quad){WHOLE_VIEW, .depth = 0.125F});
        }
        trg_depth_map_leave(context);
        assert_ok(throng_frame_end(context));
    }
    assert_depth(context, maps[0], 0, 0, 0.5F);
    assert_depth(context, maps[1], 1, 0, 0.25F);
    assert_depth(context, maps[1], 3, 0, 0);
    assert_ok(trg_depth_map_clear(context, maps[0]));
    assert_depth(context, maps[0], 0, 0, 0);
    for (int i = 0; i < 2; i++)
        trg_depth_map_release(context, maps[i]);
    test_context_destroy(context);
}

static void the_users_target_comes_back_and_samples_the_map(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_texture *map = new_map(context, 2, 2);
    const throng_rect top_left = {0, 0, 1, 1};
    trg_target_info info;
    assert_ok(trg_depth_map_use(context, map, top_left));
    assert_ok(trg_current_target(context, &info));
    assert_true(info.color_count == 0 && info.reversed_depth && !info.hosted);
    trg_depth_map_leave(context);
    assert_int_equal(trg_current_target(context, &info), THRONG_ERROR_ARGUMENT);

    const throng_target target = test_target(context, 3, 2);
    assert_ok(throng_clear(context, (throng_color){255, 0, 0, 255}));
    assert_ok(throng_target_use(context, target, &(throng_rect){1, 0, 2, 2}));
    assert_ok(draw_lit(context, map, 0.25F));
    assert_ok(trg_depth_map_use(context, map, (throng_rect){0, 0, 2, 2}));
    assert_int_equal(draw_lit(context, map, 0.25F), THRONG_ERROR_ARGUMENT);
    assert_int_equal(trg_depth_map_use(context, map, (throng_rect){1, 1, 2, 1}), THRONG_ERROR_ARGUMENT);
    assert_ok(trg_depth_map_use(context, map, top_left));
    draw_depth(context, (quad){WHOLE_VIEW, .depth = 0.5F});
    trg_depth_map_leave(context);
    assert_ok(draw_lit(context, map, 0.25F));
    trg_depth_map_release(context, map);
    throng_color *pixels = test_read(context, target);
    assert_color(pixels[0], 255, 0, 0, 255, 0);
    assert_color(pixels[1], 0, 0, 0, 255, 0);
    assert_color(pixels[2], 255, 255, 255, 255, 0);
    assert_color(pixels[4], 255, 255, 255, 255, 0);
    free(pixels);
    test_context_destroy(context);
}

static void a_map_gives_a_depth_pyramid(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_texture *map = new_map(context, 32, 16);
    const trg_span answers = new_words(context, 1);
    assert_ok(trg_depth_map_use(context, map, (throng_rect){16, 0, 16, 16}));
    draw_depth(context, (quad){WHOLE_VIEW, .depth = 0.5F});
    ask_farthest(context, &(pixel_box){2, 2, 9, 9}, 1, answers);
    draw_depth(context, (quad){WHOLE_VIEW, .depth = 0.75F});
    trg_depth_map_leave(context);
    uint32_t *farthest = read_words(context, answers);
    assert_memory_equal(farthest, &(float){0.5F}, sizeof(float));
    free(farthest);
    assert_depth(context, map, 16, 0, 0.75F);
    trg_depth_map_release(context, map);
    test_context_destroy(context);
}

static void a_map_holds_no_colour_and_its_handle_cannot_harm_it(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_texture *map = NULL, *acquired = NULL;
    assert_int_equal(
        trg_depth_map_create(context, throng_context_device(context).max_texture_size + 1, 1, &map),
        THRONG_ERROR_LIMIT);
    map = new_map(context, 256, 256);
    assert_in_range(throng_memory_usage(context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TARGETS],
                    256 * 256 * 4, 256 * 256 * 6);
    throng_texture handle, again;
    assert_ok(trg_depth_map_publish(context, map, &handle));
    assert_ok(trg_depth_map_publish(context, map, &again));
    assert_int_equal(handle.id, again.id);
    assert_int_equal(throng_texture_destroy(context, handle), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_texture_update(context, handle, (throng_rect){0, 0, 1, 1}, &(uint32_t){0}, 0),
                     THRONG_ERROR_ARGUMENT);
    assert_int_equal(trg_texture_acquire(context, handle, &acquired), THRONG_ERROR_ARGUMENT);
    trg_depth_map_release(context, map);
    assert_int_equal(throng_texture_destroy(context, handle), THRONG_ERROR_STALE_HANDLE);
    assert_ok(throng_finish(context));
    assert_int_equal(throng_memory_usage(context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TARGETS], 0);
    test_context_destroy(context);
}

static void a_draw_without_colour_only_hides(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 3, 1);
    const trg_draw_state solid = {.depth_test = true, .depth_write = true};
    const trg_draw_state unseen = {.depth_test = true, .depth_write = true, .color_off = true};
    assert_ok(throng_clear(context, (throng_color){0, 0, 255, 255}));
    assert_ok(draw_quads(context, &(quad){{-1, -1, -0.4F, 1}, {1, 0, 0, 1}, .depth = 0.5F}, 1, unseen));
    draw_quad_with(context, &depth_quads, (quad){{0.4F, -1, 1, 1}, .depth = 0.5F}, unseen);
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, {0, 1, 0, 1}, .depth = 0.25F}, 1, solid));
    throng_color *pixels = test_read(context, target);
    for (int x = 0; x < 3; x++)
        assert_color(pixels[x], 0, x == 1 ? 255 : 0, x == 1 ? 0 : 255, 255, 0);
    free(pixels);
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_atlas_is_drawn_between_dispatches_with_one_turn),
        cmocka_unit_test(comparing_passes_greater_or_equal_and_filters_and_clamps),
        cmocka_unit_test(a_map_keeps_its_depth_between_uses_and_frames),
        cmocka_unit_test(the_users_target_comes_back_and_samples_the_map),
        cmocka_unit_test(a_map_gives_a_depth_pyramid),
        cmocka_unit_test(a_map_holds_no_colour_and_its_handle_cannot_harm_it),
        cmocka_unit_test(a_draw_without_colour_only_hides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
