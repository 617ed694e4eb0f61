#include "programs.h"

#include "gpu/pyramid.h"

extern const throng_shader_stage test_farthest_compute, test_quad_vertex, test_quad_fragment,
    test_add_compute;

extern const throng_shader_stage test_layered_fragment, test_lit_fragment, test_nothing_fragment,
    test_numbered_fragment;

#define QUADS(stage, textures, outputs)                                                                      \
    {                                                                                                        \
        .name = "quad", .vertex = &test_quad_vertex, .fragment = &(stage), .texture_count = (textures),      \
        .attributes = {{TRG_ATTRIBUTE_FLOAT4, 1, offsetof(quad, corners)},                                   \
                       {TRG_ATTRIBUTE_FLOAT4, 1, offsetof(quad, color)},                                     \
                       {TRG_ATTRIBUTE_FLOAT4, 1, offsetof(quad, uv_corners)},                                \
                       {TRG_ATTRIBUTE_UINT, 1, offsetof(quad, depth)}},                                      \
        .streams = {[1] = {sizeof(quad), true}}, .output_count = (outputs),                                  \
    }

static const trg_program quad_program = QUADS(test_quad_fragment, 1, 0);
const trg_program depth_quads = QUADS(test_nothing_fragment, 0, 0);
static const trg_program lit_quads = QUADS(test_lit_fragment, TRG_MAX_TEXTURES, 0);
const trg_program numbered_quads = QUADS(test_numbered_fragment, 0, 2);
const trg_program layered_quads = QUADS(test_layered_fragment, 0, 2);

const trg_program add_program = {.name = "add",
                                 .compute = &test_add_compute,
                                 .constant_count = 1,
                                 .storage_count = 2,
                                 .storage_written = 2};

throng_result prepare_quads(throng_context *context, const quad *quads, uint32_t count, trg_draw *draw) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    draw->program = draw->program ? draw->program : &quad_program;
    draw->direct = (trg_draw_record){.index_count = 6, .instance_count = count};
    if (!draw->bindings.textures[0]) {
        TRG_TRY(trg_texture_acquire(context, (throng_texture){0}, &draw->bindings.textures[0]));
        trg_texture_release(context, draw->bindings.textures[0]); // the context keeps it
    }
    TRG_TRY(trg_ring_push(context, TRG_USE_INDEX, indices, sizeof indices, &draw->indices));
    return trg_ring_push(context, TRG_USE_VERTEX, quads, count * sizeof *quads, &draw->streams[1]);
}

throng_result draw_quads(throng_context *context, const quad *quads, uint32_t count, trg_draw_state state) {
    trg_draw draw = {.state = state};
    TRG_TRY(prepare_quads(context, quads, count, &draw));
    return trg_record_draw(context, &draw);
}

void draw_quad_with(throng_context *context, const trg_program *program, quad one, trg_draw_state state) {
    trg_draw draw = {program, state};
    assert_ok(prepare_quads(context, &one, 1, &draw));
    assert_ok(trg_record_draw(context, &draw));
}

void draw_depth(throng_context *context, quad one) {
    draw_quad_with(context, &depth_quads, one, (trg_draw_state){.depth_test = true, .depth_write = true});
}

throng_result draw_lit(throng_context *context, trg_texture *map, float reference) {
    trg_draw draw = {&lit_quads};
    for (int i = 0; i < TRG_MAX_TEXTURES; i++)
        draw.bindings.textures[i] = map;
    draw.bindings.compared_textures = (1U << TRG_MAX_TEXTURES) - 1;
    TRG_TRY(prepare_quads(context, &(quad){WHOLE_VIEW, {1, 1, 1, reference}, UPRIGHT_IMAGE}, 1, &draw));
    return trg_record_draw(context, &draw);
}

throng_result add_words(throng_context *context, trg_span to, trg_span from, uint32_t addend) {
    const uint32_t constants[4] = {(uint32_t)(to.size / 4), addend};
    trg_bindings bindings = {.storage = {from, to}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, &bindings.constants[0]));
    return trg_record_dispatch(context, &add_program, &bindings, constants[0]);
}

trg_span new_words(throng_context *context, size_t count) {
    trg_span span;
    assert_ok(trg_buffer_find(
        context, throng_buffer_create(context, &(throng_buffer_desc){.size = count * 4}), &span));
    return span;
}

uint32_t *read_words(throng_context *context, trg_span span) {
    const throng_buffer copy =
        throng_buffer_create(context, &(throng_buffer_desc){.size = span.size, .readable = true});
    trg_span to;
    assert_ok(trg_buffer_find(context, copy, &to));
    assert_ok(trg_record_copy(context, to, span));
    uint32_t *words = calloc(span.size, 1);
    require(words);
    assert_ok(throng_buffer_read(context, copy, 0, words, span.size));
    assert_ok(throng_buffer_destroy(context, copy));
    return words;
}

void ask_farthest(throng_context *context, const pixel_box *boxes, uint32_t count, trg_span answers) {
    static const trg_program program = {"farthest", .compute = &test_farthest_compute, .storage_count = 3,
                                        .storage_written = 4};
    trg_bindings bindings = {.storage[2] = answers};
    assert_true(trg_depth_is_readable(context));
    assert_ok(trg_depth_pyramid(context, &bindings.storage[0]));
    assert_ok(trg_ring_push(context, TRG_USE_STORAGE, boxes, count * sizeof *boxes, &bindings.storage[1]));
    assert_ok(trg_record_dispatch(context, &program, &bindings, count));
}

double srgb_to_linear(double code) {
    const double stored = code / 255;
    return stored <= 0.04045 ? stored / 12.92 : pow((stored + 0.055) / 1.055, 2.4);
}

uint8_t linear_to_srgb(double linear) {
    return (uint8_t)lround(255 *
                           (linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}
