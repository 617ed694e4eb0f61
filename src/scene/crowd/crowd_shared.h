// What instances play, and what the vertex stage is told of it.
#ifndef TRG_SCENE_CROWD_SHARED_H
#define TRG_SCENE_CROWD_SHARED_H

#include "gpu/types_shared.h"

#define TRG_STANCE_THREADS 128U
#define TRG_TICKS_PER_SECOND 65536.0F

// A pose, or a loop's end, counts as reached this many seconds early, so that rounding delays no jump.
#define TRG_POSE_LEAD (2.0F / TRG_TICKS_PER_SECOND)

#define TRG_LEAST_PERIOD 1e-9F // seconds, for a clip without length

// A track is 1 plus a clip's number, or 0 for the rest pose, with this flag.
#define TRG_TRACK_CLIP 0xFFFU
#define TRG_TRACK_ONCE 0x8000U

// What an instance plays, and what it blends from. Zeroed, it is at rest.
TRG_STRUCT(trg_playing) {
    uint32_t since_low;  // ticks of the scene's time
    uint32_t since_high; // 16 more bits with the sign, above the model's index
    uint32_t tracks;     // the former above the present
    float blend_seconds;
    float phases[2]; // at that time; the present track's, then the former's
    float speeds[2];
};

// A stance is a uvec4, and zeros stand for the rest pose.
//   x, y: the first row of a pose of the present and of the former track, below a byte each of the joint
//   count z: a float, how far the present track is towards its next pose w: two 16-bit fractions, the same
//   for the former track and its share; 0 when it has none
#define TRG_STANCE_ROW 0xFFFFFFU
#define TRG_STANCE_BYTES 16U

// The timelines are words. First comes where each model's starts. That has the model's joint and clip counts,
// then these for each clip, and then a time for each pose.
#define TRG_TIMELINE_HEADER 2U
#define TRG_CLIP_FIRST_POSE 0U
#define TRG_CLIP_POSE_COUNT 1U
#define TRG_CLIP_RATE 2U // two words of 40 bits in all, then a power of two: together, turns for each second
#define TRG_CLIP_WORDS 5U

#endif
