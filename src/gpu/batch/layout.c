#include "gpu/batch/layout.h"

#include <string.h>

#include "base/error.h"
#include "gpu/batch/batch_shared.h"
#include "gpu/reflect.h"

#define REFUSE(error, ...) TRG_FAIL(error, THRONG_ERROR_ARGUMENT, __VA_ARGS__)
#define USE_AN_ARRAY                                                                                         \
    "read per-instance data from an array (THRONG_STREAM_ARRAY and THRONG_ARRAY), which has no such limit"

enum {
    MAX_STRIDE = 2048,
    MAX_ARRAY_STRIDE = 65536,
    UNIFORMS_SLOT = 1,
};

_Static_assert((int)THRONG_MAX_STREAMS <= TRG_MAX_STREAMS && (int)THRONG_MAX_STREAMS <= TRG_MAX_STORAGE &&
                   THRONG_MAX_STREAMS <= TRG_BATCH_ARRAYS &&
                   (int)THRONG_MAX_LOCATIONS <= TRG_MAX_ATTRIBUTES &&
                   (int)THRONG_MAX_BATCH_TEXTURES <= TRG_MAX_TEXTURES,
               "a batch's limits fit a program's");

extern const throng_shader_stage trg_unlit_vert, trg_unlit_frag, trg_unlit_masked_frag;

// A shader that may discard loses early depth writes, so that is one of its own.
static const throng_batch_shader UNLIT = {"built-in", &trg_unlit_vert, &trg_unlit_frag};
static const throng_batch_shader UNLIT_MASKED = {"built-in", &trg_unlit_vert, &trg_unlit_masked_frag};

static const struct {
    uint32_t bytes;
    trg_scalar read_as;
} VALUE_TYPES[] = {
    [THRONG_VALUE_FLOAT] = {4, TRG_SCALAR_FLOAT},   [THRONG_VALUE_HALF] = {2, TRG_SCALAR_FLOAT},
    [THRONG_VALUE_UNORM8] = {1, TRG_SCALAR_FLOAT},  [THRONG_VALUE_SNORM8] = {1, TRG_SCALAR_FLOAT},
    [THRONG_VALUE_UNORM16] = {2, TRG_SCALAR_FLOAT}, [THRONG_VALUE_SNORM16] = {2, TRG_SCALAR_FLOAT},
    [THRONG_VALUE_UINT8] = {1, TRG_SCALAR_UINT},    [THRONG_VALUE_INT8] = {1, TRG_SCALAR_INT},
    [THRONG_VALUE_UINT16] = {2, TRG_SCALAR_UINT},   [THRONG_VALUE_INT16] = {2, TRG_SCALAR_INT},
    [THRONG_VALUE_UINT32] = {4, TRG_SCALAR_UINT},   [THRONG_VALUE_INT32] = {4, TRG_SCALAR_INT},
};

static const char *const SCALAR_NAMES[] = {"floats", "signed integers", "unsigned integers", "doubles"};

// As THRONG_MATRIX names its input.
static const char MATRIX_PREFIX[] = "throng_matrix_";

static bool takes_either_order(const trg_variable *input) {
    return input->locations == 4 && strncmp(input->name, MATRIX_PREFIX, sizeof MATRIX_PREFIX - 1) == 0;
}

static const char *name_of(const trg_variable *input) {
    return input->name + (takes_either_order(input) ? sizeof MATRIX_PREFIX - 1 : 0);
}

static throng_result read_streams(const throng_batch_desc *desc, trg_batch_layout *layout,
                                  throng_error *error) {
    for (uint32_t i = 0; i < THRONG_MAX_STREAMS; i++) {
        const throng_stream_layout given = desc->streams[i];
        if ((uint32_t)given.kind > THRONG_STREAM_ARRAY)
            return REFUSE(error, "stream %u: there is no kind %d", i, (int)given.kind);
        if (given.stride % 4 != 0 || (given.stride == 0 && given.kind != THRONG_STREAM_VERTICES))
            return REFUSE(error, "stream %u has a stride of %u, not a multiple of 4 above 0", i,
                          given.stride);
        const bool array = given.kind == THRONG_STREAM_ARRAY;
        const uint32_t limit = array ? MAX_ARRAY_STRIDE : MAX_STRIDE;
        if (given.stride > limit)
            return TRG_FAIL(error, THRONG_ERROR_LIMIT, "stream %u has a stride of %u; the limit is %u", i,
                            given.stride, limit);
        if (given.step > 1 && given.kind == THRONG_STREAM_VERTICES)
            return REFUSE(error, "stream %u has a step of %u, but holds vertices", i, given.step);
        if (given.stride == 0)
            continue;
        trg_batch_stream *stream = &layout->streams[i];
        stream->layout = (throng_stream_layout){given.stride, given.kind, TRG_MAX(given.step, 1)};
        layout->streams_used |= 1U << i;
        if (array) {
            stream->slot = layout->program.storage_count++;
            stream->used_bytes = given.stride;
        } else {
            layout->program.streams[i].stride = given.stride;
            layout->program.streams[i].per_instance = given.kind == THRONG_STREAM_INSTANCES;
        }
    }
    return THRONG_OK;
}

