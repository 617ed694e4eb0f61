#include "blocks.h"

throng_font blocks_font(const test_rig *rig) {
    throng_color pixels[2][5][4];
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 4; x++) {
            pixels[0][y][x] = x < 3 ? (throng_color){255, 0, 0, 255} : (throng_color){0, 0, 255, 255};
            pixels[1][y][x] = (throng_color){0, 255, 0, 255};
        }
    static const uint32_t dots[] = {0xE9, '?', '-', 0x65E5, 0x672C, 0x3002, 0x300C, 0xD55C, 0x1F600};
    throng_glyph glyphs[12] = {
        {'A', 0, {0, 0, 3, 4}, {1, 2}, 6}, {'B', 1, {1, 0, 2, 5}, {0, 1}, 4}, {' ', .advance = 3}};
    for (int i = 0; i < 9; i++)
        glyphs[3 + i] = (throng_glyph){dots[i], 0, {3, 0, 1, 1}, .advance = 5};
    const throng_kerning kernings[] = {{'A', 'B', -2}, {'B', 0xE9, 3}, {'A', 'Z', 40}, {0x416, 'A', 40}};
    const throng_font_page pages[] = {{4, 5, pixels[0]}, {4, 5, pixels[1]}};
    const throng_font font = throng_font_create(
        rig->context, &(throng_font_desc){{.line_height = 8}, pages, glyphs, kernings, 2, 12, 4});
    require(font.id);
    return font;
}

void show_text(test_rig *rig, throng_text text) {
    assert_ok(throng_clear(rig->context, (throng_color){0}));
    assert_ok(throng_text_draw(rig->context, &text));
    rig_read(rig);
}

throng_rect ink_of(const test_rig *rig) {
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (uint32_t y = 0; y < rig->height; y++)
        for (uint32_t x = 0; x < rig->width; x++)
            if (rig_pixel(rig, x, y).a > 2) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
    return right ? (throng_rect){left, top, right - left, bottom - top} : (throng_rect){0};
}

void check_ink(const test_rig *rig, throng_rect expected, const char *file, int line) {
    const throng_rect ink = ink_of(rig);
    if (memcmp(&ink, &expected, sizeof ink) != 0)
        fail_msg("%s:%d: the ink is %u x %u at %u, %u", file, line, ink.width, ink.height, ink.x, ink.y);
}

void check_same_text(test_rig *rig, throng_text first, throng_text second, const char *file, int line) {
    show_text(rig, first);
    throng_color *kept = rig_keep(rig);
    show_text(rig, second);
    const uint32_t differences = rig_differences(rig, kept, 1);
    free(kept);
    if (differences || !rig_covered(rig))
        fail_msg("%s:%d: '%s' and '%s' are empty, or differ in %u pixels", file, line, first.string,
                 second.string, differences);
}
