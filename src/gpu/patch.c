#include "gpu/patch.h"

#include "base/compiler.h"

extern const throng_shader_stage trg_patch_comp;

enum {
    THREADS = 256
};

static const trg_program program = {"patch", .compute = &trg_patch_comp, .constant_count = 1,
                                    .storage_count = 2, .storage_written = 1 << 1};

throng_result trg_record_patches(throng_context *context, trg_span array, size_t stride, trg_span patches) {
    const size_t words = stride / sizeof(uint32_t), count = patches.size / (sizeof(uint32_t) + stride);
    const uint32_t constants[4] = {(uint32_t)words, (uint32_t)(count * words)};
    trg_bindings bindings = {.storage = {patches, array}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, &bindings.constants[0]));
    return trg_record_dispatch(context, &program, &bindings, (uint32_t)trg_divide_up(constants[1], THREADS));
}
