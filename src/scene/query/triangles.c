#include "scene/query/triangles.h"

#include <string.h>

#include "scene/model_check.h"
#include "scene/query/tree.h"

static trg_heap *heap_of(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
}

// Copies only the vertices in use. `kept_as` has 1 + the new number of each that was copied.
static void keep_mesh(trg_triangles *kept, const throng_mesh *mesh, uint32_t *kept_as) {
    const uint32_t earlier_vertices = kept->vertex_count;
    for (uint32_t corner = 0; corner < trg_mesh_corners(mesh); corner++) {
        const uint32_t index = trg_mesh_index(mesh, corner);
        if (kept_as[index] <= earlier_vertices) {
            memcpy(kept->positions[kept->vertex_count],
                   trg_element(mesh->positions, index, sizeof *kept->positions), sizeof *kept->positions);
            if (kept->influences)
                kept->influences[kept->vertex_count] = trg_influence_of(mesh, index);
            kept_as[index] = ++kept->vertex_count;
        }
        kept->list[kept->count + corner / 3].corners[corner % 3] = kept_as[index] - 1;
        kept->list[kept->count + corner / 3].material = mesh->material;
    }
    kept->count += trg_mesh_corners(mesh) / 3;
}

static bool keep_level(trg_heap *heap, const throng_level *level, bool skinned, trg_triangles *kept) {
    size_t corners = 0, vertices = 0, largest_mesh = 0;
    for (const throng_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++) {
        corners += trg_mesh_corners(mesh);
        vertices += TRG_MIN(mesh->vertex_count, trg_mesh_corners(mesh));
        largest_mesh = TRG_MAX(largest_mesh, mesh->vertex_count);
    }
    kept->list = trg_allocate(heap, corners / 3, sizeof *kept->list);
    kept->positions = trg_allocate(heap, vertices, sizeof *kept->positions);
    kept->influences = skinned ? trg_allocate(heap, vertices, sizeof *kept->influences) : NULL;
    uint32_t *kept_as = trg_allocate_zeroed(heap, largest_mesh, sizeof *kept_as);
    const bool ready = kept->list && kept->positions && (kept->influences || !skinned) && kept_as;
    for (uint32_t i = 0; ready && i < level->mesh_count; i++)
        keep_mesh(kept, &level->meshes[i], kept_as);
    trg_free(heap, kept_as);
    return ready;
}

throng_result trg_model_keep_triangles(throng_context *context, const throng_model_desc *desc,
                                       trg_model *model) {
    model->triangles = trg_allocate_zeroed(heap_of(context), 1, sizeof *model->triangles);
    if (!model->triangles ||
        !keep_level(heap_of(context), desc->levels, desc->skin != NULL, model->triangles))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to keep a model's triangles");
    return THRONG_OK;
}

void trg_triangles_free(throng_context *context, trg_triangles *triangles) {
    if (!triangles)
        return;
    void *const arrays[] = {triangles->list, triangles->positions, triangles->influences, triangles->nodes,
                            triangles};
    for (size_t i = 0; i < TRG_COUNT(arrays); i++)
        trg_free(heap_of(context), arrays[i]);
}

static trg_triangle_node measure(const trg_triangles *all, trg_branch branch) {
    trg_triangle_node node = {TRG_EMPTY_BOX, all->influences ? 0 : 1};
    for (uint32_t i = 0; i < 3 * branch.count; i++) {
        const uint32_t vertex = all->list[branch.first + i / 3].corners[i % 3];
        trg_box_include(&node.box, all->positions[vertex], all->positions[vertex]);
        for (int k = 0; all->influences && k < 4 && all->influences[vertex].weights[k]; k++)
            node.joints |= (uint64_t)1 << all->influences[vertex].joints[k] % 64;
    }
    return node;
}

static float place_along(const trg_triangles *all, int32_t triangle, int axis) {
    const uint32_t *corners = all->list[triangle].corners;
    return all->positions[corners[0]][axis] + all->positions[corners[1]][axis] +
           all->positions[corners[2]][axis];
}

// Hoare's selection: puts the lower half along the axis first.
static void halve(trg_triangles *all, trg_branch branch, int axis) {
    const int32_t middle = (int32_t)(branch.first + branch.count / 2);
    int32_t low = (int32_t)branch.first, high = low + (int32_t)branch.count - 1;
    // Golden-ratio steps choose pivots that no regular order of triangles defeats.
    for (uint32_t step = 0x9E3779B9U; low < high; step += 0x9E3779B9U) {
        const float pivot = place_along(all, low + (int32_t)((int64_t)step * (high - low + 1) >> 32), axis);
        int32_t i = low, k = high;
        while (i <= k) {
            while (place_along(all, i, axis) < pivot)
                i++;
            while (place_along(all, k, axis) > pivot)
                k--;
            if (i > k)
                break;
            const trg_triangle swapped = all->list[i];
            all->list[i++] = all->list[k];
            all->list[k--] = swapped;
        }
        low = k < middle ? i : low;
        high = middle < i ? k : high;
    }
}

static void divide(trg_triangles *all, trg_branch branch) {
    all->nodes[branch.node] = measure(all, branch);
    if (branch.count <= TRG_LEAF_TRIANGLES)
        return;
    const trg_box *box = &all->nodes[branch.node].box;
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (box->max[axis] - box->min[axis] > box->max[longest] - box->min[longest])
            longest = axis;
    halve(all, branch, longest);
    divide(all, trg_branch_half(branch, 0));
    divide(all, trg_branch_half(branch, 1));
}

bool trg_triangles_divide(throng_context *context, trg_triangles *triangles) {
    if (triangles->nodes)
        return true;
    const trg_branch root = {.count = triangles->count};
    trg_branch last = root;
    while (last.count > TRG_LEAF_TRIANGLES)
        last = trg_branch_half(last, 1);
    triangles->nodes = trg_allocate(heap_of(context), (size_t)last.node + 1, sizeof *triangles->nodes);
    if (triangles->nodes)
        divide(triangles, root);
    return triangles->nodes != NULL;
}
