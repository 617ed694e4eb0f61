// One input holds several files. The first has no name; each other follows a line of "@@@" and its name.
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include <stdlib.h>

#include "assets/files.h"

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : abort())

// The callbacks never reach the disk. A name that the input lacks gives a small image if it ends in .png, and
// otherwise the first file, so that files refer to themselves.
throng_files fuzz_files(trg_bytes *input);

// The file of this name, or the first for NULL. Its data is NULL if there is none.
trg_bytes fuzz_file(trg_bytes input, const char *name);

// libFuzzer's interface.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

#endif
