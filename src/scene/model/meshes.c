// Packs a model's meshes so that each material at each level is one run of indices.
#include <math.h>
#include <string.h>

#include "gpu/upload.h"
#include "scene/crowd/skin.h"
#include "scene/model/model.h"
#include "scene/model_check.h"

typedef struct packing {
    trg_vertex *vertices;
    trg_influence *influences; // NULL without a skin
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t *packed_as; // for each vertex of the mesh at hand: 1 + where it went
    uint32_t *cursors;   // for each material and level: where its next index goes
} packing;

static void pack_normal(const float normal[3], int16_t packed[4]) {
    const double x = normal[0], y = normal[1], z = normal[2];
    const double length = sqrt(x * x + y * y + z * z);
    for (int i = 0; i < 3 && length > 0; i++)
        packed[i] = (int16_t)lrint(normal[i] / length * INT16_MAX);
}

static trg_vertex pack_vertex(const throng_mesh *mesh, uint32_t index) {
    trg_vertex vertex = {.color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    memcpy(vertex.position, trg_element(mesh->positions, index, 3 * sizeof(float)), 3 * sizeof(float));
    if (mesh->normals.data)
        pack_normal(trg_element(mesh->normals, index, 3 * sizeof(float)), vertex.normal);
    for (size_t set = 0; set < 2; set++)
        if (mesh->uvs[set].data)
            memcpy(vertex.uvs + 2 * set, trg_element(mesh->uvs[set], index, 2 * sizeof(float)),
                   2 * sizeof(float));
    if (mesh->colors.data) {
        const float *color = trg_element(mesh->colors, index, 4 * sizeof(float));
        for (int i = 0; i < 4; i++)
            vertex.color[i] = (uint16_t)lrintf(fminf(fmaxf(color[i], 0), 1) * UINT16_MAX);
    }
    return vertex;
}

// Copies only the vertices in use, in the order that they are first used.
static void pack_mesh(packing *packed, const throng_mesh *mesh, uint32_t level) {
    uint32_t *cursor = &packed->cursors[(size_t)mesh->material * THRONG_MAX_LEVELS + level];
    const uint32_t earlier_vertices = packed->vertex_count;
    for (uint32_t corner = 0; corner < trg_mesh_corners(mesh); corner++) {
        const uint32_t index = trg_mesh_index(mesh, corner);
        if (packed->packed_as[index] <= earlier_vertices) {
            packed->vertices[packed->vertex_count] = pack_vertex(mesh, index);
            packed->vertices[packed->vertex_count].normal[3] = (int16_t)level;
            if (packed->influences)
                packed->influences[packed->vertex_count] = trg_influence_of(mesh, index);
            packed->packed_as[index] = ++packed->vertex_count;
        }
        packed->indices[(*cursor)++] = packed->packed_as[index] - 1;
    }
}

// Turns the index counts in `cursors` into ranges and starting points.
static void lay_out_ranges(packing *packed, trg_model *model) {
    const uint32_t levels = model->info.level_count;
    for (size_t material = 0; material < model->info.material_count; material++) {
        trg_part *part = &model->parts[material];
        part->first_range = model->range_count;
        for (uint32_t i = 0; i < levels; i++) {
            const uint32_t level = part->alpha_mode == THRONG_ALPHA_BLEND ? levels - 1 - i : i;
            uint32_t *cursor = &packed->cursors[material * THRONG_MAX_LEVELS + level];
            const uint32_t count = *cursor;
            if (count == 0)
                continue;
            model->ranges[model->range_count++] = (trg_range){level, packed->index_count, count};
            model->part_levels[part->alpha_mode == THRONG_ALPHA_BLEND] |= 1U << level;
            model->info.levels[level].triangles += count / 3;
            *cursor = packed->index_count;
            packed->index_count += count;
        }
        part->range_count = model->range_count - part->first_range;
    }
}

static bool has_colors(const packing *packed, const trg_range *range) {
    uint16_t all = UINT16_MAX;
    for (uint32_t i = range->first_index; i < range->first_index + range->index_count; i++)
        for (int channel = 0; channel < 4; channel++)
            all &= packed->vertices[packed->indices[i]].color[channel];
    return all != UINT16_MAX;
}

static void measure_edges(const packing *packed, trg_range *range) {
    double sum = 0;
    for (uint32_t first = range->first_index; first < range->first_index + range->index_count; first += 3) {
        double longest = 0;
        for (uint32_t i = 0; i < 3; i++) {
            const float *a = packed->vertices[packed->indices[first + i]].position;
            const float *b = packed->vertices[packed->indices[first + (i + 1) % 3]].position;
            const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
            longest = TRG_MAX(longest, x * x + y * y + z * z);
        }
        longest = sqrt(longest);
        sum += longest;
        range->longest_edge = TRG_MAX(range->longest_edge, (float)longest);
    }
    range->mean_edge = (float)(3 * sum / range->index_count);
}

// Of the vertices packed so far.
static trg_box measure_box(const packing *packed) {
    trg_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = TRG_MIN(box.min[axis], packed->vertices[i].position[axis]);
            box.max[axis] = TRG_MAX(box.max[axis], packed->vertices[i].position[axis]);
        }
    }
    return box;
}

static void measure_radius(const packing *packed, trg_model *model) {
    double most = 0;
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double offset = (double)packed->vertices[i].position[axis] - model->centre[axis];
            squared += offset * offset;
        }
        most = fmax(most, squared);
    }
    // The margins cover the rounding of a transformed centre, which grows with its distance from the origin.
    const double offset = fabsf(model->centre[0]) + fabsf(model->centre[1]) + fabsf(model->centre[2]);
    model->radius = (float)(sqrt(most) * (1 + 1e-5) + offset * 5e-7);
}

