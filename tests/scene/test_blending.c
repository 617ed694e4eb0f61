// Blended materials, against layers composed on the CPU and against the same things drawn opaque.
#include <throng/feed.h>

#include "rig.h"
#include "scene/scene.h"

THRONG_DECLARE_SHADING(stained);
THRONG_DECLARE_SHADING(blue_backs);

enum {
    SIDE = 32
};

static const throng_color BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255};

static throng_material glass(float red, float green, float blue) {
    return (throng_material){
        {red, green, blue, 0.5F}, .alpha_mode = THRONG_ALPHA_BLEND, .double_sided = true};
}

static throng_model pane_model(const test_rig *rig, throng_material material) {
    return rig_model(rig, rig_square(), &material);
}

static throng_texture one_pixel(const test_rig *rig, throng_color color) {
    return throng_texture_create(rig->context, &(throng_texture_desc){1, 1, &color});
}

// Two pixels square, with this pixel from the bottom left as its top right one.
static throng_instance add_pane(const test_rig *rig, throng_model model, uint32_t x, uint32_t y, float z) {
    const throng_instance added =
        throng_scene_add(rig->scene, model, &(throng_transform){{(float)x, (float)y, z}, .scale = {2, 2, 2}});
    require(added.id);
    return added;
}

static void render_on_black(test_rig *rig, const throng_camera *camera) {
    assert_ok(throng_clear(rig->context, BLACK));
    assert_ok(throng_scene_draw(rig->scene, camera));
    rig_read(rig);
}

static void assert_linear(const test_rig *rig, uint32_t x, uint32_t y, const double color[3]) {
    assert_pixel(rig_pixel(rig, x, rig->height - 1 - y), srgb_byte(color[0]), srgb_byte(color[1]),
                 srgb_byte(color[2]), 255, 3);
}

enum {
    PANES = 1200,
    KINDS = 4,
    FED_KIND = 3
};

typedef struct pane {
    float matrix[16];
    uint32_t kind;
} pane;

// By rising z. Kind 1 is green within 100 of the eye, and blue beyond.
static void assert_composed(const test_rig *rig, const pane *panes, int side) {
    static const double colors[KINDS + 1][3] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 1, 1}, {0, 0, 1}};
    for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const uint32_t x = pixel % SIDE, y = pixel / SIDE;
        double expected[3] = {0};
        for (int i = 0; i < PANES; i++) {
            const pane *its = &panes[side > 0 ? i : PANES - 1 - i];
            const float *at = its->matrix + 12;
            if (fabs(x + 0.5 - at[0]) > 1 || fabs(y + 0.5 - at[1]) > 1)
                continue;
            const double distance = hypot(hypot(at[0] - 16.0, at[1] - 16.0), at[2] - 100.0 * side);
            for (int k = 0; k < 3; k++)
                expected[k] =
                    (expected[k] + colors[its->kind == 1 && distance > 100 ? KINDS : its->kind][k]) / 2;
        }
        assert_linear(rig, side > 0 ? x : SIDE - 1 - x, y, expected);
    }
}

static void meshes_levels_textures_pages_and_feeds_interleave_from_both_sides(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    rig_use_pages(&rig, 512);
    throng_mesh near = rig_square(), far = rig_square();
    far.material = 1;
    const throng_level levels[] = {{&near, 1}, {&far, 1, .distance = 100}};
    const throng_material by_level[] = {glass(0, 1, 0), glass(0, 0, 1)};
    throng_material yellow = glass(1, 1, 1), cyan = yellow;
    yellow.maps[0].texture = one_pixel(&rig, (throng_color){255, 255, 0, 255});
    cyan.maps[0].texture = one_pixel(&rig, (throng_color){0, 255, 255, 255});
    const throng_model models[KINDS] = {
        pane_model(&rig, glass(1, 0, 0)),
        throng_model_create(rig.context, &(throng_model_desc){levels, 2, by_level, 2}),
        pane_model(&rig, yellow), pane_model(&rig, cyan)};

    static pane panes[PANES];
    static float fed[PANES][16];
    uint32_t fed_count = 0;
    uint64_t seed = 5;
    for (int i = 0; i < PANES; i++) {
        pane *its = &panes[i * 7 % PANES];
        *its = (pane){{i % 3 ? 2 : -2, [5] = 2, [10] = 2, [15] = 1}, (uint32_t)test_uniform(&seed, 0, 3.99F)};
        its->matrix[12] = floorf(test_uniform(&seed, 0, SIDE));
        its->matrix[13] = floorf(test_uniform(&seed, 0, SIDE));
        its->matrix[14] = (float)(i * 7 % PANES) / 16 - 37.47F;
        if (its->kind == FED_KIND)
            memcpy(fed[fed_count++], its->matrix, sizeof its->matrix);
        else
            require(throng_scene_add(rig.scene, models[its->kind], &(throng_transform){.matrix = its->matrix})
                        .id);
    }
    const throng_buffer buffer = throng_buffer_create(rig.context, &(throng_buffer_desc){sizeof fed});
    assert_ok(throng_buffer_update(rig.context, buffer, 0, fed, sizeof fed));
    require(throng_scene_add_feed(rig.scene, &(throng_feed_desc){models[FED_KIND], fed_count, {buffer}}).id);

    FOR_EACH_CULL_MODE (mode) {
        const throng_scene_options options = {mode, .unlit = true, .fades_off = true};
        assert_ok(throng_scene_set_options(rig.scene, &options));
        for (int side = -1; side <= 1; side += 2) {
            const throng_camera camera = throng_camera_look(&(throng_look){
                {16, 16, 100.0F * (float)side}, {16, 16, 0}, .aspect = 1, .ortho_height = SIDE});
            render_on_black(&rig, &camera);
            assert_composed(&rig, panes, side);
            assert_int_equal(rig.stats.draw_calls, 1);
        }
    }
    rig_close(&rig);
}

