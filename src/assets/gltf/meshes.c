// Meshes, with every kind of triangle primitive turned into an indexed list.
#include <math.h>
#include <stdio.h>
#include <zlib.h>

#include "assets/gltf/reader.h"

enum {
    TRIANGLES = 4, // the modes below it are points and lines
    TRIANGLE_STRIP = 5,
    TRIANGLE_FAN = 6,
};

enum {
    WEIGHT_COST = 32, // beyond its bytes
};

// It must be as long as `positions`, when there are any.
static trg_gltf_accessor *read_attribute(trg_reader *reader, const trg_json *json, const char *name,
                                         uint32_t fewest, uint32_t most, const trg_gltf_accessor *positions) {
    trg_gltf_accessor *accessor = trg_field_accessor(reader, json, name, fewest, most);
    if (accessor && positions && accessor->count != positions->count)
        TRG_MALFORMED(reader, "%s has %u elements, and there are %u vertices", name, accessor->count,
                      positions->count);
    return accessor;
}

static trg_gltf_accessor *read_numbered(trg_reader *reader, const trg_json *json, const char *stem,
                                        uint32_t number, uint32_t components,
                                        const trg_gltf_accessor *positions) {
    char name[32];
    snprintf(name, sizeof name, "%s_%u", stem, number);
    return read_attribute(reader, json, name, components, components, positions);
}

// For a primitive's own attributes and for its morph targets.
static void read_attributes(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    trg_gltf_accessor **of = ((trg_gltf_attributes *)item)->of;
    const trg_gltf_primitive *primitive = owner;
    const trg_gltf_material *material = &reader->gltf->materials[primitive->material];
    trg_gltf_accessor *const *positions = &primitive->attributes.of[TRG_GLTF_POSITION];
    of[TRG_GLTF_POSITION] = read_attribute(reader, json, "POSITION", 3, 3, *positions);
    of[TRG_GLTF_NORMAL] = read_attribute(reader, json, "NORMAL", 3, 3, *positions);
    of[TRG_GLTF_COLOR] = read_attribute(reader, json, "COLOR_0", 3, 4, *positions);
    for (int set = 0; set < 2; set++)
        if (material->texcoords[set] != TRG_GLTF_NONE)
            of[TRG_GLTF_UV0 + set] =
                read_numbered(reader, json, "TEXCOORD", material->texcoords[set], 2, *positions);
}

static void read_joint_sets(trg_reader *reader, const trg_json *json, trg_gltf_primitive *primitive) {
    const trg_gltf_accessor *positions = primitive->attributes.of[TRG_GLTF_POSITION];
    for (uint32_t set = 0; trg_reader_ok(reader); set++) {
        trg_gltf_accessor *joints = read_numbered(reader, json, "JOINTS", set, 4, positions);
        trg_gltf_accessor *weights = read_numbered(reader, json, "WEIGHTS", set, 4, positions);
        if (!joints || !weights)
            return;
        if (set == TRG_GLTF_MAX_JOINT_SETS) {
            TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "it has JOINTS_%u; the limit is %d sets", set,
                            TRG_GLTF_MAX_JOINT_SETS);
            return;
        }
        primitive->joints[set] = joints;
        primitive->weights[set] = weights;
        primitive->joint_sets++;
    }
}

static void read_primitive(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_primitive *primitive = item;
    const uint32_t material = trg_field_index(reader, json, "material", reader->gltf->material_count);
    primitive->material = material == TRG_GLTF_NONE ? reader->gltf->material_count : material;
    primitive->mode = trg_field_whole(reader, json, "mode", TRIANGLES);
    if (primitive->mode > TRIANGLE_FAN)
        TRG_MALFORMED(reader, "mode %u is unknown", primitive->mode);
    trg_field_require(reader, json, "attributes");
    const trg_json *attributes = trg_field(reader, json, "attributes", TRG_JSON_OBJECT);
    read_attributes(reader, attributes, &primitive->attributes, primitive);
    const trg_gltf_accessor *positions = primitive->attributes.of[TRG_GLTF_POSITION];
    if (!positions || primitive->mode < TRIANGLES)
        return;

    read_joint_sets(reader, attributes, primitive);
    if (trg_field(reader, json, "targets", TRG_JSON_ARRAY))
        primitive->targets = trg_field_list(reader, json, "targets", sizeof(trg_gltf_attributes),
                                            read_attributes, primitive, &primitive->target_count);
    primitive->file_indices = trg_field_accessor(reader, json, "indices", 1, 1);
    const uint32_t corners = (primitive->file_indices ? primitive->file_indices : positions)->count;
    primitive->triangle_count = primitive->mode == TRIANGLES ? corners / 3 : TRG_MAX(corners, 2) - 2;
}

trg_gltf_weights trg_field_weights(trg_reader *reader, const trg_json *object, trg_gltf_weights absent) {
    size_t count = trg_json_length(trg_field(reader, object, "weights", TRG_JSON_ARRAY));
    const bool wanted = count > 0 && trg_reader_spend(reader, (uint64_t)count * WEIGHT_COST);
    double *values = wanted ? trg_reader_cut(reader, count, sizeof *values) : NULL;
    if (!values)
        return absent;
    trg_field_numbers(reader, object, "weights", values, count);
    while (count > 0 && values[count - 1] == 0)
        count--;
    return (trg_gltf_weights){values, (uint32_t)count,
                              (uint32_t)crc32_z(0, (const uint8_t *)values, count * sizeof *values)};
}

