// Triangles drawn in compute, against the same ones from the device's rasteriser.
#include <throng/shadows.h>

#include "rig.h"
#include "scene/scene.h"

static void render(test_rig *rig, const throng_camera *camera, bool in_compute) {
    rig->scene->least_for_raster.each = rig->scene->least_for_raster.in_all = 0;
    rig->scene->options.compute_raster_off = !in_compute;
    rig_render(rig, camera);
    assert_int_equal(test_has_pass(&rig->stats, "small"), in_compute);
}

// Leaves the picture from compute in the rig.
static uint32_t differences_from_rasteriser(test_rig *rig, const throng_camera *camera, int tolerance) {
    render(rig, camera, false);
    throng_color *expected = rig_keep(rig);
    render(rig, camera, true);
    const uint32_t differences = rig_differences(rig, expected, tolerance);
    free(expected);
    return differences;
}

// Level 0 always goes to the rasteriser, so this is a model of squares that is drawn at level 1.
static throng_model coarse_square(const test_rig *rig, float error) {
    const throng_mesh square = rig_square();
    const throng_level levels[] = {{&square, 1}, {&square, 1, .error = error}};
    return throng_model_create(rig->context, &(throng_model_desc){levels, 2});
}

static void shared_edges_and_ties_go_to_one_triangle(void **state) {
    (void)state;
    test_rig rig = rig_open(64, 32);
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.unlit = true, .fades_off = true}));
    const throng_model model = coarse_square(&rig, 0.05F);
    // Every edge passes through pixel centres.
    const struct {
        float x, y, size;
        throng_color color;
    } squares[] = {{4.5F, 6.5F, 4, {255, 0, 0, 255}},
                   {14.5F, 10.5F, 16, {3, 130, 251, 255}},
                   {40, 10, 6, {255, 0, 0, 255}},
                   {40, 10, 6, {0, 255, 0, 255}}};
    for (size_t i = 0; i < TRG_COUNT(squares); i++) {
        const throng_transform transform = {{squares[i].x, squares[i].y},
                                            .scale = {squares[i].size, squares[i].size, 1}};
        assert_ok(throng_scene_set_color(rig.scene, throng_scene_add(rig.scene, model, &transform),
                                         squares[i].color));
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    render(&rig, &camera, false);
    const throng_color last_drawn = rig_pixel(&rig, 40, 22);
    render(&rig, &camera, true);
    assert_int_equal(rig_covered(&rig), 4 * 4 + 16 * 16 + 6 * 6);
    assert_pixel(rig_pixel(&rig, 2, 23), 255, 0, 0, 255, 0);
    assert_pixel(rig_pixel(&rig, 6, 23), 3, 130, 251, 255, 0);
    assert_pixel(rig_pixel(&rig, 40, 22), last_drawn.r, last_drawn.g, 0, 255, 0);
    rig_close(&rig);
}

static void more_winners_than_pixels_are_all_considered(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.unlit = true, .fades_off = true}));
    const throng_model model = coarse_square(&rig, 0.05F);
    // Three squares tie in each pixel.
    for (int i = 0; i < 3 * 64; i++) {
        const throng_transform place = {{(float)(i % 8) + 0.5F, (float)(i >> 3 & 7) + 0.5F}};
        assert_ok(throng_scene_set_color(rig.scene, throng_scene_add(rig.scene, model, &place),
                                         (throng_color){(uint8_t)i, 255, 0, 255}));
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_int_equal(differences_from_rasteriser(&rig, &camera, 0), 0);
    assert_int_equal(rig_covered(&rig), 64);
    rig_close(&rig);
}

static throng_material leaf_material(const test_rig *rig) {
    throng_color colors[8 * 8], bumps[8 * 8];
    for (uint32_t i = 0; i < TRG_COUNT(colors); i++) {
        const uint8_t x = (uint8_t)(i % 8 * 30), y = (uint8_t)(i / 8 * 30);
        colors[i] = (throng_color){x, 200, y, x + y > 150 ? 255 : 0};
        bumps[i] = (throng_color){(uint8_t)(60 + y / 2), 190, 220, 255};
    }
    throng_material leaf = throng_material_default();
    leaf.alpha_mode = THRONG_ALPHA_MASK;
    leaf.double_sided = true;
    leaf.maps[THRONG_MAP_BASE_COLOR].texture =
        throng_texture_create(rig->context, &(throng_texture_desc){8, 8, colors});
    leaf.maps[THRONG_MAP_NORMAL].texture = throng_texture_create(
        rig->context, &(throng_texture_desc){8, 8, bumps, .content = THRONG_TEXTURE_DATA});
    // A cutout's limit on blur narrows an anisotropic filter in compute, and only lowers its level elsewhere.
    leaf.maps[THRONG_MAP_BASE_COLOR].sampler.no_mipmaps = !throng_context_device(rig->context).software;
    return leaf;
}

