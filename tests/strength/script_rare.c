#include "script.h"

#include "gpu/readback.h"
#include "gpu/state.h"
#include "props.h"
#include "scene/scene.h"

THRONG_DECLARE_SHADING(swaying);

enum {
    MANY = 2100,  // more than a cluster, a run of sprites, a panel's pixels or a tile of the sort
    GLASSES = 14, // more textures than blended models can bind at once
};

enum {
    IN_COMPUTE,
    OCCLUDED,
    BLENDED,
    SCENES
};

typedef struct world {
    throng_context *context;
    script_hooks hooks;
    throng_target target, multisampled;
    throng_texture textures[GLASSES];
    throng_buffer feed;
    throng_model gem, skinned, glasses[GLASSES];
    throng_scene *scenes[SCENES];
    throng_shading shading;
    throng_font kerned, shaped;
    throng_tilemap *map;
    throng_batch batch;
    throng_camera camera;
    throng_color image[4 * 4];
    float places[MANY][3];
} world;

// A font of which every glyph is a block.

static throng_result shape(void *user, const uint32_t *codes, uint32_t code_count,
                           const throng_shaped_glyph **glyphs, uint32_t *glyph_count, throng_error *error) {
    (void)user, (void)error;
    static throng_shaped_glyph made[8];
    for (uint32_t i = 0; i < code_count; i++)
        made[i] = (throng_shaped_glyph){codes[i], i, 5};
    *glyphs = made;
    *glyph_count = code_count;
    return THRONG_OK;
}

static throng_result render(void *user, uint32_t id, float shift, throng_glyph_image *image,
                            throng_error *error) {
    (void)user, (void)shift, (void)error;
    static uint8_t coverage[4 * 4];
    memset(coverage, (int)id, sizeof coverage);
    *image = (throng_glyph_image){4, 4, coverage, 4, 0, -4};
    return THRONG_OK;
}

static void make_flat_things(world *it) {
    throng_context *gpu = it->context;
    const throng_font_desc kerned = {{.line_height = 4},
                                     &(throng_font_page){4, 4, it->image},
                                     &(throng_glyph){'a', .source = {0, 0, 4, 4}, .advance = 4},
                                     &(throng_kerning){'a', 'a', 2},
                                     1,
                                     1,
                                     1};
    const throng_font_source shaped = {{6, 6, 5}, shape, render};
    const throng_batch_attribute attributes[] = {{"position", .count = 3},
                                                 {"color", THRONG_VALUE_UNORM8, 4, .stream = 1}};
    const throng_batch_desc batch = {.streams = {{12}, {4, THRONG_STREAM_INSTANCES, 2}}, attributes, 2};
    STEP((it->kerned = throng_font_create(gpu, &kerned)).id)
    STEP((it->shaped = throng_font_create_from_source(gpu, &shaped)).id)
    STEP((it->batch = throng_batch_create(gpu, &batch)).id)
    STEP((it->shading = throng_shading_create(gpu, &(throng_shading_desc){&swaying})).id)
    CALL(throng_shading_set_uniforms(gpu, it->shading, &(float){0.1F}, sizeof(float)))
    STEP((it->map = throng_tilemap_create(gpu, &(throng_tilemap_desc){0, 64, 64, 2, 2})) != NULL)
    CALL(throng_tilemap_set_tileset(it->map, 1, &(throng_tileset){it->textures[0]}))
    CALL(throng_tilemap_add_layer(it->map, NULL, NULL))
}

