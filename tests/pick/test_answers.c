// When answers arrive, and what they name after the scene has changed.
#include "caster.h"

enum {
    WIDTH = 16,
    HEIGHT = 4,
};

typedef struct row {
    test_rig rig;
    throng_model square;
    throng_camera camera;
    throng_instance at[WIDTH]; // one on each pixel of the bottom row, with the id 100 + x
} row;

static throng_instance add_at(const row *line, uint32_t x, uint32_t id) {
    const float position[3] = {(float)x + 0.5F, 0.5F, 0};
    throng_instance added = {0};
    assert_ok(throng_scene_add_many(line->rig.scene, line->square,
                                    &(throng_instances){1, {position}, .ids = {id ? &id : NULL}}, &added));
    return added;
}

static row fill_row(test_rig rig) {
    row line = {rig};
    rig_use_pages(&line.rig, 4);
    line.square = rig_model(&line.rig, rig_square(), NULL);
    line.camera = rig_pixel_camera(&line.rig);
    for (uint32_t x = 0; x < WIDTH; x++)
        line.at[x] = add_at(&line, x, 100 + x);
    return line;
}

static row open_row(const throng_context_desc *desc) {
    return fill_row(rig_open_with(WIDTH, HEIGHT, desc));
}

// Contexts are slow to start, so the tests that can share one do.
static int open_shared(void **state) {
    static test_rig rig;
    rig = rig_open(WIDTH, HEIGHT);
    *state = &rig;
    return 0;
}

static row shared_row(void **state) {
    test_rig *rig = *state;
    use_data_target(rig);
    const row line = fill_row(*rig);
    *rig = line.rig;
    return line;
}

static throng_result ask_all(const row *line) {
    return throng_scene_pick_area(line->rig.scene, &line->camera,
                                  (throng_rect){0, 0, UINT32_MAX, UINT32_MAX});
}

static uint32_t id_of(const row *line, throng_instance instance) {
    throng_instance_info info;
    assert_ok(throng_scene_get(line->rig.scene, instance, &info));
    return info.id;
}

static void ids_start_as_zero_and_follow_their_instances(void **state) {
    row line = shared_row(state);
    rig_use_pages(&line.rig, 4);
    *(test_rig *)*state = line.rig;
    throng_scene *scene = line.rig.scene;
    for (uint32_t x = 0; x < 6; x++)
        line.at[x] = add_at(&line, x, 0);
    rig_render(&line.rig, &line.camera);
    assert_int_equal(id_of(&line, line.at[5]), 0);
    assert_ok(throng_scene_set_id(scene, line.at[1], UINT32_MAX));
    assert_ok(throng_scene_set_id(scene, line.at[2], 7));
    assert_ok(throng_scene_set_color(scene, line.at[1], (throng_color){1, 2, 3, 255}));
    rig_render(&line.rig, &line.camera);
    assert_ok(throng_scene_remove(scene, line.at[2]));
    line.at[2] = add_at(&line, 2, 0);
    assert_ok(throng_scene_set_options(scene, &(throng_scene_options){.unlit = true, .numbered = true}));
    for (uint32_t x = 6; x < 10; x++)
        line.at[x] = add_at(&line, x, x == 7 ? 50 : 0);

    const uint32_t expected[WIDTH] = {0, UINT32_MAX, 0, 0, 0, 0, 8, 50, 10, 11};
    uint32_t ids[HEIGHT][WIDTH];
    assert_ok(throng_clear(line.rig.context, (throng_color){0}));
    assert_ok(throng_scene_draw(scene, &line.camera));
    assert_ok(throng_target_read(line.rig.context, line.rig.target,
                                 &(throng_read_desc){.ids = ids[0], .value_count = (size_t)WIDTH * HEIGHT}));
    assert_ok(throng_finish(line.rig.context));
    assert_memory_equal(ids[HEIGHT - 1], expected, sizeof expected);
    for (uint32_t x = 0; x < 10; x++)
        assert_int_equal(id_of(&line, line.at[x]), expected[x]);
}

