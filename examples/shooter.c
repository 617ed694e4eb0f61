// A shooter in a walled arena: shooter [-o OUT.png FRAMES]
//
// The arrows or W A S D move, the cursor aims, and the left button or Space fires. Shots break crates. R
// starts again. With -o it needs no display: it plays by itself for that many frames, and saves the last.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>

enum {
    CELL = 16, // world units, and pixels of the sheet
    COLUMNS = 64,
    ROWS = 48,
    MAX_BODIES = 2000,
    RADIUS = 6, // of the hero and the monsters
};

// The sheet's pictures from left to right, numbered as tiles are.
enum {
    FLOOR = 1,
    WALL,
    CRATE,
    HERO,
    MONSTER,
    PICTURES = MONSTER,
};

typedef struct body {
    float x, y, angle;
} body;

typedef struct game {
    throng_context *gpu;
    throng_texture sheet;
    throng_tilemap *map;
    throng_emitter sparks;
    body hero, monsters[MAX_BODIES], shots[MAX_BODIES];
    size_t monster_count, shot_count;
    int score, health;
    float reload, next_monster; // seconds to go
    uint32_t seed;
} game;

static int random_below(game *g, int limit) {
    g->seed = g->seed * 1664525 + 1013904223;
    return (int)(g->seed >> 8) % limit;
}

static throng_color paint(int picture, int x, int y) {
    const float dx = (float)x - 7.5F;
    const float dy = fabsf((float)y - 7.5F);
    const bool edge = x == 0 || y == 0 || x == CELL - 1 || y == CELL - 1;
    const bool disc = hypotf(dx, dy) < RADIUS;
    switch (picture) {
    case FLOOR:
        return x == 0 || y == 0 ? (throng_color){30, 36, 46, 255} : (throng_color){38, 45, 58, 255};
    case WALL:
        return y % 4 == 0 || (x + y / 4 * 4) % 8 == 0 ? (throng_color){70, 78, 96, 255}
                                                      : (throng_color){120, 130, 150, 255};
    case CRATE:
        return edge || fabsf(dx) == dy ? (throng_color){110, 70, 30, 255} : (throng_color){170, 120, 60, 255};
    case HERO: // faces right, as an angle of 0 does
        return dx > 0 && dy < 1 ? (throng_color){255, 255, 255, 255}
                                : (throng_color){60, 170, 255, disc ? 255 : 0};
    default:
        return hypotf(dx - 2.5F, dy - 2) < 1.5F ? (throng_color){255, 255, 255, 255}
                                                : (throng_color){220, 50, 70, disc ? 255 : 0};
    }
}

static throng_rect source_of(uint32_t picture) {
    return (throng_rect){(picture - 1) * CELL, 0, CELL, CELL};
}

static bool load(game *g) {
    throng_color pixels[CELL][PICTURES * CELL];
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < PICTURES * CELL; x++)
            pixels[y][x] = paint(1 + x / CELL, x % CELL, y);
    g->sheet = throng_texture_create(
        g->gpu, &(throng_texture_desc){.width = PICTURES * CELL, .height = CELL, .pixels = pixels});
    g->sparks = throng_emitter_create(
        g->gpu, &(throng_emitter_desc){.lifetime = {0.2F, 0.8F},
                                       .speed = {10, 140},
                                       .drag = 4,
                                       .size = {1.5F, 4},
                                       .colors = {{0, {255, 255, 255, 255}}, {1, {255, 120, 40, 0}}},
                                       .color_count = 2});
    g->map = throng_tilemap_create(
        g->gpu,
        &(throng_tilemap_desc){.width = COLUMNS, .height = ROWS, .cell_width = CELL, .cell_height = CELL});
    return g->map &&
           throng_tilemap_set_tileset(g->map, FLOOR, &(throng_tileset){.texture = g->sheet}) == THRONG_OK &&
           throng_tilemap_add_layer(g->map, NULL, NULL) == THRONG_OK;
}

static void start(game *g) {
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            const bool border = x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1;
            const bool pillar = x % 10 >= 7 && x % 10 <= 8 && y % 8 == 4;
            const bool clearing = abs(x - COLUMNS / 2) < 3 && abs(y - ROWS / 2) < 3;
            const bool crate = !clearing && random_below(g, 16) == 0;
            throng_tilemap_set(g->map, 0, x, y, border || pillar ? WALL : crate ? CRATE : FLOOR);
        }
    g->hero = (body){COLUMNS * CELL / 2.0F, ROWS * CELL / 2.0F, 0};
    g->monster_count = g->shot_count = 0;
    g->score = 0;
    g->health = 10;
    g->next_monster = -10; // a first wave
}

