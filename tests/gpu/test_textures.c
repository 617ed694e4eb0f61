// Mipmaps, edge bleed and sampling.
#include "gpu/mipmaps.h"
#include "programs.h"

static trg_srgb srgb;
static trg_heap heap;

static trg_mipmaps build(throng_texture_desc desc) {
    trg_srgb_init(&srgb);
    trg_mipmaps mipmaps;
    require(trg_mipmaps_build(&mipmaps, &desc, &srgb, &heap));
    return mipmaps;
}

static throng_color pixel_of(const trg_mip_level *level, uint32_t x, uint32_t y) {
    throng_color color;
    memcpy(&color, level->pixels + y * level->row_bytes + x * 4, 4);
    return color;
}

// How much of pixel `fine` of `fine_size` lies under pixel `coarse` of `coarse_size`.
static double overlap(uint32_t fine, uint32_t fine_size, uint32_t coarse, uint32_t coarse_size) {
    const double scale = (double)fine_size / coarse_size;
    return fmax(0, fmin(fine + 1, (coarse + 1) * scale) - fmax(fine, coarse * scale)) / scale;
}

static throng_color area_mean(const trg_mip_level *fine, const trg_mip_level *coarse, uint32_t x, uint32_t y,
                              throng_texture_content content) {
    double sums[3] = {0}, weights = 0, alpha = 0;
    for (uint32_t i = 0; i < fine->width * fine->height; i++) {
        const uint32_t fine_x = i % fine->width, fine_y = i / fine->width;
        const throng_color pixel = pixel_of(fine, fine_x, fine_y);
        const double area =
            overlap(fine_x, fine->width, x, coarse->width) * overlap(fine_y, fine->height, y, coarse->height);
        const double weight = content == THRONG_TEXTURE_COLOR ? area * pixel.a : area;
        const uint8_t channels[] = {pixel.r, pixel.g, pixel.b};
        for (int c = 0; c < 3; c++)
            sums[c] += weight * (content == THRONG_TEXTURE_DATA ? channels[c] : srgb_to_linear(channels[c]));
        weights += weight;
        alpha += area * pixel.a;
    }
    uint8_t mean[3];
    for (int c = 0; c < 3; c++)
        mean[c] =
            content == THRONG_TEXTURE_DATA ? lround(sums[c] / weights) : linear_to_srgb(sums[c] / weights);
    return (throng_color){mean[0], mean[1], mean[2], lround(alpha)};
}

static void each_level_is_the_area_mean_of_the_one_before(void **state) {
    (void)state;
    uint64_t seed = 2;
    uint8_t pixels[23 * 100];
    for (int round = 0; round < 90; round++) {
        for (size_t i = 0; i < sizeof pixels; i++)
            pixels[i] = 1 + test_random(&seed) % 255;
        const throng_texture_desc desc = {1 + test_random(&seed) % 23, 1 + test_random(&seed) % 23, pixels,
                                          100, .content = round % 3};
        const trg_mipmaps mipmaps = build(desc);
        assert_int_equal(mipmaps.level_count, 1 + (int)log2(fmax(desc.width, desc.height)));
        for (uint32_t index = 1; index < mipmaps.level_count; index++) {
            const trg_mip_level *level = &mipmaps.levels[index];
            assert_int_equal(level->width, TRG_MAX(desc.width >> index, 1));
            assert_int_equal(level->height, TRG_MAX(desc.height >> index, 1));
            for (uint32_t i = 0; i < level->width * level->height; i++) {
                const uint32_t x = i % level->width, y = i / level->width;
                const throng_color mean = area_mean(level - 1, level, x, y, desc.content);
                assert_color(pixel_of(level, x, y), mean.r, mean.g, mean.b, mean.a, 1);
            }
        }
        trg_free(&heap, mipmaps.memory);
    }
}

