// An emitter's lifetime and handle.
#include "draw/particles/emitter.h"

#include "base/handles.h"

static void free_emitter(throng_context *context, trg_emitter *emitter) {
    if (!emitter)
        return;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_INSTANCES);
    trg_emitter_drop_pages(context, emitter, 0);
    trg_texture_release(context, emitter->texture);
    trg_free(heap, emitter->pages);
    trg_free(heap, emitter->broods);
    trg_free(heap, emitter);
}

static void free_all(throng_context *context, void *state) {
    trg_handles *emitters = state;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_OTHER);
    for (uint32_t i = 0; i < emitters->slot_count; i++)
        free_emitter(context, emitters->slots[i].object);
    trg_handles_free(emitters, heap);
    trg_free(heap, emitters);
}

// 0 when memory is exhausted.
static uint64_t add_handle(throng_context *context, trg_attachment *family, trg_emitter *emitter) {
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_OTHER);
    if (!family->state) {
        trg_handles *emitters = trg_allocate_zeroed(heap, 1, sizeof *emitters);
        if (!emitters)
            return 0;
        *family = (trg_attachment){emitters, free_all};
    }
    return trg_handles_add(family->state, heap, emitter);
}

throng_emitter throng_emitter_create(throng_context *context, const throng_emitter_desc *desc) {
    const throng_emitter_desc wanted = desc ? *desc : (throng_emitter_desc){0};
    // Births fall halfway between multiples of the interval, where no round step of time ends.
    trg_emitter built = {.owed = 0.5, .textured = wanted.texture.id != 0};
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas || trg_emitter_configure(context, &wanted, &built) != THRONG_OK ||
        trg_texture_acquire(context, wanted.texture, &built.texture) != THRONG_OK)
        return (throng_emitter){0};
    // Every particle may be a brood of its own. Ranks stay exact as floats.
    built.page_slots =
        (uint32_t)TRG_MIN(trg_context_max_storage_bytes(context) / sizeof(trg_page_brood), 1U << 22);

    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_INSTANCES);
    trg_emitter *emitter = trg_allocate(heap, 1, sizeof *emitter);
    const throng_emitter handle = {
        emitter ? add_handle(context, &canvas->families[TRG_FAMILY_PARTICLES], emitter) : 0};
    if (handle.id) {
        *emitter = built;
    } else {
        trg_texture_release(context, built.texture);
        trg_free(heap, emitter);
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for an emitter");
    }
    return handle;
}

throng_result trg_emitter_find(throng_context *context, throng_emitter handle, trg_emitter **emitter) {
    const trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    const trg_handles *emitters = canvas->families[TRG_FAMILY_PARTICLES].state;
    *emitter = emitters ? trg_handles_get(emitters, handle.id) : NULL;
    if (!*emitter)
        return TRG_REPORT(context, THRONG_ERROR_STALE_HANDLE,
                          "the emitter's handle is null, was destroyed, or is another context's");
    return THRONG_OK;
}

throng_result throng_emitter_destroy(throng_context *context, throng_emitter emitter) {
    trg_emitter *found;
    TRG_TRY(trg_emitter_find(context, emitter, &found));
    trg_handles_remove(trg_canvas_of(context)->families[TRG_FAMILY_PARTICLES].state, emitter.id);
    free_emitter(context, found);
    return THRONG_OK;
}

uint32_t throng_emitter_count(throng_context *context, throng_emitter emitter) {
    trg_emitter *found;
    return trg_emitter_find(context, emitter, &found) == THRONG_OK ? found->count : 0;
}
