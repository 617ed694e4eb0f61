#include "assets/levels/candidates.h"

#include "assets/levels/bake.h"
#include "assets/levels/collapse.h"
#include "assets/levels/fit.h"
#include "assets/levels/flakes.h"
#include "assets/levels/hull.h"
#include "assets/levels/reduce.h"

// In faces.
enum {
    FEWEST = 4,
    MOST_FITTED = 220,
    MOST_BAKED = 1200,
    MOST_IN_HULL = 20,
    FEWEST_TEXTURED = 12, // where colours can be baked instead
    MOST_STAGES = 48,
    MOST_UNREDUCED = 600000,
    MOST_REDUCED = 250000,
};

// From this error on, a model is a few pixels wide, and has one vertex at each point if it looks as good so.
#define SMOOTH_ERROR 0.1F
// A surface whose covered area is off by more than this share is never used: a far field would show it.
#define WORST_COVERAGE 0.08F
// Going below six faces saves little, so it is done only where each side keeps its area and look this well.
#define WORST_IMBALANCE 0.125F
#define WORST_DRIFT 0.065F
#define NOTICEABLE_DRIFT 0.015F
// Only the tops of a far crowd show, so a wall's colour must not run into the roof.
#define NOTICEABLE_SMEAR 0.005F
// Flakes stand for a cloud of leaves, whose farthest place is a lone leaf. So its distance counts this much.
#define FOLIAGE_DISTANCE 0.5F
// Dropping a joint may move a point by this share of how far simplification has moved the surface.
#define SLIP_SHARE 0.5F

typedef struct workshop {
    trg_arena *arena;
    trg_candidates *candidates;
    trg_parts parts;
    trg_reference reference;
    trg_landmarks landmarks;
    trg_poses poses;
    bool quick, can_bake;
    bool flaking_foliage;
    float base_error; // of the reference, when it is a reduced level 0
    struct {
        trg_surface surface;
        float reach;
    } stages[MOST_STAGES]; // level 0 as it was collapsed
    uint32_t stage_count;
} workshop;

// Steps are closest at the coarse end, where nearly all instances of a large scene are.
// A skinned model has no impostor, and dearer triangles, so its steps close up sooner.
static uint32_t next_face_count(const workshop *shop, uint32_t count) {
    if (count <= 12)
        return (count - 1) & ~1U;
    const float ratio = count > 60000 ? 0.3F : count > (shop->poses.count > 0 ? 1000U : 400U) ? 0.5F : 0.7F;
    return (uint32_t)((float)count * ratio + 1) & ~1U;
}

static bool covers_enough(const trg_studio *studio) {
    return fabsf(studio->coarse.mean_area - studio->fine.mean_area) <=
           WORST_COVERAGE * studio->fine.mean_area;
}

static bool add_candidate(workshop *shop, const trg_surface *surface, float error) {
    uint32_t vertices;
    if (!trg_surface_count_vertices(shop->arena->heap, surface, &vertices))
        return false;
    trg_candidates *all = shop->candidates;
    if (all->count < TRG_MAX_CANDIDATES)
        all->items[all->count++] =
            (trg_candidate){*surface, error, (float)surface->face_count + (float)vertices / 2,
                            shop->flaking_foliage ? FOLIAGE_DISTANCE : 1};
    return true;
}

// What a baked material loses of normal maps, occlusion and varying gloss is not in the pictures.
static float least_baked_error(const trg_palette *palette) {
    const throng_material *first = palette->materials;
    bool loses = false;
    for (const throng_material *material = first; material < first + palette->baked; material++) {
        loses |= fabsf(material->metallic - first->metallic) + fabsf(material->roughness - first->roughness) >
                 0.3F;
        for (int kind = THRONG_MAP_BASE_COLOR + 1; kind < THRONG_MAP_COUNT; kind++)
            loses |= material->maps[kind].texture.id != 0;
    }
    return loses ? 1.F / 64 : 0;
}

// `surface` is drawn in the studio, as in the next two.
static bool add_measured(workshop *shop, const trg_studio *studio, const trg_surface *surface, float distance,
                         trg_look_change look) {
    if (!covers_enough(studio) || look.tint > TRG_WORST_TINT)
        return true;
    if (surface->face_count < 6 &&
        (trg_measure_imbalance(studio) > WORST_IMBALANCE || look.drift > WORST_DRIFT))
        return true;
    if (surface->faces->material >= surface->palette->baked)
        distance = TRG_MAX(distance, least_baked_error(surface->palette));
    if (shop->flaking_foliage)
        distance *= FOLIAGE_DISTANCE;
    // Snapping and rounding move even an unchanged surface a little.
    const float error = TRG_MAX(TRG_MAX(distance, 1e-6F), TRG_MAX(look.shift, trg_measure_coverage(studio)));
    return add_candidate(shop, surface, shop->base_error + error);
}

