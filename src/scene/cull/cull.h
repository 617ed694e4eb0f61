// Culling and level choice. Both paths turn a page into the same two things: a list of visible slots, ordered
// by group, level and entry, and an indirect record for each range of each group's model.
#ifndef TRG_SCENE_CULL_H
#define TRG_SCENE_CULL_H

#include "scene/cull/cull_shared.h"
#include "scene/library.h"
#include "scene/store/page.h"
#include "view/sphere_block.h"
#include "view/view.h"

typedef struct trg_cull_view {
    trg_cull_constants constants; // but for `pass` and `sizes`
    uint32_t plane_count;
    bool orthographic;
    throng_scene_options options;
    double errors_per_unit; // how many times the allowed error a world unit is, at distance 1 for perspective
    uint32_t parts;   // THRONG_PART_OPAQUE or THRONG_PART_BLENDED; or THRONG_PART_ALL, for all that casts
    bool aside;       // it is not the picture: nothing counts as visible, and the caller names the pass
    uint32_t pass;    // TRG_PASS_ONLY on the CPU
    trg_span pyramid; // for the passes that test depth
} trg_cull_view;

typedef struct trg_cpu_verdict {
    uint8_t first_level, level_count; // no levels when nothing survives
    uint8_t cutting;                  // a bit for each plane
    bool whole;
} trg_cpu_verdict;

// Zeroed, it is empty. A path's arrays are made when it is first used.
typedef struct trg_culler {
    trg_page *page;        // set for each draw
    uint32_t first_slot;   // likewise: the slots of the pages drawn before it
    trg_group_plan *plans; // by group
    trg_request *requests;
    uint32_t count_count, request_count;
    bool fades; // some instances may be listed twice

    struct {
        trg_sphere_block *spheres; // all but `counts` by cluster
        trg_block_bounds *bounds;
        trg_cpu_verdict *verdicts;
        trg_block_mask (*masks)[TRG_LEVELS];
        uint32_t *counts;
        bool used; // in this draw
    } cpu;

    struct {
        trg_buffer *plans, *verdicts, *counts, *sums, *visible, *records;
        trg_span constants, requests, pyramid;
    } gpu;

    trg_span visible, records; // the result; `visible` has no buffer when nothing survives
} trg_culler;

// Along the axis that has more; at distance 1 for perspective.
double trg_pixels_per_unit(const trg_view *view, throng_rect viewport);

trg_cull_view trg_cull_view_of(const trg_view *view, throng_rect viewport,
                               const throng_scene_options *options);

// Fills `plans` and `requests` for a committed page.
throng_result trg_cull_plan(trg_culler *culler, const trg_library *library, const trg_cull_view *view);

// These take planned pages, and add to the frame's counts.
throng_result trg_cull_on_cpu(throng_context *context, trg_culler *culler, const trg_cull_view *view);
throng_result trg_cull_on_gpu(throng_context *context, trg_culler *const *cullers, uint32_t count,
                              const trg_cull_view *view);

// For a page with something visible: false when the CPU knows that none of these records has an instance.
bool trg_records_may_draw(const trg_culler *culler, uint32_t first, uint32_t count);

throng_result trg_culler_reserve_visible(throng_context *context, trg_culler *culler, const trg_page *page);
void trg_culler_free(trg_culler *culler, throng_context *context);

#endif
