// What the baker makes, and when it makes nothing.
#include "assets/impostor.h"
#include "ball.h"
#include "base/compiler.h"
#include "scene/model/impostor_card.h"
#include "scene/rig.h"

static void check_view(const throng_impostor *impostor, uint32_t view) {
    const trg_impostor_axes axes = trg_impostor_view_axes(impostor->views, view);
    const uint32_t side = impostor->view_pixels;
    double area = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t column = i % side, row = i / side;
        const size_t at = trg_impostor_offset(impostor, view, column, row);
        const double x = (2.0 * column + 1) / side - 1, y = 1 - (2.0 * row + 1) / side;
        area += impostor->color[at + 3] / 255.0 * 4 / (side * side);
        if (x * x + y * y > 0.7)
            continue;
        const double z = sqrt(1 - x * x - y * y);
        assert_int_equal(impostor->color[at + 3], 255);
        assert_near(trg_impostor_signed(impostor->surface[at + 3]), z, 0.03);
        for (size_t k = 0; k < 3; k++) {
            const double normal = x * axes.right[k] + y * axes.up[k] + z * axes.back[k];
            assert_near(trg_impostor_signed(impostor->surface[at + k]), normal, 0.06);
            if (normal > -0.8)
                assert_near(impostor->color[at + k], srgb_byte(normal / 2 + 0.5), 5);
        }
    }
    assert_near(area, 3.14159, 0.06);
}

static void every_view_of_a_ball_is_a_disc_with_its_depths_normals_and_colours(void **state) {
    (void)state;
    test_ball *ball = ball_create(5, -3, 2);
    ball->material.roughness = 0.25F;
    throng_impostor *impostor = ball_bake(&ball->desc);
    require(impostor);
    assert_near(impostor->center[0], 5, 1e-4);
    assert_near(impostor->center[1], -3, 1e-4);
    assert_near(impostor->radius, 1, 1e-4);
    assert_near(impostor->roughness, 0.25, 1e-6);
    assert_near(impostor->error, 0.1, 0.05);
    for (uint32_t view = 0; view < impostor->views * impostor->views; view++)
        check_view(impostor, view);
    ball_free_impostor(impostor);
    free(ball);
}

static void no_direction_is_far_from_a_view(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int trial = 0; trial < 2000; trial++) {
        const float y = test_uniform(&seed, -1, 1), turn = test_uniform(&seed, 0, 6.2832F);
        const float ring = sqrtf(1 - y * y), x = ring * cosf(turn), z = ring * sinf(turn);
        float nearest = -1;
        for (uint32_t view = 0; view < TRG_BAKED_VIEWS * TRG_BAKED_VIEWS; view++) {
            const trg_impostor_axes axes = trg_impostor_view_axes(TRG_BAKED_VIEWS, view);
            nearest = fmaxf(nearest, x * axes.back[0] + y * axes.back[1] + z * axes.back[2]);
        }
        assert_true(nearest >= cosf(trg_impostor_worst_angle(TRG_BAKED_VIEWS)));
    }
}

static void models_that_it_cannot_picture_or_help_get_none(void **state) {
    (void)state;
    test_ball *ball = ball_create(0, 0, 0);
    ball->material.alpha_mode = THRONG_ALPHA_BLEND;
    assert_null(ball_bake(&ball->desc));
    ball->material = throng_material_default();
    ball->material.emissive[1] = 1;
    assert_null(ball_bake(&ball->desc));
    ball->material = throng_material_default();
    ball->material.maps[THRONG_MAP_BASE_COLOR].texture.id = 1; // whose pixels are not at hand
    assert_null(ball_bake(&ball->desc));

    const throng_mesh gem = rig_gem();
    const throng_level coarse[] = {
        {&ball->mesh, 1, .distance = 10}, {NULL, 0, .error = 1}, {&gem, 1, .error = 0.01F}};
    for (size_t i = 0; i < TRG_COUNT(coarse); i++)
        assert_null(ball_bake(&(throng_model_desc){(throng_level[]){ball->level, coarse[i]}, 2}));
    free(ball);
}

static void running_out_of_memory_anywhere_leaks_nothing(void **state) {
    (void)state;
    test_ball *ball = ball_create(0, 0, 0);
    ball->mesh.index_count = 6 * 64;
    throng_result result = THRONG_ERROR_OUT_OF_MEMORY;
    for (size_t call = 1; result != THRONG_OK; call++) {
        test_allocator allocator = {.fail_at = call};
        trg_heap heap = {test_allocator_hooks(&allocator)};
        throng_impostor *impostor;
        throng_error error;
        result = trg_impostor_bake(&heap, &ball->desc, NULL, 0, &impostor, &error);
        if (result != THRONG_OK)
            assert_error(&error, THRONG_ERROR_OUT_OF_MEMORY, "impostor");
        assert_int_equal(impostor != NULL, result == THRONG_OK);
        trg_free(&heap, impostor);
        assert_int_equal(allocator.live_bytes, 0);
    }
    free(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_of_a_ball_is_a_disc_with_its_depths_normals_and_colours),
        cmocka_unit_test(no_direction_is_far_from_a_view),
        cmocka_unit_test(models_that_it_cannot_picture_or_help_get_none),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
