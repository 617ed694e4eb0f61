// Impostors against the meshes that they stand for.
#include <throng/assets.h>
#include <throng/shadows.h>

#include "ball.h"
#include "base/compiler.h"
#include "scene/rig.h"
#include "scene/scene.h"

THRONG_DECLARE_SHADING(normals);

enum {
    SIDE = 192,
    CELL = 24,
    CELLS = SIDE / CELL
};

static test_ball *ball;
static throng_impostor *impostor;

static int bake_once(void **state) {
    (void)state;
    ball = ball_create(0.2F, 0.1F, -0.1F);
    ball->desc.impostor = impostor = ball_bake(&ball->desc);
    return impostor == NULL;
}

static int free_baked(void **state) {
    (void)state;
    ball_free_impostor(impostor);
    free(ball);
    return 0;
}

static throng_camera look(const test_rig *rig, const float eye[3], const float target[3], float fov_degrees) {
    return throng_camera_look(&(throng_look){{eye[0], eye[1], eye[2]},
                                             {target[0], target[1], target[2]},
                                             .aspect = (float)rig->width / (float)rig->height,
                                             .fov_degrees = fov_degrees});
}

// One in each cell of the pixel camera: turned, sheared, stretched, tinted, and about half of them mirrored.
static void add_grid(const test_rig *rig, throng_model model, float size, const float *attribute) {
    uint64_t seed = 7;
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        const uint32_t column = i % CELLS, row = i / CELLS;
        float matrix[16] = {[12] = ((float)column + 0.5F) * CELL, ((float)row + 0.5F) * CELL, -10, 1};
        const uint32_t first = test_random(&seed) % 3;
        for (uint32_t k = 0; k < 9; k++) {
            const bool main_axis = (k / 3 + first) % 3 == k % 3;
            const float sign = test_random(&seed) & 64 ? size : -size;
            matrix[k / 3 * 4 + k % 3] = sign * (main_axis ? 0.8F : test_uniform(&seed, 0, 0.35F));
        }
        const throng_color tint = {255, (uint8_t)(255 - 2 * i), 200, 255};
        const throng_instances one = {1, .matrices = {matrix}, .colors = {&tint}, .attributes = {attribute}};
        assert_ok(throng_scene_add_many(rig->scene, model, &one, NULL));
    }
}

typedef struct difference {
    double area;       // as a share of the meshes'
    double mean, most; // of the blocks' mean colours, in bytes
    double inside;     // the mean over the pixels that both cover
    uint32_t strays;   // pixels that one covers, with none of the other's beside them
} difference;

static bool covers_near(const test_rig *rig, const throng_color *pixels, uint32_t i) {
    for (uint32_t k = 0; k < 9; k++) {
        const uint32_t x = i % rig->width + k % 3 - 1, y = i / rig->width + k / 3 - 1;
        if (x < rig->width && y < rig->height && pixels[y * rig->width + x].a)
            return true;
    }
    return false;
}

static void compare_blocks(const test_rig *rig, const throng_color *meshes, uint32_t block,
                           difference *found) {
    const uint32_t across = rig->width / block, blocks = across * (rig->height / block);
    for (uint32_t i = 0; i < 3 * blocks; i++) {
        double sum = 0;
        for (uint32_t k = 0; k < block * block; k++) {
            const uint32_t at =
                (i / 3 / across * block + k / block) * rig->width + i / 3 % across * block + k % block;
            sum += ((const uint8_t *)&rig->pixels[at])[i % 3] * rig->pixels[at].a / 255.0 -
                   ((const uint8_t *)&meshes[at])[i % 3] * meshes[at].a / 255.0;
        }
        found->mean += fabs(sum) / (block * block) / (3 * blocks);
        found->most = fmax(found->most, fabs(sum) / (block * block));
    }
}

