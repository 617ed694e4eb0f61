#include "scene/feed.h"

#include "gpu/state.h"
#include "scene/feed_shared.h"
#include "scene/scene.h"
#include "scene/store/clusters.h"

extern const throng_shader_stage trg_feed_comp;

enum {
    MAX_STRIDE = 65536,
    POSE_BYTES = 8,
    BINDING_ALIGNMENT = 256, // the most that any driver asks
};

static const trg_program import_program = {"feed", .compute = &trg_feed_comp, .constant_count = 1,
                                           .storage_count = 2, .storage_written = 1 << 1};

static size_t matrix_bytes(const throng_feed_desc *desc) {
    return (desc->rows ? 12 : 16) * sizeof(float);
}

static throng_result check_array(throng_context *context, throng_buffer_array *array, uint32_t count,
                                 size_t size, const char *name) {
    if (!array->buffer.id)
        return THRONG_OK;
    trg_span whole;
    TRG_TRY(trg_buffer_find(context, array->buffer, &whole));
    if (!(whole.buffer->uses & TRG_USE_STORAGE))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the feed's %s must be in a storage buffer", name);
    array->stride = array->stride ? array->stride : size;
    if ((array->offset | array->stride) % 4 || array->stride > MAX_STRIDE)
        return TRG_REPORT(
            context, THRONG_ERROR_ARGUMENT,
            "the feed's %s have offset %zu and stride %zu; both must be multiples of 4, and the "
            "stride at most %d",
            name, array->offset, array->stride, MAX_STRIDE);
    const uint64_t needed = count ? (uint64_t)(count - 1) * array->stride + size : 0;
    if (array->offset > whole.size || needed > whole.size - array->offset)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the feed's %u %s, from byte %zu, run past the end of their buffer of %zu bytes",
                          count, name, array->offset, whole.size);
    return THRONG_OK;
}

static throng_result read_desc(throng_scene *scene, const throng_feed_desc *desc, trg_feed *feed) {
    throng_context *context = scene->context;
    if (!desc || !desc->matrices.buffer.id)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the feed has no buffer of matrices");
    if (desc->count > THRONG_MAX_INSTANCES)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "a feed of %u instances is past the limit of %d",
                          desc->count, THRONG_MAX_INSTANCES);
    if (desc->attributes.buffer.id && !scene->store.attribute_bytes)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the feed has attributes, but the scene was created with no attribute_bytes");
    *feed = (trg_feed){*desc};
    TRG_TRY(trg_library_get(scene->library, desc->model, &feed->model));
    if (desc->poses.buffer.id && !feed->model->skin)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the feed has poses, but its model has no skin");
    TRG_TRY(check_array(context, &feed->desc.matrices, desc->count, matrix_bytes(desc), "matrices"));
    TRG_TRY(check_array(context, &feed->desc.colors, desc->count, sizeof(throng_color), "colours"));
    TRG_TRY(check_array(context, &feed->desc.ids, desc->count, sizeof(uint32_t), "ids"));
    TRG_TRY(check_array(context, &feed->desc.poses, desc->count, POSE_BYTES, "poses"));
    return check_array(context, &feed->desc.attributes, desc->count, scene->store.attribute_bytes,
                       "attributes");
}

static bool list_all_slots(trg_page *page, const trg_model *model, uint16_t flags) {
    const uint32_t clusters = (uint32_t)trg_divide_up(page->slot_capacity, TRG_CLUSTER_ENTRIES);
    const uint32_t group =
        trg_group_for(page, &(trg_slot){.model = (uint16_t)trg_model_index(model), .flags = flags});
    if (group == TRG_NONE || !trg_clusters_reserve(page, group, clusters))
        return false;
    for (uint32_t rank = 0, slot = 0; rank < clusters; rank++) {
        const uint32_t cluster = trg_cluster_open(page, group, rank, 0);
        while (page->clusters[cluster].count < TRG_CLUSTER_ENTRIES && slot < page->slot_capacity)
            trg_cluster_entries(page, cluster)[page->clusters[cluster].count++] = slot++;
        trg_dirty_mark_range(&page->gpu_entries.dirty, cluster * TRG_CLUSTER_ENTRIES, TRG_CLUSTER_ENTRIES);
    }
    return true;
}

