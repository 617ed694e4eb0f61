#include "assets/levels/surface.h"

bool trg_surface_copy(trg_arena *arena, const trg_surface *surface, trg_surface *copy) {
    trg_surface made = *surface;
    const size_t most_points = TRG_MIN(surface->point_count, (size_t)surface->face_count * 3);
    if (!TRG_TAKE(arena, made.faces, made.face_count) || !TRG_TAKE(arena, made.points, most_points) ||
        !TRG_TAKE(arena, made.origins, most_points) ||
        (surface->bindings && !TRG_TAKE(arena, made.bindings, most_points)))
        return false;
    uint32_t *renumbered = trg_allocate_zeroed(arena->heap, surface->point_count, sizeof *renumbered);
    if (!renumbered)
        return false;
    made.point_count = 0;
    for (uint32_t f = 0; f < made.face_count; f++) {
        made.faces[f] = surface->faces[f];
        for (int k = 0; k < 3; k++) {
            const uint32_t point = surface->faces[f].points[k];
            if (!renumbered[point]) {
                made.points[made.point_count] = surface->points[point];
                made.origins[made.point_count] = surface->origins[point];
                if (surface->bindings)
                    made.bindings[made.point_count] = surface->bindings[point];
                renumbered[point] = ++made.point_count;
            }
            made.faces[f].points[k] = renumbered[point] - 1;
        }
    }
    trg_free(arena->heap, renumbered);
    *copy = made;
    return true;
}

static float stretch(const trg_warp *map) {
    return v3_length(map->axes[0]) + v3_length(map->axes[1]) + v3_length(map->axes[2]);
}

trg_warp trg_surface_unpose(const trg_surface *surface, const trg_model_box *box, trg_binding *binding) {
    const trg_warp blended = trg_binding_map(surface->home, binding);
    trg_warp map = trg_warp_inverse(&blended);
    const float condition = stretch(&map) * stretch(&blended); // 9 for a rotation
    if (!(condition > 1 && condition < 1000)) {
        *binding = trg_binding_trim(*binding, 1);
        const trg_warp strongest = trg_joint_map(surface->home, binding->joints[0]);
        map = trg_warp_inverse(&strongest);
    }
    map.origin =
        trg_warp_point(&map, (trg_v3){(float)box->centre[0], (float)box->centre[1], (float)box->centre[2]});
    for (int axis = 0; axis < 3; axis++)
        map.axes[axis] = v3_scale(map.axes[axis], (float)box->size);
    return map;
}

trg_v3 trg_spot_normal(const trg_surface *surface, const trg_spot *spot) {
    const trg_face *face = &surface->faces[spot->face];
    if (face->normals[0] == TRG_NO_INDEX)
        return v3_unit(trg_face_span(surface, face));
    const trg_v3 *normals = surface->normals;
    return v3_unit(v3_mix(normals[face->normals[0]], normals[face->normals[1]], normals[face->normals[2]],
                          spot->weights));
}

static float fraction(float value) {
    return value >= 0 && value < 1 ? value : value - floorf(value);
}

static inline uint32_t texel_index(float coordinate, uint32_t size, throng_wrap wrap) {
    if (wrap == THRONG_WRAP_REPEAT)
        coordinate = fraction(coordinate);
    else if (wrap == THRONG_WRAP_MIRROR)
        coordinate = 1 - fabsf(2 * fraction(coordinate / 2) - 1);
    const uint32_t index = (uint32_t)(trg_clamp(coordinate, 0, 1) * (float)size);
    return TRG_MIN(index, size - 1);
}

static inline void find_uv(const trg_surface *surface, const trg_spot *spot, const throng_map *map,
                           float uv[2]) {
    const uint32_t *corners = surface->faces[spot->face].paints;
    float u = 0, v = 0;
    for (int k = 0; k < 3; k++) {
        const float *corner = surface->paints[corners[k]].uvs[map->uv_set != 0];
        u += corner[0] * spot->weights[k];
        v += corner[1] * spot->weights[k];
    }
    const float *t = map->transform;
    const bool moved = t[0] != 0 || t[1] != 0 || t[2] != 0 || t[3] != 0 || t[4] != 0 || t[5] != 0;
    uv[0] = moved ? t[0] * u + t[1] * v + t[2] : u;
    uv[1] = moved ? t[3] * u + t[4] * v + t[5] : v;
}

const uint8_t *trg_spot_texel(const trg_surface *surface, const trg_spot *spot, throng_map_kind kind) {
    const uint32_t material = surface->faces[spot->face].material;
    const throng_image *image = surface->palette->images[material].of[kind];
    if (!image)
        return NULL;
    const throng_map *map = &surface->palette->materials[material].maps[kind];
    float uv[2];
    find_uv(surface, spot, map, uv);
    const size_t row = texel_index(uv[1], image->height, map->sampler.wrap_v);
    return image->pixels + 4 * (row * image->width + texel_index(uv[0], image->width, map->sampler.wrap_u));
}

// Without the texture.
static inline float tint(const trg_surface *surface, const trg_spot *spot, int channel) {
    const trg_face *face = &surface->faces[spot->face];
    const trg_paint *a = &surface->paints[face->paints[0]], *b = &surface->paints[face->paints[1]],
                    *c = &surface->paints[face->paints[2]];
    const float *w = spot->weights;
    return (a->color[channel] * w[0] + b->color[channel] * w[1] + c->color[channel] * w[2]) *
           trg_face_material(surface, face)->base_color[channel];
}

float trg_spot_opacity(const trg_surface *surface, const trg_spot *spot) {
    const throng_material *material = trg_face_material(surface, &surface->faces[spot->face]);
    if (material->alpha_mode == THRONG_ALPHA_OPAQUE)
        return 1;
    const uint8_t *texel = trg_spot_texel(surface, spot, THRONG_MAP_BASE_COLOR);
    const float alpha = tint(surface, spot, 3) * (texel ? (float)texel[3] / 255 : 1);
    return material->alpha_mode == THRONG_ALPHA_BLEND ? trg_clamp(alpha, 0, 1)
                                                      : (float)(alpha >= material->alpha_cutoff);
}

trg_v3 trg_spot_color(const trg_surface *surface, const trg_spot *spot) {
    const throng_material *material = trg_face_material(surface, &surface->faces[spot->face]);
    float color[3];
    for (int i = 0; i < 3; i++)
        color[i] = tint(surface, spot, i);
    const uint8_t *texel = trg_spot_texel(surface, spot, THRONG_MAP_BASE_COLOR);
    if (texel) {
        for (int i = 0; i < 3; i++)
            color[i] *= surface->palette->linear[texel[i]];
    } else if (material->maps[THRONG_MAP_BASE_COLOR].texture.id) {
        // Stripes stand in for an image that is not at hand, so that a texture that slides shows as an error.
        float uv[2];
        find_uv(surface, spot, &material->maps[THRONG_MAP_BASE_COLOR], uv);
        for (int i = 0; i < 2; i++)
            color[i] *= 0.5F + (float)texel_index(8 * uv[i], 64, THRONG_WRAP_MIRROR) / 128;
    }
    return (trg_v3){trg_clamp(color[0], 0, 1), trg_clamp(color[1], 0, 1), trg_clamp(color[2], 0, 1)};
}
