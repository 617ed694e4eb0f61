// Programs that between them use every module, in steps that may fail.
#ifndef TEST_STRENGTH_SCRIPT_H
#define TEST_STRENGTH_SCRIPT_H

#include <throng/canvas.h>
#include <throng/target.h>

#include "base/error.h"

enum {
    SCRIPT_PANEL = 24, // pixels a side
    SCRIPT_PANELS = 8,
    SCRIPT_PIXELS = SCRIPT_PANEL * SCRIPT_PANEL * SCRIPT_PANELS,
    SCRIPT_FRAMES = 2,
};

// All that one frame tells its caller. The panels lie one below another.
typedef struct script_outcome {
    throng_color pixels[SCRIPT_PIXELS];
    uint32_t ids[SCRIPT_PIXELS];
    uint32_t picked, found, word;
    float distance, text_width;
} script_outcome;

typedef struct script_hooks {
    void (*begin)(throng_context *context);              // before a step's first try
    bool (*again)(throng_context *context, bool worked); // after each try; whether to make another
    void (*releasing)(void);                             // before the steps that destroy
} script_hooks;

// Makes everything, draws two frames, and destroys what it made. `outcomes` must outlast the context.
typedef void script(throng_context *context, script_hooks hooks, script_outcome outcomes[SCRIPT_FRAMES]);

// What most programs do, and the paths that only large or unusual ones reach.
script script_usual, script_rare;

// For the scripts, in which `it` has the context and the hooks.

#define STEP(worked)                                                                                         \
    for (it->hooks.begin(it->context); it->hooks.again(it->context, worked);) {                              \
    }
#define CALL(call) STEP((call) == THRONG_OK)

// What was never made has nothing to release.
#define RELEASE(kind, handle) CALL((handle).id ? throng_##kind##_destroy(it->context, handle) : THRONG_OK)

// A draw that fails may have drawn a part, so each try starts with a clear.
static inline throng_result script_start_panel(throng_context *context, throng_target target,
                                               uint32_t panel) {
    const throng_rect viewport = {0, panel * SCRIPT_PANEL, SCRIPT_PANEL, SCRIPT_PANEL};
    TRG_TRY(throng_target_use(context, target, &viewport));
    TRG_TRY(throng_clear(context, (throng_color){0}));
    return throng_canvas_set(context, NULL);
}

#endif
