#version 450
#extension GL_GOOGLE_include_directive : require
// Measures the bounds of the clusters whose members changed.
#include "scene/cull/clusters.glsl"
#include "scene/cull/spheres.glsl"

TRG_STORAGE(4) writeonly buffer Verdicts {
    trg_verdict verdicts[];
};
TRG_STORAGE(5) readonly buffer Stale {
    uint stale[];
};

shared vec4 lows[TRG_CULL_THREADS], highs[TRG_CULL_THREADS];

void main() {
    if (trg_group_index() >= stale_total)
        return;
    uint cluster = stale[trg_group_index()], thread = gl_LocalInvocationIndex;
    trg_cluster header = clusters[cluster];
    vec4 low = vec4(3e38), high = vec4(-3e38);
    for (uint i = thread; i < header.count; i += TRG_CULL_THREADS) {
        vec4 sphere = sphere_of(entries[cluster * TRG_CLUSTER_ENTRIES + i], header.group);
        low = min(low, sphere);
        high = max(high, sphere);
    }
    lows[thread] = low;
    highs[thread] = high;
    barrier();
    if (thread > 0u)
        return;
    for (uint i = 1u; i < TRG_CULL_THREADS; i++) {
        low = min(low, lows[i]);
        high = max(high, highs[i]);
    }
    for (uint i = 0u; i < 4u; i++) {
        verdicts[cluster].bounds[i] = low[i];
        verdicts[cluster].bounds[4u + i] = high[i];
    }
}
