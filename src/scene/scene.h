#ifndef TRG_SCENE_SCENE_H
#define TRG_SCENE_SCENE_H

#include <math.h>

#include "scene/blend/blend.h"
#include "scene/cull/cull.h"
#include "scene/library.h"
#include "scene/pick/pick.h"
#include "scene/query/queries.h"
#include "scene/raster/raster.h"
#include "scene/shadow/shadows.h"
#include "scene/store/store.h"

struct throng_scene {
    throng_context *context;
    trg_library *library;
    uint64_t listed_as; // among the library's scenes
    throng_scene_options options;
    throng_light light;
    double time; // seconds
    bool frozen;
    trg_view frozen_view;
    uint64_t least_for_occlusion; // triangles at full detail, below which it cannot pay for itself
    struct {
        uint64_t each, in_all; // likewise: of a model, and of its instances in a page for each material
        uint64_t cards;        // instances in a page, for the impostors of a model with fewer triangles
    } least_for_raster;
    trg_store store;
    uint32_t added; // instances ever, wrapping
    trg_queries queries;
    trg_raster raster;
    trg_culler *cullers; // one for each page that has been drawn
    uint32_t culler_count;
    trg_handles feeds;
    size_t fed_count;
    trg_culler **drawn; // during a draw: those of the store's pages, then those of the feeds'
    uint32_t drawn_count;
    trg_blend blend;
    trg_shadows shadows;
    trg_picker picker;
};

static inline int64_t trg_scene_ticks(const throng_scene *scene) {
    return llrint(scene->time * TRG_TICKS_PER_SECOND);
}

// How many instances it has; a feed's are known only to the GPU, so half of those it could have.
static inline uint64_t trg_group_size(const trg_page *page, uint32_t group) {
    return page->fed ? page->slot_capacity / 2 : page->groups[group].count;
}

// Whether each handle names an instance of the scene, which may be NULL.
throng_result trg_check_handles(throng_scene *scene, throng_array handles, size_t count);

// As throng_scene_create, on a device that binds only `page_bytes` of transforms at a time.
throng_scene *trg_scene_create(throng_context *context, const throng_scene_options *options,
                               size_t page_bytes);

// Draws into the current data target with, in place of its id, a number for each instance: 1 plus its slot
// plus the `slot_capacity` of the pages before its own in `drawn`. The colours mean nothing. Occlusion is not
// used, and only triangles and calls count in the statistics. With `ids` it writes the ids after all. Call it
// from within trg_draw_with.
throng_result trg_scene_draw_numbers(throng_scene *scene, const trg_view *view,
                                     const throng_scene_options *options, bool ids);

#endif
