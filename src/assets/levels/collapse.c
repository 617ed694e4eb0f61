#include "assets/levels/collapse.h"

enum {
    MOST_TRIES = 8,  // neighbours that a point examines in full
    LARGE_FAN = 48,  // beyond this many faces, searching a neighbour's fan is not worth it
    FEW_POINTS = 64, // from here down, a pass makes one collapse
};

// Parts farther than this from a larger one stand alone.
#define WIDEST_GAP 0.125F
// How much an open edge or a seam resists, against a face.
#define BORDER_WEIGHT 2.0F

// Extreme poses overflow a cost. Held to this, it still has a place in the order, so every pass collapses a
// point.
#define HIGHEST_COST 1e30F

// A weighted sum of squared distances to planes (Garland and Heckbert).
typedef struct quadric {
    double xx, yy, zz, xy, xz, yz, x, y, z, constant, weight;
} quadric;

typedef struct trg_collapse_point {
    quadric planes;
    float gap;     // the farthest that the points merged here were from a larger part
    float retreat; // how far a tip has already been cut back to get here
    uint32_t target;
    bool locked;
} collapse_point;

typedef struct trg_posed_point {
    quadric planes;
    trg_v3 position;
} posed_point;

static void add_quadric(quadric *sum, const quadric *q) {
    *sum = (quadric){sum->xx + q->xx,        sum->yy + q->yy,
                     sum->zz + q->zz,        sum->xy + q->xy,
                     sum->xz + q->xz,        sum->yz + q->yz,
                     sum->x + q->x,          sum->y + q->y,
                     sum->z + q->z,          sum->constant + q->constant,
                     sum->weight + q->weight};
}

static quadric plane_quadric(trg_v3 normal, trg_v3 point, double w) {
    const double x = normal.x, y = normal.y, z = normal.z, d = -(x * point.x + y * point.y + z * point.z);
    return (quadric){w * x * x, w * y * y, w * z * z, w * x * y, w * x * z, w * y * z,
                     w * x * d, w * y * d, w * z * d, w * d * d, w};
}

static float mean_square_distance(const quadric *q, trg_v3 point) {
    const double x = point.x, y = point.y, z = point.z;
    const double sum = x * (q->xx * x + 2 * (q->xy * y + q->xz * z + q->x)) +
                       y * (q->yy * y + 2 * (q->yz * z + q->y)) + z * (q->zz * z + 2 * q->z) + q->constant;
    return (float)(fabs(sum) / (q->weight + 1e-30));
}

static int corner_of(const trg_face *face, uint32_t point) {
    return face->points[0] == point ? 0 : face->points[1] == point ? 1 : face->points[2] == point ? 2 : -1;
}

static bool has_map(const trg_surface *surface, const trg_face *face) {
    bool mapped = false;
    for (int map = 0; map < THRONG_MAP_COUNT; map++)
        mapped |= surface->palette->images[face->material].of[map] ||
                  trg_face_material(surface, face)->maps[map].texture.id != 0;
    return mapped;
}

// Whether the look changes across the edge from corner k of `face`.
static bool is_seam(const trg_surface *surface, const trg_face *face, uint32_t k, const trg_face *other) {
    bool differs = face->material != other->material;
    for (uint32_t end = k; end < k + 2 && !differs; end++) {
        const uint32_t ours = face->paints[end % 3],
                       theirs = other->paints[corner_of(other, face->points[end % 3])];
        differs = ours != theirs && has_map(surface, face);
        for (int i = 0; i < 4; i++)
            differs |= fabsf(surface->paints[ours].color[i] - surface->paints[theirs].color[i]) > 0.02F;
    }
    return differs;
}

static posed_point *posed_of(const trg_collapser *collapser, uint32_t point) {
    return &collapser->posed[(size_t)point * collapser->pose_count];
}

// `pose` is TRG_NO_INDEX for the home pose.
static quadric *planes_of(const trg_collapser *collapser, uint32_t point, uint32_t pose) {
    return pose == TRG_NO_INDEX ? &collapser->points[point].planes : &posed_of(collapser, point)[pose].planes;
}

