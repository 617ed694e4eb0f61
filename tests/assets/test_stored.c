// What loading makes of baked data: current, stale, newer, old or damaged.
#include <zlib.h>

#include "baking.h"

static baked_file sheet;
static loaded original;

static int bake_sheet(void **state) {
    const int result = scratch_create(state);
    const trg_bytes file = build_sheet();
    original = load(file);
    sheet = bake(file);
    return result;
}

static int free_sheet(void **state) {
    free(sheet.data);
    return scratch_remove(state);
}

static baked_file copy_of(baked_file file) {
    uint8_t *data = malloc(file.size);
    require(data);
    return (baked_file){memcpy(data, file.data, file.size), file.size, file.stored_at};
}

static void stored_levels_are_the_generated_ones(void **state) {
    (void)state;
    const loaded baked = load(bytes_of(sheet));
    require(original.generated && original.state == THRONG_BAKE_NONE && original.level_count > 2);
    require(!baked.generated && baked.state == THRONG_BAKE_CURRENT);
    assert_same_levels(baked, original);
}

static void a_model_that_suits_an_impostor_stores_it(void **state) {
    (void)state;
    size_t size;
    uint8_t *data = read_whole(test_corpus("gltf/suzanne/suzi.glb"), &size);
    const baked_file baked = bake((trg_bytes){data, size});
    const loaded found = load(bytes_of(baked));
    require(!found.generated && found.impostor.views > 0 && found.color_sum > 0);
    free(baked.data);
    free(data);
}

static void a_file_with_skins_and_its_own_levels_comes_back_the_same(void **state) {
    (void)state;
    const trg_bytes file = build_sampler_file();
    const baked_file baked = bake(file);
    assert_false(load(bytes_of(baked)).generated);
    assert_same_levels(load(bytes_of(baked)), load(file));
    free(baked.data);
}

static void assert_regenerated(baked_file file) {
    const loaded found = load(bytes_of(file));
    assert_error(&found.error, THRONG_OK, "");
    require(found.generated && found.state == THRONG_BAKE_STALE);
    free(file.data);
}

static void edits_make_it_stale(void **state) {
    (void)state;
    baked_file edited = copy_of(sheet);
    edited.data[20 + trg_little_endian(edited.data + 12) + 8 + 12] ^= 1; // the last bit of a position
    assert_regenerated(edited);

    edited = copy_of(sheet);
    overwrite(edited, "baseColorTexture", "baseColorTexturX");
    assert_regenerated(edited);

    edited = copy_of(sheet);
    overwrite(edited, "\"roughnessFactor\":0.5", "\"roughnessFactor\":0.2");
    assert_regenerated(edited);

    // The image's own checksum, which the decoder does not read, stands in for its pixels.
    edited = copy_of(sheet);
    overwrite(edited, "IEND\xAE", "IEND\xAF");
    assert_regenerated(edited);
}

static void a_new_name_does_not(void **state) {
    (void)state;
    const baked_file edited = copy_of(sheet);
    overwrite(edited, "canvas", "fabric");
    assert_int_equal(load(bytes_of(edited)).state, THRONG_BAKE_CURRENT);
    free(edited.data);
}

static void newer_or_misplaced_data_is_passed_over(void **state) {
    (void)state;
    const char *const changes[] = {"\"version\":2,\"bufferView\":4", "\"version\":1,\"bufferView\":0",
                                   "\"version\":1,\"bufferView\":9", "\"version\":1,\"bufferVieX\":4"};
    for (size_t i = 0; i < TRG_COUNT(changes); i++) {
        const baked_file edited = copy_of(sheet);
        overwrite(edited, "\"version\":1,\"bufferView\":4", changes[i]);
        assert_regenerated(edited);
    }
}

static void damage_is_named_and_baking_mends_it(void **state) {
    (void)state;
    const baked_file damaged = copy_of(sheet);
    for (size_t at = sheet.stored_at + 8; at < sheet.size; at += 1 + (at - sheet.stored_at) / 8) {
        damaged.data[at] ^= 16;
        assert_refused(bytes_of(damaged), THRONG_ERROR_BAD_FILE, "THRONG_baked data is damaged");
        damaged.data[at] ^= 16;
    }
    for (size_t size = sheet.stored_at; size < sheet.size; size += 997)
        assert_refused(((trg_bytes){sheet.data, size}), THRONG_ERROR_BAD_FILE, "truncated");
    damaged.data[sheet.size - 9] ^= 1;
    const baked_file mended = bake(bytes_of(damaged));
    assert_int_equal(mended.size, sheet.size);
    assert_memory_equal(mended.data, sheet.data, sheet.size);
    free(mended.data);
    free(damaged.data);
}

