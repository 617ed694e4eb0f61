#include "assets/path.h"

bool trg_is_separator(char c) {
    return c == '/';
}

size_t trg_root_length(const char *path) {
    return path[0] == '/';
}

bool trg_is_remote(const char *path) {
    (void)path;
    return false;
}
