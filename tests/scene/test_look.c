// Materials and light, on a square that fills the picture.
#include "base/library.h"
#include "rig.h"

enum {
    SIDE = 16
};

static const throng_transform filling = {{SIDE / 2.0F, SIDE / 2.0F, 0}, .scale = {SIDE, SIDE, 1}};

// `light` is NULL for an unlit picture.
static void show(test_rig *rig, throng_mesh mesh, const throng_material *material,
                 const throng_transform *transform, const throng_light *light) {
    rig_use_pages(rig, 64);
    assert_ok(throng_scene_set_options(rig->scene, &(throng_scene_options){.unlit = !light}));
    assert_ok(throng_scene_set_light(rig->scene, light));
    throng_scene_add(rig->scene, rig_model(rig, mesh, material), transform);
    const throng_camera camera = rig_pixel_camera(rig);
    rig_render(rig, &camera);
}

static throng_map map_of(const test_rig *rig, uint32_t side, const void *pixels,
                         throng_texture_content content) {
    const throng_texture texture =
        throng_texture_create(rig->context, &(throng_texture_desc){side, side, pixels, 0, content});
    require(texture.id);
    return (throng_map){texture, {.magnify = THRONG_FILTER_NEAREST}};
}

static throng_material matt(void) {
    throng_material material = throng_material_default();
    material.roughness = 1;
    return material;
}

// A matt white surface follows Lambert's law, but for the few percent that go to its highlight.
static void assert_lambert(const test_rig *rig, double cosine) {
    const double grey = srgb_byte(fmax(cosine, 0));
    assert_pixel(rig_pixel(rig, 8, 8), grey, grey, grey, 255, 4);
}

static void sun_sky_and_fog(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    throng_material material = matt();
    for (int degrees = 0; degrees <= 120; degrees += 30) {
        const float angle = (float)degrees * acosf(-1) / 180;
        show(&rig, rig_square(), &material, &filling,
             &(throng_light){{7 * sinf(angle), 0, 7 * cosf(angle)}, {1, 1, 1}});
        assert_lambert(&rig, cosf(angle));
    }
    throng_mesh upward = rig_square();
    upward.normals.data = (float[]){0, 3, 4, 0, 3, 4, 0, 3, 4, 0, 3, 4};
    show(&rig, upward, &material, &(throng_transform){{8, 8}, .scale = {SIDE, SIDE, SIDE}},
         &(throng_light){{0, 1, 0}, .sky = {1, 0, 0}, .ground = {0, 0, 1}});
    assert_pixel(rig_pixel(&rig, 8, 8), srgb_byte(0.8), 0, srgb_byte(0.2), 255, 1);
    // Stretching z flattens the normal: 3, 4 becomes 3, 2.
    show(&rig, upward, &material, &(throng_transform){{8, 8}, .scale = {SIDE, SIDE, 2 * SIDE}},
         &(throng_light){{0, 1, 0}, {1, 1, 1}});
    assert_lambert(&rig, 3 / sqrt(13));

    // The camera is 100 away: two halvings.
    material.emissive[0] = 1;
    show(&rig, rig_square(), &material, &filling,
         &(throng_light){{0, 1, 0}, .fog_color = {0, 255, 0}, .fog_distance = 50});
    assert_pixel(rig_pixel(&rig, 8, 8), srgb_byte(0.25), srgb_byte(0.75), 0, 255, 1);
    show(&rig, rig_square(), &material, &filling,
         &(throng_light){{0, 1, 0}, .fog_color = {30, 120, 200}, .fog_distance = 1});
    assert_pixel(rig_pixel(&rig, 8, 8), 30, 120, 200, 255, 1);
    material = (throng_material){{0.5F, 0.25F, 0, 1}, .unlit = true};
    show(&rig, rig_square(), &material, &filling, &(throng_light){{0, 1, 0}});
    assert_pixel(rig_pixel(&rig, 8, 8), srgb_byte(0.5), srgb_byte(0.25), 0, 255, 1);
    rig_close(&rig);
}

