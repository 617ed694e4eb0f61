// Barriers and render passes: all that are needed, and no others.
#include "programs.h"
#include "spy.h"

static throng_context *spied_context(void) {
    return spy_context((throng_context_desc){0});
}

static trg_span words_of(trg_span whole, size_t first, size_t count) {
    return (trg_span){whole.buffer, whole.offset + first * 4, count * 4};
}

static void upload_words(throng_context *context, trg_span to, uint32_t value) {
    void *memory = NULL;
    assert_ok(trg_record_upload(context, to, &memory));
    for (size_t i = 0; i < to.size / 4; i++)
        ((uint32_t *)memory)[i] = value;
}

// Ends the frame and the epoch, and starts the counts afresh.
static void settle(throng_context *context) {
    assert_ok(throng_frame_end(context));
    const trg_span scratch = new_words(context, 1);
    assert_ok(trg_record_zero(context, scratch));
    assert_ok(throng_finish(context));
    spy = (spy_state){0};
}

static uint32_t barriers_in_frame(throng_context *context) {
    spy.barriers = 0;
    assert_ok(throng_frame_end(context));
    return spy.barriers;
}

static void disjoint_uploads_need_no_barrier(void **state) {
    (void)state;
    throng_context *context = spied_context();
    const trg_span words = new_words(context, 1000);
    settle(context);
    for (uint32_t i = 0; i < 500; i++)
        upload_words(context, words_of(words, i * 37 % 500 * 2, 1), i);
    assert_int_equal(barriers_in_frame(context), 0);
    upload_words(context, words_of(words, 75, 1), 0);
    assert_int_equal(barriers_in_frame(context), 0);
    upload_words(context, words_of(words, 77, 2), 0);
    assert_int_equal(barriers_in_frame(context), 1);
    test_context_destroy(context);
}

static void adjacent_uploads_become_one_copy(void **state) {
    (void)state;
    throng_context *context = spied_context();
    const trg_span words = new_words(context, 8000);
    settle(context);
    for (uint32_t i = 0; i < 2000; i++)
        upload_words(context, words_of(words, i * 4, 4), i);
    assert_int_equal(barriers_in_frame(context), 0);
    assert_int_equal(spy.copies, 1);
    uint32_t *result = read_words(context, words);
    for (uint32_t i = 0; i < 8000; i++)
        assert_int_equal(result[i], i / 4);
    free(result);
    test_context_destroy(context);
}

static void only_dependent_dispatches_wait(void **state) {
    (void)state;
    throng_context *context = spied_context();
    const trg_span source = new_words(context, 64), a = new_words(context, 64), b = new_words(context, 128);
    settle(context);
    assert_ok(add_words(context, a, source, 1));
    assert_ok(add_words(context, words_of(b, 0, 64), source, 2));
    assert_ok(add_words(context, words_of(b, 64, 64), source, 3));
    assert_int_equal(barriers_in_frame(context), 0);
    assert_ok(add_words(context, source, a, 1));
    assert_int_equal(barriers_in_frame(context), 1);
    test_context_destroy(context);
}

static void a_write_waits_for_the_reads_of_the_frame_before(void **state) {
    (void)state;
    throng_context *context = spied_context();
    const throng_target target = test_target(context, 4, 4);
    const trg_span stream = new_words(context, sizeof(quad) / 4);
    settle(context);
    throng_color pixels[20][16];
    for (int frame = 0; frame < 20; frame++) {
        const quad shown = {WHOLE_VIEW, {(float)srgb_to_linear(frame * 10), 0, 0, 1}, .depth = 0};
        void *memory = NULL;
        assert_ok(trg_record_upload(context, stream, &memory));
        memcpy(memory, &shown, sizeof shown);
        trg_draw draw = {0};
        assert_ok(prepare_quads(context, &shown, 1, &draw));
        draw.streams[1] = stream;
        // The spy sees no barriers in a list that is repeated.
        draw.scissor = (throng_rect){0, 0, 3 + (uint32_t)frame % 2, 4};
        assert_ok(trg_record_draw(context, &draw));
        assert_ok(throng_target_read(context, target,
                                     &(throng_read_desc){.pixels = pixels[frame], .size = sizeof *pixels}));
        assert_int_equal(barriers_in_frame(context), frame == 0 ? 1 : 2);
    }
    assert_ok(throng_finish(context));
    for (int frame = 0; frame < 20; frame++)
        assert_color(pixels[frame][5], frame * 10, 0, 0, 255, 1);
    test_context_destroy(context);
}