static void make_scenes(world *it) {
    throng_context *gpu = it->context;
    const throng_scene_options options[SCENES] = {{.impostors_off = true, .lod_pixels = 0.1F},
                                                  {.lod_pixels = 1000}};
    const float matrix_and_pose[18] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1, [17] = 0.5F};
    const throng_instances crowd = {SCRIPT_PANEL * SCRIPT_PANEL, {it->places}};
    STEP((it->gem = prop_with_levels(gpu)).id)
    STEP((it->skinned = prop_with_skin(gpu)).id)
    STEP(
        (it->feed = throng_buffer_create(gpu, &(throng_buffer_desc){18 * sizeof(float), matrix_and_pose})).id)
    for (size_t i = 0; i < SCENES; i++) {
        STEP((it->scenes[i] = throng_scene_create(gpu, &options[i])) != NULL)
        if (it->scenes[i])
            it->scenes[i]->least_for_occlusion = i == OCCLUDED ? 0 : UINT64_MAX;
    }
    if (it->scenes[IN_COMPUTE])
        it->scenes[IN_COMPUTE]->least_for_raster.each = it->scenes[IN_COMPUTE]->least_for_raster.in_all = 0;
    CALL(throng_scene_add_many(it->scenes[IN_COMPUTE], it->gem, &crowd, NULL))
    CALL(throng_scene_add_many(it->scenes[OCCLUDED], it->gem, &crowd, NULL))
    for (size_t i = 0; i < GLASSES; i++) {
        const throng_transform place = {{(float)i - 7, 0, (float)i}, .scale = {9, 9, 9}};
        STEP((it->glasses[i] = prop_square(gpu, THRONG_ALPHA_BLEND, it->textures[i])).id)
        STEP(throng_scene_add(it->scenes[BLENDED], it->glasses[i], &place).id)
    }
    const throng_feed_desc feed = {it->skinned, 1, {it->feed}, .poses = {it->feed, 16 * sizeof(float)}};
    STEP(throng_scene_add_feed(it->scenes[BLENDED], &feed).id)
    CALL(throng_scene_set_shadows(it->scenes[BLENDED], &(throng_shadows){1, 64, 20}))
}

static throng_result paint_sprites(world *it, const throng_camera *space) {
    const throng_sprites sprites = {
        MANY, {.size = {1, 1}}, .positions_3d = {it->places}, .attributes = {it->places}};
    TRG_TRY(throng_canvas_set(it->context, &(throng_canvas){.space = space, .shading = it->shading}));
    TRG_TRY(throng_sprite_draw(it->context, it->textures[0], &(throng_sprite){{4, 4}}));
    return throng_sprites_draw(it->context, it->textures[0], &sprites);
}

static throng_result paint_text_and_lines(world *it) {
    TRG_TRY(throng_text_draw(it->context, &(throng_text){"aaa", .font = it->kerned}));
    TRG_TRY(throng_text_draw(it->context, &(throng_text){"xyz", .font = it->shaped, .position = {0, 8}}));
    TRG_TRY(throng_line_polyline(it->context, &(throng_polyline){4, {it->places}}, NULL));
    return throng_line_segments(it->context, &(throng_segments){2, {it->places[4]}, {it->places[8]}}, NULL);
}

// So far out that cells are drawn from their averages.
static throng_result paint_tiles(world *it) {
    TRG_TRY(throng_canvas_set(it->context, &(throng_canvas){{.zoom = 0.125F}}));
    return throng_tilemap_draw(it->map, NULL);
}

static throng_result paint_batch(world *it) {
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    void *colors = throng_batch_reserve(it->context, it->batch, 1, 2);
    if (!colors)
        return throng_last_error(it->context)->code;
    memcpy(colors, it->image, 2 * sizeof(throng_color));
    return throng_batch_draw(it->context, it->batch,
                             &(throng_draw){.vertex_count = 3, .instance_count = 4, .streams = {{corners}}});
}

static throng_result paint_panel(world *it, uint32_t panel) {
    TRG_TRY(script_start_panel(it->context, it->target, panel));
    TRG_TRY(panel < SCENES        ? throng_scene_draw(it->scenes[panel], &it->camera)
            : panel == SCENES     ? paint_sprites(it, NULL)
            : panel == SCENES + 1 ? paint_sprites(it, &it->camera)
            : panel == SCENES + 2 ? paint_text_and_lines(it)
            : panel == SCENES + 3 ? paint_tiles(it)
                                  : paint_batch(it));
    return throng_canvas_set(it->context, NULL);
}

