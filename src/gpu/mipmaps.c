#include "gpu/mipmaps.h"

#include <string.h>

#include "base/compiler.h"

// The pixels of one axis that a pixel of the next level covers, and by how much.
typedef struct footprint {
    uint32_t first, count;
    float weights[3];
} footprint;

// A weighted sum of linear colours.
typedef struct color_sum {
    float rgb[3], weight;
} color_sum;

static const uint8_t *pixel_at(const trg_mip_level *level, uint32_t x, uint32_t y) {
    return level->pixels + y * level->row_bytes + (size_t)x * 4;
}

static footprint footprint_of(uint32_t index, uint32_t size) {
    if (size == 1)
        return (footprint){0, 1, {1}};
    if (size % 2 == 0)
        return (footprint){2 * index, 2, {0.5F, 0.5F}};
    const uint32_t half = size / 2;
    const float unit = 1 / (float)size;
    return (footprint){
        2 * index, 3, {(float)(half - index) * unit, (float)half * unit, (float)(index + 1) * unit}};
}

// `srgb` is NULL for values that are already linear.
static inline void add_color(color_sum *sum, const uint8_t *pixel, float weight, const trg_srgb *srgb) {
    for (int channel = 0; channel < 3; channel++)
        sum->rgb[channel] += weight * (srgb ? srgb->to_linear[pixel[channel]] : (float)pixel[channel]);
    sum->weight += weight;
}

static uint8_t nearest_byte(float value) {
    return (uint8_t)(value + 0.5F); // NOLINT(bugprone-incorrect-roundings): never negative
}

static inline void store_mean(uint8_t *pixel, const color_sum *sum, const trg_srgb *srgb) {
    const float scale = 1 / sum->weight;
    for (int channel = 0; channel < 3; channel++) {
        const float mean = sum->rgb[channel] * scale;
        pixel[channel] = srgb ? trg_srgb_encode(srgb, mean) : nearest_byte(mean);
    }
}

// Each pixel is the mean of the area that it covers. With `by_alpha`, colours count as much as they show.
static void halve(const trg_mip_level *from, const trg_mip_level *level, uint8_t *to, const trg_srgb *srgb,
                  bool by_alpha) {
    // Too little to tint what shows, yet it keeps a colour where nothing does.
    const float clear_weight = by_alpha ? 1e-6F : 1, alpha_weight = by_alpha ? 1 : 0;
    for (uint32_t y = 0; y < level->height; y++) {
        const footprint rows = footprint_of(y, from->height);
        for (uint32_t x = 0; x < level->width; x++, to += 4) {
            const footprint columns = footprint_of(x, from->width);
            color_sum sum = {0};
            float alpha = 0;
            for (uint32_t row = 0; row < rows.count; row++) {
                const uint8_t *pixel = pixel_at(from, columns.first, rows.first + row);
                for (uint32_t column = 0; column < columns.count; column++, pixel += 4) {
                    const float area = rows.weights[row] * columns.weights[column];
                    add_color(&sum, pixel, area * (clear_weight + alpha_weight * (float)pixel[3]), srgb);
                    alpha += area * (float)pixel[3];
                }
            }
            store_mean(to, &sum, srgb);
            to[3] = nearest_byte(alpha);
        }
    }
}

// Sums the visible pixels around one. With `wrap`, also those across the edge, which a repeating sampler
// mixes in.
static color_sum sum_around(const trg_mip_level *level, uint32_t x, uint32_t y, bool wrap,
                            const trg_srgb *srgb) {
    const uint32_t last_x = level->width - 1, last_y = level->height - 1;
    const uint32_t columns[] = {x > 0 ? x - 1 : wrap * last_x, x, x < last_x ? x + 1 : !wrap * last_x};
    const uint32_t rows[] = {y > 0 ? y - 1 : wrap * last_y, y, y < last_y ? y + 1 : !wrap * last_y};
    color_sum sum = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const uint8_t *pixel = pixel_at(level, columns[column], rows[row]);
            if (pixel[3] > 0)
                add_color(&sum, pixel, (float)pixel[3], srgb);
        }
    }
    return sum;
}

