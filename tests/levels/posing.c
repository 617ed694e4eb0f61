#include "posing.h"

#include "base/compiler.h"

static void transform(const throng_mesh *mesh, uint32_t v, const float *pose, float *position,
                      float *normal) {
    const float *from = trg_element(mesh->positions, v, 12), *weights = trg_element(mesh->weights, v, 16);
    const float *facing = mesh->normals.data ? trg_element(mesh->normals, v, 12) : (const float[3]){0};
    const uint16_t *joints = trg_element(mesh->joints, v, 8);
    for (int axis = 0; axis < 3; axis++) {
        double place = 0, turned = 0, total = 0;
        for (int i = 0; i < 4; i++) {
            const float *m = pose + 16 * (size_t)joints[i] + axis;
            place += weights[i] *
                     ((double)m[0] * from[0] + (double)m[4] * from[1] + (double)m[8] * from[2] + m[12]);
            turned += weights[i] * (m[0] * facing[0] + m[4] * facing[1] + m[8] * facing[2]);
            total += weights[i];
        }
        position[axis] = (float)(place / total);
        normal[axis] = (float)turned;
    }
}

posed_model *pose_model(const throng_model_desc *model, const float *pose) {
    posed_model *posed = calloc(1, sizeof *posed);
    require(posed);
    posed->model =
        (throng_model_desc){posed->levels, model->level_count, model->materials, model->material_count};
    for (uint32_t i = 0; i < model->level_count; i++) {
        throng_mesh *meshes = calloc(model->levels[i].mesh_count, sizeof *meshes);
        require(meshes);
        posed->levels[i] = model->levels[i];
        posed->levels[i].meshes = meshes;
        for (uint32_t m = 0; m < model->levels[i].mesh_count; m++) {
            const throng_mesh *mesh = &model->levels[i].meshes[m];
            float(*values)[6] = calloc(mesh->vertex_count, sizeof *values);
            require(values && mesh->joints.data && mesh->weights.data);
            for (uint32_t v = 0; v < mesh->vertex_count; v++)
                transform(mesh, v, pose, values[v], values[v] + 3);
            meshes[m] = *mesh;
            meshes[m].positions = (throng_array){values, sizeof *values};
            meshes[m].normals = (throng_array){values[0] + 3, sizeof *values};
            meshes[m].joints = meshes[m].weights = (throng_array){0};
        }
    }
    return posed;
}

// NOLINTBEGIN(performance-no-int-to-ptr): descriptions hold constant pointers
void free_posed(posed_model *posed) {
    for (uint32_t i = 0; i < posed->model.level_count; i++) {
        for (uint32_t m = 0; m < posed->levels[i].mesh_count; m++)
            free((void *)(uintptr_t)posed->levels[i].meshes[m].positions.data);
        free((void *)(uintptr_t)posed->levels[i].meshes);
    }
    free(posed);
}
// NOLINTEND(performance-no-int-to-ptr)

double mean_influences(const throng_level *level) {
    double used = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        for (uint32_t v = 0; v < level->meshes[m].vertex_count; v++) {
            const float *weights = trg_element(level->meshes[m].weights, v, 16);
            assert_near(weights[0] + weights[1] + weights[2] + weights[3], 1, 1e-5);
            for (int i = 0; i < 4; i++) {
                assert_true(weights[i] >= (i < 3 ? weights[i + 1] : 0));
                used += weights[i] > 0;
            }
        }
    return used / count_vertices(level);
}

// The bind space's x is the model's x, its y is the model's z, and its z points down.
#define BIND_SCALE 50

