// From a file to the picture.
#include "builder.h"
#include "support/gpu.h"

enum {
    SIZE = 32, // pixels, showing x and y from -2 to 2
};

typedef struct stage {
    throng_context *context;
    throng_scene *scene;
    throng_target target;
} stage;

static stage open_stage(throng_context *context) {
    const stage opened = {context, throng_scene_create(context, NULL), test_target(context, SIZE, SIZE)};
    require(opened.scene);
    return opened;
}

static throng_color *draw(const stage *on) {
    const throng_camera camera =
        throng_camera_look(&(throng_look){.eye = {0, 0, 5}, .aspect = 1, .ortho_height = 4, .far_plane = 10});
    assert_ok(throng_clear(on->context, (throng_color){0, 0, 0, 255}));
    assert_ok(throng_scene_draw(on->scene, &camera));
    return test_read(on->context, on->target);
}

static throng_color at(const throng_color *pixels, float x, float y) {
    return pixels[(int)((2 - y) * SIZE / 4) * SIZE + (int)((x + 2) * SIZE / 4)];
}

// Unit squares of one image: red, green, then below them blue and a clear yellow. At (-2, 0), opaque; at (2,
// 0) and mirrored; at (-2, -2), masked; and at (1, -2), with its UVs moved by half.
static trg_bytes squares(void) {
    start_file();
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    ADD_FLOATS("VEC2", 0, 1, 1, 1, 0, 0, 1, 0);
    const int png = add_png(
        &(throng_image){2, 2, (uint8_t[]){128, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 0}});
#define UNLIT "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{'baseColorTexture':{'index':0"
#define SQUARE "{'primitives':[{'mode':5,'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':"
    return finish_file(
        "'images':[{'bufferView':%d}],'samplers':[{'magFilter':9728}],'textures':[{'source':0,'sampler':0}],"
        "'materials':[{" UNLIT "}}},{'alphaMode':'MASK'," UNLIT "}}},"
        "{" UNLIT ",'extensions':{'KHR_texture_transform':{'offset':[0.5,0]}}}}}],"
        "'meshes':[" SQUARE "0}]}," SQUARE "1}]}," SQUARE "2}]}],"
        "'nodes':[{'mesh':0,'translation':[-2,0,0]},{'mesh':0,'translation':[2,0,0],'scale':[-1,1,1]},"
        "{'mesh':1,'translation':[-2,-2,0]},{'mesh':2,'translation':[1,-2,0]}]",
        png);
}

static void check_squares(const stage *on) {
    throng_color *pixels = draw(on);
    assert_color(at(pixels, -1.75F, 0.75F), 128, 0, 0, 255, 1);
    assert_color(at(pixels, -1.25F, 0.75F), 0, 255, 0, 255, 1);
    assert_color(at(pixels, -1.25F, 0.25F), 255, 255, 0, 255, 1);
    assert_color(at(pixels, 1.75F, 0.75F), 128, 0, 0, 255, 1);
    assert_color(at(pixels, 1.25F, 0.75F), 0, 255, 0, 255, 1);
    assert_color(at(pixels, -1.75F, -1.75F), 0, 0, 255, 255, 1);
    assert_color(at(pixels, -1.25F, -1.75F), 0, 0, 0, 255, 0);
    assert_color(at(pixels, 1.25F, -1.25F), 0, 255, 0, 255, 1);
    assert_color(at(pixels, 0, 0), 0, 0, 0, 255, 0);
    free(pixels);
}

static void a_scene_shows_the_file(void **state) {
    (void)state;
    const stage on = open_stage(test_context());
    const trg_bytes file = squares();
    assert_ok(throng_scene_load(on.scene, scratch_write("squares.glb", file.data, file.size), NULL));
    assert_int_equal(throng_scene_count(on.scene), 4);
    check_squares(&on);
    test_context_destroy(on.context);
}

static void one_model_shows_the_same(void **state) {
    (void)state;
    const stage on = open_stage(test_context());
    const trg_bytes file = squares();
    const throng_model model = throng_model_load_memory(on.context, file.data, file.size, NULL);
    throng_model_info info = {0};
    assert_ok(throng_model_get_info(on.context, model, &info));
    assert_true(info.levels[0].triangles == 8 && info.min[0] == -2 && info.max[1] == 1);
    assert_true(throng_scene_add(on.scene, model, NULL).id);
    check_squares(&on);
    test_context_destroy(on.context);
}

