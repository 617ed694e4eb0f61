// Masked materials cover as much from afar as from near. The expected shares are counts of texels.
#include <stdlib.h>

#include "rig.h"

enum {
    SIDE = 256, // of the textures
    VIEW = 128,
};

typedef uint8_t (*pattern)(int x, int y);

static uint32_t scramble(uint32_t value) {
    value = (value ^ value >> 16) * 0x45D9F3BU;
    value = (value ^ value >> 16) * 0x45D9F3BU;
    return value ^ value >> 16;
}

// Round leaves of many sizes with soft edges, one in each square of 16 texels.
static uint8_t leaves(int x, int y) {
    const double radius = 2 + scramble((uint32_t)(y / 16 * 16 + x / 16)) % 50 / 10.0;
    return (uint8_t)(255 * fmin(fmax((radius - hypot(x % 16 - 7.5, y % 16 - 7.5)) / 2 + 0.5, 0), 1));
}

static uint8_t hedge(int x, int y) {
    return (uint8_t)(255 - leaves(x, y));
}

static uint8_t slope(int x, int y) {
    (void)y;
    return (uint8_t)x;
}

// Leaves in the top left quarter alone.
static uint8_t sprig(int x, int y) {
    return x < SIDE / 2 && y < SIDE / 2 ? leaves(x, y) : 0;
}

static uint8_t solid(int x, int y) {
    (void)x, (void)y;
    return 255;
}

static throng_color *paint(pattern alpha) {
    throng_color *pixels = malloc(sizeof *pixels * SIDE * SIDE);
    require(pixels);
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = (throng_color){255, 255, 255, alpha(i % SIDE, i / SIDE)};
    return pixels;
}

static double share_of(pattern alpha, double cutoff) {
    int kept = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        kept += alpha(i % SIDE, i / SIDE) >= cutoff * 255;
    return (double)kept / (SIDE * SIDE);
}

static throng_material cutout_of(const test_rig *rig, pattern alpha, float cutoff) {
    throng_material material = throng_material_default();
    material.alpha_mode = THRONG_ALPHA_MASK;
    material.alpha_cutoff = cutoff;
    throng_color *pixels = paint(alpha);
    material.maps[THRONG_MAP_BASE_COLOR].texture = throng_texture_create(
        rig->context, &(throng_texture_desc){.width = SIDE, .height = SIDE, .pixels = pixels});
    free(pixels);
    return material;
}

static void use_samples(test_rig *rig, uint32_t samples) {
    rig->target = throng_target_create(rig->context, &(throng_target_desc){VIEW, VIEW, samples});
    assert_ok(throng_target_use(rig->context, rig->target, NULL));
}

// Fills the view with the texture, repeated so that it is `pixels` wide. Turns keep it off the pixel grid.
static throng_instance add_sheet(const test_rig *rig, throng_material material, float pixels, float turn) {
    const float repeats = VIEW / pixels, along = repeats * cosf(turn), across = repeats * sinf(turn);
    float *transform = material.maps[THRONG_MAP_BASE_COLOR].transform;
    transform[0] = transform[4] = along;
    transform[1] = -across;
    transform[3] = across;
    const throng_transform whole = {.position = {VIEW / 2.0F, VIEW / 2.0F, 0}, .scale = {VIEW, VIEW, 1}};
    return throng_scene_add(rig->scene, rig_model(rig, rig_square(), &material), &whole);
}

static double render_share(test_rig *rig) {
    const throng_camera camera = rig_pixel_camera(rig);
    rig_render(rig, &camera);
    double sum = 0;
    for (int i = 0; i < VIEW * VIEW; i++)
        sum += rig->pixels[i].a;
    return sum / (255.0 * VIEW * VIEW);
}

static void check_sizes(test_rig *rig, const throng_material *material, double wanted) {
    static const float sizes[] = {100, 45, 21, 9, 3.3F, 0.37F};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const throng_instance sheet = add_sheet(rig, *material, sizes[i], 0.4F);
        const double share = render_share(rig);
        assert_near(share, wanted, 0.03);
        assert_ok(throng_scene_remove(rig->scene, sheet));
    }
}

static void coverage_holds_at_every_size_for_each_cutoff_of_one_texture(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        use_samples(&rig, samples);
        for (int dense = 0; dense < 2; dense++) {
            const pattern alpha = dense ? hedge : leaves;
            throng_material material = cutout_of(&rig, alpha, 0);
            for (int i = 0; i < 3; i++) {
                material.base_color[3] = i == 2 ? 0.5F : 1;
                material.alpha_cutoff = i == 0 ? 0.2F : i == 1 ? 0.5F : 0.45F;
                check_sizes(&rig, &material, share_of(alpha, material.alpha_cutoff / material.base_color[3]));
            }
        }
    }
    rig_close(&rig);
}

