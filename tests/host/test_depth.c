// Depth maps and data inside a host's frames.
#include "gpu/programs.h"
#include "host.h"

static const host_calls *host;

static const trg_draw_state SOLID = {.depth_test = true, .depth_write = true};

static void the_host_samples_a_map_that_was_drawn_within_its_frame(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    trg_texture *map = NULL;
    throng_texture handle;
    host->begin();
    assert_ok(trg_depth_map_create(context, 2, 2, &map));
    assert_ok(trg_depth_map_publish(context, map, &handle));
    assert_ok(trg_depth_map_use(context, map, (throng_rect){0, 0, 2, 2}));
    draw_depth(context, (quad){{0, 0, 1, 1}, .depth = 0.5F});
    host->flush();
    draw_depth(context, (quad){{-1, -1, 0, 0}, .depth = 0.125F});
    trg_depth_map_leave(context);
    host->flush();

    trg_span sampled;
    assert_ok(trg_buffer_find(context, host->sample(handle), &sampled));
    const throng_buffer copy =
        throng_buffer_create(context, &(throng_buffer_desc){.size = 16, .readable = true});
    trg_span to;
    assert_ok(trg_buffer_find(context, copy, &to));
    assert_ok(add_words(context, to, sampled, 0));
    assert_ok(draw_lit(context, map, 0.25F));
    assert_ok(trg_depth_map_clear(context, map));
    trg_depth_map_release(context, map);
    const host_picture *picture = host->end();
    assert_near(picture->at[0][SIDE - 1][0], 0, 0);
    assert_near(picture->at[SIDE - 1][SIDE - 1][0], 1, 0);
    assert_near(picture->at[SIDE - 1][0][0], 1, 0);
    float depths[4];
    assert_ok(throng_buffer_read(context, copy, 0, depths, sizeof depths));
    assert_memory_equal(depths, ((float[]){0, 0.5F, 0.125F, 0}), sizeof depths);
    host->close();
}

// The plane z = x / 2 fills the first cascade, so its corner texels hold depths that the matrix must agree
// with.
static void the_host_finds_a_surface_in_the_shadow_map_by_its_matrix(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    const float corners[3][3] = {{-900, -900, -450}, {900, -900, 450}, {0, 900, 0}};
    const throng_mesh mesh = {3, {corners}};
    throng_scene *scene = throng_scene_create(context, NULL);
    assert_true(
        throng_scene_add(
            scene, throng_model_create(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1}), NULL)
            .id);
    assert_ok(throng_scene_set_light(scene, &(throng_light){{0, 0, 1}}));
    assert_ok(throng_scene_set_shadows(scene, &(throng_shadows){2, 64, 30}));
    const throng_camera camera = throng_camera_look(&(throng_look){{2, 1, 5}, .aspect = 1});
    throng_shadow_maps maps;
    host->begin();
    assert_ok(throng_scene_draw_shadows(scene, &camera, &maps));
    host->flush();
    trg_span sampled, to;
    assert_ok(trg_buffer_find(context, host->sample(maps.texture), &sampled));
    const throng_buffer copy =
        throng_buffer_create(context, &(throng_buffer_desc){.size = 16, .readable = true});
    assert_ok(trg_buffer_find(context, copy, &to));
    assert_ok(add_words(context, to, sampled, 0));
    host->end();
    float depths[4];
    assert_ok(throng_buffer_read(context, copy, 0, depths, sizeof depths));
    const float *m = maps.cascades[0].matrix;
    for (int i = 0; i < 4; i++) {
        const double x = ((i % 2 + 0.5) / maps.width - m[12]) / m[0] + maps.origin[0];
        assert_near((depths[i] - m[14]) / m[10] + maps.origin[2], x / 2, maps.cascades[0].texel / 20);
    }
    assert_true(m[5] < 0);
    host->close();
}

static void data_is_read_within_the_hosts_frame(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    const throng_target target = throng_target_create(context, &(throng_target_desc){2, 2, .data = true});
    uint32_t ids[4];
    assert_ok(throng_target_use(context, target, NULL));
    draw_quad_with(context, &numbered_quads, (quad){{0, 0, 1, 1}, {1, 0, 0, 1}}, SOLID);
    assert_ok(throng_target_read(context, target, &(throng_read_desc){.ids = ids, .value_count = 4}));
    host->begin();
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, {1, 1, 1, 1}}, 1, SOLID));
    assert_near(host->end()->at[0][0][0], 1, 0);
    assert_memory_equal(ids, ((uint32_t[]){0, 0xFF000001, 0, 0}), sizeof ids);
    host->close();
}

int main(void) {
    host = chosen_host();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_samples_a_map_that_was_drawn_within_its_frame),
        cmocka_unit_test(the_host_finds_a_surface_in_the_shadow_map_by_its_matrix),
        cmocka_unit_test(data_is_read_within_the_hosts_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