// Leaves the picture with impostors in the rig.
static difference compare(test_rig *rig, const throng_camera *camera, throng_scene_options options,
                          uint32_t block) {
    options.lod_off = true;
    assert_ok(throng_scene_set_options(rig->scene, &options));
    rig_render(rig, camera);
    throng_color *meshes = rig_keep(rig);
    options.lod_off = false;
    assert_ok(throng_scene_set_options(rig->scene, &options));
    rig_render(rig, camera);
    difference found = {0};
    double area = 0, both = 0;
    for (uint32_t i = 0; i < rig->width * rig->height; i++) {
        const throng_color a = rig->pixels[i], b = meshes[i];
        area += b.a;
        found.area += a.a - b.a;
        found.strays += (a.a && !covers_near(rig, meshes, i)) || (b.a && !covers_near(rig, rig->pixels, i));
        if (a.a == 255 && b.a == 255) {
            both += 3;
            found.inside += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
        }
    }
    assert_true(area > 255 * 100);
    found.area /= area;
    found.inside /= both;
    compare_blocks(rig, meshes, block, &found);
    free(meshes);
    return found;
}

static void assert_alike(const test_rig *rig, difference found) {
    assert_int_equal(rig->stats.triangles, 2 * CELLS * CELLS);
    assert_int_equal(rig->stats.visible, CELLS * CELLS);
    assert_near(found.area, 0, 0.03);
    assert_near(found.inside, 0, 6);
    assert_near(found.most, 0, 3);
    assert_int_equal(found.strays, 0);
}

static void it_is_lit_tinted_and_fogged_like_the_mesh_under_any_matrix(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    add_grid(&rig, throng_model_create(rig.context, &ball->desc), 5.5F, NULL);
    throng_light light = throng_light_default();
    light.fog_distance = 900;
    assert_ok(throng_scene_set_light(rig.scene, &light));
    const throng_camera flat = rig_pixel_camera(&rig);
    FOR_EACH_CULL_MODE (mode)
        assert_alike(&rig, compare(&rig, &flat, (throng_scene_options){mode}, CELL));
    const float eyes[][3] = {{96, 96, 1700}, {-700, 900, 1300}, {600, -650, -1500}};
    for (size_t i = 0; i < TRG_COUNT(eyes); i++) {
        const throng_camera camera = look(&rig, eyes[i], (float[]){96, 96, -10}, 10);
        assert_alike(&rig, compare(&rig, &camera, (throng_scene_options){0}, CELL));
    }
    rig_close(&rig);
}

static void custom_shading_gets_its_normals_and_attributes(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    throng_scene_destroy(rig.scene);
    rig.scene = throng_scene_create(rig.context, &(throng_scene_options){.attribute_bytes = sizeof(float)});
    const throng_model model = throng_model_create(rig.context, &ball->desc);
    const throng_shading shading = throng_shading_create(rig.context, &(throng_shading_desc){&normals});
    assert_ok(throng_model_set_shading(rig.context, model, shading));
    add_grid(&rig, model, 5.5F, &(float){0.5F});
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_alike(&rig, compare(&rig, &camera, (throng_scene_options){0}, CELL));
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        assert_true(rig.pixels[i].b <= srgb_byte(0.5) + 1);
    rig_close(&rig);
}

static void multisampled_edges_are_smooth(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    rig.target = throng_target_create(rig.context, &(throng_target_desc){SIDE, SIDE, .samples = 4});
    assert_ok(throng_target_use(rig.context, rig.target, NULL));
    add_grid(&rig, throng_model_create(rig.context, &ball->desc), 5.5F, NULL);
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_alike(&rig, compare(&rig, &camera, (throng_scene_options){0}, CELL));
    uint32_t partial = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        partial += rig.pixels[i].a > 0 && rig.pixels[i].a < 255;
    assert_true(partial > 4 * CELLS * CELLS);
    rig_close(&rig);
}

