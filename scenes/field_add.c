// The parts of the field that need a context.
#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "field.h"

enum {
    BATCH = 1 << 18
};

field_box field_model_box(throng_context *context, throng_model model) {
    throng_model_info info;
    field_box box = {0};
    if (throng_model_get_info(context, model, &info) == THRONG_OK) {
        memcpy(box.min, info.min, sizeof box.min);
        memcpy(box.max, info.max, sizeof box.max);
    }
    return box;
}

static throng_result add_batch(throng_scene *scene, const throng_model *models, const field_placement *batch,
                               uint32_t count, throng_instance *handles) {
    throng_result result = THRONG_OK;
    for (uint32_t start = 0, end = 0; start < count && result == THRONG_OK; start = end) {
        while (end < count && batch[end].model == batch[start].model)
            end++;
        const throng_instances run = field_instances(batch + start, end - start);
        result =
            throng_scene_add_many(scene, models[batch[start].model], &run, handles ? handles + start : NULL);
    }
    return result;
}

throng_result field_add_range(const field_layout *field, uint32_t first, uint32_t count, throng_scene *scene,
                              const throng_model *models, throng_instance *handles, throng_error *error) {
    field_placement *batch = malloc(BATCH * sizeof *batch);
    if (!batch)
        return failure_out_of_memory(error);
    throng_result result = THRONG_OK;
    for (uint32_t done = 0, size; done < count && result == THRONG_OK; done += size) {
        size = count - done < BATCH ? count - done : BATCH;
        field_place(field, first + done, size, batch);
        result = add_batch(scene, models, batch, size, handles ? handles + done : NULL);
    }
    free(batch);
    return result == THRONG_OK ? result : failure_of_context(throng_scene_context(scene), error);
}

throng_result field_add(const field_layout *field, throng_scene *scene, const throng_model *models,
                        throng_instance *handles, throng_error *error) {
    return field_add_range(field, 0, field->desc.count, scene, models, handles, error);
}
