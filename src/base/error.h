#ifndef TRG_BASE_ERROR_H
#define TRG_BASE_ERROR_H

#include <stdarg.h>
#include <throng/base.h>

#include "base/compiler.h"

// Fills `error`, which may be NULL. A message that is too long is cut between characters.
void trg_error_set(throng_error *error, throng_result code, const char *format, ...) TRG_PRINTF(3, 4);
void trg_error_set_list(throng_error *error, throng_result code, const char *format, va_list arguments)
    TRG_PRINTF(3, 0);

// Fills `error` and yields `code`. A macro, so that static analysis sees which code is returned.
#define TRG_FAIL(error, code, ...) (trg_error_set((error), (code), __VA_ARGS__), (code))

// Puts "<text>: " before the message, to say where a failure happened.
void trg_error_prefix(throng_error *error, const char *format, ...) TRG_PRINTF(2, 3);

// Returns the result of `call` unless it succeeded.
#define TRG_TRY(call)                                                                                        \
    do {                                                                                                     \
        const throng_result trg_tried = (call);                                                              \
        if (trg_tried != THRONG_OK)                                                                          \
            return trg_tried;                                                                                \
    } while (0)

#endif