static void fading_into_it_leaves_no_holes(void **state) {
    (void)state;
    test_rig rig = rig_open(32, 32);
    const throng_model model = throng_model_create(rig.context, &ball->desc);
    const throng_instance one = throng_scene_add(rig.scene, model, NULL);
    const throng_camera camera = rig_pixel_camera(&rig);
    uint32_t fading = 0;
    for (int step = 0; step < 12; step++) {
        const float size = (1.05F - 0.02F * (float)step) / impostor->error;
        const throng_transform place = {{16 - 0.2F * size, 16 - 0.1F * size, -10},
                                        .scale = {size, size, size}};
        assert_ok(throng_scene_set_transform(rig.scene, one, &place));
        rig_render(&rig, &camera);
        fading += rig.stats.triangles == 16 * 32 * 2 + 2;
        for (uint32_t y = 0; y < 32; y++)
            for (uint32_t x = 0; x < 32; x++)
                if (hypot(x - 15.5, y - 15.5) < size - 1)
                    assert_int_equal(rig_pixel(&rig, x, y).a, 255);
    }
    assert_in_range(fading, 3, 9);
    assert_int_equal(rig.stats.triangles, 2);
    rig_close(&rig);
}

// More than one hardware instance's worth, each smaller than a pixel.
static void a_crowd_of_specks_keeps_its_area_and_its_colour(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_model model = throng_model_create(rig.context, &ball->desc);
    uint64_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        throng_transform place = {{test_uniform(&seed, 1, SIDE - 1), test_uniform(&seed, 1, SIDE - 1), -10},
                                  .scale = {0.4F, 0.4F, 0.4F}};
        for (int k = 0; k < 4; k++)
            place.rotation[k] = test_uniform(&seed, -1, 1);
        assert_true(throng_scene_add(rig.scene, model, &place).id);
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_int_equal(rig.stats.triangles, 40000);
    const double field = (SIDE - 2) * (SIDE - 2),
                 expected = field * (1 - exp(-20000 * 3.14159 * 0.16 / field));
    assert_near(rig_covered(&rig) / expected, 1, 0.03);
    double green = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        green += pow((rig.pixels[i].g / 255.0 + 0.055) / 1.055, 2.4) * (rig.pixels[i].a > 0);
    assert_near(green / rig_covered(&rig), 0.5, 0.015);
    rig_close(&rig);
}

static void compute_draws_a_deep_crowd_as_the_rasteriser_does(void **state) {
    (void)state;
    test_rig rig = rig_open(61, 47);
    rig_use_pages(&rig, 8192);
    const throng_model model = throng_model_create(rig.context, &ball->desc);
    uint64_t seed = 5;
    for (int i = 0; i < 20000; i++) {
        const throng_transform place = {
            {test_uniform(&seed, -50, 50), test_uniform(&seed, -30, 30), test_uniform(&seed, -900, -50)},
            {test_uniform(&seed, -1, 1), 1, 0, test_uniform(&seed, -1, 1)},
            {i % 5 ? 1.0F : -1.5F, 1, 1}};
        assert_ok(throng_scene_set_color(rig.scene, throng_scene_add(rig.scene, model, &place),
                                         (throng_color){255, (uint8_t)i, 255, 255}));
    }
    rig.scene->least_for_raster.cards = 0;
    assert_ok(
        throng_scene_set_shadows(rig.scene, &(throng_shadows){.cascades = 1, .size = 64, .distance = 200}));
    for (int frame = 0; frame < 2; frame++) {
        const throng_camera camera = look(&rig, (float[]){(float)frame, 0, 0}, (float[]){0, 0, -99}, 15);
        throng_scene_options options = {
            .shadows = frame == 1, .occlusion_off = true, .compute_raster_off = true};
        assert_ok(throng_scene_set_options(rig.scene, &options));
        rig_render(&rig, &camera);
        assert_true(test_has_pass(&rig.stats, "impostors") && !test_has_pass(&rig.stats, "small"));
        throng_color *expected = rig_keep(&rig);
        options.compute_raster_off = false;
        assert_ok(throng_scene_set_options(rig.scene, &options));
        rig_render(&rig, &camera);
        assert_true(!test_has_pass(&rig.stats, "impostors") && rig_covered(&rig) > 61 * 47 / 2);
        // A rasteriser snaps the corners, so some pixels read the next texel.
        assert_true(rig_differences(&rig, expected, 4) < rig_covered(&rig) / 100);
        free(expected);

        expected = rig_keep(&rig);
        options.occlusion_off = false;
        assert_ok(throng_scene_set_options(rig.scene, &options));
        rig_render(&rig, &camera);
        assert_true(test_has_pass(&rig.stats, "occlusion"));
        assert_int_equal(rig_differences(&rig, expected, 0), 0);
        free(expected);
    }
    rig_close(&rig);
}

