// Every generated scene, and a field of real models, looks as it does on Vulkan.
#include <stdio.h>
#include <throng/assets.h>
#include <throng/shadows.h>

#include "demo.h"
#include "field.h"
#include "support/gpu.h"

enum {
    WIDTH = 320,
    HEIGHT = 180,
    PIXELS = WIDTH * HEIGHT
};

typedef struct showing {
    const char *name;
    uint32_t count, samples, frames;
    void (*draw)(throng_context *context, const struct showing *shown);
    bool has_slivers;
} showing;

static const float ASPECT = (float)WIDTH / HEIGHT;

static void draw_demo(throng_context *context, const showing *shown) {
    const demo *found = demo_find(shown->name);
    require(found);
    void *state = calloc(1, found->state_bytes + 1);
    require(state);
    demo_info info = {.look = {.eye = {0, 2, 5}}};
    throng_error error = {0};
    found->create(state, context, &(demo_desc){.count = shown->count}, &info, &error);
    assert_string_equal(error.message, "");
    if (info.shadow_distance > 0) {
        throng_scene_options options = info.options ? *info.options : (throng_scene_options){0};
        options.shadows = true;
        assert_ok(throng_scene_set_options(info.scene, &options));
        assert_ok(throng_scene_set_shadows(info.scene,
                                           &(throng_shadows){.size = 256, .distance = info.shadow_distance}));
    }
    info.look.aspect = ASPECT;
    const throng_camera camera = throng_camera_look(&info.look);
    for (uint32_t frame = 0; frame < shown->frames; frame++) {
        assert_ok(throng_frame_end(context));
        assert_ok(throng_clear(context, (throng_color){0, 0, 0, 255}));
        assert_ok(found->draw(state, context, &(demo_frame){WIDTH, HEIGHT, frame / 10.0, 0.1F, &camera}));
    }
    if (found->destroy)
        found->destroy(state);
    free(state);
}

static void draw_field(throng_context *context, const showing *shown) {
    const throng_model model = throng_model_load(context, test_corpus(shown->name), NULL);
    const field_box box = field_model_box(context, model);
    const field_layout field = field_plan(&(field_desc){shown->count, &box, 1});
    throng_scene *scene = throng_scene_create(context, NULL);
    assert_ok(field_add(&field, scene, &model, NULL, NULL));
    const throng_look look = field_view(&field, ASPECT, 0);
    const throng_camera camera = throng_camera_look(&look);
    assert_ok(throng_scene_draw(scene, &camera));
}

// THRONG_TEST_PICTURES names a folder to keep the pictures in.
static throng_color *picture_on(throng_driver driver, const showing *shown) {
    throng_context_desc desc = test_watch((throng_context_desc){.driver = driver});
    desc.validate &= driver == test_driver(); // Wine has no Vulkan layers
    throng_context *context = throng_context_create(&desc, NULL);
    require(context);
    // Wine 8 ignores centroid interpolation, which changes the colours of small multisampled triangles.
    const uint32_t samples = test_driver() == THRONG_DRIVER_D3D11 && shown->has_slivers ? 1 : shown->samples;
    const throng_target target = throng_target_create(context, &(throng_target_desc){WIDTH, HEIGHT, samples});
    assert_ok(throng_target_use(context, target, NULL));
    shown->draw(context, shown);
    throng_color *pixels = test_read(context, target);
    test_context_destroy(context);
    const char *folder = getenv("THRONG_TEST_PICTURES");
    if (folder && shown->draw == draw_demo) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s-%s.png", folder, shown->name, throng_driver_name(driver));
        assert_ok(throng_image_save(path, &(throng_image){WIDTH, HEIGHT, (uint8_t *)pixels}, NULL));
    }
    return pixels;
}

static bool within(throng_color a, throng_color b, int steps) {
    return abs(a.r - b.r) <= steps && abs(a.g - b.g) <= steps && abs(a.b - b.b) <= steps &&
           abs(a.a - b.a) <= steps;
}

static void agrees_with_vulkan(void **state) {
    const showing *shown = *state;
    if (shown->draw == draw_field)
        test_corpus(shown->name);
    throng_color *expected = picture_on(THRONG_DRIVER_VULKAN, shown);
    throng_color *actual = picture_on(test_driver(), shown);
    uint32_t agreeing = 0, drawn = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        agreeing += within(expected[i], actual[i], 4);
        drawn += !within(expected[i], expected[0], 0);
    }
    free(expected);
    free(actual);
    print_message("%.3f%% of pixels agree\n", agreeing * 100.0 / PIXELS);
    assert_true(drawn > PIXELS / 100);
    assert_true(agreeing >= PIXELS * 995 / 1000);
}

static showing showings[] = {
    {"landscape", 5000, 4, 1, draw_demo, .has_slivers = true},
    {"forest", 900, 1, 1, draw_demo},
    {"city", 2000, 1, 2, draw_demo},
    {"army", 168, 1, 1, draw_demo},
    {"glass", 500, 1, 1, draw_demo},
    {"bullets", 2000, 1, 3, draw_demo},
    {"fireworks", 0, 1, 3, draw_demo},
    {"rope", 0, 4, 3, draw_demo},
    {"text", 3000, 1, 1, draw_demo},
    {"tiles", 0, 1, 1, draw_demo},
    {"gltf/suzanne/suzi.glb", 400, 1, 1, draw_field},
};

static void no_demo_is_left_out(void **state) {
    (void)state;
    size_t demos = 0;
    for (const char *letter = demo_names; *letter; letter++)
        demos += *letter == ' ';
    assert_int_equal(demos, sizeof showings / sizeof *showings - 1);
}

int main(void) {
    cmocka_set_test_filter(getenv("THRONG_TEST_SCENES"));
    struct CMUnitTest tests[sizeof showings / sizeof *showings + 1] = {cmocka_unit_test(no_demo_is_left_out)};
    for (size_t i = 0; i < sizeof showings / sizeof *showings; i++)
        tests[i + 1] =
            (struct CMUnitTest){showings[i].name, agrees_with_vulkan, .initial_state = &showings[i]};
    require(test_driver() != THRONG_DRIVER_VULKAN);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
