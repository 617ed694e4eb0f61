#include "pictures.h"

#include <stdio.h>

throng_image draw_map(throng_context *context, const char *path, double seconds) {
    const throng_tiled *map = read_map(path);
    throng_image image = {(uint32_t)map->frame_size[0], (uint32_t)map->frame_size[1]};
    const throng_canvas canvas = {.camera.target = {(float)map->frame_origin[0], (float)map->frame_origin[1]},
                                  .filter = THRONG_FILTER_NEAREST};
    throng_tilemap *tilemap = throng_tiled_build(context, map);
    throng_tiled_free(map);
    if (!tilemap)
        fail_msg("%s", throng_last_error(context)->message);
    const throng_target target = test_target(context, image.width, image.height);
    assert_ok(throng_canvas_set(context, &canvas));
    assert_ok(
        throng_tilemap_draw(tilemap, &(throng_tilemap_draw_options){.time = seconds, .no_parallax = true}));
    image.pixels = (uint8_t *)test_read(context, target);
    throng_tilemap_destroy(tilemap);
    assert_ok(throng_target_destroy(context, target));
    return image;
}

static bool has_shapes(const char *path) {
    const throng_tiled *map = read_map(path);
    bool found = false;
    for (uint32_t layer = 0; layer < map->layer_count; layer++)
        for (uint32_t i = 0; i < map->layers[layer].object_count; i++)
            found |= map->layers[layer].objects[i].shape != THRONG_TILED_TILE;
    throng_tiled_free(map);
    return found;
}

// tmxrasterizer 1.8 reads no templates, and draws their objects as plain shapes.
static bool has_templates(const char *path) {
    return run_program((const char *[]){"grep", "-q", "template[=\"]", path, NULL}) == 0;
}

// Tiled itself writes the map out again, with one element a line, and sed hides the objects that have no gid.
// Detaching templates loses an image layer's repetition, so it is done only where it is needed.
static const char *without_shapes(const char *path) {
    const char *copy = scratch_path("plain.tmx");
    const char *detach = has_templates(path) ? "--detach-templates" : "--";
    assert_int_equal(run_program((const char *[]){"tiled", "--export-map", detach, "tmx", path, copy, NULL}),
                     0);
    const char *hide = "/ gid=/!{/ visible=/!s/<object /&visible=\"0\" /}";
    assert_int_equal(run_program((const char *[]){"sed", "-i", hide, copy, NULL}), 0);
    return copy;
}

static throng_image draw_with_tiled(const char *path) {
#ifndef _WIN32
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    setenv("XDG_CONFIG_HOME", scratch_path("settings"), 1);
#endif
    const char *input = has_shapes(path) || has_templates(path) ? without_shapes(path) : path,
               *output = scratch_path("tiled.png");
    assert_int_equal(run_program((const char *[]){"tmxrasterizer", "--no-smoothing", input, output, NULL}),
                     0);
    throng_image image;
    require(throng_image_load(output, &image, NULL) == THRONG_OK);
    return image;
}

static bool alike(const uint8_t *a, const uint8_t *b) {
    bool close = true;
    for (int channel = 0; channel < 4; channel++)
        close &= abs(a[channel] - b[channel]) <= 3;
    return close || (a[3] == 0 && b[3] == 0);
}

static void keep_picture(const char *path, const char *maker, const throng_image *image) {
    const char *folder = getenv("THRONG_TEST_PICTURES");
    char name[1024];
    if (folder) {
        snprintf(name, sizeof name, "%s%s.%s.png", folder, strrchr(path, '/'), maker);
        assert_ok(throng_image_save(name, image, NULL));
    }
}

double agreement_with_tiled(throng_context *context, const char *path) {
    throng_image ours = draw_map(context, path, 0), theirs = draw_with_tiled(path);
    const size_t count = (size_t)ours.width * ours.height;
    size_t agreeing = 0;
    for (size_t i = 0; ours.width == theirs.width && ours.height == theirs.height && i < count; i++)
        agreeing += alike(ours.pixels + 4 * i, theirs.pixels + 4 * i);
    if (agreeing < count) {
        print_message("%.3f%% of %s\n", 100.0 * (double)agreeing / (double)count, path);
        keep_picture(path, "throng", &ours);
        keep_picture(path, "tiled", &theirs);
    }
    free(ours.pixels);
    throng_image_free(&theirs);
    return (double)agreeing / (double)count;
}
