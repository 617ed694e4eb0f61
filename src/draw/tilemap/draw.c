// Chooses how each layer is drawn, so that its cost follows the screen and not the map.
#include <math.h>
#include <string.h>

#include "draw/tilemap/map.h"

extern const throng_shader_stage trg_tiles_vert, trg_tiles_frag;

static const trg_program tiles_program = {.name = "tiles",
                                          .vertex = &trg_tiles_vert,
                                          .fragment = &trg_tiles_frag,
                                          .constant_count = 2,
                                          .storage_count = 2};

enum {
    SMALL_CELL_PIXELS = 4, // of area
    SMALL_TILE_PIXELS = 8, // across
    MAX_QUADS = 1 << 23,
    MAX_FILTER_CELLS = 8,
};

// Pixels. Texel edges that fall on pixel centres then all go the same way, which is Tiled's.
static const double TIE_BREAK = 1.0 / 64;

// One layer's draw in the making. Boxes are in the layer's own world, before its offset.
typedef struct plan {
    throng_tilemap *map;
    trg_layer *layer;
    const trg_canvas_view *view;
    double pixel; // world units across one
    double offset[2];
    trg_tile_box seen;
    trg_layer_constants constants;
    uint32_t quads; // 0 when nothing shows
} plan;

// False when nothing is left.
static bool intersect(trg_tile_box *box, trg_tile_box other) {
    for (int axis = 0; axis < 2; axis++) {
        box->min[axis] = fmax(box->min[axis], other.min[axis]);
        box->max[axis] = fmin(box->max[axis], other.max[axis]);
    }
    return box->min[0] < box->max[0] && box->min[1] < box->max[1];
}

static trg_tile_box widened(trg_tile_box box, double by) {
    return (trg_tile_box){{box.min[0] - by, box.min[1] - by}, {box.max[0] + by, box.max[1] + by}};
}

static void begin_plan(plan *p, bool parallax) {
    const trg_canvas_view *view = p->view;
    const throng_layer_look *look = &p->layer->desc.look;
    const trg_tile_grid *grid = &p->map->grid;
    const trg_chunks *chunks = &p->layer->chunks;
    // Below full size, both filters average: taking the nearest texel there is what shimmers.
    const bool nearest =
        trg_canvas_of(p->map->context)->settings.filter == THRONG_FILTER_NEAREST && view->zoom >= 1;
    p->pixel = 1.0 / view->zoom;
    trg_layer_offset(p->map, p->layer, view->target.viewport, parallax, p->offset);
    for (int axis = 0; axis < 2; axis++) {
        p->offset[axis] += nearest ? TIE_BREAK * p->pixel : 0;
        // The view's box was worked out in single precision.
        const double slack = p->pixel + 1e-6 * fmaxf(fabsf(view->min[axis]), fabsf(view->max[axis]));
        p->seen.min[axis] = view->min[axis] - p->offset[axis] - slack;
        p->seen.max[axis] = view->max[axis] - p->offset[axis] + slack;
    }
    const throng_color tint = trg_color_or_white(look->tint);
    const double cell_area = grid->pitch[0] * grid->pitch[1];
    p->constants = (trg_layer_constants){
        .mode = {0, grid->flags | (nearest ? TRG_TILES_NEAREST : 0)},
        .store = {chunks->columns, chunks->table, chunks->table_bits, p->map->art.id_count},
        .color = {(float)tint.r / 255, (float)tint.g / 255, (float)tint.b / 255,
                  (float)tint.a / 255 * (1 - look->transparency)},
        .scale = {(float)p->pixel, (float)(1 / cell_area), (float)grid->size[0], (float)grid->size[1]}};
    memcpy(p->constants.bounds, chunks->bounds, sizeof chunks->bounds);
}

static void cover(plan *p, uint32_t mode, trg_tile_box box) {
    for (int axis = 0; axis < 2; axis++) {
        p->constants.cover[axis] = (float)(box.min[axis] + p->offset[axis] - p->view->constants.origin[axis]);
        p->constants.cover[2 + axis] = (float)(box.max[axis] - box.min[axis]);
    }
    p->constants.mode[0] = mode;
    p->quads = 1;
}

static void plan_image(plan *p) {
    const throng_layer_desc *desc = &p->layer->desc;
    if (!desc->image.id)
        return;
    const trg_picture *picture = &p->map->art.pictures[p->layer->picture];
    const double size[2] = {picture->source.width, picture->source.height};
    const bool repeats[2] = {desc->repeat_x, desc->repeat_y};
    trg_tile_box box = {{repeats[0] ? -INFINITY : 0, repeats[1] ? -INFINITY : 0},
                        {repeats[0] ? INFINITY : size[0], repeats[1] ? INFINITY : size[1]}};
    if (!intersect(&box, p->seen))
        return;
    cover(p, TRG_TILES_IMAGE, box);
    for (size_t axis = 0; axis < 2; axis++) {
        p->constants.to_lookup[3 * axis] = (float)(1 / size[axis]);
        p->constants.lookup[axis] = (float)fmod(box.min[axis] / size[axis], 1);
    }
    p->constants.mode[1] |= (repeats[0] ? TRG_TILES_REPEAT_X : 0) | (repeats[1] ? TRG_TILES_REPEAT_Y : 0);
    p->constants.window[2] = picture->texels;
    p->constants.window[3] = trg_pair_of(picture->source.width, picture->source.height);
}

