#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath

#include "assets/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/path.h"
#include "base/error.h"

static throng_result system_failure(throng_error *error, const char *action) {
    char cause[128] = "";
    strerror_r(errno, cause, sizeof cause);
    return TRG_FAIL(error, THRONG_ERROR_IO, "cannot %s the file: %s", action, cause);
}

static throng_result read_all(int file, size_t offset, uint8_t *data, size_t size, throng_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = pread(file, data + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return TRG_FAIL(error, THRONG_ERROR_IO, "the file ended at byte %zu of %zu", done, size);
        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return system_failure(error, "read");
    }
    return THRONG_OK;
}

throng_result trg_file_measure(const char *path, uint64_t *length, throng_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return system_failure(error, "open");
    if (!S_ISREG(status.st_mode))
        return TRG_FAIL(error, THRONG_ERROR_IO, "it is %s, not a file",
                        S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
    *length = (uint64_t)status.st_size;
    return THRONG_OK;
}

throng_result trg_file_read(const char *path, size_t offset, uint8_t *data, size_t size,
                            throng_error *error) {
    // Without O_NONBLOCK, opening a pipe waits for a writer.
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return system_failure(error, "open");
    const throng_result result = read_all(file, offset, data, size, error);
    close(file);
    return result;
}

static throng_result write_and_close(int file, trg_bytes bytes, throng_error *error) {
    throng_result result = THRONG_OK;
    for (size_t done = 0; done < bytes.size && result == THRONG_OK;) {
        const ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            result = system_failure(error, "write");
    }
    if (close(file) != 0 && result == THRONG_OK)
        result = system_failure(error, "write");
    return result;
}

// In the same folder, since a rename cannot cross file systems.
static int create_beside(const char *path, char name[PATH_MAX]) {
    const int folder_length = (int)trg_folder_length(path);
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(name, PATH_MAX, "%.*s.throng-%ld-%u", folder_length, path, (long)getpid(), attempt) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        const int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

static throng_result replace(const char *path, const struct stat *old, trg_bytes bytes, throng_error *error) {
    char temporary[PATH_MAX];
    const int file = create_beside(path, temporary);
    if (file < 0)
        return system_failure(error, "create");
    if (old)
        fchmod(file, old->st_mode & 0777);
    throng_result result = write_and_close(file, bytes, error);
    if (result == THRONG_OK && rename(temporary, path) != 0)
        result = system_failure(error, "create");
    if (result != THRONG_OK)
        unlink(temporary);
    return result;
}

throng_result trg_file_write(const char *path, trg_bytes bytes, throng_error *error) {
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, bytes, error);
    if (!S_ISREG(old.st_mode)) {
        const int file = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return file < 0 ? system_failure(error, "open") : write_and_close(file, bytes, error);
    }
    // A link stays a link, and a read-only file stays as it is.
    char target[PATH_MAX];
    if (!realpath(path, target) || access(target, W_OK) != 0)
        return system_failure(error, "write");
    return replace(target, &old, bytes, error);
}
