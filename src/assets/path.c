#include "assets/path.h"

#include <string.h>

size_t trg_folder_length(const char *path) {
    const size_t root = trg_root_length(path);
    size_t length = strlen(path);
    while (length > root && !trg_is_separator(path[length - 1]))
        length--;
    return length;
}

char *trg_folder_of(trg_heap *heap, const char *path) {
    const size_t length = trg_folder_length(path);
    char *folder = trg_allocate_zeroed(heap, length + 1, 1);
    return folder ? memcpy(folder, path, length) : NULL;
}

bool trg_needs_separator(const char *folder, size_t length) {
    const bool is_drive = length == 2 && trg_root_length(folder) == 2;
    return length > 0 && !is_drive && !trg_is_separator(folder[length - 1]);
}

void trg_remove_dots(char *path) {
    char *start = path + trg_root_length(path), *out = start;
    size_t depth = 0;
    for (const char *in = start; *in;) {
        const size_t length = strcspn(in, "/"), step = length + (in[length] == '/');
        const bool up = length == 2 && in[0] == '.' && in[1] == '.';
        if (up && depth > 0) {
            for (out--; out > start && out[-1] != '/';)
                out--;
            depth--;
        } else if (length > 1 || (length == 1 && *in != '.')) {
            memmove(out, in, step);
            out += step;
            depth += !up;
        }
        in += step;
    }
    *out = 0;
}

bool trg_is_url(const char *path) {
    const size_t scheme = strspn(path, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
    return scheme > 1 && strncmp(path + scheme, "://", 3) == 0;
}
