// --animation: finds the named clip in each model, and starts it.
#ifndef TOOL_PLAYING_H
#define TOOL_PLAYING_H

#include <throng/animation.h>

#include "field.h"
#include "options.h"

// Fills a clip for each file: THRONG_REST_POSE for one without any, or without --animation.
bool playing_find_clips(throng_context *context, const tool_options *options, const throng_model *models,
                        uint32_t *clips);

// Adds placements `first` to `first + count - 1`, each at its own phase of its model's clip.
bool playing_scatter(const field_layout *field, uint32_t first, uint32_t count, throng_scene *scene,
                     const throng_model *models, const uint32_t *clips);

#endif
