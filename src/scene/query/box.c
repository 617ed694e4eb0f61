// The instances that touch a box.
#include "scene/query/gather.h"
#include "scene/scene.h"

static trg_vector least(trg_vector a, trg_vector b) {
    return (trg_vector){TRG_MIN(a.x, b.x), TRG_MIN(a.y, b.y), TRG_MIN(a.z, b.z)};
}

static trg_vector most(trg_vector a, trg_vector b) {
    return (trg_vector){TRG_MAX(a.x, b.x), TRG_MAX(a.y, b.y), TRG_MAX(a.z, b.z)};
}

// `offset` is between the centres, and `half` is the upright box's.
static bool is_apart_along(trg_vector axis, const trg_skewed_box *box, trg_vector offset, trg_vector half) {
    double reach = fabs(axis.x) * half.x + fabs(axis.y) * half.y + fabs(axis.z) * half.z;
    for (int i = 0; i < 3; i++)
        reach += fabs(trg_dot(axis, box->arms[i]));
    return fabs(trg_dot(axis, offset)) > reach;
}

bool trg_skewed_box_touches(const trg_skewed_box *box, trg_vector min, trg_vector max) {
    // Only the part within the skewed box's own bounds matters, and that part is finite.
    const trg_vector extent = trg_skewed_box_extent(box);
    const trg_vector low = most(trg_add_scaled(min, box->centre, -1), trg_scale(extent, -1));
    const trg_vector high = least(trg_add_scaled(max, box->centre, -1), extent);
    if (low.x > high.x || low.y > high.y || low.z > high.z)
        return false;
    const trg_vector half = trg_scale(trg_add_scaled(high, low, -1), 0.5);
    const trg_vector offset = trg_add_scaled(low, half, 1);
    static const trg_vector upright[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        if (is_apart_along(trg_cross(box->arms[i], box->arms[(i + 1) % 3]), box, offset, half))
            return false;
        for (int k = 0; k < 3; k++)
            if (is_apart_along(trg_cross(box->arms[i], upright[k]), box, offset, half))
                return false;
    }
    return true;
}

static trg_overlap overlap(const void *shape, const trg_box *box) {
    const trg_box *wanted = shape;
    bool whole = true;
    for (int axis = 0; axis < 3; axis++) {
        if (box->min[axis] > wanted->max[axis] || box->max[axis] < wanted->min[axis])
            return TRG_OVERLAP_NONE;
        whole &= box->min[axis] >= wanted->min[axis] && box->max[axis] <= wanted->max[axis];
    }
    return whole ? TRG_OVERLAP_WHOLE : TRG_OVERLAP_MAYBE;
}

static bool touches(const void *shape, const trg_skewed_box *box) {
    const trg_box *wanted = shape;
    return trg_skewed_box_touches(box, trg_vector_of(wanted->min), trg_vector_of(wanted->max));
}

throng_result throng_scene_query_box(throng_scene *scene, const float min[3], const float max[3],
                                     throng_found *found) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    if (!min || !max)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the box's min or max is NULL");
    for (int axis = 0; axis < 3; axis++)
        if (!(min[axis] <= max[axis]))
            return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                              "the box runs from %g to %g in %c; min must be at most max", min[axis],
                              max[axis], "xyz"[axis]);
    const trg_box wanted = {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
    return trg_gather(scene, &(trg_region){&wanted, overlap, touches}, found);
}
