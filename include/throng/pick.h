// Picking: which instances show at a pixel, or in a rectangle. Asking never waits for the GPU.
#ifndef THRONG_PICK_H
#define THRONG_PICK_H

#include <throng/feed.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_PICKS = 1024, // asked of one scene and not yet collected
};

// Asks which instance is at the centre of a pixel of the current viewport, counted from its top left, at this
// point of the frame and in nearly full detail. Outside the viewport nothing is found. Only this scene's
// instances hide one another.
throng_result throng_scene_pick(throng_scene *scene, const throng_camera *camera, int32_t x, int32_t y);

// The same for every instance that throng_scene_draw would show in some pixel of `area`, at its levels.
throng_result throng_scene_pick_area(throng_scene *scene, const throng_camera *camera, throng_rect area);

typedef struct throng_picked {
    throng_instance instance; // null for one of a feed's
    throng_feed feed;         // null for the others
    uint32_t index;           // in the feed
    uint32_t id;              // the one that you gave it, or 0
    int32_t x, y;             // the pixel at which it is nearest
    float depth;              // there: world units from the eye, along the line of sight
    float position[3];        // there: on its surface, in the world
} throng_picked;

typedef struct throng_pick {
    throng_result result; // THRONG_ERROR_OUT_OF_MEMORY, with no instances, if there was no room for them
    throng_rect area;     // as asked; 1 by 1 for a pixel
    size_t count;
    // Each instance once, in the order met row by row. Valid until the scene's next throng_scene_next_pick,
    // or its end.
    const throng_picked *picked;
} throng_pick;

// Collects the answer to the oldest question, or returns false while there is none. It is ready at most
// `frames_in_flight` frames after the asking, or after throng_finish. Instances and feeds that were removed
// meanwhile are left out, so every handle in it is valid. Destroying the scene drops what was not collected.
bool throng_scene_next_pick(throng_scene *scene, throng_pick *pick);

#ifdef __cplusplus
}
#endif
#endif
