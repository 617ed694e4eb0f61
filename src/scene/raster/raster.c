#include "scene/raster/raster.h"

#include <string.h>

#include "gpu/shading_shared.h"
#include "scene/raster/choice.h"
#include "scene/raster/raster_shared.h"
#include "scene/shade/impostor.h"

enum {
    MOST_WORKGROUPS = 2048,
};

_Static_assert(sizeof(trg_vertex) == TRG_RASTER_VERTEX_WORDS * sizeof(uint32_t), "the shaders know a vertex");

extern const throng_shader_stage trg_cover_comp, trg_cover_masked_comp, trg_cover_cards_comp, trg_light_comp,
    trg_light_cards_comp, trg_merge_vert, trg_merge_frag, trg_merge_data_frag, trg_merge_halves_frag;

#define COMPUTE(stage, storages, textures)                                                                   \
    {                                                                                                        \
        .name = #stage, .compute = &(stage), .constant_count = 4, .storage_count = (storages),               \
        .texture_count = (textures), .storage_written = 1 << 2                                               \
    }

static const trg_program cover_solid = COMPUTE(trg_cover_comp, 8, 0);
static const trg_program cover_masked = COMPUTE(trg_cover_masked_comp, 8, 1);
static const trg_program cover_cards = COMPUTE(trg_cover_cards_comp, 7, 2);
static const trg_program light_triangles = COMPUTE(trg_light_comp, 8, TRG_CUSTOM_TEXTURES);
static const trg_program light_cards = COMPUTE(trg_light_cards_comp, 7, TRG_CUSTOM_TEXTURES);
// By what the extra words hold.
static const trg_program merge_programs[] = {
    {"merge", &trg_merge_vert, &trg_merge_frag, .constant_count = 1, .storage_count = 1},
    {"merge data", &trg_merge_vert, &trg_merge_data_frag, .constant_count = 1, .storage_count = 1,
     .output_count = 2},
    {"merge halves", &trg_merge_vert, &trg_merge_halves_frag, .constant_count = 1, .storage_count = 1}};

// One material of one group, or its impostors.
typedef struct trg_turn {
    const trg_program *cover, *light;
    trg_bindings bindings; // but for the layer and the raster's constants
    trg_raster_constants constants;
} trg_turn;

static uint32_t tile_count(throng_rect viewport) {
    return (uint32_t)(trg_divide_up(viewport.width, TRG_RASTER_TILE) *
                      trg_divide_up(viewport.height, TRG_RASTER_TILE));
}

static uint32_t extra_of(const trg_target_info *target) {
    return target->has_data ? TRG_EXTRA_DATA : target->hosted && !target->encode_srgb ? TRG_EXTRA_HALVES : 0;
}

static trg_layer_constants lay_out(const trg_target_info *target, uint32_t turn_count) {
    const throng_rect viewport = target->viewport;
    // The merge reads words in pairs.
    const uint32_t pixels = viewport.width * viewport.height;
    const uint32_t turns = 2 * pixels + (uint32_t)trg_round_up(tile_count(viewport), TRG_RASTER_LIT_TILES);
    const uint32_t winners = turns + 2 * (turn_count + 1);
    const float farthest = target->depth_range[!target->reversed_depth];
    return (trg_layer_constants){{viewport.width, viewport.height,
                                  (uint32_t)trg_divide_up(viewport.width, TRG_RASTER_TILE), extra_of(target)},
                                 {2 * pixels, turns, winners, winners + pixels / 2 * 2},
                                 {target->first_pixel[0], target->first_pixel[1],
                                  target->bottom_up ? UINT32_MAX : 1, target->reversed_depth},
                                 {farthest, target->depth_range[target->reversed_depth] - farthest}};
}

uint64_t trg_raster_layer_bytes(const trg_target_info *target, uint32_t turn_count) {
    const uint64_t pixels = (uint64_t)target->viewport.width * target->viewport.height;
    return (pixels * (extra_of(target) ? 5 : 3) + tile_count(target->viewport) + 2 * (turn_count + 3ULL)) *
           sizeof(uint32_t);
}

// The GPU alone knows how much there is to draw, so the picture's size stands in for that.
static uint32_t workgroups(throng_rect viewport) {
    return TRG_MIN(tile_count(viewport) / 2 + 1, MOST_WORKGROUPS);
}

// A turn with what its page gives, for the records from `first` on.
static throng_result add_turn(throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                              uint32_t first, trg_turn **added) {
    trg_raster *raster = &scene->raster;
    if (!TRG_RESERVE(scene->store.heap, raster->turns, (size_t)raster->turn_count + 1))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to draw the scene");
    const trg_page *page = culler->page;
    const trg_span transforms = trg_buffer_span(page->gpu_transforms.buffer);
    *added = &raster->turns[raster->turn_count++];
    **added = (trg_turn){
        .bindings = {.storage = {transforms, trg_buffer_span(page->gpu_colors.buffer), [3] = culler->visible,
                                 culler->records,
                                 page->gpu_ids.buffer ? trg_buffer_span(page->gpu_ids.buffer) : transforms},
                     .textures[TRG_SHADOW_TEXTURE] = lighting->shadow_map,
                     .compared_textures = 1U << TRG_SHADOW_TEXTURE},
        .constants.ranges = {first, [3] = workgroups(lighting->target.viewport)}};
    return THRONG_OK;
}

