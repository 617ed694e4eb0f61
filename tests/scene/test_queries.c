// Queries against a plain reference in double precision, which visits every instance and every triangle.
#include <throng/animation.h>
#include <throng/query.h>

#include "rig.h"
#include "view/vectors.h"

enum {
    COUNT = 1500,
    SIDE = 64, // of the viewport
};

static const float EVERYWHERE[2][3] = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

typedef struct thing {
    throng_instance handle;
    float matrix[16];
    bool hidden;
} thing;

static trg_vector apply(const float m[16], trg_vector p) {
    const trg_vector sum = trg_add_scaled(trg_vector_of(m + 12), trg_vector_of(m), p.x);
    return trg_add_scaled(trg_add_scaled(sum, trg_vector_of(m + 4), p.y), trg_vector_of(m + 8), p.z);
}

static trg_vector minus(trg_vector a, trg_vector b) {
    return trg_add_scaled(a, b, -1);
}

// Sheared, and mirrored half of the time.
static void random_matrix(uint64_t *seed, float spread, float matrix[16]) {
    for (int i = 0; i < 16; i++)
        matrix[i] = i % 4 == 3 ? (float)(i == 15) : test_uniform(seed, -1, 1) * (i < 12 ? 1 : spread);
}

static throng_ray random_ray(uint64_t *seed, float spread) {
    throng_ray ray = {.length = test_random(seed) % 4 ? 0 : spread};
    const uint32_t flat = test_random(seed) % 7; // a bit for each axis that it does not move along
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = test_uniform(seed, -spread, spread);
        ray.direction[axis] = flat >> axis & 1 ? 0 : test_uniform(seed, -3, 3);
    }
    return ray;
}

// Moeller and Trumbore's test. Keeps the nearest in `hit`, whose distance starts at the ray's length.
static void plain_triangle(const throng_ray *ray, const trg_vector p[3], throng_instance owner,
                           throng_hit *hit) {
    const trg_vector way = trg_unit(trg_vector_of(ray->direction));
    const trg_vector a = minus(p[1], p[0]), b = minus(p[2], p[0]),
                     s = minus(trg_vector_of(ray->origin), p[0]);
    const double volume = trg_dot(a, trg_cross(way, b));
    const double u = trg_dot(s, trg_cross(way, b)) / volume, v = trg_dot(way, trg_cross(s, a)) / volume;
    const double t = trg_dot(b, trg_cross(s, a)) / volume;
    if (!(u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t < hit->distance))
        return;
    *hit = (throng_hit){owner, (float)t};
    trg_vector_store(trg_add_scaled(trg_add_scaled(p[0], a, u), b, v), hit->position);
    trg_vector_store(trg_scale(trg_unit(trg_cross(a, b)), volume > 0 ? 1 : -1), hit->normal);
}

static throng_hit no_hit(const throng_ray *ray) {
    return (throng_hit){.distance = ray->length > 0 ? ray->length : INFINITY};
}

// Returns whether something was hit.
static bool check_hit(throng_scene *scene, const throng_ray *ray, const throng_hit *expected, double slack) {
    throng_hit hit;
    assert_ok(throng_scene_cast_ray(scene, ray, &hit));
    assert_int_equal(hit.instance.id, expected->instance.id);
    assert_near(hit.distance, hit.instance.id ? expected->distance : 0, slack);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(hit.position[axis], expected->position[axis], slack);
        assert_near(hit.normal[axis], expected->normal[axis], slack);
    }
    return hit.instance.id != 0;
}

static bool check_ray(throng_scene *scene, const thing *things, const throng_ray *ray) {
    throng_hit expected = no_hit(ray);
    for (const thing *one = things; one < things + COUNT; one++) {
        if (!one->handle.id || one->hidden)
            continue;
        trg_vector placed[6];
        for (int i = 0; i < 6; i++)
            placed[i] = apply(one->matrix, trg_vector_of(rig_gem_positions[i]));
        for (const uint16_t *at = rig_gem_indices; at < rig_gem_indices + 24; at += 3)
            plain_triangle(ray, (trg_vector[]){placed[at[0]], placed[at[1]], placed[at[2]]}, one->handle,
                           &expected);
    }
    return check_hit(scene, ray, &expected, 1e-5);
}

