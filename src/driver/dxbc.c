#include "driver/dxbc.h"

#include <string.h>

#include "base/error.h"

enum {
    ELEMENT_BYTES = 24,
    MAX_ELEMENTS = 128, // 32 registers of 4 components
    MAX_NAME_BYTES = 1024,
};

uint32_t trg_dxbc_word_at(trg_dxbc_chunk from, uint64_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word <= from.size)
        memcpy(&word, from.bytes + offset, sizeof word);
    else
        *from.damaged = true;
    return word;
}

uint32_t trg_dxbc_count_at(trg_dxbc_chunk from, uint64_t offset, uint32_t limit) {
    const uint32_t count = trg_dxbc_word_at(from, offset);
    *from.damaged |= count > limit;
    return count > limit ? 0 : count;
}

const char *trg_dxbc_name_at(trg_dxbc_chunk from, uint64_t offset) {
    const uint32_t start = trg_dxbc_word_at(from, offset);
    if (start < from.size &&
        memchr(from.bytes + start, 0, TRG_MIN(from.size - start, (size_t)MAX_NAME_BYTES)))
        return (const char *)from.bytes + start;
    *from.damaged = true;
    return "";
}

trg_dxbc_chunk trg_dxbc_find_chunk(trg_dxbc_chunk whole, const char *tag) {
    const uint32_t count = trg_dxbc_count_at(whole, TRG_DXBC_HEADER_BYTES - 4, 64);
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t start = trg_dxbc_word_at(whole, TRG_DXBC_HEADER_BYTES + 4 * i),
                       size = trg_dxbc_word_at(whole, start + 4);
        if (start + 8 + size > whole.size)
            *whole.damaged = true;
        else if (memcmp(whole.bytes + start, tag, 4) == 0)
            return (trg_dxbc_chunk){whole.bytes + start + 8, (size_t)size, whole.damaged};
    }
    return (trg_dxbc_chunk){NULL, 0, whole.damaged};
}

trg_dxbc_chunk trg_dxbc_find_code(trg_dxbc_chunk whole) {
    const trg_dxbc_chunk code = trg_dxbc_find_chunk(whole, "SHEX");
    return code.bytes ? code : trg_dxbc_find_chunk(whole, "SHDR");
}

uint32_t trg_dxbc_element_count(trg_dxbc_chunk signature) {
    return trg_dxbc_count_at(signature, 0, MAX_ELEMENTS);
}

trg_dxbc_element trg_dxbc_element_at(trg_dxbc_chunk signature, uint64_t i) {
    const uint64_t at = trg_dxbc_word_at(signature, 4) + i * ELEMENT_BYTES;
    return (trg_dxbc_element){
        trg_dxbc_name_at(signature, at),      trg_dxbc_word_at(signature, at + 4),
        trg_dxbc_word_at(signature, at + 8),  trg_dxbc_word_at(signature, at + 12),
        trg_dxbc_word_at(signature, at + 16), trg_dxbc_word_at(signature, at + 20) & 15};
}
