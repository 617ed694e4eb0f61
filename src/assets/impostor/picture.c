#include "assets/impostor/picture.h"

#include "assets/levels/views.h"
#include "scene/model/impostor_card.h"

enum {
    SAMPLES_ACROSS = 2,
    SAMPLES = SAMPLES_ACROSS * SAMPLES_ACROSS
};

static uint8_t signed_byte(float value) {
    return (uint8_t)(trg_clamp(value, -1, 1) * 127.5F + 128);
}

static float map_share(const trg_surface *surface, const trg_spot *spot, throng_map_kind kind, int channel) {
    const uint8_t *texel = trg_spot_texel(surface, spot, kind);
    return texel ? (float)texel[channel] / 255 : 1;
}

static void add_finish(const trg_surface *surface, const trg_spot *spot, trg_impostor_finish *finish) {
    const throng_material *material = trg_face_material(surface, &surface->faces[spot->face]);
    const double metallic = material->metallic * map_share(surface, spot, THRONG_MAP_METALLIC_ROUGHNESS, 2);
    finish->count++;
    finish->metallic += metallic;
    finish->metallic_squared += metallic * metallic;
    finish->roughness += material->roughness * map_share(surface, spot, THRONG_MAP_METALLIC_ROUGHNESS, 1);
    finish->occlusion +=
        1 + material->occlusion_strength * (map_share(surface, spot, THRONG_MAP_OCCLUSION, 0) - 1);
}

// A mean of normals is lit differently from the normals themselves, so a pixel keeps one of its samples'.
static void resolve_pixel(const trg_views *views, const trg_surface *surface, const uint32_t *samples,
                          uint32_t count, trg_impostor_picture *picture, size_t offset) {
    trg_v3 color = {0};
    float height = 0;
    for (uint32_t i = 0; i < count; i++) {
        color = v3_add(color, trg_spot_color(surface, &views->spots[samples[i]]));
        height += views->heights[samples[i]];
    }
    color = v3_scale(color, 1 / (float)count);
    const uint32_t chosen = samples[(trg_scramble((uint32_t)offset) >> 16) * count >> 16];
    const trg_spot *spot = &views->spots[chosen];
    const trg_v3 normal = v3_scale(trg_spot_normal(surface, spot), trg_views_facing(views, surface, chosen));
    add_finish(surface, spot, &picture->finish);
    const uint8_t texels[2][4] = {
        {trg_srgb_encode(picture->srgb, color.x), trg_srgb_encode(picture->srgb, color.y),
         trg_srgb_encode(picture->srgb, color.z), (uint8_t)((255 * count + SAMPLES / 2) / SAMPLES)},
        {signed_byte(normal.x), signed_byte(normal.y), signed_byte(normal.z),
         signed_byte(height / ((float)count * picture->radius))}};
    memcpy(picture->color + offset, texels[0], 4);
    memcpy(picture->surface + offset, texels[1], 4);
}

static void resolve_view(const trg_views *views, const trg_surface *surface, uint32_t drawn, uint32_t view,
                         trg_impostor_picture *picture) {
    const uint32_t side = picture->layout->view_pixels;
    for (uint32_t y = 0; y < side; y++) {
        const size_t row_offset = trg_impostor_offset(picture->layout, view, 0, y);
        // The rasteriser's rows run upward.
        const uint32_t row = (drawn * views->side + (side - 1 - y) * SAMPLES_ACROSS) * views->side;
        for (uint32_t x = 0; x < side; x++) {
            uint32_t samples[SAMPLES] = {0}, count = 0;
            for (uint32_t i = 0; i < SAMPLES; i++) {
                samples[count] =
                    row + i / SAMPLES_ACROSS * views->side + x * SAMPLES_ACROSS + i % SAMPLES_ACROSS;
                count += trg_views_cover(views, samples[count]);
            }
            if (count)
                resolve_pixel(views, surface, samples, count, picture, row_offset + (size_t)4 * x);
        }
    }
}

static trg_v3 vector_of(const float values[3]) {
    return (trg_v3){values[0], values[1], values[2]};
}

bool trg_impostor_draw(trg_arena *scratch, const trg_surface *surface, trg_impostor_picture *picture) {
    const uint32_t across = picture->layout->views, total = across * across;
    trg_views views;
    if (!trg_views_create(scratch, picture->layout->view_pixels * SAMPLES_ACROSS, picture->radius, &views))
        return false;
    for (uint32_t first = 0; first < total; first += TRG_VIEW_COUNT) {
        const uint32_t count = TRG_MIN(total - first, TRG_VIEW_COUNT);
        for (uint32_t i = 0; i < count; i++) {
            const trg_impostor_axes axes = trg_impostor_view_axes(across, first + i);
            views.axes[i].right = vector_of(axes.right);
            views.axes[i].up = vector_of(axes.up);
            views.axes[i].back = vector_of(axes.back);
        }
        if (!trg_views_draw(scratch->heap, &views, surface))
            return false;
        for (uint32_t i = 0; i < count; i++)
            resolve_view(&views, surface, i, first + i, picture);
    }
    return true;
}
