#include "assets/levels/reduce.h"

#include "assets/levels/fit.h"

enum {
    FINEST_GRID = 1023, // cells a side; three coordinates fit in 32 bits
    PICTURE_SIDE = 128,
};

static void find_cells(const trg_surface *surface, float grid, uint32_t *cells) {
    for (uint32_t p = 0; p < surface->point_count; p++) {
        const trg_v3 at = v3_scale(v3_add(surface->points[p], (trg_v3){0.5F, 0.5F, 0.5F}), grid);
        cells[p] = (uint32_t)trg_clamp(at.x, 0, grid) << 20 | (uint32_t)trg_clamp(at.y, 0, grid) << 10 |
                   (uint32_t)trg_clamp(at.z, 0, grid);
    }
}

// Counts the faces that span three cells, and writes them to `kept` unless it is NULL.
static uint32_t keep_faces(const trg_surface *surface, const uint32_t *cells, trg_face *kept) {
    uint32_t count = 0;
    for (uint32_t f = 0; f < surface->face_count; f++) {
        trg_face face = surface->faces[f];
        for (int k = 0; k < 3; k++)
            face.points[k] = cells[face.points[k]];
        if (trg_face_is_degenerate(&face))
            continue;
        if (kept)
            kept[count] = face;
        count++;
    }
    return count;
}

// `merged` gets, for each point of `surface`, its point in `reduced`.
static bool merge_points(trg_arena *arena, trg_arena *scratch, const trg_surface *surface,
                         uint32_t most_faces, uint32_t *merged, trg_surface *reduced) {
    uint32_t *cells, *members;
    if (!TRG_TAKE(scratch, cells, surface->point_count))
        return false;
    *reduced = *surface;
    for (uint32_t grid = FINEST_GRID; reduced->face_count > most_faces; grid = grid * 4 / 5) {
        find_cells(surface, (float)grid, cells);
        reduced->face_count = keep_faces(surface, cells, NULL);
    }
    if (!trg_weld(arena->heap, cells, &reduced->point_count, sizeof *cells, merged) ||
        !TRG_TAKE(scratch, members, reduced->point_count) ||
        !TRG_TAKE(arena, reduced->points, reduced->point_count) ||
        !TRG_TAKE(arena, reduced->origins, reduced->point_count) ||
        !TRG_TAKE(arena, reduced->faces, reduced->face_count))
        return false;
    keep_faces(surface, merged, reduced->faces);
    for (uint32_t p = 0; p < surface->point_count; p++) {
        trg_v3 *mean = &reduced->points[merged[p]];
        *mean = v3_add_scaled(*mean, v3_sub(surface->points[p], *mean), 1 / (float)++members[merged[p]]);
        reduced->origins[merged[p]] = merged[p];
    }
    return true;
}

// The farthest that a point is from the one that it became, or from any face if that one has none left.
static bool measure_moves(trg_arena *scratch, const trg_surface *surface, const uint32_t *merged,
                          const trg_surface *reduced, float *farthest) {
    trg_face_tree tree;
    float *gaps;
    if (!trg_face_tree_build(scratch, reduced, NULL, &tree) || !TRG_TAKE(scratch, gaps, reduced->point_count))
        return false;
    trg_spot nearest = {0};
    for (uint32_t p = 0; p < reduced->point_count; p++)
        gaps[p] = trg_nearest(&tree, reduced->points[p], 1e-5F, &nearest);
    *farthest = 0;
    for (uint32_t f = 0; f < surface->face_count; f++)
        for (int k = 0; k < 3; k++) {
            const uint32_t p = surface->faces[f].points[k];
            const float move = v3_length(v3_sub(surface->points[p], reduced->points[merged[p]]));
            *farthest = TRG_MAX(*farthest, move + gaps[merged[p]]);
        }
    return true;
}

static bool reduce(trg_arena *arena, trg_arena *scratch, const trg_surface *surface, uint32_t most_faces,
                   trg_surface *reduced, float *error) {
    uint32_t *merged;
    if (!TRG_TAKE(scratch, merged, surface->point_count) ||
        !merge_points(arena, scratch, surface, most_faces, merged, reduced))
        return false;
    if (reduced->face_count == 0)
        return true;
    trg_reference reference;
    trg_studio *studio = &reference.larger;
    if (!trg_reference_draw(scratch, surface, PICTURE_SIDE, PICTURE_SIDE, &reference) ||
        !trg_fit_coverage(arena->heap, studio, false, reduced) ||
        !measure_moves(scratch, surface, merged, reduced, error))
        return false;
    const trg_look_change look = trg_measure_look(&reference, studio, reduced);
    *error = TRG_MAX(*error, look.shift);
    if (trg_measure_coverage(studio) > 0 || look.tint > TRG_WORST_TINT)
        reduced->face_count = 0;
    return true;
}

bool trg_reduce(trg_arena *arena, const trg_surface *surface, uint32_t most_faces, trg_surface *reduced,
                float *error) {
    trg_arena scratch = {arena->heap, NULL};
    const bool done = reduce(arena, &scratch, surface, most_faces, reduced, error);
    trg_arena_release(&scratch, NULL);
    return done;
}
