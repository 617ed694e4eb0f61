// Companies of soldiers on the valley's road. A soldier's id is 1 more than his number.
#ifndef SCENES_ARMY_TROOPS_H
#define SCENES_ARMY_TROOPS_H

#include "valley.h"

enum {
    COMPANY_FILES = 12,
    COMPANY_SIZE = COMPANY_FILES * 14,
};

typedef struct troops {
    throng_scene *scene;
    uint32_t count;
    float road_length;
    throng_instance *soldiers;
    bool *selected;
    uint32_t selected_count;
    double marched, *placed_at; // metres: by now, and when each company was last moved
    bool halted;
    float pace; // 0 to 1
} troops;

// The road that `count` soldiers need.
float troops_road_length(uint32_t count);

// On failure, fills `error`. Free them either way.
throng_result troops_create(troops *army, throng_scene *scene, uint32_t count, throng_error *error);
void troops_free(troops *army);

// The GPU moves their limbs. This moves a company along once that would show from `eye`, where a pixel is
// `pixel_angle` radians wide.
throng_result troops_advance(troops *army, float seconds, const float eye[3], float pixel_angle);

throng_result troops_set_halted(troops *army, bool halted);

// A selected soldier lights up and waves.
throng_result troops_select(troops *army, uint32_t soldier, bool selected);

#endif
