// Decides whether a model gets an impostor, and from which level, and measures the result.
#include <float.h>

#include "assets/impostor.h"
#include "assets/impostor/picture.h"
#include "base/error.h"
#include "scene/model/impostor_card.h"
#include "scene/model_check.h"

enum {
    IMAGE_BYTES = 4 * TRG_BAKED_VIEWS * TRG_BAKED_VIEWS * TRG_BAKED_VIEW_PIXELS * TRG_BAKED_VIEW_PIXELS,
    MOST_DRAWN_TRIANGLES = 1 << 16,
    LEAST_REPLACED_TRIANGLES = 24,
    DEPTH_STEPS = 256,
};

#define MEASURED_SHARE 0.95 // of the covered area, which strays no farther than the error
#define LEAST_SOLIDITY 0.6  // of an image that cuts leaves out, rather than tinting what is behind
#define MOST_METAL_VARIANCE 0.04

typedef struct baked {
    throng_impostor impostor;
    uint8_t color[IMAGE_BYTES], surface[IMAGE_BYTES];
} baked;

static uint64_t count_triangles(const throng_level *level) {
    uint64_t corners = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        corners += trg_mesh_corners(&level->meshes[m]);
    return corners / 3;
}

static bool saves_enough(const throng_model_desc *model, double error) {
    uint32_t level = 0;
    while (level + 1 < model->level_count && model->levels[level + 1].error <= error)
        level++;
    return count_triangles(&model->levels[level]) >= LEAST_REPLACED_TRIANGLES;
}

// The finest level that is quick to draw, or else the coarsest that strays less than `allowed`.
static uint32_t level_to_draw(const throng_model_desc *model, double allowed) {
    uint32_t level = 0;
    while (level + 1 < model->level_count && count_triangles(&model->levels[level]) > MOST_DRAWN_TRIANGLES &&
           model->levels[level + 1].error <= allowed)
        level++;
    return level;
}

// The mean alpha of what a blended material shows.
static double solidity(const throng_material *material, const throng_image *image) {
    if (!image)
        return 0;
    uint64_t sum = 0, squares = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint64_t alpha = image->pixels[4 * i + 3];
        sum += alpha;
        squares += alpha * alpha;
    }
    return sum ? material->base_color[3] * (double)squares / (255 * (double)sum) : 0;
}

static bool can_picture(const throng_material *material, const throng_material_images *images) {
    for (int i = 0; i < 3; i++)
        if (material->emissive[i] > 0 || material->base_color[i] > 1)
            return false;
    for (int kind = 0; kind < THRONG_MAP_COUNT; kind++)
        if (material->maps[kind].texture.id && !images->of[kind] && kind != THRONG_MAP_NORMAL)
            return false;
    return material->alpha_mode != THRONG_ALPHA_BLEND ||
           solidity(material, images->of[THRONG_MAP_BASE_COLOR]) >= LEAST_SOLIDITY;
}

static bool suits_materials(const throng_level *level, const trg_palette *palette, bool *seen) {
    const bool unlit = palette->materials[level->meshes[0].material].unlit;
    for (uint32_t m = 0; m < level->mesh_count; m++) {
        const uint32_t index = level->meshes[m].material;
        const throng_material *material = &palette->materials[index];
        if (!seen[index] && (material->unlit != unlit || !can_picture(material, &palette->images[index])))
            return false;
        seen[index] = true;
    }
    return true;
}

// In radii. From between the views, a point shifts by its distance from its card times the angle.
static double measure_error(const throng_impostor *impostor) {
    uint64_t coverage[DEPTH_STEPS] = {0}, total = 0;
    for (uint32_t view = 0; view < impostor->views * impostor->views; view++) {
        const trg_impostor_card card = trg_impostor_fit_card(impostor, view);
        for (uint32_t y = card.top; y < card.bottom; y++)
            for (uint32_t x = card.left; x < card.right; x++) {
                const size_t alpha = trg_impostor_offset(impostor, view, x, y) + 3;
                const float apart = fabsf(trg_impostor_signed(impostor->surface[alpha]) -
                                          trg_impostor_card_depth(&card, (float)x + 0.5F, (float)y + 0.5F));
                coverage[(int)TRG_MIN(apart * DEPTH_STEPS / 2, DEPTH_STEPS - 1)] += impostor->color[alpha];
                total += impostor->color[alpha];
            }
    }
    uint32_t steps = 0;
    for (uint64_t within = 0; steps < DEPTH_STEPS && (double)within < MEASURED_SHARE * (double)total; steps++)
        within += coverage[steps];
    return 2.0 * steps / DEPTH_STEPS * trg_impostor_worst_angle(impostor->views) +
           1.0 / impostor->view_pixels;
}

typedef struct job {
    const throng_model_desc *model;
    trg_arena scratch;
    trg_palette palette;
    trg_srgb *srgb;
    baked *result;
    bool suits;
} job;

