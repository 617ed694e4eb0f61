// Containers, URIs, and files as people save them.
#include <locale.h>
#include <throng/fonts.h>

#include "builder.h"

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1.9921875F, 0};
#define CORNERS_BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAA/z8AAAAA"

static trg_bytes file_naming(const char *start, const char *uri) {
    return json_text("%s{'asset':{'version':'2.0'},\r\n'buffers':[{'byteLength':36,'uri':'%s'}],\r\n"
                     "'bufferViews':[{'buffer':0,'byteLength':36.0,'byteStride':null}],"
                     "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}],"
                     "'meshes':[" TRIANGLE_MESH "],'nodes':[{'mesh':0,'translation':[0.5,0,0]}]}\r\n",
                     start, uri);
}

static void check_triangle(trg_bytes file) {
    assert_corners(flatten_file(file)->levels[0].meshes, positions, 3, 0.5F, 0, 0, 1.5F, 0, 0, 0.5F,
                   1.9921875F, 0);
}

static void names_in_every_spelling(void **state) {
    (void)state;
    scratch_add_folder("my parts");
    scratch_write("my parts/树 100%.bin", corners, sizeof corners);
    const char *const spellings[] = {
        "my parts/树 100%.bin",       "my%20parts/%E6%A0%91%20100%25.bin", "my parts\\\\树 100%.bin",
        "my%20parts%5c树%20100%.bin", "./my parts\\/\\u6811 100%.bin",     "my parts/../my parts/树 100%.bin",
    };
    for (size_t i = 0; i < TRG_COUNT(spellings); i++)
        check_triangle(file_naming("", spellings[i]));
}

static void data_uris_in_every_spelling(void **state) {
    (void)state;
    const char *const spellings[] = {
        "data:application/octet-stream;base64," CORNERS_BASE64,
        "data:application/gltf-buffer;base64," CORNERS_BASE64 "AA==",
        "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAA\\r\\nAAAAAAAAAAAA_z8AAAAA",
        "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAA%2Fz8AAAAA",
        "data:,%00%00%00%00%00%00%00%00%00%00%00%00%00%00%80?%00%00%00%00%00%00%00%00%00%00%00%00%00%00%ff?"
        "%00%00%00%00",
    };
    for (size_t i = 0; i < TRG_COUNT(spellings); i++)
        check_triangle(file_naming("\xEF\xBB\xBF", spellings[i]));
}

static void bad_uris_are_named(void **state) {
    (void)state;
    scratch_write("short.bin", corners, 35);
    assert_refused(file_naming("", "short.bin"), THRONG_ERROR_BAD_FILE,
                   "short.bin is truncated: it has 35 of");
    assert_refused(file_naming("", "absent.bin"), THRONG_ERROR_IO, "absent.bin: cannot open");
    assert_refused(file_naming("", "short.bin%00"), THRONG_ERROR_BAD_FILE, "not a file's name");
    assert_refused(file_naming("", "data:;base64,AA*A"), THRONG_ERROR_BAD_FILE, "character 2");
    assert_refused(file_naming("", "C:\\\\art\\\\a.bin"), THRONG_ERROR_UNSUPPORTED, "C:\\art\\a.bin");
    assert_refused(file_naming("", "file:///a.bin"), THRONG_ERROR_UNSUPPORTED, "only paths relative");
    assert_refused(file_naming("", "/tmp/short.bin"), THRONG_ERROR_UNSUPPORTED, "only paths relative");
    const throng_error error = try_file(&(trg_heap){0}, file_naming("", "short.bin"), NULL);
    assert_error(&error, THRONG_ERROR_IO, "no folder was given in which to find short.bin");
}