// Each vertex of a skinned surface is dear, so corners are joined as far as the look then adds nothing to the
// error.
static bool add_thrifty(workshop *shop, trg_studio *studio, const trg_surface *creased, float distance,
                        trg_look_change look) {
    static const float tolerances[] = {10, 1.6F, 1.1F, 0.75F};
    for (size_t i = 0; i < TRG_COUNT(tolerances); i++) {
        trg_surface joined;
        if (!trg_surface_copy(shop->arena, creased, &joined) ||
            !trg_bake(shop->arena, &shop->reference, studio, tolerances[i], &joined))
            return false;
        const trg_look_change change = trg_measure_look(&shop->reference, studio, &joined);
        if (change.shift <= TRG_MAX(distance, look.shift) && change.tint <= TRG_WORST_TINT &&
            change.drift < look.drift + NOTICEABLE_DRIFT)
            return add_measured(shop, studio, &joined, distance, change);
    }
    return add_measured(shop, studio, creased, distance, look);
}

static bool add_baked(workshop *shop, trg_studio *studio, const trg_surface *surface, float distance) {
    trg_arena *arena = shop->arena;
    const trg_reference *reference = &shop->reference;
    trg_surface creased, smooth;
    if (!trg_surface_copy(arena, surface, &creased) ||
        !trg_bake(arena, reference, studio, 0.3F + 4 * TRG_MIN(distance, SMOOTH_ERROR), &creased))
        return false;
    const trg_look_change look = trg_measure_look(reference, studio, &creased);
    if (shop->poses.count > 0)
        return add_thrifty(shop, studio, &creased, distance, look);
    if (distance < SMOOTH_ERROR || shop->quick)
        return add_measured(shop, studio, &creased, distance, look);
    if (!trg_surface_copy(arena, surface, &smooth) || !trg_bake(arena, reference, studio, 10, &smooth))
        return false;
    const trg_look_change smooth_look = trg_measure_look(reference, studio, &smooth);
    const bool as_good = smooth_look.smear < look.smear + NOTICEABLE_SMEAR &&
                         smooth_look.drift < look.drift + NOTICEABLE_DRIFT &&
                         smooth_look.shift < 1.15F * TRG_MAX(distance, look.shift);
    return add_measured(shop, studio, as_good ? &smooth : &creased, distance, as_good ? smooth_look : look);
}

enum {
    AS_IT_IS = 1,
    BAKED = 2,
};

static bool add_shape(workshop *shop, trg_studio *studio, const trg_surface *surface, int ways) {
    float distance = 0, posed_area;
    if (!covers_enough(studio))
        return true;
    if (!trg_measure_distance(shop->arena->heap, &shop->reference, studio, surface, NULL, &distance) ||
        !trg_poses_measure(shop->arena->heap, &shop->poses, surface, &distance, &posed_area))
        return false;
    if (fabsf(posed_area - 1) > WORST_COVERAGE)
        return true;
    if (ways & AS_IT_IS) {
        const trg_look_change look = trg_measure_look(&shop->reference, studio, surface);
        const bool baking_is_better = (ways & BAKED) && look.drift > NOTICEABLE_DRIFT;
        if (!baking_is_better && !add_measured(shop, studio, surface, distance, look))
            return false;
    }
    return !(ways & BAKED) || add_baked(shop, studio, surface, distance);
}

// Whether a baked material would cover the same pixels.
static bool is_uniformly_opaque(const trg_surface *surface) {
    bool uniform = true;
    for (const trg_face *face = surface->faces; face < surface->faces + surface->face_count; face++)
        uniform &=
            trg_face_is_opaque(surface, face) && trg_face_material(surface, face)->double_sided ==
                                                     trg_face_material(surface, surface->faces)->double_sided;
    return uniform;
}

