#include "assets/levels/measure.h"

enum {
    SIMPLE_FACES = 1500, // up to here, a model gets smaller pictures: files hold such models by the thousand
    SMALL_STUDIO_FACES = 300,
    LEAFY_FACES = 500, // fewer masked faces are a sign or a fence
    MOST_STEPS = 64,   // of samples along one face
    BLOCK = 16,        // the widest square of pixels whose means are compared; it divides every side
    SCALES = 4,        // squares of 2, 4, 8 and 16 pixels
    CHANNELS = 8,      // coverage, colour, normal and glow
};

// Places that cannot be seen from outside count up to this distance. With such an error a level is used only
// from well outside the model, so a room keeps its furniture while the camera is in it.
#define HIDDEN_DISTANCE 0.01F
// The share by which the covered area may change at no charge.
#define COVERAGE_ALLOWANCE 0.03F
// How much a difference in the normal changes the shading.
#define NORMAL_GAIN 0.25F
// Edges cross only some of the squares that are compared, and have less than full contrast.
#define LOOK_GAIN 3.5F
// A patch of colour seldom fills one of the squares, or has full contrast.
#define PATCH_GAIN 3.5F
// The corners of the coarsest levels stick out.
#define COARSE_MARGIN 1.25F

static trg_look look_at(const trg_views *views, const trg_surface *surface, uint32_t pixel) {
    const trg_spot *spot = &views->spots[pixel];
    const float *emissive = trg_face_material(surface, &surface->faces[spot->face])->emissive;
    float glow = 0;
    if (emissive[0] + emissive[1] + emissive[2] > 0) {
        const uint8_t *texel = trg_spot_texel(surface, spot, THRONG_MAP_EMISSIVE);
        for (int i = 0; i < 3; i++)
            glow += emissive[i] * (texel ? surface->palette->linear[texel[i]] : 1) / 3;
    }
    return (trg_look){trg_spot_color(surface, spot),
                      v3_scale(trg_spot_normal(surface, spot), trg_views_facing(views, surface, pixel)),
                      TRG_MIN(glow, 1)};
}

static void add_look(trg_look *sum, const trg_look *look) {
    sum->color = v3_add(sum->color, look->color);
    sum->normal = v3_add(sum->normal, look->normal);
}

static trg_v3 mean_color(const trg_views *views, const trg_look totals[TRG_VIEW_COUNT]) {
    trg_look sum = {0};
    for (int view = 0; view < TRG_VIEW_COUNT; view++)
        add_look(&sum, &totals[view]);
    return v3_scale(sum.color,
                    1 / (trg_views_area_in_pixels(views, views->mean_area) * TRG_VIEW_COUNT + 1e-6F));
}

static bool create_studio(trg_arena *arena, const trg_surface *surface, uint32_t side, float radius,
                          trg_studio *studio) {
    *studio = (trg_studio){0};
    if (!trg_views_create(arena, side, radius, &studio->fine) ||
        !trg_views_create(arena, side, radius, &studio->coarse) ||
        !TRG_TAKE(arena, studio->looks, trg_views_pixel_count(&studio->fine)) ||
        !trg_views_draw(arena->heap, &studio->fine, surface))
        return false;
    for (uint32_t pixel = 0; pixel < trg_views_pixel_count(&studio->fine); pixel++)
        if (trg_views_cover(&studio->fine, pixel)) {
            studio->looks[pixel] = look_at(&studio->fine, surface, pixel);
            add_look(&studio->totals[pixel / (side * side)], &studio->looks[pixel]);
        }
    studio->mean_color = mean_color(&studio->fine, studio->totals);
    return true;
}

static bool is_leafy(const trg_views *views, const trg_surface *surface) {
    uint32_t masked_faces = 0, covered = 0, masked = 0;
    for (uint32_t f = 0; f < surface->face_count; f++)
        masked_faces += trg_face_material(surface, &surface->faces[f])->alpha_mode == THRONG_ALPHA_MASK;
    if (masked_faces < LEAFY_FACES)
        return false;
    for (uint32_t pixel = 0; pixel < trg_views_pixel_count(views); pixel++)
        if (trg_views_cover(views, pixel)) {
            covered++;
            masked += !trg_face_is_opaque(surface, &surface->faces[views->spots[pixel].face]);
        }
    return masked > covered / 2;
}

