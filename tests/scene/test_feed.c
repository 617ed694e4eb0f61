// Instances read from a buffer draw as the same instances added from the CPU do.
#include <throng/feed.h>

#include "rig.h"

enum {
    COUNT = 1500
};

typedef struct boid {
    float speed;
    float matrix[16];
    throng_color color;
} boid;

static void scatter(boid *boids, uint64_t seed) {
    for (int i = 0; i < COUNT; i++) {
        boids[i] = (boid){.matrix[15] = 1, .color = {(uint8_t)i, 255, (uint8_t)(i / 6), 255}};
        for (int k = 0; k < 15; k++)
            boids[i].matrix[k] = k % 4 == 3 ? 0 : test_uniform(&seed, -1, 1) * (k < 12 ? 1.0F : 20.0F);
    }
}

static throng_feed_desc feed_of(throng_model model, throng_buffer buffer, uint32_t count) {
    return (throng_feed_desc){model,
                              count,
                              {buffer, offsetof(boid, matrix), sizeof(boid)},
                              .colors = {buffer, offsetof(boid, color), sizeof(boid)}};
}

static void a_feed_draws_like_instances_added_by_hand(void **state) {
    (void)state;
    test_rig fed = rig_open(96, 96), plain = rig_open(96, 96);
    const throng_mesh gem = rig_gem(), square = rig_square();
    const throng_level levels[] = {{&gem, 1}, {&square, 1, .error = 0.15F}};
    const throng_model fed_model = throng_model_create(fed.context, &(throng_model_desc){levels, 2});
    const throng_model plain_model = throng_model_create(plain.context, &(throng_model_desc){levels, 2});
    boid *boids = calloc(COUNT, sizeof *boids);
    require(boids);
    const throng_buffer buffer =
        throng_buffer_create(fed.context, &(throng_buffer_desc){COUNT * sizeof *boids});
    rig_use_pages(&fed, 512);
    const throng_feed_desc empty = feed_of(fed_model, buffer, 0);
    const throng_feed feed = throng_scene_add_feed(fed.scene, &empty);
    const throng_transform alone = {{0.5F, 0, -3}};
    throng_scene_add(fed.scene, fed_model, &alone);
    const throng_camera camera = throng_camera_look(&(throng_look){.target = {0, 0, -1}, .aspect = 1});
    const uint32_t counts[] = {COUNT, COUNT, 513, 1024};
    for (int round = 0; round < 4; round++) {
        scatter(boids, round);
        assert_ok(throng_buffer_update(fed.context, buffer, 0, boids, COUNT * sizeof *boids));
        const throng_feed_desc desc = feed_of(fed_model, buffer, counts[round]);
        assert_ok(throng_scene_set_feed(fed.scene, feed, &desc));
        rig_use_pages(&plain, 4096);
        throng_scene_add(plain.scene, plain_model, &alone);
        const throng_instances same = {counts[round], .matrices = {boids->matrix, sizeof *boids},
                                       .colors = {&boids->color, sizeof *boids}};
        assert_ok(throng_scene_add_many(plain.scene, plain_model, &same, NULL));
        assert_ok(throng_scene_set_options(fed.scene, &(throng_scene_options){.cull = round % 3}));
        assert_ok(throng_scene_set_options(plain.scene, &(throng_scene_options){.cull = round % 3}));
        rig_render(&fed, &camera);
        rig_render(&plain, &camera);
        assert_true(rig_covered(&plain) > 1000);
        assert_int_equal(rig_differences(&fed, plain.pixels, 0), 0);
        assert_int_equal(fed.stats.instances, counts[round] + 1);
        assert_int_equal(fed.stats.visible, plain.stats.visible);
        assert_int_equal(fed.stats.triangles, plain.stats.triangles);
    }
    assert_ok(throng_scene_remove_feed(fed.scene, feed));
    rig_render(&fed, &camera);
    assert_int_equal(fed.stats.visible, 1);
    free(boids);
    rig_close(&fed);
    rig_close(&plain);
}

static void bad_matrices_are_skipped_and_bad_feeds_refused(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 1);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const float rows[4][12] = {{1, 0, 0, 0.5F, 0, 1, 0, 0.5F, 0, 0, 1, 0},
                               {0},
                               {NAN, 0, 0, 2.5F, 0, 1, 0, 0.5F, 0, 0, 1, 0},
                               {1e20F, 0, 0, 3.5F, 0, 1, 0, 0.5F, 0, 0, 1, 0}};
    const throng_buffer buffer = throng_buffer_create(rig.context, &(throng_buffer_desc){sizeof rows, rows});
    throng_feed_desc desc = {model, 4, {buffer}, .rows = true};
    const throng_feed feed = throng_scene_add_feed(rig.scene, &desc);
    const throng_error *error = throng_last_error(rig.context);
    desc.rows = false;
    throng_scene_set_feed(rig.scene, feed, &desc);
    assert_error(error, THRONG_ERROR_ARGUMENT,
                 "4 matrices, from byte 0, run past the end of their buffer of 192");
    desc.matrices.stride = 2;
    throng_scene_set_feed(rig.scene, feed, &desc);
    assert_error(error, THRONG_ERROR_ARGUMENT, "multiples of 4");

    assert_ok(throng_model_destroy(rig.context, model));
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_int_equal(rig.stats.visible, 1);
    assert_int_equal(rig_covered(&rig), 1);
    assert_pixel(rig_pixel(&rig, 0, 0), 255, 255, 255, 255, 0);

    assert_ok(throng_buffer_destroy(rig.context, buffer));
    throng_scene_draw(rig.scene, &camera);
    assert_error(error, THRONG_ERROR_STALE_HANDLE, "buffer");
    assert_ok(throng_scene_remove_feed(rig.scene, feed));
    throng_scene_remove_feed(rig.scene, feed);
    assert_error(error, THRONG_ERROR_STALE_HANDLE, "feed");
    rig_render(&rig, &camera);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feed_draws_like_instances_added_by_hand),
        cmocka_unit_test(bad_matrices_are_skipped_and_bad_feeds_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
