// What each kind of thing casts and receives. The sun is overhead, and the casters are above the camera.
#include <throng/animation.h>

#include "impostors/ball.h"
#include "yard.h"

THRONG_DECLARE_SHADING(shifted);
THRONG_DECLARE_SHADING(own_light);

enum {
    SIDE = 64
};

static test_yard open_yard(void) {
    return yard_open(SIDE, (float[]){0, 1, 0}, (throng_shadows){.cascades = 1, .size = 256, .distance = 10});
}

static void render(test_yard *yard) {
    const throng_camera camera = yard_camera(yard, 0, 0);
    yard_render(yard, &camera);
}

// The shadow is one rectangle, from z = 22 to 42.
static void assert_shadow(test_yard *yard, uint32_t left, uint32_t right) {
    render(yard);
    for (uint32_t x = 0; x < SIDE; x++)
        assert_near(yard_sunlit(yard, x, 32), x < left || x >= right, 0.2);
    assert_near(yard_shadow_area(yard), 20.0 * (right - left), 20);
}

static throng_material half_clear(const test_yard *yard, throng_alpha_mode mode) {
    throng_color texels[16] = {0};
    for (int i = 0; i < 8; i++)
        texels[i] = (throng_color){255, 255, 255, 255};
    throng_material material = throng_material_default();
    material.alpha_mode = mode;
    material.maps[THRONG_MAP_BASE_COLOR] =
        (throng_map){throng_texture_create(yard->rig.context, &(throng_texture_desc){16, 1, texels}),
                     .sampler.wrap_u = THRONG_WRAP_CLAMP};
    return material;
}

static void leaves_cast_where_they_are_solid(void **state) {
    (void)state;
    test_yard yard = open_yard();
    for (throng_alpha_mode mode = THRONG_ALPHA_MASK; mode <= THRONG_ALPHA_BLEND; mode++) {
        const throng_material material = half_clear(&yard, mode);
        const throng_instance leaf =
            yard_lay(&yard, rig_model(&yard.rig, rig_square(), &material), 32, 9, 32, 20);
        assert_shadow(&yard, 22, 32);
        assert_ok(throng_scene_set_color(yard.rig.scene, leaf, (throng_color){255, 255, 255, 100}));
        assert_shadow(&yard, 0, 0);
    }
    yard_close(&yard);
}

static void either_side_casts_unless_the_model_is_told_not_to(void **state) {
    (void)state;
    test_yard yard = open_yard();
    const throng_model square = rig_model(&yard.rig, rig_square(), NULL);
    assert_true(
        throng_scene_add(yard.rig.scene, square, &(throng_transform){{32, 9, 32}, {1, 0, 0, 1}, {20, 20, 20}})
            .id);
    assert_shadow(&yard, 22, 42);
    assert_ok(throng_model_set_casting(yard.rig.context, yard.ground, false));
    assert_shadow(&yard, 22, 42);
    assert_ok(throng_model_set_casting(yard.rig.context, square, false));
    assert_shadow(&yard, 0, 0);
    yard_close(&yard);
}

static void a_shading_moves_and_cuts_its_shadow_and_can_read_others(void **state) {
    (void)state;
    test_yard yard = open_yard();
    throng_context *context = yard.rig.context;
    const throng_model square = rig_model(&yard.rig, rig_square(), NULL);
    assert_ok(throng_model_set_shading(
        context, square, throng_shading_create(context, &(throng_shading_desc){&shifted, .margin = 10})));
    yard_lay(&yard, square, 32 - 200, 9, 32, 20);
    assert_shadow(&yard, 22, 32);
    assert_ok(throng_model_set_shading(context, yard.ground,
                                       throng_shading_create(context, &(throng_shading_desc){&own_light})));
    render(&yard);
    assert_pixel(rig_pixel(&yard.rig, 27, 32), 0, 0, 255, 255, 0);
    assert_pixel(rig_pixel(&yard.rig, 37, 32), 255, 0, 0, 255, 0);
    yard_close(&yard);
}

static void a_shadow_follows_the_pose(void **state) {
    (void)state;
    test_yard yard = open_yard();
    const float poses[2][16] = {{1, [5] = 1, [10] = 1, [15] = 1},
                                {1, [5] = 1, [10] = 1, [12] = 20, [15] = 1}};
    const throng_clip clip = {"slide", 2, (float[]){0, 2}, poses[0]};
    const throng_mesh mesh = rig_square();
    const throng_model_desc desc = {&(throng_level){&mesh, 1}, 1, .skin = &(throng_skin){1, NULL, &clip, 1}};
    const throng_instance walker =
        yard_lay(&yard, throng_model_create(yard.rig.context, &desc), 32 - 200, 9, 32, 20);
    assert_shadow(&yard, 0, 0);
    assert_ok(throng_scene_play(yard.rig.scene, walker, NULL));
    assert_ok(throng_scene_set_time(yard.rig.scene, 1));
    assert_shadow(&yard, 22, 42);
    yard_close(&yard);
}

