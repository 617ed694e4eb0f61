#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "assets/image.h"
#include "scratch.h"

// Made with Python's zlib: 2 x 2, two bits a pixel, and a palette of red, half-clear green, blue and white.
static const uint8_t palette_png[] = {
    0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0x00, 0x00, 0x00, 0x0D, 0x49, 0x48, 0x44, 0x52,
    0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x02, 0x02, 0x03, 0x00, 0x00, 0x00, 0x0F, 0xD8, 0xE5,
    0xB7, 0x00, 0x00, 0x00, 0x0C, 0x50, 0x4C, 0x54, 0x45, 0xFF, 0x00, 0x00, 0x00, 0xFF, 0x00, 0x00,
    0x00, 0xFF, 0xFF, 0xFF, 0xFF, 0xFB, 0x00, 0x60, 0xF6, 0x00, 0x00, 0x00, 0x02, 0x74, 0x52, 0x4E,
    0x53, 0xFF, 0x80, 0x08, 0x0F, 0xB3, 0x6A, 0x00, 0x00, 0x00, 0x0C, 0x49, 0x44, 0x41, 0x54, 0x78,
    0x9C, 0x63, 0x10, 0x60, 0xD8, 0x00, 0x00, 0x00, 0xE4, 0x00, 0xC1, 0x27, 0xA8, 0xE8, 0x57, 0x00,
    0x00, 0x00, 0x00, 0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82,
};

// Made with libjpeg: 8 x 8 of red 200, green 100 and blue 50.
static const uint8_t flat_jpeg[] = {
    0xFF, 0xD8, 0xFF, 0xDB, 0x00, 0x43, 0x00, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01,
    0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01,
    0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01,
    0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01,
    0x01, 0x01, 0x01, 0xFF, 0xC0, 0x00, 0x11, 0x08, 0x00, 0x08, 0x00, 0x08, 0x03, 0x01, 0x22, 0x00, 0x02,
    0x11, 0x00, 0x03, 0x11, 0x00, 0xFF, 0xC4, 0x00, 0x15, 0x00, 0x01, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x06, 0xFF, 0xC4, 0x00, 0x14, 0x10, 0x01,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xFF,
    0xC4, 0x00, 0x14, 0x01, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x09, 0xFF, 0xC4, 0x00, 0x14, 0x11, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xFF, 0xDA, 0x00, 0x0C, 0x03, 0x01, 0x00, 0x02,
    0x11, 0x03, 0x11, 0x00, 0x3F, 0x00, 0x9F, 0x00, 0x57, 0x9B, 0x07, 0xFF, 0xD9,
};

static throng_error try_decode(trg_heap *heap, const uint8_t *data, size_t size) {
    throng_error error = {0};
    throng_image image = {0};
    trg_image_decode(heap, (trg_bytes){data, size}, &image, &error);
    trg_free(heap, image.pixels);
    assert_int_equal(heap->bytes, 0);
    return error;
}

static throng_image noise(uint32_t width, uint32_t height) {
    static uint8_t pixels[64 * 64 * 4];
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)test_random(&seed);
    return (throng_image){width, height, pixels};
}

static void decodes_other_programs_files(void **state) {
    (void)state;
    throng_image image = {0};
    assert_ok(
        throng_image_load(scratch_write("пальма 1.png", palette_png, sizeof palette_png), &image, NULL));
    assert_true(image.width == 2 && image.height == 2);
    const uint8_t expected[] = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 255, 255, 255, 255};
    assert_memory_equal(image.pixels, expected, sizeof expected);
    throng_image_free(&image);
    assert_null(image.pixels);

    assert_ok(throng_image_load(scratch_write("misnamed.png", flat_jpeg, sizeof flat_jpeg), &image, NULL));
    assert_true(image.width == 8 && image.height == 8);
    for (int i = 0; i < 8 * 8 * 4; i++)
        assert_near(image.pixels[i], ((int[]){200, 100, 50, 255})[i % 4], 2);
    throng_image_free(&image);
}

static void saved_pixels_come_back_exactly(void **state) {
    (void)state;
    const throng_image saved = noise(61, 37);
    throng_image loaded = {0};
    assert_ok(throng_image_save(scratch_path("noise.png"), &saved, NULL));
    assert_ok(throng_image_load(scratch_path("noise.png"), &loaded, NULL));
    assert_true(loaded.width == 61 && loaded.height == 37);
    assert_memory_equal(loaded.pixels, saved.pixels, (size_t)61 * 37 * 4);
    throng_image_free(&loaded);
}

#ifndef _WIN32 // tests/windows has its own
static void a_failed_save_keeps_the_old_file_and_leaves_no_other(void **state) {
    (void)state;
    assert_int_equal(mkdir(scratch_path("full"), 0700), 0);
    const char *path = scratch_write("full/kept.png", "old", 3);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    const throng_image image = noise(64, 64);
    throng_error error = {0};
    throng_image_save(path, &image, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_error(&error, THRONG_ERROR_IO, "kept.png: cannot write");

    size_t size = 0;
    uint8_t *kept = read_whole(path, &size);
    assert_string_equal((char *)kept, "old");
    free(kept);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(scratch_path("full")), 0);
}

