// The benchmarks behind `throng bench`.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <throng/context.h>

typedef struct bench_options {
    bool json; // one object a line instead of a table
    throng_context_desc context;
    uint32_t width, height; // default 1920x1080, or 320x180 when quick
    const char
        *model_path; // default: each case's file in the corpus, or a generated mesh where that is absent
    const char *picture_folder; // optional: where cases that draw save their last frame; it must exist
    bool quick;                 // small counts and few frames, to check that every case runs
    void (*progress)(const char *label, double done); // optional; hears 0 to 1 for each run of frames
} bench_options;

// Whether `name` is a bench, such as "field", or one case, such as "field/1m".
bool bench_exists(const char *name);

enum {
    BENCH_MAX_NAME = 64
};

// Writes the name of a case, such as "field/1m", and returns it. NULL past the last case.
const char *bench_case_name(size_t index, char name[BENCH_MAX_NAME]);

// Runs the named benches and cases, or all but the largest when there are none, and prints to standard
// output. A missed target is reported there and is no error.
throng_result bench_run(const char *const *names, size_t name_count, const bench_options *options,
                        throng_error *error);

#endif
