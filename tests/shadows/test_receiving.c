// Where shadows fall, and how they look.
#include "impostors/ball.h"
#include "view/vectors.h"
#include "yard.h"

enum {
    SIDE = 96,
    ROOFS = 40
};

static const float SUN[3] = {0.3F, 1, 0.6F};

typedef struct roof {
    float x, y, z, size;
} roof;

// How far the ray from a point of the ground to the sun passes inside a roof; negative when outside them all.
static double depth_in_shadow(const roof *roofs, trg_vector point) {
    double deepest = -INFINITY;
    for (const roof *one = roofs; one < roofs + ROOFS; one++)
        deepest = fmax(deepest, one->size / 2 - fmax(fabs(point.x + SUN[0] * one->y - one->x),
                                                     fabs(point.z + SUN[2] * one->y - one->z)));
    return deepest;
}

// The roofs are above and behind the eye, which looks down 45 degrees and sees none of them.
static void casters_out_of_view_shade_what_a_ray_says_in_every_cascade(void **state) {
    (void)state;
    test_yard yard = yard_open(SIDE, SUN, (throng_shadows){.size = 256, .distance = 30});
    const throng_model square = rig_model(&yard.rig, rig_square(), NULL);
    roof roofs[ROOFS];
    uint64_t seed = 3;
    for (int i = 0; i < ROOFS; i++) {
        const float away = 0.3F * powf(1.12F, (float)i), height = test_uniform(&seed, 2, i % 2 ? 9 : 900);
        roofs[i] = (roof){away * test_uniform(&seed, -1, 1) + SUN[0] * height, height, SUN[2] * height - away,
                          away / 3};
        yard_lay(&yard, square, roofs[i].x, roofs[i].y, roofs[i].z, roofs[i].size);
    }
    const throng_camera camera =
        throng_camera_look(&(throng_look){{0, 1, 0}, {0, 0, -1}, .aspect = 1, .fov_degrees = 86});
    FOR_EACH_CULL_MODE (mode) {
        yard.options.cull = mode;
        yard_render(&yard, &camera);
        uint32_t counts[2] = {0};
        for (uint32_t y = 0; y < SIDE; y++) {
            for (uint32_t x = 0; x < SIDE; x++) {
                const double slope = tan(43 * acos(-1) / 180), up = (1 - (2 * y + 1.0) / SIDE) * slope;
                const trg_vector ray = {((2 * x + 1.0) / SIDE - 1) * slope * sqrt(2), up - 1, -up - 1};
                const trg_vector point = trg_add_scaled((trg_vector){0, 1, 0}, ray, -1 / ray.y);
                const double distance = trg_length(ray) / -ray.y, depth = depth_in_shadow(roofs, point);
                if (distance > 30) {
                    assert_near(yard_sunlit(&yard, x, y), 1, 0);
                } else if (distance < 27 && fabs(depth) > 0.07 * distance) {
                    assert_near(yard_sunlit(&yard, x, y), depth < 0, 0.02);
                    counts[depth < 0]++;
                }
            }
        }
        assert_true(counts[0] > 50 && counts[1] > 1000);
        assert_true(yard.rig.stats.visible <= ROOFS + 1);
    }
    yard_close(&yard);
}

static void nothing_convex_shades_itself_under_any_sun(void **state) {
    (void)state;
    test_yard yard = yard_open(SIDE, SUN, (throng_shadows){.size = 256, .distance = 60});
    const throng_camera camera = throng_camera_look(&(throng_look){{0, 2, 4}, {0, 1, 0}, .aspect = 1});
    for (int degrees = 3; degrees <= 90; degrees += 29) {
        const float angle = (float)degrees * 0.0174533F;
        yard_set_sun(&yard, (float[]){0.6F * cosf(angle), sinf(angle), 0.8F * cosf(angle)});
        yard_render(&yard, &camera);
        assert_near(yard_shadow_area(&yard), 0, 0.1);
    }
    test_ball *ball = ball_create(0, 0, 0);
    assert_true(throng_scene_add(yard.rig.scene, throng_model_create(yard.rig.context, &ball->desc),
                                 &(throng_transform){{0, 102, 0}})
                    .id);
    const throng_camera high = throng_camera_look(&(throng_look){{0, 101, 2.5F}, {0, 102, 0}, .aspect = 1});
    for (int i = 0; i < 4; i++) {
        yard_set_sun(&yard, (float[]){(float)i, 0.4F, 1});
        yard_render(&yard, &high);
        assert_near(yard_shadow_area(&yard), 0, 0.002 * rig_covered(&yard.rig));
    }
    free(ball);
    yard_close(&yard);
}

