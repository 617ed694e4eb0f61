// Node trees, instancing, MSFT_lod and the limits on them.
#include "builder.h"

#define MESHES "'meshes':[" TRIANGLE_MESH "," TRIANGLE_MESH "],"
#define COPIES(attributes) "'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}"

static void children_move_with_their_parents(void **state) {
    (void)state;
    start_triangle();
    const trg_flat_model *model = flatten_file(finish_file(
        MESHES "'nodes':[{'mesh':0,'translation':[1,0,0],'rotation':[0,0,0.5,0.5],'scale':[2,3,1]},"
               "{'children':[0],'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,7,1]}]"));
    // The child gives (1, 0), (1, 2) and (-2, 0); the parent adds y to x.
    assert_corners(model->levels[0].meshes, positions, 3, 1, 0, 7, 3, 2, 7, -2, 0, 7);
}

static void all_eight_mirrorings_keep_their_fronts(void **state) {
    (void)state;
    for (int signs = 0; signs < 8; signs++) {
        const int x = signs & 1 ? -1 : 1, y = signs & 2 ? -1 : 1, z = signs & 4 ? -1 : 1;
        start_file();
        ADD_FLOATS("VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 1);
        ADD_FLOATS("VEC3", 1, 1, 1, 1, 1, 1, 1, 1, 1);
        const throng_mesh *mesh =
            flatten_file(finish_file("'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}],"
                                     "'nodes':[{'mesh':0,'scale':[%d,%d,%d]}]",
                                     x, 2 * y, 3 * z))
                ->levels[0]
                .meshes;
        // The plane through the three corners is x + y / 2 + z / 3 = 1, but for the signs.
        const float normal[3] = {(float)x * 6 / 7, (float)y * 3 / 7, (float)z * 2 / 7};
        const float *a = trg_element(mesh->positions, trg_mesh_index(mesh, 0), 12);
        const float *b = trg_element(mesh->positions, trg_mesh_index(mesh, 1), 12);
        const float *c = trg_element(mesh->positions, trg_mesh_index(mesh, 2), 12);
        for (int i = 0; i < 3; i++) {
            const int j = (i + 1) % 3, k = (i + 2) % 3;
            assert_near((b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]), 7 * normal[i], 1e-5);
            assert_near(((const float *)mesh->normals.data)[i], normal[i], 1e-6);
        }
    }
}

static void only_the_default_scene_is_read(void **state) {
    (void)state;
    start_triangle();
    ADD_FLOATS("VEC3", NAN, 0, 0, 0, 0, 0, 0, 0, 0);
    const trg_gltf *gltf =
        read_file(finish_file("'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}," TRIANGLE_MESH "],"
                              "'nodes':[{'mesh':0},{'mesh':1},{'mesh':1,'translation':[0,0,-4]}],"
                              "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1,2,1]}]"));
    throng_gltf_info info;
    assert_ok(trg_gltf_summarize(gltf, &info, NULL));
    assert_true(gltf->shape_count == 1 && info.meshes == 1 && info.instances == 2 && info.triangles == 1);
    assert_true(info.min[2] == -4 && info.max[2] == 0 && info.max[0] == 1);
}

static void copies_stand_inside_their_node(void **state) {
    (void)state;
    start_triangle();
    ADD_FLOATS("VEC3", 5, 0, 0, 0, 0, 1);
    ADD_ARRAY(int16_t, I16, "VEC4", ",'normalized':true", 0, 0, 0, 32767, 0, 0, 23170, 23170);
    ADD_FLOATS("VEC3", 1, 1, 1, -3, 1, 1);
    const trg_bytes file = finish_file(MESHES "'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{" COPIES(
        "'TRANSLATION':1,'ROTATION':2,'SCALE':3") "}}]");
    assert_corners(flatten_file(file)->levels[0].meshes, positions, 3, 10, 0, 0, 12, 0, 0, 10, 2, 0, 0, 0, 2,
                   -2, 0, 2, 0, -6, 2);
    float matrix[16];
    assert_ok(trg_gltf_instance_matrix(read_file(file)->placements, 1, matrix, NULL));
    for (int i = 0; i < 16; i++)
        assert_near(matrix[i], ((float[]){0, -6, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 2, 1})[i], 1e-6);
    assert_refused(finish_file("'nodes':[{'extensions':{" COPIES("'TRANSLATION':0,'SCALE':3") "}}]"),
                   THRONG_ERROR_BAD_FILE, "attributes of 3 and of 2 elements");
}

