// The CPU time of a frame whose text is all laid out anew, against one draw call for each string.
#include <stdlib.h>
#include <string.h>
#include <throng/text.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"
#include "stage.h"

enum {
    GLYPHS = 100000, // spaces come on top
    LETTERS = 26,
    PAGES = 2,
    CELL = 8,
    LETTERS_A_PAGE = LETTERS / PAGES,
    PAGE_WIDTH = LETTERS_A_PAGE * CELL,
    LINE_GLYPHS = 200,
};

typedef struct writing {
    bench_stage stage;
    throng_font font;
    char *prose;
    uint32_t *starts; // of each string in `prose`, and of the end
    uint32_t glyphs, string_glyphs, strings;
    bool wrapped, apart;
    recent_times calls;
} writing;

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state >> 16;
}

// Proportional, on two pages, with kerning for a third of all pairs. The letters are random dots.
static throng_font make_font(throng_context *context) {
    throng_color pixels[PAGES][CELL * PAGE_WIDTH];
    throng_glyph glyphs[LETTERS];
    throng_kerning kernings[LETTERS * LETTERS];
    uint32_t seed = 1, kerning_count = 0;
    for (uint32_t i = 0; i < PAGES * CELL * PAGE_WIDTH; i++)
        pixels[i % PAGES][i / PAGES] = (throng_color){255, 255, 255, next_random(&seed) % 2 ? 255 : 0};
    for (uint32_t i = 0; i < LETTERS; i++) {
        const uint32_t width = 3 + i % 4;
        glyphs[i] = (throng_glyph){
            'a' + i, i % PAGES, {i / PAGES * CELL, 0, width, CELL - 2}, .advance = (float)width + 2};
        for (uint32_t second = 0; second < LETTERS; second++)
            if (next_random(&seed) % 3 == 0)
                kernings[kerning_count++] = (throng_kerning){'a' + i, 'a' + second, -1};
    }
    const throng_font_page pages[PAGES] = {{PAGE_WIDTH, CELL, pixels[0]}, {PAGE_WIDTH, CELL, pixels[1]}};
    return throng_font_create(
        context,
        &(throng_font_desc){{.line_height = CELL}, pages, glyphs, kernings, PAGES, LETTERS, kerning_count});
}

static throng_result prepare(writing *run) {
    run->strings = (uint32_t)trg_divide_up(run->glyphs, run->string_glyphs);
    run->prose = malloc((size_t)2 * run->glyphs);
    run->starts = malloc((run->strings + 1) * sizeof *run->starts);
    if (!run->prose || !run->starts)
        return failure_out_of_memory(&run->stage.trial->error);
    uint32_t seed = 2, length = 0;
    for (uint32_t i = 0; i < run->glyphs; i++) {
        if (i % run->string_glyphs == 0)
            run->starts[i / run->string_glyphs] = length;
        else if (next_random(&seed) % 5 == 0)
            run->prose[length++] = ' ';
        run->prose[length++] = (char)('a' + next_random(&seed) % LETTERS);
    }
    run->starts[run->strings] = length;
    run->font = make_font(run->stage.context);
    return throng_last_error(run->stage.context)->code;
}

// The strings overlap, so that all are on the screen.
static throng_result draw(void *user, float phase) {
    writing *run = user;
    throng_context *context = run->stage.context;
    const bench_options *options = &run->stage.trial->options;
    const uint32_t columns = LINE_GLYPHS / run->string_glyphs;
    const float across = 0.9F * (float)options->width / (float)columns;
    const float down = 0.9F * (float)options->height / (float)trg_divide_up(run->strings, columns);
    const double start = trg_now_ms();
    for (uint32_t i = 0; i < run->strings; i++) {
        const uint32_t column = i % columns, row = i / columns;
        const throng_text text = {
            run->prose + run->starts[i],
            run->starts[i + 1] - run->starts[i],
            run->font,
            .position = {(float)column * across + (float)(row % 7) * 20 * phase, (float)row * down},
            .wrap_width = run->wrapped ? 400 + 100 * phase : 0,
            .color = {(uint8_t)(i * 37), (uint8_t)(i * 11), 200, 255}};
        TRG_TRY(throng_text_draw(context, &text));
        // Another filter ends the batch.
        if (run->apart)
            TRG_TRY(throng_canvas_set(
                context, &(throng_canvas){.filter = i % 2 ? THRONG_FILTER_LINEAR : THRONG_FILTER_NEAREST}));
    }
    recent_add(&run->calls, trg_now_ms() - start);
    return THRONG_OK;
}

// The frame's own figure leaves out the calls that only write to the ring.
static throng_result time_frames(writing *run, frame_times *times, double *ms) {
    run->calls.count = 0;
    TRG_TRY(stage_measure(&run->stage, draw, run, times));
    *ms = recent_median(&run->calls, STAGE_MAX_FRAMES) + times->cpu_ms;
    return THRONG_OK;
}

static throng_result measure(writing *run) {
    bench_trial *trial = run->stage.trial;
    TRG_TRY(prepare(run));
    frame_times times;
    TRG_TRY(time_frames(run, &times, &trial->ms));
    TRG_TRY(stage_report(&run->stage, &times));
    bench_note(trial, "glyphs", run->glyphs);
    bench_note_limit(trial, "most_draw_calls", (double)times.last.draw_calls, 1);
    run->apart = true;
    trial->baseline = "one draw call for each string";
    return time_frames(run, &times, &trial->baseline_ms);
}

static throng_result run_text(bench_trial *trial) {
    const char *name = trial->what->name;
    writing run = {.glyphs = bench_count(trial, GLYPHS),
                   .string_glyphs = strcmp(name, "labels") == 0 ? 20 : LINE_GLYPHS,
                   .wrapped = strcmp(name, "wrapped") == 0};
    throng_result result = stage_open(&run.stage, trial);
    if (result == THRONG_OK)
        result = measure(&run);
    free(run.prose);
    free(run.starts);
    return stage_close(&run.stage, result);
}

const bench_case TEXT_CASES[] = {
    {"text", "lines", "the CPU time of a frame of kerned glyphs, in strings of 200", run_text, .max_ms = 1.5},
    {"text", "wrapped", "the same, with each string wrapped", run_text, .max_ms = 1.5},
    {"text", "labels", "the same, in strings of 20", run_text, .max_ms = 1.5},
    {0},
};
