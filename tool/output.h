// The files that the program writes.
#ifndef TOOL_OUTPUT_H
#define TOOL_OUTPUT_H

#include "options.h"

// Before any long work: can -o and --stats be written, and do they spare the inputs?
bool output_check(const tool_options *options);

// Writes the newest finished frame's figures as JSON, whole or not at all.
bool output_stats(const throng_context *context, const char *path);

#endif
