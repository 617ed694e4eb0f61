#include "assets/levels/poses.h"

#include "assets/levels/spread.h"

enum {
    FEWEST_POSES = 4,
    POSED_FACES = 1500000, // in all poses together, unless that leaves too few
    PICTURE_SIDE = 64,
    LANDMARKS = 400,
    MOST_IN_ALL_POSES = 1500, // faces; finer surfaces stray alike in every pose, and take long to measure
};

static trg_model_box box_of_posed(const trg_poses *poses, const trg_surface *surface, const float *matrices,
                                  trg_v3 *points) {
    trg_pose_points(poses, &(trg_pose){matrices, {.size = 1}}, surface, points);
    trg_v3 low = points[surface->faces->points[0]], high = low;
    for (uint32_t corner = 0; corner < 3 * surface->face_count; corner++) {
        low = v3_min(low, points[surface->faces[corner / 3].points[corner % 3]]);
        high = v3_max(high, points[surface->faces[corner / 3].points[corner % 3]]);
    }
    const trg_v3 centre = v3_scale(v3_add(low, high), 0.5F), sides = v3_sub(high, low);
    return (trg_model_box){{centre.x, centre.y, centre.z}, TRG_MAX(sides.x, TRG_MAX(sides.y, sides.z))};
}

bool trg_poses_create(trg_arena *arena, const throng_skin *skin, const trg_model_box *box,
                      const trg_reference *home, const uint32_t *ranks, trg_poses *poses) {
    *poses = (trg_poses){.home_box = *box};
    if (!skin)
        return true;
    const trg_surface *surface = home->surface;
    const float *chosen[TRG_MAX_POSES];
    uint32_t count = TRG_MIN(TRG_MAX(POSED_FACES / surface->face_count, FEWEST_POSES), TRG_MAX_POSES);
    if (!trg_spread_poses(arena->heap, skin, surface, box, chosen, &count) ||
        !TRG_TAKE(arena, poses->items, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        trg_pose *pose = &poses->items[poses->count];
        pose->matrices = chosen[i];
        pose->surface = *surface;
        if (!TRG_TAKE(arena, pose->surface.points, surface->point_count))
            return false;
        pose->box = box_of_posed(poses, surface, chosen[i], pose->surface.points);
        pose->scale = (float)(pose->box.size / box->size);
        if (!(pose->scale > 1e-4F && pose->scale < 1e12F))
            continue; // nothing of it can be made out
        trg_pose_points(poses, pose, surface, pose->surface.points);
        pose->reference.least_samples = home->least_samples / 2;
        if (!trg_face_tree_build(arena, &pose->surface, ranks, &pose->reference.tree) ||
            !trg_reference_draw(arena, &pose->surface, home->small.fine.side,
                                TRG_MIN(home->large.fine.side, PICTURE_SIDE), &pose->reference) ||
            !trg_landmarks_choose(arena, &pose->reference, LANDMARKS, &pose->landmarks))
            return false;
        poses->count++;
    }
    return true;
}

trg_warp trg_pose_map(const trg_poses *poses, const trg_pose *pose, const trg_surface *surface,
                      trg_binding binding) {
    trg_warp map = trg_surface_unpose(surface, &poses->home_box, &binding);
    const trg_warp joints = trg_binding_map(pose->matrices, &binding);
    const double *centre = pose->box.centre;
    const float shrink = (float)(1 / pose->box.size);
    for (int axis = 0; axis < 3; axis++)
        map.axes[axis] = v3_scale(trg_warp_vector(&joints, map.axes[axis]), shrink);
    map.origin = v3_scale(v3_sub(trg_warp_point(&joints, map.origin),
                                 (trg_v3){(float)centre[0], (float)centre[1], (float)centre[2]}),
                          shrink);
    return map;
}

static trg_v3 posed_point(const trg_poses *poses, const trg_pose *pose, const trg_surface *surface,
                          uint32_t p, trg_binding binding) {
    const trg_warp map = trg_pose_map(poses, pose, surface, binding);
    return trg_warp_point(&map, surface->points[p]);
}

void trg_pose_points(const trg_poses *poses, const trg_pose *pose, const trg_surface *surface,
                     trg_v3 *points) {
    for (uint32_t p = 0; p < surface->point_count; p++)
        points[p] = posed_point(poses, pose, surface, p, surface->bindings[p]);
}

static bool follows_closely(const trg_poses *poses, const trg_surface *surface, uint32_t p,
                            trg_binding trimmed, float tolerance) {
    for (const trg_pose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        const trg_v3 slip = v3_sub(posed_point(poses, pose, surface, p, trimmed),
                                   posed_point(poses, pose, surface, p, surface->bindings[p]));
        if (v3_length(slip) * pose->scale > tolerance)
            return false;
    }
    return true;
}

void trg_poses_trim(const trg_poses *poses, float tolerance, trg_surface *surface) {
    for (uint32_t p = 0; surface->bindings && p < surface->point_count; p++)
        for (int count = 1; count < 4 && surface->bindings[p].weights[count] > 0; count++) {
            const trg_binding trimmed = trg_binding_trim(surface->bindings[p], count);
            if (follows_closely(poses, surface, p, trimmed, tolerance)) {
                surface->bindings[p] = trimmed;
                break;
            }
        }
}

bool trg_poses_measure(trg_heap *heap, const trg_poses *poses, const trg_surface *surface, float *error,
                       float *area_share) {
    *area_share = 1;
    if (poses->count == 0)
        return true;
    trg_surface posed = *surface;
    posed.points = trg_allocate(heap, surface->point_count, sizeof *posed.points);
    bool done = posed.points != NULL;
    float covered = 1e-12F, wanted = 1e-12F;
    const uint32_t count =
        surface->face_count > MOST_IN_ALL_POSES ? TRG_MIN(poses->count, TRG_SHAPING_POSES) : poses->count;
    for (trg_pose *pose = poses->items; done && pose < poses->items + count; pose++) {
        trg_studio *studio = trg_reference_studio(&pose->reference, surface->face_count);
        float distance = *error / pose->scale;
        trg_pose_points(poses, pose, surface, posed.points);
        done = trg_views_draw(heap, &studio->coarse, &posed) &&
               trg_measure_distance(heap, &pose->reference, studio, &posed, &distance);
        *error = TRG_MAX(distance, trg_measure_coverage(studio)) * pose->scale;
        covered += studio->coarse.mean_area * pose->scale * pose->scale;
        wanted += studio->fine.mean_area * pose->scale * pose->scale;
    }
    *area_share = covered / wanted;
    trg_free(heap, posed.points);
    return done;
}
