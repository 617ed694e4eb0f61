// A scene's questions. Each is drawn into a private data target, whose pixels come back as an answer.
#ifndef TRG_SCENE_PICK_PICK_H
#define TRG_SCENE_PICK_PICK_H

#include <throng/pick.h>
#include <throng/target.h>

typedef struct trg_question trg_question;

// Zeroed, it is empty.
typedef struct trg_picker {
    throng_target target; // only grows
    uint32_t width, height;
    trg_question *oldest, *newest; // not yet collected
    uint32_t count;
    trg_question *collected; // the caller may still be reading it
    trg_question *spare;     // a list, kept so that asking in every frame allocates nothing
} trg_picker;

// Questions that the GPU has yet to answer free themselves when it does.
void trg_picker_free(trg_picker *picker, throng_context *context);

#endif
