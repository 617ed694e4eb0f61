// Handles, transforms and errors.
#include "rig.h"

static void assert_matrix(throng_scene *scene, throng_instance instance, const float expected[16]) {
    throng_instance_info info;
    assert_ok(throng_scene_get(scene, instance, &info));
    for (int i = 0; i < 16; i++)
        assert_near(info.matrix[i], expected[i], 1e-6);
}

static void transforms_compose_as_documented(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    assert_matrix(rig.scene, throng_scene_add(rig.scene, model, NULL), identity);
    assert_matrix(rig.scene, throng_scene_add(rig.scene, model, &(throng_transform){0}), identity);

    // A quarter turn about z takes x to y, whatever the quaternion's length.
    float turned[16] = {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, -4, 0, 5, 6, 7, 1};
    const float lengths[] = {1e-15F, 1, 1e14F};
    for (int i = 0; i < 3; i++) {
        const throng_transform transform = {{5, 6, 7}, {0, 0, lengths[i], lengths[i]}, {2, 3, -4}};
        assert_matrix(rig.scene, throng_scene_add(rig.scene, model, &transform), turned);
    }
    const float by_rows[16] = {0, -3, 0, 5, 2, 0, 0, 6, 0, 0, -4, 7, 0, 0, 0, 1};
    throng_instance handle;
    assert_ok(throng_scene_add_many(
        rig.scene, model, &(throng_instances){1, .matrices = {by_rows}, .transposed = true}, &handle));
    assert_matrix(rig.scene, handle, turned);
    turned[12] = turned[13] = turned[14] = -1;
    assert_ok(throng_scene_move(rig.scene, handle, turned + 12));
    assert_matrix(rig.scene, handle, turned);
    rig_close(&rig);
}

static void bulk_calls_read_structs_in_place(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    struct {
        throng_instance handle;
        float size, spot[3];
        throng_color color;
    } things[2] = {{{0}, 2, {1, 2, 3}, {1, 2, 3, 4}}, {{0}, 4, {-8, 0, 0}, {5, 6, 7, 8}}};
    const size_t stride = sizeof things[0];
    const throng_instances arrays = {2, .positions = {things[0].spot, stride},
                                     .uniform_scales = {&things[0].size, stride},
                                     .colors = {&things[0].color, stride}};
    throng_instance handles[2];
    assert_ok(throng_scene_add_many(rig.scene, rig_model(&rig, rig_square(), NULL), &arrays, handles));
    float min[3], max[3];
    assert_true(throng_scene_bounds(rig.scene, min, max));
    assert_memory_equal(min, ((float[]){-10, -2, 0}), sizeof min);
    assert_memory_equal(max, ((float[]){2, 3, 3}), sizeof max);

    things[0].handle = handles[1];
    things[1].handle = handles[0];
    const throng_array swapped = {&things[0].handle, stride};
    assert_ok(throng_scene_set_many(rig.scene, swapped, &arrays));
    assert_matrix(rig.scene, handles[1], (float[]){2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1});
    assert_ok(throng_scene_set_hidden_many(rig.scene, swapped, 2, true));
    throng_instance_info info;
    assert_ok(throng_scene_get(rig.scene, handles[0], &info));
    assert_pixel(info.color, 5, 6, 7, 8, 0);
    assert_true(info.hidden);
    assert_false(throng_scene_bounds(rig.scene, min, max));

    assert_ok(
        throng_scene_remove_many(rig.scene, (throng_array){(throng_instance[]){handles[0], handles[0]}}, 2));
    assert_int_equal(throng_scene_count(rig.scene), 1);
    rig_close(&rig);
}

#define assert_refused(rig, call, code, words)                                                               \
    do {                                                                                                     \
        assert_int_equal(call, code);                                                                        \
        assert_error(throng_last_error((rig).context), code, words);                                         \
    } while (0)