// The built-in shader gives a flat position a z of 0, and a colour of three values an alpha of 1.
static bool may_be_one_short(const trg_variable *input) {
    return input->location == TRG_BATCH_POSITION || input->location == TRG_BATCH_VERTEX_COLOR ||
           input->location == TRG_BATCH_COLOR;
}

static throng_result check_shape(const throng_batch_attribute *given, const trg_variable *input,
                                 bool built_in, throng_error *error) {
    if ((uint32_t)given->type >= TRG_COUNT(VALUE_TYPES))
        return REFUSE(error, "there is no value type %d", (int)given->type);
    const trg_scalar read_as = VALUE_TYPES[given->type].read_as;
    if (read_as != input->scalar)
        return REFUSE(error, "it holds %s, but the shader reads %s", SCALAR_NAMES[read_as],
                      SCALAR_NAMES[input->scalar]);
    if (given->transposed && !takes_either_order(input))
        return REFUSE(error, "it is row-major, so the shader has to declare it with THRONG_MATRIX");
    const uint32_t read = input->locations * input->components;
    const bool padded = input->components == 3 && given->count == 4 * input->locations;
    const bool shortened = given->transposed
                               ? given->count == 12
                               : built_in && may_be_one_short(input) && given->count == read - 1;
    if (given->count != read && !padded && !shortened)
        return REFUSE(error, "it has %u values, but the shader reads %u", given->count, read);
    if (given->count == 3 * input->locations && !given->transposed && VALUE_TYPES[given->type].bytes < 4)
        return REFUSE(error, "values of 8 or 16 bits cannot come in threes; pad them to 4");
    return THRONG_OK;
}

static throng_result place(const throng_batch_attribute *given, const trg_variable *input,
                           trg_batch_layout *layout, throng_error *error) {
    if (given->stream >= THRONG_MAX_STREAMS || layout->program.streams[given->stream].stride == 0)
        return REFUSE(error, "its stream, %u, is unused or is an array", given->stream);
    trg_batch_stream *stream = &layout->streams[given->stream];
    const uint32_t value_bytes = VALUE_TYPES[given->type].bytes, bytes = given->count * value_bytes;
    const uint32_t alignment = TRG_MIN(bytes, 4); // Direct3D's rule, which is the strictest
    if (given->offset % alignment != 0)
        return REFUSE(error, "its offset, %u, is not a multiple of %u", given->offset, alignment);
    if ((uint64_t)given->offset + bytes > stream->layout.stride)
        return REFUSE(error, "its %u bytes at %u run past stream %u's stride of %u", bytes, given->offset,
                      given->stream, stream->layout.stride);
    if (layout->program.attributes[input->location].format != TRG_ATTRIBUTE_NONE)
        return REFUSE(error, "it is given twice");
    stream->used_bytes = TRG_MAX(stream->used_bytes, given->offset + bytes);
    const uint32_t count = given->transposed ? 4 : given->count / input->locations;
    for (uint32_t i = 0; i < given->count / count; i++)
        layout->program.attributes[input->location + i] =
            (trg_attribute){(trg_attribute_format)TRG_ATTRIBUTE_FORMAT(given->type, count), given->stream,
                            given->offset + i * count * value_bytes};
    layout->transposed |= (uint32_t)given->transposed << input->location;
    layout->unorm8 |= (uint32_t)(given->type == THRONG_VALUE_UNORM8) << input->location;
    return THRONG_OK;
}

static throng_result add_attribute(const throng_batch_attribute *given, const trg_reflection *vertex,
                                   bool built_in, trg_batch_layout *layout, throng_error *error) {
    for (uint32_t i = 0; i < vertex->input_count; i++) {
        const trg_variable *input = &vertex->inputs[i];
        if (vertex->from_hlsl ? !trg_names_semantic(given->name, input)
                              : strcmp(name_of(input), given->name) != 0)
            continue;
        TRG_TRY(check_shape(given, input, built_in, error));
        TRG_TRY(place(given, input, layout, error));
        if (vertex->from_hlsl) {
            layout->program.attributes[input->location].semantic = input->name;
            layout->program.attributes[input->location].semantic_index = input->semantic_index;
        }
        return THRONG_OK;
    }
    return REFUSE(error, "the shader has no input of that name");
}

