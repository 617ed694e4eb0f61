// Throng's draws among the host's.
#include <cglm/cglm.h>

#include "gpu/programs.h"
#include "host.h"
#include "scene/scene.h"

static const host_calls *host;

static const float NEAR = 1, FAR = 20, EYE_Z = 8;

// From 0, 0 to 1, 1, and seen only from the front.
static const float CORNERS[][3] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};
static const throng_mesh SQUARE = {
    4, {CORNERS}, .uvs = {{CORNERS, sizeof *CORNERS}}, .indices = INDICES, .index_count = 6};

// Unlit.
static throng_model make_square(throng_context *context, throng_alpha_mode alpha, throng_texture texture) {
    throng_material material = throng_material_default();
    material.unlit = true;
    material.alpha_mode = alpha;
    material.maps[THRONG_MAP_BASE_COLOR] = (throng_map){texture, {.magnify = THRONG_FILTER_NEAREST}};
    return throng_model_create(context, &(throng_model_desc){&(throng_level){&SQUARE, 1}, 1, &material, 1});
}

static throng_instance add_quad(throng_scene *scene, throng_model square, const float corners[4], float z,
                                throng_color color) {
    const throng_transform place = {{corners[0], corners[1], z},
                                    .scale = {corners[2] - corners[0], corners[3] - corners[1], 1}};
    const throng_instance added = throng_scene_add(scene, square, &place);
    assert_ok(throng_scene_set_color(scene, added, color));
    return added;
}

typedef struct host_camera {
    throng_camera throng;
    mat4 matrix;
} host_camera;

// From +z, 90 degrees wide, so that the view spans -EYE_Z to EYE_Z in the plane z = 0.
static host_camera camera_for(const host_desc *desc) {
    const bool reversed = desc->conventions.reversed_depth;
    const float low = desc->minus_one_to_one ? -1 : 0;
    const float at_near = reversed ? 1 : low, at_far = reversed ? low : 1;
    const float offset = (at_near - at_far) / (1 / NEAR - 1 / FAR);
    mat4 projection = {{1}, {0, desc->y_down ? -1 : 1}, {0, 0, offset / NEAR - at_near, -1}, {0, 0, offset}};
    mat4 view = {{1}, {0, 1}, {0, 0, 1}, {0, 0, -EYE_Z, 1}};
    const throng_depth_range ranges[2][2] = {{THRONG_DEPTH_ZERO_TO_ONE, THRONG_DEPTH_MINUS_ONE_TO_ONE},
                                             {THRONG_DEPTH_ONE_TO_ZERO, THRONG_DEPTH_ONE_TO_MINUS_ONE}};
    host_camera camera = {throng_camera_from(&(throng_matrices){
        view, projection, ranges[reversed][desc->minus_one_to_one], .y_down = desc->y_down})};
    glm_mat4_mul(projection, view, camera.matrix);
    return camera;
}

// The pixel that shows x, y of the plane z = 0.
#define assert_stored(picture, x, y, r, g, b) check_stored(picture, x, y, (double[]){r, g, b}, __LINE__)
static void check_stored(const host_picture *picture, float x, float y, const double *expected, int line) {
    const float *stored = picture->at[(int)((1 - y / EYE_Z) * SIDE / 2)][(int)((1 + x / EYE_Z) * SIDE / 2)];
    for (int i = 0; i < 3; i++)
        test_near(stored[i], expected[i], 1.6 / 255, __FILE__, line);
}

static const throng_color RED = {255, 0, 0, 255}, WHITE = {255, 255, 255, 255};

