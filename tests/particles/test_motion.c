// Each particle's course, against plain integration and the moments of each distribution.
#include "probe.h"

enum {
    MANY = 20000
};

static double length(const float v[3]) {
    return sqrt((double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
}

// One axis, by the midpoint rule in small steps.
static double integrate(double velocity, double gravity, double drag, double seconds) {
    const int steps = 4000;
    const double step = seconds / steps;
    double position = 0;
    for (int i = 0; i < steps; i++) {
        const double halfway = velocity + (gravity - drag * velocity) * step / 2;
        position += halfway * step;
        velocity += (gravity - drag * halfway) * step;
    }
    return position;
}

static void follows_gravity_and_drag(void **state) {
    static const float drags[] = {0, 1e-6F, 0.01F, 0.12F, 0.13F, 1, 30};
    throng_emitter_desc desc = {.in_space = true, .position = {5, -6, 7}, .lifetime = {9}, .speed = {3, 20}};
    // With no forces, a second's travel is each one's velocity.
    probed *coasted = probe_burst(*state, &desc, 50, 1);
    memcpy(desc.gravity, (float[]){1, -9.8F, 0.5F}, sizeof desc.gravity);
    for (size_t d = 0; d < sizeof drags / sizeof *drags; d++) {
        desc.drag = drags[d];
        probed *found = probe_burst(*state, &desc, 50, 2);
        for (int i = 0; i < 50; i++)
            for (int k = 0; k < 3; k++) {
                const double velocity = coasted[i].position[k] - desc.position[k];
                assert_near(found[i].position[k] - desc.position[k],
                            integrate(velocity, desc.gravity[k], desc.drag, 2), 2e-4);
            }
        free(found);
    }
    free(coasted);
}

static void shapes_are_filled_evenly(void **state) {
    static const struct {
        throng_emitter_shape shape;
        bool in_space;
        double mean_squares[3], nearest, farthest;
    } cases[] = {
        {THRONG_EMIT_POINT, true, {0, 0, 0}, 0, 0},
        {THRONG_EMIT_LINE, true, {3, 12, 12}, 0, 9},
        {THRONG_EMIT_BOX, true, {3, 12, 12}, 0, 9},
        {THRONG_EMIT_BALL, false, {4, 4, 0}, 0, 4},
        {THRONG_EMIT_BALL, true, {3.2, 3.2, 3.2}, 0, 4},
        {THRONG_EMIT_SPHERE, false, {8, 8, 0}, 4, 4},
        {THRONG_EMIT_SPHERE, true, {16 / 3.0, 16 / 3.0, 16 / 3.0}, 4, 4},
    };
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        const throng_emitter_desc desc = {
            .in_space = cases[c].in_space, .shape = cases[c].shape, .extent = {3, 6, -6}, .radius = 4};
        probed *found = probe_burst(*state, &desc, MANY, 0);
        double sums[3] = {0}, squares[3] = {0}, product = 0;
        for (int i = 0; i < MANY; i++) {
            const float *at = found[i].position;
            assert_true(length(at) >= cases[c].nearest - 0.005 && length(at) <= cases[c].farthest + 0.005);
            for (int k = 0; k < 3; k++)
                sums[k] += at[k], squares[k] += at[k] * at[k];
            product += at[0] * at[1];
        }
        for (int k = 0; k < 3; k++) {
            assert_near(sums[k] / MANY, 0, 0.1);
            assert_near(squares[k] / MANY, cases[c].mean_squares[k], 0.03 * cases[c].mean_squares[k]);
        }
        assert_near(product / MANY, desc.shape == THRONG_EMIT_LINE ? 6 : 0, 0.2);
        free(found);
    }
}

static void directions_fill_their_cone(void **state) {
    for (int in_space = 0; in_space < 2; in_space++) {
        const throng_emitter_desc desc = {
            .in_space = in_space, .lifetime = {2}, .speed = {2, 4}, .direction = {30, -40}, .spread = 0.5F};
        probed *found = probe_burst(*state, &desc, MANY, 1);
        double speeds = 0, cosines = 0, sideways = 0;
        for (int i = 0; i < MANY; i++) {
            const float *at = found[i].position;
            const double speed = length(at), cosine = (0.6 * at[0] - 0.8 * at[1]) / speed;
            assert_true(speed > 1.99 && speed < 4.01 && cosine > cos(0.502));
            speeds += speed, cosines += cosine, sideways += 0.8 * at[0] + 0.6 * at[1] + at[2];
        }
        assert_near(speeds / MANY, 3, 0.02);
        assert_near(cosines / MANY, in_space ? (1 + cos(0.5)) / 2 : sin(0.5) / 0.5, 0.001);
        assert_near(sideways / MANY, 0, 0.03);
        free(found);
    }
}

static void round_shapes_throw_outward(void **state) {
    const throng_emitter_desc desc = {
        .in_space = true, .shape = THRONG_EMIT_SPHERE, .radius = 4, .speed = {6}};
    probed *found = probe_burst(*state, &desc, 100, 0.5);
    for (int i = 0; i < 100; i++)
        assert_near(length(found[i].position), 7, 0.01);
    free(found);
}

static void lifetimes_spread_evenly(void **state) {
    probed *found = probe_burst(*state, &(throng_emitter_desc){.lifetime = {1, 3}}, MANY, 1.5);
    int dead = 0;
    for (int i = 0; i < MANY; i++) {
        dead += found[i].life == 1;
        assert_int_equal(found[i].life == 1, found[i].side[0] == 0);
    }
    assert_near(dead, MANY / 4.0, 200);
    free(found);
}

static void looks_follow_their_keys(void **state) {
    throng_emitter_desc desc = {.lifetime = {4},
                                .size = {10},
                                .rotation = {1},
                                .spin = {-50, -50},
                                .sizes = {{0.25F, 1}, {0.5F, 3}, {0.5F, 2}, {1, 0}},
                                .size_count = 4,
                                .colors = {{0, {200, 0, 0, 255}}, {0.5F, {0, 100, 0, 55}}},
                                .color_count = 2,
                                .flipbook = {4, 2, 7}};
    static const struct {
        double age, size;
        throng_color color;
        uint32_t frame, looped_frame;
    } cases[] = {{0, 10, {200, 0, 0, 255}, 0, 0},
                 {0.5, 10, {150, 25, 0, 205}, 0, 2},
                 {1.5, 20, {50, 75, 0, 105}, 2, 0},
                 {3.5, 5, {0, 100, 0, 55}, 6, 3}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++)
        for (int loops = 0; loops < 2; loops++) {
            desc.flipbook.rate = loops ? 5 : 0;
            probed *found = probe_burst(*state, &desc, 1, cases[c].age);
            assert_near(found->side[0], cases[c].size * cos(1 - 50 * cases[c].age), 0.015);
            assert_near(found->side[1], cases[c].size * sin(1 - 50 * cases[c].age), 0.015);
            assert_memory_equal(&found->color, &cases[c].color, sizeof(throng_color));
            assert_int_equal(found->frame, loops ? cases[c].looped_frame : cases[c].frame);
            free(found);
        }
}

static uint32_t murmur_finish(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

// Every driver is held to the same numbers.
static void a_seed_gives_known_particles(void **state) {
    for (uint32_t seed = 0; seed < 3; seed++) {
        const throng_emitter_desc desc = {seed, .speed = {0, 2}, .direction = {1}};
        probed *found = probe_burst(*state, &desc, 300, 0.5);
        for (uint32_t i = 0; i < 300; i++) {
            const uint32_t identity =
                murmur_finish(murmur_finish(i) ^ murmur_finish(murmur_finish(seed) + 1));
            assert_near(found[i].position[0], murmur_finish(identity + 2 * 0x9E3779B9U) / 0x1p32, 1e-6);
        }
        free(found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_gravity_and_drag),
        cmocka_unit_test(shapes_are_filled_evenly),
        cmocka_unit_test(directions_fill_their_cone),
        cmocka_unit_test(round_shapes_throw_outward),
        cmocka_unit_test(lifetimes_spread_evenly),
        cmocka_unit_test(looks_follow_their_keys),
        // The last closes the context, since a group's teardown cannot fail the program.
        cmocka_unit_test_teardown(a_seed_gives_known_particles, probe_close),
    };
    return cmocka_run_group_tests(tests, probe_open, NULL);
}
