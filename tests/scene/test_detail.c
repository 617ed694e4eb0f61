// Which level an instance gets. Level i of these models has 3 - i squares, so the triangles drawn name it.
#include "rig.h"

static throng_model three_levels(const test_rig *rig, throng_level second, throng_level third) {
    const throng_mesh squares[] = {rig_square(), rig_square(), rig_square()};
    second.meshes = third.meshes = squares;
    second.mesh_count = 2;
    third.mesh_count = 1;
    return throng_model_create(rig->context,
                               &(throng_model_desc){(throng_level[]){{squares, 3}, second, third}, 3});
}

// Of the scene's one instance, which every mode must agree on.
static int level_seen(test_rig *rig, const throng_look *look, throng_scene_options options) {
    const throng_camera camera = throng_camera_look(look);
    uint64_t triangles[3];
    FOR_EACH_CULL_MODE (mode) {
        options.cull = mode;
        options.fades_off = true;
        assert_ok(throng_scene_set_options(rig->scene, &options));
        rig_render(rig, &camera);
        triangles[mode] = rig->stats.triangles;
        assert_int_equal(triangles[mode], triangles[0]);
    }
    return 3 - (int)triangles[0] / 2;
}

static int level_at(test_rig *rig, float distance, throng_scene_options options) {
    return level_seen(rig, &(throng_look){.eye = {0, 0, distance}, .aspect = 1, .fov_degrees = 90}, options);
}

static const throng_scene_options defaults;

static void distances_switch_exactly_at_their_value(void **state) {
    (void)state;
    test_rig rig = rig_open(16, 16);
    const throng_model model =
        three_levels(&rig, (throng_level){.distance = 15}, (throng_level){.distance = 50});
    throng_scene_add(rig.scene, model, &(throng_transform){.scale = {3, 3, 3}});
    assert_int_equal(level_at(&rig, nextafterf(15, 0), defaults), 0);
    assert_int_equal(level_at(&rig, 15, defaults), 1);
    assert_int_equal(level_at(&rig, nextafterf(50, 0), defaults), 1);
    assert_int_equal(level_at(&rig, 50, defaults), 2);
    assert_int_equal(level_at(&rig, 50, (throng_scene_options){.lod_off = true}), 0);
    rig_close(&rig);
}

static void errors_switch_where_they_shrink_to_a_pixel(void **state) {
    (void)state;
    test_rig rig = rig_open(100, 100);
    const throng_model model =
        three_levels(&rig, (throng_level){.error = 0.1F}, (throng_level){.error = 0.4F});
    throng_scene_add(rig.scene, model, &(throng_transform){.scale = {1, 2, 1}});
    // A unit at distance d is 50 / d pixels, the errors are doubled, and the nearest point is a radius
    // nearer.
    const float radius = 2 * sqrtf(0.5F);
    assert_int_equal(level_at(&rig, 9.99F + radius, defaults), 0);
    assert_int_equal(level_at(&rig, 10.01F + radius, defaults), 1);
    assert_int_equal(level_at(&rig, 39.99F + radius, defaults), 1);
    assert_int_equal(level_at(&rig, 40.01F + radius, defaults), 2);
    assert_int_equal(level_at(&rig, 10.01F + radius, (throng_scene_options){.lod_pixels = 4}), 2);

    // Orthographic: a unit is 100 / height pixels at any distance.
    assert_int_equal(
        level_seen(&rig, &(throng_look){{0, 0, 900}, .aspect = 1, .ortho_height = 19.9F}, defaults), 0);
    assert_int_equal(
        level_seen(&rig, &(throng_look){{0, 0, 2}, .aspect = 1, .ortho_height = 20.1F}, defaults), 1);

    // Turning in place, on either side of a threshold.
    for (int turn = -9; turn <= 9; turn += 3) {
        throng_look look = {{0, 0, 9.999F + radius}, {(float)turn, 2, 0}, .aspect = 1, .fov_degrees = 90};
        assert_int_equal(level_seen(&rig, &look, defaults), 0);
        look.eye[2] += 0.002F;
        assert_int_equal(level_seen(&rig, &look, defaults), 1);
    }
    int level = 0;
    for (int step = 0; step < 30; step++) {
        const int farther = level_at(&rig, powf(1.3F, (float)step), defaults);
        assert_true(farther >= level);
        level = farther;
    }
    rig_close(&rig);
}

