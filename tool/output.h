// The files that the program writes.
#ifndef TOOL_OUTPUT_H
#define TOOL_OUTPUT_H

#include "options.h"

// Before any long work: can the outputs be written, and do they spare the inputs and one another?
bool output_check(const tool_options *options);

// Writes whole or not at all. `-` is standard output.
bool output_write(const char *path, const void *data, size_t size);

// Writes the newest finished frame's figures as JSON, whole or not at all.
bool output_stats(const throng_context *context, const char *path);

#endif
