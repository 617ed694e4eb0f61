#include "overlay.h"

#include <inttypes.h>
#include <throng/text.h>

#include "report.h"

bool overlay_draw(throng_context *context, double frames_a_second) {
    const throng_stats stats = throng_frame_stats(context);
    const float margin = 8, line = throng_font_get_metrics(context, (throng_font){0}).line_height;
    throng_result result = throng_text_debug(
        context, margin, margin, "CPU %.2f ms, GPU %.2f ms\n%" PRIu64 " draw calls, %.1f KB uploaded",
        stats.cpu_ms, stats.gpu_ms, stats.draw_calls, (double)stats.uploaded_bytes / 1000);
    float y = margin + 2 * line;
    if (result == THRONG_OK && stats.instances) {
        result =
            throng_text_debug(context, margin, y, "%" PRIu64 " of %" PRIu64 " drawn, %" PRIu64 " triangles",
                              stats.visible, stats.instances, stats.triangles);
        y += line;
    }
    if (result == THRONG_OK && frames_a_second > 0)
        result = throng_text_debug(context, margin, y, "%.1f frames a second", frames_a_second);
    return result == THRONG_OK || report_last_error(context);
}
