#include "scene/shadow/shadows.h"

#include <math.h>
#include <string.h>

#include "scene/draw.h"

enum {
    DEFAULT_SIZE = 2048,
    LEAST_SIZE = 64,
};

throng_result throng_scene_set_shadows(throng_scene *scene, const throng_shadows *shadows) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    const throng_shadows wanted = shadows ? *shadows : (throng_shadows){0};
    const uint32_t most = throng_context_device(scene->context).max_texture_size / 2;
    if (wanted.cascades > THRONG_MAX_CASCADES)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "shadows have 1 to %d cascades, not %u",
                          THRONG_MAX_CASCADES, wanted.cascades);
    if (wanted.size && (wanted.size < LEAST_SIZE || wanted.size > most))
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "a cascade's size is %u; it must be from %d to %u", wanted.size, LEAST_SIZE, most);
    if (wanted.distance != 0 && !(wanted.distance >= 1e-6F && wanted.distance <= 1e12F))
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "the shadows' distance is %g; it must be from 1e-6 to 1e12", wanted.distance);
    scene->shadows.settings = wanted;
    return THRONG_OK;
}

throng_result throng_model_set_casting(throng_context *context, throng_model model, bool casts) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    found->casts_nothing = !casts;
    return THRONG_OK;
}

static void fit(const throng_scene *scene, const trg_view *view, trg_cascades *cascades) {
    const throng_shadows *given = &scene->shadows.settings;
    const throng_shadows settings = {given->cascades ? given->cascades : THRONG_MAX_CASCADES,
                                     given->size ? given->size : DEFAULT_SIZE,
                                     given->distance > 0 ? given->distance : 100};
    trg_cascades_fit(view, scene->light.to_sun, &settings, cascades);
}

static throng_result make_map(throng_context *context, trg_shadows *shadows, const trg_cascades *cascades) {
    if (shadows->map && shadows->drawn.width == cascades->width && shadows->drawn.height == cascades->height)
        return THRONG_OK;
    trg_texture *map;
    TRG_TRY(trg_depth_map_create(context, cascades->width, cascades->height, &map));
    trg_depth_map_release(context, shadows->map);
    shadows->map = map;
    return THRONG_OK;
}

static throng_result draw_cascades(throng_scene *scene, const trg_cascades *cascades) {
    throng_scene_options options = scene->options;
    options.lod_pixels *= TRG_SHADOW_ERROR_TEXELS;
    // Distance plays no part in a cascade's levels, so a fade would never end.
    options.fades_off = true;
    TRG_TRY(trg_depth_map_clear(scene->context, scene->shadows.map));
    for (uint32_t i = 0; i < cascades->count; i++) {
        TRG_TRY(trg_depth_map_use(scene->context, scene->shadows.map, cascades->viewports[i]));
        TRG_TRY(trg_draw_casters(scene, &cascades->views[i], &options, "shadows"));
    }
    return THRONG_OK;
}

static uint64_t this_frame(throng_context *context) {
    return trg_recording_stats(context)->frame + 1;
}

static throng_result draw_map(throng_scene *scene, const trg_cascades *cascades, bool asked) {
    trg_shadows *shadows = &scene->shadows;
    TRG_TRY(make_map(scene->context, shadows, cascades));
    memcpy(&shadows->drawn, cascades, sizeof *cascades);
    const throng_result result = draw_cascades(scene, cascades);
    trg_depth_map_leave(scene->context);
    shadows->frame = result == THRONG_OK ? this_frame(scene->context) : 0;
    shadows->asked = asked;
    return result;
}

static bool holds(const throng_scene *scene, const trg_cascades *cascades) {
    const trg_cascades *drawn = &scene->shadows.drawn;
    bool alike = scene->shadows.frame == this_frame(scene->context) && drawn->count == cascades->count &&
                 drawn->width == cascades->width;
    for (uint32_t i = 0; alike && i < cascades->count; i++)
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): trg_cascades_fit gives alike bytes
        alike = memcmp(&drawn->views[i], &cascades->views[i], sizeof(trg_view)) == 0;
    return alike;
}

throng_result trg_shadows_prepare(throng_scene *scene, const trg_view *view, uint32_t parts,
                                  trg_lighting *lighting) {
    trg_cascades cascades;
    fit(scene, view, &cascades);
    if (!holds(scene, &cascades) || (parts & THRONG_PART_OPAQUE && !scene->shadows.asked))
        TRG_TRY(draw_map(scene, &cascades, false));
    trg_shadow_constants *constants = &lighting->constants.shadows;
    *constants = cascades.constants;
    const float error = scene->options.lod_off ? 0 : scene->options.lod_pixels;
    const float pixel = 2 / (view->ndc_per_unit[1] * (float)lighting->target.viewport.height);
    for (uint32_t i = 0; i < cascades.count; i++) {
        // Half way through the cascade. Both errors are bounds that few points come near.
        const float in_picture = pixel * (view->orthographic ? 1 : constants->ends[i] / 2);
        constants->lengths[i][1] =
            error * hypotf(TRG_SHADOW_ERROR_TEXELS * constants->lengths[i][0], in_picture);
    }
    lighting->shadow_map = scene->shadows.map;
    lighting->shadowed = true;
    return THRONG_OK;
}

static void describe(const trg_cascades *cascades, throng_shadow_maps *maps) {
    const trg_shadow_constants *constants = &cascades->constants;
    *maps = (throng_shadow_maps){
        .width = cascades->width, .height = cascades->height, .cascade_count = cascades->count};
    memcpy(maps->origin, cascades->views[0].origin, sizeof maps->origin);
    for (uint32_t i = 0; i < cascades->count; i++) {
        throng_cascade *cascade = &maps->cascades[i];
        for (size_t row = 0; row < 3; row++)
            for (size_t column = 0; column < 4; column++)
                cascade->matrix[4 * column + row] =
                    constants->axes[row][column] * (row < 2 ? constants->places[i][row] : 1);
        cascade->matrix[12] = constants->places[i][2];
        cascade->matrix[13] = constants->places[i][3];
        cascade->matrix[15] = 1;
        cascade->end = constants->range[0] + constants->ends[i];
        cascade->texel = constants->lengths[i][0];
    }
}

static throng_result draw_asked(throng_scene *scene, const trg_view *view, void *user) {
    trg_cascades cascades;
    fit(scene, view, &cascades);
    TRG_TRY(draw_map(scene, &cascades, true));
    throng_shadow_maps *maps = user, found;
    if (!maps)
        return THRONG_OK;
    describe(&cascades, &found);
    TRG_TRY(trg_depth_map_publish(scene->context, scene->shadows.map, &found.texture));
    *maps = found;
    return THRONG_OK;
}

throng_result throng_scene_draw_shadows(throng_scene *scene, const throng_camera *camera,
                                        throng_shadow_maps *maps) {
    return trg_draw_with(scene, camera, draw_asked, maps);
}

static throng_result draw_depth(throng_scene *scene, const trg_view *view, void *user) {
    (void)user;
    return trg_draw_casters(scene, view, &scene->options, "depth");
}

throng_result throng_scene_draw_depth(throng_scene *scene, const throng_camera *camera) {
    return trg_draw_with(scene, camera, draw_depth, NULL);
}