static void add_face_planes(trg_collapser *collapser, const trg_surface *surface, uint32_t pose,
                            const trg_parts *parts, uint32_t f) {
    const trg_face *face = &surface->faces[f];
    const trg_v3 span = trg_face_span(surface, face), normal = v3_unit(span);
    // Weighting by size rather than by area lets small features hold their own beside large faces.
    const quadric plane = plane_quadric(normal, surface->points[face->points[0]], sqrtf(v3_length(span)));
    for (uint32_t k = 0; k < 3; k++) {
        const uint32_t from = face->points[k], to = face->points[(k + 1) % 3], twin = parts->twins[3 * f + k];
        add_quadric(planes_of(collapser, from, pose), &plane);
        if (twin != TRG_NO_INDEX && !is_seam(surface, face, k, &surface->faces[twin / 3]))
            continue;
        const trg_v3 edge = v3_sub(surface->points[to], surface->points[from]);
        const quadric fence = plane_quadric(v3_unit(v3_cross(edge, normal)), surface->points[from],
                                            plane.weight * (twin == TRG_NO_INDEX ? BORDER_WEIGHT : 0.5F));
        add_quadric(planes_of(collapser, from, pose), &fence);
        add_quadric(planes_of(collapser, to, pose), &fence);
    }
}

static float find_gap(const trg_face_tree *tree, const trg_parts *parts, uint32_t p, float enough,
                      float scale) {
    const float gap =
        trg_nearest_below_rank(tree, tree->surface->points[p], parts->ranks[p], enough / scale, WIDEST_GAP);
    return gap < WIDEST_GAP ? gap * scale : 1;
}

bool trg_collapser_start(trg_arena *arena, const trg_surface *surface, const trg_parts *parts,
                         const trg_face_tree *tree, trg_collapser *collapser) {
    *collapser = (trg_collapser){.surface = *surface, .heap = arena->heap};
    const size_t points = surface->point_count, faces = surface->face_count;
    if (!TRG_TAKE(arena, collapser->surface.faces, faces) || !TRG_TAKE(arena, collapser->points, points) ||
        !TRG_TAKE(arena, collapser->fan_starts, points + 2) || !TRG_TAKE(arena, collapser->fans, faces * 3) ||
        !TRG_TAKE(arena, collapser->queue, points * 2))
        return false;
    memcpy(collapser->surface.faces, surface->faces, faces * sizeof *surface->faces);
    for (uint32_t f = 0; f < faces; f++)
        add_face_planes(collapser, surface, TRG_NO_INDEX, parts, f);
    for (uint32_t p = 0; p < points; p++)
        collapser->points[p].gap = tree ? find_gap(tree, parts, p, 1e-3F, 1) : 1;
    return true;
}

bool trg_collapser_add_poses(trg_arena *arena, const trg_parts *parts, const trg_poses *poses,
                             bool is_level_0, trg_collapser *collapser) {
    if (poses->count == 0)
        return true;
    trg_surface posed = collapser->surface;
    collapser->pose_count = TRG_MIN(poses->count, TRG_SHAPING_POSES);
    if (!TRG_TAKE(arena, collapser->posed, (size_t)posed.point_count * collapser->pose_count) ||
        !TRG_TAKE(arena, posed.points, posed.point_count))
        return false;
    for (uint32_t i = 0; i < collapser->pose_count; i++) {
        const trg_pose *pose = &poses->items[i];
        trg_pose_points(poses, pose, &collapser->surface, posed.points);
        for (uint32_t p = 0; p < posed.point_count; p++) {
            posed_of(collapser, p)[i].position = posed.points[p] = v3_scale(posed.points[p], pose->scale);
            float *gap = &collapser->points[p].gap;
            if (is_level_0 && *gap < 1) {
                const float posed_gap =
                    find_gap(&pose->reference.tree, parts, p, TRG_MAX(*gap, 1e-3F), pose->scale);
                *gap = TRG_MAX(*gap, posed_gap);
            }
        }
        for (uint32_t f = 0; f < posed.face_count; f++)
            add_face_planes(collapser, &posed, i, parts, f);
    }
    return true;
}

typedef struct fan {
    const uint32_t *first, *end;
} fan;

static fan fan_of(const trg_collapser *collapser, uint32_t point) {
    return (fan){collapser->fans + collapser->fan_starts[point],
                 collapser->fans + collapser->fan_starts[point + 1]};
}

