#include "draw/text/atlas.h"

#include <string.h>

enum {
    FIRST_SIDE = 128,
    LAST_SIDE = 8192,
};

static trg_heap *heap_of(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_TEXTURES);
}

static throng_result grow(throng_context *context, trg_glyph_atlas *atlas, throng_error *error) {
    const uint32_t most = TRG_MIN(throng_context_device(context).max_texture_size, LAST_SIDE);
    const bool wider = atlas->width == atlas->height;
    const uint32_t width = TRG_MAX(atlas->width << wider, FIRST_SIDE);
    const uint32_t height = TRG_MAX(atlas->height << !wider, FIRST_SIDE);
    if (width > most)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the glyphs do not fit in a texture of %u x %u pixels",
                        atlas->width, atlas->height);
    throng_color *pixels = trg_allocate_zeroed(heap_of(context), (size_t)width * height, sizeof *pixels);
    if (!pixels)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u x %u pixels of glyphs", width,
                        height);
    for (size_t y = 0; y < atlas->height; y++)
        memcpy(pixels + y * width, atlas->pixels + y * atlas->width, atlas->width * sizeof *pixels);
    trg_free(heap_of(context), atlas->pixels);
    atlas->pixels = pixels;
    atlas->width = width;
    atlas->height = height;
    atlas->grown = true;
    return THRONG_OK;
}

// `shelves` has room for one more. The first row and column of pixels stay clear.
static trg_shelf *find_shelf(trg_glyph_atlas *atlas, uint32_t width, uint32_t height) {
    uint32_t bottom = 1;
    for (uint32_t i = 0; i < atlas->shelf_count; i++) {
        trg_shelf *shelf = &atlas->shelves[i];
        if (height <= shelf->height && shelf->height <= height + height / 4 + 3 &&
            shelf->filled + width <= atlas->width)
            return shelf;
        bottom += shelf->height;
    }
    height += height / 8;
    if (width >= atlas->width || bottom + height > atlas->height)
        return NULL;
    atlas->shelves[atlas->shelf_count] = (trg_shelf){bottom, height, 1};
    return &atlas->shelves[atlas->shelf_count++];
}

throng_result trg_glyph_atlas_add(throng_context *context, trg_glyph_atlas *atlas, throng_rect *rect,
                                  throng_error *error) {
    if (!TRG_RESERVE(heap_of(context), atlas->shelves, atlas->shelf_count + 1))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a row of glyphs");
    trg_shelf *shelf;
    while (!(shelf = find_shelf(atlas, rect->width + 1, rect->height + 1)))
        TRG_TRY(grow(context, atlas, error));
    rect->x = shelf->filled;
    rect->y = shelf->y;
    shelf->filled += rect->width + 1;
    uint32_t *dirty = atlas->dirty;
    dirty[0] = dirty[2] ? TRG_MIN(dirty[0], rect->x) : rect->x;
    dirty[1] = dirty[2] ? TRG_MIN(dirty[1], rect->y) : rect->y;
    dirty[2] = TRG_MAX(dirty[2], rect->x + rect->width);
    dirty[3] = TRG_MAX(dirty[3], rect->y + rect->height);
    return THRONG_OK;
}

throng_result trg_glyph_atlas_upload(throng_context *context, trg_glyph_atlas *atlas) {
    const uint32_t *dirty = atlas->dirty;
    if (!dirty[2])
        return THRONG_OK;
    if (atlas->grown) {
        const throng_texture texture = throng_texture_create(
            context, &(throng_texture_desc){atlas->width, atlas->height, atlas->pixels,
                                            .content = THRONG_TEXTURE_DATA, .no_mipmaps = true});
        if (!texture.id)
            return throng_last_error(context)->code;
        if (atlas->texture.id)
            throng_texture_destroy(context, atlas->texture);
        atlas->texture = texture;
        atlas->grown = false;
    } else {
        const throng_rect rect = {dirty[0], dirty[1], dirty[2] - dirty[0], dirty[3] - dirty[1]};
        TRG_TRY(throng_texture_update(context, atlas->texture, rect,
                                      atlas->pixels + (size_t)rect.y * atlas->width + rect.x,
                                      atlas->width * sizeof *atlas->pixels));
    }
    memset(atlas->dirty, 0, sizeof atlas->dirty);
    return THRONG_OK;
}

void trg_glyph_atlas_seal(throng_context *context, trg_glyph_atlas *atlas) {
    trg_free(heap_of(context), atlas->pixels);
    trg_free(heap_of(context), atlas->shelves);
    *atlas = (trg_glyph_atlas){.texture = atlas->texture};
}

void trg_glyph_atlas_free(throng_context *context, trg_glyph_atlas *atlas) {
    if (atlas->texture.id)
        throng_texture_destroy(context, atlas->texture);
    atlas->texture.id = 0;
    trg_glyph_atlas_seal(context, atlas);
}
