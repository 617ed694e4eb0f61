#include "output.h"

#include <errno.h>
#include <jansson.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report.h"

static bool cannot_write(const char *path, int cause) {
    return report_failure("cannot write %s: %s", path, strerror(cause));
}

static bool check_folder(const char *path) {
    if (path[strlen(path) - 1] == '/')
        return cannot_write(path, EISDIR);
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return access(dirname(copy), W_OK | X_OK) == 0 || cannot_write(path, errno);
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool check_path(const tool_options *options, const char *path) {
    struct stat old, input;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? check_folder(path) : cannot_write(path, errno);
    if (S_ISDIR(old.st_mode))
        return cannot_write(path, EISDIR);
    for (size_t i = 0; i < options->operand_count && options->command != COMMAND_DEMO; i++)
        if (stat(options->operands[i], &input) == 0 && same_file(&input, &old))
            return report_failure("cannot write %s: it is one of the files to draw", path);
    return access(path, W_OK) == 0 || cannot_write(path, errno);
}

static bool is_standard_output(const char *path) {
    struct stat named, standard;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 && same_file(&named, &standard));
}

// One spelling for each file, which need not exist yet.
static void spell_out(const char *path, char *whole, size_t size) {
    char resolved[PATH_MAX], folder[PATH_MAX], name[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(name, sizeof name, "%s", path);
    if (realpath(path, resolved))
        snprintf(whole, size, "%s", resolved);
    else
        snprintf(whole, size, "%s/%s", realpath(dirname(folder), resolved) ? resolved : "", basename(name));
}

static bool check_apart(const char *one, const char *other) {
    char first[2 * PATH_MAX], second[2 * PATH_MAX];
    spell_out(one, first, sizeof first);
    spell_out(other, second, sizeof second);
    return strcmp(first, second) != 0 || strcmp(first, "/dev/null") == 0 ||
           report_failure("cannot write %s: another output goes there too", other);
}

bool output_check(const tool_options *options) {
    const char *const paths[] = {options->output, options->ids, options->depth, options->stats};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (!paths[i])
            continue;
        const bool may_print = paths[i] == options->depth || paths[i] == options->stats;
        if (!(may_print && is_standard_output(paths[i])) && !check_path(options, paths[i]))
            return false;
        for (size_t k = 0; k < i; k++)
            if (paths[k] && !check_apart(paths[k], paths[i]))
                return false;
    }
    return true;
}

static bool print_json(const void *json, FILE *file) {
    return json_dumpf(json, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0 && fputc('\n', file) != EOF;
}

static bool write_file(const char *path, const char *mode, output_printer *print, const void *contents) {
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    const bool written = print(contents, file);
    return fclose(file) == 0 && written;
}

// Sets errno on failure.
static bool replace_file(const char *path, output_printer *print, const void *contents) {
    if (is_standard_output(path))
        return print(contents, stdout);
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode)) // a pipe or a terminal cannot be replaced
        return write_file(path, "wb", print, contents);
    char resolved[PATH_MAX], folder[PATH_MAX], temporary[PATH_MAX + 32];
    if (realpath(path, resolved))
        path = resolved;
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(temporary, sizeof temporary, "%s/.throng-%ld.part", dirname(folder), (long)getpid());
    if (write_file(temporary, "wbx", print, contents) && rename(temporary, path) == 0)
        return true;
    const int cause = errno;
    remove(temporary);
    errno = cause;
    return false;
}

bool output_write(const char *path, output_printer *print, const void *contents) {
    return replace_file(path, print, contents) || cannot_write(path, errno);
}

bool output_stats(const throng_context *context, const char *path) {
    const throng_stats stats = throng_frame_stats(context);
    const throng_memory memory = throng_memory_usage(context);
    const uint64_t gpu_bytes = memory.total[THRONG_PLACE_DEVICE] + memory.total[THRONG_PLACE_SYSTEM];
    // clang-format off
    json_t *json = json_pack("{sI sI sI sI sI sI sf sf}",
        "instances", (json_int_t)stats.instances,
        "visible", (json_int_t)stats.visible,
        "triangles", (json_int_t)stats.triangles,
        "draw_calls", (json_int_t)stats.draw_calls,
        "uploaded_bytes", (json_int_t)stats.uploaded_bytes,
        "gpu_bytes", (json_int_t)gpu_bytes,
        "cpu_ms", stats.cpu_ms,
        "gpu_ms", stats.gpu_ms);
    // clang-format on
    const bool written = json ? output_write(path, print_json, json) : cannot_write(path, errno);
    json_decref(json);
    return written;
}
