#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "platform.h"

static const char *bar_label; // NULL when no bar is showing
static int bar_percent;
static bool failed;
static throng_error last_reported;

void report_progress(const char *label, double done) {
    const char full[] = "==============================";
    const int width = (int)sizeof full - 1, percent = (int)(100 * done);
    if ((label == bar_label && percent == bar_percent) || !platform_has_terminal())
        return;
    bar_label = label;
    bar_percent = percent;
    fprintf(stderr, "\r%-10s [%-*.*s] %3d%%", label, width, width * percent / 100, full, percent);
    fflush(stderr);
}

void report_progress_end(void) {
    if (bar_label)
        fputs("\r\033[K", stderr);
    fflush(stderr);
    bar_label = NULL;
}

#define SAY(format, ending)                                                                                  \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        report_progress_end();                                                                               \
        fputs("throng: ", stderr);                                                                           \
        vfprintf(stderr, format, arguments);                                                                 \
        fputs(ending, stderr);                                                                               \
        fflush(stderr);                                                                                      \
        va_end(arguments);                                                                                   \
    } while (0)

void report_note(const char *format, ...) {
    SAY(format, "\n");
}

bool report_failure(const char *format, ...) {
    SAY(format, "\n");
    failed = true;
    return false;
}

bool report_usage(const char *format, ...) {
    SAY(format, "\nTry 'throng --help'.\n");
    return false;
}

bool report_error(const throng_error *error) {
    // With --validate a failed call comes here twice: from the callback, and from its caller.
    if (error->code == last_reported.code && strcmp(error->message, last_reported.message) == 0)
        return false;
    last_reported = *error;
    return report_failure("%s", error->message);
}

bool report_last_error(const throng_context *context) {
    return report_error(throng_last_error(context));
}

void report_validation(void *user, const throng_error *error) {
    (void)user;
    report_error(error);
}

bool report_failed(void) {
    return failed;
}
