// A user's compiled HLSL: read on every system, drawn on Direct3D, and refused elsewhere.
#include <string.h>

#include "base/compiler.h"
#include "gpu/batch/batch_shared.h"
#include "gpu/batch/layout.h"
#include "gpu/reflect.h"
#include "probe.h"

extern const throng_shader_stage own_vertex, own_structured, own_pixel, own_reordered;

static const throng_batch_shader OWN = {"own", &own_vertex, &own_pixel};
static const throng_batch_attribute ATTRIBUTES[] = {
    {"position", .count = 2},
    {"TEXCOORD3", .count = 2, .offset = 8},
    {"WORLD", .count = 4, .stream = 1},
    {"World1", .count = 4, .offset = 16, .stream = 1},
    {"WORLD2", .count = 4, .offset = 32, .stream = 1},
    {"WORLD3", .count = 4, .offset = 48, .stream = 1},
};
static const throng_batch_desc DESC = {&OWN,
                                       {{16}, {64, THRONG_STREAM_INSTANCES}, {16, THRONG_STREAM_ARRAY}},
                                       ATTRIBUTES,
                                       TRG_COUNT(ATTRIBUTES),
                                       .blend = true};

static void declarations_are_read(void **state) {
    (void)state;
    trg_reflection found;
    assert_ok(trg_reflect(&own_vertex, &found, NULL));
    assert_int_equal(found.kind, TRG_SHADER_VERTEX);
    assert_int_equal(found.input_count, 6);
    assert_string_equal(found.inputs[1].name, "TEXCOORD");
    assert_int_equal(found.inputs[1].semantic_index, 3);
    assert_int_equal(found.inputs[1].components, 2);
    assert_int_equal(found.constants[0].size, sizeof(trg_batch_constants));
    assert_int_equal(found.constants[1].size, 20);
    assert_string_equal(found.storage[0].name, "colors");
    assert_ok(trg_reflect(&own_pixel, &found, NULL));
    assert_int_equal(found.kind, TRG_SHADER_FRAGMENT);
    assert_string_equal(found.textures[1], "picture");
    assert_int_equal(found.unusual_textures, 0);
    assert_int_equal(found.output_count, 1);
}

static void expect_refused(throng_batch_desc desc, const char *words) {
    trg_batch_layout layout;
    throng_error error;
    assert_int_equal(trg_batch_layout_of(&desc, &layout, &error), THRONG_ERROR_ARGUMENT);
    assert_error(&error, THRONG_ERROR_ARGUMENT, words);
}

static void mismatches_are_named(void **state) {
    (void)state;
    throng_batch_desc desc = DESC;
    desc.attribute_count--;
    expect_refused(desc, "\"WORLD3\", which the layout lacks");
    desc.attributes = &(throng_batch_attribute){"TEXCOORD", .count = 2};
    expect_refused(desc, "\"TEXCOORD\": the shader has no input");
    desc = DESC;
    desc.streams[2] = (throng_stream_layout){0};
    expect_refused(desc, "reads \"colors\" as array 0");

    const throng_shader_stage source = {.dxbc = "float4 main() : SV_Target { return 0; }", 39};
    const throng_shader_stage cut = {.dxbc = own_pixel.dxbc, own_pixel.dxbc_bytes - 1};
    const struct {
        throng_batch_shader shader;
        const char *words;
    } cases[] = {
        {{"structured", &own_structured, &own_pixel}, "\"colors\", in register 0, is not"},
        {{"swapped", &own_pixel, &own_vertex}, "not a vertex and a fragment shader"},
        {{"source", &own_vertex, &source}, "is not compiled HLSL"},
        {{"cut", &own_vertex, &cut}, "but `dxbc_bytes` is"},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        desc = DESC;
        desc.shader = &cases[i].shader;
        expect_refused(desc, cases[i].words);
    }
}