static void each_level_draws_its_own_materials(void **state) {
    (void)state;
    test_rig rig = rig_open(40, 1);
    throng_material materials[] = {throng_material_default(), throng_material_default(),
                                   throng_material_default()};
    materials[0].base_color[0] = materials[2].base_color[2] = 0;
    throng_mesh cyan = rig_square(), yellow = rig_square();
    yellow.material = 2;
    const throng_level levels[] = {
        {&cyan, 1}, {&yellow, 1, .distance = 10}, {&cyan, 1, .distance = 20}, {.distance = 30}};
    const throng_model model =
        throng_model_create(rig.context, &(throng_model_desc){levels, 4, materials, 3});
    for (int x = 0; x < 40; x++)
        throng_scene_add(rig.scene, model, &(throng_transform){{(float)x + 0.5F, 0.5F, 99 - (float)x * 2}});
    const throng_camera camera = rig_pixel_camera(&rig);
    FOR_EACH_CULL_MODE (mode) {
        assert_ok(throng_scene_set_options(rig.scene,
                                           &(throng_scene_options){mode, .unlit = true, .fades_off = true}));
        rig_render(&rig, &camera);
        uint32_t drawn = 0;
        for (uint32_t x = 0; x < 40; x++) {
            const bool shown = hypot(x - 19.5, 1 + 2 * x) < 30, second = hypot(x - 19.5, 1 + 2 * x) < 20;
            assert_pixel(rig_pixel(&rig, x, 0), 255 * second, 255 * shown, 255 * (shown && !second),
                         255 * shown, 0);
            drawn += shown;
        }
        assert_int_equal(rig.stats.visible, drawn);
        assert_int_equal(rig.stats.draw_calls, 2);
    }
    rig_close(&rig);
}

// A red level that gives way to a green one at 100, seen so that it fills the picture at any distance.
static uint32_t green_pixels(test_rig *rig, float distance) {
    const throng_camera camera =
        throng_camera_look(&(throng_look){{0, 0, distance}, .aspect = 1, .ortho_height = 0.9F});
    rig_render(rig, &camera);
    assert_int_equal(rig_covered(rig), 32 * 32);
    assert_int_equal(rig->stats.visible, 1);
    uint32_t green = 0;
    for (uint32_t i = 0; i < 32 * 32; i++)
        green += rig->pixels[i].g > 0;
    return green;
}

static void levels_fade_without_holes_or_memory(void **state) {
    test_rig rig = rig_open(32, 32);
    // One level has a texture and the other none, so that two shaders must agree on each pixel.
    throng_material materials[] = {{{1, 0, 0, 1}}, {{0, 1, 0, 1}}};
    materials[*(int *)*state].maps[THRONG_MAP_BASE_COLOR].texture =
        throng_texture_create(rig.context, &(throng_texture_desc){1, 1, &(throng_color){255, 255, 255, 255}});
    throng_mesh meshes[] = {rig_square(), rig_square()};
    meshes[1].material = 1;
    const throng_level levels[] = {{&meshes[0], 1}, {&meshes[1], 1, .distance = 100}};
    const throng_model model =
        throng_model_create(rig.context, &(throng_model_desc){levels, 2, materials, 2});
    FOR_EACH_CULL_MODE (mode) {
        uint32_t before = 0;
        for (int distance = 99; distance <= 114; distance++) {
            // Each frame's instance is new, and fades as an old one would.
            rig_use_pages(&rig, 64);
            rig_cull(&rig, mode);
            throng_scene_add(rig.scene, model, NULL);
            const uint32_t green = green_pixels(&rig, (float)distance);
            const double share = fmin(fmax((distance * distance - 1e4) / 2700, 0), 1);
            assert_near(green, 1024 * share, 17);
            assert_in_range(green, before, before + 1024 / 10);
            before = green;
        }
        assert_int_equal(before, 1024);
    }
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.unlit = true, .fades_off = true}));
    assert_int_equal(green_pixels(&rig, 100), 1024);
    rig_close(&rig);
}

static void levels_can_be_told_apart_by_colour(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 4);
    throng_scene_add(rig.scene,
                     three_levels(&rig, (throng_level){.distance = 15}, (throng_level){.distance = 50}),
                     &(throng_transform){.scale = {200, 200, 1}});
    throng_color seen[3];
    for (int level = 0; level < 3; level++) {
        assert_int_equal(level_at(&rig, 10 + 25 * (float)level,
                                  (throng_scene_options){.unlit = true, .color_by_level = true}),
                         level);
        seen[level] = rig_pixel(&rig, 1, 2);
    }
    assert_true(seen[0].r > seen[0].g + 100 && seen[1].g > seen[1].r + 100 && seen[2].b > seen[2].g + 100);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(levels_fade_without_holes_or_memory, &(int){0}),
        cmocka_unit_test_prestate(levels_fade_without_holes_or_memory, &(int){1}),
        cmocka_unit_test(levels_can_be_told_apart_by_colour),
        cmocka_unit_test(distances_switch_exactly_at_their_value),
        cmocka_unit_test(errors_switch_where_they_shrink_to_a_pixel),
        cmocka_unit_test(each_level_draws_its_own_materials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
