#include "draw/canvas.h"

static throng_result draw_run(throng_context *context) {
    trg_canvas *canvas = trg_canvas_of(context);
    const trg_run run = canvas->run;
    trg_span items = canvas->run_span;
    items.size = (size_t)(run.next - canvas->run_start);
    canvas->run = (trg_run){0};
    trg_ring_commit(context, canvas->run_span, items.size);
    const uint32_t count = (uint32_t)(items.size / run.kind->item_bytes);
    const throng_result result =
        count ? run.kind->draw(context, items, count, canvas->run_texture) : THRONG_OK;
    trg_texture_release(context, canvas->run_texture);
    canvas->run_texture = NULL;
    return result;
}

throng_result trg_run_open(throng_context *context, const trg_run_kind *kind, uint64_t key,
                           trg_texture *texture, size_t least) {
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    trg_run *run = &canvas->run;
    least = TRG_MAX(TRG_MIN(least, trg_context_max_storage_bytes(context) / kind->item_bytes), 1);
    if (trg_run_has_room(run, kind, key, least * kind->item_bytes))
        return THRONG_OK;
    throng_rect viewport;
    TRG_TRY(trg_viewport_to_draw(context, &viewport));
    void *memory;
    TRG_TRY(trg_ring_reserve_rest(context, least * kind->item_bytes, &canvas->run_span, &memory));
    canvas->run_start = memory;
    const size_t room = canvas->run_span.size / kind->item_bytes * kind->item_bytes;
    *run = (trg_run){kind, key, canvas->run_start, canvas->run_start + room};
    canvas->run_texture = trg_texture_retain(texture);
    trg_defer(context, draw_run);
    return THRONG_OK;
}

throng_result trg_run_open_plain(throng_context *context, const trg_run_kind *kind, throng_texture handle,
                                 size_t least) {
    TRG_TRY(trg_canvas_check_no_attributes(context, trg_canvas_of(context)));
    trg_texture *texture;
    TRG_TRY(trg_texture_acquire(context, handle, &texture));
    const throng_result result = trg_run_open(context, kind, handle.id, texture, least);
    trg_texture_release(context, texture);
    return result;
}
