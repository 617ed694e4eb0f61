// Render targets: where draws go, and how their pixels come back.
#ifndef THRONG_TARGET_H
#define THRONG_TARGET_H

#include <throng/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_target {
    uint64_t id;
} throng_target;

typedef struct throng_target_desc {
    uint32_t width, height; // 1 to throng_device_info.max_texture_size
    uint32_t samples;       // 1 (the default), or 4 for anti-aliasing
    bool data;              // scenes also leave an id and a depth in each pixel, to be read; 1 sample only
} throng_target_desc;

// 8-bit sRGB colour with alpha, and float depth. It starts transparent, with nothing in its depth.
throng_target throng_target_create(throng_context *context, const throng_target_desc *desc);

// The handle goes stale at once; frames and read-backs already recorded still complete.
throng_result throng_target_destroy(throng_context *context, throng_target target);

// Sends later clears and draws, in this frame and the next ones, to `viewport` of `target`. A NULL viewport
// is the whole target; any other must lie inside it.
throng_result throng_target_use(throng_context *context, throng_target target, const throng_rect *viewport);

// Fills the current viewport with a colour and empties its depth.
throng_result throng_clear(throng_context *context, throng_color color);

typedef struct throng_read_desc {
    void *pixels;     // receives RGBA, 8 bits each, top row first; must stay valid until delivery
    size_t size;      // bytes at `pixels`
    size_t row_bytes; // 0 when tightly packed
    // Optional; runs once all that was asked for is filled. It must not call Throng on this context.
    void (*done)(void *user, void *pixels);
    void *user;
    // Optional, from a target with `data`: a value for each pixel, tightly packed, top row first. With either
    // of them `pixels` may be NULL. They too must stay valid until delivery.
    uint32_t *ids;      // the instance's id; 0 where there is none
    float *depths;      // in world units; +infinity where there is no instance
    size_t value_count; // that each of the two has room for
} throng_read_desc;

// Asks for the target's pixels as they are at this point of the frame, in sRGB with straight alpha. It does
// not wait: a later throng_frame_end delivers them, at most `frames_in_flight` frames on, or throng_finish
// does. Reads arrive in the order asked. Destroying the context drops those still on their way.
throng_result throng_target_read(throng_context *context, throng_target target, const throng_read_desc *read);

#ifdef __cplusplus
}
#endif
#endif