static void coarser_nodes_replace_a_whole_tree(void **state) {
    (void)state;
    start_triangle();
    const trg_flat_model *model = flatten_file(finish_file(
        MESHES "'scenes':[{'nodes':[0,5]}],'nodes':[{'translation':[0,0,1],'children':[1]},"
               "{'translation':[10,0,0],'children':[2],'extensions':{'MSFT_lod':{'ids':[3,4]}}},{'mesh':0},"
               "{'mesh':1,'translation':[20,0,0]},{},{'mesh':0}]"));
    assert_int_equal(model->level_count, 3);
#define PLAIN 0, 0, 0, 1, 0, 0, 0, 1, 0
    assert_corners(model->levels[0].meshes, positions, 3, 10, 0, 1, 11, 0, 1, 10, 1, 1, PLAIN);
    assert_corners(model->levels[1].meshes, positions, 3, 20, 0, 1, 21, 0, 1, 20, 1, 1, PLAIN);
    assert_corners(model->levels[2].meshes, positions, 3, PLAIN);
}

static void equal_levels_in_different_places_are_one_shape(void **state) {
    (void)state;
    start_triangle();
    const trg_gltf *gltf = read_file(finish_file(
        MESHES "'nodes':[{'mesh':0,'translation':[1,0,0],'extensions':{'MSFT_lod':{'ids':[1]}}},"
               "{'mesh':1,'translation':[1,0,0]},"
               "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[3]}," COPIES(
                   "'TRANSLATION':0") "}},"
                                      "{'mesh':1,'extensions':{" COPIES("'TRANSLATION':0") "}}]"));
    assert_true(gltf->shape_count == 1 && gltf->shapes[0].level_count == 2 && gltf->instance_count == 4);
}

static void a_very_deep_tree_is_read_exactly(void **state) {
    (void)state;
    char *chain = repeat("{'translation':[0,0,0.1],'children':[%d]},", 100000);
    start_triangle();
    const trg_flat_model *model = flatten_file(finish_file(MESHES "'nodes':[%s{'mesh':0}]", chain));
    free(chain);
    assert_near(model->min[2], 10000, 1e-3);
}

static void what_is_not_a_tree_is_refused(void **state) {
    (void)state;
    start_triangle();
    char *doubling = repeat("{'children':[%d,%d]},", 100);
    const trg_bytes file = finish_file(MESHES "'nodes':[%s{'mesh':0}]", doubling);
    free(doubling);
    assert_refused(file, THRONG_ERROR_BAD_FILE, "nodes[1] is a child of both");
    const char *const cases[][2] = {
        {"'nodes':[{'children':[0]}]", "nodes[0] form a cycle"},
        {"'nodes':[{},{'children':[2]},{'children':[1]}]", "nodes[1] form a cycle"},
        {"'nodes':[{'children':[1]},{}],'scenes':[{'nodes':[1]}]", "nodes[1] is no root"},
        {"'nodes':[{'children':[1]}]", "nodes[0]: children names number 1"},
        {"'nodes':[{'matrix':[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}]", "not affine"},
        {"'nodes':[{'scale':[1,1]}]", "scale has 2 numbers, not 3"},
        {"'scenes':[{}],'scene':1", "scene names number 1"},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++)
        assert_refused(finish_file("%s", cases[i][0]), THRONG_ERROR_BAD_FILE, cases[i][1]);
    const trg_bytes own_level = finish_file(
        MESHES "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'extensions':{'MSFT_lod':{'ids':[0,0]}}}]");
    assert_int_equal(flatten_file(own_level)->level_count, 3);
}

static void *allocate_little(void *user, size_t size, size_t alignment) {
    assert_in_range(size, 0, 16 << 20);
    return test_allocator_hooks(user).allocate(user, size, alignment);
}

static void check_limit(trg_bytes file, const char *words) {
    test_allocator counter = {0};
    trg_heap heap = {.allocator = test_allocator_hooks(&counter)};
    heap.allocator.allocate = allocate_little;
    const throng_error error = try_file(&heap, file, NULL);
    assert_error(&error, THRONG_ERROR_LIMIT, words);
}

static void start_zeros(const char *count) {
    start_triangle();
    add_accessor("'componentType':5126,'type':'VEC3','count':%s", count);
}

