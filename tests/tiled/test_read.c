// What the reader makes of good files.
#include <locale.h>

#include "maps.h"

static const throng_tiled_property *property(throng_tiled_properties properties, const char *name) {
    const throng_tiled_property *found = throng_tiled_find_property(properties, name);
    require(found);
    return found;
}

static void check_properties(const throng_tiled *map) {
    assert_string_equal(property(map->properties, "note")->text, "a\n<b");
    assert_memory_equal(&property(map->properties, "ink")->color, "\x10\x20\x30\x80", 4);
    const throng_tiled_property *boss = property(map->properties, "boss");
    assert_int_equal(boss->type, THRONG_TILED_CLASS);
    assert_string_equal(boss->custom_type, "Foe");
    assert_near(property(boss->members, "speed")->number, 1.5, 0);
    assert_near(property(property(boss->members, "mind")->members, "awake")->number, 1, 0);
    assert_null(throng_tiled_find_property(map->properties, "speed"));
}

static void check_tileset(const throng_tiled *map) {
    assert_int_equal(map->tileset_count, 1);
    const throng_tiled_tileset *tileset = map->tilesets;
    assert_string_equal(tileset->image.path, scratch_path("図 sets/a&b.png"));
    assert_memory_equal(&tileset->image.transparent, "\xFF\x00\xFE\xFF", 4);
    assert_memory_equal(tileset->offset, ((float[]){1, -2}), 8);
    assert_memory_equal(tileset->object_pivot, ((float[]){1, 0.5F}), 8);
    assert_null(throng_tiled_find_tileset(map, 10));
    assert_null(throng_tiled_find_tile(map, 12));
    const throng_tiled_tile *door = throng_tiled_find_tile(map, 14 | THRONG_TILE_FLIP_X);
    require(door && door->frame_count == 1 && door->object_count == 1);
    assert_string_equal(door->class_name, "door");
    assert_int_equal(door->frames->milliseconds, 50);
    assert_near(door->objects->size[0], 4.5, 0);
}

static void check_objects(const throng_tiled_layer *layer) {
    require(layer && layer->object_count == 4);
    const throng_tiled_object *objects = layer->objects;
    assert_string_equal(objects[0].name, "coin");
    assert_int_equal(objects[0].gid, 12 | THRONG_TILE_FLIP_X);
    assert_near(objects[0].position[0], 2.5, 0);
    assert_near(objects[0].size[0], 6, 0);
    assert_int_equal(objects[0].properties.count, 2);
    assert_near(property(objects[0].properties, "worth")->number, 5, 0);
    assert_string_equal(property(objects[0].properties, "sound")->text, scratch_path("図 sets/ping.wav"));
    require(objects[1].shape == THRONG_TILED_POLYGON && objects[1].point_count == 2);
    assert_memory_equal(objects[1].points, ((float[]){0, 0, 1.5F, -2}), 16);
    assert_int_equal(objects[2].shape, THRONG_TILED_ELLIPSE);
    require(objects[3].text && objects[3].text->bold);
    assert_string_equal(objects[3].text->text, "héllo");
}

static void xml_and_json_give_the_same_data(void **state) {
    (void)state;
    write_twins();
    for (int json = 0; json < 2; json++) {
        const throng_tiled *map = read_map(scratch_path(json ? "twin.tmj" : "twin.tmx"));
        check_properties(map);
        check_tileset(map);
        check_objects(throng_tiled_find_layer(map, "things"));
        const throng_tiled_layer *ground = throng_tiled_find_layer(map, "ground");
        require(ground == &map->layers[1] && ground->group == 0 && !ground->visible &&
                ground->chunk_count == 1);
        assert_near(ground->opacity, 0.25, 0);
        assert_memory_equal(ground->parallax, ((float[]){1, 0.25F}), 8);
        assert_memory_equal(&ground->tint, "\x80\x80\x00\xFF", 4);
        assert_memory_equal(ground->chunks->gids, ((uint32_t[]){11, 12, 13, 1U << 30}), 16);
        assert_near(map->frame_size[0], 16 + 4, 0);
        throng_tiled_free(map);
    }
}

static void numbers_ignore_the_locale(void **state) {
    const char *point = use_other_decimal_point();
    xml_and_json_give_the_same_data(state);
    assert_string_equal(localeconv()->decimal_point, point);
    setlocale(LC_NUMERIC, "C");
}

static void a_template_brings_its_own_tileset(void **state) {
    (void)state;
    write_twins();
    const throng_tiled *map = read_map(write_text(
        "map.tmx", MAP_2X2 "<tileset firstgid='1' source='図 sets/set.tsj'/>"
                           "<objectgroup><object template='図 sets/coin.tx'/></objectgroup></map>"));
    assert_int_equal(map->tileset_count, 2);
    assert_true(map->tilesets[1].first_gid > 4);
    assert_int_equal(map->layers->objects->gid & THRONG_TILE_ID_MASK, map->tilesets[1].first_gid + 1);
    throng_tiled_free(map);
}

static void an_infinite_isometric_frame_holds_every_cell(void **state) {
    (void)state;
    const throng_tiled *map = read_map(write_text(
        "map.tmx",
        "<map orientation='isometric' infinite='1' width='10' height='10' tilewidth='8' tileheight='4'>"
        "<layer><data><chunk x='-100' y='100' width='2' height='1'><tile/><tile "
        "gid='3'/></chunk></data></layer></map>"));
    assert_memory_equal(map->layers->chunks->gids, ((uint32_t[]){0, 3}), 8);
    float top[2] = {-99 * 4, 100 * 4};
    throng_tiled_to_world(map, top, top);
    assert_near(top[0], 40 - 199 * 4, 0);
    assert_true(map->frame_origin[0] <= top[0] - 4 &&
                top[0] + 4 <= map->frame_origin[0] + map->frame_size[0]);
    assert_true(map->frame_origin[1] <= top[1] && top[1] + 4 <= map->frame_origin[1] + map->frame_size[1]);
    throng_tiled_free(map);
}

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const names[] = {
        "tiled/rs-tiled/tiled_base64.tmx", "tiled/rs-tiled/tiled_base64_gzip.tmx",
        "tiled/rs-tiled/tiled_base64_zlib.tmx", "tiled/rs-tiled/tiled_base64_zstandard.tmx"};
    const throng_tiled *csv = read_map(test_corpus("tiled/rs-tiled/tiled_csv.tmx"));
    assert_int_equal(csv->layers->chunks->gids[0], 35);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const throng_tiled *map = read_map(test_corpus(names[i]));
        assert_memory_equal(map->layers->chunks->gids, csv->layers->chunks->gids, 4 * 100 * 100);
        throng_tiled_free(map);
    }
    throng_tiled_free(csv);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_and_json_give_the_same_data),
        cmocka_unit_test(numbers_ignore_the_locale),
        cmocka_unit_test(a_template_brings_its_own_tileset),
        cmocka_unit_test(an_infinite_isometric_frame_holds_every_cell),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
