// From a question's pixels to each instance once.
#include "scene/pick/question.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_TABLE_BITS = 4,
};

void trg_question_abandon(trg_question *question) {
    if (!question)
        return;
    question->abandoned = true;
    if (question->reads_due)
        return;
    trg_free(question->heap, question->ranges);
    trg_free(question->heap, question->picked);
    trg_free(question->heap, question->table);
    trg_free(question->heap, question);
}

static void end_read(trg_question *question) {
    question->reads_due--;
    if (question->abandoned)
        trg_question_abandon(question);
}

// The cell that holds this number, or else the empty one that would.
static uint32_t *cell_of(const trg_question *question, uint32_t number) {
    const uint32_t mask = (1U << question->table_bits) - 1;
    uint32_t at = number * 0x9E3779B1U >> (32 - question->table_bits);
    while (question->table[at] && question->picked[question->table[at] - 1].index != number)
        at = (at + 1) & mask;
    return &question->table[at];
}

// The table stays at most half full.
static bool make_room(trg_question *question, uint32_t table_bits) {
    const size_t cells = (size_t)1 << table_bits;
    if (!TRG_RESERVE(question->heap, question->table, cells) ||
        !TRG_RESERVE(question->heap, question->picked, cells / 2))
        return false;
    question->table_bits = table_bits;
    memset(question->table, 0, cells * sizeof *question->table);
    for (uint32_t i = 0; i < question->count; i++)
        *cell_of(question, question->picked[i].index) = i + 1;
    return true;
}

// NULL when memory is exhausted.
static throng_picked *find_or_add(trg_question *question, uint32_t number) {
    if (question->count == 1U << (question->table_bits - 1) && !make_room(question, question->table_bits + 1))
        return NULL;
    uint32_t *cell = cell_of(question, number);
    if (!*cell) {
        question->picked[question->count] = (throng_picked){.index = number, .depth = INFINITY};
        *cell = ++question->count;
    }
    return &question->picked[*cell - 1];
}

static bool gather(trg_question *question, const trg_data_pair *pair) {
    if (!make_room(question, FIRST_TABLE_BITS))
        return false;
    const throng_rect area = question->area;
    throng_picked *current = NULL;
    for (uint32_t y = area.y; y < area.y + area.height; y++)
        for (uint32_t x = area.x; x < area.x + area.width; x++, pair++) {
            if (!pair->id)
                continue;
            if (!current || current->index != pair->id)
                current = find_or_add(question, pair->id);
            if (!current)
                return false;
            float depth;
            memcpy(&depth, &pair->depth_bits, sizeof depth);
            if (!(depth >= current->depth)) {
                current->depth = depth;
                current->x = (int32_t)x;
                current->y = (int32_t)y;
            }
        }
    return true;
}

void trg_question_take_numbers(void *user, const trg_data_pair *pairs) {
    trg_question *question = user;
    if (pairs && !question->abandoned && !gather(question, pairs)) {
        question->out_of_memory = true;
        question->count = 0;
    }
    end_read(question);
}

void trg_question_take_ids(void *user, const trg_data_pair *pairs) {
    trg_question *question = user;
    const throng_rect area = question->area;
    for (uint32_t i = 0; pairs && i < question->count; i++) {
        throng_picked *picked = &question->picked[i];
        picked->id =
            pairs[(size_t)((uint32_t)picked->y - area.y) * area.width + ((uint32_t)picked->x - area.x)].id;
    }
    end_read(question);
}
