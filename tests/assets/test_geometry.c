// Accessors, primitives, morph targets and skins.
#include "builder.h"

#define ROOT_HALF 0.70710678F

static const throng_mesh *only_mesh(trg_bytes file) {
    const trg_flat_model *model = flatten_file(file);
    assert_int_equal(model->levels[0].mesh_count, 1);
    return model->levels[0].meshes;
}

static trg_bytes primitive_file(const char *members) {
    return finish_file("'meshes':[{'primitives':[{%s}]}]," ONE_NODE, members);
}

static void interleaved_and_quantized_attributes(void **state) {
    (void)state;
    const struct {
        int16_t position[4];
        int8_t normal[4];
        uint16_t color[4];
    } vertices[] = {
        {{-300, 0, 7}, {0, 0, -128}, {65535, 0, 13107}},
        {{32767, 1, 7}, {127, 0, 0}, {0, 65535, 0}},
        {{0, -32768, 7}, {90, 90, 0}, {0, 0, 0}},
    };
    start_file();
    add_view(vertices, sizeof vertices, ",'byteStride':20");
    add_accessor("'bufferView':0,'componentType':%d,'type':'VEC3','count':3", I16);
    add_accessor("'bufferView':0,'byteOffset':8,'componentType':%d,'normalized':true,'type':'VEC3','count':3",
                 I8);
    add_accessor(
        "'bufferView':0,'byteOffset':12,'componentType':%d,'normalized':true,'type':'VEC3','count':3", U16);
    add_accessor("'bufferView':0,'componentType':%d,'normalized':true,'type':'VEC3','count':3", I16);
    const throng_mesh *mesh = only_mesh(primitive_file("'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2}"));
    assert_corners(mesh, positions, 3, -300, 0, 7, 32767, 1, 7, 0, -32768, 7);
    assert_corners(mesh, normals, 3, 0, 0, -1, 1, 0, 0, ROOT_HALF, ROOT_HALF, 0);
    assert_corners(mesh, colors, 4, 1, 0, 0.2F, 1, 0, 1, 0, 1, 0, 0, 0, 1);
    mesh = only_mesh(primitive_file("'attributes':{'POSITION':3}"));
    const float unit = 1.0F / 32767;
    assert_corners(mesh, positions, 3, -300 * unit, 0, 7 * unit, 1, unit, 7 * unit, 0, -1, 7 * unit);
    assert_null(mesh->normals.data);
}

static void sparse_accessors_with_and_without_a_view(void **state) {
    (void)state;
    start_triangle();
    add_view((uint8_t[]){0, 2}, 2, "");
    add_view((float[]){9, 9, 9, 1, 2, 3, 4, 5, 6}, 36, "");
    const char *sparse =
        "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,"
        "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2,'byteOffset':12}}";
    add_accessor("'bufferView':0,%s", sparse);
    add_accessor("%s", sparse);
    const throng_mesh *mesh = only_mesh(primitive_file("'attributes':{'POSITION':1}"));
    assert_corners(mesh, positions, 3, 1, 2, 3, 1, 0, 0, 4, 5, 6);
    mesh = only_mesh(primitive_file("'attributes':{'POSITION':2}"));
    assert_corners(mesh, positions, 3, 1, 2, 3, 0, 0, 0, 4, 5, 6);
}

// Vertex i is at x = i.
static void start_five_vertices(void) {
    start_file();
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
}
#define AT(a, b, c) a, 0, 0, b, 0, 0, c, 0, 0