// The map is the only record of the arena.
static uint32_t tile_at(const game *g, float x, float y, int32_t cell[2]) {
    throng_tilemap_world_to_cell(g->map, (float[2]){x, y}, cell);
    return throng_tilemap_get(g->map, 0, cell[0], cell[1]);
}

static bool fits(const game *g, float x, float y) {
    int32_t cell[2];
    for (int corner = 0; corner < 4; corner++)
        if (tile_at(g, x + (corner & 1 ? RADIUS : -RADIUS), y + (corner & 2 ? RADIUS : -RADIUS), cell) !=
            FLOOR)
            return false;
    return true;
}

// One axis at a time, to slide along walls.
static void walk(const game *g, body *b, float angle, float distance) {
    const float dx = cosf(angle) * distance;
    const float dy = sinf(angle) * distance;
    if (fits(g, b->x + dx, b->y))
        b->x += dx;
    if (fits(g, b->x, b->y + dy))
        b->y += dy;
}

static float gap(const body *a, const body *b) {
    return hypotf(a->x - b->x, a->y - b->y);
}

static void explode(game *g, const body *at, uint32_t count, throng_color tint) {
    throng_emitter_burst(g->gpu, g->sparks,
                         &(throng_burst){.count = count, .offset = {at->x, at->y}, .tint = tint});
}

static void move_monsters(game *g, float seconds) {
    for (g->next_monster -= seconds; g->next_monster < 0; g->next_monster += 0.1F) {
        const body born = {(float)random_below(g, COLUMNS * CELL), (float)random_below(g, ROWS * CELL), 0};
        if (g->monster_count < MAX_BODIES && gap(&born, &g->hero) > 130 && fits(g, born.x, born.y))
            g->monsters[g->monster_count++] = born;
    }
    for (size_t i = g->monster_count; i-- > 0;) {
        body *monster = &g->monsters[i];
        monster->angle = atan2f(g->hero.y - monster->y, g->hero.x - monster->x);
        walk(g, monster, monster->angle, 30 * seconds);
        if (g->health > 0 && gap(monster, &g->hero) < 2 * RADIUS) {
            g->health--;
            explode(g, &g->hero, 200, (throng_color){90, 190, 255, 255});
            *monster = g->monsters[--g->monster_count];
        }
    }
}

// Returns whether the shot is spent.
static bool strike(game *g, const body *shot) {
    for (size_t i = 0; i < g->monster_count; i++)
        if (gap(shot, &g->monsters[i]) < RADIUS + 2) {
            explode(g, &g->monsters[i], 200, (throng_color){255, 110, 110, 255});
            g->monsters[i] = g->monsters[--g->monster_count];
            g->score++;
            return true;
        }
    int32_t cell[2];
    const uint32_t tile = tile_at(g, shot->x, shot->y, cell);
    if (tile == CRATE)
        throng_tilemap_set(g->map, 0, cell[0], cell[1], FLOOR);
    if (tile != FLOOR)
        explode(g, shot, tile == CRATE ? 120 : 10, (throng_color){255, 220, 130, 255});
    return tile != FLOOR;
}

static void move_shots(game *g, float seconds) {
    for (size_t i = g->shot_count; i-- > 0;) {
        body *shot = &g->shots[i];
        shot->x += cosf(shot->angle) * 300 * seconds;
        shot->y += sinf(shot->angle) * 300 * seconds;
        if (strike(g, shot))
            *shot = g->shots[--g->shot_count];
    }
}

static void move_hero(game *g, const throng_input *input, const throng_camera_2d *camera, float seconds) {
    float aim[2];
    throng_camera_2d_to_world(camera, input->cursor, aim);
    g->hero.angle = atan2f(aim[1] - g->hero.y, aim[0] - g->hero.x);
    if (input->arrows[0] != 0 || input->arrows[1] != 0)
        walk(g, &g->hero, atan2f(input->arrows[1], input->arrows[0]), 90 * seconds);
    g->reload -= seconds;
    if ((input->left || input->held[' ']) && g->reload <= 0 && g->shot_count < MAX_BODIES) {
        g->shots[g->shot_count++] = g->hero;
        g->reload = 0.06F;
    }
}

