// Runs the program as a user would: from a shell, in a folder of its own, with no display.
#ifndef TESTS_TOOL_SHELL_H
#define TESTS_TOOL_SHELL_H

#include <throng/assets.h>

#include "support/test.h"

// Put before a command. Its numbers start above those that other tests take, and the server outlives clients.
#define WITH_DISPLAY "xvfb-run -n 150 -a -s '-screen 0 1280x720x24 -noreset' "

typedef struct outcome {
    int status;
    char out[8192], err[8192];
} outcome;

// cmocka fixtures. The folder holds square.gltf: a red square from -1 to 1 in x and y, seen from both sides.
int enter_folder(void **state);
int leave_folder(void **state);
#define tool_test(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

// `$THRONG` in the command is the program, and `$EXAMPLES` the examples' folder. Valid until the next call.
const outcome *shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The status is as given, and standard error holds `words`; for NULL, it is empty.
#define assert_outcome(result, status, words) check_outcome(result, status, words, __FILE__, __LINE__)
#define assert_quiet(result) assert_outcome(result, 0, NULL)
void check_outcome(const outcome *result, int status, const char *words, const char *file, int line);

void write_file(const char *path, const void *data, size_t size);

// One number of a JSON object.
double figure(const char *path, const char *key);

throng_image picture(const char *path);

// As 0xRRGGBBAA.
uint32_t pixel(const throng_image *image, uint32_t x, uint32_t y);

#endif
