// Draws an emitter's pages on the canvas.
#include "draw/particles/emitter.h"

extern const throng_shader_stage trg_particles_vert, trg_particles_frag;

static const trg_program draw_program = {"particles",         &trg_particles_vert, &trg_particles_frag,
                                         .constant_count = 2, .storage_count = 2,  .texture_count = 1};

static throng_result draw_page(throng_context *context, const trg_canvas_view *view,
                               const trg_emitter *emitter, const trg_particle_page *page) {
    trg_draw draw = {&draw_program,
                     .bindings.storage = {trg_buffer_span(page->particles), trg_buffer_span(page->order)}};
    const uint32_t flags = trg_canvas_texture(trg_canvas_of(context), emitter->texture, 0, &draw.bindings);
    uint32_t width, height;
    trg_texture_size(emitter->texture, &width, &height);
    const float columns = (float)emitter->flipbook.columns, rows = (float)emitter->flipbook.rows;
    const trg_particle_sheet sheet = {{page->count, emitter->flipbook.columns, flags, emitter->textured},
                                      {1 / columns, 1 / rows, TRG_MIN(columns / (float)width, 1) / 2,
                                       TRG_MIN(rows / (float)height, 1) / 2}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &sheet, sizeof sheet, &draw.bindings.constants[1]));
    TRG_TRY(trg_canvas_quads(context, page->count, &draw));
    TRG_TRY(trg_canvas_draw(context, view, TRG_FAMILY_PARTICLES, &draw, NULL));
    throng_stats *stats = trg_recording_stats(context);
    stats->instances += page->count;
    stats->visible += page->count;
    stats->triangles += 2 * (uint64_t)page->count;
    return THRONG_OK;
}

throng_result throng_emitter_draw(throng_context *context, throng_emitter emitter) {
    trg_emitter *found;
    TRG_TRY(trg_emitter_find(context, emitter, &found));
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    TRG_TRY(throng_emitter_simulate(context, emitter));
    for (uint32_t i = 0; i < found->page_count; i++)
        TRG_TRY(draw_page(context, &view, found, &found->pages[i]));
    return THRONG_OK;
}
