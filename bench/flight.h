// Camera paths over the standard field. `phase` runs from 0 to 1, and each path is a loop that starts and
// ends at the view it is named for.
#ifndef BENCH_FLIGHT_H
#define BENCH_FLIGHT_H

#include "field.h"

typedef throng_look (*flight)(const field_layout *field, float aspect, float phase);

// Turns once around while it flies a small circle.
throng_look flight_standard(const field_layout *field, float aspect, float phase);

// Flies the same circle with its gaze on the field, all of which stays in view.
throng_look flight_corner(const field_layout *field, float aspect, float phase);

#endif