static throng_result build_page(throng_scene *scene, const trg_model *model, uint32_t slots, trg_page *page) {
    trg_page_init(page, scene->store.heap, scene->store.attribute_bytes);
    page->fed = true;
    page->slot_capacity = slots;
    if (!list_all_slots(page, model, 0) || !list_all_slots(page, model, TRG_SLOT_MIRRORED))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a feed");
    TRG_TRY(trg_buffer_reserve(scene->context, &page->gpu_transforms.buffer, TRG_USE_STORAGE,
                               slots * sizeof(trg_affine), TRG_DISCARD));
    TRG_TRY(trg_buffer_reserve(scene->context, &page->gpu_colors.buffer, TRG_USE_STORAGE,
                               slots * sizeof(throng_color), TRG_DISCARD));
    return trg_buffer_reserve(scene->context, &page->gpu_attributes.buffer, TRG_USE_STORAGE,
                              (size_t)slots * page->attribute_bytes, TRG_DISCARD);
}

static void release_contents(throng_scene *scene, const trg_feed *feed) {
    for (uint32_t i = 0; i < feed->page_count; i++) {
        trg_culler_free(&feed->pages[i].culler, scene->context);
        trg_page_free(&feed->pages[i].page, scene->context);
    }
    trg_free(scene->store.heap, feed->pages);
    trg_model_release(scene->library, feed->model);
}

// Takes a reference to the model, unless it fails.
static throng_result build_pages(throng_scene *scene, trg_feed *feed) {
    const uint32_t count = feed->desc.count, page_size = 1U << scene->store.page_shift;
    feed->pages =
        trg_allocate_zeroed(scene->store.heap, trg_divide_up(count, page_size), sizeof *feed->pages);
    if (!feed->pages)
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a feed");
    feed->model->references++;
    throng_result result = THRONG_OK;
    for (uint32_t first = 0; first < count && result == THRONG_OK; first += page_size)
        result = build_page(scene, feed->model, TRG_MIN(count - first, page_size),
                            &feed->pages[feed->page_count++].page);
    if (result != THRONG_OK)
        release_contents(scene, feed);
    return result;
}

void trg_feed_free(throng_scene *scene, trg_feed *feed) {
    if (feed)
        release_contents(scene, feed);
    trg_free(scene->store.heap, feed);
}

throng_feed throng_scene_add_feed(throng_scene *scene, const throng_feed_desc *desc) {
    trg_feed built;
    if (!scene || read_desc(scene, desc, &built) != THRONG_OK || build_pages(scene, &built) != THRONG_OK)
        return (throng_feed){0};
    trg_feed *feed = trg_allocate(scene->store.heap, 1, sizeof *feed);
    const throng_feed handle = {feed ? trg_handles_add(&scene->feeds, scene->store.heap, feed) : 0};
    if (handle.id) {
        *feed = built;
        scene->fed_count += built.desc.count;
    } else {
        release_contents(scene, &built);
        trg_free(scene->store.heap, feed);
        trg_report_new(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a feed's handle");
    }
    return handle;
}

throng_result trg_feed_find(throng_scene *scene, throng_feed handle, trg_feed **feed) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    *feed = trg_handles_get(&scene->feeds, handle.id);
    if (!*feed)
        return TRG_REPORT(scene->context, THRONG_ERROR_STALE_HANDLE,
                          "the feed's handle is null, was removed, or is another scene's");
    return THRONG_OK;
}

throng_result throng_scene_set_feed(throng_scene *scene, throng_feed feed, const throng_feed_desc *desc) {
    trg_feed *found, wanted;
    TRG_TRY(trg_feed_find(scene, feed, &found));
    TRG_TRY(read_desc(scene, desc, &wanted));
    if (wanted.model == found->model && wanted.desc.count == found->desc.count) {
        found->desc = wanted.desc;
        return THRONG_OK;
    }
    TRG_TRY(build_pages(scene, &wanted));
    if (wanted.model == found->model)
        wanted.chorus = found->chorus;
    scene->fed_count = scene->fed_count - found->desc.count + wanted.desc.count;
    release_contents(scene, found);
    *found = wanted;
    return THRONG_OK;
}

