// The calls that play clips. Each checks and reserves first, and after that cannot fail.
#include <string.h>

#include "scene/crowd/clips.h"
#include "scene/crowd/playing.h"
#include "scene/feed.h"
#include "scene/scene.h"

#define MAX_SECONDS 2e9 // what 48 bits of ticks hold
#define MAX_NUMBER 1e6F

throng_result throng_scene_set_time(throng_scene *scene, double seconds) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    if (!(fabs(seconds) <= MAX_SECONDS))
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "the time is %g s; it must be finite and at most 2e9 in size", seconds);
    scene->time = seconds;
    return THRONG_OK;
}

double throng_scene_time(const throng_scene *scene) {
    return scene ? scene->time : 0;
}

static throng_result check_number(float value, float least, const char *name, throng_error *error) {
    if (!(value >= least && value <= MAX_NUMBER))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s is %g, which is not from %g to %g", name, value,
                        least, MAX_NUMBER);
    return THRONG_OK;
}

static throng_result check_animation(const trg_model *model, const throng_animation *animation,
                                     throng_error *error) {
    TRG_TRY(trg_clip_check(model, animation->clip, error));
    TRG_TRY(check_number(animation->phase, -MAX_NUMBER, "the phase", error));
    TRG_TRY(check_number(animation->speed, -MAX_NUMBER, "the speed", error));
    return check_number(animation->blend_seconds, 0, "blend_seconds", error);
}

static throng_result report_element(throng_scene *scene, throng_error *error, size_t index, size_t count) {
    if (count > 1)
        trg_error_prefix(error, "element %zu", index);
    return trg_report(scene->context, error);
}

static void read_if_given(throng_array array, size_t index, void *word) {
    if (array.data)
        memcpy(word, trg_element(array, index, sizeof(uint32_t)), sizeof(uint32_t));
}

// With the speed that it really has.
static throng_animation animation_at(const throng_animations *all, size_t index) {
    throng_animation one = all->common;
    one.speed = one.speed == 0 ? 1 : one.speed;
    read_if_given(all->clips, index, &one.clip);
    read_if_given(all->phases, index, &one.phase);
    read_if_given(all->speeds, index, &one.speed);
    one.speed = one.paused ? 0 : one.speed;
    return one;
}

static throng_animations only(const throng_animation *animation) {
    return (throng_animations){1, animation ? *animation : (throng_animation){0}};
}

static trg_place place_at(const throng_scene *scene, throng_array handles, size_t index) {
    return trg_store_place(&scene->store, trg_instance_at(handles, index));
}

static const trg_model *model_at(const throng_scene *scene, trg_place place) {
    return trg_library_model(scene->library, place.page->slots[place.slot].model);
}

static trg_playing *edit(trg_place place) {
    trg_dirty_mark(&place.page->gpu_playing.dirty, place.slot);
    return &place.page->playing[place.slot];
}

throng_result throng_scene_play_many(throng_scene *scene, throng_array handles,
                                     const throng_animations *animations) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    if (!animations)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the animations are NULL");
    TRG_TRY(trg_check_handles(scene, handles, animations->count));
    for (size_t i = 0; i < animations->count; i++) {
        const throng_animation one = animation_at(animations, i);
        throng_error error;
        if (check_animation(model_at(scene, place_at(scene, handles, i)), &one, &error) != THRONG_OK)
            return report_element(scene, &error, i, animations->count);
    }
    for (size_t i = 0; i < animations->count; i++) {
        const trg_place place = place_at(scene, handles, i);
        if (!place.page->playing && model_at(scene, place)->skin &&
            !trg_page_open_extra(place.page, TRG_EXTRA_PLAYING))
            return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to animate instances");
    }
    const int64_t now = trg_scene_ticks(scene);
    for (size_t i = 0; i < animations->count; i++) {
        const trg_place place = place_at(scene, handles, i);
        const throng_animation one = animation_at(animations, i);
        if (model_at(scene, place)->skin)
            trg_playing_start(edit(place), model_at(scene, place), &one, now);
    }
    return THRONG_OK;
}

throng_result throng_scene_play(throng_scene *scene, throng_instance instance,
                                const throng_animation *animation) {
    const throng_animations one = only(animation);
    return throng_scene_play_many(scene, (throng_array){&instance, 0}, &one);
}

throng_result throng_scene_set_speed_many(throng_scene *scene, throng_array handles, size_t count,
                                          throng_array speeds) {
    TRG_TRY(trg_check_handles(scene, handles, count));
    if (count && !speeds.data)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the speeds are NULL");
    float speed = 0;
    for (size_t i = 0; i < count; i++) {
        throng_error error;
        read_if_given(speeds, i, &speed);
        if (check_number(speed, -MAX_NUMBER, "the speed", &error) != THRONG_OK)
            return report_element(scene, &error, i, count);
    }
    const int64_t now = trg_scene_ticks(scene);
    for (size_t i = 0; i < count; i++) {
        const trg_place place = place_at(scene, handles, i);
        read_if_given(speeds, i, &speed);
        if (place.page->playing)
            trg_playing_set_speed(edit(place), model_at(scene, place), speed, now);
    }
    return THRONG_OK;
}

throng_result throng_scene_set_speed(throng_scene *scene, throng_instance instance, float speed) {
    return throng_scene_set_speed_many(scene, (throng_array){&instance, 0}, 1, (throng_array){&speed, 0});
}

throng_result throng_scene_get_animation(throng_scene *scene, throng_instance instance,
                                         throng_animation *animation) {
    TRG_TRY(trg_check_handles(scene, (throng_array){&instance, 0}, 1));
    if (!animation)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the animation is NULL");
    const trg_place place = trg_store_place(&scene->store, instance);
    const trg_playing playing = place.page->playing ? place.page->playing[place.slot] : (trg_playing){0};
    const int64_t now = trg_scene_ticks(scene);
    *animation = (throng_animation){
        .clip = trg_track_clip(&playing, TRG_PRESENT),
        .phase = (float)trg_playing_phase(&playing, TRG_PRESENT, model_at(scene, place)->skin, now),
        .speed = playing.speeds[TRG_PRESENT],
        .paused = playing.speeds[TRG_PRESENT] == 0,
        .once = playing.tracks & TRG_TRACK_ONCE,
        .blend_seconds = (float)trg_playing_former_share(&playing, now) * playing.blend_seconds};
    return THRONG_OK;
}

throng_result throng_scene_play_feed(throng_scene *scene, throng_feed feed, const throng_animation *animation,
                                     float phase_step) {
    trg_feed *found;
    TRG_TRY(trg_feed_find(scene, feed, &found));
    const throng_animations given = only(animation);
    const throng_animation one = animation_at(&given, 0);
    throng_error error;
    if (check_animation(found->model, &one, &error) != THRONG_OK ||
        check_number(phase_step, -MAX_NUMBER, "phase_step", &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    trg_chorus *chorus = &found->chorus;
    const trg_track kept = trg_playing_start(&chorus->playing, found->model, &one, trg_scene_ticks(scene));
    chorus->steps[TRG_FORMER] = chorus->steps[kept];
    chorus->steps[TRG_PRESENT] = (uint32_t)llrint(ldexp(phase_step, 32));
    for (uint32_t i = 0; i < found->page_count; i++)
        found->pages[i].page.stances.current = false;
    return THRONG_OK;
}
