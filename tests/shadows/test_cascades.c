// Where the cascades lie, for random cameras and suns. No GPU.
#include "scene/shadow/cascades.h"
#include "support/test.h"
#include "view/clip.h"

static trg_vector random_direction(uint64_t *seed) {
    return trg_unit(
        (trg_vector){test_uniform(seed, -1, 1), test_uniform(seed, -1, 1), test_uniform(seed, -1, 1)});
}

static trg_view view_of(throng_look look, trg_vector forward, float shift) {
    trg_vector_store(trg_add_scaled(trg_vector_of(look.eye), forward, 100), look.target);
    throng_camera camera = throng_camera_look(&look);
    camera.projection[look.ortho_height > 0 ? 12 : 8] += shift;
    trg_view view;
    assert_ok(trg_view_from_camera(&camera, &view, NULL));
    return view;
}

static double row_at(const float matrix[16], int row, trg_vector point) {
    return trg_row_at(trg_matrix_row(matrix, row, false), point);
}

static void assert_served(const trg_cascades *cascades, uint32_t i, trg_vector point, trg_vector sun) {
    const trg_view *view = &cascades->views[i];
    const double inner = 1 - 2.0 * 6 / cascades->viewports[i].width;
    assert_near(row_at(view->view_projection, 0, point), 0, inner);
    assert_near(row_at(view->view_projection, 1, point), 0, inner);
    for (int step = 0; step < 5; step++) {
        const trg_vector caster = trg_add_scaled(point, sun, pow(10, step) - 1);
        assert_near(row_at(view->view_projection, 2, caster), 0.5, 0.5);
        for (int p = 0; p < 6; p++)
            assert_true(trg_dot(trg_vector_of(view->planes[p]), caster) + view->planes[p][3] > 0);
    }
}

static void all_that_is_seen_and_all_that_shades_it_is_in_its_cascade(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint32_t checked = 0;
    for (int trial = 0; trial < 300; trial++) {
        const throng_look look = {{test_uniform(&seed, -500, 500), 3, 70},
                                  .aspect = test_uniform(&seed, 0.4F, 3),
                                  .fov_degrees = test_uniform(&seed, 10, 140),
                                  .ortho_height = trial % 4 ? 0 : test_uniform(&seed, 5, 80),
                                  .near_plane = trial % 8 ? 0 : -30,
                                  .left_handed = trial % 3 == 0};
        const trg_vector forward = random_direction(&seed);
        const trg_view view = view_of(look, forward, trial % 5 ? 0 : 0.7F);
        const trg_vector sun = trial % 7 == 1   ? forward
                               : trial % 7 == 2 ? (trg_vector){0, 1, 0}
                                                : random_direction(&seed);
        float to_sun[3];
        trg_vector_store(sun, to_sun);
        trg_cascades cascades;
        trg_cascades_fit(&view, to_sun, &(throng_shadows){1 + test_random(&seed) % 4, 256, 100}, &cascades);
        for (int k = 0; k < 2000; k++) {
            const trg_vector point =
                trg_scale(random_direction(&seed), 140 * pow(test_uniform(&seed, 0, 1), 2));
            bool seen = true;
            for (int p = 0; p < 6; p++)
                seen &= trg_dot(trg_vector_of(view.planes[p]), point) + view.planes[p][3] >= 0;
            const double distance = (view.orthographic ? trg_dot(point, forward) : trg_length(point)) -
                                    cascades.constants.range[0];
            for (uint32_t i = 0; seen && i < cascades.count; i++) {
                if (distance <= cascades.constants.ends[i] &&
                    distance >= (i ? cascades.constants.lengths[i - 1][2] : 0)) {
                    assert_served(&cascades, i, point, sun);
                    checked++;
                }
            }
        }
        assert_near(cascades.constants.range[0] + cascades.constants.ends[3], 100, 1e-3);
    }
    assert_true(checked > 30000);
}

static void a_point_keeps_its_place_in_a_texel_however_the_camera_moves(void **state) {
    (void)state;
    uint64_t seed = 2;
    const trg_vector point = {100003, 1, -50002};
    double first[TRG_CASCADES][3];
    for (int frame = 0; frame < 200; frame++) {
        const throng_look look = {{1e5F + test_uniform(&seed, -9, 9), test_uniform(&seed, 0, 9), -5e4F},
                                  .aspect = 1.6F};
        const trg_view view = view_of(look, random_direction(&seed), 0);
        trg_cascades cascades;
        trg_cascades_fit(&view, (float[]){1, 2, 0.5F}, &(throng_shadows){4, 2048, 100}, &cascades);
        for (uint32_t i = 0; i < TRG_CASCADES; i++) {
            const trg_vector relative = trg_add_scaled(point, trg_vector_of(view.origin), -1);
            const double now[3] = {1024 * row_at(cascades.views[i].view_projection, 0, relative),
                                   1024 * row_at(cascades.views[i].view_projection, 1, relative),
                                   cascades.constants.lengths[i][0]};
            if (frame == 0)
                memcpy(first[i], now, sizeof now);
            assert_near(remainder(now[0] - first[i][0], 1), 0, 0.002);
            assert_near(remainder(now[1] - first[i][1], 1), 0, 0.002);
            assert_near(now[2], first[i][2], 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_seen_and_all_that_shades_it_is_in_its_cascade),
        cmocka_unit_test(a_point_keeps_its_place_in_a_texel_however_the_camera_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
