#include "assets/handedness.h"

#include <string.h>

#include "scene/model_check.h"

void trg_matrix_change_hand(float matrix[16]) {
    for (int i = 0; i < 16; i++)
        if ((i / 4 == 2) != (i % 4 == 2))
            matrix[i] = -matrix[i];
}

static void *duplicate(trg_blocks *memory, const void *items, size_t count, size_t size) {
    void *copy = trg_blocks_allocate(memory, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static bool change_vectors(trg_blocks *memory, throng_array *vectors, uint32_t count) {
    if (!vectors->data)
        return true;
    float(*changed)[3] = trg_blocks_allocate(memory, count, sizeof *changed);
    if (!changed)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(changed[i], trg_element(*vectors, i, sizeof *changed), sizeof *changed);
        changed[i][2] = -changed[i][2];
    }
    *vectors = (throng_array){.data = changed};
    return true;
}

// Two corners of each triangle swap, so that it keeps its front.
static bool change_mesh(trg_blocks *memory, throng_mesh *mesh) {
    const uint32_t count = trg_mesh_corners(mesh);
    uint32_t *indices = trg_blocks_allocate(memory, count, sizeof *indices);
    if (!indices)
        return false;
    for (uint32_t i = 0; i < count; i++)
        indices[i] = trg_mesh_index(mesh, i - i % 3 + (3 - i % 3) % 3);
    mesh->indices = indices;
    mesh->index_count = count;
    mesh->index_size = sizeof *indices;
    return change_vectors(memory, &mesh->positions, mesh->vertex_count) &&
           change_vectors(memory, &mesh->normals, mesh->vertex_count);
}

static bool change_levels(trg_blocks *memory, throng_model_desc *model) {
    throng_level *levels = duplicate(memory, model->levels, model->level_count, sizeof *levels);
    if (!levels)
        return false;
    model->levels = levels;
    for (throng_level *level = levels; level < levels + model->level_count; level++) {
        throng_mesh *meshes = duplicate(memory, level->meshes, level->mesh_count, sizeof *meshes);
        if (!meshes)
            return false;
        level->meshes = meshes;
        for (uint32_t i = 0; i < level->mesh_count; i++)
            if (!change_mesh(memory, &meshes[i]))
                return false;
    }
    return true;
}

static bool change_matrices(trg_blocks *memory, const float **matrices, size_t count) {
    if (!*matrices)
        return true;
    float *changed = duplicate(memory, *matrices, count, 16 * sizeof(float));
    for (size_t i = 0; changed && i < count; i++)
        trg_matrix_change_hand(changed + 16 * i);
    *matrices = changed;
    return changed != NULL;
}

static bool change_skin(trg_blocks *memory, throng_model_desc *model) {
    throng_skin *skin = duplicate(memory, model->skin, 1, sizeof *skin);
    throng_clip *clips = duplicate(memory, model->skin->clips, model->skin->clip_count, sizeof *clips);
    if (!skin || !clips)
        return false;
    model->skin = skin;
    skin->clips = clips;
    for (uint32_t i = 0; i < skin->clip_count; i++)
        if (!change_matrices(memory, &clips[i].poses, (size_t)clips[i].pose_count * skin->joint_count))
            return false;
    return change_matrices(memory, &skin->rest_pose, skin->joint_count);
}

// The rows of views swap, and each view turns left to right. One from the pole has a fixed right, so it turns
// upside down.
static uint8_t *change_views(trg_blocks *memory, const throng_impostor *impostor, const uint8_t *image) {
    const size_t views = impostor->views, pixels = impostor->view_pixels, side = views * pixels;
    uint8_t *changed = trg_blocks_allocate(memory, side * side, 4);
    for (size_t i = 0; changed && i < side * side; i++) {
        const size_t column = i % side / pixels, row = i / side / pixels;
        const size_t x = i % pixels, y = i / side % pixels;
        const bool pole = 2 * column + 1 == views && row == column;
        const size_t from_x = column * pixels + (pole ? x : pixels - 1 - x);
        const size_t from_y = (views - 1 - row) * pixels + (pole ? pixels - 1 - y : y);
        memcpy(changed + 4 * i, image + 4 * (from_y * side + from_x), 4);
    }
    return changed;
}

static bool change_impostor(trg_blocks *memory, throng_model_desc *model) {
    throng_impostor *impostor = duplicate(memory, model->impostor, 1, sizeof *impostor);
    const uint8_t *color = change_views(memory, model->impostor, model->impostor->color);
    uint8_t *surface = change_views(memory, model->impostor, model->impostor->surface);
    if (!impostor || !color || !surface)
        return false;
    const size_t side = (size_t)impostor->views * impostor->view_pixels;
    for (size_t i = 0; i < side * side; i++)
        surface[4 * i + 2] = (uint8_t)(255 - surface[4 * i + 2]);
    impostor->color = color;
    impostor->surface = surface;
    impostor->center[2] = -impostor->center[2];
    model->impostor = impostor;
    return true;
}

bool trg_model_change_hand(trg_blocks *memory, throng_model_desc *model) {
    return change_levels(memory, model) && (!model->skin || change_skin(memory, model)) &&
           (!model->impostor || change_impostor(memory, model));
}
