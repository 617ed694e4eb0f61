#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath
#include "platform.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void platform_start(void) {
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool platform_has_display(void) {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

bool platform_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

static int check_folder(const char *path) {
    if (path[strlen(path) - 1] == '/')
        return EISDIR;
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
}

int platform_check_output(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? check_folder(path) : errno;
    if (S_ISDIR(old.st_mode))
        return EISDIR;
    return access(path, W_OK) == 0 ? 0 : errno;
}

static bool names(const char *path, const struct stat *file) {
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

bool platform_same_file(const char *one, const char *other) {
    struct stat file;
    return stat(one, &file) == 0 && names(other, &file);
}

bool platform_is_standard_output(const char *path) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && names(path, &standard);
}

void platform_spell_out(const char *path, char whole[PLATFORM_PATH_BYTES]) {
    char resolved[PATH_MAX], folder[PATH_MAX], name[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(name, sizeof name, "%s", path);
    if (realpath(path, resolved))
        snprintf(whole, PLATFORM_PATH_BYTES, "%s", resolved);
    else
        snprintf(whole, PLATFORM_PATH_BYTES, "%s/%s", realpath(dirname(folder), resolved) ? resolved : "",
                 basename(name));
}

bool platform_outputs_collide(const char *one, const char *other) {
    char first[PLATFORM_PATH_BYTES], second[PLATFORM_PATH_BYTES];
    platform_spell_out(one, first);
    platform_spell_out(other, second);
    return strcmp(first, second) == 0 && strcmp(first, "/dev/null") != 0;
}