static bool create_palette(job *work, const throng_material_images *images, uint32_t image_count) {
    const throng_model_desc *model = work->model;
    trg_palette *palette = &work->palette;
    palette->count = model->materials ? model->material_count : 1;
    if (!TRG_TAKE(&work->scratch, palette->materials, palette->count) ||
        !TRG_TAKE(&work->scratch, palette->images, palette->count) ||
        !TRG_TAKE(&work->scratch, work->srgb, 1))
        return false;
    for (uint32_t m = 0; m < palette->count; m++) {
        palette->materials[m] = model->materials ? model->materials[m] : throng_material_default();
        if (images && m < image_count)
            palette->images[m] = images[m];
    }
    return true;
}

static bool draw(job *work, const throng_level *level, const trg_model_box *box, float added_error) {
    trg_surface surface = {.palette = &work->palette};
    work->result = trg_allocate_zeroed(work->scratch.heap, 1, sizeof *work->result);
    if (!work->result || !trg_surface_import(&work->scratch, level, box, &surface))
        return false;
    trg_srgb_init(work->srgb);
    memcpy(work->palette.linear, work->srgb->to_linear, sizeof work->palette.linear);
    throng_impostor *made = &work->result->impostor;
    *made =
        (throng_impostor){TRG_BAKED_VIEWS, TRG_BAKED_VIEW_PIXELS, work->result->color, work->result->surface,
                          .unlit = work->palette.materials[level->meshes[0].material].unlit};
    trg_impostor_picture picture = {made, work->srgb, 0.5F, work->result->color, work->result->surface};
    for (uint32_t f = 0; f < surface.face_count; f++)
        for (int k = 0; k < 3; k++)
            picture.radius = TRG_MAX(picture.radius, v3_length(surface.points[surface.faces[f].points[k]]));
    if (!trg_impostor_draw(&work->scratch, &surface, &picture))
        return false;
    const trg_impostor_finish *sums = &picture.finish;
    if (sums->count == 0 || picture.radius * box->size > TRG_MAX_MAGNITUDE)
        return true;
    for (int i = 0; i < 3; i++)
        made->center[i] = (float)box->centre[i];
    made->radius = (float)(picture.radius * box->size);
    made->error = (float)(measure_error(made) * made->radius) + added_error;
    made->metallic = trg_clamp((float)(sums->metallic / sums->count), 0, 1);
    made->roughness = trg_clamp((float)(sums->roughness / sums->count), 0, 1);
    made->occlusion = trg_clamp((float)(sums->occlusion / sums->count), 0, 1);
    const double variance = sums->metallic_squared / sums->count - made->metallic * made->metallic;
    work->suits = made->error >= FLT_MIN && (made->unlit || variance <= MOST_METAL_VARIANCE) &&
                  saves_enough(work->model, made->error);
    return true;
}

// False when memory is exhausted.
static bool bake(job *work, const throng_material_images *images, uint32_t image_count) {
    const throng_model_desc *model = work->model;
    const throng_skin *skin = model->skin;
    trg_model_box box = trg_model_box_around(model->levels, 1);
    float travel = 0; // the pictures show the rest pose, whatever plays
    if (skin && (!trg_model_box_in_pose(work->scratch.heap, model->levels, skin->rest_pose, &box) ||
                 !trg_skin_travel(work->scratch.heap, skin, model->levels, &travel)))
        return false;
    const double half_pixel = box.size / 2 / TRG_BAKED_VIEW_PIXELS;
    const throng_level *last = &model->levels[model->level_count - 1];
    // A model whose last level is empty is meant to vanish.
    if (box.size == 0 || travel >= box.size || (model->level_count > 1 && last->distance > 0) ||
        count_triangles(last) == 0 || !saves_enough(model, half_pixel + travel))
        return true;
    const uint32_t index = level_to_draw(model, half_pixel);
    const throng_level *level = &model->levels[index];
    bool *seen;
    if (!create_palette(work, images, image_count) || !TRG_TAKE(&work->scratch, seen, work->palette.count))
        return false;
    if (level->mesh_count == 0 || !suits_materials(level, &work->palette, seen))
        return true;
    throng_level at_rest = *level;
    return (!skin || trg_level_pose(&work->scratch, level, skin->rest_pose, &at_rest, NULL)) &&
           draw(work, &at_rest, &box, travel + (index ? level->error : 0));
}

throng_result trg_impostor_bake(trg_heap *heap, const throng_model_desc *model,
                                const throng_material_images *images, uint32_t image_count,
                                throng_impostor **impostor, throng_error *error) {
    job work = {model, {heap, NULL}};
    const bool done = bake(&work, images, image_count);
    trg_arena_release(&work.scratch, NULL);
    *impostor = work.suits ? &work.result->impostor : NULL;
    if (!work.suits)
        trg_free(heap, work.result);
    return done ? THRONG_OK
                : TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory while baking an impostor");
}
