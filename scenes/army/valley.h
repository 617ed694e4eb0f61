// A road that winds along z through wooded hills. Units are metres.
#ifndef SCENES_ARMY_VALLEY_H
#define SCENES_ARMY_VALLEY_H

#include <throng/scene.h>

#define VALLEY_END 160.0f // the road comes from far along -z, and ends at this z

typedef struct valley {
    uint32_t seed;
    float length; // of the road
} valley;

typedef struct road_point {
    float x, y;
    float heading; // radians about y from +z
} road_point;

road_point valley_road(float z);

// Adds the ground and all that grows on it. On failure, fills `error`.
throng_result valley_add(const valley *land, throng_scene *scene, throng_error *error);

#endif
