// Reading through the caller's throng_files, which may be NULL. Every reader gets its files here.
#ifndef TRG_ASSETS_FILES_H
#define TRG_ASSETS_FILES_H

#include <throng/files.h>

#include "assets/file.h"

// As trg_file_read.
throng_result trg_files_read(trg_heap *heap, const throng_files *files, const char *path, size_t wanted,
                             uint8_t **data, size_t *size, throng_error *error);

// For refusing a file unread. 0 on any failure, which reading it then reports.
uint64_t trg_files_length(trg_heap *heap, const throng_files *files, const char *path);

#endif
