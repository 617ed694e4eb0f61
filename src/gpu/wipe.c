// Zeroes storage in compute.
#include "gpu/gpu.h"

enum {
    GROUP_WORDS = 2048
};

extern const throng_shader_stage trg_wipe_comp;

static const trg_program wipe_program = {"wipe", .compute = &trg_wipe_comp, .constant_count = 1,
                                         .storage_count = 1, .storage_written = 1};

throng_result trg_record_wipe(throng_context *context, trg_buffer *buffer, size_t words) {
    const uint32_t sizes[4] = {(uint32_t)words, GROUP_WORDS};
    trg_bindings bindings = {.storage = {{buffer, 0, words * sizeof(uint32_t)}}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, sizes, sizeof sizes, &bindings.constants[0]));
    return trg_record_dispatch(context, &wipe_program, &bindings,
                               (uint32_t)trg_divide_up(words, GROUP_WORDS));
}
