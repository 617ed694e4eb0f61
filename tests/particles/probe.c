#include "probe.h"

#include "draw/particles/emitter.h"

_Static_assert(sizeof(probed) == sizeof(trg_particle), "one is read as the other");

throng_emitter probe_emitter(throng_context *context, const throng_emitter_desc *desc) {
    const throng_emitter emitter = throng_emitter_create(context, desc);
    require(emitter.id);
    return emitter;
}

static trg_emitter *inside(throng_context *context, throng_emitter emitter) {
    trg_emitter *found;
    require(trg_emitter_find(context, emitter, &found) == THRONG_OK);
    return found;
}

void probe_use_pages(throng_context *context, throng_emitter emitter, uint32_t slots) {
    inside(context, emitter)->page_slots = slots;
}

probed *probe_read(throng_context *context, throng_emitter emitter, uint32_t count) {
    assert_int_equal(throng_emitter_count(context, emitter), count);
    assert_ok(throng_emitter_simulate(context, emitter));
    const size_t bytes = count * sizeof(probed);
    const throng_buffer copy = throng_buffer_create(context, &(throng_buffer_desc){bytes, .readable = true});
    trg_span to;
    assert_ok(trg_buffer_find(context, copy, &to));
    const trg_emitter *its = inside(context, emitter);
    for (uint32_t i = 0; i < its->page_count; i++, to.offset += to.size) {
        to.size = its->pages[i].count * sizeof(probed);
        assert_ok(trg_record_copy(context, to, (trg_span){its->pages[i].particles, 0, to.size}));
    }
    assert_int_equal(to.offset, bytes);
    probed *particles = malloc(bytes);
    require(particles);
    assert_ok(throng_buffer_read(context, copy, 0, particles, bytes));
    assert_ok(throng_buffer_destroy(context, copy));
    return particles;
}

probed *probe_burst(throng_context *context, const throng_emitter_desc *desc, uint32_t count, double age) {
    const throng_emitter emitter = probe_emitter(context, desc);
    assert_ok(throng_emitter_burst(context, emitter, &(throng_burst){count}));
    assert_ok(throng_emitter_advance(context, emitter, age, NULL));
    probed *particles = probe_read(context, emitter, count);
    assert_ok(throng_emitter_destroy(context, emitter));
    return particles;
}

int probe_open(void **state) {
    *state = test_context();
    return 0;
}

int probe_close(void **state) {
    test_context_destroy(*state);
    return 0;
}
