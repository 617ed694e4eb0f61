// Every reader gets its files through the caller's callbacks, and no other way.
#include <stdio.h>
#include <throng/fonts.h>

#include "maps.h"
#include "support/gpu.h"

#define FILE_OF(path, literal)                                                                               \
    { path, literal, sizeof(literal) - 1 }
#define FONT_NAMING(page)                                                                                    \
    "common lineHeight=4\npage id=0 file=" page "\n"                                                         \
    "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n"
#define MODEL_NAMING(buffer, image)                                                                          \
    "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":9,\"uri\":\"" buffer "\"}],"              \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"images\":[{\"uri\":\"" image "\"}],"                \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"type\":\"VEC3\",\"count\":3},"                \
    "{\"bufferView\":0,\"componentType\":5121,\"type\":\"VEC2\",\"count\":3}],"                              \
    "\"textures\":[{\"source\":0}],\"materials\":[{\"emissiveTexture\":{\"index\":0}}],\"meshes\":"          \
    "[{\"primitives\":[{\"material\":0,\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1}}]}],"                \
    "\"nodes\":[{\"mesh\":0}]}"
#define MAP_NAMING(tileset) MAP_2X2 "<tileset firstgid='1' source='" tileset "'/></map>"
#define PIXEL "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x28\x30\x20\x10\xFF"
#define TRIANGLE "\0\0\0\7\0\0\0\5\0"
#define TILESET "<tileset tilewidth='1' tileheight='1'><image source='..\\pixel.tga'/></tileset>"

typedef struct entry {
    const char *path, *data;
    size_t size;
    uint64_t claimed_size; // in place of `size`, if not 0
} entry;

// The header of 16384 x 16384 pixels, and then nothing that can be decoded.
static const char large_jpeg[40000] = "\xFF\xD8\xFF\xC0\0\x0B\x08\x40\0\x40\0\1\1\x11";

static const char wide_png[1024] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\0\x20\0";
static const char huge_font[4096] = "info";
static const char many_triangles[] =
    "glTF\2\0\0\0\0\0\0\x40\x99\0\0\0JSON{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
    "\"accessors\":[{\"type\":\"VEC3\",\"count\":3e8}],\"meshes\":[{\"primitives\":[{\"attributes\":{"
    "\"POSITION\":0}}]}]}        ";

static const entry archive[] = {
    FILE_OF("in/pixel.tga", PIXEL),
    FILE_OF("in/a b.bin", TRIANGLE),
    FILE_OF("in/sub/model.gltf", MODEL_NAMING("../a%20b.bin", "./../pixel.tga")),
    FILE_OF("in/sub/font.fnt", FONT_NAMING("..\\pixel.tga")),
    FILE_OF("in/sub/set.tsx", TILESET),
    FILE_OF("in/sub/thing.tx", "<template><object/></template>"),
    FILE_OF("in/map.tmx", MAP_2X2 "<tileset firstgid='1' source='sub//set.tsx'/><objectgroup>"
                                  "<object template='sub/thing.tx'/></objectgroup></map>"),
    FILE_OF("in/buffer-out.gltf", MODEL_NAMING("sub/%2e%2e/../out.bin", "pixel.tga")),
    FILE_OF("in/image-out.gltf", MODEL_NAMING("a b.bin", "../pixel.tga")),
    FILE_OF("in/page-out.fnt", FONT_NAMING("../pixel.tga")),
    FILE_OF("in/set-out.tmx", MAP_NAMING("../out.tsx")),
    FILE_OF("in/image-out.tmx", MAP_NAMING("set.tsx")),
    FILE_OF("in/set.tsx", TILESET),
    FILE_OF("in/template-out.tmx", MAP_2X2 "<objectgroup><object template='../out.tx'/></objectgroup></map>"),
    FILE_OF("out.bin", TRIANGLE),
    FILE_OF("pixel.tga", PIXEL),
    FILE_OF("out.tsx", "<tileset/>"),
    FILE_OF("out.tx", "<template><object/></template>"),
    FILE_OF("url.gltf", MODEL_NAMING("file:///out.bin", "pixel.tga")),
    FILE_OF("url.fnt", FONT_NAMING("file:///pixel.tga")),
    FILE_OF("url.tmx", MAP_NAMING("file:///out.tsx")),
    FILE_OF("entity.fnt", "<!DOCTYPE font [<!ENTITY % e SYSTEM 'out.tsx'>%e;]><font/>"),
    FILE_OF("self.tmx", MAP_NAMING("self.tmx")),
    FILE_OF("self.fnt", FONT_NAMING("self.fnt")),
    FILE_OF("self-template.tmx",
            MAP_2X2 "<objectgroup><object template='self-template.tmx'/></objectgroup></map>"),
    FILE_OF("loop.tmx", MAP_2X2 "<objectgroup><object template='loop.tx'/></objectgroup></map>"),
    FILE_OF("loop.tx", "<template><object template='loop.tx'/></template>"),
    FILE_OF("loop-set.tmx", MAP_NAMING("loop.tsx")),
    FILE_OF("loop.tsx", "<tileset source='loop.tsx'/>"),
    FILE_OF("many.tmx", MAP_2X2
            "<tileset firstgid='1' source='large.tsx'/><tileset firstgid='2' source='large.tsx'/></map>"),
    FILE_OF("pages.fnt", FONT_NAMING("large.jpg") "page id=1 file=large.jpg"),
    {"large.jpg", large_jpeg, sizeof large_jpeg},
    {"large.tsx", "<", 1, 224 << 20},
    {"huge.fnt", huge_font, sizeof huge_font, 33 << 20},
    {"wide.png", wide_png, sizeof wide_png, 1 << 30},
    {"wide.gltf", MODEL_NAMING("large.bin", "wide.png"), sizeof MODEL_NAMING("large.bin", "wide.png") - 1},
    {"large.bin", "", 0, 1 << 30},
    {"many.glb", many_triangles, sizeof many_triangles - 1, 1 << 30},
    {"huge.tmx", "<", 1, 300 << 20},
    {"huge.gltf", "{                   ", 20, 600 << 20},
    {"huge.glb", "glTF\2\0\0\0\0\0\0\x30\0\0\0\x28JSON", 20, 768 << 20},
    {"huge.png", "", 0, (uint64_t)1 << 40},
};

