// What render, view and demo draw: files, a field of them, or the landscape.
#ifndef TOOL_STAGE_H
#define TOOL_STAGE_H

#include "landscape.h"
#include "options.h"

// All of it belongs to the context.
typedef struct stage {
    throng_context *context;
    throng_scene *scene; // NULL for the landscape
    landscape world;
    throng_color background;
    throng_look look; // the first view
} stage;

bool stage_build(stage *show, throng_context *context, const tool_options *options, float aspect);

// Clears the current viewport and draws.
bool stage_draw(const stage *show, const throng_camera *camera);

#endif
