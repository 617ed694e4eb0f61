#ifndef TOOL_FRAMING_H
#define TOOL_FRAMING_H

#include <throng/camera.h>

// A view of the whole box from the front (+z), a little above and to the right.
throng_look frame_box(const float min[3], const float max[3], float aspect, float fov_degrees);

#endif
