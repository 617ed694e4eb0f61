#include "view/clip.h"

#include <float.h>

#include "base/error.h"

trg_row trg_matrix_row(const float matrix[16], int row, bool transposed) {
    const float *m = transposed ? matrix + 4 * row : matrix + row;
    const int step = transposed ? 1 : 4;
    return (trg_row){{m[0], m[step], m[2 * step]}, m[3 * step]};
}

throng_result trg_check_finite(const float *values, int count, const char *name, throng_error *error) {
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s[%d] is not finite: it is %g", name, i,
                            (double)values[i]);
    return THRONG_OK;
}

throng_result trg_clip_from_matrix(const float matrix[16], bool transposed, throng_depth_range depth,
                                   trg_clip *clip, throng_error *error) {
    // How much of the matrix's own z and w make the reversed z.
    static const double REVERSE[][2] = {
        [THRONG_DEPTH_ZERO_TO_ONE] = {-1, 1},
        [THRONG_DEPTH_MINUS_ONE_TO_ONE] = {-0.5, 0.5},
        [THRONG_DEPTH_ONE_TO_ZERO] = {1, 0},
        [THRONG_DEPTH_ONE_TO_MINUS_ONE] = {0.5, 0.5},
    };
    if ((size_t)depth >= TRG_COUNT(REVERSE))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "depth is %d, which is no throng_depth_range",
                        (int)depth);
    clip->x = trg_matrix_row(matrix, 0, transposed);
    clip->y = trg_matrix_row(matrix, 1, transposed);
    clip->w = trg_matrix_row(matrix, 3, transposed);
    clip->z =
        trg_row_mix(trg_matrix_row(matrix, 2, transposed), REVERSE[depth][0], clip->w, REVERSE[depth][1]);
    return THRONG_OK;
}

double trg_clip_determinant(const trg_clip *clip) {
    const trg_vector x = clip->x.normal, y = clip->y.normal, z = clip->z.normal, w = clip->w.normal;
    const trg_vector xy = trg_cross(x, y), zw = trg_cross(z, w);
    return clip->w.offset * trg_dot(xy, z) - clip->z.offset * trg_dot(xy, w) +
           clip->y.offset * trg_dot(x, zw) - clip->x.offset * trg_dot(y, zw);
}

static void store_plane(trg_row row, float plane[4]) {
    const double length = trg_length(row.normal);
    if (!(fabs(row.offset) < length * FLT_MAX)) {
        plane[0] = plane[1] = plane[2] = 0;
        plane[3] = 1;
        return;
    }
    trg_vector_store(trg_scale(row.normal, 1 / length), plane);
    plane[3] = (float)(row.offset / length);
}

void trg_clip_planes(const trg_clip *clip, float planes[6][4]) {
    store_plane(trg_row_mix(clip->w, 1, clip->x, 1), planes[0]);
    store_plane(trg_row_mix(clip->w, 1, clip->x, -1), planes[1]);
    store_plane(trg_row_mix(clip->w, 1, clip->y, 1), planes[2]);
    store_plane(trg_row_mix(clip->w, 1, clip->y, -1), planes[3]);
    store_plane(trg_row_mix(clip->w, 1, clip->z, -1), planes[4]);
    store_plane(clip->z, planes[5]);
}
