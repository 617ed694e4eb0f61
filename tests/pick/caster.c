#include "caster.h"

#include <throng/host.h>

static const double NEAR = 0.5, FAR = 5000;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static void normalise(double v[3]) {
    const double length = sqrt(dot(v, v));
    for (int i = 0; i < 3; i++)
        v[i] /= length;
}

static bool mirrors(const float m[16]) {
    double across[3];
    cross((double[]){m[0], m[1], m[2]}, (double[]){m[4], m[5], m[6]}, across);
    return dot(across, (double[]){m[8], m[9], m[10]}) < 0;
}

void cast_add(cast_world *world, const throng_mesh *mesh, const float matrix[16], cast_triangle like) {
    cast_triangle *all = realloc(world->triangles, (world->count + mesh->index_count / 3) * sizeof *all);
    require(all);
    world->triangles = all;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const size_t vertex = mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[i]
                                                    : ((const uint32_t *)mesh->indices)[i];
        const float *p = (const float *)mesh->positions.data + 3 * vertex;
        const uint32_t corner = mirrors(matrix) ? 2 - i % 3 : i % 3;
        for (int k = 0; k < 3; k++)
            like.corners[corner][k] =
                dot((double[]){matrix[k], matrix[4 + k], matrix[8 + k]}, (double[]){p[0], p[1], p[2]}) +
                matrix[12 + k];
        for (size_t k = 0; k < 2 && like.mask; k++)
            like.uvs[corner][k] = ((const float *)mesh->uvs[0].data)[2 * vertex + k];
        if (i % 3 == 2)
            all[world->count++] = like;
    }
}

// `ahead` is the sign of z in front of the eye.
static void project(const cast_camera *camera, throng_depth_range range, double ahead, bool y_down,
                    float m[16]) {
    const double ends[][2] = {{0, 1}, {-1, 1}, {1, 0}, {1, -1}}, at_near = ends[range][0],
                 at_far = ends[range][1];
    for (size_t i = 0; i < 2; i++) {
        const double scale = (i && y_down ? -1 : 1) / camera->reach[i];
        m[5 * i] = (float)scale;
        m[(camera->orthographic ? 12 : 8) + i] =
            (float)(-camera->centre[i] * scale * (camera->orthographic ? 1 : ahead));
    }
    if (camera->orthographic) {
        const double slope = (at_far - at_near) / (FAR - NEAR);
        m[10] = (float)(slope * ahead);
        m[14] = (float)(at_near - slope * NEAR);
        m[15] = 1;
    } else {
        const double offset = (at_near - at_far) / (1 / NEAR - 1 / FAR);
        m[10] = (float)((at_near - offset / NEAR) * ahead);
        m[11] = (float)ahead;
        m[14] = (float)offset;
    }
}

cast_camera cast_random_camera(uint64_t *seed, int convention, const float target[3], double distance,
                               uint32_t width, uint32_t height) {
    cast_camera camera = {.orthographic = convention % 3 == 2, .width = width, .height = height};
    const bool mirrored = convention & 1, y_down = convention / 2 & 1;
    const double ahead = convention & 4 ? 1 : -1;
    double hint[3];
    for (int i = 0; i < 3; i++) {
        camera.axes[2][i] = test_uniform(seed, -1, 1);
        hint[i] = test_uniform(seed, -1, 1);
    }
    normalise(camera.axes[2]);
    cross(camera.axes[2], hint, camera.axes[0]);
    normalise(camera.axes[0]);
    cross(camera.axes[!mirrored ? 0 : 2], camera.axes[!mirrored ? 2 : 0], camera.axes[1]);
    for (int i = 0; i < 2; i++) {
        camera.reach[i] = test_uniform(seed, 0.35F, 0.5F) * (camera.orthographic ? distance : 1);
        camera.centre[i] = test_uniform(seed, -0.3F, 0.3F) * camera.reach[i];
    }
    float view[16] = {[15] = 1}, projection[16] = {0};
    for (int row = 0; row < 3; row++) {
        const double sign = row == 2 ? ahead : 1;
        for (int i = 0; i < 3; i++)
            view[4 * i + row] = (float)(sign * camera.axes[row][i]);
        camera.eye[row] = target[row] - distance * camera.axes[2][row];
    }
    view[14] = (float)(ahead * distance);
    const throng_depth_range range = (throng_depth_range)((convention + convention / 4) % 4);
    project(&camera, range, ahead, y_down, projection);
    camera.throng = throng_camera_from(&(throng_matrices){view, projection, range, .y_down = y_down});
    memcpy(camera.throng.origin, target, sizeof camera.throng.origin);
    return camera;
}