// Six faces; bit n of a corner's number says which side of axis n it is on.
typedef struct solid {
    trg_vector corners[8];
} solid;

static solid solid_of(const float min[3], const float max[3], const float *matrix) {
    solid box;
    for (int i = 0; i < 8; i++) {
        const trg_vector corner = {(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]};
        box.corners[i] = matrix ? apply(matrix, corner) : corner;
    }
    return box;
}

// Two convex solids meet just when an edge of one has a point in the other.
static bool an_edge_enters(const solid *edges, const solid *other) {
    for (int edge = 0; edge < 24; edge++) {
        const int from = edge / 3, to = from | 1 << edge % 3;
        double first = 0, last = from == to ? -1 : 1;
        for (int face = 0; face < 6 && first <= last; face++) {
            const int axis = face % 3, base = face < 3 ? 0 : 1 << axis;
            const trg_vector *c = other->corners;
            trg_vector inward = trg_cross(minus(c[base | 1 << (axis + 1) % 3], c[base]),
                                          minus(c[base | 1 << (axis + 2) % 3], c[base]));
            inward = trg_scale(inward, trg_dot(inward, minus(c[base ^ 1 << axis], c[base])));
            const double a = trg_dot(inward, minus(edges->corners[from], c[base]));
            const double b = trg_dot(inward, minus(edges->corners[to], c[base]));
            first = a < 0 ? fmax(first, b < 0 ? 2 : a / (a - b)) : first;
            last = b < 0 && a >= 0 ? fmin(last, a / (a - b)) : last;
        }
        if (first <= last)
            return true;
    }
    return false;
}

static size_t check_found(const thing *things, const throng_model_info *model, const solid *region,
                          const throng_found *found) {
    size_t expected = 0;
    for (const thing *one = things; one < things + COUNT; one++) {
        const solid box = solid_of(model->min, model->max, one->matrix);
        if (!one->handle.id || one->hidden || !(an_edge_enters(&box, region) || an_edge_enters(region, &box)))
            continue;
        size_t at = 0;
        while (at < found->count && found->instances[at].id != one->handle.id)
            at++;
        assert_true(at < found->count);
        expected++;
    }
    assert_int_equal(found->count, expected);
    return expected;
}

// Each depth range, either hand, with and without perspective, at `eye` and looking along z. It shows from 1
// to 30 units away, and 8 units to each side at a distance of 16.
static throng_camera camera_of(uint32_t kind, const float eye[3]) {
    static const float depths[4][2] = {{0, 1}, {-1, 1}, {1, 0}, {1, -1}};
    const float near_depth = depths[kind % 4][0], far_depth = depths[kind % 4][1], ahead = kind & 4 ? 1 : -1;
    const bool flat = kind & 8;
    const float slope = (far_depth * (flat ? 1 : 30) - near_depth) / 29, zoom = flat ? 0.125F : 2;
    return (throng_camera){
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -eye[0], -eye[1], -eye[2], 1},
        {[0] = zoom, [5] = zoom, [10] = slope * ahead, flat ? 0 : ahead, [14] = near_depth - slope, flat},
        (throng_depth_range)(kind % 4)};
}

static trg_vector seen_at(uint32_t kind, const float eye[3], double x, double y, double distance) {
    const double reach = kind & 8 ? 8 : distance / 2;
    return (trg_vector){eye[0] + (2 * x / SIDE - 1) * reach, eye[1] + (1 - 2 * y / SIDE) * reach,
                        eye[2] + (kind & 4 ? distance : -distance)};
}

static void edit_at_random(throng_scene *scene, const throng_model models[2], thing *one, uint64_t *seed) {
    const uint32_t choice = test_random(seed) % 5;
    const throng_transform transform = {.matrix = one->matrix};
    if (!one->handle.id) {
        random_matrix(seed, 15, one->matrix);
        one->handle = throng_scene_add(scene, models[choice % 2], &transform);
    } else if (choice == 0) {
        assert_ok(throng_scene_remove(scene, one->handle));
        *one = (thing){0};
    } else if (choice == 1) {
        one->hidden = !one->hidden;
        assert_ok(throng_scene_set_hidden(scene, one->handle, one->hidden));
    } else if (choice == 2) {
        one->matrix[12] = test_uniform(seed, -15, 15);
        assert_ok(throng_scene_move(scene, one->handle, one->matrix + 12));
    } else {
        random_matrix(seed, 15, one->matrix);
        assert_ok(throng_scene_set_transform(scene, one->handle, &transform));
    }
}

