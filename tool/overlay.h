// The statistics in a picture's corner.
#ifndef TOOL_OVERLAY_H
#define TOOL_OVERLAY_H

#include <throng/context.h>

// Shows the newest finished frame's figures. A rate of 0 is left out.
bool overlay_draw(throng_context *context, double frames_a_second);

#endif
