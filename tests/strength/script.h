// A program that uses every module, in steps that may fail.
#ifndef TEST_STRENGTH_SCRIPT_H
#define TEST_STRENGTH_SCRIPT_H

#include <throng/context.h>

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

// Makes everything, draws, edits, draws again, and destroys what it made. `outcomes` must outlast the
// context.
void script_run(throng_context *context, script_hooks hooks, script_outcome outcomes[SCRIPT_FRAMES]);

#endif
