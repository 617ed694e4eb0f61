#include "scene/model/impostor_card.h"

#include <math.h>

#include "base/compiler.h"

// A steeper card would turn its edge to an eye between two views.
#define STEEPEST 1.5

trg_impostor_axes trg_impostor_view_axes(uint32_t views, uint32_t view) {
    const uint32_t column = view % views, row = view / views;
    const float u = (float)(2 * column + 1) / (float)views - 1, v = (float)(2 * row + 1) / (float)views - 1;
    const float y = 1 - fabsf(u) - fabsf(v);
    const float x = y < 0 ? copysignf(1 - fabsf(v), u) : u, z = y < 0 ? copysignf(1 - fabsf(u), v) : v;
    const float level = sqrtf(x * x + z * z), length = sqrtf(x * x + y * y + z * z);
    const float sine = level > 0 ? x / level : 0, cosine = level > 0 ? z / level : 1;
    return (trg_impostor_axes){{cosine, 0, -sine},
                               {-sine * y / length, level / length, -cosine * y / length},
                               {x / length, y / length, z / length}};
}

void trg_impostor_card_point(const trg_impostor_card *card, float x, float y, float point[3]) {
    const float depth = trg_impostor_card_depth(card, x, y);
    for (int i = 0; i < 3; i++)
        point[i] = card->axes.right[i] * (x * card->pixel_size - 1) +
                   card->axes.up[i] * (1 - y * card->pixel_size) + card->axes.back[i] * depth;
}

// Sums over a view's pixels, weighted by coverage.
typedef struct moments {
    double weight, x, y, z, xx, xy, yy, xz, yz;
    double lowest; // along the model's y
} moments;

static moments survey(const throng_impostor *impostor, uint32_t view, trg_impostor_card *card) {
    moments sums = {.lowest = INFINITY};
    for (uint32_t row = 0; row < impostor->view_pixels; row++) {
        size_t alpha = trg_impostor_offset(impostor, view, 0, row) + 3;
        for (uint32_t column = 0; column < impostor->view_pixels; column++, alpha += 4) {
            const double weight = impostor->color[alpha];
            if (weight == 0)
                continue;
            card->left = sums.weight > 0 ? TRG_MIN(card->left, column) : column;
            card->top = sums.weight > 0 ? card->top : row;
            card->right = TRG_MAX(card->right, column + 1);
            card->bottom = row + 1;
            const double x = column + 0.5, y = row + 0.5, z = trg_impostor_signed(impostor->surface[alpha]);
            const double height = card->axes.up[1] * (1 - y * card->pixel_size) + card->axes.back[1] * z;
            sums = (moments){sums.weight + weight,        sums.x + weight * x,      sums.y + weight * y,
                             sums.z + weight * z,         sums.xx + weight * x * x, sums.xy + weight * x * y,
                             sums.yy + weight * y * y,    sums.xz + weight * x * z, sums.yz + weight * y * z,
                             TRG_MIN(sums.lowest, height)};
        }
    }
    return sums;
}

// By least squares. A pixel's own extent, a twelfth of its square, keeps a single row or column solvable.
static void fit_plane(const moments *sums, trg_impostor_card *card) {
    const double x = sums->x / sums->weight, y = sums->y / sums->weight, z = sums->z / sums->weight;
    const double xx = sums->xx / sums->weight - x * x + 1.0 / 12, xy = sums->xy / sums->weight - x * y;
    const double yy = sums->yy / sums->weight - y * y + 1.0 / 12;
    const double xz = sums->xz / sums->weight - x * z, yz = sums->yz / sums->weight - y * z;
    const double determinant = xx * yy - xy * xy;
    const double per_x = (xz * yy - yz * xy) / determinant, per_y = (yz * xx - xz * xy) / determinant;
    const double slope = sqrt(per_x * per_x + per_y * per_y) / card->pixel_size;
    const double kept = slope > STEEPEST ? STEEPEST / slope : 1;
    card->per_x = (float)(per_x * kept);
    card->per_y = (float)(per_y * kept);
    card->depth = (float)(z - card->per_x * x - card->per_y * y);
}

// From the first covered pixel of a row to the end of the last; false when it has none.
static bool covered_span(const throng_impostor *impostor, uint32_t view, uint32_t row, float span[2]) {
    const uint8_t *alphas = impostor->color + trg_impostor_offset(impostor, view, 0, row) + 3;
    size_t first = 0, end = impostor->view_pixels;
    while (first < end && alphas[4 * first] == 0)
        first++;
    while (first < end && alphas[4 * (end - 1)] == 0)
        end--;
    span[0] = (float)first;
    span[1] = (float)end;
    return first < end;
}

// Finds the reach, and returns the height of the card's lowest covered point.
static float trace_outline(const throng_impostor *impostor, uint32_t view, trg_impostor_card *card) {
    float lowest = INFINITY, most = 0, span[2], p[3];
    for (uint32_t row = card->top; row < card->bottom; row++) {
        if (!covered_span(impostor, view, row, span))
            continue;
        for (uint32_t corner = 0; corner < 4; corner++) {
            trg_impostor_card_point(card, span[corner & 1], (float)(row + (corner >> 1)), p);
            lowest = TRG_MIN(lowest, p[1]);
            most = TRG_MAX(most, p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
        }
    }
    card->reach = sqrtf(most);
    return lowest;
}

trg_impostor_card trg_impostor_fit_card(const throng_impostor *impostor, uint32_t view) {
    trg_impostor_card card = {trg_impostor_view_axes(impostor->views, view),
                              2 / (float)impostor->view_pixels};
    const moments sums = survey(impostor, view, &card);
    if (sums.weight == 0)
        return card;
    fit_plane(&sums, &card);
    // Seen from above, the card comes forward until the ground under the model hides no more than its rim.
    const float sunk = (float)sums.lowest - 0.75F * card.pixel_size - trace_outline(impostor, view, &card);
    if (sunk > 0 && card.axes.back[1] > 0.1F) {
        card.depth += sunk / card.axes.back[1];
        trace_outline(impostor, view, &card);
    }
    return card;
}
