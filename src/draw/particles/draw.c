// Draws an emitter's pages on the canvas.
#include "draw/particles/emitter.h"
#include "draw/sorting/sorting.h"

extern const throng_shader_stage trg_particles_vert, trg_particles_frag;

static const trg_program draw_program = {"particles",         &trg_particles_vert, &trg_particles_frag,
                                         .constant_count = 2, .storage_count = 1,  .texture_count = 1};

static throng_result draw_page(throng_context *context, const trg_canvas_view *view,
                               const trg_emitter *emitter, trg_span particles) {
    const uint32_t count = (uint32_t)(particles.size / sizeof(trg_particle));
    trg_draw draw = {&draw_program, .bindings.storage = {particles}};
    const uint32_t flags = trg_canvas_texture(trg_canvas_of(context), emitter->texture, 0, &draw.bindings);
    uint32_t width, height;
    trg_texture_size(emitter->texture, &width, &height);
    const float columns = (float)emitter->flipbook.columns, rows = (float)emitter->flipbook.rows;
    const trg_particle_sheet sheet = {{count, emitter->flipbook.columns, flags, emitter->textured},
                                      {1 / columns, 1 / rows, TRG_MIN(columns / (float)width, 1) / 2,
                                       TRG_MIN(rows / (float)height, 1) / 2}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &sheet, sizeof sheet, &draw.bindings.constants[1]));
    TRG_TRY(trg_canvas_quads(context, count, &draw));
    TRG_TRY(trg_canvas_draw(context, view, TRG_FAMILY_PARTICLES, &draw, NULL));
    trg_canvas_count_quads(context, count);
    return THRONG_OK;
}

throng_result throng_emitter_draw(throng_context *context, throng_emitter emitter) {
    trg_emitter *found;
    TRG_TRY(trg_emitter_find(context, emitter, &found));
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    TRG_TRY(throng_emitter_simulate(context, emitter));
    if (found->page_count == 0)
        return THRONG_OK;
    const trg_paged all = {found->count, found->page_slots, sizeof(trg_particle), &found->pages->particles,
                           sizeof *found->pages};
    const bool by_depth = trg_sorts_by_depth(trg_canvas_of(context));
    if (by_depth)
        TRG_TRY(trg_sort_by_depth(context, &all));
    for (uint32_t i = 0; i < found->page_count; i++) {
        trg_span particles = trg_paged_span(&all, i);
        if (by_depth)
            TRG_TRY(trg_page_by_depth(context, &all, i, 0, &particles));
        TRG_TRY(draw_page(context, &view, found, particles));
    }
    return THRONG_OK;
}
