// The built-in shader, indices and draw state, seen at the centres of the picture's quarters.
#include "base/compiler.h"
#include "probe.h"

// The top left quarter, counter-clockwise.
static const float CORNERS[][4] = {{-1, 0, 0, 1}, {0, 0, 1, 1}, {0, 1, 1, 0}, {-1, 1, 0, 0}};
static const uint16_t INDICES[] = {0, 1, 2, 0, 2, 3};
static const throng_color NONE = {0}, WHITE = {255, 255, 255, 255}, RED = {255, 0, 0, 255},
                          GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255};

typedef struct thing {
    float transform[16];
    throng_color color;
    float uv_rect[4];
} thing;

static const throng_batch_attribute ATTRIBUTES[] = {
    {"position", .count = 2},
    {"uv", .count = 2, .offset = 8},
    {"transform", .count = 16, .stream = 1},
    {"color", THRONG_VALUE_UNORM8, 4, offsetof(thing, color), 1},
    {"uv_rect", .count = 4, .offset = offsetof(thing, uv_rect), .stream = 1},
};

static thing thing_at(float x, float y, float z, throng_color color) {
    return (thing){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}, color, {0, 0, 1, 1}};
}

// With the first `attribute_count` of ATTRIBUTES.
static throng_batch make_batch(const probe *rig, uint32_t attribute_count, throng_batch_desc desc) {
    desc.streams[0].stride = sizeof *CORNERS;
    if (attribute_count > 2)
        desc.streams[1] = (throng_stream_layout){sizeof(thing), THRONG_STREAM_INSTANCES};
    desc.attributes = ATTRIBUTES;
    desc.attribute_count = attribute_count;
    return throng_batch_create(rig->gpu, &desc);
}

static throng_draw quads(const thing *things, uint32_t count) {
    return (throng_draw){.vertex_count = 4,
                         .instance_count = count,
                         .streams = {{CORNERS}, {things}},
                         .indices = {INDICES},
                         .index_count = 6,
                         .short_indices = true,
                         .samplers[0] = {.magnify = THRONG_FILTER_NEAREST}};
}

// Top left, top right, bottom left, bottom right.
static void expect_quarters(const probe *rig, throng_color a, throng_color b, throng_color c,
                            throng_color d) {
    const throng_color expected[] = {a, b, c, d};
    throng_color *pixels = test_read(rig->gpu, rig->target);
    for (int i = 0; i < 4; i++) {
        const int x = (i % 2 * 2 + 1) * PROBE_WIDTH / 4 - 9, y = (i / 2 * 2 + 1) * PROBE_HEIGHT / 4 - 9;
        test_color(pixels[y * PROBE_WIDTH + x], expected[i], 1, __FILE__, __LINE__);
    }
    free(pixels);
    assert_ok(throng_clear(rig->gpu, NONE));
}

static void missing_streams_are_identity_white_and_the_whole_texture(void **state) {
    const probe *rig = *state;
    throng_draw draw = quads(NULL, 1);
    assert_ok(throng_batch_draw(rig->gpu, make_batch(rig, 1, (throng_batch_desc){0}), &draw));
    expect_quarters(rig, WHITE, NONE, NONE, NONE);

    const throng_color texels[] = {RED, GREEN, BLUE, WHITE};
    const float whole[][4] = {{-1, -1, 0, 1}, {1, -1, 1, 1}, {1, 1, 1, 0}, {-1, 1, 0, 0}};
    draw.streams[0].data = whole;
    draw.textures[0] = throng_texture_create(rig->gpu, &(throng_texture_desc){2, 2, texels});
    assert_ok(throng_batch_draw(rig->gpu, make_batch(rig, 2, (throng_batch_desc){0}), &draw));
    expect_quarters(rig, RED, GREEN, BLUE, WHITE);
}

static void instances_have_a_matrix_a_colour_and_a_rectangle(void **state) {
    const probe *rig = *state;
    const throng_color brown = {150, 90, 30, 255}, texels[] = {WHITE, GREEN, BLUE, RED};
    thing things[] = {thing_at(1, 0, 0, brown), thing_at(0, -1, 0, WHITE), thing_at(1, -1, 0, WHITE)};
    memcpy(things[1].uv_rect, (float[]){0.5F, 0, 1, 0.5F}, sizeof things->uv_rect);
    memcpy(things[2].uv_rect, (float[]){0, 0.5F, 0.5F, 1}, sizeof things->uv_rect);
    throng_draw draw = quads(things, 3);
    draw.textures[0] = throng_texture_create(rig->gpu, &(throng_texture_desc){2, 2, texels});
    assert_ok(throng_batch_draw(rig->gpu, make_batch(rig, 5, (throng_batch_desc){0}), &draw));
    // Nothing of that draw reaches a plain one.
    const throng_draw plain = quads(NULL, 1);
    assert_ok(throng_batch_draw(rig->gpu, make_batch(rig, 2, (throng_batch_desc){0}), &plain));
    expect_quarters(rig, WHITE, brown, GREEN, BLUE);
}

