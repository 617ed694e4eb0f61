// Animated instances look like meshes that were posed on the CPU.
#include <throng/shadows.h>

#include "puppet.h"
#include "scene/crowd/pose.h"
#include "scene/scene.h"

THRONG_DECLARE_SHADING(swollen);

static void set_time(theatre *stage, double seconds) {
    assert_ok(throng_scene_set_time(stage->rig.scene, seconds));
}

static void play(theatre *stage, throng_instance instance, throng_animation animation) {
    assert_ok(throng_scene_play(stage->rig.scene, instance, &animation));
}

// On the GPU, and in the joints that queries use.
static void check_cast(theatre *stage, const throng_instance cast[CAST], const posture poses[CAST]) {
    const throng_scene *scene = stage->rig.scene;
    trg_model *model;
    assert_ok(trg_model_find(stage->rig.context, stage->model, &model));
    for (uint32_t i = 0; i < CAST; i++) {
        trg_affine joints[PUPPET_JOINTS];
        double expected[16];
        trg_crowd_pose(scene, trg_store_place(&scene->store, cast[i]), model->skin, joints);
        puppet_joint(stage->figure, poses[i], PUPPET_JOINTS - 1, expected);
        for (int k = 0; k < 12; k++)
            assert_near(joints[PUPPET_JOINTS - 1].rows[k % 3][k / 3], expected[k / 3 * 4 + k % 3], 1e-3);
    }
    assert_postures(stage, poses);
}

static void each_instance_has_its_own_phase_and_speed_at_any_time(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    throng_instance cast[CAST];
    theatre_fill(&stage, cast);
    struct {
        float speed, phase;
        uint32_t clip;
    } parts[CAST];
    uint64_t seed = 5;
    for (uint32_t i = 0; i < CAST; i++) {
        parts[i].clip = i == 9 ? STAND : i % 4 == 3 ? STEP : WAVE;
        parts[i].phase = i == 0 ? 0 : test_uniform(&seed, -2, 2);
        parts[i].speed = i < 2 ? 1 - (float)i : test_uniform(&seed, -3, 3);
    }
    set_time(&stage, -3);
    const throng_animations all = {CAST, .clips = {&parts->clip, sizeof *parts},
                                   .phases = {&parts->phase, sizeof *parts},
                                   .speeds = {&parts->speed, sizeof *parts}};
    assert_ok(throng_scene_play_many(stage.rig.scene, (throng_array){cast}, &all));
    // At 0 the first has just looped. The later times are a week and four months on.
    const double times[] = {-3, 0, 0.328125, 604800.015625, 1e7 + 0.25, -77.75};
    for (int round = 0; round < 6; round++) {
        posture poses[CAST];
        for (uint32_t i = 0; i < CAST; i++) {
            const double length = parts[i].clip == WAVE ? 1.5 : 1;
            poses[i] = (posture){
                parts[i].clip, looped(parts[i].phase * length + parts[i].speed * (times[round] + 3), length)};
        }
        set_time(&stage, times[round]);
        assert_ok(throng_scene_set_options(stage.rig.scene, &(throng_scene_options){.cull = round % 3}));
        check_cast(&stage, cast, poses);
    }
    theatre_close(&stage);
}

