// Levels of skinned models hold their error and their area in every pose.
#include "assets/gltf/flatten.h"
#include "assets/impostor.h"
#include "posing.h"
#include "scene/model_check.h"

static trg_levels *generate(trg_heap *heap, const figure *walker, bool quick) {
    trg_levels *levels = NULL;
    const trg_level_source source = {&walker->mesh, 1, &walker->material, 1, NULL, quick, &walker->skin};
    assert_ok(trg_levels_generate(heap, &source, &levels, NULL));
    return levels;
}

static const throng_level *level_within(const throng_model_desc *model, double error) {
    uint32_t level = model->level_count - 1;
    while (level > 0 && model->levels[level].error > error)
        level--;
    return &model->levels[level];
}

// Levels of over `most_triangles` take too long to compare. Area may change by a square whose side is the
// error.
static void check_pose(const throng_model_desc *model, const float *pose, uint32_t most_triangles,
                       int steps) {
    posed_model *posed = pose_model(model, pose);
    const viewpoint from = {.model = &posed->model, .side = 64};
    const double area = look_everywhere(&from, 0).area;
    for (uint32_t i = 1; i < model->level_count; i++) {
        if (count_triangles(&model->levels[i]) > most_triangles)
            continue;
        const double error = model->levels[i].error;
        assert_near(brute_force_distance(&posed->levels[0], &posed->levels[i], steps), 0, 1.1 * error);
        assert_near(look_everywhere(&from, i).area, area, 0.06 * area + error * error);
    }
    free_posed(posed);
}

// The mean cosine between the normals and their faces.
static double normal_agreement(const throng_level *level) {
    double sum = 0;
    for (const throng_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++)
        for (uint32_t corner = 0; corner < mesh->index_count; corner += 3) {
            const uint32_t *indices = (const uint32_t *)mesh->indices + corner;
            const float *a = trg_element(mesh->positions, indices[0], 12),
                        *b = trg_element(mesh->positions, indices[1], 12),
                        *c = trg_element(mesh->positions, indices[2], 12),
                        *normal = trg_element(mesh->normals, indices[0], 12);
            double along = 0, span = 1e-30, length = 1e-30;
            for (int i = 0; i < 3; i++) {
                const int j = (i + 1) % 3, k = (i + 2) % 3;
                const double part = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
                along += part * normal[i];
                span += part * part;
                length += normal[i] * normal[i];
            }
            sum += along / sqrt(span * length);
        }
    return sum / count_triangles(level);
}

static void a_figure_walks_at_every_level(void **state) {
    (void)state;
    trg_heap heap = {0};
    figure *walker = build_figure(0.8);
    trg_levels *levels = generate(&heap, walker, false);
    const throng_model_desc model = trg_levels_model(levels);
    assert_sound_chain(&model);
    float between[FIGURE_JOINTS][16];
    for (int i = 0; i < FIGURE_JOINTS * 16; i++)
        between[i / 16][i % 16] = (walker->poses[4][i / 16][i % 16] + walker->poses[5][i / 16][i % 16]) / 2;
    const float *poses[] = {walker->rest[0], walker->poses[2][0], walker->poses[9][0], between[0]};
    for (size_t i = 0; i < TRG_COUNT(poses); i++)
        check_pose(&model, poses[i], 200, 2);
    // The feet get over 1.3 apart, so legs that were joined could not come this close.
    assert_in_range(count_triangles(level_within(&model, 0.1)), 12, 100);
    assert_in_range(count_triangles(level_within(&model, 0.4)), 4, 30);
    assert_true(mean_influences(&model.levels[1]) > 1.05);
    assert_true(mean_influences(level_within(&model, 0.4)) < 1.2);
    posed_model *posed = pose_model(&model, walker->poses[2][0]);
    assert_true(normal_agreement(level_within(&posed->model, 0.05)) > 0.6);
    free_posed(posed);
    trg_levels_free(&heap, levels);
    assert_int_equal(heap.bytes, 0);
    free(walker);
}

