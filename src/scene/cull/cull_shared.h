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

#define TRG_PASS_ONLY 0U   // no occlusion
#define TRG_PASS_EARLY 1U  // what will likely be seen
#define TRG_PASS_LATE 2U   // what the early pass's depth does not hide, and it did not draw
#define TRG_PASS_TESTED 3U // all that depth does not hide

// One group in one view. Its counts lie level by level, and within a level cluster by cluster, so that their
// running sum is where each cluster's survivors go. See view/sphere_block.h for the arithmetic.
TRG_STRUCT(trg_group_plan) {
    float centre[3], radius2;
    uint32_t first_count, cluster_count, level_count, flags;
    float thresholds[TRG_LEVELS - 1U];
    float fade_ends[TRG_LEVELS - 1U];   // up to each, the level before that threshold is drawn too
    float box_centre[3], box_extent[3]; // around the levels that are meshes
    uint32_t first_record;
    uint32_t drawn_levels;   // a bit for each that has something to draw in this part
    uint32_t counted_levels; // a bit for each at which an instance counts as visible
    uint32_t impostor_level; // 0 when there is none
    uint32_t late_level; // the early pass leaves out instances that are drawn at this level or a coarser one
};

// One indirect record, still without its instances.
TRG_STRUCT(trg_request) {
    uint32_t index_count, first_index;
    uint32_t first_count, end_count;
    uint32_t quads; // 1: draws a quad for each instance, many to a hardware instance
};

// What culling found in one cluster.
TRG_STRUCT(trg_verdict) {
    float bounds[8]; // the least of the members' centres and squared stretches, then the most
    uint32_t known;  // the last late pass had it in view, and left `seen`
    uint32_t seen[TRG_MASK_WORDS], early[TRG_MASK_WORDS];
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
    trg_vec4 origin;   // w: how far rounding may have moved a centre
    trg_mat4 to_clip;  // with reversed depth
    trg_vec4 axes[3];  // the camera's, in clip space
    trg_vec4 viewport; // width and height; z: times a radius, the w up to which it looks large
    trg_uvec4 pass;    // x alone
    trg_uvec4 sizes;   // clusters, counts, requests, stale clusters
};

#endif
