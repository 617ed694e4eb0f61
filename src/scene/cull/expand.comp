#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the survivors that the CPU found. It sends them as masks, a twentieth of the size of the list.
#include "driver/bindings.glsl"
#include "scene/cull/cull_shared.h"

layout(local_size_x = TRG_CULL_THREADS) in;

TRG_CONSTANTS(0) Sizes {
    uint survivors_total;
};
TRG_STORAGE(0) readonly buffer Survivors {
    trg_survivors survivors[];
};
TRG_STORAGE(1) readonly buffer Entries {
    uint entries[];
};
TRG_STORAGE(2) writeonly buffer Visible {
    uint visible[];
};

#include "scene/cull/list.glsl"

void main() {
    if (trg_group_index() >= survivors_total)
        return;
    trg_survivors found = survivors[trg_group_index()];
    for (uint word = 0u; word < TRG_MASK_WORDS; word++)
        list_word(found.first_entry, word, found.mask[word], found.first_visible);
}
