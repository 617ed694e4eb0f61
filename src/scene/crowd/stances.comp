#version 450
#extension GL_GOOGLE_include_directive : require
// Works out a stance for each slot of a page: from what it plays, or with TRG_GIVEN from a clip and a phase.
#include "driver/bindings.glsl"
#include "scene/crowd/crowd_shared.h"
#include "scene/crowd/wide.glsl"

layout(local_size_x = TRG_STANCE_THREADS) in;

TRG_CONSTANTS(0) Job {
    uvec2 now;   // ticks
    uvec2 steps; // by track: what each index adds to the phase, in 2^32 parts of a turn
    uint count, first_index;
    uint records_each; // 0 when all slots play the first record
    uint given_model;
};
TRG_STORAGE(0) writeonly buffer Stances {
    uvec4 stances[];
};
TRG_STORAGE(1) readonly buffer Source {
#ifdef TRG_GIVEN
    uvec2 given[];
#else
    trg_playing records[];
#endif
};
TRG_STORAGE(2) readonly buffer Timelines {
    uint timelines[];
};

struct Clip {
    uint words, times; // where they start in the timelines
    uint first_pose, pose_count;
};

// It has no poses when the model cannot play it.
Clip clip_of(uint timeline, uint number) {
    uint clip_count = timelines[timeline + 1u], clips = timeline + TRG_TIMELINE_HEADER;
    if (number >= clip_count)
        return Clip(0u, 0u, 0u, 0u);
    uint words = clips + number * TRG_CLIP_WORDS, first_pose = timelines[words + TRG_CLIP_FIRST_POSE];
    return Clip(words, clips + clip_count * TRG_CLIP_WORDS + first_pose, first_pose,
                timelines[words + TRG_CLIP_POSE_COUNT]);
}

float time_of(Clip clip, uint pose) {
    return uintBitsToFloat(timelines[clip.times + pose]);
}

struct Moment {
    uint pose;
    float onward;
};

Moment moment_at(Clip clip, float phase) {
    uint last = clip.pose_count - 1u, pose = 0u;
    float time = phase * time_of(clip, last);
    for (uint high = last; pose < high;) {
        uint middle = (pose + high + 1u) / 2u;
        if (time_of(clip, middle) <= time + TRG_POSE_LEAD)
            pose = middle;
        else
            high = middle - 1u;
    }
    float start = time_of(clip, pose), end = time_of(clip, min(pose + 1u, last));
    return Moment(clip.first_pose + pose, end > start ? clamp((time - start) / (end - start), 0.0, 1.0) : 0.0);
}

uvec4 stance_of(uint timeline, Moment present, Moment former, float former_share) {
    uint joints = timelines[timeline], blend = packUnorm2x16(vec2(former.onward, former_share));
    return uvec4(3u * joints * uvec2(present.pose, former.pose) | uvec2(joints, joints >> 8) << 24,
                 floatBitsToUint(present.onward), blend >> 16 != 0u ? blend : 0u);
}

const Moment AT_REST = Moment(0u, 0.0);

#ifdef TRG_GIVEN
uvec4 resolve(uint slot) {
    uint timeline = timelines[given_model], bits = given[slot].y;
    Clip clip = clip_of(timeline, given[slot].x);
    if (clip.pose_count == 0u)
        return uvec4(0u);
    // Compared as bits, since drivers may assume that no float is NaN.
    float phase = uintBitsToFloat((bits & 0x7FFFFFFFu) <= floatBitsToUint(1e15) ? bits : 0u);
    return stance_of(timeline, moment_at(clip, phase == 1.0 ? 1.0 : fract(phase)), AT_REST, 0.0);
}
#else
// In 2^32 parts of a turn. Whole turns overflow and vanish, so that days of them cost no precision.
uint turned(Clip clip, float speed, uvec2 ticks) {
    uint bits = floatBitsToUint(speed), at = clip.words + TRG_CLIP_RATE;
    uvec2 rate = wide_multiply(uvec2(timelines[at], timelines[at + 1u]), uvec2(bits & 0x7FFFFFu | 0x800000u, 0u));
    // The speed's own power of two is biased by 150; a turn is 2^64, and a second 2^16 ticks.
    rate = wide_scale(rate, int(timelines[at + 2u]) + int(bits >> 23 & 255u) - 150 + 64 - 16);
    return wide_multiply(speed < 0.0 ? wide_subtract(uvec2(0u), rate) : rate, ticks).y;
}

float phase_of(uint parts) {
    return float(parts >> 8) / 16777216.0;
}

Moment follow(uint timeline, uint track, float phase, float speed, uvec2 ticks, uint lead) {
    Clip clip = clip_of(timeline, (track & TRG_TRACK_CLIP) - 1u);
    if (clip.pose_count == 0u)
        return AT_REST;
    float period = max(time_of(clip, clip.pose_count - 1u), TRG_LEAST_PERIOD);
    if ((track & TRG_TRACK_ONCE) == 0u) {
        phase = phase_of((uint(phase * 16777216.0) << 8) + lead + turned(clip, speed, ticks));
        return moment_at(clip, (1.0 - phase) * period <= TRG_POSE_LEAD ? 0.0 : phase);
    }
    float turns = wide_to_float(ticks) / TRG_TICKS_PER_SECOND * speed / period;
    return moment_at(clip, clamp(phase + phase_of(lead) + turns, 0.0, 1.0));
}

uvec4 resolve(uint slot) {
    trg_playing playing = records[slot * records_each];
    if (playing.tracks == 0u)
        return uvec4(0u);
    uint timeline = timelines[playing.since_high & 0xFFFFu];
    uvec2 ticks = wide_subtract(now, uvec2(playing.since_low, int(playing.since_high) >> 16));
    uvec2 leads = steps * (first_index + slot);
    Moment present = follow(timeline, playing.tracks, playing.phases[0], playing.speeds[0], ticks, leads.x);
    float blend_ticks = playing.blend_seconds * TRG_TICKS_PER_SECOND;
    if (blend_ticks == 0.0 || wide_to_float(ticks) >= blend_ticks)
        return stance_of(timeline, present, AT_REST, 0.0);
    Moment former = follow(timeline, playing.tracks >> 16, playing.phases[1], playing.speeds[1], ticks, leads.y);
    return stance_of(timeline, present, former, 1.0 - wide_to_float(ticks) / blend_ticks);
}
#endif

void main() {
    uint slot = trg_group_index() * TRG_STANCE_THREADS + gl_LocalInvocationIndex;
    if (slot < count)
        stances[slot] = resolve(slot);
}
