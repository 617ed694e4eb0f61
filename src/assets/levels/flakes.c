#include "assets/levels/flakes.h"

enum {
    MOST_GRAINS = 120000,
    RESIZE_ROUNDS = 5,
};

typedef struct trg_grain {
    trg_v3 position, color;
    float area;  // of a flake that would hide as much
    float width; // of its part
    uint32_t face;
} trg_grain;

static float face_width(const trg_parts *parts, const trg_surface *surface, const trg_face *face) {
    return trg_face_is_opaque(surface, face) ? parts->widths[parts->ranks[surface->origins[face->points[0]]]]
                                             : 0;
}

static bool is_thin(float width, float cell) {
    return width < cell / 4;
}

bool trg_grains_scatter(trg_arena *arena, const trg_surface *surface, const trg_parts *parts,
                        trg_grains *grains) {
    *grains = (trg_grains){.surface = surface, .parts = parts};
    const uint32_t wanted = 2000 + 16 * TRG_MIN(surface->face_count, MOST_GRAINS / 16);
    if (!TRG_TAKE(arena, grains->grains, wanted))
        return false;
    double total = 0, passed = 0;
    for (uint32_t f = 0; f < surface->face_count; f++)
        total += trg_face_area(surface, &surface->faces[f]);
    const double each = total / wanted;
    for (uint32_t f = 0, i = 0; f < surface->face_count; f++) {
        const trg_face *face = &surface->faces[f];
        // A closed part hides half as much as a sheet of its area that is seen from both sides.
        const uint32_t *twins = &parts->twins[3 * (size_t)f];
        const bool sheet = trg_face_material(surface, face)->double_sided &&
                           (!trg_face_is_opaque(surface, face) ||
                            TRG_MAX(twins[0], TRG_MAX(twins[1], twins[2])) == TRG_NO_INDEX);
        for (passed += trg_face_area(surface, face); i < wanted && (i + 0.5) * each < passed; i++) {
            // Steps of the plastic number's powers fill a square evenly; its far half folds onto the near.
            float u = (float)(i * 3242174889U >> 8) * 0x1p-24F, v = (float)(i * 2447445414U >> 8) * 0x1p-24F;
            if (u + v > 1) {
                u = 1 - u;
                v = 1 - v;
            }
            const trg_spot spot = {f, {1 - u - v, u, v}};
            const float opacity = trg_spot_opacity(surface, &spot);
            const float area = (float)each * opacity * (sheet ? 1 : 0.5F);
            if (opacity > 0.02F && area > 1e-20F)
                grains->grains[grains->count++] =
                    (trg_grain){trg_spot_position(surface, &spot), trg_spot_color(surface, &spot), area,
                                face_width(parts, surface, face), f};
        }
    }
    return true;
}

float trg_grains_thin_share(const trg_grains *grains, float cell) {
    uint32_t thin = 0;
    for (uint32_t i = 0; i < grains->count; i++)
        thin += is_thin(grains->grains[i].width, cell);
    return (float)thin / (float)TRG_MAX(grains->count, 1);
}

typedef struct cluster {
    trg_v3 centre, color;
    trg_v3 spread[3]; // the rows of the covariance
    float area;
    uint32_t face; // of one of its grains, drawn by lot, so that flakes face as the grains do
} cluster;

static bool find_clusters(trg_arena *scratch, const trg_grains *grains, float cell, cluster **found,
                          uint32_t *count) {
    uint32_t *cells, *names, *members, thin = 0;
    if (!TRG_TAKE(scratch, cells, grains->count) || !TRG_TAKE(scratch, names, grains->count) ||
        !TRG_TAKE(scratch, members, grains->count))
        return false;
    for (uint32_t i = 0; i < grains->count; i++)
        if (is_thin(grains->grains[i].width, cell)) {
            const trg_v3 at = v3_add_scaled((trg_v3){512, 512, 512}, grains->grains[i].position, 1 / cell);
            cells[thin] = (uint32_t)at.x << 20 | (uint32_t)at.y << 10 | (uint32_t)at.z;
            members[thin++] = i;
        }
    *count = thin;
    cluster *clusters;
    if (!trg_weld(scratch->heap, cells, count, sizeof *cells, names) || !TRG_TAKE(scratch, clusters, *count))
        return false;
    for (uint32_t i = 0; i < thin; i++) {
        const trg_grain *grain = &grains->grains[members[i]];
        cluster *c = &clusters[names[i]];
        c->area += grain->area;
        const float share = grain->area / c->area;
        const trg_v3 offset = v3_sub(grain->position, c->centre);
        const float parts[3] = {offset.x, offset.y, offset.z};
        c->centre = v3_add_scaled(c->centre, offset, share);
        c->color = v3_add_scaled(c->color, v3_sub(grain->color, c->color), share);
        for (int row = 0; row < 3; row++)
            c->spread[row] = v3_scale(v3_add_scaled(c->spread[row], offset, share * parts[row]), 1 - share);
        if (trg_chance(i) < share)
            c->face = grain->face;
    }
    *found = clusters;
    return true;
}

static trg_v3 spread_along(const cluster *c, trg_v3 direction) {
    return (trg_v3){v3_dot(c->spread[0], direction), v3_dot(c->spread[1], direction),
                    v3_dot(c->spread[2], direction)};
}

static void add_corner(trg_surface *flakes, trg_face *face, int k, trg_v3 point, uint32_t origin) {
    flakes->points[flakes->point_count] = point;
    flakes->origins[flakes->point_count] = origin;
    face->points[k] = flakes->point_count++;
}

