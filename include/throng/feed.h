// Feeds: instances of a scene whose transforms a compute shader writes, and the CPU never sees.
#ifndef THRONG_FEED_H
#define THRONG_FEED_H

#include <throng/buffer.h>
#include <throng/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_feed {
    uint64_t id;
} throng_feed;

// Elements in a buffer, which may be the host's. Both numbers are bytes, and multiples of 4.
typedef struct throng_buffer_array {
    throng_buffer buffer; // null when the array is absent
    size_t offset;
    size_t stride; // 0 when tightly packed; at most 65,536
} throng_buffer_array;

typedef struct throng_feed_desc {
    throng_model model;
    uint32_t count;
    // 16 floats, as GLSL stores a mat4; the last row is taken to be 0, 0, 0, 1. An instance is not drawn
    // while its matrix is all zeros, or has an entry that is NaN or larger than 1e15.
    throng_buffer_array matrices;
    bool rows;                      // each matrix is instead its top three rows: 12 floats
    throng_buffer_array colors;     // throng_color, as packUnorm4x8 makes it; absent: white
    throng_buffer_array attributes; // the scene's `attribute_bytes`; absent: zeros
    throng_buffer_array ids;        // uint32_t; absent: 0
    // For a model with a skin: a uint32_t clip, then a float phase from 0 to 1, shown whatever the time.
    // Other phases wrap, and a clip that cannot be played is the rest pose. Absent: see
    // throng_scene_play_feed.
    throng_buffer_array poses;
} throng_feed_desc;

// Each draw of the scene reads the buffers as they are at that point of the frame, and fails if one was
// destroyed. These instances are culled on the GPU even under THRONG_CULL_CPU, and throng_scene_bounds leaves
// them out.
throng_feed throng_scene_add_feed(throng_scene *scene, const throng_feed_desc *desc);

// Costs nothing while the model and the count stay the same, so buffers can take turns from frame to frame.
throng_result throng_scene_set_feed(throng_scene *scene, throng_feed feed, const throng_feed_desc *desc);
throng_result throng_scene_remove_feed(throng_scene *scene, throng_feed feed);

#ifdef __cplusplus
}
#endif
#endif