static void list_fans(trg_collapser *collapser) {
    const trg_surface *surface = &collapser->surface;
    uint32_t *starts = collapser->fan_starts;
    memset(starts, 0, ((size_t)surface->point_count + 2) * sizeof *starts);
    for (uint32_t f = 0; f < surface->face_count; f++)
        for (int k = 0; k < 3; k++)
            starts[surface->faces[f].points[k] + 2]++;
    for (uint32_t p = 0; p < surface->point_count; p++)
        starts[p + 2] += starts[p + 1];
    for (uint32_t f = 0; f < surface->face_count; f++)
        for (int k = 0; k < 3; k++)
            collapser->fans[starts[surface->faces[f].points[k] + 1]++] = f;
}

// Whether a face around `hub` has `with` and lacks `without`.
static bool fan_joins(const trg_collapser *collapser, uint32_t hub, uint32_t with, uint32_t without) {
    const fan around = fan_of(collapser, hub);
    if (around.end - around.first > LARGE_FAN)
        return true;
    for (const uint32_t *f = around.first; f < around.end; f++) {
        const trg_face *face = &collapser->surface.faces[*f];
        if (corner_of(face, with) >= 0 && corner_of(face, without) < 0 && !trg_face_is_degenerate(face))
            return true;
    }
    return false;
}

// On a closed surface, the ends of an edge may share only the two neighbours beside it.
static bool pinches(const trg_collapser *collapser, uint32_t from, uint32_t to) {
    const fan around = fan_of(collapser, from);
    int shared = 0;
    for (const uint32_t *f = around.first; f < around.end; f++) {
        const trg_face *face = &collapser->surface.faces[*f];
        const uint32_t next = face->points[(corner_of(face, from) + 1) % 3];
        shared += next != to && fan_joins(collapser, to, next, TRG_NO_INDEX);
    }
    return shared > 2;
}

// How far `from` sticks out beyond all its neighbours, against the way to `to`, in the worst pose.
static float posed_overhang(const trg_collapser *collapser, uint32_t from, uint32_t to) {
    const fan around = fan_of(collapser, from);
    float worst = 0;
    for (uint32_t i = 0; i < collapser->pose_count; i++) {
        const trg_v3 tip = posed_of(collapser, from)[i].position,
                     move = v3_sub(posed_of(collapser, to)[i].position, tip);
        float overhang = v3_dot(move, move);
        for (const uint32_t *f = around.first; f < around.end && overhang > 0; f++) {
            const trg_face *face = &collapser->surface.faces[*f];
            for (int k = 0; k < 3 && !trg_face_is_degenerate(face); k++)
                if (face->points[k] != from)
                    overhang =
                        TRG_MIN(overhang,
                                v3_dot(v3_sub(posed_of(collapser, face->points[k])[i].position, tip), move));
        }
        worst = overhang > 0 ? TRG_MAX(worst, overhang / v3_length(move)) : worst;
    }
    return worst;
}