// Throng's band lies between the host's bars, which are a hundredth of a unit nearer or farther. The host
// draws two before it and two after.
static void check_depth(host_desc desc) {
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    throng_scene *scene = throng_scene_create(context, NULL);
    add_quad(scene, make_square(context, THRONG_ALPHA_OPAQUE, (throng_texture){0}), (float[]){-8, 2, 6, 6}, 0,
             RED);
    for (int frame = 0; frame < 2; frame++) {
        host->begin();
        host->draw(camera.matrix[0], &(host_quad){{-8, -8, -6, 8}, {0, 1, 0, 1}, 0.01F});
        host->draw(camera.matrix[0], &(host_quad){{-5, -8, -3, 8}, {0, 1, 0, 1}, -0.01F});
        assert_ok(throng_scene_draw(scene, &camera.throng));
        host->flush();
        host->draw(camera.matrix[0], &(host_quad){{-2, -8, 0, 8}, {0, 0, 1, 1}, 0.01F});
        host->draw(camera.matrix[0], &(host_quad){{1, -8, 3, 8}, {0, 0, 1, 1}, -0.01F});
        const host_picture *picture = host->end();
        const bool flat = desc.depth == DEPTH_NONE; // the last draw wins
        assert_stored(picture, -7, 4, flat, !flat, 0);
        assert_stored(picture, -4, 4, 1, 0, 0);
        assert_stored(picture, -1, 4, 0, 0, 1);
        assert_stored(picture, 2, 4, !flat, 0, flat);
        assert_stored(picture, -4, -4, 0, 1, 0);
        assert_stored(picture, 5.75F, 5.75F, 1, 0, 0);
        assert_stored(picture, 6.25F, 5.75F, 0, 0, 0);
        assert_stored(picture, 5.75F, 6.25F, 0, 0, 0);
    }
    host->close();
}

// The host's wall covers the top left quarter of the view, and a speck of it one sample of a pixel's four.
static void check_pyramid(host_desc desc) {
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    const pixel_box boxes[] = {{0, 0, 15, 15}, {3, 9, 4, 9}, {0, 0, 16, 15}, {0, 16, 15, 31}, {21, 5, 21, 5}};
    float answers[TRG_COUNT(boxes)];
    const throng_buffer buffer =
        throng_buffer_create(context, &(throng_buffer_desc){.size = sizeof answers, .readable = true});
    trg_span span;
    assert_ok(trg_buffer_find(context, buffer, &span));
    host->begin();
    host->draw(camera.matrix[0], &(host_quad){{-8, 0, 0, 8}, {0, 1, 0, 1}, 0});
    host->draw(camera.matrix[0], &(host_quad){{2, 5, 2.875F, 6}, {0, 1, 0, 1}, 0});
    ask_farthest(context, boxes, TRG_COUNT(boxes), span);
    host->flush();
    host->draw(camera.matrix[0], &(host_quad){{-8, -8, 8, 8}, {0, 0, 1, 1}, -0.01F});
    const host_picture *picture = host->end();
    assert_stored(picture, -4, 4, 0, 1, 0);
    assert_stored(picture, 4, -4, 0, 0, 1);
    assert_ok(throng_buffer_read(context, buffer, 0, answers, sizeof answers));
    const double wall = (1 / (double)EYE_Z - 1 / (double)FAR) / (1 / (double)NEAR - 1 / (double)FAR);
    const double step = desc.depth == DEPTH_16 ? 1 / 65535.0 : 0;
    for (int i = 0; i < 2; i++)
        assert_near(answers[i], wall - 2 * step, step + 1e-6);
    assert_near(answers[2], 0, 0);
    assert_near(answers[3], 0, 0);
    assert_near(answers[4], desc.multisampled ? 0 : answers[0], 1e-6);
    host->close();
}

static host_desc depth_variant(int index) {
    return (host_desc){.depth = (host_depth)(index % 3),
                       .multisampled = index % 2,
                       .conventions.reversed_depth = index >= 3,
                       .y_down = index & 2 && ON_VULKAN,
                       .minus_one_to_one = index & 2 && ON_OPENGL};
}

static void the_hosts_depth_makes_a_pyramid(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++)
        check_pyramid(depth_variant(i));
}

