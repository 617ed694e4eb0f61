#include "assets/levels/bake.h"

// Whether the look depends on an image that is not at hand.
static bool has_unknown_map(const throng_material *material, const throng_image *image) {
    const bool glows = material->emissive[0] + material->emissive[1] + material->emissive[2] > 0;
    return (material->maps[THRONG_MAP_BASE_COLOR].texture.id && !image) ||
           (material->maps[THRONG_MAP_METALLIC_ROUGHNESS].texture.id && material->metallic > 0) ||
           (material->maps[THRONG_MAP_EMISSIVE].texture.id && glows);
}

bool trg_bake_material(const trg_reference *reference, throng_material *baked) {
    const trg_views *views = &reference->large.fine;
    const trg_surface *surface = reference->surface;
    double pixels = 0, unfit = 0, unlit = 0, metallic = 0, roughness = 0, emissive[3] = {0};
    for (uint32_t pixel = 0; pixel < trg_views_pixel_count(views); pixel++) {
        if (!trg_views_cover(views, pixel))
            continue;
        const trg_face *face = &surface->faces[views->spots[pixel].face];
        const throng_material *material = trg_face_material(surface, face);
        float opacity = 1;
        if (material->alpha_mode == THRONG_ALPHA_BLEND)
            trg_spot_color(surface, &views->spots[pixel], &opacity);
        pixels++;
        unlit += material->unlit;
        if (opacity < 0.9F || has_unknown_map(material, surface->palette->images[face->material])) {
            unfit++;
            continue;
        }
        metallic += material->metallic;
        roughness += material->roughness;
        for (int i = 0; i < 3; i++)
            emissive[i] += material->emissive[i];
    }
    if (unfit + TRG_MIN(unlit, pixels - unlit) >= 0.1 * pixels)
        return false;
    baked->unlit = unlit > pixels / 2;
    pixels -= unfit;
    baked->metallic = (float)(metallic / pixels);
    baked->roughness = (float)(roughness / pixels);
    for (int i = 0; i < 3; i++)
        baked->emissive[i] = (float)(emissive[i] / pixels);
    return true;
}

typedef struct gathered {
    trg_v3 color, normal; // weighted sums
    float weight;
    uint32_t next; // the point's next vertex, plus 1
} gathered;

static void gather(gathered *sum, trg_v3 color, trg_v3 normal, float factor, float weight) {
    sum->color = v3_add_scaled(sum->color, color, factor);
    sum->normal = v3_add_scaled(sum->normal, normal, factor);
    sum->weight += weight * factor;
}

static void gather_corners(const trg_reference *reference, const trg_studio *studio,
                           const trg_surface *surface, gathered *corners) {
    for (uint32_t pixel = 0; pixel < trg_views_pixel_count(&studio->fine); pixel++) {
        if (!trg_views_cover(&studio->coarse, pixel) || !trg_views_cover(&studio->fine, pixel))
            continue;
        const trg_spot *spot = &studio->coarse.spots[pixel];
        const trg_look *look = &studio->looks[pixel];
        const trg_v3 normal = v3_scale(look->normal, trg_views_facing(&studio->coarse, surface, pixel));
        for (uint32_t k = 0; k < 3; k++)
            gather(&corners[3 * spot->face + k], look->color, normal, TRG_MAX(spot->weights[k], 0), 1);
    }
    // Faces that showed in few pixels or none take after the nearest place on level 0.
    trg_spot nearest = {0};
    for (uint32_t f = 0; f < surface->face_count; f++) {
        gathered *own = &corners[3 * (size_t)f];
        if (TRG_MIN(own[0].weight, TRG_MIN(own[1].weight, own[2].weight)) > 0.5F)
            continue;
        trg_nearest(&reference->tree, trg_spot_position(surface, &(trg_spot){f, {1.F / 3, 1.F / 3, 1.F / 3}}),
                    0, &nearest);
        float opacity;
        const trg_v3 color = trg_spot_color(reference->surface, &nearest, &opacity);
        for (int k = 0; k < 3; k++)
            gather(&own[k], color, v3_unit(trg_face_span(surface, &surface->faces[f])), 0.1F, 1);
    }
}

static float unlikeness(const gathered *a, const gathered *b, float color_gain) {
    const trg_v3 color = v3_sub(v3_scale(a->color, 1 / a->weight), v3_scale(b->color, 1 / b->weight));
    return 4 * color_gain * v3_length(color) + v3_length(v3_sub(v3_unit(a->normal), v3_unit(b->normal))) / 2;
}

bool trg_bake(trg_arena *arena, const trg_reference *reference, const trg_studio *studio, float tolerance,
              trg_surface *surface) {
    const uint32_t corner_count = surface->face_count * 3;
    if (!TRG_TAKE(arena, surface->paints, corner_count) || !TRG_TAKE(arena, surface->normals, corner_count))
        return false;
    const void *top = arena->top;
    gathered *corners;
    uint32_t *first_vertices; // of each point, plus 1; a vertex is named after its first corner
    if (!TRG_TAKE(arena, corners, corner_count) || !TRG_TAKE(arena, first_vertices, surface->point_count))
        return false;
    gather_corners(reference, studio, surface, corners);
    bool double_sided = false;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        trg_face *face = &surface->faces[corner / 3];
        const gathered *own = &corners[corner];
        double_sided |= trg_face_material(surface, face)->double_sided;
        uint32_t *link = &first_vertices[face->points[corner % 3]];
        while (*link && unlikeness(&corners[*link - 1], own, reference->color_gain) > tolerance)
            link = &corners[*link - 1].next;
        if (*link)
            gather(&corners[*link - 1], own->color, own->normal, 1, own->weight);
        else
            *link = corner + 1;
        face->paints[corner % 3] = face->normals[corner % 3] = *link - 1;
    }
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        const trg_v3 color =
            v3_min(v3_scale(corners[corner].color, 1 / corners[corner].weight), (trg_v3){1, 1, 1});
        surface->paints[corner] = (trg_paint){.color = {color.x, color.y, color.z, 1}};
        surface->normals[corner] = v3_unit(corners[corner].normal);
        surface->faces[corner / 3].material = surface->palette->baked + double_sided;
    }
    trg_arena_release(arena, top);
    return true;
}