static void cards_cut_around_their_leaves_keep_them_when_smaller_than_a_pixel(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    throng_material material = cutout_of(&rig, sprig, 0.5F);
    float *transform = material.maps[THRONG_MAP_BASE_COLOR].transform;
    transform[0] = transform[4] = 0.5F;
    const throng_model card = rig_model(&rig, rig_square(), &material);
    const int across = 143;
    const float side = (float)VIEW / (float)across;
    for (int row = 0; row < across; row++)
        for (int column = 0; column < across; column++)
            throng_scene_add(rig.scene, card,
                             &(throng_transform){
                                 .position = {((float)column + 0.5F) * side, ((float)row + 0.5F) * side, 0},
                                 .scale = {side, side, 1}});
    assert_near(render_share(&rig), 4 * share_of(sprig, 0.5), 0.03);
    rig_close(&rig);
}

static void an_outline_that_is_still_resolved_stays_crisp(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    throng_material material = cutout_of(&rig, slope, 0.25F);
    material.maps[THRONG_MAP_BASE_COLOR].sampler.wrap_u = THRONG_WRAP_CLAMP;
    add_sheet(&rig, material, VIEW, 0);
    render_share(&rig);
    for (uint32_t y = 0; y < VIEW; y++)
        for (uint32_t x = 0; x < VIEW; x++)
            if (x < VIEW / 4 - 8 || x > VIEW / 4 + 8)
                assert_int_equal(rig_pixel(&rig, x, y).a, x < VIEW / 4 ? 0 : 255);
    rig_close(&rig);
}

static void layers_add_up_and_leave_an_opaque_ground_opaque(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    const throng_material material = cutout_of(&rig, leaves, 0.5F);
    for (int layer = 0; layer < 3; layer++)
        add_sheet(&rig, material, 2.3F + (float)layer, 0.3F + (float)layer);
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        use_samples(&rig, samples);
        assert_near(render_share(&rig), 1 - pow(1 - share_of(leaves, 0.5), 3), 0.03);
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_ok(throng_clear(rig.context, (throng_color){0, 0, 0, 255}));
    assert_ok(throng_scene_draw(rig.scene, &camera));
    rig_read(&rig);
    for (int i = 0; i < VIEW * VIEW; i++)
        assert_int_equal(rig.pixels[i].a, 255);
    rig_close(&rig);
}

static void samples_smooth_a_magnified_outline(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    add_sheet(&rig, cutout_of(&rig, leaves, 0.5F), 4 * SIDE, 0);
    double shares[2];
    for (int smooth = 0; smooth < 2; smooth++) {
        use_samples(&rig, smooth ? 4 : 1);
        shares[smooth] = render_share(&rig);
        int partial = 0;
        for (int i = 0; i < VIEW * VIEW; i++)
            partial += rig.pixels[i].a > 0 && rig.pixels[i].a < 255;
        // Four leaves, whose outlines are 50 to 180 pixels long.
        assert_in_range(partial, smooth ? 150 : 0, smooth ? 900 : 0);
    }
    assert_near(shares[1], shares[0], 0.005);
    rig_close(&rig);
}

static void the_fit_follows_an_updated_texture(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    const throng_material material = cutout_of(&rig, solid, 0.5F);
    add_sheet(&rig, material, 3.3F, 0.4F);
    assert_near(render_share(&rig), 1, 0);
    throng_color *pixels = paint(leaves);
    assert_ok(throng_texture_update(rig.context, material.maps[THRONG_MAP_BASE_COLOR].texture,
                                    (throng_rect){0, 0, SIDE, SIDE}, pixels, 0));
    free(pixels);
    assert_near(render_share(&rig), share_of(leaves, 0.5), 0.02);
    rig_close(&rig);
}

static void an_instance_fainter_than_the_cutoff_is_gone_from_afar_too(void **state) {
    (void)state;
    test_rig rig = rig_open(VIEW, VIEW);
    const throng_instance sheet = add_sheet(&rig, cutout_of(&rig, hedge, 0.5F), 3.3F, 0.4F);
    assert_ok(throng_scene_set_color(rig.scene, sheet, (throng_color){255, 255, 255, 120}));
    assert_near(render_share(&rig), 0, 0);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_holds_at_every_size_for_each_cutoff_of_one_texture),
        cmocka_unit_test(cards_cut_around_their_leaves_keep_them_when_smaller_than_a_pixel),
        cmocka_unit_test(an_outline_that_is_still_resolved_stays_crisp),
        cmocka_unit_test(layers_add_up_and_leave_an_opaque_ground_opaque),
        cmocka_unit_test(samples_smooth_a_magnified_outline),
        cmocka_unit_test(the_fit_follows_an_updated_texture),
        cmocka_unit_test(an_instance_fainter_than_the_cutoff_is_gone_from_afar_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