// Of 16 squares, the 8 on the left stand behind the host's wall. One more is just in front of it.
static void check_wall(host_desc desc) {
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    throng_scene *scene = throng_scene_create(context, NULL);
    scene->least_for_occlusion = 0;
    const throng_model square = make_square(context, THRONG_ALPHA_OPAQUE, (throng_texture){0});
    for (int i = 0; i < 16; i++) {
        const float x = i < 8 ? -7 : 6, y = (float)(i % 8) - 4;
        add_quad(scene, square, (float[]){x, y, x + 1, y + 1}, -4, RED);
    }
    add_quad(scene, square, (float[]){-6, 5, -5, 6}, 0.01F, WHITE);
    host_picture plain;
    for (int frame = 0; frame < 4; frame++) {
        const bool off = frame == 0, walled = frame < 3;
        assert_ok(throng_scene_set_options(scene, &(throng_scene_options){.occlusion_off = off}));
        host->begin();
        if (walled)
            host->draw(camera.matrix[0], &(host_quad){{-8, -8, 0, 8}, {0, 1, 0, 1}, 0});
        assert_ok(throng_scene_draw(scene, &camera.throng));
        const host_picture *picture = host->end();
        if (off)
            plain = *picture;
        if (walled)
            assert_memory_equal(picture, &plain, sizeof plain);
        assert_stored(picture, -5.5F, 5.5F, 1, 1, 1);
        assert_stored(picture, -4.25F, 0, !walled, walled, 0);
        // The frame before this one has found what is hidden.
        if (frame != 1)
            assert_int_equal(throng_frame_stats(context).visible,
                             frame == 2 && !(desc.unsampled_depth && ON_VULKAN) ? 9 : 17);
    }
    host->close();
}

// Squares at and around a fade between the rasteriser's level and compute's, each just before or behind the
// host's wall. They are brighter than white.
static void check_compute(host_desc desc) {
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    throng_scene *scene = throng_scene_create(context, NULL);
    scene->least_for_raster.each = scene->least_for_raster.in_all = 0;
    throng_material glowing = throng_material_default();
    glowing.emissive[0] = 3;
    const throng_level levels[] = {{&SQUARE, 1}, {&SQUARE, 1, .error = 0.3F}};
    const throng_model square = throng_model_create(context, &(throng_model_desc){levels, 2, &glowing, 1});
    for (int i = 0; i < 12; i++) {
        const float x = (float)(i % 4) * 2 - 4.1F, y = (float)(i >> 2) * 2 - 1.6F;
        add_quad(scene, square, (float[]){x, y, x + 1.7F, y + 1.7F}, i % 3 ? 0.01F : -0.01F, WHITE);
    }
    host_picture pictures[2];
    for (int off = 0; off < 2; off++) {
        assert_ok(throng_scene_set_options(scene, &(throng_scene_options){.compute_raster_off = off}));
        host->begin();
        host->draw(camera.matrix[0], &(host_quad){{-8, -8, 1, 8}, {0, 1, 0, 1}, 0});
        assert_ok(throng_scene_draw(scene, &camera.throng));
        pictures[off] = *host->end();
        const throng_stats stats = throng_frame_stats(context);
        assert_int_equal(test_has_pass(&stats, "small"), !off);
        assert_in_range(stats.triangles, 2 * 12 + 1, 4 * 12 - 1);
    }
    for (size_t i = 0; i < (size_t)SIDE * SIDE * 4; i++)
        assert_near(pictures[0].at[i / 4 / SIDE][i / 4 % SIDE][i % 4],
                    pictures[1].at[i / 4 / SIDE][i / 4 % SIDE][i % 4], 0.005);
    host->close();
}

static void compute_draws_into_the_hosts_target_as_the_rasteriser_does(void **state) {
    (void)state;
    check_compute((host_desc){COLOR_PLAIN, DEPTH_STENCIL, .minus_one_to_one = ON_OPENGL});
    check_compute((host_desc){COLOR_FLOAT, .conventions.reversed_depth = true, .y_down = ON_VULKAN});
}

