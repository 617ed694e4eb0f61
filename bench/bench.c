// Finds cases by name and runs them.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "case.h"
#include "system.h"

static const bench_case *const TABLES[] = {
    CULL_SCENE_CASES, CULL_FLAT_CASES, FIELD_STILL_CASES, FIELD_MOTION_CASES, FIELD_MEMORY_CASES,
    BATCH_CASES,      SPRITE_CASES,    PARTICLE_CASES,    TILES_CASES,        LINES_CASES,
    TEXT_CASES,       SORT_CASES,      FOREST_CASES,      IMPOSTOR_CASES,     CITY_CASES,
    CROWD_CASES,      SHADOW_CASES,    GROWTH_CASES,
};

// NULL past the last case.
static const bench_case *case_at(size_t index) {
    for (size_t table = 0; table < TRG_COUNT(TABLES); table++)
        for (const bench_case *one = TABLES[table]; one->name; one++)
            if (index-- == 0)
                return one;
    return NULL;
}

static bool is_named(const bench_case *one, const char *const *names, size_t name_count) {
    const size_t length = strlen(one->bench);
    for (size_t i = 0; i < name_count; i++) {
        if (strncmp(names[i], one->bench, length) != 0)
            continue;
        const char *rest = names[i] + length;
        if (rest[0] == '\0' || (rest[0] == '/' && strcmp(rest + 1, one->name) == 0))
            return true;
    }
    return false;
}

bool bench_exists(const char *name) {
    for (size_t i = 0; case_at(i); i++)
        if (is_named(case_at(i), &name, 1))
            return true;
    return false;
}

const char *bench_case_name(size_t index, char name[BENCH_MAX_NAME]) {
    const bench_case *one = case_at(index);
    if (!one)
        return NULL;
    snprintf(name, BENCH_MAX_NAME, "%s/%s", one->bench, one->name);
    return name;
}

static bench_options with_defaults(const bench_options *given) {
    bench_options options = given ? *given : (bench_options){0};
    if (!options.width)
        options.width = options.quick ? 320 : 1920;
    if (!options.height)
        options.height = options.quick ? 180 : 1080;
    return options;
}

static throng_result run_case(size_t index, const bench_options *options, throng_error *error) {
    const bench_case *one = case_at(index);
    bench_trial trial = {.what = one, .options = *options};
    bench_case_name(index, trial.name);
    const char *corpus = getenv("THRONG_CORPUS");
    char model_path[4096];
    snprintf(model_path, sizeof model_path, "%s/%s", corpus ? corpus : THRONG_CORPUS,
             one->model ? one->model : "gltf/suzanne/suzi.glb");
    if (!options->model_path && system_has_path(model_path))
        trial.options.model_path = model_path;
    throng_result result = one->run(&trial);
    if (result == THRONG_OK)
        result = bench_print(&trial);
    if (result != THRONG_OK)
        trg_error_set(error, result, "%s: %s", trial.name, trial.error.message);
    return result;
}

throng_result bench_run(const char *const *names, size_t name_count, const bench_options *options,
                        throng_error *error) {
    for (size_t i = 0; i < name_count; i++)
        if (!bench_exists(names[i]))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "there is no benchmark named \"%s\"", names[i]);
    const bench_options filled = with_defaults(options);
    if (filled.picture_folder && !system_has_folder(filled.picture_folder))
        return TRG_FAIL(error, THRONG_ERROR_IO, "there is no folder %s for the pictures",
                        filled.picture_folder);
    for (size_t i = 0; case_at(i); i++)
        if (name_count ? is_named(case_at(i), names, name_count) : !case_at(i)->named_only)
            TRG_TRY(run_case(i, &filled, error));
    return THRONG_OK;
}
