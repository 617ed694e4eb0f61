#include "landscape.h"

#include "base/error.h"
#include "demo.h"

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    landscape *world = state;
    const landscape_desc wanted = {desc->count, desc->seed, desc->options, desc->progress, desc->user};
    TRG_TRY(landscape_create(world, context, &wanted, error));
    world->light = demo_light(desc, world->light);
    *info = (demo_info){world->view, throng_scene_count(world->land), world->land, &world->options};
    return THRONG_OK;
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    (void)context;
    return landscape_draw(state, frame->camera);
}

const demo demo_landscape = {sizeof(landscape), create, draw, NULL};
