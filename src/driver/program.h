// Shader programs and draw state, described the same way for every driver.
#ifndef TRG_DRIVER_PROGRAM_H
#define TRG_DRIVER_PROGRAM_H

#include <throng/batch.h>
#include <throng/canvas.h>

// The binding macros in driver/bindings.glsl follow these.
enum {
    TRG_MAX_CONSTANTS = 4,
    TRG_MAX_STORAGE = 8,
    TRG_MAX_TEXTURES = 13,
    TRG_MAX_STREAMS = 8,
    TRG_MAX_ATTRIBUTES = 16,
};

typedef enum trg_buffer_use {
    TRG_USE_VERTEX = 1,
    TRG_USE_INDEX = 2,
    TRG_USE_CONSTANT = 4,
    TRG_USE_STORAGE = 8,
    TRG_USE_INDIRECT = 16,
} trg_buffer_use;

// 1 to 4 values of a throng_value_type. Only values of 32 bits come in threes.
#define TRG_ATTRIBUTE_FORMAT(type, count) (4 * (type) + (count))

typedef enum trg_attribute_format {
    TRG_ATTRIBUTE_NONE = 0,
    TRG_ATTRIBUTE_FLOAT2 = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_FLOAT, 2),
    TRG_ATTRIBUTE_FLOAT3 = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_FLOAT, 3),
    TRG_ATTRIBUTE_FLOAT4 = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_FLOAT, 4),
    TRG_ATTRIBUTE_SNORM16X4 = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_SNORM16, 4),
    TRG_ATTRIBUTE_UNORM16X4 = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_UNORM16, 4),
    TRG_ATTRIBUTE_UINT16X4 = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_UINT16, 4),
    TRG_ATTRIBUTE_UINT = TRG_ATTRIBUTE_FORMAT(THRONG_VALUE_UINT32, 1),
} trg_attribute_format;

static inline throng_value_type trg_attribute_type(trg_attribute_format format) {
    return (throng_value_type)((format - 1) / 4);
}

static inline uint32_t trg_attribute_count(trg_attribute_format format) {
    return ((uint32_t)format - 1) % 4 + 1;
}

typedef struct trg_attribute {
    trg_attribute_format format;
    uint32_t stream, offset;
    uint32_t semantic_index;
    const char *semantic; // in a user's HLSL; NULL means TEXCOORD, with the location as its index
} trg_attribute;

typedef struct trg_stream_layout {
    uint32_t stride; // 0 when the stream is unused
    bool per_instance;
} trg_stream_layout;

// Lasts as long as the context: pipelines are cached by its address.
typedef struct trg_program {
    const char *name;
    const throng_shader_stage *vertex, *fragment; // both, or
    const throng_shader_stage *compute;
    uint32_t constant_count, storage_count, texture_count; // bindings used, from 0 up
    uint32_t storage_written;                     // a bit for each storage binding written; compute only
    trg_attribute attributes[TRG_MAX_ATTRIBUTES]; // by location
    trg_stream_layout streams[TRG_MAX_STREAMS];
    // Outputs written, 0 meaning 1; a target's further attachments are left alone. A target's data takes the
    // second if that is a uvec2.
    uint32_t output_count;
} trg_program;

// Clip-space y points up and depth runs from 1 (near) to 0 (far). The depth test passes nearer or equal.
typedef struct trg_draw_state {
    bool clockwise; // front faces are those that look clockwise in the picture
    bool cull_back;
    bool depth_test, depth_write;
    bool blend;         // what the shader writes is premultiplied
    uint8_t blend_mode; // throng_blend
    bool stored_values; // on a target of our own: write and blend sRGB values as they are, not linear ones
    bool color_off;     // changes depth alone, as every draw into a target without colour does
} trg_draw_state;

// As all three graphics APIs read it from an indirect buffer. They disagree on whether the built-in indices
// count from its first vertex, base vertex and first instance, so those are 0 where a shader reads one.
typedef struct trg_draw_record {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t first_instance;
} trg_draw_record;

#endif
