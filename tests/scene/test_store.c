// Scenes of squares a pixel each, whose pictures say exactly what the store holds.
#include "rig.h"
#include "scene/scene.h"
#include "scene/store/clusters.h"

static void place_on(const test_rig *rig, uint32_t pixel, float position[3]) {
    const uint32_t row = pixel / rig->width;
    position[0] = (float)(pixel % rig->width) + 0.5F;
    position[1] = (float)(rig->height - row) - 0.5F;
    position[2] = 0;
}

// Instance i covers pixel i.
static void add_pixels(test_rig *rig, throng_model model, uint32_t count, throng_instance *handles) {
    float(*positions)[3] = calloc(count + 1, sizeof *positions);
    require(positions);
    for (uint32_t i = 0; i < count; i++)
        place_on(rig, i, positions[i]);
    assert_ok(throng_scene_add_many(rig->scene, model, &(throng_instances){count, {positions}}, handles));
    free(positions);
}

static void nothing_breaks_at_a_batch_or_page_edge(void **state) {
    (void)state;
    test_rig rig = rig_open(257, 256);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const throng_camera camera = rig_pixel_camera(&rig);
    const uint32_t counts[] = {0, 1, 255, 256, 257, 16383, 16384, 16385, 65537};
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        rig_use_pages(&rig, 16384);
        add_pixels(&rig, model, counts[i], NULL);
        FOR_EACH_CULL_MODE (mode) {
            rig_cull(&rig, mode);
            rig_render(&rig, &camera);
            assert_int_equal(rig_covered(&rig), counts[i]);
            assert_int_equal(rig.stats.visible, counts[i]);
            assert_int_equal(rig.stats.triangles, 2 * counts[i]);
            assert_int_equal(rig.stats.draw_calls, (counts[i] + 16383) / 16384);
        }
    }
    rig_close(&rig);
}

enum {
    SIDE = 96,
    PIXELS = SIDE * SIDE,
};

// What should be at each pixel.
typedef struct cell {
    throng_instance handle;
    throng_color color;
    bool hidden;
} cell;

static void edit_at_random(test_rig *rig, const throng_model models[2], cell *cells, uint32_t add_share,
                           uint64_t *seed) {
    const uint32_t pixel = test_random(seed) % PIXELS, other = test_random(seed) % PIXELS;
    const uint32_t choice = test_random(seed) % 100;
    cell *at = &cells[pixel];
    throng_transform transform = {.scale = {test_random(seed) % 4 ? 1.0F : -1.0F, 1, 1}};
    place_on(rig, at->handle.id ? other : pixel, transform.position);
    if (!at->handle.id) {
        if (choice < add_share)
            *at = (cell){throng_scene_add(rig->scene, models[choice % 2], &transform), {255, 255, 255, 255}};
    } else if (test_random(seed) % 100 >= add_share) {
        assert_ok(throng_scene_remove(rig->scene, at->handle));
        *at = (cell){0};
    } else if (choice < 20) {
        at->hidden = choice < 5;
        assert_ok(throng_scene_set_hidden(rig->scene, at->handle, at->hidden));
    } else if (choice < 50) {
        at->color = (throng_color){(uint8_t)pixel, (uint8_t)other, (uint8_t)choice, 255};
        assert_ok(throng_scene_set_color(rig->scene, at->handle, at->color));
    } else if (!cells[other].handle.id) {
        assert_ok(choice % 2 ? throng_scene_set_transform(rig->scene, at->handle, &transform)
                             : throng_scene_move(rig->scene, at->handle, transform.position));
        cells[other] = *at;
        *at = (cell){0};
    }
}

