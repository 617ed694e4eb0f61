#include "view/view.h"

#include <string.h>

#include "base/error.h"
#include "view/clip.h"

// Finds the point where all three rows are zero. False when there is no single one.
static bool intersect(trg_row a, trg_row b, trg_row c, trg_vector *point) {
    const trg_vector bc = trg_cross(b.normal, c.normal);
    const double volume = trg_dot(a.normal, bc);
    if (!(fabs(volume) > 1e-12 * trg_length(a.normal) * trg_length(b.normal) * trg_length(c.normal)))
        return false;
    trg_vector sum = trg_scale(bc, a.offset);
    sum = trg_add_scaled(sum, trg_cross(c.normal, a.normal), b.offset);
    sum = trg_add_scaled(sum, trg_cross(a.normal, b.normal), c.offset);
    *point = trg_scale(sum, -1 / volume);
    return true;
}

static throng_result read_view(const float matrix[16], trg_row rows[3], trg_vector *origin,
                               throng_error *error) {
    // A general inverse leaves rounding in the last row.
    const trg_row last = trg_matrix_row(matrix, 3, false);
    if (trg_length(last.normal) > 1e-5 || fabs(last.offset - 1) > 1e-3)
        return TRG_FAIL(
            error, THRONG_ERROR_ARGUMENT,
            "the camera's view is not affine: elements 3, 7, 11 and 15 are %g, %g, %g and %g, not "
            "0, 0, 0 and 1 (is it unset, or transposed?)",
            last.normal.x, last.normal.y, last.normal.z, last.offset);
    for (int i = 0; i < 3; i++)
        rows[i] = trg_row_mix(trg_matrix_row(matrix, i, false), 1 / last.offset, last, 0);
    if (!intersect(rows[0], rows[1], rows[2], origin))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the camera's view is not invertible (is the eye on the target?)");
    return THRONG_OK;
}

static bool is_orthographic(const trg_clip *clip) {
    return trg_length(clip->w.normal) == 0;
}

// `eye` is in view space, and is left alone for an orthographic projection.
static throng_result read_projection(const throng_camera *camera, trg_clip *clip, trg_vector *eye,
                                     throng_error *error) {
    TRG_TRY(trg_clip_from_matrix(camera->projection, false, camera->depth, clip, error));
    const bool orthographic = is_orthographic(clip);
    if (trg_clip_determinant(clip) == 0 || (!orthographic && !intersect(clip->x, clip->y, clip->w, eye)))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the camera's projection is not invertible (it needs an aspect above 0, a field of "
                        "view below 180 degrees or a height above 0, and a near plane before the far one)");
    if (orthographic && clip->w.offset < 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the camera's projection shows nothing: its w is always %g", clip->w.offset);
    if (!orthographic && trg_row_at(clip->z, *eye) < 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the camera's depth range runs the other way from its projection: one of the two is "
                        "reversed and the other is not");
    return THRONG_OK;
}

static trg_row after_view(trg_row row, const trg_row view[3]) {
    trg_row result = {.offset = row.offset};
    result = trg_row_mix(result, 1, view[0], row.normal.x);
    result = trg_row_mix(result, 1, view[1], row.normal.y);
    return trg_row_mix(result, 1, view[2], row.normal.z);
}

// Scaled so that w is 1, or for perspective the distance along the line of sight in world units.
static trg_clip combine(const trg_clip *projection, const trg_row view[3]) {
    const trg_row w = after_view(projection->w, view);
    const double scale = 1 / (is_orthographic(projection) ? w.offset : trg_length(w.normal));
    return (trg_clip){trg_row_mix(after_view(projection->x, view), scale, w, 0),
                      trg_row_mix(after_view(projection->y, view), scale, w, 0),
                      trg_row_mix(after_view(projection->z, view), scale, w, 0), trg_row_mix(w, scale, w, 0)};
}

static trg_vector backward_of(const trg_clip *clip) {
    if (!is_orthographic(clip))
        return trg_scale(clip->w.normal, -1);
    const trg_vector axis = trg_unit(trg_cross(clip->x.normal, clip->y.normal));
    return trg_scale(axis, trg_dot(axis, clip->z.normal) < 0 ? -1 : 1);
}

