// The printf-style debug line.
#include <stdio.h>

#include "draw/canvas.h"
#include "draw/text/font.h"

static bool is_default(const throng_canvas *canvas) {
    const throng_camera_2d *camera = &canvas->camera;
    const throng_rect clip = canvas->clip;
    return camera->target[0] == camera->anchor[0] && camera->target[1] == camera->anchor[1] &&
           (camera->zoom == 0 || camera->zoom == 1) && camera->rotation == 0 && !canvas->space &&
           !(clip.x | clip.y | clip.width | clip.height) && canvas->blend == THRONG_BLEND_ALPHA &&
           !canvas->shading.id;
}

static throng_result draw_in_pixels(throng_context *context, const throng_text *text) {
    throng_canvas canvas = throng_canvas_get(context);
    if (is_default(&canvas))
        return throng_text_draw(context, text);
    throng_camera space;
    if (canvas.space) {
        space = *canvas.space;
        canvas.space = &space;
    }
    TRG_TRY(throng_canvas_set(context, NULL));
    const throng_result drawn = throng_text_draw(context, text);
    const throng_result restored = throng_canvas_set(context, &canvas);
    return drawn != THRONG_OK ? drawn : restored;
}

throng_result throng_text_debug(throng_context *context, float x, float y, const char *format, ...) {
    trg_texts *texts = NULL;
    TRG_TRY(trg_texts_of(context, &texts));
    if (!format)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the debug line needs a format");
    for (;;) {
        const size_t room = trg_allocation_size(texts->printed);
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(texts->printed, room, format, arguments);
        va_end(arguments);
        if (length < 0 || length > THRONG_MAX_TEXT_BYTES)
            return TRG_REPORT(context, THRONG_ERROR_LIMIT, "the debug line cannot be printed in %d bytes",
                              THRONG_MAX_TEXT_BYTES);
        if ((size_t)length < room)
            return draw_in_pixels(context,
                                  &(throng_text){texts->printed, (size_t)length, .position = {x, y}});
        if (!TRG_RESERVE(trg_text_heap(context), texts->printed, (size_t)length + 256))
            return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a debug line of %d bytes",
                              length);
    }
}
