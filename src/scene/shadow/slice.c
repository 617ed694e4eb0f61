#include "scene/shadow/slice.h"

#include "view/clip.h"

static trg_row row_of(const trg_view *view, int index) {
    return trg_matrix_row(view->view_projection, index, false);
}

static trg_vector forward_of(const trg_view *view) {
    return trg_scale(trg_vector_of(view->backward), -1);
}

// The line of the points that land on x, y in clip space: its unit direction, and its point beside the eye.
static trg_vector line_through(const trg_view *view, double x, double y, trg_vector *point) {
    const trg_row w = row_of(view, 3);
    const trg_row a = trg_row_mix(row_of(view, 0), 1, w, -x), b = trg_row_mix(row_of(view, 1), 1, w, -y);
    const trg_vector along = trg_cross(a.normal, b.normal), eye = trg_vector_of(view->eye);
    const trg_vector sum = trg_add_scaled(trg_scale(trg_cross(b.normal, along), trg_row_at(a, eye)),
                                          trg_cross(along, a.normal), trg_row_at(b, eye));
    *point = trg_add_scaled(eye, sum, -1 / trg_dot(along, along));
    return trg_scale(trg_unit(along), trg_dot(along, forward_of(view)) < 0 ? -1 : 1);
}

void trg_slice_range(const trg_view *view, double limit, double *start, double *end) {
    *start = 0;
    *end = limit;
    if (!view->orthographic)
        return;
    // Its near plane may be behind the eye.
    const trg_row depth = {trg_vector_of(view->depth_rows[1]), view->depth_rows[1][3]};
    const double at_eye = trg_row_at(depth, trg_vector_of(view->eye)),
                 fall = -trg_dot(depth.normal, forward_of(view));
    const double nearest = fmax((at_eye - 1) / fall, -limit), farthest = fmin(at_eye / fall, limit);
    if (nearest < farthest) {
        *start = nearest;
        *end = farthest;
    }
}

// Around what lies within an angle of the line of sight.
static void fit_sector(trg_slice *slice, const trg_view *view, double cosine, double start, double end) {
    const double along = fmin((start + end) / (2 * cosine), end * cosine);
    slice->centre = trg_add_scaled(trg_vector_of(view->eye), forward_of(view), along);
    slice->radius =
        sqrt(along * along + fmax(start * (start - 2 * along * cosine), end * (end - 2 * along * cosine)));
}

trg_slice trg_slice_of(const trg_view *view, double start, double end) {
    trg_slice slice = {.reach = view->orthographic ? INFINITY : end};
    trg_vector points[4];
    double cosines[4], least = 1;
    for (int i = 0; i < 4; i++) {
        slice.edges[i] = line_through(view, i == 0 || i == 3 ? -1 : 1, i < 2 ? -1 : 1, &points[i]);
        cosines[i] = trg_dot(slice.edges[i], forward_of(view));
        least = fmin(least, cosines[i]);
    }
    for (int i = 0; i < 4; i++) {
        slice.corners[i] = trg_add_scaled(points[i], slice.edges[i], start * least / cosines[i]);
        slice.corners[4 + i] = trg_add_scaled(points[i], slice.edges[i], end / cosines[i]);
    }
    if (!view->orthographic) {
        fit_sector(&slice, view, least, start, end);
        return slice;
    }
    slice.centre = trg_scale(trg_add_scaled(slice.corners[0], slice.corners[6], 1), 0.5);
    for (int i = 0; i < 8; i++)
        slice.radius = fmax(slice.radius, trg_length(trg_add_scaled(slice.corners[i], slice.centre, -1)));
    return slice;
}

// The closest plane with this unit normal that has the slice on its inner side.
static void enclose(const trg_slice *slice, const trg_view *view, trg_vector inward, double margin,
                    float plane[4]) {
    double least = INFINITY;
    for (int i = 0; i < 8; i++)
        least = fmin(least, trg_dot(inward, slice->corners[i]));
    least = fmax(least, trg_dot(inward, trg_vector_of(view->eye)) - slice->reach);
    trg_vector_store(inward, plane);
    plane[3] = (float)(margin - fmax(least, trg_dot(inward, slice->centre) - slice->radius));
}

// Seen from the sun, the edge that has all the others on the side of `aside`; or `aside` when the view
// surrounds the sun or its opposite.
static trg_vector outline(const trg_slice *slice, trg_vector to_sun, trg_vector aside) {
    for (int i = 0; i < 4; i++) {
        trg_vector inward = trg_cross(slice->edges[i], to_sun);
        if (trg_length(inward) < 1e-3)
            continue;
        inward = trg_scale(trg_unit(inward), trg_dot(inward, aside) < 0 ? -1 : 1);
        bool outermost = true;
        for (int k = 0; k < 4; k++)
            outermost &= trg_dot(inward, slice->edges[k]) > -1e-9;
        if (outermost)
            return inward;
    }
    return aside;
}

// Any plane will do whose inner side is open towards the sun, so these are merely likely to be tight.
void trg_slice_caster_planes(const trg_slice *slice, const trg_view *view, trg_vector to_sun, double margin,
                             float planes[6][4]) {
    trg_vector aside = trg_cross(to_sun, forward_of(view));
    if (trg_length(aside) < 1e-3)
        aside = trg_cross(to_sun, row_of(view, 0).normal);
    aside = trg_unit(aside);
    const trg_vector ahead = trg_cross(aside, to_sun);
    trg_vector lower = to_sun;
    double steepest = 0;
    for (int i = 0; i < 4; i++) {
        const trg_vector side = trg_vector_of(view->planes[i]);
        if (trg_dot(side, to_sun) > steepest) {
            steepest = trg_dot(side, to_sun);
            lower = side;
        }
    }
    const trg_vector normals[6] = {to_sun,
                                   lower,
                                   ahead,
                                   trg_scale(ahead, -1),
                                   outline(slice, to_sun, aside),
                                   outline(slice, to_sun, trg_scale(aside, -1))};
    for (int i = 0; i < 6; i++)
        enclose(slice, view, normals[i], margin, planes[i]);
}
