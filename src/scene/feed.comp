#version 450
#extension GL_GOOGLE_include_directive : require
// Copies one of a feed's arrays into a page, an element for each thread.
#include "driver/bindings.glsl"
#include "scene/feed_shared.h"

layout(local_size_x = TRG_IMPORT_THREADS) in;

// In words, but for the first three.
TRG_CONSTANTS(0) Import {
    uint kind, first_slot, count, element_words, source_first, source_stride;
};
TRG_STORAGE(0) readonly buffer Source {
    uint source[];
};
TRG_STORAGE(1) writeonly buffer Page {
    uint page[];
};

void import_matrix(uint from, uint to) {
    uint words[12];
    bool sound = true;
    for (uint i = 0u; i < 12u; i++) {
        words[i] = source[from + (kind == TRG_IMPORT_ROWS ? i : i % 4u * 4u + i / 4u)];
        // Compared as bits, since drivers may assume that no float is NaN.
        sound = sound && (words[i] & 0x7FFFFFFFu) <= floatBitsToUint(1e15);
    }
    for (uint i = 0u; i < 12u; i++)
        page[to + i] = sound ? words[i] : 0u;
}

void main() {
    uint element = trg_group_index() * TRG_IMPORT_THREADS + gl_LocalInvocationIndex;
    if (element >= count)
        return;
    uint from = source_first + element * source_stride, to = (first_slot + element) * element_words;
    if (kind == TRG_IMPORT_COLUMNS || kind == TRG_IMPORT_ROWS) {
        import_matrix(from, to);
        return;
    }
    for (uint i = 0u; i < element_words; i++)
        page[to + i] = kind == TRG_IMPORT_WORDS ? source[from + i] : kind == TRG_IMPORT_ONES ? ~0u : 0u;
}