static void describe(const trg_clip *clip, trg_view *view) {
    const trg_row rows[] = {clip->x, clip->y, clip->z, clip->w};
    for (int i = 0; i < 4; i++) {
        view->view_projection[i] = (float)rows[i].normal.x;
        view->view_projection[4 + i] = (float)rows[i].normal.y;
        view->view_projection[8 + i] = (float)rows[i].normal.z;
        view->view_projection[12 + i] = (float)rows[i].offset;
    }
    const trg_row depths[] = {trg_row_mix(clip->w, 1, clip->z, -1), clip->z};
    for (int i = 0; i < 2; i++) {
        trg_vector_store(depths[i].normal, view->depth_rows[i]);
        view->depth_rows[i][3] = (float)depths[i].offset;
    }
    trg_clip_planes(clip, view->planes);
    const trg_vector backward = backward_of(clip);
    trg_vector_store(backward, view->backward);
    // Only the part across the line of sight counts: the rest is an off-centre projection's shift.
    for (int i = 0; i < 2; i++)
        view->ndc_per_unit[i] = (float)trg_length(trg_cross(rows[i].normal, backward));
}

throng_result trg_view_from_camera(const throng_camera *camera, trg_view *view, throng_error *error) {
    if (!camera)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the camera is NULL");
    TRG_TRY(trg_check_finite(camera->origin, 3, "the camera's origin", error));
    TRG_TRY(trg_check_finite(camera->view, 16, "the camera's view", error));
    TRG_TRY(trg_check_finite(camera->projection, 16, "the camera's projection", error));
    trg_row rows[3];
    trg_clip projection;
    trg_vector eye, eye_in_view = {0};
    TRG_TRY(read_view(camera->view, rows, &eye, error));
    TRG_TRY(read_projection(camera, &projection, &eye_in_view, error));

    // Depth was reversed before this product, so an infinite far plane has a normal of exactly zero.
    trg_clip clip = combine(&projection, rows);
    trg_view result = {.orthographic = is_orthographic(&projection)};
    if (!result.orthographic && !intersect(clip.x, clip.y, clip.w, &eye))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the camera's projection * view is not invertible");
    const double view_volume = trg_dot(rows[0].normal, trg_cross(rows[1].normal, rows[2].normal));
    result.mirrored = (trg_clip_determinant(&projection) < 0) != (view_volume < 0);

    const trg_vector given_origin = trg_vector_of(camera->origin);
    const trg_vector origin = trg_store_rounded(trg_add_scaled(given_origin, eye, 1), result.origin);
    const trg_vector shift = trg_add_scaled(origin, given_origin, -1);
    trg_vector_store(trg_add_scaled(eye, shift, -1), result.eye);
    clip.x.offset = trg_row_at(clip.x, shift);
    clip.y.offset = trg_row_at(clip.y, shift);
    clip.z.offset = trg_row_at(clip.z, shift);
    clip.w.offset = trg_row_at(clip.w, shift);
    describe(&clip, &result);
    TRG_TRY(trg_check_finite(result.view_projection, 16, "the camera's (projection * view)", error));
    *view = result;
    return THRONG_OK;
}

void trg_view_set_depth(trg_view *view, bool reversed) {
    for (int i = 0; i < 4; i++)
        view->view_projection[4 * i + 2] = view->depth_rows[reversed][i];
}

trg_view trg_view_narrowed(const trg_view *view, uint32_t width, uint32_t height, throng_rect part) {
    trg_view narrow = *view;
    trg_view_set_depth(&narrow, true);
    const float *m = narrow.view_projection;
    const trg_row w = trg_matrix_row(m, 3, false);
    const double across = part.width, down = part.height;
    const trg_clip clip = {
        trg_row_mix(trg_matrix_row(m, 0, false), width / across, w, (width - 2.0 * part.x - across) / across),
        trg_row_mix(trg_matrix_row(m, 1, false), height / down, w, (2.0 * part.y + down - height) / down),
        trg_matrix_row(m, 2, false), w};
    describe(&clip, &narrow);
    // Worked out again from rounded rows, these would be less exact.
    memcpy(narrow.depth_rows, view->depth_rows, sizeof narrow.depth_rows);
    memcpy(narrow.backward, view->backward, sizeof narrow.backward);
    memcpy(narrow.planes[4], view->planes[4], sizeof narrow.planes[4]);
    memcpy(narrow.planes[5], view->planes[5], sizeof narrow.planes[5]);
    return narrow;
}

void trg_view_unproject(const trg_view *view, double x, double y, double depth, float point[3]) {
    const float *m = view->view_projection;
    const trg_row w = trg_matrix_row(m, 3, false);
    const trg_vector backward = trg_vector_of(view->backward);
    trg_vector found = {0};
    intersect(trg_row_mix(trg_matrix_row(m, 0, false), 1, w, -x),
              trg_row_mix(trg_matrix_row(m, 1, false), 1, w, -y),
              (trg_row){backward, depth - trg_dot(backward, trg_vector_of(view->eye))}, &found);
    trg_vector_store(trg_add_scaled(trg_vector_of(view->origin), found, 1), point);
}
