#include "scene/crowd/timelines.h"

#include <string.h>

#include "gpu/upload.h"
#include "scene/crowd/playing.h"

enum {
    RATE_BITS = 40 // with the 24 of a speed, they fill two words
};

static const trg_skin *skin_at(const trg_library *library, uint32_t index) {
    const trg_model *model = trg_library_model(library, index);
    return model ? model->skin : NULL;
}

static size_t words_of(const trg_skin *skin) {
    return skin ? TRG_TIMELINE_HEADER + (size_t)skin->clip_count * TRG_CLIP_WORDS + skin->pose_count : 0;
}

static void write_timeline(const trg_skin *skin, uint32_t *words) {
    words[0] = skin->joint_count;
    words[1] = skin->clip_count;
    words += TRG_TIMELINE_HEADER;
    for (uint32_t i = 0; i < skin->clip_count; i++, words += TRG_CLIP_WORDS) {
        int exponent;
        const uint64_t rate =
            (uint64_t)ldexp(frexp(1 / trg_clip_period(&skin->clips[i]), &exponent), RATE_BITS);
        words[TRG_CLIP_FIRST_POSE] = skin->clips[i].first_pose;
        words[TRG_CLIP_POSE_COUNT] = skin->clips[i].pose_count;
        words[TRG_CLIP_RATE] = (uint32_t)rate;
        words[TRG_CLIP_RATE + 1] = (uint32_t)(rate >> 32);
        words[TRG_CLIP_RATE + 2] = (uint32_t)(exponent - RATE_BITS);
    }
    memcpy(words, skin->times, skin->pose_count * sizeof(float));
}

// Other models share a timeline without clips, since a free slot may still name any of them.
static void write_all(const trg_library *library, uint32_t *words) {
    const uint32_t models = library->living.slot_count;
    for (uint32_t i = 0, next = models + TRG_TIMELINE_HEADER; i < models; i++) {
        const trg_skin *skin = skin_at(library, i);
        words[i] = skin ? next : models;
        if (skin)
            write_timeline(skin, words + next);
        next += (uint32_t)words_of(skin);
    }
}

throng_result trg_timelines_update(trg_library *library) {
    if (!library->timelines_stale)
        return THRONG_OK;
    throng_context *context = library->context;
    size_t bytes = (library->living.slot_count + TRG_TIMELINE_HEADER) * sizeof(uint32_t);
    for (uint32_t i = 0; i < library->living.slot_count; i++)
        bytes += words_of(skin_at(library, i)) * sizeof(uint32_t);
    if (bytes > trg_context_max_storage_bytes(context))
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "the times of all models' poses take %zu bytes, past this device's limit of %zu",
                          bytes, trg_context_max_storage_bytes(context));
    TRG_TRY(trg_buffer_reserve(context, &library->timelines, TRG_USE_STORAGE, bytes, TRG_DISCARD));
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    uint32_t *words = trg_allocate_zeroed(heap, bytes, 1);
    if (!words)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the times of clips");
    write_all(library, words);
    const throng_result result = trg_upload(context, (trg_span){library->timelines, 0, bytes}, words);
    trg_free(heap, words);
    library->timelines_stale = result != THRONG_OK;
    return result;
}
