// What the culling shaders read and write.
#ifndef TRG_SCENE_CULL_SHARED_H
#define TRG_SCENE_CULL_SHARED_H

#include "scene/store/store_shared.h"

#define TRG_CULL_THREADS 64U // share one cluster
#define TRG_SCAN_BLOCK 1024U // counts that one workgroup sums
#define TRG_MASK_WORDS 8U    // a bit for each entry of a cluster
#define TRG_LEVELS 16U

#define TRG_FIXED_DISTANCE 1U
#define TRG_STRETCHED 2U
#define TRG_FED 4U // the clusters have no bounds, and list instances of either winding
#define TRG_MIRRORED 8U

// One group in one view. Its counts lie level by level, and within a level cluster by cluster, so that their
// running sum is where each cluster's survivors go. See view/sphere_block.h for the arithmetic.
TRG_STRUCT(trg_group_plan) {
    float centre[3], radius2;
    uint32_t first_count, cluster_count, level_count, flags;
    float thresholds[TRG_LEVELS - 1U];
    uint32_t first_record;
};

// One indirect record, still without its instances.
TRG_STRUCT(trg_request) {
    uint32_t index_count, first_index;
    uint32_t first_count, end_count;
    uint32_t leads_level;
};

TRG_STRUCT(trg_cluster_bounds) {
    trg_vec4 low, high; // of the members' centres; w: of their squared stretches
};

// What culling found in one cluster.
TRG_STRUCT(trg_verdict) {
    uint32_t first_level, end_level; // equal when nothing survives
    uint32_t whole;                  // all survive, at one level, and `masks` is not written
    uint32_t masks[TRG_LEVELS * TRG_MASK_WORDS];
};

// The members of one cluster that the CPU found at one level.
TRG_STRUCT(trg_survivors) {
    uint32_t first_entry, first_visible;
    uint32_t mask[TRG_MASK_WORDS];
};

TRG_STRUCT(trg_cull_constants) {
    trg_vec4 planes[6];
    trg_vec4 origin;
    trg_uvec4 sizes; // clusters, counts, requests, stale clusters
};

#endif