throng_result throng_scene_remove_feed(throng_scene *scene, throng_feed feed) {
    trg_feed *found;
    TRG_TRY(trg_feed_find(scene, feed, &found));
    scene->fed_count -= found->desc.count;
    trg_feed_free(scene, trg_handles_remove(&scene->feeds, feed.id));
    return THRONG_OK;
}

// One array, on its way into one page.
typedef struct import {
    uint32_t kind;
    throng_buffer_array from;
    size_t from_bytes; // of an element
    trg_buffer *to;
    size_t to_bytes;
} import;

static throng_result record_import(throng_context *context, const import *job, size_t first, uint32_t count) {
    trg_span whole;
    TRG_TRY(trg_buffer_find(context, job->from.buffer, &whole));
    // A binding may hold less than the array.
    const size_t most =
        (trg_context_max_storage_bytes(context) - BINDING_ALIGNMENT - job->from_bytes) / job->from.stride + 1;
    for (uint32_t done = 0, taken; done < count; done += taken) {
        taken = (uint32_t)TRG_MIN(count - done, most);
        const size_t start = job->from.offset + (first + done) * job->from.stride,
                     lead = start % BINDING_ALIGNMENT;
        const uint32_t constants[8] = {job->kind,
                                       done,
                                       taken,
                                       (uint32_t)job->to_bytes / 4,
                                       (uint32_t)lead / 4,
                                       (uint32_t)job->from.stride / 4};
        const trg_span source = {whole.buffer, start - lead,
                                 lead + (taken - 1) * job->from.stride + job->from_bytes};
        trg_bindings bindings = {.storage = {source, trg_buffer_span(job->to)}};
        TRG_TRY(
            trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, &bindings.constants[0]));
        TRG_TRY(trg_record_dispatch(context, &import_program, &bindings,
                                    (uint32_t)trg_divide_up(taken, TRG_IMPORT_THREADS)));
    }
    return THRONG_OK;
}

// An absent array binds the matrices in its place, and reads nothing.
static import words_or(const import *matrices, throng_buffer_array from, uint32_t absent, trg_buffer *to,
                       size_t bytes) {
    return from.buffer.id ? (import){TRG_IMPORT_WORDS, from, bytes, to, bytes}
                          : (import){absent, matrices->from, matrices->from_bytes, to, bytes};
}

throng_result trg_feed_import(const throng_scene *scene, const trg_feed *feed) {
    const throng_feed_desc *desc = &feed->desc;
    for (size_t i = 0; i < feed->page_count; i++) {
        trg_page *page = &feed->pages[i].page;
        if (desc->ids.buffer.id)
            TRG_TRY(trg_buffer_reserve(scene->context, &page->gpu_ids.buffer, TRG_USE_STORAGE,
                                       page->slot_capacity * sizeof(uint32_t), TRG_DISCARD));
        if (desc->poses.buffer.id)
            TRG_TRY(trg_buffer_reserve(scene->context, &page->gpu_playing.buffer, TRG_USE_STORAGE,
                                       (size_t)page->slot_capacity * POSE_BYTES, TRG_DISCARD));
        const import matrices = {desc->rows ? TRG_IMPORT_ROWS : TRG_IMPORT_COLUMNS, desc->matrices,
                                 matrix_bytes(desc), page->gpu_transforms.buffer, sizeof(trg_affine)};
        const import jobs[] = {
            matrices,
            words_or(&matrices, desc->colors, TRG_IMPORT_ONES, page->gpu_colors.buffer, sizeof(throng_color)),
            words_or(&matrices, desc->attributes, TRG_IMPORT_ZEROS, page->gpu_attributes.buffer,
                     page->attribute_bytes),
            {TRG_IMPORT_WORDS, desc->poses, POSE_BYTES,
             desc->poses.buffer.id ? page->gpu_playing.buffer : NULL, POSE_BYTES},
            words_or(&matrices, desc->ids, TRG_IMPORT_ZEROS, page->gpu_ids.buffer, sizeof(uint32_t))};
        for (size_t k = 0; k < TRG_COUNT(jobs); k++)
            if (jobs[k].to)
                TRG_TRY(record_import(scene->context, &jobs[k], i << scene->store.page_shift,
                                      page->slot_capacity));
    }
    return THRONG_OK;
}
