#include "scene/model/impostor.h"

#include <math.h>
#include <string.h>

#include "gpu/upload.h"
#include "scene/model/impostor_card.h"
#include "scene/model/model.h"
#include "scene/shade/impostor_shared.h"
#include "view/vectors.h"

static uint32_t mip_count(uint32_t view_pixels) {
    uint32_t count = 1;
    while (view_pixels >> count)
        count++;
    return count;
}

static size_t corner_bytes(uint32_t views) {
    return (size_t)views * views * 4 * sizeof(trg_impostor_corner);
}

static size_t budget_bytes(uint32_t views, uint32_t view_pixels) {
    size_t pixels = (size_t)view_pixels * view_pixels;
    for (size_t side = view_pixels; side > 0; side /= 2)
        pixels += side * side;
    return (4 * pixels + (size_t)view_pixels * view_pixels) * views * views + corner_bytes(views);
}

bool trg_impostor_fits(throng_context *context, uint32_t views, uint32_t view_pixels) {
    return budget_bytes(views, view_pixels) <= *trg_context_impostor_room(context);
}

// In 1/64 of the radius, about 128. Both the surface and the card lie within the sphere.
static void measure_relief(const throng_impostor *from, uint32_t view, const trg_impostor_card *card,
                           uint8_t *relief) {
    for (uint32_t y = 0; y < from->view_pixels; y++) {
        for (uint32_t x = 0; x < from->view_pixels; x++) {
            const size_t at = trg_impostor_offset(from, view, x, y);
            const float height = trg_impostor_signed(from->surface[at + 3]) -
                                 trg_impostor_card_depth(card, (float)x + 0.5F, (float)y + 0.5F);
            relief[at / 4] = (uint8_t)TRG_MIN(TRG_MAX(height * 64 + 128.5F, 0), 255);
        }
    }
}

// Returns the largest reach of the cards.
static float place_cards(const throng_impostor *from, trg_impostor_corner *corner, uint8_t *relief) {
    float reach = 0;
    for (uint32_t view = 0; view < from->views * from->views; view++) {
        const trg_impostor_card card = trg_impostor_fit_card(from, view);
        reach = TRG_MAX(reach, card.reach);
        measure_relief(from, view, &card, relief);
        for (uint32_t k = 0; k < 4; k++, corner++) {
            // In steps, and one of them inward, so that rounding never reads the next view.
            const uint32_t inward = card.right > 0, steps = TRG_IMPOSTOR_STEPS;
            const uint32_t x = k & 1 ? card.right * steps - inward : card.left * steps + inward;
            const uint32_t y = k & 2 ? card.bottom * steps - inward : card.top * steps + inward;
            float point[3];
            trg_impostor_card_point(&card, (float)x / (float)steps, (float)y / (float)steps, point);
            for (int i = 0; i < 3; i++)
                point[i] = from->center[i] + point[i] * from->radius;
            memcpy(corner->words, point, sizeof point);
            const uint32_t side = from->view_pixels * steps;
            corner->words[3] = (view % from->views * side + x) | (view / from->views * side + y) << 16;
        }
    }
    return reach;
}

static throng_result make_texture(throng_context *context, const throng_texture_desc *desc,
                                  trg_texture **texture) {
    const throng_texture handle = throng_texture_create(context, desc);
    if (!handle.id)
        return throng_last_error(context)->code;
    TRG_TRY(trg_texture_acquire(context, handle, texture));
    return throng_texture_destroy(context, handle);
}

// Coverage and normals have no mipmaps. Read at one point for each pixel, as a mesh is, they give the right
// area and the right light on average at any distance.
static throng_result make_textures(throng_context *context, const throng_impostor *from, uint8_t *shape,
                                   trg_impostor *impostor) {
    const uint32_t side = from->views * from->view_pixels;
    memcpy(shape, from->surface, (size_t)side * side * 4);
    for (size_t i = 0; i < (size_t)side * side; i++)
        shape[4 * i + 3] = from->color[4 * i + 3];
    TRG_TRY(make_texture(
        context, &(throng_texture_desc){side, side, from->color, .max_levels = mip_count(from->view_pixels)},
        &impostor->color));
    return make_texture(
        context,
        &(throng_texture_desc){side, side, shape, .content = THRONG_TEXTURE_DATA, .no_mipmaps = true},
        &impostor->shape);
}

static float longest_diagonal(const trg_impostor_corner *corners, uint32_t views) {
    double longest = 0;
    for (size_t i = 0; i < (size_t)views * views * 4; i += 2) {
        float from[3], to[3];
        memcpy(from, corners[i].words, sizeof from);
        memcpy(to, corners[i ^ 3].words, sizeof to);
        const trg_vector diagonal = trg_add_scaled(trg_vector_of(to), trg_vector_of(from), -1);
        longest = fmax(longest, sqrt(trg_dot(diagonal, diagonal)));
    }
    return (float)longest;
}

// `spare` holds an image, and after it the relief. The corners take no more than an image.
static throng_result build(throng_context *context, const throng_impostor *from, void *spare,
                           trg_model *model) {
    trg_impostor *impostor = &model->impostor;
    *impostor = (trg_impostor){.views = from->views,
                               .view_pixels = from->view_pixels,
                               .radius = from->radius,
                               .metallic = from->metallic,
                               .roughness = from->roughness,
                               .occlusion = from->occlusion,
                               .unlit = from->unlit};
    TRG_TRY(make_textures(context, from, spare, impostor));
    const uint32_t side = from->views * from->view_pixels;
    uint8_t *relief = (uint8_t *)spare + (size_t)side * side * 4;
    const double reach = place_cards(from, spare, relief) * (double)from->radius;
    impostor->longest_edge = longest_diagonal(spare, from->views);
    TRG_TRY(make_texture(
        context,
        &(throng_texture_desc){side / 4, side, relief, .content = THRONG_TEXTURE_DATA, .no_mipmaps = true},
        &impostor->relief));
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_STORAGE, corner_bytes(from->views),
                              &impostor->corners));
    TRG_TRY(trg_upload(context, (trg_span){impostor->corners, 0, corner_bytes(from->views)}, spare));

    double apart = 0, rounding = 0;
    for (int i = 0; i < 3; i++) {
        const double offset = (double)from->center[i] - model->centre[i];
        apart += offset * offset;
        rounding += fabsf(from->center[i]) * 1e-6;
    }
    model->radius = fmaxf(model->radius, (float)(reach * (1 + 1e-5) + sqrt(apart) + rounding));
    model->scene_parts |= THRONG_PART_OPAQUE;
    model->impostor_error = model->info.impostor_error = from->error;
    model->info.impostor_bytes = budget_bytes(from->views, from->view_pixels);
    *trg_context_impostor_room(context) -= model->info.impostor_bytes;
    return THRONG_OK;
}

throng_result trg_model_build_impostor(throng_context *context, const throng_impostor *from,
                                       trg_model *model) {
    if (!from || !trg_impostor_fits(context, from->views, from->view_pixels))
        return THRONG_OK;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_TEXTURES);
    const size_t side = (size_t)from->views * from->view_pixels;
    void *spare = trg_allocate(heap, side * side, 5);
    if (!spare)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model's impostor");
    const throng_result result = build(context, from, spare, model);
    trg_free(heap, spare);
    return result;
}

void trg_model_release_impostor(throng_context *context, trg_model *model) {
    trg_texture_release(context, model->impostor.color);
    trg_texture_release(context, model->impostor.shape);
    trg_texture_release(context, model->impostor.relief);
    trg_buffer_release(context, model->impostor.corners);
    *trg_context_impostor_room(context) += model->info.impostor_bytes;
}
