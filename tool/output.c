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

bool output_check(const tool_options *options) {
    return (!options->output || check_path(options, options->output)) &&
           (!options->stats || is_standard_output(options->stats) || check_path(options, options->stats));
}

static bool print_json(const json_t *json, FILE *file) {
    return json_dumpf(json, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0 && fputc('\n', file) != EOF;
}

static bool write_json(const json_t *json, const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    const bool written = print_json(json, file);
    return fclose(file) == 0 && written;
}

// Sets errno on failure.
static bool replace_file(const json_t *json, const char *path) {
    if (is_standard_output(path))
        return print_json(json, stdout);
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode)) // a pipe or a terminal cannot be replaced
        return write_json(json, path, "w");
    char resolved[PATH_MAX], folder[PATH_MAX], temporary[PATH_MAX + 32];
    if (realpath(path, resolved))
        path = resolved;
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(temporary, sizeof temporary, "%s/.throng-%ld.json", dirname(folder), (long)getpid());
    if (write_json(json, temporary, "wx") && rename(temporary, path) == 0)
        return true;
    const int cause = errno;
    remove(temporary);
    errno = cause;
    return false;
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
    const bool written = (json && replace_file(json, path)) || cannot_write(path, errno);
    json_decref(json);
    return written;
}
