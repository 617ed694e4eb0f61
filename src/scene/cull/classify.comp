#version 450
#extension GL_GOOGLE_include_directive : require
// Finds which members of each cluster are to be drawn in this pass, and at what levels. Most clusters are
// settled by their bounds alone.
#include "scene/cull/clusters.glsl"
#include "scene/cull/spheres.glsl"

#define TRG_PYRAMID_SLOT 4
#include "scene/cull/occlusion.glsl"

TRG_STORAGE(5) buffer Verdicts {
    trg_verdict verdicts[];
};
TRG_STORAGE(6) writeonly buffer Counts {
    uint counts[];
};
TRG_STORAGE(7) buffer Sums {
    uint sums[];
};

shared uint masks[TRG_LEVELS * TRG_MASK_WORDS], unhidden[TRG_MASK_WORDS];

struct Judgement {
    uint first_level, end_level; // equal when nothing survives
    bool cut;                    // by a plane
    bool hidden;
};

bool tests_depth() {
    return cull_pass == TRG_PASS_LATE || cull_pass == TRG_PASS_TESTED;
}

bool waits_for_late_pass(uint group, uint level) {
    return cull_pass == TRG_PASS_EARLY && level >= plans[group].late_level;
}

vec4 corner(uint cluster, uint first) {
    return vec4(verdicts[cluster].bounds[first], verdicts[cluster].bounds[first + 1u],
                verdicts[cluster].bounds[first + 2u], verdicts[cluster].bounds[first + 3u]);
}

Judgement judge(uint cluster, uint group) {
    if ((plans[group].flags & TRG_FED) != 0u || plans[group].level_count == 0u)
        return Judgement(0u, plans[group].level_count, true, false);
    vec4 least = corner(cluster, 0u), most = corner(cluster, 4u);
    precise vec3 low = least.xyz - view.origin.xyz, high = most.xyz - view.origin.xyz;
    bool outside = false, cut = false;
    for (int p = 0; p < 6; p++) {
        precise vec3 a = view.planes[p].xyz * low, b = view.planes[p].xyz * high;
        outside = outside || is_outside(max(a, b), view.planes[p].w, most.w, group);
        cut = cut || is_outside(min(a, b), view.planes[p].w, least.w, group);
    }
    if (outside)
        return Judgement(0u, 0u, false, false);
    if (tests_depth() && box_is_hidden(low, high, sqrt(most.w * plans[group].radius2)))
        return Judgement(0u, 0u, false, true);
    uint coarsest = plans[group].level_count - 1u;
    uint first = levels_at(group, 0u, coarsest, max(max(low, -high), 0.0), most.w).x;
    if (plans[group].drawn_levels >> first == 0u || waits_for_late_pass(group, first))
        return Judgement(0u, 0u, false, false);
    return Judgement(first, levels_at(group, first, coarsest, max(-low, high), least.w).y + 1u, cut, false);
}

// Whether a feed's instance is there, and has this group's winding.
bool belongs(uint slot, uint group, float stretch2) {
    trg_affine m = transforms[slot];
    precise vec3 across = m.rows[1].yzx * m.rows[2].zxy - m.rows[1].zxy * m.rows[2].yzx;
    bool mirrored = dot3(m.rows[0].xyz * inversesqrt(stretch2), across) < 0.0;
    return stretch2 > 0.0 && mirrored == ((plans[group].flags & TRG_MIRRORED) != 0u);
}

