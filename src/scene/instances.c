// Adding, editing and removing instances. Each call checks and reserves first, and after that cannot fail.
#include <math.h>
#include <string.h>

#include "base/stream.h"
#include "scene/scene.h"
#include "scene/transforms.h"

enum {
    PREFETCH_AHEAD = 32,
    UNCACHED_COUNT = 32768, // more transforms than a core's own cache holds
};

static uint32_t batch_size(size_t first, size_t count) {
    return (uint32_t)TRG_MIN(count - first, TRG_TRANSFORM_BATCH);
}

// Whether the handles name slots that follow one another in one page, as those of one bulk add do.
static bool is_run(const trg_store *store, throng_array handles, size_t first, uint32_t count) {
    const uint32_t start = trg_handle_index(trg_instance_at(handles, first).id);
    uint32_t differences = (start ^ (start + count - 1)) >> store->page_shift;
    for (uint32_t i = 1; i < count; i++)
        differences |= trg_handle_index(trg_instance_at(handles, first + i).id) ^ (start + i);
    return differences == 0;
}

// Whether they do, and all are live. If so, `*any_flags` gets those that any of the slots has.
static bool holds_run(const trg_store *store, throng_array handles, size_t first, uint32_t count,
                      uint32_t *any_flags) {
    const uint32_t index = trg_handle_index(trg_instance_at(handles, first).id);
    if (!trg_store_in_range(store, trg_instance_at(handles, first)))
        return false;
    const trg_place start = trg_store_place(store, trg_instance_at(handles, first));
    if (count > start.page->slot_count - start.slot ||
        trg_handle_index(trg_instance_at(handles, first + count - 1).id) != index + count - 1)
        return false;
    const trg_slot *slots = start.page->slots + start.slot;
    trg_prefetch_ahead(slots, count * sizeof *slots);
    trg_prefetch_ahead(trg_element(handles, first, sizeof(throng_instance)), count * sizeof(throng_instance));
    uint32_t any = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (trg_instance_at(handles, first + i).id != trg_handle_make(index + i, slots[i].generation) ||
            !(slots[i].flags & TRG_SLOT_LIVE))
            return false;
        any |= slots[i].flags;
    }
    *any_flags = any;
    return true;
}

// `*plain` is how many handles, from the first and in whole batches, name unmirrored slots that follow one
// another. Writing to those need not read the handles or the slots again.
static throng_result survey_handles(throng_scene *scene, throng_array handles, size_t count, size_t *plain) {
    *plain = 0;
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    if (count && !handles.data)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the array of handles is NULL");
    const trg_store store = scene->store;
    for (size_t first = 0; first < count; first += TRG_TRANSFORM_BATCH) {
        uint32_t flags;
        if (holds_run(&store, handles, first, batch_size(first, count), &flags)) {
            if (*plain == first && !(flags & TRG_SLOT_MIRRORED) &&
                trg_handle_index(trg_instance_at(handles, first).id) ==
                    trg_handle_index(trg_instance_at(handles, 0).id) + first)
                *plain += batch_size(first, count);
            continue;
        }
        for (size_t i = first; i < first + batch_size(first, count); i++) {
            if (trg_store_holds(&store, trg_instance_at(handles, i)))
                continue;
            const char *const fault = "the instance's handle is null, was removed, or is another scene's";
            return count > 1
                       ? TRG_REPORT(scene->context, THRONG_ERROR_STALE_HANDLE, "element %zu: %s", i, fault)
                       : TRG_REPORT(scene->context, THRONG_ERROR_STALE_HANDLE, "%s", fault);
        }
    }
    return THRONG_OK;
}

throng_result trg_check_handles(throng_scene *scene, throng_array handles, size_t count) {
    size_t plain;
    return survey_handles(scene, handles, count, &plain);
}