static void clips_stop_blend_and_change_speed(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_MASK);
    throng_scene *scene = stage.rig.scene;
    throng_instance cast[CAST];
    theatre_fill(&stage, cast);
    const double start = 1.8e9;
    set_time(&stage, start - 0.25);
    for (uint32_t i = 1; i < CAST; i++)
        assert_ok(throng_scene_play(scene, cast[i], NULL));
    play(&stage, cast[10], (throng_animation){STEP, .blend_seconds = 0.3F});
    play(&stage, cast[11], (throng_animation){STEP, .blend_seconds = 5});
    play(&stage, cast[12], (throng_animation){STEP, .blend_seconds = 2});
    play(&stage, cast[13], (throng_animation){.speed = 40, .once = true});
    play(&stage, cast[14], (throng_animation){.paused = true, .phase = 0.5F});
    set_time(&stage, start);
    play(&stage, cast[0], (throng_animation){WAVE, .blend_seconds = 1});
    play(&stage, cast[1], (throng_animation){.once = true});
    play(&stage, cast[2], (throng_animation){.speed = -1, .once = true});
    play(&stage, cast[3], (throng_animation){.phase = 0.2F, .speed = 3, .paused = true});
    play(&stage, cast[4], (throng_animation){STEP});
    play(&stage, cast[5], (throng_animation){THRONG_REST_POSE, .blend_seconds = 1});
    play(&stage, cast[6], (throng_animation){STAND, .blend_seconds = 1});
    assert_ok(throng_scene_set_speed(scene, cast[7], 0));
    assert_ok(throng_scene_set_speed(scene, cast[8], -0.7F));
    play(&stage, cast[9], (throng_animation){STEP, .once = true, .blend_seconds = 1});
    play(&stage, cast[10], (throng_animation){STAND, .blend_seconds = 1});
    play(&stage, cast[11], (throng_animation){STAND, .blend_seconds = 1});
    assert_ok(throng_scene_set_speed_many(scene, (throng_array){cast + 12}, 3,
                                          (throng_array){(float[]){2, -1, 1}}));
    const double times[] = {0, 0.390625, 0.4, 0.875, 4.125};
    for (int round = 0; round < 5; round++) {
        const double t = times[round], share = fmax(1 - t, 0), wave = looped(t + 0.25, 1.5);
        const double step = looped(t, 1) + 1e-7; // past the float that stands for 0.4
        const posture poses[CAST] = {{WAVE, looped(t, 1.5), THRONG_REST_POSE, 0, share},
                                     {WAVE, t},
                                     {WAVE, fmax(1.5 - t, 0)},
                                     {WAVE, 0.3},
                                     {STEP, step},
                                     {THRONG_REST_POSE, 0, WAVE, wave, share},
                                     {STAND, 0, WAVE, wave, share},
                                     {WAVE, 0.25},
                                     {WAVE, looped(0.25 - 0.7 * t, 1.5)},
                                     {STEP, t + 1e-7, WAVE, wave, share},
                                     {STAND, 0, STEP, looped(t + 0.25, 1), share},
                                     {STAND, 0, WAVE, wave, share},
                                     {STEP, looped(0.25 + 2 * t, 1), WAVE, wave, fmax(1 - (t + 0.25) / 2, 0)},
                                     {WAVE, fmax(1.5 - t, 0)},
                                     {WAVE, looped(0.75 + t, 1.5)},
                                     {WAVE, wave}};
        set_time(&stage, start + t);
        check_cast(&stage, cast, poses);
    }
    theatre_close(&stage);
}

static void a_limb_that_alone_reaches_into_view_is_drawn(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    const throng_transform outside = {{-150, 50, -40}, .scale = {10, 10, 1}};
    const throng_instance instance = throng_scene_add(stage.rig.scene, stage.model, &outside);
    rig_render(&stage.rig, &stage.camera);
    assert_int_equal(rig_covered(&stage.rig), 0);
    play(&stage, instance, (throng_animation){REACH, .once = true});
    set_time(&stage, 3);
    FOR_EACH_CULL_MODE (mode) {
        assert_ok(throng_scene_set_options(stage.rig.scene, &(throng_scene_options){.cull = mode}));
        theatre_add_copy(&stage, stage.figure, (posture){REACH, 2}, &outside);
        assert_like_copies(&stage);
    }
    theatre_close(&stage);
}

static void coarser_levels_have_their_own_weights(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    puppet *coarse = puppet_make(2);
    memcpy(coarse->poses, stage.figure->poses, sizeof coarse->poses);
    coarse->material = stage.figure->material;
    coarse->mesh.index_count = 48;
    const throng_level levels[] = {stage.figure->level, {&coarse->mesh, 1, .distance = 400}};
    coarse->desc.levels = levels;
    coarse->desc.level_count = 2;
    const throng_model model = throng_model_create(stage.rig.context, &coarse->desc);
    throng_transform places[] = {theatre_place(0), theatre_place(CAST - 1)};
    places[0].position[2] = -500;
    for (int i = 0; i < 2; i++) {
        play(&stage, throng_scene_add(stage.rig.scene, model, &places[i]), (throng_animation){.phase = 0.2F});
        theatre_add_copy(&stage, i ? stage.figure : coarse, (posture){WAVE, 0.3}, &places[i]);
    }
    assert_like_copies(&stage);
    assert_int_equal(stage.rig.stats.triangles, 24 + 16);
    free(coarse);
    theatre_close(&stage);
}