// The early pass draws what was seen last time or, with nothing known, what looks large. Only speed depends on
// that guess: the late pass tests everything, and draws what is missing.
void classify_member(uint cluster, uint group, uint i, Judgement judgement, bool alike) {
    uint word = i / 32u, bit = 1u << i % 32u;
    bool remembered = cull_pass == TRG_PASS_EARLY && verdicts[cluster].known != 0u;
    if (remembered && (verdicts[cluster].seen[word] & bit) == 0u)
        return;
    uvec2 levels = uvec2(judgement.first_level);
    if (!remembered || !alike) {
        uint slot = entries[cluster * TRG_CLUSTER_ENTRIES + i];
        vec4 sphere = sphere_of(slot, group);
        precise vec3 offset = sphere.xyz - view.origin.xyz;
        float radius = sqrt(sphere.w * plans[group].radius2);
        bool outside = (plans[group].flags & TRG_FED) != 0u && !belongs(slot, group, sphere.w);
        for (int p = 0; p < 6 && judgement.cut; p++) {
            precise vec3 products = view.planes[p].xyz * offset;
            outside = outside || is_outside(products, view.planes[p].w, sphere.w, group);
        }
        // A turn may bring it into view, and then it should hide things from the first frame on.
        if (outside && cull_pass == TRG_PASS_LATE && radius * view.viewport.z >= length(offset))
            atomicOr(unhidden[word], bit);
        if (outside || (cull_pass == TRG_PASS_EARLY && !remembered && !looks_large(offset, radius)) ||
            (tests_depth() && sphere_is_hidden(offset, radius)))
            return;
        levels = levels_at(group, judgement.first_level, judgement.end_level - 1u, offset, sphere.w);
        bool meshes = levels.y == 0u || levels.y != plans[group].impostor_level;
        if (waits_for_late_pass(group, levels.y) || (meshes && tests_depth() && meshes_are_hidden(transforms[slot], group)))
            return;
    }
    atomicOr(unhidden[word], bit);
    if (cull_pass == TRG_PASS_LATE && (verdicts[cluster].early[word] & bit) != 0u)
        return;
    atomicOr(masks[levels.x * TRG_MASK_WORDS + word], bit);
    if (levels.y != levels.x)
        atomicOr(masks[levels.y * TRG_MASK_WORDS + word], bit);
}

// For the first threads, a word each.
void remember_and_count(uint cluster, uint group, uint word, Judgement judgement) {
    uint found = judgement.end_level > 0u ? unhidden[word] : 0u, counted = 0u;
    if (cull_pass == TRG_PASS_EARLY)
        verdicts[cluster].early[word] = found;
    if (cull_pass == TRG_PASS_LATE) {
        verdicts[cluster].seen[word] = found;
        verdicts[cluster].known = uint(judgement.end_level > 0u || judgement.hidden);
    }
    for (uint level = judgement.first_level; level < judgement.end_level; level++)
        if ((plans[group].counted_levels >> level & 1u) != 0u)
            counted |= masks[level * TRG_MASK_WORDS + word];
    if (counted != 0u)
        atomicAdd(sums[0], uint(bitCount(counted)));
}

void main() {
    uint cluster = trg_group_index(), thread = gl_LocalInvocationIndex;
    if (cluster >= cluster_total)
        return;
    trg_cluster header = clusters[cluster];
    if (header.count == 0u)
        return;
    Judgement judgement = judge(cluster, header.group);
    bool alike = judgement.end_level == judgement.first_level + 1u && !judgement.cut;
    bool whole = alike && cull_pass == TRG_PASS_ONLY;
    if (judgement.end_level > 0u && !whole) {
        masks[thread] = 0u;
        masks[thread + TRG_CULL_THREADS] = 0u;
        unhidden[thread % TRG_MASK_WORDS] = 0u;
        barrier();
        for (uint i = thread; i < header.count; i += TRG_CULL_THREADS)
            classify_member(cluster, header.group, i, judgement, alike);
        barrier();
    }
    if (thread == 0u) {
        verdicts[cluster].first_level = judgement.first_level;
        verdicts[cluster].end_level = judgement.end_level;
        verdicts[cluster].whole = uint(whole);
        if (whole && (plans[header.group].counted_levels >> judgement.first_level & 1u) != 0u)
            atomicAdd(sums[0], header.count);
    }
    if (thread < TRG_MASK_WORDS && !whole)
        remember_and_count(cluster, header.group, thread, judgement);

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