static float reach_of(const trg_surface *surface) {
    float radius = 0.5F;
    for (uint32_t f = 0; f < surface->face_count; f++)
        for (int k = 0; k < 3; k++)
            radius = TRG_MAX(radius, v3_length(surface->points[surface->faces[f].points[k]]));
    return radius;
}

bool trg_reference_outline(trg_arena *arena, const trg_surface *surface, uint32_t side,
                           trg_reference *reference) {
    const float radius = reach_of(surface) * COARSE_MARGIN;
    reference->surface = surface;
    return trg_views_create(arena, side, radius, &reference->larger.fine) &&
           trg_views_create(arena, side, radius, &reference->larger.coarse) &&
           trg_views_draw(arena->heap, &reference->larger.fine, surface);
}

bool trg_reference_draw(trg_arena *arena, const trg_surface *surface, uint32_t smaller, uint32_t larger,
                        trg_reference *reference) {
    reference->surface = surface;
    const float radius = reach_of(surface);
    if (!create_studio(arena, surface, larger, radius * 1.03F, &reference->larger))
        return false;
    reference->leafy = is_leafy(&reference->larger.fine, surface);
    reference->smaller = reference->larger;
    if (smaller < larger &&
        !create_studio(arena, surface, smaller, radius * COARSE_MARGIN, &reference->smaller))
        return false;
    const float brightness = v3_dot(reference->larger.mean_color, (trg_v3){0.3F, 0.5F, 0.2F});
    // The slope of a square root, shared between three channels.
    reference->color_gain = 0.5F / sqrtf(3 * TRG_MAX(brightness, 0.05F));
    return true;
}

bool trg_reference_create(trg_arena *arena, const trg_surface *surface, const uint32_t *ranks, bool quick,
                          trg_reference *reference) {
    const uint32_t faces = surface->face_count;
    uint32_t smaller = faces > SIMPLE_FACES ? 48 : 32, larger = faces > SIMPLE_FACES ? 128
                                                                : faces > 60         ? 64
                                                                                     : 48;
    if (quick)
        smaller = larger = faces > SIMPLE_FACES ? 48 : faces > SMALL_STUDIO_FACES ? 32 : 16;
    reference->least_samples = quick ? 600 : 4000;
    return trg_face_tree_build(arena, surface, ranks, &reference->tree) &&
           trg_reference_draw(arena, surface, smaller, larger, reference);
}

trg_studio *trg_reference_studio(trg_reference *reference, uint32_t face_count) {
    const trg_views *smaller = &reference->smaller.fine;
    const bool enough_pixels = trg_views_area_in_pixels(smaller, smaller->mean_area) > 100;
    const bool coarse = face_count <= TRG_MIN(SMALL_STUDIO_FACES, smaller->side * smaller->side / 8);
    return coarse && enough_pixels ? &reference->smaller : &reference->larger;
}

// The search for the place on `from` that is farthest from `to`.
typedef struct survey {
    const trg_surface *from;
    const trg_views *views; // of `from`
    const trg_face_tree *to;
    trg_spot nearest; // the last answer, which is a good guess for the next
    float worst;
    trg_v3 clear_centre; // nothing within `clear_radius` of it is farther than `worst`
    float clear_radius;
    uint32_t *hints; // optional: for each point of `from`, a face of `to` that was near it, plus 1
} survey;

