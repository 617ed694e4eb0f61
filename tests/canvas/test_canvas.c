// What every family shares, through the simplest one there could be: coloured boxes.
#include "draw/canvas.h"
#include "scene/rig.h"

extern const throng_shader_stage boxes_vert, boxes_frag;
static const trg_program program = {
    "boxes", &boxes_vert, &boxes_frag, .constant_count = 2, .storage_count = 1, .texture_count = 1};

typedef struct box {
    float x, y, width, height, color[4];
} box;

static throng_result draw_boxes(throng_context *context, trg_span items, uint32_t count,
                                trg_texture *texture) {
    trg_canvas_view view;
    trg_draw draw = {&program, .bindings.storage = {items}};
    TRG_TRY(trg_canvas_view_now(context, &view));
    TRG_TRY(trg_canvas_quads(context, count, &draw));
    const uint32_t counts[4] = {count};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, counts, sizeof counts, &draw.bindings.constants[1]));
    assert_int_equal(trg_canvas_texture(trg_canvas_of(context), texture, 0, &draw.bindings), 0);
    return trg_canvas_draw(context, &view, TRG_FAMILY_SPRITES, &draw, NULL);
}

static const trg_run_kind boxes = {sizeof(box), draw_boxes};

static void add_textured(const test_rig *rig, throng_texture handle, box item) {
    trg_run *run = &trg_canvas_of(rig->context)->run;
    if (!trg_run_has_room(run, &boxes, handle.id, sizeof item)) {
        trg_texture *texture;
        assert_ok(trg_texture_acquire(rig->context, handle, &texture));
        assert_ok(trg_run_open(rig->context, &boxes, handle.id, texture, 1));
        trg_texture_release(rig->context, texture);
    }
    memcpy(run->next, &item, sizeof item);
    run->next += sizeof item;
}

static void add(const test_rig *rig, box item) {
    add_textured(rig, (throng_texture){0}, item);
}

static void stored_values_blend_in_each_mode(void **state) {
    (void)state;
    test_rig rig = rig_open(3, 1);
    const throng_texture grey =
        throng_texture_create(rig.context, &(throng_texture_desc){1, 1, &(throng_color){200, 100, 255, 255}});
    assert_ok(throng_clear(rig.context, (throng_color){100, 40, 0, 255}));
    for (int blend = 0; blend < 3; blend++) {
        assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.blend = blend}));
        add_textured(&rig, grey, (box){(float)blend, 0, 1, 1, {1, 1, 1, 0.5F}});
    }
    assert_ok(throng_texture_destroy(rig.context, grey));
    rig_read(&rig);
    assert_pixel(rig_pixel(&rig, 0, 0), 150, 70, 127.5, 255, 1);
    assert_pixel(rig_pixel(&rig, 1, 0), 200, 90, 127.5, 255, 1);
    assert_pixel(rig_pixel(&rig, 2, 0), 50 + 50 * 200 / 255.0, 20 + 20 * 100 / 255.0, 0, 255, 1);
    rig_close(&rig);
}

static void the_camera_and_the_clip_place_pixels(void **state) {
    (void)state;
    test_rig rig = rig_open(40, 30);
    assert_ok(throng_target_use(rig.context, rig.target, &(throng_rect){4, 2, 32, 24}));
    // A quarter turn clockwise takes the world's x down the picture, and its y to the left.
    const throng_canvas canvas = {{{1e6F, 50}, {16, 8}, 2, acosf(0)}, .clip = {0, 0, 999, 14}};
    assert_ok(throng_canvas_set(rig.context, &canvas));
    add(&rig, (box){1e6F + 1, 50, 8, 2, {1, 1, 1, 1}});
    rig_read(&rig);
    for (uint32_t y = 0; y < 30; y++)
        for (uint32_t x = 0; x < 40; x++)
            assert_int_equal(rig_pixel(&rig, x, y).a, x >= 16 && x < 20 && y >= 12 && y < 16 ? 255 : 0);
    float point[2] = {1e6F + 1, 52};
    throng_camera_2d_to_screen(&canvas.camera, point, point);
    assert_near(point[0], 12, 1e-4);
    assert_near(point[1], 10, 1e-4);
    throng_camera_2d_to_world(&canvas.camera, point, point);
    assert_near(point[0], 1e6 + 1, 0);
    assert_near(point[1], 52, 1e-4);
    throng_canvas_set(rig.context, &(throng_canvas){.camera.zoom = -1});
    assert_error(throng_last_error(rig.context), THRONG_ERROR_ARGUMENT, "zoom");
    assert_near(throng_canvas_get(rig.context).camera.zoom, 2, 0);
    rig_close(&rig);
}

static void runs_share_draws_and_keep_the_order_of_calls(void **state) {
    (void)state;
    test_rig rig = rig_open_with(100, 100, &(throng_context_desc){.ring_block_bytes = 160 << 10});
    for (int i = 0; i < 10000; i++) {
        const div_t at = div(i, 100);
        add(&rig, (box){(float)at.rem, (float)at.quot, 1, 1, {1, 0, 0, 1}});
    }
    throng_scene_add(rig.scene, rig_model(&rig, rig_square(), NULL),
                     &(throng_transform){{1, 99}, .scale = {2, 2, 1}});
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_ok(throng_scene_draw(rig.scene, &camera));
    add(&rig, (box){1, 0, 1, 1, {0, 1, 0, 1}});
    assert_ok(throng_target_use(rig.context, rig.target, &(throng_rect){50, 50, 1, 1}));
    rig_read(&rig);
    assert_int_equal(rig_covered(&rig), 10000);
    assert_pixel(rig_pixel(&rig, 0, 0), 255, 255, 255, 255, 0);
    assert_pixel(rig_pixel(&rig, 1, 0), 0, 255, 0, 255, 0);
    assert_pixel(rig_pixel(&rig, 2, 0), 255, 0, 0, 255, 0);
    assert_in_range(rig.stats.draw_calls, 4, 5);
    add(&rig, (box){0});
    rig_close(&rig);
}

static void translucent_pixels_survive_both_kinds_of_blending(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 1);
    const throng_camera camera = rig_pixel_camera(&rig);
    const throng_canvas space = {.space = &camera};
    throng_scene_add(rig.scene, rig_model(&rig, rig_square(), NULL), &(throng_transform){{3.5F, 0.5F, 1}});
    for (int i = 0; i < 3; i++) {
        assert_ok(throng_canvas_set(rig.context, i == 1 ? &space : NULL));
        if (i == 1) {
            assert_ok(throng_scene_draw(rig.scene, &camera));
            add(&rig, (box){3, 0, 1, 1, {1, 0, 0, 1}}); // behind the scene's square
        }
        add(&rig, (box){(float)i, 0, 1, 1, {0.8F, 0.4F, 0.2F, 0.5F}});
        rig_read(&rig);
        for (int x = 0; x <= i; x++)
            assert_pixel(rig_pixel(&rig, x, 0), 204, 102, 51, 127.5, 2.5);
    }
    assert_pixel(rig_pixel(&rig, 3, 0), 255, 255, 255, 255, 0);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_values_blend_in_each_mode),
        cmocka_unit_test(the_camera_and_the_clip_place_pixels),
        cmocka_unit_test(runs_share_draws_and_keep_the_order_of_calls),
        cmocka_unit_test(translucent_pixels_survive_both_kinds_of_blending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
