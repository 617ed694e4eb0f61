// Marks the listed slots, counts the marks to give each instance a place, tags the places, copies the
// instances there, sorts them, and counts their triangles.
#include "scene/blend/queue.h"

enum {
    MAX_RUN_SHIFT = 6,
};

extern const throng_shader_stage trg_queue_mark_comp, trg_queue_tag_comp, trg_queue_enlist_comp,
    trg_queue_attributes_comp, trg_queue_names_comp, trg_queue_directory_comp, trg_sum_marks_comp,
    trg_spread_marks_comp, trg_sum_runs_comp, trg_spread_runs_comp;

#define COMPUTE(stage, storage, written)                                                                     \
    {                                                                                                        \
#stage, .compute = &(stage), .constant_count = 1, .storage_count = (storage),                        \
                .storage_written = (written)                                                                 \
    }

static const trg_program mark_program = COMPUTE(trg_queue_mark_comp, 3, 1 << 2);
static const trg_program tag_program = COMPUTE(trg_queue_tag_comp, 4, 1 << 3);
static const trg_program enlist_program = COMPUTE(trg_queue_enlist_comp, 7, 1 << 3 | 3 << 5);
static const trg_program attributes_program = COMPUTE(trg_queue_attributes_comp, 5, 1 << 4);
static const trg_program stances_program = COMPUTE(trg_queue_attributes_comp, 5, 1 << 4);
static const trg_program names_program = COMPUTE(trg_queue_names_comp, 5, 1 << 4);
static const trg_program directory_program = COMPUTE(trg_queue_directory_comp, 3, 3);
static const trg_program count_marks[] = {COMPUTE(trg_sum_marks_comp, 3, 7),
                                          COMPUTE(trg_spread_marks_comp, 3, 7)};
static const trg_program count_runs[] = {COMPUTE(trg_sum_runs_comp, 5, 7),
                                         COMPUTE(trg_spread_runs_comp, 5, 7)};

_Static_assert(offsetof(trg_queue_totals, instances) == 0, "the sort reads its count from the first word");
_Static_assert(TRG_LEVELS <= TRG_TAG_GROUP_SHIFT && 2 * THRONG_MAX_MODELS <= 1U << (32 - TRG_TAG_GROUP_SHIFT),
               "a tag holds every level, and both windings of every model");

static const trg_model *model_of(const trg_queue *queue, const trg_culler *culler, uint32_t group) {
    return trg_library_model(queue->scene->library, culler->page->groups[group].model);
}

// NULL when the group has nothing for the queue.
static const trg_blend_member *member_of(const trg_queue *queue, const trg_culler *culler, uint32_t group) {
    const bool overlaps = culler->first_slot < queue->end_slot &&
                          (uint64_t)culler->first_slot + culler->page->slot_capacity > queue->first_slot;
    if (!overlaps || !culler->visible.buffer || culler->plans[group].level_count == 0)
        return NULL;
    const trg_blend_batches *all = &queue->scene->blend.batches;
    const trg_blend_model *model = &all->models[culler->page->groups[group].model];
    for (uint32_t i = model->first_member; i < model->first_member + model->member_count; i++)
        if (all->members[i].batch == queue->batch)
            return &all->members[i];
    return NULL;
}

static uint32_t most_in(const trg_page *page, uint32_t group) {
    return page->fed ? page->slot_capacity : page->groups[group].count;
}

