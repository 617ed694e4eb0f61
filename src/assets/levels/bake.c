#include "assets/levels/bake.h"

// Whether the look depends on an image that is not at hand.
static bool has_unknown_map(const throng_material *material, const throng_material_images *images) {
    const bool matters[THRONG_MAP_COUNT] = {
        [THRONG_MAP_BASE_COLOR] = true,
        [THRONG_MAP_METALLIC_ROUGHNESS] = true,
        [THRONG_MAP_EMISSIVE] = material->emissive[0] + material->emissive[1] + material->emissive[2] > 0,
    };
    bool unknown = false;
    for (int kind = 0; kind < THRONG_MAP_COUNT; kind++)
        unknown |= matters[kind] && material->maps[kind].texture.id && !images->of[kind];
    return unknown;
}

typedef struct material_sums {
    double pixels, unfit, unlit, metallic, roughness, emissive[3];
} material_sums;

static void add_material(const trg_surface *surface, const trg_spot *spot, material_sums *sums) {
    const trg_face *face = &surface->faces[spot->face];
    const throng_material *material = trg_face_material(surface, face);
    const float opacity = material->alpha_mode == THRONG_ALPHA_BLEND ? trg_spot_opacity(surface, spot) : 1;
    sums->pixels++;
    sums->unlit += material->unlit;
    if (opacity < 0.9F || has_unknown_map(material, &surface->palette->images[face->material])) {
        sums->unfit++;
        return;
    }
    const uint8_t *finish = trg_spot_texel(surface, spot, THRONG_MAP_METALLIC_ROUGHNESS);
    const uint8_t *glow = trg_spot_texel(surface, spot, THRONG_MAP_EMISSIVE);
    sums->roughness += material->roughness * (finish ? finish[1] / 255.0 : 1);
    sums->metallic += material->metallic * (finish ? finish[2] / 255.0 : 1);
    for (int i = 0; i < 3; i++)
        sums->emissive[i] += material->emissive[i] * (glow ? surface->palette->linear[glow[i]] : 1);
}

bool trg_bake_material(const trg_reference *reference, throng_material *baked) {
    const trg_views *views = &reference->larger.fine;
    material_sums sums = {0};
    for (uint32_t pixel = 0; pixel < trg_views_pixel_count(views); pixel++)
        if (trg_views_cover(views, pixel))
            add_material(reference->surface, &views->spots[pixel], &sums);
    if (sums.unfit + TRG_MIN(sums.unlit, sums.pixels - sums.unlit) >= 0.1 * sums.pixels)
        return false;
    const double counted = sums.pixels - sums.unfit;
    baked->unlit = sums.unlit > sums.pixels / 2;
    baked->metallic = (float)(sums.metallic / counted);
    baked->roughness = (float)(sums.roughness / counted);
    for (int i = 0; i < 3; i++)
        baked->emissive[i] = (float)(sums.emissive[i] / counted);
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
        const trg_v3 color = trg_spot_color(reference->surface, &nearest);
        for (int k = 0; k < 3; k++)
            gather(&own[k], color, v3_unit(trg_face_span(surface, &surface->faces[f])), 0.1F, 1);
    }
}

static float unlikeness(const gathered *a, const gathered *b, float color_gain) {
    const trg_v3 color = v3_sub(v3_scale(a->color, 1 / a->weight), v3_scale(b->color, 1 / b->weight));
    return 4 * color_gain * v3_length(color) + v3_length(v3_sub(v3_unit(a->normal), v3_unit(b->normal))) / 2;
}

// Names each vertex after its first corner, and gathers its other corners into that one.
static void join_corners(gathered *corners, uint32_t *first_vertices, float color_gain, float tolerance,
                         trg_surface *surface) {
    for (uint32_t corner = 0; corner < surface->face_count * 3; corner++) {
        trg_face *face = &surface->faces[corner / 3];
        const gathered *own = &corners[corner];
        uint32_t *link = &first_vertices[face->points[corner % 3]];
        while (*link && unlikeness(&corners[*link - 1], own, color_gain) > tolerance)
            link = &corners[*link - 1].next;
        if (*link)
            gather(&corners[*link - 1], own->color, own->normal, 1, own->weight);
        else
            *link = corner + 1;
        face->paints[corner % 3] = face->normals[corner % 3] = *link - 1;
    }
}

