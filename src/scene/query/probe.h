// A ray against one instance. The model is brought into axes in which the ray runs from the origin along +z,
// so no matrix is inverted, and a flattened instance is hit like any other.
#ifndef TRG_SCENE_QUERY_PROBE_H
#define TRG_SCENE_QUERY_PROBE_H

#include <throng/query.h>

#include "scene/query/triangles.h"
#include "scene/store/store.h"
#include "view/clip.h"

// A map into the ray's axes.
typedef struct trg_ray_map {
    trg_row rows[3];
} trg_ray_map;

typedef struct trg_probe {
    throng_scene *scene;
    trg_vector origin, axes[3];
    double reach; // the ray's length, or how far away the nearest hit so far is
    // That hit
    trg_place place; // its page is NULL while there is none
    trg_vector corners[3];
    uint32_t material;
} trg_probe;

// `direction` is not zero.
trg_probe trg_probe_start(throng_scene *scene, trg_vector origin, trg_vector direction, double reach);

// False when memory is exhausted.
bool trg_probe_instance(trg_probe *probe, trg_place place, trg_model *model);

// For a probe with a hit: all but the instance.
throng_hit trg_probe_hit(const trg_probe *probe);

#endif
