#include <stdlib.h>
#include <throng/assets.h>
#include <throng/target.h>

#include "commands.h"
#include "output.h"
#include "overlay.h"
#include "report.h"
#include "stage.h"

static bool draw_frames(stage *show, const tool_options *options, throng_target target,
                        const throng_image *image) {
    const uint32_t frames = options->frames ? options->frames : 1;
    const throng_camera camera = throng_camera_look(&show->look);
    const throng_read_desc read = {.pixels = image->pixels, .size = (size_t)4 * image->width * image->height};
    for (uint32_t frame = 1; frame <= frames; frame++) {
        report_progress("Drawing", (frame - 1.0) / frames);
        if (!stage_draw(show, &camera, (throng_rect){0, 0, image->width, image->height}, (frame - 1) / 60.0))
            return false;
        if (options->overlay == SETTING_ON && !overlay_draw(show->context, 0))
            return false;
        if (frame < frames && throng_frame_end(show->context) != THRONG_OK)
            return report_last_error(show->context);
    }
    if (throng_target_read(show->context, target, &read) != THRONG_OK ||
        throng_finish(show->context) != THRONG_OK)
        return report_last_error(show->context);
    report_progress_end();
    return true;
}

static bool draw_picture(stage *show, const tool_options *options, throng_image *image) {
    throng_context *context = show->context;
    if (options->map && !options->size[0] &&
        !map_picture_size(&show->map, options->map, &image->width, &image->height))
        return false;
    const throng_target target =
        throng_target_create(context, &(throng_target_desc){image->width, image->height, options->samples});
    if (!target.id || throng_target_use(context, target, NULL) != THRONG_OK)
        return report_last_error(context);
    image->pixels = malloc((size_t)4 * image->width * image->height);
    if (!image->pixels)
        return report_failure("out of memory for a picture of %ux%u", image->width, image->height);
    return draw_frames(show, options, target, image);
}

static bool render(throng_context *context, const tool_options *options, throng_image *image) {
    stage show;
    const bool drawn = stage_build(&show, context, options, (float)image->width / (float)image->height) &&
                       draw_picture(&show, options, image);
    stage_free(&show);
    if (!drawn)
        return false;
    throng_error error;
    if (throng_image_save(options->output, image, &error) != THRONG_OK)
        return report_error(&error);
    return !options->stats || output_stats(context, options->stats);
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
    throng_image image = options->size[0] ? (throng_image){options->size[0], options->size[1], NULL}
                                          : (throng_image){1920, 1080, NULL};
    render(context, options, &image);
    throng_context_destroy(context);
    free(image.pixels);
}
