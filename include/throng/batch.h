// Instanced batches: the low-level draw, of your own data with your own shader or a built-in one. Nothing is
// culled or sorted. See docs/batches.md.
#ifndef THRONG_BATCH_H
#define THRONG_BATCH_H

#include <throng/buffer.h>
#include <throng/camera.h>
#include <throng/shader.h>
#include <throng/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_STREAMS = 8,
    THRONG_MAX_LOCATIONS = 16, // of a shader's attributes; a matrix takes one for each column
    THRONG_MAX_BATCH_TEXTURES = 8,
};

// A shader, the layout of its data, and how it meets the target. It holds no data.
typedef struct throng_batch {
    uint64_t id;
} throng_batch;

typedef enum throng_value_type {
    // Shaders read these as floats.
    THRONG_VALUE_FLOAT = 0,
    THRONG_VALUE_HALF,
    THRONG_VALUE_UNORM8, // 0 to 1
    THRONG_VALUE_SNORM8, // -1 to 1
    THRONG_VALUE_UNORM16,
    THRONG_VALUE_SNORM16,
    // Shaders read these as `uint` or `int`.
    THRONG_VALUE_UINT8,
    THRONG_VALUE_INT8,
    THRONG_VALUE_UINT16,
    THRONG_VALUE_INT16,
    THRONG_VALUE_UINT32,
    THRONG_VALUE_INT32,
} throng_value_type;

typedef struct throng_batch_attribute {
    const char *name; // of the vertex shader's input; in HLSL its semantic, such as "TEXCOORD1"
    throng_value_type type;
    // As many as the shader reads, such as 3 for a vec3 and 16 for a mat4. Values of 8 or 16 bits cannot come
    // in threes, so a vec3 also takes 4.
    uint32_t count;
    uint32_t offset; // bytes into the stream's element; a multiple of 4, or of its size if that is less
    uint32_t stream;
    // A mat4 whose translation is at 3, 7 and 11, not 12, 13 and 14. A `count` of 12 leaves out its last row.
    bool transposed;
} throng_batch_attribute;

typedef enum throng_stream_kind {
    THRONG_STREAM_VERTICES = 0, // attributes, an element for each vertex
    THRONG_STREAM_INSTANCES,    // attributes, an element for each instance
    THRONG_STREAM_ARRAY,        // an element for each instance; the first such stream is THRONG_ARRAY 0
} throng_stream_kind;

typedef struct throng_stream_layout {
    uint32_t stride; // bytes in an element: a multiple of 4, to 2,048, or 65,536 in an array; 0 when unused
    throng_stream_kind kind;
    uint32_t step; // instances that share an element; default 1
} throng_stream_layout;

typedef struct throng_batch_desc {
    // Default: an unlit one. It reads `position`, and any of `uv`, `vertex_color`, `transform` (default:
    // identity), `color` (white) and `uv_rect` (left, top, right and bottom of the whole texture).
    const throng_batch_shader *shader;
    throng_stream_layout streams[THRONG_MAX_STREAMS];
    const throng_batch_attribute *attributes; // read during the call
    uint32_t attribute_count;
    bool blend;         // over what is there, in the order given, and without writing depth
    float alpha_cutoff; // 0 to 1: the built-in shader leaves out pixels with less alpha
    bool cull_back;     // leaves out triangles that are clockwise after their transform, in right-handed axes
    bool no_depth_test, no_depth_write;
} throng_batch_desc;

// Checks the layout against the shader. The context frees the batches that are left.
throng_batch throng_batch_create(throng_context *context, const throng_batch_desc *desc);

// The handle goes stale at once; frames already recorded still complete.
throng_result throng_batch_destroy(throng_context *context, throng_batch batch);

// Set `data` or `buffer`.
typedef struct throng_source {
    const void *data; // this frame's data, copied during the call
    throng_buffer buffer;
    // Bytes into `buffer`: a multiple of 4; for indices, of their size; for an array, of its stride or of
    // 256.
    size_t offset;
} throng_source;

typedef struct throng_draw {
    // NULL: x and y run from -1 to 1, rightward and upward, and z from 1 (near) to -1 (far).
    const throng_camera *camera;
    uint32_t vertex_count;
    uint32_t instance_count; // 1 for a plain draw, 0 to draw nothing; below 2^31
    throng_source streams[THRONG_MAX_STREAMS];
    // Three for each triangle, each below `vertex_count`; those in a buffer are not checked, and a larger one
    // can lose the device. Without them, every three vertices are a triangle.
    throng_source indices;
    uint32_t index_count;
    bool short_indices;   // 16 bits each, not 32, for at most 65,535 vertices
    const void *uniforms; // the shader's THRONG_UNIFORMS block, laid out as std140; copied
    size_t uniform_bytes;
    throng_texture textures[THRONG_MAX_BATCH_TEXTURES]; // default: white
    throng_sampler samplers[THRONG_MAX_BATCH_TEXTURES];
} throng_draw;

// Draws into the current viewport. A stream with no source takes its reservation, which ends it.
throng_result throng_batch_draw(throng_context *context, throng_batch batch, const throng_draw *draw);

// Memory for `count` elements (above 0) of a stream, to be written in place and never read. It is aligned to
// 16 bytes. The draw that commits it may use fewer. It lasts until that draw, the stream's next reservation,
// or the end of the frame or of the batch. Returns NULL on failure.
void *throng_batch_reserve(throng_context *context, throng_batch batch, uint32_t stream, uint32_t count);

#ifdef __cplusplus
}
#endif
#endif
