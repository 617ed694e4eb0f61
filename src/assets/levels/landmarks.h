// Places that stand for level 0 while a coarse surface is fitted to it.
#ifndef TRG_ASSETS_LEVELS_LANDMARKS_H
#define TRG_ASSETS_LEVELS_LANDMARKS_H

#include "assets/levels/measure.h"

// Visible places on level 0, each the farthest from those before it, so that any first few are well spread.
typedef struct trg_landmarks {
    trg_v3 *points;
    uint32_t count;
} trg_landmarks;

bool trg_landmarks_choose(trg_arena *arena, const trg_reference *reference, uint32_t most,
                          trg_landmarks *landmarks);

#endif
