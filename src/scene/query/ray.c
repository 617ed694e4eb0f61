// A ray through a scene's trees, nearest boxes first.
#include <float.h>

#include "scene/query/probe.h"
#include "scene/query/tree.h"
#include "scene/scene.h"

typedef struct cast {
    trg_probe probe;
    double origin[3], steps[3]; // the way along the ray for one unit of each axis; 0 when it never gets there
    uint32_t page;
} cast;

// Where the ray enters the box; infinite if it does not.
static double entry_into(const cast *ray, const trg_box *box) {
    double first = 0, last = DBL_MAX;
    if (box->min[0] > box->max[0])
        return INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double low = box->min[axis] - ray->origin[axis], high = box->max[axis] - ray->origin[axis];
        const double step = ray->steps[axis];
        if (step != 0) {
            first = TRG_MAX(first, (step > 0 ? low : high) * step);
            last = TRG_MIN(last, (step > 0 ? high : low) * step);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return first <= last * (1 + 1e-14) ? first : INFINITY;
}

static bool cross_leaf(cast *ray, uint32_t index) {
    const throng_scene *scene = ray->probe.scene;
    trg_page *page = &scene->store.pages[ray->page];
    const trg_leaf leaf = trg_tree_leaf(scene->library, page, index);
    trg_leaf_prefetch(page, leaf);
    for (uint32_t i = 0; i < leaf.count; i++)
        if (!trg_probe_instance(&ray->probe, (trg_place){page, leaf.slots[i]}, leaf.model))
            return false;
    return true;
}

// At most TRG_TREE_WIDTH nodes. False when memory is exhausted.
static bool cross_nodes(cast *ray, uint32_t level, uint32_t first, uint32_t end) {
    const trg_tree *tree = &ray->probe.scene->queries.trees[ray->page];
    struct {
        double entry;
        uint32_t index;
    } crossed[TRG_TREE_WIDTH];
    uint32_t count = 0;
    for (uint32_t index = first; index < end; index++) {
        const double entry = entry_into(ray, &tree->boxes[level][index]);
        if (entry > ray->probe.reach)
            continue;
        uint32_t at = count++;
        for (; at > 0 && crossed[at - 1].entry > entry; at--)
            crossed[at] = crossed[at - 1];
        crossed[at].entry = entry;
        crossed[at].index = index;
    }
    for (uint32_t i = 0; i < count && crossed[i].entry <= ray->probe.reach; i++) {
        const uint32_t index = crossed[i].index;
        if (!(level ? cross_nodes(ray, level - 1, index * TRG_TREE_WIDTH,
                                  trg_tree_children_end(tree, level, index))
                    : cross_leaf(ray, index)))
            return false;
    }
    return true;
}

static throng_result check_ray(const throng_ray *ray, const throng_hit *hit, throng_error *error) {
    if (!ray || !hit)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the %s is NULL", ray ? "hit" : "ray");
    TRG_TRY(trg_check_finite(ray->origin, 3, "the ray's origin", error));
    TRG_TRY(trg_check_finite(ray->direction, 3, "the ray's direction", error));
    if (trg_length(trg_vector_of(ray->direction)) == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the ray's direction is 0, 0, 0");
    if (!(ray->length >= 0))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the ray's length is %g; it must not be below 0",
                        ray->length);
    return THRONG_OK;
}

throng_result throng_scene_cast_ray(throng_scene *scene, const throng_ray *ray, throng_hit *hit) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    throng_error error;
    if (check_ray(ray, hit, &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    TRG_TRY(trg_queries_refresh(scene));
    const trg_vector direction = trg_vector_of(ray->direction);
    // The reach stays finite, so that infinity can stand for a miss.
    cast work = {trg_probe_start(scene, trg_vector_of(ray->origin), direction,
                                 ray->length > 0 ? fminf(ray->length, FLT_MAX) : FLT_MAX)};
    for (int axis = 0; axis < 3; axis++) {
        work.origin[axis] = ray->origin[axis];
        work.steps[axis] = ray->direction[axis] != 0 ? trg_length(direction) / ray->direction[axis] : 0;
    }
    for (; work.page < scene->store.page_count; work.page++) {
        const uint32_t top = TRG_TREE_LEVELS - 1, count = scene->queries.trees[work.page].counts[top];
        for (uint32_t first = 0; first < count; first += TRG_TREE_WIDTH)
            if (!cross_nodes(&work, top, first, TRG_MIN(first + TRG_TREE_WIDTH, count)))
                return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY,
                                  "no memory to cast a ray at a model");
    }
    const trg_place place = work.probe.place;
    *hit = place.page ? trg_probe_hit(&work.probe) : (throng_hit){0};
    if (place.page)
        hit->instance =
            trg_store_handle(&scene->store, (uint32_t)(place.page - scene->store.pages), place.slot);
    return THRONG_OK;
}
