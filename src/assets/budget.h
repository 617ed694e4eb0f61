// Bounds the memory, and with it the time, that go into a file before it is known to be within the limits.
#ifndef TRG_ASSETS_BUDGET_H
#define TRG_ASSETS_BUDGET_H

#include <throng/files.h>

#include "base/error.h"

typedef struct trg_budget {
    uint64_t limit, spent; // bytes
} trg_budget;

static inline trg_budget trg_budget_of(const throng_files *files) {
    return (trg_budget){files && files->max_parsed_bytes ? files->max_parsed_bytes : THRONG_MAX_PARSED_BYTES};
}

// Before memory is taken. Work that takes none spends the bytes that would take as long to parse.
static inline throng_result trg_budget_spend(trg_budget *budget, uint64_t bytes, throng_error *error) {
    if (bytes > budget->limit - budget->spent)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                        "parsing it takes %llu bytes or more; the limit, max_parsed_bytes, is %llu",
                        (unsigned long long)(budget->spent + bytes), (unsigned long long)budget->limit);
    budget->spent += bytes;
    return THRONG_OK;
}

#endif
