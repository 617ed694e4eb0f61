#include "puppet.h"

static const uint16_t used_joints[] = {0, 1, 7, 255, 256, PUPPET_JOINTS - 1};

// Turned, sheared and stretched unevenly, so that normals do not move as positions do.
static void make_joint(uint64_t *seed, float matrix[16]) {
    const float angle = test_uniform(seed, -0.6F, 0.6F), wide = test_uniform(seed, 0.5F, 1.3F);
    const float tall = test_uniform(seed, 0.5F, 1.3F), deep = test_uniform(seed, 0.4F, 2);
    const float columns[16] = {wide * cosf(angle),
                               wide * sinf(angle),
                               0.2F * angle,
                               0,
                               -tall * sinf(angle),
                               tall * cosf(angle),
                               0,
                               0,
                               0.3F * angle,
                               0,
                               deep,
                               0,
                               0,
                               0,
                               0,
                               1};
    memcpy(matrix, columns, sizeof columns);
    for (int axis = 0; axis < 3; axis++)
        matrix[12 + axis] = test_uniform(seed, -0.3F, 0.3F);
}

static void make_mesh(puppet *figure, uint64_t *seed) {
    const throng_mesh gem = rig_gem();
    for (uint32_t i = 0; i < PUPPET_VERTICES; i++) {
        const uint32_t limb = i / 6;
        memcpy(figure->positions[i], rig_gem_positions[i % 6], sizeof figure->positions[i]);
        memcpy(figure->normals[i], rig_gem_positions[i % 6], sizeof figure->normals[i]);
        memcpy(figure->colors[i], (const float *)gem.colors.data + (size_t)4 * (i % 6),
               sizeof figure->colors[i]);
        figure->positions[i][1] += 0.8F * (float)limb - 0.8F;
        figure->positions[i][2] += 2.5F * (float)limb;
        for (uint32_t k = 0; k < 4; k++) {
            const bool used = (k + i / 4) % 4 <= i % 4;
            figure->weights[i][k] = used ? test_uniform(seed, 0.2F, 3) : 0;
            figure->joints[i][k] = !used ? UINT16_MAX : used_joints[limb == 2 ? 4 + k % 2 : (k + limb) % 4];
        }
    }
    for (uint32_t i = 0; i < 72; i++)
        figure->indices[i] = (uint16_t)(i / 24 * 6 + rig_gem_indices[i % 24]);
    figure->mesh = (throng_mesh){PUPPET_VERTICES,
                                 {figure->positions},
                                 {figure->normals},
                                 .colors = {figure->colors},
                                 .indices = figure->indices,
                                 .index_count = 72,
                                 .index_size = 2,
                                 .joints = {figure->joints},
                                 .weights = {figure->weights}};
}

puppet *puppet_make(uint64_t seed) {
    static const float wave[] = {0, 0.1F, 0.6F, 0.7F, 1.5F}, step[] = {0, 0.4F, 0.4F, 1}, reach[] = {0, 2};
    puppet *figure = calloc(1, sizeof *figure);
    require(figure);
    make_mesh(figure, &seed);
    for (int pose = 0; pose < PUPPET_POSES; pose++)
        for (int joint = 0; joint < PUPPET_JOINTS; joint++)
            make_joint(&seed, figure->poses[pose][joint]);
    memcpy(figure->poses[7], figure->poses[6], sizeof figure->poses[0]);
    memcpy(figure->poses[9], figure->poses[8], sizeof figure->poses[0]);
    figure->poses[11][used_joints[4]][12] = figure->poses[11][used_joints[5]][12] = 20;
    figure->clips[WAVE] = (throng_clip){"wave", 5, wave, figure->poses[1][0]};
    figure->clips[STEP] = (throng_clip){"step", 4, step, figure->poses[6][0]};
    figure->clips[SMILE] = (throng_clip){"smile", .refusal = "it needs morph targets"};
    figure->clips[REACH] = (throng_clip){"reach", 2, reach, figure->poses[10][0]};
    figure->clips[STAND] = (throng_clip){NULL, 1, wave, figure->poses[12][0]};
    figure->skin = (throng_skin){PUPPET_JOINTS, figure->poses[0][0], figure->clips, PUPPET_CLIPS};
    figure->level = (throng_level){&figure->mesh, 1};
    figure->material = throng_material_default();
    figure->desc = (throng_model_desc){&figure->level, 1, &figure->material, 1, .skin = &figure->skin};
    return figure;
}

static double entry_at(const puppet *figure, uint32_t clip, double seconds, size_t entry) {
    if (clip == THRONG_REST_POSE)
        return figure->skin.rest_pose[entry];
    const throng_clip *played = &figure->clips[clip];
    const size_t stride = (size_t)16 * PUPPET_JOINTS;
    for (size_t i = 1; i < played->pose_count; i++) {
        const double start = played->times[i - 1], end = played->times[i];
        if (seconds < end)
            return (played->poses[(i - 1) * stride + entry] * (end - seconds) +
                    played->poses[i * stride + entry] * (seconds - start)) /
                   (end - start);
    }
    return played->poses[(played->pose_count - 1) * stride + entry];
}

void puppet_joint(const puppet *figure, posture pose, uint32_t joint, double matrix[16]) {
    for (size_t i = 0, entry = (size_t)16 * joint; i < 16; i++, entry++)
        matrix[i] = entry_at(figure, pose.clip, pose.seconds, entry) * (1 - pose.former_share) +
                    entry_at(figure, pose.former_clip, pose.former_seconds, entry) * pose.former_share;
}

// Solves transpose(m) * moved = normal, by elimination.
static void move_normal(const double m[16], const float normal[3], float moved[3]) {
    double rows[3][4];
    for (size_t i = 0; i < 3; i++) {
        memcpy(rows[i], m + 4 * i, sizeof rows[i]);
        rows[i][3] = normal[i];
    }
    for (int pivot = 0; pivot < 3; pivot++)
        for (int row = 0; row < 3; row++)
            for (int column = 3; column >= pivot && row != pivot; column--)
                rows[row][column] -= rows[pivot][column] * rows[row][pivot] / rows[pivot][pivot];
    for (int i = 0; i < 3; i++)
        moved[i] = (float)(rows[i][3] / rows[i][i]);
}

void puppet_vertex(const puppet *figure, posture pose, uint32_t vertex, float position[3], float normal[3]) {
    const float *weights = figure->weights[vertex], *from = figure->positions[vertex];
    double m[16] = {0}, joint[16];
    for (int k = 0; k < 4; k++) {
        if (weights[k] == 0)
            continue;
        puppet_joint(figure, pose, figure->joints[vertex][k], joint);
        for (int i = 0; i < 16; i++)
            m[i] += joint[i] * weights[k] / (weights[0] + weights[1] + weights[2] + weights[3]);
    }
    for (int i = 0; i < 3; i++)
        position[i] = (float)(m[i] * from[0] + m[4 + i] * from[1] + m[8 + i] * from[2] + m[12 + i]);
    move_normal(m, figure->normals[vertex], normal);
}