// More poses than the levels are fitted to, and no two alike.
static void the_error_holds_in_every_pose_of_a_clip(void **state) {
    (void)state;
    trg_heap heap = {0};
    figure *walker = build_figure(1.5);
    trg_levels *levels = generate(&heap, walker, true);
    const throng_model_desc model = trg_levels_model(levels);
    assert_in_range(count_triangles(&model.levels[model.level_count - 1]), 2, 40);
    for (int i = 0; i < FIGURE_POSES - 1; i++)
        check_pose(&model, walker->poses[i][0], 40, 1);
    trg_levels_free(&heap, levels);
    free(walker);
}

static void a_part_that_is_scaled_away_at_rest_is_kept(void **state) {
    (void)state;
    trg_heap heap = {0};
    figure *walker = build_figure(0.3);
    memset(walker->rest[0], 0, 15 * sizeof(float));
    walker->clip.pose_count = 3;
    trg_levels *levels = generate(&heap, walker, true);
    const throng_model_desc model = trg_levels_model(levels);
    assert_sound_chain(&model);
    assert_in_range(count_triangles(level_within(&model, 0.2)), 6, 200);
    check_pose(&model, walker->poses[1][0], 200, 2);
    trg_levels_free(&heap, levels);
    free(walker);
}

static void a_given_level_is_measured_in_poses(void **state) {
    (void)state;
    trg_heap heap = {0};
    figure *walker = build_figure(0.8);
    throng_mesh stiff = walker->mesh;
    stiff.joints = stiff.weights = (throng_array){0};
    const throng_level fine = {&walker->mesh, 1}, coarse = {&stiff, 1};
    float measured = 0;
    walker->clip = (throng_clip){"stride", 1, walker->times, walker->poses[3][0]};
    assert_ok(trg_level_measure(&heap, &fine, &coarse, &walker->skin, &measured, NULL));
    // The foot that swings back has its thigh at 0.8 radians and its shin at 1.2.
    assert_near(measured, (sin(0.8) + sin(1.2)) / 2, 0.1);
    walker->clip.refusal = "it needs morph targets";
    assert_ok(trg_level_measure(&heap, &fine, &coarse, &walker->skin, &measured, NULL));
    assert_near(measured, 0, 1e-4);
    free(walker);
}

// 0 without an impostor.
static double impostor_error(const figure *walker) {
    trg_heap heap = {0};
    const throng_level level = {&walker->mesh, 1};
    throng_impostor *impostor = NULL;
    assert_ok(trg_impostor_bake(&heap, &(throng_model_desc){&level, 1, .skin = &walker->skin}, NULL, 0,
                                &impostor, NULL));
    const double error = impostor ? impostor->error : 0;
    if (impostor) {
        assert_near(impostor->center[1], 1, 1e-4);
        assert_near(impostor->radius, hypot(1, 0.2), 1e-3);
    }
    trg_free(&heap, impostor);
    assert_int_equal(heap.bytes, 0);
    return error;
}

static void an_impostor_counts_the_motion_that_it_lacks(void **state) {
    (void)state;
    figure *walker = build_figure(0.8);
    assert_near(impostor_error(walker), 0, 0);
    walker->skin.clip_count = 0;
    const double still = impostor_error(walker);
    assert_true(still > 0);
    memcpy(walker->poses[0], walker->rest, sizeof walker->rest);
    walker->poses[0][2][14] += 0.05F;
    walker->clip.pose_count = walker->skin.clip_count = 1;
    assert_near(impostor_error(walker), still + 0.05, 1e-4);
    free(walker);
}

static void extreme_matrices_give_valid_levels(void **state) {
    (void)state;
    static const float factors[] = {0, -1, 1e-20F, 1e-6F, 1e4F, 1e12F};
    uint64_t seed = 6;
    for (int round = 0; round < 12; round++) {
        figure *walker = build_figure(0.8);
        walker->mesh.index_count = 192;
        walker->mesh.indices = walker->indices + FIGURE_CORNERS / 2 - 96;
        walker->clip.pose_count = 2;
        for (int change = 0; change < 3; change++) {
            float(*pose)[16] = test_random(&seed) % 2 ? walker->rest : walker->poses[change % 2];
            float *matrix = pose[1 + test_random(&seed) % 2];
            const float factor = factors[test_random(&seed) % TRG_COUNT(factors)];
            for (uint32_t i = 0, end = 4 + test_random(&seed) % 12; i < end; i++)
                matrix[i] = fminf(fmaxf(matrix[i] * factor, -1e14F), 1e14F);
        }
        const throng_model_desc given = {&(throng_level){&walker->mesh, 1}, 1, .skin = &walker->skin};
        if (trg_model_check(&given, NULL) == THRONG_OK) {
            trg_heap heap = {0};
            trg_levels *levels = generate(&heap, walker, round % 8 != 7);
            const throng_model_desc model = trg_levels_model(levels);
            assert_sound_chain(&model);
            trg_levels_free(&heap, levels);
        }
        free(walker);
    }
}

