// Baking an impostor, without a GPU.
#include <stdio.h>

#include "assets/gltf/flatten.h"
#include "assets/impostor.h"
#include "base/clock.h"
#include "base/error.h"
#include "case.h"
#include "shape.h"

enum {
    RUNS = 5,
    BALL_TRIANGLES = 4096
};

static throng_result time_bakes(bench_trial *trial, const throng_model_desc *model,
                                const throng_material_images *images) {
    trg_heap heap = {0};
    const size_t runs = trial->options.quick ? 1 : RUNS;
    double ms[RUNS], pixels = 0;
    for (size_t run = 0; run < runs; run++) {
        throng_impostor *impostor;
        const double start = trg_now_ms();
        TRG_TRY(trg_impostor_bake(&heap, model, images, model->material_count, &impostor, &trial->error));
        ms[run] = trg_now_ms() - start;
        pixels = impostor ? 2 * impostor->radius / impostor->error : 0;
        trg_free(&heap, impostor);
    }
    trial->ms = bench_median(ms, runs);
    bench_note(trial, "takes_over_pixels", pixels);
    return THRONG_OK;
}

static throng_result bake_flat(bench_trial *trial, const trg_gltf *gltf, trg_flat_model *flat) {
    throng_material *materials;
    throng_material_images *images;
    if (!trg_flat_model_materials(gltf, flat, &materials, &images))
        return TRG_FAIL(&trial->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the model's materials");
    return time_bakes(trial, &(throng_model_desc){flat->levels, 1, materials, flat->material_count}, images);
}

static throng_result bake_file(bench_trial *trial) {
    trg_heap heap = {0};
    trg_gltf gltf;
    trg_flat_model flat;
    trial->model = trial->options.model_path;
    trial->baseline = "reading the file and decoding its images";
    const double start = trg_now_ms();
    TRG_TRY(trg_gltf_read(&heap, &(trg_gltf_source){.path = trial->model}, &gltf, &trial->error));
    trial->baseline_ms = trg_now_ms() - start;
    throng_result result =
        trg_gltf_flatten(&gltf, gltf.placements, gltf.placement_count, &flat, &trial->error);
    if (result == THRONG_OK) {
        result = bake_flat(trial, &gltf, &flat);
        trg_flat_model_free(&flat);
    }
    trg_gltf_free(&gltf);
    return result;
}

static throng_result bake_ball(bench_trial *trial) {
    trial->model = "a generated mesh";
    trial->baseline = "making the mesh";
    const double start = trg_now_ms();
    shape ball = shape_bumpy_ball(BALL_TRIANGLES);
    trial->baseline_ms = trg_now_ms() - start;
    const throng_mesh mesh = shape_mesh(&ball);
    throng_result result;
    if (ball.failed)
        result = TRG_FAIL(&trial->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the mesh");
    else
        result = time_bakes(trial, &(throng_model_desc){&(throng_level){&mesh, 1}, 1}, NULL);
    shape_free(&ball);
    return result;
}

static throng_result run_bake(bench_trial *trial) {
    snprintf(trial->device, sizeof trial->device, "CPU");
    return trial->options.model_path ? bake_file(trial) : bake_ball(trial);
}

const bench_case IMPOSTOR_CASES[] = {
    {"forest", "bake", "baking one tree's impostor on one thread", run_bake, .max_ms = 200,
     .model = "gltf/masked-trees/scene.gltf"},
    {0},
};