static void random_edits_show_in_their_frame(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    rig_use_pages(&rig, 4096);
    const throng_model models[] = {rig_model(&rig, rig_square(), NULL), rig_model(&rig, rig_square(), NULL)};
    cell *cells = calloc(PIXELS, sizeof *cells);
    throng_color *expected = calloc(PIXELS, sizeof *expected);
    require(cells && expected);
    uint64_t seed = 1;
    for (int frame = 0; frame < 150; frame++) {
        // The scene fills and drains in turn, so that clusters split and merge.
        const uint32_t edits = frame % 7 == 0 ? 9000 : test_random(&seed) % 700;
        for (uint32_t i = 0; i < edits; i++)
            edit_at_random(&rig, models, cells, frame / 25 % 2 ? 2 : 85, &seed);
        // The view covers a quarter, where stale bounds would lose instances.
        const uint32_t left = test_random(&seed) % (SIDE / 2), top = test_random(&seed) % (SIDE / 2);
        const float x = (float)left + SIDE / 4.0F, y = SIDE - (float)top - SIDE / 4.0F;
        const throng_camera camera = throng_camera_look(
            &(throng_look){.eye = {x, y, 9}, .target = {x, y, 0}, .aspect = 1, .ortho_height = SIDE / 2.0F});
        for (uint32_t i = 0; i < PIXELS; i++) {
            const cell *seen = &cells[(top + i / SIDE / 2) * SIDE + left + i % SIDE / 2];
            expected[i] = seen->hidden ? (throng_color){0} : seen->color;
        }
        rig_cull(&rig, (int)(test_random(&seed) % 3));
        rig_render(&rig, &camera);
        assert_int_equal(rig_differences(&rig, expected, 1), 0);
    }
    free(cells);
    free(expected);
    rig_close(&rig);
}

static void edits_between_draws_of_one_frame_keep_their_order(void **state) {
    (void)state;
    test_rig rig = rig_open(16, 1);
    const throng_camera camera = rig_pixel_camera(&rig);
    FOR_EACH_CULL_MODE (mode) {
        rig_cull(&rig, mode);
        assert_ok(throng_clear(rig.context, (throng_color){0}));
        const throng_model model = rig_model(&rig, rig_square(), NULL);
        const throng_instance brush = throng_scene_add(rig.scene, model, NULL);
        for (uint8_t x = 0; x < 16; x++) {
            assert_ok(throng_scene_move(rig.scene, brush, (float[]){(float)x + 0.5F, 0.5F, 0}));
            assert_ok(throng_scene_set_color(rig.scene, brush, (throng_color){(uint8_t)(x * 16), 0, 0, 255}));
            assert_ok(throng_scene_draw(rig.scene, &camera));
        }
        assert_ok(throng_scene_remove(rig.scene, brush));
        assert_ok(throng_model_destroy(rig.context, model));
        rig_read(&rig);
        for (uint32_t x = 0; x < 16; x++)
            assert_pixel(rig_pixel(&rig, x, 0), x * 16, 0, 0, 255, 1);
    }
    rig_close(&rig);
}

// The summed area of the clusters' boxes.
static double cluster_area(const trg_page *page) {
    double area = 0;
    for (uint32_t cluster = 0; cluster < page->cluster_count; cluster++) {
        float min[2] = {INFINITY, INFINITY}, max[2] = {-INFINITY, -INFINITY};
        for (uint32_t i = 0; i < page->clusters[cluster].count * 2; i++) {
            const float at = page->transforms[trg_cluster_entries(page, cluster)[i / 2]].rows[i % 2][3];
            min[i % 2] = fminf(min[i % 2], at);
            max[i % 2] = fmaxf(max[i % 2], at);
        }
        area += page->clusters[cluster].count ? (max[0] - min[0]) * (max[1] - min[1]) : 0;
    }
    return area;
}

static void clusters_tighten_again_after_everything_moves(void **state) {
    (void)state;
    enum {
        COUNT = 160 * 160
    };
    test_rig rig = rig_open(160, 160);
    throng_instance *handles = calloc(COUNT, sizeof *handles);
    float(*positions)[3] = calloc(COUNT, sizeof *positions);
    require(handles && positions);
    add_pixels(&rig, rig_model(&rig, rig_square(), NULL), COUNT, handles);
    const throng_camera away =
        throng_camera_look(&(throng_look){.eye = {0, 0, 9}, .target = {0, 0, 10}, .aspect = 1});
    rig_render(&rig, &away);
    const trg_page *page = &rig.scene->store.pages[0];
    assert_in_range(cluster_area(page), 1, 4 * COUNT);

    uint64_t seed = 2;
    const float offsets[] = {0, 1e5F}; // within the grid, then far outside it
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++)
            for (int axis = 0; axis < 2; axis++)
                positions[i][axis] = offsets[round] + test_uniform(&seed, 0, 160);
        assert_ok(
            throng_scene_move_many(rig.scene, (throng_array){handles}, COUNT, (throng_array){positions}));
        for (int frame = 0; frame < 12; frame++)
            rig_render(&rig, &away);
        assert_in_range(cluster_area(page), 1, 4 * COUNT);
        assert_true(page->cluster_count < COUNT / 100);
    }
    free(handles);
    free(positions);
    rig_close(&rig);
}