static void stale_handles_are_refused(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    throng_scene *other = throng_scene_create(rig.context, NULL);
    assert_ptr_equal(throng_scene_context(other), rig.context);
    const throng_instance removed = throng_scene_add(rig.scene, model, NULL);
    assert_ok(throng_scene_remove(rig.scene, removed));
    const throng_instance heir = throng_scene_add(rig.scene, model, &(throng_transform){{4.5F, 4.5F}});
    const throng_instance stale[] = {removed, {0}, {UINT64_MAX}, throng_scene_add(other, model, NULL)};
    for (int i = 0; i < 4; i++) {
        const throng_result code = THRONG_ERROR_STALE_HANDLE;
        assert_refused(rig, throng_scene_set_transform(rig.scene, stale[i], NULL), code, "handle");
        assert_refused(rig, throng_scene_move(rig.scene, stale[i], (float[3]){0}), code, "handle");
        assert_refused(rig, throng_scene_set_color(rig.scene, stale[i], (throng_color){0}), code, "handle");
        assert_refused(rig, throng_scene_set_hidden(rig.scene, stale[i], true), code, "handle");
        const throng_instance pair[] = {heir, stale[i]};
        assert_refused(rig, throng_scene_remove_many(rig.scene, (throng_array){pair}, 2), code, "element 1");
    }

    // The instances keep a destroyed model alive.
    assert_ok(throng_model_destroy(rig.context, model));
    assert_int_equal(throng_scene_add(rig.scene, model, NULL).id, 0);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_STALE_HANDLE, "model");
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_int_equal(rig_covered(&rig), 1);
    assert_pixel(rig_pixel(&rig, 4, 3), 255, 255, 255, 255, 0);
    rig_close(&rig);
}

static void bad_values_change_nothing(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    throng_instance handles[2];
    assert_ok(throng_scene_add_many(
        rig.scene, model, &(throng_instances){2, {(float[]){0.5F, 0.5F, 0, 1.5F, 0.5F, 0}}}, handles));
    const float big[] = {1, 1, 1, 1e10F, 1e10F, 1e10F}, by_rows[32] = {[15] = 1, [19] = 9, [31] = 1};
    const struct {
        throng_instances arrays;
        const char *words;
    } cases[] = {
        {{2, .positions = {(float[]){9, 9, 9, 0, NAN, 0}}}, "element 1: the position is NaN"},
        {{2, .rotations = {(float[]){0, 0, 0, 1, 0, 0, INFINITY, 0}}}, "element 1: the rotation"},
        {{2, .uniform_scales = {(float[]){1, 1e16F}}}, "element 1: the scale"},
        {{2, .scales = {big}, .uniform_scales = {big + 2}}, "element 1: the scale"},
        {{2, .matrices = {by_rows}}, "element 1: the matrix is not affine"},
        {{2, .positions = {big}, .matrices = {by_rows}}, "not both"},
        {{2, .positions = {big, 6}}, "aligned"},
    };
    const throng_result code = THRONG_ERROR_ARGUMENT;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_refused(rig, throng_scene_add_many(rig.scene, model, &cases[i].arrays, NULL), code,
                       cases[i].words);
        assert_refused(rig, throng_scene_set_many(rig.scene, (throng_array){handles}, &cases[i].arrays), code,
                       cases[i].words);
    }
    // Enough to be checked many at once. One NaN lies in element 150 of the matrices, and 802 of the
    // positions.
    static float many[900 * 3];
    for (size_t i = 0; i < 168; i++)
        many[16 * i + 15] = 1;
    many[150 * 16 + 6] = NAN;
    assert_refused(
        rig, throng_scene_add_many(rig.scene, model, &(throng_instances){168, .matrices = {many}}, NULL),
        code, "element 150: an entry of the matrix");
    assert_refused(
        rig, throng_scene_add_many(rig.scene, model, &(throng_instances){900, .positions = {many}}, NULL),
        code, "element 802: the position");
    assert_refused(rig, throng_scene_add_many(rig.scene, model, &(throng_instances){SIZE_MAX}, NULL),
                   THRONG_ERROR_LIMIT, "limit");
    assert_refused(rig, throng_scene_move(rig.scene, handles[0], NULL), code, "NULL");
    assert_refused(rig, throng_scene_draw(rig.scene, &(throng_camera){0}), code, "camera");
    assert_refused(rig, throng_scene_set_light(rig.scene, &(throng_light){0}), code, "to_sun");
    assert_refused(rig, throng_scene_set_options(rig.scene, &(throng_scene_options){.lod_pixels = NAN}), code,
                   "lod_pixels");
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_int_equal(rig.stats.instances, 2);
    assert_int_equal(rig_covered(&rig), 2);
    assert_int_equal(rig_pixel(&rig, 0, 7).a + rig_pixel(&rig, 1, 7).a, 510);
    rig_close(&rig);
}

