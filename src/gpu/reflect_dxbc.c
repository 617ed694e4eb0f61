// What compiled HLSL declares. Its records follow the D3D11_..._DESC structs of d3d11shader.h.
#include <string.h>

#include "base/error.h"
#include "driver/dxbc.h"
#include "gpu/reflect.h"

#define REFUSE(error, ...) TRG_FAIL(error, THRONG_ERROR_ARGUMENT, __VA_ARGS__)

enum {
    BINDING_BYTES = 32,
    BLOCK_BYTES = 24,
    MAX_BINDINGS = 256,
    MAX_BLOCK_BYTES = 65536,

    // D3D_SHADER_INPUT_TYPE
    INPUT_CONSTANTS = 0,
    INPUT_TEXTURE = 2,
    INPUT_SAMPLER = 3,
    INPUT_RAW = 7,

    RETURNS_UINT = 4,
    RETURNS_FLOAT = 5,
    DIMENSION_BUFFER = 1,
    DIMENSION_2D = 4,
    FLAG_COMPARISON = 2,
};

typedef struct container {
    trg_dxbc_chunk inputs, outputs, resources;
    trg_shader_kind kind;
    uint32_t member_bytes; // of a record in a block of constants
    bool damaged;
} container;

static throng_result check_intact(const container *shader, throng_error *error) {
    return shader->damaged ? REFUSE(error, "a shader stage's DXBC is damaged or cut short") : THRONG_OK;
}

static throng_result open_container(const throng_shader_stage *stage, container *shader,
                                    throng_error *error) {
    *shader = (container){0};
    if (!stage->dxbc || stage->dxbc_bytes < TRG_DXBC_HEADER_BYTES || memcmp(stage->dxbc, "DXBC", 4) != 0)
        return REFUSE(error, "a shader stage's `dxbc` is not compiled HLSL");
    const trg_dxbc_chunk whole = {stage->dxbc, stage->dxbc_bytes, &shader->damaged};
    if (trg_dxbc_word_at(whole, TRG_DXBC_HEADER_BYTES - 8) != whole.size)
        return REFUSE(error, "a shader stage's DXBC has %u bytes, but `dxbc_bytes` is %zu",
                      trg_dxbc_word_at(whole, TRG_DXBC_HEADER_BYTES - 8), whole.size);
    const trg_dxbc_chunk code = trg_dxbc_find_code(whole);
    shader->inputs = trg_dxbc_find_chunk(whole, "ISGN");
    shader->outputs = trg_dxbc_find_chunk(whole, "OSGN");
    shader->resources = trg_dxbc_find_chunk(whole, "RDEF");
    const uint32_t version = code.bytes ? trg_dxbc_word_at(code, 0) : 0, model = version & 0xff,
                   kind = version >> 16;
    TRG_TRY(check_intact(shader, error));
    if (model < 0x40 || model > 0x50)
        return REFUSE(error, "a shader stage is not of shader model 4.0 to 5.0; compile it with fxc");
    if (!shader->inputs.bytes || !shader->outputs.bytes || !shader->resources.bytes)
        return REFUSE(error,
                      "a shader stage's DXBC lacks its reflection data or plain signatures; compile it "
                      "without /Qstrip_reflect and without min16 types");
    shader->kind = kind == 0 ? TRG_SHADER_FRAGMENT : kind == 1 ? TRG_SHADER_VERTEX : TRG_SHADER_OTHER;
    shader->member_bytes = model == 0x50 ? 40 : 24;
    return THRONG_OK;
}

static throng_result read_signature(trg_dxbc_chunk signature, trg_variable *variables, uint32_t *count,
                                    throng_error *error) {
    // By D3D_REGISTER_COMPONENT_TYPE.
    static const trg_scalar scalars[] = {TRG_SCALAR_OTHER, TRG_SCALAR_UINT, TRG_SCALAR_INT, TRG_SCALAR_FLOAT};
    for (uint32_t i = 0; i < trg_dxbc_element_count(signature); i++) {
        const trg_dxbc_element found = trg_dxbc_element_at(signature, i);
        // Depth and coverage have no register.
        if (found.system_name != 0 || found.place == UINT32_MAX)
            continue;
        if (*count == TRG_MAX_VARIABLES)
            return TRG_FAIL(error, THRONG_ERROR_LIMIT, "\"%s%.0u\" is past the limit of %d inputs or outputs",
                            found.semantic, found.index, TRG_MAX_VARIABLES);
        variables[(*count)++] =
            (trg_variable){.name = found.semantic,
                           .semantic_index = found.index,
                           .location = found.place,
                           .locations = 1,
                           .scalar = scalars[found.type < TRG_COUNT(scalars) ? found.type : 0],
                           .components = (found.mask & 1) + (found.mask >> 1 & 1) + (found.mask >> 2 & 1) +
                                         (found.mask >> 3)};
        *signature.damaged |= found.mask == 0;
    }
    return THRONG_OK;
}

