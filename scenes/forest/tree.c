// Trunks, boughs and crowns. Vertex colours darken what the sky cannot reach.
#include "tree.h"

#include <cglm/vec3.h>
#include <stdlib.h>
#include <throng/assets.h>

#include "failure.h"
#include "random.h"
#include "rgb.h"
#include "shape.h"

typedef struct tree {
    shape wood, leaves;
    uint64_t state;
} tree;

static void add_limb(tree *plant, vec3 from, vec3 to, float radius, rgb bark) {
    const uint32_t first = plant->wood.vertex_count, sides = 6;
    for (uint32_t row = 0; row < 2; row++)
        for (uint32_t side = 0; side <= sides; side++) {
            const float around = 2 * SCENES_PI * (float)(side % sides) / (float)sides;
            shape_vertex vertex = {.normal = {sinf(around), 0, cosf(around)},
                                   .color = {bark.r, bark.g, bark.b, 1}};
            glm_vec3_copy(row ? from : to, vertex.position);
            glm_vec3_muladds(vertex.normal, row ? radius : radius / 4, vertex.position);
            shape_add_vertex(&plant->wood, vertex);
        }
    shape_add_grid(&plant->wood, first, sides + 1, 2);
}

// Both faces are lit as the crown around `heart` is, which a double-sided material would not allow.
static void add_card(tree *plant, vec3 root, vec3 along, vec3 across, vec3 heart, float root_light,
                     float tip_light) {
    const uint32_t first = plant->leaves.vertex_count;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const float u = (float)(corner & 1), out = (float)(corner >> 1),
                    light = mix(root_light, tip_light, out);
        shape_vertex vertex = {.color = {light, light, light, 1}, .uv = {u, 1 - out}};
        glm_vec3_copy(root, vertex.position);
        glm_vec3_muladds(along, out, vertex.position);
        glm_vec3_muladds(across, u - 0.5f, vertex.position);
        glm_vec3_sub(vertex.position, heart, vertex.normal);
        glm_vec3_normalize(vertex.normal);
        shape_add_vertex(&plant->leaves, vertex);
    }
    shape_add_grid(&plant->leaves, first, 2, 2);
    shape_add_triangle(&plant->leaves, first, first + 1, first + 2);
    shape_add_triangle(&plant->leaves, first + 1, first + 3, first + 2);
}

static void grow_spruce(tree *plant) {
    const int boughs = 260;
    add_limb(plant, (vec3){0, -0.05f, 0}, (vec3){0, 0.95f, 0}, 0.016f, (rgb){0.05f, 0.03f, 0.02f});
    for (int i = 0; i < boughs; i++) {
        const float up = powf((float)i / (float)boughs, 1.2f), around = 2.39996f * (float)i;
        const float length = mix(0.25f, 0.04f, up) * random_between(&plant->state, 0.75f, 1.1f);
        const float rise = mix(-0.55f, 0.4f, up * up) + random_between(&plant->state, -0.15f, 0.15f);
        const float y = mix(0.22f, 0.98f, up), roll = random_between(&plant->state, -0.9f, 0.9f);
        vec3 along = {sinf(around), rise, cosf(around)}, across = {cosf(around), roll, -sinf(around)};
        glm_vec3_scale_as(along, length, along);
        glm_vec3_scale_as(across, 0.75f * length, across);
        add_card(plant, (vec3){0, y, 0}, along, across, (vec3){0, y - length, 0}, mix(0.1f, 0.6f, up),
                 mix(0.45f, 1, up));
    }
}

static void random_point(uint64_t *state, vec3 point) {
    for (int i = 0; i < 3; i++)
        point[i] = random_between(state, -1, 1);
}

// Clumps of cards at the ends of boughs, which fill an egg `width` across.
static void grow_broadleaf(tree *plant, float width, rgb bark) {
    const int clumps = 30, cards = 16;
    add_limb(plant, (vec3){0, -0.05f, 0}, (vec3){0, 0.8f, 0}, 0.03f * width, bark);
    for (int i = 0; i < clumps; i++) {
        const float up = ((float)i + 0.5f) / (float)clumps, around = 2.39996f * (float)i;
        const float reach = width * sqrtf(up * (1 - up)) * random_between(&plant->state, 0.45f, 0.9f);
        vec3 centre = {reach * sinf(around), mix(0.33f, 0.9f, up), reach * cosf(around)}, heart;
        add_limb(plant, (vec3){0, 0.6f * centre[1], 0}, centre, 0.01f * width, bark);
        glm_vec3_lerp(centre, (vec3){0, 0.45f, 0}, 0.45f, heart);
        for (int k = 0; k < cards; k++) {
            vec3 root, along, across;
            random_point(&plant->state, along);
            random_point(&plant->state, across);
            glm_vec3_scale_as(along, random_between(&plant->state, 0.1f, 0.14f), along);
            glm_vec3_cross(along, across, across);
            glm_vec3_scale_as(across, glm_vec3_norm(along), across);
            along[1] *= 0.7f;
            glm_vec3_copy(centre, root);
            glm_vec3_muladds(along, 0.1f, root);
            const float light = mix(0.35f, 1, up) * fminf(0.85f + 4 * along[1], 1);
            add_card(plant, root, along, across, heart, 0.6f * light, light);
        }
    }
}

static throng_model make_model(throng_context *context, const tree *plant, const throng_image *spray) {
    throng_material materials[2] = {throng_material_default(), throng_material_default()};
    materials[0].roughness = materials[1].roughness = 1;
    materials[1].alpha_mode = THRONG_ALPHA_MASK;
    throng_map *map = &materials[1].maps[THRONG_MAP_BASE_COLOR];
    map->sampler.wrap_u = map->sampler.wrap_v = THRONG_WRAP_CLAMP;
    map->texture = throng_texture_create(
        context,
        &(throng_texture_desc){.width = spray->width, .height = spray->height, .pixels = spray->pixels});
    if (!map->texture.id)
        return (throng_model){0};
    throng_mesh meshes[2] = {shape_mesh(&plant->wood), shape_mesh(&plant->leaves)};
    meshes[1].material = 1;
    const throng_level level = {.meshes = meshes, .mesh_count = 2};
    return throng_model_generate_textured(context, &(throng_model_desc){&level, 1, materials, 2},
                                          (throng_material_images[2]){[1].of[THRONG_MAP_BASE_COLOR] = spray});
}

throng_model tree_create(throng_context *context, tree_kind kind, uint64_t seed, throng_error *error) {
    tree plant = {.state = seed};
    if (kind == TREE_SPRUCE)
        grow_spruce(&plant);
    else if (kind == TREE_BEECH)
        grow_broadleaf(&plant, 0.7f, (rgb){0.07f, 0.06f, 0.045f});
    else
        grow_broadleaf(&plant, 0.4f, (rgb){0.55f, 0.53f, 0.48f});
    throng_color *pixels = calloc((size_t)SPRAY_SIDE * SPRAY_SIDE, sizeof *pixels);
    throng_model model = {0};
    if (!pixels || plant.wood.failed || plant.leaves.failed) {
        failure_out_of_memory(error);
    } else {
        spray_paint(kind, seed, pixels);
        model = make_model(context, &plant, &(throng_image){SPRAY_SIDE, SPRAY_SIDE, (uint8_t *)pixels});
        if (!model.id)
            failure_of_context(context, error);
    }
    free(pixels);
    shape_free(&plant.wood);
    shape_free(&plant.leaves);
    return model;
}