static void assert_model_refused(const test_rig *rig, const throng_model_desc *desc, throng_result code,
                                 const char *words) {
    assert_int_equal(throng_model_create(rig->context, desc).id, 0);
    assert_error(throng_last_error(rig->context), code, words);
}

static void bad_models_are_refused(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    throng_mesh mesh = rig_square();
    throng_material material = throng_material_default();
    throng_level levels[] = {{&mesh, 1}, {&mesh, 1, .error = 2}, {&mesh, 1, .error = 1}};
    throng_model_desc desc = {levels, 3, &material, 1};
    assert_model_refused(&rig, &desc, THRONG_ERROR_ARGUMENT, "level 2: error");
    desc.level_count = THRONG_MAX_LEVELS + 1;
    assert_model_refused(&rig, &desc, THRONG_ERROR_LIMIT, "17 levels");
    desc.level_count = 1;
    mesh.vertex_count = 3;
    assert_model_refused(&rig, &desc, THRONG_ERROR_ARGUMENT, "index 5 is 3, but there are only 3 vertices");
    mesh = rig_square();
    mesh.material = 1;
    assert_model_refused(&rig, &desc, THRONG_ERROR_ARGUMENT, "its material is 1");
    mesh = (throng_mesh){3, {(float[9]){[7] = NAN}}};
    assert_model_refused(&rig, &desc, THRONG_ERROR_ARGUMENT, "vertex 2: the position");
    mesh = (throng_mesh){0};
    assert_model_refused(&rig, &desc, THRONG_ERROR_ARGUMENT, "no triangles");
    mesh = rig_square();
    material.maps[THRONG_MAP_EMISSIVE].texture.id = 12345;
    assert_model_refused(&rig, &desc, THRONG_ERROR_STALE_HANDLE, "texture");
    rig_close(&rig);
}

// Does what is left of the work, and says whether all of it is done.
static bool build_and_draw(test_rig *rig, throng_model *model, const throng_instances *instances) {
    const throng_mesh mesh = rig_square();
    if (!model->id)
        *model = throng_model_create(rig->context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1});
    if (!model->id)
        return false;
    const throng_camera camera = rig_pixel_camera(rig);
    return (throng_scene_count(rig->scene) || !throng_scene_add_many(rig->scene, *model, instances, NULL)) &&
           throng_scene_draw(rig->scene, &camera) == THRONG_OK;
}

static void exhausted_memory_leaves_the_scene_usable(void **state) {
    (void)state;
    enum {
        COUNT = 600
    };
    float positions[COUNT][3] = {0};
    for (int i = 0; i < COUNT; i++) {
        const div_t cell = div(i, 32);
        positions[i][0] = (float)cell.rem + 0.5F;
        positions[i][1] = (float)cell.quot + 0.5F;
    }
    const throng_instances instances = {COUNT, {positions}};
    test_allocator allocator = {0};
    test_rig rig =
        rig_open_with(32, 32, &(throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    const throng_camera camera = rig_pixel_camera(&rig);
    for (int mode = THRONG_CULL_GPU; mode <= THRONG_CULL_CPU; mode++) {
        size_t failures = 0;
        for (bool failed = true; failed; failures++) {
            rig_use_pages(&rig, 512);
            rig_cull(&rig, mode);
            throng_model model = {0};
            allocator.fail_at = allocator.calls + 1 + failures;
            if (!build_and_draw(&rig, &model, &instances))
                assert_error(throng_last_error(rig.context), THRONG_ERROR_OUT_OF_MEMORY, "");
            failed = allocator.calls >= allocator.fail_at;
            allocator.fail_at = 0;
            assert_true(build_and_draw(&rig, &model, &instances));
            rig_render(&rig, &camera);
            assert_int_equal(rig_covered(&rig), COUNT);
            assert_ok(throng_model_destroy(rig.context, model));
        }
        assert_true(failures > 30);
    }
    rig_close(&rig);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_compose_as_documented),
        cmocka_unit_test(bulk_calls_read_structs_in_place),
        cmocka_unit_test(stale_handles_are_refused),
        cmocka_unit_test(bad_values_change_nothing),
        cmocka_unit_test(bad_models_are_refused),
        cmocka_unit_test(exhausted_memory_leaves_the_scene_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
