#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): declares madvise
#include "base/aligned.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20
};

void *trg_aligned_allocate(size_t size, size_t alignment) {
    char *block = aligned_alloc(alignment, size);
#ifdef MADV_HUGEPAGE
    // Edits land all over large arrays, and with small pages each one misses the TLB.
    const size_t skipped = -(uintptr_t)block % HUGE_PAGE_BYTES;
    if (block && size >= skipped + HUGE_PAGE_BYTES)
        madvise(block + skipped, (size - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
    return block;
}

void trg_aligned_free(void *memory) {
    free(memory);
}
