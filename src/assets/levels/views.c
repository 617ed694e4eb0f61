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

// The first pixel after `coordinate`, from 0 to `side`. Compilers branch on a constant bound, so the lower
// one is not written as such.
static inline int pixel_after(float coordinate, float side) {
    const float after = coordinate + 1, zero = side * 0, raised = TRG_MAX(after, zero);
    return (int)TRG_MIN(raised, side);
}

enum {
    BATCH = 256
};

enum {
    OPAQUE_FACE = 1,
    DOUBLE_SIDED_FACE = 2,
};

typedef struct fragment {
    trg_spot spot;
    float height;
    uint32_t pixel;
} fragment;

// Most faces cover a pixel or none, unpredictably. So each step takes a batch, and passes on what is left of
// it without branching.
typedef struct drawing {
    trg_views *views;
    const trg_surface *surface;
    uint32_t view;
    float *points[3], *projected[3]; // an array for each axis
    uint32_t *cells;                 // the pixel after each point, with y in the high half
    uint32_t (*corners)[3];
    uint8_t *kinds; // of each face
    uint32_t *listed;
    struct triangle {
        trg_v3 first;
        float left, right, rise[2]; // from the first corner to the others
        float per_x[3], per_y[3], divisors[3], not_left[3], not_right[3];
        uint32_t face;
    } triangles[BATCH];
    struct row {
        uint32_t triangle;
        int y;
    } rows[BATCH + TRG_MAX_VIEW_SIDE + 2];
    struct span {
        struct row row;
        int from, end;
        float base[3]; // the weights at the first corner's x
    } spans[BATCH + TRG_MAX_VIEW_SIDE + 2];
    fragment fragments[BATCH + TRG_MAX_VIEW_SIDE];
    uint32_t listed_fragments[BATCH + TRG_MAX_VIEW_SIDE];
    uint32_t row_count, fragment_count;
} drawing;

static void project_points(drawing *state) {
    const trg_views views = *state->views;
    const float *x = state->points[0], *y = state->points[1], *z = state->points[2];
    float *restrict across = state->projected[0], *restrict upward = state->projected[1],
                    *restrict heights = state->projected[2];
    uint32_t *restrict cells = state->cells;
    const uint32_t view = state->view;
    const size_t count = state->surface->point_count;
    for (size_t p = 0; p < count; p++)
        heights[p] = project(&views, view, (trg_v3){x[p], y[p], z[p]}).z;
    for (size_t p = 0; p < count; p++) {
        const trg_v3 at = project(&views, view, (trg_v3){x[p], y[p], z[p]});
        across[p] = at.x;
        upward[p] = at.y;
    }
    const float side = (float)(int)views.side;
    for (size_t p = 0; p < count; p++)
        cells[p] = (uint32_t)(pixel_after(across[p], side) | pixel_after(upward[p], side) << 16);
}

// Those whose boxes hold a pixel's centre.
static uint32_t list_faces(const drawing *state) {
    const uint32_t *cells = state->cells, face_count = state->surface->face_count;
    uint32_t count = 0, *listed = state->listed;
    for (uint32_t f = 0; f < face_count; f++) {
        const uint32_t *points = state->corners[f];
        const uint32_t differing =
            (cells[points[0]] ^ cells[points[1]]) | (cells[points[0]] ^ cells[points[2]]);
        listed[count] = f;
        count += (uint32_t)(differing > UINT16_MAX) & (uint32_t)((differing & UINT16_MAX) != 0);
    }
    return count;
}

static inline trg_v3 corner_of(const drawing *state, uint32_t face, int k) {
    const uint32_t p = state->corners[face][k];
    return (trg_v3){state->projected[0][p], state->projected[1][p], state->projected[2][p]};
}