static void check_picture_equals_fresh(test_rig *rig, throng_model model, const thing *things) {
    const throng_camera camera = camera_of(2, (float[]){0, 0, 25});
    rig_render(rig, &camera);
    throng_color *edited = rig_keep(rig);
    rig_use_pages(rig, 4096);
    for (const thing *one = things; one < things + COUNT; one++)
        if (one->handle.id && !one->hidden)
            throng_scene_add(rig->scene, model, &(throng_transform){.matrix = one->matrix});
    rig_render(rig, &camera);
    assert_int_equal(rig_differences(rig, edited, 0), 0);
    free(edited);
}

static void queries_follow_random_edits_and_leave_the_picture_right(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    rig_use_pages(&rig, 1024);
    const throng_model models[] = {rig_model(&rig, rig_gem(), NULL), rig_model(&rig, rig_gem(), NULL)};
    throng_model_info model;
    assert_ok(throng_model_get_info(rig.context, models[0], &model));
    thing *things = calloc(COUNT, sizeof *things);
    throng_found found = {calloc(COUNT, sizeof *found.instances), COUNT};
    require(things && found.instances);
    uint64_t seed = 6;
    size_t in_boxes = 0, on_screen = 0, hits = 0;
    for (uint32_t round = 0; round < 16; round++) {
        for (uint32_t i = 0; i < (round % 5 ? 30 : COUNT); i++)
            edit_at_random(rig.scene, models, &things[round ? test_random(&seed) % COUNT : i], &seed);
        float min[3], max[3];
        for (int axis = 0; axis < 3; axis++) {
            min[axis] = test_uniform(&seed, -15, 5);
            max[axis] = min[axis] + test_uniform(&seed, 0.01F, round % 2 ? 4 : 30);
        }
        const throng_camera camera = camera_of(round, min);
        if (round % 4 == 2)
            rig_render(&rig, &camera);
        assert_ok(throng_scene_query_box(rig.scene, min, max, &found));
        solid region = solid_of(min, max, NULL);
        in_boxes += check_found(things, &model, &region, &found);

        const throng_rect area = {test_random(&seed) % 30, test_random(&seed) % 30, round % 3 ? 33 : 1, 20};
        assert_ok(throng_scene_query_screen(rig.scene, &camera, SIDE, SIDE, area, &found));
        for (int i = 0; i < 8; i++)
            region.corners[i] = seen_at(round, min, area.x + (i & 1 ? area.width : 0),
                                        area.y + (i & 2 ? area.height : 0), i & 4 ? 30 : 1);
        on_screen += check_found(things, &model, &region, &found);
        for (int i = 0; i < 6; i++) {
            const throng_ray ray = random_ray(&seed, 15);
            hits += check_ray(rig.scene, things, &ray);
        }
    }
    assert_true(in_boxes > 200 && on_screen > 200 && hits > 10);
    check_picture_equals_fresh(&rig, models[0], things);
    free(things);
    free(found.instances);
    rig_close(&rig);
}

