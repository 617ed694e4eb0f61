// A font of solid blocks, whose pictures can be worked out by hand, and ways to look at them.
#ifndef TEST_TEXT_BLOCKS_H
#define TEST_TEXT_BLOCKS_H

#include <throng/fonts.h>

#include "scene/rig.h"

// Lines are 8 high, and A and B are on different pages.
//
//   A  red    3 x 4 at 1, 2  advance 6      A then B: -2      B then é: +3
//   B  green  2 x 5 at 0, 1  advance 4
//   é, ? and the rest of the tests' letters: blue, 1 x 1 at 0, 0, advance 5; space: 3
throng_font blocks_font(const test_rig *rig);

// Clears, draws and reads.
void show_text(test_rig *rig, throng_text text);

// The box around the pixels that are not clear.
#define assert_ink(rig, x, y, width, height)                                                                 \
    check_ink(rig, (throng_rect){x, y, width, height}, __FILE__, __LINE__)
void check_ink(const test_rig *rig, throng_rect expected, const char *file, int line);
throng_rect ink_of(const test_rig *rig);

// Both give the same picture, which is not empty.
#define assert_same_text(rig, first, second) check_same_text(rig, first, second, __FILE__, __LINE__)
void check_same_text(test_rig *rig, throng_text first, throng_text second, const char *file, int line);

#endif