void trg_queue_measure(trg_queue *queue) {
    uint64_t first = UINT64_MAX, end = 0;
    queue->most_instances = queue->most_triangles = queue->most_groups = 0;
    for (uint32_t i = 0; i < queue->scene->drawn_count; i++) {
        const trg_culler *culler = queue->scene->drawn[i];
        const trg_page *page = culler->page;
        uint64_t instances = 0;
        for (uint32_t k = 0, groups = 0; k < page->group_count; k++) {
            const trg_blend_member *member = member_of(queue, culler, k);
            if (!member)
                continue;
            const uint32_t levels = model_of(queue, culler, k)->info.level_count;
            groups++;
            instances += most_in(page, k);
            queue->most_groups = TRG_MAX(queue->most_groups, groups);
            queue->most_triangles +=
                (uint64_t)most_in(page, k) * (member->first_triangles[levels] - member->first_triangles[0]);
            first = TRG_MIN(first, culler->first_slot);
            end = (uint64_t)culler->first_slot + page->slot_capacity;
        }
        queue->most_instances += TRG_MIN(instances, page->slot_capacity);
    }
    if (queue->most_instances == 0)
        return;
    queue->first_slot = TRG_MAX(queue->first_slot, first);
    queue->end_slot = TRG_MIN(queue->end_slot, end);
    queue->most_instances = TRG_MIN(queue->most_instances, queue->end_slot - queue->first_slot);
}

static trg_queue_page describe_page(const trg_queue *queue, const trg_culler *culler) {
    return (trg_queue_page){{(uint32_t)(culler->first_slot - queue->first_slot),
                             (uint32_t)(queue->end_slot - queue->first_slot), culler->page->slot_capacity}};
}

// A group's rank is its place among those of its page that are in the queue.
static trg_queue_visit describe_visit(const trg_queue *queue, const trg_culler *culler, uint32_t group,
                                      const trg_blend_member *member, uint32_t rank) {
    const trg_group_plan *plan = &culler->plans[group];
    trg_queue_visit visit = {describe_page(queue, culler),
                             {plan->impostor_level ? plan->impostor_level : plan->level_count,
                              queue->attribute_bytes / 4, trg_queue_entries(queue)}};
    trg_name_page(queue->lighting, culler, visit.naming);
    for (uint32_t level = 0; level < visit.sizes[0]; level++) {
        visit.records[level][0] = plan->first_record + member->ranges[level];
        visit.records[level][1] = member->first_triangles[level + 1] - member->first_triangles[level];
        visit.records[level][2] = rank << TRG_TAG_GROUP_SHIFT | 1U << level;
    }
    return visit;
}

// See listed.glsl.
static trg_bindings visit_bindings(const trg_queue *queue, const trg_culler *culler,
                                   const trg_program *program) {
    const trg_blend *blend = &queue->scene->blend;
    const trg_page *page = culler->page;
    trg_buffer *first = blend->sorter.values, *second = NULL;
    if (program == &attributes_program) {
        first = page->gpu_attributes.buffer;
        second = blend->attributes;
    } else if (program == &stances_program) {
        first = page->stances.buffer;
        second = blend->totals;
    } else if (program == &names_program) {
        first = page->gpu_ids.buffer ? page->gpu_ids.buffer : page->gpu_colors.buffer;
        second = blend->directory;
    }
    return (trg_bindings){.storage = {culler->records, culler->visible, trg_buffer_span(blend->marks),
                                      trg_buffer_span(first), trg_buffer_span(second)}};
}

static throng_result visit_listed(const trg_queue *queue, const trg_program *program) {
    const throng_scene *scene = queue->scene;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_culler *culler = scene->drawn[i];
        trg_bindings bindings = visit_bindings(queue, culler, program);
        for (uint32_t k = 0, rank = 0; k < culler->page->group_count; k++) {
            const trg_blend_member *member = member_of(queue, culler, k);
            if (!member || (program == &stances_program && !model_of(queue, culler, k)->skin))
                continue;
            trg_queue_visit visit = describe_visit(queue, culler, k, member, rank++);
            if (program == &stances_program) {
                visit.sizes[1] = TRG_STANCE_BYTES / 4;
                visit.sizes[3] = sizeof(trg_queue_totals) / 4;
            }
            TRG_TRY(
                trg_ring_push(scene->context, TRG_USE_CONSTANT, &visit, sizeof visit, bindings.constants));
            TRG_TRY(
                trg_record_dispatch(scene->context, program, &bindings,
                                    (uint32_t)trg_divide_up(most_in(culler->page, k), TRG_QUEUE_THREADS)));
        }
    }
    return THRONG_OK;
}

