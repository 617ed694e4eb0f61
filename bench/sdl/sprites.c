#include "sdl/sprites.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/library.h"

// clang-format off
#define EACH_CALL(X) \
    X(CreateRenderer) X(CreateTexture) X(CreateWindow) X(DestroyRenderer) X(DestroyWindow) \
    X(GL_GetProcAddress) X(Init) X(Quit) X(RenderClear) X(RenderCopyF) X(RenderFlush) X(RenderGeometry) \
    X(RenderReadPixels) X(SetHint) X(SetHintWithPriority) X(SetRenderTarget) X(SetTextureBlendMode) \
    X(SetTextureColorMod) X(SetTextureScaleMode) X(UpdateTexture)
// clang-format on
#define MEMBER(name) __typeof__(SDL_##name) *(name);
#define FIND(name)                                                                                           \
    found &= (p->sdl.name = (__typeof__(SDL_##name) *)trg_library_find(library, "SDL_" #name)) != NULL;

typedef struct peer {
    struct {
        EACH_CALL(MEMBER)
    } sdl;
    const sdl_sprites *sprites;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Vertex *vertices;
    int *indices;
} peer;

static int draw_each(const peer *p) {
    const sdl_sprites *sprites = p->sprites;
    const float size = sprites->size;
    int failed = 0;
    for (uint32_t i = 0; i < sprites->count; i++) {
        const throng_color tint = sprites->tints[i];
        const SDL_FRect rect = {sprites->centres[i][0] - size / 2, sprites->centres[i][1] - size / 2, size,
                                size};
        p->sdl.SetTextureColorMod(p->texture, tint.r, tint.g, tint.b);
        failed |= p->sdl.RenderCopyF(p->renderer, p->texture, NULL, &rect);
    }
    return failed;
}

static int draw_in_bulk(const peer *p) {
    const sdl_sprites *sprites = p->sprites;
    for (uint32_t i = 0; i < 4 * sprites->count; i++) {
        const float u = (float)(i & 1), v = (float)(i >> 1 & 1), *centre = sprites->centres[i / 4];
        const throng_color tint = sprites->tints[i / 4];
        p->vertices[i] =
            (SDL_Vertex){{centre[0] + (u - 0.5F) * sprites->size, centre[1] + (v - 0.5F) * sprites->size},
                         {tint.r, tint.g, tint.b, tint.a},
                         {u, v}};
    }
    return p->sdl.RenderGeometry(p->renderer, p->texture, p->vertices, 4 * (int)sprites->count, p->indices,
                                 6 * (int)sprites->count);
}

// Reading a pixel waits for the GPU.
static double time_frames(const peer *p, int frames) {
    const double start = trg_now_ms();
    for (int frame = 0; frame < frames; frame++)
        if (p->sdl.RenderClear(p->renderer) || (p->sprites->in_bulk ? draw_in_bulk(p) : draw_each(p)) ||
            p->sdl.RenderFlush(p->renderer))
            return NAN;
    uint32_t pixel;
    if (p->sdl.RenderReadPixels(p->renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_RGBA32, &pixel,
                                sizeof pixel))
        return NAN;
    return (trg_now_ms() - start) / frames;
}

static double measure(peer *p, const bench_options *options) {
    const throng_image *image = &p->sprites->image;
    SDL_Texture *target = p->sdl.CreateTexture(p->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                               (int)options->width, (int)options->height);
    p->texture = p->sdl.CreateTexture(p->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                      (int)image->width, (int)image->height);
    if (!target || p->sdl.SetRenderTarget(p->renderer, target) ||
        p->sdl.UpdateTexture(p->texture, NULL, image->pixels, 4 * (int)image->width) ||
        p->sdl.SetTextureBlendMode(p->texture, SDL_BLENDMODE_BLEND) ||
        p->sdl.SetTextureScaleMode(p->texture, SDL_ScaleModeLinear))
        return NAN;
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6 * (int)p->sprites->count; i++)
        p->indices[i] = i / 6 * 4 + corners[i % 6];
    time_frames(p, 2);
    return time_frames(p, 10);
}

static double open_and_measure(peer *p, const bench_options *options, char *device, size_t device_size) {
    p->sdl.SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    p->sdl.SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    p->sdl.SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a renderer turns it off
    p->sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_Window *window =
        p->sdl.Init(SDL_INIT_VIDEO) == 0 ? p->sdl.CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_OPENGL) : NULL;
    p->renderer = window ? p->sdl.CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    p->vertices = calloc(p->sprites->count, 4 * sizeof *p->vertices);
    p->indices = calloc(p->sprites->count, 6 * sizeof *p->indices);
    double ms = NAN;
    if (p->renderer && p->vertices && p->indices) {
        const GLubyte *(*get_string)(GLenum);
        const void *address = p->sdl.GL_GetProcAddress("glGetString");
        memcpy(&get_string, &address, sizeof get_string);
        snprintf(device, device_size, "%s", (const char *)get_string(GL_RENDERER));
        ms = measure(p, options);
    }
    free(p->vertices);
    free(p->indices);
    p->sdl.DestroyRenderer(p->renderer);
    p->sdl.DestroyWindow(window);
    p->sdl.Quit();
    return ms;
}

static bool find_calls(peer *p, void *library) {
    bool found = true;
    EACH_CALL(FIND)
    return found;
}

double sdl_sprites_ms(const bench_options *options, const sdl_sprites *sprites, char *device,
                      size_t device_size) {
    peer p = {.sprites = sprites};
    void *library = trg_library_open("libSDL2-2.0.so.0", NULL);
    const double ms =
        library && find_calls(&p, library) ? open_and_measure(&p, options, device, device_size) : NAN;
    trg_library_close(library);
    return ms;
}
