#version 450
#extension GL_GOOGLE_include_directive : require
// Finds which members of each cluster are in view, and at what level. Most clusters are settled by their
// bounds alone.
#include "scene/cull/clusters.glsl"
#include "scene/cull/spheres.glsl"

TRG_STORAGE(4) readonly buffer Bounds {
    trg_cluster_bounds bounds[];
};
TRG_STORAGE(5) writeonly buffer Verdicts {
    trg_verdict verdicts[];
};
TRG_STORAGE(6) writeonly buffer Counts {
    uint counts[];
};
TRG_STORAGE(7) buffer Sums {
    uint sums[];
};

shared uint masks[TRG_LEVELS * TRG_MASK_WORDS];

struct Judgement {
    uint first_level, end_level;
    bool cut; // by a plane
};

Judgement judge(uint cluster, uint group) {
    if ((plans[group].flags & TRG_FED) != 0u || plans[group].level_count == 0u)
        return Judgement(0u, plans[group].level_count, true);
    precise vec3 low = bounds[cluster].low.xyz - view.origin.xyz, high = bounds[cluster].high.xyz - view.origin.xyz;
    float least_stretch2 = bounds[cluster].low.w, most_stretch2 = bounds[cluster].high.w;
    bool outside = false, cut = false;
    for (int p = 0; p < 6; p++) {
        precise vec3 a = view.planes[p].xyz * low, b = view.planes[p].xyz * high;
        outside = outside || is_outside(max(a, b), view.planes[p].w, most_stretch2, group);
        cut = cut || is_outside(min(a, b), view.planes[p].w, least_stretch2, group);
    }
    if (outside)
        return Judgement(0u, 0u, false);
    uint coarsest = plans[group].level_count - 1u;
    uint first = level_at(group, 0u, coarsest, max(max(low, -high), 0.0), most_stretch2);
    return Judgement(first, level_at(group, first, coarsest, max(-low, high), least_stretch2) + 1u, cut);
}

// Whether a feed's instance is there, and has this group's winding.
bool belongs(uint slot, uint group, float stretch2) {
    trg_affine m = transforms[slot];
    precise vec3 across = m.rows[1].yzx * m.rows[2].zxy - m.rows[1].zxy * m.rows[2].yzx;
    bool mirrored = dot3(m.rows[0].xyz * inversesqrt(stretch2), across) < 0.0;
    return stretch2 > 0.0 && mirrored == ((plans[group].flags & TRG_MIRRORED) != 0u);
}

void classify_member(uint cluster, uint group, uint i, Judgement judgement) {
    uint slot = entries[cluster * TRG_CLUSTER_ENTRIES + i];
    vec4 sphere = sphere_of(slot, group);
    precise vec3 offset = sphere.xyz - view.origin.xyz;
    bool outside = (plans[group].flags & TRG_FED) != 0u && !belongs(slot, group, sphere.w);
    for (int p = 0; p < 6 && judgement.cut; p++) {
        precise vec3 products = view.planes[p].xyz * offset;
        outside = outside || is_outside(products, view.planes[p].w, sphere.w, group);
    }
    uint level = level_at(group, judgement.first_level, judgement.end_level - 1u, offset, sphere.w);
    if (!outside)
        atomicOr(masks[level * TRG_MASK_WORDS + i / 32u], 1u << i % 32u);
}

void main() {
    uint cluster = trg_group_index(), thread = gl_LocalInvocationIndex;
    if (cluster >= cluster_total)
        return;
    trg_cluster header = clusters[cluster];
    if (header.count == 0u)
        return;
    Judgement judgement = judge(cluster, header.group);
    bool whole = judgement.end_level == judgement.first_level + 1u && !judgement.cut;
    if (judgement.end_level > 0u && !whole) {
        masks[thread] = 0u;
        masks[thread + TRG_CULL_THREADS] = 0u;
        barrier();
        for (uint i = thread; i < header.count; i += TRG_CULL_THREADS)
            classify_member(cluster, header.group, i, judgement);
        barrier();
    }
    if (thread == 0u) {
        verdicts[cluster].first_level = judgement.first_level;
        verdicts[cluster].end_level = judgement.end_level;
        verdicts[cluster].whole = uint(whole);
    }

    uint level = thread, count = 0u;
    if (level >= plans[header.group].level_count)
        return;
    if (level >= judgement.first_level && level < judgement.end_level) {
        count = whole ? header.count : 0u;
        for (uint word = level * TRG_MASK_WORDS; !whole && word < (level + 1u) * TRG_MASK_WORDS; word++) {
            verdicts[cluster].masks[word] = masks[word];
            count += uint(bitCount(masks[word]));
        }
    }
    uint index = count_index(header, level);
    counts[index] = count;
    if (count > 0u)
        atomicAdd(sums[FIRST_BLOCK_SUM + index / TRG_SCAN_BLOCK], count);
}
