// The form that levels have while they are made: triangles welded by position, in a box of size 1.
#ifndef TRG_ASSETS_LEVELS_SURFACE_H
#define TRG_ASSETS_LEVELS_SURFACE_H

#include "assets/levels.h"
#include "assets/levels/skin.h"

#define TRG_NO_INDEX UINT32_MAX

// The materials of all levels of a model.
typedef struct trg_palette {
    throng_material *materials;
    throng_material_images *images; // for each material
    uint32_t count;
    uint32_t baked;    // the first of two materials for baked colours: one-sided, then double-sided
    float linear[256]; // by sRGB byte
} trg_palette;

// What colours a corner.
typedef struct trg_paint {
    float uvs[2][2];
    float color[4];
} trg_paint;

typedef struct trg_face {
    uint32_t points[3], paints[3];
    uint32_t normals[3]; // all TRG_NO_INDEX when the face is shaded flat
    uint32_t material;
} trg_face;

// Surfaces made from one another may share arrays.
typedef struct trg_surface {
    const trg_palette *palette;
    trg_face *faces;
    trg_v3 *points;
    trg_v3 *normals; // NULL when no mesh came with any
    trg_paint *paints;
    uint32_t *origins;     // for each point, the point of level 0 that it came from
    trg_binding *bindings; // for each point; NULL without a skin
    const float *home;     // with a skin, the pose that the points and normals are in
    uint32_t face_count, point_count;
} trg_surface;

// A model's position is `centre + size * point`.
typedef struct trg_model_box {
    double centre[3], size;
} trg_model_box;

// Around the triangles of `count` levels. Its size is 0 when they have no extent.
trg_model_box trg_model_box_around(const throng_level *levels, uint32_t count);

// Around one level in a pose.
bool trg_model_box_in_pose(trg_heap *heap, const throng_level *level, const float *pose, trg_model_box *box);

// Drops triangles with a repeated position. With a palette of one material, all meshes get that one.
// `surface` comes with its palette. With a skin it also has its home pose, which `level` is in, and a binding
// for each vertex; points that follow different joints stay apart.
bool trg_surface_import(trg_arena *arena, const throng_level *level, const trg_model_box *box,
                        trg_surface *surface);

// One mesh for each material in use, ordered for the vertex cache. With a skin, they are in bind space.
bool trg_surface_export(trg_arena *arena, const trg_surface *surface, const trg_model_box *box,
                        throng_level *level);

// How many vertices trg_surface_export would give.
bool trg_surface_count_vertices(trg_heap *heap, const trg_surface *surface, uint32_t *count);

// Gives `copy` its own faces, and its own points without the unused ones.
bool trg_surface_copy(trg_arena *arena, const trg_surface *surface, trg_surface *copy);

// From the surface's units to bind space, for a point with this binding. Where its joints cancel out in the
// home pose, the binding loses all but the strongest.
trg_warp trg_surface_unpose(const trg_surface *surface, const trg_model_box *box, trg_binding *binding);

static inline const throng_material *trg_face_material(const trg_surface *surface, const trg_face *face) {
    return &surface->palette->materials[face->material];
}

static inline bool trg_face_is_opaque(const trg_surface *surface, const trg_face *face) {
    return trg_face_material(surface, face)->alpha_mode == THRONG_ALPHA_OPAQUE;
}

static inline bool trg_face_is_degenerate(const trg_face *face) {
    const uint32_t *points = face->points;
    return points[0] == points[1] || points[1] == points[2] || points[2] == points[0];
}

static inline trg_v3 trg_face_span(const trg_surface *surface, const trg_face *face) {
    const trg_v3 *points = surface->points;
    return v3_span(points[face->points[0]], points[face->points[1]], points[face->points[2]]);
}

static inline float trg_face_area(const trg_surface *surface, const trg_face *face) {
    return v3_length(trg_face_span(surface, face)) / 2;
}

// A place on a surface.
typedef struct trg_spot {
    uint32_t face;
    float weights[3]; // of the face's corners
} trg_spot;

static inline trg_v3 trg_spot_position(const trg_surface *surface, const trg_spot *spot) {
    const uint32_t *corners = surface->faces[spot->face].points;
    const trg_v3 *points = surface->points;
    return v3_mix(points[corners[0]], points[corners[1]], points[corners[2]], spot->weights);
}

// The unit shading normal on the front.
trg_v3 trg_spot_normal(const trg_surface *surface, const trg_spot *spot);

// The texel of one of the material's maps, or NULL where its image is not at hand.
const uint8_t *trg_spot_texel(const trg_surface *surface, const trg_spot *spot, throng_map_kind kind);

// Linear base colour.
trg_v3 trg_spot_color(const trg_surface *surface, const trg_spot *spot);

// The share of the background that the spot hides, from 0 to 1.
float trg_spot_opacity(const trg_surface *surface, const trg_spot *spot);

#endif
