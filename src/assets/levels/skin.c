#include "assets/levels/skin.h"

#include "scene/model_check.h"

// A joint is shrunk away where its volume is below this share of its largest.
#define LEAST_VOLUME 1e-3

static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

trg_binding trg_binding_trim(trg_binding binding, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += binding.weights[i];
    for (int i = 0; i < 4; i++) {
        binding.weights[i] = i < count ? (float)(binding.weights[i] / sum) : 0;
        binding.joints[i] = binding.weights[i] > 0 ? binding.joints[i] : 0;
    }
    return binding;
}

static trg_binding vertex_binding(const throng_mesh *mesh, uint32_t vertex) {
    if (!mesh->joints.data || !mesh->weights.data)
        return (trg_binding){.weights = {1}};
    const uint16_t *joints = trg_element(mesh->joints, vertex, 8);
    const float *weights = trg_element(mesh->weights, vertex, 16);
    trg_binding binding = {0};
    for (int i = 0; i < 4; i++) {
        int at = i;
        for (; at > 0 && (binding.weights[at - 1] < weights[i] ||
                          (binding.weights[at - 1] == weights[i] && binding.joints[at - 1] > joints[i]));
             at--) {
            binding.joints[at] = binding.joints[at - 1];
            binding.weights[at] = binding.weights[at - 1];
        }
        binding.joints[at] = joints[i];
        binding.weights[at] = fabsf(weights[i]);
    }
    return trg_binding_trim(binding, 4);
}

trg_warp trg_joint_map(const float *pose, uint32_t joint) {
    const float *m = pose ? pose + 16 * (size_t)joint : identity;
    return (trg_warp){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

trg_warp trg_binding_map(const float *pose, const trg_binding *binding) {
    trg_warp sum = {0};
    for (int i = 0; i < 4 && binding->weights[i] > 0; i++) {
        const trg_warp joint = trg_joint_map(pose, binding->joints[i]);
        for (int axis = 0; axis < 3; axis++)
            sum.axes[axis] = v3_add_scaled(sum.axes[axis], joint.axes[axis], binding->weights[i]);
        sum.origin = v3_add_scaled(sum.origin, joint.origin, binding->weights[i]);
    }
    return sum;
}

static double triple_product(trg_v3 a, trg_v3 b, trg_v3 c) {
    const trg_v3 span = v3_cross(b, c);
    return (double)a.x * span.x + (double)a.y * span.y + (double)a.z * span.z;
}

trg_warp trg_warp_inverse(const trg_warp *map) {
    const trg_v3 *axes = map->axes;
    const double determinant = triple_product(axes[0], axes[1], axes[2]);
    if (fabs(determinant) < 1e-36)
        return (trg_warp){0};
    trg_v3 rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = v3_scale(v3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), (float)(1 / determinant));
    trg_warp inverse = {.axes = {{rows[0].x, rows[1].x, rows[2].x},
                                 {rows[0].y, rows[1].y, rows[2].y},
                                 {rows[0].z, rows[1].z, rows[2].z}}};
    inverse.origin = v3_scale(trg_warp_vector(&inverse, map->origin), -1);
    return inverse;
}

static trg_v3 read_vector(throng_array array, uint32_t index) {
    const float *values = trg_element(array, index, 12);
    return (trg_v3){values[0], values[1], values[2]};
}

bool trg_level_pose(trg_arena *arena, const throng_level *level, const float *pose, throng_level *posed,
                    trg_binding **bindings) {
    size_t count = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        count += level->meshes[m].vertex_count;
    throng_mesh *meshes;
    trg_v3 *positions, *normals;
    if (!TRG_TAKE(arena, meshes, level->mesh_count) || !TRG_TAKE(arena, positions, count) ||
        !TRG_TAKE(arena, normals, count) || (bindings && !TRG_TAKE(arena, *bindings, count)))
        return false;
    for (size_t m = 0, at = 0; m < level->mesh_count; m++) {
        const throng_mesh *mesh = &level->meshes[m];
        meshes[m] = *mesh;
        meshes[m].positions = (throng_array){positions + at, 0};
        meshes[m].normals = (throng_array){mesh->normals.data ? normals + at : NULL, 0};
        meshes[m].joints = meshes[m].weights = (throng_array){0};
        for (uint32_t v = 0; v < mesh->vertex_count; v++, at++) {
            const trg_binding binding = vertex_binding(mesh, v);
            const trg_warp map = trg_binding_map(pose, &binding);
            positions[at] = trg_warp_point(&map, read_vector(mesh->positions, v));
            if (bindings)
                (*bindings)[at] = binding;
            if (mesh->normals.data) {
                const trg_warp inverse = trg_warp_inverse(&map);
                normals[at] = v3_unit(trg_warp_pull_back(&inverse, v3_unit(read_vector(mesh->normals, v))));
            }
        }
    }
    *posed = (throng_level){.meshes = meshes, .mesh_count = level->mesh_count};
    return true;
}

static double joint_volume(const float *matrix) {
    const trg_warp map = trg_joint_map(matrix, 0);
    return fabs(triple_product(map.axes[0], map.axes[1], map.axes[2]));
}

bool trg_skin_home_pose(trg_arena *arena, const throng_skin *skin, const float **home) {
    float *matrices;
    if (!TRG_TAKE(arena, matrices, 16 * (size_t)skin->joint_count))
        return false;
    for (size_t at = 0; at < 16 * (size_t)skin->joint_count; at += 16)
        memcpy(matrices + at, skin->rest_pose ? skin->rest_pose + at : identity, sizeof identity);
    for (uint32_t c = 0; c < skin->clip_count; c++)
        for (uint32_t p = 0; p < trg_playable_poses(&skin->clips[c]); p++) {
            const float *pose = trg_clip_pose(skin, &skin->clips[c], p);
            for (size_t at = 0; at < 16 * (size_t)skin->joint_count; at += 16)
                if (joint_volume(pose + at) > joint_volume(matrices + at))
                    memcpy(matrices + at, pose + at, sizeof identity);
        }
    for (size_t at = 0; at < 16 * (size_t)skin->joint_count; at += 16) {
        const float *rest = skin->rest_pose ? skin->rest_pose + at : identity;
        if (joint_volume(matrices + at) < 1e-30)
            memcpy(matrices + at, identity, sizeof identity);
        else if (joint_volume(rest) >= LEAST_VOLUME * joint_volume(matrices + at))
            memcpy(matrices + at, rest, sizeof identity);
    }
    *home = matrices;
    return true;
}

typedef struct joint_reach {
    trg_v3 low, high; // around the vertices that follow it
    bool used;
    float travel;
} joint_reach;

static void surround_vertices(const throng_mesh *mesh, joint_reach *joints) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const trg_binding binding = vertex_binding(mesh, v);
        const trg_v3 position = read_vector(mesh->positions, v);
        for (int i = 0; i < 4 && binding.weights[i] > 0; i++) {
            joint_reach *joint = &joints[binding.joints[i]];
            joint->low = joint->used ? v3_min(joint->low, position) : position;
            joint->high = joint->used ? v3_max(joint->high, position) : position;
            joint->used = true;
        }
    }
}

