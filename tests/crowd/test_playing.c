// What playing costs, reports and refuses.
#include <stdio.h>

#include "puppet.h"

static void clips_are_found_by_name_and_listed(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    throng_context *context = stage.rig.context;
    const throng_error *error = throng_last_error(context);
    uint32_t clip = 0;
    assert_ok(throng_model_find_clip(context, stage.model, "reach", &clip));
    throng_model_find_clip(context, stage.model, "%s Wave", &clip);
    assert_error(
        error, THRONG_ERROR_ARGUMENT,
        "no clip is named \"%s Wave\"; the model has \"wave\", \"step\", \"smile\", \"reach\", \"\"");
    throng_model_find_clip(context, stage.model, "smile", &clip);
    assert_error(error, THRONG_ERROR_UNSUPPORTED, "\"smile\", cannot be played: it needs morph targets");
    throng_model_find_clip(context, rig_model(&stage.rig, rig_gem(), NULL), "wave", &clip);
    assert_error(error, THRONG_ERROR_ARGUMENT, "the model has none");
    assert_int_equal(throng_model_find_clip(context, stage.model, NULL, &clip), THRONG_ERROR_ARGUMENT);
    assert_int_equal(clip, REACH);

    throng_model_info model;
    throng_clip_info info;
    assert_ok(throng_model_get_info(context, stage.model, &model));
    assert_int_equal(model.clip_count, PUPPET_CLIPS);
    assert_int_equal(model.joint_count, PUPPET_JOINTS);
    assert_ok(throng_model_get_clip(context, stage.model, WAVE, &info));
    assert_string_equal(info.name, "wave");
    assert_near(info.seconds, 1.5, 0);
    assert_null(info.refusal);
    assert_ok(throng_model_get_clip(context, stage.model, SMILE, &info));
    assert_string_equal(info.refusal, "it needs morph targets");
    throng_model_get_clip(context, stage.model, PUPPET_CLIPS, &info);
    assert_error(error, THRONG_ERROR_ARGUMENT, "there is no clip 5");
    theatre_close(&stage);
}

static void a_long_list_of_long_names_is_shortened(void **state) {
    (void)state;
    enum {
        COUNT = 40,
        LETTERS = 100
    };
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    char name[3 * LETTERS + 1] = "", expected[128];
    for (size_t i = 0; i < LETTERS; i++)
        memcpy(name + 3 * i, "\xE6\xAD\xA9", 4);
    throng_clip clips[COUNT];
    for (int i = 0; i < COUNT; i++) {
        clips[i] = stage.figure->clips[STAND];
        clips[i].name = name;
    }
    stage.figure->skin.clips = clips;
    stage.figure->skin.clip_count = COUNT;
    const throng_model model = throng_model_create(stage.rig.context, &stage.figure->desc);
    throng_model_find_clip(stage.rig.context, model, name + 3, &(uint32_t){0});
    (void)snprintf(expected, sizeof expected, ", \"%.63s...\" and 35 more", name);
    assert_error(throng_last_error(stage.rig.context), THRONG_ERROR_ARGUMENT, expected);
    theatre_close(&stage);
}

static throng_animation animation_of(const theatre *stage, throng_instance instance) {
    throng_animation animation;
    assert_ok(throng_scene_get_animation(stage->rig.scene, instance, &animation));
    return animation;
}

static void an_instance_tells_where_it_is(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    const throng_instance one = throng_scene_add(stage.rig.scene, stage.model, NULL);
    assert_ok(throng_scene_set_speed(stage.rig.scene, one, 2));
    assert_int_equal(animation_of(&stage, one).clip, THRONG_REST_POSE);
    assert_ok(
        throng_scene_play(stage.rig.scene, one, &(throng_animation){REACH, 0.1F, 0.5F, false, true, 3}));
    assert_ok(throng_scene_set_time(stage.rig.scene, 1));
    const throng_animation now = animation_of(&stage, one);
    assert_true(now.clip == REACH && now.once && !now.paused);
    assert_near(now.phase, 0.35, 1e-6);
    assert_near(now.speed, 0.5, 0);
    assert_near(now.blend_seconds, 2, 1e-6);
    assert_ok(throng_scene_set_time(stage.rig.scene, 86400.1));
    assert_near(throng_scene_time(stage.rig.scene), 86400.1, 0);
    assert_near(animation_of(&stage, one).phase, 1, 0);
    assert_near(animation_of(&stage, one).blend_seconds, 0, 0);
    theatre_close(&stage);
}

