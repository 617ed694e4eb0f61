// Reads the declarations and signatures of DXBC.
#include "driver/d3d11/bytecode.h"

#include <string.h>

#include "base/error.h"

enum {
    CUSTOM_DATA = 53,
    DECLARE_TEXTURE = 88,
    DECLARE_SAMPLER = 90,
    DECLARE_TYPED_UNORDERED = 156,
    DECLARE_RAW_UNORDERED = 157,
    DECLARE_STRUCTURED_UNORDERED = 158,
    DECLARE_RAW = 161,
    DECLARE_STRUCTURED = 162,
    LAST_PASSED_VALUE = 5, // later system values come from the rasteriser, not from the stage before
};

size_t trg_dx_instruction_words(trg_dxbc_chunk code, size_t at) {
    const uint32_t token = trg_dxbc_word_at(code, at);
    return (token & TRG_DX_OPCODE_MASK) == CUSTOM_DATA ? trg_dxbc_word_at(code, at + 4) : token >> 24 & 0x7F;
}

static throng_result declare(const trg_program *program, uint32_t opcode, uint32_t number,
                             trg_dx_registers *registers, throng_error *error) {
    uint32_t *mask = NULL, first = 0, count = 0;
    const char *kind = NULL;
    switch (opcode) {
    case TRG_DX_DECLARE_CONSTANTS:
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
    bool damaged = false; // the loop makes its own check, which can name the byte
    const trg_dxbc_chunk code =
        trg_dxbc_find_code((trg_dxbc_chunk){stage->dxbc, stage->dxbc_bytes, &damaged});
    if (!code.size)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "\"%s\" has no code for Direct3D 11", program->name);
    *registers = (trg_dx_registers){0};
    for (size_t at = 8; at < code.size;) {
        const uint32_t opcode = trg_dxbc_word_at(code, at) & TRG_DX_OPCODE_MASK;
        const size_t words = trg_dx_instruction_words(code, at);
        if (words == 0 || words > (code.size - at) / 4)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "the Direct3D code of \"%s\" is damaged at byte %zu", program->name,
                            (size_t)(code.bytes - (const unsigned char *)stage->dxbc) + at);
        // The top bit of the opcode's token, and of the operand's, says that another token extends it.
        size_t number_at = at;
        for (int part = 0; part < 2; part++, number_at += 4)
            while (trg_dxbc_word_at(code, number_at) >> 31 && number_at < at + 4 * words)
                number_at += 4;
        TRG_TRY(declare(program, opcode, trg_dxbc_word_at(code, number_at), registers, error));
        at += 4 * words;
    }
    return THRONG_OK;
}

static bool is_written(trg_dxbc_chunk outputs, const trg_dxbc_element *input) {
    for (size_t i = 0; i < trg_dxbc_element_count(outputs); i++) {
        const trg_dxbc_element output = trg_dxbc_element_at(outputs, i);
        if (_stricmp(output.semantic, input->semantic) == 0 && output.index == input->index)
            return output.place == input->place && output.type == input->type &&
                   !(input->mask & ~output.mask);
    }
    return false;
}

throng_result trg_dx_check_linkage(const trg_program *program, throng_error *error) {
    bool damaged = false; // which Direct3D refuses by itself
    const trg_dxbc_chunk vertex = {program->vertex->dxbc, program->vertex->dxbc_bytes, &damaged},
                         pixel = {program->fragment->dxbc, program->fragment->dxbc_bytes, &damaged};
    const trg_dxbc_chunk outputs = trg_dxbc_find_chunk(vertex, "OSGN"),
                         inputs = trg_dxbc_find_chunk(pixel, "ISGN");
    for (size_t i = 0; i < trg_dxbc_element_count(inputs); i++) {
        const trg_dxbc_element input = trg_dxbc_element_at(inputs, i);
        if (input.system_name <= LAST_PASSED_VALUE && !is_written(outputs, &input))
            return TRG_FAIL(
                error, THRONG_ERROR_ARGUMENT,
                "the pixel stage of \"%s\" reads %s%u from register %u, where its vertex stage does "
                "not write it",
                program->name, input.semantic, input.index, input.place);
    }
    return THRONG_OK;
}
