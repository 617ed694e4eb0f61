// Planes against clip space in double precision, in every camera convention; then the single tests.
#include <throng/cull.h>

#include "support/test.h"

typedef struct convention {
    bool orthographic, left_handed;
    throng_depth_range depth;
    double far_plane;
} convention;

static const double NEAR_PLANE = 0.5;
// At the near and the far plane, in the order of throng_depth_range.
static const double DEPTHS[4][2] = {{0, 1}, {-1, 1}, {1, 0}, {1, -1}};
// The off-centre window: left, right, bottom and top, at distance 1 for perspective.
static const double WINDOW[4] = {-0.9, 0.6, -0.4, 0.7};

static void set_projection(const convention *kind, float m[16]) {
    const double ahead = kind->left_handed ? 1 : -1, *depth = DEPTHS[kind->depth];
    for (int axis = 0; axis < 2; axis++) {
        const double low = WINDOW[2 * axis], high = WINDOW[2 * axis + 1],
                     shift = -(high + low) / (high - low);
        m[5 * axis] = (float)(2 / (high - low));
        m[(kind->orthographic ? 12 : 8) + axis] = (float)(kind->orthographic ? shift : shift * ahead);
    }
    if (kind->orthographic) {
        const double slope = (depth[1] - depth[0]) / (kind->far_plane - NEAR_PLANE);
        m[10] = (float)(slope * ahead);
        m[14] = (float)(depth[0] - slope * NEAR_PLANE);
        m[15] = 1;
    } else {
        const double over_distance = (depth[0] - depth[1]) / (1 / NEAR_PLANE - 1 / kind->far_plane);
        m[10] = (float)((depth[1] - over_distance / kind->far_plane) * ahead);
        m[11] = (float)ahead;
        m[14] = (float)over_distance;
    }
}

typedef struct pose {
    double axes[3][3], eye[3];
} pose;

static pose random_pose(uint64_t *seed) {
    const double yaw = test_uniform(seed, -3, 3), pitch = test_uniform(seed, -1.5F, 1.5F);
    return (pose){{{cos(yaw), 0, -sin(yaw)},
                   {sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)},
                   {sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch)}},
                  {test_uniform(seed, -9, 9), test_uniform(seed, -9, 9), test_uniform(seed, -9, 9)}};
}

static throng_camera make_camera(const convention *kind, const pose *at) {
    throng_camera camera = {.depth = kind->depth, .view[15] = 1};
    for (int row = 0; row < 3; row++) {
        double offset = 0;
        for (int column = 0; column < 3; column++) {
            camera.view[4 * column + row] = (float)at->axes[row][column];
            offset -= at->axes[row][column] * at->eye[column];
        }
        camera.view[12 + row] = (float)offset;
    }
    set_projection(kind, camera.projection);
    return camera;
}

static void transform(const float m[16], const double in[4], double out[4]) {
    for (int row = 0; row < 4; row++)
        out[row] = m[row] * in[0] + m[4 + row] * in[1] + m[8 + row] * in[2] + m[12 + row] * in[3];
}

static bool in_clip_space(const throng_camera *camera, const float point[3]) {
    double in_view[4], clip[4];
    transform(camera->view, (double[]){point[0], point[1], point[2], 1}, in_view);
    transform(camera->projection, in_view, clip);
    const double lowest = fmin(DEPTHS[camera->depth][0], DEPTHS[camera->depth][1]);
    return fabs(clip[0]) <= clip[3] && fabs(clip[1]) <= clip[3] && clip[2] >= lowest * clip[3] &&
           clip[2] <= clip[3];
}

// A point `inward` world units inside plane number `plane`, and well inside the others.
static void point_near(const convention *kind, const pose *at, int plane, double inward, float point[3]) {
    const double distance = plane == 4 ? NEAR_PLANE + inward : plane == 5 ? kind->far_plane - inward : 5;
    double local[3] = {0, 0, kind->left_handed ? distance : -distance};
    if (plane < 4) {
        const double edge = WINDOW[plane], step = plane % 2 ? -inward : inward;
        local[plane / 2] = kind->orthographic ? edge + step : edge * distance + step * hypot(1, edge);
    }
    for (int i = 0; i < 3; i++)
        point[i] = (float)(at->eye[i] + local[0] * at->axes[0][i] + local[1] * at->axes[1][i] +
                           local[2] * at->axes[2][i]);
}