static void visit(survey *s, const trg_spot *spot) {
    if (trg_spot_opacity(s->from, spot) < 0.02F)
        return;
    const trg_v3 point = trg_spot_position(s->from, spot);
    if (v3_distance_squared(point, s->clear_centre) < s->clear_radius * s->clear_radius)
        return;
    const float guess = trg_nearest(s->to, point, INFINITY, &s->nearest);
    if (guess <= s->worst) {
        s->clear_centre = point;
        s->clear_radius = s->worst - guess;
        return;
    }
    const float most = trg_views_show(s->views, point) ? INFINITY : HIDDEN_DISTANCE;
    if (most > s->worst) {
        const float distance = trg_nearest(s->to, point, s->worst, &s->nearest);
        s->worst = trg_clamp(distance, s->worst, most);
    }
}

static void take_hint(survey *s, uint32_t point) {
    if (s->hints && s->hints[point])
        s->nearest.face = s->hints[point] - 1;
}

static bool visit_points(trg_heap *heap, survey *s) {
    bool *seen = trg_allocate_zeroed(heap, s->from->point_count, sizeof *seen);
    if (!seen)
        return false;
    // A sparse round first raises `worst`, which ends most later searches at their first face.
    for (uint32_t f = 0; f < s->from->face_count; f += 61)
        visit(s, &(trg_spot){f, {1.F / 3, 1.F / 3, 1.F / 3}});
    for (uint32_t f = 0; f < s->from->face_count; f++)
        for (int k = 0; k < 3; k++)
            if (!seen[s->from->faces[f].points[k]]) {
                seen[s->from->faces[f].points[k]] = true;
                trg_spot spot = {.face = f};
                spot.weights[k] = 1;
                take_hint(s, s->from->faces[f].points[k]);
                visit(s, &spot);
                if (s->hints)
                    s->hints[s->from->faces[f].points[k]] = s->nearest.face + 1;
            }
    trg_free(heap, seen);
    return true;
}

static uint32_t step_count(float length, float spacing) {
    return (uint32_t)TRG_MIN(length / spacing + 1, MOST_STEPS);
}

// Rows cross the face from its shortest edge to the opposite corner, so that a sliver gets few samples.
static void visit_face(survey *s, uint32_t f, float spacing) {
    const uint32_t *corners = s->from->faces[f].points;
    float lengths[3]; // of the edge opposite each corner
    int tip = 0;
    for (int k = 0; k < 3; k++) {
        lengths[k] =
            v3_length(v3_sub(s->from->points[corners[(k + 1) % 3]], s->from->points[corners[(k + 2) % 3]]));
        tip = lengths[k] < lengths[tip] ? k : tip;
    }
    const uint32_t rows = step_count(TRG_MAX(lengths[0], TRG_MAX(lengths[1], lengths[2])), spacing);
    take_hint(s, corners[tip]);
    for (uint32_t row = 1; row <= rows && rows > 1; row++) {
        const float share = (float)row / (float)rows;
        const uint32_t steps = step_count(lengths[tip] * share, spacing);
        for (uint32_t step = row == rows; step + (row == rows) <= steps; step++) {
            trg_spot spot = {.face = f};
            spot.weights[tip] = 1 - share;
            spot.weights[(tip + 1) % 3] = share * (float)step / (float)steps;
            spot.weights[(tip + 2) % 3] = share - spot.weights[(tip + 1) % 3];
            visit(s, &spot);
        }
    }
}

// `density` is the most steps that a typical edge gets, so that the work is bounded whatever the faces' size.
static void visit_faces(survey *s, uint32_t least_samples, double density) {
    double area = 0, length = 0;
    for (uint32_t f = 0; f < s->from->face_count; f++) {
        const trg_face *face = &s->from->faces[f];
        area += trg_face_area(s->from, face);
        for (int k = 1; k < 3; k++)
            length += v3_length(v3_sub(s->from->points[face->points[0]], s->from->points[face->points[k]]));
    }

    const double budget = least_samples + density * s->from->face_count;
    const float finest = (float)TRG_MAX(sqrt(area / budget), length / 2 / budget) + 1e-9F;
    for (uint32_t f = 0; f < s->from->face_count; f++)
        visit_face(s, f, TRG_MAX(finest, s->worst / 5));
}

