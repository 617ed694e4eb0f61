#include "scene/query/probe.h"

#include "scene/crowd/pose.h"
#include "scene/query/tree.h"
#include "scene/scene.h"

typedef struct visit {
    trg_probe *probe;
    trg_place place;
    const trg_triangles *triangles;
    const trg_ray_map *maps; // by joint
    uint32_t joint_count;
} visit;

trg_probe trg_probe_start(throng_scene *scene, trg_vector origin, trg_vector direction, double reach) {
    const trg_vector z = trg_unit(direction);
    const trg_vector other = fabs(z.y) < 0.7 ? (trg_vector){0, 1, 0} : (trg_vector){1, 0, 0};
    const trg_vector x = trg_unit(trg_cross(other, z));
    return (trg_probe){scene, origin, {x, trg_cross(z, x), z}, reach};
}

static trg_vector through(trg_vector normal, const trg_affine *m) {
    return (trg_vector){trg_dot(normal, trg_affine_column(m, 0)), trg_dot(normal, trg_affine_column(m, 1)),
                        trg_dot(normal, trg_affine_column(m, 2))};
}

// From the least to the greatest value of a row in a box. It adds as trg_row_at does, so rounding puts no
// point of the box outside.
typedef struct interval {
    double low, high;
} interval;

static inline interval interval_in(const trg_row *row, const trg_box *box) {
    const trg_vector n = row->normal;
    const trg_vector a = {n.x * box->min[0], n.y * box->min[1], n.z * box->min[2]};
    const trg_vector b = {n.x * box->max[0], n.y * box->max[1], n.z * box->max[2]};
    return (interval){TRG_MIN(a.x, b.x) + TRG_MIN(a.y, b.y) + TRG_MIN(a.z, b.z) + row->offset,
                      TRG_MAX(a.x, b.x) + TRG_MAX(a.y, b.y) + TRG_MAX(a.z, b.z) + row->offset};
}

// No nearer than this can the ray meet a triangle of the node; infinite if it meets none.
static double nearest_in(const visit *at, const trg_triangle_node *node) {
    double nearest = 0;
    for (int row = 0; row < 3; row++) {
        interval all = {INFINITY, -INFINITY};
        for (uint64_t bits = node->joints; bits; bits &= bits - 1) {
            for (uint32_t joint = trg_lowest_bit(bits); joint < at->joint_count; joint += 64) {
                const interval one = interval_in(&at->maps[joint].rows[row], &node->box);
                all = (interval){TRG_MIN(all.low, one.low), TRG_MAX(all.high, one.high)};
            }
        }
        if (all.high < 0 || (row < 2 && all.low > 0))
            return INFINITY;
        nearest = all.low;
    }
    return nearest;
}

static trg_vector apply(const trg_ray_map *map, trg_vector point) {
    return (trg_vector){trg_row_at(map->rows[0], point), trg_row_at(map->rows[1], point),
                        trg_row_at(map->rows[2], point)};
}

static trg_vector place_vertex(const visit *at, uint32_t vertex) {
    const trg_vector position = trg_vector_of(at->triangles->positions[vertex]);
    if (!at->triangles->influences)
        return apply(at->maps, position);
    const trg_influence *influence = &at->triangles->influences[vertex];
    trg_vector sum = {0};
    for (int i = 0; i < 4 && influence->weights[i]; i++)
        sum = trg_add_scaled(sum, apply(&at->maps[influence->joints[i]], position),
                             influence->weights[i] / (double)UINT16_MAX);
    return sum;
}

// Two triangles get the same figure for the edge that they share, but for its sign, so no ray slips between.
static double side_of(trg_vector from, trg_vector to) {
    const double a = from.x * to.y, b = from.y * to.x;
    return a == b ? 0 : a - b;
}

