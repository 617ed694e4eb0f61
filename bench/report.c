// A case's figures, as a table or as JSON.
#include <assert.h>
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "case.h"
#include "failure.h"

static void add_figure(bench_trial *trial, bench_figure figure) {
    assert(trial->figure_count < BENCH_MAX_FIGURES);
    trial->figures[trial->figure_count++] = figure;
}

void bench_note(bench_trial *trial, const char *name, double value) {
    add_figure(trial, (bench_figure){name, value, BENCH_NO_TARGET, 0});
}

void bench_note_limit(bench_trial *trial, const char *name, double value, double at_most) {
    add_figure(trial, (bench_figure){name, value, BENCH_AT_MOST, at_most});
}

void bench_note_part(bench_trial *trial, const char *view, const char *part, const char *unit, double value) {
    char *name = trial->figure_names[trial->figure_count];
    bench_note(trial, name, value);
    snprintf(name, BENCH_MAX_NAME, "%s_%s_%s", view, part, unit);
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' '))
        *space = '_';
}

static int compare_values(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_values);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void bench_progress(const bench_trial *trial, uint32_t done, uint32_t total) {
    if (trial->options.progress)
        trial->options.progress(trial->name, (double)done / total);
}

static bool is_met(const bench_figure *figure) {
    return figure->bound == BENCH_AT_MOST ? figure->value <= figure->target : figure->value >= figure->target;
}

static void print_table(const bench_trial *trial, const bench_figure *figures, size_t count) {
    printf("%s: %s\n", trial->name, trial->what->summary);
    printf("  %-26s %s\n", "device", trial->device);
    if (trial->model)
        printf("  %-26s %s\n", "model", trial->model);
    printf("  %-26s %s\n", "baseline", trial->baseline);
    for (const bench_figure *figure = figures; figure < figures + count; figure++) {
        printf("  %-26s %12.*f", figure->name, figure->value == floor(figure->value) ? 0 : 3, figure->value);
        if (figure->bound)
            printf("   target: at %s %g, %s", figure->bound == BENCH_AT_MOST ? "most" : "least",
                   figure->target, is_met(figure) ? "met" : "MISSED");
        putchar('\n');
    }
    putchar('\n');
}

// JSON is UTF-8, and a file's name need not be.
static json_t *text_or_null(const char *text) {
    json_t *value = json_string(text);
    return value ? value : json_null();
}

static json_t *number_or_null(double value) {
    if (!isfinite(value))
        return json_null();
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static bool add_figures(json_t *line, const bench_figure *figures, size_t count) {
    for (const bench_figure *figure = figures; figure < figures + count; figure++) {
        if (json_object_set_new(line, figure->name, number_or_null(figure->value)) != 0)
            return false;
        if (figure->bound &&
            json_object_set_new(json_object_get(line, "targets"), figure->name,
                                json_pack("{sosb}", figure->bound == BENCH_AT_MOST ? "at_most" : "at_least",
                                          number_or_null(figure->target), "met", is_met(figure))) != 0)
            return false;
    }
    return true;
}

static throng_result print_json(bench_trial *trial, const bench_figure *figures, size_t count) {
    json_t *line = json_pack("{sssssososss{}}", "bench", trial->what->bench, "case", trial->what->name,
                             "device", text_or_null(trial->device), "model", text_or_null(trial->model),
                             "baseline", trial->baseline, "targets");
    char *text = line && add_figures(line, figures, count) ? json_dumps(line, JSON_REAL_PRECISION(6)) : NULL;
    json_decref(line);
    if (!text)
        return failure_out_of_memory(&trial->error);
    puts(text);
    free(text);
    return THRONG_OK;
}

throng_result bench_print(bench_trial *trial) {
    const bench_case *what = trial->what;
    bench_figure figures[3 + BENCH_MAX_FIGURES] = {
        {"ms", trial->ms, what->max_ms > 0 ? BENCH_AT_MOST : BENCH_NO_TARGET, what->max_ms},
        {"baseline_ms", trial->baseline_ms, BENCH_NO_TARGET, 0},
        {"speedup", trial->baseline_ms / trial->ms, what->min_speedup > 0 ? BENCH_AT_LEAST : BENCH_NO_TARGET,
         what->min_speedup},
    };
    const size_t count = 3 + trial->figure_count;
    memcpy(figures + 3, trial->figures, trial->figure_count * sizeof *figures);
    // Targets are for the full counts.
    for (size_t i = 0; trial->options.quick && i < count; i++)
        figures[i].bound = BENCH_NO_TARGET;
    if (trial->options.json)
        TRG_TRY(print_json(trial, figures, count));
    else
        print_table(trial, figures, count);
    if (fflush(stdout) != 0)
        return TRG_FAIL(&trial->error, THRONG_ERROR_IO, "could not write the results: %s", strerror(errno));
    return THRONG_OK;
}
