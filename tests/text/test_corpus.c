// Each corpus font against a plain reading of its file, copied rectangle by rectangle on the CPU.
#include <stdio.h>
#include <throng/assets.h>

#include "assets/scratch.h"
#include "blocks.h"

enum {
    WIDTH = 640,
    HEIGHT = 220,
    CODES = 0x500,
};

typedef struct letter {
    int x, y, width, height, left, top, advance, page;
} letter;

typedef struct reference {
    letter letters[CODES];
    int kerning[128][128], line_height;
    char pages[8][64];
} reference;

static int field(const char *line, const char *key) {
    const char *at = strstr(line, key);
    require(at);
    at += strlen(key);
    return (int)strtol(at + (*at == '"'), NULL, 10);
}

static void read_lines(char *text, reference *font) {
    for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        line += strspn(line, " <");
        if (strncmp(line, "char ", 5) == 0 && field(line, " id=") < CODES)
            font->letters[field(line, " id=")] =
                (letter){field(line, " x="),        field(line, " y="),       field(line, " width="),
                         field(line, " height="),   field(line, " xoffset="), field(line, " yoffset="),
                         field(line, " xadvance="), field(line, " page=")};
        if (strncmp(line, "kerning ", 8) == 0 && (field(line, "first=") | field(line, "second=")) < 128)
            font->kerning[field(line, "first=")][field(line, "second=")] = field(line, "amount=");
        if (strncmp(line, "common ", 7) == 0)
            font->line_height = field(line, "lineHeight=");
        if (strncmp(line, "page ", 5) == 0) {
            const char *name = strstr(line, "file=") + 5;
            assert_int_equal(sscanf(name + (*name == '"'), "%63[^\"]", font->pages[field(line, "id=")]), 1);
        }
    }
}

static void read_blocks(const uint8_t *data, size_t size, reference *font) {
    uint32_t length;
    for (const uint8_t *block = data + 9; block < data + size; block += length + 5) {
        memcpy(&length, block - 4, 4);
        int16_t v[10];
        for (uint32_t at = 0, page = 0; block[-5] == 3 && at < length; page++)
            at += snprintf(font->pages[page], 64, "%s", block + at) + 1;
        if (block[-5] == 2)
            font->line_height = block[0] + 256 * block[1];
        for (uint32_t at = 0; block[-5] == 4 && at < length; at += 20) {
            memcpy(v, block + at, 20);
            if ((uint16_t)v[0] < CODES)
                font->letters[v[0]] = (letter){v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9] & 255};
        }
        for (uint32_t at = 0; block[-5] == 5 && at < length; at += 10) {
            memcpy(v, block + at, 10);
            if ((uint16_t)(v[0] | v[2]) < 128)
                font->kerning[v[0]][v[2]] = v[4];
        }
    }
}

static double coverage(const uint8_t *pixel, const char *path) {
    if (!strstr(path, "msdf"))
        return pixel[strstr(path, "anton") ? 0 : 3] / 255.0;
    const double median = pixel[0] + pixel[1] + pixel[2] - fmin(pixel[0], fmin(pixel[1], pixel[2])) -
                          fmax(pixel[0], fmax(pixel[1], pixel[2]));
    return fmin(fmax((median / 255 - 0.5) * 4 + 0.5, 0), 1);
}

// Returns the longest line's width.
static int paint(const reference *font, const char *path, const char *string, double (*alpha)[WIDTH]) {
    throng_image pages[8] = {0};
    for (int i = 0; font->pages[i][0]; i++) {
        char name[1024];
        snprintf(name, sizeof name, "%.*s/%s", (int)(strrchr(path, '/') - path), path, font->pages[i]);
        assert_ok(throng_image_load(name, &pages[i], NULL));
    }
    int pen = 0, top = 0, before = 0, longest = 0;
    for (const uint8_t *at = (const uint8_t *)string; *at; at++) {
        int code = *at;
        if (code == '\n') {
            pen = before = 0;
            top += font->line_height;
            continue;
        }
        if (code >= 0xC0)
            code = (code & 31) << 6 | (*++at & 63);
        pen += (before | code) < 128 ? font->kerning[before][code] : 0;
        const letter glyph = font->letters[code];
        const throng_image *page = &pages[glyph.page];
        require(page->pixels && glyph.advance);
        for (int y = 0; y < glyph.height; y++)
            for (int x = 0; x < glyph.width; x++) {
                require(8 + pen + glyph.left + x < WIDTH && 8 + top + glyph.top + y < HEIGHT);
                double *to = &alpha[8 + top + glyph.top + y][8 + pen + glyph.left + x];
                *to += (1 - *to) *
                       coverage(page->pixels + 4 * ((glyph.y + y) * page->width + glyph.x + x), path);
            }
        pen += glyph.advance;
        longest = pen > longest ? pen : longest;
        before = code;
    }
    for (int i = 0; i < 8; i++)
        throng_image_free(&pages[i]);
    return longest;
}

static void every_font_draws_where_its_file_says(void **state) {
    (void)state;
    static const char latin[] = "AVATAR To, Wy\nfj 17 P.Q@%", few[] = "ABCDCA\nDBAD";
    static const char *const fonts[][2] = {
        {"bmfont/anton/anton_latin.fnt", latin},
        {"bmfont/cozette/Cozette-standard.fnt", "Cozette é\nЖук λ"},
        {"bmfont/lato/Lato-Regular-16.fnt", latin},
        {"bmfont/lato/Lato-Regular-32.fnt", latin},
        {"bmfont/lato/Lato-Regular-64.fnt", latin},
        {"bmfont/pixi-xml/utils/assets/fonts/font-text.fnt", few},
        {"bmfont/pixi-xml/utils/assets/fonts/font.fnt", few},
        {"bmfont/pixi-xml/utils/assets/fonts/split_font.fnt", few},
        {"bmfont/pixi-xml/visual/assets/fonts/msdf/Roboto-Regular.fnt", latin},
        {"bmfont/roboto-binary/Roboto-Regular.bin", latin},
        {"bmfont/roboto-binary/Roboto-BoldItalic.bin", latin},
    };
    static reference font;
    static double alpha[HEIGHT][WIDTH];
    test_corpus(fonts[0][0]);
    test_rig rig = rig_open(WIDTH, HEIGHT);
    for (size_t i = 0; i < sizeof fonts / sizeof *fonts; i++) {
        const char *path = test_corpus(fonts[i][0]);
        size_t size;
        uint8_t *data = read_whole(path, &size);
        memset(&font, 0, sizeof font);
        memset(alpha, 0, sizeof alpha);
        if (data[0] == 'B')
            read_blocks(data, size, &font);
        else
            read_lines((char *)data, &font);
        free(data);
        const int width = paint(&font, path, fonts[i][1], alpha);
        const throng_text text = {fonts[i][1], .font = throng_font_load(rig.context, path, NULL),
                                  .position = {8, 8}};
        require(text.font.id);
        show_text(&rig, text);
        for (int k = 0; k < WIDTH * HEIGHT; k++)
            if (fabs(rig.pixels[k].a - 255 * alpha[k / WIDTH][k % WIDTH]) > 3)
                fail_msg("%s: alpha is %d at %d, %d", path, rig.pixels[k].a, k % WIDTH, k / WIDTH);
        assert_true(rig_covered(&rig) > 100);
        assert_int_equal(rig.stats.draw_calls, 1);
        assert_near(throng_text_measure(rig.context, &text).width, width, 0);
    }
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_font_draws_where_its_file_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