static void bulk_edits_of_neighbouring_slots_cross_pages_and_mirror(void **state) {
    (void)state;
    enum {
        COUNT = 190 * 190
    };
    test_rig rig = rig_open(190, 190);
    rig_use_pages(&rig, 8192);
    throng_instance *handles = calloc(COUNT, sizeof *handles);
    struct {
        float position[3], scale[3];
    } *things = calloc(COUNT, sizeof *things);
    require(handles && things);
    assert_ok(throng_scene_add_many(rig.scene, rig_model(&rig, rig_square(), NULL),
                                    &(throng_instances){COUNT}, handles));
    const throng_camera camera = rig_pixel_camera(&rig);
    for (uint32_t round = 0; round < 6; round++) {
        // All but the first few come into view, some of them mirrored, and leave again.
        for (uint32_t i = 0; i < COUNT; i++) {
            place_on(&rig, i, things[i].position);
            things[i].position[0] += round % 2 ? 1000 : 0;
            things[i].scale[0] = round >= 2 && i / 50 % 3 == round % 3 ? -1 : 1;
            things[i].scale[1] = things[i].scale[2] = 1;
        }
        const throng_instances arrays = {
            COUNT - 7, {things[7].position, sizeof *things}, .scales = {things[7].scale, sizeof *things}};
        assert_ok(throng_scene_set_many(rig.scene, (throng_array){handles + 7}, &arrays));
        rig_cull(&rig, round / 2 == 1 ? THRONG_CULL_CPU : THRONG_CULL_GPU);
        rig_render(&rig, &camera);
        assert_int_equal(rig.stats.visible, round % 2 ? 7 : COUNT);
        assert_in_range(rig_covered(&rig), round % 2 ? 0 : COUNT - 7, round % 2 ? 1 : COUNT - 7);
    }
    free(handles);
    free(things);
    rig_close(&rig);
}

// Puts instance i on pixel i + shift.
static throng_result set_pixels(test_rig *rig, const throng_instance *handles, uint32_t count,
                                uint32_t shift) {
    float(*positions)[3] = malloc(count * sizeof *positions);
    require(positions);
    for (uint32_t i = 0; i < count; i++)
        place_on(rig, i + shift, positions[i]);
    const throng_result result =
        throng_scene_set_many(rig->scene, (throng_array){handles}, &(throng_instances){count, {positions}});
    free(positions);
    return result;
}

// The pixels from `first` on are covered, but for one.
static void expect_pixels(test_rig *rig, uint32_t first, uint32_t count, uint32_t hole) {
    const throng_camera camera = rig_pixel_camera(rig);
    rig_render(rig, &camera);
    for (uint32_t i = 0; i < rig->width * rig->height; i++)
        require((rig->pixels[i].a > 0) == (i - first < count && i != hole));
}

