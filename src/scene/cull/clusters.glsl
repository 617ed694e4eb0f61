// For shaders that give a workgroup to each cluster.
#include "scene/cull/common.glsl"

layout(local_size_x = TRG_CULL_THREADS) in;

TRG_STORAGE(0) readonly buffer Plans {
    trg_group_plan plans[];
};
TRG_STORAGE(1) readonly buffer Clusters {
    trg_cluster clusters[];
};
TRG_STORAGE(2) readonly buffer Entries {
    uint entries[];
};

uint count_index(trg_cluster header, uint level) {
    return plans[header.group].first_count + level * plans[header.group].cluster_count + header.rank;
}
