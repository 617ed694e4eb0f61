// Levels of meshes made here, whose right answers are known.
#include "assets/impostor.h"
#include "assets/levels/reduce.h"
#include "base/compiler.h"
#include "reference.h"
#include "scene/model_check.h"

enum {
    ROOM = 4096
};

typedef struct builder {
    float positions[ROOM][3], uvs[ROOM][2];
    uint32_t indices[3 * ROOM];
    throng_mesh mesh;
    throng_material material;
    throng_material_images images;
    bool quick;
    trg_heap heap;
    trg_levels *levels;
} builder;

static int start(void **state) {
    builder *b = *state = calloc(1, sizeof *b);
    require(b);
    b->mesh =
        (throng_mesh){.positions = {.data = b->positions}, .uvs = {{.data = b->uvs}}, .indices = b->indices};
    b->material = throng_material_default();
    return 0;
}

static int finish(void **state) {
    builder *b = *state;
    trg_levels_free(&b->heap, b->levels);
    const bool leaked = b->heap.bytes != 0;
    free(b);
    return leaked;
}

typedef void patch(float u, float v, float position[3]);

static void sheet(float u, float v, float position[3]) {
    memcpy(position, (float[]){u, v, 0}, 12);
}

static void ball(float u, float v, float position[3]) {
    const float ring = sinf(3.14159265F * v), turn = 6.2831853F * u;
    memcpy(position, (float[]){ring * cosf(turn), ring * sinf(turn), -cosf(3.14159265F * v)}, 12);
}

static void hills(float u, float v, float position[3]) {
    memcpy(position, (float[]){u, v, 0.08F * sinf(7 * u) * cosf(5 * v)}, 12);
}

// Scaled by `scale`, then moved by `offset`.
static void add_patch(builder *b, patch *shape, uint32_t cells, const float scale[3], const float offset[3]) {
    const uint32_t first = b->mesh.vertex_count, row = cells + 1;
    require(first + row * row <= ROOM && b->mesh.index_count + 6 * cells * cells <= 3 * ROOM);
    for (uint32_t y = 0; y < row; y++)
        for (uint32_t x = 0; x < row; x++) {
            const uint32_t v = b->mesh.vertex_count++;
            b->uvs[v][0] = (float)x / (float)cells;
            b->uvs[v][1] = (float)y / (float)cells;
            shape(b->uvs[v][0], b->uvs[v][1], b->positions[v]);
            for (int i = 0; i < 3; i++)
                b->positions[v][i] = b->positions[v][i] * scale[i] + offset[i];
            if (x < cells && y < cells) {
                memcpy(&b->indices[b->mesh.index_count],
                       (uint32_t[]){v, v + 1, v + row + 1, v, v + row + 1, v + row}, 24);
                b->mesh.index_count += 6;
            }
        }
}

static const float unit[3] = {1, 1, 1}, origin[3] = {0};

static throng_result try_generate(builder *b, trg_heap *heap, trg_levels **levels, throng_error *error) {
    return trg_levels_generate(heap, &(trg_level_source){&b->mesh, 1, &b->material, 1, &b->images, b->quick},
                               levels, error);
}

static throng_model_desc generate(builder *b) {
    trg_levels_free(&b->heap, b->levels);
    b->levels = NULL;
    assert_ok(try_generate(b, &b->heap, &b->levels, NULL));
    const throng_model_desc model = trg_levels_model(b->levels);
    assert_sound_chain(&model);
    assert_ptr_equal(model.levels[0].meshes, &b->mesh);
    assert_memory_equal(model.materials[0].base_color, b->material.base_color, 16);
    return model;
}

static const throng_level *coarsest(const throng_model_desc *model) {
    return &model->levels[model->level_count - 1];
}

// Sampling may miss a little of the distance; a change in look may add to it.
static void assert_errors_match_brute_force(const throng_model_desc *model, double most_over) {
    assert_true(model->level_count >= 6);
    for (uint32_t i = 1; i < model->level_count; i++) {
        const double distance = brute_force_distance(&model->levels[0], &model->levels[i], 6);
        assert_in_range((uint64_t)(100 * model->levels[i].error / distance), 90, (uint64_t)(100 * most_over));
    }
}

static void errors_of_a_closed_mesh_are_honest_and_tight(void **state) {
    add_patch(*state, ball, 14, (float[]){30, 20, 14}, (float[]){500, -70, 0});
    const throng_model_desc model = generate(*state);
    assert_errors_match_brute_force(&model, 1.3);
    assert_in_range(count_triangles(coarsest(&model)), 4, 6);
}