static void indices_are_short_long_or_absent(void **state) {
    const probe *rig = *state;
    const throng_batch batch = make_batch(rig, 4, (throng_batch_desc){0});
    const thing things[] = {thing_at(0, 0, 0, RED), thing_at(1, 0, 0, GREEN), thing_at(0, -1, 0, BLUE),
                            thing_at(1, -1, 0, WHITE)};
    // As a long index, 65,535 is a vertex like any other, and not the end of a strip.
    static float many[65538][4];
    memcpy(many[65534], CORNERS, sizeof CORNERS);
    memcpy(many[1], CORNERS[3], sizeof *CORNERS);
    memcpy(many[2], CORNERS[2], sizeof *CORNERS);
    memcpy(many[3], CORNERS[1], sizeof *CORNERS);
    const uint16_t shorts[] = {9, 3, 1, 65534, 3, 2, 1};
    const uint32_t longs[] = {65534, 65535, 65536, 65534, 65536, 65537};
    float loose[6][4];
    for (int i = 0; i < 6; i++)
        memcpy(loose[i], CORNERS[INDICES[i]], sizeof *loose);

    throng_draw draws[] = {quads(things, 1), quads(things + 1, 1), quads(things + 2, 1),
                           quads(things + 3, 1)};
    draws[0].streams[0].data = draws[1].streams[0].data = many;
    draws[0].vertex_count = draws[1].vertex_count = TRG_COUNT(many);
    draws[0].indices = (throng_source){
        .buffer = throng_buffer_create(rig->gpu, &(throng_buffer_desc){sizeof shorts, shorts}), .offset = 2};
    assert_int_equal(throng_batch_draw(rig->gpu, batch, &draws[0]), THRONG_ERROR_LIMIT);
    assert_error(throng_last_error(rig->gpu), THRONG_ERROR_LIMIT, "65535 for short indices");
    draws[0].vertex_count = 65535;
    draws[1].indices.data = longs;
    draws[1].short_indices = false;
    draws[2] = (throng_draw){.vertex_count = 6, .instance_count = 1, .streams = {{loose}, {things + 2}}};
    for (int i = 0; i < 4; i++)
        assert_ok(throng_batch_draw(rig->gpu, batch, &draws[i]));
    expect_quarters(rig, RED, GREEN, BLUE, WHITE);
}

static void depth_blending_and_cutoff_follow_the_batch(void **state) {
    const probe *rig = *state;
    // Half of white and half of black is 188 in sRGB.
    const throng_color half_black = {0, 0, 0, 128}, grey = {187, 187, 187, 255}, black = {0, 0, 0, 255};
    const struct {
        throng_batch_desc desc;
        float second_z;
        throng_color expected;
    } cases[] = {
        {{0}, -0.5F, WHITE},
        {{0}, 0.5F, black},
        {{.no_depth_test = true}, -0.5F, black},
        {{.no_depth_write = true}, -0.5F, black},
        {{.blend = true}, -0.5F, grey},
        {{.alpha_cutoff = 0.6F}, 0.5F, WHITE},
        {{.alpha_cutoff = 0.4F}, 0.5F, black},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        const thing things[] = {thing_at(0, 0, 0, WHITE), thing_at(0, 0, cases[i].second_z, half_black)};
        const throng_draw draw = quads(things, 2);
        assert_ok(throng_batch_draw(rig->gpu, make_batch(rig, 4, cases[i].desc), &draw));
        expect_quarters(rig, cases[i].expected, NONE, NONE, NONE);
    }
}

static void each_draw_has_its_own_camera_and_sees_fronts(void **state) {
    const probe *rig = *state;
    const throng_batch batch = make_batch(rig, 4, (throng_batch_desc){.cull_back = true});
    thing things[] = {thing_at(0, 0, 0, RED), thing_at(0, -1, 0, BLUE)};
    things[1].transform[0] = -1;
    throng_draw draw = quads(things, 2);
    assert_ok(throng_batch_draw(rig->gpu, batch, &draw));

    const float far = 1e6F;
    things[0] = thing_at(far, -1, 0, GREEN);
    const throng_camera camera = throng_camera_look(
        &(throng_look){.eye = {far, 0, 1}, .target = {far, 0, 0}, .aspect = 1, .fov_degrees = 90});
    draw.camera = &camera;
    assert_ok(throng_batch_draw(rig->gpu, batch, &draw));
    expect_quarters(rig, RED, NONE, GREEN, NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROBE_TEST(missing_streams_are_identity_white_and_the_whole_texture),
        PROBE_TEST(instances_have_a_matrix_a_colour_and_a_rectangle),
        PROBE_TEST(indices_are_short_long_or_absent),
        PROBE_TEST(depth_blending_and_cutoff_follow_the_batch),
        PROBE_TEST(each_draw_has_its_own_camera_and_sees_fronts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
