// What both passes of culling declare.
#include "draw/sprites/record.glsl"
#include "driver/bindings.glsl"

layout(local_size_x = TRG_SPRITE_THREADS) in;

TRG_CONSTANTS(0) Cull {
    trg_sprite_cull_constants cull;
};

// For each workgroup: a word of bits for each of its threads. After all those, each group's count.
#define group_count() ((cull.sizes.z + 32u * TRG_SPRITE_THREADS - 1u) / (32u * TRG_SPRITE_THREADS))
#define count_of(group) marks[group_count() * TRG_SPRITE_THREADS + (group)]
