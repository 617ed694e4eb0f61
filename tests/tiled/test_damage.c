// Bad files get a named error, and nothing else happens.
#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

#include "maps.h"

static void faults_are_named(void **state) {
    (void)state;
    static const struct {
        const char *body;
        throng_result code;
        const char *words;
    } cases[] = {
        {"<layer name='a'><data encoding='csv'>1,2,3</data></layer>", THRONG_ERROR_BAD_FILE,
         "layer \"a\": the data has 3 of its 2 x 2 cells"},
        {"<layer><data encoding='csv'>1,2,3,4,5</data></layer>", THRONG_ERROR_BAD_FILE,
         "past its declared size"},
        {"<layer><data encoding='csv'>1,2,4294967296,4</data></layer>", THRONG_ERROR_BAD_FILE, "cell 2"},
        {"<layer><data encoding='base64'>AA*A</data></layer>", THRONG_ERROR_BAD_FILE, "character 2"},
        {"<layer><data encoding='base64' compression='lzma'/></layer>", THRONG_ERROR_UNSUPPORTED, "lzma"},
        {"<layer width='100000' height='100000'/>", THRONG_ERROR_LIMIT, "cells than the limit of 268435456"},
        {"<group opacity='0,5'/>", THRONG_ERROR_BAD_FILE, "opacity is \"0,5\""},
        {"<tileset firstgid='1' source='gone.tsx'/>", THRONG_ERROR_IO, "gone.tsx"},
        {"<tileset firstgid='1' source='map.tmx'/>", THRONG_ERROR_BAD_FILE, "not a Tiled tileset"},
        {"<tileset firstgid='1'><image source='a.png'/></tileset>", THRONG_ERROR_BAD_FILE,
         "tilewidth is missing"},
        {"<objectgroup><object id='7' template='gone.tx'/></objectgroup>", THRONG_ERROR_IO, "object 7"},
        {"<objectgroup><object><polygon points='1,2 3'/></object></objectgroup>", THRONG_ERROR_BAD_FILE,
         "point 1"},
        {"\n<group name='\xE9'/>", THRONG_ERROR_BAD_FILE, "UTF-8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(write_text("map.tmx", MAP_2X2 "%s</map>", cases[i].body), cases[i].code,
                       cases[i].words);
    assert_refused(write_text("map.json", "{'name':'x'}"), THRONG_ERROR_BAD_FILE, "not a Tiled map");
    assert_refused(NULL, THRONG_ERROR_ARGUMENT, "path");
}

static void nesting_has_a_limit(void **state) {
    (void)state;
    char xml[1024], json[4096];
    size_t xml_size = 0, json_size = 0;
    for (int i = 0; i < 100; i++) {
        xml_size += sprintf(xml + xml_size, "<group>");
        json_size += sprintf(json + json_size, "{'type':'group','layers':[");
    }
    for (int i = 0; i < 100; i++)
        json_size += sprintf(json + json_size, "]}");
    assert_refused(write_text("map.tmx", MAP_2X2 "%s", xml), THRONG_ERROR_LIMIT, "limit of 64");
    assert_refused(
        write_text(
            "map.tmj",
            "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,'layers':[%s]}",
            json),
        THRONG_ERROR_LIMIT, "limit of 64");
}

static void counts_are_refused_before_their_data_is_read(void **state) {
    (void)state;
    // Either layer is within the limit, and would be found to lack its cells.
    const char *layer = "<layer width='16000' height='10000'/>";
    assert_refused(write_text("map.tmx", MAP_2X2 "%s<group>%s</group></map>", layer, layer),
                   THRONG_ERROR_LIMIT, "limit of 268435456");
    static char text[600000];
    size_t size = sprintf(text, "<map");
    for (int i = 0; i <= 8192; i++)
        size += sprintf(text + size, " a%d=''", i);
    assert_refused(scratch_write("map.tmx", text, size), THRONG_ERROR_LIMIT, "limit of 8192");
    size = sprintf(text, "<map");
    for (int i = 0; i <= 256; i++)
        size += sprintf(text + size, i % 2 ? " a%d=''" : " xmlns:a%d='b'", i);
    size += sprintf(text + size, "/>");
    assert_refused(scratch_write("map.tmx", text, size), THRONG_ERROR_LIMIT, "limit of 256");
    size = sprintf(text, "<map>");
    for (int i = 0; i < 20000; i++)
        size += sprintf(text + size, "<a%d/>", i);
    assert_refused(scratch_write("map.tmx", text, size), THRONG_ERROR_LIMIT, "limit of 16384");
    size = sprintf(text, "{\"a\":");
    memset(text + size, '[', 3000);
    assert_refused(scratch_write("map.tmj", text, size + 3000), THRONG_ERROR_LIMIT, "limit of 2048");
    // The first layer would be found to lack its cells.
    size = sprintf(text, MAP_2X2 "<layer/>");
    for (int i = 0; i < 65536; i++)
        size += sprintf(text + size, "<group/>");
    size += sprintf(text + size, "</map>");
    assert_refused(scratch_write("map.tmx", text, size), THRONG_ERROR_LIMIT, "limit of 65536");
}

// A map with `count` times its middle part, within 1 MiB.
static throng_error read_repeated(const char *const parts[3], int count) {
    static char text[1 << 20];
    size_t size = sprintf(text, "%s", parts[0]);
    for (int i = 0; i < count; i++)
        size += sprintf(text + size, "%s", parts[1]);
    size += sprintf(text + size, "%s", parts[2]);
    throng_error error = {0};
    const throng_files files = {.max_parsed_bytes = 1 << 20};
    throng_tiled_free(throng_tiled_read_from(&files, scratch_write("map", text, size), NULL, &error));
    return error;
}

#define JSON_MAP                                                                                             \
    "{\"orientation\":\"orthogonal\",\"width\":1000,\"height\":500,\"tilewidth\":8,\"tileheight\":8,"        \
    "\"layers\":"

static void cells_cost_only_their_text_to_parse(void **state) {
    (void)state;
    static const char *const cells[][3] = {
        {JSON_MAP "[{\"data\":[", "7,", "7]}]}"},
        {MAP_2X2 "<layer width='1000' height='500'><data encoding='csv'>", "7,", "7</data></layer></map>"}};
    static const char *const objects[][3] = {
        {JSON_MAP "[{\"type\":\"objectgroup\",\"objects\":[", "{},", "{}]}]}"},
        {MAP_2X2 "<objectgroup>", "<object/>", "</objectgroup></map>"}};
    const char *const cut[3] = {cells[0][0], "7,", ""};
    throng_error error = read_repeated(cut, 499999);
    assert_error(&error, THRONG_ERROR_BAD_FILE, "it ends early");
    for (int xml = 0; xml < 2; xml++) {
        assert_ok(read_repeated(cells[xml], 499999).code);
        assert_ok(read_repeated(objects[xml], 2000).code);
        error = read_repeated(objects[xml], 10000);
        assert_error(&error, THRONG_ERROR_LIMIT, "max_parsed_bytes, is 1048576");
    }
}

static void copies_of_a_template_have_a_limit(void **state) {
    (void)state;
    static char text[100000];
    size_t size = sprintf(text, "<template><object>");
    for (int i = 0; i < 3000; i++)
        size += sprintf(text + size, "<property/>");
    size += sprintf(text + size, "</object></template>");
    scratch_write("wide.tx", text, size);
    size = sprintf(text, MAP_2X2 "<objectgroup>");
    for (int i = 1; i <= 1001; i++)
        size += sprintf(text + size, "<object id='%d' template='wide.tx'><property/></object>", i);
    size += sprintf(text + size, "</objectgroup></map>");
    assert_refused(scratch_write("map.tmx", text, size), THRONG_ERROR_LIMIT,
                   "object 1001: objects take more");
}

static void entities_are_never_read(void **state) {
    (void)state;
    const char *body = MAP_2X2 "<properties><property name='a'>&e;</property></properties></map>";
    assert_int_equal(scratch_enter(), 0);
    write_text("other.txt", "words");
    assert_refused(write_text("map.tmx", "<!DOCTYPE map [<!ENTITY e SYSTEM 'other.txt'>]>%s", body),
                   THRONG_ERROR_UNSUPPORTED, "entity e");
    write_text("other.dtd", "<!ENTITY e 'words'>");
    assert_refused(write_text("map.tmx", "<!DOCTYPE map SYSTEM 'other.dtd'>%s", body), THRONG_ERROR_BAD_FILE,
                   "'e' not defined");
    assert_refused(write_text("map.tmx", "<!DOCTYPE map [<!ATTLIST map a (b|c) 'b'>]>%s", body),
                   THRONG_ERROR_UNSUPPORTED, "attribute a");
}

static const char *write_packed(const char *compression, const uint8_t *data, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[4096] = "";
    for (size_t bit = 0; bit < 8 * size; bit += 6)
        text[bit / 6] = digits[(data[bit / 8] << 8 | data[bit / 8 + 1]) >> (10 - bit % 8) & 63];
    return write_text("map.tmx",
                      MAP_2X2 "<layer><data encoding='base64' compression='%s'>%s</data></layer></map>",
                      compression, text);
}

static void a_layer_inflates_to_its_size_alone(void **state) {
    (void)state;
    static const uint8_t zeros[1 << 20];
    static const size_t sizes[] = {15, 16, 17, sizeof zeros};
    for (int i = 0; i < 8; i++) {
        uint8_t packed[2048] = {0};
        const size_t size = sizes[i / 2];
        uLongf length = sizeof packed;
        if (i % 2)
            length = ZSTD_compress(packed, length, zeros, size, 1);
        else
            assert_int_equal(compress(packed, &length, zeros, size), Z_OK);
        const char *compression = i % 2 ? "zstd" : "zlib", *path = write_packed(compression, packed, length);
        if (size != 16) {
            assert_refused(path, THRONG_ERROR_BAD_FILE, size < 16 ? "has 3 of" : "past its declared size");
            continue;
        }
        throng_tiled_free(read_map(path));
        assert_refused(write_packed(compression, packed, length - 1), THRONG_ERROR_BAD_FILE, "damaged");
    }
}

static const char *const twin_files[][2] = {
    {"twin.tmx", "twin.tmx"}, {"twin.tmx", "図 sets/set.tsj"}, {"twin.tmx", "図 sets/coin.tj"},
    {"twin.tmj", "twin.tmj"}, {"twin.tmj", "図 sets/set.tsx"}, {"twin.tmj", "図 sets/coin.tx"},
};

static bool reads(const char *name, test_allocator *counter, throng_error *error) {
    const throng_allocator hooks = test_allocator_hooks(counter);
    const throng_tiled *map = throng_tiled_read(scratch_path(name), &hooks, error);
    const bool read = map != NULL;
    throng_tiled_free(map);
    assert_int_equal(counter->live_bytes, 0);
    assert_true(read || strstr(error->message, name));
    return read;
}

static void truncated_and_mutated_files_are_survived(void **state) {
    (void)state;
    write_twins();
    uint64_t seed = 1;
    throng_error error;
    for (size_t i = 0; i < sizeof twin_files / sizeof *twin_files; i++) {
        const char *map = twin_files[i][0], *name = twin_files[i][1];
        size_t size = 0;
        uint8_t *data = read_whole(scratch_path(name), &size);
        require(size > 0);
        for (size_t cut = 0; cut < size; cut++) {
            scratch_write(name, data, cut);
            assert_false(reads(map, &(test_allocator){0}, &error));
        }
        for (int round = 0; round < 1000; round++) {
            uint8_t *at = &data[test_random(&seed) % size];
            const uint8_t old = *at;
            *at = round % 2 ? (uint8_t)test_random(&seed) : (uint8_t) "09-e.\"/<{["[test_random(&seed) % 10];
            scratch_write(name, data, size);
            reads(map, &(test_allocator){0}, &error);
            *at = old;
        }
        scratch_write(name, data, size);
        free(data);
    }
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    write_twins();
    for (int json = 0; json < 2; json++) {
        const char *name = json ? "twin.tmj" : "twin.tmx";
        test_allocator counter = {0};
        throng_error error;
        assert_true(reads(name, &counter, &error));
        for (size_t call = 1; call <= counter.calls; call++) {
            assert_false(reads(name, &(test_allocator){.fail_at = call}, &error));
            assert_error(&error, THRONG_ERROR_OUT_OF_MEMORY, "no memory");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(counts_are_refused_before_their_data_is_read),
        cmocka_unit_test(cells_cost_only_their_text_to_parse),
        cmocka_unit_test(copies_of_a_template_have_a_limit),
        cmocka_unit_test(entities_are_never_read),
        cmocka_unit_test(a_layer_inflates_to_its_size_alone),
        cmocka_unit_test(truncated_and_mutated_files_are_survived),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
