// Readers of options' values. Each takes the whole text or returns false.
#ifndef TOOL_VALUES_H
#define TOOL_VALUES_H

#include <throng/base.h>

// Decimal digits alone.
bool read_whole(const char *text, uint64_t lowest, uint64_t highest, uint64_t *value);

// WxH, each from 1 to `highest`.
bool read_size(const char *text, uint32_t highest, uint32_t size[2]);

// `count` decimal numbers with commas between, each from `lowest` to `highest`.
bool read_numbers(const char *text, size_t count, double lowest, double highest, float *values);

// RRGGBBAA or RRGGBB, with or without a # before it.
bool read_color(const char *text, throng_color *color);

// One of the words of `choices`, which has | between them.
bool read_choice(const char *text, const char *choices, uint32_t *index);

// In any case; `ending` is in lower case. False for a NULL path.
bool has_ending(const char *path, const char *ending);

#endif