static void skinned_levels_are_stored_until_their_motion_changes(void **state) {
    (void)state;
    const loaded original = load(build_flag());
    const baked_file file = bake(build_flag());
    overwrite(file, "wave", "flap");
    const loaded stored = load(bytes_of(file));
    require(original.level_count > 3 && stored.state == THRONG_BAKE_CURRENT && !stored.generated);
    assert_same_levels(stored, original);
    const char *const edits[][2] = {{"\"node\":2", "\"node\":1"}, {"\"joints\":[1,2]", "\"joints\":[2,1]"}};
    for (size_t i = 0; i < TRG_COUNT(edits); i++) {
        overwrite(file, edits[i][0], edits[i][1]);
        const loaded edited = load(bytes_of(file));
        require(edited.state == THRONG_BAKE_STALE && edited.generated);
        overwrite(file, edits[i][1], edits[i][0]);
    }
    free(file.data);
}

static baked_file read_fixture(void) {
    baked_file file = {0};
    file.data = read_whole(FIXTURES "/baked-1.glb", &file.size);
    file.stored_at = stored_position(file);
    return file;
}

// Never make this file again: it stands for those that users keep. It is a textured octahedron, with a level
// of one triangle in an added material, and an impostor of 2 x 2 views of 4 pixels.
static void a_file_of_version_1_still_opens(void **state) {
    (void)state;
    const baked_file file = read_fixture();
    const loaded found = load(bytes_of(file));
    assert_error(&found.error, THRONG_OK, "");
    require(found.state == THRONG_BAKE_CURRENT && !found.generated && found.level_count == 2);
    require(found.triangles[0] == 8 && found.triangles[1] == 1);
    assert_near(found.errors[1], 0.25, 0);
    const throng_impostor *impostor = &found.impostor;
    require(impostor->views == 2 && impostor->view_pixels == 4 && impostor->unlit);
    const float values[] = {impostor->center[0], impostor->center[1], impostor->center[2],
                            impostor->radius,    impostor->error,     impostor->metallic,
                            impostor->roughness, impostor->occlusion};
    assert_memory_equal(values, ((float[]){1, 2, 3, 4, 0.125F, 0.25F, 0.5F, 0.75F}), sizeof values);
    assert_int_equal(found.color_sum, 64 * (10 + 20 + 30 + 255));
    assert_int_equal(found.surface_sum, 64 * (128 + 255 + 128 + 100));
    free(file.data);
}

// `load` checks that whatever is accepted is a valid model.
static void wrong_data_under_a_right_checksum_is_refused_or_valid(void **state) {
    (void)state;
    const baked_file file = read_fixture();
    uint8_t *stored = file.data + file.stored_at;
    const size_t size = file.size - file.stored_at;
    const uint32_t values[] = {0, 17, 0x7FC00000, UINT32_MAX};
    uint32_t refused = 0;
    for (size_t at = 24; at < size; at += 4) { // past the key, whose loss would start generation
        const uint32_t before = trg_little_endian(stored + at);
        for (size_t i = 0; i < TRG_COUNT(values); i++) {
            memcpy(stored + at, &values[i], 4);
            memcpy(stored + 8, &(uint32_t){(uint32_t)crc32_z(0, stored + 12, size - 12)}, 4);
            const loaded found = load(bytes_of(file));
            if (found.error.code != THRONG_OK) {
                assert_error(&found.error, THRONG_ERROR_BAD_FILE, "THRONG_baked data is damaged");
                refused++;
            }
        }
        memcpy(stored + at, &before, 4);
    }
    assert_true(refused > size / 8);
    free(file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_levels_are_the_generated_ones),
        cmocka_unit_test(a_model_that_suits_an_impostor_stores_it),
        cmocka_unit_test(a_file_with_skins_and_its_own_levels_comes_back_the_same),
        cmocka_unit_test(edits_make_it_stale),
        cmocka_unit_test(a_new_name_does_not),
        cmocka_unit_test(skinned_levels_are_stored_until_their_motion_changes),
        cmocka_unit_test(a_file_of_version_1_still_opens),
        cmocka_unit_test(newer_or_misplaced_data_is_passed_over),
        cmocka_unit_test(damage_is_named_and_baking_mends_it),
        cmocka_unit_test(wrong_data_under_a_right_checksum_is_refused_or_valid),
    };
    return cmocka_run_group_tests(tests, bake_sheet, free_sheet);
}
