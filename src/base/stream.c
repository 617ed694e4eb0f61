#include "base/stream.h"

enum {
    LINE = 64,
    STEP = 4 * LINE,
    LEAST_BYTES = 8192,
};

void trg_stream_copy(void *to, const void *from, size_t size) {
    size_t done = 0;
    if (size > LEAST_BYTES) {
        done = -(uintptr_t)to % LINE;
        memcpy(to, from, done);
        for (; done + STEP <= size; done += STEP) {
            trg_prefetch_ahead((const char *)from + done, STEP);
            trg_stream_aligned((char *)to + done, (const char *)from + done, STEP);
        }
        trg_stream_end();
    }
    memcpy((char *)to + done, (const char *)from + done, size - done);
}
