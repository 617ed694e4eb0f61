// What a sequence leaves, against its model and against objects made afresh from the model.
// THRONG_TEST_SEEDS sets how many sequences.
#include "sequence.h"

enum {
    STEPS = 2400,
    STEPS_TO_PICTURE = 400,
};

static const throng_color GROUND = {128, 128, 128, 255};

static void check_getters(kind of, const thing *it) {
    throng_color pixels[16];
    if (of == INSTANCE) {
        throng_instance_info info;
        assert_ok(throng_scene_get(SCENE, (throng_instance){it->id}, &info));
        for (int axis = 0; axis < 3; axis++)
            assert_true(info.matrix[12 + axis] == it->place[axis] &&
                        info.matrix[5 * axis] == it->place[3 + axis]);
        assert_memory_equal(&info.color, &it->color, sizeof info.color);
        assert_int_equal(info.hidden, it->hidden);
    } else if (of == SPRITE) {
        throng_sprite sprite;
        assert_ok(throng_sprite_get(run.set, (throng_sprite_id){it->id}, &sprite));
        assert_memory_equal(&sprite, &it->sprite, sizeof sprite);
    } else if (of == EMITTER) {
        uint32_t alive = 0;
        double age = 0;
        for (uint32_t i = it->history_count; i-- > 0 && (age += it->history[i].seconds) < 1;)
            alive += it->history[i].burst.count;
        assert_int_equal(throng_emitter_count(GPU, (throng_emitter){it->id}), alive);
    } else if (of != TEXTURE) {
        assert_ok(of == BUFFER ? throng_buffer_read(GPU, (throng_buffer){it->id}, 0, pixels, sizeof pixels)
                               : throng_target_read(GPU, (throng_target){it->id},
                                                    &(throng_read_desc){pixels, sizeof pixels}));
        assert_ok(throng_finish(GPU));
        assert_memory_equal(pixels, it->pixels, sizeof pixels);
    }
}

static void use_panel(uint32_t panel) {
    assert_ok(throng_target_use(GPU, run.rig.target, &(throng_rect){0, panel * SIDE, SIDE, SIDE}));
    assert_ok(throng_clear(GPU, GROUND));
}

static void draw(throng_scene *scene, throng_sprite_set *set, throng_tilemap *map,
                 thing things[KINDS][MOST + BULK], const float corner[2]) {
    const throng_camera camera = rig_pixel_camera(&(test_rig){.width = SIDE, .height = SIDE});
    use_panel(0);
    assert_ok(throng_scene_draw(scene, &camera));
    use_panel(1);
    assert_ok(throng_sprite_set_draw(set));
    use_panel(2);
    for (uint32_t i = 0; i < run.counts[TEXTURE]; i++)
        assert_ok(throng_sprite_draw(GPU, (throng_texture){things[TEXTURE][i].id},
                                     &(throng_sprite){{2 + 4 * (float)i, 2}}));
    for (uint32_t i = 0; i < run.counts[EMITTER]; i++)
        assert_ok(throng_emitter_draw(GPU, (throng_emitter){things[EMITTER][i].id}));
    for (uint32_t whole = 0; whole < 2; whole++) {
        use_panel(3 + whole);
        const float middle = (float)(2 * first_cell() + CELLS);
        const throng_camera_2d view = {
            {whole ? middle : corner[0], whole ? middle : corner[1]}, {16, 16}, whole ? 0.0625F : 1};
        assert_ok(throng_canvas_set(GPU, &(throng_canvas){view}));
        assert_ok(throng_tilemap_draw(map, NULL));
    }
    assert_ok(throng_canvas_set(GPU, NULL));
    rig_read(&run.rig);
}