static void a_bare_name_is_in_the_working_folder(void **state) {
    (void)state;
    scratch_write("corners.bin", corners, sizeof corners);
    const trg_bytes file = file_naming("", "corners.bin");
    scratch_write("%s.gltf", file.data, file.size);
    assert_int_equal(scratch_enter(), 0);
    throng_gltf_info info = {0};
    assert_ok(throng_gltf_inspect("%s.gltf", &info, NULL));
    assert_true(info.triangles == 1 && info.max[0] == 1.5F);
    throng_error error = {0};
    throng_gltf_inspect("%n.gltf", &info, &error);
    assert_error(&error, THRONG_ERROR_IO, "%n.gltf: cannot open");
}

static void numbers_ignore_the_locale(void **state) {
    (void)state;
    const char *point = use_other_decimal_point();
    check_triangle(file_naming("", "data:;base64," CORNERS_BASE64));
    static const char font[] = "common lineHeight=4.5\npage id=0 file=page.png\n"
                               "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n";
    throng_font_info info;
    assert_ok(throng_image_save(scratch_path("page.png"), &(throng_image){1, 1, (uint8_t[4]){0}}, NULL));
    assert_ok(throng_font_inspect(scratch_write("font.fnt", font, strlen(font)), &info, NULL));
    assert_near(info.metrics.line_height, 4.5, 0);
    assert_string_equal(localeconv()->decimal_point, point);
    setlocale(LC_NUMERIC, "C");
}

static void other_files_are_recognised(void **state) {
    (void)state;
    const char *const malformed[][2] = {
        {"", "empty"},
        {"\xFF\xFE{", "UTF-16"},
        {"version https://git-lfs", "Git LFS"},
        {"Kaydara FBX Binary", "not a .gltf or .glb"},
        {"{'name':'caf\xE9'}", "not UTF-8 at line 1"},
        {"{\n\n'asset':,}", "bad JSON at line 3"},
        {"{'type':'map'}", "not a glTF file"},
        {" []", "not a glTF file"},
    };
    for (size_t i = 0; i < TRG_COUNT(malformed); i++)
        assert_refused(json_text("%s", malformed[i][0]), THRONG_ERROR_BAD_FILE, malformed[i][1]);
    assert_refused(json_text("{'asset':{'version':'1.0'}}"), THRONG_ERROR_UNSUPPORTED, "version 1.0");
    assert_refused(json_text("{'asset':{'version':'2.1','minVersion':'2.1'}}"), THRONG_ERROR_UNSUPPORTED,
                   "2.1");
    assert_int_equal(read_file(json_text("{'asset':{'version':'2.1'}}"))->instance_count, 0);
}

static void only_required_extensions_are_refused(void **state) {
    (void)state;
    start_triangle();
    assert_refused(finish_file("'extensionsRequired':['KHR_mesh_quantization','KHR_draco_mesh_compression']"),
                   THRONG_ERROR_UNSUPPORTED, "KHR_draco_mesh_compression");
    const trg_bytes optional =
        finish_file("'extensionsUsed':['KHR_materials_sheen'],'meshes':[" TRIANGLE_MESH "]," ONE_NODE);
    assert_int_equal(read_file(optional)->instance_count, 1);
}

static void binary_files_may_be_unaligned_or_padded(void **state) {
    (void)state;
    start_triangle();
    const trg_bytes file = finish_file("'meshes':[" TRIANGLE_MESH "]," ONE_NODE);
    uint8_t shifted[1024] = {0};
    memcpy(shifted + 1, file.data, file.size);
    assert_true(flatten_file((trg_bytes){shifted + 1, file.size + 5})->max[1] == 1);
    shifted[5] = 1;
    assert_refused(((trg_bytes){shifted + 1, file.size}), THRONG_ERROR_UNSUPPORTED, "version 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_every_spelling),
        cmocka_unit_test(data_uris_in_every_spelling),
        cmocka_unit_test(bad_uris_are_named),
        cmocka_unit_test(a_bare_name_is_in_the_working_folder),
        cmocka_unit_test(numbers_ignore_the_locale),
        cmocka_unit_test(other_files_are_recognised),
        cmocka_unit_test(only_required_extensions_are_refused),
        cmocka_unit_test(binary_files_may_be_unaligned_or_padded),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