static void add_flake(const trg_surface *source, const cluster *c, float cell, trg_surface *flakes) {
    const trg_face *sample = &source->faces[c->face];
    const trg_v3 normal = v3_unit(trg_face_span(source, sample));
    trg_v3 along = v3_perpendicular(normal);
    for (int round = 0; round < 4; round++) {
        const trg_v3 longer = v3_add_scaled(spread_along(c, along), along, 1e-3F * cell * cell);
        along = v3_unit(v3_add_scaled(longer, normal, -v3_dot(longer, normal)));
    }
    // What is in a full cell hides itself.
    const float full = 3 * cell * cell, area = -full * expm1f(-c->area / full);
    const float extent = 3.5F * sqrtf(fabsf(v3_dot(along, spread_along(c, along))));
    const float length = TRG_MAX(sqrtf(1.732F * area), extent);
    const trg_v3 across = v3_scale(v3_cross(normal, along), area / length);
    const trg_v3 foot = v3_add_scaled(c->centre, along, -length / 3);
    const trg_v3 corners[3] = {v3_add_scaled(foot, along, length), v3_add(foot, across),
                               v3_sub(foot, across)};

    const uint32_t f = flakes->face_count++;
    trg_face *face = &flakes->faces[f];
    *face = (trg_face){.paints = {f, f, f}, .normals = {f, f, f}, .material = source->palette->baked + 1};
    flakes->paints[f] = (trg_paint){.color = {c->color.x, c->color.y, c->color.z, 1}};
    flakes->normals[f] = trg_spot_normal(source, &(trg_spot){c->face, {1.F / 3, 1.F / 3, 1.F / 3}});
    for (int k = 0; k < 3; k++)
        add_corner(flakes, face, k, corners[k], sample->points[k]);
}

// The solid faces' corners get paints and normals of their own here, which are then welded.
static bool add_solid(trg_arena *scratch, const trg_grains *grains, float cell, const trg_surface *solid,
                      trg_surface *flakes) {
    const uint32_t first_face = flakes->face_count, first_point = flakes->point_count;
    uint32_t corners = 0, *names;
    for (const trg_face *face = solid->faces; face < solid->faces + solid->face_count; face++) {
        if (is_thin(face_width(grains->parts, solid, face), cell))
            continue;
        trg_face *copy = &flakes->faces[flakes->face_count++];
        *copy = *face;
        for (int k = 0; k < 3; k++, corners++) {
            copy->points[k] += first_point;
            flakes->paints[first_face + corners] = solid->paints[face->paints[k]];
            if (face->normals[k] != TRG_NO_INDEX) {
                flakes->normals[first_face + corners] = solid->normals[face->normals[k]];
                copy->normals[k] = first_face + corners;
            }
        }
    }
    memcpy(flakes->points + first_point, solid->points, solid->point_count * sizeof *solid->points);
    memcpy(flakes->origins + first_point, solid->origins, solid->point_count * sizeof *solid->origins);
    flakes->point_count += solid->point_count;
    uint32_t distinct = corners;
    if (!TRG_TAKE(scratch, names, corners) ||
        !trg_weld(scratch->heap, flakes->paints + first_face, &distinct, sizeof(trg_paint), names))
        return false;
    for (uint32_t corner = 0; corner < corners; corner++)
        flakes->faces[first_face + corner / 3].paints[corner % 3] = first_face + names[corner];
    return true;
}

bool trg_flakes_make(trg_arena *arena, const trg_grains *grains, float cell, const trg_surface *solid,
                     trg_surface *flakes, uint32_t *flake_count) {
    trg_arena scratch = {arena->heap, NULL};
    cluster *clusters = NULL;
    uint32_t count = 0;
    bool done = find_clusters(&scratch, grains, cell, &clusters, &count);
    const size_t points = 3 * (size_t)count + solid->point_count,
                 looks = count + 3 * (size_t)solid->face_count;
    *flakes = (trg_surface){.palette = solid->palette, .home = solid->home};
    done = done && TRG_TAKE(arena, flakes->faces, (size_t)count + solid->face_count) &&
           TRG_TAKE(arena, flakes->points, points) && TRG_TAKE(arena, flakes->origins, points) &&
           TRG_TAKE(arena, flakes->paints, looks) && TRG_TAKE(arena, flakes->normals, looks);
    for (uint32_t i = 0; done && i < count; i++)
        add_flake(grains->surface, &clusters[i], cell, flakes);
    done = done && add_solid(&scratch, grains, cell, solid, flakes);
    done = done && (!solid->bindings || TRG_TAKE(arena, flakes->bindings, points));
    // A flake moves in one piece.
    for (uint32_t p = 0; done && solid->bindings && p < flakes->point_count; p++)
        flakes->bindings[p] = grains->surface->bindings[flakes->origins[p < 3 * count ? p - p % 3 : p]];
    trg_arena_release(&scratch, NULL);
    *flake_count = count;
    return done;
}

bool trg_flakes_resize(trg_heap *heap, trg_studio *studio, uint32_t flake_count, trg_surface *flakes) {
    for (int round = 0; round < RESIZE_ROUNDS; round++) {
        if (!trg_views_draw(heap, &studio->coarse, flakes))
            return false;
        const float ratio = studio->fine.mean_area / (studio->coarse.mean_area + 1e-12F);
        if (fabsf(ratio - 1) < 0.01F)
            break;
        // Flakes overlap, so the covered area grows more slowly than theirs.
        const float factor = powf(trg_clamp(ratio, 0.5F, 2), 0.75F);
        for (trg_v3 *corners = flakes->points; corners < flakes->points + 3 * (size_t)flake_count;
             corners += 3) {
            const trg_v3 centre = v3_scale(v3_add(v3_add(corners[0], corners[1]), corners[2]), 1.F / 3);
            for (int k = 0; k < 3; k++)
                corners[k] = v3_add_scaled(centre, v3_sub(corners[k], centre), factor);
        }
    }
    return true;
}
