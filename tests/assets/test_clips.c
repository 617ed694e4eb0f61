// What becomes of a file's animations: names, poses' times, weights, refusals, damage and limits.
#include <stdio.h>

#include "builder.h"

#define MOVING_TRIANGLE "'meshes':[" TRIANGLE_MESH "]," ONE_NODE
#define SLIDE "'samplers':[{'input':1,'output':2}],'channels':[" CHANNEL(0, 0, translation) "]"

// Accessors 1 and 2 hold two times and two places.
static void start_slide(void) {
    start_triangle();
    ADD_FLOATS("SCALAR", 0, 2);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0, 4);
}

static void a_file_without_animations_has_no_skin(void **state) {
    (void)state;
    const trg_flat_model *model = flatten_file(build_sampler_file());
    assert_null(model->skin);
    assert_null(model->levels[0].meshes[0].joints.data);
}

static void unnamed_clips_are_numbered(void **state) {
    (void)state;
    start_slide();
    const throng_skin *skin =
        flatten_file(finish_file(MOVING_TRIANGLE ",'animations':[{" SLIDE "},{'name':'走る %%s'," SLIDE
                                                 "},{'name':''}]"))
            ->skin;
    assert_int_equal(skin->clip_count, 3);
    assert_string_equal(skin->clips[0].name, "0");
    assert_string_equal(skin->clips[1].name, "走る %s");
    assert_string_equal(skin->clips[2].name, "2");
    assert_int_equal(skin->clips[2].pose_count, 1);
}

static void note_clip(void *user, const throng_clip_info *clip) {
    char *list = user;
    snprintf(list + strlen(list), 16, "%s %g;", clip->name, clip->seconds);
}

static void clips_are_listed_without_a_gpu(void **state) {
    (void)state;
    start_slide();
    const trg_bytes file = finish_file(MOVING_TRIANGLE ",'animations':[{" SLIDE "},{'name':'run'}]");
    const char *path = scratch_write("clips.glb", file.data, file.size);
    char list[64] = "";
    assert_ok(throng_gltf_list_clips(path, note_clip, list, NULL));
    assert_string_equal(list, "0 2;run 0;");
    throng_error error = {0};
    throng_gltf_list_clips_from(NULL, path, NULL, NULL, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "a function to call");
}

// The times and the z of each pose, for keys at z = 0, 1, 2, 3 and 3.
static void check_poses(const char *interpolation, const float times[5], const float (*expected)[2],
                        uint32_t count) {
    start_triangle();
    add_packed(F32, "SCALAR", times, 5 * sizeof *times, "");
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 3);
    const throng_clip *clip =
        flatten_file(finish_file(MOVING_TRIANGLE
                                 ",'animations':[{'samplers':[{'input':1,'output':2,'interpolation':'%s'}],"
                                 "'channels':[" CHANNEL(0, 0, translation) "]}]",
                                 interpolation))
            ->skin->clips;
    assert_int_equal(clip->pose_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_near(clip->times[i], expected[i][0], 0);
        assert_near(clip->poses[i * 16 + 14], expected[i][1], 1e-6);
    }
}