static void errors_of_an_open_mesh_are_honest_and_tight(void **state) {
    add_patch(*state, hills, 12, unit, origin);
    const throng_model_desc model = generate(*state);
    assert_errors_match_brute_force(&model, 1.6);
}

static void assert_error_covers_distance(const throng_level *fine, const throng_level *coarse) {
    assert_true(coarse->error >= 0.9 * brute_force_distance(fine, coarse, 4));
}

static void quick_levels_are_honest(void **state) {
    builder *b = *state;
    b->quick = true;
    add_patch(b, ball, 12, (float[]){3, 2, 1.4F}, origin);
    const throng_model_desc model = generate(b);
    assert_in_range(count_triangles(coarsest(&model)), 4, 16);
    for (uint32_t i = 1; i < model.level_count; i++)
        assert_error_covers_distance(&model.levels[0], &model.levels[i]);
}

static void a_reduced_surface_counts_its_error(void **state) {
    builder *b = *state;
    add_patch(b, ball, 24, unit, origin);
    const throng_level fine = {.meshes = &b->mesh, .mesh_count = 1};
    const trg_model_box box = trg_model_box_around(&fine, 1);
    const trg_palette palette = {.materials = &b->material, .images = &b->images, .count = 1};
    trg_arena arena = {&b->heap, NULL};
    trg_surface surface, reduced;
    float error = 0;
    throng_level coarse;
    surface = (trg_surface){.palette = &palette};
    require(trg_surface_import(&arena, &fine, &box, &surface));
    require(trg_reduce(&arena, &surface, 400, &reduced, &error));
    assert_in_range(reduced.face_count, 200, 400);
    require(trg_surface_export(&arena, &reduced, &box, &coarse));
    coarse.error = (float)box.size * error;
    assert_error_covers_distance(&fine, &coarse);
    assert_true(error < 0.2F);
    trg_arena_release(&arena, NULL);
}

// The window is flush with the wall, so only its colour tells that it has gone.
static void a_dark_window_counts(void **state) {
    builder *b = *state;
    add_patch(b, sheet, 20, unit, origin);
    static float corners[6 * 20 * 20][3], colors[6 * 20 * 20][4];
    for (uint32_t i = 0; i < b->mesh.index_count; i++) {
        memcpy(corners[i], b->positions[b->indices[i]], 12);
        const float shade = i / 6 == 20 * 8 + 12 ? 0.02F : 0.8F;
        memcpy(colors[i], (float[]){shade, shade, shade, 1}, 16);
    }
    b->mesh = (throng_mesh){
        .vertex_count = b->mesh.index_count, .positions = {.data = corners}, .colors = {.data = colors}};
    const throng_model_desc model = generate(b);
    assert_true(model.level_count > 1);
    for (const throng_level *level = model.levels + 1; level <= coarsest(&model); level++) {
        float darkest = 1;
        for (uint32_t v = 0; v < level->meshes->vertex_count; v++)
            darkest = fminf(darkest, *(const float *)trg_element(level->meshes->colors, v, 16));
        assert_true(darkest < 0.4F || level->error > 0.025F); // half of the window's side
    }
}

static void a_thin_mast_counts(void **state) {
    add_patch(*state, ball, 10, unit, origin);
    add_patch(*state, ball, 4, (float[]){0.01F, 0.01F, 1}, (float[]){0, 0, 2});
    const throng_model_desc model = generate(*state);
    for (uint32_t i = 1; i < model.level_count; i++) {
        float top = 0;
        for (const throng_mesh *mesh = model.levels[i].meshes;
             mesh < model.levels[i].meshes + model.levels[i].mesh_count; mesh++)
            for (uint32_t v = 0; v < mesh->vertex_count; v++)
                top = fmaxf(top, ((const float *)trg_element(mesh->positions, v, 12))[2]);
        assert_true(model.levels[i].error >= 0.99F * (3 - top));
    }
    // It is kept rather than paid for.
    assert_true(model.levels[2].error < 0.2F);
}

static void a_flat_sheet_loses_its_triangles_at_once(void **state) {
    add_patch(*state, sheet, 30, unit, origin);
    const throng_model_desc model = generate(*state);
    assert_in_range(count_triangles(coarsest(&model)), 2, 4);
    assert_near(coarsest(&model)->error, 0, 1e-3);
}