// A location with no data still has to be fetched from somewhere, so it repeats one that has some.
static throng_result fill_missing(const trg_reflection *vertex, bool built_in, trg_batch_layout *layout,
                                  throng_error *error) {
    trg_attribute *attributes = layout->program.attributes;
    for (const trg_variable *input = vertex->inputs; input < vertex->inputs + vertex->input_count; input++) {
        const bool given = attributes[input->location].format != TRG_ATTRIBUTE_NONE;
        if (!given && (!built_in || input->location == TRG_BATCH_POSITION))
            return REFUSE(error, "the shader reads the attribute \"%s%.0u\", which the layout lacks",
                          name_of(input), input->semantic_index);
        for (uint32_t at = input->location; at < input->location + input->locations; at++) {
            if (attributes[at].format == TRG_ATTRIBUTE_NONE) {
                attributes[at] = attributes[given ? input->location : TRG_BATCH_POSITION];
                layout->missing |= 1U << at;
            }
        }
    }
    return THRONG_OK;
}

static throng_result read_attributes(const throng_batch_desc *desc, const trg_reflection *vertex,
                                     trg_batch_layout *layout, throng_error *error) {
    for (const trg_variable *input = vertex->inputs; input < vertex->inputs + vertex->input_count; input++)
        if (input->locations == 0 || (uint64_t)input->location + input->locations > THRONG_MAX_LOCATIONS)
            return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                            "the attribute \"%s\" runs past the limit of %d locations: " USE_AN_ARRAY,
                            name_of(input), THRONG_MAX_LOCATIONS);
    if (desc->attribute_count > THRONG_MAX_LOCATIONS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "%u attributes are past the limit of %d: " USE_AN_ARRAY,
                        desc->attribute_count, THRONG_MAX_LOCATIONS);
    for (uint32_t i = 0; i < desc->attribute_count; i++) {
        if (!desc->attributes || !desc->attributes[i].name)
            return REFUSE(error, "attribute %u is NULL or has no name", i);
        if (add_attribute(&desc->attributes[i], vertex, !desc->shader, layout, error) != THRONG_OK) {
            trg_error_prefix(error, "the attribute \"%s\"", desc->attributes[i].name);
            return THRONG_ERROR_ARGUMENT;
        }
    }
    TRG_TRY(fill_missing(vertex, !desc->shader, layout, error));
    for (uint32_t i = 0; i < THRONG_MAX_STREAMS; i++)
        if (layout->streams[i].layout.stride > 0 && layout->streams[i].used_bytes == 0)
            return REFUSE(error, "stream %u has a stride, but no attribute is in it", i);
    return THRONG_OK;
}

// HLSL reads arrays by the byte, so it states no stride.
static throng_result check_array(const trg_reflection *stage, uint32_t slot, const trg_batch_layout *layout,
                                 throng_error *error) {
    const trg_block *array = &stage->storage[slot];
    if (array->writable || array->size > 0 || (array->stride == 0 && !stage->from_hlsl))
        return REFUSE(error, "the shader's buffer \"%s\" is not declared with THRONG_ARRAY", array->name);
    for (uint32_t i = 0; i < THRONG_MAX_STREAMS; i++) {
        const trg_batch_stream *stream = &layout->streams[i];
        if (stream->layout.kind != THRONG_STREAM_ARRAY || stream->slot != slot)
            continue;
        if (stream->layout.stride != array->stride && !stage->from_hlsl)
            return REFUSE(
                error,
                "the elements of \"%s\" are %u bytes apart in the shader (std430), but %u in stream %u",
                array->name, array->stride, stream->layout.stride, i);
        return THRONG_OK;
    }
    return REFUSE(error, "the shader reads \"%s\" as array %u, but the layout has %u array streams",
                  array->name, slot, layout->program.storage_count);
}

