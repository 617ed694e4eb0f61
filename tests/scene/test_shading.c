// Custom shading, with the functions in shaders/.
#include <throng/feed.h>

#include "rig.h"
#include "scene/scene.h"

THRONG_DECLARE_SHADING(marks);
THRONG_DECLARE_SHADING(paint);
THRONG_DECLARE_SHADING(unfed);

typedef struct mark {
    float lift;
    throng_color color;
} mark;

static throng_shading use_marks(test_rig *rig, throng_model model, float margin) {
    throng_scene_destroy(rig->scene);
    const throng_scene_options options = {.unlit = true, .attribute_bytes = sizeof(mark)};
    rig->scene = trg_scene_create(rig->context, &options, 512 * sizeof(trg_affine));
    const throng_shading shading =
        throng_shading_create(rig->context, &(throng_shading_desc){&marks, margin});
    assert_ok(throng_model_set_shading(rig->context, model, shading));
    return shading;
}

static void attributes_follow_their_instance_through_culling_and_levels(void **state) {
    (void)state;
    enum {
        SIDE = 32,
        COUNT = 2 * SIDE * SIDE
    };
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_mesh square = rig_square();
    const throng_level levels[] = {{&square, 1}, {&square, 1, .distance = 100.5F}};
    const throng_model model = throng_model_create(rig.context, &(throng_model_desc){levels, 2});
    const throng_shading shading = use_marks(&rig, model, 3);
    // Half are out of view. Each stands below its pixel, and its attributes lift it there and name it.
    throng_instance handles[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t x = i * 37 % COUNT % (2 * SIDE), y = i * 37 % COUNT / (2 * SIDE);
        const mark attributes = {(float)(i % 4), {(uint8_t)(x * 4), (uint8_t)(y * 8)}};
        const float position[3] = {(float)x + 0.5F, (float)y + 0.5F - attributes.lift};
        assert_ok(throng_scene_add_many(
            rig.scene, model, &(throng_instances){1, {position}, .attributes = {&attributes}}, &handles[i]));
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    FOR_EACH_CULL_MODE (mode) {
        rig_cull(&rig, mode);
        assert_ok(throng_shading_set_uniforms(rig.context, shading, (float[]){0, 0, 0.2F * (float)mode}, 12));
        assert_ok(throng_scene_set_attributes(rig.scene, handles[0], &(mark){0, {0, (uint8_t)(50 * mode)}}));
        rig_render(&rig, &camera);
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            const uint32_t x = i % SIDE, y = i / SIDE;
            assert_pixel(rig_pixel(&rig, x, SIDE - 1 - y), x * 4, i ? y * 8 : 50U * mode, 51 * mode, 255, 1);
        }
    }
    rig_close(&rig);
}

static void the_margin_keeps_moved_vertices_in_view(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const throng_camera camera = rig_pixel_camera(&rig);
    for (int i = 0; i < 4; i++) {
        const throng_shading shading = use_marks(&rig, model, i % 2 ? 10 : 0);
        rig_cull(&rig, i / 2);
        throng_scene_add(rig.scene, model, &(throng_transform){{-19, 3}, .scale = {2, 2, 2}});
        // Uniforms apply to the draws that follow them, and the model keeps its shading alive.
        assert_ok(throng_clear(rig.context, (throng_color){0}));
        assert_ok(throng_shading_set_uniforms(rig.context, shading, (float[4]){10, 0}, 16));
        assert_ok(throng_scene_draw(rig.scene, &camera));
        assert_ok(throng_shading_set_uniforms(rig.context, shading, (float[4]){10, 1}, 16));
        assert_ok(throng_shading_destroy(rig.context, shading));
        assert_ok(throng_scene_draw(rig.scene, &camera));
        rig_read(&rig);
        assert_int_equal(rig_covered(&rig), i % 2 ? 8 : 0);
    }
    rig_close(&rig);
}

static void the_margin_widens_the_bounds(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 4);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    use_marks(&rig, model, 3);
    throng_scene_add(rig.scene, model, &(throng_transform){{10}, .scale = {2, 1, 1}});
    float min[3], max[3];
    assert_true(throng_scene_bounds(rig.scene, min, max));
    const float expected[2][3] = {{3, -3.5F, -3}, {17, 3.5F, 3}};
    assert_memory_equal(min, expected[0], sizeof min);
    assert_memory_equal(max, expected[1], sizeof max);
    rig_close(&rig);
}

