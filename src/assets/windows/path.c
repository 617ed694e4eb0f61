#include "assets/path.h"

#include <string.h>

bool trg_is_separator(char c) {
    return c == '/' || c == '\\';
}

bool trg_is_remote(const char *path) {
    return trg_is_separator(path[0]) && trg_is_separator(path[1]);
}

static size_t skip_name(const char *path, size_t start) {
    const size_t end = start + strcspn(path + start, "/\\");
    return end + (path[end] != '\0');
}

size_t trg_root_length(const char *path) {
    if (trg_is_remote(path))
        return skip_name(path, skip_name(path, 2));
    const size_t drive = (path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z' && path[1] == ':' ? 2 : 0;
    return drive + trg_is_separator(path[drive]);
}