// Both are far enough for compute, which would keep the nearer.
static void without_depth_a_later_far_level_covers_an_earlier(void **state) {
    (void)state;
    const host_desc desc = {.depth = DEPTH_NONE};
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    throng_scene *scene = throng_scene_create(context, &(throng_scene_options){.unlit = true});
    scene->least_for_raster.each = scene->least_for_raster.in_all = 0;
    const throng_level levels[] = {{&SQUARE, 1}, {&SQUARE, 1, .error = 0.3F}};
    for (int i = 0; i < 2; i++)
        add_quad(scene, throng_model_create(context, &(throng_model_desc){levels, 2}), (float[]){0, 0, 1, 1},
                 -0.1F * (float)i, i ? RED : WHITE);
    host->begin();
    assert_ok(throng_scene_draw(scene, &camera.throng));
    assert_stored(host->end(), 0.25F, 0.25F, 1, 0, 0);
    host->close();
}

static void the_hosts_wall_culls_and_the_picture_stays(void **state) {
    (void)state;
    for (int i = 0; i < 6; i += 1 + i % 2)
        check_wall(depth_variant(i));
    check_wall((host_desc){.unsampled_depth = true});
}

static void depth_agrees_in_every_convention(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++)
        check_depth((host_desc){.conventions.reversed_depth = i & 1,
                                .y_down = i & 2 && ON_VULKAN,
                                .minus_one_to_one = i & 2 && ON_OPENGL});
}

// A grey quad that is seen only from the front, between a nearer and a farther bar of the host's.
static void batches_follow_the_hosts_conventions(void **state) {
    (void)state;
    const float corners[][2] = {{-8, 0}, {8, 0}, {8, 8}, {-8, 0}, {8, 8}, {-8, 8}};
    const throng_color grey = {128, 128, 128, 255};
    const throng_batch_attribute attributes[] = {{"position", .count = 2},
                                                 {"color", THRONG_VALUE_UNORM8, 4, .stream = 1}};
    for (int i = 0; i < 4; i++) {
        const host_desc desc = {i & 1 ? COLOR_PLAIN : COLOR_SRGB, .conventions.reversed_depth = i & 2,
                                .y_down = i & 1 && ON_VULKAN};
        throng_context *context = host->open(&desc);
        const host_camera camera = camera_for(&desc);
        const throng_batch batch = throng_batch_create(
            context, &(throng_batch_desc){
                         NULL, {{8}, {4, THRONG_STREAM_INSTANCES}}, attributes, 2, .cull_back = true});
        host->begin();
        host->draw(camera.matrix[0], &(host_quad){{-8, -8, -6, 8}, {0, 1, 0, 1}, 0.01F});
        assert_ok(
            throng_batch_draw(context, batch, &(throng_draw){&camera.throng, 6, 1, {{corners}, {&grey}}}));
        host->flush();
        host->draw(camera.matrix[0], &(host_quad){{1, -8, 3, 8}, {0, 0, 1, 1}, -0.01F});
        const host_picture *picture = host->end();
        assert_stored(picture, -7, 4, 0, 1, 0);
        assert_stored(picture, 2, 4, 128 / 255.0, 128 / 255.0, 128 / 255.0);
        assert_stored(picture, 2, -4, 0, 0, 1);
        host->close();
    }
}

static void depth_agrees_in_every_format(void **state) {
    (void)state;
    check_depth((host_desc){COLOR_SRGB, DEPTH_STENCIL, .multisampled = true});
    check_depth((host_desc){COLOR_FLOAT, DEPTH_16, .conventions.reversed_depth = true});
    check_depth((host_desc){COLOR_PLAIN, DEPTH_NONE});
}

