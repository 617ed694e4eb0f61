#include "flight.h"

#include <math.h>

#include "random.h"

static float angle_of(float phase) {
    return 2 * SCENES_PI * (phase - floorf(phase));
}

static void move_on_circle(const field_layout *field, float phase, float point[3]) {
    const float radius = 2 * field->unit;
    point[0] += radius * sinf(angle_of(phase));
    point[2] += radius * (1 - cosf(angle_of(phase)));
}

throng_look flight_standard(const field_layout *field, float aspect, float phase) {
    throng_look look = field_view(field, aspect, angle_of(phase));
    move_on_circle(field, phase, look.eye);
    move_on_circle(field, phase, look.target);
    return look;
}

throng_look flight_corner(const field_layout *field, float aspect, float phase) {
    throng_look look = field_corner_view(field, aspect);
    move_on_circle(field, phase, look.eye);
    return look;
}
