#include "scratch.h"

#include <stdio.h>

const char *scratch_path(const char *name) {
    static char paths[4][512];
    static unsigned next;
    char *path = paths[next++ % 4];
    snprintf(path, sizeof paths[0], "%s/%s", scratch_root(), name);
    return path;
}

const char *scratch_write(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    assert_ok(trg_file_write(path, (trg_bytes){data, size}, NULL));
    return path;
}

uint8_t *read_whole(const char *path, size_t *size) {
    trg_heap heap = {0};
    uint8_t *contents = NULL;
    require(trg_files_read(&heap, NULL, path, SIZE_MAX, &contents, size, NULL) == THRONG_OK);
    uint8_t *data = calloc(*size + 1, 1);
    require(data);
    memcpy(data, contents, *size);
    trg_free(&heap, contents);
    return data;
}
