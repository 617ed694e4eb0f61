// Where the readers of throng-assets get their files.
#ifndef THRONG_FILES_H
#define THRONG_FILES_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// Parsing a file takes its text, 24 bytes for each value in it, and room for what it describes.
#define THRONG_MAX_PARSED_BYTES ((size_t)224 << 20)

// Stands between a reader and every file that it opens: the one it was given, and those named inside. Zeroed,
// or a NULL pointer to it, reads any file on disk.
//
// The functions run on the thread that called Throng, and may be called several times for one file. A path is
// UTF-8, lasts for that call, and has "/" between its parts, none of them "." or empty. It holds ".." only at
// its start, when it climbs above the place where the first path began.
typedef struct throng_files {
    // Optional. A file for which it returns false is not touched, and the load fails.
    bool (*allow)(void *user, const char *path);

    // In place of the disk. Set both or neither. `measure` gives a file's length in bytes, and returns false
    // when there is no such file. `read` fills `data` with its first `size` bytes, which is at most that
    // length, and returns false on failure.
    bool (*measure)(void *user, const char *path, uint64_t *size);
    bool (*read)(void *user, const char *path, void *data, size_t size);

    void *user;

    // In place of THRONG_MAX_PARSED_BYTES, for one glTF file or for all the files of a map. A file past any
    // limit is refused within about this much memory.
    size_t max_parsed_bytes;
} throng_files;

#ifdef __cplusplus
}
#endif
#endif
