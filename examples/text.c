// Wrapped text, labels at 3D points and a debug line: text [FONT [FALLBACK...]]
#include <stdio.h>
#include <throng/throng.h>

static void draw(throng_window *window, throng_font font) {
    throng_context *gpu = throng_window_context(window);
    const throng_camera camera = throng_window_camera(window);
    throng_canvas_set(gpu, &(throng_canvas){.space = &camera});
    const char *names[] = {"west", "east", "north", "south"};
    const float spots[][2] = {{-3, 0}, {3, 0}, {0, -3}, {0, 3}};
    for (int i = 0; i < 4; i++)
        throng_text_draw(gpu,
                         &(throng_text){names[i], .font = font, .position = {spots[i][0], 0, spots[i][1]},
                                        .pivot = {0.5F, 1}, .color = {255, 210, 80, 255}});

    throng_canvas_set(gpu, NULL);
    const float width = (float)throng_window_size(window).width;
    const throng_text caption = {"Drag to turn the compass. These words wrap to half of the window's width.",
                                 .font = font,
                                 .position = {width / 2, 60},
                                 .pivot = {0.5F, 0},
                                 .wrap_width = width / 2,
                                 .align = THRONG_ALIGN_CENTER};
    throng_text_draw(gpu, &caption);
    throng_text_debug(gpu, 8, 8, "%u lines", throng_text_measure(gpu, &caption).lines);
}

int main(int argc, char **argv) {
    throng_error error;
    throng_window *window = throng_window_open(NULL, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    throng_context *gpu = throng_window_context(window);
    throng_font font = {0}; // the built-in one
    if (argc > 1)
        font = throng_font_load(gpu, argv[1],
                                &(throng_font_options){.fallbacks = (const char *const *)argv + 2,
                                                       .fallback_count = (uint32_t)argc - 2});
    throng_window_set_look(window, &(throng_look){.eye = {2, 4, 8}});
    while (throng_last_error(gpu)->code == THRONG_OK && throng_window_next_frame(window))
        draw(window, font);
    error = *throng_last_error(gpu);
    throng_window_close(window);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