static void a_surface_feeds_the_lighting_or_replaces_it(void **state) {
    (void)state;
    test_rig rig = rig_open(16, 16);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const throng_shading shading = throng_shading_create(rig.context, &(throng_shading_desc){&paint});
    const throng_texture texture =
        throng_texture_create(rig.context, &(throng_texture_desc){1, 1, &(throng_color){255, 128, 0, 255},
                                                                  .content = THRONG_TEXTURE_DATA});
    assert_ok(throng_shading_set_texture(rig.context, shading, 3, texture, NULL));
    assert_ok(throng_texture_destroy(rig.context, texture));
    assert_ok(throng_model_set_shading(rig.context, model, shading));
    throng_scene_add(rig.scene, model, &(throng_transform){{8, 8}, .scale = {16, 16, 1}});
    // The camera is 100 away, so black fog halves what it touches.
    assert_ok(throng_scene_set_light(rig.scene, &(throng_light){{0, 1, 0}, {1, 1, 1}, .fog_distance = 100}));
    const throng_camera camera = rig_pixel_camera(&rig);
    const double factors[] = {0.6 * 0.5, 0.5, 1};
    for (int32_t finish = 0; finish < 3; finish++) {
        assert_ok(throng_shading_set_uniforms(rig.context, shading, &finish, sizeof finish));
        rig_render(&rig, &camera);
        assert_near(rig_pixel(&rig, 8, 8).r, srgb_byte(factors[finish]), 2);
        assert_near(rig_pixel(&rig, 8, 8).g, srgb_byte(factors[finish] / 2), 2);
        assert_int_equal(rig_covered(&rig), 12 * 16);
    }
    assert_ok(throng_model_set_shading(rig.context, model, (throng_shading){0}));
    rig_render(&rig, &camera);
    assert_int_equal(rig_covered(&rig), 16 * 16);
    rig_close(&rig);
}

static void attributes_can_come_from_a_feed(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 4);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    use_marks(&rig, model, 2);
    const struct {
        mark attributes;
        float rows[12];
    } fed = {{2, {10, 200}}, {1, 0, 0, 1.5F, 0, 1, 0, 0.5F, 0, 0, 1, 0}};
    const throng_buffer buffer = throng_buffer_create(rig.context, &(throng_buffer_desc){sizeof fed, &fed});
    require(
        throng_scene_add_feed(
            rig.scene, &(throng_feed_desc){model, 1, {buffer, sizeof(mark)}, true, .attributes = {buffer}})
            .id);
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_pixel(rig_pixel(&rig, 1, 1), 10, 200, 0, 255, 1);
    rig_close(&rig);
}

static void mismatches_are_named(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 4);
    const throng_error *error = throng_last_error(rig.context);
    assert_int_equal(throng_shading_create(rig.context, &(throng_shading_desc){&unfed}).id, 0);
    assert_error(error, THRONG_ERROR_ARGUMENT, "\"unfed\": the varying \"red\"");
    assert_int_equal(throng_shading_create(rig.context, &(throng_shading_desc){&marks, NAN}).id, 0);
    assert_error(error, THRONG_ERROR_ARGUMENT, "margin");
    const throng_shading shading = throng_shading_create(rig.context, &(throng_shading_desc){&marks});
    throng_shading_set_uniforms(rig.context, shading, (float[2]){0}, 8);
    assert_error(error, THRONG_ERROR_ARGUMENT, "take 12 bytes");
    throng_shading_set_texture(rig.context, shading, 0, (throng_texture){0}, NULL);
    assert_error(error, THRONG_ERROR_ARGUMENT, "no THRONG_TEXTURE(0)");

    const throng_model model = rig_model(&rig, rig_square(), NULL);
    assert_ok(throng_model_set_shading(rig.context, model, shading));
    throng_scene_set_attributes(rig.scene, throng_scene_add(rig.scene, model, NULL), &(mark){0});
    assert_error(error, THRONG_ERROR_ARGUMENT, "no attribute_bytes");
    const throng_camera camera = rig_pixel_camera(&rig);
    throng_scene_draw(rig.scene, &camera);
    assert_error(error, THRONG_ERROR_ARGUMENT,
                 "take 8 bytes in std430 layout, but the scene's attribute_bytes is 0");
    throng_scene_set_options(rig.scene, &(throng_scene_options){.attribute_bytes = 8});
    assert_error(error, THRONG_ERROR_ARGUMENT, "cannot change");
    assert_ok(throng_shading_destroy(rig.context, shading));
    throng_model_set_shading(rig.context, model, shading);
    assert_error(error, THRONG_ERROR_STALE_HANDLE, "shading");
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_follow_their_instance_through_culling_and_levels),
        cmocka_unit_test(the_margin_keeps_moved_vertices_in_view),
        cmocka_unit_test(the_margin_widens_the_bounds),
        cmocka_unit_test(a_surface_feeds_the_lighting_or_replaces_it),
        cmocka_unit_test(attributes_can_come_from_a_feed),
        cmocka_unit_test(mismatches_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
