// A wall over the whole viewport, with the shading of layers.glsl.
#ifndef TEST_HOST_WALL_H
#define TEST_HOST_WALL_H

#include "scene/rig.h"

THRONG_DECLARE_SHADING(layers);

static inline void draw_wall(throng_context *context, throng_color ground) {
    const test_rig rig = {context, .width = 1, .height = 1};
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    assert_ok(throng_model_set_shading(context, model,
                                       throng_shading_create(context, &(throng_shading_desc){&layers})));
    throng_scene *scene = throng_scene_create(context, NULL);
    throng_scene_add(scene, model, &(throng_transform){{0.5F, 0.5F}});
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_ok(throng_clear(context, ground));
    assert_ok(throng_scene_draw(scene, &camera));
}

#endif
