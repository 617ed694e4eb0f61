#include "probe.h"

void probe_fill(probe_element *elements, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float n = (float)(i % PROBE_PERIOD);
        elements[i] = (probe_element){{n + 1, -n, 10 * n, 5}};
    }
}

int probe_open(void **state) {
    probe *rig = calloc(1, sizeof *rig);
    require(rig);
    rig->gpu = test_context();
    rig->target = test_target(rig->gpu, PROBE_WIDTH, PROBE_HEIGHT);
    probe_element elements[PROBE_PERIOD];
    probe_fill(elements, PROBE_PERIOD);
    for (int i = 0; i < PROBE_PERIOD; i++)
        memcpy(rig->uniforms.expected[i], elements[i].value, sizeof elements[i].value);
    rig->uniforms.step = 1;
    *state = rig;
    return 0;
}

int probe_close(void **state) {
    probe *rig = *state;
    test_context_destroy(rig->gpu);
    free(rig);
    return 0;
}

throng_batch probe_batch(const probe *rig, throng_stream_kind kind, uint32_t step) {
    const bool array = kind == THRONG_STREAM_ARRAY;
    const throng_batch batch = throng_batch_create(
        rig->gpu,
        &(throng_batch_desc){.shader = array ? &array_probe : &floats_probe,
                             .streams = {{sizeof(probe_element), kind, step}},
                             .attributes = &(throng_batch_attribute){"value", THRONG_VALUE_FLOAT, 4},
                             .attribute_count = !array});
    require(batch.id);
    return batch;
}

throng_draw probe_draw(const probe *rig, uint32_t instances, throng_source source) {
    return (throng_draw){.vertex_count = 3,
                         .instance_count = instances,
                         .streams = {source},
                         .uniforms = &rig->uniforms,
                         .uniform_bytes = sizeof rig->uniforms};
}

void probe_expect(const probe *rig, uint32_t count) {
    throng_color *pixels = test_read(rig->gpu, rig->target);
    for (uint32_t i = 0; i < PROBE_WIDTH * PROBE_HEIGHT; i++) {
        const throng_color wanted = i < count ? (throng_color){0, 255, 0, 255} : (throng_color){0};
        if (memcmp(&pixels[i], &wanted, sizeof wanted) != 0)
            fail_msg("pixel %u, with %u instances, is %d %d %d %d", i, count, pixels[i].r, pixels[i].g,
                     pixels[i].b, pixels[i].a);
    }
    free(pixels);
    assert_ok(throng_clear(rig->gpu, (throng_color){0}));
}