static void blended_things_and_multisampled_or_data_targets_receive(void **state) {
    (void)state;
    test_yard yard = open_yard();
    yard_lay(&yard, yard.ground, 32, 9, 32, 20);
    throng_material glass = throng_material_default();
    glass.alpha_mode = THRONG_ALPHA_BLEND;
    glass.base_color[3] = 0.4F;
    yard_lay(&yard, rig_model(&yard.rig, rig_square(), &glass), 32, 1, 32, 40);
    const throng_target_desc kinds[] = {{SIDE, SIDE}, {SIDE, SIDE, 4}, {SIDE, SIDE, .data = true}};
    for (size_t i = 0; i < 3; i++) {
        yard.rig.target = throng_target_create(yard.rig.context, &kinds[i]);
        assert_ok(throng_target_use(yard.rig.context, yard.rig.target, NULL));
        assert_shadow(&yard, 22, 42);
    }
    yard_close(&yard);
}

// A ball's shadow is a disc, and its sunny half is all lit, whether the map and the picture hold it as a mesh
// or not.
static void impostors_cast_and_receive_as_their_meshes_do(void **state) {
    (void)state;
    test_yard yard = open_yard();
    test_ball *ball = ball_create(0, 0, 0);
    throng_impostor *impostor = ball_bake(&ball->desc);
    require(impostor);
    ball->desc.impostor = impostor;
    const throng_model model = throng_model_create(yard.rig.context, &ball->desc);
    const throng_instance above = yard_lay(&yard, model, 32, 20, 32, 5);
    const uint32_t sizes[] = {1024, 128};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(throng_scene_set_shadows(yard.rig.scene, &(throng_shadows){1, sizes[i], 10}));
        render(&yard);
        assert_int_equal(yard.rig.stats.triangles < 100, i == 1);
        assert_near(yard_shadow_area(&yard), 25 * acos(-1), 6);
    }

    assert_ok(throng_scene_remove(yard.rig.scene, above));
    assert_ok(throng_model_set_casting(yard.rig.context, yard.ground, false));
    yard_set_sun(&yard, (float[]){1, -0.01F, 0.3F});
    for (int i = 0; i < 4; i++)
        yard_lay(&yard, model, 32, 0, 8 + 16 * (float)i, 4);
    for (size_t i = 0; i < 4; i++) {
        yard.options.lod_pixels = i < 2 ? 1 : 0.25F;
        assert_ok(
            throng_scene_set_shadows(yard.rig.scene, &(throng_shadows){1, i == 3 ? 64 : sizes[i % 2], 10}));
        render(&yard);
        assert_near(yard_shadow_area(&yard), 0, 3);
    }
    yard_lay(&yard, model, 132, -1, 62, 60);
    yard.options.lod_pixels = 1;
    render(&yard);
    assert_true(yard_shadow_area(&yard) > 60);
    ball_free_impostor(impostor);
    free(ball);
    yard_close(&yard);
}

static void depth_alone_hides_what_is_drawn_later(void **state) {
    (void)state;
    test_yard yard = open_yard();
    throng_scene *ground = yard.rig.scene;
    yard.rig.scene = throng_scene_create(yard.rig.context, NULL);
    const throng_material material = half_clear(&yard, THRONG_ALPHA_MASK);
    yard_lay(&yard, rig_model(&yard.rig, rig_square(), &material), 32, 2, 32, 20);
    const throng_camera camera = yard_camera(&yard, 0, 0);
    assert_ok(throng_clear(yard.rig.context, (throng_color){0}));
    assert_ok(throng_scene_draw_depth(yard.rig.scene, &camera));
    assert_ok(throng_scene_draw(ground, &camera));
    rig_read(&yard.rig);
    assert_int_equal(rig_covered(&yard.rig), SIDE * SIDE - 10 * 20);
    assert_pixel(rig_pixel(&yard.rig, 27, 32), 0, 0, 0, 0, 0);
    yard_close(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_cast_where_they_are_solid),
        cmocka_unit_test(either_side_casts_unless_the_model_is_told_not_to),
        cmocka_unit_test(a_shading_moves_and_cuts_its_shadow_and_can_read_others),
        cmocka_unit_test(a_shadow_follows_the_pose),
        cmocka_unit_test(blended_things_and_multisampled_or_data_targets_receive),
        cmocka_unit_test(impostors_cast_and_receive_as_their_meshes_do),
        cmocka_unit_test(depth_alone_hides_what_is_drawn_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