static void lists_strips_and_fans(void **state) {
    (void)state;
    start_five_vertices();
    ADD_ARRAY(uint8_t, U8, "SCALAR", "", 4, 3, 2, 1);
    ADD_ARRAY(uint32_t, U32, "SCALAR", "", 4, 0, 2);
    const throng_mesh *mesh = only_mesh(primitive_file("'attributes':{'POSITION':0},'mode':5"));
    assert_corners(mesh, positions, 3, AT(0, 1, 2), AT(1, 3, 2), AT(2, 3, 4));
    mesh = only_mesh(primitive_file("'attributes':{'POSITION':0},'mode':6"));
    assert_corners(mesh, positions, 3, AT(1, 2, 0), AT(2, 3, 0), AT(3, 4, 0));
    mesh = only_mesh(primitive_file("'attributes':{'POSITION':0},'mode':5,'indices':1"));
    assert_corners(mesh, positions, 3, AT(4, 3, 2), AT(3, 1, 2));
    mesh = only_mesh(primitive_file("'attributes':{'POSITION':0}"));
    assert_corners(mesh, positions, 3, AT(0, 1, 2));
    mesh = only_mesh(primitive_file("'attributes':{'POSITION':0},'indices':2"));
    assert_corners(mesh, positions, 3, AT(4, 0, 2));
    assert_int_equal(mesh->vertex_count, 3);
}

static void points_and_lines_are_left_out(void **state) {
    (void)state;
    start_triangle();
    const trg_bytes file =
        primitive_file("'attributes':{'POSITION':0},'mode':0},{'attributes':{'POSITION':0}},"
                       "{'attributes':{}},{'attributes':{'POSITION':0},'mode':3");
    assert_int_equal(only_mesh(file)->index_count, 3);
    assert_true(read_file(file)->has_points_or_lines);
}

static void primitives_of_one_material_are_joined(void **state) {
    (void)state;
    start_triangle();
    ADD_FLOATS("VEC4", 1, 0, 0, 0.5F, 0, 2, 0, 1, 0, -1, 1, 1);
    const throng_mesh *mesh =
        only_mesh(primitive_file("'attributes':{'POSITION':0}},{'attributes':{'POSITION':0,'COLOR_0':1}"));
    assert_corners(mesh, colors, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0.5F, 0, 1, 0, 1, 0, 0, 1,
                   1);
    const trg_flat_model *model =
        flatten_file(primitive_file("'attributes':{'POSITION':0}},{'attributes':{'POSITION':0,'NORMAL':0}"));
    assert_true(model->levels[0].mesh_count == 2 && model->material_count == 1);
}

static void a_zero_normal_takes_its_triangles(void **state) {
    (void)state;
    start_triangle();
    const throng_mesh *mesh = only_mesh(primitive_file("'attributes':{'POSITION':0,'NORMAL':0}"));
    assert_corners(mesh, normals, 3, 0, 0, 1, 1, 0, 0, 0, 1, 0);
}

static void morph_weights_of_the_node_come_before_the_meshes(void **state) {
    (void)state;
    start_triangle();
    ADD_FLOATS("VEC3", 0, 0, 4, 0, 0, 4, 0, 0, 4);
    const char *mesh_json = "{'weights':[0.5,1],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},"
                            "'targets':[{'POSITION':1},{'POSITION':0,'NORMAL':0}]}]}";
    const throng_mesh *mesh = only_mesh(finish_file("'meshes':[%s]," ONE_NODE, mesh_json));
    assert_corners(mesh, positions, 3, 0, 0, 2, 2, 0, 2, 0, 2, 2);
    const float unit = 1 / sqrtf(17);
    assert_corners(mesh, normals, 3, 0, 0, 1, unit, 0, 4 * unit, 0, unit, 4 * unit);
    mesh = only_mesh(finish_file("'meshes':[%s],'nodes':[{'mesh':0,'weights':[0,0]}]", mesh_json));
    assert_corners(mesh, positions, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

// Joint 0 is node 2, which moves by 10 along z. Joint 1 is its child, turned a quarter about z and bound at
// x = 1. The vertices follow joint 0, joint 1, and both.
static trg_bytes skinned_file(const char *root, const char *joints) {
    start_triangle();
    ADD_FLOATS("VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0);
    ADD_ARRAY(uint8_t, U8, "VEC4", "", 0, 9, 9, 9, 1, 9, 9, 9, 0, 9, 9, 9);
    ADD_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0, 0, 0);
    ADD_ARRAY(uint16_t, U16, "VEC4", "", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0);
    ADD_FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5F, 0);
    ADD_FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1,
               0, 0, 1);
    return finish_file("'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,"
                       "'WEIGHTS_0':3,'JOINTS_1':4,'WEIGHTS_1':5}}]}],"
                       "'skins':[{'joints':[%s],'inverseBindMatrices':6}],'nodes':[{%s'children':[1,2]},"
                       "{'mesh':0,'skin':0,'translation':[500,0,0]},{'translation':[0,0,10],'children':[3]},"
                       "{'rotation':[0,0,1,1]}]",
                       joints, root);
}