static void joints_that_mirror_keep_normals_right(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    for (int joint = 0; joint < PUPPET_JOINTS; joint++)
        stage.figure->poses[0][joint][10] *= -1;
    const throng_transform place = {{56, 56}, .scale = {20, 20, 5}};
    throng_scene_add(stage.rig.scene, throng_model_create(stage.rig.context, &stage.figure->desc), &place);
    theatre_add_copy(&stage, stage.figure, AT_REST, &place);
    assert_like_copies(&stage);
    theatre_close(&stage);
}

// Two skins and a plain model share the pages, and the blended queue.
static void check_mixed_cast(theatre *stage) {
    throng_context *context = stage->rig.context;
    puppet *other = puppet_make(3);
    other->material = stage->figure->material;
    const throng_model models[] = {stage->model, throng_model_create(context, &other->desc),
                                   rig_model(&stage->rig, rig_gem(), &other->material)};
    for (uint32_t i = 0; i < CAST; i++) {
        const throng_transform place = theatre_place(i);
        const uint32_t kind = i / 2 % 3;
        assert_ok(throng_model_set_shading(context, models[kind], stage->shading));
        const throng_instance instance = throng_scene_add(stage->rig.scene, models[kind], &place);
        if (kind < 2) {
            play(stage, instance, (throng_animation){STEP});
            play(stage, instance,
                 (throng_animation){.phase = (float)i / 32, .blend_seconds = (float)(i % 2)});
        }
    }
    FOR_EACH_CULL_MODE (mode) {
        const double t = 0.25 * mode;
        for (uint32_t i = 0; i < CAST; i++) {
            const throng_transform place = theatre_place(i);
            const posture pose = {WAVE, 1.5 * i / 32 + t, STEP, t, i % 2 * (1 - t)};
            if (i / 2 % 3 == 2)
                throng_scene_add(stage->copies, models[2], &place);
            else
                theatre_add_copy(stage, i / 2 % 3 ? other : stage->figure, pose, &place);
        }
        set_time(stage, t);
        assert_ok(throng_scene_set_options(stage->rig.scene, &(throng_scene_options){.cull = mode}));
        assert_like_copies(stage);
        if (other->material.alpha_mode == THRONG_ALPHA_BLEND)
            assert_int_equal(stage->rig.stats.draw_calls, 1);
    }
    free(other);
}

static void custom_shading_moves_posed_vertices_and_blended_ones_take_one_call(void **state) {
    (void)state;
    for (int round = 0; round < 3; round++) {
        theatre stage = theatre_open(round == 0 ? THRONG_ALPHA_OPAQUE : THRONG_ALPHA_BLEND);
        if (round < 2)
            stage.shading = throng_shading_create(stage.rig.context, &(throng_shading_desc){&swollen, 1});
        check_mixed_cast(&stage);
        theatre_close(&stage);
    }
}

// The nearer is turned so that the clip that travels would take it away from the camera.
static void blended_instances_are_ordered_by_their_bodies(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_BLEND);
    for (int i = 0; i < 2; i++) {
        const throng_transform place = {{56, 56, -20 * (float)i}, {0, i ? -0.3F : 0.3F, 0, 1}, {12, 12, 1}};
        throng_scene_add(stage.rig.scene, stage.model, &place);
        theatre_add_copy(&stage, stage.figure, AT_REST, &place);
    }
    assert_like_copies(&stage);
    theatre_close(&stage);
}

