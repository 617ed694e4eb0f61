#include "rig.h"

#include "scene/scene.h"

test_rig rig_open_with(uint32_t width, uint32_t height, const throng_context_desc *desc) {
    test_rig rig = {test_context_with(*desc), .width = width, .height = height};
    rig.target = throng_target_create(rig.context, &(throng_target_desc){width, height, 1});
    assert_ok(throng_target_use(rig.context, rig.target, NULL));
    rig.scene = throng_scene_create(rig.context, &(throng_scene_options){.unlit = true});
    rig.pixels = calloc((size_t)width * height, sizeof *rig.pixels);
    require(rig.scene && rig.pixels);
    return rig;
}

test_rig rig_open(uint32_t width, uint32_t height) {
    return rig_open_with(width, height, &(throng_context_desc){0});
}

void rig_close(test_rig *rig) {
    test_context_destroy(rig->context);
    free(rig->pixels);
}

void rig_ends_cleanly(void **state) {
    rig_close(*state);
}

void rig_use_pages(test_rig *rig, uint32_t page_slots) {
    throng_scene_destroy(rig->scene);
    rig->scene = trg_scene_create(rig->context, &(throng_scene_options){.unlit = true},
                                  page_slots * sizeof(trg_affine));
    require(rig->scene);
}

void rig_cull(test_rig *rig, int mode) {
    assert_ok(throng_scene_set_options(rig->scene, &(throng_scene_options){.cull = mode, .unlit = true}));
}

static size_t picture_bytes(const test_rig *rig) {
    return (size_t)rig->width * rig->height * sizeof *rig->pixels;
}

void rig_read(test_rig *rig) {
    const throng_read_desc read = {.pixels = rig->pixels, .size = picture_bytes(rig)};
    assert_ok(throng_target_read(rig->context, rig->target, &read));
    assert_ok(throng_finish(rig->context));
    rig->stats = throng_frame_stats(rig->context);
}

void rig_render(test_rig *rig, const throng_camera *camera) {
    assert_ok(throng_clear(rig->context, (throng_color){0}));
    assert_ok(throng_scene_draw(rig->scene, camera));
    rig_read(rig);
}

throng_color rig_pixel(const test_rig *rig, uint32_t x, uint32_t y) {
    return rig->pixels[(size_t)y * rig->width + x];
}

uint32_t rig_covered(const test_rig *rig) {
    uint32_t covered = 0;
    for (uint32_t i = 0; i < rig->width * rig->height; i++)
        covered += rig->pixels[i].a > 0;
    return covered;
}

throng_color *rig_keep(const test_rig *rig) {
    throng_color *copy = malloc(picture_bytes(rig));
    require(copy);
    return memcpy(copy, rig->pixels, picture_bytes(rig));
}

uint32_t rig_differences(const test_rig *rig, const throng_color *kept, int tolerance) {
    uint32_t different = 0;
    for (uint32_t i = 0; i < rig->width * rig->height; i++) {
        const throng_color a = rig->pixels[i], b = kept[i];
        different += abs(a.r - b.r) > tolerance || abs(a.g - b.g) > tolerance || abs(a.b - b.b) > tolerance ||
                     abs(a.a - b.a) > tolerance;
    }
    return different;
}

double srgb_byte(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(fmin(linear, 1), 1 / 2.4) - 0.055);
}

throng_camera rig_pixel_camera(const test_rig *rig) {
    const float x = (float)rig->width / 2, y = (float)rig->height / 2;
    return throng_camera_look(
        &(throng_look){.eye = {x, y, 100}, .target = {x, y, 0}, .aspect = x / y, .ortho_height = 2 * y});
}

throng_mesh rig_square(void) {
    static const float positions[] = {-0.5F, -0.5F, 0, 0.5F, -0.5F, 0, 0.5F, 0.5F, 0, -0.5F, 0.5F, 0};
    static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (throng_mesh){4, {positions}, .uvs = {{uvs}}, .indices = indices, .index_count = 6};
}

throng_model rig_model(const test_rig *rig, throng_mesh mesh, const throng_material *material) {
    const throng_model model = throng_model_create(
        rig->context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, material, material != NULL});
    require(model.id);
    return model;
}

const float rig_gem_positions[6][3] = {{0.9F, 0.1F, 0},  {-0.5F, 0, 0.1F}, {0.1F, 0.95F, 0},
                                       {0, -0.4F, 0.1F}, {0.2F, 0, 0.8F},  {0, 0.1F, -0.6F}};
const uint16_t rig_gem_indices[24] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};

throng_mesh rig_gem(void) {
    static const float colors[6][4] = {{1, 0, 0, 1}, {0, 1, 1, 1}, {0, 1, 0, 1},
                                       {1, 0, 1, 1}, {0, 0, 1, 1}, {1, 1, 0, 1}};
    return (throng_mesh){6,
                         {rig_gem_positions},
                         .normals = {rig_gem_positions},
                         .colors = {colors},
                         .indices = rig_gem_indices,
                         .index_count = 24,
                         .index_size = 2};
}
