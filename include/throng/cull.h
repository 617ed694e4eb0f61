// Frustum culling and level choice on your own data, singly and in bulk. Nothing here needs a GPU or a
// context, and every call but those that share a throng_threads may run on any thread at any time.
#ifndef THRONG_CULL_H
#define THRONG_CULL_H

#include <throng/camera.h>

#ifdef __cplusplus
extern "C" {
#endif

// The points p where dot(normal, p) + offset is 0.
typedef struct throng_plane {
    float normal[3]; // of length 1, pointing inward
    float offset;
} throng_plane;

// Left, right, bottom, top, near and far. A plane at infinity is 0, 0, 0, 1, and rejects nothing.
typedef struct throng_frustum {
    throng_plane planes[6];
} throng_frustum;

typedef struct throng_matrix_options {
    throng_depth_range depth;
    bool transposed; // the translation is at 3, 7 and 11, as in raylib's struct
} throng_matrix_options;

// The planes of projection * view, in the space that the matrix takes its points from. `options` may be
// NULL. A far plane too distant for the matrix's floats to place (some two million times as far as the near
// one, unless depth runs from 1 to 0) is put at infinity.
throng_result throng_frustum_from_matrix(const float matrix[16], const throng_matrix_options *options,
                                         throng_frustum *frustum, throng_error *error);

// The planes in world space. Refuses the same cameras as throng_scene_draw.
throng_result throng_frustum_from_camera(const throng_camera *camera, throng_frustum *frustum,
                                         throng_error *error);

// Signed distance: positive on the inner side.
float throng_plane_distance(const throng_plane *plane, const float point[3]);

// The same for `count` points of 3 floats, written to `distances`.
void throng_plane_distances(const throng_plane *plane, throng_array points, size_t count, float *distances);

// False when the bounds lie wholly outside one plane; touching is visible. Bounds just past a corner of the
// frustum can pass. A plane whose test meets a NaN does not reject, so a sphere with any NaN is visible, and
// so is a box with NaN at both ends of an axis.
bool throng_sphere_visible(const throng_frustum *frustum, const float center[3], float radius);
bool throng_box_visible(const throng_frustum *frustum, const float min[3], const float max[3]);

// True when the sphere lies wholly inside every plane, so that what it holds needs no test. False for NaN.
bool throng_sphere_inside(const throng_frustum *frustum, const float center[3], float radius);

enum {
    THRONG_MAX_LOD_DISTANCES = 15
};

// Level i + 1 is used from distances[i] on: with 15 and 50, a distance of exactly 15 picks level 1.
typedef struct throng_lod {
    float eye[3];
    const float *distances;  // world units, not negative, each at least the one before
    uint32_t distance_count; // to THRONG_MAX_LOD_DISTANCES
} throng_lod;

// 0 to distance_count, by comparing squared distances. A point with a NaN gets level 0.
uint32_t throng_lod_level(const throng_lod *lod, const float point[3]);

// Every instruction set gives the same results, to the bit.
typedef enum throng_simd {
    THRONG_SIMD_AUTO = 0, // the fastest that this processor has
    THRONG_SIMD_PLAIN,    // plain C
    THRONG_SIMD_SSE2,
    THRONG_SIMD_AVX2,
    THRONG_SIMD_AVX512,
    THRONG_SIMD_NEON,
    THRONG_SIMD_COUNT
} throng_simd;

// What THRONG_SIMD_AUTO stands for here, and what scenes use.
throng_simd throng_simd_best(void);
bool throng_simd_available(throng_simd simd);

// Such as "avx2". The string is static.
const char *throng_simd_name(throng_simd simd);

// Threads that share bulk calls, one call at a time.
typedef struct throng_threads throng_threads;

// `count` includes the calling thread, and is 1 to 64. `allocator` may be NULL. Returns NULL on failure.
throng_threads *throng_threads_create(uint32_t count, const throng_allocator *allocator, throng_error *error);

// NULL is allowed.
void throng_threads_destroy(throng_threads *threads);

// Each array holds 1 float an element: an array of its own (the fastest), or a member of your structs.
typedef struct throng_spheres {
    size_t count; // below 2^32
    throng_array center[3];
    throng_array radius;
} throng_spheres;

typedef struct throng_boxes {
    size_t count; // below 2^32
    throng_array min[3], max[3];
} throng_boxes;

typedef struct throng_cull_desc {
    const throng_frustum *frustum; // NULL keeps everything
    throng_lod lod;                // measured to a sphere's centre, or a box's (min + max) * 0.5f
    throng_threads *threads;       // optional
    throng_simd simd;
} throng_cull_desc;

// Both arrays need room for every element that is tested; what lies past `count` is left undefined.
typedef struct throng_visible {
    uint32_t *indices; // receives the visible elements' indices, ascending
    uint8_t *levels;   // optional: receives their levels
    size_t count;      // receives how many there are
} throng_visible;

// These give exactly what the single calls give, with any threads, and allocate nothing.
throng_result throng_cull_spheres(const throng_cull_desc *desc, const throng_spheres *spheres,
                                  throng_visible *visible, throng_error *error);
throng_result throng_cull_boxes(const throng_cull_desc *desc, const throng_boxes *boxes,
                                throng_visible *visible, throng_error *error);

#ifdef __cplusplus
}
#endif
#endif
