// Level 0 of a skinned model in a spread of poses, and other surfaces measured against it there.
#ifndef TRG_ASSETS_LEVELS_POSES_H
#define TRG_ASSETS_LEVELS_POSES_H

#include "assets/levels/landmarks.h"

enum {
    TRG_SHAPING_POSES = 6, // steer collapsing
    TRG_KEPT_POSES = 9,    // judge every candidate
    TRG_MAX_POSES = 64,    // judge the levels that are chosen
};

// Each pose has units of its own, in which level 0 again fills a box of size 1.
typedef struct trg_pose {
    const float *matrices;
    trg_model_box box;
    float scale; // from its units to the home pose's
    trg_surface surface;
    trg_reference reference;
    trg_landmarks landmarks;
} trg_pose;

// The home pose is not among them. A model without a skin has none.
typedef struct trg_poses {
    trg_model_box home_box;
    const trg_reference *home;
    trg_pose *items;
    uint32_t count;
    const float *further[TRG_MAX_POSES - TRG_KEPT_POSES];
    uint32_t further_count;
} trg_poses;

// `skin` is optional. `home` is the reference of level 0, whose box is `box`; it must outlive the poses.
bool trg_poses_create(trg_arena *arena, const throng_skin *skin, const trg_model_box *box,
                      const trg_reference *home, trg_poses *poses);

// Takes a point with this binding from the home pose's units to the pose's.
trg_warp trg_pose_map(const trg_poses *poses, const trg_pose *pose, const trg_surface *surface,
                      trg_binding binding);

// `points` gets the surface's, in the pose's units.
void trg_pose_points(const trg_poses *poses, const trg_pose *pose, const trg_surface *surface,
                     trg_v3 *points);

// Leaves each point the fewest joints with which no pose moves it farther than `tolerance` from where it was.
void trg_poses_trim(const trg_poses *poses, float tolerance, trg_surface *surface);

// Raises `error` to the distance and the change in coverage of the worst pose. `area_share` gets the area
// that the surface covers in all poses, over level 0's.
bool trg_poses_measure(trg_heap *heap, const trg_poses *poses, const trg_surface *surface, float *error,
                       float *area_share);

// Raises each surface's error in the same way for the further poses. A surface does best in the poses that it
// was fitted to, so these are often worse. `count` is at most THRONG_MAX_LEVELS.
bool trg_poses_confirm(trg_heap *heap, const trg_poses *poses, const trg_surface *const *surfaces,
                       float *errors, uint32_t count);

#endif
