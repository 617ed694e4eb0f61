// From the screen into the world: the ray through a point, and the instances in a rectangle.
#include <float.h>

#include "scene/query/gather.h"
#include "scene/scene.h"
#include "view/clip.h"

enum {
    PLANE_COUNT = 6,
    MOST_CORNERS = 48, // of a clipped face: 10, but rounding can add half as many again at each plane
};

// All but `origin` is relative to `origin`.
typedef struct screen {
    trg_vector origin, eye, forward;
    bool orthographic;
    trg_row x, y, w; // x / w and y / w are pixels from the top left
    trg_row near_plane, far_plane;
} screen;

static trg_row row_of(const float plane[4]) {
    return (trg_row){trg_vector_of(plane), plane[3]};
}

static throng_result read_screen(const throng_camera *camera, uint32_t width, uint32_t height, screen *seen,
                                 throng_error *error) {
    trg_view view;
    TRG_TRY(trg_view_from_camera(camera, &view, error));
    if (!width || !height)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the viewport is empty: %u by %u pixels", width,
                        height);
    const trg_row w = trg_matrix_row(view.view_projection, 3, false);
    *seen =
        (screen){trg_vector_of(view.origin),
                 trg_vector_of(view.eye),
                 trg_scale(trg_vector_of(view.backward), -1),
                 view.orthographic,
                 trg_row_mix(trg_matrix_row(view.view_projection, 0, false), width / 2.0, w, width / 2.0),
                 trg_row_mix(trg_matrix_row(view.view_projection, 1, false), height / -2.0, w, height / 2.0),
                 w,
                 row_of(view.planes[4]),
                 row_of(view.planes[5])};
    return THRONG_OK;
}

typedef struct sight {
    trg_vector start, direction;
    double length;
} sight;

// False when no part of the line lies between the near and far planes, as an oblique projection allows.
static bool sight_through(const screen *seen, double x, double y, sight *line) {
    const trg_row across = trg_row_mix(seen->x, 1, seen->w, -x), down = trg_row_mix(seen->y, 1, seen->w, -y);
    const trg_vector along = trg_cross(across.normal, down.normal);
    const trg_vector direction = trg_scale(trg_unit(along), trg_dot(along, seen->forward) < 0 ? -1 : 1);
    trg_vector point = seen->eye;
    double first = 0, last = INFINITY;
    if (seen->orthographic) {
        point = trg_scale(trg_cross(down.normal, along), across.offset);
        point = trg_add_scaled(point, trg_cross(along, across.normal), down.offset);
        point = trg_scale(point, -1 / trg_dot(along, along));
        first = -INFINITY;
    }
    const trg_row ends[] = {seen->near_plane, seen->far_plane};
    for (int i = 0; i < 2; i++) {
        const double height = trg_row_at(ends[i], point), rise = trg_dot(ends[i].normal, direction);
        if (rise > 0)
            first = fmax(first, -height / rise);
        else if (rise < 0)
            last = fmin(last, -height / rise);
        else if (height < 0)
            return false;
    }
    *line = (sight){trg_add_scaled(point, direction, first), direction, last - first};
    return last > first && trg_length(line->start) < FLT_MAX;
}

throng_result throng_camera_ray(const throng_camera *camera, uint32_t width, uint32_t height, float x,
                                float y, throng_ray *ray, throng_error *error) {
    screen seen;
    TRG_TRY(read_screen(camera, width, height, &seen, error));
    if (!ray)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the ray is NULL");
    sight line;
    if (!isfinite(x) || !isfinite(y) || !sight_through(&seen, x, y, &line))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the camera sees nothing at %g, %g", x, y);
    trg_vector_store(trg_add_scaled(seen.origin, line.start, 1), ray->origin);
    trg_vector_store(line.direction, ray->direction);
    ray->length = line.length < FLT_MAX ? (float)line.length : 0;
    return THRONG_OK;
}

// What a rectangle sees, relative to `origin`.
typedef struct marquee {
    trg_vector origin;
    trg_row planes[PLANE_COUNT]; // facing inward
    trg_vector sample;           // one of its points
} marquee;

