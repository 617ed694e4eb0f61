// White ground at y = 0 under a sun with no sky, so that a pixel's brightness tells how much sun it gets.
#ifndef TEST_SHADOWS_YARD_H
#define TEST_SHADOWS_YARD_H

#include <throng/shadows.h>

#include "scene/rig.h"

typedef struct test_yard {
    test_rig rig;
    throng_model ground;
    throng_scene_options options; // for the next picture, but for `shadows`
    float *sunlit;                // the last picture: by pixel, the light with shadows over that without
} test_yard;

test_yard yard_open(uint32_t side, const float to_sun[3], throng_shadows shadows);
void yard_close(test_yard *yard);
void yard_set_sun(const test_yard *yard, const float to_sun[3]);

// Lays a model that faces +z flat, facing up, with its x along the world's.
throng_instance yard_lay(const test_yard *yard, throng_model model, float x, float y, float z, float size);

// Straight down from 5 up, a unit for each pixel, with this point of the ground at the top left corner.
throng_camera yard_camera(const test_yard *yard, float x, float z);

void yard_render(test_yard *yard, const throng_camera *camera);

static inline float yard_sunlit(const test_yard *yard, uint32_t x, uint32_t y) {
    return yard->sunlit[y * yard->rig.width + x];
}

// In pixels.
double yard_shadow_area(const test_yard *yard);

#endif