static char opened[512]; // each file that was read from, in the order of their first reads

static const entry *find(const char *path) {
    for (size_t i = 0; i < TRG_COUNT(archive); i++)
        if (strcmp(archive[i].path, path) == 0)
            return &archive[i];
    return NULL;
}

static bool measure(void *user, const char *path, uint64_t *size) {
    assert_ptr_equal(user, opened);
    const entry *file = find(path);
    if (file)
        *size = file->claimed_size ? file->claimed_size : file->size;
    return file != NULL;
}

static bool copy(void *user, const char *path, void *data, size_t size) {
    const entry *file = find(path);
    require(file && size <= file->size);
    memcpy(data, file->data, size);
    if (!strstr(user, path))
        snprintf((char *)user + strlen(user), sizeof opened - strlen(user), "%s;", path);
    return true;
}

static bool is_inside(void *user, const char *path) {
    (void)user;
    return strncmp(path, "in/", 3) == 0;
}

static const throng_files packed = {.measure = measure, .read = copy, .user = opened};

static void assert_opened(const char *expected) {
    assert_string_equal(opened, expected);
    opened[0] = '\0';
}

// By the name's ending.
static throng_error load(throng_context *context, const throng_files *files, const char *path) {
    throng_error error = {0};
    opened[0] = '\0';
    if (strstr(path, ".gl")) {
        throng_gltf_inspect_from(files, path, &(throng_gltf_info){0}, &error);
    } else if (strstr(path, ".fnt")) {
        throng_font_inspect_from(files, path, &(throng_font_info){0}, &error);
    } else if (strstr(path, ".tmx")) {
        const throng_tiled *map = throng_tiled_read_from(files, path, NULL, &error);
        if (map && context && !throng_tiled_build(context, map))
            error = *throng_last_error(context);
        throng_tiled_free(map);
    } else {
        throng_image image = {0};
        throng_image_load_from(files, path, &image, &error);
        throng_image_free(&image);
    }
    return error;
}

static void expect(const throng_files *files, const char *path, throng_result code, const char *words) {
    const throng_error error = load(NULL, files, path);
    assert_error(&error, code, words);
}

static void an_archive_serves_the_readers(void **state) {
    (void)state;
    throng_image image;
    assert_ok(throng_image_load_from(&packed, "./in/pixel.tga", &image, NULL));
    assert_memory_equal(image.pixels, "\x10\x20\x30\xFF", 4);
    throng_image_free(&image);
    assert_opened("in/pixel.tga;");

    throng_gltf_info info;
    assert_ok(throng_gltf_inspect_from(&packed, "in/sub/model.gltf", &info, NULL));
    assert_memory_equal(info.max, ((float[]){7, 5, 0}), sizeof info.max);
    assert_opened("in/sub/model.gltf;in/pixel.tga;in/a b.bin;");
    assert_ok(throng_model_bake_from(&packed, "in/sub/model.gltf", "baked.glb", NULL));
    assert_opened("in/sub/model.gltf;in/pixel.tga;in/a b.bin;");

    expect(&packed, "baked.glb", THRONG_ERROR_IO, "baked.glb: cannot open the file: it is not among");
    expect(&(throng_files){.read = copy}, "pixel.tga", THRONG_ERROR_ARGUMENT, "both measure and read");
}

static void an_archive_serves_the_loaders(void **state) {
    (void)state;
    throng_context *context = test_context();
    opened[0] = '\0';
    assert_true(throng_model_load(context, "in/sub/model.gltf",
                                  &(throng_load_options){.no_levels = true, .files = &packed})
                    .id);
    assert_opened("in/sub/model.gltf;in/pixel.tga;in/a b.bin;");
    assert_true(throng_font_load(context, "in/sub/font.fnt", &(throng_font_options){.files = &packed}).id);
    assert_opened("in/sub/font.fnt;in/pixel.tga;");
    assert_ok(load(context, &packed, "in/map.tmx").code);
    assert_opened("in/map.tmx;in/sub/set.tsx;in/sub/thing.tx;in/pixel.tga;");
    const throng_error error =
        load(context, &(throng_files){is_inside, measure, copy, opened}, "in/image-out.tmx");
    assert_error(&error, THRONG_ERROR_IO, "pixel.tga: cannot open the file: the program does not allow it");
    assert_opened("in/image-out.tmx;in/set.tsx;");
    test_context_destroy(context);
}

