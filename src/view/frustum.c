// Planes, and the tests of one thing at a time. The kernels in simd/flat_body.h repeat this arithmetic.
#include <float.h>
#include <throng/cull.h>

#include "base/error.h"
#include "view/clip.h"
#include "view/flat.h"
#include "view/view.h"

static throng_plane plane_of(const float values[4]) {
    return (throng_plane){{values[0], values[1], values[2]}, values[3]};
}

throng_result throng_frustum_from_matrix(const float matrix[16], const throng_matrix_options *options,
                                         throng_frustum *frustum, throng_error *error) {
    if (!matrix || !frustum)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the %s is NULL", matrix ? "frustum" : "matrix");
    const throng_matrix_options layout = options ? *options : (throng_matrix_options){0};
    trg_clip clip;
    TRG_TRY(trg_check_finite(matrix, 16, "matrix", error));
    TRG_TRY(trg_clip_from_matrix(matrix, layout.transposed, layout.depth, &clip, error));
    // Not the determinant: far from the origin, rounding can merge the near and far rows of a good matrix.
    const trg_vector across = trg_cross(clip.x.normal, clip.y.normal);
    if (trg_dot(across, clip.z.normal) == 0 && trg_dot(across, clip.w.normal) == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the matrix is not invertible, so it has no frustum");

    // Where the far plane is a difference of two rows, a tiny normal is their rounding and points anywhere.
    if (layout.depth != THRONG_DEPTH_ONE_TO_ZERO &&
        trg_length(clip.z.normal) < 4 * FLT_EPSILON * trg_length(clip.w.normal))
        clip.z.normal = (trg_vector){0};
    float planes[6][4];
    trg_clip_planes(&clip, planes);
    for (int i = 0; i < 6; i++)
        frustum->planes[i] = plane_of(planes[i]);
    return THRONG_OK;
}

throng_result throng_frustum_from_camera(const throng_camera *camera, throng_frustum *frustum,
                                         throng_error *error) {
    if (!frustum)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the frustum is NULL");
    trg_view view;
    TRG_TRY(trg_view_from_camera(camera, &view, error));
    for (int i = 0; i < 6; i++) {
        const float *plane = view.planes[i];
        frustum->planes[i] = plane_of(plane);
        frustum->planes[i].offset =
            (float)(plane[3] - trg_dot(trg_vector_of(plane), trg_vector_of(view.origin)));
    }
    return THRONG_OK;
}

float throng_plane_distance(const throng_plane *plane, const float point[3]) {
    const float *normal = plane->normal;
    return ((normal[0] * point[0] + normal[1] * point[1]) + normal[2] * point[2]) + plane->offset;
}

void throng_plane_distances(const throng_plane *plane, throng_array points, size_t count, float *distances) {
    const throng_plane fixed = *plane; // which `distances` cannot alias
    for (size_t i = 0; i < count; i++)
        distances[i] = throng_plane_distance(&fixed, trg_element(points, i, 3 * sizeof(float)));
}

bool throng_sphere_visible(const throng_frustum *frustum, const float center[3], float radius) {
    for (int i = 0; i < 6; i++) {
        const float distance = throng_plane_distance(&frustum->planes[i], center);
        if (distance < 0 && distance < -radius)
            return false;
    }
    return true;
}

bool throng_sphere_inside(const throng_frustum *frustum, const float center[3], float radius) {
    for (int i = 0; i < 6; i++) {
        const throng_plane *plane = &frustum->planes[i];
        if (!trg_plane_at_infinity(plane) && !(throng_plane_distance(plane, center) >= TRG_MAX(0, radius)))
            return false;
    }
    return true;
}

bool throng_box_visible(const throng_frustum *frustum, const float min[3], const float max[3]) {
    for (int i = 0; i < 6; i++) {
        const throng_plane *plane = &frustum->planes[i];
        float innermost[3];
        for (int axis = 0; axis < 3; axis++)
            innermost[axis] = plane->normal[axis] >= 0 ? max[axis] : min[axis];
        if (throng_plane_distance(plane, innermost) < 0)
            return false;
    }
    return true;
}

uint32_t throng_lod_level(const throng_lod *lod, const float point[3]) {
    const float x = point[0] - lod->eye[0], y = point[1] - lod->eye[1], z = point[2] - lod->eye[2];
    const float squared = (x * x + y * y) + z * z;
    uint32_t level = 0;
    for (uint32_t i = 0; i < lod->distance_count; i++)
        level += squared >= lod->distances[i] * lod->distances[i];
    return level;
}
