// Crowds: each instance of a model with a skin plays its own clip, on the GPU.
#ifndef THRONG_ANIMATION_H
#define THRONG_ANIMATION_H

#include <throng/feed.h>

#ifdef __cplusplus
extern "C" {
#endif

// Clips count from 0, in the order of throng_skin.clips. This stands for none.
#define THRONG_REST_POSE UINT32_MAX

// Finds the first clip of that name. An unknown name is THRONG_ERROR_ARGUMENT, with a list of the model's
// clips; a clip with a refusal is THRONG_ERROR_UNSUPPORTED, with its reason.
throng_result throng_model_find_clip(throng_context *context, throng_model model, const char *name,
                                     uint32_t *clip);

// The strings last as long as the model.
typedef struct throng_clip_info {
    const char *name;    // empty when it has none
    float seconds;       // its length
    const char *refusal; // why it cannot be played; NULL when it can
} throng_clip_info;

// `clip` is below throng_model_info.clip_count.
throng_result throng_model_get_clip(throng_context *context, throng_model model, uint32_t clip,
                                    throng_clip_info *info);

// The box, in the model's own space, around level 0 in every pose of one clip, or in THRONG_REST_POSE. Each
// call poses the model on the CPU, so keep the result. A long clip of a large mesh may get a looser box.
throng_result throng_model_clip_bounds(throng_context *context, throng_model model, uint32_t clip,
                                       float min[3], float max[3]);

// The moment that later draws show, and that later calls to play start from: seconds, at most 2e9 in size,
// and 0 at first. It may run backward or jump, and counts in steps of 1/65,536 s however large it is.
throng_result throng_scene_set_time(throng_scene *scene, double seconds);
double throng_scene_time(const throng_scene *scene);

// Zeroed, it loops the first clip from its start. Each number is at most 1e6 in size.
typedef struct throng_animation {
    uint32_t clip; // or THRONG_REST_POSE
    float phase;   // where it is now, as a share of its length: 0 to 1, and a loop wraps other values
    float speed;   // default 1; negative plays backward
    bool paused;   // the speed is 0
    bool once;     // stop at the end; backward, a phase of 0 then stands for 1
    // The time, from 0, to change over from what was playing, which plays on meanwhile. If that was itself a
    // blend, the clip with the larger share stays.
    float blend_seconds;
} throng_animation;

// Starts a clip at the scene's time; until then an instance shows the rest pose. NULL is a zeroed animation.
throng_result throng_scene_play(throng_scene *scene, throng_instance instance,
                                const throng_animation *animation);

// Many instances' animations. Each array is optional, and takes the place of that value in `common`.
typedef struct throng_animations {
    size_t count;
    throng_animation common;
    throng_array clips;  // 1 uint32_t
    throng_array phases; // 1 float
    throng_array speeds; // 1 float, taken as it is, 0 too
} throng_animations;

// All or nothing, like the other bulk calls. The instances may be of different models.
throng_result throng_scene_play_many(throng_scene *scene, throng_array handles,
                                     const throng_animations *animations);

// Goes on from the present pose at another speed; 0 pauses. A blend under way keeps its own pace.
throng_result throng_scene_set_speed(throng_scene *scene, throng_instance instance, float speed);
// `speeds` holds 1 float each.
throng_result throng_scene_set_speed_many(throng_scene *scene, throng_array handles, size_t count,
                                          throng_array speeds);

// What the instance plays, with its phase at the scene's time and what is left of its blend.
throng_result throng_scene_get_animation(throng_scene *scene, throng_instance instance,
                                         throng_animation *animation);

// As throng_scene_play, for a whole feed. Each instance's phase is `phase_step` ahead of the one before it,
// less whole turns: 0.618 scatters them evenly. It lasts until the feed gets another model.
throng_result throng_scene_play_feed(throng_scene *scene, throng_feed feed, const throng_animation *animation,
                                     float phase_step);

#ifdef __cplusplus
}
#endif
#endif
