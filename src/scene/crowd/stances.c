#include "scene/crowd/stances.h"

#include "scene/crowd/timelines.h"
#include "scene/feed.h"
#include "scene/scene.h"

extern const throng_shader_stage trg_stances_comp, trg_given_stances_comp;

static const trg_program played_program = {"stances", .compute = &trg_stances_comp, .constant_count = 1,
                                           .storage_count = 3, .storage_written = 1};
static const trg_program given_program = {"given stances", .compute = &trg_given_stances_comp,
                                          .constant_count = 1, .storage_count = 3, .storage_written = 1};

// As in stances.comp.
typedef struct stance_job {
    uint32_t now[2], steps[2];
    uint32_t count, first_index, records_each, model;
} stance_job;

static throng_result make_room(throng_context *context, trg_page *page) {
    const size_t bytes = (size_t)page->slot_capacity * TRG_STANCE_BYTES;
    if (trg_buffer_span(page->stances.buffer).size >= bytes)
        return THRONG_OK;
    page->stances.current = false;
    return trg_buffer_reserve(context, &page->stances.buffer, TRG_USE_STORAGE, bytes, TRG_DISCARD);
}

static bool is_current(const throng_scene *scene, const trg_page *page) {
    return page->stances.current && page->stances.ticks == trg_scene_ticks(scene);
}

static throng_result resolve(const throng_scene *scene, trg_page *page, const trg_program *program,
                             trg_span source, stance_job job) {
    const int64_t now = trg_scene_ticks(scene);
    job.now[0] = (uint32_t)now;
    job.now[1] = (uint32_t)((uint64_t)now >> 32);
    trg_bindings bindings = {.storage = {trg_buffer_span(page->stances.buffer), source,
                                         trg_buffer_span(scene->library->timelines)}};
    TRG_TRY(trg_continue_pass(scene->context, "animation"));
    TRG_TRY(trg_ring_push(scene->context, TRG_USE_CONSTANT, &job, sizeof job, &bindings.constants[0]));
    TRG_TRY(trg_record_dispatch(scene->context, program, &bindings,
                                (uint32_t)trg_divide_up(job.count, TRG_STANCE_THREADS)));
    // A feed's buffer may change at any time.
    page->stances = (trg_stances){page->stances.buffer, program == &played_program, now};
    return THRONG_OK;
}

static bool draws_skins(const trg_library *library, const trg_page *page) {
    for (uint32_t i = 0; i < page->group_count; i++)
        if (page->groups[i].cluster_count && trg_library_model(library, page->groups[i].model)->skin)
            return true;
    return false;
}

static throng_result commit_page(const throng_scene *scene, trg_page *page) {
    TRG_TRY(make_room(scene->context, page));
    if (page->playing && !is_current(scene, page))
        return resolve(scene, page, &played_program, trg_buffer_span(page->gpu_playing.buffer),
                       (stance_job){.count = page->slot_count, .records_each = 1});
    if (!page->stances.current)
        TRG_TRY(trg_record_zero(scene->context, trg_buffer_span(page->stances.buffer)));
    page->stances.current = true;
    return THRONG_OK;
}

static throng_result commit_feed_page(const throng_scene *scene, const trg_feed *feed, uint32_t index) {
    trg_page *page = &feed->pages[index].page;
    const trg_chorus *chorus = &feed->chorus;
    const stance_job job = {.steps = {chorus->steps[0], chorus->steps[1]},
                            .count = page->slot_capacity,
                            .first_index = index << scene->store.page_shift,
                            .model = trg_model_index(feed->model)};
    TRG_TRY(make_room(scene->context, page));
    if (feed->desc.poses.buffer.id)
        return resolve(scene, page, &given_program, trg_buffer_span(page->gpu_playing.buffer), job);
    if (is_current(scene, page))
        return THRONG_OK;
    trg_span record;
    TRG_TRY(
        trg_ring_push(scene->context, TRG_USE_STORAGE, &chorus->playing, sizeof chorus->playing, &record));
    return resolve(scene, page, &played_program, record, job);
}

throng_result trg_crowd_commit(throng_scene *scene) {
    TRG_TRY(trg_timelines_update(scene->library));
    if (!scene->library->timelines)
        return THRONG_OK;
    for (uint32_t i = 0; i < scene->store.page_count; i++)
        if (draws_skins(scene->library, &scene->store.pages[i]))
            TRG_TRY(commit_page(scene, &scene->store.pages[i]));
    for (uint32_t i = 0; i < scene->feeds.slot_count; i++) {
        const trg_feed *feed = scene->feeds.slots[i].object;
        for (uint32_t k = 0; feed && feed->model->skin && k < feed->page_count; k++)
            TRG_TRY(commit_feed_page(scene, feed, k));
    }
    return THRONG_OK;
}