static void add_triangle(drawing *state, uint32_t index, uint32_t face, bool double_sided) {
    const trg_v3 a = corner_of(state, face, 0), b = corner_of(state, face, 1), c = corner_of(state, face, 2);
    const trg_v3 low = v3_min(a, v3_min(b, c)), high = v3_max(a, v3_max(b, c));
    const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if ((double_sided ? fabsf(area) : area) < 1e-9F)
        return;
    struct triangle *made = &state->triangles[index];
    const float per_x[3] = {(b.y - c.y) / area, (c.y - a.y) / area, (a.y - b.y) / area};
    const float per_y[3] = {(c.x - b.x) / area, (a.x - c.x) / area, (b.x - a.x) / area};
    made->first = a;
    made->left = low.x;
    made->right = high.x;
    made->rise[0] = b.z - a.z;
    made->rise[1] = c.z - a.z;
    made->face = face;
    // Infinities take an edge out of the reckoning on one side.
    static const float unless[2] = {INFINITY, 0};
    for (int k = 0; k < 3; k++) {
        made->per_x[k] = per_x[k];
        made->per_y[k] = per_y[k];
        made->divisors[k] = per_x[k] + (float)(per_x[k] == 0);
        made->not_left[k] = unless[per_x[k] > 0];
        made->not_right[k] = unless[per_x[k] < 0];
    }
    const float side = (float)(int)state->views->side;
    const int bottom = pixel_after(low.y, side), count = pixel_after(high.y, side) - bottom;
    struct row *rows = state->rows + state->row_count;
    rows[0] = (struct row){index, bottom};
    rows[1] = (struct row){index, bottom + 1};
    for (int i = 2; i < count; i++)
        rows[i] = (struct row){index, bottom + i};
    state->row_count += (uint32_t)count;
}

// The part of each row in which all three weights are positive.
static uint32_t find_spans(drawing *state) {
    const float side = (float)(int)state->views->side;
    uint32_t count = 0;
    for (const struct row *row = state->rows, *end = row + state->row_count; row < end; row++) {
        const struct triangle *triangle = &state->triangles[row->triangle];
        struct span *span = &state->spans[count];
        float from = triangle->left, to = triangle->right;
        for (int k = 0; k < 3; k++) {
            const float base =
                (k == 0 ? 1.F : 0.F) + triangle->per_y[k] * ((float)row->y - triangle->first.y);
            const float edge = triangle->first.x - base / triangle->divisors[k];
            from = TRG_MAX(from, edge - triangle->not_left[k]);
            to = TRG_MIN(to, edge + triangle->not_right[k]);
            span->base[k] = base;
        }
        span->row = *row;
        span->from = pixel_after(from, side);
        span->end = pixel_after(to, side);
        count += span->from < span->end;
    }
    state->row_count = 0;
    return count;
}

static inline void draw_fragment(trg_views *views, const fragment *drawn) {
    if (drawn->height > views->heights[drawn->pixel]) {
        views->heights[drawn->pixel] = drawn->height;
        views->spots[drawn->pixel] = drawn->spot;
    }
}

static void draw_fragments(drawing *state) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->fragment_count; i++) {
        const fragment *tested = &state->fragments[i];
        const bool hides = trg_spot_opacity(state->surface, &tested->spot) > trg_chance(tested->pixel);
        state->listed_fragments[count] = i;
        count += hides;
    }
    for (uint32_t i = 0; i < count; i++)
        draw_fragment(state->views, &state->fragments[state->listed_fragments[i]]);
    state->fragment_count = 0;
}

static void draw_rows(drawing *state, bool opaque) {
    trg_views *views = state->views;
    for (const struct span *span = state->spans, *end = span + find_spans(state); span < end; span++) {
        const struct triangle *triangle = &state->triangles[span->row.triangle];
        const float *base = span->base, *per_x = triangle->per_x;
        const uint32_t row = (state->view * views->side + (uint32_t)span->row.y) * views->side;
        for (int x = span->from; x < span->end; x++) {
            const float along = (float)x - triangle->first.x;
            const trg_spot spot = {
                triangle->face,
                {base[0] + per_x[0] * along, base[1] + per_x[1] * along, base[2] + per_x[2] * along}};
            const fragment made = {spot,
                                   triangle->first.z + triangle->rise[0] * spot.weights[1] +
                                       triangle->rise[1] * spot.weights[2],
                                   row + (uint32_t)x};
            if (opaque) {
                draw_fragment(views, &made);
            } else {
                state->fragments[state->fragment_count] = made;
                state->fragment_count += made.height > views->heights[made.pixel];
            }
        }
        if (state->fragment_count >= BATCH)
            draw_fragments(state);
    }
    draw_fragments(state);
}

