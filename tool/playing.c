#include "playing.h"

#include <stdlib.h>

#include "random.h"
#include "report.h"

bool playing_find_clips(throng_context *context, const tool_options *options, const throng_model *models,
                        uint32_t *clips) {
    bool found = false;
    for (size_t i = 0; i < options->operand_count; i++) {
        throng_model_info info;
        clips[i] = THRONG_REST_POSE;
        if (throng_model_get_info(context, models[i], &info) != THRONG_OK)
            return report_last_error(context);
        if (!options->animation || info.clip_count == 0)
            continue;
        if (throng_model_find_clip(context, models[i], options->animation, &clips[i]) != THRONG_OK)
            return report_failure("%s: %s", options->operands[i], throng_last_error(context)->message);
        found = true;
    }
    if (found || !options->animation)
        return true;
    if (options->operand_count == 1)
        return report_failure("%s: it has no clip named \"%s\", nor any other", options->operands[0],
                              options->animation);
    return report_failure("no file has a clip named \"%s\", nor any other", options->animation);
}

static bool play_run(const field_layout *field, uint32_t first, uint32_t count, throng_scene *scene,
                     const throng_instance *handles, uint32_t clip) {
    float *phases = malloc(count * sizeof *phases);
    if (!phases)
        return report_failure("out of memory");
    for (uint32_t i = 0; i < count; i++) {
        uint64_t state = random_mix(random_mix(~field->desc.seed) + first + i);
        phases[i] = random_between(&state, 0, 1);
    }
    const throng_animations animations = {.count = count, .common.clip = clip, .phases.data = phases};
    const throng_result result = throng_scene_play_many(scene, (throng_array){.data = handles}, &animations);
    free(phases);
    return result == THRONG_OK || report_last_error(throng_scene_context(scene));
}

bool playing_scatter(const field_layout *field, uint32_t first, uint32_t count, throng_scene *scene,
                     const throng_model *models, const uint32_t *clips) {
    throng_instance *handles = malloc(count * sizeof *handles);
    if (!handles)
        return report_failure("out of memory");
    throng_error error;
    bool done = field_add_range(field, first, count, scene, models, handles, &error) == THRONG_OK ||
                report_error(&error);
    for (uint32_t start = 0, end = 1; done && start < count; start = end++) {
        const uint32_t model = field_model_of(field, first + start);
        while (end < count && field_model_of(field, first + end) == model)
            end++;
        if (clips[model] != THRONG_REST_POSE)
            done = play_run(field, first + start, end - start, scene, handles + start, clips[model]);
    }
    free(handles);
    return done;
}
