// The steps that all ways of drawing a scene share.
#ifndef TRG_SCENE_DRAW_H
#define TRG_SCENE_DRAW_H

#include "scene/shade/shade.h"

// Checks the camera, uploads what has changed and runs `draw`, with the time counted in the frame's
// statistics.
throng_result trg_draw_with(throng_scene *scene, const throng_camera *camera,
                            throng_result (*draw)(throng_scene *scene, const trg_view *view, void *user),
                            void *user);

// From within such a `draw`: the depth of all that casts, into the current viewport, as one pass.
throng_result trg_draw_casters(throng_scene *scene, const trg_view *view, const throng_scene_options *options,
                               const char *pass);

#endif
