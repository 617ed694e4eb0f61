#include "assets/levels/fit.h"

#include <cglm/common.h>

enum {
    SHAPE_ROUNDS = 12,
    COVERAGE_ROUNDS = 5,
    SPOTS_PER_FACE = 4,
    MOST_IN_ALL_POSES = 80, // faces; more are fitted in the shaping poses alone
};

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

// The surface in one pose, tied to level 0 there.
typedef struct harness {
    const trg_reference *reference;
    const trg_landmarks *landmarks;
    float scale;     // to the home pose's units
    trg_warp *warps; // from the home pose, for each point; NULL in that pose itself
    trg_surface surface;
    trg_face_tree tree;
    spring
        *springs; // first one from each landmark in use, then those from fixed places on the coarse surface
    uint32_t landmark_count, spring_count;
} harness;

typedef struct fitting {
    trg_surface *surface;
    harness harnesses[1 + TRG_KEPT_POSES];
    uint32_t harness_count;
    pull *pulls;
    trg_v3 *best;
} fitting;

static void place_springs(harness *h, pull *marks) {
    const trg_surface *surface = &h->surface;
    memset(marks, 0, surface->point_count * sizeof *marks);
    h->spring_count = h->landmark_count;
    for (uint32_t f = 0; f < surface->face_count; f++) {
        h->springs[h->spring_count++].coarse = (trg_spot){f, {1.F / 3, 1.F / 3, 1.F / 3}};
        for (int k = 0; k < 3; k++) {
            const uint32_t point = surface->faces[f].points[k];
            trg_spot spot = {.face = f};
            if (marks[point].weight++ == 0) {
                spot.weights[k] = 1;
                h->springs[h->spring_count++].coarse = spot;
            }
            if (point < surface->faces[f].points[(k + 1) % 3]) {
                spot.weights[k] = spot.weights[(k + 1) % 3] = 0.5F;
                h->springs[h->spring_count++].coarse = spot;
            }
        }
    }
    for (uint32_t i = 0; i < h->spring_count; i++)
        h->springs[i].importance = 1;
}

static void follow_points(harness *h, const trg_surface *home) {
    for (uint32_t p = 0; h->warps && p < home->point_count; p++)
        h->surface.points[p] = trg_warp_point(&h->warps[p], home->points[p]);
}

// Returns the longest, or `longest` if that is more. Springs much shorter than the longest hardly pull, so a
// near answer serves for them. `coarse` shows `home`.
static float stretch_springs(harness *h, const trg_surface *home, const trg_views *coarse, float longest) {
    follow_points(h, home);
    trg_face_tree_refit(&h->tree);
    longest /= h->scale;
    for (uint32_t i = 0; i < h->spring_count; i++) {
        spring *s = &h->springs[i];
        if (i < h->landmark_count) {
            trg_nearest(&h->tree, h->landmarks->points[i], longest / 2, &s->coarse);
            s->offset = v3_sub(h->landmarks->points[i], trg_spot_position(&h->surface, &s->coarse));
        } else {
            const trg_v3 point = trg_spot_position(&h->surface, &s->coarse);
            s->offset = (trg_v3){0};
            if (trg_views_show(coarse, trg_spot_position(home, &s->coarse)) &&
                trg_nearest(&h->reference->tree, point, longest / 2, &s->fine) > longest / 2)
                s->offset = v3_sub(trg_spot_position(h->reference->surface, &s->fine), point);
        }
        longest = TRG_MAX(longest, v3_length(s->offset));
    }
    return longest * h->scale;
}

static void add_pulls(harness *h, float longest, pull *pulls) {
    for (spring *s = h->springs; s < h->springs + h->spring_count; s++) {
        const float share = v3_length(s->offset) * h->scale / longest;
        s->importance = 0.5F * s->importance + share * share * share * share + 0.002F;
        for (int k = 0; k < 3; k++) {
            const uint32_t point = h->surface.faces[s->coarse.face].points[k];
            const trg_v3 offset = h->warps ? trg_warp_turn_back(&h->warps[point], s->offset) : s->offset;
            pulls[point].sum = v3_add_scaled(pulls[point].sum, offset, s->importance * s->coarse.weights[k]);
            pulls[point].weight += s->importance * s->coarse.weights[k];
        }
    }
}

static void relax_springs(fitting *fit, float longest) {
    trg_surface *surface = fit->surface;
    memset(fit->pulls, 0, surface->point_count * sizeof *fit->pulls);
    for (uint32_t i = 0; i < fit->harness_count; i++)
        add_pulls(&fit->harnesses[i], longest, fit->pulls);
    for (uint32_t p = 0; p < surface->point_count; p++)
        surface->points[p] =
            v3_add_scaled(surface->points[p], fit->pulls[p].sum, 0.7F / (fit->pulls[p].weight + 0.1F));
}

static bool run_fitting(trg_heap *heap, fitting *fit, trg_studio *studio) {
    trg_surface *surface = fit->surface;
    const size_t bytes = surface->point_count * sizeof *surface->points;
    float best = INFINITY;
    for (int round = 0; round < SHAPE_ROUNDS; round++) {
        if (!trg_fit_coverage(heap, studio, false, surface))
            return false;
        float longest = 0;
        for (uint32_t i = 0; i < fit->harness_count; i++)
            longest = stretch_springs(&fit->harnesses[i], surface, &studio->coarse, longest);
        const float radius = sqrtf(studio->fine.mean_area / GLM_PIf);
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

// `poses` is NULL for the home pose.
static bool add_harness(trg_arena *scratch, fitting *fit, const trg_poses *poses, const trg_pose *pose) {
    const trg_surface *home = fit->surface;
    harness *h = &fit->harnesses[fit->harness_count++];
    *h = (harness){&pose->reference, &pose->landmarks, pose->scale, .surface = *home,
                   .landmark_count = TRG_MIN(pose->landmarks.count, 160 + 6 * home->face_count)};
    if (poses && (!TRG_TAKE(scratch, h->warps, home->point_count) ||
                  !TRG_TAKE(scratch, h->surface.points, home->point_count)))
        return false;
    for (uint32_t p = 0; poses && p < home->point_count; p++)
        h->warps[p] = trg_pose_map(poses, pose, home, home->bindings[p]);
    follow_points(h, home);
    if (!trg_face_tree_build(scratch, &h->surface, NULL, &h->tree) ||
        !TRG_TAKE(scratch, h->springs,
                  h->landmark_count + home->point_count + SPOTS_PER_FACE * home->face_count))
        return false;
    place_springs(h, fit->pulls);
    return true;
}

bool trg_fit_shape(trg_heap *heap, const trg_reference *reference, const trg_landmarks *landmarks,
                   const trg_poses *poses, trg_studio *studio, trg_surface *surface) {
    trg_arena scratch = {heap, NULL};
    fitting fit = {.surface = surface};
    const trg_pose home = {.scale = 1, .reference = *reference, .landmarks = *landmarks};
    bool done = TRG_TAKE(&scratch, fit.pulls, surface->point_count) &&
                TRG_TAKE(&scratch, fit.best, surface->point_count) &&
                add_harness(&scratch, &fit, NULL, &home);
    const uint32_t count =
        surface->face_count > MOST_IN_ALL_POSES ? TRG_MIN(poses->count, TRG_SHAPING_POSES) : poses->count;
    for (uint32_t i = 0; done && i < count; i++)
        done = add_harness(&scratch, &fit, poses, &poses->items[i]);
    done = done && run_fitting(heap, &fit, studio);
    trg_arena_release(&scratch, NULL);
    return done;
}