static throng_result read_resources(const trg_reflection *stage, trg_batch_layout *layout,
                                    throng_error *error) {
    const char *uniforms = stage->from_hlsl ? "register(b1)" : "THRONG_UNIFORMS";
    for (uint32_t i = UNIFORMS_SLOT + 1; i < TRG_MAX_CONSTANTS; i++)
        if (stage->constants[i].name)
            return REFUSE(error, "the shader's block \"%s\" is not declared with %s",
                          stage->constants[i].name, uniforms);
    if (stage->constants[0].name && stage->constants[0].size != sizeof(trg_batch_constants))
        return REFUSE(error, "the shader's block \"%s\" is at binding 0, which is Throng's; use %s",
                      stage->constants[0].name, uniforms);
    layout->uniform_bytes = TRG_MAX(layout->uniform_bytes, stage->constants[UNIFORMS_SLOT].size);
    for (uint32_t i = 0; i < TRG_MAX_STORAGE; i++)
        if (stage->storage[i].name)
            TRG_TRY(check_array(stage, i, layout, error));
    for (uint32_t i = 0; i < TRG_MAX_TEXTURES; i++) {
        if (stage->unusual_textures >> i & 1)
            return REFUSE(error, "the shader's texture \"%s\" is not a %s", stage->textures[i],
                          stage->from_hlsl ? "Texture2D of floats with a SamplerState" : "sampler2D");
        if (stage->textures[i] && i >= THRONG_MAX_BATCH_TEXTURES)
            return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the shader's texture \"%s\" is past the limit of %d",
                            stage->textures[i], THRONG_MAX_BATCH_TEXTURES);
        if (stage->textures[i])
            layout->program.texture_count = TRG_MAX(layout->program.texture_count, i + 1);
    }
    return THRONG_OK;
}

// Vulkan lets the two sides' interpolation differ, but OpenGL 4.3 does not.
static bool has_output(const trg_reflection *vertex, const trg_variable *input) {
    for (const trg_variable *output = vertex->outputs; output < vertex->outputs + vertex->output_count;
         output++)
        if (output->location == input->location && output->locations == input->locations &&
            output->scalar == input->scalar && output->components == input->components &&
            output->flat == input->flat && output->no_perspective == input->no_perspective)
            return true;
    return false;
}

static throng_result read_stages(const throng_batch_shader *shader, trg_reflection *vertex,
                                 trg_reflection *fragment, throng_error *error) {
    const throng_result result = trg_reflect(shader->vertex, vertex, error);
    if (result == THRONG_ERROR_LIMIT)
        trg_error_prefix(error, USE_AN_ARRAY);
    TRG_TRY(result);
    TRG_TRY(trg_reflect(shader->fragment, fragment, error));
    if (vertex->kind != TRG_SHADER_VERTEX || fragment->kind != TRG_SHADER_FRAGMENT)
        return REFUSE(error, "its stages are not a vertex and a fragment shader, in that order");
    // Direct3D links by register, which its driver checks.
    if (vertex->from_hlsl || fragment->from_hlsl)
        return THRONG_OK;
    for (const trg_variable *input = fragment->inputs; input < fragment->inputs + fragment->input_count;
         input++)
        if (!has_output(vertex, input))
            return REFUSE(error,
                          "the fragment shader reads \"%s\" at location %u, where the vertex shader has no "
                          "output of that type and interpolation",
                          input->name, input->location);
    return THRONG_OK;
}

static throng_result read_layout(const throng_batch_desc *desc, const throng_batch_shader *shader,
                                 trg_batch_layout *layout, throng_error *error) {
    if (!(desc->alpha_cutoff >= 0 && desc->alpha_cutoff <= (desc->shader ? 0.0F : 1.0F)))
        return REFUSE(error, "alpha_cutoff is %g; it runs from 0 to 1, and only the built-in shader has one",
                      (double)desc->alpha_cutoff);
    trg_reflection vertex, fragment;
    TRG_TRY(read_stages(shader, &vertex, &fragment, error));
    TRG_TRY(read_streams(desc, layout, error));
    TRG_TRY(read_attributes(desc, &vertex, layout, error));
    TRG_TRY(read_resources(&vertex, layout, error));
    TRG_TRY(read_resources(&fragment, layout, error));
    layout->program.constant_count = layout->uniform_bytes > 0 ? UNIFORMS_SLOT + 1 : 1;
    return THRONG_OK;
}

throng_result trg_batch_layout_of(const throng_batch_desc *desc, trg_batch_layout *layout,
                                  throng_error *error) {
    const throng_batch_shader *shader = desc->shader             ? desc->shader
                                        : desc->alpha_cutoff > 0 ? &UNLIT_MASKED
                                                                 : &UNLIT;
    memset(layout, 0, sizeof *layout);
    layout->program.name = shader->name ? shader->name : "unnamed";
    layout->program.vertex = shader->vertex;
    layout->program.fragment = shader->fragment;
    const throng_result result = read_layout(desc, shader, layout, error);
    if (result != THRONG_OK)
        trg_error_prefix(error, "a batch with the shader \"%s\"", layout->program.name);
    return result;
}
