// Calls visit() for each instance that culling listed in one group, once for each level that it is listed at.
#include "driver/bindings.glsl"
#include "scene/blend/blend_shared.h"

layout(local_size_x = TRG_QUEUE_THREADS) in;

TRG_CONSTANTS(1) Group {
    trg_queue_group group;
};
TRG_STORAGE(0) readonly buffer Records {
    uint records[][5]; // trg_draw_record
};
TRG_STORAGE(1) readonly buffer Visible {
    uint visible[];
};
// x: a bit for each of 32 slots of the queue; y: how many bits are set in the words before.
TRG_STORAGE(2) MARKS_ACCESS buffer Marks {
    uvec2 marks[];
};

// Instances enter the sort in the order of their slots, which settles ties whatever order culling gave.
uint place_of(uint queue_slot) {
    uvec2 mark = marks[queue_slot / 32u];
    return mark.y + uint(bitCount(mark.x & (1u << queue_slot % 32u) - 1u));
}

void visit(uint slot, uint queue_slot, uint level);

void main() {
    uint i = trg_group_index() * TRG_QUEUE_THREADS + gl_LocalInvocationIndex;
    for (uint level = 0u; level < trg_unknown(group.sizes.x); level++) {
        uvec4 its = group.levels[level];
        if (its.y == its.z || i >= records[its.x][1])
            continue;
        uint slot = visible[records[its.x][4] + i], queue_slot = slot + group.slots.x;
        if (queue_slot < group.slots.y)
            visit(slot, queue_slot, level);
    }
}
