#include "landscape.h"

#include <string.h>

#include "demo.h"

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    landscape *world = state;
    const landscape_desc wanted = {desc->count, desc->seed, desc->options, desc->progress, desc->user};
    const throng_result result = landscape_create(world, context, &wanted, error);
    if (result != THRONG_OK)
        return result;
    if (desc->to_sun)
        memcpy(world->light.to_sun, desc->to_sun, sizeof world->light.to_sun);
    *info = (demo_info){world->view, throng_scene_count(world->land), world->land, &world->options};
    return THRONG_OK;
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    (void)context;
    return landscape_draw(state, frame->camera);
}

const demo demo_landscape = {sizeof(landscape), create, draw, NULL};