static void read_mesh(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_mesh *mesh = item;
    uint32_t count = 0;
    mesh->weights = trg_field_weights(reader, json, (trg_gltf_weights){0});
    mesh->primitives =
        trg_field_list(reader, json, "primitives", sizeof(trg_gltf_primitive), read_primitive, NULL, &count);
    for (uint32_t i = 0; i < count; i++) {
        mesh->has_points_or_lines |= mesh->primitives[i].mode < TRIANGLES;
        mesh->triangle_count += mesh->primitives[i].triangle_count;
        if (mesh->primitives[i].triangle_count > 0)
            mesh->primitives[mesh->primitive_count++] = mesh->primitives[i];
    }
}

void trg_read_meshes(trg_reader *reader) {
    reader->gltf->meshes = trg_field_list(reader, reader->root, "meshes", sizeof(trg_gltf_mesh), read_mesh,
                                          NULL, &reader->gltf->mesh_count);
}

// The place in the file's list of indices, or of vertices, of one corner of a triangle.
static uint32_t corner_place(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == TRIANGLES)
        return triangle * 3 + corner;
    if (mode == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

static uint32_t *reserve_vertex_slots(trg_reader *reader, uint32_t count) {
    const size_t held = trg_allocation_size(reader->vertex_slots) / sizeof(uint32_t);
    if (!reader->vertex_slots || held < count)
        reader->vertex_slots =
            trg_reader_allocate(reader, &reader->scratch, TRG_MAX(count, 2 * held), sizeof(uint32_t));
    return reader->vertex_slots;
}

static void list_triangles(trg_reader *reader, trg_gltf_primitive *primitive) {
    const uint32_t available = primitive->attributes.of[TRG_GLTF_POSITION]->count;
    const uint32_t corners = primitive->triangle_count * 3;
    trg_blocks *memory = &reader->gltf->memory;
    uint32_t *slots = reserve_vertex_slots(reader, available);
    primitive->indices = trg_reader_allocate(reader, memory, corners, sizeof(uint32_t));
    primitive->vertices = trg_reader_allocate(reader, memory, TRG_MIN(corners, available), sizeof(uint32_t));
    if (!slots || !primitive->indices || !primitive->vertices)
        return;
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t place = corner_place(primitive->mode, i / 3, i % 3);
        const uint32_t vertex = primitive->file_indices ? primitive->file_indices->integers[place] : place;
        if (vertex >= available) {
            TRG_MALFORMED(reader, "index %u is %u, but there are only %u vertices", place, vertex, available);
            return;
        }
        if (slots[vertex] == 0) {
            primitive->vertices[primitive->vertex_count++] = vertex;
            slots[vertex] = primitive->vertex_count;
        }
        primitive->indices[i] = slots[vertex] - 1;
    }
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        slots[primitive->vertices[i]] = 0;
}

static void count_joints(trg_reader *reader, trg_gltf_mesh *mesh, const trg_gltf_primitive *primitive,
                         uint32_t set) {
    for (size_t i = 0; i < (size_t)primitive->vertex_count * 4; i++) {
        const size_t at = (size_t)primitive->vertices[i / 4] * 4 + i % 4;
        const float joint = primitive->joints[set]->values[at];
        if (primitive->weights[set]->values[at] <= 0)
            continue;
        if (joint < 0 || joint > UINT16_MAX || joint != floorf(joint)) {
            TRG_MALFORMED(reader, "JOINTS_%u of vertex %zu holds %g, which is no joint", set, at / 4,
                          (double)joint);
            return;
        }
        mesh->joints_needed = TRG_MAX(mesh->joints_needed, (uint32_t)joint + 1);
    }
}

static void decode_primitive(trg_reader *reader, trg_gltf_mesh *mesh, trg_gltf_primitive *primitive) {
    reader->gltf->materials[primitive->material].used = true;
    for (int attribute = 0; attribute < TRG_GLTF_ATTRIBUTE_COUNT; attribute++) {
        trg_decode_values(reader, primitive->attributes.of[attribute]);
        for (uint32_t target = 0; target < primitive->target_count; target++)
            trg_decode_values(reader, primitive->targets[target].of[attribute]);
    }
    trg_decode_integers(reader, primitive->file_indices);
    list_triangles(reader, primitive);
    for (uint32_t set = 0; set < primitive->joint_sets; set++) {
        trg_decode_values(reader, primitive->joints[set]);
        trg_decode_values(reader, primitive->weights[set]);
        if (trg_reader_ok(reader))
            count_joints(reader, mesh, primitive, set);
    }
}

void trg_decode_mesh(trg_reader *reader, trg_gltf_mesh *mesh) {
    if (mesh->used || !trg_reader_ok(reader))
        return;
    mesh->used = true;
    for (uint32_t i = 0; i < mesh->primitive_count && trg_reader_ok(reader); i++)
        decode_primitive(reader, mesh, &mesh->primitives[i]);
    trg_reader_done_with(reader, "meshes", (size_t)(mesh - reader->gltf->meshes));
}
