// Reads the declarations and signatures of DXBC, which may be a user's own and so is not trusted to be whole.
#include "driver/d3d11/bytecode.h"

#include <ctype.h>
#include <string.h>

#include "base/error.h"

enum {
    CHUNK_COUNT_AT = 28,
    ELEMENT_BYTES = 24, // of a signature
    CUSTOM_DATA = 53,
    DECLARE_TEXTURE = 88,
    DECLARE_CONSTANTS = 89,
    DECLARE_SAMPLER = 90,
    DECLARE_TYPED_UNORDERED = 156,
    DECLARE_RAW_UNORDERED = 157,
    DECLARE_STRUCTURED_UNORDERED = 158,
    DECLARE_RAW = 161,
    DECLARE_STRUCTURED = 162,
    LAST_PASSED_VALUE = 5, // later system values come from the rasteriser, not from the stage before
};

typedef struct bytes {
    const char *data;
    size_t size;
} bytes;

// 0 past the end.
static uint32_t word_at(bytes from, size_t offset) {
    uint32_t word = 0;
    if (from.size >= sizeof word && offset <= from.size - sizeof word)
        memcpy(&word, from.data + offset, sizeof word);
    return word;
}

// Empty when there is none.
static bytes find_chunk(const throng_shader_stage *stage, const char *name) {
    const bytes all = {stage->dxbc, stage->dxbc_bytes};
    const size_t count = TRG_MIN(word_at(all, CHUNK_COUNT_AT), all.size / 4);
    for (size_t i = 0; i < count; i++) {
        const size_t start = word_at(all, CHUNK_COUNT_AT + 4 + 4 * i);
        if (start < all.size && all.size - start >= 8 && memcmp(all.data + start, name, 4) == 0)
            return (bytes){all.data + start + 8, TRG_MIN(word_at(all, start + 4), all.size - start - 8)};
    }
    return (bytes){0};
}

static throng_result declare(const trg_program *program, uint32_t opcode, uint32_t number,
                             trg_dx_registers *registers, throng_error *error) {
    uint32_t *mask = NULL, first = 0, count = 0;
    const char *kind = NULL;
    switch (opcode) {
    case DECLARE_CONSTANTS:
        mask = &registers->constants, count = program->constant_count, kind = "a constant buffer at b";
        break;
    case DECLARE_SAMPLER:
        mask = &registers->samplers, count = program->texture_count, kind = "a sampler at s";
        break;
    case DECLARE_TEXTURE:
        mask = &registers->resources, count = program->texture_count, kind = "a texture at t";
        first = TRG_MAX_STORAGE;
        break;
    case DECLARE_RAW:
        mask = &registers->resources, count = program->storage_count, kind = "a ByteAddressBuffer at t";
        break;
    case DECLARE_TYPED_UNORDERED:
        mask = &registers->unordered, count = program->compute ? program->storage_count : 0;
        kind = "a writable buffer at u";
        break;
    case DECLARE_STRUCTURED:
        kind = "a StructuredBuffer at t";
        break;
    case DECLARE_RAW_UNORDERED:
    case DECLARE_STRUCTURED_UNORDERED:
        kind = "an untyped writable buffer at u";
        break;
    default:
        return THRONG_OK;
    }
    if (number - first >= count)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "\"%s\" declares %s%u, where none is bound",
                        program->name, kind, number);
    *mask |= 1U << number;
    return THRONG_OK;
}

throng_result trg_dx_read_registers(const throng_shader_stage *stage, const trg_program *program,
                                    trg_dx_registers *registers, throng_error *error) {
    bytes code = find_chunk(stage, "SHEX");
    code = code.size ? code : find_chunk(stage, "SHDR");
    if (!code.size)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "\"%s\" has no code for Direct3D 11", program->name);
    *registers = (trg_dx_registers){0};
    for (size_t at = 8; at < code.size;) {
        const uint32_t token = word_at(code, at), opcode = token & 0x7FF;
        const size_t words = opcode == CUSTOM_DATA ? word_at(code, at + 4) : token >> 24 & 0x7F;
        if (words == 0 || words > (code.size - at) / 4)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "the Direct3D code of \"%s\" is damaged at byte %zu", program->name,
                            (size_t)(code.data - (const char *)stage->dxbc) + at);
        // The top bit of the opcode's token, and of the operand's, says that another token extends it.
        size_t number_at = at;
        for (int part = 0; part < 2; part++, number_at += 4)
            while (word_at(code, number_at) >> 31 && number_at < at + 4 * words)
                number_at += 4;
        TRG_TRY(declare(program, opcode, word_at(code, number_at), registers, error));
        at += 4 * words;
    }
    return THRONG_OK;
}

typedef struct element {
    char name[64]; // in capitals
    uint32_t index, system_value, type, number, mask;
} element;

static size_t count_elements(bytes signature) {
    return TRG_MIN(word_at(signature, 0), signature.size / ELEMENT_BYTES);
}

static element element_at(bytes signature, size_t index) {
    const size_t at = 8 + index * ELEMENT_BYTES;
    element found = {.index = word_at(signature, at + 4),
                     .system_value = word_at(signature, at + 8),
                     .type = word_at(signature, at + 12),
                     .number = word_at(signature, at + 16),
                     .mask = word_at(signature, at + 20) & 15};
    size_t from = word_at(signature, at);
    for (size_t i = 0; i + 1 < sizeof found.name && from < signature.size && signature.data[from]; i++)
        found.name[i] = (char)toupper((unsigned char)signature.data[from++]);
    return found;
}

static bool is_written(bytes outputs, const element *input) {
    for (size_t i = 0; i < count_elements(outputs); i++) {
        const element output = element_at(outputs, i);
        if (strcmp(output.name, input->name) == 0 && output.index == input->index)
            return output.number == input->number && output.type == input->type &&
                   !(input->mask & ~output.mask);
    }
    return false;
}

throng_result trg_dx_check_linkage(const trg_program *program, throng_error *error) {
    const bytes outputs = find_chunk(program->vertex, "OSGN"), inputs = find_chunk(program->fragment, "ISGN");
    for (size_t i = 0; i < count_elements(inputs); i++) {
        const element input = element_at(inputs, i);
        if (input.system_value <= LAST_PASSED_VALUE && !is_written(outputs, &input))
            return TRG_FAIL(
                error, THRONG_ERROR_ARGUMENT,
                "the pixel stage of \"%s\" reads %s%u from register %u, where its vertex stage does "
                "not write it",
                program->name, input.name, input.index, input.number);
    }
    return THRONG_OK;
}
