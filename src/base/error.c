#include "base/error.h"

#include <stdio.h>
#include <string.h>

const char *throng_result_name(throng_result result) {
    static const char *const names[] = {
        [THRONG_OK] = "THRONG_OK",
        [THRONG_ERROR_ARGUMENT] = "THRONG_ERROR_ARGUMENT",
        [THRONG_ERROR_STALE_HANDLE] = "THRONG_ERROR_STALE_HANDLE",
        [THRONG_ERROR_LIMIT] = "THRONG_ERROR_LIMIT",
        [THRONG_ERROR_OUT_OF_MEMORY] = "THRONG_ERROR_OUT_OF_MEMORY",
        [THRONG_ERROR_NO_DRIVER] = "THRONG_ERROR_NO_DRIVER",
        [THRONG_ERROR_UNSUPPORTED] = "THRONG_ERROR_UNSUPPORTED",
        [THRONG_ERROR_DEVICE_LOST] = "THRONG_ERROR_DEVICE_LOST",
        [THRONG_ERROR_IO] = "THRONG_ERROR_IO",
        [THRONG_ERROR_BAD_FILE] = "THRONG_ERROR_BAD_FILE",
    };
    return (size_t)result < TRG_COUNT(names) ? names[result] : "unknown result";
}

static void drop_cut_character(char *text, size_t length) {
    while (length > 0 && ((unsigned char)text[length - 1] & 0xC0) == 0x80)
        length--;
    if (length > 0 && (unsigned char)text[length - 1] >= 0xC0)
        length--;
    text[length] = '\0';
}

void trg_error_set_list(throng_error *error, throng_result code, const char *format, va_list arguments) {
    if (!error)
        return;
    // The arguments may point into the message being replaced.
    throng_error filled = {.code = code};
    if (vsnprintf(filled.message, sizeof filled.message, format, arguments) >= (int)sizeof filled.message)
        drop_cut_character(filled.message, sizeof filled.message - 1);
    // Names come from files, and must not break the line or steer a terminal.
    for (char *c = filled.message; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    *error = filled;
}

void trg_error_set(throng_error *error, throng_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    trg_error_set_list(error, code, format, arguments);
    va_end(arguments);
}

void trg_error_prefix(throng_error *error, const char *format, ...) {
    if (!error)
        return;
    throng_error prefix;
    va_list arguments;
    va_start(arguments, format);
    trg_error_set_list(&prefix, error->code, format, arguments);
    va_end(arguments);

    // A long path gives up its start, so that the cause is never what gets cut.
    const size_t cause = strlen(error->message) + sizeof "...: ";
    const size_t room = cause + 64 < sizeof error->message ? sizeof error->message - cause : 64;
    const size_t length = strlen(prefix.message);
    const char *kept = prefix.message + (length > room ? length - room : 0);
    while (((unsigned char)*kept & 0xC0) == 0x80)
        kept++;
    trg_error_set(error, error->code, "%s%s: %s", length > room ? "..." : "", kept, error->message);
}
