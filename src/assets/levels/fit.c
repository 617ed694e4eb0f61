#include "assets/levels/fit.h"

enum {
    MOST_LANDMARKS = 1024,
    LANDMARK_CHOICES = 4 * MOST_LANDMARKS,
    SHAPE_ROUNDS = 12,
    COVERAGE_ROUNDS = 5,
    SPOTS_PER_FACE = 4,
};

bool trg_landmarks_choose(trg_arena *arena, trg_reference *reference, trg_landmarks *landmarks) {
    const trg_views *views = &reference->large.fine;
    landmarks->count = 0;
    if (!TRG_TAKE(arena, landmarks->points, MOST_LANDMARKS))
        return false;
    const void *top = arena->top;
    trg_v3 *choices;
    float *distances;
    if (!TRG_TAKE(arena, choices, LANDMARK_CHOICES) || !TRG_TAKE(arena, distances, LANDMARK_CHOICES))
        return false;
    const float covered = trg_views_area_in_pixels(views, views->mean_area) * TRG_VIEW_COUNT;
    const uint32_t wanted = TRG_MIN(MOST_LANDMARKS, 160 + reference->surface->face_count);
    const uint32_t stride = (uint32_t)(covered / (float)(4 * wanted)) + 1;
    uint32_t count = 0;
    for (uint32_t pixel = 0, seen = 0; pixel < trg_views_pixel_count(views) && count < LANDMARK_CHOICES;
         pixel++)
        if (trg_views_cover(views, pixel) && seen++ % stride == 0) {
            distances[count] = INFINITY;
            choices[count++] = trg_spot_position(reference->surface, &views->spots[pixel]);
        }
    for (uint32_t next = 0; landmarks->count < TRG_MIN(count, wanted);) {
        const trg_v3 chosen = landmarks->points[landmarks->count++] = choices[next];
        float farthest = 0;
        for (uint32_t i = 0; i < count; i++) {
            distances[i] = TRG_MIN(distances[i], v3_distance_squared(choices[i], chosen));
            if (distances[i] > farthest) {
                farthest = distances[i];
                next = i;
            }
        }
    }
    trg_arena_release(arena, top);
    return true;
}

typedef struct pull {
    trg_v3 sum;
    float weight;
} pull;

// One Newton step towards level 0's area, summed over the views from `first` to before `end`, of which it
// takes the share `damping`. A view's area is taken to follow the sum of its faces' projections.
static void step_coverage(const trg_studio *studio, uint32_t first, uint32_t end, float damping,
                          trg_surface *surface, pull *pulls) {
    memset(pulls, 0, surface->point_count * sizeof *pulls);
    float wanted = 0, covered = 0, projected = 0, slope = 0;
    for (uint32_t view = first; view < end; view++) {
        wanted += studio->fine.areas[view];
        covered += studio->coarse.areas[view];
    }
    for (uint32_t f = 0; f < surface->face_count; f++) {
        const trg_face *face = &surface->faces[f];
        const trg_v3 span = trg_face_span(surface, face);
        const float behind = trg_face_material(surface, face)->double_sided ? -1 : 0;
        trg_v3 seen_from = {0};
        for (uint32_t view = first; view < end; view++) {
            const trg_v3 back = studio->fine.axes[view].back;
            seen_from = v3_add_scaled(seen_from, back, v3_dot(span, back) > 0 ? 1 : behind);
        }
        projected += v3_dot(span, seen_from);
        for (int k = 0; k < 3; k++) {
            const trg_v3 edge = v3_sub(surface->points[face->points[(k + 2) % 3]],
                                       surface->points[face->points[(k + 1) % 3]]);
            pull *p = &pulls[face->points[k]];
            p->sum = v3_add(p->sum, v3_cross(seen_from, edge));
            p->weight += v3_length(edge);
        }
    }
    // Dividing by the edges' length moves points on small and large faces alike.
    float fastest = 0;
    for (pull *p = pulls; p < pulls + surface->point_count; p++) {
        const trg_v3 move = v3_scale(p->sum, 1 / (p->weight + 1e-12F));
        slope += v3_dot(move, p->sum);
        fastest = TRG_MAX(fastest, v3_length(move));
        p->sum = move;
    }
    if (covered <= 0 || slope <= 1e-12F)
        return;
    const float change = damping * projected * (trg_clamp(wanted / covered, 0.5F, 2) - 1);
    const float step = trg_clamp(change / slope, -0.1F / fastest, 0.1F / fastest);
    for (uint32_t p = 0; p < surface->point_count; p++)
        surface->points[p] = v3_add_scaled(surface->points[p], pulls[p].sum, step);
}

// Views overlap in what they correct, so each takes a small share.
static void step_each_direction(const trg_studio *studio, trg_surface *surface, pull *pulls) {
    for (uint32_t view = 0; view < TRG_VIEW_COUNT; view++)
        step_coverage(studio, view, view + 1, 0.25F, surface, pulls);
}

bool trg_fit_coverage(trg_heap *heap, trg_studio *studio, bool by_direction, trg_surface *surface) {
    pull *pulls = trg_allocate(heap, surface->point_count, sizeof *pulls);
    bool done = pulls && trg_views_draw(heap, &studio->coarse, surface);
    for (int round = 0; done && by_direction && round < COVERAGE_ROUNDS; round++) {
        step_each_direction(studio, surface, pulls);
        done = trg_views_draw(heap, &studio->coarse, surface);
    }
    const float wanted = studio->fine.mean_area;
    for (int round = 0;
         done && round < COVERAGE_ROUNDS && fabsf(studio->coarse.mean_area - wanted) > 0.01F * wanted;
         round++) {
        step_coverage(studio, 0, TRG_VIEW_COUNT, 1, surface, pulls);
        done = trg_views_draw(heap, &studio->coarse, surface);
    }
    trg_free(heap, pulls);
    return done;
}