static void damage_is_never_read_past(void **state) {
    (void)state;
    uint64_t seed = 7;
    uint32_t refused = 0;
    for (uint32_t round = 0; round < 4000; round++) {
        const throng_shader_stage *whole = round % 2 ? &own_vertex : &own_pixel;
        unsigned char *copy = malloc(whole->dxbc_bytes);
        assert_non_null(copy);
        memcpy(copy, whole->dxbc, whole->dxbc_bytes);
        for (int i = 0; i < 6; i++)
            copy[test_random(&seed) % whole->dxbc_bytes] = (unsigned char)test_random(&seed);
        const throng_shader_stage damaged = {.dxbc = copy, whole->dxbc_bytes};
        const throng_batch_shader shader = {"damaged", round % 2 ? &damaged : &own_vertex,
                                            round % 2 ? &own_pixel : &damaged};
        throng_batch_desc desc = DESC;
        desc.shader = &shader;
        trg_batch_layout layout;
        throng_error error;
        refused += trg_batch_layout_of(&desc, &layout, &error) != THRONG_OK;
        free(copy);
    }
    assert_in_range(refused, 400, 3600);
}

static void direct3d_alone_draws_it(void **state) {
    const probe *rig = *state;
    const throng_batch batch = throng_batch_create(rig->gpu, &DESC);
    if (test_driver() != THRONG_DRIVER_D3D11) {
        assert_int_equal(batch.id, 0);
        assert_error(throng_last_error(rig->gpu), THRONG_ERROR_UNSUPPORTED, "\"own\" is HLSL, which only");
        return;
    }
    // The top left quarter; then the bottom right one, moved across by the uniform and down by its matrix.
    const float corners[][4] = {{-1, 0, 0, 1}, {0, 0, 1, 1}, {0, 1, 1, 0}, {-1, 1, 0, 0}};
    const float worlds[][16] = {{1, [5] = 1, [10] = 1, [15] = 1},
                                {1, [5] = 1, [10] = 1, [13] = -1, [15] = 1}};
    const float colors[][4] = {{0.4F, 1, 1, 1}, {1, 1, 0.8F, 1}}, uniforms[] = {1, 0, 0, 0, 1};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const throng_color magenta = {255, 0, 255, 255};
    const throng_draw draw = {.vertex_count = 4,
                              .instance_count = 2,
                              .streams = {{corners}, {worlds}, {colors}},
                              .indices = {indices},
                              .index_count = 6,
                              .short_indices = true,
                              .textures[1] =
                                  throng_texture_create(rig->gpu, &(throng_texture_desc){1, 1, &magenta}),
                              .uniforms = uniforms,
                              .uniform_bytes = sizeof uniforms};
    assert_ok(throng_batch_draw(rig->gpu, batch, &draw));
    throng_color *pixels = test_read(rig->gpu, rig->target);
    assert_color(pixels[0], 102, 0, 255, 255, 1);
    assert_color(pixels[PROBE_WIDTH - 1], 0, 0, 0, 0, 0);
    assert_color(pixels[PROBE_WIDTH * PROBE_HEIGHT - 1], 255, 0, 204, 255, 1);
    free(pixels);

    throng_batch_desc desc = DESC;
    desc.shader = &(throng_batch_shader){"reordered", &own_vertex, &own_reordered};
    assert_int_equal(throng_batch_draw(rig->gpu, throng_batch_create(rig->gpu, &desc), &draw),
                     THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(rig->gpu), THRONG_ERROR_ARGUMENT, "reads TEXCOORD0 from register 0");
}

// As THRONG_D3D11_SHADERS=OFF leaves it.
static void glsl_without_dxbc_is_refused_on_direct3d(void **state) {
    const probe *rig = *state;
    throng_shader_stage fragment = *array_probe.fragment;
    fragment.dxbc = NULL;
    const throng_batch_shader shader = {"partial", array_probe.vertex, &fragment};
    const throng_batch batch = throng_batch_create(
        rig->gpu, &(throng_batch_desc){&shader, {{sizeof(probe_element), THRONG_STREAM_ARRAY}}});
    assert_int_equal(batch.id == 0, test_driver() == THRONG_DRIVER_D3D11);
    if (!batch.id)
        assert_error(throng_last_error(rig->gpu), THRONG_ERROR_UNSUPPORTED, "THRONG_D3D11_SHADERS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_are_read),
        cmocka_unit_test(mismatches_are_named),
        cmocka_unit_test(damage_is_never_read_past),
        PROBE_TEST(direct3d_alone_draws_it),
        PROBE_TEST(glsl_without_dxbc_is_refused_on_direct3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