static void a_pixel_has_one_ray_in_every_convention(void **state) {
    (void)state;
    const float eye[3] = {3, -4, 5};
    throng_ray ray;
    for (uint32_t kind = 0; kind < 16; kind++) {
        const throng_camera camera = camera_of(kind, eye);
        assert_ok(throng_camera_ray(&camera, SIDE, SIDE, 7.5F, 50.25F, &ray, NULL));
        const trg_vector start = trg_vector_of(ray.origin);
        const trg_vector end = trg_add_scaled(start, trg_vector_of(ray.direction), ray.length);
        assert_near(trg_length(minus(start, seen_at(kind, eye, 7.5, 50.25, 1))), 0, 1e-5);
        assert_near(trg_length(minus(end, seen_at(kind, eye, 7.5, 50.25, 30))), 0, 1e-3);
        assert_near(trg_length(trg_vector_of(ray.direction)), 1, 1e-6);
    }
    const throng_camera endless =
        throng_camera_look(&(throng_look){{1e6F, 0, 0}, {1e6F + 1, 0, 0}, .aspect = 2, .fov_degrees = 90});
    assert_ok(throng_camera_ray(&endless, 200, 100, 200, 0, &ray, NULL));
    assert_near(ray.length, 0, 0);
    assert_near(trg_length(minus(trg_vector_of(ray.direction), trg_unit((trg_vector){1, 1, 2}))), 0, 1e-6);
    throng_error error;
    throng_camera_ray(&endless, 0, 100, 0, 0, &ray, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "0 by 100");
    throng_camera_ray(&endless, 200, 100, NAN, 0, &ray, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "sees nothing");
}

// Loose triangles that two joints share, of a skin with more joints than a node has bits.
static void rays_meet_the_pose_of_the_moment(void **state) {
    (void)state;
    enum {
        CORNERS = 600,
        JOINTS = 70
    };
    float positions[CORNERS][3], weights[CORNERS][4] = {{0}}, poses[2][JOINTS][16];
    uint16_t joints[CORNERS][4] = {{0}};
    uint64_t seed = 3;
    for (int i = 0; i < 2 * JOINTS; i++)
        random_matrix(&seed, 2, poses[i / JOINTS][i % JOINTS]);
    for (int i = 0; i < CORNERS; i++) {
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] = test_uniform(&seed, -0.5F, 0.5F) + (axis ? 0 : (float)i / 200);
        joints[i][0] = (uint16_t)(i * JOINTS / CORNERS);
        joints[i][1] = (uint16_t)((joints[i][0] + 1) % JOINTS);
        weights[i][0] = (float)(i % 6) / 5; // fifths fit 16 bits exactly
        weights[i][1] = 1 - weights[i][0];
    }
    test_rig rig = rig_open(4, 4);
    const throng_mesh mesh = {CORNERS, {positions}, .joints = {joints}, .weights = {weights}};
    const throng_clip clip = {.pose_count = 2, .times = (float[]){0, 1}, .poses = poses[0][0]};
    const throng_model model = throng_model_create(
        rig.context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1,
                                          .skin = &(throng_skin){JOINTS, .clips = &clip, .clip_count = 1}});
    float matrix[16];
    random_matrix(&seed, 0.2F, matrix);
    const throng_instance figure = throng_scene_add(rig.scene, model, &(throng_transform){.matrix = matrix});
    assert_ok(throng_scene_play(rig.scene, figure, NULL));
    size_t hits = 0;
    for (int step = 0; step < 200; step++) {
        const double time = step % 8 / 8.0;
        assert_ok(throng_scene_set_time(rig.scene, time));
        const throng_ray ray = random_ray(&seed, 2);
        throng_hit expected = no_hit(&ray);
        trg_vector placed[3];
        for (int i = 0; i < CORNERS; i++) {
            trg_vector sum = {0};
            for (int k = 0; k < 4; k++)
                sum = trg_add_scaled(sum, apply(poses[k / 2][joints[i][k % 2]], trg_vector_of(positions[i])),
                                     weights[i][k % 2] * (k / 2 ? time : 1 - time));
            placed[i % 3] = apply(matrix, sum);
            if (i % 3 == 2)
                plain_triangle(&ray, placed, figure, &expected);
        }
        hits += check_hit(rig.scene, &ray, &expected, 1e-3);
    }
    assert_in_range(hits, 20, 190);
    rig_close(&rig);
}

static float distance_along(throng_scene *scene, throng_ray ray) {
    throng_hit hit;
    assert_ok(throng_scene_cast_ray(scene, &ray, &hit));
    return hit.instance.id ? hit.distance : -1;
}

