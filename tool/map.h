// Tiled maps in render, view and info.
#ifndef TOOL_MAP_H
#define TOOL_MAP_H

#include <throng/tiled.h>
#include <throng/window.h>

#include "options.h"

typedef struct map_view {
    throng_context *context;
    throng_tilemap *tilemap; // belongs to the context
    double size[2];          // of the whole map, in pixels
    double centre[2], zoom;  // a zoom of 0 shows it all
    bool parallax;
} map_view;

// By the name's ending.
bool map_is_named(const char *path);

void map_describe(const char *path);

bool map_load(map_view *view, throng_context *context, const char *path);

// The size of a picture of it at 1:1, if the device can draw that.
bool map_picture_size(const map_view *view, const char *path, uint32_t *width, uint32_t *height);

// Turns the window's movements since the last call into panning and zooming.
void map_steer(map_view *view, throng_window *window);

throng_result map_draw(map_view *view, throng_rect viewport, double seconds);

#endif
