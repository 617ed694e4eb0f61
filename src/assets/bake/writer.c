#include "assets/bake/writer.h"

#include "base/error.h"

void trg_put(trg_writer *out, const void *data, size_t size) {
    if (out->result != THRONG_OK || size == 0)
        return;
    if (size > TRG_MAX_FILE_BYTES - out->size) {
        out->result = THRONG_ERROR_LIMIT;
    } else if (!TRG_RESERVE(out->heap, out->data, out->size + size)) {
        out->result = THRONG_ERROR_OUT_OF_MEMORY;
    } else {
        memcpy(out->data + out->size, data, size);
        out->size += size;
    }
}

void trg_put_word(trg_writer *out, uint32_t word) {
    trg_put(out, &word, sizeof word);
}

void trg_put_padding(trg_writer *out, uint8_t filler) {
    const uint8_t padding[3] = {filler, filler, filler};
    trg_put(out, padding, (4 - out->size % 4) % 4);
}

throng_result trg_writer_check(const trg_writer *out, throng_error *error) {
    if (out->result == THRONG_ERROR_LIMIT)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the baked file would pass the limit of %zu bytes",
                        TRG_MAX_FILE_BYTES);
    if (out->result != THRONG_OK)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the baked file");
    return THRONG_OK;
}