static void nothing_outside_is_opened(void **state) {
    (void)state;
    scratch_add_folder("in");
    scratch_add_folder("in/sub");
    for (const entry *file = archive; !file->claimed_size; file++)
        scratch_write(file->path, file->data, file->size);
    const throng_files disk = {.allow = is_inside}, confined = {is_inside, measure, copy, opened};
    expect(&disk, "in/sub/model.gltf", THRONG_OK, "");
    static const char *const cases[][2] = {
        {"in/buffer-out.gltf", "in/buffer-out.gltf;in/pixel.tga;"},
        {"in/image-out.gltf", "in/image-out.gltf;in/a b.bin;"},
        {"in/page-out.fnt", "in/page-out.fnt;"},
        {"in/set-out.tmx", "in/set-out.tmx;"},
        {"in/template-out.tmx", "in/template-out.tmx;"},
        {"in/../pixel.tga", ""},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        expect(NULL, cases[i][0], THRONG_OK, "");
        expect(&disk, cases[i][0], THRONG_ERROR_IO, "does not allow");
        expect(&confined, cases[i][0], THRONG_ERROR_IO, "does not allow");
        assert_opened(cases[i][1]);
    }
}

static void urls_and_files_that_name_themselves_are_refused(void **state) {
    (void)state;
    static const char *const urls[][2] = {
        {"url.gltf", "url.gltf;pixel.tga;"}, {"url.fnt", "url.fnt;"}, {"url.tmx", "url.tmx;"}};
    for (size_t i = 0; i < TRG_COUNT(urls); i++) {
        expect(&packed, urls[i][0], THRONG_ERROR_UNSUPPORTED, "file:///");
        assert_opened(urls[i][1]);
    }
    expect(&packed, "entity.fnt", THRONG_ERROR_UNSUPPORTED, "entity e");
    assert_opened("entity.fnt;");
    expect(&packed, "self.tmx", THRONG_ERROR_BAD_FILE, "not a Tiled tileset");
    expect(&packed, "self-template.tmx", THRONG_ERROR_BAD_FILE, "not a Tiled template");
    expect(&packed, "loop.tmx", THRONG_ERROR_BAD_FILE, "cannot itself use a template");
    expect(&packed, "loop-set.tmx", THRONG_ERROR_BAD_FILE, "only names another");
    expect(&packed, "self.fnt", THRONG_ERROR_BAD_FILE, "not a PNG");
}

// The archive fails the test when more is read than a file's opening.
static void a_file_past_its_limit_is_not_read(void **state) {
    (void)state;
    expect(&packed, "huge.gltf", THRONG_ERROR_LIMIT, "max_parsed_bytes, is 234881024");
    expect(&packed, "huge.glb", THRONG_ERROR_LIMIT, "max_parsed_bytes, is 234881024");
    expect(&packed, "many.glb", THRONG_ERROR_LIMIT, "100000000 triangles");
    expect(&packed, "huge.fnt", THRONG_ERROR_LIMIT, "34603008 bytes");
    expect(&packed, "wide.png", THRONG_ERROR_LIMIT, "65536 x 8192");
    expect(&packed, "wide.gltf", THRONG_ERROR_LIMIT, "images[0]: wide.png: the image is 65536 x 8192");
    expect(&packed, "huge.png", THRONG_ERROR_LIMIT, "1099511627776 bytes");
    expect(&packed, "huge.tmx", THRONG_ERROR_LIMIT, "max_parsed_bytes, is 234881024");
    expect(&packed, "pages.fnt", THRONG_ERROR_LIMIT, "268435456 pixels");
    expect(&packed, "many.tmx", THRONG_ERROR_LIMIT, "max_parsed_bytes, is 234881024");
}

static void a_font_is_told_through_the_callbacks(void **state) {
    (void)state;
    assert_true(throng_is_font_file_from(&packed, "huge.fnt"));
    assert_false(throng_is_font_file("huge.fnt"));
    assert_false(throng_is_font_file_from(&packed, "in/map.tmx"));
    assert_false(throng_is_font_file_from(&(throng_files){is_inside, measure, copy, opened}, "huge.fnt"));
}

static int set_up(void **state) {
    return scratch_create(state) || scratch_enter();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_serves_the_readers),
        cmocka_unit_test(an_archive_serves_the_loaders),
        cmocka_unit_test(nothing_outside_is_opened),
        cmocka_unit_test(urls_and_files_that_name_themselves_are_refused),
        cmocka_unit_test(a_file_past_its_limit_is_not_read),
        cmocka_unit_test(a_font_is_told_through_the_callbacks),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_remove);
}
