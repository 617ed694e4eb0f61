#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "commands.h"
#include "platform.h"
#include "report.h"

// The bar is gone before a case's figures are printed.
static void show_bench_progress(const char *label, double done) {
    if (done < 1)
        report_progress(label, done);
    else
        report_progress_end();
}

static void command_bench(const tool_options *options) {
    const bench_options settings = {
        .json = options->json,
        .context = options->context,
        .width = options->size[0],
        .height = options->size[1],
        .model_path = options->model,
        .picture_folder = options->pictures,
        .quick = options->quick,
        .progress = show_bench_progress,
    };
    throng_error error;
    if (bench_run(options->operands, options->operand_count, &settings, &error) != THRONG_OK)
        report_error(&error);
}

static void (*const commands[])(const tool_options *) = {
    [COMMAND_RENDER] = command_render, [COMMAND_VIEW] = command_view, [COMMAND_DEMO] = command_demo,
    [COMMAND_BENCH] = command_bench,   [COMMAND_INFO] = command_info, [COMMAND_BAKE] = command_bake,
};

// The program never calls setlocale, so numbers are read and written the same way everywhere.
int main(int argc, char **argv) {
    platform_start();
    tool_options options;
    if (!options_parse(&options, argc, argv))
        return 2;
    if (options.context.validate)
        options.context.on_error = report_validation;

    if (options.help)
        options_print_help();
    else if (options.version)
        puts("throng " THRONG_VERSION);
    else
        commands[options.command](&options);

    if (fflush(stdout) != 0 || ferror(stdout))
        report_failure("cannot write to standard output: %s", strerror(errno));
    return report_failed() ? 1 : 0;
}
