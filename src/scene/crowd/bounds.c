// Bounds a skinned model. A vertex between two poses, or in a blend, lies between its places in them, so the
// poses alone decide. It also lies between the places that its joints would each give it, so only the
// vertices of a joint whose box reaches past the bounds so far need posing.
#include <math.h>
#include <string.h>
#include <throng/animation.h>

#include "scene/crowd/clips.h"
#include "scene/crowd/skin.h"
#include "scene/library.h"
#include "scene/model_check.h"
#include "scene/query/triangles.h"

// Past this many posed vertices, and a few for each that the model has, the joints' boxes are taken whole.
#define POSING_BUDGET (1 << 24)
#define POSINGS_FOR_EACH_VERTEX 16

// The vertices of one level that follow one joint.
typedef struct limb {
    trg_box box;
    uint32_t first, count; // in `members`
} limb;

typedef struct survey {
    const trg_skin *skin;
    throng_array positions;
    const trg_influence *influences;
    uint32_t first_pose, end_pose;
    limb *limbs;
    uint32_t *members;
    int64_t budget;
    double largest_term; // in any sum that places a vertex, which sets its rounding
    const float *centre; // when set, `radius2` grows, and not `box`
    double radius2;
    trg_box box;
} survey;

static const trg_box no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void grow_box(trg_box *box, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = TRG_MIN(box->min[axis], point[axis]);
        box->max[axis] = TRG_MAX(box->max[axis], point[axis]);
    }
}

static double distance2(const float a[3], const float b[3]) {
    const double x = (double)a[0] - b[0], y = (double)a[1] - b[1], z = (double)a[2] - b[2];
    return x * x + y * y + z * z;
}

static bool holds(const survey *found, const float point[3]) {
    if (found->centre)
        return distance2(point, found->centre) <= found->radius2;
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside &= point[axis] >= found->box.min[axis] && point[axis] <= found->box.max[axis];
    return inside;
}

static void grow(survey *found, const float point[3]) {
    if (found->centre)
        found->radius2 = fmax(found->radius2, distance2(point, found->centre));
    else
        grow_box(&found->box, point);
}

static void add_moved(const trg_affine *joint, const float from[3], float weight, float to[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const float *row = joint->rows[axis];
        to[axis] += weight * (row[0] * from[0] + row[1] * from[1] + row[2] * from[2] + row[3]);
    }
}

static const float *position_of(const survey *found, uint32_t vertex) {
    return trg_element(found->positions, vertex, 3 * sizeof(float));
}

static void grow_by_vertex(survey *found, const trg_affine *pose, uint32_t vertex) {
    const trg_influence *influence = &found->influences[vertex];
    float point[3] = {0};
    for (int i = 0; i < 4 && influence->weights[i]; i++)
        add_moved(&pose[influence->joints[i]], position_of(found, vertex),
                  (float)influence->weights[i] / UINT16_MAX, point);
    grow(found, point);
}

static void note_terms(survey *found, const trg_affine *joint, const trg_box *box) {
    for (int row = 0; row < 3; row++) {
        float sum = fabsf(joint->rows[row][3]);
        for (int axis = 0; axis < 3; axis++)
            sum += fabsf(joint->rows[row][axis]) * TRG_MAX(-box->min[axis], box->max[axis]);
        found->largest_term = TRG_MAX(found->largest_term, sum);
    }
}

static void grow_by_limb(survey *found, const trg_affine *pose, uint32_t joint) {
    const limb *part = &found->limbs[joint];
    note_terms(found, &pose[joint], &part->box);
    float corners[8][3] = {{0}};
    bool inside = true;
    for (int i = 0; i < 8; i++) {
        float corner[3];
        for (int axis = 0; axis < 3; axis++)
            corner[axis] = i >> axis & 1 ? part->box.max[axis] : part->box.min[axis];
        add_moved(&pose[joint], corner, 1, corners[i]);
        inside &= holds(found, corners[i]);
    }
    if (inside)
        return;
    if (found->budget < part->count) {
        for (int i = 0; i < 8; i++)
            grow(found, corners[i]);
        return;
    }
    found->budget -= part->count;
    for (uint32_t i = part->first; i < part->first + part->count; i++)
        grow_by_vertex(found, pose, found->members[i]);
}

static void gather_limbs(survey *found, uint32_t first, uint32_t end) {
    const trg_influence *influences = found->influences;
    for (uint32_t joint = 0; joint < found->skin->joint_count; joint++)
        found->limbs[joint] = (limb){no_box};
    for (uint32_t vertex = first; vertex < end; vertex++)
        for (int i = 0; i < 4 && influences[vertex].weights[i]; i++)
            found->limbs[influences[vertex].joints[i]].count++;
    for (uint32_t joint = 0, next = 0; joint < found->skin->joint_count; joint++) {
        found->limbs[joint].first = next;
        next += found->limbs[joint].count;
        found->limbs[joint].count = 0;
    }
    for (uint32_t vertex = first; vertex < end; vertex++) {
        for (int i = 0; i < 4 && influences[vertex].weights[i]; i++) {
            limb *part = &found->limbs[influences[vertex].joints[i]];
            found->members[part->first + part->count++] = vertex;
            grow_box(&part->box, position_of(found, vertex));
        }
    }
}