bool trg_measure_distance(trg_heap *heap, const trg_reference *reference, const trg_studio *studio,
                          const trg_surface *surface, uint32_t *hints, float *distance) {
    trg_arena scratch = {heap, NULL};
    trg_face_tree tree;
    survey out = {reference->surface, &reference->larger.fine, &tree, {0}, *distance};
    survey back = {surface, &studio->coarse, &reference->tree, {0}, 0};
    out.hints = hints;
    back.hints = hints ? hints + reference->surface->point_count : NULL;
    bool done = trg_face_tree_build(&scratch, surface, NULL, &tree) && visit_points(heap, &out);
    if (done) {
        // Its points already sample it more finely than `surface` can bend.
        visit_faces(&out, reference->least_samples, 0.5);
        back.worst = out.worst;
        done = visit_points(heap, &back);
        visit_faces(&back, reference->least_samples, 1.5);
    }
    trg_arena_release(&scratch, NULL);
    *distance = back.worst;
    return done;
}

float trg_measure_coverage(const trg_studio *studio) {
    const float area = studio->fine.mean_area;
    return sqrtf(TRG_MAX(fabsf(studio->coarse.mean_area - area) - COVERAGE_ALLOWANCE * area, 0));
}

float trg_measure_imbalance(const trg_studio *studio) {
    float sum = 0;
    for (int view = 0; view < TRG_VIEW_COUNT; view++) {
        const float change = studio->coarse.areas[view] - studio->fine.areas[view];
        sum += change * change;
    }
    return sqrtf(sum / TRG_VIEW_COUNT) / (studio->fine.mean_area + 1e-12F);
}

typedef struct difference {
    float sums[CHANNELS], squares, color_squares;
    float covered; // pixels, in either picture
} difference;

typedef struct comparison {
    const trg_reference *reference;
    const trg_studio *studio;
    const trg_surface *surface;
    double energy[SCALES], covered[SCALES];
    float worst_patch; // the largest change in one square's colour times its side in pixels, squared
    trg_look *total;   // of the current view
} comparison;

static void add_pixel(const comparison *c, uint32_t pixel, difference *sum) {
    const bool fine = trg_views_cover(&c->studio->fine, pixel),
               coarse = trg_views_cover(&c->studio->coarse, pixel);
    if (!fine && !coarse)
        return;
    float channels[CHANNELS] = {(float)fine - (float)coarse};
    trg_look look = {0};
    if (coarse) {
        look = look_at(&c->studio->coarse, c->surface, pixel);
        add_look(c->total, &look);
    }
    if (fine && coarse) {
        const trg_look *wanted = &c->studio->looks[pixel];
        const trg_v3 color = v3_scale(v3_sub(look.color, wanted->color), c->reference->color_gain);
        const trg_v3 normal = v3_scale(v3_sub(look.normal, wanted->normal), NORMAL_GAIN);
        memcpy(&channels[1], &color, sizeof color);
        memcpy(&channels[4], &normal, sizeof normal);
        sum->color_squares += v3_dot(color, color);
        channels[7] = 2 * (look.glow - wanted->glow);
    }
    for (int i = 0; i < CHANNELS; i++) {
        sum->sums[i] += channels[i];
        sum->squares += channels[i] * channels[i];
    }
    sum->covered++;
}

// Compares the square of 2 << scale pixels that starts at `pixel`, and adds it to `parent`.
static void compare_square(comparison *c, uint32_t pixel, int scale, difference *parent) {
    difference sum = {0};
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t quarter = pixel + ((i % 2 + i / 2 * c->studio->fine.side) << scale);
        if (scale == 0)
            add_pixel(c, quarter, &sum);
        else
            compare_square(c, quarter, scale - 1, &sum);
    }
    if (sum.covered == 0)
        return;
    // Products of different pixels alone estimate the squared mean free of the noise of point samples.
    float products = -sum.squares;
    for (int i = 0; i < CHANNELS; i++) {
        products += sum.sums[i] * sum.sums[i];
        parent->sums[i] += sum.sums[i];
    }
    parent->squares += sum.squares;
    parent->color_squares += sum.color_squares;
    parent->covered += sum.covered;
    const float pixels = (float)(4 << 2 * scale);
    c->energy[scale] += products / (pixels * (pixels - 1));
    c->covered[scale]++;
    // One lost window is plain to see, however little it adds to the mean of all squares.
    const trg_v3 color = {sum.sums[1], sum.sums[2], sum.sums[3]};
    c->worst_patch = TRG_MAX(c->worst_patch, (v3_dot(color, color) - sum.color_squares) / (pixels - 1));
}

