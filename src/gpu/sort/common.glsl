#include "driver/bindings.glsl"
#include "gpu/sort/sort_shared.h"

#define THREADS TRG_SORT_DIGITS
#define EACH (TRG_SORT_TILE / THREADS)

layout(local_size_x = THREADS) in;

TRG_CONSTANTS(0) Constants {
    trg_sort_constants constants;
};
TRG_STORAGE(0) readonly buffer Counter {
    uint counter[];
};

#define DIGIT_SHIFT constants.pass.x
#define BAND_SHIFT constants.pass.y
#define FIRST_BAND_ROW constants.pass.z
#define FIRST_TILE_ROW constants.pass.w

uint pair_count() {
    return clamp(counter[constants.count.z], constants.count.x, constants.count.y);
}

uint digit_of(uint key, uint shift) {
    return key >> shift & (TRG_SORT_DIGITS - 1u);
}