// Filtering mixes in clear pixels: neighbours within a level, and between levels those further off. So they
// take the colour of their visible neighbours, or else that of the coarser level, which may be NULL.
static void bleed(const trg_mip_level *level, uint8_t *pixel, const trg_mip_level *coarser,
                  const trg_srgb *srgb) {
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++, pixel += 4) {
            if (pixel[3] > 0)
                continue;
            color_sum sum = sum_around(level, x, y, false, srgb);
            if (sum.weight == 0 && (x == 0 || y == 0 || x == level->width - 1 || y == level->height - 1))
                sum = sum_around(level, x, y, true, srgb);
            if (sum.weight > 0)
                store_mean(pixel, &sum, srgb);
            else if (coarser)
                memcpy(pixel,
                       pixel_at(coarser, TRG_MIN(x / 2, coarser->width - 1),
                                TRG_MIN(y / 2, coarser->height - 1)),
                       3);
        }
    }
}

static bool has_clear_pixel(const trg_mip_level *level) {
    uint8_t least = 255;
    for (uint32_t y = 0; y < level->height && least > 0; y++)
        for (uint32_t x = 0; x < level->width; x++)
            least = TRG_MIN(least, pixel_at(level, x, y)[3]);
    return least == 0;
}

static void list_levels(trg_mipmaps *mipmaps, const throng_texture_desc *desc) {
    trg_mip_level level = {desc->pixels, desc->row_bytes ? desc->row_bytes : (size_t)desc->width * 4,
                           desc->width, desc->height};
    mipmaps->levels[0] = level;
    mipmaps->level_count = 1;
    while (!desc->no_mipmaps && mipmaps->level_count != desc->max_levels &&
           (level.width > 1 || level.height > 1)) {
        level = (trg_mip_level){.width = TRG_MAX(level.width / 2, 1), .height = TRG_MAX(level.height / 2, 1)};
        mipmaps->levels[mipmaps->level_count++] = level;
    }
}

bool trg_mipmaps_build(trg_mipmaps *mipmaps, const throng_texture_desc *desc, const trg_srgb *srgb,
                       trg_heap *heap) {
    list_levels(mipmaps, desc);
    trg_mip_level *levels = mipmaps->levels;
    const uint32_t count = mipmaps->level_count;
    const bool by_alpha = desc->content == THRONG_TEXTURE_COLOR;
    const bool bleeds = by_alpha && has_clear_pixel(&levels[0]);
    const uint32_t first_owned = bleeds ? 0 : 1;
    size_t offsets[TRG_MAX_MIP_LEVELS + 1] = {0};
    for (uint32_t i = first_owned; i < count; i++)
        offsets[i + 1] = offsets[i] + (size_t)levels[i].width * levels[i].height * 4;
    mipmaps->memory = trg_allocate(heap, offsets[count], 1);
    if (!mipmaps->memory)
        return false;

    for (uint32_t i = first_owned; i < count; i++) {
        uint8_t *pixels = mipmaps->memory + offsets[i];
        const size_t row_bytes = (size_t)levels[i].width * 4;
        if (i > 0)
            halve(&levels[i - 1], &levels[i], pixels, desc->content == THRONG_TEXTURE_DATA ? NULL : srgb,
                  by_alpha);
        else
            for (uint32_t y = 0; y < desc->height; y++)
                memcpy(pixels + y * row_bytes, pixel_at(&levels[0], 0, y), row_bytes);
        levels[i].pixels = pixels;
        levels[i].row_bytes = row_bytes;
    }
    for (uint32_t i = count; bleeds && i-- > 0;)
        bleed(&levels[i], mipmaps->memory + offsets[i], i + 1 < count ? &levels[i + 1] : NULL, srgb);
    return true;
}
