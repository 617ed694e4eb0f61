// Picks, ids and depths against rays cast at the triangles.
#include <throng/animation.h>

#include "caster.h"

THRONG_DECLARE_SHADING(lean);

enum {
    WIDTH = 31,
    HEIGHT = 22,
    EACH = 12, // instances of a kind
    MOST_IDS = 256,
    FIRST_ID = 0x7EDCBA00,
};

typedef struct stage {
    test_rig rig;
    cast_world world;
    uint64_t seed;
    float centre[3];
    uint32_t count;
    throng_picked expected[MOST_IDS]; // handles, by id
    uint32_t ids[HEIGHT][WIDTH];
    float depths[HEIGHT][WIDTH];
} stage;

static stage *open_stage(void) {
    stage *show = calloc(1, sizeof *show);
    require(show);
    show->rig = rig_open(WIDTH, HEIGHT);
    show->seed = 6;
    use_data_target(&show->rig);
    return show;
}

static void close_stage(stage *show) {
    rig_close(&show->rig);
    free(show->world.triangles);
    free(show);
}

// Turned, sheared and often mirrored.
static void place_at_random(stage *show, float size, float spread, float matrix[16]) {
    for (int i = 0; i < 12; i++)
        matrix[i] = i % 4 == 3 ? 0 : test_uniform(&show->seed, -size, size);
    for (int i = 0; i < 3; i++)
        matrix[12 + i] = show->centre[i] + test_uniform(&show->seed, -spread, spread);
    matrix[15] = 1;
}

// The reference gets `mesh`, in the shape that the model is to have on the screen.
static throng_instance add(stage *show, throng_model model, const throng_mesh *mesh, const float matrix[16],
                           cast_triangle like) {
    throng_picked *expected = &show->expected[show->count];
    like.id = expected->id = FIRST_ID + show->count++;
    const throng_instances one = {1, .matrices = {matrix}, .ids = {&like.id}};
    assert_ok(throng_scene_add_many(show->rig.scene, model, &one, &expected->instance));
    cast_add(&show->world, mesh, matrix, like);
    return expected->instance;
}

static void scatter(stage *show, throng_model model, throng_mesh mesh, cast_triangle like) {
    for (int i = 0; i < EACH; i++) {
        float matrix[16];
        place_at_random(show, 2, 5, matrix);
        add(show, model, &mesh, matrix, like);
    }
}

static void add_leaves(stage *show) {
    static throng_color mask[MASK_SIDE * MASK_SIDE];
    for (int i = 0; i < MASK_SIDE * MASK_SIDE; i++)
        mask[i] = (throng_color){0, 255, 0, 0xB2D9 >> i & 1 ? 255 : 0};
    throng_material leaf = throng_material_default();
    leaf.alpha_mode = THRONG_ALPHA_MASK;
    leaf.double_sided = true;
    leaf.maps[THRONG_MAP_BASE_COLOR] = (throng_map){
        throng_texture_create(show->rig.context,
                              &(throng_texture_desc){MASK_SIDE, MASK_SIDE, mask, .no_mipmaps = true}),
        {.magnify = THRONG_FILTER_NEAREST, .minify = THRONG_FILTER_NEAREST}};
    const throng_model model = rig_model(&show->rig, rig_square(), &leaf);
    for (int i = 0; i < 3; i++)
        scatter(show, model, rig_square(), (cast_triangle){.double_sided = true, .mask = mask});
}

static void add_leaning(stage *show) {
    const throng_model model = rig_model(&show->rig, rig_gem(), NULL);
    assert_ok(throng_model_set_shading(
        show->rig.context, model,
        throng_shading_create(show->rig.context, &(throng_shading_desc){&lean, 0.8F})));
    float moved[6][3];
    memcpy(moved, rig_gem_positions, sizeof moved);
    for (int i = 0; i < 6; i++)
        moved[i][0] += 0.8F * moved[i][1];
    throng_mesh mesh = rig_gem();
    mesh.positions.data = moved;
    scatter(show, model, mesh, (cast_triangle){0});
}