// Vertex colours would turn it grey, which is right only once its squares are under a pixel.
static void a_fine_texture_is_not_baked_away_early(void **state) {
    builder *b = *state;
    static uint8_t pixels[128][128][4];
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++)
            memset(pixels[y][x], (x + y) % 2 * 255, 4);
    b->images.of[THRONG_MAP_BASE_COLOR] = &(throng_image){128, 128, pixels[0][0]};
    add_patch(b, sheet, 12, unit, origin);
    const throng_model_desc model = generate(b);
    assert_true(model.level_count > 1);
    for (uint32_t i = 1; i < model.level_count; i++)
        assert_true(model.levels[i].meshes->material == 0 || model.levels[i].error >= 1.F / 128);
}

static void assert_never_baked(builder *b) {
    const throng_model_desc model = generate(b);
    assert_int_equal(model.material_count, 1);
    assert_in_range(count_triangles(coarsest(&model)), 4, 16);
}

static void glass_and_unknown_textures_keep_their_material(void **state) {
    builder *b = *state;
    add_patch(b, ball, 12, unit, origin);
    b->material.maps[THRONG_MAP_BASE_COLOR].texture.id = 7;
    assert_never_baked(b);
    b->material = throng_material_default();
    b->material.alpha_mode = THRONG_ALPHA_BLEND;
    b->material.base_color[3] = 0.4F;
    assert_never_baked(b);
}

static void a_baked_material_takes_the_mean_of_the_maps(void **state) {
    builder *b = *state;
    add_patch(b, ball, 8, unit, origin);
    const throng_image texel = {1, 1, (uint8_t[]){0, 102, 51, 255}};
    b->material.metallic = b->material.roughness = b->material.emissive[0] = 1;
    b->images.of[THRONG_MAP_METALLIC_ROUGHNESS] = b->images.of[THRONG_MAP_EMISSIVE] = &texel;
    const throng_model_desc model = generate(b);
    const uint32_t index = coarsest(&model)->meshes->material;
    assert_int_not_equal(index, 0);
    assert_near(model.materials[index].roughness, 0.4, 1e-5);
    assert_near(model.materials[index].metallic, 0.2, 1e-5);
    assert_near(model.materials[index].emissive[0], 0, 1e-5);
}

static void scattered_parts_keep_their_area(void **state) {
    builder *b = *state;
    uint64_t seed = 5;
    for (int i = 0; i < 200; i++) {
        float offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = test_uniform(&seed, -1, 1);
        add_patch(b, ball, 3, (float[]){0.07F, 0.07F, 0.07F}, offset);
    }
    const throng_model_desc model = generate(b);
    const viewpoint from = {.model = &model, .side = 128};
    const double area = look_everywhere(&from, 0).area;
    for (uint32_t i = 1; i < model.level_count; i++)
        assert_near(look_everywhere(&from, i).area / area, 1, 0.1);
    assert_in_range(count_triangles(coarsest(&model)), 1, 8);
}

static void minimal_and_degenerate_meshes_stay_as_they_are(void **state) {
    builder *b = *state;
    add_patch(b, sheet, 1, unit, origin);
    assert_int_equal(generate(b).level_count, 1);
    const float *scales[] = {origin, (float[]){1, 0, 0}}; // a point and a line
    for (int i = 0; i < 2; i++) {
        b->mesh.vertex_count = b->mesh.index_count = 0;
        add_patch(b, ball, 6, scales[i], unit);
        const throng_model_desc model = generate(b);
        for (uint32_t level = 0; level < model.level_count; level++)
            assert_near(level_size(&model.levels[level], (double[3]){0}), 2 * i,
                        2 * model.levels[level].error + 1e-5);
    }
}

static void random_triangles_give_a_sound_chain(void **state) {
    builder *b = *state;
    const float scales[] = {1, 1e-30F, 1e15F, 1e6F};
    uint64_t seed = 11;
    for (int round = 0; round < 12; round++) {
        b->material.double_sided = round % 2;
        b->material.alpha_mode = (throng_alpha_mode)(round % 3);
        b->mesh.vertex_count = 4 + test_random(&seed) % 40;
        b->mesh.index_count = 3 * (1 + test_random(&seed) % 60);
        for (uint32_t v = 0; v < b->mesh.vertex_count; v++)
            for (int i = 0; i < 3; i++)
                b->uvs[v][i % 2] = b->positions[v][i] = test_uniform(&seed, -1, 1) * scales[round % 4];
        for (uint32_t i = 0; i < b->mesh.index_count; i++)
            b->indices[i] = test_random(&seed) % b->mesh.vertex_count;
        b->material.maps[THRONG_MAP_BASE_COLOR].texture.id = round > 7;
        generate(b);
    }
}

