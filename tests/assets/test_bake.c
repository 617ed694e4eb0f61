// The .glb file that baking writes.
#include <stdio.h>

#include "assets/bake/bake.h"
#include "baking.h"

static json_t *item(const json_t *root, const char *list, size_t index) {
    return json_array_get(json_object_get(root, list), index);
}

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const uint8_t *view_data(baked_file file, const json_t *root, size_t view) {
    return file.data + 28 + trg_little_endian(file.data + 12) +
           whole(item(root, "bufferViews", view), "byteOffset");
}

static void assert_bakes_to_itself(baked_file file) {
    const baked_file again = bake(bytes_of(file));
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    free(again.data);
}

static void all_that_the_input_had_is_kept(void **state) {
    (void)state;
    start_triangle();
    ADD_FLOATS("SCALAR", 0, 1, 2);
    const trg_bytes file =
        finish_file("'meshes':[" TRIANGLE_MESH "]," ONE_NODE ",'skins':[{'joints':[0]}],"
                    "'animations':[{'name':'\xE6\xA8\xB9 \\'%%s','samplers':[{'input':1,'output':0}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}],"
                    "'extras':{'id':9007199254740993,'tenth':0.1,'one':1.0,'none':null},'cameras':[{'type':'"
                    "perspective'}]");
    const baked_file baked = bake(file);
    json_t *before = json_of(file), *after = json_of(bytes_of(baked)), *value;
    const char *key;
    json_object_foreach(before, key, value) {
        assert_true(strncmp(key, "buffer", 6) == 0 || json_equal(value, json_object_get(after, key)));
    }
    assert_memory_equal(view_data(baked, after, 1), ((float[]){0, 1, 2}), 12);
    assert_string_equal(json_string_value(item(after, "extensionsUsed", 0)), "THRONG_baked");
    assert_null(json_object_get(after, "extensionsRequired"));
    assert_int_equal(trg_little_endian(baked.data + 8), baked.size);
    assert_bakes_to_itself(baked);
    json_decref(before);
    json_decref(after);
    free(baked.data);
}

static trg_bytes scattered_file(void) {
    static const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10};
    scratch_write("odd.bin", "abcde", 5);
    scratch_write("my points.bin", (float[]){7, 0, 0, 0, 1, 0, 0, 0, 1, 0}, 40);
    scratch_write("dot.tga", tga, sizeof tga);
    return json_text(
        "\xEF\xBB\xBF{'asset':{'version':'2.0'},\r\n'buffers':[{'uri':'odd.bin','byteLength':5},"
        "{'uri':'my%%20points.bin','byteLength':40,'extras':7},{'uri':'data:;base64,eHl6','byteLength':3}],"
        "'bufferViews':[{'buffer':1,'byteOffset':4,'byteLength':36},{'buffer':0,'byteLength':5},"
        "{'buffer':2,'byteLength':3}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}],"
        "'images':[{'uri':'dot.tga','name':'dot'},{'uri':'dot.tga'}],'textures':[{'source':1}],"
        "'materials':[{'emissiveTexture':{'index':0}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}]," ONE_NODE "}");
}

