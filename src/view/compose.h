// Transforms from positions, rotations and scales, laid out for the kernels.
#ifndef TRG_VIEW_COMPOSE_H
#define TRG_VIEW_COMPOSE_H

#include "base/stream.h"

enum {
    TRG_MOST_LANES = 16,
    TRG_AFFINE_FLOATS = 12, // three rows of four
};

// Elements that start with floats. Kernels read four floats from each, however few of them count.
typedef struct trg_cursor {
    const char *at;
    size_t stride; // 0 repeats one element
} trg_cursor;

typedef enum trg_factor {
    TRG_FACTOR_POSITION,
    TRG_FACTOR_ROTATION, // a quaternion of any length; zeros are no rotation
    TRG_FACTOR_SCALE,
    TRG_FACTOR_UNIFORM_SCALE,
    TRG_FACTORS
} trg_factor;

// Where transforms are written. For what is written past the caches, see trg_stream_aligned.
typedef struct trg_affine_sink {
    void *array;
    bool uncached;
    void *copy; // optional, and always past the caches
} trg_affine_sink;

// Writes `count` transforms, and moves on. `stream` is trg_stream_aligned, or does the same.
static inline void trg_sink_put(trg_affine_sink *sink, const void *transforms, size_t count,
                                void (*stream)(void *to, const void *from, size_t size)) {
    const size_t size = count * TRG_AFFINE_FLOATS * sizeof(float);
    if (sink->uncached)
        stream(sink->array, transforms, size);
    else
        memcpy(sink->array, transforms, size);
    sink->array = (char *)sink->array + size;
    if (sink->copy) {
        stream(sink->copy, transforms, size);
        sink->copy = (char *)sink->copy + size;
    }
}

#endif