static throng_result check_values(throng_scene *scene, const throng_instances *instances) {
    if (instances->attributes.data && !scene->store.attribute_bytes)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "attributes were given, but the scene was created with no attribute_bytes");
    throng_error error;
    return trg_transforms_check(instances, &error) == THRONG_OK ? THRONG_OK
                                                                : trg_report(scene->context, &error);
}

static throng_result check_given(throng_scene *scene, const throng_instances *instances) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    return instances ? THRONG_OK
                     : TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the instances are NULL");
}

// Handles in no order would otherwise wait for memory one at a time.
static inline trg_place place_and_prefetch(const trg_store *store, throng_array handles, size_t index,
                                           size_t count) {
    if (index + PREFETCH_AHEAD < count) {
        const trg_place ahead = trg_store_place(store, trg_instance_at(handles, index + PREFETCH_AHEAD));
        TRG_PREFETCH(&ahead.page->slots[ahead.slot]);
        TRG_PREFETCH(&ahead.page->transforms[ahead.slot].rows[0][0]);
        TRG_PREFETCH(&ahead.page->transforms[ahead.slot].rows[2][3]);
    }
    return trg_store_place(store, trg_instance_at(handles, index));
}

// Both flags decide which cluster an instance is in, if any.
static void toggle(trg_place place, trg_slot_flag flag) {
    trg_slot *slot = &place.page->slots[place.slot];
    trg_page_withdraw(place.page, place.slot);
    slot->flags ^= (uint16_t)flag;
    if (!(slot->flags & TRG_SLOT_HIDDEN))
        trg_dirty_mark(&place.page->unplaced, place.slot);
}

static inline void set_mirrored(trg_place place, bool mirrored) {
    if (mirrored != ((place.page->slots[place.slot].flags & TRG_SLOT_MIRRORED) != 0))
        toggle(place, TRG_SLOT_MIRRORED);
}

static inline void touch(trg_page *page, uint32_t slot) {
    if (page->slots[slot].entry != TRG_NONE)
        trg_page_touch(page, page->slots[slot].entry);
}

static inline void write_transform(trg_place place, const trg_affine *transform, bool mirrored) {
    place.page->transforms[place.slot] = *transform;
    set_mirrored(place, mirrored);
    touch(place.page, place.slot);
    trg_dirty_mark(&place.page->gpu_transforms.dirty, place.slot);
}

// `upload` is optional: see trg_store_upload_early.
static void write_run(trg_place start, const throng_instances *arrays, size_t first, uint32_t count,
                      bool plain, trg_affine *upload) {
    trg_page *page = start.page;
    const trg_affine_sink sink = {&page->transforms[start.slot], arrays->count >= UNCACHED_COUNT, upload};
    const uint32_t mirrored = trg_transforms_read(arrays, first, count, sink);
    if (!trg_page_all_touched(page))
        for (uint32_t i = 0; i < count; i++)
            touch(page, start.slot + i);
    uint32_t flags = 0;
    if (!plain) {
        trg_prefetch_ahead(&page->slots[start.slot], count * sizeof(trg_slot));
        for (uint32_t i = 0; i < count; i++)
            flags |= page->slots[start.slot + i].flags;
    }
    for (uint32_t i = 0; i < count && (mirrored || flags & TRG_SLOT_MIRRORED); i++)
        set_mirrored((trg_place){page, start.slot + i}, mirrored >> i & 1);
    trg_dirty_mark_range(upload ? &page->unsettled : &page->gpu_transforms.dirty, start.slot, count);
}

static void write_scattered(const trg_store *store, throng_array handles, const throng_instances *arrays,
                            size_t first, uint32_t count) {
    trg_place places[TRG_TRANSFORM_BATCH];
    for (uint32_t i = 0; i < count; i++)
        places[i] = place_and_prefetch(store, handles, first + i, arrays->count);
    trg_affine transforms[TRG_TRANSFORM_BATCH];
    const uint32_t mirrored = trg_transforms_read(arrays, first, count, (trg_affine_sink){transforms});
    for (uint32_t i = 0; i < count; i++)
        write_transform(places[i], &transforms[i], mirrored >> i & 1);
}

