// What is read back from the last frame, and the files that it becomes.
#ifndef TOOL_PICTURE_H
#define TOOL_PICTURE_H

#include <throng/assets.h>
#include <throng/target.h>

#include "options.h"

typedef struct tool_picture {
    throng_image image;
    uint32_t *ids; // NULL without --ids
    float *depths; // NULL without --depth
} tool_picture;

// Allocates for the image's size what the options ask for, and describes the read that fills it.
bool picture_prepare(tool_picture *picture, const tool_options *options, throng_read_desc *read);

// Writes -o, --ids and --depth, each whole or not at all. The ids are used up.
bool picture_save(tool_picture *picture, const tool_options *options);

void picture_free(tool_picture *picture);

#endif
