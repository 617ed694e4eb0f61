// Paths as Windows spells them, in a program whose code page is not UTF-8.
#include <stdio.h>
#include <throng/assets.h>
#include <throng/fonts.h>
#include <throng/tiled.h>

#include "assets/path.h"
#include "files.h"

static uint8_t red[] = {255, 0, 0, 255};
static const throng_image dot = {1, 1, red};

static void folders_and_roots(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        // The root, the rest of the folder, and the name.
        {"", "", "a.glb"},
        {"", "a\\b/", "c"},
        {"C:", "", "a.glb"},
        {"c:\\", "a\\", "b"},
        {"\\", "", "a"},
        {"\\\\server\\share\\", "a\\", "b"},
        {"//server/share/", "", "a"},
        {"\\\\?\\C:\\", "a\\", "b"},
        {"\\\\server", "", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char path[64];
        snprintf(path, sizeof path, "%s%s%s", cases[i][0], cases[i][1], cases[i][2]);
        assert_int_equal(trg_root_length(path), strlen(cases[i][0]));
        assert_int_equal(trg_folder_length(path), strlen(cases[i][0]) + strlen(cases[i][1]));
    }
}

static void check_model(const char *path) {
    throng_gltf_info info = {0};
    throng_error error = {0};
    throng_gltf_inspect(path, &info, &error);
    assert_string_equal(error.message, "");
    assert_true(info.triangles == 1 && info.max[0] == 3);
}

static void a_model_finds_its_buffer_from_every_spelling(void **state) {
    (void)state;
    const char *root = scratch_root();
    char path[1024];
    check_model("模型\\मॉडल.gltf");
    check_model("./模型/मॉडल.GLTF");
    const char *const starts[][2] = {{"", root}, {"", root + 2}, {"\\\\?\\", root}};
    for (size_t i = 0; i < 3; i++) {
        snprintf(path, sizeof path, "%s%s\\模型\\मॉडल.gltf", starts[i][0], starts[i][1]);
        check_model(path);
    }
    require(SetCurrentDirectoryW(L"模型"));
    snprintf(path, sizeof path, "%.2sमॉडल.gltf", root);
    check_model(path);
    assert_int_equal(scratch_enter(), 0);
    throng_error error = {0};
    throng_gltf_inspect("caf\xE9.glb", &(throng_gltf_info){0}, &error);
    assert_error(&error, THRONG_ERROR_IO, "not UTF-8");
}

static throng_error read_map_naming(const char *tileset) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":1,\"height\":1,\"tilewidth\":1,"
             "\"tileheight\":1,\"layers\":[],\"tilesets\":[{\"firstgid\":1,\"source\":\"%s\"}]}",
             tileset);
    put_text(L"模型\\地图.tmj", text);
    snprintf(text, sizeof text, "%s\\模型\\地图.tmj", scratch_root());
    throng_error error = {0};
    throng_tiled_free(throng_tiled_read(text, NULL, &error));
    return error;
}

static throng_error read_font_naming(const char *page) {
    char text[1024];
    snprintf(text, sizeof text,
             "common lineHeight=4\npage id=0 file=\"%s\"\n"
             "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n",
             page);
    put_text(L"模型\\字.fnt", text);
    throng_error error = {0};
    throng_font_inspect("模型\\字.fnt", &(throng_font_info){0}, &error);
    return error;
}

static void maps_and_fonts_find_their_parts_on_this_computer(void **state) {
    (void)state;
    assert_ok(throng_image_save("данные\\точка.png", &dot, NULL));
    put_text(L"данные\\набор.tsj",
             "{\"type\":\"tileset\",\"name\":\"a\",\"tilewidth\":1,\"tileheight\":1,"
             "\"image\":\"точка.png\",\"imagewidth\":1,\"imageheight\":1,\"tilecount\":1,\"columns\":1}");
    assert_string_equal(read_map_naming("..\\\\данные\\\\набор.tsj").message, "");
    assert_string_equal(read_font_naming("..\\данные\\точка.png").message, "");
    assert_string_equal(read_font_naming(scratch_path("данные\\точка.png")).message, "");

    // Spelled like a network's path, though it leads to the same file.
    char remote[512];
    snprintf(remote, sizeof remote, "//?/%s/данные/точка.png", scratch_root());
    throng_error error = read_font_naming(remote);
    assert_error(&error, THRONG_ERROR_UNSUPPORTED, "on a network");
    error = read_map_naming(remote);
    assert_error(&error, THRONG_ERROR_UNSUPPORTED, "on a network");
}

static void saving_replaces_whole_or_not_at_all(void **state) {
    (void)state;
    require(CreateDirectoryW(L"绘", NULL));
    put_text(L"绘\\ü.png", "old");
    HANDLE reader = CreateFileW(L"绘\\ü.png", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);
    assert_int_equal(throng_image_save("绘\\ü.png", &dot, NULL), THRONG_ERROR_IO);
    CloseHandle(reader);
    assert_string_equal(file_start(L"绘\\ü.png", NULL), "old");
    assert_ok(throng_image_save("绘\\ü.png", &dot, NULL));
    assert_memory_equal(file_start(L"绘\\ü.png", NULL), "\x89PNG\r\n\x1A\n", 8);
    assert_int_equal(count_files(L"绘\\*"), 1);

    assert_ok(throng_image_save("NUL", &dot, NULL));
    throng_error error = {0};
    throng_image_save("绘", &dot, &error);
    assert_error(&error, THRONG_ERROR_IO, "a folder");
    throng_image_load("NUL", &(throng_image){0}, &error);
    assert_error(&error, THRONG_ERROR_IO, "a device");
}

static void paths_may_pass_260_characters(void **state) {
    (void)state;
    char name[256];
    snprintf(name, sizeof name, "%0250d.png", 0);
    assert_ok(throng_image_save(name, &dot, NULL));
    assert_ok(throng_image_save(name, &dot, NULL));
    throng_image image = {0};
    assert_ok(throng_image_load(name, &image, NULL));
    assert_memory_equal(image.pixels, red, sizeof red);
    throng_image_free(&image);
    wchar_t whole[1024] = L"\\\\?\\";
    const DWORD end = 4 + GetCurrentDirectoryW(MAX_PATH, whole + 4);
    swprintf(whole + end, 300, L"\\%0250d.png", 0);
    assert_true(DeleteFileW(whole));
}

static void a_part_that_was_left_out_is_named(void **state) {
    (void)state;
    throng_error error = {0};
    put_text(L"cut.tmx", "<map");
    assert_null(throng_tiled_read("cut.tmx", NULL, &error));
    assert_non_null(strstr(error.message, WITH_XML ? "bad XML" : "THRONG_WITH_XML off"));
    put_text(L"cut.otf", "OTTO");
    throng_font_inspect("cut.otf", &(throng_font_info){0}, &error);
    assert_non_null(strstr(error.message, WITH_OUTLINES ? "face 0" : "THRONG_WITH_OUTLINES off"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folders_and_roots),
        cmocka_unit_test(a_model_finds_its_buffer_from_every_spelling),
        cmocka_unit_test(maps_and_fonts_find_their_parts_on_this_computer),
        cmocka_unit_test(saving_replaces_whole_or_not_at_all),
        cmocka_unit_test(paths_may_pass_260_characters),
        cmocka_unit_test(a_part_that_was_left_out_is_named),
    };
    return cmocka_run_group_tests(tests, enter_folder, scratch_remove);
}