// The squared distances that planes cannot see: a tip cut back, a sliver that vanishes, a face turned over.
static float shape_cost(const trg_collapser *collapser, uint32_t from, uint32_t to, float *retreat) {
    const trg_v3 *points = collapser->surface.points;
    const trg_v3 move = v3_sub(points[to], points[from]);
    const float moved = v3_dot(move, move);
    float overhang = moved, lost = 0, folded = 0;
    const fan around = fan_of(collapser, from);
    for (const uint32_t *f = around.first; f < around.end; f++) {
        const trg_face *face = &collapser->surface.faces[*f];
        if (trg_face_is_degenerate(face))
            continue;
        const int k = corner_of(face, from);
        const uint32_t b = face->points[k == 2 ? 0 : k + 1], c = face->points[k == 0 ? 2 : k - 1];
        const trg_v3 to_b = v3_sub(points[b], points[from]), to_c = v3_sub(points[c], points[from]);
        overhang = TRG_MIN(overhang, TRG_MIN(v3_dot(to_b, move), v3_dot(to_c, move)));
        if (b != to && c != to) {
            const trg_v3 before = v3_cross(to_b, to_c), after = v3_span(move, to_b, to_c);
            // A face squeezed to a line has no side, and could turn over unnoticed later.
            const float old_size = v3_dot(before, before),
                        new_size = TRG_MAX(v3_dot(after, after), 1e-3F * old_size);
            if (v3_dot(before, after) < 0.1F * sqrtf(old_size * new_size))
                folded = moved;
            continue;
        }
        const uint32_t apex = b == to ? c : b;
        if (!fan_joins(collapser, from, apex, to) && !fan_joins(collapser, apex, to, from)) {
            const float gap = TRG_MAX(collapser->points[apex].gap, collapser->points[to].gap);
            lost = TRG_MAX(lost, TRG_MIN(v3_distance_squared(points[apex], points[to]), gap * gap));
        }
    }
    const collapse_point *point = &collapser->points[from];
    const float posed_cut = posed_overhang(collapser, from, to),
                cut = overhang > 0 ? TRG_MAX(overhang / sqrtf(moved), posed_cut) : posed_cut;
    *retreat = cut > 0 ? TRG_MIN(point->retreat + cut, point->gap) : 0;
    if (collapser->keep_closed && pinches(collapser, from, to))
        return 1 + moved;
    // Planes give a mean distance, which is about half of the largest; these are the largest.
    const float cost = TRG_MAX(TRG_MAX(lost, *retreat * *retreat), folded) / 4;
    return TRG_MIN(cost, HIGHEST_COST);
}

static float plane_cost(const trg_collapser *collapser, uint32_t from, uint32_t to) {
    const trg_v3 *points = collapser->surface.points;
    float worst = mean_square_distance(&collapser->points[from].planes, points[to]);
    for (uint32_t i = 0; i < collapser->pose_count; i++) {
        const float cost =
            mean_square_distance(planes_of(collapser, from, i), posed_of(collapser, to)[i].position);
        worst = TRG_MAX(worst, cost);
    }
    // Among equals, short edges go first, which keeps flat regions free of huge fans.
    worst += 1e-7F * v3_distance_squared(points[from], points[to]);
    return TRG_MIN(worst, HIGHEST_COST);
}

// Sets the point's target, and returns the cost of going there.
static float choose_target(trg_collapser *collapser, uint32_t from) {
    struct option {
        uint32_t to;
        float cost;
    } options[MOST_TRIES + 1];
    int count = 0;
    const fan around = fan_of(collapser, from);
    for (const uint32_t *f = around.first; f < around.end; f++)
        for (int k = 0; k < 3; k++) {
            const uint32_t to = collapser->surface.faces[*f].points[k];
            bool known = to == from;
            for (int i = 0; i < count; i++)
                known |= options[i].to == to;
            if (known)
                continue;
            const struct option option = {to, plane_cost(collapser, from, to)};
            int at = count;
            for (; at > 0 && options[at - 1].cost > option.cost; at--)
                options[at] = options[at - 1];
            options[at] = option;
            count = TRG_MIN(count + 1, MOST_TRIES);
        }
    float best = INFINITY, retreat;
    for (int i = 0; i < count && options[i].cost < best; i++) {
        const float cost = options[i].cost + shape_cost(collapser, from, options[i].to, &retreat);
        if (cost < best) {
            best = cost;
            collapser->points[from].target = options[i].to;
        }
    }
    return best;
}

// A moved corner takes the paint and normal of its new place where a vanishing face shows that they continue
// its own. Across a seam it keeps what it has. Returns how many faces vanish.
static uint32_t move_corners(trg_collapser *collapser, uint32_t from, uint32_t to) {
    const fan around = fan_of(collapser, from);
    trg_face *faces = collapser->surface.faces, vanishing[4];
    uint32_t count = 0;
    for (const uint32_t *f = around.first; f < around.end; f++)
        if (!trg_face_is_degenerate(&faces[*f]) && corner_of(&faces[*f], to) >= 0)
            vanishing[count++ % TRG_COUNT(vanishing)] = faces[*f];
    for (const uint32_t *f = around.first; f < around.end; f++) {
        trg_face *face = &faces[*f];
        const int k = corner_of(face, from);
        const uint32_t paint = face->paints[k], normal = face->normals[k];
        face->points[k] = to;
        for (uint32_t i = 0; i < TRG_MIN(count, TRG_COUNT(vanishing)); i++) {
            const trg_face *guide = &vanishing[i];
            const int start = corner_of(guide, from), end = corner_of(guide, to);
            if (guide->paints[start] == paint && guide->material == face->material)
                face->paints[k] = guide->paints[end];
            if (guide->normals[start] == normal)
                face->normals[k] = guide->normals[end];
        }
    }
    return count;
}

