// What render, view and demo draw: files, a field of them, a map, or a demo.
#ifndef TOOL_EXHIBIT_H
#define TOOL_EXHIBIT_H

#include <throng/text.h>

#include "demo.h"
#include "map.h"
#include "options.h"
#include "shadows.h"

typedef struct exhibit {
    throng_context *context;
    throng_scene *scene; // NULL for a demo or a map
    map_view map;
    const demo *demo;
    void *demo_state;
    throng_text text;        // has a string when the file is a font
    throng_scene *inspected; // what the keys act on; may be NULL
    throng_scene_options *options, given_options;
    bool frozen, takes_left_button;
    size_t objects;
    double seconds; // of the frame before
    throng_color background;
    throng_look look;   // the first view
    throng_input input; // set before a frame is drawn in a window
    shadow_plan shadows;
} exhibit;

// Call exhibit_free afterwards, whatever the result, before the context is destroyed.
bool exhibit_build(exhibit *show, throng_context *context, const tool_options *options, float aspect);
void exhibit_free(exhibit *show);

// Clears the current viewport, whose size is given, and draws. `seconds` counts from the first frame.
bool exhibit_draw(exhibit *show, const throng_camera *camera, throng_rect viewport, double seconds);

#endif