static void saving_keeps_links_and_permissions(void **state) {
    (void)state;
    const throng_image image = noise(2, 2);
    assert_int_equal(chmod(scratch_write("private.png", "old", 3), 0600), 0);
    assert_int_equal(symlink("private.png", scratch_path("link.png")), 0);
    assert_ok(throng_image_save(scratch_path("link.png"), &image, NULL));
    struct stat status;
    assert_true(lstat(scratch_path("link.png"), &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(scratch_path("private.png"), &status) == 0 && status.st_size > 3);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void pipes_are_not_waited_for(void **state) {
    (void)state;
    throng_error error = {0};
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    throng_image_load(scratch_path("pipe"), &(throng_image){0}, &error);
    assert_error(&error, THRONG_ERROR_IO, "a pipe");
}
#endif

static void failures_name_their_cause(void **state) {
    (void)state;
    throng_error error = {0};
    throng_image image = noise(2, 2);
    throng_image_save(scratch_path("nowhere/a.png"), &image, &error);
    assert_error(&error, THRONG_ERROR_IO, "nowhere/a.png: cannot create");
    throng_image_save(scratch_path("a.png"), &(throng_image){0, 4, image.pixels}, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "0 x 4");
    throng_image_load(scratch_path("absent.png"), &image, &error);
    assert_error(&error, THRONG_ERROR_IO, "absent.png: cannot open");
    throng_image_load(scratch_path(""), &image, &error);
    assert_error(&error, THRONG_ERROR_IO, "a folder");
    throng_image_load(scratch_write("a.gif", "GIF89a", 6), &image, &error);
    assert_error(&error, THRONG_ERROR_BAD_FILE, "not a PNG or JPEG");
    assert_int_equal(image.width, 2);
}

static void sizes_are_checked_before_decoding(void **state) {
    (void)state;
    test_allocator counter = {0};
    trg_heap heap = {.allocator = test_allocator_hooks(&counter)};
    uint8_t png[sizeof palette_png];
    memcpy(png, palette_png, sizeof png);
    memcpy(png + 16, (uint8_t[]){0, 1, 0, 0, 0, 1, 0, 0}, 8);
    throng_error error = try_decode(&heap, png, sizeof png);
    assert_error(&error, THRONG_ERROR_LIMIT, "65536 x 65536");
    assert_int_equal(counter.calls, 0);
    memcpy(png + 16, (uint8_t[]){0, 0, 32, 0, 0, 0, 32, 0}, 8);
    error = try_decode(&heap, png, sizeof png);
    assert_error(&error, THRONG_ERROR_BAD_FILE, "bytes for 8192 x 8192");
}

static void survives(const uint8_t *file, size_t size, size_t needless_tail) {
    for (size_t length = 0; length < size - needless_tail; length++)
        assert_int_equal(try_decode(&(trg_heap){0}, file, length).code, THRONG_ERROR_BAD_FILE);
    for (test_allocator counter = {.fail_at = 1};;
         counter = (test_allocator){.fail_at = counter.fail_at + 1}) {
        const throng_error error =
            try_decode(&(trg_heap){.allocator = test_allocator_hooks(&counter)}, file, size);
        assert_int_equal(error.code,
                         counter.calls < counter.fail_at ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY);
        if (error.code == THRONG_OK)
            break;
    }
    uint64_t seed = 9;
    uint8_t *changed = malloc(size);
    require(changed);
    for (int round = 0; round < 1500; round++) {
        memcpy(changed, file, size);
        for (int i = 0; i <= round % 3; i++)
            changed[test_random(&seed) % size] = (uint8_t)test_random(&seed);
        const throng_result code = try_decode(&(trg_heap){0}, changed, size).code;
        assert_true(code == THRONG_OK || code == THRONG_ERROR_BAD_FILE || code == THRONG_ERROR_LIMIT);
    }
    free(changed);
}

static void truncation_damage_and_exhaustion_are_survived(void **state) {
    (void)state;
    survives(palette_png, sizeof palette_png, 4); // the last chunk's checksum
    survives(flat_jpeg, sizeof flat_jpeg, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_other_programs_files),
        cmocka_unit_test(saved_pixels_come_back_exactly),
#ifndef _WIN32
        cmocka_unit_test(a_failed_save_keeps_the_old_file_and_leaves_no_other),
        cmocka_unit_test(saving_keeps_links_and_permissions),
        cmocka_unit_test(pipes_are_not_waited_for),
#endif
        cmocka_unit_test(failures_name_their_cause),
        cmocka_unit_test(sizes_are_checked_before_decoding),
        cmocka_unit_test(truncation_damage_and_exhaustion_are_survived),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