static void the_ground_does_not_swallow_it(void **state) {
    (void)state;
    test_rig rig = rig_open(64, 64);
    throng_material black = throng_material_default();
    memset(black.base_color, 0, 3 * sizeof(float));
    throng_scene_add(rig.scene, rig_model(&rig, rig_square(), &black),
                     &(throng_transform){{0, -0.001F, 0}, {-1, 0, 0, 1}, {500, 500, 500}});
    test_ball *dome = ball_create(0, 0, 0);
    dome->mesh.index_count /= 2;
    dome->mesh.colors.data = NULL;
    const throng_model model = throng_model_generate(rig.context, &dome->desc);
    free(dome);
    for (int i = -2; i <= 2; i++)
        throng_scene_add(rig.scene, model,
                         &(throng_transform){{2.5F * (float)i, 0, 0.77F * (float)i}, {0, (float)i, 0, 1.3F}});
    for (int step = 0; step < 5; step++) {
        const float angle = 0.15F + 0.35F * (float)step, eye[3] = {0, 400 * sinf(angle), 400 * cosf(angle)};
        // A distant near plane, as under Wine depth has only 24 bits' precision.
        const throng_camera camera = throng_camera_look(
            &(throng_look){{eye[0], eye[1], eye[2]}, .aspect = 1, .fov_degrees = 2, .near_plane = 50});
        assert_near(compare(&rig, &camera, (throng_scene_options){.unlit = true}, 64).most, 0, 1);
        assert_int_equal(rig.stats.triangles, 12);
    }
    rig_close(&rig);
}

// Occlusion culling relies on it. Magnified, the corners of the picture's pixels stand out of the mesh's
// sphere.
static void it_stays_inside_the_sphere_that_culling_tests(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_model handle = throng_model_create(rig.context, &ball->desc);
    trg_model *model;
    assert_ok(trg_library_get(trg_library_of(rig.context), handle, &model));
    assert_true(model->radius < 1.35);
    assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.lod_pixels = 50}));
    throng_scene_add(rig.scene, handle, NULL);
    uint64_t seed = 4;
    for (int trial = 0; trial < 12; trial++) {
        throng_look from = {.aspect = 1, .ortho_height = 3};
        for (int k = 0; k < 3; k++) {
            from.target[k] = model->centre[k];
            from.eye[k] = test_uniform(&seed, -50, 50);
        }
        const throng_camera camera = throng_camera_look(&from);
        rig_render(&rig, &camera);
        assert_int_equal(rig.stats.triangles, 2);
        assert_near(rig_covered(&rig) * 9.0 / (SIDE * SIDE), 3.14159, 0.12);
        for (uint32_t y = 0; y < SIDE; y++)
            for (uint32_t x = 0; x < SIDE; x++)
                if (rig_pixel(&rig, x, y).a)
                    assert_true(hypot(x - 95.5, y - 95.5) * 3 / SIDE <= model->radius);
    }
    rig_close(&rig);
}

static throng_model_info info_of(throng_context *context, throng_model model) {
    throng_model_info info;
    assert_ok(throng_model_get_info(context, model, &info));
    return info;
}

