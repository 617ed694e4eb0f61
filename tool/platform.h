// What the program asks of the operating system. Paths are UTF-8.
#ifndef TOOL_PLATFORM_H
#define TOOL_PLATFORM_H

#include <stdbool.h>

enum {
    PLATFORM_PATH_BYTES = 12288
};

// Makes the standard streams carry UTF-8 and binary data unchanged. Flush standard error after each message.
void platform_start(void);

bool platform_has_display(void);

// Whether standard error is a terminal that obeys escape sequences.
bool platform_has_terminal(void);

// 0 if the file can be written or created, and otherwise a value of errno.
int platform_check_output(const char *path);

// Whether they name one file.
bool platform_same_file(const char *one, const char *other);

// Whether writing to both, which need not exist yet, would lose one's contents.
bool platform_outputs_collide(const char *one, const char *other);

bool platform_is_standard_output(const char *path);

// The path from the root of a file that need not exist yet.
void platform_spell_out(const char *path, char whole[PLATFORM_PATH_BYTES]);

#endif
