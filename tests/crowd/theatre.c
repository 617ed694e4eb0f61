#include "puppet.h"

enum {
    CELL = 28,
    EDGE_PIXELS = 4, // which rounding may give to another triangle
};

theatre theatre_open(throng_alpha_mode mode) {
    theatre stage = {rig_open(4 * CELL, 4 * CELL), .figure = puppet_make(1)};
    rig_use_pages(&stage.rig, 256);
    assert_ok(throng_scene_set_options(stage.rig.scene, NULL));
    stage.copies = throng_scene_create(stage.rig.context, NULL);
    stage.figure->material.alpha_mode = mode;
    stage.figure->material.base_color[3] = 0.6F;
    stage.model = throng_model_create(stage.rig.context, &stage.figure->desc);
    stage.camera = rig_pixel_camera(&stage.rig);
    require(stage.copies && stage.model.id);
    return stage;
}

void theatre_close(theatre *stage) {
    rig_close(&stage->rig);
    free(stage->figure);
}

// Each is well in front of the one before, so that blended ones have one order whatever their centres.
throng_transform theatre_place(uint32_t index) {
    const uint32_t column = index % 4, row = index / 4;
    return (throng_transform){
        {CELL * ((float)column + 0.5F), CELL * ((float)row + 0.5F), 10 * (float)index - 100},
        .scale = {index % 3 == 1 ? -8.0F : 8.0F, index % 5 == 2 ? -7.0F : 7.0F, 1}};
}

void theatre_fill(theatre *stage, throng_instance cast[CAST]) {
    for (uint32_t i = 0; i < CAST; i++) {
        const throng_transform place = theatre_place(i);
        cast[i] = throng_scene_add(stage->rig.scene, stage->model, &place);
    }
}

void theatre_add_copy(theatre *stage, const puppet *figure, posture pose, const throng_transform *transform) {
    float positions[PUPPET_VERTICES][3], normals[PUPPET_VERTICES][3];
    for (uint32_t i = 0; i < PUPPET_VERTICES; i++)
        puppet_vertex(figure, pose, i, positions[i], normals[i]);
    throng_mesh mesh = figure->mesh;
    mesh.positions.data = positions;
    mesh.normals.data = normals;
    mesh.joints.data = mesh.weights.data = NULL;
    const throng_model copy = rig_model(&stage->rig, mesh, &figure->material);
    assert_ok(throng_model_set_shading(stage->rig.context, copy, stage->shading));
    require(throng_scene_add(stage->copies, copy, transform).id);
    assert_ok(throng_model_destroy(stage->rig.context, copy));
}

void theatre_compare(theatre *stage, const char *file, int line) {
    test_rig *rig = &stage->rig, other = *rig;
    other.scene = stage->copies;
    rig_render(&other, &stage->camera);
    throng_color *expected = rig_keep(&other);
    const uint32_t covered = rig_covered(&other);
    rig_render(rig, &stage->camera);
    const uint32_t different = rig_differences(rig, expected, 2);
    free(expected);
    throng_scene_destroy(stage->copies);
    stage->copies = throng_scene_create(rig->context, NULL);
    if (different > EDGE_PIXELS || covered < 10 * EDGE_PIXELS)
        fail_msg("%s:%d: %u pixels differ, and the copies cover %u", file, line, different, covered);
}

void theatre_compare_all(theatre *stage, const posture poses[CAST], const char *file, int line) {
    for (uint32_t i = 0; i < CAST; i++) {
        const throng_transform place = theatre_place(i);
        theatre_add_copy(stage, stage->figure, poses[i], &place);
    }
    theatre_compare(stage, file, line);
}

double looped(double seconds, double length) {
    return seconds - floor(seconds / length) * length;
}
