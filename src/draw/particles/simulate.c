// Cuts an emitter's broods into pages, and has the GPU work out their particles.
#include "base/clock.h"
#include "draw/color.h"
#include "draw/particles/emitter.h"

extern const throng_shader_stage trg_simulate_comp;

enum {
    LEAST_BUFFER_BYTES = 4096
};

static const trg_program simulate_program = {"simulate", .compute = &trg_simulate_comp, .constant_count = 2,
                                             .storage_count = 2, .storage_written = 1 << 1};

// The next particle to be given a slot.
typedef struct cursor {
    const trg_brood *brood;
    uint64_t rank;
} cursor;

void trg_emitter_drop_pages(throng_context *context, trg_emitter *emitter, uint32_t kept) {
    while (emitter->page_count > kept)
        trg_buffer_release(context, emitter->pages[--emitter->page_count].particles);
}

// Gives room for `count` elements, of at most `most`. Contents are lost, so buffers grow and shrink without a
// copy.
static throng_result fit(throng_context *context, trg_buffer **buffer, size_t count, size_t most, size_t size,
                         trg_span *span) {
    const size_t held = trg_buffer_span(*buffer).size;
    const size_t wanted = TRG_MAX(TRG_MIN(count + count / 2, most) * size, LEAST_BUFFER_BYTES);
    if (held < count * size || held / 8 > wanted) {
        trg_buffer *fitted;
        TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_INSTANCES, TRG_USE_STORAGE, wanted, &fitted));
        trg_buffer_release(context, *buffer);
        *buffer = fitted;
    }
    *span = (trg_span){*buffer, 0, count * size};
    return THRONG_OK;
}

static uint32_t count_broods(cursor from, uint32_t particles) {
    uint32_t count = 0;
    for (uint64_t passed = 0; passed < from.rank + particles; count++)
        passed += from.brood[count].count;
    return count;
}

// Ages are taken in double precision, so an emitter is as exact after a year as at first.
static trg_page_brood for_page(const trg_brood *brood, uint32_t slot, double now) {
    trg_page_brood out = {
        .ids = {slot, brood->serial, brood->burst, trg_color_word(trg_color_or_white(brood->tint))}};
    const bool several = brood->count > 1; // a lone particle's step may be too great for a float
    for (int i = 0; i < 3; i++) {
        out.start[i] = (float)brood->start[i];
        out.step[i] = several ? (float)brood->step[i] : 0;
        out.velocity[i] = brood->velocity[i];
        out.direction[i] = brood->direction[i];
        if (brood->direction[i] != 0)
            out.direction[3] = 1;
    }
    out.start[3] = (float)(now - brood->time);
    out.step[3] = several ? (float)-brood->interval : 0;
    return out;
}

static void write_broods(cursor *next, uint32_t particles, double now, trg_page_brood *out) {
    for (uint32_t slot = 0; slot < particles;) {
        trg_brood rest = *next->brood;
        trg_brood_skip(&rest, next->rank);
        *out++ = for_page(&rest, slot, now);
        const uint32_t taken = (uint32_t)TRG_MIN(rest.count, particles - slot);
        *next = taken == rest.count ? (cursor){next->brood + 1} : (cursor){next->brood, next->rank + taken};
        slot += taken;
    }
}

static throng_result simulate_page(throng_context *context, const trg_emitter *emitter,
                                   trg_particle_page *page, cursor *next) {
    const uint32_t counts[4] = {page->count, count_broods(*next, page->count)}, most = emitter->page_slots;
    trg_bindings bindings = {0};
    TRG_TRY(fit(context, &page->particles, page->count, most, sizeof(trg_particle), &bindings.storage[1]));
    void *broods;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, counts[1] * sizeof(trg_page_brood),
                              &bindings.storage[0], &broods));
    write_broods(next, page->count, emitter->time, broods);
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &emitter->rules, sizeof emitter->rules,
                          &bindings.constants[0]));
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, counts, sizeof counts, &bindings.constants[1]));
    return trg_record_dispatch(context, &simulate_program, &bindings,
                               (uint32_t)trg_divide_up(page->count, TRG_PARTICLE_THREADS));
}

static throng_result simulate(throng_context *context, trg_emitter *emitter) {
    if (emitter->simulated)
        return THRONG_OK;
    const uint32_t pages = (uint32_t)trg_divide_up(emitter->count, emitter->page_slots);
    trg_emitter_drop_pages(context, emitter, pages);
    if (pages == 0)
        return THRONG_OK;
    if (!TRG_RESERVE(trg_context_heap(context, THRONG_MEMORY_INSTANCES), emitter->pages, pages))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for an emitter's pages");
    while (emitter->page_count < pages)
        emitter->pages[emitter->page_count++] = (trg_particle_page){0};
    TRG_TRY(trg_continue_pass(context, "simulate"));
    cursor next = {emitter->broods + emitter->oldest};
    for (uint32_t i = 0; i < pages; i++) {
        emitter->pages[i].count = TRG_MIN(emitter->count - i * emitter->page_slots, emitter->page_slots);
        TRG_TRY(simulate_page(context, emitter, &emitter->pages[i], &next));
    }
    emitter->simulated = true;
    return THRONG_OK;
}

throng_result throng_emitter_simulate(throng_context *context, throng_emitter emitter) {
    trg_emitter *found;
    TRG_TRY(trg_emitter_find(context, emitter, &found));
    const double start = trg_now_ms();
    TRG_TRY(simulate(context, found));
    trg_recording_stats(context)->cpu_ms += trg_now_ms() - start;
    return THRONG_OK;
}