static void edge_cases_have_the_plain_answer(void **state) {
    (void)state;
    test_rig rig = rig_open(4, 4);
    throng_found found = {0};
    assert_near(distance_along(rig.scene, (throng_ray){.direction = {1}}), -1, 0);
    throng_material materials[] = {throng_material_default(), throng_material_default()};
    materials[1].alpha_mode = THRONG_ALPHA_BLEND;
    throng_mesh mesh = rig_square();
    mesh.material = 1;
    const throng_model model =
        throng_model_create(rig.context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, materials, 2});
    // Flattened, so that it has no inverse; and shrunk to a point.
    const throng_instance square =
        throng_scene_add(rig.scene, model, &(throng_transform){.scale = {2, 2, 0}});
    throng_scene_add(rig.scene, model, &(throng_transform){.matrix = (float[16]){[14] = 2, 1}});
    assert_ok(throng_model_destroy(rig.context, model));

    throng_hit hit;
    assert_ok(throng_scene_cast_ray(rig.scene, &(throng_ray){{0, 0, 5}, {0, 0, -1e-40F}}, &hit));
    assert_true(hit.instance.id == square.id && hit.distance == 5 && hit.material == 1 && hit.normal[2] == 1);
    assert_near(distance_along(rig.scene, (throng_ray){{1, 1, -3}, {0, 0, 3e38F}, INFINITY}), 3, 0);
    assert_near(distance_along(rig.scene, (throng_ray){{0, 0, -3}, {0, 0, 1}, 3}), 3, 0);
    assert_near(distance_along(rig.scene, (throng_ray){{0, 0, -3}, {0, 0, 1}, 2.99F}), -1, 0);
    assert_near(distance_along(rig.scene, (throng_ray){{0.3F, 0, 0}, {0, 0, 1}}), 0, 0);
    assert_near(distance_along(rig.scene, (throng_ray){{-5, -3, 0}, {5, 3.1F, 0}}), -1, 0); // in its plane
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) { // through the edge between its triangles
        const float x = test_uniform(&seed, -9, 9), y = test_uniform(&seed, -9, 9);
        assert_true(distance_along(rig.scene, (throng_ray){{x, y, -2}, {-x, -y, 2}}) > 0);
    }

    assert_ok(throng_scene_query_box(rig.scene, EVERYWHERE[0], EVERYWHERE[1], &found));
    assert_int_equal(found.count, 2);
    throng_instance two[2] = {{0}};
    found = (throng_found){two, 1};
    assert_ok(throng_scene_query_box(rig.scene, (float[]){0, 0, 0}, EVERYWHERE[1], &found));
    assert_true(found.count == 2 && two[0].id && !two[1].id);
    assert_ok(throng_scene_query_box(rig.scene, (float[]){1, 1, 0}, (float[]){1, 1, 0}, &found));
    assert_true(found.count == 1 && two[0].id == square.id);

    const throng_camera camera = camera_of(0, (float[]){0, 0, 9});
    const throng_rect areas[] = {{1, 1, UINT32_MAX, UINT32_MAX}, {32, 32, 0, 9}, {SIDE, 0, 9, 9}};
    for (int i = 0; i < 3; i++) {
        assert_ok(throng_scene_query_screen(rig.scene, &camera, SIDE, SIDE, areas[i], &found));
        assert_int_equal(found.count, i ? 0 : 2);
    }
    // The whole view lies inside this one.
    throng_scene_add(rig.scene, rig_model(&rig, rig_gem(), NULL),
                     &(throng_transform){.scale = {999, 999, 999}});
    assert_ok(throng_scene_query_screen(rig.scene, &camera, SIDE, SIDE, (throng_rect){0, 0, 1, 1}, &found));
    assert_int_equal(found.count, 1);
    rig_close(&rig);
}

