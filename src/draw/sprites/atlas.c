// Packs images into one texture. Each gets a cell of whole blocks, a block being one pixel of the smallest
// level, so that no level mixes two cells.
#include <string.h>
#include <throng/atlas.h>

#include "gpu/gpu.h"

#define STBRP_STATIC
#define STBRP_ASSERT(condition) ((void)0)
// Static analysis is for our code, so it sees stb's declarations alone.
#ifndef __clang_analyzer__
#define STB_RECT_PACK_IMPLEMENTATION
#endif
#include <stb_rect_pack.h>

enum {
    DEFAULT_PADDING = 4,
    MOST_PADDING = 64,
};

typedef struct packing {
    const throng_atlas_desc *desc;
    uint32_t padding, block;
    uint32_t most_blocks;   // along a side
    uint32_t width, height; // in blocks
    stbrp_rect *cells;
    stbrp_node *nodes;
} packing;

static throng_result refuse_size(throng_context *context, const packing *p) {
    return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                      "%zu images with a padding of %u do not fit in a texture of %u pixels a side",
                      p->desc->count, p->padding, p->most_blocks * p->block);
}

static throng_result size_cells(throng_context *context, packing *p, uint64_t *area) {
    for (size_t i = 0; i < p->desc->count; i++) {
        const throng_image *image = &p->desc->images[i];
        if (!image->pixels || image->width == 0 || image->height == 0)
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "image %zu has no pixels", i);
        const size_t width = trg_divide_up(image->width, p->block) + 1,
                     height = trg_divide_up(image->height, p->block) + 1;
        *area += (uint64_t)width * height;
        if (TRG_MAX(width, height) > p->most_blocks || *area > (uint64_t)p->most_blocks * p->most_blocks)
            return refuse_size(context, p);
        p->cells[i] = (stbrp_rect){.w = (stbrp_coord)width, .h = (stbrp_coord)height};
        p->width = TRG_MAX(p->width, (uint32_t)width);
    }
    return THRONG_OK;
}

// From a square of the cells' area, and wider until they fit.
static throng_result place_cells(throng_context *context, packing *p, uint64_t area) {
    while ((uint64_t)p->width * p->width < area)
        p->width++;
    for (;; p->width = TRG_MIN(p->width + p->width / 4 + 1, p->most_blocks)) {
        stbrp_context packer;
        stbrp_init_target(&packer, (int)p->width, (int)p->most_blocks, p->nodes, (int)p->width);
        stbrp_setup_heuristic(&packer, STBRP_HEURISTIC_Skyline_BL_sortHeight);
        if (stbrp_pack_rects(&packer, p->cells, (int)p->desc->count))
            break;
        if (p->width == p->most_blocks)
            return refuse_size(context, p);
    }
    for (size_t i = 0; i < p->desc->count; i++)
        p->height = TRG_MAX(p->height, (uint32_t)(p->cells[i].y + p->cells[i].h));
    return THRONG_OK;
}

static throng_rect source_of(const packing *p, size_t index) {
    return (throng_rect){(uint32_t)p->cells[index].x * p->block + p->padding,
                         (uint32_t)p->cells[index].y * p->block + p->padding, p->desc->images[index].width,
                         p->desc->images[index].height};
}

// The image, and its edges repeated to those of the cell.
static void fill_cell(const packing *p, size_t index, throng_color *pixels) {
    const throng_rect source = source_of(p, index);
    const uint32_t width = (uint32_t)p->cells[index].w * p->block,
                   height = (uint32_t)p->cells[index].h * p->block;
    for (uint32_t y = 0; y < height; y++) {
        const size_t from = TRG_MIN(y - TRG_MIN(y, p->padding), source.height - 1);
        throng_color *row =
            pixels + (size_t)(source.y - p->padding + y) * p->width * p->block + source.x - p->padding;
        memcpy(row + p->padding, p->desc->images[index].pixels + from * source.width * sizeof *row,
               source.width * sizeof *row);
        for (uint32_t x = 0; x < p->padding; x++)
            row[x] = row[p->padding];
        for (uint32_t x = p->padding + source.width; x < width; x++)
            row[x] = row[x - 1];
    }
}

static throng_texture make_texture(throng_context *context, trg_heap *heap, const packing *p) {
    const uint32_t width = p->width * p->block, height = p->height * p->block;
    throng_color *pixels = trg_allocate_zeroed(heap, (size_t)width * height, sizeof *pixels);
    if (!pixels) {
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for an atlas of %ux%u", width, height);
        return (throng_texture){0};
    }
    for (size_t i = 0; i < p->desc->count; i++)
        fill_cell(p, i, pixels);
    const throng_texture texture = throng_texture_create(
        context, &(throng_texture_desc){width, height, pixels, .max_levels = trg_lowest_bit(p->block) + 1});
    trg_free(heap, pixels);
    return texture;
}

static throng_result plan(throng_context *context, trg_heap *heap, packing *p, const throng_rect *sources) {
    const throng_atlas_desc *desc = p->desc;
    if (!desc || !desc->images || desc->count == 0 || !sources)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "an atlas needs images, and room for their sources");
    p->padding = desc->padding ? desc->padding : DEFAULT_PADDING;
    if (p->padding > MOST_PADDING || trg_count_bits(p->padding) != 1)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the padding is %u, not a power of two up to %d",
                          p->padding, MOST_PADDING);
    p->block = 2 * p->padding;
    p->most_blocks = throng_context_device(context).max_texture_size / p->block;
    if (desc->count > (uint64_t)p->most_blocks * p->most_blocks)
        return refuse_size(context, p);
    p->cells = trg_allocate(heap, desc->count, sizeof *p->cells);
    p->nodes = trg_allocate(heap, p->most_blocks, sizeof *p->nodes);
    if (!p->cells || !p->nodes)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to pack %zu images", desc->count);
    uint64_t area = 0;
    TRG_TRY(size_cells(context, p, &area));
    return place_cells(context, p, area);
}

throng_texture throng_atlas_create(throng_context *context, const throng_atlas_desc *desc,
                                   throng_rect *sources) {
    throng_texture texture = {0};
    if (!context)
        return texture;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_TEXTURES);
    packing p = {desc};
    if (plan(context, heap, &p, sources) == THRONG_OK)
        texture = make_texture(context, heap, &p);
    for (size_t i = 0; texture.id && i < desc->count; i++)
        sources[i] = source_of(&p, i);
    trg_free(heap, p.cells);
    trg_free(heap, p.nodes);
    return texture;
}