static void buffers_and_images_move_in(void **state) {
    (void)state;
    const baked_file baked = bake(scattered_file());
    json_t *root = json_of(bytes_of(baked));
    assert_memory_equal(view_data(baked, root, 1), "abcde", 5);
    assert_memory_equal(view_data(baked, root, 2), "xyz", 3);
    assert_int_equal(whole(item(root, "bufferViews", 0), "byteOffset") % 4, 0);
    assert_int_equal(whole(item(root, "buffers", 1), "extras"), 7);
    assert_int_equal(whole(item(root, "images", 0), "bufferView"),
                     whole(item(root, "images", 1), "bufferView"));
    assert_string_equal(json_string_value(json_object_get(item(root, "images", 0), "name")), "dot");
    assert_string_equal(json_string_value(json_object_get(item(root, "images", 0), "mimeType")), "image/png");

    const throng_error error = try_file(&(trg_heap){0}, bytes_of(baked), NULL);
    assert_error(&error, THRONG_OK, "");
    assert_memory_equal(read_file(bytes_of(baked))->images[1].pixels, ((uint8_t[]){10, 20, 30, 255}), 4);
    assert_corners(flatten_file(bytes_of(baked))->levels[0].meshes, positions, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_int_equal(load(bytes_of(baked)).state, THRONG_BAKE_CURRENT);
    assert_bakes_to_itself(baked);
    json_decref(root);
    free(baked.data);
}

static void old_data_is_cut_from_between_other_views(void **state) {
    (void)state;
    start_file();
    add_view("THRONGbk of a later version.", 28, "");
    ADD_FLOATS("VEC3", 0, 0, 0, 2, 0, 0, 0, 2, 0);
    const baked_file baked = bake(finish_file("'meshes':[" TRIANGLE_MESH "]," ONE_NODE
                                              ",'extensions':{'THRONG_baked':{'version':7,'bufferView':0}}"));
    json_t *root = json_of(bytes_of(baked));
    assert_int_equal(json_array_size(json_object_get(root, "bufferViews")), 2);
    assert_int_equal(whole(item(root, "bufferViews", 0), "byteOffset"), 36);
    assert_corners(flatten_file(bytes_of(baked))->levels[0].meshes, positions, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0);
    assert_int_equal(load(bytes_of(baked)).state, THRONG_BAKE_CURRENT);
    json_decref(root);
    free(baked.data);
}

static void gltfpack_reads_it_and_its_compressed_files_bake(void **state) {
    (void)state;
    const baked_file baked = bake(build_sheet());
    const char *path = scratch_write("sheet.glb", baked.data, baked.size);
    free(baked.data);
    const char *packed = scratch_path("packed.gltf"), *again = scratch_path("again.glb");
    assert_int_equal(run_program((const char *[]){"gltfpack", "-c", "-i", path, "-o", packed, NULL}), 0);
    assert_ok(throng_model_bake(packed, again, NULL));
    throng_gltf_info info;
    assert_ok(throng_gltf_inspect(again, &info, NULL));
    require(info.triangles == 288 && info.images == 1 && info.baked == THRONG_BAKE_CURRENT);
}

static void a_failure_names_its_file_and_leaves_the_output_alone(void **state) {
    (void)state;
    const trg_bytes file = scattered_file();
    const char *path = scratch_write("in.gltf", file.data, file.size);
    throng_error error;
    throng_model_bake(path, scratch_path("absent/out.glb"), &error);
    assert_error(&error, THRONG_ERROR_IO, "out.glb: cannot create");
    assert_int_equal(scratch_enter(), 0);
    assert_int_equal(remove("dot.tga"), 0);
    throng_model_bake(scratch_path("in.gltf"), scratch_write("out.glb", "old", 3), &error);
    assert_error(&error, THRONG_ERROR_IO, "in.gltf: images[0]");
    size_t size;
    uint8_t *left = read_whole(scratch_path("out.glb"), &size);
    assert_string_equal((char *)left, "old");
    free(left);
    assert_int_equal(throng_model_bake(NULL, "a.glb", NULL), THRONG_ERROR_ARGUMENT);
}

static throng_result try_baking(trg_heap *heap, trg_bytes file) {
    trg_writer out = {.heap = heap};
    throng_error error = {0};
    const throng_result result = trg_bake_file(NULL, file, scratch_path(""), &out, &error);
    assert_int_equal(result, error.code);
    trg_free(heap, out.data);
    assert_int_equal(heap->bytes, 0);
    return result;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    const trg_bytes file = scattered_file();
    for (size_t call = 1;; call += 1 + call / 64) {
        test_allocator allocator = {.fail_at = call};
        const throng_result result = try_baking(&(trg_heap){test_allocator_hooks(&allocator)}, file);
        if (allocator.calls < call)
            break;
        assert_int_equal(result, THRONG_ERROR_OUT_OF_MEMORY);
    }
}

static void mutated_json_bakes_or_is_refused(void **state) {
    (void)state;
    const trg_bytes file = scattered_file();
    uint8_t *copy = malloc(file.size);
    require(copy);
    uint32_t refused = 0;
    for (size_t at = 0; at < file.size; at++) {
        memcpy(copy, file.data, file.size);
        // One letter of each word, and each digit.
        if (copy[at] >= '0' && copy[at] <= '9')
            copy[at] = copy[at] == '9' ? '1' : '9';
        else if (at > 0 && copy[at - 1] == '"' && copy[at] >= 'a')
            copy[at] = 'X';
        else
            continue;
        refused += try_baking(&(trg_heap){0}, (trg_bytes){copy, file.size}) != THRONG_OK;
    }
    assert_true(refused > 30);
    free(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_the_input_had_is_kept),
        cmocka_unit_test(buffers_and_images_move_in),
        cmocka_unit_test(old_data_is_cut_from_between_other_views),
        cmocka_unit_test(gltfpack_reads_it_and_its_compressed_files_bake),
        cmocka_unit_test(a_failure_names_its_file_and_leaves_the_output_alone),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(mutated_json_bakes_or_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