static void ties_keep_their_order_through_edits_and_cull_modes(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 4);
    const throng_model blue = pane_model(&rig, glass(0, 0, 1)), red = pane_model(&rig, glass(1, 0, 0));
    const throng_instance first = add_pane(&rig, red, 1, 1, 0);
    add_pane(&rig, blue, 1, 1, 0);
    assert_ok(throng_scene_set_color(rig.scene, add_pane(&rig, red, 1, 1, 0), BLACK));
    const throng_camera camera = rig_pixel_camera(&rig);
    FOR_EACH_CULL_MODE (mode) {
        rig_cull(&rig, mode);
        render_on_black(&rig, &camera);
        assert_linear(&rig, 1, 1, (double[]){0.125, 0, 0.25});
        assert_ok(throng_scene_set_hidden(rig.scene, first, true));
        render_on_black(&rig, &camera);
        assert_linear(&rig, 1, 1, (double[]){0, 0, 0.25});
        assert_ok(throng_scene_set_hidden(rig.scene, first, false));
    }
    rig_close(&rig);
}

static throng_material fully_mapped(const test_rig *rig) {
    throng_material material = throng_material_default();
    material.metallic = 0.5F;
    material.emissive[1] = 0.2F;
    uint64_t seed = 3;
    for (uint32_t map = 0; map < THRONG_MAP_COUNT; map++) {
        throng_color pixels[64];
        for (int i = 0; i < 64; i++)
            pixels[i] =
                (throng_color){(uint8_t)test_uniform(&seed, 64, 192), (uint8_t)test_uniform(&seed, 64, 192),
                               (uint8_t)test_uniform(&seed, 128, 255), 255};
        const throng_texture_desc desc = {8, 8, pixels, .content = THRONG_TEXTURE_DATA};
        material.maps[map] = (throng_map){throng_texture_create(rig->context, &desc),
                                          {(throng_wrap)(map % 3)},
                                          map % 2,
                                          {1 + (float)map, 0, 0.3F, 0, 2, 0}};
    }
    return material;
}

// Gems and open squares, half of them mirrored, too far apart to overlap, and spread through a fade.
static void render_showcase(test_rig *rig, const throng_material *material, int variant) {
    rig_use_pages(rig, 512);
    throng_mesh gem = rig_gem(), square = rig_square();
    gem.uvs[0] = (throng_array){rig_gem_positions[0], sizeof rig_gem_positions[0]};
    gem.uvs[1] = (throng_array){rig_gem_positions[0] + 1, sizeof rig_gem_positions[0]};
    square.uvs[1] = square.uvs[0];
    const throng_level levels[] = {{&gem, 1}, {&square, 1, .distance = 100}};
    const throng_model model =
        throng_model_create(rig->context, &(throng_model_desc){levels, 2, material, 1});
    if (variant == 2)
        assert_ok(throng_model_set_shading(
            rig->context, model, throng_shading_create(rig->context, &(throng_shading_desc){&blue_backs})));
    for (int i = 0; i < 16; i++) {
        const int column = i % 4, row = i / 4;
        const throng_transform transform = {
            {16.0F * (float)column + 8, 16.0F * (float)row + 8, 15 - 3.0F * (float)i},
            {0.1F, i % 3 ? 0.2F : 5, 0, 1},
            {i % 2 ? -7 : 7, 7, 7}};
        assert_ok(throng_scene_set_color(rig->scene, throng_scene_add(rig->scene, model, &transform),
                                         (throng_color){255, (uint8_t)(255 - 9 * i), 200, 255}));
    }
    throng_light light = throng_light_default();
    light.fog_distance = 300;
    assert_ok(throng_scene_set_light(rig->scene, &light));
    assert_ok(throng_scene_set_options(rig->scene, &(throng_scene_options){.color_by_level = variant == 1}));
    const throng_camera camera = throng_camera_look(&(throng_look){
        {32, 32, 100}, {32, 32, 0}, .aspect = 1, .ortho_height = 64, .left_handed = variant == 1});
    rig_render(rig, &camera);
}

