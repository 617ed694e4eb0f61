// What a compiled stage declares, read from its SPIR-V, or else its DXBC. Names point into the stage, and
// may be empty.
#ifndef TRG_GPU_REFLECT_H
#define TRG_GPU_REFLECT_H

#include "driver/program.h"

enum {
    TRG_MAX_VARIABLES = 32
};

typedef enum trg_shader_kind {
    TRG_SHADER_VERTEX,
    TRG_SHADER_FRAGMENT,
    TRG_SHADER_OTHER,
} trg_shader_kind;

typedef enum trg_scalar {
    TRG_SCALAR_FLOAT,
    TRG_SCALAR_INT,
    TRG_SCALAR_UINT,
    TRG_SCALAR_OTHER, // a double or a struct
} trg_scalar;

// An input or an output. Built-in ones are left out.
typedef struct trg_variable {
    const char *name; // in HLSL, its semantic
    uint32_t semantic_index;
    uint32_t location;
    uint32_t locations; // 1, or a matrix's columns, times an array's length
    trg_scalar scalar;
    uint32_t components; // at each location, 1 to 4
    bool flat, no_perspective;
} trg_variable;

// A block of constants or storage.
typedef struct trg_block {
    const char *name; // NULL when the slot is not declared
    uint32_t size;    // to the end of its last member, or to the start of its array without a length
    uint32_t stride;  // of that array; 0 when there is none, and in HLSL
    bool writable;    // storage that is not `readonly`
} trg_block;

typedef struct trg_reflection {
    trg_shader_kind kind;
    bool from_hlsl;
    uint32_t input_count, output_count;                                 // variables
    trg_variable inputs[TRG_MAX_VARIABLES], outputs[TRG_MAX_VARIABLES]; // by rising location
    trg_block constants[TRG_MAX_CONSTANTS], storage[TRG_MAX_STORAGE];
    const char *textures[TRG_MAX_TEXTURES]; // names; NULL when the slot is not declared
    uint32_t unusual_textures;              // a bit for each slot that is not a plain sampler2D
} trg_reflection;

// Fails with THRONG_ERROR_LIMIT past TRG_MAX_VARIABLES, and with THRONG_ERROR_ARGUMENT for a damaged stage or
// a resource that is in no slot of driver/bindings.glsl. Allocates nothing.
throng_result trg_reflect(const throng_shader_stage *stage, trg_reflection *reflection, throng_error *error);
throng_result trg_reflect_dxbc(const throng_shader_stage *stage, trg_reflection *reflection,
                               throng_error *error);

// Whether `text`, such as "texcoord1" or "COLOR", is the variable's semantic and index.
bool trg_names_semantic(const char *text, const trg_variable *variable);

#endif