static void each_of_many_queued_frames_has_its_own_answers_and_data(void **state) {
    (void)state;
    enum {
        FRAMES = 40,
        IN_FLIGHT = 3
    };
    test_allocator allocator = {0};
    row line = open_row(
        &(throng_context_desc){.frames_in_flight = IN_FLIGHT, .allocator = test_allocator_hooks(&allocator)});
    use_data_target(&line.rig);
    static uint32_t ids[FRAMES][HEIGHT][WIDTH];
    static float depths[FRAMES][HEIGHT][WIDTH];
    uint32_t answered = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const uint32_t x = frame % WIDTH;
        assert_ok(
            throng_scene_move(line.rig.scene, line.at[x], (float[]){(float)x + 0.5F, 0.5F, (float)frame}));
        assert_ok(throng_scene_set_id(line.rig.scene, line.at[x], 1000 + frame));
        assert_ok(throng_clear(line.rig.context, (throng_color){0}));
        assert_ok(throng_scene_pick(line.rig.scene, &line.camera, (int32_t)x, HEIGHT - 1));
        assert_ok(throng_scene_draw(line.rig.scene, &line.camera));
        const throng_read_desc read = {
            .ids = ids[frame][0], .depths = depths[frame][0], .value_count = (size_t)WIDTH * HEIGHT};
        assert_ok(throng_target_read(line.rig.context, line.rig.target, &read));
        assert_ok(frame + 1 < FRAMES ? throng_frame_end(line.rig.context) : throng_finish(line.rig.context));
        for (throng_pick pick; throng_scene_next_pick(line.rig.scene, &pick); answered++) {
            require(pick.count == 1);
            assert_int_equal(pick.area.x, answered % WIDTH);
            assert_int_equal(pick.picked->instance.id, line.at[answered % WIDTH].id);
            assert_near(pick.picked->position[2], answered, 1e-3);
        }
        assert_true(answered + IN_FLIGHT > frame);
    }
    assert_int_equal(answered, FRAMES);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        assert_int_equal(ids[frame][HEIGHT - 1][frame % WIDTH], 1000 + frame);
        assert_int_equal(ids[frame][HEIGHT - 1][(frame + 1) % WIDTH],
                         frame < WIDTH - 1 ? 101 + frame : 1001 + frame - WIDTH);
        assert_near(depths[frame][HEIGHT - 1][frame % WIDTH], 100 - frame, 1e-3);
    }
    const size_t calls = allocator.calls;
    assert_ok(throng_scene_pick(line.rig.scene, &line.camera, 0, HEIGHT - 1));
    assert_int_equal(collect_pick(&line.rig).count, 1);
    assert_int_equal(allocator.calls, calls);
    rig_close(&line.rig);
    assert_int_equal(allocator.live_bytes, 0);
}

static void what_was_removed_meanwhile_is_left_out(void **state) {
    row line = shared_row(state);
    throng_scene *scene = line.rig.scene;
    uint64_t seed = 1;
    throng_instance when_asked[4][WIDTH];
    for (int round = 0; round < 12; round++) {
        memcpy(when_asked[round % 4], line.at, sizeof line.at);
        assert_ok(ask_all(&line));
        // Some slots change hands several times, and some only after the answer has arrived.
        for (int i = 0; i < 4; i++) {
            const uint32_t x = test_random(&seed) % (i < 2 ? 2 : WIDTH);
            const throng_instance old = line.at[x];
            assert_ok(throng_scene_remove(scene, old));
            line.at[x] = add_at(&line, x, 100 + x);
            assert_int_equal(throng_scene_remove(scene, old), THRONG_ERROR_STALE_HANDLE);
            if (i == 2 && round % 2)
                assert_ok(throng_finish(line.rig.context));
        }
        for (int asked = 0; asked < 4 && round % 4 == 3; asked++) {
            const throng_pick pick = collect_pick(&line.rig);
            size_t kept = 0;
            for (uint32_t x = 0; x < WIDTH; x++)
                if (when_asked[asked][x].id == line.at[x].id) {
                    require(kept < pick.count);
                    assert_int_equal(pick.picked[kept++].instance.id, line.at[x].id);
                }
            assert_int_equal(pick.count, kept);
        }
    }
}

static void a_feed_that_was_replaced_or_shortened_is_left_out(void **state) {
    row line = shared_row(state);
    throng_scene *scene = line.rig.scene;
    const float rows[2][12] = {{1, 0, 0, 0.5F, 0, 1, 0, 2.5F, 0, 0, 1},
                               {1, 0, 0, 1.5F, 0, 1, 0, 2.5F, 0, 0, 1}};
    throng_feed_desc desc = {
        line.square,
        2,
        {throng_buffer_create(line.rig.context, &(throng_buffer_desc){sizeof rows, rows})},
        .rows = true};
    const throng_feed feed = throng_scene_add_feed(scene, &desc);
    for (int i = 0; i < 3; i++)
        assert_ok(throng_scene_pick_area(scene, &line.camera, (throng_rect){0, 1, WIDTH, 1}));
    const throng_pick pick = collect_pick(&line.rig);
    require(pick.count == 2);
    assert_true(pick.picked[1].feed.id == feed.id && pick.picked[1].index == 1);
    assert_true(pick.picked[1].id == 0 && pick.picked[1].instance.id == 0);
    desc.count = 1;
    assert_ok(throng_scene_set_feed(scene, feed, &desc));
    assert_int_equal(collect_pick(&line.rig).count, 1);
    assert_ok(throng_scene_remove_feed(scene, feed));
    assert_true(throng_scene_add_feed(scene, &desc).id);
    assert_int_equal(collect_pick(&line.rig).count, 0);
}