static bool fit_and_add(workshop *shop, const trg_surface *collapsed, float reach, int ways) {
    trg_heap *heap = shop->arena->heap;
    const uint32_t faces = collapsed->face_count;
    trg_studio *studio = trg_reference_studio(&shop->reference, faces);
    trg_surface surface;
    if (!trg_surface_copy(shop->arena, collapsed, &surface))
        return false;
    if (ways == BAKED && !is_uniformly_opaque(&surface))
        for (uint32_t f = 0; f < faces; f++)
            surface.faces[f].material = surface.palette->baked + 1;
    trg_poses_trim(&shop->poses, SLIP_SHARE * reach, &surface);
    const bool fitted = faces <= MOST_FITTED && !shop->quick;
    if ((fitted &&
         !trg_fit_shape(heap, &shop->reference, &shop->landmarks, &shop->poses, studio, &surface)) ||
        !trg_fit_coverage(heap, studio, false, &surface))
        return false;
    if (fitted && trg_measure_imbalance(studio) > WORST_IMBALANCE / 2 &&
        !trg_fit_coverage(heap, studio, true, &surface))
        return false;
    return add_shape(shop, studio, &surface, ways);
}

static bool add_stage(workshop *shop, const trg_surface *stage, float reach) {
    if (!shop->can_bake || stage->face_count > MOST_BAKED)
        return fit_and_add(shop, stage, reach, AS_IT_IS);
    const bool both = stage->face_count >= FEWEST_TEXTURED && is_uniformly_opaque(stage);
    return fit_and_add(shop, stage, reach, both ? AS_IT_IS | BAKED : BAKED);
}

static bool add_collapsed(workshop *shop, trg_arena *scratch) {
    trg_collapser collapser;
    if (!trg_collapser_start(scratch, shop->reference.surface, &shop->parts, &shop->reference.tree,
                             &collapser) ||
        !trg_collapser_add_poses(scratch, &shop->parts, &shop->poses, true, &collapser))
        return false;
    shop->stages[shop->stage_count++].surface = *shop->reference.surface;
    while (collapser.surface.face_count > FEWEST && shop->stage_count < MOST_STAGES) {
        const uint32_t before = collapser.surface.face_count;
        if (!trg_collapse_to(&collapser,
                             shop->quick ? TRG_MAX(before / 4, FEWEST) : next_face_count(shop, before)))
            return false;
        const uint32_t faces = collapser.surface.face_count;
        trg_surface *stage = &shop->stages[shop->stage_count].surface;
        shop->stages[shop->stage_count++].reach = collapser.reach;
        if (!trg_surface_copy(shop->arena, &collapser.surface, stage) ||
            (faces > 0 && !add_stage(shop, stage, collapser.reach)))
            return false;
    }
    return true;
}

static bool add_hulls(workshop *shop, trg_arena *scratch) {
    trg_surface used, hull;
    trg_parts parts;
    trg_collapser collapser;
    if (!trg_surface_copy(scratch, shop->reference.surface, &used) ||
        !trg_hull_wrap(shop->arena, &used, &hull) || !trg_parts_find(scratch, &hull, &parts) ||
        !trg_collapser_start(scratch, &hull, &parts, NULL, &collapser) ||
        !trg_collapser_add_poses(scratch, &parts, &shop->poses, false, &collapser))
        return false;
    collapser.keep_closed = true;
    for (uint32_t faces = MOST_IN_HULL; faces >= FEWEST; faces = next_face_count(shop, faces)) {
        if (!trg_collapse_to(&collapser, faces))
            return false;
        faces = collapser.surface.face_count;
        if (faces == 0)
            break;
        if (faces < shop->reference.surface->face_count * 9 / 10 &&
            !fit_and_add(shop, &collapser.surface, collapser.reach, BAKED))
            return false;
    }
    return true;
}

static bool add_flakes(workshop *shop, trg_arena *scratch) {
    trg_heap *heap = shop->arena->heap;
    const trg_surface *source = shop->reference.surface;
    trg_grains grains;
    if (!trg_grains_scatter(scratch, source, &shop->parts, &grains))
        return false;
    // A model that is not thin beside small cells is served better by the other ways.
    if (trg_grains_thin_share(&grains, 0.03F) < 0.3F)
        return true;
    shop->flaking_foliage = shop->reference.leafy;
    for (uint32_t step = 0, stage = 0; step < 13; step++) {
        const float cell = 0.6F * powf(0.68F, (float)(12 - step));
        while (stage + 1 < shop->stage_count && shop->stages[stage + 1].reach < cell)
            stage++;
        if (trg_grains_thin_share(&grains, cell) < 0.2F)
            continue;
        const void *top = shop->arena->top;
        trg_surface flakes;
        uint32_t count;
        if (!trg_flakes_make(shop->arena, &grains, cell, &shop->stages[stage].surface, &flakes, &count))
            return false;
        if (flakes.face_count > source->face_count / 2) {
            trg_arena_release(shop->arena, top);
            continue;
        }
        trg_poses_trim(&shop->poses, SLIP_SHARE * cell / 2, &flakes);
        trg_studio *studio = trg_reference_studio(&shop->reference, flakes.face_count);
        if (!trg_flakes_resize(heap, studio, count, &flakes) ||
            !trg_fit_coverage(heap, studio, flakes.face_count <= MOST_FITTED, &flakes) ||
            !add_shape(shop, studio, &flakes,
                       flakes.face_count <= MOST_BAKED && is_uniformly_opaque(&flakes) ? BAKED : AS_IT_IS))
            return false;
    }
    return true;
}