static void visible_colors_fill_every_clear_pixel(void **state) {
    (void)state;
    throng_color pixels[21][37] = {0};
    for (int i = 0; i < 36; i++)
        pixels[2 + i / 6][3 + i % 6] = (throng_color){20, 200, 90, 255};
    trg_mipmaps mipmaps = build((throng_texture_desc){37, 21, .pixels = pixels});
    for (const trg_mip_level *level = mipmaps.levels; level < mipmaps.levels + mipmaps.level_count; level++) {
        for (uint32_t i = 0; i < level->width * level->height; i++) {
            const throng_color pixel = pixel_of(level, i % level->width, i / level->width);
            assert_color(pixel, 20, 200, 90, level == mipmaps.levels ? pixels[i / 37][i % 37].a : pixel.a, 1);
        }
    }
    trg_free(&heap, mipmaps.memory);
    mipmaps = build((throng_texture_desc){37, 21, pixels, .content = THRONG_TEXTURE_OPAQUE});
    assert_color(pixel_of(mipmaps.levels, 2, 2), 0, 0, 0, 0, 0);
    trg_free(&heap, mipmaps.memory);
}

static void bleeding_crosses_the_edge_for_repeating_samplers(void **state) {
    (void)state;
    const throng_color pixels[5] = {{255, 0, 0, 255}};
    const trg_mipmaps mipmaps = build((throng_texture_desc){5, 1, pixels, .no_mipmaps = true});
    assert_int_equal(mipmaps.level_count, 1);
    assert_color(pixel_of(mipmaps.levels, 1, 0), 255, 0, 0, 0, 0);
    assert_color(pixel_of(mipmaps.levels, 4, 0), 255, 0, 0, 0, 0);
    trg_free(&heap, mipmaps.memory);
}

// Draws the texture over a new target, after destroying its handle. The caller frees the pixels.
static throng_color *sample(throng_context *context, throng_texture_desc desc, throng_sampler sampler,
                            uint32_t width, uint32_t height, quad shown) {
    const throng_texture texture = throng_texture_create(context, &desc);
    require(texture.id);
    const throng_target target = test_target(context, width, height);
    trg_draw draw = {.bindings.samplers = {sampler}};
    assert_ok(trg_texture_acquire(context, texture, &draw.bindings.textures[0]));
    assert_ok(throng_texture_destroy(context, texture));
    assert_ok(throng_finish(context));
    assert_ok(prepare_quads(context, &shown, 1, &draw));
    assert_ok(trg_record_draw(context, &draw));
    trg_texture_release(context, draw.bindings.textures[0]);
    return test_read(context, target);
}

#define SHOWING(...) ((quad){WHOLE_VIEW, {1, 1, 1, 1}, __VA_ARGS__, .depth = 0})

static void a_texture_of_many_strips_draws_pixel_for_pixel(void **state) {
    (void)state;
    throng_context *context = test_context_with((throng_context_desc){.ring_block_bytes = 64 << 10});
    static throng_color pixels[256][260];
    uint64_t seed = 9;
    for (int i = 0; i < 256 * 260; i++)
        pixels[i / 260][i % 260] =
            (throng_color){test_random(&seed), test_random(&seed), test_random(&seed), 255};
    throng_color *drawn =
        sample(context, (throng_texture_desc){256, 256, pixels, .row_bytes = sizeof *pixels},
               (throng_sampler){0}, 256, 256, SHOWING(UPRIGHT_IMAGE));
    for (int i = 0; i < 256 * 256; i++) {
        const throng_color expected = pixels[i / 256][i % 256];
        assert_color(drawn[i], expected.r, expected.g, expected.b, 255, 2);
    }
    free(drawn);
    assert_int_equal(throng_memory_usage(context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TEXTURES], 0);
    test_context_destroy(context);
}