// `plain` is as survey_handles gives it.
static throng_result write_transforms(throng_scene *scene, throng_array handles,
                                      const throng_instances *arrays, size_t plain) {
    trg_affine *upload = NULL;
    size_t uploaded = 0;
    if (plain >= UNCACHED_COUNT)
        TRG_TRY(trg_store_upload_early(&scene->store, scene->context, trg_instance_at(handles, 0), plain,
                                       &upload, &uploaded));
    const trg_store store = scene->store;
    for (size_t first = 0; first < arrays->count; first += TRG_TRANSFORM_BATCH) {
        const uint32_t count = batch_size(first, arrays->count);
        if (first < plain)
            write_run(trg_store_place(&store, (throng_instance){trg_instance_at(handles, 0).id + first}),
                      arrays, first, count, true, first < uploaded ? upload + first : NULL);
        else if (is_run(&store, handles, first, count))
            write_run(trg_store_place(&store, trg_instance_at(handles, first)), arrays, first, count, false,
                      NULL);
        else
            write_scattered(&store, handles, arrays, first, count);
    }
    trg_stream_end();
    return THRONG_OK;
}

static inline void write_color(trg_place place, throng_array colors, size_t index) {
    static const throng_color white = {255, 255, 255, 255};
    const void *color = colors.data ? trg_element(colors, index, sizeof white) : &white;
    memcpy(&place.page->colors[place.slot], color, sizeof white);
    trg_dirty_mark(&place.page->gpu_colors.dirty, place.slot);
}

static void write_attributes(trg_place place, throng_array attributes, size_t index) {
    const size_t size = place.page->attribute_bytes;
    if (attributes.data)
        memcpy(place.page->attributes + place.slot * size, trg_element(attributes, index, size), size);
    else
        memset(place.page->attributes + place.slot * size, 0, size);
    trg_dirty_mark(&place.page->gpu_attributes.dirty, place.slot);
}

static throng_result make_room_for_ids(throng_scene *scene) {
    if (!trg_store_open_extra(&scene->store, TRG_EXTRA_IDS))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the instances' ids");
    return THRONG_OK;
}

static void write_id(trg_place place, const void *id) {
    memcpy(&place.page->ids[place.slot], id, sizeof(uint32_t));
    trg_dirty_mark(&place.page->gpu_ids.dirty, place.slot);
}

throng_result throng_scene_add_many(throng_scene *scene, throng_model model,
                                    const throng_instances *instances, throng_instance *handles) {
    TRG_TRY(check_given(scene, instances));
    trg_model *found;
    TRG_TRY(trg_library_get(scene->library, model, &found));
    const throng_instances arrays = *instances;
    if (arrays.count > THRONG_MAX_INSTANCES - scene->store.count)
        return TRG_REPORT(scene->context, THRONG_ERROR_LIMIT,
                          "%zu more instances would pass a scene's limit of %d", arrays.count,
                          THRONG_MAX_INSTANCES);
    TRG_TRY(check_values(scene, &arrays));
    const bool has_ids = arrays.ids.data || scene->options.numbered;
    if (has_ids)
        TRG_TRY(make_room_for_ids(scene));
    if (!trg_store_reserve(&scene->store, (uint32_t)arrays.count))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu more instances",
                          arrays.count);
    found->references += arrays.count;
    trg_affine transforms[TRG_TRANSFORM_BATCH];
    uint32_t mirrored = 0;
    for (size_t i = 0; i < arrays.count; i++) {
        const size_t lane = i % TRG_TRANSFORM_BATCH;
        if (lane == 0)
            mirrored =
                trg_transforms_read(&arrays, i, batch_size(i, arrays.count), (trg_affine_sink){transforms});
        const throng_instance handle = trg_store_take(&scene->store, trg_model_index(found));
        const trg_place place = trg_store_place(&scene->store, handle);
        write_transform(place, &transforms[lane], mirrored >> lane & 1);
        write_color(place, arrays.colors, i);
        if (scene->store.attribute_bytes)
            write_attributes(place, arrays.attributes, i);
        const uint32_t number = scene->added + (uint32_t)i + 1;
        if (has_ids)
            write_id(place, arrays.ids.data ? trg_element(arrays.ids, i, sizeof number) : &number);
        if (handles)
            handles[i] = handle;
    }
    scene->added += (uint32_t)arrays.count;
    return THRONG_OK;
}

