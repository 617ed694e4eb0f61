// Everything that the program says on standard error. Those that report a fault return false.
#ifndef TOOL_REPORT_H
#define TOOL_REPORT_H

#include <throng/context.h>

#include "base/compiler.h"

void report_note(const char *format, ...) TRG_PRINTF(1, 2);
bool report_failure(const char *format, ...) TRG_PRINTF(1, 2);
bool report_usage(const char *format, ...) TRG_PRINTF(1, 2);

bool report_error(const throng_error *error);
bool report_last_error(const throng_context *context);

// For throng_context_desc.on_error: reports at once, and counts as a failure.
void report_validation(void *user, const throng_error *error);

// Whether any fault has been reported.
bool report_failed(void);

// Draws a bar, if standard error is a terminal. `done` runs from 0 to 1. Any message erases it.
void report_progress(const char *label, double done);
void report_progress_end(void);

#endif
