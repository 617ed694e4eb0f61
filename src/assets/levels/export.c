// From a surface to the meshes of a level.
#include "assets/levels/surface.h"
#include "assets/levels/vertex_cache.h"
#include "scene/model_check.h"

typedef struct vertex_key {
    uint32_t point, paint, material;
    trg_v3 normal;
} vertex_key;

typedef struct vertex {
    float position[3];
    trg_v3 normal;
    trg_paint paint;
    trg_binding binding;
} vertex;

// Coarse steps let the flat faces of one plane share vertices.
static float snap(float value) {
    return floorf(value * 256 + 0.5F) / 256;
}

static void write_keys(const trg_surface *surface, const trg_face *face, vertex_key keys[3]) {
    if (!surface->normals) {
        for (int k = 0; k < 3; k++)
            keys[k] = (vertex_key){face->points[k], face->paints[k], face->material, {0, 0, 0}};
        return;
    }
    trg_v3 flat = v3_unit(trg_face_span(surface, face));
    flat = v3_dot(flat, flat) > 0 ? (trg_v3){snap(flat.x), snap(flat.y), snap(flat.z)} : (trg_v3){0, 1, 0};
    for (int k = 0; k < 3; k++) {
        const trg_v3 normal = face->normals[k] == TRG_NO_INDEX ? flat : surface->normals[face->normals[k]];
        keys[k] = (vertex_key){face->points[k], face->paints[k], face->material,
                               v3_dot(normal, normal) > 0 ? normal : flat};
    }
}

bool trg_surface_count_vertices(trg_heap *heap, const trg_surface *surface, uint32_t *count) {
    trg_arena scratch = {heap, NULL};
    vertex_key *keys;
    uint32_t *indices;
    *count = surface->face_count * 3;
    bool done = TRG_TAKE(&scratch, keys, *count) && TRG_TAKE(&scratch, indices, *count);
    for (size_t f = 0; done && f < surface->face_count; f++)
        write_keys(surface, &surface->faces[f], &keys[3 * f]);
    done = done && trg_weld(heap, keys, count, sizeof *keys, indices);
    trg_arena_release(&scratch, NULL);
    return done;
}

static float model_coordinate(const trg_model_box *box, int axis, float value) {
    return trg_clamp((float)(box->centre[axis] + box->size * value), -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE);
}

static void move_to_bind_space(const trg_surface *surface, const trg_model_box *box, uint32_t point,
                               vertex *made) {
    made->binding = surface->bindings[point];
    const trg_warp unpose = trg_surface_unpose(surface, box, &made->binding);
    const trg_warp pose = trg_binding_map(surface->home, &made->binding);
    const trg_v3 position = trg_warp_point(&unpose, surface->points[point]);
    memcpy(made->position, &position, sizeof position);
    for (int i = 0; i < 3; i++)
        made->position[i] = trg_clamp(made->position[i], -TRG_MAX_MAGNITUDE, TRG_MAX_MAGNITUDE);
    made->normal = v3_unit(trg_warp_pull_back(&pose, made->normal));
}

static bool export_mesh(trg_arena *arena, const trg_surface *surface, const trg_model_box *box,
                        vertex_key *keys, uint32_t corners, throng_mesh *mesh) {
    uint32_t *indices, count = corners;
    vertex *vertices;
    if (!TRG_TAKE(arena, indices, corners) || !trg_weld(arena->heap, keys, &count, sizeof *keys, indices) ||
        !TRG_TAKE(arena, vertices, count))
        return false;
    bool colored = false, mapped[2] = {false, false};
    for (uint32_t v = 0; v < count; v++) {
        const trg_v3 point = surface->points[keys[v].point];
        const trg_paint *paint = &surface->paints[keys[v].paint];
        vertices[v] = (vertex){{model_coordinate(box, 0, point.x), model_coordinate(box, 1, point.y),
                                model_coordinate(box, 2, point.z)},
                               v3_unit(keys[v].normal),
                               *paint};
        if (surface->bindings)
            move_to_bind_space(surface, box, keys[v].point, &vertices[v]);
        for (int i = 0; i < 4; i++) {
            colored |= paint->color[i] != 1;
            mapped[i / 2] |= paint->uvs[i / 2][i % 2] != 0;
        }
    }
    *mesh = (throng_mesh){
        .vertex_count = count,
        .positions = {vertices->position, sizeof *vertices},
        .normals = {surface->normals ? &vertices->normal : NULL, sizeof *vertices},
        .uvs = {{mapped[0] ? vertices->paint.uvs[0] : NULL, sizeof *vertices},
                {mapped[1] ? vertices->paint.uvs[1] : NULL, sizeof *vertices}},
        .colors = {colored ? vertices->paint.color : NULL, sizeof *vertices},
        .indices = indices,
        .index_count = corners,
        .index_size = sizeof *indices,
        .material = keys->material,
        .joints = {surface->bindings ? vertices->binding.joints : NULL, sizeof *vertices},
        .weights = {surface->bindings ? vertices->binding.weights : NULL, sizeof *vertices},
    };
    return trg_order_for_vertex_cache(indices, corners, vertices, count, sizeof *vertices);
}

static bool export_meshes(trg_arena *arena, trg_arena *scratch, const trg_surface *surface,
                          const trg_model_box *box, throng_level *level) {
    const uint32_t count = surface->face_count;
    trg_keyed *order;
    vertex_key *keys;
    throng_mesh *meshes;
    if (!TRG_TAKE(scratch, order, (size_t)count * 2) || !TRG_TAKE(scratch, keys, (size_t)count * 3) ||
        !TRG_TAKE(arena, meshes, TRG_MIN(count, surface->palette->count)))
        return false;
    for (uint32_t f = 0; f < count; f++)
        order[f] = (trg_keyed){surface->faces[f].material, f};
    trg_sort_keyed(order, order + count, count);
    *level = (throng_level){.meshes = meshes};
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && order[end].key == order[first].key; end++)
            write_keys(surface, &surface->faces[order[end].value], &keys[3 * (size_t)(end - first)]);
        if (!export_mesh(arena, surface, box, keys, 3 * (end - first), &meshes[level->mesh_count++]))
            return false;
    }
    return true;
}

bool trg_surface_export(trg_arena *arena, const trg_surface *surface, const trg_model_box *box,
                        throng_level *level) {
    trg_arena scratch = {arena->heap, NULL};
    const bool done = export_meshes(arena, &scratch, surface, box, level);
    trg_arena_release(&scratch, NULL);
    return done;
}
