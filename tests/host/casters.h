// What to draw into a layer of a host's shadow map, and what that leaves.
#ifndef TEST_HOST_CASTERS_H
#define TEST_HOST_CASTERS_H

#include "gpu/programs.h"

// The top left quarter at 0.25 with a colour to drop, and the top right at 0.5 with no output.
void draw_casters(throng_context *context);

// Two layers of 2 by 2, top row first. The first was filled with 0.75.
void assert_layers(const float depths[8]);

#endif
