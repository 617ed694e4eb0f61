// What the driver needs to know of a compiled shader.
#ifndef TRG_DRIVER_D3D11_BYTECODE_H
#define TRG_DRIVER_D3D11_BYTECODE_H

#include "driver/dxbc.h"
#include "driver/program.h"

enum {
    TRG_DX_OPCODE_MASK = 0x7FF,
    TRG_DX_DECLARE_CONSTANTS = 89,
};

// The length of the one at byte `at`, as it states it.
size_t trg_dx_instruction_words(trg_dxbc_chunk code, size_t at);

// Those that a stage declares, a bit for each.
typedef struct trg_dx_registers {
    uint32_t constants, resources, samplers, unordered;
} trg_dx_registers;

// Refuses a stage that declares what the program does not bind.
throng_result trg_dx_read_registers(const throng_shader_stage *stage, const trg_program *program,
                                    trg_dx_registers *registers, throng_error *error);

// Fails unless the vertex stage writes each input of the fragment stage, to the same register.
throng_result trg_dx_check_linkage(const trg_program *program, throng_error *error);

// mend.c. These take only code that trg_dx_read_registers has accepted.

// Writes `dxbc_bytes` of code that Windows takes as the stage means it.
void trg_dx_mend(const throng_shader_stage *stage, unsigned char *mended);
// What a container of this content holds at byte 4.
void trg_dx_checksum(const void *dxbc, size_t size, uint32_t sum[4]);

#endif
