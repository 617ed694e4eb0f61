// The commands that open a window.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/window.h>

#include "commands.h"
#include "exhibit.h"
#include "output.h"
#include "overlay.h"
#include "platform.h"
#include "report.h"

static void show_figures(throng_window *window, const exhibit *show, double frames_a_second) {
    const throng_stats stats = throng_frame_stats(throng_window_context(window));
    char title[200];
    snprintf(title, sizeof title,
             "Throng: %zu objects, %" PRIu64 " drawn in %" PRIu64 " calls, %.1f frames a second%s",
             show->objects, stats.visible, stats.draw_calls, frames_a_second,
             show->frozen ? ", culling frozen" : "");
    throng_window_set_title(window, title);
}

// With `frames` 0, runs until the user closes the window.
static bool draw_frames(throng_window *window, exhibit *show, uint32_t frames, bool overlay) {
    double started_at = 0, titled_at = 0, rate = 0;
    uint64_t titled_frame = 0;
    for (uint64_t frame = 0; throng_window_next_frame(window) && (!frames || frame < frames); frame++) {
        if (show->map.tilemap)
            map_steer(&show->map, window);
        const throng_camera camera = throng_window_camera(window);
        const double now = throng_window_seconds(window);
        if (frame == 0)
            started_at = now;
        show->input = throng_window_input(window);
        if (!exhibit_draw(show, &camera, throng_window_size(window), now - started_at))
            return false;
        if (overlay && !overlay_draw(show->context, rate))
            return false;
        if (frame > 0 && now - titled_at < 1)
            continue;
        if (frame > 0) {
            rate = (double)(frame - titled_frame) / (now - titled_at);
            show_figures(window, show, rate);
        }
        titled_at = now;
        titled_frame = frame;
    }
    return throng_window_result(window) == THRONG_OK || report_last_error(show->context);
}

// The window steers by the distance to its target, which in the field's standard view is far underground.
static void pull_target_to_ground(throng_look *look) {
    if (look->eye[1] <= 0 || look->target[1] >= 0)
        return;
    const float along = look->eye[1] / (look->eye[1] - look->target[1]);
    for (int axis = 0; axis < 3; axis++)
        look->target[axis] = look->eye[axis] + along * (look->target[axis] - look->eye[axis]);
}

static bool run_window(throng_window *window, exhibit *show, const tool_options *options) {
    throng_context *context = throng_window_context(window);
    if (!exhibit_build(show, context, options, throng_window_look(window).aspect))
        return false;
    if (options->scatter && !options->target.given)
        pull_target_to_ground(&show->look);
    if (!options->map && throng_window_set_look(window, &show->look) != THRONG_OK)
        return report_last_error(context);
    throng_window_set_left_steers(window, !show->takes_left_button);
    if (!draw_frames(window, show, options->frames, options->overlay != SETTING_OFF))
        return false;
    return !options->stats || output_stats(context, options->stats);
}

void command_view(const tool_options *options) {
    if (!output_check(options))
        return;
    const throng_window_desc desc = {
        .width = options->size[0],
        .height = options->size[1],
        .samples = options->samples ? options->samples : 4,
        .context = options->context,
    };
    throng_error error;
    throng_window *window = throng_window_open(&desc, &error);
    if (!window) {
        report_error(&error);
        return;
    }
    exhibit show;
    run_window(window, &show, options);
    exhibit_free(&show);
    throng_window_close(window);
}

void command_demo(const tool_options *options) {
    if (!options->output && platform_has_display()) {
        command_view(options);
        return;
    }
    char name[64];
    snprintf(name, sizeof name, "%s.png", options_demo_name(options));
    tool_options headless = *options;
    headless.output = options->output ? options->output : name;
    headless.samples = options->samples ? options->samples : 4;
    command_render(&headless);
    if (options->output || report_failed())
        return;
    char path[PLATFORM_PATH_BYTES];
    platform_spell_out(headless.output, path);
    report_note("there is no display, so the picture is in %s", path);
}
