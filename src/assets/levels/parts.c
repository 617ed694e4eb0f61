#include "assets/levels/parts.h"

#include <cglm/common.h>
#include <string.h>

static bool find_twins(trg_arena *scratch, const trg_surface *surface, uint32_t *twins) {
    const uint32_t count = surface->face_count * 3;
    uint32_t(*ends)[2], *names, distinct = count;
    if (!TRG_TAKE(scratch, ends, count) || !TRG_TAKE(scratch, names, count))
        return false;
    for (uint32_t edge = 0; edge < count; edge++) {
        const uint32_t *points = surface->faces[edge / 3].points;
        ends[edge][0] = TRG_MIN(points[edge % 3], points[(edge + 1) % 3]);
        ends[edge][1] = TRG_MAX(points[edge % 3], points[(edge + 1) % 3]);
    }
    if (!trg_weld(scratch->heap, ends, &distinct, sizeof *ends, names))
        return false;
    uint32_t *waiting = ends[0];
    memset(waiting, 0xFF, distinct * sizeof *waiting);
    for (uint32_t edge = 0; edge < count; edge++) {
        const uint32_t twin = twins[edge] = waiting[names[edge]];
        waiting[names[edge]] = twin == TRG_NO_INDEX ? edge : TRG_NO_INDEX;
        if (twin != TRG_NO_INDEX)
            twins[twin] = edge;
    }
    return true;
}

static uint32_t find_root(uint32_t *parents, uint32_t point) {
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

// Half of each edge's length times the angle it turns by; an open edge turns right round.
static float face_bending(const trg_surface *surface, const uint32_t *twins, uint32_t f) {
    const trg_face *face = &surface->faces[f];
    const trg_v3 normal = v3_unit(trg_face_span(surface, face));
    float bending = 0;
    for (uint32_t k = 0; k < 3; k++) {
        const uint32_t twin = twins[3 * f + k];
        float turn = GLM_PIf;
        if (twin != TRG_NO_INDEX) // the chord stands in for the angle
            turn = v3_length(v3_sub(normal, v3_unit(trg_face_span(surface, &surface->faces[twin / 3])))) / 2;
        bending += turn * v3_length(v3_sub(surface->points[face->points[k]],
                                           surface->points[face->points[(k + 1) % 3]]));
    }
    return bending;
}

bool trg_parts_find(trg_arena *arena, const trg_surface *surface, trg_parts *parts) {
    const uint32_t count = surface->point_count;
    if (!TRG_TAKE(arena, parts->twins, (size_t)surface->face_count * 3) ||
        !TRG_TAKE(arena, parts->ranks, count) || !TRG_TAKE(arena, parts->widths, count))
        return false;
    const void *top = arena->top;
    uint32_t *parents;
    trg_keyed *order;
    struct {
        double area, bending;
    } * sums;
    if (!find_twins(arena, surface, parts->twins) || !TRG_TAKE(arena, parents, count) ||
        !TRG_TAKE(arena, order, (size_t)count * 2) || !TRG_TAKE(arena, sums, count))
        return false;
    for (uint32_t p = 0; p < count; p++)
        parents[p] = p;
    for (uint32_t f = 0; f < surface->face_count; f++)
        for (int k = 1; k < 3; k++) {
            const uint32_t a = find_root(parents, surface->faces[f].points[0]),
                           b = find_root(parents, surface->faces[f].points[k]);
            parents[TRG_MAX(a, b)] = TRG_MIN(a, b);
        }
    for (uint32_t f = 0; f < surface->face_count; f++) {
        const uint32_t root = find_root(parents, surface->faces[f].points[0]);
        sums[root].area += trg_face_area(surface, &surface->faces[f]);
        sums[root].bending += face_bending(surface, parts->twins, f);
    }
    uint32_t part_count = 0;
    for (uint32_t p = 0; p < count; p++)
        if (parents[p] == p)
            order[part_count++] = (trg_keyed){~trg_float_key((float)sums[p].area), p};
    trg_sort_keyed(order, order + count, part_count);
    for (uint32_t rank = 0; rank < part_count; rank++) {
        const uint32_t root = order[rank].value;
        parts->ranks[root] = rank;
        parts->widths[rank] = (float)(sums[root].area / (sums[root].bending + 1e-20));
    }
    for (uint32_t p = 0; p < count; p++)
        parts->ranks[p] = parts->ranks[find_root(parents, p)];
    trg_arena_release(arena, top);
    return true;
}
