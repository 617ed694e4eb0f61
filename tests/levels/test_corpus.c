// Real models keep their area and colour at every level, and shed their triangles with distance.
#include "assets/gltf/flatten.h"
#include "reference.h"

typedef struct expectation {
    const char *file;
    uint32_t triangles_at_20_pixels, triangles_at_2_pixels; // at most
    bool keeps_colors_apart;                                // at its coarsest, where walls meet the roof
} expectation;

// Of the coarsest level whose error is at most a pixel when the model is this many pixels wide.
static uint32_t triangles_at(const throng_model_desc *model, double pixels) {
    double centre[3];
    const double pixel = level_size(&model->levels[0], centre) / pixels;
    uint32_t level = model->level_count - 1;
    while (level > 0 && model->levels[level].error > pixel)
        level--;
    return count_triangles(&model->levels[level]);
}

static void assert_same_sight(sight actual, sight expected, double area_share, double color_tolerance) {
    assert_near(actual.area / expected.area, 1, area_share);
    for (int i = 0; i < 3; i++)
        assert_near(sqrt(actual.color[i]), sqrt(expected.color[i]), color_tolerance);
}

static void check_levels(const expectation *expected, const viewpoint *from) {
    const throng_model_desc *model = from->model;
    assert_sound_chain(model);
    assert_in_range(triangles_at(model, 20), 4, expected->triangles_at_20_pixels);
    assert_in_range(triangles_at(model, 2), 2, expected->triangles_at_2_pixels);
    assert_in_range(count_vertices(&model->levels[model->level_count - 1]), 3, 18);
    // A closed surface of n triangles has n / 2 + 2 points, and a change of colour splits them.
    const throng_level *last = &model->levels[model->level_count - 1];
    if (expected->keeps_colors_apart)
        assert_true(count_vertices(last) > count_triangles(last) / 2 + 2);
    const sight everywhere = look_everywhere(from, 0), level = look_around(from, 0, 0.1),
                above = look_around(from, 0, 0.9);
    for (uint32_t i = 1; i < model->level_count; i++) {
        assert_same_sight(look_everywhere(from, i), everywhere, 0.06, 0.025);
        assert_same_sight(look_around(from, i, 0.1), level, 0.2, 0.08);
        assert_same_sight(look_around(from, i, 0.9), above, 0.2, 0.08);
    }
}

static void keeps_its_look(void **state) {
    const expectation *expected = *state;
    trg_heap heap = {0};
    trg_gltf gltf;
    trg_flat_model flat;
    assert_ok(trg_gltf_read(&heap, &(trg_gltf_source){.path = test_corpus(expected->file)}, &gltf, NULL));
    assert_ok(trg_gltf_flatten(&gltf, gltf.placements, gltf.placement_count, &flat, NULL));
    throng_material materials[16];
    throng_material_images images[16] = {0};
    require(flat.material_count <= 16);
    for (uint32_t m = 0; m < flat.material_count; m++) {
        const trg_gltf_material *material = &gltf.materials[flat.materials[m]];
        materials[m] = material->values;
        for (int kind = 0; kind < THRONG_MAP_COUNT; kind++)
            if (material->images[kind] != TRG_GLTF_NONE)
                images[m].of[kind] = &gltf.images[material->images[kind]];
    }
    const trg_level_source source = {
        flat.levels[0].meshes, flat.levels[0].mesh_count, materials, flat.material_count, images, false};
    trg_levels *levels = NULL;
    assert_ok(trg_levels_generate(&heap, &source, &levels, NULL));
    const throng_model_desc model = trg_levels_model(levels);
    check_levels(expected, &(viewpoint){&model, images, flat.material_count, 128});
    trg_levels_free(&heap, levels);
    trg_flat_model_free(&flat);
    trg_gltf_free(&gltf);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    static expectation models[] = {
        {"gltf/suzanne/suzi.glb", 100, 6, false},
        {"gltf/kenney-city/building-small-a.glb", 240, 8, true},
        {"gltf/kenney-city/building-small-c.glb", 240, 8, true},
        {"gltf/kenney-city/grass-trees.glb", 240, 8, false},
        {"gltf/quaternius-village/well.glb", 500, 8, false},
        {"gltf/cesium-trees/tree-beech-1-0.glb", 40, 6, false},
        {"gltf/masked-trees/scene.gltf", 60, 6, false},
    };
    struct CMUnitTest tests[sizeof models / sizeof *models];
    for (size_t i = 0; i < sizeof models / sizeof *models; i++)
        tests[i] = (struct CMUnitTest){
            .name = models[i].file, .test_func = keeps_its_look, .initial_state = &models[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
