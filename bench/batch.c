// The CPU time of a frame of tiles: one instanced draw, against one draw for each tile.
#include <math.h>
#include <stdlib.h>
#include <throng/batch.h>

#include "base/error.h"
#include "failure.h"
#include "stage.h"

enum {
    ATLAS_SIDE = 4, // pictures, of one pixel each
    TILE_STREAM = 1,
};

typedef struct tile {
    float transform[12];
    uint16_t uv_rect[4];
    throng_color color;
} tile;

typedef struct tiling {
    bench_stage stage;
    throng_batch batch;
    throng_camera camera;
    throng_draw draw; // of all the tiles, from an explicit buffer
    tile *tiles;
} tiling;

// A grid, 2 high and `2 * aspect` wide, around the origin.
static void lay_tiles(tile *tiles, uint32_t count, float aspect) {
    const uint32_t columns = (uint32_t)ceilf(sqrtf((float)count * aspect));
    const float width = 2 * aspect / (float)columns, height = 2 / (float)trg_divide_up(count, columns);
    const uint32_t cell = UINT16_MAX / ATLAS_SIDE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i % columns, row = i / columns, hash = i * 2654435761U;
        const uint32_t u = (hash >> 30) * cell, v = (hash >> 28 & 3) * cell;
        tiles[i] = (tile){
            {width, 0, 0, (float)column * width - aspect, 0, height, 0, (float)row * height - 1, 0, 0, 1, 0},
            {(uint16_t)u, (uint16_t)v, (uint16_t)(u + cell), (uint16_t)(v + cell)},
            {255, 255, (uint8_t)(255 - 200 * column / columns), 255}};
    }
}

static throng_texture make_atlas(throng_context *context) {
    throng_color pixels[ATLAS_SIDE * ATLAS_SIDE];
    for (uint32_t i = 0; i < TRG_COUNT(pixels); i++)
        pixels[i] = (throng_color){(uint8_t)(40 + 12 * i), (uint8_t)(220 - 40 * (i % ATLAS_SIDE)), 160, 255};
    return throng_texture_create(context,
                                 &(throng_texture_desc){ATLAS_SIDE, ATLAS_SIDE, pixels, .no_mipmaps = true});
}

static throng_result prepare(tiling *run, uint32_t count) {
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    static const throng_batch_attribute attributes[] = {
        {"position", THRONG_VALUE_FLOAT, 2},
        {"uv", THRONG_VALUE_FLOAT, 2},
        {"transform", THRONG_VALUE_FLOAT, 12, offsetof(tile, transform), TILE_STREAM, .transposed = true},
        {"uv_rect", THRONG_VALUE_UNORM16, 4, offsetof(tile, uv_rect), TILE_STREAM},
        {"color", THRONG_VALUE_UNORM8, 4, offsetof(tile, color), TILE_STREAM},
    };
    throng_context *context = run->stage.context;
    const float aspect = bench_aspect(run->stage.trial);
    run->tiles = malloc(count * sizeof *run->tiles);
    if (!run->tiles)
        return failure_out_of_memory(&run->stage.trial->error);
    lay_tiles(run->tiles, count, aspect);
    run->camera =
        throng_camera_look(&(throng_look){.eye = {0, 0, 1}, .aspect = aspect, .ortho_height = 2.5F});
    run->batch = throng_batch_create(
        context, &(throng_batch_desc){.streams = {{sizeof *corners}, {sizeof(tile), THRONG_STREAM_INSTANCES}},
                                      .attributes = attributes,
                                      .attribute_count = TRG_COUNT(attributes)});
    run->draw = (throng_draw){
        .camera = &run->camera,
        .vertex_count = TRG_COUNT(corners),
        .instance_count = count,
        .streams[0].buffer = throng_buffer_create(context, &(throng_buffer_desc){sizeof corners, corners}),
        .streams[TILE_STREAM].buffer =
            throng_buffer_create(context, &(throng_buffer_desc){count * sizeof(tile), run->tiles}),
        .indices.buffer = throng_buffer_create(context, &(throng_buffer_desc){sizeof indices, indices}),
        .index_count = TRG_COUNT(indices),
        .short_indices = true,
        .textures[0] = make_atlas(context),
        .samplers[0] = {THRONG_WRAP_CLAMP, THRONG_WRAP_CLAMP, THRONG_FILTER_NEAREST, THRONG_FILTER_NEAREST},
    };
    return throng_last_error(context)->code;
}

static throng_result draw_nothing(void *user, float phase) {
    (void)user, (void)phase;
    return THRONG_OK;
}

static throng_result draw_together(void *user, float phase) {
    (void)phase;
    const tiling *run = user;
    return throng_batch_draw(run->stage.context, run->batch, &run->draw);
}

static throng_result draw_streamed(void *user, float phase) {
    (void)phase;
    const tiling *run = user;
    throng_draw draw = run->draw;
    draw.streams[TILE_STREAM] = (throng_source){.data = run->tiles};
    return throng_batch_draw(run->stage.context, run->batch, &draw);
}

// The cheapest way to draw them apart: nothing is uploaded, and only one stream's offset changes between
// calls.
static throng_result draw_apart(void *user, float phase) {
    (void)phase;
    const tiling *run = user;
    throng_draw draw = run->draw;
    draw.instance_count = 1;
    for (uint32_t i = 0; i < run->draw.instance_count; i++) {
        draw.streams[TILE_STREAM].offset = i * sizeof(tile);
        TRG_TRY(throng_batch_draw(run->stage.context, run->batch, &draw));
    }
    return THRONG_OK;
}

static throng_result measure(tiling *run, uint32_t count) {
    bench_trial *trial = run->stage.trial;
    TRG_TRY(prepare(run, count));
    frame_times together, streamed, apart, empty;
    TRG_TRY(stage_measure(&run->stage, draw_together, run, &together));
    TRG_TRY(stage_report(&run->stage, &together));
    TRG_TRY(stage_measure(&run->stage, draw_streamed, run, &streamed));
    TRG_TRY(stage_measure(&run->stage, draw_apart, run, &apart));
    TRG_TRY(stage_measure(&run->stage, draw_nothing, NULL, &empty));
    trial->ms = together.cpu_ms;
    trial->baseline = "one draw call for each tile";
    trial->baseline_ms = apart.cpu_ms;
    bench_note(trial, "baseline_draw_calls", (double)apart.last.draw_calls);
    bench_note(trial, "streamed_cpu_ms", streamed.cpu_ms);
    bench_note(trial, "empty_cpu_ms", empty.cpu_ms);
    return THRONG_OK;
}

static throng_result run_tiles(bench_trial *trial) {
    tiling run = {0};
    throng_result result = stage_open(&run.stage, trial);
    if (result == THRONG_OK)
        result = measure(&run, bench_count(trial, (uint32_t)strtoul(trial->what->name, NULL, 10)));
    free(run.tiles);
    return stage_close(&run.stage, result);
}

const bench_case BATCH_CASES[] = {
    {"batch", "1200", "the CPU time of a frame of instanced tiles", run_tiles, .min_speedup = 77},
    {"batch", "3740", "the CPU time of a frame of instanced tiles", run_tiles},
    {"batch", "100000", "the CPU time of a frame of instanced tiles", run_tiles, .min_speedup = 77},
    {0},
};