static void grow_by_vertices(survey *found, uint32_t first, uint32_t end) {
    const trg_skin *skin = found->skin;
    gather_limbs(found, first, end);
    for (size_t pose = found->first_pose; pose < found->end_pose; pose++)
        for (uint32_t joint = 0; joint < skin->joint_count; joint++)
            if (found->limbs[joint].count)
                grow_by_limb(found, skin->poses + pose * skin->joint_count, joint);
}

static int64_t budget_for(uint32_t vertices) {
    return POSING_BUDGET + POSINGS_FOR_EACH_VERTEX * (int64_t)vertices;
}

static void measure(survey *found, const uint32_t *level_ends, trg_model *model) {
    const uint32_t levels = model->info.level_count;
    const int64_t budget = budget_for(level_ends[levels - 1]);
    for (uint32_t vertex = 0; vertex < level_ends[0]; vertex++)
        grow_by_vertex(found, found->skin->poses, vertex);
    memcpy(model->info.min, found->box.min, sizeof found->box.min);
    memcpy(model->info.max, found->box.max, sizeof found->box.max);
    found->budget = budget;
    for (uint32_t level = 0; level < levels; level++) {
        grow_by_vertices(found, level ? level_ends[level - 1] : 0, level_ends[level]);
        model->boxes[level] = found->box;
    }
    const float rounding = (float)(found->largest_term * 2e-6);
    for (int axis = 0; axis < 3; axis++) {
        model->centre[axis] = (model->boxes[0].min[axis] + model->boxes[0].max[axis]) / 2;
        for (uint32_t level = 0; level < levels; level++) {
            model->boxes[level].min[axis] -= rounding;
            model->boxes[level].max[axis] += rounding;
        }
    }
    found->centre = model->centre;
    found->budget = budget;
    for (uint32_t level = 0; level < levels; level++)
        grow_by_vertices(found, level ? level_ends[level - 1] : 0, level_ends[level]);
    model->radius = (float)(sqrt(found->radius2) * (1 + 1e-5)) + 3 * rounding;
}

static void close_survey(throng_context *context, const survey *found) {
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    trg_free(heap, found->limbs);
    trg_free(heap, found->members);
}

static throng_result open_survey(throng_context *context, uint32_t vertices, survey *found) {
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    found->box = no_box;
    found->limbs = trg_allocate(heap, found->skin->joint_count, sizeof *found->limbs);
    found->members = trg_allocate(heap, vertices, 4 * sizeof *found->members);
    if (found->limbs && found->members)
        return THRONG_OK;
    close_survey(context, found);
    return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to measure a model's poses");
}

throng_result trg_skin_measure(throng_context *context, const trg_skinned_vertices *packed,
                               trg_model *model) {
    survey found = {model->skin,
                    {packed->vertices->position, sizeof(trg_vertex)},
                    packed->influences,
                    .end_pose = model->skin->pose_count};
    TRG_TRY(open_survey(context, packed->level_ends[model->info.level_count - 1], &found));
    measure(&found, packed->level_ends, model);
    close_survey(context, &found);
    if (found.largest_term > TRG_MAX_MAGNITUDE)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a pose moves vertices by up to %g, which is more than 1e15", found.largest_term);
    return THRONG_OK;
}

static throng_result measure_clip(throng_context *context, const trg_model *model, const trg_skin_clip *clip,
                                  trg_box *box) {
    const trg_triangles *finest = model->triangles;
    survey found = {model->skin,
                    {finest->positions, 0},
                    finest->influences,
                    clip->first_pose,
                    clip->first_pose + clip->pose_count,
                    .budget = budget_for(finest->vertex_count)};
    TRG_TRY(open_survey(context, finest->vertex_count, &found));
    grow_by_vertices(&found, 0, finest->vertex_count);
    close_survey(context, &found);
    *box = found.box;
    return THRONG_OK;
}

throng_result throng_model_clip_bounds(throng_context *context, throng_model model, uint32_t clip,
                                       float min[3], float max[3]) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    if (!min || !max)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a corner for the clip's box is NULL");
    throng_error error;
    if (trg_clip_check(found, clip, &error) != THRONG_OK)
        return trg_report(context, &error);
    trg_box box;
    memcpy(box.min, found->info.min, sizeof box.min);
    memcpy(box.max, found->info.max, sizeof box.max);
    if (clip != THRONG_REST_POSE)
        TRG_TRY(measure_clip(context, found, &found->skin->clips[clip], &box));
    memcpy(min, box.min, sizeof box.min);
    memcpy(max, box.max, sizeof box.max);
    return THRONG_OK;
}