static void limits_are_checked_before_memory_is_taken(void **state) {
    (void)state;
    const char *zeros = "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}]";
    start_zeros("1e10");
    check_limit(finish_file("%s," ONE_NODE, zeros), "count holds 10000000000");
    start_zeros("4e9");
    check_limit(finish_file("%s," ONE_NODE, zeros), "the limit is 4294967296");
    start_zeros("3e8");
    check_limit(finish_file("%s," ONE_NODE, zeros), "100000000 triangles");
    check_limit(finish_file(MESHES "'nodes':[{'mesh':0,'extensions':{" COPIES("'SCALE':1") "}}]"),
                "300000000 instances");
    start_zeros("3e7");
    check_limit(finish_file("%s,'nodes':[{'mesh':0},{'mesh':0,'weights':[1]},{'mesh':0,'weights':[2]},"
                            "{'mesh':0,'weights':[2]},{'mesh':0,'weights':[3],'scale':'is never read'}]",
                            zeros),
                "40000000 triangles");
    start_zeros("30000");
    check_limit(finish_file("%s,'nodes':[{'mesh':0,'extensions':{" COPIES("'SCALE':1") "}}]", zeros),
                "as one model it has 300000000 triangles");
    check_limit(
        finish_file(MESHES "'nodes':[{'mesh':0,'scale':[1e10,1,1]},{'children':[0],'scale':[1e10,1,1]}]"),
        "holds 1e+20");

    char *chain = repeat("{'children':[%d]},", 2500);
    char *users = repeat(",{'extensions':{'MSFT_lod':{'ids':[0]}}}", 2500);
    const trg_bytes file = finish_file("'nodes':[%s{}%s]", chain, users);
    free(chain);
    free(users);
    check_limit(file, "MSFT_lod uses over");
}

#define SHOWS_IMAGE_OF_VIEW(view)                                                                            \
    "'images':[{'bufferView':" #view                                                                         \
    "}],'textures':[{'source':0}],'materials':[{'emissiveTexture':{'index':0}}],"                            \
    "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}]," ONE_NODE

// Each file's mesh would fail to decode.
static void images_in_buffers_are_measured_before_meshes_are_decoded(void **state) {
    (void)state;
    static const char png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\0\x20";
    const char *words = "images[0]: the image is 65536 x 8192";
    check_limit(
        json_text(
            "{'asset':{'version':'2.0'},'accessors':[{'type':'VEC3','count':3}],"
            "'buffers':[{'byteLength':30,'uri':'data:;base64,MDEyM4lQTkcNChoKAAAADUlIRFIAAQAAAAAgAHh4'}],"
            "'bufferViews':[{'buffer':0,'byteOffset':4,'byteLength':24}]," SHOWS_IMAGE_OF_VIEW(0) "}"),
        words);
    start_file();
    add_accessor("'type':'VEC3','count':3");
    add_view("first", 5, "");
    add_view(png, sizeof png, "");
    const trg_bytes file = finish_file(SHOWS_IMAGE_OF_VIEW(1));
    check_limit(file, words);

    // On disk, the binary chunk is not even read.
    trg_heap heap = {0};
    trg_gltf_file opened;
    throng_error error;
    trg_gltf_open(&heap, &(trg_gltf_source){.path = scratch_write("wide.glb", file.data, file.size)}, 0,
                  &opened, &error);
    assert_error(&error, THRONG_ERROR_LIMIT, words);
    assert_null(opened.data);
    trg_free(&heap, opened.folder);
}

static void assert_past_limit(trg_gltf_source source, const char *words) {
    trg_gltf gltf;
    throng_error error = {0};
    trg_gltf_read(&(trg_heap){0}, &source, &gltf, &error);
    assert_error(&error, THRONG_ERROR_LIMIT, words);
}

static void the_limits_of_a_use_are_checked_before_transforms_are_read(void **state) {
    (void)state;
    start_triangle();
    char *nodes = repeat("{'mesh':0,'weights':[%d]},", 65536);
    char *channels = repeat("{'target':{'node':%d}},", 65536);
    const trg_bytes file =
        finish_file(MESHES "'nodes':[%s{'scale':0}],'animations':[{'channels':[%s{}]}]", nodes, channels);
    free(nodes);
    free(channels);
    assert_past_limit((trg_gltf_source){.memory = file, .as_scene = true}, "65536 models");
    assert_past_limit((trg_gltf_source){.memory = file, .with_animations = true}, "name 65536 nodes");
    assert_past_limit((trg_gltf_source){&(throng_files){.max_parsed_bytes = 8000000}, .memory = file},
                      "is 8000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_move_with_their_parents),
        cmocka_unit_test(all_eight_mirrorings_keep_their_fronts),
        cmocka_unit_test(only_the_default_scene_is_read),
        cmocka_unit_test(copies_stand_inside_their_node),
        cmocka_unit_test(coarser_nodes_replace_a_whole_tree),
        cmocka_unit_test(equal_levels_in_different_places_are_one_shape),
        cmocka_unit_test(a_very_deep_tree_is_read_exactly),
        cmocka_unit_test(what_is_not_a_tree_is_refused),
        cmocka_unit_test(limits_are_checked_before_memory_is_taken),
        cmocka_unit_test(images_in_buffers_are_measured_before_meshes_are_decoded),
        cmocka_unit_test(the_limits_of_a_use_are_checked_before_transforms_are_read),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
