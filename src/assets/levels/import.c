// From a caller's meshes to a surface.
#include <string.h>

#include "assets/levels/surface.h"
#include "scene/model_check.h"

// Positions snap to this many steps a model, which joins seams that differ by rounding.
#define STEPS 0x1p21
#define WEIGHT_STEPS 4096

static uint32_t corner_count(const throng_mesh *mesh) {
    return trg_mesh_corners(mesh) / 3 * 3;
}

trg_model_box trg_model_box_around(const throng_level *levels, uint32_t count) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (const throng_level *level = levels; level < levels + count; level++)
        for (uint32_t m = 0; m < level->mesh_count; m++) {
            const throng_mesh *mesh = &level->meshes[m];
            for (uint32_t corner = 0; corner < corner_count(mesh); corner++) {
                const float *position = trg_element(mesh->positions, trg_mesh_index(mesh, corner), 12);
                for (int i = 0; i < 3; i++) {
                    low[i] = TRG_MIN(low[i], position[i]);
                    high[i] = TRG_MAX(high[i], position[i]);
                }
            }
        }
    trg_model_box box = {0};
    for (int i = 0; i < 3 && low[i] <= high[i]; i++) {
        box.centre[i] = ((double)low[i] + high[i]) / 2;
        box.size = TRG_MAX(box.size, (double)high[i] - low[i]);
    }
    return box;
}

bool trg_model_box_in_pose(trg_heap *heap, const throng_level *level, const float *pose, trg_model_box *box) {
    trg_arena scratch = {heap, NULL};
    throng_level posed;
    const bool done = trg_level_pose(&scratch, level, pose, &posed, NULL);
    if (done)
        *box = trg_model_box_around(&posed, 1);
    trg_arena_release(&scratch, NULL);
    return done;
}

static void read_vertices(const throng_mesh *mesh, const trg_model_box *box, trg_v3 *points, trg_v3 *normals,
                          trg_paint *paints) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *position = trg_element(mesh->positions, v, 12);
        float snapped[3];
        for (int i = 0; i < 3; i++) {
            const double scaled = (position[i] - box->centre[i]) / box->size;
            snapped[i] = trg_clamp((float)(floor(scaled * STEPS + 0.5) / STEPS), -1, 1);
        }
        points[v] = (trg_v3){snapped[0], snapped[1], snapped[2]};
        if (mesh->normals.data) {
            const float *normal = trg_element(mesh->normals, v, 12);
            normals[v] = v3_unit((trg_v3){normal[0], normal[1], normal[2]});
        }
        paints[v] = (trg_paint){.color = {1, 1, 1, 1}};
        if (mesh->colors.data)
            memcpy(paints[v].color, trg_element(mesh->colors, v, 16), 16);
        for (int set = 0; set < 2; set++)
            if (mesh->uvs[set].data)
                memcpy(paints[v].uvs[set], trg_element(mesh->uvs[set], v, 8), 8);
    }
}

static bool is_shaded_flat(const trg_surface *surface, const trg_face *face) {
    const trg_v3 flat = v3_unit(trg_face_span(surface, face));
    return face->normals[0] == face->normals[1] && face->normals[1] == face->normals[2] &&
           v3_dot(flat, surface->normals[face->normals[0]]) > 0.999F;
}

// Each array gives, for every vertex, its index among the surface's welded values.
typedef struct welded {
    uint32_t *points, *normals, *paints;
} welded;

static void read_faces(const throng_mesh *mesh, uint32_t material, const welded *remap, uint32_t first_vertex,
                       trg_surface *surface) {
    for (uint32_t corner = 0; corner < corner_count(mesh); corner += 3) {
        trg_face face = {.material = material};
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t vertex = first_vertex + trg_mesh_index(mesh, corner + k);
            face.points[k] = remap->points[vertex];
            face.normals[k] = remap->normals[vertex];
            face.paints[k] = remap->paints[vertex];
        }
        if (!mesh->normals.data || is_shaded_flat(surface, &face))
            face.normals[0] = face.normals[1] = face.normals[2] = TRG_NO_INDEX;
        if (!trg_face_is_degenerate(&face))
            surface->faces[surface->face_count++] = face;
    }
}

// Leaves the bindings of the points that remain at the front.
static bool weld_points(trg_heap *heap, trg_surface *surface, uint32_t *remap) {
    if (!surface->bindings)
        return trg_weld(heap, surface->points, &surface->point_count, sizeof(trg_v3), remap);
    struct {
        trg_v3 point;
        trg_binding binding;
    } *keys = trg_allocate(heap, surface->point_count, sizeof *keys);
    if (!keys)
        return false;
    const uint32_t count = surface->point_count;
    for (uint32_t v = 0; v < count; v++) {
        keys[v].point = surface->points[v];
        keys[v].binding = surface->bindings[v];
        for (int i = 0; i < 4; i++)
            keys[v].binding.weights[i] = roundf(keys[v].binding.weights[i] * WEIGHT_STEPS);
    }
    const bool done = trg_weld(heap, keys, &surface->point_count, sizeof *keys, remap);
    for (uint32_t v = 0, kept = 0; done && v < count; v++)
        if (remap[v] == kept) {
            surface->points[kept] = surface->points[v];
            surface->bindings[kept++] = surface->bindings[v];
        }
    trg_free(heap, keys);
    return done;
}

bool trg_surface_import(trg_arena *arena, const throng_level *level, const trg_model_box *box,
                        trg_surface *surface) {
    uint64_t vertices = 0, corners = 0;
    bool has_normals = false;
    for (uint32_t m = 0; m < level->mesh_count; m++) {
        has_normals |= level->meshes[m].normals.data != NULL;
        vertices += level->meshes[m].vertex_count;
        corners += corner_count(&level->meshes[m]);
    }
    // Past 32-bit counts the work would need hundreds of gigabytes.
    if (TRG_MAX(vertices, corners) > INT32_MAX || !TRG_TAKE(arena, surface->faces, corners / 3) ||
        !TRG_TAKE(arena, surface->points, vertices) || !TRG_TAKE(arena, surface->normals, vertices) ||
        !TRG_TAKE(arena, surface->paints, vertices) || !TRG_TAKE(arena, surface->origins, vertices))
        return false;
    const void *top = arena->top;
    welded remap;
    if (!TRG_TAKE(arena, remap.points, vertices) || !TRG_TAKE(arena, remap.normals, vertices) ||
        !TRG_TAKE(arena, remap.paints, vertices))
        return false;
    uint32_t first = 0;
    for (uint32_t m = 0; m < level->mesh_count; first += level->meshes[m++].vertex_count)
        read_vertices(&level->meshes[m], box, surface->points + first, surface->normals + first,
                      surface->paints + first);
    uint32_t normal_count = first, paint_count = first;
    surface->point_count = first;
    if (!weld_points(arena->heap, surface, remap.points) ||
        !trg_weld(arena->heap, surface->normals, &normal_count, sizeof(trg_v3), remap.normals) ||
        !trg_weld(arena->heap, surface->paints, &paint_count, sizeof(trg_paint), remap.paints))
        return false;
    first = 0;
    for (uint32_t m = 0; m < level->mesh_count; first += level->meshes[m++].vertex_count)
        read_faces(&level->meshes[m], surface->palette->count > 1 ? level->meshes[m].material : 0, &remap,
                   first, surface);
    for (uint32_t p = 0; p < surface->point_count; p++)
        surface->origins[p] = p;
    if (!has_normals)
        surface->normals = NULL;
    trg_arena_release(arena, top);
    return true;
}
