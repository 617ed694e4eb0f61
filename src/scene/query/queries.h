// What a scene keeps for its queries: nothing until the first.
#ifndef TRG_SCENE_QUERY_QUERIES_H
#define TRG_SCENE_QUERY_QUERIES_H

#include <throng/scene.h>

#include "scene/store/store_shared.h"

typedef struct trg_queries {
    struct trg_tree *trees; // by page
    uint32_t tree_count;
    // Scratch, by joint
    trg_affine *pose;
    struct trg_ray_map *maps;
} trg_queries;

// Brings the clusters and trees of all the scene's pages up to date.
throng_result trg_queries_refresh(throng_scene *scene);
void trg_queries_free(throng_scene *scene);

#endif