static trg_v3 clamp_color(trg_v3 color) {
    return v3_min(v3_max(color, (trg_v3){0}), (trg_v3){1, 1, 1});
}

// Averaging and then interpolating blurs twice. A step towards the least-squares answer wins contrast back.
// Returns the mean colour that the surface had before the step.
static trg_v3 sharpen(const trg_studio *studio, trg_surface *surface, trg_v3 *colors, gathered *residuals) {
    const uint32_t count = surface->face_count * 3;
    memset(residuals, 0, count * sizeof *residuals);
    gathered all = {.weight = 1e-6F};
    for (uint32_t pixel = 0; pixel < trg_views_pixel_count(&studio->coarse); pixel++) {
        if (!trg_views_cover(&studio->coarse, pixel))
            continue;
        const trg_spot *spot = &studio->coarse.spots[pixel];
        const uint32_t *vertices = surface->faces[spot->face].paints;
        const trg_v3 color =
            v3_mix(colors[vertices[0]], colors[vertices[1]], colors[vertices[2]], spot->weights);
        gather(&all, color, (trg_v3){0}, 1, 1);
        if (!trg_views_cover(&studio->fine, pixel))
            continue;
        const trg_look *wanted = &studio->looks[pixel];
        const trg_v3 turn =
            v3_sub(v3_scale(wanted->normal, trg_views_facing(&studio->coarse, surface, pixel)),
                   trg_spot_normal(surface, spot));
        for (int k = 0; k < 3; k++)
            gather(&residuals[vertices[k]], v3_sub(wanted->color, color), turn, spot->weights[k], 1);
    }
    for (uint32_t v = 0; v < count; v++) {
        const float step = 1.5F / (residuals[v].weight + 4);
        colors[v] = clamp_color(v3_add_scaled(colors[v], residuals[v].color, step));
        surface->normals[v] = v3_unit(v3_add_scaled(surface->normals[v], residuals[v].normal, step));
    }
    return v3_scale(all.color, 1 / all.weight);
}

bool trg_bake(trg_arena *arena, const trg_reference *reference, const trg_studio *studio, float tolerance,
              trg_surface *surface) {
    const uint32_t count = surface->face_count * 3;
    if (!TRG_TAKE(arena, surface->paints, count) || !TRG_TAKE(arena, surface->normals, count))
        return false;
    const void *top = arena->top;
    gathered *corners;
    trg_v3 *colors;
    uint32_t *first_vertices; // of each point, plus 1
    if (!TRG_TAKE(arena, corners, count) || !TRG_TAKE(arena, colors, count) ||
        !TRG_TAKE(arena, first_vertices, surface->point_count))
        return false;
    gather_corners(reference, studio, surface, corners);
    join_corners(corners, first_vertices, reference->color_gain, tolerance, surface);

    for (uint32_t v = 0; v < count; v++) {
        colors[v] = v3_scale(corners[v].color, 1 / corners[v].weight);
        surface->normals[v] = v3_unit(corners[v].normal);
    }
    trg_v3 mean = studio->mean_color;
    for (int round = 0; round < 3; round++)
        mean = sharpen(studio, surface, colors, corners);
    bool double_sided = false;
    for (uint32_t f = 0; f < surface->face_count; f++)
        double_sided |= trg_face_material(surface, &surface->faces[f])->double_sided;
    for (uint32_t v = 0; v < count; v++) {
        const trg_v3 color = clamp_color(v3_add(colors[v], v3_sub(studio->mean_color, mean)));
        surface->paints[v] = (trg_paint){.color = {color.x, color.y, color.z, 1}};
        surface->faces[v / 3].material = surface->palette->baked + double_sided;
    }
    trg_arena_release(arena, top);
    return true;
}
