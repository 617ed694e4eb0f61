// An army on a forest road, under the sun's shadows. A click selects a soldier, and a drag many.
#include <string.h>
#include <throng/lines.h>
#include <throng/pick.h>
#include <throng/text.h>

#include "army/troops.h"
#include "base/error.h"
#include "demo.h"
#include "failure.h"
#include "landscape/parts.h"

static const float fov_degrees = 42;
static const float least_drag = 4; // pixels
static const throng_color gold = {255, 214, 90, 255};

typedef struct campaign {
    throng_scene *world, *backdrop;
    throng_scene_options options; // of the world
    throng_instance sky;
    troops army;
    bool pressed;
    float pressed_at[2];
} campaign;

static throng_result set_lighting(throng_scene *world, const demo_desc *desc) {
    throng_light light = {.to_sun = {-0.62f, 0.62f, 0.48f},
                          .sun = {2.0f, 1.65f, 1.15f},
                          .sky = {0.36f, 0.46f, 0.62f},
                          .ground = {0.2f, 0.18f, 0.12f},
                          .fog_color = {196, 208, 223, 255},
                          .fog_distance = 2600};
    light = demo_light(desc, light);
    return throng_scene_set_light(world, &light);
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    campaign *show = state;
    const uint32_t count = desc->count ? desc->count : 20000;
    const valley land = {100 * desc->seed, troops_road_length(count)};
    show->options = desc->options;
    show->options.lod_pixels = 2; // crowds and leaves hide more than the default
    show->world = throng_scene_create(context, &show->options);
    show->backdrop = throng_scene_create(context, NULL);
    if (!show->world || !show->backdrop || set_lighting(show->world, desc) != THRONG_OK)
        return failure_of_context(context, error);
    TRG_TRY(troops_create(&show->army, show->world, count, error));
    if (desc->progress)
        desc->progress(desc->user, 0.3);
    TRG_TRY(valley_add(&land, show->world, error));
    *info = (demo_info){
        {.eye = {-6.5f, 6, 21}, .target = {3, 1.6f, -12}, .fov_degrees = fov_degrees, .near_plane = 0.2f},
        throng_scene_count(show->world),
        show->world,
        &show->options,
        .shadow_distance = 400,
        .takes_left_button = true};
    return backdrop_add_sky(show->backdrop, land.seed, &show->sky, error);
}

