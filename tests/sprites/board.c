#include "board.h"

static void clear(board *b) {
    assert_ok(throng_target_use(b->context, b->target, NULL));
    assert_ok(throng_clear(b->context, (throng_color){0, 0, 0, 255}));
}

throng_color sheet_pixel(uint32_t x, uint32_t y) {
    return (throng_color){(uint8_t)(15 + 16 * x), (uint8_t)(31 + 32 * y), (x + y) % 2 ? 255 : 60, 255};
}

board board_open(uint32_t width, uint32_t height) {
    board b = {.context = test_context(), .width = width, .height = height};
    b.target = test_target(b.context, width, height);
    throng_color pixels[SHEET_WIDTH * SHEET_HEIGHT];
    for (uint32_t i = 0; i < SHEET_WIDTH * SHEET_HEIGHT; i++)
        pixels[i] = sheet_pixel(i % SHEET_WIDTH, i / SHEET_WIDTH);
    b.sheet = throng_texture_create(b.context, &(throng_texture_desc){SHEET_WIDTH, SHEET_HEIGHT, pixels});
    assert_ok(throng_canvas_set(b.context, &(throng_canvas){.filter = THRONG_FILTER_NEAREST}));
    clear(&b);
    return b;
}

void board_close(board *b) {
    free(b->pixels);
    test_context_destroy(b->context);
}

void board_read(board *b) {
    free(b->pixels);
    b->pixels = test_read(b->context, b->target);
    clear(b);
}

throng_sprite random_sprite(uint64_t *seed, const board *b, float reach) {
    throng_sprite sprite = {0};
    sprite.position[0] = test_uniform(seed, -reach, (float)b->width + reach);
    sprite.position[1] = test_uniform(seed, -reach, (float)b->height + reach);
    sprite.rotation = test_random(seed) % 3 ? test_uniform(seed, -20, 20) : 0;
    for (int axis = 0; axis < 2; axis++) {
        sprite.size[axis] = test_uniform(seed, 4, 20) * (test_random(seed) % 5 ? 1.0F : -1.0F);
        sprite.pivot_from_center[axis] = test_uniform(seed, -1, 1);
    }
    const uint32_t bits = test_random(seed);
    sprite.tint = (throng_color){(uint8_t)bits, (uint8_t)(bits >> 8), 255, bits >> 31 ? 255 : 150};
    sprite.flags = (uint16_t)(test_random(seed) % 5);
    sprite.layer = (int16_t)((int)(test_random(seed) % 3) * 300 - 300);
    sprite.source = (throng_rect){bits >> 16 & 7, bits >> 19 & 3, 1 + (bits >> 21 & 3), 1 + (bits >> 23 & 3)};
    return sprite;
}

throng_sprites arrays_of(const throng_sprite *sprites, size_t count) {
    const size_t stride = sizeof *sprites;
    return (throng_sprites){count,
                            .positions = {sprites->position, stride},
                            .rotations = {&sprites->rotation, stride},
                            .sizes = {sprites->size, stride},
                            .pivots_from_center = {sprites->pivot_from_center, stride},
                            .tints = {&sprites->tint, stride},
                            .sources = {&sprites->source, stride}};
}

// Blends one sprite into `color`. Returns false where a rasteriser may round either way.
static bool blend(const throng_sprite *sprite, const double world[2], double zoom, double color[3]) {
    const double dx = world[0] - sprite->position[0], dy = world[1] - sprite->position[1];
    if (sprite->flags & THRONG_SPRITE_HIDDEN || fabs(dx) + fabs(dy) > 64)
        return true;
    const double c = cos((double)sprite->rotation), s = sin((double)sprite->rotation),
                 local[2] = {c * dx + s * dy, c * dy - s * dx};
    const uint32_t extent[2] = {sprite->source.width, sprite->source.height};
    double texel[2];
    bool certain = true;
    for (int axis = 0; axis < 2; axis++) {
        const double along = local[axis] / sprite->size[axis] + sprite->pivot_from_center[axis] + 0.5;
        const double slack = 0.02 / zoom * extent[axis] / fabsf(sprite->size[axis]);
        texel[axis] = (sprite->flags >> axis & 1 ? 1 - along : along) * extent[axis];
        if (texel[axis] < -slack || texel[axis] > extent[axis] + slack)
            return true;
        certain &= fabs(texel[axis] - round(texel[axis])) > slack;
    }
    if (!certain)
        return false;
    const throng_color from =
        sheet_pixel(sprite->source.x + (uint32_t)texel[0], sprite->source.y + (uint32_t)texel[1]);
    const throng_color tint = sprite->tint;
    const double tinted[3] = {from.r * tint.r / 255.0, from.g * tint.g / 255.0, from.b * tint.b / 255.0};
    for (int i = 0; i < 3; i++)
        color[i] += (tinted[i] - color[i]) * tint.a / 255;
    return true;
}

void board_expect(board *b, const throng_camera_2d *camera, const throng_sprite *sprites, size_t count) {
    const throng_camera_2d view = camera ? *camera : (throng_camera_2d){.zoom = 1};
    const double c = cos((double)view.rotation) / view.zoom, s = sin((double)view.rotation) / view.zoom;
    board_read(b);
    uint32_t compared = 0;
    for (uint32_t y = 0; y < b->height; y++) {
        for (uint32_t x = 0; x < b->width; x++) {
            const double dx = x + 0.5 - view.anchor[0], dy = y + 0.5 - view.anchor[1];
            const double world[2] = {view.target[0] + c * dx + s * dy, view.target[1] + c * dy - s * dx};
            double color[3] = {0};
            bool certain = true;
            for (size_t i = 0; i < count && certain; i++)
                certain = blend(&sprites[i], world, view.zoom, color);
            if (certain)
                assert_color(board_at(b, x, y), (uint8_t)lround(color[0]), (uint8_t)lround(color[1]),
                             (uint8_t)lround(color[2]), 255, 3);
            compared += certain;
        }
    }
    assert_true(compared > b->width * b->height / 2);
}