static void skins_follow_their_joints_and_not_their_node(void **state) {
    (void)state;
    const throng_mesh *mesh = only_mesh(skinned_file("", "2,3"));
    assert_corners(mesh, positions, 3, 0, 0, 10, 0, 0, 10, -0.5F, 0, 10);
    assert_corners(mesh, normals, 3, 1, 0, 0, 0, 1, 0, ROOT_HALF, ROOT_HALF, 0);
    mesh = only_mesh(skinned_file("'scale':[-1,1,1],", "2,3"));
    assert_corners(mesh, positions, 3, 0, 0, 10, 0.5F, 0, 10, 0, 0, 10);
    assert_corners(mesh, normals, 3, -1, 0, 0, -ROOT_HALF, ROOT_HALF, 0, 0, 1, 0);
    assert_refused(skinned_file("", "2"), THRONG_ERROR_BAD_FILE, "uses joint 1, but its skin has only 1");
    assert_refused(skinned_file("", "2,3,0"), THRONG_ERROR_BAD_FILE, "only 2 inverse bind matrices");
}

static void faults_are_named(void **state) {
    (void)state;
    start_five_vertices();
    ADD_ARRAY(uint16_t, U16, "SCALAR", "", 0, 1, 5);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, NAN, 0, 0, 0, 0);
    add_accessor("'bufferView':0,'byteOffset':4,'componentType':5126,'type':'VEC3','count':5");
    ADD_FLOATS("SCALAR", 0, 1, 2);
    add_accessor("'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':3,"
                 "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':0}}");
    const char *const cases[][2] = {
        {"'attributes':{'POSITION':0},'indices':1", "meshes[0]: index 2 is 5, but there are only 5 vertices"},
        {"'attributes':{'POSITION':2}", "accessors[2]: element 1 is not finite"},
        {"'attributes':{'POSITION':3}", "end at byte 64, but bufferViews[0] has 60"},
        {"'attributes':{'POSITION':0},'indices':4", "5126 is not an unsigned integer"},
        {"'attributes':{'POSITION':5}", "sparse index 2 is 5"},
        {"'attributes':{'POSITION':6}", "primitives[0]: POSITION names number 6, but there are only 6"},
        {"'attributes':{'POSITION':1}", "POSITION needs 3 components"},
        {"'attributes':{'POSITION':0,'NORMAL':2}", "NORMAL has 3 elements, and there are 5 vertices"},
        {"'attributes':{'POSITION':'0'}", "POSITION has a string where a number belongs"},
        {"'attributes':{'POSITION':-1}", "POSITION holds -1"},
        {"'attributes':{'POSITION':0},'mode':7", "mode 7"},
        {"", "attributes is missing"},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++)
        assert_refused(primitive_file(cases[i][0]), THRONG_ERROR_BAD_FILE, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaved_and_quantized_attributes),
        cmocka_unit_test(sparse_accessors_with_and_without_a_view),
        cmocka_unit_test(lists_strips_and_fans),
        cmocka_unit_test(points_and_lines_are_left_out),
        cmocka_unit_test(primitives_of_one_material_are_joined),
        cmocka_unit_test(a_zero_normal_takes_its_triangles),
        cmocka_unit_test(morph_weights_of_the_node_come_before_the_meshes),
        cmocka_unit_test(skins_follow_their_joints_and_not_their_node),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
