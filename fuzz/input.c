#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem

#include "input.h"

#include <ctype.h>

#include "assets/path.h"
#include "base/aligned.h"
#include "base/compiler.h"

enum {
    LARGEST_BLOCK = 4 << 20
};

// In place of the system's. Work that is within the limits, but large, ends early for want of memory.
void *trg_aligned_allocate(size_t size, size_t alignment) {
    void *block = NULL;
    return size <= LARGEST_BLOCK && posix_memalign(&block, alignment, size) == 0 ? block : NULL;
}

void trg_aligned_free(void *memory) {
    free(memory);
}

trg_bytes fuzz_file(trg_bytes input, const char *name) {
    static const char marker[] = "\n@@@";
    const uint8_t *end = input.data + input.size;
    for (const uint8_t *at = input.data;;) {
        const uint8_t *next = memmem(at, (size_t)(end - at), marker, strlen(marker));
        const trg_bytes part = {at, (size_t)((next ? next : end) - at)};
        if (!name)
            return part;
        const size_t length = strlen(name);
        if (part.size > length && trg_starts_with(part, name) && at[length] == '\n')
            return (trg_bytes){at + length + 1, part.size - length - 1};
        if (!next)
            return (trg_bytes){0};
        at = next + strlen(marker);
    }
}

static trg_bytes find(const trg_bytes *input, const char *path) {
    static const uint8_t one_pixel_tga[22] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32};
    FUZZ_REQUIRE(!trg_is_url(path) && !strstr(path, "//") && !strstr(path, "/./"));
    const trg_bytes file = fuzz_file(*input, path + trg_folder_length(path));
    if (file.data)
        return file;
    return strstr(path, ".png") ? (trg_bytes){one_pixel_tga, sizeof one_pixel_tga} : fuzz_file(*input, NULL);
}

static bool measure(void *input, const char *path, uint64_t *size) {
    *size = find(input, path).size;
    return true;
}

static bool copy(void *input, const char *path, void *data, size_t size) {
    const trg_bytes file = find(input, path);
    FUZZ_REQUIRE(size <= file.size);
    memcpy(data, file.data, size);
    return true;
}

throng_files fuzz_files(trg_bytes *input) {
    // Some inputs run out of budget part of the way.
    const size_t budget = input->size % 16 == 15 ? 20000 + 4 * input->size : 0;
    return (throng_files){.measure = measure, .read = copy, .user = input, .max_parsed_bytes = budget};
}

// Changes to bytes seldom get past a JSON or XML parser, so half of all changes replace a whole number.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const char *const numbers[] = {
        "0",        "1",          "2",          "3",          "4",    "5",     "6",    "7",
        "8",        "12",         "16",         "255",        "5120", "5121",  "5122", "5123",
        "5125",     "5126",       "-1",         "0.5",        "1e9",  "1e-40", "1e38", "1e300",
        "16777216", "2147483647", "2147483648", "4294967295", "1e15", "65536"};
    const uint64_t random = seed * 0x9E3779B97F4A7C15U;
    size_t start = size ? (size_t)(random >> 32) % size : 0;
    while (start < size && !(start > 0 && isdigit(data[start]) && strchr(":=\"[, ", data[start - 1])))
        start++;
    size_t end = start;
    while (end < size && (isdigit(data[end]) || data[end] == '.'))
        end++;
    const char *number = numbers[(random >> 16) % TRG_COUNT(numbers)];
    const size_t length = strlen(number), new_size = size - (end - start) + length;
    if (random & 0x8000 || start == size || new_size > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return new_size;
}