static bool square_is_covered(const trg_studio *studio, uint32_t first) {
    uint32_t covered = 0;
    for (uint32_t y = 0; y < BLOCK && !covered; y++, first += studio->fine.side)
        for (size_t pixel = first; pixel < (size_t)first + BLOCK; pixel++)
            covered += TRG_MAX(studio->fine.heights[pixel], studio->coarse.heights[pixel]) > -INFINITY;
    return covered > 0;
}

static float view_drift(const trg_reference *reference, const trg_studio *studio, const trg_look *totals) {
    float sum = 0;
    for (int view = 0; view < TRG_VIEW_COUNT; view++) {
        const float fine = 1 / (trg_views_area_in_pixels(&studio->fine, studio->fine.areas[view]) + 1e-6F),
                    coarse =
                        1 / (trg_views_area_in_pixels(&studio->coarse, studio->coarse.areas[view]) + 1e-6F);
        const trg_look *wanted = &studio->totals[view], *found = &totals[view];
        const float color =
                        v3_distance_squared(v3_scale(found->color, coarse), v3_scale(wanted->color, fine)),
                    normal =
                        v3_distance_squared(v3_scale(found->normal, coarse), v3_scale(wanted->normal, fine));
        sum += studio->fine.areas[view] *
               (color * reference->color_gain * reference->color_gain + normal * NORMAL_GAIN * NORMAL_GAIN);
    }
    return sqrtf(sum / (studio->fine.mean_area * TRG_VIEW_COUNT + 1e-12F));
}

trg_look_change trg_measure_look(const trg_reference *reference, const trg_studio *studio,
                                 const trg_surface *surface) {
    comparison c = {.reference = reference, .studio = studio, .surface = surface};
    trg_look totals[TRG_VIEW_COUNT] = {0};
    difference all = {0};
    const uint32_t side = studio->fine.side;
    for (uint32_t y = 0; y < side * TRG_VIEW_COUNT; y += BLOCK) {
        c.total = &totals[y / side];
        for (uint32_t x = 0; x < side; x += BLOCK)
            if (square_is_covered(studio, y * side + x))
                compare_square(&c, y * side + x, SCALES - 1, &all);
    }
    trg_look_change change = {
        // Detail that is lost between the pixels may be as large as they are.
        .shift = sqrtf(all.squares / (all.covered + 1)) * studio->fine.pixel_size,
        .tint = reference->color_gain *
                v3_length(v3_sub(mean_color(&studio->coarse, totals), studio->mean_color)),
        .smear = sqrtf(all.color_squares / (all.covered + 1)),
        .drift = view_drift(reference, studio, totals),
    };
    change.shift = TRG_MAX(change.shift, PATCH_GAIN * sqrtf(c.worst_patch) * studio->fine.pixel_size);
    // The slightest move changes which leaf or twig a pixel hits, so single pixels and squares say nothing.
    if (reference->leafy)
        change.shift = 0;
    // An edge that shifts by d changes the mean of a square of side s by d / s.
    for (int scale = 0; scale < SCALES; scale++)
        if (c.energy[scale] > 0) {
            const float typical = (float)sqrt(c.energy[scale] / c.covered[scale]);
            change.shift =
                TRG_MAX(change.shift, LOOK_GAIN * typical * (float)(2 << scale) * studio->fine.pixel_size);
        }
    return change;
}