static void read_depths(theatre *stage, throng_scene *scene, float *depths) {
    test_rig *rig = &stage->rig;
    assert_ok(throng_clear(rig->context, (throng_color){0}));
    assert_ok(throng_scene_draw(scene, &stage->camera));
    const throng_read_desc read = {.depths = depths, .value_count = (size_t)rig->width * rig->height};
    assert_ok(throng_target_read(rig->context, rig->target, &read));
    assert_ok(throng_finish(rig->context));
}

static void data_targets_receive_the_depths_of_blended_poses(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_BLEND);
    test_rig *rig = &stage.rig;
    rig->target =
        throng_target_create(rig->context, &(throng_target_desc){rig->width, rig->height, .data = true});
    assert_ok(throng_target_use(rig->context, rig->target, NULL));
    const throng_transform place = {{50, 50}, .scale = {25, 25, 5}};
    play(&stage, throng_scene_add(rig->scene, stage.model, &place), (throng_animation){.phase = 0.2F});
    theatre_add_copy(&stage, stage.figure, (posture){WAVE, 0.3}, &place);
    const size_t pixels = (size_t)rig->width * rig->height;
    float *depths = calloc(2 * pixels, sizeof *depths);
    require(depths);
    read_depths(&stage, rig->scene, depths);
    read_depths(&stage, stage.copies, depths + pixels);
    size_t expected = 0, matching = 0;
    for (size_t i = 0; i < pixels; i++) {
        expected += isfinite(depths[pixels + i]) != 0;
        matching += fabsf(depths[i] - depths[pixels + i]) < 0.05F;
    }
    assert_true(expected > 500);
    assert_in_range(matching, expected - 4, expected);
    free(depths);
    theatre_close(&stage);
}

static void shadows_follow_the_pose(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    const throng_transform place = {{70, 80, 5}, .scale = {15, 15, 5}},
                           behind = {{56, 56, -10}, .scale = {200, 200, 1}};
    const throng_model wall = rig_model(&stage.rig, rig_square(), NULL);
    play(&stage, throng_scene_add(stage.rig.scene, stage.model, &place), (throng_animation){.phase = 0.2F});
    theatre_add_copy(&stage, stage.figure, (posture){WAVE, 0.3}, &place);
    throng_scene *const scenes[] = {stage.rig.scene, stage.copies};
    for (int i = 0; i < 2; i++)
        throng_scene_add(scenes[i], wall, &behind);
    rig_render(&stage.rig, &stage.camera);
    throng_color *unshadowed = rig_keep(&stage.rig);
    for (int i = 0; i < 2; i++) {
        assert_ok(throng_scene_set_options(scenes[i], &(throng_scene_options){.shadows = true}));
        assert_ok(throng_scene_set_shadows(scenes[i], &(throng_shadows){1, 256, 200}));
    }
    assert_like_copies(&stage);
    assert_true(rig_differences(&stage.rig, unshadowed, 20) > 200);
    free(unshadowed);
    theatre_close(&stage);
}

static void new_instances_rest_even_in_used_slots(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    throng_scene *scene = stage.rig.scene;
    const throng_model plain = rig_model(&stage.rig, rig_square(), NULL);
    throng_instance cast[CAST];
    posture poses[CAST];
    theatre_fill(&stage, cast);
    for (uint32_t i = 0; i < CAST; i++)
        poses[i] = AT_REST;
    assert_postures(&stage, poses);
    uint64_t seed = 9;
    for (int round = 0; round < 5; round++) {
        for (uint32_t i = 0; i < CAST; i++) {
            const uint32_t choice = test_random(&seed) % 4;
            const throng_transform place = theatre_place(i);
            if (choice == 0) {
                assert_ok(throng_scene_remove(scene, cast[i]));
                // Every other round, the slot goes to another model, and pages fill and grow.
                const throng_instances unseen = {round % 2 * 50, .uniform_scales = {(float[50]){0}}};
                assert_ok(throng_scene_add_many(scene, plain, &unseen, NULL));
                cast[i] = throng_scene_add(scene, stage.model, &place);
                poses[i] = AT_REST;
            } else if (choice == 1 && round < 4) {
                const float phase = test_uniform(&seed, 0, 1);
                assert_ok(throng_scene_set_hidden(scene, cast[i], true));
                play(&stage, cast[i], (throng_animation){.phase = phase});
                assert_ok(throng_scene_set_hidden(scene, cast[i], false));
                poses[i] = (posture){WAVE, 1.5 * phase};
            }
        }
        check_cast(&stage, cast, poses);
    }
    theatre_close(&stage);
}

