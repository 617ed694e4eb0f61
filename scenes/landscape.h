// A generated valley with a lake, a village, forests and meadows. Units are metres, and the lake is at y = 0.
#ifndef SCENES_LANDSCAPE_H
#define SCENES_LANDSCAPE_H

#include <throng/scene.h>

typedef struct landscape_desc {
    uint32_t count; // trees, bushes, rocks, grass and flowers; default one million
    uint32_t seed;
    throng_scene_options options;
    void (*progress)(void *user, double done); // optional; hears 0 to 1
    void *user;
} landscape_desc;

// All of it belongs to the context.
typedef struct landscape {
    throng_scene *land;
    throng_scene *backdrop; // sky and water, without fog
    throng_instance sky;
    throng_scene_options options;
    throng_light light; // the land's
    throng_look view;   // over the lake; the caller sets the aspect
} landscape;

// `error` may be NULL.
throng_result landscape_create(landscape *world, throng_context *context, const landscape_desc *desc,
                               throng_error *error);

// Draws the land twice: as it is, and mirrored in the lake. The camera comes from throng_camera_look.
throng_result landscape_draw(const landscape *world, const throng_camera *camera);

#endif
