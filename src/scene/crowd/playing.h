// What an instance plays as time passes, on the CPU. stances.comp works out the same.
#ifndef TRG_SCENE_CROWD_PLAYING_H
#define TRG_SCENE_CROWD_PLAYING_H

#include <math.h>
#include <throng/animation.h>

#include "scene/crowd/crowd_shared.h"
#include "scene/crowd/skin.h"

typedef enum trg_track {
    TRG_PRESENT,
    TRG_FORMER,
} trg_track;

// What a clip's phases are shares of.
static inline double trg_clip_period(const trg_skin_clip *clip) {
    return fmaxf(clip->seconds, TRG_LEAST_PERIOD);
}

static inline uint32_t trg_track_word(const trg_playing *playing, trg_track track) {
    return playing->tracks >> 16 * track & UINT16_MAX;
}

// THRONG_REST_POSE when it has none.
static inline uint32_t trg_track_clip(const trg_playing *playing, trg_track track) {
    return (trg_track_word(playing, track) & TRG_TRACK_CLIP) - 1;
}

// `now` is in ticks, and `skin` is that of the model that plays. These two are from 0 to 1.
double trg_playing_phase(const trg_playing *playing, trg_track track, const trg_skin *skin, int64_t now);
double trg_playing_former_share(const trg_playing *playing, int64_t now);

// `animation` is checked, and its speed is taken as it is. Returns the track that is now the former.
trg_track trg_playing_start(trg_playing *playing, const trg_model *model, const throng_animation *animation,
                            int64_t now);

void trg_playing_set_speed(trg_playing *playing, const trg_model *model, float speed, int64_t now);

#endif