// A batch is all opaque or all not, so that faces at one height are still drawn in their order.
static void draw_faces(drawing *state) {
    const uint32_t count = list_faces(state);
    for (uint32_t next = 0; next < count;) {
        const bool opaque = state->kinds[state->listed[next]] & OPAQUE_FACE;
        for (uint32_t index = 0; next < count && index < BATCH && state->row_count < BATCH; index++, next++) {
            const uint8_t kind = state->kinds[state->listed[next]];
            if (!(kind & OPAQUE_FACE) == opaque)
                break;
            add_triangle(state, index, state->listed[next], kind & DOUBLE_SIDED_FACE);
        }
        draw_rows(state, opaque);
    }
}

// In one block. NULL when memory is exhausted.
static drawing *begin_drawing(trg_heap *heap, trg_views *views, const trg_surface *surface) {
    const size_t points = surface->point_count, faces = surface->face_count;
    drawing *state = trg_allocate(heap, sizeof *state / 4 + 7 * points + 5 * faces, 4);
    if (!state)
        return NULL;
    state->views = views;
    state->surface = surface;
    state->row_count = state->fragment_count = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        state->points[axis] = (float *)(state + 1) + axis * points;
        state->projected[axis] = state->points[axis] + 3 * points;
    }
    state->cells = (uint32_t *)(state + 1) + 6 * points;
    state->listed = state->cells + points;
    state->corners = (uint32_t(*)[3])(state->listed + faces);
    state->kinds = (uint8_t *)(state->corners + faces);
    for (size_t p = 0; p < points; p++) {
        state->points[0][p] = surface->points[p].x;
        state->points[1][p] = surface->points[p].y;
        state->points[2][p] = surface->points[p].z;
    }
    for (size_t f = 0; f < faces; f++) {
        const trg_face *face = &surface->faces[f];
        memcpy(state->corners[f], face->points, sizeof face->points);
        state->kinds[f] = (uint8_t)((trg_face_is_opaque(surface, face) ? OPAQUE_FACE : 0) |
                                    (trg_face_material(surface, face)->double_sided ? DOUBLE_SIDED_FACE : 0));
    }
    return state;
}

bool trg_views_draw(trg_heap *heap, trg_views *views, const trg_surface *surface) {
    drawing *state = begin_drawing(heap, views, surface);
    if (!state)
        return false;
    const size_t pixels = (size_t)views->side * views->side;
    views->mean_area = 0;
    for (uint32_t view = 0; view < TRG_VIEW_COUNT; view++) {
        float *heights = views->heights + view * pixels;
        for (size_t i = 0; i < pixels; i++)
            heights[i] = -INFINITY;
        state->view = view;
        project_points(state);
        draw_faces(state);
        uint32_t covered = 0;
        for (size_t i = 0; i < pixels; i++)
            covered += heights[i] > -INFINITY;
        views->areas[view] = (float)covered * views->pixel_size * views->pixel_size;
        views->mean_area += views->areas[view] / TRG_VIEW_COUNT;
    }
    trg_free(heap, state);
    return true;
}

bool trg_views_show(const trg_views *views, trg_v3 point) {
    const uint32_t side = views->side;
    for (uint32_t view = 0; view < TRG_VIEW_COUNT; view++) {
        const trg_v3 at = project(views, view, point);
        const uint32_t x = (uint32_t)pixel_after(at.x, (float)side),
                       y = (uint32_t)pixel_after(at.y, (float)side);
        if (x == 0 || y == 0 || x == side || y == side)
            return true;
        const float *above = views->heights + (view * side + y) * side + x, *below = above - side;
        if (at.z + views->pixel_size / 2 >=
            TRG_MIN(TRG_MIN(above[-1], above[0]), TRG_MIN(below[-1], below[0])))
            return true;
    }
    return false;
}