// As throng_target_save reads.
static throng_result read_multisampled(world *it, uint32_t *word) {
    trg_heap *heap = trg_records_heap(it->context);
    uint8_t *pixels = NULL;
    TRG_TRY(throng_target_use(it->context, it->multisampled, NULL));
    TRG_TRY(throng_clear(it->context, it->image[1]));
    TRG_TRY(trg_read_now(it->context, it->multisampled, heap, &pixels, &(throng_rect){0}));
    memcpy(word, pixels, sizeof *word);
    trg_free(heap, pixels);
    return THRONG_OK;
}

static void draw_frame(world *it, uint32_t frame, script_outcome *outcome) {
    uint32_t cells[64 * 32];
    for (size_t i = 0; i < TRG_COUNT(cells); i++)
        cells[i] = 1 + i % 4;
    throng_found found = {0};
    CALL(throng_tilemap_set_cells(it->map, 0, (throng_cell_rect){0, 32 * (int32_t)frame, 64, 32}, cells))
    CALL(throng_scene_draw_shadows(it->scenes[BLENDED], &it->camera, &(throng_shadow_maps){0}))
    for (uint32_t panel = 0; panel < SCRIPT_PANELS; panel++)
        CALL(paint_panel(it, panel))
    CALL(throng_target_read(it->context, it->target,
                            &(throng_read_desc){outcome->pixels, sizeof outcome->pixels}))
    CALL(read_multisampled(it, &outcome->word))
    CALL(
        throng_scene_query_screen(it->scenes[OCCLUDED], &it->camera, 8, 8, (throng_rect){0, 0, 8, 4}, &found))
    outcome->found = (uint32_t)found.count;
}

static void release(world *it) {
    for (size_t i = 0; i < GLASSES; i++) {
        RELEASE(texture, it->textures[i])
        RELEASE(model, it->glasses[i])
    }
    RELEASE(model, it->gem)
    RELEASE(model, it->skinned)
    RELEASE(buffer, it->feed)
    RELEASE(shading, it->shading)
    RELEASE(font, it->kerned)
    RELEASE(font, it->shaped)
    RELEASE(batch, it->batch)
    RELEASE(target, it->target)
    RELEASE(target, it->multisampled)
    for (size_t i = 0; i < SCENES; i++)
        throng_scene_destroy(it->scenes[i]);
    throng_tilemap_destroy(it->map);
}

void script_rare(throng_context *context, script_hooks hooks, script_outcome outcomes[SCRIPT_FRAMES]) {
    world made = {context, hooks, .camera = throng_camera_look(&(throng_look){{1, 2, 60}, .aspect = 1})};
    world *it = &made;
    const throng_target_desc panels = {SCRIPT_PANEL, SCRIPT_PANEL * SCRIPT_PANELS};
    uint64_t seed = 1;
    for (size_t i = 0; i < MANY; i++)
        for (int axis = 0; axis < 3; axis++)
            it->places[i][axis] = test_uniform(&seed, -SCRIPT_PANEL, SCRIPT_PANEL);
    for (size_t i = 0; i < GLASSES; i++) {
        for (size_t k = 0; k < TRG_COUNT(it->image); k++)
            it->image[k] = (throng_color){(uint8_t)test_random(&seed), (uint8_t)(16 * k), 200, 255};
        STEP((it->textures[i] = throng_texture_create(context, &(throng_texture_desc){4, 4, it->image})).id)
    }
    STEP((it->target = throng_target_create(context, &panels)).id)
    STEP((it->multisampled = throng_target_create(context, &(throng_target_desc){4, 4, 4})).id)
    make_scenes(it);
    make_flat_things(it);
    for (uint32_t frame = 0; frame < SCRIPT_FRAMES; frame++)
        draw_frame(it, frame, &outcomes[frame]);
    hooks.releasing();
    release(it);
}