static void draws_and_clears_share_one_pass(void **state) {
    (void)state;
    throng_context *context = spied_context();
    const throng_target target = test_target(context, 8, 8);
    const quad plain = {.corners = WHOLE_VIEW};
    assert_ok(draw_quads(context, &plain, 1, (trg_draw_state){0}));
    const trg_span source = new_words(context, 1), result = new_words(context, 1);
    settle(context);
    assert_ok(throng_clear(context, (throng_color){1, 2, 3, 255}));
    assert_ok(add_words(context, result, source, 1));
    for (uint32_t i = 0; i < 4; i++) {
        assert_ok(throng_target_use(context, target, &(throng_rect){i, i, 4, 4}));
        assert_ok(trg_record_pass(context, "part"));
        if (i == 2)
            assert_ok(throng_clear(context, (throng_color){0}));
        assert_ok(draw_quads(context, &plain, 1, (trg_draw_state){0}));
    }
    assert_ok(throng_frame_end(context));
    assert_int_equal(spy.passes, 1);
    if (test_driver() == THRONG_DRIVER_VULKAN) {
        assert_int_equal(spy.clearing_passes, 1);
        assert_int_equal(spy.clears_in_pass, 1);
    }
    assert_int_equal(spy.set_binds, 2); // the dispatch's, and one for all the draws
    test_context_destroy(context);
}

enum {
    BUFFERS = 4,
    PIECE_WORDS = 64, // 256 bytes, at which any device can bind storage
    WORDS = 8 * PIECE_WORDS,
};

static void random_step(throng_context *context, const trg_span *buffers, uint32_t plain[BUFFERS][WORDS],
                        uint64_t *seed) {
    const uint32_t to = test_random(seed) % BUFFERS,
                   from = (to + 1 + test_random(seed) % (BUFFERS - 1)) % BUFFERS;
    const uint32_t to_word = test_random(seed) % 6 * PIECE_WORDS,
                   from_word = test_random(seed) % 6 * PIECE_WORDS;
    const uint32_t count = 1 + test_random(seed) % (3 * PIECE_WORDS), value = test_random(seed);
    const trg_span to_span = words_of(buffers[to], to_word, count),
                   from_span = words_of(buffers[from], from_word, count);
    const uint32_t kind = test_random(seed) % 4;
    if (kind == 0)
        upload_words(context, to_span, value);
    else if (kind == 1)
        assert_ok(trg_record_zero(context, to_span));
    else if (kind == 2)
        assert_ok(trg_record_copy(context, to_span, from_span));
    else
        assert_ok(add_words(context, to_span, from_span, value));
    for (uint32_t i = 0; i < count; i++)
        plain[to][to_word + i] = (kind >= 2 ? plain[from][from_word + i] : 0) + (kind % 3 == 0 ? value : 0);
}

static void random_commands_take_effect_in_order(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_span buffers[BUFFERS];
    uint32_t plain[BUFFERS][WORDS] = {0};
    for (int i = 0; i < BUFFERS; i++)
        buffers[i] = new_words(context, WORDS);
    uint64_t seed = 5;
    for (int step = 1; step <= 1500; step++) {
        random_step(context, buffers, plain, &seed);
        if (test_random(&seed) % 40 == 0)
            assert_ok(throng_frame_end(context));
        if (step % 50 == 0) {
            uint32_t *words = read_words(context, buffers[step / 50 % BUFFERS]);
            assert_memory_equal(words, plain[step / 50 % BUFFERS], sizeof *plain);
            free(words);
        }
    }
    test_context_destroy(context);
}

static void one_buffer_can_be_both_ends_of_a_copy_or_a_dispatch(void **state) {
    (void)state;
    throng_context *context = test_context();
    const trg_span words = new_words(context, 3 * PIECE_WORDS);
    upload_words(context, words_of(words, 0, PIECE_WORDS), 5);
    assert_ok(
        add_words(context, words_of(words, PIECE_WORDS, PIECE_WORDS), words_of(words, 0, PIECE_WORDS), 2));
    assert_ok(trg_record_copy(context, words_of(words, 2 * PIECE_WORDS, PIECE_WORDS),
                              words_of(words, PIECE_WORDS, PIECE_WORDS)));
    uint32_t *result = read_words(context, words);
    for (uint32_t i = 0; i < 3 * PIECE_WORDS; i++)
        assert_int_equal(result[i], i < PIECE_WORDS ? 5 : 7);
    free(result);
    test_context_destroy(context);
}

static void constants_in_a_buffer_follow_its_updates(void **state) {
    (void)state;
    throng_context *context = test_context();
    const trg_span constants = words_of(new_words(context, 2 * PIECE_WORDS), PIECE_WORDS, 4),
                   zeros = new_words(context, 8), sums = new_words(context, 2 * PIECE_WORDS);
    for (uint32_t i = 0; i < 2; i++) {
        upload_words(context, constants, 3 + i); // the count and the addend
        const trg_bindings bindings = {{constants}, {zeros, words_of(sums, i * PIECE_WORDS, 8)}};
        assert_ok(trg_record_dispatch(context, &add_program, &bindings, 8));
    }
    uint32_t *result = read_words(context, sums);
    assert_memory_equal(result, ((uint32_t[5]){3, 3, 3}), 5 * sizeof *result);
    assert_memory_equal(result + PIECE_WORDS, ((uint32_t[5]){4, 4, 4, 4}), 5 * sizeof *result);
    free(result);
    test_context_destroy(context);
}

