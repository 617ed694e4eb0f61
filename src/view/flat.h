// A bulk call on the caller's spheres or boxes, checked and laid out for the kernels.
#ifndef TRG_VIEW_FLAT_H
#define TRG_VIEW_FLAT_H

#include <throng/cull.h>

enum {
    TRG_CACHE_LINE = 64,
    TRG_FLAT_GROUP = 64,    // kernels take whole groups
    TRG_SPHERE_STREAMS = 4, // x, y, z and radius
    TRG_BOX_STREAMS = 6,    // x, y and z of min, then of max
};

typedef struct trg_flat_plane {
    float values[4];
    uint32_t streams[3]; // which hold the point to test: a sphere's centre, or a box's innermost corner
} trg_flat_plane;

typedef struct trg_flat_job {
    throng_array streams[TRG_BOX_STREAMS]; // no stride is 0
    uint32_t stream_count;
    // When every stream lies in the same 16 to 32 bytes of one struct, those are read as two overlapping runs
    // of four floats. `columns` says which of the eight each stream is.
    const char *runs[2];
    uint32_t columns[TRG_BOX_STREAMS];
    trg_flat_plane planes[6];
    uint32_t plane_count;
    float eye[3];
    float thresholds[THRONG_MAX_LOD_DISTANCES]; // squared
    uint32_t threshold_count;
} trg_flat_job;

static inline bool trg_plane_at_infinity(const throng_plane *plane) {
    return plane->normal[0] == 0 && plane->normal[1] == 0 && plane->normal[2] == 0 && plane->offset >= 0;
}

#endif