static void metal_reflects_its_colour_by_ggx(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    throng_material material = {{0.2F, 0.1F, 0, 1}, .metallic = 1, .roughness = 1};
    material.maps[THRONG_MAP_METALLIC_ROUGHNESS] =
        map_of(&rig, 1, &(throng_color){0, 153, 255, 255}, THRONG_TEXTURE_DATA);
    show(&rig, rig_square(), &material, &filling, &(throng_light){{0, 0, 1}, {1, 1, 1}});
    // Head on, pi D V is 1 / (4 roughness^4).
    const double peak = 1 / (4 * pow(0.6, 4));
    assert_pixel(rig_pixel(&rig, 8, 8), srgb_byte(0.2 * peak), srgb_byte(0.1 * peak), 0, 255, 1);
    rig_close(&rig);
}

static void back_faces_show_only_when_double_sided(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    throng_material material = matt();
    throng_transform turned = filling;
    turned.rotation[1] = 1;
    const throng_light light = {{0, 0, 1}, {0.5F, 0.5F, 0.5F}};
    show(&rig, rig_square(), &material, &turned, &light);
    assert_int_equal(rig_covered(&rig), 0);
    material.double_sided = true;
    throng_mesh mesh = rig_square();
    for (int smooth = 0; smooth < 2; smooth++) {
        static const float facing[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
        mesh.normals.data = smooth ? facing : NULL;
        show(&rig, mesh, &material, &turned, &light);
        assert_lambert(&rig, 0.5);
    }
    rig_close(&rig);
}

static void normal_maps_lean_right_and_up(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    throng_material material = matt();
    const throng_color texel = {204, 166, 222, 255};
    const double x = 204 / 127.5 - 1, y = 166 / 127.5 - 1, z = 222 / 127.5 - 1,
                 length = sqrt(x * x + y * y + z * z);
    material.maps[THRONG_MAP_NORMAL] = map_of(&rig, 1, &texel, THRONG_TEXTURE_DATA);
    const throng_light light = {{1, 2, 2}, {1, 1, 1}};
    for (int i = 0; i < 4; i++) {
        const float sign_x = i & 1 ? -1 : 1, sign_y = i & 2 ? -1 : 1;
        show(&rig, rig_square(), &material,
             &(throng_transform){{8, 8}, .scale = {SIDE * sign_x, SIDE * sign_y, 1}}, &light);
        assert_lambert(&rig, (sign_x * x + 2 * sign_y * y + 2 * z) / 3 / length);
    }
    rig_close(&rig);
}

static void maps_follow_their_uv_set_and_transform(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_color texels[] = {{255, 0, 0, 255}, {0, 255, 0, 200}, {0, 0, 255, 100}, {90, 90, 90, 255}};
    throng_material material = matt();
    throng_map *map = &material.maps[THRONG_MAP_BASE_COLOR];
    *map = map_of(&rig, 2, texels, THRONG_TEXTURE_COLOR);
    material.alpha_mode = THRONG_ALPHA_MASK;
    show(&rig, rig_square(), &material, &filling, NULL);
    assert_pixel(rig_pixel(&rig, 2, 2), 255, 0, 0, 255, 0);
    assert_pixel(rig_pixel(&rig, 12, 2), 0, 255, 0, 255, 0);
    assert_pixel(rig_pixel(&rig, 2, 12), 0, 0, 0, 0, 0);
    assert_pixel(rig_pixel(&rig, 12, 12), 90, 90, 90, 255, 1);

    // u and v change places, and the second set is the only one.
    throng_mesh mesh = rig_square();
    mesh.uvs[1] = mesh.uvs[0];
    mesh.uvs[0].data = NULL;
    map->uv_set = 1;
    map->transform[1] = map->transform[3] = 1;
    material.alpha_mode = THRONG_ALPHA_OPAQUE;
    show(&rig, mesh, &material, &filling, NULL);
    assert_pixel(rig_pixel(&rig, 12, 2), 0, 0, 255, 255, 0);

    material.maps[THRONG_MAP_EMISSIVE] = *map;
    material.emissive[2] = 0.5F;
    material.maps[THRONG_MAP_OCCLUSION] =
        map_of(&rig, 1, &(throng_color){51, 0, 0, 255}, THRONG_TEXTURE_DATA);
    *map = (throng_map){0};
    show(&rig, mesh, &material, &filling, &(throng_light){{0, 1, 0}, .sky = {1, 0, 0}, .ground = {1, 0, 0}});
    assert_pixel(rig_pixel(&rig, 12, 2), srgb_byte(0.2), 0, srgb_byte(0.5), 255, 1);
    rig_close(&rig);
}

static void colours_multiply_and_blend_over_what_is_opaque(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_material glass = {{1, 0.5F, 0, 0.5F}, .alpha_mode = THRONG_ALPHA_BLEND};
    throng_mesh tinted = rig_square();
    tinted.colors.data = (float[]){0.5F, 1, 1, 1, 0.5F, 1, 1, 1, 0.5F, 1, 1, 1, 0.5F, 1, 1, 1};
    const throng_instance pane = throng_scene_add(rig.scene, rig_model(&rig, tinted, &glass), &filling);
    assert_ok(throng_scene_set_color(rig.scene, pane, (throng_color){255, 188, 255, 204}));
    const throng_model wall = rig_model(&rig, rig_square(), &(throng_material){{0, 0, 1, 0.1F}});
    throng_scene_add(rig.scene, wall, &(throng_transform){{2, 8, -1}, .scale = {4, SIDE, 1}});
    throng_scene_add(rig.scene, wall, &(throng_transform){{14, 8, 1}, .scale = {4, SIDE, 1}});
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_pixel(rig_pixel(&rig, 2, 8), srgb_byte(0.5 * 0.4), srgb_byte(0.25 * 0.4), srgb_byte(0.6), 255,
                 1.5);
    assert_pixel(rig_pixel(&rig, 8, 8), srgb_byte(0.5), srgb_byte(0.25), 0, 0.4 * 255, 1.5);
    assert_pixel(rig_pixel(&rig, 14, 8), 0, 0, 255, 255, 0);
    rig_close(&rig);
}

// Both determinants are 0 in floats, so neither tells that the instance is mirrored.
static void flattened_and_tiny_mirrored_instances_are_lit_from_the_front(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_material material = matt();
    const throng_light light = {{0, 0, 1}, {0.5F, 0.5F, 0.5F}};
    throng_mesh mesh = rig_square();
    mesh.normals.data = (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    show(&rig, mesh, &material, &(throng_transform){{8, 8}, .scale = {-SIDE, SIDE, 0}}, &light);
    assert_lambert(&rig, 0.5);
    const float far = 1e15F, tiny = 1e-15F;
    mesh.positions.data = (float[]){-far, -far, 0, far, -far, 0, far, far, 0, -far, far, 0};
    show(&rig, mesh, &material, &(throng_transform){{8.5F, 7.5F}, .scale = {-tiny, tiny, tiny / 10000}},
         &light);
    assert_lambert(&rig, 0.5);
    rig_close(&rig);
}

static bool has_centroids(void) {
#ifdef _WIN32
    void *system = trg_library_open("ntdll.dll", NULL);
    const bool wine = system && trg_library_find(system, "wine_get_version");
    trg_library_close(system);
    if (wine) {
        print_message("the slivers' colours are not checked, as Wine 8 ignores centroid interpolation\n");
        return false;
    }
#endif
    return true;
}

// Slivers cover samples but seldom a pixel's centre, where their colours and normals would be far out of
// range.
static void multisampled_slivers_keep_within_their_corners_values(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    rig.target = throng_target_create(rig.context, &(throng_target_desc){SIDE, SIDE, 4});
    assert_ok(throng_target_use(rig.context, rig.target, NULL));
    throng_mesh mesh = rig_square();
    mesh.colors.data = (float[]){0.1F, 0, 0, 1, 0.2F, 0, 0, 1, 0.2F, 0, 0, 1, 0.1F, 0, 0, 1};
    mesh.normals.data = (float[]){-0.1F, 0, 1, 0.1F, 0, 1, 0.1F, 0, 1, -0.1F, 0, 1};
    const throng_material material = matt();
    const throng_model model = rig_model(&rig, mesh, &material);
    // One for each of the standard sample columns.
    for (int i = 0; i < 4; i++)
        throng_scene_add(rig.scene, model,
                         &(throng_transform){{2.125F + 3.25F * (float)i, 8}, .scale = {0.02F, SIDE, 0.02F}});
    assert_ok(throng_scene_set_light(rig.scene, &(throng_light){{0, 0, 1}, {1, 1, 1}}));
    const throng_camera camera = rig_pixel_camera(&rig);
    for (int unlit = 0; unlit < 2; unlit++) {
        assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.unlit = unlit}));
        rig_render(&rig, &camera);
        assert_int_equal(rig_covered(&rig), 4 * SIDE);
        for (uint32_t x = 2; x < 12 && has_centroids(); x += 3)
            assert_in_range(rig_pixel(&rig, x, 8).r, srgb_byte(0.1) - 6, srgb_byte(0.2) + 6);
    }
    rig_close(&rig);
}

