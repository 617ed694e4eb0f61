#include "gpu/reflect.h"

#include <string.h>

#include "base/error.h"

// From the SPIR-V specification.
enum {
    MAGIC = 0x07230203,
    HEADER_WORDS = 5,

    OP_NAME = 5,
    OP_ENTRY_POINT = 15,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_MATRIX = 24,
    OP_TYPE_IMAGE = 25,
    OP_TYPE_SAMPLED_IMAGE = 27,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_RUNTIME_ARRAY = 29,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT = 50,
    OP_FUNCTION = 54,
    OP_VARIABLE = 59,
    OP_DECORATE = 71,
    OP_MEMBER_DECORATE = 72,

    MODEL_VERTEX = 0,
    MODEL_FRAGMENT = 4,
    DIM_2D = 1,

    CLASS_UNIFORM_CONSTANT = 0,
    CLASS_INPUT = 1,
    CLASS_UNIFORM = 2,
    CLASS_OUTPUT = 3,
    CLASS_PUSH_CONSTANT = 9,

    BUFFER_BLOCK = 3,
    ROW_MAJOR = 4,
    ARRAY_STRIDE = 6,
    MATRIX_STRIDE = 7,
    NO_PERSPECTIVE = 13,
    FLAT = 14,
    NON_WRITABLE = 24,
    LOCATION = 30,
    BINDING = 33,
    DESCRIPTOR_SET = 34,
    OFFSET = 35,
};

enum {
    FIRST_STORAGE = TRG_MAX_CONSTANTS,
    FIRST_TEXTURE = FIRST_STORAGE + TRG_MAX_STORAGE,
    MAX_NESTING = 64,
};

// The instructions before the first function, whose lengths have been checked.
typedef struct declarations {
    const uint32_t *begin, *end;
} declarations;

// These three take NULL as an instruction with nothing in it, so a damaged module is never read out of
// bounds.
static uint32_t opcode(const uint32_t *op) {
    return op ? *op & 0xffff : 0;
}

static uint32_t length(const uint32_t *op) {
    return op ? *op >> 16 : 0;
}

static uint32_t word(const uint32_t *op, uint32_t index) {
    return op && index < length(op) ? op[index] : 0;
}

// The first instruction with this opcode whose operands begin with `operands`.
static const uint32_t *find(const declarations *module, uint32_t code, const uint32_t *operands,
                            uint32_t count) {
    for (const uint32_t *op = module->begin; op < module->end; op += length(op))
        if (opcode(op) == code && length(op) > count && memcmp(op + 1, operands, count * sizeof *op) == 0)
            return op;
    return NULL;
}

static const uint32_t *decoration(const declarations *module, uint32_t id, uint32_t which) {
    return find(module, OP_DECORATE, (const uint32_t[]){id, which}, 2);
}

static const uint32_t *member_decoration(const declarations *module, uint32_t id, uint32_t member,
                                         uint32_t which) {
    return find(module, OP_MEMBER_DECORATE, (const uint32_t[]){id, member, which}, 3);
}

static const uint32_t *type_of(const declarations *module, uint32_t id) {
    for (const uint32_t *op = module->begin; op < module->end; op += length(op))
        if (opcode(op) >= OP_TYPE_INT && opcode(op) <= OP_TYPE_POINTER && word(op, 1) == id)
            return op;
    return NULL;
}

static uint32_t array_length(const declarations *module, const uint32_t *array) {
    for (const uint32_t *op = module->begin; op < module->end; op += length(op))
        if ((opcode(op) == OP_CONSTANT || opcode(op) == OP_SPEC_CONSTANT) && word(op, 2) == word(array, 3))
            return word(op, 3);
    return 0;
}

static uint32_t array_stride(const declarations *module, const uint32_t *array) {
    return word(decoration(module, word(array, 1), ARRAY_STRIDE), 3);
}

static const char *name_of(const declarations *module, uint32_t id) {
    const uint32_t *op = find(module, OP_NAME, &id, 1);
    return length(op) > 2 && word(op, length(op) - 1) >> 24 == 0 ? (const char *)(op + 2) : "";
}

