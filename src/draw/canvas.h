// What sprites, tiles, text, lines and particles share. Their shaders include draw/canvas.glsl.
#ifndef TRG_DRAW_CANVAS_H
#define TRG_DRAW_CANVAS_H

#include <throng/canvas.h>

#include "draw/canvas_shared.h"
#include "gpu/shading.h"
#include "gpu/sort.h"
#include "view/view.h"

// Each has a vertex.glsl and a fragment.glsl in its folder, which cmake/ThrongShading.cmake lists in this
// order.
typedef enum trg_family {
    TRG_FAMILY_SPRITES,
    TRG_FAMILY_TILEMAP,
    TRG_FAMILY_TEXT,
    TRG_FAMILY_LINES,
    TRG_FAMILY_PARTICLES,
    TRG_FAMILY_COUNT
} trg_family;

// Items of one kind that gather in the ring, and are drawn as soon as anything else is recorded, or the
// canvas, the target or a shading changes. Has static storage.
typedef struct trg_run_kind {
    uint32_t item_bytes;
    // `items` serves as storage or as a vertex stream. It may use the ring, record commands and call
    // trg_canvas_draw, but not start a run or call trg_bound_memory.
    throng_result (*draw)(throng_context *context, trg_span items, uint32_t count, trg_texture *texture);
} trg_run_kind;

// Callers write items at `next` and advance it, as far as `end`. The memory is write-only.
typedef struct trg_run {
    const trg_run_kind *kind; // NULL when none is open
    uint64_t key;
    char *next, *end;
} trg_run;

// The first member of an object that the user holds by pointer, and that the context frees if the user has
// not.
typedef struct trg_owned {
    struct trg_owned *next, **link; // `link` is what points to it
    void (*destroy)(void *object);
} trg_owned;

typedef struct trg_canvas {
    trg_run run;
    throng_canvas settings;
    trg_view space;       // when `settings.space` is set
    trg_shading *shading; // optional
    // For each family's own state in the context. They are destroyed before the rest.
    trg_attachment families[TRG_FAMILY_COUNT];
    trg_attachment billboards; // the same
    trg_owned *owned;          // the same
    // For draw/sorting/.
    trg_sorter sorter;
    trg_buffer *sorted[2];

    // The rest is for canvas.c and run.c.
    throng_camera camera;
    trg_buffer *quad_indices;
    trg_texture *white;
    trg_span run_span;
    char *run_start;
    trg_texture *run_texture;
} trg_canvas;

// Made on first use. NULL for a NULL context; NULL, and reported, when memory is exhausted.
trg_canvas *trg_canvas_of(throng_context *context);

// What a call returns when that gave NULL.
static inline throng_result trg_no_canvas(const throng_context *context) {
    return context ? THRONG_ERROR_OUT_OF_MEMORY : THRONG_ERROR_ARGUMENT;
}

void trg_canvas_own(trg_canvas *canvas, trg_owned *owned, void (*destroy)(void *object));
void trg_owned_destroy(trg_owned *owned);

// Whether `bytes` of items can simply be written. `key` is the caller's, such as a texture handle's id. No
// run stays open past the destruction of a texture, so a key that matches needs no check.
static inline bool trg_run_has_room(const trg_run *run, const trg_run_kind *kind, uint64_t key,
                                    size_t bytes) {
    return run->kind == kind && run->key == key && (size_t)(run->end - run->next) >= bytes;
}

// Leaves a run open with room for `least` items or more, up to what one storage binding holds. It is the open
// one if that has this kind and key and the room. The run takes its own reference to `texture`, which is
// optional. Fails when no target is in use.
throng_result trg_run_open(throng_context *context, const trg_run_kind *kind, uint64_t key,
                           trg_texture *texture, size_t least);

// The same for items without attributes, with the texture's handle as the key. It fails if the canvas's
// shading reads any: found only when the run is drawn, that would fail whichever call came next.
throng_result trg_run_open_plain(throng_context *context, const trg_run_kind *kind, throng_texture handle,
                                 size_t least);

// Fails if the canvas's shading reads attributes.
throng_result trg_canvas_check_no_attributes(throng_context *context, const trg_canvas *canvas);

// The canvas on the current viewport.
typedef struct trg_canvas_view {
    trg_canvas_constants constants;
    trg_target_info target;
    throng_rect scissor;  // pixels of the target; may be empty
    float min[2], max[2]; // in 2D: a box around the part of the world that the scissor shows
    float zoom;           // in 2D
} trg_canvas_view;

// Draws the open run first. Fails when no target is in use.
throng_result trg_canvas_view_now(throng_context *context, trg_canvas_view *view);

// Records a draw with the canvas's state. The caller has set `program`, its geometry, and those bindings that
// it uses of: constants 1, storage 0 and 1 (and TRG_CUSTOM_STORAGE for a shading's attributes), and textures
// 0 to 4. This adds constants 0, the blending, depth test and scissor, and the canvas's shading, which
// replaces the stages of `program`: so a family has one program. Without `blend`, it is the canvas's.
throng_result trg_canvas_draw(throng_context *context, const trg_canvas_view *view, trg_family family,
                              trg_draw *draw, const throng_blend *blend);

// Binds a texture to be sampled with the canvas's filter, clamped, for trg_texel in draw/canvas.glsl. Returns
// the flags to give that.
uint32_t trg_canvas_texture(const trg_canvas *canvas, trg_texture *texture, uint32_t slot,
                            trg_bindings *bindings);

// Sets the draw's geometry to `count` quads with no attributes, and perhaps a few more that the shader must
// collapse; see trg_quad_index and trg_quad_corner. This is much faster than an instance for each quad.
throng_result trg_canvas_quads(throng_context *context, uint32_t count, trg_draw *draw);

// Adds instances of one quad each, none of them culled, to the frame's statistics.
void trg_canvas_count_quads(throng_context *context, uint32_t count);

#endif