// To the end of its last member.
static uint32_t block_size(const container *shader, const char *name) {
    const trg_dxbc_chunk from = shader->resources;
    for (uint64_t i = 0; i < trg_dxbc_count_at(from, 0, MAX_BINDINGS); i++) {
        const uint64_t block = trg_dxbc_word_at(from, 4) + i * BLOCK_BYTES;
        if (strcmp(trg_dxbc_name_at(from, block), name) != 0)
            continue;
        uint32_t size = 0;
        for (uint64_t j = 0; j < trg_dxbc_count_at(from, block + 4, MAX_BLOCK_BYTES / 4); j++) {
            const uint64_t member = trg_dxbc_word_at(from, block + 8) + j * shader->member_bytes;
            const uint32_t end = trg_dxbc_count_at(from, member + 4, MAX_BLOCK_BYTES) +
                                 trg_dxbc_count_at(from, member + 8, MAX_BLOCK_BYTES);
            size = TRG_MAX(size, end);
        }
        return size;
    }
    *from.damaged = true;
    return 0;
}

static throng_result add_binding(const container *shader, uint64_t at, trg_reflection *reflection,
                                 throng_error *error) {
    const trg_dxbc_chunk from = shader->resources;
    const char *name = trg_dxbc_name_at(from, at);
    const uint32_t type = trg_dxbc_word_at(from, at + 4), place = trg_dxbc_word_at(from, at + 20);
    const uint32_t texture = place - TRG_MAX_STORAGE;
    const uint32_t returns = trg_dxbc_word_at(from, at + 8), dimension = trg_dxbc_word_at(from, at + 12);
    // vkd3d lists a ByteAddressBuffer as a Buffer<uint>.
    const bool raw = type == INPUT_RAW ||
                     (type == INPUT_TEXTURE && returns == RETURNS_UINT && dimension == DIMENSION_BUFFER);
    const bool single = trg_dxbc_word_at(from, at + 24) == 1;
    if (single && type == INPUT_CONSTANTS && place < TRG_MAX_CONSTANTS) {
        reflection->constants[place] = (trg_block){name, block_size(shader, name)};
    } else if (single && raw && place < TRG_MAX_STORAGE) {
        reflection->storage[place] = (trg_block){name};
    } else if (single && type == INPUT_TEXTURE && texture < TRG_MAX_TEXTURES) {
        const bool plain = returns == RETURNS_FLOAT && dimension == DIMENSION_2D;
        reflection->textures[texture] = name;
        reflection->unusual_textures |= (uint32_t)!plain << texture;
    } else if (single && type == INPUT_SAMPLER && place < TRG_MAX_TEXTURES) {
        // A sampler comes with the texture of its slot.
        if (!reflection->textures[place])
            reflection->textures[place] = name;
        reflection->unusual_textures |= (uint32_t)((trg_dxbc_word_at(from, at + 28) & FLAG_COMPARISON) != 0)
                                        << place;
    } else if (!shader->damaged) {
        return REFUSE(
            error,
            "\"%s\", in register %u, is not a single cbuffer from b0, ByteAddressBuffer in t0 to t7, "
            "Texture2D from t8 or sampler from s0: see <throng/batch.hlsli>",
            name, place);
    }
    return THRONG_OK;
}

throng_result trg_reflect_dxbc(const throng_shader_stage *stage, trg_reflection *reflection,
                               throng_error *error) {
    container shader;
    TRG_TRY(open_container(stage, &shader, error));
    trg_reflection found = {.kind = shader.kind, .from_hlsl = true};
    TRG_TRY(read_signature(shader.inputs, found.inputs, &found.input_count, error));
    TRG_TRY(read_signature(shader.outputs, found.outputs, &found.output_count, error));
    // Attributes are bound by semantic, so the registers of system values leave no gaps.
    for (uint32_t i = 0; found.kind == TRG_SHADER_VERTEX && i < found.input_count; i++)
        found.inputs[i].location = i;
    for (uint64_t i = 0; i < trg_dxbc_count_at(shader.resources, 8, MAX_BINDINGS); i++)
        TRG_TRY(
            add_binding(&shader, trg_dxbc_word_at(shader.resources, 12) + i * BINDING_BYTES, &found, error));
    TRG_TRY(check_intact(&shader, error));
    *reflection = found;
    return THRONG_OK;
}

static char upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

bool trg_names_semantic(const char *text, const trg_variable *variable) {
    for (const char *letter = variable->name; *letter; text++, letter++)
        if (upper(*text) != upper(*letter))
            return false;
    uint64_t index = 0;
    for (; *text >= '0' && *text <= '9' && index <= UINT32_MAX; text++)
        index = index * 10 + (uint64_t)(*text - '0');
    return !*text && index == variable->semantic_index;
}
