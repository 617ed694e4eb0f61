// Copies a skin's clips, and packs the weights of vertices.
#include "scene/crowd/skin.h"

#include <math.h>
#include <string.h>

#include "gpu/upload.h"

// Identities for NULL.
static void copy_matrices(const float *from, size_t count, trg_affine *to) {
    for (size_t i = 0; i < count; i++)
        for (size_t row = 0; row < 3; row++)
            for (size_t column = 0; column < 4; column++)
                to[i].rows[row][column] = from ? from[16 * i + 4 * column + row] : (float)(row == column);
}

static size_t string_bytes(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

static const char *copy_string(const char *text, char **cursor) {
    if (!text)
        return NULL;
    const char *copy = memcpy(*cursor, text, string_bytes(text));
    *cursor += string_bytes(text);
    return copy;
}

static void copy_clips(const throng_skin *from, trg_skin *skin) {
    char *cursor = skin->strings;
    uint32_t next_pose = 1;
    skin->times[0] = 0;
    copy_matrices(from->rest_pose, skin->joint_count, skin->poses);
    for (uint32_t i = 0; i < skin->clip_count; i++) {
        const throng_clip *given = &from->clips[i];
        trg_skin_clip *clip = &skin->clips[i];
        *clip = (trg_skin_clip){.name = given->name ? copy_string(given->name, &cursor) : ""};
        clip->refusal = copy_string(given->refusal, &cursor);
        if (clip->refusal)
            continue;
        clip->first_pose = next_pose;
        clip->pose_count = given->pose_count;
        clip->seconds = given->times[given->pose_count - 1];
        memcpy(skin->times + next_pose, given->times, given->pose_count * sizeof(float));
        copy_matrices(given->poses, (size_t)given->pose_count * skin->joint_count,
                      skin->poses + (size_t)next_pose * skin->joint_count);
        next_pose += given->pose_count;
    }
}

// A shader reads the pose after the one it is at, whatever its share, so the last is followed by zeros.
static throng_result upload_poses(throng_context *context, trg_skin *skin) {
    const size_t pose_bytes = skin->joint_count * sizeof(trg_affine), bytes = skin->pose_count * pose_bytes;
    if (bytes + pose_bytes > trg_context_max_storage_bytes(context))
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "the skin's poses take %zu bytes, past this device's limit of %zu",
                          bytes + pose_bytes, trg_context_max_storage_bytes(context));
    TRG_TRY(trg_bound_memory(context));
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_STORAGE, bytes + pose_bytes,
                              &skin->gpu_poses));
    TRG_TRY(trg_upload(context, (trg_span){skin->gpu_poses, 0, bytes}, skin->poses));
    return trg_record_zero(context, (trg_span){skin->gpu_poses, bytes, pose_bytes});
}

throng_result trg_model_build_skin(throng_context *context, const throng_skin *from, trg_model *model) {
    if (!from)
        return THRONG_OK;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    trg_skin *skin = model->skin = trg_allocate(heap, 1, sizeof *skin);
    if (!skin)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model's skin");
    *skin = (trg_skin){from->joint_count, from->clip_count, .pose_count = 1};
    size_t text_bytes = 0;
    for (uint32_t i = 0; i < from->clip_count; i++) {
        const throng_clip *clip = &from->clips[i];
        skin->pose_count += clip->refusal ? 0 : clip->pose_count;
        text_bytes += string_bytes(clip->name) + string_bytes(clip->refusal);
    }
    skin->clips = trg_allocate(heap, skin->clip_count, sizeof *skin->clips);
    skin->strings = trg_allocate(heap, text_bytes, 1);
    skin->times = trg_allocate(heap, skin->pose_count, sizeof *skin->times);
    skin->poses = trg_allocate(heap, (size_t)skin->pose_count * skin->joint_count, sizeof *skin->poses);
    if (!skin->clips || !skin->strings || !skin->times || !skin->poses)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model's clips");
    copy_clips(from, skin);
    model->info.joint_count = skin->joint_count;
    model->info.clip_count = skin->clip_count;
    return upload_poses(context, skin);
}

void trg_skin_free(throng_context *context, trg_skin *skin) {
    if (!skin)
        return;
    trg_buffer_release(context, skin->gpu_poses);
    trg_buffer_release(context, skin->gpu_influences);
    void *const blocks[] = {skin->clips, skin->strings, skin->times, skin->poses, skin};
    for (size_t i = 0; i < TRG_COUNT(blocks); i++)
        trg_free(trg_context_heap(context, THRONG_MEMORY_GEOMETRY), blocks[i]);
}

trg_influence trg_influence_of(const throng_mesh *mesh, uint32_t vertex) {
    trg_influence packed = {.weights = {UINT16_MAX}};
    if (!mesh->joints.data)
        return packed;
    uint16_t joints[4];
    float weights[4];
    memcpy(joints, trg_element(mesh->joints, vertex, sizeof joints), sizeof joints);
    memcpy(weights, trg_element(mesh->weights, vertex, sizeof weights), sizeof weights);
    const double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
    for (int i = 0; i < 4; i++) {
        int rank = 0;
        for (int k = 0; k < 4; k++)
            rank += weights[k] > weights[i] || (weights[k] == weights[i] && k < i);
        const uint16_t weight = (uint16_t)lrint(weights[i] / sum * UINT16_MAX);
        packed.joints[rank] = weight ? joints[i] : 0;
        packed.weights[rank] = weight;
    }
    packed.weights[0] = (uint16_t)(UINT16_MAX - packed.weights[1] - packed.weights[2] - packed.weights[3]);
    return packed;
}