static void plan_objects(plan *p) {
    p->constants.mode[0] = TRG_TILES_OBJECT_QUADS;
    p->constants.window[3] = p->quads = p->layer->object_count;
    p->constants.place[0] = (float)p->offset[0];
    p->constants.place[1] = (float)p->offset[1];
}

// Has the pixels of `box` look cells up, through a filter at least `least` cells wide.
static void plan_lookup(plan *p, uint32_t mode, trg_tile_box box, const double least[2]) {
    const double *matrix = p->map->grid.to_lattice;
    const double cells[2] = {hypot(matrix[0], matrix[2]) * p->pixel, hypot(matrix[1], matrix[3]) * p->pixel};
    // As cells shrink from four pixels towards one, the filter widens to two, or they would beat against the
    // pixels.
    const double most = fmax(cells[0], cells[1]), widening = 1 + fmin(fmax((most - 0.25) / 0.5, 0), 1);
    const int level = (int)fmin(fmax(ceil(log2(most * widening / 2)), 0), TRG_CHUNK_SHIFT);
    const bool nearest = mode == TRG_TILES_PICTURES && p->constants.mode[1] & TRG_TILES_NEAREST && level == 0;
    double corner[2];
    trg_tile_grid_lattice(&p->map->grid, box.min, corner);
    cover(p, mode, box);
    p->constants.mode[2] = (uint32_t)level;
    p->constants.scale[0] *= (float)widening;
    for (int axis = 0; axis < 2; axis++) {
        const double reachable = fmin(fmax(corner[axis], -THRONG_TILEMAP_REACH), THRONG_TILEMAP_REACH);
        const double base = floor(reachable / TRG_CHUNK_SIDE) * TRG_CHUNK_SIDE;
        const double filter = fmax(ldexp(cells[axis] * widening, -level), level ? 1 : least[axis]);
        p->constants.window[axis] = (uint32_t)(int32_t)base;
        p->constants.lookup[axis] = (float)ldexp(corner[axis] - base, -level);
        p->constants.lookup[2 + axis] = nearest ? 0 : (float)fmin(filter, MAX_FILTER_CELLS);
    }
    for (int i = 0; i < 4; i++)
        p->constants.to_lookup[i] = (float)ldexp(matrix[i], -level);
}

static void plan_light(plan *p) {
    p->constants.mode[3] = trg_light_word(p->layer->desc.ambient);
    plan_lookup(p, TRG_TILES_LIGHT, p->seen, (double[]){1, 1});
}

// A quad for each cell whose tile may show. False when they are too small or too many for that.
static bool plan_quads(plan *p, const trg_tile_box *reach, trg_tile_box stored) {
    const trg_tile_grid *grid = &p->map->grid;
    // A shading may move a tile by as much as a cell.
    const trg_tile_box seen =
        widened(p->seen, trg_canvas_of(p->map->context)->shading ? fmax(grid->size[0], grid->size[1]) : 0);
    trg_tile_box feet = {{seen.min[0] - reach->max[0], seen.min[1] - reach->max[1]},
                         {seen.max[0] - reach->min[0], seen.max[1] - reach->min[1]}};
    if (!intersect(&feet, stored))
        return true;
    double first[2], count[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = floor((feet.min[axis] - grid->foot[axis]) / grid->pitch[axis]);
        count[axis] = floor((feet.max[axis] - grid->foot[axis]) / grid->pitch[axis]) + 1 - first[axis];
    }
    const double quads = count[0] * count[1],
                 screen = (double)p->view->scissor.width * p->view->scissor.height;
    const bool small_cells = grid->pitch[0] * grid->pitch[1] < SMALL_CELL_PIXELS * p->pixel * p->pixel;
    const bool small_tiles =
        fmax(reach->max[0] - reach->min[0], reach->max[1] - reach->min[1]) < SMALL_TILE_PIXELS * p->pixel;
    if (quads > MAX_QUADS || (small_cells && (small_tiles || quads > screen)))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        p->constants.window[axis] = (uint32_t)(int32_t)first[axis];
        p->constants.place[axis] =
            (float)(grid->foot[axis] + first[axis] * grid->pitch[axis] + p->offset[axis]);
        p->constants.place[2 + axis] = (float)grid->pitch[axis];
    }
    p->constants.mode[0] = TRG_TILES_CELL_QUADS;
    p->constants.window[2] = (uint32_t)count[0];
    p->constants.window[3] = p->quads = (uint32_t)quads;
    return true;
}

