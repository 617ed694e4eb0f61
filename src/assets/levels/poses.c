#include "assets/levels/poses.h"

#include "assets/levels/spread.h"

enum {
    POSED_FACES = 450000, // in all poses together, unless that leaves too few
    ENOUGH_PIXELS = 100,
    LANDMARKS = 400,
    CONFIRMED_FACES = 15000, // of one surface in all further poses together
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

// Leaves its scale 0 when nothing of it can be made out.
static bool create_pose(trg_arena *arena, const trg_poses *poses, const float *matrices, trg_pose *pose) {
    const trg_reference *home = poses->home;
    *pose =
        (trg_pose){matrices, .surface = *home->surface, .reference.least_samples = home->least_samples / 2};
    if (!TRG_TAKE(arena, pose->surface.points, home->surface->point_count))
        return false;
    pose->box = box_of_posed(poses, home->surface, matrices, pose->surface.points);
    const double scale = pose->box.size / poses->home_box.size;
    if (!(scale > 1e-4 && scale < 1e12))
        return true;
    pose->scale = (float)scale;
    const trg_v3 centre = {(float)pose->box.centre[0], (float)pose->box.centre[1],
                           (float)pose->box.centre[2]};
    for (trg_v3 *point = pose->surface.points; point < pose->surface.points + pose->surface.point_count;
         point++)
        *point = v3_scale(v3_sub(*point, centre), (float)(1 / pose->box.size));
    // A model that the small pictures resolve needs no others.
    const trg_views *smaller = &home->smaller.fine;
    const bool thin = trg_views_area_in_pixels(smaller, smaller->mean_area) < ENOUGH_PIXELS;
    return trg_face_tree_build(arena, &pose->surface, home->tree.ranks, &pose->reference.tree) &&
           trg_reference_outline(arena, &pose->surface, thin ? home->larger.fine.side : smaller->side,
                                 &pose->reference);
}

bool trg_poses_create(trg_arena *arena, const throng_skin *skin, const trg_model_box *box,
                      const trg_reference *home, trg_poses *poses) {
    *poses = (trg_poses){*box, home};
    if (!skin)
        return true;
    const float *chosen[TRG_MAX_POSES];
    uint32_t count =
        TRG_MIN(TRG_MAX(POSED_FACES / home->surface->face_count, TRG_SHAPING_POSES), TRG_MAX_POSES);
    if (!trg_spread_poses(arena->heap, skin, home->surface, box, chosen, &count) ||
        !TRG_TAKE(arena, poses->items, TRG_KEPT_POSES))
        return false;
    for (uint32_t i = 0; i < count && i < TRG_KEPT_POSES; i++) {
        trg_pose *pose = &poses->items[poses->count];
        if (!create_pose(arena, poses, chosen[i], pose) ||
            (pose->scale > 0 && !trg_landmarks_choose(arena, &pose->reference, LANDMARKS, &pose->landmarks)))
            return false;
        poses->count += pose->scale > 0;
    }
    for (uint32_t i = TRG_KEPT_POSES; i < count; i++)
        poses->further[poses->further_count++] = chosen[i];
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
    for (uint32_t i = 0; i < poses->count + poses->further_count; i++) {
        const trg_pose pose = {i < poses->count ? poses->items[i].matrices : poses->further[i - poses->count],
                               poses->home_box};
        const trg_v3 slip = v3_sub(posed_point(poses, &pose, surface, p, trimmed),
                                   posed_point(poses, &pose, surface, p, surface->bindings[p]));
        if (v3_length(slip) > tolerance)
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

// Leaves the surface drawn in the pose's studio.
static bool measure_in(trg_heap *heap, const trg_poses *poses, trg_pose *pose, const trg_surface *surface,
                       uint32_t *hints, float *error) {
    trg_surface posed = *surface;
    posed.points = trg_allocate(heap, surface->point_count, sizeof *posed.points);
    if (!posed.points)
        return false;
    trg_studio *studio = &pose->reference.larger;
    float distance = *error / pose->scale;
    trg_pose_points(poses, pose, surface, posed.points);
    const bool done = trg_views_draw(heap, &studio->coarse, &posed) &&
                      trg_measure_distance(heap, &pose->reference, studio, &posed, hints, &distance);
    *error = TRG_MAX(distance, trg_measure_coverage(studio)) * pose->scale;
    trg_free(heap, posed.points);
    return done;
}

static size_t hint_count(const trg_poses *poses, const trg_surface *surface) {
    return (size_t)poses->home->surface->point_count + surface->point_count;
}

bool trg_poses_measure(trg_heap *heap, const trg_poses *poses, const trg_surface *surface, float *error,
                       float *area_share) {
    trg_arena scratch = {heap, NULL};
    uint32_t *hints = NULL;
    float covered = 1e-12F, wanted = 1e-12F;
    bool done = poses->count == 0 || TRG_TAKE(&scratch, hints, hint_count(poses, surface));
    for (uint32_t i = 0; done && i < poses->count; i++) {
        trg_pose *pose = &poses->items[i];
        done = measure_in(heap, poses, pose, surface, hints, error);
        covered += pose->reference.larger.coarse.mean_area * pose->scale * pose->scale;
        wanted += pose->reference.larger.fine.mean_area * pose->scale * pose->scale;
    }
    *area_share = covered / wanted;
    trg_arena_release(&scratch, NULL);
    return done;
}

bool trg_poses_confirm(trg_heap *heap, const trg_poses *poses, const trg_surface *const *surfaces,
                       float *errors, uint32_t count) {
    trg_arena scratch = {heap, NULL};
    uint32_t *hints[THRONG_MAX_LEVELS] = {0};
    bool done = true;
    for (uint32_t k = 0; done && k < count && poses->further_count > 0; k++)
        done = TRG_TAKE(&scratch, hints[k], hint_count(poses, surfaces[k]));
    const void *top = scratch.top;
    for (uint32_t i = 0; done && i < poses->further_count; i++) {
        trg_pose pose;
        done = create_pose(&scratch, poses, poses->further[i], &pose);
        for (uint32_t k = 0; done && pose.scale > 0 && k < count; k++)
            done = surfaces[k]->face_count > CONFIRMED_FACES / (i + 1) ||
                   measure_in(heap, poses, &pose, surfaces[k], hints[k], &errors[k]);
        trg_arena_release(&scratch, top);
    }
    trg_arena_release(&scratch, NULL);
    return done;
}
