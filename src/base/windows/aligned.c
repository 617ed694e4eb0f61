#include "base/aligned.h"

#include <malloc.h>

void *trg_aligned_allocate(size_t size, size_t alignment) {
    return _aligned_malloc(size, alignment);
}

void trg_aligned_free(void *memory) {
    _aligned_free(memory);
}