static void colors_and_blending_follow_the_format(void **state) {
    (void)state;
    const host_desc descs[] = {
        {COLOR_PLAIN}, {COLOR_SRGB}, {COLOR_FLOAT}, {COLOR_PLAIN, .conventions.linear_color = true}};
    const throng_color tan = {200, 128, 60, 255};
    const double half = 128.0 / 255;
    const double encoded[] = {200.0 / 255, half, 60.0 / 255};
    const double linear[] = {srgb_to_linear(200), srgb_to_linear(128), srgb_to_linear(60)};
    for (int i = 0; i < 4; i++) {
        throng_context *context = host->open(&descs[i]);
        const host_camera camera = camera_for(&descs[i]);
        throng_scene *scene = throng_scene_create(context, NULL);
        add_quad(scene, make_square(context, THRONG_ALPHA_OPAQUE, (throng_texture){0}), (float[]){0, 0, 8, 8},
                 0, tan);
        add_quad(scene, make_square(context, THRONG_ALPHA_BLEND, (throng_texture){0}), (float[]){0, -8, 8, 0},
                 0, (throng_color){255, 255, 255, 128});
        const double *stored = i < 2 ? encoded : linear;
        host->begin();
        assert_ok(throng_scene_draw(scene, &camera.throng));
        const host_picture *picture = host->end();
        check_stored(picture, 4, 4, stored, __LINE__);
        const double veil = descs[i].color == COLOR_SRGB ? linear_to_srgb(half) / 255.0 : half;
        assert_stored(picture, 4, -4, veil, veil, veil);

        // Clearing also empties the depth that the host wrote.
        host->begin();
        host->draw(camera.matrix[0], &(host_quad){{-8, -8, 8, 8}, {0, 1, 0, 1}, 1});
        assert_ok(throng_clear(context, tan));
        host->flush();
        host->draw(camera.matrix[0], &(host_quad){{0, 0, 8, 8}, {0, 0, 1, 1}, -1});
        picture = host->end();
        check_stored(picture, -4, 4, stored, __LINE__);
        assert_stored(picture, 4, 4, 0, 0, 1);
        host->close();
    }
}

// Without depth, each layer covers all but one column of the one before.
static void layers_alternate_without_allocating(void **state) {
    (void)state;
    test_allocator allocator = {0};
    const host_desc desc = {
        .depth = DEPTH_NONE,
        .context = {.frames_in_flight = 1, .allocator = test_allocator_hooks(&allocator)}};
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    throng_scene *scene = throng_scene_create(context, NULL);
    const throng_instance layer =
        add_quad(scene, make_square(context, THRONG_ALPHA_OPAQUE, (throng_texture){0}),
                 (float[]){-8, -8, 8, 8}, 0, RED);
    for (uint64_t frame = 1; frame <= 5; frame++) {
        const size_t calls = allocator.calls;
        host->begin();
        for (int x = -8; x < 8; x++) {
            assert_ok(throng_scene_move(scene, layer, (float[]){(float)x, -8, 0}));
            assert_ok(throng_scene_draw(scene, &camera.throng));
            host->flush();
            host->flush();
            host->draw(camera.matrix[0], &(host_quad){{(float)x + 0.5F, -8, 8, 8}, {0, 1, 0, 1}});
        }
        const host_picture *picture = host->end();
        for (int column = 0; column < SIDE; column++)
            assert_near(picture->at[9][column][column % 2], 1, 0);
        const throng_stats stats = throng_frame_stats(context);
        assert_int_equal(stats.frame, frame);
        assert_int_equal(stats.visible, 16);
        double passes_ms = 0;
        for (uint32_t i = 0; i < stats.pass_count; i++)
            passes_ms += stats.passes[i].gpu_ms;
        assert_true(passes_ms > 0 && passes_ms <= stats.gpu_ms * 1.001);
        if (frame == 5)
            assert_int_equal(allocator.calls, calls);
    }
    host->close();
    assert_int_equal(allocator.live_bytes, 0);
}