static void add_tube(figure *made, int tube, double x, double bottom, double radius) {
    uint32_t *index = made->indices + tube * FIGURE_CORNERS / 3;
    for (int i = 0; i < TUBE_RINGS * TUBE_SIDES; i++) {
        const int v = tube * TUBE_RINGS * TUBE_SIDES + i, ring = i / TUBE_SIDES;
        const double turn = 2 * acos(-1) * (i % TUBE_SIDES) / TUBE_SIDES,
                     end = ring % (TUBE_RINGS - 1) ? 1 : 0;
        const double y = bottom + fmin(fmax((ring - 1.0) / (TUBE_RINGS - 3), 0), 1);
        const double place[3] = {x + end * radius * cos(turn), end * radius * sin(turn), -y},
                     normal[3] = {end * cos(turn), end * sin(turn), (1 - end) * (ring ? -1 : 1)};
        for (int axis = 0; axis < 3; axis++) {
            made->positions[v][axis] = (float)(BIND_SCALE * place[axis]);
            made->normals[v][axis] = (float)normal[axis];
        }
        // Out of order, and adding up to 2.
        const float thigh = tube ? (float)fmin(fmax((y - 0.3) / 0.4, 0), 1) : 0;
        made->joints[v][1] = (uint16_t)(2 * tube);
        made->weights[v][1] = 2 - 2 * thigh;
        made->joints[v][3] = (uint16_t)(tube ? 2 * tube - 1 : 0);
        made->weights[v][3] = 2 * thigh;
        const int beside = v - i % TUBE_SIDES + (i + 1) % TUBE_SIDES;
        const int quad[6] = {v, v + TUBE_SIDES, beside, beside, v + TUBE_SIDES, beside + TUBE_SIDES};
        for (int k = 0; k < 6 && ring + 1 < TUBE_RINGS; k++)
            *index++ = (uint32_t)quad[k];
    }
}

// Turns about the x axis, and takes the rest pose's place at height `pivot` to (0, y, z).
static void write_joint(float *matrix, double angle, double pivot, double y, double z) {
    const double c = cos(angle), s = sin(angle), unit = 1.0 / BIND_SCALE;
    const double values[16] = {unit, 0,         0,         0, 0, -s * unit,     c * unit,      0,
                               0,    -c * unit, -s * unit, 0, 0, y - c * pivot, z - s * pivot, 1};
    for (int i = 0; i < 16; i++)
        matrix[i] = (float)values[i];
}

static void write_pose(float (*pose)[16], double swing, double phase) {
    const double ahead = swing * phase;
    write_joint(pose[0], 0, 0, 0, ahead);
    for (int leg = 0; leg < 2; leg++) {
        const double hip = swing * sin(phase) * (leg ? 1 : -1),
                     knee = swing * (1 + cos(phase) * (leg ? 1 : -1)) / 2;
        write_joint(pose[1 + 2 * leg], hip, 1, 1, ahead);
        write_joint(pose[2 + 2 * leg], hip + knee, 0.5, 1 - cos(hip) / 2, ahead - sin(hip) / 2);
    }
}

figure *build_figure(double swing) {
    figure *made = calloc(1, sizeof *made);
    require(made);
    add_tube(made, 0, 0, 1, 0.2);
    add_tube(made, 1, -0.1, 0, 0.1);
    add_tube(made, 2, 0.1, 0, 0.1);
    write_pose(made->rest, 0, 0);
    for (int i = 0; i < FIGURE_POSES; i++) {
        made->times[i] = (float)i;
        write_pose(made->poses[i], swing, 2 * acos(-1) * i / (FIGURE_POSES - 1));
    }
    made->mesh = (throng_mesh){.vertex_count = FIGURE_VERTICES,
                               .positions = {made->positions},
                               .normals = {made->normals},
                               .indices = made->indices,
                               .index_count = FIGURE_CORNERS,
                               .joints = {made->joints},
                               .weights = {made->weights}};
    made->material = throng_material_default();
    made->clip = (throng_clip){"walk", FIGURE_POSES, made->times, made->poses[0][0]};
    made->skin = (throng_skin){FIGURE_JOINTS, made->rest[0], &made->clip, 1};
    return made;
}
