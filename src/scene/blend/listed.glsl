// Calls visit() for each instance that culling listed in one group, once for each level that it is listed at.
#include "scene/blend/marks.glsl"

TRG_CONSTANTS(0) Visit {
    trg_queue_visit group;
};
TRG_STORAGE(0) readonly buffer Records {
    uint records[][5]; // trg_draw_record
};
TRG_STORAGE(1) readonly buffer Visible {
    uint visible[];
};

void visit(uint slot, uint queue_slot, uint level);

void main() {
    uint i = trg_group_index() * TRG_QUEUE_THREADS + gl_LocalInvocationIndex;
    for (uint level = 0u; level < trg_unknown(group.sizes.x); level++) {
        uvec4 its = group.records[level];
        if (its.y == 0u || i >= records[its.x][1])
            continue;
        uint slot = visible[records[its.x][4] + i], queue_slot = slot + group.page.slots.x;
        if (queue_slot < group.page.slots.y)
            visit(slot, queue_slot, level);
    }
}