static throng_result list_triangles(throng_scene *scene, const trg_lighting *lighting,
                                    const trg_culler *culler, uint32_t group, const trg_model *model) {
    trg_span view = {0};
    for (const trg_part *part = model->parts; part < model->parts + model->info.material_count; part++) {
        const uint32_t split = trg_raster_split(scene, lighting, culler, group, part);
        const uint32_t first = culler->plans[group].first_record + part->first_range + split;
        if (split == part->range_count || !trg_records_may_draw(culler, first, part->range_count - split))
            continue;
        if (!view.buffer)
            TRG_TRY(trg_group_constants(scene->context, lighting, culler, group, &view));
        trg_turn *turn;
        TRG_TRY(add_turn(scene, lighting, culler, first, &turn));
        turn->cover = part->alpha_mode == THRONG_ALPHA_MASK ? &cover_masked : &cover_solid;
        turn->light = &light_triangles;
        turn->bindings.constants[0] = view;
        turn->bindings.constants[1] = part->constants;
        turn->bindings.storage[6] = model->geometry.indices;
        turn->bindings.storage[7] = model->geometry.vertices;
        memcpy(turn->bindings.textures, part->textures, sizeof part->textures);
        memcpy(turn->bindings.samplers, part->samplers, sizeof part->samplers);
        turn->constants.ranges[1] = part->range_count - split;
        turn->constants.ranges[2] = (uint32_t)(model->geometry.indices.offset / sizeof(uint32_t));
        turn->constants.state[1] = !part->double_sided;
        turn->constants.state[2] = lighting->mirrored != culler->page->groups[group].mirrored;
    }
    return THRONG_OK;
}

static throng_result list_cards(throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                                uint32_t group, const trg_model *model) {
    const uint32_t record = culler->plans[group].first_record + model->range_count;
    if (!trg_raster_takes_cards(scene, lighting, culler, group) || !trg_records_may_draw(culler, record, 1))
        return THRONG_OK;
    trg_turn *turn;
    TRG_TRY(add_turn(scene, lighting, culler, record, &turn));
    turn->cover = &cover_cards;
    turn->light = &light_cards;
    return trg_impostor_bind(scene->context, lighting, culler, group, model, &turn->bindings);
}

static throng_result list_turns(throng_scene *scene, const trg_lighting *lighting) {
    scene->raster.turn_count = 0;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_culler *culler = scene->drawn[i];
        for (uint32_t group = 0; group < culler->page->group_count && culler->visible.buffer; group++) {
            if (!culler->plans[group].level_count)
                continue;
            const trg_model *model = trg_library_model(scene->library, culler->page->groups[group].model);
            TRG_TRY(list_triangles(scene, lighting, culler, group, model));
            TRG_TRY(list_cards(scene, lighting, culler, group, model));
        }
    }
    return THRONG_OK;
}

static throng_result cover(throng_context *context, trg_turn *turn, bool knows_depths) {
    turn->constants.state[3] = knows_depths;
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &turn->constants, sizeof turn->constants,
                          &turn->bindings.constants[2]));
    return trg_record_dispatch(context, turn->cover, &turn->bindings, turn->constants.ranges[3]);
}

throng_result trg_raster_draw(throng_scene *scene, const trg_lighting *lighting) {
    throng_context *context = scene->context;
    trg_raster *raster = &scene->raster;
    TRG_TRY(list_turns(scene, lighting));
    if (raster->turn_count == 0)
        return THRONG_OK;
    const trg_layer_constants layer = lay_out(&lighting->target, raster->turn_count);
    const uint32_t tiles = tile_count(lighting->target.viewport);
    TRG_TRY(trg_record_pass(context, "small"));
    TRG_TRY(trg_buffer_reserve(context, &raster->layer, TRG_USE_STORAGE,
                               (size_t)trg_raster_layer_bytes(&lighting->target, raster->turn_count),
                               TRG_DISCARD));
    trg_bindings whole = {.storage = {trg_buffer_span(raster->layer)}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &layer, sizeof layer, &whole.constants[0]));
    TRG_TRY(trg_record_wipe(context, raster->layer, layer.places[2]));
    for (uint32_t i = 0; i < raster->turn_count; i++) {
        trg_turn *turn = &raster->turns[i];
        turn->constants.layer = layer;
        turn->constants.state[0] = i + 1;
        turn->bindings.constants[3] = turn->bindings.constants[0];
        turn->bindings.storage[2] = whole.storage[0];
        TRG_TRY(cover(context, turn, false));
    }
    // A lit pixel is settled, and of equal depths the last should win.
    for (uint32_t i = raster->turn_count; i-- > 0;) {
        trg_turn *turn = &raster->turns[i];
        TRG_TRY(cover(context, turn, true));
        TRG_TRY(trg_record_dispatch(context, turn->light, &turn->bindings,
                                    (uint32_t)trg_divide_up(tiles, TRG_RASTER_LIT_TILES)));
    }
    return trg_record_draw(context, &(trg_draw){.program = &merge_programs[layer.size[3]],
                                                .state = {.depth_test = true, .depth_write = true},
                                                .bindings = whole,
                                                .direct = {.index_count = 6 * tiles, .instance_count = 1}});
}

void trg_raster_free(trg_raster *raster, throng_context *context) {
    trg_buffer_release(context, raster->layer);
    trg_free(trg_context_heap(context, THRONG_MEMORY_INSTANCES), raster->turns);
}
