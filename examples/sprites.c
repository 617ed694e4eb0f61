// A wood of 200,000 trees in a set sorted by y, with balls that roll between them: sprites
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum {
    TREES = 200000,
    BALLS = 500
};

static throng_texture make_atlas(throng_context *gpu, throng_rect sources[2]) {
    static throng_color tree[48][32], ball[16][16];
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 32; x++) {
            if (abs(2 * x - 31) < (y < 40 ? y * 4 / 5 : 6))
                tree[y][x] = y < 40 ? (throng_color){30, (uint8_t)(210 - 3 * y), 70, 255}
                                    : (throng_color){110, 70, 40, 255};
            if (hypot(x - 7.5, y - 7.5) < 8)
                ball[y][x] = (throng_color){255, x < 8 ? 230 : 80, 60, 255};
        }
    const throng_image images[] = {{32, 48, (uint8_t *)tree}, {16, 16, (uint8_t *)ball}};
    return throng_atlas_create(gpu, &(throng_atlas_desc){images, 2}, sources);
}

int main(void) {
    throng_error error;
    throng_window *window = throng_window_open(NULL, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    throng_context *gpu = throng_window_context(window);
    throng_rect sources[2] = {0};
    throng_sprite_set *wood =
        throng_sprite_set_create(gpu, &(throng_sprite_set_desc){make_atlas(gpu, sources), THRONG_ORDER_Y});
    for (int i = 0; i < TREES; i++) {
        const float reach = 35 * sqrtf((float)i), angle = 2.4F * (float)i;
        throng_sprite_add(wood, &(throng_sprite){{reach * cosf(angle), reach * sinf(angle)},
                                                 .pivot_from_center = {0, 0.5F},
                                                 .source = sources[0]});
    }
    throng_sprite_id balls[BALLS] = {0};
    throng_sprites_add(wood, &(throng_sprites){BALLS}, balls);

    while (throng_last_error(gpu)->code == THRONG_OK && throng_window_next_frame(window)) {
        const float seconds = (float)throng_window_seconds(window);
        for (int i = 0; i < BALLS; i++) {
            const float reach = 60 + 2 * (float)i, angle = (float)i + 50 * seconds / reach;
            throng_sprite_update(wood, balls[i],
                                 &(throng_sprite){{reach * cosf(angle), reach * sinf(angle)},
                                                  6 * seconds,
                                                  .source = sources[1]});
        }
        const throng_rect size = throng_window_size(window);
        throng_canvas_set(gpu,
                          &(throng_canvas){.camera.anchor = {(float)size.width / 2, (float)size.height / 2}});
        throng_clear(gpu, (throng_color){150, 180, 110, 255});
        throng_sprite_set_draw(wood);
    }
    error = *throng_last_error(gpu);
    throng_window_close(window);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