static void poses_stand_only_where_the_motion_changes(void **state) {
    (void)state;
    check_poses("LINEAR", (float[]){0, 1, 2, 3, 4}, (const float[][2]){{0, 0}, {3, 3}, {4, 3}}, 3);
    check_poses("STEP", (float[]){1, 2, 3, 4, 5},
                (const float[][2]){{0, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {4, 2}, {4, 3}, {5, 3}}, 8);
    check_poses("LINEAR", (float[]){-1, 1, 1, 2, 3},
                (const float[][2]){{0, 0.5F}, {1, 1}, {1, 2}, {2, 3}, {3, 3}}, 5);
}

static void a_vertex_keeps_its_four_heaviest_joints(void **state) {
    (void)state;
    start_slide();
    ADD_ARRAY(uint8_t, U8, "VEC4", "", 0, 1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 0.1F, 0.15F, 0.2F, 0.05F, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD_ARRAY(uint16_t, U16, "VEC4", "", 4, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 0.3F, 0.2F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    char *channels = repeat("{'sampler':0,'target':{'node':%d,'path':'translation'}},", 4);
    const trg_flat_model *model = flatten_file(finish_file(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':4,'JOINTS_1':5,'"
        "WEIGHTS_1':6}}]}],"
        "'skins':[{'joints':[0,1,2,3,4]}],'nodes':[{},{'translation':[1,0,0]},{'translation':[2,0,0]},{'"
        "translation':[3,0,0]},"
        "{'translation':[4,0,0]},{'mesh':0,'skin':0,'translation':[7,0,0]}],"
        "'animations':[{'samplers':[{'input':1,'output':2}],'channels':[%s" CHANNEL(0, 0, translation) "]}]",
        channels));
    free(channels);
    // A joint is known by its x at rest. The last vertex has no weight, and stays with its node.
    assert_int_equal(model->skin->joint_count, 5);
    const throng_mesh *mesh = model->levels[0].meshes;
    const uint16_t *joints = mesh->joints.data;
    const float *weights = mesh->weights.data;
    for (int i = 0; i < 4; i++) {
        assert_near(model->skin->rest_pose[joints[i] * 16 + 12], 4 - i, 0);
        assert_near(weights[i], (0.3 - 0.05 * i) / 0.9, 1e-6);
    }
    assert_near(model->skin->clips[0].poses[joints[8] * 16 + 12], 7, 0);
    assert_near(weights[8], 1, 0);
}

static void copies_and_coarser_levels_move_with_their_nodes(void **state) {
    (void)state;
    start_slide();
    const trg_flat_model *model = flatten_file(
        finish_file("'meshes':[" TRIANGLE_MESH "],'scenes':[{'nodes':[0,3]}],'nodes':[{'children':[1]},"
                    "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[2]}}},"
                    "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2}}}},"
                    "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[2]}}}],'animations':[{" SLIDE "}]"));
    assert_int_equal(model->level_count, 2);
    assert_int_equal(model->skin->joint_count, 2);
    for (uint32_t level = 0; level < 2; level++) {
        const throng_mesh *mesh = model->levels[level].meshes;
        assert_int_equal(mesh->vertex_count, level == 0 ? 6 : 12);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const uint16_t joint = ((const uint16_t *)mesh->joints.data)[i * 4];
            assert_near(model->skin->clips[0].poses[(2 + joint) * 16 + 14],
                        i < mesh->vertex_count / 2 ? 4 : 0, 0);
            assert_near(((const float *)mesh->positions.data)[i * 3 + 2], level == 1 && i % 6 >= 3 ? 4 : 0,
                        0);
        }
    }
}

static void clips_that_need_more_than_nodes_are_refused(void **state) {
    (void)state;
    start_slide();
    ADD_FLOATS("SCALAR", 0.5F, 0.5F);
    const throng_skin *skin =
        flatten_file(
            finish_file(
                "'extensionsRequired':['KHR_animation_pointer'],"
                "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION'"
                ":0}]}]}],"
                "'nodes':[{'mesh':0},{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}],'animations':["
                "{'samplers':[{'input':1,'output':1}],'channels':[" CHANNEL(
                    0, 0,
                    weights) "]},"
                             "{'samplers':[{'input':1,'output':1}],'channels':[{'sampler':0,'target':{'path':"
                             "'pointer'}}]},"
                             "{'samplers':[{'input':1,'output':2}],'channels':[" CHANNEL(
                                 0, 1,
                                 scale) "]},"
                                        "{'samplers':[{'input':1,'output':2}],'channels':[" CHANNEL(
                                            0, 0,
                                            skew) "]},"
                                                  "{'samplers':[{'input':1,'output':2},{'input':1,'output':3}"
                                                  "],'channels':[" CHANNEL(0, 0, translation) "," CHANNEL(
                                                      1, 0,
                                                      weights) ",{'sampler':0,'target':{'path':'scale'}}]}]"))
            ->skin;
    const char *const causes[] = {"morph targets of nodes[0]", "KHR_animation_pointer",
                                  "nodes[1], which has a matrix", "unknown property"};
    for (size_t i = 0; i < TRG_COUNT(causes); i++)
        assert_true(skin->clips[i].refusal && strstr(skin->clips[i].refusal, causes[i]));
    assert_null(skin->clips[4].refusal);
    assert_near(skin->clips[4].poses[16 + 14], 4, 0);
}

static void damaged_animations_are_named(void **state) {
    (void)state;
    const struct {
        const char *sampler, *channel, *words;
    } cases[] = {
        {"'input':3,'output':2", CHANNEL(0, 0, scale),
         "animations[1]: channels[0]: its times fall from 2 to 1 at key 1"},
        {"'input':4,'output':2", CHANNEL(0, 0, scale), "accessors[4]: element 1 is not finite"},
        {"'input':1,'output':5", CHANNEL(0, 0, scale), "accessors[5]: element 0 is not finite"},
        {"'input':1,'output':0", CHANNEL(0, 0, scale), "its 2 keys need 2 outputs, and there are 3"},
        {"'input':1,'output':2,'interpolation':'CUBICSPLINE'", CHANNEL(0, 0, scale), "need 6 outputs"},
        {"'input':1,'output':2", CHANNEL(0, 0, rotation), "rotation needs 4 components"},
        {"'input':2,'output':2", CHANNEL(0, 0, scale), "samplers[0]: input needs 1 components"},
        {"'input':6,'output':2", CHANNEL(0, 0, scale), "its input has no keys"},
        {"'input':1", CHANNEL(0, 0, scale), "output is missing"},
        {"'input':1,'output':2,'interpolation':'SMOOTH'", CHANNEL(0, 0, scale), "\"SMOOTH\" is unknown"},
        {"'input':1,'output':2", CHANNEL(1, 0, scale), "sampler names number 1"},
        {"'input':1,'output':2", CHANNEL(0, 1, scale), "node names number 1"},
        {"'input':1,'output':2", "{'sampler':0}", "target is missing"},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        start_slide();
        ADD_FLOATS("SCALAR", 2, 1);
        ADD_FLOATS("SCALAR", 0, NAN);
        ADD_FLOATS("VEC3", 0, INFINITY, 0, 0, 0, 0);
        add_accessor("'componentType':5126,'type':'SCALAR','count':0");
        const trg_bytes file =
            finish_file(MOVING_TRIANGLE ",'animations':[{" SLIDE "},{'samplers':[{%s}],'channels':[%s]}]",
                        cases[i].sampler, cases[i].channel);
        assert_refused(file, THRONG_ERROR_BAD_FILE, cases[i].words);
        assert_int_equal(read_file(file)->placement_count, 1); // its rest pose is still of use
    }
    start_slide();
    ADD_ARRAY(uint8_t, U8, "VEC4", "", 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    assert_refused(
        finish_file("'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':3}}]}],"
                    "'skins':[{'joints':[0]}],'nodes':[{},{'mesh':0,'skin':0}],'animations':[{" SLIDE "}]"),
        THRONG_ERROR_BAD_FILE, "uses joint 1, but its skin has only 1");
}

static void limits_are_kept(void **state) {
    (void)state;
    start_slide();
    char *clips = repeat("{},", THRONG_MAX_CLIPS);
    assert_refused(finish_file(MOVING_TRIANGLE ",'animations':[%s{}]", clips), THRONG_ERROR_LIMIT,
                   "4096 animations");
    free(clips);
    add_accessor("'componentType':5126,'type':'SCALAR','count':%d", TRG_GLTF_MAX_KEYS + 1);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0, 1e30F);
    const char *const samplers[] = {"'input':3,'output':2", "'input':1,'output':4"};
    for (size_t i = 0; i < TRG_COUNT(samplers); i++)
        assert_refused(finish_file(MOVING_TRIANGLE ",'animations':[{'samplers':[{%s}],'channels':[" CHANNEL(
                                       0, 0, translation) "]}]",
                                   samplers[i]),
                       THRONG_ERROR_LIMIT,
                       i == 0 ? "over 33554432 keys" : "animations[0]: a node's world matrix holds 1e+30");
    ADD_FLOATS("SCALAR", 0, 1e30F);
    assert_refused(finish_file(MOVING_TRIANGLE
                               ",'animations':[{'samplers':[{'input':5,'output':2}],'channels':[" CHANNEL(
                                   0, 0, translation) "]}]"),
                   THRONG_ERROR_LIMIT, "times reach 1e+30");
}

// A triangle of size 1 that trembles by `reach` at each of 64 keys, sampled with room for 40 poses.
static void check_coarsening(float reach, uint32_t expected_poses) {
    float times[64], places[64][3] = {0};
    for (int i = 0; i < 64; i++) {
        times[i] = (float)i;
        places[i][2] = i % 2 ? reach : 0;
    }
    start_slide();
    add_packed(F32, "SCALAR", times, sizeof times, "");
    add_packed(F32, "VEC3", places, sizeof places, "");
    const trg_gltf *gltf = read_file(finish_file(
        MOVING_TRIANGLE ",'animations':[{'samplers':[{'input':3,'output':4}],'channels':[" CHANNEL(
            0, 0, translation) "]},{" SLIDE "}]"));
    trg_gltf cramped = *gltf;
    cramped.most_posed_joints = 40;
    trg_flat_model model;
    assert_ok(trg_gltf_flatten_animated(&cramped, &model, NULL));
    assert_int_equal(model.skin->clips[0].pose_count, expected_poses);
    assert_int_equal(model.skin->clips[0].refusal != NULL, expected_poses == 0);
    assert_near(model.skin->clips[1].poses[16 + 14], 4, 0);
    trg_flat_model_free(&model);
}

static void clips_that_do_not_fit_are_coarsened_or_refused(void **state) {
    (void)state;
    check_coarsening(0.01F, 2);
    check_coarsening(0.1F, 0);
}

// The poses of the file's first `count` clips, sampled with room for `room`; and the allocator's calls.
static uint32_t sample_cramped(trg_bytes file, int count, uint32_t room, size_t *calls) {
    trg_gltf cramped = *read_file(file);
    test_allocator allocator = {0};
    trg_heap heap = {test_allocator_hooks(&allocator)};
    cramped.memory.heap = &heap;
    cramped.most_posed_joints = room;
    trg_flat_model model;
    assert_ok(trg_gltf_flatten_animated(&cramped, &model, NULL));
    uint32_t poses = 0;
    for (int i = 0; i < count; i++)
        poses += model.skin->clips[i].pose_count;
    trg_flat_model_free(&model);
    *calls = allocator.calls;
    return poses;
}

// The allocator's calls for a triangle that trembles at 4,000 keys but the `still` first ones.
static size_t calls_to_sample_trembling(size_t still, uint32_t room, uint32_t expected_poses) {
    static float times[4000], places[4000][3];
    for (size_t i = 0; i < TRG_COUNT(times); i++) {
        times[i] = (float)i;
        places[i][2] = (float)(i >= still && i % 2);
    }
    start_triangle();
    add_packed(F32, "SCALAR", times, sizeof times, "");
    add_packed(F32, "VEC3", places, sizeof places, "");
    size_t calls = 0;
    const uint32_t poses =
        sample_cramped(finish_file(MOVING_TRIANGLE ",'animations':[{" SLIDE "}]"), 1, room, &calls);
    // The still part may take a few more.
    assert_in_range(poses, expected_poses, expected_poses + expected_poses / 20);
    return calls;
}

static void a_hopeless_clip_is_refused_before_many_poses_are_made(void **state) {
    (void)state;
    const size_t for_400_poses = calls_to_sample_trembling(3600, 420, 401);
    assert_true(calls_to_sample_trembling(0, 2000, 0) < for_400_poses);
    assert_true(calls_to_sample_trembling(2000, 600, 0) < for_400_poses);
    assert_true(calls_to_sample_trembling(0, 4000, 4000) > for_400_poses);
}

// The poses that `count` clips take in all, each of which trembles at 256 keys; and the allocator's calls.
static uint32_t sample_many(int count, const char *interpolation, uint32_t room, size_t *calls) {
    float times[256], places[256][3] = {0};
    for (int i = 0; i < 256; i++) {
        times[i] = (float)i;
        places[i][2] = i % 2 ? 0.01F : 0;
    }
    start_triangle();
    add_packed(F32, "SCALAR", times, sizeof times, "");
    add_packed(F32, "VEC3", places, sizeof places, "");
    char clip[256];
    snprintf(clip, sizeof clip,
             "{'samplers':[{'input':1,'output':2,'interpolation':'%s'}],'channels':[" CHANNEL(
                 0, 0, translation) "]},",
             interpolation);
    char *clips = repeat(clip, count);
    const trg_bytes file = finish_file(MOVING_TRIANGLE ",'animations':[%s{}]", clips);
    free(clips);
    return sample_cramped(file, count, room, calls);
}

static void clips_that_overflow_together_are_not_sampled_in_vain(void **state) {
    (void)state;
    size_t for_four = 0, calls = 0;
    assert_int_equal(sample_many(4, "LINEAR", 8000, &for_four), 4 * 256);
    assert_int_equal(sample_many(31, "LINEAR", 8000, &calls), 31 * 256);
    // At the last tolerance, each is a straight line.
    assert_int_equal(sample_many(100, "LINEAR", 8000, &calls), 100 * 2);
    assert_true(calls < for_four);
    // A jump takes two poses at any tolerance.
    assert_int_equal(sample_many(100, "STEP", 8000, &calls), 15 * 511);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_without_animations_has_no_skin),
        cmocka_unit_test(unnamed_clips_are_numbered),
        cmocka_unit_test(clips_are_listed_without_a_gpu),
        cmocka_unit_test(poses_stand_only_where_the_motion_changes),
        cmocka_unit_test(a_vertex_keeps_its_four_heaviest_joints),
        cmocka_unit_test(copies_and_coarser_levels_move_with_their_nodes),
        cmocka_unit_test(clips_that_need_more_than_nodes_are_refused),
        cmocka_unit_test(damaged_animations_are_named),
        cmocka_unit_test(limits_are_kept),
        cmocka_unit_test(clips_that_overflow_together_are_not_sampled_in_vain),
        cmocka_unit_test(clips_that_do_not_fit_are_coarsened_or_refused),
        cmocka_unit_test(a_hopeless_clip_is_refused_before_many_poses_are_made),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
