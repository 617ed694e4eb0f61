// Textures: their upload and their references.
#include <string.h>

#include "gpu/mipmaps.h"
#include "gpu/state.h"

enum {
    STRIP_BYTES = 1 << 20
};

static throng_result upload_strip(throng_context *context, const trg_resource *texture,
                                  const trg_mipmaps *mipmaps, uint32_t index, throng_rect strip,
                                  const throng_rect *update) {
    const trg_mip_level *level = &mipmaps->levels[index];
    const size_t packed = (size_t)level->width * 4;
    TRG_TRY(trg_list_reserve(context));
    trg_span from;
    void *memory = NULL;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_VERTEX, packed * strip.height, &from, &memory));
    for (uint32_t y = 0; y < strip.height; y++)
        memcpy((char *)memory + y * packed, level->pixels + (strip.y + y) * level->row_bytes, packed);
    trg_end_pass(context);
    trg_write_texture_command *write =
        TRG_LIST_ADD(context, TRG_COMMAND_WRITE_TEXTURE, trg_write_texture_command);
    write->texture = texture->image;
    write->from = trg_for_driver(from);
    write->level = index;
    write->strip = strip;
    write->first = index == 0 && strip.y == 0;
    write->last = index == mipmaps->level_count - 1 && strip.y + strip.height == level->height;
    if (update) {
        // Each strip leaves the texture fit to be sampled, in case the next fails.
        write->first = write->last = write->again = true;
        write->strip.x += update->x;
        write->strip.y += update->y;
    }
    return THRONG_OK;
}

// In strips, so that a large texture needs no large block. One of a single strip never flushes. `update` is
// NULL for a new texture.
static throng_result upload(throng_context *context, const trg_resource *texture, const trg_mipmaps *mipmaps,
                            const throng_rect *update) {
    const size_t strip_bytes = TRG_MIN(context->ring.block.size, STRIP_BYTES);
    for (uint32_t index = 0; index < mipmaps->level_count; index++) {
        const trg_mip_level *level = &mipmaps->levels[index];
        const uint32_t rows = (uint32_t)TRG_MAX(strip_bytes / 4 / level->width, 1);
        for (uint32_t y = 0; y < level->height; y += rows) {
            if (y > 0 && !update)
                TRG_TRY(trg_bound_memory(context));
            TRG_TRY(upload_strip(context, texture, mipmaps, index,
                                 (throng_rect){0, y, level->width, TRG_MIN(rows, level->height - y)},
                                 update));
        }
    }
    return THRONG_OK;
}

static throng_result make_from_levels(throng_context *context, const trg_mipmaps *mipmaps,
                                      throng_texture_content content, trg_texture **texture) {
    const trg_mip_level *full = &mipmaps->levels[0];
    const trg_image_desc image = {full->width, full->height, mipmaps->level_count, .samples = 1,
                                  .srgb = content != THRONG_TEXTURE_DATA};
    const uint32_t census_count =
        content == THRONG_TEXTURE_COLOR && mipmaps->level_count > 1 ? mipmaps->level_count : 0;
    trg_resource *made = NULL;
    TRG_TRY(trg_image_make(context, &image, sizeof(trg_texture) + census_count * sizeof(trg_alpha_census),
                           &made));
    const throng_result result = upload(context, made, mipmaps, NULL);
    if (result != THRONG_OK) {
        trg_resource_release(context, made);
        return result;
    }
    *texture = (trg_texture *)made;
    (*texture)->references = 1;
    (*texture)->content = content;
    (*texture)->level_count = mipmaps->level_count;
    (*texture)->census_count = census_count;
    if (census_count > 0)
        trg_alpha_census_take(mipmaps, (*texture)->censuses);
    return THRONG_OK;
}

static throng_result build_levels(throng_context *context, const throng_texture_desc *desc,
                                  trg_mipmaps *mipmaps) {
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_TEXTURES);
    if (!trg_mipmaps_build(mipmaps, desc, &context->srgb, heap))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY,
                          "out of memory for the levels of a %ux%u texture", desc->width, desc->height);
    return THRONG_OK;
}

static throng_result make(throng_context *context, const throng_texture_desc *desc, trg_texture **texture) {
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_TEXTURES);
    trg_mipmaps mipmaps;
    TRG_TRY(build_levels(context, desc, &mipmaps));
    const throng_result result = make_from_levels(context, &mipmaps, desc->content, texture);
    trg_free(heap, mipmaps.memory);
    return result;
}

static throng_result check_desc(throng_context *context, const throng_texture_desc *desc) {
    if (!desc || !desc->pixels)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a texture needs pixels");
    TRG_TRY(trg_check_image_size(context, "texture", desc->width, desc->height));
    const size_t packed = (size_t)desc->width * 4;
    if (desc->row_bytes != 0 && (desc->row_bytes < packed || desc->row_bytes > PTRDIFF_MAX / desc->height))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "row_bytes is %zu, but a row of %u pixels takes %zu", desc->row_bytes, desc->width,
                          packed);
    if ((uint32_t)desc->content > THRONG_TEXTURE_DATA)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "there is no texture content %d",
                          (int)desc->content);
    return THRONG_OK;
}

