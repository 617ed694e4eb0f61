#include "map.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report.h"
#include "values.h"

bool map_is_named(const char *path) {
    static const char *const endings[] = {".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".tx", ".tj"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (has_ending(path, endings[i]))
            return true;
    return false;
}

static const throng_tiled *read_map(const char *path) {
    throng_error error;
    const throng_tiled *map = throng_tiled_read(path, NULL, &error);
    if (!map)
        report_error(&error);
    return map;
}

void map_describe(const char *path) {
    static const char *const grids[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const throng_tiled *map = read_map(path);
    if (!map)
        return;
    uint64_t tiles = 0, objects = 0;
    for (const throng_tiled_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        objects += layer->object_count;
        for (uint32_t c = 0; c < layer->chunk_count; c++)
            for (uint32_t i = 0; i < layer->chunks[c].width * layer->chunks[c].height; i++)
                tiles += (layer->chunks[c].gids[i] & THRONG_TILE_ID_MASK) != 0;
    }
    printf("%s: Tiled map, %s\n", path, grids[map->grid]);
    if (map->infinite)
        printf("  cells      infinite");
    else
        printf("  cells      %" PRIu32 "x%" PRIu32, map->width, map->height);
    printf(", each %" PRIu32 "x%" PRIu32 "\n", map->tile_width, map->tile_height);
    printf("  picture    %.0fx%.0f\n", map->frame_size[0], map->frame_size[1]);
    printf("  tilesets   %" PRIu32 "\n", map->tileset_count);
    printf("  layers     %" PRIu32 "\n", map->layer_count);
    printf("  tiles      %" PRIu64 "\n", tiles);
    printf("  objects    %" PRIu64 "\n", objects);
    throng_tiled_free(map);
}

bool map_load(map_view *view, throng_context *context, const char *path) {
    const throng_tiled *map = read_map(path);
    if (!map)
        return false;
    *view = (map_view){.context = context, .tilemap = throng_tiled_build(context, map)};
    for (int axis = 0; axis < 2; axis++) {
        view->size[axis] = fmax(map->frame_size[axis], 1);
        view->centre[axis] = map->frame_origin[axis] + view->size[axis] / 2;
    }
    throng_tiled_free(map);
    return view->tilemap || report_last_error(context);
}

bool map_picture_size(const map_view *view, const char *path, uint32_t *width, uint32_t *height) {
    const uint32_t most = throng_context_device(view->context).max_texture_size;
    if (fmax(view->size[0], view->size[1]) > most)
        return report_failure("%s is %.0fx%.0f pixels, and the device's limit is %" PRIu32
                              " a side; --size scales it down",
                              path, view->size[0], view->size[1], most);
    *width = (uint32_t)view->size[0];
    *height = (uint32_t)view->size[1];
    return true;
}

// The window's camera is put back in front of a wall each frame, so that where it went is a step on the map.
void map_steer(map_view *view, throng_window *window) {
    const throng_look look = throng_window_look(window);
    if (view->zoom > 0) {
        const double distance = hypotf(hypotf(look.eye[0] - look.target[0], look.eye[1] - look.target[1]),
                                       look.eye[2] - look.target[2]);
        const double unit = throng_window_size(window).height / view->zoom;
        view->centre[0] += unit * look.eye[0];
        view->centre[1] += unit * (look.target[2] - look.eye[1]);
        view->zoom = fmin(fmax(view->zoom / distance, 1e-6), 256);
    }
    view->parallax = true;
    // At this angle the viewport is one unit high.
    throng_window_set_look(window, &(throng_look){.eye = {0, 0, 1}, .fov_degrees = 53.13F});
}

throng_result map_draw(map_view *view, throng_rect viewport, double seconds) {
    if (view->zoom == 0)
        view->zoom = fmin(viewport.width / view->size[0], viewport.height / view->size[1]);
    const double left = view->centre[0] - viewport.width / view->zoom / 2;
    const double top = view->centre[1] - viewport.height / view->zoom / 2;
    const throng_canvas canvas = {
        .camera = {.target = {(float)left, (float)top}, .zoom = (float)view->zoom},
        .filter = view->zoom >= 1 ? THRONG_FILTER_NEAREST : THRONG_FILTER_LINEAR,
    };
    const throng_result result = throng_canvas_set(view->context, &canvas);
    const throng_tilemap_draw_options options = {.time = seconds, .no_parallax = !view->parallax};
    return result == THRONG_OK ? throng_tilemap_draw(view->tilemap, &options) : result;
}
