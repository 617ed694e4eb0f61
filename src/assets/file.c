#include "assets/file.h"

#include "base/error.h"

throng_result trg_file_allocate(trg_heap *heap, uint64_t length, uint8_t **data, throng_error *error) {
    if (length > TRG_MAX_FILE_BYTES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the file has %llu bytes; the limit is %zu",
                        (unsigned long long)length, TRG_MAX_FILE_BYTES);
    *data = trg_allocate(heap, (size_t)length, 1);
    if (!*data)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the file's %zu bytes",
                        (size_t)length);
    return THRONG_OK;
}