static void edges_are_soft_and_hold_still_as_the_camera_moves(void **state) {
    (void)state;
    test_yard yard = yard_open(SIDE, SUN, (throng_shadows){.cascades = 1, .size = 128});
    yard_lay(&yard, rig_model(&yard.rig, rig_square(), NULL), 48 + 30 * SUN[0], 30, 48 + 30 * SUN[2], 30);
    throng_camera camera = yard_camera(&yard, 0, 0);
    yard_render(&yard, &camera);
    assert_near(yard_shadow_area(&yard), 900, 30);
    uint32_t partial = 0;
    for (uint32_t x = 0; x < SIDE; x++)
        partial += yard_sunlit(&yard, x, 48) > 0.02 && yard_sunlit(&yard, x, 48) < 0.98;
    assert_in_range(partial, 4, 12);
    throng_color *first = rig_keep(&yard.rig);
    for (uint32_t step = 1; step < 8; step++) {
        camera = yard_camera(&yard, (float)step, (float)step * 2);
        rig_render(&yard.rig, &camera);
        for (uint32_t y = 0; y < SIDE - 2 * step; y++)
            for (uint32_t x = 0; x < SIDE - step; x++)
                assert_near(rig_pixel(&yard.rig, x, y).r, first[(y + 2 * step) * SIDE + x + step].r, 4);
    }
    free(first);
    yard_close(&yard);
}

static void the_maps_are_reused_only_where_that_was_asked_for(void **state) {
    (void)state;
    test_yard yard = yard_open(32, (float[]){0, 1, 0}, (throng_shadows){.size = 128});
    throng_scene *scene = yard.rig.scene;
    const throng_instance roof = yard_lay(&yard, yard.ground, 16, 9, 16, 10);
    const throng_camera camera = yard_camera(&yard, 0, 0), other = yard_camera(&yard, 1, 0);
    assert_ok(throng_scene_set_options(scene, &(throng_scene_options){.shadows = true}));
    for (int trial = 0; trial < 3; trial++) {
        assert_ok(throng_scene_set_hidden(scene, roof, false));
        assert_ok(trial == 0 ? throng_scene_draw(scene, &camera)
                             : throng_scene_draw_shadows(scene, trial == 1 ? &camera : &other, NULL));
        assert_ok(throng_scene_set_hidden(scene, roof, true));
        rig_render(&yard.rig, &camera);
        assert_int_equal(rig_pixel(&yard.rig, 16, 16).r == 0, trial == 1);
        rig_render(&yard.rig, &camera);
        assert_true(rig_pixel(&yard.rig, 16, 16).r > 200);
    }
    yard_close(&yard);
}

static void bad_settings_are_refused_and_change_nothing(void **state) {
    (void)state;
    test_yard yard = yard_open(8, SUN, (throng_shadows){2, 64, 10});
    const throng_shadows bad[] = {{5}, {.size = 63}, {.size = 1 << 30}, {.distance = -1}, {.distance = NAN}};
    const char *const words[] = {"not 5", "is 63", "is 1073741824", "is -1", "nan"};
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(throng_scene_set_shadows(yard.rig.scene, &bad[i]), THRONG_ERROR_ARGUMENT);
        assert_error(throng_last_error(yard.rig.context), THRONG_ERROR_ARGUMENT, words[i]);
    }
    throng_shadow_maps maps;
    const throng_camera camera = throng_camera_look(&(throng_look){{0, 2, 4}, .aspect = 1});
    assert_int_equal(throng_scene_draw_shadows(yard.rig.scene, NULL, &maps), THRONG_ERROR_ARGUMENT);
    assert_ok(throng_scene_draw_shadows(yard.rig.scene, &camera, &maps));
    assert_true(maps.width == 128 && maps.height == 64 && maps.cascade_count == 2);
    assert_near(maps.cascades[1].end, 10, 1e-5);
    yard_close(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casters_out_of_view_shade_what_a_ray_says_in_every_cascade),
        cmocka_unit_test(nothing_convex_shades_itself_under_any_sun),
        cmocka_unit_test(edges_are_soft_and_hold_still_as_the_camera_moves),
        cmocka_unit_test(the_maps_are_reused_only_where_that_was_asked_for),
        cmocka_unit_test(bad_settings_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
