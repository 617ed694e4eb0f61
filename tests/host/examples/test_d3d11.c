// Runs the Direct3D example, and compares its picture with one that Throng draws alone, in glTF's own
// right-handed axes: host_example_d3d11 PROGRAM
#include <process.h>
#include <stdio.h>
#include <throng/throng.h>

#include "support/gpu.h"

enum {
    WIDTH = 480,
    HEIGHT = 270,
    TEXT_ROWS = 30,
    FAR_ROWS = 75, // impostors stand above this, and their dither does not change hands
};

// The example's z is negated here.
static void add_scenery(throng_context *context, throng_scene *scene) {
    const float corners[2][4][3] = {{{-400, 0, 400}, {400, 0, 400}, {-400, 0, -400}, {400, 0, -400}},
                                    {{-7, 0, -1.5F}, {-1, 0, -1.5F}, {-7, 3, -1.5F}, {-1, 3, -1.5F}}};
    const throng_material paints[] = {{{0.1F, 0.2F, 0.1F, 1}, .unlit = true},
                                      {{0.6F, 0.2F, 0.1F, 1}, .unlit = true}};
    const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 2; i++) {
        const throng_level level = {&(throng_mesh){4, {corners[i]}, .indices = indices, .index_count = 6}, 1};
        throng_scene_add(scene, throng_model_create(context, &(throng_model_desc){&level, 1, &paints[i], 1}),
                         NULL);
    }
}

static void add_field(throng_context *context, throng_scene *scene, const char *path) {
    const throng_model model = throng_model_load(context, path, NULL);
    throng_model_info info;
    assert_ok(throng_model_get_info(context, model, &info));
    float longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = fmaxf(longest, info.max[axis] - info.min[axis]);
    const float s = 2 / longest;
    for (int i = 0; i < 40000; i++) {
        const int x = i % 200 - 100, z = i / 200 - 100;
        throng_scene_add(scene, model,
                         &(throng_transform){{3.0F * x, -s * info.min[1], -3.0F * z}, .scale = {s, s, s}});
    }
}

static throng_color *draw_expected(const char *path) {
    throng_context *context = test_context();
    const throng_target target = test_target(context, WIDTH, HEIGHT);
    throng_scene *scene = throng_scene_create(context, NULL);
    add_scenery(context, scene);
    add_field(context, scene, path);
    const throng_camera camera = throng_camera_look(&(throng_look){
        {4 * sinf(0.3F), 5, 13}, .aspect = (float)WIDTH / HEIGHT, .fov_degrees = 51.566F, .far_plane = 500});
    assert_ok(throng_clear(context, (throng_color){124, 170, 231, 255}));
    assert_ok(throng_scene_draw(scene, &camera));
    throng_color *pixels = test_read(context, target);
    test_context_destroy(context);
    return pixels;
}

static void the_picture_is_right(void **state) {
    const char *path = test_corpus("gltf/kenney-city/building-garage.glb");
    char quoted[1024];
    snprintf(quoted, sizeof quoted, "\"%s\"", path);
    assert_int_equal(_spawnl(_P_WAIT, *state, "d3d11", quoted, "d3d11.png", NULL), 0);
    throng_image image;
    require(throng_image_load("d3d11.png", &image, NULL) == THRONG_OK);
    require(image.width == WIDTH && image.height == HEIGHT);
    throng_color *expected = draw_expected(path);
    int text = 0, sparks = 0, wrong = 0, far_error = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const throng_color seen = ((throng_color *)image.pixels)[i];
        const int x = i % WIDTH, y = i / WIDTH;
        const bool differs = abs(seen.r - expected[i].r) > 4 || abs(seen.g - expected[i].g) > 4 ||
                             abs(seen.b - expected[i].b) > 4;
        if (y < TEXT_ROWS)
            text += differs;
        else if (x > 290 && x < 380 && y < 110)
            sparks += differs && seen.r > 230 && seen.b > 230;
        else if (y < FAR_ROWS)
            far_error += seen.g - expected[i].g;
        else
            wrong += differs;
    }
    free(expected);
    throng_image_free(&image);
    assert_in_range(wrong, 0, WIDTH * HEIGHT / 1000);
    assert_near((double)far_error / (WIDTH * (FAR_ROWS - TEXT_ROWS)), 0, 1);
    assert_in_range(text, 200, 3000);
    assert_in_range(sparks, 50, 3000);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(the_picture_is_right, argv[1])};
    return argc == 2 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