// No place in a box moves farther than its corners do.
static void follow_corners(const throng_skin *skin, const float *pose, joint_reach *joints) {
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        joint_reach *joint = &joints[j];
        const trg_warp rest = trg_joint_map(skin->rest_pose, j), moved = trg_joint_map(pose, j);
        for (int i = 0; i < 8 && joint->used; i++) {
            const trg_v3 corner = {(i & 1 ? joint->high : joint->low).x, (i & 2 ? joint->high : joint->low).y,
                                   (i & 4 ? joint->high : joint->low).z};
            const float way =
                v3_length(v3_sub(trg_warp_point(&moved, corner), trg_warp_point(&rest, corner)));
            joint->travel = trg_clamp(way, joint->travel, TRG_MAX_MAGNITUDE);
        }
    }
}

bool trg_skin_travel(trg_heap *heap, const throng_skin *skin, const throng_level *level, float *travel) {
    joint_reach *joints = trg_allocate_zeroed(heap, skin->joint_count, sizeof *joints);
    if (!joints)
        return false;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        surround_vertices(&level->meshes[m], joints);
    for (uint32_t c = 0; c < skin->clip_count; c++)
        for (uint32_t p = 0; p < trg_playable_poses(&skin->clips[c]); p++)
            follow_corners(skin, trg_clip_pose(skin, &skin->clips[c], p), joints);
    *travel = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        for (uint32_t v = 0; v < level->meshes[m].vertex_count; v++) {
            const trg_binding binding = vertex_binding(&level->meshes[m], v);
            float sum = 0;
            for (int i = 0; i < 4; i++)
                sum += binding.weights[i] * joints[binding.joints[i]].travel;
            *travel = TRG_MAX(*travel, sum);
        }
    trg_free(heap, joints);
    return true;
}