static void a_large_edit_is_uploaded_once_and_in_order_with_others(void **state) {
    (void)state;
    enum {
        PAGE = 32768,
        COUNT = PAGE + 1003,
    };
    test_allocator allocator = {0};
    test_rig rig = rig_open_with(
        256, 140,
        &(throng_context_desc){.allocator = test_allocator_hooks(&allocator), .ring_block_bytes = 65536});
    static throng_instance handles[COUNT];
    rig_use_pages(&rig, PAGE);
    add_pixels(&rig, rig_model(&rig, rig_square(), NULL), COUNT, handles);
    expect_pixels(&rig, 0, COUNT, TRG_NONE);

    allocator.fail_at = allocator.calls + 1;
    assert_int_equal(set_pixels(&rig, handles, COUNT, 50), THRONG_ERROR_OUT_OF_MEMORY);
    allocator.fail_at = 0;
    expect_pixels(&rig, 0, COUNT, TRG_NONE);

    const throng_transform away = {.position = {-9, -9, 0}};
    assert_ok(throng_scene_set_transform(rig.scene, handles[3], &away));
    assert_ok(set_pixels(&rig, handles, COUNT, 100));
    assert_int_equal(rig.scene->store.pages[0].uploaded_early, PAGE);
    assert_ok(throng_scene_set_transform(rig.scene, handles[7], &away));
    expect_pixels(&rig, 100, COUNT, 107);
    assert_in_range(rig.stats.uploaded_bytes, 48 * COUNT, 52 * COUNT);

    for (uint32_t shift = 200; shift <= 600; shift += 100)
        assert_ok(set_pixels(&rig, handles, COUNT, shift));
    expect_pixels(&rig, 600, COUNT, TRG_NONE);
    assert_in_range(rig.stats.uploaded_bytes, 48 * COUNT, 2 * 52 * COUNT);
    rig_close(&rig);
}

static void instances_on_one_spot_can_come_and_go(void **state) {
    (void)state;
    enum {
        COUNT = 3000
    };
    test_rig rig = rig_open(2, 2);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const throng_camera camera = rig_pixel_camera(&rig);
    throng_instance handles[COUNT];
    for (int step = 0; step < 2 * COUNT; step++) {
        if (step < COUNT)
            handles[step] = throng_scene_add(rig.scene, model, &(throng_transform){{0.5F, 0.5F}});
        else
            assert_ok(throng_scene_remove(rig.scene, handles[step * 7 % COUNT]));
        if (step % 100 == 99) {
            rig_render(&rig, &camera);
            assert_int_equal(rig.stats.visible, COUNT - abs(step + 1 - COUNT));
        }
    }
    rig_close(&rig);
}

static void a_steady_frame_uploads_its_edits_and_allocates_nothing(void **state) {
    (void)state;
    enum {
        COUNT = 200 * 200,
        MOVED = 2000
    };
    test_allocator allocator = {0};
    test_rig rig =
        rig_open_with(200, 200, &(throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    throng_instance *handles = calloc(COUNT, sizeof *handles);
    require(handles);
    add_pixels(&rig, rig_model(&rig, rig_square(), NULL), COUNT, handles);
    const throng_camera camera =
        throng_camera_look(&(throng_look){.eye = {9, 9, 9}, .target = {9, 9, 0}, .aspect = 1});
    size_t warm_calls = 0;
    for (uint32_t frame = 0; frame < 30; frame++) {
        for (uint32_t i = frame % 20; i < COUNT; i += COUNT / MOVED) {
            float position[3];
            place_on(&rig, i, position);
            assert_ok(throng_scene_move(rig.scene, handles[i], position));
        }
        rig_render(&rig, &camera);
        warm_calls = frame < 20 ? allocator.calls : warm_calls;
    }
    assert_int_equal(allocator.calls, warm_calls);
    assert_in_range(rig.stats.uploaded_bytes, 48 * MOVED, 64 * MOVED);
    rig_render(&rig, &camera);
    assert_in_range(rig.stats.uploaded_bytes, 1, 2048);
    free(handles);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_breaks_at_a_batch_or_page_edge),
        cmocka_unit_test(random_edits_show_in_their_frame),
        cmocka_unit_test(edits_between_draws_of_one_frame_keep_their_order),
        cmocka_unit_test(clusters_tighten_again_after_everything_moves),
        cmocka_unit_test(bulk_edits_of_neighbouring_slots_cross_pages_and_mirror),
        cmocka_unit_test(a_large_edit_is_uploaded_once_and_in_order_with_others),
        cmocka_unit_test(instances_on_one_spot_can_come_and_go),
        cmocka_unit_test(a_steady_frame_uploads_its_edits_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
