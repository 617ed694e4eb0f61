// Layers of SDL's 2D renderer under and over Throng's, within one frame: sdl [OUT.png]
#include <SDL.h>

#include "crowd.h"

static void fill(SDL_Renderer *renderer, SDL_Rect rect) {
    const throng_color color = WALL_COLOR;
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRect(renderer, &rect);
}

static void draw(SDL_Renderer *renderer, throng_context *gpu, throng_scene *crowd) {
    throng_opengl_use(gpu, NULL);
    throng_clear(gpu, (throng_color)SKY_COLOR); // SDL_RenderClear would leave depth as it is
    throng_opengl_flush(gpu);

    fill(renderer, (SDL_Rect){WIDTH / 4, 0, WIDTH / 2, HEIGHT});
    SDL_RenderFlush(renderer); // SDL holds its draws back too

    const throng_camera camera = throng_camera_look(&(throng_look){
        .eye = EYE, .aspect = (float)WIDTH / HEIGHT, .fov_degrees = FOV_DEGREES, .near_plane = 1});
    throng_scene_draw(crowd, &camera);
    throng_frame_end(gpu);

    fill(renderer, (SDL_Rect){0, HEIGHT - 40, WIDTH, 20});
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_OPENGL, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    throng_error error = {0};
    throng_context *gpu = throng_opengl_attach(NULL, NULL, &error);
    throng_scene *crowd = make_crowd(gpu);
    for (int frame = 1; crowd && !SDL_QuitRequested(); frame++) {
        draw(renderer, gpu, crowd);
        if (argc > 1 && frame == SAVED_FRAME) {
            static uint8_t pixels[4 * WIDTH * HEIGHT];
            SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, 4 * WIDTH);
            save_picture(argv[1], pixels, false, &error);
            break;
        }
        SDL_RenderPresent(renderer);
    }
    const int status = leave(gpu, &error);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return status;
}
