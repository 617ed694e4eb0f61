#include "exhibit.h"

#include <cglm/vec3.h>
#include <stdlib.h>
#include <string.h>
#include <throng/assets.h>
#include <throng/fonts.h>
#include <throng/target.h>

#include "field.h"
#include "framing.h"
#include "playing.h"
#include "report.h"

static const field_box no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void include_box(field_box *all, field_box one) {
    glm_vec3_minv(all->min, one.min, all->min);
    glm_vec3_maxv(all->max, one.max, all->max);
}

static void look_at_box(exhibit *show, const tool_options *options, float aspect, field_box box) {
    show->look = frame_box(box.min, box.max, aspect, options->fov > 0 ? options->fov : 40);
}

// The scene's own bounds would cover the clips that do not play, too.
static bool measure_clips(const exhibit *show, const tool_options *options, const throng_model *models,
                          const uint32_t *clips, field_box *boxes) {
    for (size_t i = 0; i < options->operand_count; i++)
        if (throng_model_clip_bounds(show->context, models[i], clips[i], boxes[i].min, boxes[i].max) !=
            THRONG_OK)
            return report_last_error(show->context);
    return true;
}

static field_box box_of_copies(const field_layout *field, const field_box *boxes) {
    field_layout posed = *field;
    posed.desc.boxes = boxes;
    field_box all = no_box;
    for (uint32_t i = 0; i < field->desc.count; i++) {
        field_placement placement;
        field_place(field, i, 1, &placement);
        include_box(&all, field_placed_box(&posed, &placement));
    }
    return all;
}

static bool load_files(exhibit *show, const tool_options *options, float aspect) {
    for (size_t i = 0; i < options->operand_count; i++) {
        report_progress("Loading", (double)i / (double)options->operand_count);
        if (throng_scene_load(show->scene, options->operands[i], NULL) != THRONG_OK)
            return report_last_error(show->context);
    }
    field_box box;
    look_at_box(show, options, aspect,
                throng_scene_bounds(show->scene, box.min, box.max) ? box : (field_box){0});
    return true;
}

static bool load_models(const exhibit *show, const tool_options *options, throng_model *models,
                        field_box *boxes) {
    const throng_load_options load = {.no_animation = !options->animation};
    for (size_t i = 0; i < options->operand_count; i++) {
        report_progress("Loading", (double)i / (double)options->operand_count);
        models[i] = throng_model_load(show->context, options->operands[i], &load);
        if (!models[i].id)
            return report_last_error(show->context);
        boxes[i] = field_model_box(show->context, models[i]);
    }
    return true;
}

static bool scatter(exhibit *show, const tool_options *options, float aspect, const throng_model *models,
                    const field_box *boxes, const uint32_t *clips, const field_box *clip_boxes) {
    const uint32_t count = options->scatter, step = 1 << 18;
    const field_layout field = field_plan(
        &(field_desc){count, boxes, (uint32_t)options->operand_count, options->spacing, options->seed});
    for (uint32_t first = 0; first < count; first += step) {
        report_progress("Scattering", (double)first / count);
        if (!playing_scatter(&field, first, count - first < step ? count - first : step, show->scene, models,
                             clips))
            return false;
    }
    show->shadows.field_unit = field.unit;
    show->look = field_view(&field, aspect, 0);
    // The standard view first meets the ground 4.8 D ahead, so a smaller field would pass under it.
    if (field.half_width - field.pitch / 2 < 5 * field.unit)
        look_at_box(show, options, aspect, box_of_copies(&field, clip_boxes));
    return true;
}

static bool place_once(exhibit *show, const tool_options *options, float aspect, const throng_model *models,
                       const uint32_t *clips, const field_box *clip_boxes) {
    field_box all = no_box;
    for (size_t i = 0; i < options->operand_count; i++) {
        include_box(&all, clip_boxes[i]);
        const throng_instance instance = throng_scene_add(show->scene, models[i], NULL);
        if (!instance.id ||
            (clips[i] != THRONG_REST_POSE &&
             throng_scene_play(show->scene, instance, &(throng_animation){.clip = clips[i]}) != THRONG_OK))
            return report_last_error(show->context);
    }
    look_at_box(show, options, aspect, all);
    return true;
}

static bool load_as_models(exhibit *show, const tool_options *options, float aspect) {
    throng_model *models = calloc(options->operand_count, sizeof *models);
    field_box *boxes = calloc(options->operand_count, sizeof *boxes);
    field_box *clip_boxes = calloc(options->operand_count, sizeof *clip_boxes);
    uint32_t *clips = calloc(options->operand_count, sizeof *clips);
    bool built = false;
    if (!models || !boxes || !clip_boxes || !clips)
        report_failure("out of memory");
    else if (load_models(show, options, models, boxes) &&
             playing_find_clips(show->context, options, models, clips) &&
             measure_clips(show, options, models, clips, clip_boxes))
        built = options->scatter ? scatter(show, options, aspect, models, boxes, clips, clip_boxes)
                                 : place_once(show, options, aspect, models, clips, clip_boxes);
    free(clips);
    free(clip_boxes);
    free(models);
    free(boxes);
    return built;
}

static void apply(const optional_vector *option, float vector[3]) {
    if (option->given)
        memcpy(vector, option->value, sizeof option->value);
}