// Collapses some of the cheapest points, none of them twice, and at least one.
static void run_pass(trg_collapser *collapser, uint32_t wanted) {
    trg_surface *surface = &collapser->surface;
    trg_keyed *queue = collapser->queue;
    list_fans(collapser);
    uint32_t count = 0;
    for (uint32_t p = 0; p < surface->point_count; p++)
        if (collapser->fan_starts[p] != collapser->fan_starts[p + 1]) {
            collapser->points[p].locked = false;
            queue[count++] = (trg_keyed){trg_float_key(choose_target(collapser, p)), p};
        }
    trg_sort_keyed(queue, queue + count, count);
    const uint32_t share = count <= FEW_POINTS ? 1 : count / (count < 1000 ? 10 : 3);
    uint32_t left = surface->face_count, done = 0;
    for (uint32_t i = 0; i < count && left > wanted && (i < share || done < share / 8); i++) {
        const uint32_t from = queue[i].value, to = collapser->points[from].target;
        collapse_point *source = &collapser->points[from], *target = &collapser->points[to];
        if (source->locked || target->target == TRG_NO_INDEX)
            continue;
        float retreat;
        const float cost = plane_cost(collapser, from, to) + shape_cost(collapser, from, to, &retreat);
        if (trg_float_key(cost) > queue[TRG_MAX(i, share - 1)].key)
            continue; // its neighbours have moved
        left -= move_corners(collapser, from, to);
        add_quadric(&target->planes, &source->planes);
        for (uint32_t pose = 0; pose < collapser->pose_count; pose++)
            add_quadric(planes_of(collapser, to, pose), planes_of(collapser, from, pose));
        target->gap = TRG_MAX(target->gap, source->gap);
        target->retreat = TRG_MAX(target->retreat, retreat);
        target->locked = true;
        source->target = TRG_NO_INDEX;
        collapser->reach = TRG_MAX(collapser->reach, 2 * sqrtf(cost));
        done++;
    }
    left = 0;
    for (uint32_t f = 0; f < surface->face_count; f++)
        if (!trg_face_is_degenerate(&surface->faces[f]))
            surface->faces[left++] = surface->faces[f];
    surface->face_count = left;
}

// Flattened parts leave faces that lie on one another.
static bool drop_repeated_faces(trg_heap *heap, trg_surface *surface) {
    uint32_t count = surface->face_count;
    uint32_t *keys = trg_allocate(heap, count, 4 * sizeof *keys);
    if (!keys)
        return false;
    uint32_t *names = keys + 3 * (size_t)count;
    for (size_t f = 0; f < count; f++) {
        const uint32_t *p = surface->faces[f].points;
        const int k = corner_of(&surface->faces[f], TRG_MIN(p[0], TRG_MIN(p[1], p[2])));
        const uint32_t next = p[(k + 1) % 3], last = p[(k + 2) % 3];
        const bool swap = next > last && trg_face_material(surface, &surface->faces[f])->double_sided;
        memcpy(&keys[3 * f], (uint32_t[]){p[k], swap ? last : next, swap ? next : last}, 3 * sizeof *keys);
    }
    const bool done = trg_weld(heap, keys, &count, 3 * sizeof *keys, names);
    for (uint32_t f = 0, kept = 0; done && f < surface->face_count; f++)
        if (names[f] == kept)
            surface->faces[kept++] = surface->faces[f];
    surface->face_count = count;
    trg_free(heap, keys);
    return done;
}

bool trg_collapse_to(trg_collapser *collapser, uint32_t face_count) {
    while (collapser->surface.face_count > face_count) {
        run_pass(collapser, face_count);
        if (!drop_repeated_faces(collapser->heap, &collapser->surface))
            return false;
    }
    return true;
}
