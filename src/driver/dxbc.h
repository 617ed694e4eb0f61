// The container of compiled HLSL, which may be a user's own and so is not trusted to be whole.
#ifndef TRG_DRIVER_DXBC_H
#define TRG_DRIVER_DXBC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TRG_DXBC_HEADER_BYTES = 32
};

// All of a container, or a part. A read past its end or a limit gives 0 or "", and sets `*damaged`.
typedef struct trg_dxbc_chunk {
    const unsigned char *bytes;
    size_t size;
    bool *damaged;
} trg_dxbc_chunk;

// Of a signature.
typedef struct trg_dxbc_element {
    const char *semantic;
    uint32_t index, system_name, type, place, mask;
} trg_dxbc_element;

uint32_t trg_dxbc_word_at(trg_dxbc_chunk from, uint64_t offset);
uint32_t trg_dxbc_count_at(trg_dxbc_chunk from, uint64_t offset, uint32_t limit);
// The text whose offset stands at `offset`.
const char *trg_dxbc_name_at(trg_dxbc_chunk from, uint64_t offset);

// These two are empty when there is none.
trg_dxbc_chunk trg_dxbc_find_chunk(trg_dxbc_chunk whole, const char *tag);
trg_dxbc_chunk trg_dxbc_find_code(trg_dxbc_chunk whole);

uint32_t trg_dxbc_element_count(trg_dxbc_chunk signature);
trg_dxbc_element trg_dxbc_element_at(trg_dxbc_chunk signature, uint64_t i);

#endif