static float one_of(uint64_t *seed, const float *values, size_t count) {
    return values[test_random(seed) % count];
}

#define ONE_OF(seed, ...)                                                                                    \
    one_of(seed, (const float[]){__VA_ARGS__}, TRG_COUNT(((const float[]){__VA_ARGS__})))

// On a coarse lattice, so that points coincide and line up, and faces repeat and lie on one another.
static void scramble_mesh(builder *b, uint64_t *seed, float (*normals)[3]) {
    float scales[3];
    const float size = ONE_OF(seed, 1, 1, 1, 1e-38F, 1e-20F, 2e14F), offset = ONE_OF(seed, 0, 0, 0, 1e7F);
    for (int axis = 0; axis < 3; axis++)
        scales[axis] = size * ONE_OF(seed, 1, 1, 1, 0, 1e-6F, 1e-3F);
    const uint32_t steps = 2 + test_random(seed) % 3, pattern = test_random(seed) % 4;
    b->mesh.vertex_count = 3 + test_random(seed) % 60;
    b->mesh.index_count = 3 * (5 + test_random(seed) % 60);
    b->mesh.normals.data = test_random(seed) % 2 ? normals : NULL;
    for (uint32_t v = 0; v < b->mesh.vertex_count; v++)
        for (int axis = 0; axis < 3; axis++) {
            b->positions[v][axis] = offset + (float)(test_random(seed) % steps) * scales[axis];
            normals[v][axis] = ONE_OF(seed, 0, 0, 1, -1, 1e-30F, 1e15F);
            b->uvs[v][axis % 2] = ONE_OF(seed, 0, 0.5F, 1, -1e15F, 1e-40F);
        }
    // At random, in a fan, around one edge, or each face again the other way round.
    for (uint32_t i = 0; i < b->mesh.index_count; i++)
        b->indices[i] = pattern < 3 && i % 3 < pattern ? i % 3
                        : pattern == 3 && i % 6 >= 3   ? b->indices[i - i % 6 + 5 - i % 6]
                                                       : test_random(seed) % b->mesh.vertex_count;
}

// Joints that flatten, mirror, cancel out, vanish or fly off.
static void scramble_skin(uint64_t *seed, float poses[9][16], uint16_t joints[64][4], float weights[64][4]) {
    for (int i = 0; i < 9; i++) {
        const float size = ONE_OF(seed, 1, 1, 1, -1, 0, 1e-12F, 1e12F);
        for (int k = 0; k < 16; k++)
            poses[i][k] = k % 4 == 3
                              ? (float)(k == 15)
                              : size * (k % 5 ? ONE_OF(seed, 0, 0, 0, 0, 1) : ONE_OF(seed, 1, 1, 1, 0));
    }
    for (int v = 0; v < 64; v++) {
        const float share = ONE_OF(seed, 1, 0.5F, 1e-30F);
        memcpy(weights[v], (float[]){share, 1 - share, 0, 0}, sizeof weights[v]);
        for (int k = 0; k < 4; k++)
            joints[v][k] = (uint16_t)(test_random(seed) % 3);
    }
}

