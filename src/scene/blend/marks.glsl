// The marks of a queue's slots, for a dispatch with a thread for each instance or slot.
#include "driver/bindings.glsl"
#include "scene/blend/blend_shared.h"

layout(local_size_x = TRG_QUEUE_THREADS) in;

// x: a bit for each of 32 slots of the queue; y: how many bits are set in the words before.
TRG_STORAGE(2) MARKS_ACCESS buffer Marks {
    uvec2 marks[];
};

// Instances enter the sort in the order of their slots, which settles ties whatever order culling gave.
uint place_of(uint queue_slot) {
    uvec2 mark = marks[queue_slot / 32u];
    return mark.y + uint(bitCount(mark.x & (1u << queue_slot % 32u) - 1u));
}
