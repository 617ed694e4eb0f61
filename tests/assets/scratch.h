// A folder for a test program's own files.
#ifndef TEST_ASSETS_SCRATCH_H
#define TEST_ASSETS_SCRATCH_H

#include "assets/files.h"
#include "support/test.h"

// cmocka group fixtures.
int scratch_create(void **state);
int scratch_remove(void **state);

const char *scratch_root(void);

// Makes it the working folder. Returns 0 on success.
int scratch_enter(void);

void scratch_add_folder(const char *name);

// A path in the folder. The last four results stay valid.
const char *scratch_path(const char *name);

// Returns the file's path, as above.
const char *scratch_write(const char *name, const void *data, size_t size);

// Any file's contents, with a null character after them. Release them with free.
uint8_t *read_whole(const char *path, size_t *size);

// Runs a program, without a shell and without its output. Skips the test, and says so, when it is not there.
int run_program(const char *const arguments[]);

// Sets LC_NUMERIC to a locale whose decimal point is not ".", and returns that.
const char *use_other_decimal_point(void);

#endif
