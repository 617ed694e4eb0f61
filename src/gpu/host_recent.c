// Targets that a host names anew in each frame. Those used lately are kept, newest first, so that a steady
// frame allocates nothing.
#include <string.h>

#include "gpu/host.h"

enum {
    IDLE_FRAMES = 4 // that a target may go unused and still hold a host's depth
};

static bool same_target(const trg_host_target *a, const trg_host_target *b) {
    return memcmp(a, b, offsetof(trg_host_target, depth_range)) == 0 &&
           a->depth_range[0] == b->depth_range[0] && a->depth_range[1] == b->depth_range[1];
}

static bool counts_references(const throng_context *context) {
    return context->driver->host && context->driver->host->hold_colors;
}

void trg_let_go_of_colors(throng_context *context) {
    trg_target *newest = context->recent_targets[0].target;
    if (newest && counts_references(context)) {
        context->driver->host->hold_colors(newest->resource.image, false);
        newest->lapsed = true;
    }
}

static void forget(throng_context *context, trg_recent_target *recent) {
    if (context->target == recent->target)
        context->target = NULL;
    trg_resource_release(context, &recent->target->resource);
    *recent = (trg_recent_target){0};
}

void trg_forget_idle_targets(throng_context *context) {
    const uint64_t frame = trg_recording_frame(context)->stats.frame;
    trg_recent_target *recent = context->recent_targets;
    for (size_t i = 0; i < TRG_RECENT_TARGETS && counts_references(context); i++)
        if (recent[i].target && frame - recent[i].used_in >= IDLE_FRAMES)
            forget(context, &recent[i]);
}

throng_result trg_use_host_target(throng_context *context, const void *native, const throng_rect *viewport) {
    TRG_TRY(trg_record_deferred(context));
    trg_host_target described;
    TRG_TRY(trg_describe_host_target(context, native, &described));
    const throng_rect rect = viewport ? *viewport : (throng_rect){0, 0, described.width, described.height};
    TRG_TRY(trg_check_inside(context, &(trg_target){.width = described.width, .height = described.height},
                             rect, "viewport"));
    trg_recent_target *recent = context->recent_targets;
    trg_target *target = NULL;
    size_t index = 0;
    for (; index < TRG_RECENT_TARGETS && !target; index++)
        if (recent[index].target && same_target(&recent[index].target->described, &described))
            target = recent[index].target;
    const size_t last = index - 1;
    // Only the newest holds colour views.
    if (counts_references(context) && recent->target && recent->target != target && !recent->target->lapsed)
        TRG_TRY(trg_flush_to_host(context, NULL));
    if (!target) {
        TRG_TRY(trg_import_target(context, native, &described, &target));
        if (recent[last].target)
            forget(context, &recent[last]);
    }
    if (recent->target != target)
        trg_let_go_of_colors(context);
    if (counts_references(context))
        context->driver->host->hold_colors(target->resource.image, true);
    target->lapsed = false;
    memmove(recent + 1, recent, last * sizeof *recent);
    recent[0] = (trg_recent_target){target, trg_recording_frame(context)->stats.frame};
    context->target = target;
    context->viewport = rect;
    return THRONG_OK;
}
