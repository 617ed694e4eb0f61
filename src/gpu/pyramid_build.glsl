// What the two passes that make a pyramid bind.
#include "driver/bindings.glsl"
#include "gpu/pyramid_shared.h"

layout(local_size_x = TRG_PYRAMID_GROUP) in;

TRG_CONSTANTS(0) Levels {
    uvec4 levels[TRG_PYRAMID_LEVELS]; // the first cell, columns, rows
};
TRG_CONSTANTS(1) Source {
    trg_pyramid_source source;
};
TRG_STORAGE(0) buffer Pyramid {
    uvec2 header[TRG_PYRAMID_LEVELS];
    float cells[];
};

uint cell_index(uint level, uvec2 cell) {
    return levels[level].x + cell.y * levels[level].y + cell.x;
}