static void a_shrunken_checkerboard_is_half_as_bright(void **state) {
    (void)state;
    throng_context *context = test_context();
    throng_color pixels[64 * 64];
    for (int i = 0; i < 64 * 64; i++) {
        const uint8_t value = (i + i / 64) % 2 * 255;
        pixels[i] = (throng_color){value, value, value, 255};
    }
    const uint8_t half = linear_to_srgb(0.5);
    for (int content = 0; content < 3; content++) {
        throng_color *drawn = sample(context, (throng_texture_desc){64, 64, pixels, .content = content},
                                     (throng_sampler){0}, 3, 3, SHOWING(UPRIGHT_IMAGE));
        assert_color(drawn[4], half, half, half, 255, 2);
        free(drawn);
    }
    const throng_sampler first_level = {.minify = THRONG_FILTER_NEAREST, .no_mipmaps = true};
    throng_color *drawn = sample(context, (throng_texture_desc){64, 64, .pixels = pixels}, first_level, 3, 3,
                                 SHOWING(UPRIGHT_IMAGE));
    assert_true(drawn[0].r == 0 || drawn[0].r == 255);
    free(drawn);
    test_context_destroy(context);
}

static void wraps_and_filters_follow_the_sampler(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_color pixels[] = {{0, 0, 0, 255}, {255, 0, 0, 255}};
    const char *const expected[] = {
        [THRONG_WRAP_REPEAT] = "010101", [THRONG_WRAP_CLAMP] = "000111", [THRONG_WRAP_MIRROR] = "100110"};
    for (int wrap = 0; wrap < 3; wrap++) {
        throng_color *across = sample(context, (throng_texture_desc){2, 1, .pixels = pixels},
                                      (throng_sampler){.wrap_u = wrap, .magnify = THRONG_FILTER_NEAREST}, 6,
                                      8, SHOWING({-1, 1, 2, 0}));
        throng_color *down = sample(context, (throng_texture_desc){1, 2, .pixels = pixels},
                                    (throng_sampler){.wrap_v = wrap, .magnify = THRONG_FILTER_NEAREST}, 8, 6,
                                    SHOWING({0, 2, 1, -1}));
        for (int i = 0; i < 6; i++) {
            assert_color(across[i], (expected[wrap][i] - '0') * 255, 0, 0, 255, 1);
            assert_color(down[i * 8], (expected[wrap][i] - '0') * 255, 0, 0, 255, 1);
        }
        free(across);
        free(down);
    }
    throng_color *ramp = sample(context, (throng_texture_desc){2, 1, .pixels = pixels}, (throng_sampler){0},
                                8, 8, SHOWING({0.25F, 1, 0.75F, 0}));
    for (int i = 0; i < 8; i++)
        assert_color(ramp[i], linear_to_srgb((i + 0.5) / 8), 0, 0, 255, 2);
    free(ramp);
    test_context_destroy(context);
}

// Stripes 4 pixels wide, squeezed to an eighth along their length: plain mipmapping turns them grey.
static void stripes_stay_sharp_at_a_slant(void **state) {
    (void)state;
    throng_context *context = test_context();
    // Wine passes Mesa's software driver off as a GPU, so the tests turn its anisotropy off there.
    const char *extensions = getenv("MESA_EXTENSION_OVERRIDE");
    if (throng_context_device(context).software || (extensions && strstr(extensions, "anisotropic"))) {
        test_context_destroy(context);
        print_message("skipped, as software devices filter without anisotropy\n");
        skip();
    }
    throng_color pixels[64 * 64];
    for (int i = 0; i < 64 * 64; i++)
        pixels[i] = (throng_color){i / 4 % 2 * 255, 0, 0, 255};
    throng_color *drawn = sample(context, (throng_texture_desc){64, 64, .pixels = pixels},
                                 (throng_sampler){0}, 64, 8, SHOWING(UPRIGHT_IMAGE));
    assert_true(drawn[4 * 64 + 17].r < 100 && drawn[4 * 64 + 21].r > 240);
    free(drawn);
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_the_area_mean_of_the_one_before),
        cmocka_unit_test(visible_colors_fill_every_clear_pixel),
        cmocka_unit_test(bleeding_crosses_the_edge_for_repeating_samplers),
        cmocka_unit_test(a_texture_of_many_strips_draws_pixel_for_pixel),
        cmocka_unit_test(a_shrunken_checkerboard_is_half_as_bright),
        cmocka_unit_test(wraps_and_filters_follow_the_sampler),
        cmocka_unit_test(stripes_stay_sharp_at_a_slant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
