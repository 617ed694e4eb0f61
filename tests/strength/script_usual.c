#include "script.h"

#include "props.h"
#include "scene/scene.h"

enum {
    MODELS = 5,
    COPIES = 8,
};

static const char TRIANGLE[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
    "\"min\":[0,0,0],\"max\":[1,1,0]}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

typedef struct world {
    throng_context *context;
    script_hooks hooks;
    throng_target target;
    throng_texture texture, atlas;
    throng_buffer matrices, readable;
    throng_model models[MODELS];
    throng_scene *scene;
    throng_instance instances[MODELS][COPIES];
    throng_sprite_set *set;
    throng_sprite_id sprites[COPIES];
    throng_tilemap *map;
    throng_font font;
    throng_emitter emitter;
    throng_batch batch;
    throng_camera camera;
    throng_color image[8 * 8];
    float places[COPIES][3];
    uint64_t seed;
    bool asked; // a pick, which is not yet collected
} world;

static throng_array scatter(world *it, float low, float high) {
    for (size_t i = 0; i < COPIES; i++)
        for (int axis = 0; axis < 3; axis++)
            it->places[i][axis] = test_uniform(&it->seed, low, high);
    return (throng_array){it->places, sizeof *it->places};
}

static void paint_image(world *it) {
    for (size_t i = 0; i < TRG_COUNT(it->image); i++) {
        const uint32_t bits = test_random(&it->seed);
        it->image[i] = (throng_color){(uint8_t)bits, (uint8_t)(bits >> 8), 200, i % 5 ? 255 : 0};
    }
}

static void make_resources(world *it) {
    throng_context *gpu = it->context;
    const throng_target_desc target = {SCRIPT_PANEL, SCRIPT_PANEL * SCRIPT_PANELS, .data = true};
    const float matrix[16] = {[0] = 2, [5] = 2, [10] = 2, [13] = 2, [15] = 1};
    const throng_image image = {8, 8, (uint8_t *)it->image};
    const throng_font_grid grid = {{8, 8, it->image}, 4, 4, "abcd"};
    const throng_batch_attribute position = {"position", .count = 3};
    const throng_batch_desc batch = {.streams = {{12}}, .attributes = &position, .attribute_count = 1};
    throng_rect source;
    paint_image(it);
    STEP((it->target = throng_target_create(gpu, &target)).id)
    STEP((it->texture = throng_texture_create(gpu, &(throng_texture_desc){8, 8, it->image})).id)
    STEP((it->atlas = throng_atlas_create(gpu, &(throng_atlas_desc){&image, 1, 1}, &source)).id)
    STEP((it->matrices = throng_buffer_create(gpu, &(throng_buffer_desc){sizeof matrix, matrix})).id)
    STEP((it->readable = throng_buffer_create(gpu, &(throng_buffer_desc){4, .readable = true})).id)
    STEP((it->font = throng_font_create_grid(gpu, &grid)).id)
    STEP((it->batch = throng_batch_create(gpu, &batch)).id)
}

static void make_scene(world *it) {
    throng_context *gpu = it->context;
    const throng_load_options plain = {.no_levels = true};
    STEP((it->models[0] = prop_with_levels(gpu)).id)
    STEP((it->models[1] = prop_with_skin(gpu)).id)
    STEP((it->models[2] = prop_square(gpu, THRONG_ALPHA_BLEND, it->texture)).id)
    STEP((it->models[3] = prop_square(gpu, THRONG_ALPHA_MASK, it->texture)).id)
    STEP((it->models[4] = throng_model_load_memory(gpu, TRIANGLE, sizeof TRIANGLE - 1, &plain)).id)
    STEP((it->scene = throng_scene_create(gpu, &(throng_scene_options){.attribute_bytes = 4})) != NULL)
    if (it->scene)
        it->scene->least_for_occlusion = it->scene->least_for_raster.each =
            it->scene->least_for_raster.in_all = 0;
    for (size_t i = 0; i < MODELS; i++) {
        const throng_instances copies = {COPIES, scatter(it, -3, 3), .ids = {it->image}};
        CALL(throng_scene_add_many(it->scene, it->models[i], &copies, it->instances[i]))
    }
    STEP(throng_scene_add_feed(it->scene, &(throng_feed_desc){it->models[0], 1, {it->matrices}}).id)
    CALL(throng_scene_play_many(it->scene, (throng_array){it->instances[1]}, &(throng_animations){COPIES}))
    CALL(throng_scene_set_shadows(it->scene, &(throng_shadows){1, 64, 20}))
}

static void make_flat_things(world *it) {
    throng_context *gpu = it->context;
    const throng_sprites sprites = {COPIES, .positions_3d = scatter(it, 0, SCRIPT_PANEL)};
    const throng_emitter_desc emitter = {.in_space = true, .rate = 20, .speed = {4}, .size = {2}};
    STEP((it->set = throng_sprite_set_create(gpu, &(throng_sprite_set_desc){it->atlas, THRONG_ORDER_Y})) !=
         NULL)
    CALL(throng_sprites_add(it->set, &sprites, it->sprites))
    STEP((it->emitter = throng_emitter_create(gpu, &emitter)).id)
    STEP((it->map = throng_tilemap_create(gpu, &(throng_tilemap_desc){.cell_width = 4, .cell_height = 4})) !=
         NULL)
    CALL(throng_tilemap_set_tileset(it->map, 1, &(throng_tileset){it->texture}))
    CALL(throng_tilemap_animate(it->map, 1, (throng_tile_frame[]){{2, 10}, {3, 10}}, 2))
    for (throng_layer_kind kind = THRONG_LAYER_CELLS; kind <= THRONG_LAYER_LIGHT; kind++) {
        const throng_layer_desc layer = {kind, .image = it->atlas, .ambient = {200, 200, 200}};
        CALL(throng_tilemap_add_layer(it->map, &layer, NULL))
    }
}

static void edit(world *it, uint32_t frame) {
    throng_context *gpu = it->context;
    const throng_array places = scatter(it, -3, 3);
    const throng_tile_object object = {2, {16, 4 + 8 * (float)frame}};
    const throng_cell_rect cells = {frame ? -1 : 3, 3, 2, 2};
    paint_image(it);
    CALL(throng_texture_update(gpu, it->texture, (throng_rect){0, 0, 8, 8}, it->image, 0))
    CALL(throng_buffer_update(gpu, it->matrices, 12 * sizeof(float), it->places, sizeof *it->places))
    CALL(throng_buffer_update(gpu, it->readable, 0, it->image, 4))
    CALL(throng_scene_move_many(it->scene, (throng_array){it->instances[frame * 2]}, COPIES / 2, places))
    CALL(throng_scene_remove(it->scene, it->instances[3][frame]))
    STEP(throng_scene_add(it->scene, it->models[2], &(throng_transform){{(float)frame, 1, 4}}).id)
    CALL(throng_scene_play(it->scene, it->instances[1][frame], &(throng_animation){.blend_seconds = 1}))
    CALL(throng_scene_set_time(it->scene, 0.3 * (frame + 1)))
    CALL(throng_sprite_move(it->set, it->sprites[frame], 5, 9))
    CALL(throng_sprite_remove(it->set, it->sprites[2 + frame]))
    CALL(throng_tilemap_set_cells(it->map, THRONG_LAYER_CELLS, cells, (uint32_t[]){1, 2, 3, 4}))
    CALL(throng_tilemap_set_light(it->map, THRONG_LAYER_LIGHT, cells, it->image))
    CALL(throng_tilemap_set_objects(it->map, THRONG_LAYER_OBJECTS, &object, 1))
    CALL(throng_emitter_burst(gpu, it->emitter, &(throng_burst){5}))
    CALL(throng_emitter_advance(gpu, it->emitter, 0.4, it->places[0]))
}

static throng_result paint_scene(world *it) {
    TRG_TRY(throng_scene_set_options(it->scene, &(throng_scene_options){.shadows = true}));
    return throng_scene_draw(it->scene, &it->camera);
}

static throng_result paint_scene_culled_by_cpu(world *it) {
    TRG_TRY(throng_scene_set_options(it->scene, &(throng_scene_options){THRONG_CULL_CPU, .shadows = true}));
    return throng_scene_draw(it->scene, &it->camera);
}

static throng_result paint_sprites(world *it) {
    TRG_TRY(throng_sprite_draw(it->context, it->texture, &(throng_sprite){{4, 4}}));
    TRG_TRY(throng_sprite_set_draw(it->set));
    return throng_sprites_draw(it->context, it->texture, &(throng_sprites){2, .positions = {it->places}});
}

static throng_result paint_tiles(world *it) {
    return throng_tilemap_draw(it->map, NULL);
}

static throng_result paint_text(world *it) {
    TRG_TRY(throng_text_draw(it->context, &(throng_text){"abc dab", .font = it->font, .wrap_width = 20}));
    return throng_text_debug(it->context, 0, 8, "%d", 42);
}

static throng_result paint_lines(world *it) {
    TRG_TRY(throng_line(it->context, (float[]){1, 2}, (float[]){20, 9}, NULL));
    return throng_line_circle(it->context, (float[]){12, 12}, 8, NULL);
}

static throng_result paint_space(world *it) {
    TRG_TRY(throng_canvas_set(it->context, &(throng_canvas){.space = &it->camera}));
    TRG_TRY(throng_sprite_set_draw(it->set));
    TRG_TRY(throng_sprite_draw(it->context, it->texture, &(throng_sprite){{1, 1}, .size = {3, 3}}));
    TRG_TRY(throng_sprite_draw(it->context, it->texture, &(throng_sprite){{0, 0, -1}, .size = {3, 3}}));
    return throng_emitter_draw(it->context, it->emitter);
}

static throng_result paint_batch(world *it) {
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    const throng_draw draw = {.vertex_count = 3, .instance_count = 1, .streams = {{corners}}};
    return throng_batch_draw(it->context, it->batch, &draw);
}

static throng_result paint_panel(world *it, uint32_t panel) {
    static throng_result (*const painters[SCRIPT_PANELS])(world *) = {
        paint_scene,   paint_scene_culled_by_cpu,
        paint_sprites, paint_tiles,
        paint_text,    paint_lines,
        paint_space,   paint_batch};
    TRG_TRY(script_start_panel(it->context, it->target, panel));
    TRG_TRY(painters[panel](it));
    return throng_canvas_set(it->context, NULL);
}

static throng_result pick(world *it, script_outcome *outcome) {
    const throng_rect area = {0, 0, SCRIPT_PANEL, SCRIPT_PANEL};
    if (!it->asked)
        TRG_TRY(throng_scene_pick_area(it->scene, &it->camera, area));
    it->asked = true;
    TRG_TRY(throng_finish(it->context));
    it->asked = false;
    throng_pick answer = {THRONG_ERROR_ARGUMENT};
    while (throng_scene_next_pick(it->scene, &answer))
        outcome->picked = (uint32_t)answer.count;
    return answer.result;
}

static void ask(world *it, script_outcome *outcome) {
    throng_context *gpu = it->context;
    const throng_read_desc read = {outcome->pixels, sizeof outcome->pixels, .ids = outcome->ids,
                                   .value_count = SCRIPT_PIXELS};
    const throng_ray ray = {{it->places[0][0], it->places[0][1], 9}, {0, 0, -1}};
    throng_found found = {0};
    throng_hit hit = {0};
    CALL(throng_target_read(gpu, it->target, &read))
    CALL(throng_frame_end(gpu))
    CALL(pick(it, outcome))
    CALL(throng_scene_query_box(it->scene, (float[]){0, 0, 0}, (float[]){9, 9, 9}, &found))
    CALL(throng_scene_cast_ray(it->scene, &ray, &hit))
    CALL(throng_buffer_read(gpu, it->readable, 0, &outcome->word, 4))
    STEP((outcome->text_width = throng_text_measure(gpu, &(throng_text){"measure"}).width) > 0)
    outcome->found = (uint32_t)found.count;
    outcome->distance = hit.distance;
}

static void release(world *it) {
    RELEASE(texture, it->texture)
    RELEASE(texture, it->atlas)
    RELEASE(buffer, it->matrices)
    RELEASE(buffer, it->readable)
    RELEASE(font, it->font)
    RELEASE(emitter, it->emitter)
    RELEASE(batch, it->batch)
    RELEASE(target, it->target)
    for (size_t i = 0; i < MODELS; i++)
        RELEASE(model, it->models[i])
    throng_scene_destroy(it->scene);
    throng_sprite_set_destroy(it->set);
    throng_tilemap_destroy(it->map);
}

void script_usual(throng_context *context, script_hooks hooks, script_outcome outcomes[SCRIPT_FRAMES]) {
    world made = {context, hooks, .camera = throng_camera_look(&(throng_look){{1, 2, 9}, .aspect = 1})};
    world *it = &made;
    make_resources(it);
    make_scene(it);
    make_flat_things(it);
    for (uint32_t frame = 0; frame < SCRIPT_FRAMES; frame++) {
        edit(it, frame);
        for (uint32_t panel = 0; panel < SCRIPT_PANELS; panel++)
            CALL(paint_panel(it, panel))
        ask(it, &outcomes[frame]);
    }
    hooks.releasing();
    release(it);
}