static void the_hosts_texture_is_sampled(void **state) {
    (void)state;
    const host_desc desc = {0};
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    const throng_texture texture =
        host->import_texture((throng_color[]){{51, 102, 153, 255}, {204, 0, 51, 255}});
    throng_scene *scene = throng_scene_create(context, NULL);
    add_quad(scene, make_square(context, THRONG_ALPHA_OPAQUE, texture), (float[]){-8, -8, 8, 8}, 0, WHITE);
    assert_ok(throng_texture_destroy(context, texture));
    host->begin();
    assert_ok(throng_scene_draw(scene, &camera.throng));
    const host_picture *picture = host->end();
    assert_stored(picture, -4, 0, 0.2, 0.4, 0.6);
    assert_stored(picture, 4, 0, 0.8, 0, 0.2);
    host->close();
}

// Throng's target goes through the host's compute shader into the host's buffer, which Throng then reads.
static void the_host_samples_a_target_and_throng_reads_its_buffer(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    const throng_target target = throng_target_create(context, &(throng_target_desc){2, 2, 4});
    throng_texture texture = {0};
    assert_ok(throng_target_capture(context, target, &texture));
    const uint8_t reds[] = {40, 100, 170, 250};
    for (uint32_t i = 0; i < 4; i++) {
        assert_ok(throng_target_use(context, target, &(throng_rect){i % 2, i / 2, 1, 1}));
        assert_ok(throng_clear(context, (throng_color){reds[i], 0, 0, 255}));
    }
    assert_ok(throng_target_capture(context, target, &texture));
    assert_ok(throng_clear(context, WHITE));
    host->begin();
    host->flush();

    const throng_buffer theirs = host->sample(texture);
    float seen[4];
    const throng_buffer ours =
        throng_buffer_create(context, &(throng_buffer_desc){sizeof seen, .readable = true});
    trg_span from, to;
    assert_ok(trg_buffer_find(context, theirs, &from));
    assert_ok(trg_buffer_find(context, ours, &to));
    assert_ok(add_words(context, to, from, 0));
    assert_int_equal(throng_buffer_update(context, theirs, 0, reds, 4), THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "the host's");
    assert_ok(throng_buffer_destroy(context, theirs));
    host->end();
    assert_ok(throng_buffer_read(context, ours, 0, seen, sizeof seen));
    for (int i = 0; i < 4; i++)
        assert_near(seen[i], srgb_to_linear(reds[i]), 0.008);
    host->close();
}

static void a_target_shows_its_own_capture(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 4, 4);
    const throng_camera camera = camera_for(&(host_desc){.conventions.reversed_depth = true}).throng;
    assert_ok(throng_clear(context, WHITE));
    assert_ok(throng_target_use(context, target, &(throng_rect){0, 0, 2, 2}));
    assert_ok(throng_clear(context, RED));
    throng_texture texture = {0};
    assert_ok(throng_target_capture(context, target, &texture));
    throng_scene *scene = throng_scene_create(context, NULL);
    // The square has v = 0 at its bottom, so the picture turns upside down.
    add_quad(scene, make_square(context, THRONG_ALPHA_OPAQUE, texture), (float[]){-8, -8, 8, 8}, 0, WHITE);
    assert_ok(throng_target_use(context, target, NULL));
    assert_ok(throng_scene_draw(scene, &camera));
    throng_color *pixels = test_read(context, target);
    assert_color(pixels[0], 255, 255, 255, 255, 1);
    assert_color(pixels[12], 255, 0, 0, 255, 1);
    free(pixels);

    assert_int_equal(throng_target_capture(context, test_target(context, 4, 5), &texture),
                     THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "4x5");
    assert_ok(throng_texture_destroy(context, texture));
    assert_int_equal(throng_target_capture(context, target, &texture), THRONG_ERROR_STALE_HANDLE);
    assert_int_equal(throng_opengl_flush(context), THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "_attach");
    test_context_destroy(context);
}

static void matrices_are_read_in_either_order(void **state) {
    (void)state;
    float given[16];
    for (int i = 0; i < 16; i++)
        given[i] = (float)i;
    const throng_camera camera =
        throng_camera_from(&(throng_matrices){given, given, .transposed = true, .y_down = true});
    assert_near(camera.view[12], 3, 0);
    assert_near(camera.view[13], 7, 0);
    assert_near(camera.projection[13], -7, 0);
    assert_near(camera.projection[14], 11, 0);
    assert_near(throng_camera_from(&(throng_matrices){.view = given}).view[15], 0, 0);
}