// On the left, a normal map leans the normal right and up; on the right, the vertices do. Below are both
// again, mirrored.
static void a_normal_map_lights_like_the_normals_it_holds(void **state) {
    (void)state;
    start_triangle();
    ADD_FLOATS("VEC2", 0, 1, 1, 1, 0, 0);
    ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS("VEC3", 0.6F, 0.48F, 0.64F, 0.6F, 0.48F, 0.64F, 0.6F, 0.48F, 0.64F);
    const int png = add_png(&(throng_image){1, 1, (uint8_t[]){204, 189, 209, 255}});
#define GREY "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[0.4,0.4,0.4,1]}"
    const trg_bytes file = finish_file(
        "'images':[{'bufferView':%d}],'textures':[{'source':0}],"
        "'materials':[{'normalTexture':{'index':0}," GREY "},{" GREY "}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,'NORMAL':2}}]},"
        "{'primitives':[{'material':1,'attributes':{'POSITION':0,'NORMAL':3}}]}],"
        "'nodes':[{'mesh':0,'translation':[-1,0,0]},{'mesh':1},"
        "{'mesh':0,'translation':[0,-1,0],'scale':[-1,1,1]},{'mesh':1,'translation':[1,-1,0],'scale':[-1,1,1]"
        "}]",
        png);
    stage on = open_stage(test_context());
    for (int as_model = 0; as_model < 2; as_model++, on = open_stage(on.context)) {
        if (as_model)
            throng_scene_add(on.scene, throng_model_load_memory(on.context, file.data, file.size, NULL),
                             NULL);
        else
            assert_ok(throng_scene_load_memory(on.scene, file.data, file.size, NULL));
        assert_ok(throng_scene_set_light(on.scene, &(throng_light){.to_sun = {1, 1, 1}, .sun = {1, 1, 1}}));
        throng_color *pixels = draw(&on);
        const uint8_t plain = at(pixels, 0.3F, 0.3F).r, mirrored = at(pixels, 0.7F, -0.7F).r;
        assert_true(mirrored > 20 && plain > mirrored + 40);
        assert_near(at(pixels, -0.7F, 0.3F).r, plain, 2);
        assert_near(at(pixels, -0.3F, -0.7F).r, mirrored, 2);
        free(pixels);
    }
    test_context_destroy(on.context);
}

static void levels_are_generated_unless_declined(void **state) {
    (void)state;
    const char *path = test_corpus("gltf/kenney-city/building-garage.glb");
    throng_context *context = test_context();
    throng_model_info info = {0};
    assert_ok(throng_model_get_info(context, throng_model_load(context, path, NULL), &info));
    assert_true(info.level_count > 2 && info.levels[info.level_count - 1].triangles <= 12);
    const throng_model plain = throng_model_load(context, path, &(throng_load_options){.no_levels = true});
    assert_ok(throng_model_get_info(context, plain, &info));
    assert_int_equal(info.level_count, 1);
    test_context_destroy(context);
}

static void levels_are_generated_for_the_callers_arrays(void **state) {
    (void)state;
    float ribbon[200][6][3] = {0};
    for (int i = 0; i < 200 * 6; i++) {
        const int column = i / 6 + (int[]){0, 1, 1, 0, 1, 0}[i % 6];
        ribbon[i / 6][i % 6][0] = (float)column;
        ribbon[i / 6][i % 6][1] = (float[]){0, 0, 50, 0, 50, 50}[i % 6];
    }
    const throng_mesh mesh = {.vertex_count = 200 * 6, .positions.data = ribbon};
    const throng_level levels[2] = {{.meshes = &mesh, .mesh_count = 1}};
    throng_model_desc desc = {.levels = levels, .level_count = 1};
    throng_context *context = test_context();
    throng_model_info info = {0};
    assert_ok(throng_model_get_info(context, throng_model_generate(context, &desc), &info));
    assert_true(info.levels[0].triangles == 400 && info.levels[info.level_count - 1].triangles <= 12);
    desc.level_count = 2;
    assert_false(throng_model_generate(context, &desc).id);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "the model has 2");
    ribbon[3][0][0] = NAN;
    desc.level_count = 1;
    assert_false(throng_model_generate(context, &desc).id);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "vertex 18");
    test_context_destroy(context);
}