static void more_scattered_writes_than_are_tracked_all_land(void **state) {
    (void)state;
    throng_context *context = test_context();
    const trg_span words = new_words(context, 6000);
    for (uint32_t i = 0; i < 3000; i++)
        upload_words(context, words_of(words, i * 7 % 3000 * 2, 1), i * 7 % 3000);
    uint32_t *result = read_words(context, words);
    for (uint32_t i = 0; i < 6000; i++)
        assert_int_equal(result[i], i % 2 ? 0 : i / 2);
    free(result);
    test_context_destroy(context);
}

// Software drivers draw correctly without barriers, so the other tests rest on this one.
static void validation_catches_a_missing_barrier(void **state) {
    (void)state;
    if (!test_validating()) {
        print_message("skipped, as validation is off\n");
        skip();
    }
    throng_context *context = spied_context();
    const trg_span a = new_words(context, 4), b = new_words(context, 4);
    test_target(context, 4, 4);
    for (int fault = 0; fault < 2; fault++) {
        settle(context);
        spy.drops_barriers = true;
        if (fault == 0) {
            assert_ok(add_words(context, b, a, 1));
            assert_ok(add_words(context, a, b, 1));
        } else {
            trg_draw draw = {.records = new_words(context, 5)};
            assert_ok(prepare_quads(context, &(quad){0}, 1, &draw));
            assert_ok(trg_record_draw(context, &draw));
        }
        assert_ok(throng_finish(context));
        spy.drops_barriers = false;
        assert_true(test_take_validation_messages() > 0);
        assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "_AFTER_");
    }
    test_context_destroy(context);
}

// Each frame draws another colour from the ring, and reads it back.
static void draw_alike_frames(throng_context *context, throng_target target, throng_texture texture) {
    throng_color pixels[12][16];
    for (int frame = 0; frame < 12; frame++) {
        const quad shown = {WHOLE_VIEW, {(float)srgb_to_linear(frame * 20), 0, 1, 1}, .depth = 0};
        trg_draw draw = {0};
        assert_ok(trg_texture_acquire(context, texture, draw.bindings.textures));
        assert_ok(prepare_quads(context, &shown, 1, &draw));
        assert_ok(trg_record_draw(context, &draw));
        trg_texture_release(context, draw.bindings.textures[0]);
        assert_ok(throng_target_read(context, target,
                                     &(throng_read_desc){.pixels = pixels[frame], .size = sizeof *pixels}));
        spy.passes = 0;
        // With a wait, fewer frames are in flight than there are slots.
        assert_ok(frame < 8 ? throng_frame_end(context) : throng_finish(context));
        if (test_driver() == THRONG_DRIVER_VULKAN && (frame < 3 || frame >= 6))
            assert_int_equal(spy.passes, frame < 3);
    }
    for (int frame = 0; frame < 12; frame++)
        assert_color(pixels[frame][5], frame * 20, 0, 255, 255, 1);
}

static void a_repeated_list_is_not_recorded_again_and_shows_new_values(void **state) {
    (void)state;
    throng_context *context = spied_context();
    const throng_color white = {255, 255, 255, 255};
    // The second round's target and texture may take the addresses of the first's.
    for (int round = 0; round < 2; round++) {
        const throng_target target = test_target(context, 4, 4);
        const throng_texture texture = throng_texture_create(context, &(throng_texture_desc){1, 1, &white});
        draw_alike_frames(context, target, texture);
        assert_ok(throng_texture_destroy(context, texture));
        assert_ok(throng_target_destroy(context, target));
        assert_ok(throng_finish(context));
    }
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disjoint_uploads_need_no_barrier),
        cmocka_unit_test(adjacent_uploads_become_one_copy),
        cmocka_unit_test(only_dependent_dispatches_wait),
        cmocka_unit_test(a_write_waits_for_the_reads_of_the_frame_before),
        cmocka_unit_test(draws_and_clears_share_one_pass),
        cmocka_unit_test(a_repeated_list_is_not_recorded_again_and_shows_new_values),
        cmocka_unit_test(random_commands_take_effect_in_order),
        cmocka_unit_test(one_buffer_can_be_both_ends_of_a_copy_or_a_dispatch),
        cmocka_unit_test(constants_in_a_buffer_follow_its_updates),
        cmocka_unit_test(more_scattered_writes_than_are_tracked_all_land),
    };
    const struct CMUnitTest of_vulkan[] = {cmocka_unit_test(validation_catches_a_missing_barrier)};
    return cmocka_run_group_tests(tests, NULL, NULL) + test_group_on(THRONG_DRIVER_VULKAN, of_vulkan);
}
