#include "commands.h"
#include "exhibit.h"
#include "output.h"
#include "overlay.h"
#include "picture.h"
#include "report.h"

static bool draw_frames(exhibit *show, const tool_options *options, throng_target target,
                        const throng_image *image, const throng_read_desc *read) {
    const uint32_t frames = options->frames ? options->frames : 1;
    const throng_camera camera = throng_camera_look(&show->look);
    for (uint32_t frame = 1; frame <= frames; frame++) {
        report_progress("Drawing", (frame - 1.0) / frames);
        if (!exhibit_draw(show, &camera, (throng_rect){0, 0, image->width, image->height},
                          (frame - 1) / 60.0))
            return false;
        if (options->overlay == SETTING_ON && !overlay_draw(show->context, 0))
            return false;
        if (frame < frames && throng_frame_end(show->context) != THRONG_OK)
            return report_last_error(show->context);
    }
    if (throng_target_read(show->context, target, read) != THRONG_OK ||
        throng_finish(show->context) != THRONG_OK)
        return report_last_error(show->context);
    report_progress_end();
    return true;
}

static bool draw_picture(exhibit *show, const tool_options *options, tool_picture *picture) {
    throng_context *context = show->context;
    throng_image *image = &picture->image;
    if (options->map && !options->size[0] &&
        !map_picture_size(&show->map, options->map, &image->width, &image->height))
        return false;
    const throng_target_desc desc = {image->width, image->height, options->samples,
                                     .data = options->depth || options->ids};
    const throng_target target = throng_target_create(context, &desc);
    if (!target.id || throng_target_use(context, target, NULL) != THRONG_OK)
        return report_last_error(context);
    throng_read_desc read;
    return picture_prepare(picture, options, &read) && draw_frames(show, options, target, image, &read);
}

static bool render(throng_context *context, const tool_options *options, tool_picture *picture) {
    exhibit show;
    const float aspect = (float)picture->image.width / (float)picture->image.height;
    const bool drawn =
        exhibit_build(&show, context, options, aspect) && draw_picture(&show, options, picture);
    exhibit_free(&show);
    return drawn && picture_save(picture, options) &&
           (!options->stats || output_stats(context, options->stats));
}

void command_render(const tool_options *options) {
    if (!output_check(options))
        return;
    throng_error error;
    throng_context *context = throng_context_create(&options->context, &error);
    if (!context) {
        report_error(&error);
        return;
    }
    tool_picture picture = {options->size[0] ? (throng_image){options->size[0], options->size[1], NULL}
                                             : (throng_image){1920, 1080, NULL}};
    render(context, options, &picture);
    throng_context_destroy(context);
    picture_free(&picture);
}