static void running_out_of_memory_frees_everything(void **state) {
    (void)state;
    figure *walker = build_figure(0.8);
    walker->mesh.index_count = 96;
    walker->mesh.indices = walker->indices + FIGURE_CORNERS / 2;
    walker->clip.pose_count = 1;
    const trg_level_source source = {&walker->mesh, 1, &walker->material, 1, NULL, true, &walker->skin};
    throng_result result = THRONG_ERROR_OUT_OF_MEMORY;
    for (size_t call = 1; result != THRONG_OK; call += 1 + call / 40) {
        test_allocator allocator = {.fail_at = call};
        trg_heap heap = {.allocator = test_allocator_hooks(&allocator)};
        trg_levels *levels = NULL;
        result = trg_levels_generate(&heap, &source, &levels, NULL);
        assert_int_equal(result, allocator.calls >= call ? THRONG_ERROR_OUT_OF_MEMORY : THRONG_OK);
        trg_levels_free(&heap, levels);
        assert_int_equal(allocator.live_bytes, 0);
    }
    free(walker);
}

// 316 x 316 figures, 0.75 of their size apart, from 3 sizes above the middle of an edge, at 1920 x 1080 and
// 60 degrees.
static double triangles_in_crowd(const throng_model_desc *model, double size) {
    const double focal = 540 / tan(acos(-1) / 6);
    double triangles = 0;
    for (int row = 0; row < 316; row++)
        for (int column = 0; column < 316; column++) {
            const double x = 0.75 * (column - 157.5), z = 0.75 * row;
            if (fabs(x) < 1 + z * 960 / focal && z > 3)
                triangles += count_triangles(level_within(model, size * hypot(hypot(x, z), 2.5) / focal));
        }
    return triangles;
}

static void a_crowd_of_people_is_cheap(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    print_message("skipped: it takes too long with sanitizers\n");
    skip();
#endif
    trg_heap heap = {0};
    trg_gltf gltf;
    trg_flat_model flat;
    assert_ok(trg_gltf_read(&heap, &(trg_gltf_source){.path = test_corpus("gltf/mannequiny/mannequiny.glb")},
                            &gltf, NULL));
    assert_ok(trg_gltf_flatten_animated(&gltf, &flat, NULL));
    throng_material materials[3];
    require(flat.material_count <= 3 && flat.skin);
    for (uint32_t m = 0; m < flat.material_count; m++)
        materials[m] = gltf.materials[flat.materials[m]].values;
    const trg_level_source source = {flat.levels[0].meshes, flat.levels[0].mesh_count, materials,
                                     flat.material_count, .skin = flat.skin};
    trg_levels *levels = NULL;
    assert_ok(trg_levels_generate(&heap, &source, &levels, NULL));
    const throng_model_desc model = trg_levels_model(levels);
    assert_sound_chain(&model);
    assert_near(triangles_in_crowd(&model, trg_flat_model_size(&flat)), 0, 4e6);
    const throng_clip *clip = &flat.skin->clips[flat.skin->clip_count / 2];
    check_pose(&model, clip->poses + (size_t)(clip->pose_count / 3) * flat.skin->joint_count * 16, 30, 1);
    trg_levels_free(&heap, levels);
    trg_flat_model_free(&flat);
    trg_gltf_free(&gltf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_walks_at_every_level),
        cmocka_unit_test(the_error_holds_in_every_pose_of_a_clip),
        cmocka_unit_test(a_part_that_is_scaled_away_at_rest_is_kept),
        cmocka_unit_test(a_given_level_is_measured_in_poses),
        cmocka_unit_test(an_impostor_counts_the_motion_that_it_lacks),
        cmocka_unit_test(extreme_matrices_give_valid_levels),
        cmocka_unit_test(running_out_of_memory_frees_everything),
        cmocka_unit_test(a_crowd_of_people_is_cheap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
