// Collecting answers. Numbers become handles only now, so that none names an instance that is gone.
#include "scene/feed.h"
#include "scene/pick/question.h"
#include "scene/scene.h"

enum {
    MOST_SPARE_BYTES = 1 << 20, // of an answer whose memory is kept for another
};

static const trg_number_range *range_of(const trg_question *question, uint32_t number) {
    uint32_t low = 0, high = question->range_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (question->ranges[middle].first_number <= number)
            low = middle;
        else
            high = middle;
    }
    return &question->ranges[low];
}

// False when the instance was removed since the asking.
static bool identify(const throng_scene *scene, const trg_question *question, throng_picked *picked) {
    const trg_number_range *range = range_of(question, picked->index);
    const uint32_t index = picked->index - range->first_number;
    if (range->feed.id) {
        const trg_feed *feed = trg_handles_get(&scene->feeds, range->feed.id);
        picked->feed = range->feed;
        picked->index = index;
        return feed && index < feed->desc.count;
    }
    picked->instance = trg_store_survivor(&scene->store, index, question->era);
    if (!picked->instance.id)
        return false;
    const trg_place place = trg_store_place(&scene->store, picked->instance);
    picked->index = 0;
    picked->id = place.page->ids ? place.page->ids[place.slot] : 0;
    return true;
}

static void locate(const trg_question *question, throng_picked *picked) {
    const throng_rect area = question->area;
    trg_view_unproject(&question->view, (picked->x + 0.5 - area.x) * 2 / area.width - 1,
                       1 - (picked->y + 0.5 - area.y) * 2 / area.height, picked->depth, picked->position);
}

static void retire_collected(trg_picker *picker) {
    trg_question *question = picker->collected;
    picker->collected = NULL;
    if (question && trg_allocation_size(question->picked) <= MOST_SPARE_BYTES) {
        question->next = picker->spare;
        picker->spare = question;
    } else {
        trg_question_abandon(question);
    }
}

bool throng_scene_next_pick(throng_scene *scene, throng_pick *pick) {
    if (!scene || !pick)
        return false;
    trg_picker *picker = &scene->picker;
    retire_collected(picker);
    trg_question *question = picker->oldest;
    if (!question || question->reads_due)
        return false;
    picker->oldest = question->next;
    picker->count--;
    picker->collected = question;
    *pick = (throng_pick){.area = question->asked, .picked = question->picked};
    for (uint32_t i = 0; i < question->count; i++) {
        throng_picked picked = question->picked[i];
        if (!identify(scene, question, &picked))
            continue;
        locate(question, &picked);
        question->picked[pick->count++] = picked;
    }
    if (question->out_of_memory)
        pick->result = TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY,
                                  "no memory for the instances in a pick of %ux%u pixels",
                                  question->area.width, question->area.height);
    return true;
}

static void abandon_all(trg_question *question) {
    while (question) {
        trg_question *next = question->next;
        trg_question_abandon(question);
        question = next;
    }
}

void trg_picker_free(trg_picker *picker, throng_context *context) {
    abandon_all(picker->oldest);
    abandon_all(picker->spare);
    trg_question_abandon(picker->collected);
    if (picker->target.id)
        throng_target_destroy(context, picker->target);
}