static void opaque_and_blended_parts_draw_apart(void **state) {
    (void)state;
    test_rig rig = rig_open(3, 1);
    const throng_material materials[] = {{{0, 0, 1, 1}}, {{1, 0, 0, 0.5F}, .alpha_mode = THRONG_ALPHA_BLEND}};
    throng_mesh meshes[] = {rig_square(), rig_square()};
    meshes[1].material = 1;
    const throng_model both =
        throng_model_create(rig.context, &(throng_model_desc){&(throng_level){meshes, 2}, 1, materials, 2});
    const throng_model models[] = {rig_model(&rig, meshes[0], &materials[0]), both,
                                   rig_model(&rig, meshes[0], &materials[1])};
    for (int i = 0; i < 3; i++)
        throng_scene_add(rig.scene, models[i], &(throng_transform){{(float)i + 0.5F, 0.5F}});
    const throng_camera camera = rig_pixel_camera(&rig);
    FOR_EACH_CULL_MODE (mode) {
        rig_cull(&rig, mode);
        rig_render(&rig, &camera);
        throng_color *whole = rig_keep(&rig);
        assert_ok(throng_clear(rig.context, (throng_color){0}));
        assert_ok(throng_scene_draw_part(rig.scene, &camera, THRONG_PART_OPAQUE));
        rig_read(&rig);
        assert_int_equal(rig.stats.triangles, 4);
        assert_pixel(rig_pixel(&rig, 1, 0), 0, 0, 255, 255, 0);
        assert_int_equal(rig_covered(&rig), 2);
        assert_ok(throng_scene_draw_part(rig.scene, &camera, THRONG_PART_BLENDED));
        rig_read(&rig);
        assert_int_equal(rig.stats.triangles, 4);
        assert_int_equal(rig_differences(&rig, whole, 0), 0);
        free(whole);
    }
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opaque_and_blended_parts_draw_apart),
        cmocka_unit_test(sun_sky_and_fog),
        cmocka_unit_test(metal_reflects_its_colour_by_ggx),
        cmocka_unit_test(back_faces_show_only_when_double_sided),
        cmocka_unit_test(normal_maps_lean_right_and_up),
        cmocka_unit_test(maps_follow_their_uv_set_and_transform),
        cmocka_unit_test(colours_multiply_and_blend_over_what_is_opaque),
        cmocka_unit_test(flattened_and_tiny_mirrored_instances_are_lit_from_the_front),
        cmocka_unit_test(multisampled_slivers_keep_within_their_corners_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
