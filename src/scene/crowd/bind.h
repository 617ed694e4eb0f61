// What a draw with the TRG_SKINNED vertex stage needs: storage 3 and 4, attributes 5 and 6, and stream 2.
#ifndef TRG_SCENE_CROWD_BIND_H
#define TRG_SCENE_CROWD_BIND_H

#include "scene/model/model.h"
#include "scene/store/page.h"

// Adds them to a mesh program.
void trg_crowd_describe(trg_program *program);

// The model has a skin, and the page was committed with instances of it.
void trg_crowd_bind(const trg_page *page, const trg_model *model, trg_draw *draw);

#endif
