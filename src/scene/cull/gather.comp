#version 450
#extension GL_GOOGLE_include_directive : require
// Lists each cluster's survivors where the summed counts say. They keep their order, so that surfaces at the
// same depth do not flicker.
#include "scene/cull/clusters.glsl"

TRG_STORAGE(3) readonly buffer Verdicts {
    trg_verdict verdicts[];
};
TRG_STORAGE(4) readonly buffer Counts {
    uint counts[];
};
TRG_STORAGE(5) writeonly buffer Visible {
    uint visible[];
};

#include "scene/cull/list.glsl"

void main() {
    uint cluster = trg_group_index(), thread = gl_LocalInvocationIndex;
    if (cluster >= cluster_total)
        return;
    trg_cluster header = clusters[cluster];
    if (header.count == 0u)
        return;
    uint first_entry = cluster * TRG_CLUSTER_ENTRIES;
    for (uint level = verdicts[cluster].first_level; level < verdicts[cluster].end_level; level++) {
        uint next = counts[count_index(header, level)];
        if (verdicts[cluster].whole != 0u) {
            for (uint i = thread; i < header.count; i += TRG_CULL_THREADS)
                visible[next + i] = entries[first_entry + i];
            return;
        }
        for (uint word = 0u; word < TRG_MASK_WORDS; word++)
            list_word(first_entry, word, verdicts[cluster].masks[level * TRG_MASK_WORDS + word], next);
    }
}