// The triangles drawn from far away, of a file with this many models of a flat strip of 20 triangles. The
// first of them stands 128 times.
static uint64_t far_triangles(const stage *on, int models) {
    float strip[22][3] = {0};
    for (int i = 0; i < 22; i++) {
        strip[i][0] = 1e-4F * (float)(i - i % 2);
        strip[i][1] = 1e-3F * (float)(i % 2);
    }
    start_file();
    add_packed(F32, "VEC3", strip, sizeof strip, "");
    add_accessor("'componentType':5126,'type':'VEC3','count':128");
    const char *mesh = "{'primitives':[{'mode':5,'attributes':{'POSITION':0}}]}";
    char *meshes = repeat(",{'primitives':[{'mode':5,'attributes':{'POSITION':0}}]}", models - 1);
    char *nodes = repeat(",{'mesh':%d}", models - 1);
    const trg_bytes file = finish_file("'meshes':[%s%s],'nodes':[{'mesh':0,'extensions':{"
                                       "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':1}}}}%s]",
                                       mesh, meshes, nodes);
    free(meshes);
    free(nodes);
    assert_ok(throng_scene_load_memory(on->scene, file.data, file.size, NULL));
    free(draw(on));
    return throng_frame_stats(on->context).triangles;
}

static void parts_with_few_triangles_in_all_get_no_levels(void **state) {
    (void)state;
    stage on = open_stage(test_context());
    assert_in_range(far_triangles(&on, 3), 2 * 20 + 128, 2 * 20 + 128 * 6);
    on = open_stage(on.context);
    assert_in_range(far_triangles(&on, 257), 256 * 20 + 128, 256 * 20 + 128 * 6);
    test_context_destroy(on.context);
}

static void count_error(void *count, const throng_error *error) {
    (void)error;
    ++*(int *)count;
}

static void failures_are_reported_once_and_name_the_file(void **state) {
    (void)state;
    int heard = 0;
    throng_context *context =
        throng_context_create(&(throng_context_desc){.on_error = count_error, .user = &heard}, NULL);
    require(context);
    const stage on = open_stage(context);
    const throng_error *error = throng_last_error(context);
    trg_bytes file = squares();
    const char *path = scratch_write("cut.glb", file.data, file.size - 1);
    assert_int_equal(throng_scene_load(on.scene, path, NULL), THRONG_ERROR_BAD_FILE);
    assert_error(error, THRONG_ERROR_BAD_FILE, "cut.glb: the file is truncated");
    assert_false(throng_model_load(context, NULL, NULL).id);
    assert_error(error, THRONG_ERROR_ARGUMENT, "NULL");
    start_triangle();
    file = finish_file("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0}]}]," ONE_NODE);
    throng_scene_load_memory(on.scene, file.data, file.size, NULL);
    assert_error(error, THRONG_ERROR_UNSUPPORTED, "only points or lines");
    file = finish_file("'nodes':[{}]");
    assert_ok(throng_scene_load_memory(on.scene, file.data, file.size, NULL));
    assert_false(throng_model_load_memory(context, file.data, file.size, NULL).id);
    assert_error(error, THRONG_ERROR_BAD_FILE, "no triangles");
    assert_true(heard == 4 && throng_scene_count(on.scene) == 0);
    throng_context_destroy(context);
}

// Models hold their textures, so a model that is left behind shows here too.
static uint64_t texture_bytes_with_a_new_scene(stage *on) {
    throng_scene_destroy(on->scene);
    assert_ok(throng_finish(on->context));
    on->scene = throng_scene_create(on->context, NULL);
    return throng_memory_usage(on->context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TEXTURES];
}

static uint64_t texture_bytes_of_materials(const char *first, const char *second) {
    static uint8_t pixels[256 * 256 * 4];
    start_triangle();
    const int png = add_png(&(throng_image){256, 256, pixels});
    const trg_bytes file = finish_file(
        "'images':[{'bufferView':%d}],'textures':[{'source':0}],"
        "'materials':[{'alphaMode':'%s'," UNLIT "}}},{'alphaMode':'%s'," UNLIT
        "}}}],'meshes':[{'primitives':["
        "{'material':0,'attributes':{'POSITION':0}},{'material':1,'attributes':{'POSITION':0}}]}]," ONE_NODE,
        png, first, second);
    throng_context *context = test_context();
    assert_true(
        throng_model_load_memory(context, file.data, file.size, &(throng_load_options){.no_levels = true})
            .id);
    const uint64_t bytes = throng_memory_usage(context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TEXTURES];
    test_context_destroy(context);
    return bytes;
}