throng_result throng_scene_set_many(throng_scene *scene, throng_array handles,
                                    const throng_instances *instances) {
    TRG_TRY(check_given(scene, instances));
    const throng_instances arrays = *instances;
    size_t plain;
    TRG_TRY(survey_handles(scene, handles, arrays.count, &plain));
    TRG_TRY(check_values(scene, &arrays));
    if (arrays.ids.data)
        TRG_TRY(make_room_for_ids(scene));
    if (trg_has_transforms(&arrays))
        TRG_TRY(write_transforms(scene, handles, &arrays, plain));
    const trg_store store = scene->store;
    if (arrays.colors.data)
        for (size_t i = 0; i < arrays.count; i++)
            write_color(trg_store_place(&store, trg_instance_at(handles, i)), arrays.colors, i);
    if (arrays.attributes.data)
        for (size_t i = 0; i < arrays.count; i++)
            write_attributes(trg_store_place(&store, trg_instance_at(handles, i)), arrays.attributes, i);
    if (arrays.ids.data)
        for (size_t i = 0; i < arrays.count; i++)
            write_id(trg_store_place(&store, trg_instance_at(handles, i)),
                     trg_element(arrays.ids, i, sizeof(uint32_t)));
    return THRONG_OK;
}

throng_result throng_scene_move_many(throng_scene *scene, throng_array handles, size_t count,
                                     throng_array positions) {
    TRG_TRY(trg_check_handles(scene, handles, count));
    if (count && !positions.data)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the positions are NULL");
    TRG_TRY(check_values(scene, &(throng_instances){.count = count, .positions = positions}));
    const trg_store store = scene->store;
    for (size_t i = 0; i < count; i++) {
        const trg_place place = place_and_prefetch(&store, handles, i, count);
        const float *position = trg_element(positions, i, 3 * sizeof(float));
        for (int axis = 0; axis < 3; axis++)
            place.page->transforms[place.slot].rows[axis][3] = position[axis];
        touch(place.page, place.slot);
        trg_dirty_mark(&place.page->gpu_transforms.dirty, place.slot);
    }
    return THRONG_OK;
}

throng_result throng_scene_set_hidden_many(throng_scene *scene, throng_array handles, size_t count,
                                           bool hidden) {
    TRG_TRY(trg_check_handles(scene, handles, count));
    for (size_t i = 0; i < count; i++) {
        const trg_place place = trg_store_place(&scene->store, trg_instance_at(handles, i));
        if (hidden != ((place.page->slots[place.slot].flags & TRG_SLOT_HIDDEN) != 0))
            toggle(place, TRG_SLOT_HIDDEN);
    }
    return THRONG_OK;
}

throng_result throng_scene_remove_many(throng_scene *scene, throng_array handles, size_t count) {
    TRG_TRY(trg_check_handles(scene, handles, count));
    for (size_t i = 0; i < count; i++) {
        const throng_instance handle = trg_instance_at(handles, i);
        if (!trg_store_holds(&scene->store, handle))
            continue;
        const trg_place place = trg_store_place(&scene->store, handle);
        trg_model_release(scene->library,
                          trg_library_model(scene->library, place.page->slots[place.slot].model));
        trg_store_give_back(&scene->store, handle);
    }
    return THRONG_OK;
}

throng_instance throng_scene_add(throng_scene *scene, throng_model model, const throng_transform *transform) {
    const throng_instances arrays = trg_transform_arrays(transform);
    throng_instance handle = {0};
    throng_scene_add_many(scene, model, &arrays, &handle);
    return handle;
}

