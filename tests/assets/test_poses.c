// A loaded model's clips, played as <throng/model.h> defines them, against the reference.
#include "builder.h"
#include "reference.h"

typedef struct trial {
    reference expected;
    trg_heap heap;
    trg_gltf gltf;
    trg_flat_model model;
    double tolerance; // as a share of the model's size
    uint32_t triangle_count;
} trial;

static void begin(trial *state, const char *path, const char *reference_path) {
    *state = (trial){.expected = reference_open(reference_path), .tolerance = 0.001};
    throng_error error = {0};
    if (trg_gltf_read(&state->heap, &(trg_gltf_source){.path = path}, &state->gltf, &error) == THRONG_OK)
        trg_gltf_flatten_animated(&state->gltf, &state->model, &error);
    assert_error(&error, THRONG_OK, "");
    require(state->model.skin);
    for (uint32_t i = 0; i < state->model.levels[0].mesh_count; i++)
        state->triangle_count += state->model.levels[0].meshes[i].index_count / 3;
}

static const char *saved(trg_bytes file) {
    return scratch_write("built.glb", file.data, file.size);
}

static void end(trial *state) {
    reference_close(&state->expected);
    trg_flat_model_free(&state->model);
    trg_gltf_free(&state->gltf);
    assert_int_equal(state->heap.bytes, 0);
}

static void play(const throng_skin *skin, int index, double time, double *pose) {
    const size_t size = (size_t)skin->joint_count * 16;
    const float *from = skin->rest_pose, *to = from;
    double share = 0;
    if (index != REFERENCE_REST) {
        const throng_clip *clip = &skin->clips[index];
        uint32_t k = 0;
        while (k + 1 < clip->pose_count && clip->times[k + 1] <= time)
            k++;
        from = to = clip->poses + k * size;
        if (k + 1 < clip->pose_count) {
            to += size;
            share = (time - clip->times[k]) / (clip->times[k + 1] - clip->times[k]);
        }
    }
    for (size_t i = 0; i < size; i++)
        pose[i] = from[i] + share * ((double)to[i] - from[i]);
}

static reference_triangle posed_triangle(const trial *state, const double *pose, uint32_t index) {
    const throng_mesh *mesh = state->model.levels[0].meshes;
    for (; index >= mesh->index_count / 3; mesh++)
        index -= mesh->index_count / 3;
    reference_triangle triangle = {0};
    for (uint32_t corner = 0; corner < 3; corner++) {
        const size_t vertex = trg_mesh_index(mesh, index * 3 + corner);
        const float *p = (const float *)mesh->positions.data + vertex * 3;
        for (size_t k = vertex * 4; k < vertex * 4 + 4; k++) {
            const double *m = pose + (size_t)((const uint16_t *)mesh->joints.data)[k] * 16;
            for (int row = 0; row < 3; row++)
                triangle.corners[corner][row] +=
                    ((const float *)mesh->weights.data)[k] *
                    (m[row] * p[0] + m[4 + row] * p[1] + m[8 + row] * p[2] + m[12 + row]);
        }
    }
    return triangle;
}

// With the same winding, from whichever corner.
static bool alike(const reference_triangle *a, const reference_triangle *b, double tolerance) {
    for (int turn = 0; turn < 3; turn++) {
        int near = 0;
        for (; near < 3; near++) {
            const double *p = a->corners[near], *q = b->corners[(near + turn) % 3];
            if (!(hypot(hypot(p[0] - q[0], p[1] - q[1]), p[2] - q[2]) <= tolerance))
                break;
        }
        if (near == 3)
            return true;
    }
    return false;
}

// Triangles may come in any order. `hints` keeps where each was found before.
static void compare(trial *state, int clip, double time, uint32_t *hints) {
    double pose[64 * 16] = {0};
    require(state->model.skin->joint_count <= 64);
    play(state->model.skin, clip, time, pose);
    reference_pose(&state->expected, clip, time);
    require(state->expected.triangle_count > 0 && state->expected.triangle_count <= state->triangle_count);
    const double tolerance = state->tolerance * trg_flat_model_size(&state->model);
    for (size_t i = 0; i < state->expected.triangle_count; i++) {
        if (clip == REFERENCE_REST && i > 0)
            hints[i] = hints[i - 1];
        for (uint32_t tried = 0;; tried++, hints[i] = (hints[i] + 1) % state->triangle_count) {
            if (tried == state->triangle_count)
                fail_msg("triangle %zu of clip %d is missing at %.6f s", i, clip, time);
            const reference_triangle actual = posed_triangle(state, pose, hints[i]);
            if (alike(&actual, &state->expected.triangles[i], tolerance))
                break;
        }
    }
}

