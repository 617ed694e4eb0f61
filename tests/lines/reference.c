#include "reference.h"

enum {
    FINE = 16,
    GRID = SIDE * FINE
};

typedef struct point {
    double x, y;
} point;

static point step(point from, point direction, double length) {
    return (point){from.x + direction.x * length, from.y + direction.y * length};
}

static point toward(point from, point to) {
    const double length = hypot(to.x - from.x, to.y - from.y);
    return (point){(to.x - from.x) / length, (to.y - from.y) / length};
}

static point across(point direction) {
    return (point){-direction.y, direction.x};
}

static int cell(double position) {
    return (int)fmin(fmax(position * FINE, 0), GRID - 1);
}

static point sample(int x, int y) {
    return (point){(x + 0.5) / FINE, (y + 0.5) / FINE};
}

static void fill_disc(bool *grid, point center, double radius) {
    for (int y = cell(center.y - radius); y <= cell(center.y + radius); y++)
        for (int x = cell(center.x - radius); x <= cell(center.x + radius); x++)
            grid[y * GRID + x] |= hypot(sample(x, y).x - center.x, sample(x, y).y - center.y) <= radius;
}

static void fill_quad(bool *grid, const point corners[4]) {
    for (int y = 0; y < GRID; y++) {
        const double level = sample(0, y).y;
        double left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 4; i++) {
            const point a = corners[i], b = corners[(i + 1) % 4];
            if ((a.y <= level) == (b.y <= level))
                continue;
            const double x = a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
            left = fmin(left, x);
            right = fmax(right, x);
        }
        for (int x = cell(left); x <= cell(right); x++)
            grid[y * GRID + x] |= sample(x, y).x >= left && sample(x, y).x <= right;
    }
}

static void fill_bar(bool *grid, point from, point to, double radius) {
    const point side = across(toward(from, to));
    fill_quad(grid, (point[]){step(from, side, radius), step(to, side, radius), step(to, side, -radius),
                              step(from, side, -radius)});
}

static void fill_cap(bool *grid, point end, point inner, const throng_line_style *style) {
    const double radius = style->width / 2.0;
    if (style->cap == THRONG_CAP_ROUND)
        fill_disc(grid, end, radius);
    else if (style->cap == THRONG_CAP_SQUARE)
        fill_bar(grid, end, step(end, toward(inner, end), radius), radius);
}

static void fill_join(bool *grid, point before, point at, point after, const throng_line_style *style) {
    const double radius = style->width / 2.0;
    if (style->join == THRONG_JOIN_ROUND) {
        fill_disc(grid, at, radius);
        return;
    }
    const point in = toward(before, at), out = toward(at, after);
    const double turn = atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);
    const double outer = turn > 0 ? -radius : radius, limit = style->miter_limit > 0 ? style->miter_limit : 4;
    const point first = step(at, across(in), outer), second = step(at, across(out), outer);
    const bool mitered = style->join == THRONG_JOIN_MITER && cos(turn / 2) * limit >= 1;
    fill_quad(grid,
              (point[]){at, first, step(first, in, mitered ? radius * tan(fabs(turn) / 2) : 0), second});
}

static point point_of(const throng_polyline *line, size_t index) {
    const float *values = (const float *)line->points.data + 2 * (index % line->count);
    return (point){values[0], values[1]};
}

void reference_stroke(const throng_polyline *line, const throng_line_style *style,
                      float coverage[SIDE][SIDE]) {
    bool *grid = calloc((size_t)GRID * GRID, sizeof *grid);
    require(grid);
    const size_t count = line->count, segments = line->closed ? count : count - 1;
    for (size_t i = 0; i < segments; i++) {
        fill_bar(grid, point_of(line, i), point_of(line, i + 1), style->width / 2.0);
        if (line->closed || i + 1 < segments)
            fill_join(grid, point_of(line, i), point_of(line, i + 1), point_of(line, i + 2), style);
    }
    if (!line->closed) {
        fill_cap(grid, point_of(line, 0), point_of(line, 1), style);
        fill_cap(grid, point_of(line, count - 1), point_of(line, count - 2), style);
    }
    memset(coverage, 0, sizeof(float[SIDE][SIDE]));
    for (int i = 0; i < GRID * GRID; i++)
        if (grid[i])
            coverage[i / GRID / FINE][i % GRID / FINE] += 1.0F / (FINE * FINE);
    free(grid);
}