// Apart from one another, so that they sort rightly.
static void add_glass(stage *show) {
    throng_material glass = throng_material_default();
    glass.alpha_mode = THRONG_ALPHA_BLEND;
    glass.base_color[3] = 0.7F;
    const throng_mesh mesh = rig_gem();
    const throng_model model = rig_model(&show->rig, mesh, &glass);
    for (int i = 0; i < 8; i++) {
        float matrix[16] = {1.8F, [5] = 1.8F, [10] = 1.8F, [15] = 1};
        for (int axis = 0; axis < 3; axis++)
            matrix[12 + axis] = show->centre[axis] + (i >> axis & 1 ? 3.5F : -3.5F);
        add(show, model, &mesh, matrix, (cast_triangle){0});
    }
}

// A gem whose upper corners follow a second joint, which slides along x. Each is at its own phase.
static void add_walkers(stage *show) {
    const uint16_t joints[4] = {0, 1};
    uint16_t all_joints[6][4];
    float weights[6][4] = {0}, poses[2][2][16] = {0};
    for (int i = 0; i < 6; i++) {
        memcpy(all_joints[i], joints, sizeof joints);
        weights[i][1] = (float)(i == 2) + 0.5F * (float)(i == 0);
        weights[i][0] = 1 - weights[i][1];
    }
    for (int i = 0; i < 16; i++)
        poses[i & 1][i >> 1 & 1][(size_t)(i >> 2) * 5] = 1;
    poses[1][1][12] = 2;
    const throng_skin skin = {2, .clips = &(throng_clip){"slide", 2, (float[]){0, 1}, poses[0][0]}, 1};
    throng_mesh mesh = rig_gem();
    mesh.joints.data = all_joints;
    mesh.weights.data = weights;
    const throng_model model = throng_model_create(
        show->rig.context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1, .skin = &skin});
    for (int i = 0; i < EACH; i++) {
        const float phase = 0.5F * (float)i / EACH;
        float posed[6][3], matrix[16];
        memcpy(posed, rig_gem_positions, sizeof posed);
        for (int k = 0; k < 6; k++)
            posed[k][0] += weights[k][1] * 2 * (phase + 0.25F);
        mesh.positions.data = posed;
        place_at_random(show, 1.5F, 5, matrix);
        const throng_instance walker = add(show, model, &mesh, matrix, (cast_triangle){0});
        assert_ok(throng_scene_play(show->rig.scene, walker, &(throng_animation){.phase = phase}));
    }
    assert_ok(throng_scene_set_time(show->rig.scene, 0.25));
}

static void add_feed(stage *show, throng_model gem) {
    struct {
        float matrix[16];
        uint32_t id;
    } fed[2 * EACH];
    const throng_mesh mesh = rig_gem();
    for (uint32_t i = 0; i < 2 * EACH; i++) {
        place_at_random(show, 1.5F, 5, fed[i].matrix);
        fed[i].id = FIRST_ID + show->count + i;
        cast_add(&show->world, &mesh, fed[i].matrix, (cast_triangle){.id = fed[i].id});
    }
    const throng_buffer buffer =
        throng_buffer_create(show->rig.context, &(throng_buffer_desc){sizeof fed, fed});
    const throng_feed feed = throng_scene_add_feed(
        show->rig.scene,
        &(throng_feed_desc){
            gem, 2 * EACH, {buffer, 0, sizeof *fed}, .ids = {buffer, sizeof fed->matrix, sizeof *fed}});
    for (uint32_t i = 0; i < 2 * EACH; i++)
        show->expected[show->count++] = (throng_picked){.feed = feed, .index = i, .id = fed[i].id};
}

static void draw_data(stage *show, const throng_camera *camera) {
    const throng_read_desc read = {
        .ids = show->ids[0], .depths = show->depths[0], .value_count = (size_t)WIDTH * HEIGHT};
    assert_ok(throng_clear(show->rig.context, (throng_color){0}));
    assert_ok(throng_scene_draw(show->rig.scene, camera));
    assert_ok(throng_target_read(show->rig.context, show->rig.target, &read));
    rig_read(&show->rig);
}