static trg_variable describe_variable(const declarations *module, const uint32_t *type) {
    trg_variable variable = {.locations = 1, .components = 1, .scalar = TRG_SCALAR_OTHER};
    for (uint32_t depth = 0; depth < MAX_NESTING; depth++, type = type_of(module, word(type, 2))) {
        if (opcode(type) == OP_TYPE_ARRAY)
            variable.locations *= array_length(module, type);
        else if (opcode(type) == OP_TYPE_MATRIX)
            variable.locations *= word(type, 3);
        else if (opcode(type) == OP_TYPE_VECTOR)
            variable.components = word(type, 3);
        else
            break;
    }
    if (opcode(type) == OP_TYPE_FLOAT && word(type, 2) == 32)
        variable.scalar = TRG_SCALAR_FLOAT;
    else if (opcode(type) == OP_TYPE_INT && word(type, 2) == 32)
        variable.scalar = word(type, 3) ? TRG_SCALAR_INT : TRG_SCALAR_UINT;
    return variable;
}

static throng_result add_variable(const declarations *module, uint32_t id, const uint32_t *type,
                                  trg_variable *variables, uint32_t *count, throng_error *error) {
    const uint32_t *location = decoration(module, id, LOCATION);
    if (!location)
        return THRONG_OK;
    if (*count == TRG_MAX_VARIABLES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "\"%s\" is past the limit of %d inputs or outputs",
                        name_of(module, id), TRG_MAX_VARIABLES);
    trg_variable variable = describe_variable(module, type);
    variable.name = name_of(module, id);
    variable.location = word(location, 3);
    variable.flat = decoration(module, id, FLAT) != NULL;
    variable.no_perspective = decoration(module, id, NO_PERSPECTIVE) != NULL;
    uint32_t at = (*count)++;
    for (; at > 0 && variables[at - 1].location > variable.location; at--)
        variables[at] = variables[at - 1];
    variables[at] = variable;
    return THRONG_OK;
}

// The size of a member that is not a struct.
static uint32_t member_size(const declarations *module, uint32_t owner, uint32_t member,
                            const uint32_t *type) {
    if (opcode(type) == OP_TYPE_ARRAY)
        return array_length(module, type) * array_stride(module, type);
    if (opcode(type) == OP_TYPE_RUNTIME_ARRAY)
        return 0;
    const uint32_t *element = type_of(module, word(type, 2));
    if (opcode(type) == OP_TYPE_MATRIX)
        return word(member_decoration(module, owner, member, ROW_MAJOR) ? element : type, 3) *
               word(member_decoration(module, owner, member, MATRIX_STRIDE), 4);
    return opcode(type) == OP_TYPE_VECTOR ? word(type, 3) * (word(element, 2) / 8) : word(type, 2) / 8;
}

static trg_block describe_block(const declarations *module, const uint32_t *type) {
    trg_block block = {.name = name_of(module, word(type, 1))};
    for (uint32_t member = 0; member + 2 < length(type); member++)
        block.writable |= !member_decoration(module, word(type, 1), member, NON_WRITABLE);
    // Offsets rise in GLSL, so the last member of the last member, and so on, ends the block.
    for (uint32_t depth = 0; depth < MAX_NESTING && opcode(type) == OP_TYPE_STRUCT && length(type) > 2;
         depth++) {
        const uint32_t owner = word(type, 1), last = length(type) - 3;
        block.size += word(member_decoration(module, owner, last, OFFSET), 4);
        type = type_of(module, word(type, last + 2));
        if (opcode(type) != OP_TYPE_STRUCT)
            block.size += member_size(module, owner, last, type);
    }
    if (opcode(type) == OP_TYPE_RUNTIME_ARRAY)
        block.stride = array_stride(module, type);
    return block;
}

static bool is_plain_texture(const declarations *module, const uint32_t *type) {
    const uint32_t *image = type_of(module, word(type, 2));
    return opcode(image) == OP_TYPE_IMAGE && opcode(type_of(module, word(image, 2))) == OP_TYPE_FLOAT &&
           word(image, 3) == DIM_2D && !word(image, 4) && !word(image, 5) && !word(image, 6);
}