static void check_plane(const throng_frustum *frustum, const convention *kind, const pose *at, int plane) {
    const throng_camera camera = make_camera(kind, at);
    // Floats place a far plane less finely than the others.
    const double margin = plane == 5 ? 0.05 : 0.001;
    for (int side = -1; side <= 1; side += 2) {
        float point[3];
        point_near(kind, at, plane, side * margin, point);
        assert_int_equal(in_clip_space(&camera, point), side > 0);
        assert_near(throng_plane_distance(&frustum->planes[plane], point), side * margin, margin / 4);
        assert_int_equal(throng_sphere_visible(frustum, point, 0), side > 0);
        assert_int_equal(throng_box_visible(frustum, point, point), side > 0);
        assert_int_equal(throng_sphere_inside(frustum, point, (float)margin / 2), side > 0);
        assert_true(throng_sphere_visible(frustum, point, (float)margin * 2));
        assert_false(throng_sphere_inside(frustum, point, (float)margin * 2));
    }
}

static void check_frustum(const throng_frustum *frustum, const convention *kind, const pose *at) {
    for (int plane = 0; plane < 6; plane++) {
        const float *normal = frustum->planes[plane].normal;
        const double length = hypotf(hypotf(normal[0], normal[1]), normal[2]);
        assert_true(isfinite(frustum->planes[plane].offset));
        assert_near(length, plane == 5 && length == 0 ? 0 : 1, 1e-6);
        if (plane < 5 || kind->far_plane < 1000)
            check_plane(frustum, kind, at, plane);
    }
    if (kind->far_plane > 1000) {
        float distant[3];
        point_near(kind, at, 4, fmin(kind->far_plane / 2, 1e12), distant);
        assert_true(throng_sphere_visible(frustum, distant, 0));
    }
}

static void check_convention(const convention *kind, const pose *at) {
    const throng_camera camera = make_camera(kind, at);
    throng_frustum frustum;
    assert_ok(throng_frustum_from_camera(&camera, &frustum, NULL));
    check_frustum(&frustum, kind, at);
    for (int transposed = 0; transposed < 2; transposed++) {
        float product[16];
        for (int column = 0; column < 4; column++) {
            const float *v = camera.view + 4 * column;
            double out[4];
            transform(camera.projection, (double[]){v[0], v[1], v[2], v[3]}, out);
            for (int row = 0; row < 4; row++)
                product[transposed ? 4 * row + column : 4 * column + row] = (float)out[row];
        }
        assert_ok(throng_frustum_from_matrix(product, &(throng_matrix_options){kind->depth, transposed},
                                             &frustum, NULL));
        check_frustum(&frustum, kind, at);
    }
}

static void planes_match_clip_space_in_every_convention(void **state) {
    (void)state;
    const double far_planes[] = {100, 1e5, 1e7, 1e9, 1e30, INFINITY};
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        const pose at = round ? random_pose(&seed) : (pose){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0}};
        for (int bits = 0; bits < 16; bits++) {
            convention kind = {bits & 1, bits & 2, (throng_depth_range)(bits >> 2), 0};
            for (int far = 0; far < (kind.orthographic ? 1 : 6); far++) {
                kind.far_plane = far_planes[far];
                check_convention(&kind, &at);
            }
        }
    }
}

static void matrices_without_a_frustum_are_refused(void **state) {
    (void)state;
    throng_frustum frustum = {.planes[0].offset = 7};
    throng_error error;
    float matrix[16] = {0};
    throng_frustum_from_matrix(matrix, NULL, &frustum, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "not invertible");
    throng_frustum_from_matrix(matrix, &(throng_matrix_options){.depth = 4}, &frustum, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "depth is 4");
    matrix[9] = NAN;
    throng_frustum_from_matrix(matrix, NULL, &frustum, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "matrix[9]");
    throng_frustum_from_matrix(NULL, NULL, &frustum, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "matrix is NULL");
    assert_near(frustum.planes[0].offset, 7, 0);
}