static void plan_cells(plan *p) {
    const trg_tile_reach *reach = trg_layer_reach(p->map, p->layer);
    if (isinf(reach->texel))
        return;
    const trg_tile_grid *grid = &p->map->grid;
    trg_tile_box box = trg_tile_grid_box(grid, p->layer->chunks.bounds);
    if ((!reach->fill_cells || trg_canvas_of(p->map->context)->shading) && plan_quads(p, &reach->box, box))
        return;
    box = widened(box, 2 * p->pixel);
    // Magnified, neighbouring tiles blend over one texel, as the texels within them do.
    const double blend = fmin(reach->texel, 1);
    if (intersect(&box, p->seen))
        plan_lookup(p, reach->fill_cells ? TRG_TILES_PICTURES : TRG_TILES_MEANS, box,
                    (double[]){blend / grid->size[0], blend / grid->size[1]});
}

// Uploads what changed, and gives the draw its constants and storage.
static throng_result bind_layer(const plan *p, trg_bindings *bindings) {
    throng_context *context = p->map->context;
    trg_layer *layer = p->layer;
    const trg_span art = trg_buffer_span(p->map->art.mirror.buffer);
    *bindings = (trg_bindings){.storage = {art, art}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &p->constants, sizeof p->constants,
                          &bindings->constants[1]));
    if (layer->desc.kind == THRONG_LAYER_OBJECTS) {
        TRG_TRY(trg_mirror_flush(context, &layer->object_mirror, layer->objects, sizeof *layer->objects));
        bindings->storage[0] = trg_buffer_span(layer->object_mirror.buffer);
    } else if (layer->desc.kind != THRONG_LAYER_IMAGE) {
        TRG_TRY(trg_chunks_flush(context, &layer->chunks));
        bindings->storage[0] = trg_buffer_span(layer->chunks.mirror.buffer);
    }
    if (p->constants.mode[2] == 0)
        return THRONG_OK;
    const uint64_t version = layer->desc.kind == THRONG_LAYER_LIGHT ? 1 : p->map->art.color_version;
    TRG_TRY(trg_chunks_survey(context, &layer->chunks, bindings->constants[1], art, version));
    bindings->storage[1] = trg_buffer_span(layer->chunks.overview);
    return THRONG_OK;
}

static throng_result draw_layer(plan *p, bool parallax) {
    static void (*const planners[])(plan *) = {[THRONG_LAYER_CELLS] = plan_cells,
                                               [THRONG_LAYER_IMAGE] = plan_image,
                                               [THRONG_LAYER_OBJECTS] = plan_objects,
                                               [THRONG_LAYER_LIGHT] = plan_light};
    static const throng_blend multiply = THRONG_BLEND_MULTIPLY;
    const throng_layer_desc *desc = &p->layer->desc;
    if (desc->look.hidden || desc->look.transparency == 1)
        return THRONG_OK;
    begin_plan(p, parallax);
    planners[desc->kind](p);
    if (p->quads == 0)
        return THRONG_OK;
    throng_context *context = p->map->context;
    trg_draw draw = {.program = &tiles_program};
    TRG_TRY(bind_layer(p, &draw.bindings));
    TRG_TRY(trg_canvas_quads(context, p->quads, &draw));
    TRG_TRY(trg_canvas_draw(context, p->view, TRG_FAMILY_TILEMAP, &draw,
                            desc->kind == THRONG_LAYER_LIGHT ? &multiply : NULL));
    trg_recording_stats(context)->triangles += 2 * (uint64_t)p->quads;
    return THRONG_OK;
}

throng_result throng_tilemap_draw(throng_tilemap *map, const throng_tilemap_draw_options *options) {
    if (!map)
        return THRONG_ERROR_ARGUMENT;
    throng_context *context = map->context;
    const throng_tilemap_draw_options chosen = options ? *options : (throng_tilemap_draw_options){0};
    if ((uint64_t)chosen.first_layer + chosen.layer_count > map->layer_count)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a map of %u layers has no %u from layer %u on",
                          map->layer_count, chosen.layer_count, chosen.first_layer);
    if (!isfinite(chosen.time))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the time of a map's draw is not finite");
    if (trg_canvas_of(context)->settings.space)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "tile maps need a 2D camera, and the canvas is in space");
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    TRG_TRY(trg_art_flush(&map->art, chosen.time));
    const uint32_t end = chosen.layer_count ? chosen.first_layer + chosen.layer_count : map->layer_count;
    for (uint32_t i = chosen.first_layer; i < end; i++)
        TRG_TRY(
            draw_layer(&(plan){.map = map, .layer = &map->layers[i], .view = &view}, !chosen.no_parallax));
    return THRONG_OK;
}