typedef struct fed {
    float rows[3][4];
    uint32_t clip;
    float phase;
} fed;

enum {
    UNSEEN = 250 // before the cast, which then lies in two pages
};

static void feeds_play_one_clip_or_take_poses_from_a_buffer(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    throng_scene *scene = stage.rig.scene;
    static fed elements[UNSEEN + CAST];
    posture resting[CAST], given[CAST], played[CAST];
    for (uint32_t i = 0; i < CAST; i++) {
        const throng_transform place = theatre_place(i);
        fed *element = &elements[UNSEEN + i];
        for (int axis = 0; axis < 3; axis++) {
            element->rows[axis][axis] = place.scale[axis];
            element->rows[axis][3] = place.position[axis];
        }
        element->clip = i == 0 ? SMILE : i == 1 ? 77 : WAVE;
        element->phase = i == 2 ? NAN : i == 3 ? 1 : 0.37F * (float)i - 3;
        resting[i] = AT_REST;
        given[i] = i < 2 ? AT_REST : (posture){WAVE, i < 4 ? 1.5 * (i - 2) : 1.5 * looped(element->phase, 1)};
        played[i] = (posture){WAVE, looped(1.5 * (0.1 + 0.618F * (double)(UNSEEN + i)) + 2 * 0.25, 1.5), WAVE,
                              looped(1.5 * -0.3F * (UNSEEN + i) + 0.25, 1.5), 0.75};
    }
    const throng_buffer buffer =
        throng_buffer_create(stage.rig.context, &(throng_buffer_desc){sizeof elements});
    assert_ok(throng_buffer_update(stage.rig.context, buffer, 0, elements, sizeof elements));
    throng_feed_desc desc = {stage.model, UNSEEN + CAST - 1, {buffer, 0, sizeof(fed)}, .rows = true};
    const throng_feed feed = throng_scene_add_feed(scene, &desc);
    assert_ok(throng_scene_play_feed(scene, feed, NULL, -0.3F));
    assert_ok(
        throng_scene_play_feed(scene, feed, &(throng_animation){WAVE, 0.1F, 2, .blend_seconds = 1}, 0.618F));
    set_time(&stage, 0.25);
    desc.count++;
    for (int round = 0; round < 3; round++) {
        desc.poses =
            (throng_buffer_array){round == 1 ? buffer : (throng_buffer){0}, offsetof(fed, clip), sizeof(fed)};
        assert_ok(throng_scene_set_feed(scene, feed, &desc));
        assert_postures(&stage, round == 1 ? given : played);
    }
    assert_ok(throng_scene_play_feed(scene, feed, &(throng_animation){THRONG_REST_POSE}, 0));
    assert_postures(&stage, resting);
    assert_ok(throng_scene_play_feed(scene, feed, NULL, 0));
    desc.model = throng_model_create(stage.rig.context, &stage.figure->desc);
    assert_ok(throng_scene_set_feed(scene, feed, &desc));
    assert_postures(&stage, resting);
    theatre_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instance_has_its_own_phase_and_speed_at_any_time),
        cmocka_unit_test(clips_stop_blend_and_change_speed),
        cmocka_unit_test(a_limb_that_alone_reaches_into_view_is_drawn),
        cmocka_unit_test(coarser_levels_have_their_own_weights),
        cmocka_unit_test(joints_that_mirror_keep_normals_right),
        cmocka_unit_test(custom_shading_moves_posed_vertices_and_blended_ones_take_one_call),
        cmocka_unit_test(blended_instances_are_ordered_by_their_bodies),
        cmocka_unit_test(data_targets_receive_the_depths_of_blended_poses),
        cmocka_unit_test(shadows_follow_the_pose),
        cmocka_unit_test(new_instances_rest_even_in_used_slots),
        cmocka_unit_test(feeds_play_one_clip_or_take_poses_from_a_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
