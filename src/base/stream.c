#include "base/stream.h"

enum {
    LINE = 64,
    STEP = 4 * LINE,
    AHEAD = 4096, // hardware stops prefetching at the end of each page
};

void trg_stream_copy(void *to, const void *from, size_t size) {
    size_t done = 0;
    if (size > 2 * (size_t)AHEAD) {
        done = -(uintptr_t)to % LINE;
        memcpy(to, from, done);
        for (; done + STEP <= size; done += STEP) {
            if (done + AHEAD + STEP <= size)
                trg_prefetch_range((const char *)from + done + AHEAD, STEP);
            trg_stream_aligned((char *)to + done, (const char *)from + done, STEP);
        }
        trg_stream_end();
    }
    memcpy((char *)to + done, (const char *)from + done, size - done);
}
