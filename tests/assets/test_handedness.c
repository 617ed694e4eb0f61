// A file loaded for a left-handed world looks, to a left-handed camera, as it does in its own axes.
#include <throng/throng.h>

#include "baking.h"
#include "support/gpu.h"

enum {
    SIDE = 64
};

typedef struct showing {
    trg_bytes file;
    bool as_scene;
    float eye[3];
    float lod_pixels;
    bool labelled;
} showing;

static void draw_label(throng_context *context, const throng_camera *camera, float z) {
    assert_ok(throng_canvas_set(context, &(throng_canvas){.space = camera, .on_top = true}));
    assert_ok(throng_text_draw(context, &(throng_text){"Fp7", .position = {-6, 5, z}, .size = 6,
                                                       .rotation = 0.3F, .in_world = true}));
}

static throng_color *show(throng_context *context, const showing *shown, bool left_world, bool left_file) {
    const throng_target target = test_target(context, SIDE, SIDE);
    throng_scene *scene =
        throng_scene_create(context, &(throng_scene_options){.lod_pixels = shown->lod_pixels});
    const throng_load_options options = {.left_handed = left_file, .no_levels = shown->lod_pixels == 0};
    if (shown->as_scene) {
        assert_ok(throng_scene_load_memory(scene, shown->file.data, shown->file.size, &options));
    } else {
        const throng_model model =
            throng_model_load_memory(context, shown->file.data, shown->file.size, &options);
        throng_model_info info;
        assert_ok(throng_model_get_info(context, model, &info));
        const throng_instance instance = throng_scene_add(scene, model, NULL);
        if (info.clip_count)
            assert_ok(throng_scene_play(scene, instance, &(throng_animation){info.clip_count - 1, 0.3F}));
    }
    const float z = left_world ? -1 : 1;
    assert_ok(throng_scene_set_light(scene, &(throng_light){{1, 2, 3 * z}, {1, 1, 1}, {0.1F, 0.1F, 0.1F}}));
    const throng_camera camera = throng_camera_look(&(throng_look){
        {shown->eye[0], shown->eye[1], shown->eye[2] * z}, .aspect = 1, .left_handed = left_world});
    assert_ok(throng_scene_draw(scene, &camera));
    if (shown->labelled)
        draw_label(context, &camera, z);
    throng_color *pixels = test_read(context, target);
    if (shown->lod_pixels > 0)
        assert_int_equal(throng_frame_stats(context).triangles, 2);
    return pixels;
}

// Frees `picture`.
static int count_differences(throng_color *picture, const throng_color *expected) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += abs(picture[i].r - expected[i].r) > 4 || abs(picture[i].g - expected[i].g) > 4 ||
                 abs(picture[i].b - expected[i].b) > 4 || abs(picture[i].a - expected[i].a) > 4;
    free(picture);
    return count;
}

static void check(const showing *shown) {
    throng_context *context = test_context();
    throng_color *expected = show(context, shown, false, false);
    // An impostor's rim is dithered, in a pattern that does not change hands.
    const int most = shown->lod_pixels > 0 ? 40 : 4;
    assert_in_range(count_differences(show(context, shown, true, true), expected), 0, most);
    assert_in_range(count_differences(show(context, shown, true, false), expected), 100, SIDE * SIDE);
    free(expected);
    test_context_destroy(context);
}

static void check_file(const char *name, showing shown) {
    uint8_t *data = read_whole(test_corpus(name), &shown.file.size);
    shown.file.data = data;
    check(&shown);
    free(data);
}

static void a_scene_keeps_its_lettering_fronts_and_light(void **state) {
    (void)state;
    check_file("gltf/khronos/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb",
               (showing){.as_scene = true, .eye = {3, 2, 10}, .labelled = true});
}

static void a_clip_moves_the_same_way(void **state) {
    (void)state;
    check_file("gltf/khronos/Fox/glTF-Binary/Fox.glb", (showing){.eye = {100, 60, 70}});
}

static void a_stored_impostor_shows_the_same_side(void **state) {
    (void)state;
    const baked_file baked = bake(build_sheet());
    check(&(showing){bytes_of(baked), .eye = {1, 0.8F, 2}, .lod_pixels = 1000});
    free(baked.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_keeps_its_lettering_fronts_and_light),
        cmocka_unit_test(a_clip_moves_the_same_way),
        cmocka_unit_test(a_stored_impostor_shows_the_same_side),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