// At rest, and then at each clip's ends, on its keys, just before them and anywhere.
static void compare_clips(trial *state, int rounds) {
    uint32_t *hints = calloc(state->triangle_count, sizeof *hints);
    require(hints);
    compare(state, REFERENCE_REST, 0, hints);
    uint64_t seed = 1;
    for (int clip = 0; clip < (int)state->model.skin->clip_count; clip++) {
        const double length = reference_length(&state->expected, clip);
        const throng_clip *sampled = &state->model.skin->clips[clip];
        require(!sampled->refusal);
        assert_near(sampled->times[0], 0, 0);
        assert_near(sampled->times[sampled->pose_count - 1], length, state->tolerance > 0.001 ? 0.01 : 0);
        compare(state, clip, 0, hints);
        compare(state, clip, length, hints);
        for (int round = 0; round < rounds; round++) {
            const double key = reference_key(&state->expected, clip, test_random(&seed));
            compare(state, clip, fmax(key - (round % 2) * 1e-3, 0), hints);
            compare(state, clip, test_uniform(&seed, 0, (float)length), hints);
        }
    }
    free(hints);
}

#define FOX "gltf/khronos/Fox/glTF-Binary/Fox.glb"

static void real_files_move_as_the_specification_says(void **unused) {
    (void)unused;
    const struct {
        const char *path, *last_clip;
        uint32_t clips, stride;
        int rounds;
    } files[] = {
        {FOX, "Run", 3, 1, 12},
        {"gltf/khronos/RiggedFigure/glTF-Embedded/RiggedFigure.gltf", "0", 1, 1, 12},
        {"gltf/khronos/InterpolationTest/glTF-Binary/InterpolationTest.glb", "Linear Translation", 9, 1, 16},
        {"gltf/kenney-platformer/character.glb", "jump", 4, 1, 6},
        {"gltf/mannequiny/mannequiny.glb", "idle_to_fight_root.001", 10, 17, 2},
    };
    for (size_t i = 0; i < TRG_COUNT(files); i++) {
        const char *path = test_corpus(files[i].path);
        trial state;
        begin(&state, path, path);
        assert_int_equal(state.model.skin->clip_count, files[i].clips);
        assert_string_equal(state.model.skin->clips[files[i].clips - 1].name, files[i].last_clip);
        reference_pose(&state.expected, REFERENCE_REST, 0);
        assert_int_equal(state.triangle_count, state.expected.triangle_count);
        // These files were bound in their rest poses, so bind space is the model's own.
        for (size_t k = 0; k < (size_t)state.model.skin->joint_count * 16; k++)
            assert_near(state.model.skin->rest_pose[k], k % 16 % 5 == 0, 1e-3);
        state.expected.stride = files[i].stride;
        compare_clips(&state, files[i].rounds);
        end(&state);
    }
}

static void a_packed_file_moves_like_its_original(void **unused) {
    (void)unused;
    const char *original = test_corpus(FOX), *packed = scratch_path("packed.glb");
    assert_int_equal(
        run_program((const char *[]){"gltfpack", "-i", original, "-o", packed, "-cc", "-af", "100", NULL}),
        0);
    trial state;
    begin(&state, packed, original);
    state.tolerance = 0.01;
    state.expected.stride = 9;
    assert_near(trg_flat_model_size(&state.model), 154.72, 0.1); // from z = -88.095 to 66.625
    compare_clips(&state, 2);
    end(&state);
}

// Accessor 1 holds the times 0.25, 1 and 2, and accessor 2 three rotations that are far apart.
static void start_moving(void) {
    start_triangle();
    ADD_FLOATS("SCALAR", 0.25F, 1, 2);
    ADD_ARRAY(int16_t, I16, "VEC4", ",'normalized':true", 0, 0, 0, 32767, 0, -19660, 0, -26214, 26214, 0,
              19660, 0);
}

static void compare_built(trg_bytes file, uint32_t joints, uint32_t triangles) {
    trial state;
    const char *path = saved(file);
    begin(&state, path, path);
    assert_int_equal(state.model.skin->joint_count, joints);
    assert_int_equal(state.triangle_count, triangles);
    compare_clips(&state, 40);
    end(&state);
}

static void nodes_that_move_together_share_a_joint(void **unused) {
    (void)unused;
    start_moving();
    ADD_FLOATS("VEC3", 1, 2, 3, 1, 2, 3, 1, 2, 3);
    // Node 1 has a channel that holds it where it is, and node 4 moves nothing that is drawn.
    compare_built(
        finish_file(
            "'meshes':[" TRIANGLE_MESH "],'scenes':[{'nodes':[0,3,4,5]}],'nodes':["
            "{'mesh':0,'children':[1],'scale':[-1,2,1]},"
            "{'mesh':0,'children':[2],'translation':[1,2,3]},{'mesh':0,'scale':[1,-3,1]},"
            "{'mesh':0},{},{'mesh':0,'translation':[0,0,1]}],"
            "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':3}],'channels':[" CHANNEL(
                0, 0, rotation) "," CHANNEL(1, 1, translation) "," CHANNEL(0, 4, rotation) "]}]"),
        2, 5);
}

