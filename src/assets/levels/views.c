#include "assets/levels/views.h"

bool trg_views_create(trg_arena *arena, uint32_t side, float radius, trg_views *views) {
    *views = (trg_views){.side = side, .pixel_size = 2 * radius / (float)side};
    for (int v = 0; v < TRG_VIEW_COUNT; v++) {
        // A golden-angle spiral is even, and looks along no axis, where edges would line up with pixels.
        const float y = 1 - (2 * (float)v + 1) / TRG_VIEW_COUNT, ring = sqrtf(1 - y * y);
        const float turn = 0.4F + 2.3999632F * (float)v;
        views->axes[v].back = (trg_v3){ring * cosf(turn), y, ring * sinf(turn)};
        views->axes[v].right = v3_perpendicular(views->axes[v].back);
        views->axes[v].up = v3_cross(views->axes[v].back, views->axes[v].right);
    }
    return TRG_TAKE(arena, views->heights, trg_views_pixel_count(views)) &&
           TRG_TAKE(arena, views->spots, trg_views_pixel_count(views));
}

// Pixel centres are at whole x and y.
static trg_v3 project(const trg_views *views, uint32_t view, trg_v3 point) {
    const float middle = (float)(views->side - 1) / 2, scale = 1 / views->pixel_size;
    return (trg_v3){v3_dot(point, views->axes[view].right) * scale + middle,
                    v3_dot(point, views->axes[view].up) * scale + middle,
                    v3_dot(point, views->axes[view].back)};
}

// The first pixel after `coordinate`, from 0 to `side`.
static int pixel_after(float coordinate, uint32_t side) {
    return (int)trg_clamp(coordinate + 1, 0, (float)side);
}

static bool hides_pixel(const trg_surface *surface, const trg_spot *spot, uint32_t pixel) {
    float opacity;
    trg_spot_color(surface, spot, &opacity);
    return opacity > trg_chance(pixel);
}

static void draw_face(trg_views *views, uint32_t view, const trg_surface *surface, const trg_v3 *projected,
                      uint32_t f) {
    const trg_face *face = &surface->faces[f];
    const trg_v3 a = projected[face->points[0]], b = projected[face->points[1]],
                 c = projected[face->points[2]];
    const trg_v3 low = v3_min(a, v3_min(b, c)), high = v3_max(a, v3_max(b, c));
    const uint32_t side = views->side;
    const int bottom = pixel_after(low.y, side), top = pixel_after(high.y, side);
    const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if ((trg_face_material(surface, face)->double_sided ? fabsf(area) : area) < 1e-9F)
        return;
    const bool opaque = trg_face_is_opaque(surface, face);
    const float per_x[3] = {(b.y - c.y) / area, (c.y - a.y) / area, (a.y - b.y) / area};
    const float per_y[3] = {(c.x - b.x) / area, (a.x - c.x) / area, (b.x - a.x) / area};
    // Infinities take an edge out of the reckoning on one side, with no branch to mispredict.
    static const float unless[2] = {INFINITY, 0};
    float divisors[3], not_left[3], not_right[3];
    for (int k = 0; k < 3; k++) {
        divisors[k] = per_x[k] + (float)(per_x[k] == 0);
        not_left[k] = unless[per_x[k] > 0];
        not_right[k] = unless[per_x[k] < 0];
    }
    for (int y = bottom; y < top; y++) {
        // The weights at x = a.x, and the span in which all three are positive.
        float base[3], from = low.x, to = high.x;
        for (int k = 0; k < 3; k++) {
            base[k] = (k == 0 ? 1.F : 0.F) + per_y[k] * ((float)y - a.y);
            const float edge = a.x - base[k] / divisors[k];
            from = TRG_MAX(from, edge - not_left[k]);
            to = TRG_MIN(to, edge + not_right[k]);
        }
        const uint32_t row = (view * side + (uint32_t)y) * side;
        for (int x = pixel_after(from, side), end = pixel_after(to, side); x < end; x++) {
            const float along = (float)x - a.x;
            const trg_spot spot = {
                f, {base[0] + per_x[0] * along, base[1] + per_x[1] * along, base[2] + per_x[2] * along}};
            const float height = a.z + (b.z - a.z) * spot.weights[1] + (c.z - a.z) * spot.weights[2];
            const uint32_t pixel = row + (uint32_t)x;
            if (height > views->heights[pixel] && (opaque || hides_pixel(surface, &spot, pixel))) {
                views->heights[pixel] = height;
                views->spots[pixel] = spot;
            }
        }
    }
}

// Lists the faces whose boxes hold a pixel's centre. Most do not, unpredictably, so this has no branches.
static uint32_t list_faces(const trg_surface *surface, const uint32_t *cells, uint32_t *listed) {
    uint32_t count = 0;
    for (uint32_t f = 0; f < surface->face_count; f++) {
        const uint32_t *points = surface->faces[f].points;
        const uint32_t differing =
            (cells[points[0]] ^ cells[points[1]]) | (cells[points[0]] ^ cells[points[2]]);
        listed[count] = f;
        count += (uint32_t)(differing > UINT16_MAX) & (uint32_t)((differing & UINT16_MAX) != 0);
    }
    return count;
}

bool trg_views_draw(trg_heap *heap, trg_views *views, const trg_surface *surface) {
    trg_arena scratch = {heap, NULL};
    trg_v3 *projected;
    uint32_t *cells, *listed; // the pixel after each point, with y in the high half
    if (!TRG_TAKE(&scratch, projected, surface->point_count) ||
        !TRG_TAKE(&scratch, cells, surface->point_count) ||
        !TRG_TAKE(&scratch, listed, surface->face_count)) {
        trg_arena_release(&scratch, NULL);
        return false;
    }
    const size_t pixels = (size_t)views->side * views->side;
    views->mean_area = 0;
    for (uint32_t view = 0; view < TRG_VIEW_COUNT; view++) {
        float *heights = views->heights + view * pixels;
        for (size_t i = 0; i < pixels; i++)
            heights[i] = -INFINITY;
        for (uint32_t p = 0; p < surface->point_count; p++)
            projected[p] = project(views, view, surface->points[p]);
        for (uint32_t p = 0; p < surface->point_count; p++)
            cells[p] = (uint32_t)(pixel_after(projected[p].x, views->side) |
                                  pixel_after(projected[p].y, views->side) << 16);
        for (uint32_t i = 0, count = list_faces(surface, cells, listed); i < count; i++)
            draw_face(views, view, surface, projected, listed[i]);
        uint32_t covered = 0;
        for (size_t i = 0; i < pixels; i++)
            covered += heights[i] > -INFINITY;
        views->areas[view] = (float)covered * views->pixel_size * views->pixel_size;
        views->mean_area += views->areas[view] / TRG_VIEW_COUNT;
    }
    trg_arena_release(&scratch, NULL);
    return true;
}

bool trg_views_show(const trg_views *views, trg_v3 point) {
    const uint32_t side = views->side;
    for (uint32_t view = 0; view < TRG_VIEW_COUNT; view++) {
        const trg_v3 at = project(views, view, point);
        const uint32_t x = (uint32_t)pixel_after(at.x, side), y = (uint32_t)pixel_after(at.y, side);
        if (x == 0 || y == 0 || x == side || y == side)
            return true;
        const float *above = views->heights + (view * side + y) * side + x, *below = above - side;
        if (at.z + views->pixel_size / 2 >=
            TRG_MIN(TRG_MIN(above[-1], above[0]), TRG_MIN(below[-1], below[0])))
            return true;
    }
    return false;
}