static throng_result upload_group(const trg_queue *queue, const trg_culler *culler, uint32_t index,
                                  const trg_blend_member *member, uint32_t rank) {
    trg_queue_group group = {trg_group_view(queue->lighting, culler, index)};
    const throng_model_info *info = &model_of(queue, culler, index)->info;
    // Not the sphere's centre, which a clip that travels would drag away from the body.
    for (int axis = 0; axis < 3; axis++)
        group.pivot[axis] = (info->min[axis] + info->max[axis]) / 2;
    for (uint32_t level = 0; level < info->level_count; level++) {
        group.levels[level][0] = member->first_triangles[level];
        group.levels[level][1] = member->first_triangles[level + 1];
        group.levels[level][2] = culler->page->groups[index].mirrored ? TRG_LOOK_MIRRORED : 0;
    }
    const trg_span to = {queue->scene->blend.groups, rank * sizeof group, sizeof group};
    return trg_upload(queue->scene->context, to, &group);
}

static throng_result enlist_page(const trg_queue *queue, const trg_culler *culler) {
    throng_context *context = queue->scene->context;
    const trg_blend *blend = &queue->scene->blend;
    const trg_queue_page page = describe_page(queue, culler);
    trg_bindings bindings = {
        .storage = {trg_buffer_span(blend->groups), trg_buffer_span(culler->page->gpu_transforms.buffer),
                    trg_buffer_span(blend->marks), trg_buffer_span(blend->sorter.values),
                    trg_buffer_span(culler->page->gpu_colors.buffer), trg_buffer_span(blend->instances),
                    trg_buffer_span(blend->sorter.keys)}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &page, sizeof page, bindings.constants));
    return trg_record_dispatch(context, &enlist_program, &bindings,
                               (uint32_t)trg_divide_up(page.slots[2], TRG_QUEUE_THREADS));
}

static throng_result enlist(const trg_queue *queue) {
    for (uint32_t i = 0; i < queue->scene->drawn_count; i++) {
        const trg_culler *culler = queue->scene->drawn[i];
        uint32_t rank = 0;
        for (uint32_t k = 0; k < culler->page->group_count; k++) {
            const trg_blend_member *member = member_of(queue, culler, k);
            if (member)
                TRG_TRY(upload_group(queue, culler, k, member, rank++));
        }
        if (rank > 0)
            TRG_TRY(enlist_page(queue, culler));
    }
    return THRONG_OK;
}

// See sum.comp.
static throng_result count(const trg_queue *queue, const trg_program passes[2], trg_buffer *pairs,
                           size_t most) {
    const trg_blend *blend = &queue->scene->blend;
    const trg_bindings bindings = {.constants = {queue->constants},
                                   .storage = {trg_buffer_span(blend->totals), trg_buffer_span(blend->sums),
                                               trg_buffer_span(pairs), trg_buffer_span(blend->sorter.values),
                                               trg_buffer_span(blend->instances)}};
    for (int i = 0; i < 2; i++)
        TRG_TRY(trg_record_dispatch(queue->scene->context, &passes[i], &bindings,
                                    (uint32_t)trg_divide_up(most, TRG_QUEUE_BLOCK)));
    return THRONG_OK;
}

static throng_result reserve(const trg_queue *queue, trg_buffer **buffer, size_t size) {
    return trg_buffer_reserve_ample(queue->scene->context, buffer, TRG_USE_STORAGE, size, TRG_DISCARD);
}

static bool is_skinned(const trg_queue *queue) {
    return queue->scene->blend.batches.batches[queue->batch].skinned;
}