static void a_box_is_hidden_when_one_plane_has_all_its_corners_outside(void **state) {
    (void)state;
    uint64_t seed = 2;
    int visible = 0;
    for (int round = 0; round < 4000; round++) {
        const pose at = random_pose(&seed);
        const throng_camera camera = make_camera(&(convention){.far_plane = 12}, &at);
        throng_frustum frustum;
        assert_ok(throng_frustum_from_camera(&camera, &frustum, NULL));
        float ends[2][3];
        for (int axis = 0; axis < 3; axis++) {
            ends[0][axis] = test_uniform(&seed, -12, 6);
            ends[1][axis] = ends[0][axis] + test_uniform(&seed, 0, 12);
        }
        unsigned outside_all = 63;
        for (int corner = 0; corner < 8; corner++) {
            double in_view[4], c[4];
            transform(camera.view,
                      (double[]){ends[corner & 1][0], ends[corner >> 1 & 1][1], ends[corner >> 2][2], 1},
                      in_view);
            transform(camera.projection, in_view, c);
            outside_all &= (c[0] < -c[3]) | (c[0] > c[3]) << 1 | (c[1] < -c[3]) << 2 | (c[1] > c[3]) << 3 |
                           (c[2] < 0) << 4 | (c[2] > c[3]) << 5;
        }
        assert_int_equal(throng_box_visible(&frustum, ends[0], ends[1]), outside_all == 0);
        visible += outside_all == 0;
    }
    assert_in_range(visible, 400, 3600);
}

static void touching_and_nan_are_visible(void **state) {
    (void)state;
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, nowhere[3] = {NAN, 9, 9};
    throng_frustum frustum;
    assert_ok(throng_frustum_from_matrix(identity, NULL, &frustum, NULL));
    assert_true(throng_sphere_visible(&frustum, (float[]){3, 0, 0}, 2));
    assert_false(throng_sphere_visible(&frustum, (float[]){3, 0, 0}, nextafterf(2, 0)));
    assert_true(throng_box_visible(&frustum, (float[]){1, 0, 0}, (float[]){2, 1, 1}));
    assert_false(throng_box_visible(&frustum, (float[]){nextafterf(1, 2), 0, 0}, (float[]){2, 1, 1}));
    assert_true(throng_sphere_inside(&frustum, (float[]){0, 0, 0.5F}, 0.5F));
    assert_true(throng_sphere_visible(&frustum, nowhere, 1));
    assert_true(throng_sphere_visible(&frustum, (float[]){9, 9, 9}, NAN));
    assert_true(throng_box_visible(&frustum, nowhere, nowhere));
    assert_false(throng_sphere_inside(&frustum, nowhere, 0));
}

static void distances_are_signed_and_read_through_a_stride(void **state) {
    (void)state;
    const float points[] = {0, 5, 0, 10, 0, 0, 0, 0, 0};
    const throng_plane plane = {{0.6F, 0.8F, 0}, -1};
    float distances[3];
    throng_plane_distances(&plane, (throng_array){points, 0}, 3, distances);
    assert_near(distances[0], 3, 1e-6);
    assert_near(distances[1], 5, 1e-6);
    assert_near(distances[2], -1, 0);
    throng_plane_distances(&plane, (throng_array){points, 6 * sizeof(float)}, 2, distances);
    assert_near(distances[1], -1, 0);
    assert_near(distances[2], -1, 0);
}

static void a_level_starts_exactly_at_its_distance(void **state) {
    (void)state;
    const throng_lod lod = {{1, 0, 2}, (float[]){15, 50}, 2};
    assert_int_equal(throng_lod_level(&lod, (float[]){1, nextafterf(15, 0), 2}), 0);
    assert_int_equal(throng_lod_level(&lod, (float[]){1, 15, 2}), 1);
    assert_int_equal(throng_lod_level(&lod, (float[]){10, 0, -10}), 1);
    assert_int_equal(throng_lod_level(&lod, (float[]){1, nextafterf(50, 0), 2}), 1);
    assert_int_equal(throng_lod_level(&lod, (float[]){31, 40, 2}), 2);
    assert_int_equal(throng_lod_level(&lod, (float[]){NAN, 99, 0}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_match_clip_space_in_every_convention),
        cmocka_unit_test(matrices_without_a_frustum_are_refused),
        cmocka_unit_test(a_box_is_hidden_when_one_plane_has_all_its_corners_outside),
        cmocka_unit_test(touching_and_nan_are_visible),
        cmocka_unit_test(distances_are_signed_and_read_through_a_stride),
        cmocka_unit_test(a_level_starts_exactly_at_its_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
