#include "assets/scratch.h"
#include "blocks.h"

#define BYTES(literal)                                                                                       \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }
#define COMMON "common lineHeight=4 base=3 pages=2\n"
#define PAGES "page id=0 file=\"p 0.tga\"\npage id=1 file=\"p 1.tga\"\n"
#define CHAR_A "char id=65 x=0 y=0 width=2 height=1 xoffset=1 yoffset=2 xadvance=5 page=0 chnl=4\n"
#define CHAR_B "char id=66 x=0 y=0 width=2 height=1 xoffset=-1 yoffset=0 xadvance=3 page=1 chnl=1\n"
#define KERNING "kerning first=65 second=66 amount=-1\n"

// Two pixels each, as blue, green, red and alpha. The second page is one run.
static const trg_bytes pages[] = {
    BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28\x10\x20\xFF\0\x10\x20\x40\0"),
    BYTES("\0\0\x0A\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28\x81\xC0\x20\x30\x40")};

static const trg_bytes spellings[] = {
    BYTES("info face=\"A b\" size=-4\n" COMMON PAGES "chars count=2\n" CHAR_A CHAR_B
          "kernings count=1\n" KERNING),
    BYTES("\xEF\xBB\xBFinfo charset= size=4\r\ncommon\tlineHeight=4.0\r\n\r\npage id=1 file=p 1.tga \r\n"
          "page file=\".\\p 0.tga\" id=0\r\nchars count=1\r\n" KERNING
          "kerning first=65 second=90 amount=9\r" CHAR_B
          "char id=65 letter=\"\"\" x=0 y=0 width=2 height=1 xoffset=1 yoffset=2 xadvance=5 chnl=4"),
    BYTES("<?xml version='1.0'?>\r\n<!-- a font --><font><info face='A &amp; b'/><common "
          "lineHeight='4'/><pages>"
          "<page id='0' file='p&#32;0.tga'/><page id='1' file='p 1.tga'/></pages><chars>"
          "<char id='65' x='0' y='0' width='2' height='1' xoffset='1' yoffset='2' xadvance='5' page='0' "
          "chnl='4'/>"
          "<char id='66' x='0' y='0' width='2' height='1' xoffset='-1' yoffset='0' xadvance='3' page='1' "
          "chnl='1'/>"
          "</chars><kernings><kerning first='65' second='66' amount='-1'/></kernings></font>"),
    BYTES("BMF\3\2\x0F\0\0\0\4\0\3\0\2\0\1\0\2\0\x80\0\0\0\0\3\x10\0\0\0p 0.tga\0p 1.tga\0\4\x28\0\0\0"
          "A\0\0\0\0\0\0\0\2\0\1\0\1\0\2\0\5\0\0\4"
          "B\0\0\0\0\0\0\0\2\0\1\0\xFF\xFF\0\0\3\0\1\1\5\x0A\0\0\0A\0\0\0B\0\0\0\xFF\xFF"),
};

static test_rig rig;

static int set_up(void **state) {
    const int result = scratch_create(state);
    scratch_write("p 0.tga", pages[0].data, pages[0].size);
    scratch_write("p 1.tga", pages[1].data, pages[1].size);
    return result || scratch_enter();
}

static throng_font load(trg_bytes file) {
    scratch_write("font.fnt", file.data, file.size);
    return throng_font_load(rig.context, "font.fnt", NULL);
}

static void every_spelling_gives_the_same_picture(void **state) {
    (void)state;
    rig = rig_open(16, 8);
    for (size_t i = 0; i < 8; i++) {
        const trg_bytes file = spellings[i / 2];
        const throng_font font = i % 2 ? load(file)
                                       : throng_font_load_memory(rig.context, file.data, file.size,
                                                                 &(throng_font_options){scratch_path(".")});
        require(font.id);
        show_text(&rig, (throng_text){"AB", .font = font});
        assert_int_equal(rig_covered(&rig), 4);
        assert_pixel(rig_pixel(&rig, 1, 2), 255, 255, 255, 0xFF, 1);
        assert_pixel(rig_pixel(&rig, 2, 2), 255, 255, 255, 0x40, 1);
        assert_pixel(rig_pixel(&rig, 3, 0), 255, 255, 255, 0xC0, 1);
        assert_pixel(rig_pixel(&rig, 4, 0), 255, 255, 255, 0xC0, 1);
    }
    const trg_bytes outlined = BYTES("info outline=1\ncommon lineHeight=4 alphaChnl=2\n" PAGES CHAR_A);
    show_text(&rig, (throng_text){"A", .font = load(outlined)});
    assert_pixel(rig_pixel(&rig, 1, 2), 255, 255, 255, 255, 1);
    assert_pixel(rig_pixel(&rig, 2, 2), 0, 0, 0, 0x80, 1);
    rig_close(&rig);
}

