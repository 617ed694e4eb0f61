// Runs a host example, and compares its picture with one that Throng draws alone: host_examples PROGRAM
// OUT.png
#include <spawn.h>
#include <sys/wait.h>

#include "crowd.h"
#include "support/gpu.h"

extern char **environ;

static const throng_color WALL_PAINT = WALL_COLOR;

static void fill(throng_context *context, throng_target target, throng_rect rect) {
    assert_ok(throng_target_use(context, target, &rect));
    assert_ok(throng_clear(context, WALL_PAINT));
    assert_ok(throng_target_use(context, target, NULL));
}

static void add_wall(throng_context *context, throng_scene *scene) {
    const float wall[] = WALL;
    const float corners[][3] = {
        {wall[0], wall[1]}, {wall[2], wall[1]}, {wall[2], wall[3]}, {wall[0], wall[3]}};
    const throng_mesh mesh = {4, {corners}, .indices = (uint32_t[]){0, 1, 2, 0, 2, 3}, .index_count = 6};
    const throng_material unlit = {.base_color = {1, 1, 1, 1}, .unlit = true};
    const throng_model model =
        throng_model_create(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, &unlit, 1});
    assert_ok(throng_scene_set_color(scene, throng_scene_add(scene, model, NULL), WALL_PAINT));
}

// The SDL example has flat layers in place of the wall.
static throng_color *draw_expected(bool layered) {
    throng_context *context = test_context();
    const throng_target target = test_target(context, WIDTH, HEIGHT);
    throng_scene *scene = make_crowd(context);
    assert_ok(throng_clear(context, (throng_color)SKY_COLOR));
    if (layered)
        fill(context, target, (throng_rect){WIDTH / 4, 0, WIDTH / 2, HEIGHT});
    else
        add_wall(context, scene);
    const throng_camera camera = throng_camera_look(
        &(throng_look){.eye = EYE, .aspect = (float)WIDTH / HEIGHT, .fov_degrees = FOV_DEGREES});
    assert_ok(throng_scene_draw(scene, &camera));
    if (layered)
        fill(context, target, (throng_rect){0, HEIGHT - 40, WIDTH, 20});
    throng_color *pixels = test_read(context, target);
    test_context_destroy(context);
    return pixels;
}

static void the_picture_is_right(void **state) {
    char **command = *state;
    pid_t child;
    int status = -1;
    require(posix_spawn(&child, command[0], NULL, NULL, command, environ) == 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    throng_image image;
    require(throng_image_load(command[1], &image, NULL) == THRONG_OK);
    require(image.width == WIDTH && image.height == HEIGHT);
    throng_color *expected = draw_expected(strcmp(strrchr(command[0], '/'), "/sdl") == 0);
    int wrong = 0, wall = 0, crowd = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const throng_color seen = ((throng_color *)image.pixels)[i];
        wrong += abs(seen.r - expected[i].r) > 4 || abs(seen.g - expected[i].g) > 4 ||
                 abs(seen.b - expected[i].b) > 4;
        wall += seen.r == WALL_PAINT.r && seen.b == WALL_PAINT.b;
        crowd += seen.r > 100;
    }
    free(expected);
    throng_image_free(&image);
    assert_in_range(wrong, 0, WIDTH * HEIGHT / 200);
    assert_in_range(wall, WIDTH * HEIGHT / 20, WIDTH * HEIGHT / 2);
    assert_in_range(crowd, WIDTH * HEIGHT / 4, WIDTH * HEIGHT);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(the_picture_is_right, argv + 1)};
    return argc == 3 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