// Between where the button went down and the cursor, within the viewport.
static throng_rect dragged_area(const campaign *show, const demo_frame *frame) {
    const float size[2] = {(float)frame->width, (float)frame->height};
    uint32_t low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        const float from = fminf(fmaxf(show->pressed_at[axis], 0), size[axis] - 1);
        const float to = fminf(fmaxf(frame->input.cursor[axis], 0), size[axis] - 1);
        low[axis] = (uint32_t)fminf(from, to);
        high[axis] = (uint32_t)fmaxf(from, to) + 1;
    }
    return (throng_rect){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

static bool is_drag(const campaign *show, const demo_frame *frame) {
    const float *cursor = frame->input.cursor;
    return hypotf(cursor[0] - show->pressed_at[0], cursor[1] - show->pressed_at[1]) >= least_drag;
}

static throng_result ask_on_release(campaign *show, const demo_frame *frame) {
    const bool released = show->pressed && !frame->input.left;
    if (frame->input.left && !show->pressed)
        memcpy(show->pressed_at, frame->input.cursor, sizeof show->pressed_at);
    show->pressed = frame->input.left;
    if (!released)
        return THRONG_OK;
    if (is_drag(show, frame))
        return throng_scene_pick_area(show->world, frame->camera, dragged_area(show, frame));
    return throng_scene_pick(show->world, frame->camera, (int32_t)show->pressed_at[0],
                             (int32_t)show->pressed_at[1]);
}

// An answer comes a frame or two after its question. Trees and the ground have no id.
static throng_result take_answers(campaign *show) {
    for (throng_pick pick; throng_scene_next_pick(show->world, &pick);) {
        for (uint32_t i = 0; i < show->army.count; i++)
            TRG_TRY(troops_select(&show->army, i, false));
        for (size_t i = 0; i < pick.count; i++)
            if (pick.picked[i].id)
                TRG_TRY(troops_select(&show->army, pick.picked[i].id - 1, true));
    }
    return THRONG_OK;
}

// A lone soldier also gets an arrow, which shows through whatever hides him.
static throng_result draw_markers(const troops *army, throng_context *context, const demo_frame *frame) {
    TRG_TRY(throng_canvas_set(context, &(throng_canvas){.space = frame->camera}));
    for (uint32_t i = 0, left = army->selected_count; left > 0; i++) {
        if (!army->selected[i])
            continue;
        left--;
        throng_instance_info soldier;
        TRG_TRY(throng_scene_get(army->scene, army->soldiers[i], &soldier));
        const float x = soldier.matrix[12], y = soldier.matrix[13], z = soldier.matrix[14];
        TRG_TRY(throng_line_circle_3d(context, (float[]){x, y + 0.06f, z}, (float[]){0, 1, 0}, 0.52f,
                                      &(throng_line_style){gold, 0.06f, .world_width = true}));
        if (army->selected_count > 1)
            continue;
        const float ends[2][3] = {{x, y + 2.1f, z}, {x, y + 2.7f, z}}, widths[2] = {0, 0.55f};
        TRG_TRY(throng_canvas_set(context, &(throng_canvas){.space = frame->camera, .on_top = true}));
        TRG_TRY(throng_line_polyline(context, &(throng_polyline){2, {ends}, true, .widths = {widths}},
                                     &(throng_line_style){gold, .world_width = true}));
    }
    return throng_canvas_set(context, NULL);
}

static throng_result draw_caption(const troops *army, throng_context *context, const demo_frame *frame) {
    const float line = (float)frame->height - 24;
    if (army->selected_count > 1)
        return throng_text_debug(context, 8, line, "%u of %u selected", army->selected_count, army->count);
    if (army->selected_count == 1) {
        uint32_t soldier = 0;
        while (!army->selected[soldier])
            soldier++;
        return throng_text_debug(context, 8, line, "Company %u, rank %u, file %u", soldier / COMPANY_SIZE + 1,
                                 soldier % COMPANY_SIZE / COMPANY_FILES + 1, soldier % COMPANY_FILES + 1);
    }
    // Without a window the cursor stays at 0, 0, and a picture needs no instructions.
    const bool pointed = frame->input.cursor[0] != 0 || frame->input.cursor[1] != 0;
    return pointed ? throng_text_debug(context, 8, line, "Click or drag to select; M halts") : THRONG_OK;
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    campaign *show = state;
    TRG_TRY(take_answers(show));
    if (frame->input.pressed['M'])
        TRG_TRY(troops_set_halted(&show->army, !show->army.halted));
    TRG_TRY(troops_advance(&show->army, frame->step, frame->camera->origin,
                           2 / (frame->camera->projection[5] * (float)frame->height)));
    TRG_TRY(throng_scene_draw(show->world, frame->camera));
    TRG_TRY(ask_on_release(show, frame));
    TRG_TRY(backdrop_draw(show->backdrop, show->sky, frame->camera));
    TRG_TRY(draw_markers(&show->army, context, frame));
    if (show->pressed && is_drag(show, frame)) {
        const throng_rect area = dragged_area(show, frame);
        TRG_TRY(throng_line_rect(context, (float[]){(float)area.x, (float)area.y},
                                 (float[]){(float)(area.x + area.width), (float)(area.y + area.height)},
                                 &(throng_line_style){gold, 2}));
    }
    return draw_caption(&show->army, context, frame);
}

static void destroy(void *state) {
    campaign *show = state;
    troops_free(&show->army);
}

const demo demo_army = {sizeof(campaign), create, draw, destroy};
