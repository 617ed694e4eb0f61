#include "assets/gltf/pose.h"

#include <math.h>

#include "base/error.h"

typedef struct pose {
    const trg_gltf_node *node;
    const trg_gltf_primitive *primitive;
    trg_affine64 transform, for_normals; // of the vertex in hand
} pose;

// Without the attribute, colours are white and the rest zero.
static void morph(const pose *state, int attribute, size_t vertex, double value[4]) {
    const trg_gltf_primitive *primitive = state->primitive;
    const trg_gltf_accessor *base = primitive->attributes.of[attribute];
    const trg_gltf_weights weights = state->node->weights;
    for (size_t i = 0; i < 4; i++)
        value[i] = base && i < base->components ? base->values[vertex * base->components + i]
                                                : (float)(attribute == TRG_GLTF_COLOR);
    for (uint32_t target = 0; base && target < TRG_MIN(weights.count, primitive->target_count); target++) {
        const trg_gltf_accessor *offsets = primitive->targets[target].of[attribute];
        for (size_t i = 0; offsets && i < offsets->components; i++)
            value[i] += weights.values[target] * offsets->values[vertex * offsets->components + i];
    }
}

static trg_affine64 blend_joints(const pose *state, size_t vertex) {
    const trg_gltf_primitive *primitive = state->primitive;
    trg_affine64 sum = {0};
    double total = 0;
    for (size_t i = 0; i < (size_t)primitive->joint_sets * 4; i++) {
        const double weight = primitive->weights[i / 4]->values[vertex * 4 + i % 4];
        if (weight <= 0)
            continue;
        const size_t joint = (size_t)primitive->joints[i / 4]->values[vertex * 4 + i % 4];
        for (int k = 0; k < 12; k++)
            sum.columns[k / 3][k % 3] += weight * state->node->skin->rest_pose[joint].columns[k / 3][k % 3];
        total += weight;
    }
    // Quantized weights only nearly add up to 1. A vertex that has none stays with its node.
    for (int k = 0; total > 0 && k < 12; k++)
        sum.columns[k / 3][k % 3] /= total;
    return total > 0 ? sum : state->node->transform->world;
}

// To zeros when it has no direction.
static void normalize(double vector[3]) {
    const double length = sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (int i = 0; i < 3; i++)
        vector[i] = length > 0 && isfinite(length) ? vector[i] / length : 0;
}

static throng_result write_attribute(const pose *state, int attribute, size_t vertex, float *out,
                                     throng_error *error) {
    double stored[4], value[4];
    morph(state, attribute, vertex, stored);
    for (int i = 0; i < 4; i++)
        value[i] = attribute == TRG_GLTF_COLOR ? TRG_MIN(TRG_MAX(stored[i], 0), 1) : stored[i];
    if (attribute == TRG_GLTF_POSITION)
        trg_affine64_apply(&state->transform, stored, value);
    if (attribute == TRG_GLTF_NORMAL) {
        trg_affine64_apply(&state->for_normals, stored, value);
        normalize(value);
    }
    for (uint32_t i = 0; i < trg_attribute_width(attribute); i++) {
        if (!(fabs(value[i]) <= TRG_MAX_MAGNITUDE))
            return TRG_FAIL(error, THRONG_ERROR_LIMIT, "vertex %zu has a coordinate of %g; the limit is %g",
                            vertex, value[i], TRG_MAX_MAGNITUDE);
        out[i] = (float)value[i];
    }
    return THRONG_OK;
}

static void face_normal(const float *positions, const uint32_t corners[3], double normal[3]) {
    double edges[2][3];
    for (size_t i = 0; i < 6; i++)
        edges[i / 3][i % 3] = (double)positions[(size_t)corners[1 + i / 3] * 3 + i % 3] -
                              positions[(size_t)corners[0] * 3 + i % 3];
    trg_cross64(edges[0], edges[1], normal);
    normalize(normal);
}

// Exporters write zero normals for slivers, and they would shade as NaN. Such a vertex takes the normal of a
// triangle that it is in or, if none has any area, points up.
static void mend_normals(const trg_posed_mesh *mesh, uint32_t first_index) {
    for (int pass = 0; pass < 2; pass++) {
        bool left = false;
        for (uint32_t i = first_index; i < mesh->index_count; i++) {
            float *normal = mesh->attributes[TRG_GLTF_NORMAL] + (size_t)mesh->indices[i] * 3;
            if (normal[0] != 0 || normal[1] != 0 || normal[2] != 0)
                continue;
            double mended[3] = {0, 1, 0};
            if (pass == 0)
                face_normal(mesh->attributes[TRG_GLTF_POSITION], &mesh->indices[i - i % 3], mended);
            for (int k = 0; k < 3; k++)
                normal[k] = (float)mended[k];
            left = true;
        }
        if (!left)
            return;
    }
}

throng_result trg_pose_append(trg_posed_mesh *mesh, const trg_gltf_node *node,
                              const trg_gltf_primitive *primitive, bool skinned,
                              const trg_affine64 *transform, throng_error *error) {
    pose state = {node, primitive, *transform, trg_affine64_for_normals(transform)};
    uint32_t mirrored_vertices = 0;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        if (skinned) {
            const trg_affine64 joints = blend_joints(&state, primitive->vertices[i]);
            state.transform = trg_affine64_multiply(transform, &joints);
            state.for_normals = trg_affine64_for_normals(&state.transform);
            mirrored_vertices += trg_affine64_determinant(&state.transform) < 0;
        }
        for (int attribute = 0; attribute < TRG_GLTF_ATTRIBUTE_COUNT; attribute++)
            if (mesh->attributes[attribute])
                TRG_TRY(write_attribute(&state, attribute, primitive->vertices[i],
                                        mesh->attributes[attribute] +
                                            (mesh->vertex_count + i) * trg_attribute_width(attribute),
                                        error));
    }

    const bool mirrored =
        skinned ? mirrored_vertices > primitive->vertex_count / 2 : trg_affine64_determinant(transform) < 0;
    const uint32_t first_index = mesh->index_count;
    for (size_t i = 0; i < primitive->triangle_count; i++) {
        const uint32_t *corners = &primitive->indices[i * 3];
        mesh->indices[mesh->index_count++] = mesh->vertex_count + corners[0];
        mesh->indices[mesh->index_count++] = mesh->vertex_count + corners[mirrored ? 2 : 1];
        mesh->indices[mesh->index_count++] = mesh->vertex_count + corners[mirrored ? 1 : 2];
    }
    mesh->vertex_count += primitive->vertex_count;
    if (mesh->attributes[TRG_GLTF_NORMAL])
        mend_normals(mesh, first_index);
    return THRONG_OK;
}