static void at_full_alpha_it_looks_as_an_opaque_material_does(void **state) {
    (void)state;
    test_rig rig = rig_open(64, 64);
    throng_material material = fully_mapped(&rig);
    for (int variant = 0; variant < 4; variant++) {
        material.double_sided = variant >= 2;
        material.alpha_mode = THRONG_ALPHA_OPAQUE;
        render_showcase(&rig, &material, variant);
        assert_true(rig_covered(&rig) > 300);
        throng_color *opaque = rig_keep(&rig);
        material.alpha_mode = THRONG_ALPHA_BLEND;
        render_showcase(&rig, &material, variant);
        assert_int_equal(rig_differences(&rig, opaque, 2), 0);
        free(opaque);
    }
    rig_close(&rig);
}

static void custom_shading_reads_attributes_across_pages(void **state) {
    (void)state;
    typedef struct mark {
        float lift;
        throng_color color;
    } mark;
    test_rig rig = rig_open(4, 4);
    throng_scene_destroy(rig.scene);
    rig.scene =
        trg_scene_create(rig.context, &(throng_scene_options){.unlit = true, .attribute_bytes = sizeof(mark)},
                         512 * sizeof(trg_affine));
    const throng_model model = pane_model(&rig, glass(1, 1, 1));
    const throng_shading shading = throng_shading_create(rig.context, &(throng_shading_desc){&stained, 1});
    const throng_instance near = add_pane(&rig, model, 1, 1, 2), far = add_pane(&rig, model, 1, 1, 0);
    for (int i = 0; i < 600; i++)
        add_pane(&rig, model, 50, 1, 0);
    assert_ok(throng_scene_set_attributes(rig.scene, add_pane(&rig, model, 1, 3, 1), &(mark){-1, {0, 255}}));
    assert_ok(throng_scene_set_attributes(rig.scene, near, &(mark){0, {255}}));
    assert_ok(throng_scene_set_attributes(rig.scene, far, &(mark){0, WHITE}));
    const throng_camera camera = rig_pixel_camera(&rig);
    render_on_black(&rig, &camera);
    assert_linear(&rig, 1, 1, (double[]){0.75, 0.75, 0.75});
    assert_ok(throng_model_set_shading(rig.context, model, shading));
    render_on_black(&rig, &camera);
    assert_linear(&rig, 1, 1, (double[]){0.625, 0.375, 0});
    rig_close(&rig);
}

