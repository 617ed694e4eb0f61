// The bounds of models with a skin, and the skins that are refused.
#include "puppet.h"
#include "scene/library.h"

static const trg_model *created(throng_context *context, const throng_model_desc *desc) {
    trg_model *model = NULL;
    assert_ok(trg_model_find(context, throng_model_create(context, desc), &model));
    require(model);
    return model;
}

typedef struct extent {
    trg_box box;
    double radius;
} extent;

static const extent nothing = {{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};

static void include(extent *all, const float point[3], const float centre[3]) {
    for (int axis = 0; axis < 3; axis++) {
        all->box.min[axis] = fminf(all->box.min[axis], point[axis]);
        all->box.max[axis] = fmaxf(all->box.max[axis], point[axis]);
    }
    all->radius =
        fmax(all->radius, hypotf(hypotf(point[0] - centre[0], point[1] - centre[1]), point[2] - centre[2]));
}

static void include_pose(extent *all, const puppet *figure, posture pose, const float centre[3]) {
    for (uint32_t i = 0; i < PUPPET_VERTICES; i++) {
        float position[3], normal[3];
        puppet_vertex(figure, pose, i, position, normal);
        include(all, position, centre);
    }
}

// Each pose of each clip, and blends between them.
static void include_poses(extent *all, const puppet *figure, const float centre[3]) {
    for (uint32_t clip = 0; clip < PUPPET_CLIPS; clip++)
        for (uint32_t i = 0; i < 2 * figure->clips[clip].pose_count; i++)
            include_pose(all, figure,
                         (posture){clip, figure->clips[clip].times[i / 2], REACH, 1.9, i % 2 * 0.6}, centre);
    include_pose(all, figure, AT_REST, centre);
}

static void assert_box(const float min[3], const float max[3], const trg_box *expected) {
    for (int axis = 0; axis < 3; axis++) {
        assert_near(min[axis], expected->min[axis], 1e-3);
        assert_near(max[axis], expected->max[axis], 1e-3);
    }
}

static void bounds_hold_every_pose_of_every_level_and_no_more(void **state) {
    (void)state;
    throng_context *context = test_context();
    for (uint64_t seed = 0; seed < 8; seed++) {
        puppet *fine = puppet_make(seed), *coarse = puppet_make(seed + 100);
        memcpy(coarse->poses, fine->poses, sizeof fine->poses);
        coarse->positions[seed][seed % 3] = -30;
        const throng_level levels[] = {fine->level, {.error = 1}, {&coarse->mesh, 1, .error = 2}};
        const trg_model *model = created(context, &(throng_model_desc){levels, 3, .skin = &fine->skin});
        extent all = nothing;
        include_pose(&all, fine, AT_REST, model->centre);
        assert_box(model->info.min, model->info.max, &all.box);
        include_poses(&all, fine, model->centre);
        assert_box(model->boxes[0].min, model->boxes[0].max, &all.box);
        assert_box(model->boxes[1].min, model->boxes[1].max, &all.box);
        include_poses(&all, coarse, model->centre);
        assert_box(model->boxes[2].min, model->boxes[2].max, &all.box);
        assert_near(model->radius, all.radius + 1e-3, 1e-3);
        free(fine);
        free(coarse);
    }
    test_context_destroy(context);
}

static void a_clip_has_a_box_of_its_own(void **state) {
    (void)state;
    throng_context *context = test_context();
    puppet *figure = puppet_make(3);
    const throng_model model = throng_model_create(context, &figure->desc);
    const uint32_t clips[] = {WAVE, REACH, STAND, THRONG_REST_POSE};
    float min[3], max[3];
    for (size_t i = 0; i < TRG_COUNT(clips); i++) {
        const throng_clip *clip = clips[i] == THRONG_REST_POSE ? NULL : &figure->clips[clips[i]];
        extent all = nothing;
        for (uint32_t k = 0; k < (clip ? clip->pose_count : 1); k++)
            include_pose(&all, figure, (posture){clips[i], clip ? clip->times[k] : 0}, (float[3]){0});
        assert_ok(throng_model_clip_bounds(context, model, clips[i], min, max));
        assert_box(min, max, &all.box);
    }
    assert_int_equal(throng_model_clip_bounds(context, model, SMILE, min, max), THRONG_ERROR_UNSUPPORTED);
    assert_int_equal(throng_model_clip_bounds(context, model, PUPPET_CLIPS, min, max), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_model_clip_bounds(context, model, WAVE, min, NULL), THRONG_ERROR_ARGUMENT);
    free(figure);
    test_context_destroy(context);
}

// A ball that rolls away needs every vertex posed in every pose, which is too many to try.
static void long_clips_of_large_meshes_are_still_bounded(void **state) {
    (void)state;
    enum {
        VERTICES = 9000,
        POSES = 2000
    };
    static float positions[VERTICES][3], times[POSES], poses[POSES][16];
    for (int i = 0; i < VERTICES; i++)
        memcpy(positions[i], (float[]){cosf((float)i), sinf((float)i), 0}, sizeof positions[i]);
    for (int i = 0; i < POSES; i++) {
        const float t = times[i] = (float)i / (POSES - 1), c = cosf(t), s = sinf(t);
        memcpy(poses[i], (float[]){c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, 100 * t, 0, 0, 1}, sizeof poses[i]);
    }
    const throng_skin skin = {1, .clips = &(throng_clip){"roll", POSES, times, poses[0]}, .clip_count = 1};
    throng_context *context = test_context();
    const throng_mesh ring = {VERTICES, {positions}};
    const trg_model *model =
        created(context, &(throng_model_desc){&(throng_level){&ring, 1}, 1, .skin = &skin});
    assert_near(model->info.max[0], 1, 1e-3);
    assert_near(model->boxes[0].max[0], 101.25, 0.25);
    assert_true(model->centre[0] + model->radius >= 101 && model->centre[0] - model->radius <= -1);
    assert_true(model->radius < 52);
    test_context_destroy(context);
}

// Breaks the puppet in one way, and returns words of the message; NULL after the last.
static const char *spoil(puppet *figure, int way) {
    static const float falling[] = {1, 0.5F};
    switch (way) {
    case 0:
        figure->skin.joint_count = THRONG_MAX_JOINTS + 1;
        return "65536 joints";
    case 1:
        figure->skin.clip_count = THRONG_MAX_CLIPS + 1;
        return "4096 clips";
    case 2:
        figure->clips[WAVE].pose_count = UINT32_MAX;
        return "past the limit of 2097152";
    case 3:
        figure->skin.joint_count = 0;
        return "no joints";
    case 4:
        figure->skin.clips = NULL;
        return "counts 5 clips but has none";
    case 5:
        figure->clips[STEP].poses = NULL;
        return "clip 1: it needs at least one pose";
    case 6:
        figure->clips[REACH].times = falling;
        return "clip 3: time 1 is 0.5";
    case 7:
        figure->poses[3][9][5] = NAN;
        return "clip 0: pose 2: joint 9's matrix holds";
    case 8:
        figure->poses[0][2][3] = 4;
        return "the rest pose: joint 2's matrix is not affine";
    case 9:
        figure->mesh.weights.data = NULL;
        return "level 0, mesh 0: it needs both joints and weights";
    case 10:
        figure->joints[3][1] = PUPPET_JOINTS;
        return "vertex 3 follows joint 260";
    case 11:
        figure->weights[4][0] = -1;
        return "vertex 4 has a weight of -1";
    case 12:
        memset(figure->weights[5], 0, sizeof figure->weights[5]);
        return "vertex 5 are all zeros";
    case 13:
        figure->poses[2][0][0] = figure->positions[0][0] = 1e10F;
        return "more than 1e15";
    default:
        return NULL;
    }
}

static void bad_skins_are_refused_with_the_cause(void **state) {
    (void)state;
    throng_context *context = test_context();
    const char *words = "";
    for (int way = 0; words; way++) {
        puppet *figure = puppet_make(1);
        words = spoil(figure, way);
        assert_int_equal(throng_model_create(context, &figure->desc).id == 0, words != NULL);
        if (words)
            assert_error(throng_last_error(context), way < 3 ? THRONG_ERROR_LIMIT : THRONG_ERROR_ARGUMENT,
                         words);
        free(figure);
    }
    test_context_destroy(context);
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    test_allocator allocator = {0};
    test_rig rig = rig_open_with(8, 8, &(throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    puppet *figure = puppet_make(1);
    throng_model model = {0};
    size_t failures = 0;
    for (; !model.id; failures += !model.id) {
        allocator.fail_at = allocator.calls + failures + 1;
        model = throng_model_create(rig.context, &figure->desc);
        assert_true(model.id || throng_last_error(rig.context)->code == THRONG_ERROR_OUT_OF_MEMORY);
    }
    assert_true(failures > 10);
    allocator.fail_at = 0;
    const throng_instance instance = throng_scene_add(rig.scene, model, NULL);
    allocator.fail_all = true;
    assert_int_equal(throng_scene_play(rig.scene, instance, NULL), THRONG_ERROR_OUT_OF_MEMORY);
    allocator.fail_all = false;
    assert_ok(throng_scene_play(rig.scene, instance, NULL));
    free(figure);
    rig_close(&rig);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_every_pose_of_every_level_and_no_more),
        cmocka_unit_test(a_clip_has_a_box_of_its_own),
        cmocka_unit_test(long_clips_of_large_meshes_are_still_bounded),
        cmocka_unit_test(bad_skins_are_refused_with_the_cause),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
