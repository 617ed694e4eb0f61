// Every case at its quick size. Counts are checked against the field's geometry; times only for being there.
#include <jansson.h>
#include <stdio.h>
#include <throng/assets.h>
#include <unistd.h>

#include "bench.h"
#include "support/gpu.h"

// Returns what was printed, rewound.
static FILE *capture(const char *name, const bench_options *options) {
    FILE *printed = tmpfile();
    const int saved = dup(STDOUT_FILENO);
    require(printed && saved >= 0);
    fflush(stdout);
    dup2(fileno(printed), STDOUT_FILENO);
    throng_error error = {0};
    bench_run(&name, 1, options, &error);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    assert_string_equal(error.message, "");
    rewind(printed);
    return printed;
}

static double number(const json_t *line, const char *key) {
    if (!json_is_number(json_object_get(line, key)))
        fail_msg("%s is not a number", key);
    return json_number_value(json_object_get(line, key));
}

static const char *text(const json_t *line, const char *key) {
    const char *value = json_string_value(json_object_get(line, key));
    require(value && value[0]);
    return value;
}

static void check_counts(const char *name, const json_t *line) {
    const double instances = number(line, "instances"), in_frustum = number(line, "in_frustum");
    if (strcmp(name, "field/1m-corner") == 0)
        assert_near(in_frustum, instances, 0);
    else
        assert_near(in_frustum / instances, 0.25, 0.1);
    const bool flat = strncmp(name, "cull/flat", 9) == 0;
    assert_near(number(line, flat ? "kept" : "drawn"), in_frustum, 4 + in_frustum / 10);
    if (flat)
        assert_near(number(line, "lost"), 0, 0);
    if (strcmp(name, "field/swarm") == 0)
        assert_near(number(line, "frames_read"), number(line, "frames"), 0);
    if (strcmp(name, "field/moving") == 0)
        assert_true(number(line, "uploaded_bytes_each") >= 12);
    if (strcmp(name, "field/100k") == 0)
        assert_true(number(line, "baseline_triangles") > 3 * number(line, "triangles"));
}

static void check_tiles(const json_t *line) {
    const double tiles = floor(strtod(text(line, "case"), NULL) / 1000);
    assert_near(number(line, "drawn"), tiles, 0);
    assert_near(number(line, "draw_calls"), 1, 0);
    assert_near(number(line, "baseline_draw_calls"), tiles, 0);
}

static void check_particles(const json_t *line) {
    const bool drawn = strcmp(text(line, "case"), "simulated") != 0;
    assert_near(number(line, "particles"), drawn ? 2000 : 10000, 4);
    if (drawn)
        assert_near(number(line, "drawn"), 2000, 4);
}

static void check_forest(const char *folder, const json_t *line) {
    const bool quality = strcmp(text(line, "case"), "quality") == 0;
    if (quality) {
        assert_near(number(line, "instances"), 1000, 0);
        assert_near(number(line, "area_percent"), 100, 10);
        assert_true(number(line, "mean_difference_255ths") < 3);
    } else {
        assert_true(number(line, "low_p99_ms") > 0 && number(line, "high_opaque_gpu_ms") >= 0);
        assert_true(number(line, "bare_horizon_percent") < 5);
    }
    char path[256];
    snprintf(path, sizeof path, "%s/forest-%s.png", folder, quality ? "quality-full" : "10m-low");
    assert_int_equal(remove(path), 0);
}

// Its pictures have no sky in their corner.
static void check_city(const char *folder, const json_t *line) {
    assert_near(number(line, "differing_pixels"), 0, 0);
    assert_near(number(line, "in_frustum") / number(line, "instances"), 0.25, 0.1);
    const double share = number(line, "drawn") / number(line, "baseline_drawn");
    assert_true(strcmp(text(line, "case"), "above") == 0 ? share > 0.99 : share > 0 && share < 1);
    char path[256];
    snprintf(path, sizeof path, "%s/city-%s.png", folder, text(line, "case"));
    assert_int_equal(remove(path), 0);
}

// The picture of a baseline is named by `suffix`.
static void remove_picture(const char *folder, const json_t *line, const char *suffix) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s-%s%s.png", folder, text(line, "bench"), text(line, "case"), suffix);
    assert_int_equal(remove(path), 0);
}

static void check_crowd(const char *folder, const json_t *line) {
    assert_true(number(line, "in_frustum") > 0 && number(line, "drawn") > 0);
    if (strcmp(text(line, "case"), "memory") == 0)
        assert_true(number(line, "cpu_bytes_each") > 48); // a transform alone
    else
        remove_picture(folder, line, "-standing");
}

static void check_sort(const json_t *line) {
    if (strcmp(text(line, "case"), "pairs") == 0)
        assert_true(number(line, "pairs") == 1000 && number(line, "misplaced") == 0);
    else
        assert_near(number(line, "drawn"), 1000, 0);
}

static void check_growth(const json_t *line) {
    assert_near(number(line, "instances"), 1000, 0);
    assert_near(number(line, "drawn"), 250, 100);
    assert_near((number(line, "add_ms") + number(line, "first_frame_ms")) / number(line, "ms"), 1, 1e-4);
    assert_true(number(line, "cpu_bytes") > 48 * 1000 && number(line, "gpu_bytes") > 48 * 1000);
}