static void any_number_of_textures_share_one_order(void **state) {
    (void)state;
    enum {
        COUNT = 20
    };
    test_rig rig = rig_open(SIDE, 2);
    throng_texture last = {0};
    // Each overlaps the one before, and every second one is in front.
    for (uint32_t i = 0; i < COUNT; i++) {
        throng_material material = glass(1, 1, 1);
        material.base_color[3] = 1;
        last = material.maps[0].texture = one_pixel(&rig, (throng_color){(uint8_t)(12 * i), 0, 0, 255});
        add_pane(&rig, pane_model(&rig, material), i + 1, 1, (float)(i % 2));
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    render_on_black(&rig, &camera);
    for (uint32_t x = 1; x <= COUNT; x++)
        assert_pixel(rig_pixel(&rig, x, 0), 12 * ((x - 1) | 1), 0, 0, 255, 1);
    assert_int_equal(rig.stats.draw_calls, 1);
    assert_ok(throng_texture_update(rig.context, last, (throng_rect){0, 0, 1, 1}, &WHITE, 0));
    render_on_black(&rig, &camera);
    assert_pixel(rig_pixel(&rig, COUNT, 0), 255, 255, 255, 255, 0);
    rig_close(&rig);
}

// The scene's first twelve textures are bound, and later ones are copied.
static void copied_textures_wrap_and_filter_as_bound_ones_do(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    throng_model fillers[12];
    for (size_t i = 0; i < TRG_COUNT(fillers); i++) {
        throng_material material = glass(1, 1, 1);
        material.maps[0].texture = one_pixel(&rig, WHITE);
        fillers[i] = pane_model(&rig, material);
    }
    throng_color pixels[16 * 8];
    uint64_t seed = 9;
    for (size_t i = 0; i < TRG_COUNT(pixels); i++)
        pixels[i] = (throng_color){(uint8_t)test_uniform(&seed, 90, 255), (uint8_t)(90 + i), 128, 255};
    const throng_texture texture = throng_texture_create(rig.context, &(throng_texture_desc){16, 8, pixels});
    const throng_camera camera = rig_pixel_camera(&rig);
    for (uint32_t variant = 0; variant < 12; variant++) {
        const throng_filter filter = variant % 2 ? THRONG_FILTER_NEAREST : THRONG_FILTER_LINEAR;
        const float repeats = (float[]){1.5F, 4, 8}[variant / 4];
        throng_material material = glass(1, 1, 1);
        material.maps[0] = (throng_map){
            texture,
            {(throng_wrap)(variant % 3), (throng_wrap)(variant / 2 % 3), filter, filter, variant == 8},
            .transform = {repeats, 0, -0.33F, 0, 2 * repeats, -1.41F}};
        rig_use_pages(&rig, 512);
        const throng_transform whole = {{16, 16, 0}, .scale = {SIDE, SIDE, 1}};
        require(throng_scene_add(rig.scene, pane_model(&rig, material), &whole).id);
        render_on_black(&rig, &camera);
        throng_color *bound = rig_keep(&rig);
        for (size_t i = 0; i < TRG_COUNT(fillers); i++)
            add_pane(&rig, fillers[i], 100, 1, 0);
        render_on_black(&rig, &camera);
        assert_int_equal(rig.scene->blend.batches.copy_count, 1);
        assert_int_equal(rig_differences(&rig, bound, 3), 0);
        free(bound);
    }
    rig_close(&rig);
}

// Two triangles for each pixel of the picture, from the origin.
static throng_model grid_model(const test_rig *rig, throng_material material) {
    static float positions[SIDE * SIDE][6][3];
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        for (uint32_t corner = 0; corner < 6; corner++) {
            const uint32_t x = cell % SIDE + (026 >> corner & 1), y = cell / SIDE + (064 >> corner & 1);
            memcpy(positions[cell][corner], (float[3]){(float)x, (float)y}, sizeof positions[0][0]);
        }
    }
    return rig_model(rig, (throng_mesh){6 * SIDE * SIDE, {positions}}, &material);
}

// A green grid at z = 0, between two layers of small red panes.
static void add_sandwich(const test_rig *rig, throng_model grid) {
    const throng_model red = pane_model(rig, glass(1, 0, 0));
    require(throng_scene_add(rig->scene, grid, NULL).id);
    for (uint32_t i = 0; i < SIDE * SIDE / 2; i++)
        add_pane(rig, red, i % SIDE | 1, i / SIDE * 2 + 1, i % 2 ? 1 : -1);
}

static void large_meshes_mix_with_small_ones_however_many_are_out_of_view(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_model grid = grid_model(&rig, glass(0, 1, 0));
    add_sandwich(&rig, grid);
    const throng_camera camera = rig_pixel_camera(&rig);
    // With the feed's, there could be more triangles than 32 bits count.
    const uint32_t unseen = 300000;
    const throng_buffer zeros = throng_buffer_create(rig.context, &(throng_buffer_desc){4 * unseen + 64});
    for (int round = 0; round < 2; round++) {
        render_on_black(&rig, &camera);
        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            assert_linear(&rig, i % SIDE, i / SIDE, (double[]){0.625, 0.25, 0});
        require(throng_scene_add_feed(rig.scene, &(throng_feed_desc){grid, unseen, {zeros, 0, 4}}).id);
    }
    rig_close(&rig);
}

static void nothing_is_dropped_past_the_size_of_a_binding(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    rig.scene->blend.binding_bytes = 100 * sizeof(trg_queued);
    add_sandwich(&rig, grid_model(&rig, glass(0, 1, 0)));
    const throng_camera camera = rig_pixel_camera(&rig);
    render_on_black(&rig, &camera);
    // The grid fits no batch, so it comes first.
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        assert_linear(&rig, i % SIDE, i / SIDE, (double[]){0.75, 0.125, 0});
    assert_int_equal(rig.stats.draw_calls, 1 + 6);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_levels_textures_pages_and_feeds_interleave_from_both_sides),
        cmocka_unit_test(ties_keep_their_order_through_edits_and_cull_modes),
        cmocka_unit_test(at_full_alpha_it_looks_as_an_opaque_material_does),
        cmocka_unit_test(custom_shading_reads_attributes_across_pages),
        cmocka_unit_test(any_number_of_textures_share_one_order),
        cmocka_unit_test(copied_textures_wrap_and_filter_as_bound_ones_do),
        cmocka_unit_test(large_meshes_mix_with_small_ones_however_many_are_out_of_view),
        cmocka_unit_test(nothing_is_dropped_past_the_size_of_a_binding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