// Masks take fewer mipmaps, whichever material comes first.
static void masked_and_blended_materials_keep_their_own_mipmaps(void **state) {
    (void)state;
    assert_true(texture_bytes_of_materials("MASK", "BLEND") >=
                texture_bytes_of_materials("MASK", "MASK") + (uint64_t)256 * 256 * 4);
}

static void a_scene_load_adds_all_or_nothing(void **state) {
    (void)state;
    const trg_bytes file = squares();
    const throng_load_options options = {.no_levels = true};
    test_allocator counter = {0};
    stage on =
        open_stage(test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&counter)}));
    assert_ok(throng_scene_load_memory(on.scene, file.data, file.size, &options));
    const uint64_t loaded_bytes =
        throng_memory_usage(on.context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TEXTURES];
    const uint64_t fixed_bytes = texture_bytes_with_a_new_scene(&on);
    assert_true(fixed_bytes < loaded_bytes);
    size_t failures = 0;
    for (;; failures++) {
        counter.fail_at = counter.calls + failures + 1;
        const throng_result result = throng_scene_load_memory(on.scene, file.data, file.size, &options);
        counter.fail_at = 0;
        if (result == THRONG_OK)
            break;
        assert_int_equal(result, THRONG_ERROR_OUT_OF_MEMORY);
        assert_int_equal(throng_scene_count(on.scene), 0);
        assert_int_equal(texture_bytes_with_a_new_scene(&on), fixed_bytes);
    }
    assert_true(failures > 50);
    check_squares(&on);
    test_context_destroy(on.context);
    assert_int_equal(counter.live_bytes, 0);
}

static void images_without_pixels_or_a_texture_are_refused(void **state) {
    (void)state;
    throng_context *context = throng_context_create(NULL, NULL);
    require(context);
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const throng_mesh mesh = {.vertex_count = 3, .positions = {corners}};
    const throng_level level = {.meshes = &mesh, .mesh_count = 1};
    const throng_material material = throng_material_default();
    const throng_model_desc desc = {
        .levels = &level, .level_count = 1, .materials = &material, .material_count = 1};
    throng_image image = {1, 1, NULL};
    const throng_material_images images = {{&image}};
    assert_int_equal(throng_model_generate_textured(context, &desc, &images).id, 0);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "has no pixels");
    image.pixels = (uint8_t[4]){0};
    assert_int_equal(throng_model_generate_textured(context, &desc, &images).id, 0);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "but no texture");
    throng_context_destroy(context);
}

static void animations_come_with_a_model_unless_declined(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_load_options still = {.no_animation = true};
    const trg_bytes file = build_animated_file();
    throng_model_info with, without;
    assert_ok(
        throng_model_get_info(context, throng_model_load_memory(context, file.data, file.size, NULL), &with));
    assert_ok(throng_model_get_info(context, throng_model_load_memory(context, file.data, file.size, &still),
                                    &without));
    assert_int_equal(with.clip_count, 2);
    assert_int_equal(without.clip_count + without.joint_count, 0);
    for (int axis = 0; axis < 3; axis++)
        assert_near(with.max[axis], without.max[axis], 1e-4);

    start_triangle();
    const trg_bytes damaged = finish_file("'meshes':[" TRIANGLE_MESH "]," ONE_NODE ",'animations':[7]");
    assert_true(throng_model_load_memory(context, damaged.data, damaged.size, &still).id != 0);
    assert_ok(throng_scene_load_memory(throng_scene_create(context, NULL), damaged.data, damaged.size, NULL));
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_shows_the_file),
        cmocka_unit_test(one_model_shows_the_same),
        cmocka_unit_test(a_normal_map_lights_like_the_normals_it_holds),
        cmocka_unit_test(levels_are_generated_unless_declined),
        cmocka_unit_test(animations_come_with_a_model_unless_declined),
        cmocka_unit_test(levels_are_generated_for_the_callers_arrays),
        cmocka_unit_test(parts_with_few_triangles_in_all_get_no_levels),
        cmocka_unit_test(failures_are_reported_once_and_name_the_file),
        cmocka_unit_test(masked_and_blended_materials_keep_their_own_mipmaps),
        cmocka_unit_test(a_scene_load_adds_all_or_nothing),
        cmocka_unit_test(images_without_pixels_or_a_texture_are_refused),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