static void check_picture(const char *folder, const json_t *line) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s-%s.png", folder, text(line, "bench"), text(line, "case"));
    throng_image image;
    assert_ok(throng_image_load(path, &image, NULL));
    assert_true(image.width == 160 && image.height == 90);
    // The top left pixel is sky, but a tile map has none.
    size_t covered = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        covered += memcmp(image.pixels + 4 * i, image.pixels, 4) != 0;
    assert_in_range(covered, 160 * 90 / 100,
                    strcmp(text(line, "bench"), "tiles") == 0 ? 160 * 90 : 160 * 90 * 2 / 3);
    throng_image_free(&image);
    remove(path);
}

static void every_case_reports_its_counts_and_picture(void **state) {
    (void)state;
    // A light model, because each case generates its levels again.
    const char *model = test_corpus("gltf/kenney-city/building-garage.glb");
    char folder[] = "/tmp/throng-bench-XXXXXX", name[BENCH_MAX_NAME];
    require(mkdtemp(folder));
    const bench_options options = {.json = true,
                                   .model_path = model,
                                   .context = test_watch((throng_context_desc){0}),
                                   .width = 160,
                                   .height = 90,
                                   .picture_folder = folder,
                                   .quick = true};
    size_t index = 0;
    for (; bench_case_name(index, name); index++) {
        // In a quick run, the sizes of `growth` are all alike.
        if (strncmp(name, "growth/", 7) == 0 && strcmp(name, "growth/1m") != 0)
            continue;
        print_message("%s\n", name);
        FILE *printed = capture(name, &options);
        json_t *line = json_loadf(printed, 0, NULL);
        fclose(printed);
        require(line);
        assert_string_equal(text(line, "case"), name + strlen(text(line, "bench")) + 1);
        assert_true(text(line, "device") && text(line, "baseline"));
        assert_true(number(line, "ms") > 0);
        assert_true(strstr(text(line, "baseline"), "not available") || number(line, "baseline_ms") > 0);
        const bool tiles = strcmp(text(line, "bench"), "batch") == 0;
        if (tiles)
            check_tiles(line);
        else if (strcmp(text(line, "bench"), "lines") == 0 || strcmp(text(line, "bench"), "sprites") == 0)
            assert_true(number(line, "drawn") == 1000 && number(line, "draw_calls") == 1);
        else if (strcmp(text(line, "bench"), "particles") == 0)
            check_particles(line);
        else if (strcmp(text(line, "bench"), "text") == 0)
            assert_true(number(line, "draw_calls") == 1 &&
                        number(line, "triangles") >= 2 * number(line, "glyphs"));
        else if (strcmp(text(line, "bench"), "tiles") == 0)
            assert_true(number(line, "uploaded_bytes") > 0 && number(line, "gpu_bytes_each") >= 4);
        else if (strcmp(name, "forest/bake") == 0)
            assert_near(number(line, "takes_over_pixels"), 32, 32); // its error is half a pixel of 32 or more
        else if (strcmp(text(line, "bench"), "forest") == 0)
            check_forest(folder, line);
        else if (strcmp(text(line, "bench"), "city") == 0)
            check_city(folder, line);
        else if (strcmp(text(line, "bench"), "sort") == 0)
            check_sort(line);
        else if (strcmp(text(line, "bench"), "growth") == 0)
            check_growth(line);
        else if (strcmp(text(line, "bench"), "crowd") == 0)
            check_crowd(folder, line);
        else if (strcmp(text(line, "bench"), "shadows") == 0)
            remove_picture(folder, line, "-off");
        else
            check_counts(name, line);
        if (json_object_get(line, "drawn") && strcmp(text(line, "bench"), "city") != 0)
            check_picture(folder, line);
        json_decref(line);
    }
    test_check_watched();
    assert_true(index >= 11);
    assert_int_equal(rmdir(folder), 0);
}

static void the_table_judges_targets_at_full_size(void **state) {
    (void)state;
    char table[2048] = {0};
    FILE *printed = capture("cull/flat-interleaved", NULL);
    assert_true(fread(table, 1, sizeof table - 1, printed) > 0);
    fclose(printed);
    assert_non_null(strstr(table, " 1000000\n"));
    assert_non_null(strstr(table, "target: at least 6, "));
    assert_non_null(strstr(table, " 0   target: at most 0, met"));
}

static void names_match_a_whole_bench_or_a_whole_case(void **state) {
    (void)state;
    assert_true(bench_exists("cull") && bench_exists("field/1m"));
    const char *const wrong[] = {"", "fiel", "fields", "field/", "field/1", "cull/1m", "1m"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(bench_exists(wrong[i]));
}

static void failures_name_their_cause(void **state) {
    (void)state;
    throng_error error;
    bench_run((const char *[]){"cull", "%s"}, 2, NULL, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "\"%s\"");
    bench_run(NULL, 0, &(bench_options){.picture_folder = "absent folder"}, &error);
    assert_error(&error, THRONG_ERROR_IO, "absent folder");
    bench_run((const char *[]){"field/1m"}, 1, &(bench_options){.model_path = "absent.glb", .quick = true},
              &error);
    assert_error(&error, THRONG_ERROR_IO, "absent.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_reports_its_counts_and_picture),
        cmocka_unit_test(the_table_judges_targets_at_full_size),
        cmocka_unit_test(names_match_a_whole_bench_or_a_whole_case),
        cmocka_unit_test(failures_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
