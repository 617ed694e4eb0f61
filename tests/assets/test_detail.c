// The errors of a file's own levels, and the generated levels that follow them.
#include "assets/gltf/detail.h"
#include "builder.h"

enum {
    SIDE = 24,
    VERTICES = (SIDE + 1) * (SIDE + 1),
};

// Mesh 0 is a gently rolling sheet, 1 wide. Mesh 1 is the same with another material.
static const trg_flat_model *sheet_with_levels(const char *ids, const char *coarser_nodes) {
    static float positions[VERTICES][3];
    static uint16_t indices[SIDE * SIDE][6];
    for (int i = 0; i < VERTICES; i++) {
        const int column = i % (SIDE + 1), row = i / (SIDE + 1);
        positions[i][0] = (float)column / SIDE;
        positions[i][1] = (float)row / SIDE;
        positions[i][2] = 0.02F * sinf(5 * positions[i][0]) * sinf(4 * positions[i][1]);
    }
    for (int i = 0; i < SIDE * SIDE * 6; i++)
        indices[i / 6][i % 6] =
            (uint16_t)(i / 6 + i / 6 / SIDE + (int[]){0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1}[i % 6]);
    start_file();
    add_packed(F32, "VEC3", positions, sizeof positions, "");
    add_packed(U16, "SCALAR", indices, sizeof indices, "");
    return flatten_file(
        finish_file("'materials':[{}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]},"
                    "{'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':0}]}],"
                    "'scenes':[{'nodes':[0]}],"
                    "'nodes':[{'mesh':0,'extensions':{'MSFT_lod':{'ids':[%s]}}},%s]",
                    ids, coarser_nodes));
}

// Gives each level's error and triangles.
static uint32_t build(const trg_flat_model *flat, bool generate, float *errors, uint32_t *triangles) {
    const throng_material materials[2] = {throng_material_default(), throng_material_default()};
    trg_heap heap = {0};
    trg_detail detail;
    assert_ok(trg_detail_build(&heap, flat, materials, NULL, generate ? TRG_GENERATE_BEST : TRG_GENERATE_NONE,
                               &detail, NULL));
    assert_ok(trg_model_check(&detail.model, NULL));
    for (uint32_t i = 0; i < detail.model.level_count; i++) {
        errors[i] = detail.levels[i].error;
        triangles[i] = 0;
        for (uint32_t k = 0; k < detail.levels[i].mesh_count; k++)
            triangles[i] += trg_mesh_corners(&detail.levels[i].meshes[k]) / 3;
    }
    trg_levels_free(&heap, detail.generated);
    assert_int_equal(heap.bytes, 0);
    return detail.model.level_count;
}

static void errors_are_measured_and_never_zero(void **state) {
    (void)state;
    float errors[THRONG_MAX_LEVELS] = {0};
    uint32_t triangles[THRONG_MAX_LEVELS] = {0};
    const trg_flat_model *flat =
        sheet_with_levels("1,2,3,1,4", "{'mesh':0},{'mesh':1},{'mesh':0,'translation':[0,0,0.1]},{}");
    assert_int_equal(build(flat, true, errors, triangles), 6);
    assert_near(errors[1], 1.0 / 2048, 1e-4);
    assert_near(errors[2], 1.0 / 256, 1e-4);
    assert_near(errors[3], 0.1, 0.03);
    assert_near(errors[4], errors[3], 0);
    assert_true(errors[5] >= 0.5F && triangles[5] == 0);
}

static void generated_levels_follow_the_files_own(void **state) {
    (void)state;
    float errors[THRONG_MAX_LEVELS] = {0};
    uint32_t triangles[THRONG_MAX_LEVELS] = {0};
    const char *moved = "{'mesh':0,'translation':[0,0,0.1]}";
    assert_int_equal(build(sheet_with_levels("1", moved), false, errors, triangles), 2);
    const uint32_t count = build(sheet_with_levels("1", moved), true, errors, triangles);
    assert_true(count > 3 && triangles[1] == 2 * SIDE * SIDE && errors[2] >= errors[1]);
    const uint32_t fewest = triangles[count - 1];
    assert_in_range(fewest, 1, 12);
    assert_int_equal(build(sheet_with_levels("1,1,1,1,1,1,1,1,1,1,1,1,1,1", moved), true, errors, triangles),
                     16);
    assert_int_equal(triangles[15], fewest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_measured_and_never_zero),
        cmocka_unit_test(generated_levels_follow_the_files_own),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
