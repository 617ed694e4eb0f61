// Takes models and placements between right-handed and left-handed axes, by negating z.
#ifndef TRG_ASSETS_HANDEDNESS_H
#define TRG_ASSETS_HANDEDNESS_H

#include <throng/model.h>

#include "assets/blocks.h"

// An affine matrix then does in the other axes what it did in its own.
void trg_matrix_change_hand(float matrix[16]);

// Points `model`, which is checked, at changed copies in `memory`. False when memory is exhausted.
bool trg_model_change_hand(trg_blocks *memory, throng_model_desc *model);

#endif
