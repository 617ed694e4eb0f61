// Scatters elements into an array on the GPU.
#include <string.h>

#include "gpu/upload.h"

extern const throng_shader_stage trg_patch_comp;

enum {
    THREADS = 256,
    PREFETCH_AHEAD = 16,
    TRANSFORM_BYTES = 48, // the commonest elements
    POSITION_BYTES = 8,
};

static const trg_program program = {"patch", .compute = &trg_patch_comp, .constant_count = 1,
                                    .storage_count = 2, .storage_written = 1 << 1};

// The shader reads each element as its index and then its words.
static inline void write_patches(const char *array, size_t stride, const uint32_t *indices, uint32_t count,
                                 char *out) {
    for (uint32_t i = 0; i < count; i++, out += sizeof(uint32_t) + stride) {
        if (i + PREFETCH_AHEAD < count) {
            TRG_PREFETCH(array + indices[i + PREFETCH_AHEAD] * stride);
            TRG_PREFETCH(array + (indices[i + PREFETCH_AHEAD] + 1) * stride - 1);
        }
        memcpy(out, &indices[i], sizeof(uint32_t));
        memcpy(out + sizeof(uint32_t), array + indices[i] * stride, stride);
    }
}

throng_result trg_upload_scattered(throng_context *context, trg_span to, const void *array, size_t stride,
                                   const uint32_t *indices, uint32_t count) {
    trg_bindings bindings = {.storage[1] = to};
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, count * (sizeof(uint32_t) + stride),
                              &bindings.storage[0], &memory));
    // With the size known, the copies are plain stores.
    if (stride == TRANSFORM_BYTES)
        write_patches(array, TRANSFORM_BYTES, indices, count, memory);
    else if (stride == POSITION_BYTES)
        write_patches(array, POSITION_BYTES, indices, count, memory);
    else
        write_patches(array, stride, indices, count, memory);
    const uint32_t words = (uint32_t)(stride / sizeof(uint32_t)), constants[4] = {words, count * words};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, &bindings.constants[0]));
    return trg_record_dispatch(context, &program, &bindings, (uint32_t)trg_divide_up(constants[1], THREADS));
}