static bool with_scratch(workshop *shop, bool (*add)(workshop *, trg_arena *)) {
    trg_arena scratch = {shop->arena->heap, NULL};
    const bool done = add(shop, &scratch);
    trg_arena_release(&scratch, NULL);
    return done;
}

// What dropping level i adds to a frame. On a plain, the instances nearer than a level's range grow with the
// square of its error; a lower power leaves some levels for scenes of a few near things.
static float worth(const trg_candidate *chain, uint32_t i) {
    return (chain[i - 1].cost - chain[i].cost) *
           (powf(chain[i + 1].error, 1.3F) - powf(chain[i].error, 1.3F));
}

static void choose(trg_candidates *candidates) {
    trg_candidate *chain = candidates->items;
    for (uint32_t i = 2; i < candidates->count; i++) {
        const trg_candidate next = chain[i];
        uint32_t at = i;
        for (; at > 1 && (chain[at - 1].error > next.error ||
                          (chain[at - 1].error == next.error && chain[at - 1].cost > next.cost));
             at--)
            chain[at] = chain[at - 1];
        chain[at] = next;
    }
    uint32_t count = 1;
    for (uint32_t i = 1; i < candidates->count; i++)
        if (chain[i].cost < 0.9F * chain[count - 1].cost &&
            chain[i].surface.face_count < chain[count - 1].surface.face_count)
            chain[count++] = chain[i];
    for (; count > THRONG_MAX_LEVELS; count--) {
        uint32_t least = 1;
        for (uint32_t i = 2; i + 1 < count; i++)
            least = worth(chain, i) < worth(chain, least) ? i : least;
        memmove(&chain[least], &chain[least + 1], (count - least - 1) * sizeof *chain);
    }
    candidates->count = count;
}

static bool confirm_in_poses(workshop *shop) {
    trg_candidate *levels = shop->candidates->items + 1;
    const uint32_t count = shop->candidates->count - 1;
    const trg_surface *surfaces[THRONG_MAX_LEVELS];
    float distances[THRONG_MAX_LEVELS];
    for (uint32_t i = 0; i < count; i++) {
        surfaces[i] = &levels[i].surface;
        distances[i] = levels[i].error / levels[i].distance_share;
    }
    if (!trg_poses_confirm(shop->arena->heap, &shop->poses, surfaces, distances, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        levels[i].error = distances[i] * levels[i].distance_share;
    choose(shop->candidates);
    return true;
}

bool trg_candidates_make(trg_arena *arena, const trg_level_source *source, const trg_model_box *box,
                         const trg_surface *surface, trg_palette *palette, trg_candidates *candidates) {
    const bool quick = source->quick;
    workshop shop = {.arena = arena, .candidates = candidates, .quick = quick};
    candidates->count = 0;
    if (!add_candidate(&shop, surface, 0))
        return false;
    if (surface->face_count <= FEWEST)
        return true;
    trg_surface reduced = {0};
    float error = 0;
    if (surface->face_count > MOST_UNREDUCED && !surface->bindings &&
        !trg_reduce(arena, surface, MOST_REDUCED, &reduced, &error))
        return false;
    if (reduced.face_count > 0) {
        surface = &reduced;
        shop.base_error = TRG_MAX(error, 1e-6F);
        if (!add_candidate(&shop, surface, shop.base_error))
            return false;
    }
    if (!trg_parts_find(arena, surface, &shop.parts) ||
        !trg_reference_create(arena, surface, shop.parts.ranks, quick, &shop.reference) ||
        (!quick && !trg_landmarks_choose(arena, &shop.reference, UINT32_MAX, &shop.landmarks)) ||
        !trg_poses_create(arena, source->skin, box, &shop.reference, &shop.poses))
        return false;
    throng_material *baked = &palette->materials[palette->baked];
    shop.can_bake = trg_bake_material(&shop.reference, baked);
    baked[1] = baked[0];
    baked[1].double_sided = true;
    if (!with_scratch(&shop, add_collapsed) ||
        (!quick && shop.can_bake && (!with_scratch(&shop, add_hulls) || !with_scratch(&shop, add_flakes))))
        return false;
    choose(candidates);
    return confirm_in_poses(&shop);
}