// THRONG_TEST_ROUNDS asks for more.
static void degenerate_models_give_sound_levels_and_impostors(void **state) {
    builder *b = *state;
    const char *rounds = getenv("THRONG_TEST_ROUNDS");
    static uint8_t texels[] = {9, 9, 9, 0, 200, 9, 9, 255};
    const throng_image image = {2, 1, texels};
    for (long round = 0; round < (rounds ? strtol(rounds, NULL, 10) : 6); round++) {
        uint64_t seed = 750 + (uint64_t)round; // in the fourth round, the costs of collapsing overflow
        float normals[64][3], poses[9][16], weights[64][4];
        uint16_t joints[64][4];
        scramble_mesh(b, &seed, normals);
        scramble_skin(&seed, poses, joints, weights);
        const throng_clip clip = {.name = "a", .times = (float[]){0, 1}, .poses = poses[3], .pose_count = 2};
        const throng_skin skin = {3, poses[0], &clip, 1};
        const bool skinned = round % 3 == 0, textured = test_random(&seed) % 2;
        b->mesh.joints.data = skinned ? joints : NULL;
        b->mesh.weights.data = skinned ? weights : NULL;
        b->material.double_sided = test_random(&seed) % 2;
        b->material.alpha_mode = (throng_alpha_mode)(test_random(&seed) % 3);
        b->material.base_color[3] = ONE_OF(&seed, 1, 1, 1, 0);
        b->material.maps[THRONG_MAP_BASE_COLOR].texture.id = textured;
        b->images.of[THRONG_MAP_BASE_COLOR] = textured ? &image : NULL;
        const trg_level_source source = {
            &b->mesh, 1, &b->material, 1, &b->images, round % 5 == 4, skinned ? &skin : NULL};
        if (trg_model_check(
                &(throng_model_desc){&(throng_level){&b->mesh, 1}, 1, &b->material, 1, .skin = source.skin},
                NULL))
            continue;
        trg_levels_free(&b->heap, b->levels);
        assert_ok(trg_levels_generate(&b->heap, &source, &b->levels, NULL));
        throng_model_desc model = trg_levels_model(b->levels);
        throng_impostor *impostor = NULL;
        assert_ok(trg_impostor_bake(&b->heap, &model, &b->images, 1, &impostor, NULL));
        model.impostor = impostor;
        assert_sound_chain(&model);
        trg_free(&b->heap, impostor);
        float measured = -1;
        assert_ok(trg_level_measure(&b->heap, model.levels, coarsest(&model), source.skin, &measured, NULL));
        assert_true(measured >= 0 && measured <= TRG_MAX_MAGNITUDE);
    }
}

static void assert_same_levels(const throng_model_desc *a, const throng_model_desc *b) {
    assert_int_equal(a->level_count, b->level_count);
    for (uint32_t i = 1; i < a->level_count; i++) {
        const throng_mesh *ours = a->levels[i].meshes, *theirs = b->levels[i].meshes;
        assert_near(a->levels[i].error, b->levels[i].error, 0);
        assert_int_equal(ours->index_count, theirs->index_count);
        assert_memory_equal(ours->indices, theirs->indices, 4 * (size_t)ours->index_count);
        for (uint32_t v = 0; v < ours->vertex_count; v++)
            assert_memory_equal(trg_element(ours->positions, v, 12), trg_element(theirs->positions, v, 12),
                                12);
    }
}

static void the_same_triangles_give_the_same_levels(void **state) {
    builder *b = *state;
    add_patch(b, hills, 8, unit, origin);
    trg_levels *first = NULL;
    assert_ok(try_generate(b, &b->heap, &first, NULL));
    const throng_model_desc expected = trg_levels_model(first);
    uint16_t narrow[6 * 8 * 8];
    for (uint32_t i = 0; i < b->mesh.index_count; i++)
        narrow[i] = (uint16_t)b->indices[i];
    b->mesh.indices = narrow;
    b->mesh.index_size = 2;
    const throng_model_desc again = generate(b);
    assert_same_levels(&again, &expected);
    trg_levels_free(&b->heap, first);
}

static void triangles_that_share_no_vertices_are_welded(void **state) {
    builder *b = *state;
    add_patch(b, ball, 12, unit, origin);
    static float loose[6 * 12 * 12][3];
    for (uint32_t i = 0; i < b->mesh.index_count; i++)
        memcpy(loose[i], b->positions[b->indices[i]], 12);
    b->mesh = (throng_mesh){.vertex_count = b->mesh.index_count, .positions = {.data = loose}};
    const throng_model_desc model = generate(b);
    require(model.level_count > 4);
    assert_true(count_vertices(&model.levels[1]) < count_triangles(&model.levels[1]));
    assert_true(model.levels[1].error < 0.1F);
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state) {
    builder *b = *state;
    for (int i = 0; i < 4; i++) // thin parts, so that every way of simplifying runs
        add_patch(b, sheet, 1, (float[]){0.05F, 1, 1}, (float[]){0.3F * (float)i, 0, 0.2F * (float)(i % 2)});
    test_allocator allocator = {0};
    trg_heap heap = {.allocator = test_allocator_hooks(&allocator)};
    trg_levels *levels = NULL;
    assert_ok(try_generate(b, &heap, &levels, NULL));
    assert_true(trg_levels_model(levels).level_count > 1);
    trg_levels_free(&heap, levels);
    for (size_t calls = allocator.calls, call = 1; call <= calls; call++) {
        allocator = (test_allocator){.fail_at = call};
        throng_error error;
        levels = NULL;
        assert_int_equal(try_generate(b, &heap, &levels, &error), THRONG_ERROR_OUT_OF_MEMORY);
        assert_error(&error, THRONG_ERROR_OUT_OF_MEMORY, "detail levels");
        assert_null(levels);
        assert_int_equal(allocator.live_bytes, 0);
    }
}

