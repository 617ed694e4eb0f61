#include "scene/shadow/cascades.h"

#include <string.h>

#include "scene/shadow/slice.h"

_Static_assert(TRG_CASCADES == THRONG_MAX_CASCADES, "the shaders know every cascade");

// In perspective, each cascade ends this many times as far away as the one before.
static const double GROWTH = 3;

// The last share of a cascade's reach, in which the next one takes over.
static const double BAND = 0.1;

// Around a slice, for the filter, the snapping and a surface's lift.
static const double MARGIN_TEXELS = 8;

// Casters count up to this many times the shadows' own extent towards the sun. Depth is a float that starts
// from 0 at the receivers, so they lose nothing by it.
static const double SUNWARD = 4096;

typedef struct sun_axes {
    trg_vector right, up, sun;
    double lowest, span; // along `sun`, for depths 0 and 1
} sun_axes;

static sun_axes axes_of(const float to_sun[3]) {
    const trg_vector sun = trg_unit(trg_vector_of(to_sun));
    const trg_vector right =
        trg_unit(trg_cross(fabs(sun.y) < 0.999 ? (trg_vector){0, 1, 0} : (trg_vector){0, 0, -1}, sun));
    return (sun_axes){right, trg_cross(sun, right), sun};
}

static void store_row(float *row, size_t stride, trg_vector axis, double scale, double zero) {
    const double values[4] = {axis.x * scale, axis.y * scale, axis.z * scale, -zero * scale};
    for (size_t i = 0; i < 4; i++)
        row[i * stride] = (float)values[i];
}

// Rounded up to six bits, so that the rounding in a turning camera's matrices does not change it.
static double steady(double length) {
    int exponent;
    const double fraction = frexp(length, &exponent);
    return ldexp(ceil(fraction * 64 + 0.137), exponent - 6);
}

// Along `axis` and from the view's origin: the grid line nearest to `centre`.
static double snap(const trg_view *view, trg_vector axis, trg_vector centre, double texel) {
    const double origin = trg_dot(axis, trg_vector_of(view->origin));
    return round((origin + trg_dot(axis, centre)) / texel) * texel - origin;
}

static void fit_one(const trg_view *view, const trg_slice *slice, const sun_axes *axes, uint32_t size,
                    uint32_t index, trg_cascades *cascades) {
    const double texel = 2 * steady(slice->radius) / (size - 2 * MARGIN_TEXELS), half = texel * size / 2;
    const double x = snap(view, axes->right, slice->centre, texel),
                 y = snap(view, axes->up, slice->centre, texel);
    trg_view *made = &cascades->views[index];
    memcpy(made->origin, view->origin, sizeof view->origin);
    trg_vector_store(axes->sun, made->backward);
    made->orthographic = true;
    made->ndc_per_unit[0] = made->ndc_per_unit[1] = (float)(1 / half);
    store_row(made->view_projection, 4, axes->right, 1 / half, x);
    store_row(made->view_projection + 1, 4, axes->up, 1 / half, y);
    made->view_projection[15] = 1;
    memcpy(made->depth_rows[1], cascades->constants.axes[2], sizeof(trg_vec4));
    trg_view_set_depth(made, true);
    trg_slice_caster_planes(slice, view, axes->sun, MARGIN_TEXELS * texel, made->planes);

    const throng_rect viewport = cascades->viewports[index] =
        (throng_rect){index % 2 * size, index / 2 * size, size, size};
    float *place = cascades->constants.places[index];
    place[0] = (float)(1 / (texel * cascades->width));
    place[1] = (float)(1 / (texel * cascades->height));
    place[2] = (float)((viewport.x + size / 2.0 - x / texel) / cascades->width);
    place[3] = (float)((viewport.y + size / 2.0 + y / texel) / cascades->height);
    cascades->constants.lengths[index][0] = (float)texel;
}

void trg_cascades_fit(const trg_view *view, const float to_sun[3], const throng_shadows *settings,
                      trg_cascades *cascades) {
    memset(cascades, 0, sizeof *cascades);
    const uint32_t count = cascades->count = settings->cascades;
    cascades->width = settings->size * (count > 1 ? 2 : 1);
    cascades->height = settings->size * (count > 2 ? 2 : 1);
    double start, end;
    trg_slice_range(view, settings->distance, &start, &end);

    sun_axes axes = axes_of(to_sun);
    const trg_slice all = trg_slice_of(view, start, end);
    axes.lowest = trg_dot(axes.sun, all.centre) - 1.5 * all.radius;
    axes.span = SUNWARD * steady(all.radius);
    trg_shadow_constants *constants = &cascades->constants;
    store_row(constants->axes[0], 1, axes.right, 1, 0);
    store_row(constants->axes[1], 1, axes.up, -1, 0);
    store_row(constants->axes[2], 1, axes.sun, 1 / axes.span, axes.lowest);
    memcpy(constants->range,
           (trg_vec4){(float)start, 0.5F / (float)cascades->width, 0.5F / (float)cascades->height,
                      (float)count - 1},
           sizeof constants->range);

    double from = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double to =
            (end - start) * (view->orthographic ? (i + 1.0) / count : pow(GROWTH, i + 1.0 - count));
        const trg_slice slice = trg_slice_of(view, start + from, start + to);
        fit_one(view, &slice, &axes, settings->size, i, cascades);
        from = to * (1 - BAND);
        constants->lengths[i][2] = (float)from;
        constants->lengths[i][3] = (float)(1 / (to - from));
        for (uint32_t k = i; k < TRG_CASCADES; k++)
            constants->ends[k] = (float)to;
    }
}
