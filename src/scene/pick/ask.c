// Asking: the scene is drawn again, through a projection narrowed to the pixels in question.
#include "gpu/state.h"
#include "scene/draw.h"
#include "scene/feed.h"
#include "scene/pick/question.h"
#include "scene/scene.h"

enum {
    DITHER_PERIOD = 8, // pixels; see shade/fade.glsl
    TARGET_STEP = 64,  // so that a rectangle being dragged seldom needs a new target
};

static const float PIXEL_PICK_ERROR = 1.0F / 16; // pixels

static throng_rect clip_to(throng_rect area, throng_rect viewport) {
    if (area.x >= viewport.width || area.y >= viewport.height || !area.width || !area.height)
        return (throng_rect){0};
    return (throng_rect){area.x, area.y, TRG_MIN(area.width, viewport.width - area.x),
                         TRG_MIN(area.height, viewport.height - area.y)};
}

static uint32_t grown(uint32_t side, uint32_t needed, uint32_t most) {
    return TRG_MAX(side, TRG_MIN((uint32_t)trg_divide_up(needed, TARGET_STEP) * TARGET_STEP, most));
}

static throng_result fit_target(trg_picker *picker, throng_context *context, throng_rect rect) {
    const uint32_t width = rect.x + rect.width, height = rect.y + rect.height;
    if (width <= picker->width && height <= picker->height)
        return THRONG_OK;
    const uint32_t most = throng_context_device(context).max_texture_size;
    const throng_target_desc desc = {grown(picker->width, width, most), grown(picker->height, height, most),
                                     .data = true};
    const throng_target larger = throng_target_create(context, &desc);
    if (!larger.id)
        return throng_last_error(context)->code;
    if (picker->target.id)
        throng_target_destroy(context, picker->target);
    picker->target = larger;
    picker->width = desc.width;
    picker->height = desc.height;
    return THRONG_OK;
}

// Follows the order in which trg_scene_draw_numbers counts.
static throng_result note_ranges(const throng_scene *scene, trg_question *question) {
    if (!TRG_RESERVE(question->heap, question->ranges, (size_t)scene->feeds.slot_count + 1))
        return TRG_REPORT_NO_MEMORY(scene->context, "a pick");
    uint32_t number = 1;
    question->ranges[question->range_count++] = (trg_number_range){number};
    number += scene->store.capacity;
    for (uint32_t i = 0; i < scene->feeds.slot_count; i++) {
        const trg_feed *feed = scene->feeds.slots[i].object;
        if (!feed)
            continue;
        question->ranges[question->range_count++] =
            (trg_number_range){number, {trg_handle_make(i, scene->feeds.slots[i].generation)}};
        number += feed->desc.count;
    }
    return THRONG_OK;
}

static bool feeds_have_ids(const throng_scene *scene) {
    for (uint32_t i = 0; i < scene->feeds.slot_count; i++) {
        const trg_feed *feed = scene->feeds.slots[i].object;
        if (feed && feed->desc.ids.buffer.id)
            return true;
    }
    return false;
}

static throng_result draw_and_read(throng_scene *scene, trg_question *question,
                                   const throng_scene_options *options, throng_rect rect, bool ids) {
    throng_context *context = scene->context;
    TRG_TRY(throng_clear(context, (throng_color){0}));
    TRG_TRY(trg_scene_draw_numbers(scene, &question->view, options, ids));
    TRG_TRY(trg_read_data(context, scene->picker.target, rect,
                          ids ? trg_question_take_ids : trg_question_take_numbers, question));
    question->reads_due++;
    return THRONG_OK;
}

static throng_result record(throng_scene *scene, trg_question *question, const throng_scene_options *options,
                            throng_rect viewport) {
    // Fades dither as they do in the picture, and pixels pair up as there to choose mipmaps.
    const throng_rect area = question->area,
                      rect = {(viewport.x + area.x) % DITHER_PERIOD, (viewport.y + area.y) % DITHER_PERIOD,
                              area.width, area.height};
    TRG_TRY(fit_target(&scene->picker, scene->context, rect));
    TRG_TRY(throng_target_use(scene->context, scene->picker.target, &rect));
    TRG_TRY(draw_and_read(scene, question, options, rect, false));
    TRG_TRY(note_ranges(scene, question));
    // Only the GPU knows a feed's ids.
    return feeds_have_ids(scene) ? draw_and_read(scene, question, options, rect, true) : THRONG_OK;
}

static trg_question *new_question(trg_picker *picker, trg_heap *heap) {
    trg_question *question = picker->spare ? picker->spare : trg_allocate_zeroed(heap, 1, sizeof *question);
    if (!question)
        return NULL;
    picker->spare = question->next;
    *question = (trg_question){heap, .ranges = question->ranges, .picked = question->picked,
                               .table = question->table};
    return question;
}

static void enqueue(trg_picker *picker, trg_question *question) {
    if (picker->oldest)
        picker->newest->next = question;
    else
        picker->oldest = question;
    picker->newest = question;
    picker->count++;
}

typedef struct request {
    throng_rect area;
    bool exact;
} request;

static throng_scene_options options_for(const throng_scene *scene, const request *wanted) {
    throng_scene_options options = scene->options;
    // Few instances touch one pixel, so they can have nearly all their detail.
    if (wanted->exact) {
        options.lod_pixels = TRG_MIN(options.lod_pixels, PIXEL_PICK_ERROR);
        options.fades_off = true;
    }
    return options;
}

static throng_result ask(throng_scene *scene, const trg_view *view, void *user) {
    const request *wanted = user;
    throng_context *context = scene->context;
    throng_rect viewport;
    TRG_TRY(trg_current_viewport(context, &viewport));
    if (scene->picker.count == THRONG_MAX_PICKS)
        return TRG_REPORT(
            context, THRONG_ERROR_LIMIT,
            "%d picks are waiting, which is the limit; collect them with throng_scene_next_pick",
            THRONG_MAX_PICKS);
    trg_question *question = new_question(&scene->picker, trg_context_heap(context, THRONG_MEMORY_OTHER));
    if (!question)
        return TRG_REPORT_NO_MEMORY(context, "a pick");
    question->asked = wanted->area;
    question->area = clip_to(wanted->area, viewport);
    question->era = trg_store_begin_era(&scene->store);
    throng_result result = THRONG_OK;
    if (question->area.width) {
        question->view = trg_view_narrowed(view, viewport.width, viewport.height, question->area);
        const throng_scene_options options = options_for(scene, wanted);
        trg_target *const in_use = context->target;
        result = record(scene, question, &options, viewport);
        context->target = in_use;
        context->viewport = viewport;
    }
    if (result == THRONG_OK)
        enqueue(&scene->picker, question);
    else
        trg_question_abandon(question);
    return result;
}

throng_result throng_scene_pick(throng_scene *scene, const throng_camera *camera, int32_t x, int32_t y) {
    return trg_draw_with(scene, camera, ask, &(request){{(uint32_t)x, (uint32_t)y, 1, 1}, .exact = true});
}

throng_result throng_scene_pick_area(throng_scene *scene, const throng_camera *camera, throng_rect area) {
    return trg_draw_with(scene, camera, ask, &(request){area});
}