static bool is_solid(const cast_triangle *triangle, double u, double v) {
    int texel[2];
    for (int i = 0; i < 2; i++) {
        const double at =
            (1 - u - v) * triangle->uvs[0][i] + u * triangle->uvs[1][i] + v * triangle->uvs[2][i];
        texel[i] = (int)fmin(at * MASK_SIDE, MASK_SIDE - 1);
    }
    return triangle->mask[texel[1] * MASK_SIDE + texel[0]].a >= 128;
}

// In lengths of `direction`; infinity for a miss.
static double distance_to(const cast_triangle *triangle, const double start[3], const double direction[3]) {
    double first[3], second[3], from[3], p[3], q[3];
    for (int i = 0; i < 3; i++) {
        first[i] = triangle->corners[1][i] - triangle->corners[0][i];
        second[i] = triangle->corners[2][i] - triangle->corners[0][i];
        from[i] = start[i] - triangle->corners[0][i];
    }
    cross(direction, second, p);
    const double facing = dot(first, p), u = dot(from, p) / facing;
    if ((facing < 0 && !triangle->double_sided) || !(u >= 0 && u <= 1))
        return INFINITY;
    cross(from, first, q);
    const double v = dot(direction, q) / facing;
    return v < 0 || u + v > 1 || (triangle->mask && !is_solid(triangle, u, v)) ? INFINITY
                                                                               : dot(second, q) / facing;
}

static cast_hit cast(const cast_world *world, const cast_camera *camera, double x, double y) {
    const double right = camera->centre[0] + (2 * x / camera->width - 1) * camera->reach[0],
                 up = camera->centre[1] + (1 - 2 * y / camera->height) * camera->reach[1];
    double start[3], direction[3];
    for (int i = 0; i < 3; i++) {
        const double aside = right * camera->axes[0][i] + up * camera->axes[1][i];
        start[i] = camera->eye[i] + (camera->orthographic ? aside : 0);
        direction[i] = camera->axes[2][i] + (camera->orthographic ? 0 : aside);
    }
    cast_hit hit = {true, .depth = INFINITY};
    for (size_t i = 0; i < world->count; i++) {
        const double depth = distance_to(&world->triangles[i], start, direction);
        if (depth >= NEAR && depth < hit.depth) {
            hit.depth = depth;
            hit.id = world->triangles[i].id;
        }
    }
    for (int i = 0; i < 3; i++)
        hit.position[i] = start[i] + hit.depth * direction[i];
    return hit;
}

cast_hit cast_pixel(const cast_world *world, const cast_camera *camera, uint32_t x, uint32_t y,
                    double doubt) {
    cast_hit hit = cast(world, camera, x + 0.5, y + 0.5);
    for (int i = 0; i < 4; i++) {
        const cast_hit other =
            cast(world, camera, x + 0.5 + (i & 1 ? doubt : -doubt), y + 0.5 + (i & 2 ? doubt : -doubt));
        hit.certain &= other.id == hit.id;
        hit.slack = fmax(hit.slack, fabs(other.depth - hit.depth) + 1e-5 * hit.depth);
    }
    return hit;
}

throng_pick collect_pick(test_rig *rig) {
    throng_pick pick;
    assert_ok(throng_finish(rig->context));
    require(throng_scene_next_pick(rig->scene, &pick));
    assert_ok(pick.result);
    return pick;
}

void use_data_target(test_rig *rig) {
    rig->target =
        throng_target_create(rig->context, &(throng_target_desc){rig->width, rig->height, .data = true});
    assert_ok(throng_target_use(rig->context, rig->target, NULL));
}
