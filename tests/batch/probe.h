// Draws with probe.vert, which shows whether each instance read what it should.
#ifndef TEST_BATCH_PROBE_H
#define TEST_BATCH_PROBE_H

#include <throng/batch.h>

#include "support/gpu.h"

THRONG_DECLARE_SHADER(floats_probe);
THRONG_DECLARE_SHADER(signed_probe);
THRONG_DECLARE_SHADER(unsigned_probe);
THRONG_DECLARE_SHADER(array_probe);
THRONG_DECLARE_SHADER(both_probe);
THRONG_DECLARE_SHADER(matrix_probe);
THRONG_DECLARE_SHADER(crowded_probe);
THRONG_DECLARE_SHADER(smooth_probe);
THRONG_DECLARE_SHADER(textured_probe);

enum {
    PROBE_WIDTH = 512,
    PROBE_HEIGHT = 256,
    PROBE_PERIOD = 7,
};

typedef struct probe_element {
    float value[4], unused;
} probe_element;

typedef struct probe {
    throng_context *gpu;
    throng_target target;
    struct {
        float expected[PROBE_PERIOD][4];
        uint32_t step;
    } uniforms;
} probe;

// cmocka's setup and teardown. It starts out expecting what probe_fill writes.
int probe_open(void **state);
int probe_close(void **state);
#define PROBE_TEST(test) cmocka_unit_test_setup_teardown(test, probe_open, probe_close)

void probe_fill(probe_element *elements, size_t count);

// One stream of probe_element, as attributes or as an array.
throng_batch probe_batch(const probe *rig, throng_stream_kind kind, uint32_t step);

throng_draw probe_draw(const probe *rig, uint32_t instances, throng_source source);

// The first `count` pixels are green and the rest empty. Clears the target afterwards.
void probe_expect(const probe *rig, uint32_t count);

#endif