static throng_result prepare(const trg_queue *queue, size_t words, size_t entries) {
    throng_context *context = queue->scene->context;
    trg_blend *blend = &queue->scene->blend;
    const size_t most = (size_t)queue->most_instances, pair_bytes = 2 * sizeof(uint32_t);
    TRG_TRY(reserve(queue, &blend->marks, words * pair_bytes));
    // The workgroups that fill up a dispatch's last row write sums too, and they can be nearly as many again.
    TRG_TRY(reserve(queue, &blend->sums,
                    2 * trg_divide_up(TRG_MAX(words, most), TRG_QUEUE_BLOCK) * sizeof(uint32_t)));
    TRG_TRY(reserve(queue, &blend->groups, queue->most_groups * sizeof(trg_queue_group)));
    TRG_TRY(reserve(queue, &blend->instances, most * sizeof(trg_queued)));
    TRG_TRY(reserve(queue, &blend->attributes, most * queue->attribute_bytes));
    TRG_TRY(reserve(queue, &blend->sorted, most * pair_bytes));
    TRG_TRY(reserve(queue, &blend->directory,
                    (entries + (queue->lighting->target.has_data ? most : 0)) * sizeof(uint32_t)));
    TRG_TRY(trg_sorter_reserve(context, &blend->sorter, THRONG_MEMORY_INSTANCES, most));
    TRG_TRY(trg_buffer_reserve_ample(
        context, &blend->totals, TRG_USE_STORAGE | TRG_USE_INDIRECT,
        sizeof(trg_queue_totals) + (is_skinned(queue) ? most * TRG_STANCE_BYTES : 0), TRG_DISCARD));
    TRG_TRY(trg_record_wipe(context, blend->marks, 2 * words));
    TRG_TRY(trg_record_wipe(context, blend->sorter.values, most));
    return trg_record_zero(context, (trg_span){blend->totals, 0, sizeof(trg_queue_totals)});
}

// A run is one triangle, so that no padding is drawn, until there could be too many to count in 32 bits.
static uint32_t run_shift(const trg_queue *queue) {
    uint32_t shift = 0;
    while (shift < MAX_RUN_SHIFT && queue->most_triangles >> shift > INT32_MAX)
        shift++;
    return shift;
}

throng_result trg_queue_sort(trg_queue *queue) {
    throng_context *context = queue->scene->context;
    const trg_blend *blend = &queue->scene->blend;
    const uint32_t most = (uint32_t)queue->most_instances, entries = trg_queue_entries(queue);
    const uint32_t words = (uint32_t)trg_divide_up((size_t)(queue->end_slot - queue->first_slot), 32);
    const trg_queue_constants constants = {{words, entries, run_shift(queue)}};
    TRG_TRY(trg_shade_pass(context, queue->lighting, "sort"));
    TRG_TRY(prepare(queue, words, entries));
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &queue->constants));

    TRG_TRY(visit_listed(queue, &mark_program));
    TRG_TRY(count(queue, count_marks, blend->marks, words));
    TRG_TRY(visit_listed(queue, &tag_program));
    TRG_TRY(enlist(queue));
    if (queue->attribute_bytes)
        TRG_TRY(visit_listed(queue, &attributes_program));
    if (is_skinned(queue))
        TRG_TRY(visit_listed(queue, &stances_program));
    if (queue->lighting->target.has_data)
        TRG_TRY(visit_listed(queue, &names_program));
    TRG_TRY(trg_record_counted_sort(context, &blend->sorter, most, trg_buffer_span(blend->totals), 0));
    TRG_TRY(count(queue, count_runs, blend->sorted, most));
    const trg_bindings bindings = {.constants = {queue->constants},
                                   .storage = {trg_buffer_span(blend->totals),
                                               trg_buffer_span(blend->directory),
                                               trg_buffer_span(blend->sorted)}};
    return trg_record_dispatch(
        context, &directory_program, &bindings,
        (uint32_t)trg_divide_up(entries, (size_t)TRG_DIRECTORY_EACH * TRG_QUEUE_THREADS));
}