static void given_levels_are_measured(void **state) {
    builder *b = *state;
    add_patch(b, sheet, 4, (float[]){10, 10, 1}, origin);
    const throng_mesh fine_mesh = b->mesh;
    add_patch(b, sheet, 1, (float[]){10, 10, 1}, (float[]){0, 0, 0.25F});
    b->mesh.indices = b->indices + fine_mesh.index_count;
    b->mesh.index_count = 6;
    const throng_level fine = {.meshes = &fine_mesh, .mesh_count = 1},
                       raised = {.meshes = &b->mesh, .mesh_count = 1};
    float measured = -1;
    assert_ok(trg_level_measure(&b->heap, &fine, &fine, NULL, &measured, NULL));
    assert_near(measured, 0, 1e-4);
    assert_ok(trg_level_measure(&b->heap, &fine, &(throng_level){0}, NULL, &measured, NULL));
    assert_near(measured, 10, 1e-4);
    test_allocator allocator = {0};
    trg_heap heap = {.allocator = test_allocator_hooks(&allocator)};
    for (size_t call = 1;; call++) {
        allocator = (test_allocator){.fail_at = call};
        const throng_result result = trg_level_measure(&heap, &fine, &raised, NULL, &measured, NULL);
        assert_int_equal(allocator.live_bytes, 0);
        assert_int_equal(result, allocator.calls < call ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY);
        if (result == THRONG_OK)
            break;
    }
    assert_near(measured, 0.25, 1e-4);
}

// Every other slat goes. None is far from one that stays, but half of the area is lost.
static void lost_area_counts_as_error(void **state) {
    builder *b = *state;
    for (int i = 0; i < 100; i++)
        add_patch(b, sheet, 1, (float[]){0.01F, 1, 1},
                  (float[]){0.02F * (float)(i % 50) + (i < 50 ? 0 : 0.01F), 0, 0});
    throng_mesh half = b->mesh;
    half.index_count /= 2;
    float measured = 0;
    assert_ok(trg_level_measure(&b->heap, &(throng_level){.meshes = &b->mesh, .mesh_count = 1},
                                &(throng_level){.meshes = &half, .mesh_count = 1}, NULL, &measured, NULL));
    // From all directions a unit square covers 1/2 on average, so the loss is a square of side 1/2.
    assert_near(measured, 0.5, 0.05);
}

#define SHAPE_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHAPE_TEST(errors_of_a_closed_mesh_are_honest_and_tight),
        SHAPE_TEST(errors_of_an_open_mesh_are_honest_and_tight),
        SHAPE_TEST(quick_levels_are_honest),
        SHAPE_TEST(a_reduced_surface_counts_its_error),
        SHAPE_TEST(a_dark_window_counts),
        SHAPE_TEST(a_thin_mast_counts),
        SHAPE_TEST(a_flat_sheet_loses_its_triangles_at_once),
        SHAPE_TEST(a_fine_texture_is_not_baked_away_early),
        SHAPE_TEST(glass_and_unknown_textures_keep_their_material),
        SHAPE_TEST(a_baked_material_takes_the_mean_of_the_maps),
        SHAPE_TEST(scattered_parts_keep_their_area),
        SHAPE_TEST(minimal_and_degenerate_meshes_stay_as_they_are),
        SHAPE_TEST(random_triangles_give_a_sound_chain),
        SHAPE_TEST(degenerate_models_give_sound_levels_and_impostors),
        SHAPE_TEST(the_same_triangles_give_the_same_levels),
        SHAPE_TEST(triangles_that_share_no_vertices_are_welded),
        SHAPE_TEST(every_failed_allocation_is_reported_and_leaks_nothing),
        SHAPE_TEST(given_levels_are_measured),
        SHAPE_TEST(lost_area_counts_as_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
