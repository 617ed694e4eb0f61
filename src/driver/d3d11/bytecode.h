// What the driver needs to know of a compiled shader.
#ifndef TRG_DRIVER_D3D11_BYTECODE_H
#define TRG_DRIVER_D3D11_BYTECODE_H

#include "driver/program.h"

// Those that a stage declares, a bit for each.
typedef struct trg_dx_registers {
    uint32_t constants, resources, samplers, unordered;
} trg_dx_registers;

// Refuses a stage that declares what the program does not bind.
throng_result trg_dx_read_registers(const throng_shader_stage *stage, const trg_program *program,
                                    trg_dx_registers *registers, throng_error *error);

// Fails unless the vertex stage writes each input of the fragment stage, to the same register.
throng_result trg_dx_check_linkage(const trg_program *program, throng_error *error);

#endif