// `box` is relative to the origin.
static trg_overlap overlap_planes(const marquee *area, const trg_skewed_box *box) {
    trg_overlap result = TRG_OVERLAP_WHOLE;
    for (const trg_row *plane = area->planes; plane < area->planes + PLANE_COUNT; plane++) {
        const double height = trg_row_at(*plane, box->centre);
        double reach = 0;
        for (int i = 0; i < 3; i++)
            reach += fabs(trg_dot(plane->normal, box->arms[i]));
        if (height < -reach)
            return TRG_OVERLAP_NONE;
        if (height < reach)
            result = TRG_OVERLAP_MAYBE;
    }
    return result;
}

static trg_overlap overlap(const void *shape, const trg_box *box) {
    static const trg_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const marquee *area = shape;
    trg_skewed_box upright = trg_skewed_box_of(box, &identity);
    upright.centre = trg_add_scaled(upright.centre, area->origin, -1);
    return overlap_planes(area, &upright);
}

// Returns how many corners are left.
static uint32_t clip_polygon(trg_row plane, const trg_vector *corners, uint32_t count, trg_vector *kept) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const trg_vector from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
        const double a = trg_row_at(plane, from), b = trg_row_at(plane, to);
        if (a >= 0)
            kept[kept_count++] = from;
        if ((a >= 0) != (b >= 0))
            kept[kept_count++] = trg_add_scaled(from, trg_add_scaled(to, from, -1), a / (a - b));
    }
    return kept_count;
}

static bool face_reaches(const marquee *area, const trg_skewed_box *box, int face) {
    const trg_vector middle = trg_add_scaled(box->centre, box->arms[face % 3], face < 3 ? 1 : -1);
    trg_vector corners[2][MOST_CORNERS];
    for (int i = 0; i < 4; i++) {
        const trg_vector edge = trg_add_scaled(middle, box->arms[(face + 1) % 3], i < 2 ? 1 : -1);
        corners[0][i] = trg_add_scaled(edge, box->arms[(face + 2) % 3], i % 3 ? 1 : -1);
    }
    uint32_t count = 4;
    for (int i = 0; i < PLANE_COUNT; i++)
        count = clip_polygon(area->planes[i], corners[i % 2], count, corners[1 - i % 2]);
    return count > 0;
}

static bool touches(const void *shape, const trg_skewed_box *placed) {
    const marquee *area = shape;
    trg_skewed_box box = *placed;
    box.centre = trg_add_scaled(box.centre, area->origin, -1);
    const trg_overlap rough = overlap_planes(area, &box);
    if (rough != TRG_OVERLAP_MAYBE)
        return rough == TRG_OVERLAP_WHOLE;
    // A box can cross every plane and still pass by a corner.
    for (int face = 0; face < 6; face++)
        if (face_reaches(area, &box, face))
            return true;
    return trg_skewed_box_touches(&box, area->sample, area->sample);
}

throng_result throng_scene_query_screen(throng_scene *scene, const throng_camera *camera, uint32_t width,
                                        uint32_t height, throng_rect area, throng_found *found) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    screen seen;
    throng_error error;
    if (read_screen(camera, width, height, &seen, &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    const double xs[] = {area.x, fmin((double)area.x + area.width, width)};
    const double ys[] = {area.y, fmin((double)area.y + area.height, height)};
    for (int corner = 0; corner < 4 && xs[0] < xs[1] && ys[0] < ys[1]; corner++) {
        sight line;
        if (!sight_through(&seen, xs[corner % 2], ys[corner / 2], &line))
            continue;
        const marquee shape = {seen.origin,
                               {trg_row_mix(seen.x, 1, seen.w, -xs[0]),
                                trg_row_mix(seen.x, -1, seen.w, xs[1]),
                                trg_row_mix(seen.y, 1, seen.w, -ys[0]),
                                trg_row_mix(seen.y, -1, seen.w, ys[1]), seen.near_plane, seen.far_plane},
                               line.start};
        return trg_gather(scene, &(trg_region){&shape, overlap, touches}, found);
    }
    return trg_gather(scene, NULL, found);
}
