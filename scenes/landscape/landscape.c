#include "landscape.h"

#include <stdlib.h>

#include "base/error.h"
#include "failure.h"
#include "parts.h"

// Pixels of error. Foliage hides a little more than the default, and the water hides much more.
static const float land_pixels = 1.5f, reflection_pixels = 3;

static void report(const landscape_desc *desc, double done) {
    if (desc->progress)
        desc->progress(desc->user, done);
}

static throng_look lookout_view(const ground *land) {
    const float eye = ground_spot(land, LOOKOUT_X, LOOKOUT_Z).height + 4;
    return (throng_look){
        .eye = {LOOKOUT_X, eye, LOOKOUT_Z},
        .target = {LOOKOUT_X + 150, eye - 22, LOOKOUT_Z - 400},
        .fov_degrees = 48,
        .near_plane = 0.2f,
    };
}

static throng_result build(landscape *world, ground *land, const landscape_desc *desc, throng_error *error) {
    report(desc, 0);
    ground_generate(land, 100 * desc->seed);
    world->view = lookout_view(land);
    report(desc, 0.1);
    TRG_TRY(populate(world->land, land, desc->count ? desc->count : 1000000, error));
    report(desc, 0.6);
    TRG_TRY(terrain_add(world->land, land, error));
    report(desc, 0.9);
    return backdrop_add(world->backdrop, land->seed, &world->sky, error);
}

throng_result landscape_create(landscape *world, throng_context *context, const landscape_desc *desc,
                               throng_error *error) {
    *world = (landscape){.options = desc->options, .light = ground_light()};
    world->land = throng_scene_create(context, &desc->options);
    throng_scene_options unnumbered = desc->options;
    unnumbered.numbered = false;
    world->backdrop = throng_scene_create(context, &unnumbered);
    if (!world->land || !world->backdrop)
        return failure_of_context(context, error);
    ground *land = calloc(1, sizeof *land);
    if (!land)
        return failure_out_of_memory(error);
    throng_error unheard;
    const throng_result result = build(world, land, desc, error ? error : &unheard);
    free(land);
    return result;
}

static throng_result draw_land(const landscape *world, const throng_camera *camera, float lod_pixels) {
    throng_scene_options options = world->options;
    options.lod_pixels = lod_pixels;
    TRG_TRY(throng_scene_set_options(world->land, &options));
    return throng_scene_draw(world->land, camera);
}

throng_result landscape_draw(const landscape *world, const throng_camera *camera) {
    throng_camera mirrored = *camera;
    mirrored.origin[1] = -camera->origin[1];
    for (int row = 0; row < 3; row++)
        mirrored.view[4 + row] = -camera->view[4 + row];

    TRG_TRY(throng_scene_set_light(world->land, &world->light));
    TRG_TRY(draw_land(world, camera, land_pixels));
    TRG_TRY(draw_land(world, &mirrored, reflection_pixels));
    return backdrop_draw(world->backdrop, world->sky, camera);
}