static void meet_triangle(const visit *at, const trg_triangle *triangle) {
    trg_vector p[3];
    for (int i = 0; i < 3; i++)
        p[i] = place_vertex(at, triangle->corners[i]);
    const double a = side_of(p[1], p[2]), b = side_of(p[2], p[0]), c = side_of(p[0], p[1]);
    if ((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0))
        return;
    // Seen edge on, or shrunk to a line, a triangle has only rounding for an area.
    const double area = a + b + c;
    double size = 0;
    for (int i = 0; i < 3; i++)
        size += fabs(p[i].x) + fabs(p[i].y);
    if (fabs(area) <= 1e-12 * size * size)
        return;
    const double distance = (a * p[0].z + b * p[1].z + c * p[2].z) / area;
    trg_probe *probe = at->probe;
    if (!(distance >= 0 && distance <= probe->reach))
        return;
    probe->reach = distance;
    probe->place = at->place;
    probe->material = triangle->material;
    for (int i = 0; i < 3; i++)
        probe->corners[i] = p[i];
}

static void descend(const visit *at, trg_branch branch) {
    if (branch.count <= TRG_LEAF_TRIANGLES) {
        for (uint32_t i = 0; i < branch.count; i++)
            meet_triangle(at, &at->triangles->list[branch.first + i]);
        return;
    }
    const trg_triangle_node *halves = &at->triangles->nodes[trg_branch_half(branch, 0).node];
    const double nearest[2] = {nearest_in(at, &halves[0]), nearest_in(at, &halves[1])};
    for (uint32_t i = 0, which = nearest[1] < nearest[0]; i < 2; i++, which ^= 1)
        if (nearest[which] <= at->probe->reach)
            descend(at, trg_branch_half(branch, which));
}

static bool pose_joints(visit *at, const trg_skin *skin) {
    throng_scene *scene = at->probe->scene;
    trg_queries *room = &scene->queries;
    if (!TRG_RESERVE(scene->store.heap, room->pose, skin->joint_count) ||
        !TRG_RESERVE(scene->store.heap, room->maps, skin->joint_count))
        return false;
    trg_crowd_pose(scene, at->place, skin, room->pose);
    for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
        for (int i = 0; i < 3; i++) {
            const trg_row row = at->maps->rows[i];
            room->maps[joint].rows[i] = (trg_row){through(row.normal, &room->pose[joint]),
                                                  trg_row_at(row, trg_affine_column(&room->pose[joint], 3))};
        }
    }
    at->maps = room->maps;
    at->joint_count = skin->joint_count;
    return true;
}

bool trg_probe_instance(trg_probe *probe, trg_place place, trg_model *model) {
    const trg_affine *transform = &place.page->transforms[place.slot];
    const trg_vector offset = trg_add_scaled(trg_affine_column(transform, 3), probe->origin, -1);
    trg_ray_map map;
    for (int i = 0; i < 3; i++)
        map.rows[i] = (trg_row){through(probe->axes[i], transform), trg_dot(probe->axes[i], offset)};
    visit at = {probe, place, model->triangles, &map, 1};
    if (nearest_in(&at, &(trg_triangle_node){model->boxes[0], 1}) > probe->reach)
        return true;
    if (!trg_triangles_divide(probe->scene->context, model->triangles) ||
        (model->skin && !pose_joints(&at, model->skin)))
        return false;
    descend(&at, (trg_branch){.count = model->triangles->count});
    return true;
}

throng_hit trg_probe_hit(const trg_probe *probe) {
    const trg_vector *p = probe->corners;
    trg_vector across = trg_cross(trg_add_scaled(p[1], p[0], -1), trg_add_scaled(p[2], p[0], -1));
    across = trg_scale(trg_unit(across), across.z > 0 ? -1 : 1);
    trg_vector normal = trg_scale(probe->axes[0], across.x);
    normal = trg_add_scaled(trg_add_scaled(normal, probe->axes[1], across.y), probe->axes[2], across.z);
    throng_hit hit = {.distance = (float)probe->reach, .material = probe->material};
    trg_vector_store(trg_add_scaled(probe->origin, probe->axes[2], probe->reach), hit.position);
    trg_vector_store(normal, hit.normal);
    return hit;
}
