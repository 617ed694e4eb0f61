// The ground as tiles. Every level of a tile keeps all the points of its border, so neighbours never crack.
#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "parts.h"

enum {
    TILES = 6, // a side
    TILE_CELLS = GROUND_CELLS / TILES,
    TILE_POINTS = TILE_CELLS + 1,
    LEVELS = 4, // with squares of 2, 4, 8 and 16 cells
};

typedef struct tile {
    const shape_vertex *points; // TILE_POINTS rows
    uint32_t *used;             // for each point, 1 more than its index in the level being built, or 0
} tile;

static uint32_t use_point(const tile *from, shape *mesh, uint32_t point) {
    if (!from->used[point])
        from->used[point] = 1 + shape_add_vertex(mesh, from->points[point]);
    return from->used[point] - 1;
}

static uint32_t add_shore_point(shape *mesh, const shape_vertex *dry, const shape_vertex *wet) {
    const float along = dry->position[1] / (dry->position[1] - wet->position[1]);
    shape_vertex shore = *dry;
    for (int axis = 0; axis < 3; axis++)
        shore.position[axis] = mix(dry->position[axis], wet->position[axis], along);
    for (int axis = 0; axis < 2; axis++)
        shore.uv[axis] = mix(dry->uv[axis], wet->uv[axis], along);
    return shape_add_vertex(mesh, shore);
}

// What lies under the lake is cut away, so that the mirrored land shows through.
static void add_dry_triangle(const tile *from, shape *mesh, const uint32_t points[3]) {
    uint32_t corners[4], count = 0;
    for (int i = 0; i < 3; i++) {
        const shape_vertex *here = &from->points[points[i]], *next = &from->points[points[(i + 1) % 3]];
        const bool dry = here->position[1] > 0;
        if (dry)
            corners[count++] = use_point(from, mesh, points[i]);
        if (dry != (next->position[1] > 0))
            corners[count++] = dry ? add_shore_point(mesh, here, next) : add_shore_point(mesh, next, here);
    }
    for (uint32_t i = 2; i < count; i++)
        shape_add_triangle(mesh, corners[0], corners[i - 1], corners[i]);
}

// A fan around the square's middle. Its sides are cut in two, or at every point on the tile's border.
static void add_square(const tile *from, shape *mesh, int left, int top, int size) {
    const int steps[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    const bool on_border[4] = {left == 0, top + size == TILE_CELLS, left + size == TILE_CELLS, top == 0};
    const uint32_t middle = (uint32_t)((top + size / 2) * TILE_POINTS + left + size / 2);
    int point = top * TILE_POINTS + left;
    for (int side = 0; side < 4; side++) {
        const int stride = on_border[side] ? 1 : size / 2;
        for (int along = 0; along < size; along += stride) {
            const int next = point + stride * (steps[side][1] * TILE_POINTS + steps[side][0]);
            add_dry_triangle(from, mesh, (uint32_t[]){middle, (uint32_t)point, (uint32_t)next});
            point = next;
        }
    }
}

// How far the points lie from the surface through every `stride`th of them, in the root mean square.
static float level_error(const tile *from, uint32_t stride) {
    double sum = 0;
    for (uint32_t row = 0; row < TILE_CELLS; row++)
        for (uint32_t column = 0; column < TILE_CELLS; column++) {
            const shape_vertex *top =
                &from->points[(row - row % stride) * TILE_POINTS + column - column % stride];
            const shape_vertex *bottom = top + stride * TILE_POINTS;
            const float across = (float)(column % stride) / (float)stride,
                        down = (float)(row % stride) / (float)stride;
            const float miss = from->points[row * TILE_POINTS + column].position[1] -
                               mix(mix(top[0].position[1], top[stride].position[1], across),
                                   mix(bottom[0].position[1], bottom[stride].position[1], across), down);
            sum += miss * miss;
        }
    return (float)sqrt(sum) / TILE_CELLS;
}

static throng_result add_tile(throng_scene *scene, const tile *from, const throng_material *material,
                              throng_error *error) {
    shape shapes[LEVELS] = {0};
    throng_mesh meshes[LEVELS];
    throng_level levels[LEVELS];
    bool failed = false;
    float worst = 0;
    for (int level = 0; level < LEVELS; level++) {
        const int size = 2 << level;
        memset(from->used, 0, sizeof *from->used * TILE_POINTS * TILE_POINTS);
        for (int top = 0; top < TILE_CELLS; top += size)
            for (int left = 0; left < TILE_CELLS; left += size)
                add_square(from, &shapes[level], left, top, size);
        failed |= shapes[level].failed;
        meshes[level] = failed ? (throng_mesh){0} : shape_mesh(&shapes[level]);
        worst = fmaxf(worst, 4 * level_error(from, 1U << level));
        levels[level] = (throng_level){&meshes[level], meshes[level].index_count > 0, .error = worst + 1e-3f};
    }
    throng_context *context = throng_scene_context(scene);
    throng_result result = failed ? failure_out_of_memory(error) : THRONG_OK;
    if (!failed && levels[0].mesh_count) {
        const throng_model model =
            throng_model_create(context, &(throng_model_desc){levels, LEVELS, material, 1});
        if (!model.id || !throng_scene_add(scene, model, NULL).id)
            result = failure_of_context(context, error);
    }
    for (int level = 0; level < LEVELS; level++)
        shape_free(&shapes[level]);
    return result;
}

static void fill_points(const ground *land, uint32_t left, uint32_t top, shape_vertex *points) {
    for (uint32_t row = top; row <= top + TILE_CELLS; row++)
        for (uint32_t column = left; column <= left + TILE_CELLS; column++, points++) {
            *points = colored_vertex(land->place[column], land->height[row][column], land->place[row],
                                     (rgb){1, 1, 1});
            ground_normal(land, column, row, points->normal);
            points->uv[0] = (float)column / GROUND_CELLS;
            points->uv[1] = (float)row / GROUND_CELLS;
        }
}

typedef struct scratch {
    throng_color pixels[GROUND_TEXELS][GROUND_TEXELS];
    shape_vertex points[TILE_POINTS * TILE_POINTS];
    uint32_t used[TILE_POINTS * TILE_POINTS];
} scratch;

throng_result terrain_add(throng_scene *scene, const ground *land, throng_error *error) {
    scratch *work = malloc(sizeof *work);
    if (!work)
        return failure_out_of_memory(error);
    for (uint32_t row = 0; row < GROUND_TEXELS; row++)
        ground_paint_row(land, row, work->pixels[row]);
    throng_context *context = throng_scene_context(scene);
    throng_material soil = throng_material_default();
    soil.roughness = 1;
    throng_map *map = &soil.maps[THRONG_MAP_BASE_COLOR];
    map->sampler.wrap_u = map->sampler.wrap_v = THRONG_WRAP_CLAMP;
    map->texture =
        throng_texture_create(context, &(throng_texture_desc){GROUND_TEXELS, GROUND_TEXELS, work->pixels,
                                                              .content = THRONG_TEXTURE_OPAQUE});
    throng_result result = map->texture.id ? THRONG_OK : failure_of_context(context, error);
    for (uint32_t i = 0; i < TILES * TILES && result == THRONG_OK; i++) {
        fill_points(land, i % TILES * TILE_CELLS, i / TILES * TILE_CELLS, work->points);
        result = add_tile(scene, &(tile){work->points, work->used}, &soil, error);
    }
    free(work);
    return result;
}