static void check_handles(const stage *show, const throng_picked *picked) {
    require(picked->id - FIRST_ID < show->count);
    const throng_picked *expected = &show->expected[picked->id - FIRST_ID];
    assert_int_equal(picked->instance.id, expected->instance.id);
    assert_int_equal(picked->feed.id, expected->feed.id);
    assert_int_equal(picked->index, expected->index);
}

// Returns how many of the rays met something.
static uint32_t check_data(const stage *show, const cast_camera *camera) {
    uint32_t met = 0;
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = y % 2; x < WIDTH; x += 2) {
            const cast_hit hit = cast_pixel(&show->world, camera, x, y, 0.02);
            if (!hit.certain)
                continue;
            assert_int_equal(show->ids[y][x], hit.id);
            if (hit.id)
                assert_near(show->depths[y][x], hit.depth, hit.slack);
            else
                assert_true(show->depths[y][x] == INFINITY);
            met += hit.id != 0;
        }
    return met;
}

// `error` is how far the level that is picked may stray, in world units. Returns 1 if the ray met something.
static uint32_t check_pixel(stage *show, const cast_camera *camera, uint32_t x, uint32_t y, double doubt,
                            double error) {
    const cast_hit hit = cast_pixel(&show->world, camera, x, y, doubt);
    if (!hit.certain)
        return 0;
    assert_ok(throng_scene_pick(show->rig.scene, &camera->throng, (int32_t)x, (int32_t)y));
    const throng_pick pick = collect_pick(&show->rig);
    assert_int_equal(pick.count, hit.id != 0);
    if (!pick.count)
        return 0;
    assert_int_equal(pick.picked->id, hit.id);
    check_handles(show, pick.picked);
    assert_near(pick.picked->depth, hit.depth, hit.slack + error);
    for (int i = 0; i < 3; i++)
        assert_near(pick.picked->position[i], hit.position[i],
                    hit.slack + error + 2e-7 * fabs(hit.position[i]));
    return 1;
}

// Against the picture last drawn. Returns how many instances it found.
static size_t check_area(stage *show, const throng_camera *camera, throng_rect area) {
    assert_ok(throng_scene_pick_area(show->rig.scene, camera, area));
    const throng_pick pick = collect_pick(&show->rig);
    const throng_picked *found[MOST_IDS] = {0};
    for (const throng_picked *picked = pick.picked; picked < pick.picked + pick.count; picked++) {
        check_handles(show, picked);
        assert_null(found[picked->id - FIRST_ID]);
        found[picked->id - FIRST_ID] = picked;
        assert_in_range(picked->x, area.x, area.x + area.width - 1);
        assert_in_range(picked->y, area.y, area.y + area.height - 1);
        assert_int_equal(show->ids[picked->y][picked->x], picked->id);
    }
    for (uint32_t y = area.y; y < area.y + area.height && y < HEIGHT; y++)
        for (uint32_t x = area.x; x < area.x + area.width && x < WIDTH; x++)
            if (show->ids[y][x]) {
                require(found[show->ids[y][x] - FIRST_ID]);
                assert_true(found[show->ids[y][x] - FIRST_ID]->depth < show->depths[y][x] * 1.002);
            }
    return pick.count;
}

