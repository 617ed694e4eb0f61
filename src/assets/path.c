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