static throng_result add_resource(const declarations *module, uint32_t id, const uint32_t *type,
                                  trg_reflection *reflection, throng_error *error) {
    const uint32_t *bound = decoration(module, id, BINDING);
    const bool in_set = bound && word(decoration(module, id, DESCRIPTOR_SET), 3) == 0;
    const uint32_t binding = in_set ? word(bound, 3) : UINT32_MAX;
    const bool block = opcode(type) == OP_TYPE_STRUCT;
    const bool storage = block && decoration(module, word(type, 1), BUFFER_BLOCK);
    if (block && !storage && binding < TRG_MAX_CONSTANTS) {
        reflection->constants[binding] = describe_block(module, type);
        reflection->constants[binding].writable = false;
    } else if (storage && binding - FIRST_STORAGE < TRG_MAX_STORAGE) {
        reflection->storage[binding - FIRST_STORAGE] = describe_block(module, type);
    } else if (opcode(type) == OP_TYPE_SAMPLED_IMAGE && binding - FIRST_TEXTURE < TRG_MAX_TEXTURES) {
        reflection->textures[binding - FIRST_TEXTURE] = name_of(module, id);
        reflection->unusual_textures |= (uint32_t)!is_plain_texture(module, type)
                                        << (binding - FIRST_TEXTURE);
    } else {
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "\"%s\" is not a single block or sampler in one of Throng's slots: declare it with "
                        "Throng's macro for its kind",
                        name_of(module, block ? word(type, 1) : id));
    }
    return THRONG_OK;
}

static throng_result add_global(const declarations *module, const uint32_t *op, trg_reflection *reflection,
                                throng_error *error) {
    const uint32_t id = word(op, 2);
    const uint32_t *type = type_of(module, word(type_of(module, word(op, 1)), 3));
    switch (word(op, 3)) {
    case CLASS_INPUT:
        return add_variable(module, id, type, reflection->inputs, &reflection->input_count, error);
    case CLASS_OUTPUT:
        return add_variable(module, id, type, reflection->outputs, &reflection->output_count, error);
    case CLASS_UNIFORM_CONSTANT:
    case CLASS_UNIFORM:
    case CLASS_PUSH_CONSTANT:
        return add_resource(module, id, type, reflection, error);
    default:
        return THRONG_OK;
    }
}

static throng_result find_declarations(const throng_shader_stage *stage, declarations *module,
                                       throng_error *error) {
    const size_t count = stage && stage->spirv ? stage->spirv_bytes / sizeof *stage->spirv : 0;
    if (count < HEADER_WORDS || stage->spirv[0] != MAGIC)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a shader stage is missing or is not SPIR-V");
    const uint32_t *end = stage->spirv + count, *op = stage->spirv + HEADER_WORDS;
    while (op < end && opcode(op) != OP_FUNCTION && length(op) > 0 && length(op) <= (size_t)(end - op))
        op += length(op);
    if (op == end || opcode(op) != OP_FUNCTION)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a shader stage's SPIR-V is damaged at word %td",
                        op - stage->spirv);
    *module = (declarations){stage->spirv + HEADER_WORDS, op};
    return THRONG_OK;
}

throng_result trg_reflect(const throng_shader_stage *stage, trg_reflection *reflection, throng_error *error) {
    if (stage && !stage->spirv && stage->dxbc)
        return trg_reflect_dxbc(stage, reflection, error);
    declarations module;
    TRG_TRY(find_declarations(stage, &module, error));
    trg_reflection found = {.kind = TRG_SHADER_OTHER};
    for (const uint32_t *op = module.begin; op < module.end; op += length(op)) {
        if (opcode(op) == OP_ENTRY_POINT && word(op, 1) == MODEL_VERTEX)
            found.kind = TRG_SHADER_VERTEX;
        else if (opcode(op) == OP_ENTRY_POINT && word(op, 1) == MODEL_FRAGMENT)
            found.kind = TRG_SHADER_FRAGMENT;
        else if (opcode(op) == OP_VARIABLE)
            TRG_TRY(add_global(&module, op, &found, error));
    }
    *reflection = found;
    return THRONG_OK;
}
