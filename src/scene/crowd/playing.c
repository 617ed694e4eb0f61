#include "scene/crowd/playing.h"

#include "scene/library.h"

static double seconds_played(const trg_playing *playing, int64_t now) {
    const int64_t since = (int16_t)(playing->since_high >> 16) * ((int64_t)1 << 32) + playing->since_low;
    return (double)(now - since) / TRG_TICKS_PER_SECOND;
}

static double turns_played(const trg_playing *playing, trg_track track, const trg_skin *skin, int64_t now) {
    const trg_skin_clip *clip = &skin->clips[trg_track_clip(playing, track)];
    return seconds_played(playing, now) * playing->speeds[track] / trg_clip_period(clip);
}

static double settle(double phase, bool once) {
    return once ? fmin(fmax(phase, 0), 1) : phase - floor(phase);
}

static bool is_once(const trg_playing *playing, trg_track track) {
    return trg_track_word(playing, track) & TRG_TRACK_ONCE;
}

double trg_playing_phase(const trg_playing *playing, trg_track track, const trg_skin *skin, int64_t now) {
    if (trg_track_clip(playing, track) == THRONG_REST_POSE)
        return 0;
    const bool once = is_once(playing, track);
    const double phase = settle(playing->phases[track] + turns_played(playing, track, skin, now), once);
    const double period = trg_clip_period(&skin->clips[trg_track_clip(playing, track)]);
    return !once && (1 - phase) * period <= TRG_POSE_LEAD ? 0 : phase;
}

double trg_playing_former_share(const trg_playing *playing, int64_t now) {
    return playing->blend_seconds > 0
               ? settle(1 - seconds_played(playing, now) / playing->blend_seconds, true)
               : 0;
}

static trg_playing starting_at(int64_t now, const trg_model *model) {
    return (trg_playing){(uint32_t)now, (uint32_t)((uint64_t)now >> 32) << 16 | trg_model_index(model)};
}

trg_track trg_playing_start(trg_playing *playing, const trg_model *model, const throng_animation *animation,
                            int64_t now) {
    trg_playing started = starting_at(now, model);
    const bool once = animation->once, from_end = once && animation->speed < 0 && animation->phase == 0;
    started.tracks = (animation->clip + 1) | (once ? TRG_TRACK_ONCE : 0);
    started.phases[TRG_PRESENT] = from_end ? 1 : (float)settle(animation->phase, once);
    started.speeds[TRG_PRESENT] = animation->speed;
    trg_track kept = TRG_PRESENT;
    if (animation->blend_seconds * TRG_TICKS_PER_SECOND >= 1) {
        kept = trg_playing_former_share(playing, now) > 0.5 ? TRG_FORMER : TRG_PRESENT;
        started.tracks |= trg_track_word(playing, kept) << 16;
        started.blend_seconds = animation->blend_seconds;
        started.phases[TRG_FORMER] = (float)trg_playing_phase(playing, kept, model->skin, now);
        started.speeds[TRG_FORMER] = playing->speeds[kept];
    }
    *playing = started;
    return kept;
}

void trg_playing_set_speed(trg_playing *playing, const trg_model *model, float speed, int64_t now) {
    if (trg_track_clip(playing, TRG_PRESENT) == THRONG_REST_POSE)
        return;
    const double phase = trg_playing_phase(playing, TRG_PRESENT, model->skin, now);
    // A blend counts from the same start as the clips, which therefore stays while one is under way.
    if (trg_playing_former_share(playing, now) == 0) {
        const uint32_t present = trg_track_word(playing, TRG_PRESENT);
        *playing = starting_at(now, model);
        playing->tracks = present;
    }
    playing->speeds[TRG_PRESENT] = speed;
    const double start = phase - turns_played(playing, TRG_PRESENT, model->skin, now);
    playing->phases[TRG_PRESENT] = (float)(is_once(playing, TRG_PRESENT) ? start : start - floor(start));
}
