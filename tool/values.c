#include "values.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Returns where the digits end, or NULL.
static const char *read_digits(const char *text, uint64_t lowest, uint64_t highest, uint64_t *value) {
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return errno == 0 && *value >= lowest && *value <= highest ? end : NULL;
}

bool read_whole(const char *text, uint64_t lowest, uint64_t highest, uint64_t *value) {
    const char *end = read_digits(text, lowest, highest, value);
    return end && !*end;
}

bool read_size(const char *text, uint32_t highest, uint32_t size[2]) {
    uint64_t width, height;
    const char *end = read_digits(text, 1, highest, &width);
    if (!end || (*end != 'x' && *end != 'X') || !read_whole(end + 1, 1, highest, &height))
        return false;
    size[0] = (uint32_t)width;
    size[1] = (uint32_t)height;
    return true;
}

bool read_numbers(const char *text, size_t count, double lowest, double highest, float *values) {
    if (text[strspn(text, "0123456789+-.eE, ")])
        return false;
    for (size_t i = 0; i < count; i++) {
        char *end;
        const double value = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') || value < lowest || value > highest)
            return false;
        values[i] = (float)value;
        text = end + 1;
    }
    return true;
}

bool read_color(const char *text, throng_color *color) {
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return false;
    unsigned long bits = strtoul(text, NULL, 16);
    if (digits == 6)
        bits = bits << 8 | 0xFF;
    *color =
        (throng_color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
    return true;
}

bool read_choice(const char *text, const char *choices, uint32_t *index) {
    for (*index = 0; *choices; ++*index) {
        const size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(text, choices, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

bool has_ending(const char *path, const char *ending) {
    if (!path || strlen(path) < strlen(ending))
        return false;
    for (const char *c = path + strlen(path) - strlen(ending); *c; c++, ending++)
        if (tolower((unsigned char)*c) != *ending)
            return false;
    return true;
}