static bool allocate_packing(trg_heap *heap, const throng_model_desc *desc, trg_model *model,
                             packing *packed) {
    packed->cursors =
        trg_allocate_zeroed(heap, model->info.material_count, THRONG_MAX_LEVELS * sizeof(uint32_t));
    if (!packed->cursors)
        return false;
    size_t ranges = 0, corners = 0, vertices = 0, largest_mesh = 0;
    for (uint32_t level = 0; level < desc->level_count; level++) {
        for (uint32_t m = 0; m < desc->levels[level].mesh_count; m++) {
            const throng_mesh *mesh = &desc->levels[level].meshes[m];
            uint32_t *count = &packed->cursors[(size_t)mesh->material * THRONG_MAX_LEVELS + level];
            ranges += *count == 0;
            *count += trg_mesh_corners(mesh);
            corners += trg_mesh_corners(mesh);
            vertices += TRG_MIN(mesh->vertex_count, trg_mesh_corners(mesh));
            largest_mesh = TRG_MAX(largest_mesh, mesh->vertex_count);
        }
    }
    model->ranges = trg_allocate(heap, ranges, sizeof *model->ranges);
    packed->vertices = trg_allocate(heap, vertices, sizeof *packed->vertices);
    packed->indices = trg_allocate(heap, corners, sizeof *packed->indices);
    packed->packed_as = trg_allocate_zeroed(heap, largest_mesh, sizeof *packed->packed_as);
    packed->influences = model->skin ? trg_allocate(heap, vertices, sizeof *packed->influences) : NULL;
    return (packed->influences || !model->skin) && model->ranges && packed->vertices && packed->indices &&
           packed->packed_as;
}

static throng_result attach_skin(throng_context *context, const packing *packed, const uint32_t *level_ends,
                                 trg_model *model) {
    TRG_TRY(trg_skin_measure(
        context, &(trg_skinned_vertices){packed->vertices, packed->influences, level_ends}, model));
    const size_t bytes = packed->vertex_count * sizeof(trg_influence);
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_VERTEX | TRG_USE_STORAGE, bytes,
                              &model->skin->gpu_influences));
    return trg_upload(context, (trg_span){model->skin->gpu_influences, 0, bytes}, packed->influences);
}

static throng_result pack_and_upload(throng_context *context, const throng_model_desc *desc, trg_model *model,
                                     packing *packed) {
    lay_out_ranges(packed, model);
    uint32_t level_ends[THRONG_MAX_LEVELS];
    for (uint32_t level = 0; level < desc->level_count; level++) {
        for (uint32_t m = 0; m < desc->levels[level].mesh_count; m++)
            pack_mesh(packed, &desc->levels[level].meshes[m], level);
        model->boxes[level] = measure_box(packed);
        level_ends[level] = packed->vertex_count;
    }
    for (int axis = 0; axis < 3; axis++) {
        model->info.min[axis] = model->boxes[0].min[axis];
        model->info.max[axis] = model->boxes[0].max[axis];
        model->centre[axis] = (model->info.min[axis] + model->info.max[axis]) / 2;
    }
    measure_radius(packed, model);
    if (model->skin)
        TRG_TRY(attach_skin(context, packed, level_ends, model));
    for (trg_part *part = model->parts; part < model->parts + model->info.material_count; part++)
        for (uint32_t i = 0; i < part->range_count; i++)
            part->rich |= has_colors(packed, &model->ranges[part->first_range + i]);
    for (uint32_t i = 0; i < model->range_count; i++)
        measure_edges(packed, &model->ranges[i]);

    const size_t vertex_bytes = packed->vertex_count * sizeof(trg_vertex);
    const size_t index_bytes = packed->index_count * sizeof(uint32_t);
    TRG_TRY(trg_geometry_allocate(context, vertex_bytes, index_bytes, &model->geometry));
    const trg_span vertices = model->geometry.vertices, indices = model->geometry.indices;
    for (uint32_t i = 0; i < model->range_count; i++)
        model->ranges[i].first_index += (uint32_t)(indices.offset / sizeof(uint32_t));
    TRG_TRY(
        trg_upload(context, (trg_span){vertices.buffer, vertices.offset, vertex_bytes}, packed->vertices));
    return trg_upload(context, (trg_span){indices.buffer, indices.offset, index_bytes}, packed->indices);
}

throng_result trg_model_build_geometry(throng_context *context, const throng_model_desc *desc,
                                       trg_model *model) {
    model->info.level_count = desc->level_count;
    for (uint32_t level = 1; level < desc->level_count; level++) {
        model->info.levels[level].error = desc->levels[level].error;
        model->info.levels[level].distance = desc->levels[level].distance;
        model->by_distance |= desc->levels[level].distance > 0;
    }
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    packing packed = {0};
    throng_result result = THRONG_ERROR_OUT_OF_MEMORY;
    if (allocate_packing(heap, desc, model, &packed))
        result = pack_and_upload(context, desc, model, &packed);
    else
        trg_report_new(context, result, "no memory for a model's meshes");
    trg_free(heap, packed.vertices);
    trg_free(heap, packed.influences);
    trg_free(heap, packed.indices);
    trg_free(heap, packed.packed_as);
    trg_free(heap, packed.cursors);
    return result;
}
