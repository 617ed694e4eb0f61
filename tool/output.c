#include "output.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "assets/file.h"
#include "platform.h"
#include "report.h"

static bool cannot_write(const char *path, int cause) {
    return report_failure("cannot write %s: %s", path, strerror(cause));
}

static bool check_path(const tool_options *options, const char *path) {
    const int cause = platform_check_output(path);
    for (size_t i = 0; cause != EISDIR && i < options->operand_count && options->command != COMMAND_DEMO; i++)
        if (platform_same_file(options->operands[i], path))
            return report_failure("cannot write %s: it is one of the files to draw", path);
    return cause == 0 || cannot_write(path, cause);
}

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || platform_is_standard_output(path);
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
            if (paths[k] && platform_outputs_collide(paths[k], paths[i]))
                return report_failure("cannot write %s: another output goes there too", paths[i]);
    }
    return true;
}

bool output_write(const char *path, const void *data, size_t size) {
    if (is_standard_output(path))
        return fwrite(data, 1, size, stdout) == size || cannot_write(path, errno);
    throng_error error;
    return trg_file_write(path, (trg_bytes){data, size}, &error) == THRONG_OK ||
           report_failure("%s: %s", path, error.message);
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
    char text[1024];
    const size_t length = json_dumpb(json, text, sizeof text - 1, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(json);
    if (length == 0)
        return cannot_write(path, ENOMEM);
    text[length] = '\n';
    return output_write(path, text, length + 1);
}
