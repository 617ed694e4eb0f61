// The lie of the land, and the shadows on it. Both are kept on square maps that are finest at the origin.
#ifndef SCENES_LANDSCAPE_GROUND_H
#define SCENES_LANDSCAPE_GROUND_H

#include <throng/scene.h>

#include "rgb.h"

enum {
    GROUND_CELLS = 768, // a side of the height map
    GROUND_POINTS = GROUND_CELLS + 1,
    GROUND_TEXELS = 2048, // a side of the shadow map, and of the ground's picture
};

#define GROUND_REACH 3600.0f // the maps cover this far from the origin
#define LOOKOUT_X (-70.0f)
#define LOOKOUT_Z 130.0f
#define VILLAGE_X 250.0f
#define VILLAGE_Z (-330.0f)

typedef struct ground {
    uint32_t seed;
    float place[GROUND_POINTS];                 // x of each column, and z of each row
    float height[GROUND_POINTS][GROUND_POINTS]; // below 0 under the lake
    float forest[GROUND_POINTS][GROUND_POINTS];
    // Heights of what stands on the ground; after ground_cast_shadows, the height below which there is no
    // sun.
    float shadow[GROUND_TEXELS][GROUND_TEXELS];
} ground;

typedef struct spot {
    float x, z, height;
    float slope;  // rise over run
    float forest; // 0 in the open to 1 in a closed stand
} spot;

// The sun stands towards -x, so that shadows run along the maps' rows.
throng_light ground_light(void);

// `land` starts zeroed.
void ground_generate(ground *land, uint32_t seed);

spot ground_spot(const ground *land, float x, float z);
void ground_normal(const ground *land, uint32_t column, uint32_t row, float normal[3]);
rgb ground_color(const ground *land, spot here);

// Adds a shadow caster: a rounded cone.
void ground_add_caster(ground *land, const float foot[3], float radius, float height);
void ground_cast_shadows(ground *land);

// What multiplies the colour of a thing at this point to put it in its shadow, which fades over `depth`.
rgb ground_shade(const ground *land, float x, float y, float z, float depth);

// Writes a row of the ground's picture, with its shadows.
void ground_paint_row(const ground *land, uint32_t row, throng_color *pixels);

#endif