// Further files are the first one's fallbacks.
static bool load_font(exhibit *show, const tool_options *options) {
    const throng_font_options fallbacks = {.fallbacks = options->operands + 1,
                                           .fallback_count = (uint32_t)options->operand_count - 1};
    show->text = (throng_text){options->text ? options->text : "The quick brown fox jumps over the lazy dog.",
                               .font = throng_font_load(show->context, options->operands[0], &fallbacks)};
    show->look = (throng_look){.eye = {0, 0, 1}};
    return show->text.font.id || report_last_error(show->context);
}

static bool build_from_files(exhibit *show, const tool_options *options, float aspect) {
    if (options->text || throng_is_font_file(options->operands[0]))
        return load_font(show, options);
    throng_light light = throng_light_default();
    apply(&options->sun, light.to_sun);
    show->scene = throng_scene_create(show->context, &options->scene);
    if (!show->scene || throng_scene_set_light(show->scene, &light) != THRONG_OK)
        return report_last_error(show->context);
    return options->scatter || options->animation ? load_as_models(show, options, aspect)
                                                  : load_files(show, options, aspect);
}

static void show_generation(void *user, double done) {
    (void)user;
    report_progress("Generating", done);
}

static bool build_demo(exhibit *show, const tool_options *options) {
    const demo_desc desc = {
        .count = options->scatter,
        .seed = (uint32_t)(options->seed ^ options->seed >> 32),
        .options = options->scene,
        .to_sun = options->sun.given ? options->sun.value : NULL,
        .progress = show_generation,
    };
    show->demo = demo_find(options_demo_name(options));
    show->demo_state = calloc(1, show->demo->state_bytes + 1);
    if (!show->demo_state)
        return report_failure("out of memory");
    demo_info info = {.look = {.eye = {0, 2, 5}}};
    throng_error error;
    if (show->demo->create(show->demo_state, show->context, &desc, &info, &error) != THRONG_OK)
        return report_error(&error);
    if ((options->depth || options->ids) && !info.scene)
        return report_failure("the demo %s has no models for --depth or --ids", options_demo_name(options));
    show->look = info.look;
    show->objects = info.objects;
    show->takes_left_button = info.takes_left_button;
    show->inspected = info.scene;
    show->shadows.distance = info.shadow_distance;
    if (info.options)
        show->options = info.options;
    return true;
}

bool exhibit_build(exhibit *show, throng_context *context, const tool_options *options, float aspect) {
    *show = (exhibit){.context = context, .background = options->background, .given_options = options->scene};
    show->options = &show->given_options;
    if (options->map)
        return map_load(&show->map, context, options->map);
    if (!(options->command == COMMAND_DEMO ? build_demo(show, options)
                                           : build_from_files(show, options, aspect)))
        return false;
    if (show->scene) {
        show->objects = throng_scene_count(show->scene);
        show->inspected = show->scene;
    }
    show->options->shadows = options->shadows ? options->shadows == SETTING_ON : show->shadows.distance > 0;
    if (show->inspected && throng_scene_set_options(show->inspected, show->options) != THRONG_OK)
        return report_last_error(context);
    throng_look *look = &show->look;
    look->aspect = aspect;
    apply(&options->eye, look->eye);
    apply(&options->target, look->target);
    if (options->fov > 0)
        look->fov_degrees = options->fov;
    // Reversed float depth loses nothing to a close near plane, and a view from inside the scene needs one.
    if (options->eye.given)
        look->near_plane = fminf(look->near_plane, glm_vec3_distance(look->eye, look->target) / 1000);
    report_progress_end();
    return true;
}

void exhibit_free(exhibit *show) {
    if (show->demo_state && show->demo->destroy)
        show->demo->destroy(show->demo_state);
    free(show->demo_state);
}

static throng_result obey_keys(exhibit *show, const throng_camera *camera) {
    throng_result result = THRONG_OK;
    if (show->inspected && show->input.pressed['F']) {
        show->frozen = !show->frozen;
        result = throng_scene_freeze(show->inspected, show->frozen ? camera : NULL);
    }
    const bool *pressed = show->input.pressed;
    if (result == THRONG_OK && show->inspected && (pressed['L'] || pressed['H'])) {
        show->options->color_by_level ^= pressed['L'];
        show->options->shadows ^= pressed['H'];
        result = throng_scene_set_options(show->inspected, show->options);
    }
    return result;
}

bool exhibit_draw(exhibit *show, const throng_camera *camera, throng_rect viewport, double seconds) {
    const float step = seconds > 0 ? fminf((float)(seconds - show->seconds), 0.1F) : 1.0F / 60;
    const demo_frame frame = {viewport.width, viewport.height, seconds, step, camera, show->input};
    show->seconds = seconds;
    throng_result result = obey_keys(show, camera);
    if (result == THRONG_OK && show->inspected && show->options->shadows)
        result = shadows_fit(&show->shadows, show->inspected, camera, viewport.height);
    if (result == THRONG_OK && show->scene)
        result = throng_scene_set_time(show->scene, seconds);
    if (result == THRONG_OK)
        result = throng_clear(show->context, show->background);
    if (result == THRONG_OK && show->map.tilemap)
        result = map_draw(&show->map, viewport, seconds);
    else if (result == THRONG_OK && show->text.string)
        result = throng_text_draw(show->context, &show->text);
    else if (result == THRONG_OK)
        result = show->scene ? throng_scene_draw(show->scene, camera)
                             : show->demo->draw(show->demo_state, show->context, &frame);
    return result == THRONG_OK || report_last_error(show->context);
}
