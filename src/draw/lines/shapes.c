// Outlines of rectangles, circles, boxes and frusta.
#include <cglm/vec3.h>

#include "draw/lines/pen.h"

enum {
    FEWEST_SIDES = 16,
    SIDES_IN_SPACE = 96,
    MOST_SIDES = 1024,
};

static throng_result refuse(throng_context *context, const char *message) {
    return context ? TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%s", message) : THRONG_ERROR_ARGUMENT;
}

throng_result throng_line_rect(throng_context *context, const float min[2], const float max[2],
                               const throng_line_style *style) {
    if (!trg_line_is_point(min, false) || !trg_line_is_point(max, false))
        return refuse(context, "a corner of a rectangle is missing or not finite");
    const float corners[][2] = {{min[0], min[1]}, {max[0], min[1]}, {max[0], max[1]}, {min[0], max[1]}};
    return throng_line_polyline(context, &(throng_polyline){4, {corners}, .closed = true}, style);
}

// Enough to stay within a twentieth of a pixel of the circle.
static uint32_t count_sides(throng_context *context, float radius) {
    const throng_canvas canvas = throng_canvas_get(context);
    if (canvas.space)
        return SIDES_IN_SPACE;
    const float pixels = radius * (canvas.camera.zoom > 0 ? canvas.camera.zoom : 1);
    return (uint32_t)glm_clamp(10 * sqrtf(pixels), FEWEST_SIDES, MOST_SIDES);
}

static throng_result draw_circle(throng_context *context, const float center[3], const vec3 first,
                                 const vec3 second, float radius, const throng_line_style *style) {
    if (!context || !trg_line_is_size(radius))
        return refuse(context, "a circle's radius must be finite and 0 or more");
    const uint32_t sides = count_sides(context, radius);
    const double step_cosine = cos(2 * GLM_PI / sides), step_sine = sin(2 * GLM_PI / sides);
    double x = radius, y = 0;
    float points[MOST_SIDES][3];
    for (uint32_t i = 0; i < sides; i++) {
        for (int axis = 0; axis < 3; axis++)
            points[i][axis] = (float)(center[axis] + first[axis] * x + second[axis] * y);
        const double turned = x * step_cosine - y * step_sine;
        y = x * step_sine + y * step_cosine;
        x = turned;
    }
    return throng_line_polyline(context, &(throng_polyline){sides, {points}, .has_z = true, .closed = true},
                                style);
}

throng_result throng_line_circle(throng_context *context, const float center[2], float radius,
                                 const throng_line_style *style) {
    if (!trg_line_is_point(center, false))
        return refuse(context, "a circle's centre is missing or not finite");
    return draw_circle(context, (vec3){center[0], center[1], 0}, (vec3){1, 0, 0}, (vec3){0, 1, 0}, radius,
                       style);
}

throng_result throng_line_circle_3d(throng_context *context, const float center[3], const float normal[3],
                                    float radius, const throng_line_style *style) {
    if (!trg_line_is_point(center, true) || !trg_line_is_point(normal, true))
        return refuse(context, "a circle's centre or normal is missing or not finite");
    const float longest = fmaxf(fabsf(normal[0]), fmaxf(fabsf(normal[1]), fabsf(normal[2])));
    if (longest == 0)
        return refuse(context, "a circle's normal is zero");
    vec3 axis = {normal[0] / longest, normal[1] / longest, normal[2] / longest}, first, second;
    glm_vec3_crossn(axis, fabsf(axis[0]) < 0.5F ? (vec3){1, 0, 0} : (vec3){0, 1, 0}, first);
    glm_vec3_crossn(axis, first, second);
    return draw_circle(context, center, first, second, radius, style);
}

// The bits of a corner's index say which side it is on along each axis.
static throng_result draw_edges(throng_context *context, vec3 corners[8], const throng_line_style *style) {
    vec3 from[12], to[12];
    size_t count = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        if (!trg_line_is_point(corners[corner], true))
            return refuse(context, "a corner of a box or frustum is not finite");
        for (uint32_t bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit)) {
                glm_vec3_copy(corners[corner], from[count]);
                glm_vec3_copy(corners[corner | bit], to[count++]);
            }
    }
    return throng_line_segments(context, &(throng_segments){count, {from}, {to}, .has_z = true}, style);
}

throng_result throng_line_box(throng_context *context, const float min[3], const float max[3],
                              const float *transform, const throng_line_style *style) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    if (!min || !max)
        return refuse(context, "a corner of a box is missing");
    const float *matrix = transform ? transform : identity;
    vec3 corners[8];
    for (uint32_t i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = matrix[axis] * (i & 1 ? max : min)[0] +
                               matrix[4 + axis] * (i & 2 ? max : min)[1] +
                               matrix[8 + axis] * (i & 4 ? max : min)[2] + matrix[12 + axis];
    return draw_edges(context, corners, style);
}

// The plane where clip space's `row` equals `w_factor` times w.
static void clip_plane(const trg_view *view, int row, float w_factor, float plane[4]) {
    for (int column = 0; column < 4; column++)
        plane[column] =
            view->view_projection[4 * column + row] - w_factor * view->view_projection[4 * column + 3];
}

static void intersect(float a[4], float b[4], float c[4], vec3 point) {
    vec3 bc, ca, ab;
    glm_vec3_cross(b, c, bc);
    glm_vec3_cross(c, a, ca);
    glm_vec3_cross(a, b, ab);
    const float volume = glm_vec3_dot(a, bc);
    for (int axis = 0; axis < 3; axis++)
        point[axis] = -(a[3] * bc[axis] + b[3] * ca[axis] + c[3] * ab[axis]) / volume;
}

throng_result throng_line_frustum(throng_context *context, const throng_camera *camera, float distance,
                                  const throng_line_style *style) {
    if (!context || !trg_line_is_size(distance) || distance == 0)
        return refuse(context, "a frustum's distance must be finite and above 0");
    trg_view view;
    throng_error error;
    if (trg_view_from_camera(camera, &view, &error) != THRONG_OK)
        return trg_report(context, &error);
    float near_plane[4], far_plane[4],
        limit[4] = {view.backward[0], view.backward[1], view.backward[2],
                    distance - glm_vec3_dot(view.backward, view.eye)};
    clip_plane(&view, 2, 1, near_plane);
    clip_plane(&view, 2, 0, far_plane);
    vec3 corners[8];
    for (uint32_t i = 0; i < 4; i++) {
        float side[4], level[4];
        clip_plane(&view, 0, i & 1 ? 1 : -1, side);
        clip_plane(&view, 1, i & 2 ? 1 : -1, level);
        intersect(side, level, near_plane, corners[i]);
        intersect(side, level, limit, corners[4 + i]);
        if (glm_vec3_dot(far_plane, corners[4 + i]) + far_plane[3] < 0)
            intersect(side, level, far_plane, corners[4 + i]);
    }
    for (uint32_t i = 0; i < 8; i++)
        glm_vec3_add(corners[i], view.origin, corners[i]);
    return draw_edges(context, corners, style);
}