static void a_refused_call_changes_nothing(void **state) {
    (void)state;
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    throng_scene *scene = stage.rig.scene;
    const throng_error *error = throng_last_error(stage.rig.context);
    throng_instance cast[CAST];
    theatre_fill(&stage, cast);
    const throng_array handles = {cast};
    assert_ok(throng_scene_play(scene, cast[0], &(throng_animation){STEP}));
    const struct {
        throng_animations given;
        throng_result code;
        const char *words;
    } cases[] = {
        {{2, .clips = {(uint32_t[]){WAVE, SMILE}}}, THRONG_ERROR_UNSUPPORTED, "element 1: clip 2, \"smile\""},
        {{2, .clips = {(uint32_t[]){WAVE, 5}}}, THRONG_ERROR_ARGUMENT, "element 1: there is no clip 5"},
        {{2, .phases = {(float[]){0, NAN}}}, THRONG_ERROR_ARGUMENT, "element 1: the phase"},
        {{2, .speeds = {(float[]){0, INFINITY}}}, THRONG_ERROR_ARGUMENT, "element 1: the speed"},
        {{1, {.blend_seconds = -1}}, THRONG_ERROR_ARGUMENT, "blend_seconds is -1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(throng_scene_play_many(scene, handles, &cases[i].given), cases[i].code);
        assert_error(error, cases[i].code, cases[i].words);
    }
    throng_scene_set_speed_many(scene, handles, 2, (throng_array){(float[]){3, NAN}});
    assert_error(error, THRONG_ERROR_ARGUMENT, "element 1: the speed");
    assert_ok(throng_scene_remove(scene, cast[1]));
    throng_scene_play_many(scene, handles, &(throng_animations){2});
    assert_error(error, THRONG_ERROR_STALE_HANDLE, "element 1");
    const throng_model plain = rig_model(&stage.rig, rig_gem(), NULL);
    cast[1] = throng_scene_add(scene, plain, NULL);
    throng_scene_play_many(scene, handles, &(throng_animations){2});
    assert_error(error, THRONG_ERROR_ARGUMENT, "element 1: there is no clip 0, since the model has 0");
    assert_ok(throng_scene_play(scene, cast[1], &(throng_animation){THRONG_REST_POSE}));
    assert_int_equal(throng_scene_play_many(scene, handles, NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_scene_play(NULL, cast[0], NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_scene_set_time(scene, NAN), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_scene_set_time(scene, 3e9), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_scene_play_feed(scene, (throng_feed){0}, NULL, 0), THRONG_ERROR_STALE_HANDLE);
    const throng_buffer_array words = {throng_buffer_create(stage.rig.context, &(throng_buffer_desc){64})};
    throng_scene_add_feed(scene, &(throng_feed_desc){plain, 1, words, .poses = words});
    assert_error(error, THRONG_ERROR_ARGUMENT, "its model has no skin");
    const throng_feed feed = throng_scene_add_feed(scene, &(throng_feed_desc){stage.model, 1, words});
    throng_scene_play_feed(scene, feed, NULL, NAN);
    assert_error(error, THRONG_ERROR_ARGUMENT, "phase_step");
    assert_int_equal(animation_of(&stage, cast[0]).clip, STEP);
    assert_near(animation_of(&stage, cast[0]).speed, 1, 0);
    assert_near(throng_scene_time(scene), 0, 0);
    theatre_close(&stage);
}

static double bytes_each(const theatre *stage, throng_memory_place place) {
    return (double)throng_memory_usage(stage->rig.context).bytes[place][THRONG_MEMORY_INSTANCES] /
           (double)throng_scene_count(stage->rig.scene);
}

static void playing_uploads_nothing_and_fits_the_memory_budget(void **state) {
    (void)state;
    enum {
        COUNT = 40000
    };
    theatre stage = theatre_open(THRONG_ALPHA_OPAQUE);
    throng_scene_destroy(stage.rig.scene);
    throng_scene *scene = stage.rig.scene = throng_scene_create(stage.rig.context, NULL);
    static float positions[COUNT][3];
    static uint32_t ids[COUNT];
    static throng_instance handles[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        positions[i][0] = 50 * (float)i;
    assert_ok(throng_scene_add_many(scene, stage.model, &(throng_instances){COUNT, {positions}, .ids = {ids}},
                                    handles));
    rig_render(&stage.rig, &stage.camera);
    const double resting = bytes_each(&stage, THRONG_PLACE_CPU);
    assert_ok(throng_scene_play_many(scene, (throng_array){handles}, &(throng_animations){COUNT}));
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(throng_scene_set_time(scene, frame));
        rig_render(&stage.rig, &stage.camera);
    }
    assert_in_range(stage.rig.stats.uploaded_bytes, 1, COUNT / 4);
    assert_near(bytes_each(&stage, THRONG_PLACE_CPU) - resting, 34, 3);
    assert_in_range(bytes_each(&stage, THRONG_PLACE_CPU), 100, 139);
    assert_in_range(bytes_each(&stage, THRONG_PLACE_DEVICE), 100, 139);
    theatre_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_found_by_name_and_listed),
        cmocka_unit_test(a_long_list_of_long_names_is_shortened),
        cmocka_unit_test(an_instance_tells_where_it_is),
        cmocka_unit_test(a_refused_call_changes_nothing),
        cmocka_unit_test(playing_uploads_nothing_and_fits_the_memory_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