// Gems that fade into gems with a leaf, and those into leaves; some are mirrored, and they fill several
// pages.
static test_rig open_thicket(void) {
    test_rig rig = rig_open(131, 99);
    rig_use_pages(&rig, 256);
    assert_ok(throng_target_use(rig.context, rig.target, &(throng_rect){5, 3, 121, 90}));
    throng_mesh meshes[] = {rig_gem(), rig_square()};
    meshes[1].material = 1;
    const throng_material materials[] = {throng_material_default(), leaf_material(&rig)};
    const throng_level levels[] = {{meshes, 1}, {meshes, 2, .error = 0.08F}, {meshes + 1, 1, .error = 0.16F}};
    const throng_model model =
        throng_model_create(rig.context, &(throng_model_desc){levels, 3, materials, 2});
    uint64_t seed = 3;
    for (int i = 0; i < 400; i++) {
        const throng_transform transform = {
            {test_uniform(&seed, -15, 15), test_uniform(&seed, -9, 9), test_uniform(&seed, -24, -4)},
            {test_uniform(&seed, -1, 1), test_uniform(&seed, -1, 1), test_uniform(&seed, -1, 1), 1},
            {1, 1.2F, i % 3 ? 1.0F : -1.0F}};
        const throng_color color = {255, i % 2 ? 255 : 128, 255, 255};
        const uint32_t id = 1000 + (uint32_t)i;
        const throng_instances one = {1,
                                      .positions = {transform.position},
                                      .rotations = {transform.rotation},
                                      .scales = {transform.scale},
                                      .colors = {&color},
                                      .ids = {&id}};
        assert_ok(throng_scene_add_many(rig.scene, model, &one, NULL));
    }
    return rig;
}

static const throng_look INTO_THICKET = {.target = {0, 0, -1}, .aspect = 121.0F / 90, .far_plane = 22};

static void a_lit_thicket_looks_as_the_rasteriser_draws_it(void **state) {
    (void)state;
    test_rig rig = open_thicket();
    assert_ok(
        throng_scene_set_shadows(rig.scene, &(throng_shadows){.cascades = 1, .size = 128, .distance = 30}));
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.shadows = true}));
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        throng_look look = INTO_THICKET;
        look.left_handed = mirrored;
        const throng_camera camera = throng_camera_look(&look);
        const uint32_t differences = differences_from_rasteriser(&rig, &camera, 4);
        assert_true(rig_covered(&rig) > 3000);
        // Devices differ in how they choose mipmap levels, and snap vertices.
        assert_true(differences < rig_covered(&rig) / 100);
    }
    rig_close(&rig);
}

static void ids_and_depths_are_the_rasterisers(void **state) {
    (void)state;
    test_rig rig = open_thicket();
    rig.target =
        throng_target_create(rig.context, &(throng_target_desc){rig.width, rig.height, .data = true});
    assert_ok(throng_target_use(rig.context, rig.target, NULL));
    const throng_camera camera = throng_camera_look(&INTO_THICKET);
    static uint32_t ids[2][131 * 99];
    static float depths[2][131 * 99];
    for (int in_compute = 0; in_compute < 2; in_compute++) {
        render(&rig, &camera, in_compute);
        assert_ok(throng_target_read(rig.context, rig.target,
                                     &(throng_read_desc){.ids = ids[in_compute],
                                                         .depths = depths[in_compute],
                                                         .value_count = TRG_COUNT(ids[0])}));
        assert_ok(throng_finish(rig.context));
    }
    uint32_t alike = 0;
    for (size_t i = 0; i < TRG_COUNT(ids[0]); i++)
        alike += ids[0][i] && ids[0][i] == ids[1][i] && fabsf(depths[0][i] - depths[1][i]) < 0.01F;
    assert_true(alike > 3000 && alike > rig_covered(&rig) * 99 / 100);
    rig_close(&rig);
}

static void culling_and_occlusion_change_no_pixel(void **state) {
    (void)state;
    test_rig rig = open_thicket();
    const throng_camera camera = throng_camera_look(&INTO_THICKET);
    rig.scene->least_for_occlusion = 0;
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.occlusion_off = true}));
    render(&rig, &camera, true);
    throng_color *expected = rig_keep(&rig);
    const uint64_t in_view = rig.stats.visible;
    for (int mode = THRONG_CULL_OFF + 1; mode-- > THRONG_CULL_GPU;) {
        assert_ok(
            throng_scene_set_options(rig.scene, &(throng_scene_options){.cull = (throng_cull_mode)mode}));
        render(&rig, &camera, true);
        assert_int_equal(rig_differences(&rig, expected, 0), 0);
    }
    // Now the early pass knows what was seen, and compute waits for the late one.
    render(&rig, &camera, true);
    assert_int_equal(rig_differences(&rig, expected, 0), 0);
    assert_in_range(rig.stats.visible, in_view / 2, in_view);
    free(expected);
    rig_close(&rig);
}

static void large_triangles_and_wide_views_stay_with_the_rasteriser(void **state) {
    (void)state;
    test_rig rig = rig_open(32, 32);
    rig.scene->least_for_raster.each = rig.scene->least_for_raster.in_all = 0;
    throng_look look = {.eye = {0, 0, 3}, .aspect = 1};
    const struct {
        float error, fov;
        bool in_compute;
    } cases[] = {{0.5F, 60, true}, {1e-4F, 60, false}, {5, 150, false}};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        const throng_instance square = throng_scene_add(rig.scene, coarse_square(&rig, cases[i].error), NULL);
        look.fov_degrees = cases[i].fov;
        const throng_camera camera = throng_camera_look(&look);
        rig_render(&rig, &camera);
        assert_int_equal(test_has_pass(&rig.stats, "small"), cases[i].in_compute);
        assert_int_equal(rig_pixel(&rig, 16, 16).a, 255);
        assert_ok(throng_scene_remove(rig.scene, square));
    }
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_edges_and_ties_go_to_one_triangle),
        cmocka_unit_test(more_winners_than_pixels_are_all_considered),
        cmocka_unit_test(a_lit_thicket_looks_as_the_rasteriser_draws_it),
        cmocka_unit_test(ids_and_depths_are_the_rasterisers),
        cmocka_unit_test(culling_and_occlusion_change_no_pixel),
        cmocka_unit_test(large_triangles_and_wide_views_stay_with_the_rasteriser),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