static void splines_follow_their_tangents(void **unused) {
    (void)unused;
    start_moving();
    ADD_FLOATS("VEC3", 9, 9, 9, 0, 0, 0, 4, 0, -2, 0, 5, 0, 0, 0, 0, -3, 1, 0, 2, 2, 2, 1, 0, 0, 9, 9, 9);
    ADD_FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0.6F, 0, 0.8F, 0, 0, -1, 0, 1, 1, 0,
               0, 0.8F, 0, 0.6F, 0, 0, 0, 0, 0);
    compare_built(finish_file("'meshes':[" TRIANGLE_MESH "]," ONE_NODE ",'animations':[{'samplers':["
                              "{'input':1,'output':3,'interpolation':'CUBICSPLINE'},"
                              "{'input':1,'output':4,'interpolation':'CUBICSPLINE'}],'channels':[" CHANNEL(
                                  0, 0, translation) "," CHANNEL(1, 0, rotation) "]}]"),
                  1, 1);
}

static void a_node_may_grow_from_nothing(void **unused) {
    (void)unused;
    const char *const scales[] = {"0,0,0", "1e-7,1e-7,1e-7", "1,0,1"};
    for (size_t i = 0; i < TRG_COUNT(scales); i++) {
        start_moving();
        ADD_FLOATS("VEC3", 0, 0, 0, 2, 1, 1, 0.5F, 0, 0.5F);
        compare_built(finish_file("'meshes':[" TRIANGLE_MESH "],'scenes':[{'nodes':[0]}],'nodes':["
                                  "{'mesh':0,'children':[1],'translation':[5,5,5],'scale':[%s]},"
                                  "{'mesh':0,'translation':[1,0,0]}],"
                                  "'animations':[{'samplers':[{'input':1,'output':3},{'input':1,'output':2}],"
                                  "'channels':[" CHANNEL(0, 0, scale) "," CHANNEL(1, 1, rotation) "]}]",
                                  scales[i]),
                      2, 2);
    }
}

static void a_mesh_that_a_clip_mirrors_keeps_its_front(void **unused) {
    (void)unused;
    const char *const ways[] = {"STEP", "LINEAR"};
    for (size_t i = 0; i < TRG_COUNT(ways); i++) {
        start_moving();
        ADD_FLOATS("VEC3", 1, 1, 1, 1, -2, 1, -1, -1, 1);
        const trg_bytes file = finish_file(
            "'meshes':[" TRIANGLE_MESH
            "],'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'mesh':0,'translation':[1,0,0]}],"
            "'animations':[{'samplers':[{'input':1,'output':3,'interpolation':'%s'}],'channels':[" CHANNEL(
                0, 0, scale) "]}]",
            ways[i]);
        compare_built(file, 2, 2);
        // One twin at a time has any size.
        const throng_clip *clip = flatten_file(file)->skin->clips;
        for (size_t k = 0; k < clip->pose_count; k++)
            assert_true((clip->poses[k * 32 + 10] == 0) != (clip->poses[k * 32 + 26] == 0));
    }
}

static void skins_share_a_skeleton_whatever_their_binds(void **unused) {
    (void)unused;
    start_moving();
    ADD_ARRAY(uint8_t, U8, "VEC4", "", 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0);
    ADD_FLOATS("VEC4", 0.25F, 0.75F, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0);
    ADD_FLOATS("MAT4", -2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0,
               0, 3, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    // The second skin mirrors its mesh. All three agree on node 0, and no vertex has weight on node 2.
    compare_built(
        finish_file(
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':4}}]}],"
            "'skins':[{'joints':[0,1,2]},{'joints':[1,0,2],'inverseBindMatrices':5},{'joints':[0,1,2]}],"
            "'scenes':[{'nodes':[0,3,4,5]}],'nodes':[{'children':[1,2],'translation':[0,1,0]},"
            "{'translation':[1,0,0]},{},{'mesh':0,'skin':0,'translation':[9,9,9]},{'mesh':0,'skin':1},{'mesh'"
            ":0,'skin':2}],"
            "'animations':[{'samplers':[{'input':1,'output':2}],'channels':[" CHANNEL(
                0, 1,
                rotation) "," CHANNEL(0, 2,
                                      rotation) "]},"
                                                "{'samplers':[{'input':1,'output':0}],'channels':[" CHANNEL(
                                                    0, 0, translation) "]}]"),
        3, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_move_as_the_specification_says),
        cmocka_unit_test(a_packed_file_moves_like_its_original),
        cmocka_unit_test(nodes_that_move_together_share_a_joint),
        cmocka_unit_test(splines_follow_their_tangents),
        cmocka_unit_test(a_node_may_grow_from_nothing),
        cmocka_unit_test(a_mesh_that_a_clip_mirrors_keeps_its_front),
        cmocka_unit_test(skins_share_a_skeleton_whatever_their_binds),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