throng_result throng_scene_remove(throng_scene *scene, throng_instance instance) {
    return throng_scene_remove_many(scene, (throng_array){&instance, 0}, 1);
}

throng_result throng_scene_set_transform(throng_scene *scene, throng_instance instance,
                                         const throng_transform *transform) {
    const throng_instances arrays = trg_transform_arrays(transform);
    return throng_scene_set_many(scene, (throng_array){&instance, 0}, &arrays);
}

throng_result throng_scene_move(throng_scene *scene, throng_instance instance, const float position[3]) {
    return throng_scene_move_many(scene, (throng_array){&instance, 0}, 1, (throng_array){position, 0});
}

throng_result throng_scene_set_color(throng_scene *scene, throng_instance instance, throng_color color) {
    return throng_scene_set_many(scene, (throng_array){&instance, 0},
                                 &(throng_instances){.count = 1, .colors = {&color, 0}});
}

throng_result throng_scene_set_attributes(throng_scene *scene, throng_instance instance,
                                          const void *attributes) {
    if (scene && !attributes)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the attributes are NULL");
    return throng_scene_set_many(scene, (throng_array){&instance, 0},
                                 &(throng_instances){.count = 1, .attributes = {attributes, 0}});
}

throng_result throng_scene_set_id(throng_scene *scene, throng_instance instance, uint32_t id) {
    return throng_scene_set_many(scene, (throng_array){&instance, 0},
                                 &(throng_instances){.count = 1, .ids = {&id, 0}});
}

throng_result throng_scene_set_hidden(throng_scene *scene, throng_instance instance, bool hidden) {
    return throng_scene_set_hidden_many(scene, (throng_array){&instance, 0}, 1, hidden);
}

throng_result throng_scene_get(throng_scene *scene, throng_instance instance, throng_instance_info *info) {
    TRG_TRY(trg_check_handles(scene, (throng_array){&instance, 0}, 1));
    if (!info)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "the instance's info is NULL");
    const trg_place place = trg_store_place(&scene->store, instance);
    *info = (throng_instance_info){.matrix[15] = 1,
                                   .color = place.page->colors[place.slot],
                                   .id = place.page->ids ? place.page->ids[place.slot] : 0,
                                   .hidden = place.page->slots[place.slot].flags & TRG_SLOT_HIDDEN};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            info->matrix[4 * column + row] = place.page->transforms[place.slot].rows[row][column];
    return THRONG_OK;
}

size_t throng_scene_count(const throng_scene *scene) {
    return scene ? scene->store.count + scene->fed_count : 0;
}

static void grow_box(const trg_model *model, const trg_affine *transform, float min[3], float max[3]) {
    const float margin = model->shading ? model->shading->margin : 0;
    for (int row = 0; row < 3; row++) {
        float low = transform->rows[row][3], high = low;
        for (int column = 0; column < 3; column++) {
            const float a = transform->rows[row][column] * (model->boxes[0].min[column] - margin);
            const float b = transform->rows[row][column] * (model->boxes[0].max[column] + margin);
            low += TRG_MIN(a, b);
            high += TRG_MAX(a, b);
        }
        min[row] = TRG_MIN(min[row], low);
        max[row] = TRG_MAX(max[row], high);
    }
}

bool throng_scene_bounds(const throng_scene *scene, float min[3], float max[3]) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; scene && i < scene->store.page_count; i++) {
        const trg_page *page = &scene->store.pages[i];
        for (uint32_t slot = 0; slot < page->slot_count; slot++)
            if ((page->slots[slot].flags & (TRG_SLOT_LIVE | TRG_SLOT_HIDDEN)) == TRG_SLOT_LIVE)
                grow_box(trg_library_model(scene->library, page->slots[slot].model), &page->transforms[slot],
                         low, high);
    }
    if (low[0] > high[0] || !min || !max)
        return false;
    memcpy(min, low, sizeof low);
    memcpy(max, high, sizeof high);
    return true;
}
