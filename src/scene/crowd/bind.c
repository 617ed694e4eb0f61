#include "scene/crowd/bind.h"

#include "scene/crowd/skin.h"

// As in skin.glsl.
enum {
    STANCES = 3,
    POSES = 4,
    JOINTS = 5,
    WEIGHTS = 6,
    STREAM = 2,
};

void trg_crowd_describe(trg_program *program) {
    program->storage_count = TRG_MAX(program->storage_count, POSES + 1);
    program->attributes[JOINTS] =
        (trg_attribute){TRG_ATTRIBUTE_UINT16X4, STREAM, offsetof(trg_influence, joints)};
    program->attributes[WEIGHTS] =
        (trg_attribute){TRG_ATTRIBUTE_UNORM16X4, STREAM, offsetof(trg_influence, weights)};
    program->streams[STREAM] = (trg_stream_layout){sizeof(trg_influence), false};
}

void trg_crowd_bind(const trg_page *page, const trg_model *model, trg_draw *draw) {
    draw->bindings.storage[STANCES] = trg_buffer_span(page->stances.buffer);
    draw->bindings.storage[POSES] = trg_buffer_span(model->skin->gpu_poses);
    draw->streams[STREAM] = trg_buffer_span(model->skin->gpu_influences);
}