// Enough clusters for several nodes at each level of the tree. It is never drawn.
static void a_large_grid_is_counted_by_arithmetic_as_it_moves(void **state) {
    (void)state;
    enum {
        ROW = 280,
        ALL = ROW * ROW
    };
    test_rig rig = rig_open(4, 4);
    float(*positions)[3] = calloc(ALL, sizeof *positions);
    throng_instance *handles = calloc(ALL, sizeof *handles);
    require(positions && handles);
    for (int i = 0, row = 0; i < ALL; row = ++i / ROW) {
        positions[i][0] = (float)(2 * (i % ROW));
        positions[i][1] = (float)(2 * row);
    }
    assert_ok(throng_scene_add_many(rig.scene, rig_model(&rig, rig_square(), NULL),
                                    &(throng_instances){ALL, {positions}}, handles));
    uint64_t seed = 9;
    for (uint32_t i = 0; i < 40; i++) {
        const uint32_t columns = 1 + test_random(&seed) % ROW, rows = 1 + test_random(&seed) % ROW;
        throng_found found = {0};
        assert_ok(throng_scene_query_box(
            rig.scene, EVERYWHERE[0], (float[]){2.0F * (float)columns - 1, 2.0F * (float)rows - 1, INFINITY},
            &found));
        assert_int_equal(found.count, columns * rows);
        const uint32_t lifted = test_random(&seed) % ALL;
        positions[lifted][2] = 10.0F * (float)(i + 1);
        assert_ok(throng_scene_move(rig.scene, handles[lifted], positions[lifted]));
        assert_ok(
            throng_scene_query_box(rig.scene, (float[]){0, 0, positions[lifted][2]}, EVERYWHERE[1], &found));
        assert_int_equal(found.count, 1);
        const throng_ray down = {{positions[lifted][0], positions[lifted][1], 1000}, {0, 0, -1}};
        assert_near(distance_along(rig.scene, down), 1000 - positions[lifted][2], 0);
    }
    free(positions);
    free(handles);
    rig_close(&rig);
}

static void failures_name_their_cause_and_can_be_tried_again(void **state) {
    (void)state;
    test_allocator allocator = {0};
    test_rig rig = rig_open_with(4, 4, &(throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    const throng_instance square = throng_scene_add(rig.scene, rig_model(&rig, rig_square(), NULL), NULL);
    const throng_error *error = throng_last_error(rig.context);
    throng_hit hit;
    throng_scene_cast_ray(rig.scene, &(throng_ray){0}, &hit);
    assert_error(error, THRONG_ERROR_ARGUMENT, "direction is 0, 0, 0");
    throng_scene_cast_ray(rig.scene, &(throng_ray){{0, NAN, 0}, {1}}, &hit);
    assert_error(error, THRONG_ERROR_ARGUMENT, "origin[1]");
    throng_scene_cast_ray(rig.scene, &(throng_ray){{0}, {1}, -2}, &hit);
    assert_error(error, THRONG_ERROR_ARGUMENT, "length is -2");
    throng_scene_query_box(rig.scene, (float[]){0, 2, 0}, (float[]){1, 1, 1}, &(throng_found){0});
    assert_error(error, THRONG_ERROR_ARGUMENT, "from 2 to 1 in y");
    throng_scene_query_box(rig.scene, EVERYWHERE[0], EVERYWHERE[1], &(throng_found){.capacity = 4});
    assert_error(error, THRONG_ERROR_ARGUMENT, "capacity is 4");
    throng_scene_query_screen(rig.scene, NULL, 4, 4, (throng_rect){0}, &(throng_found){0});
    assert_error(error, THRONG_ERROR_ARGUMENT, "camera is NULL");

    const throng_ray ray = {{0, 0, 1}, {0, 0, -1}};
    for (size_t failing = 1;; failing = failing % 3 + 1) {
        allocator.fail_at = allocator.calls + failing;
        if (throng_scene_cast_ray(rig.scene, &ray, &hit) == THRONG_OK)
            break;
        assert_error(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory");
    }
    allocator.fail_at = 0;
    assert_int_equal(hit.instance.id, square.id);
    const size_t calls = allocator.calls;
    assert_near(distance_along(rig.scene, ray), 1, 0);
    assert_int_equal(allocator.calls, calls);
    rig_close(&rig);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_follow_random_edits_and_leave_the_picture_right),
        cmocka_unit_test(a_pixel_has_one_ray_in_every_convention),
        cmocka_unit_test(rays_meet_the_pose_of_the_moment),
        cmocka_unit_test(edge_cases_have_the_plain_answer),
        cmocka_unit_test(a_large_grid_is_counted_by_arithmetic_as_it_moves),
        cmocka_unit_test(failures_name_their_cause_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