// A place on the coarse surface, and the way from there to level 0.
typedef struct spring {
    trg_spot coarse, fine;
    trg_v3 offset;
    float importance; // grows while the spring is among the longest (Lawson's method)
} spring;

typedef struct fitting {
    const trg_reference *reference;
    const trg_landmarks *landmarks;
    trg_surface *surface;
    trg_face_tree tree;
    spring
        *springs; // first one from each landmark in use, then those from fixed places on the coarse surface
    uint32_t landmark_count, spring_count;
    pull *pulls;
    trg_v3 *best;
} fitting;

static void place_springs(fitting *fit) {
    const trg_surface *surface = fit->surface;
    fit->spring_count = fit->landmark_count;
    for (uint32_t f = 0; f < surface->face_count; f++) {
        fit->springs[fit->spring_count++].coarse = (trg_spot){f, {1.F / 3, 1.F / 3, 1.F / 3}};
        for (int k = 0; k < 3; k++) {
            const uint32_t point = surface->faces[f].points[k];
            trg_spot spot = {.face = f};
            if (fit->pulls[point].weight++ == 0) {
                spot.weights[k] = 1;
                fit->springs[fit->spring_count++].coarse = spot;
            }
            if (point < surface->faces[f].points[(k + 1) % 3]) {
                spot.weights[k] = spot.weights[(k + 1) % 3] = 0.5F;
                fit->springs[fit->spring_count++].coarse = spot;
            }
        }
    }
    for (uint32_t i = 0; i < fit->spring_count; i++)
        fit->springs[i].importance = 1;
}

// Returns the longest. Springs much shorter than the longest hardly pull, so a near answer serves for them.
static float stretch_springs(fitting *fit, const trg_views *coarse) {
    trg_face_tree_refit(&fit->tree);
    float longest = 0;
    for (uint32_t i = 0; i < fit->spring_count; i++) {
        spring *s = &fit->springs[i];
        if (i < fit->landmark_count) {
            trg_nearest(&fit->tree, fit->landmarks->points[i], longest / 2, &s->coarse);
            s->offset = v3_sub(fit->landmarks->points[i], trg_spot_position(fit->surface, &s->coarse));
        } else {
            const trg_v3 point = trg_spot_position(fit->surface, &s->coarse);
            s->offset = (trg_v3){0};
            if (trg_views_show(coarse, point) &&
                trg_nearest(&fit->reference->tree, point, longest / 2, &s->fine) > longest / 2)
                s->offset = v3_sub(trg_spot_position(fit->reference->surface, &s->fine), point);
        }
        longest = TRG_MAX(longest, v3_length(s->offset));
    }
    return longest;
}

static void relax_springs(fitting *fit, float longest) {
    trg_surface *surface = fit->surface;
    memset(fit->pulls, 0, surface->point_count * sizeof *fit->pulls);
    for (spring *s = fit->springs; s < fit->springs + fit->spring_count; s++) {
        const float share = v3_length(s->offset) / longest;
        s->importance = 0.5F * s->importance + share * share * share * share + 0.002F;
        for (int k = 0; k < 3; k++) {
            pull *p = &fit->pulls[surface->faces[s->coarse.face].points[k]];
            p->sum = v3_add_scaled(p->sum, s->offset, s->importance * s->coarse.weights[k]);
            p->weight += s->importance * s->coarse.weights[k];
        }
    }
    for (uint32_t p = 0; p < surface->point_count; p++)
        surface->points[p] =
            v3_add_scaled(surface->points[p], fit->pulls[p].sum, 0.7F / (fit->pulls[p].weight + 0.1F));
}

static bool run_fitting(trg_heap *heap, fitting *fit, trg_studio *studio) {
    trg_surface *surface = fit->surface;
    const size_t bytes = surface->point_count * sizeof *surface->points;
    place_springs(fit);
    float best = INFINITY;
    for (int round = 0; round < SHAPE_ROUNDS; round++) {
        if (!trg_fit_coverage(heap, studio, false, surface))
            return false;
        const float longest = stretch_springs(fit, &studio->coarse);
        const float radius = sqrtf(studio->fine.mean_area / 3.14159F);
        const float score =
            longest + 2 * radius * trg_measure_imbalance(studio) + trg_measure_coverage(studio);
        if (score < best) {
            best = score;
            memcpy(fit->best, surface->points, bytes);
        }
        if (longest < 1e-5F)
            break;
        step_each_direction(studio, surface, fit->pulls);
        relax_springs(fit, longest);
    }
    memcpy(surface->points, fit->best, bytes);
    return true;
}

bool trg_fit_shape(trg_heap *heap, const trg_reference *reference, const trg_landmarks *landmarks,
                   trg_studio *studio, trg_surface *surface) {
    trg_arena scratch = {heap, NULL};
    fitting fit = {.reference = reference,
                   .landmarks = landmarks,
                   .surface = surface,
                   .landmark_count = TRG_MIN(landmarks->count, 160 + 6 * surface->face_count)};
    const bool done =
        trg_face_tree_build(&scratch, surface, NULL, &fit.tree) &&
        TRG_TAKE(&scratch, fit.springs,
                 fit.landmark_count + surface->point_count + SPOTS_PER_FACE * surface->face_count) &&
        TRG_TAKE(&scratch, fit.pulls, surface->point_count) &&
        TRG_TAKE(&scratch, fit.best, surface->point_count) && run_fitting(heap, &fit, studio);
    trg_arena_release(&scratch, NULL);
    return done;
}
