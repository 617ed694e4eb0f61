// Small models of every kind, and the length of a run.
#ifndef TEST_STRENGTH_PROPS_H
#define TEST_STRENGTH_PROPS_H

#include <throng/throng.h>

#include "base/compiler.h"
#include "scene/rig.h"

// The number in an environment variable, for runs longer than usual.
static inline uint32_t setting(const char *name, uint32_t usual) {
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : usual;
}

// A gem, then half of it, then an impostor that is a green square from every side.
static inline throng_model prop_with_levels(throng_context *context) {
    throng_color color[8 * 8], surface[8 * 8];
    for (size_t i = 0; i < TRG_COUNT(color); i++) {
        color[i] = (throng_color){20, 200, 40, 255};
        surface[i] = (throng_color){128, 128, 255, 128};
    }
    throng_mesh meshes[2] = {rig_gem(), rig_gem()};
    meshes[1].index_count /= 2;
    const throng_level levels[] = {{&meshes[0], 1}, {&meshes[1], 1, .error = 0.2F}};
    const throng_impostor impostor = {
        2, 4, (const uint8_t *)color, (const uint8_t *)surface, .radius = 1, .error = 0.5F, .occlusion = 1};
    return throng_model_create(context, &(throng_model_desc){levels, 2, .impostor = &impostor});
}

// A gem whose one clip carries it a unit along x in a second.
static inline throng_model prop_with_skin(throng_context *context) {
    const float times[] = {0, 1};
    const float poses[2][16] = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                {[0] = 1, [5] = 1, [10] = 1, [12] = 1, [15] = 1}};
    const throng_mesh mesh = rig_gem();
    const throng_skin skin = {1, .clips = &(throng_clip){"slide", 2, times, poses[0]}, .clip_count = 1};
    return throng_model_create(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, .skin = &skin});
}

// A square that is half transparent when it blends. `texture` may be null.
static inline throng_model prop_square(throng_context *context, throng_alpha_mode mode,
                                       throng_texture texture) {
    const throng_mesh mesh = rig_square();
    throng_material material = throng_material_default();
    material.alpha_mode = mode;
    material.base_color[3] = mode == THRONG_ALPHA_BLEND ? 0.5F : 1;
    material.maps[THRONG_MAP_BASE_COLOR].texture = texture;
    return throng_model_create(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, &material, 1});
}

#endif