throng_texture throng_texture_create(throng_context *context, const throng_texture_desc *desc) {
    trg_texture *texture = NULL;
    if (!context || check_desc(context, desc) != THRONG_OK || trg_bound_memory(context) != THRONG_OK ||
        make(context, desc, &texture) != THRONG_OK)
        return (throng_texture){0};
    return (throng_texture){trg_resource_publish(context, &context->textures, &texture->resource)};
}

static throng_result refuse_depth_map(throng_context *context, const trg_texture *texture, const char *done) {
    if (texture && texture->source == TRG_TEXTURE_DEPTH)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the texture is a shadow map, which a host can sample; it cannot be %s", done);
    return THRONG_OK;
}

static throng_result check_update(throng_context *context, const trg_texture *texture, throng_rect rect) {
    TRG_TRY(refuse_depth_map(context, texture, "updated"));
    if (texture->source != TRG_TEXTURE_MADE)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a captured texture, or a host's, cannot be updated");
    const uint32_t width = texture->resource.image->width, height = texture->resource.image->height;
    if ((uint64_t)rect.x + rect.width > width || (uint64_t)rect.y + rect.height > height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "%ux%u pixels at %u, %u do not fit a texture of %ux%u", rect.width, rect.height,
                          rect.x, rect.y, width, height);
    if (texture->level_count > 1 && (rect.width != width || rect.height != height))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "only a texture made with no_mipmaps can be updated in part");
    return THRONG_OK;
}

throng_result throng_texture_update(throng_context *context, throng_texture texture, throng_rect rect,
                                    const void *pixels, size_t row_bytes) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    trg_texture *found = trg_handles_get(&context->textures, texture.id);
    if (!found)
        return TRG_REPORT_STALE(context, "texture");
    TRG_TRY(check_update(context, found, rect));
    if (rect.width == 0 || rect.height == 0)
        return THRONG_OK;
    const throng_texture_desc desc = {.width = rect.width,
                                      .height = rect.height,
                                      .pixels = pixels,
                                      .row_bytes = row_bytes,
                                      .content = found->content,
                                      .max_levels = found->level_count};
    TRG_TRY(check_desc(context, &desc));
    trg_mipmaps mipmaps;
    TRG_TRY(build_levels(context, &desc, &mipmaps));
    const throng_result result = upload(context, &found->resource, &mipmaps, &rect);
    if (found->census_count > 0)
        trg_alpha_census_take(&mipmaps, found->censuses);
    trg_texture_note_change(context, found, rect);
    trg_free(trg_context_heap(context, THRONG_MEMORY_TEXTURES), mipmaps.memory);
    return result;
}

void trg_texture_note_change(throng_context *context, trg_texture *texture, throng_rect rect) {
    texture->changes[texture->version++ % TRG_TEXTURE_CHANGES] = rect;
    context->textures_version++;
}

bool trg_texture_changed(const trg_texture *texture, uint64_t version, throng_rect rect) {
    if (texture->version - version > TRG_TEXTURE_CHANGES)
        return true;
    for (; version < texture->version; version++) {
        const throng_rect change = texture->changes[version % TRG_TEXTURE_CHANGES];
        if (change.x < rect.x + rect.width && rect.x < change.x + change.width &&
            change.y < rect.y + rect.height && rect.y < change.y + change.height)
            return true;
    }
    return false;
}

uint64_t trg_textures_version(const throng_context *context) {
    return context->textures_version;
}

uint64_t trg_texture_version(const trg_texture *texture) {
    return texture->version;
}

throng_result throng_texture_destroy(throng_context *context, throng_texture texture) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    TRG_TRY(refuse_depth_map(context, trg_handles_get(&context->textures, texture.id), "destroyed"));
    TRG_TRY(trg_record_deferred(context));
    trg_texture *found = trg_handles_remove(&context->textures, texture.id);
    if (!found)
        return TRG_REPORT_STALE(context, "texture");
    trg_texture_release(context, found);
    return THRONG_OK;
}

throng_result trg_texture_acquire(throng_context *context, throng_texture handle, trg_texture **texture) {
    static const throng_color white = {255, 255, 255, 255};
    if (!handle.id && !context->white)
        TRG_TRY(make(context, &(throng_texture_desc){.width = 1, .height = 1, .pixels = &white},
                     &context->white));
    trg_texture *found = handle.id ? trg_handles_get(&context->textures, handle.id) : context->white;
    if (!found)
        return TRG_REPORT_STALE(context, "texture");
    TRG_TRY(refuse_depth_map(context, found, "drawn with"));
    found->references++;
    *texture = found;
    return THRONG_OK;
}

trg_texture *trg_texture_retain(trg_texture *texture) {
    if (texture)
        texture->references++;
    return texture;
}

trg_texture_source trg_texture_source_of(const trg_texture *texture) {
    return texture->source;
}

void trg_texture_size(const trg_texture *texture, uint32_t *width, uint32_t *height) {
    *width = texture->resource.image->width;
    *height = texture->resource.image->height;
}

const trg_alpha_census *trg_texture_alpha_census(const trg_texture *texture, uint32_t *level_count) {
    *level_count = texture->census_count;
    return texture->census_count > 0 ? texture->censuses : NULL;
}

void trg_texture_release(throng_context *context, trg_texture *texture) {
    if (texture && --texture->references == 0)
        trg_resource_release(context, &texture->resource);
}
