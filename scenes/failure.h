// Fills a caller's error, which may be NULL, and yields its code.
#ifndef SCENES_FAILURE_H
#define SCENES_FAILURE_H

#include <throng/context.h>

static inline throng_result failure_out_of_memory(throng_error *error) {
    if (error)
        *error = (throng_error){THRONG_ERROR_OUT_OF_MEMORY, "out of memory while generating a scene"};
    return THRONG_ERROR_OUT_OF_MEMORY;
}

// After a call on `context` failed.
static inline throng_result failure_of_context(const throng_context *context, throng_error *error) {
    const throng_error *last = throng_last_error(context);
    if (error)
        *error = *last;
    return last->code;
}

#endif