static void past_the_budget_models_get_none(void **state) {
    (void)state;
    throng_context *context = test_context_with((throng_context_desc){.impostor_bytes = 3 << 20});
    const throng_model first = throng_model_create(context, &ball->desc);
    assert_near(info_of(context, first).impostor_error, impostor->error, 0);
    assert_near((double)info_of(context, first).impostor_bytes, 512 * 512 * (4 + 4 * 4.0 / 3 + 1), 20000);
    const throng_model second = throng_model_create(context, &ball->desc);
    assert_near(info_of(context, second).impostor_error, 0, 0);
    assert_int_equal(info_of(context, second).impostor_bytes, 0);
    assert_ok(throng_model_destroy(context, first));
    throng_model_desc plain = ball->desc;
    plain.impostor = NULL;
    assert_true(info_of(context, throng_model_generate(context, &plain)).impostor_error > 0);
    test_context_destroy(context);
}

static void a_bad_impostor_is_refused_with_the_cause(void **state) {
    (void)state;
    throng_context *context = test_context();
    throng_impostor bad[] = {*impostor, *impostor, *impostor, *impostor, *impostor};
    const char *const words[] = {"views is 33", "view_pixels is 24", "images", "radius", "error holds 0"};
    bad[0].views = 33;
    bad[1].view_pixels = 24;
    bad[2].surface = NULL;
    bad[3].radius = NAN;
    bad[4].error = 0;
    throng_model_desc desc = ball->desc;
    for (size_t i = 0; i < TRG_COUNT(bad); i++) {
        desc.impostor = &bad[i];
        assert_int_equal(throng_model_create(context, &desc).id, 0);
        assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, words[i]);
    }
    test_context_destroy(context);
}

static void a_far_wood_looks_like_its_meshes(void **state) {
    (void)state;
    const char *path = test_corpus("gltf/masked-trees/scene.gltf");
    test_rig rig = rig_open(192, 144);
    const throng_model tree = throng_model_load(rig.context, path, NULL);
    assert_true(info_of(rig.context, tree).impostor_error > 0);
    uint64_t seed = 9;
    for (int i = 0; i < 80; i++)
        throng_scene_add(
            rig.scene, tree,
            &(throng_transform){{test_uniform(&seed, -5000, 5000), 0, test_uniform(&seed, -5000, 5000)},
                                {0, test_uniform(&seed, -2, 2), 0, 1}});
    const float eyes[][3] = {{0, 6000, 13000}, {1, 14000, 500}};
    for (size_t i = 0; i < TRG_COUNT(eyes); i++) {
        const throng_camera camera = look(&rig, eyes[i], (float[3]){0}, 50);
        const difference found = compare(&rig, &camera, (throng_scene_options){0}, 8);
        assert_near(found.area, 0, 0.08);
        assert_near(found.mean, 0, 3);
    }
    // One of its materials is blended, which must not count the impostors again.
    const throng_camera far_off = look(&rig, (float[]){0, 0, 90000}, (float[3]){0}, 50);
    rig_render(&rig, &far_off);
    assert_int_equal(rig.stats.visible, 80);
    assert_int_equal(rig.stats.triangles, 160);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_lit_tinted_and_fogged_like_the_mesh_under_any_matrix),
        cmocka_unit_test(custom_shading_gets_its_normals_and_attributes),
        cmocka_unit_test(multisampled_edges_are_smooth),
        cmocka_unit_test(fading_into_it_leaves_no_holes),
        cmocka_unit_test(a_crowd_of_specks_keeps_its_area_and_its_colour),
        cmocka_unit_test(compute_draws_a_deep_crowd_as_the_rasteriser_does),
        cmocka_unit_test(the_ground_does_not_swallow_it),
        cmocka_unit_test(it_stays_inside_the_sphere_that_culling_tests),
        cmocka_unit_test(past_the_budget_models_get_none),
        cmocka_unit_test(a_bad_impostor_is_refused_with_the_cause),
        cmocka_unit_test(a_far_wood_looks_like_its_meshes),
    };
    return cmocka_run_group_tests(tests, bake_once, free_baked);
}