// One texel in four is solid, and each pixel holds many.
static void far_leaves_cover_their_share_of_the_hosts_samples(void **state) {
    (void)state;
    const host_desc desc = {.color = COLOR_FLOAT, .multisampled = true};
    throng_context *context = host->open(&desc);
    throng_color texels[128][128] = {0};
    for (int y = 0; y < 128; y += 2)
        for (int x = 0; x < 128; x += 2)
            texels[y][x] = WHITE;
    const throng_texture leaves =
        throng_texture_create(context, &(throng_texture_desc){.width = 128, .height = 128, .pixels = texels});
    throng_scene *scene = throng_scene_create(context, NULL);
    add_quad(scene, make_square(context, THRONG_ALPHA_MASK, leaves), (float[]){-8, -8, 8, 8}, 0, WHITE);
    const host_camera camera = camera_for(&desc);
    host->begin();
    assert_ok(throng_scene_draw(scene, &camera.throng));
    const host_picture *picture = host->end();
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_true(picture->at[i / SIDE][i % SIDE][0] < 0.6);
        sum += picture->at[i / SIDE][i % SIDE][0];
    }
    assert_near(sum / (SIDE * SIDE), 0.25, 0.02);
    host->close();
}

static void a_pick_leaves_the_hosts_target_in_use(void **state) {
    (void)state;
    const host_desc desc = {.multisampled = true, .y_down = ON_VULKAN, .minus_one_to_one = ON_OPENGL};
    throng_context *context = host->open(&desc);
    const host_camera camera = camera_for(&desc);
    throng_scene *scene = throng_scene_create(context, NULL);
    const throng_model square = make_square(context, THRONG_ALPHA_OPAQUE, (throng_texture){0});
    const throng_instance quad = add_quad(scene, square, (float[]){-8, 0, 0, 8}, 0, RED);
    host->begin();
    assert_ok(throng_scene_pick(scene, &camera.throng, 5, 3));
    assert_ok(throng_scene_draw(scene, &camera.throng));
    assert_stored(host->end(), -4, 4, 1, 0, 0);
    throng_pick pick;
    for (int frame = 0; !throng_scene_next_pick(scene, &pick); frame++) {
        require(frame < 3);
        host->begin();
        host->end();
    }
    require(pick.count == 1);
    assert_int_equal(pick.picked->instance.id, quad.id);
    assert_near(pick.picked->position[0], -5.25, 1e-4);
    assert_near(pick.picked->position[1], 6.25, 1e-4);
    assert_near(pick.picked->depth, EYE_Z, 1e-4);
    host->close();
}

int main(void) {
    host = chosen_host();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_agrees_in_every_convention),
        cmocka_unit_test(the_hosts_depth_makes_a_pyramid),
        cmocka_unit_test(the_hosts_wall_culls_and_the_picture_stays),
        cmocka_unit_test(compute_draws_into_the_hosts_target_as_the_rasteriser_does),
        cmocka_unit_test(without_depth_a_later_far_level_covers_an_earlier),
        cmocka_unit_test(batches_follow_the_hosts_conventions),
        cmocka_unit_test(depth_agrees_in_every_format),
        cmocka_unit_test(colors_and_blending_follow_the_format),
        cmocka_unit_test(layers_alternate_without_allocating),
        cmocka_unit_test(far_leaves_cover_their_share_of_the_hosts_samples),
        cmocka_unit_test(the_hosts_texture_is_sampled),
        cmocka_unit_test(the_host_samples_a_target_and_throng_reads_its_buffer),
        cmocka_unit_test(a_target_shows_its_own_capture),
        cmocka_unit_test(a_pick_leaves_the_hosts_target_in_use),
        cmocka_unit_test(matrices_are_read_in_either_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
