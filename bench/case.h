// What a case is given and what it reports. To add cases, write a file that ends in a table of them, declare
// the table here, and list it in bench.c.
#ifndef BENCH_CASE_H
#define BENCH_CASE_H

#include "bench.h"

typedef enum bench_bound {
    BENCH_NO_TARGET = 0,
    BENCH_AT_MOST,
    BENCH_AT_LEAST,
} bench_bound;

typedef struct bench_figure {
    const char *name; // a JSON key, which ends in its unit
    double value;
    bench_bound bound;
    double target;
} bench_figure;

typedef struct bench_trial bench_trial;

typedef struct bench_case {
    const char *bench, *name;
    const char *summary; // says what `ms` times
    throng_result (*run)(bench_trial *trial);
    double max_ms, min_speedup; // targets; 0 for none
    const char *model;          // in the corpus, for a run that names none; default Suzanne
    bool named_only;            // it needs gigabytes, so a run of every case leaves it out
} bench_case;

enum {
    BENCH_MAX_FIGURES = 96
};

// One run of one case.
struct bench_trial {
    const bench_case *what;
    char name[BENCH_MAX_NAME]; // such as "field/1m"
    bench_options options;     // with the defaults filled in; no model_path means the generated mesh
    throng_error error;

    char device[256];
    const char *model; // NULL when nothing is drawn
    double ms;
    const char *baseline;
    char baseline_text[160]; // room for a `baseline` that is not a constant
    double baseline_ms;
    bench_figure figures[BENCH_MAX_FIGURES];
    char figure_names[BENCH_MAX_FIGURES][BENCH_MAX_NAME]; // room for those that are not constants
    size_t figure_count;
};

// Each table ends with a zeroed case.
extern const bench_case IMPOSTOR_CASES[];
extern const bench_case FOREST_CASES[], CROWD_CASES[], SHADOW_CASES[];
extern const bench_case GROWTH_CASES[], SORT_CASES[], TEXT_CASES[], CITY_CASES[];
extern const bench_case CULL_SCENE_CASES[], CULL_FLAT_CASES[], FIELD_STILL_CASES[], FIELD_MOTION_CASES[],
    FIELD_MEMORY_CASES[], BATCH_CASES[], SPRITE_CASES[], PARTICLE_CASES[], TILES_CASES[], LINES_CASES[];

void bench_note(bench_trial *trial, const char *name, double value);
void bench_note_limit(bench_trial *trial, const char *name, double value, double at_most);

// Notes a figure named VIEW_PART_UNIT.
void bench_note_part(bench_trial *trial, const char *view, const char *part, const char *unit, double value);

// A block of a table, or a line of JSON.
throng_result bench_print(bench_trial *trial);

void bench_progress(const bench_trial *trial, uint32_t done, uint32_t total);

// Sorts `values`. `count` is at least 1.
double bench_median(double *values, size_t count);

// `full`, or a thousandth of it in a quick run.
static inline uint32_t bench_count(const bench_trial *trial, uint32_t full) {
    return trial->options.quick ? full / 1000 : full;
}

static inline float bench_aspect(const bench_trial *trial) {
    return (float)trial->options.width / (float)trial->options.height;
}

#endif
