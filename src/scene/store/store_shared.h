// The parts of a page of instances that shaders read.
#ifndef TRG_SCENE_STORE_SHARED_H
#define TRG_SCENE_STORE_SHARED_H

#include "gpu/types_shared.h"

#define TRG_CLUSTER_ENTRIES 256U

// The top three rows of a matrix.
TRG_STRUCT(trg_affine) {
    trg_vec4 rows[3];
};

TRG_STRUCT(trg_cluster) {
    uint32_t count; // its first entries are in use; 0 for a cluster that is free
    uint32_t group;
    uint32_t rank; // its place among its group's clusters, which is the order that they are drawn in
};

#endif