static void draw_afresh(const float corner[2]) {
    static thing copies[KINDS][MOST + BULK];
    throng_scene *scene = throng_scene_create(GPU, &(throng_scene_options){THRONG_CULL_OFF, .unlit = true});
    throng_sprite_set *set = new_set(GPU);
    throng_tilemap *map = new_map();
    for (const thing *it = run.things[INSTANCE]; it < run.things[INSTANCE] + run.counts[INSTANCE]; it++) {
        const throng_instances one = as_instances(it, !it->hidden);
        assert_ok(throng_scene_add_many(scene, run.models[it->model], &one, NULL));
    }
    for (uint32_t i = 0; i < run.counts[SPRITE]; i++)
        throng_sprite_add(set, &run.things[SPRITE][i].sprite);
    for (uint32_t i = 0; i < run.counts[TEXTURE]; i++)
        copies[TEXTURE][i].id =
            throng_texture_create(
                GPU, &(throng_texture_desc){4, 4, run.things[TEXTURE][i].pixels, .no_mipmaps = true})
                .id;
    for (uint32_t i = 0; i < run.counts[EMITTER]; i++) {
        const thing *it = &run.things[EMITTER][i];
        copies[EMITTER][i].id = new_emitter(GPU, it->place[0]).id;
        for (uint32_t k = 0; k < it->history_count; k++)
            assert_ok(make_happen(copies[EMITTER][i].id, &it->history[k]));
    }
    assert_ok(throng_tilemap_set_cells(map, 0, (throng_cell_rect){first_cell(), first_cell(), CELLS, CELLS},
                                       run.cells[0]));
    draw(scene, set, map, copies, corner);
    throng_scene_destroy(scene);
    throng_sprite_set_destroy(set);
    throng_tilemap_destroy(map);
    for (uint32_t i = 0; i < run.counts[TEXTURE]; i++)
        assert_ok(throng_texture_destroy(GPU, (throng_texture){copies[TEXTURE][i].id}));
    for (uint32_t i = 0; i < run.counts[EMITTER]; i++)
        assert_ok(throng_emitter_destroy(GPU, (throng_emitter){copies[EMITTER][i].id}));
}

static void check_everything(void) {
    assert_int_equal(throng_scene_count(SCENE), run.counts[INSTANCE]);
    assert_int_equal(throng_sprite_set_count(run.set), run.counts[SPRITE]);
    for (kind of = 0; of < KINDS; of++)
        for (uint32_t i = 0; i < run.counts[of]; i++)
            check_getters(of, &run.things[of][i]);
    float corner[2] = {0};
    for (int32_t y = 0; y < CELLS; y++)
        for (int32_t x = 0; x < CELLS; x++) {
            require(throng_tilemap_get(run.map, 0, first_cell() + x, first_cell() + y) == run.cells[y][x]);
            if (run.cells[y][x])
                corner[0] = (float)(2 * (first_cell() + x)), corner[1] = (float)(2 * (first_cell() + y));
        }
    rig_cull(&run.rig, (int)below(2));
    draw(SCENE, run.set, run.map, run.things, corner);
    throng_color *edited = rig_keep(&run.rig);
    draw_afresh(corner);
    const uint32_t differences = rig_differences(&run.rig, edited, 1);
    free(edited);
    if (differences)
        fail_msg("seed %u, step %u: %u pixels differ", run.seed, run.step, differences);
    for (uint32_t i = 0; i < SIDE * run.rig.height; i++)
        run.drawn[i / (SIDE * SIDE)] += run.rig.pixels[i].b != GROUND.b;
}

static void random_calls_follow_the_model(void **state) {
    (void)state;
    throng_color sheet[16];
    for (size_t i = 0; i < TRG_COUNT(sheet); i++)
        sheet[i] = color();
    run.rig = rig_open(SIDE, PANELS * SIDE);
    throng_context *other = test_context();
    run.models[0] = rig_model(&run.rig, rig_gem(), NULL);
    run.models[1] = prop_square(GPU, THRONG_ALPHA_BLEND, (throng_texture){0});
    run.tiles = throng_texture_create(GPU, &(throng_texture_desc){4, 4, sheet});
    take_foreign_handles(other);
    const uint32_t seeds = setting("THRONG_TEST_SEEDS", 4);
    for (run.seed = 0; run.seed < seeds; run.seed++) {
        run.random = run.seed;
        run.counts[INSTANCE] = run.counts[SPRITE] = 0;
        memset(run.cells, 0, sizeof run.cells);
        rig_use_pages(&run.rig, run.seed % 4 < 2 ? 64 : 4096);
        run.set = new_set(GPU);
        run.map = new_map();
        for (run.step = 1; run.step <= STEPS; run.step++) {
            take_step();
            if (run.step % STEPS_TO_PICTURE == 0 || (run.step > STEPS / 2 && below(200) == 0))
                check_everything();
        }
        throng_sprite_set_destroy(run.set);
        throng_tilemap_destroy(run.map);
    }
    assert_in_range(run.refused, seeds * STEPS / 10, seeds * STEPS / 2);
    for (size_t i = 0; i < PANELS; i++)
        assert_true(run.drawn[i] > 20 * seeds);
    test_context_destroy(other);
    rig_close(&run.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_follow_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