static void picks_ids_and_depths_agree_with_rays(void **state) {
    (void)state;
    stage *show = open_stage();
    rig_use_pages(&show->rig, 64);
    memcpy(show->centre, (float[]){3000, -200, 70}, sizeof show->centre);
    const throng_model gem = rig_model(&show->rig, rig_gem(), NULL);
    scatter(show, gem, rig_gem(), (cast_triangle){0});
    scatter(show, rig_model(&show->rig, rig_square(), NULL), rig_square(), (cast_triangle){0});
    add_feed(show, gem);
    add_leaves(show);
    add_leaning(show);
    add_glass(show);
    add_walkers(show);
    uint32_t picked = 0;
    for (int convention = 0; convention < CONVENTIONS; convention++) {
        rig_cull(&show->rig, (convention + convention / 3) % 3);
        const cast_camera camera =
            cast_random_camera(&show->seed, convention, show->centre, 13, WIDTH, HEIGHT);
        draw_data(show, &camera.throng);
        assert_true(check_data(show, &camera) > 60);
        for (int i = 0; i < 6; i++) {
            const uint32_t x = test_random(&show->seed) % WIDTH;
            picked += check_pixel(show, &camera, x, test_random(&show->seed) % HEIGHT, 0.02, 0);
        }
        assert_true(check_area(show, &camera.throng, (throng_rect){3 + convention, 5, 13, 100}) > 10);
    }
    assert_true(picked > 15);

    const cast_camera camera = cast_random_camera(&show->seed, 0, show->centre, 13, WIDTH, HEIGHT);
    assert_ok(throng_scene_set_options(show->rig.scene, NULL));
    draw_data(show, &camera.throng);
    throng_color *with_data = rig_keep(&show->rig);
    show->rig.target = test_target(show->rig.context, WIDTH, HEIGHT);
    rig_render(&show->rig, &camera.throng);
    assert_int_equal(rig_differences(&show->rig, with_data, 0), 0);
    free(with_data);
    close_stage(show);
}

// A gem, then a square, then an impostor that is a disc.
static throng_model make_layered(const test_rig *rig) {
    enum {
        VIEWS = 2,
        VIEW = 8,
        SIDE = VIEWS * VIEW
    };
    uint8_t color[SIDE][SIDE][4], surface[SIDE][SIDE][4];
    memset(color, 255, sizeof color);
    memset(surface, 128, sizeof surface);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            color[y][x][3] = hypot(x % VIEW - 3.5, y % VIEW - 3.5) < 3 ? 255 : 0;
    const throng_mesh gem = rig_gem(), square = rig_square();
    const throng_level levels[] = {{&gem, 1}, {&square, 1, .error = 0.4F}};
    const throng_impostor impostor = {VIEWS, VIEW, color[0][0], surface[0][0], .radius = 1, .error = 0.6F};
    const throng_model model =
        throng_model_create(rig->context, &(throng_model_desc){levels, 2, .impostor = &impostor});
    require(model.id);
    return model;
}

static void a_pixel_has_full_detail_and_an_area_the_pictures_levels(void **state) {
    (void)state;
    stage *show = open_stage();
    const throng_model model = make_layered(&show->rig);
    const throng_mesh gem = rig_gem();
    for (int i = 0; i < 200; i++) {
        float matrix[16];
        place_at_random(show, 0.4F + 0.005F * (float)i, 5.5F, matrix);
        add(show, model, &gem, matrix, (cast_triangle){0});
    }
    uint32_t picked = 0, unlike_the_picture = 0;
    FOR_EACH_CULL_MODE (mode) {
        rig_cull(&show->rig, mode);
        const cast_camera camera = cast_random_camera(&show->seed, mode, show->centre, 20, WIDTH, HEIGHT);
        draw_data(show, &camera.throng);
        assert_true(check_area(show, &camera.throng, (throng_rect){5, 3, 21, 17}) > 20);
        for (uint32_t x = 4; x < WIDTH - 4; x++) {
            picked += check_pixel(show, &camera, x, HEIGHT / 2, 0.02, 0);
            unlike_the_picture +=
                cast_pixel(&show->world, &camera, x, HEIGHT / 2, 0).id != show->ids[HEIGHT / 2][x];
        }
    }
    assert_in_range(picked, 12, 3 * WIDTH);
    assert_in_range(unlike_the_picture, 12, 3 * WIDTH);
    close_stage(show);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picks_ids_and_depths_agree_with_rays),
        cmocka_unit_test(a_pixel_has_full_detail_and_an_area_the_pictures_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
