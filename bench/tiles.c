// A map of twenty million cells with scattered edits, against a small one with as many.
#include <stdlib.h>
#include <throng/tilemap.h>

#include "base/error.h"
#include "failure.h"
#include "random.h"
#include "stage.h"

enum {
    CELL = 16,
    SHEET_SIDE = 256,
    TILES = SHEET_SIDE / CELL * (SHEET_SIDE / CELL),
    WIDTH = 8400,
    HEIGHT = 2400,
    SMALL_SIDE = 128,
    EDITS = 1000,
};

typedef struct digging {
    bench_stage stage;
    throng_texture sheet;
    throng_tilemap *map;
    uint32_t width, height;
    throng_canvas canvas;
    uint64_t random;
} digging;

static throng_result last_error(const digging *run) {
    return throng_last_error(run->stage.context)->code;
}

static throng_result make_sheet(digging *run) {
    throng_color *pixels = malloc(sizeof(throng_color[SHEET_SIDE][SHEET_SIDE]));
    if (!pixels)
        return failure_out_of_memory(&run->stage.trial->error);
    for (uint32_t i = 0; i < SHEET_SIDE * SHEET_SIDE; i++)
        pixels[i] =
            (throng_color){(uint8_t)i, (uint8_t)(i / SHEET_SIDE), (uint8_t)random_next(&run->random), 255};
    run->sheet =
        throng_texture_create(run->stage.context, &(throng_texture_desc){SHEET_SIDE, SHEET_SIDE, pixels});
    free(pixels);
    return run->sheet.id ? THRONG_OK : last_error(run);
}

static throng_result make_map(digging *run, uint32_t width, uint32_t height) {
    throng_tilemap_destroy(run->map);
    run->map = throng_tilemap_create(
        run->stage.context, &(throng_tilemap_desc){THRONG_GRID_ORTHOGONAL, width, height, CELL, CELL});
    if (!run->map)
        return last_error(run);
    run->width = width;
    run->height = height;
    TRG_TRY(throng_tilemap_set_tileset(run->map, 1, &(throng_tileset){run->sheet}));
    TRG_TRY(throng_tilemap_add_layer(run->map, NULL, NULL));
    uint32_t row[WIDTH];
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++)
            row[x] = 1 + (uint32_t)(random_next(&run->random) % TILES);
        TRG_TRY(throng_tilemap_set_cells(run->map, 0, (throng_cell_rect){0, (int32_t)y, width, 1}, row));
    }
    return THRONG_OK;
}

static throng_result edit_and_draw(void *user, float phase) {
    digging *run = user;
    for (int i = 0; i < EDITS; i++) {
        const uint64_t bits = random_next(&run->random);
        TRG_TRY(throng_tilemap_set(run->map, 0, (int32_t)((bits & 0xFFFF) * run->width >> 16),
                                   (int32_t)((bits >> 16 & 0xFFFF) * run->height >> 16),
                                   1 + (uint32_t)(bits >> 32) % TILES));
    }
    const bench_options *options = &run->stage.trial->options;
    throng_camera_2d *camera = &run->canvas.camera;
    *camera = (throng_camera_2d){{(float)run->width * CELL / 2 + 50 * phase, (float)run->height * CELL / 2},
                                 {(float)options->width / 2, (float)options->height / 2},
                                 camera->zoom};
    TRG_TRY(throng_canvas_set(run->stage.context, &run->canvas));
    return throng_tilemap_draw(run->map, NULL);
}

static throng_result time_at(digging *run, float zoom, throng_filter filter, frame_times *times) {
    run->canvas = (throng_canvas){.camera.zoom = zoom, .filter = filter};
    return stage_measure(&run->stage, edit_and_draw, run, times);
}

static throng_result measure(digging *run) {
    bench_trial *trial = run->stage.trial;
    const uint32_t shrink = trial->options.quick ? 25 : 1;
    frame_times larger, smaller, other;
    TRG_TRY(make_sheet(run));
    TRG_TRY(make_map(run, WIDTH / shrink, HEIGHT / shrink));
    TRG_TRY(time_at(run, 1, THRONG_FILTER_NEAREST, &larger));
    TRG_TRY(stage_report(&run->stage, &larger));
    const uint64_t held =
        throng_memory_usage(run->stage.context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_INSTANCES];
    bench_note_limit(trial, "uploaded_bytes", larger.uploaded_bytes, 16000);
    bench_note_limit(trial, "gpu_bytes_each", (double)held / run->width / run->height, 4.05);
    static const struct {
        const char *name;
        float zoom;
    } views[] = {{"linear_ms", 1}, {"zoom_eighth_ms", 0.125F}, {"whole_map_ms", 1.0F / 72}};
    for (size_t i = 0; i < TRG_COUNT(views); i++) {
        TRG_TRY(time_at(run, views[i].zoom, THRONG_FILTER_LINEAR, &other));
        bench_note(trial, views[i].name, other.frame_ms);
    }
    TRG_TRY(make_map(run, SMALL_SIDE, SMALL_SIDE));
    TRG_TRY(time_at(run, 1, THRONG_FILTER_NEAREST, &smaller));
    trial->ms = larger.frame_ms;
    trial->baseline = "a 128x128 map";
    trial->baseline_ms = smaller.frame_ms;
    bench_note(trial, "baseline_cpu_ms", smaller.cpu_ms);
    return THRONG_OK;
}

static throng_result run_edits(bench_trial *trial) {
    digging run = {0};
    throng_result result = stage_open(&run.stage, trial);
    if (result == THRONG_OK)
        result = measure(&run);
    return stage_close(&run.stage, result);
}

const bench_case TILES_CASES[] = {
    {"tiles", "edits", "a frame of an 8400x2400 map with 1,000 scattered edits", run_edits,
     .min_speedup = 1 / 1.2},
    {0},
};
