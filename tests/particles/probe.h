// Reads back what the GPU simulated.
#ifndef TEST_PARTICLES_PROBE_H
#define TEST_PARTICLES_PROBE_H

#include <throng/particles.h>

#include "support/gpu.h"

typedef struct probed {
    float position[3], life;
    float side[2]; // the size times the rotation's cosine and sine
    throng_color color;
    uint32_t frame;
} probed;

throng_emitter probe_emitter(throng_context *context, const throng_emitter_desc *desc);

// Before its first simulation.
void probe_use_pages(throng_context *context, throng_emitter emitter, uint32_t slots);

// All `count` particles, dead ones too, oldest first. Fails on any other count. The caller frees them.
probed *probe_read(throng_context *context, throng_emitter emitter, uint32_t count);

// The particles of one burst, `age` seconds on.
probed *probe_burst(throng_context *context, const throng_emitter_desc *desc, uint32_t count, double age);

// For cmocka: a context in `state`.
int probe_open(void **state);
int probe_close(void **state);
#define PROBE_TEST(name) cmocka_unit_test_setup_teardown(name, probe_open, probe_close)

#endif