static void fire_at_nearest(const game *g, const throng_camera_2d *camera, throng_input *input) {
    const body *nearest = g->monsters;
    for (size_t i = 1; i < g->monster_count; i++)
        if (gap(&g->monsters[i], &g->hero) < gap(nearest, &g->hero))
            nearest = &g->monsters[i];
    input->left = true;
    throng_camera_2d_to_screen(camera, (float[2]){nearest->x, nearest->y}, input->cursor);
}

static throng_camera_2d follow(const body *hero, throng_rect size) {
    return (throng_camera_2d){.target = {hero->x, hero->y},
                              .anchor = {(float)size.width / 2, (float)size.height / 2},
                              .zoom = ceilf((float)size.height / 300)};
}

static void draw_bodies(const game *g, throng_texture texture, const body *bodies, size_t count,
                        throng_sprite look) {
    throng_sprites_draw(g->gpu, texture,
                        &(throng_sprites){.count = count,
                                          .common = look,
                                          .positions = {&bodies->x, sizeof *bodies},
                                          .rotations = {&bodies->angle, sizeof *bodies}});
}

static void draw(const game *g, throng_rect size) {
    const throng_camera_2d camera = follow(&g->hero, size);
    throng_canvas_set(g->gpu, &(throng_canvas){.camera = camera, .filter = THRONG_FILTER_NEAREST});
    throng_tilemap_draw(g->map, NULL);
    draw_bodies(g, g->sheet, g->monsters, g->monster_count, (throng_sprite){.source = source_of(MONSTER)});
    draw_bodies(g, g->sheet, &g->hero, g->health > 0, (throng_sprite){.source = source_of(HERO)});

    throng_canvas_set(g->gpu, &(throng_canvas){.camera = camera, .blend = THRONG_BLEND_ADD});
    draw_bodies(g, (throng_texture){0}, g->shots, g->shot_count,
                (throng_sprite){.size = {6, 2}, .tint = {255, 230, 90, 255}});
    throng_emitter_draw(g->gpu, g->sparks);

    throng_canvas_set(g->gpu, NULL);
    throng_text_debug(g->gpu, 8, 8, "score %d  health %d", g->score, g->health);
    if (g->health == 0)
        throng_text_draw(g->gpu, &(throng_text){.string = "Overrun!\nR starts again",
                                                .position = {camera.anchor[0], camera.anchor[1]},
                                                .pivot = {0.5F, 0.5F},
                                                .size = 40,
                                                .align = THRONG_ALIGN_CENTER});
}

static void play(game *g, const throng_window *window, bool by_itself) {
    const throng_camera_2d camera = follow(&g->hero, throng_window_size(window));
    throng_input input = throng_window_input(window);
    if (by_itself)
        fire_at_nearest(g, &camera, &input);
    if (input.pressed['R'])
        start(g);
    // Short steps, so that no shot jumps over a wall when frames are slow.
    const int steps = (int)ceilf(input.seconds * 50);
    for (int step = 0; step < steps; step++) {
        const float seconds = input.seconds / (float)steps;
        if (g->health > 0)
            move_hero(g, &input, &camera, seconds);
        move_monsters(g, seconds);
        move_shots(g, seconds);
        throng_emitter_advance(g->gpu, g->sparks, seconds, NULL);
    }
}

// A failed call changes nothing, so the game checks few of them, and main looks at the last error.
static void run(throng_window *window, const char *out, long frames) {
    game g = {.gpu = throng_window_context(window)};
    if (!load(&g))
        return;
    start(&g);
    while (throng_window_next_frame(window)) {
        play(&g, window, out != NULL);
        if (out && --frames > 0)
            continue;
        draw(&g, throng_window_size(window));
        if (out) {
            throng_target_save(g.gpu, throng_window_target(window), out);
            return;
        }
    }
}

int main(int argc, char **argv) {
    const char *out = argc == 4 && strcmp(argv[1], "-o") == 0 ? argv[2] : NULL;
    if (argc > 1 && !out) {
        fputs("usage: shooter [-o OUT.png FRAMES]\n", stderr);
        return 2;
    }
    const throng_window_desc desc = {
        .title = "Shooter", .width = 960, .height = 540, .headless = out != NULL};
    throng_error error;
    throng_window *window = throng_window_open(&desc, &error);
    if (window) {
        run(window, out, out ? strtol(argv[3], NULL, 10) : 0);
        error = *throng_last_error(throng_window_context(window));
        throng_window_close(window);
    }
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