static void picks_leave_the_picture_the_viewport_and_the_figures_alone(void **state) {
    row line = shared_row(state);
    const throng_rect half = {WIDTH / 2, 0, WIDTH / 2, HEIGHT};
    line.camera = throng_camera_look(&(throng_look){{4, 2, 9}, {4, 2, 0}, .aspect = 2, .ortho_height = 4});
    assert_ok(throng_target_use(line.rig.context, line.rig.target, &half));
    assert_ok(throng_scene_pick(line.rig.scene, &line.camera, 2, HEIGHT - 1));
    assert_ok(throng_scene_pick(line.rig.scene, &line.camera, WIDTH / 2, HEIGHT - 1));
    assert_ok(throng_scene_pick(line.rig.scene, &line.camera, -1, HEIGHT - 1));
    assert_ok(throng_scene_pick_area(line.rig.scene, &line.camera, (throng_rect){0, 0, 0, HEIGHT}));
    throng_pick pick;
    assert_false(throng_scene_next_pick(line.rig.scene, &pick));
    assert_ok(throng_scene_draw(line.rig.scene, &line.camera));
    rig_read(&line.rig);
    assert_int_equal(rig_covered(&line.rig), WIDTH / 2);
    assert_int_equal(rig_pixel(&line.rig, WIDTH - 1, HEIGHT - 1).a, 255);
    assert_int_equal(line.rig.stats.instances, WIDTH);
    assert_in_range(line.rig.stats.visible, WIDTH / 2, WIDTH / 2 + 1);
    pick = collect_pick(&line.rig);
    require(pick.count == 1);
    assert_int_equal(pick.picked->id, 102);
    for (int i = 0; i < 3; i++)
        assert_int_equal(collect_pick(&line.rig).count, 0);
    assert_false(throng_scene_next_pick(line.rig.scene, &pick));
}

static void scenes_and_contexts_may_end_first(void **state) {
    (void)state;
    row line = open_row(&(throng_context_desc){0});
    assert_ok(ask_all(&line));
    assert_ok(ask_all(&line));
    assert_int_equal(collect_pick(&line.rig).count, WIDTH);
    assert_ok(ask_all(&line));
    rig_use_pages(&line.rig, 4);
    assert_ok(ask_all(&line));
    assert_int_equal(collect_pick(&line.rig).count, 0);
    add_at(&line, 0, 1);
    assert_ok(ask_all(&line));
    assert_ok(throng_frame_end(line.rig.context));
    assert_ok(ask_all(&line));
    rig_close(&line.rig);
}

static void mistakes_are_named(void **state) {
    row line = shared_row(state);
    throng_scene *scene = line.rig.scene;
    assert_int_equal(throng_scene_pick(NULL, &line.camera, 0, 0), THRONG_ERROR_ARGUMENT);
    throng_scene_pick(scene, NULL, 0, 0);
    assert_error(throng_last_error(line.rig.context), THRONG_ERROR_ARGUMENT, "camera");
    for (int i = 0; i < THRONG_MAX_PICKS; i++)
        assert_ok(throng_scene_pick(scene, &line.camera, -1, 0));
    ask_all(&line);
    assert_error(throng_last_error(line.rig.context), THRONG_ERROR_LIMIT, "throng_scene_next_pick");
    assert_ok(throng_target_destroy(line.rig.context, line.rig.target));
    ask_all(&line);
    assert_error(throng_last_error(line.rig.context), THRONG_ERROR_ARGUMENT, "no target");
}

static void a_pick_without_memory_is_whole_or_says_so(void **state) {
    (void)state;
    test_allocator allocator = {0};
    row line = open_row(&(throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    rig_render(&line.rig, &line.camera);
    uint32_t failures = 0;
    for (size_t spared = 0;; spared++, failures++) {
        allocator.fail_at = allocator.calls + 1 + spared;
        const throng_result asked = ask_all(&line);
        throng_pick pick = {asked};
        while (throng_finish(line.rig.context) != THRONG_OK)
            allocator.fail_at = 0;
        assert_int_equal(throng_scene_next_pick(line.rig.scene, &pick), asked == THRONG_OK);
        assert_int_equal(pick.count, pick.result == THRONG_OK ? WIDTH : 0);
        if (pick.result == THRONG_OK)
            break;
        assert_int_equal(pick.result, THRONG_ERROR_OUT_OF_MEMORY);
    }
    assert_true(failures > 2);
    rig_close(&line.rig);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest sharing[] = {
        cmocka_unit_test(ids_start_as_zero_and_follow_their_instances),
        cmocka_unit_test(what_was_removed_meanwhile_is_left_out),
        cmocka_unit_test(a_feed_that_was_replaced_or_shortened_is_left_out),
        cmocka_unit_test(picks_leave_the_picture_the_viewport_and_the_figures_alone),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(rig_ends_cleanly),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_many_queued_frames_has_its_own_answers_and_data),
        cmocka_unit_test(scenes_and_contexts_may_end_first),
        cmocka_unit_test(a_pick_without_memory_is_whole_or_says_so),
    };
    const int failed = cmocka_run_group_tests(sharing, open_shared, NULL);
    return failed + cmocka_run_group_tests(tests, NULL, NULL);
}