static void faults_are_named(void **state) {
    (void)state;
    static const struct {
        trg_bytes file;
        throng_result code;
        const char *words;
    } faults[] = {
        {BYTES("hello"), THRONG_ERROR_BAD_FILE, "font.fnt: it is not a BMFont"},
        {BYTES(COMMON "page id=0 file=gone.png\n" CHAR_A), THRONG_ERROR_IO, "page 0, gone.png"},
        {BYTES(COMMON "page id=0 file=cut.tga\n" CHAR_A), THRONG_ERROR_BAD_FILE, "truncated"},
        {BYTES(COMMON "page id=0 file=p 0.tga\n" CHAR_B), THRONG_ERROR_BAD_FILE, "character 66 is on page 1"},
        {BYTES(COMMON "page id=99999 file=a\n"), THRONG_ERROR_LIMIT, "1024 pages"},
        {BYTES(COMMON PAGES), THRONG_ERROR_BAD_FILE, "no `char`"},
        {BYTES(COMMON PAGES "char id=65 x=0"), THRONG_ERROR_BAD_FILE, "line 4: `char` has no y"},
        {BYTES("common lineHeight=4,5"), THRONG_ERROR_BAD_FILE, "'4,5'"},
        {BYTES(COMMON PAGES "char id=65 x=1 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=5"),
         THRONG_ERROR_BAD_FILE, "font.fnt: character 65, of 2 x 1 pixels at 1, 0, leaves page 0"},
        {BYTES("<font>\n<common lineHeight='4'>"), THRONG_ERROR_BAD_FILE, "bad XML at line 2"},
        {BYTES("<!DOCTYPE font [<!ENTITY e 'x'>]><font><info face='&e;'/></font>"), THRONG_ERROR_UNSUPPORTED,
         "entity"},
        {BYTES("BMF\2"), THRONG_ERROR_UNSUPPORTED, "version 2"},
        {BYTES("BMF\3\4\x14\0\0\0A"), THRONG_ERROR_BAD_FILE, "block at byte 4"},
        {BYTES("OTTO and no more"), THRONG_ERROR_BAD_FILE, "face 0"},
    };
    rig = rig_open(16, 8);
    scratch_write("cut.tga", pages[1].data, pages[1].size - 1);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_int_equal(load(faults[i].file).id, 0);
        assert_error(throng_last_error(rig.context), faults[i].code, faults[i].words);
    }
    rig_close(&rig);
}

static void damaged_files_load_or_are_refused(void **state) {
    (void)state;
    rig = rig_open(16, 8);
    uint64_t seed = 1;
    uint32_t loaded = 0;
    for (int round = 0; round < 1200; round++) {
        const trg_bytes file = spellings[round % 4];
        const size_t size = round % 3 ? file.size : 1 + test_random(&seed) % file.size;
        uint8_t *copy = malloc(size);
        require(copy);
        memcpy(copy, file.data, size);
        copy[test_random(&seed) % size] =
            round % 5 ? "019-\"= \n\xFF"[test_random(&seed) % 10] : (uint8_t)(test_random(&seed) | 128);
        const throng_font font =
            throng_font_load_memory(rig.context, copy, size, &(throng_font_options){"."});
        free(copy);
        if (!font.id)
            continue;
        loaded++;
        assert_ok(throng_text_draw(rig.context, &(throng_text){"AB?", .font = font}));
        assert_ok(throng_font_destroy(rig.context, font));
        assert_ok(throng_frame_end(rig.context));
    }
    assert_in_range(loaded, 50, 1000);
    rig_close(&rig);
}

static void exhausted_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    test_allocator allocator = {0};
    rig = rig_open_with(16, 8, &(throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    throng_font font = {0};
    size_t failures = 0;
    for (; !font.id; failures++) {
        allocator.fail_at = allocator.calls + failures + 1;
        font = load(spellings[0]);
        assert_int_equal(throng_last_error(rig.context)->code, THRONG_ERROR_OUT_OF_MEMORY);
    }
    allocator.fail_at = 0;
    assert_true(failures > 15);
    show_text(&rig, (throng_text){"AB", .font = font});
    assert_int_equal(rig_covered(&rig), 4);
    rig_close(&rig);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_picture),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(damaged_files_load_or_are_refused),
        cmocka_unit_test(exhausted_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_remove);
}
