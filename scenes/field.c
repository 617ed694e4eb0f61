#include "field.h"

#include <math.h>

#include "random.h"

static const float view_height = 4; // in D
static const float view_tilt = 10 * SCENES_PI / 180;
static const float view_fov_degrees = 60;

field_layout field_plan(const field_desc *desc) {
    field_layout field = {.desc = *desc};
    for (uint32_t model = 0; model < desc->model_count; model++)
        for (int axis = 0; axis < 3; axis++)
            field.unit = fmaxf(field.unit, desc->boxes[model].max[axis] - desc->boxes[model].min[axis]);
    if (field.unit == 0)
        field.unit = 1;
    field.pitch = field.unit * (desc->spacing > 0 ? desc->spacing : 1.5f);
    field.columns = (uint32_t)fmax(1, ceil(sqrt(desc->count)));
    field.rows = (uint32_t)ceil((double)desc->count / field.columns);
    field.half_width = field.pitch * (float)field.columns / 2;
    return field;
}

// A Feistel network permutes the numbers of 2 * half_bits bits; walking its cycle until the result is
// below `count` permutes just those. So the shuffle needs no table.
static uint32_t shuffle(uint32_t index, uint32_t count, uint32_t half_bits, uint64_t key) {
    const uint32_t mask = (1U << half_bits) - 1;
    do {
        uint32_t left = index >> half_bits, right = index & mask;
        for (uint64_t round = 0; round < 4; round++) {
            const uint32_t mixed = left ^ ((uint32_t)random_mix(key + (round << 32) + right) & mask);
            left = right;
            right = mixed;
        }
        index = left << half_bits | right;
    } while (index >= count);
    return index;
}

static field_placement place_in_cell(const field_layout *field, uint32_t cell, uint32_t model, uint64_t key) {
    uint64_t state = random_mix(~key + cell);
    const uint32_t column = cell % field->columns, row = cell / field->columns;
    const float x = (float)column - (float)(field->columns - 1) / 2 + random_between(&state, -0.25f, 0.25f);
    const float z = (float)row - (float)(field->rows - 1) / 2 + random_between(&state, -0.25f, 0.25f);
    const float half_turn = random_between(&state, 0, SCENES_PI);
    const float scale = random_between(&state, 0.75f, 1.25f);

    const float qy = sinf(half_turn), qw = cosf(half_turn);
    const float sine = 2 * qy * qw, cosine = qw * qw - qy * qy;
    const field_box *box = &field->desc.boxes[model];
    const float centre_x = scale * (box->min[0] + box->max[0]) / 2;
    const float centre_z = scale * (box->min[2] + box->max[2]) / 2;
    return (field_placement){
        .position = {x * field->pitch - (cosine * centre_x + sine * centre_z), -scale * box->min[1],
                     z * field->pitch - (cosine * centre_z - sine * centre_x)},
        .rotation = {0, qy, 0, qw},
        .scale = scale,
        .model = model,
    };
}

void field_place(const field_layout *field, uint32_t first, uint32_t count, field_placement *placements) {
    const field_desc *desc = &field->desc;
    const uint64_t key = random_mix(desc->seed + 1);
    uint32_t half_bits = 1;
    while ((uint64_t)1 << 2 * half_bits < desc->count)
        half_bits++;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t model = field_model_of(field, first + i);
        placements[i] = place_in_cell(field, shuffle(first + i, desc->count, half_bits, key), model, key);
    }
}

throng_instances field_instances(const field_placement *placements, size_t count) {
    return (throng_instances){
        .count = count,
        .positions = {placements->position, sizeof *placements},
        .rotations = {placements->rotation, sizeof *placements},
        .uniform_scales = {&placements->scale, sizeof *placements},
    };
}

field_box field_placed_box(const field_layout *field, const field_placement *placement) {
    const field_box *box = &field->desc.boxes[placement->model];
    const float qy = placement->rotation[1], qw = placement->rotation[3];
    const float sine = 2 * qy * qw, cosine = qw * qw - qy * qy;
    const float turn[3][3] = {{cosine, 0, sine}, {0, 1, 0}, {-sine, 0, cosine}};
    field_box placed;
    for (int row = 0; row < 3; row++) {
        placed.min[row] = placed.max[row] = placement->position[row];
        for (int column = 0; column < 3; column++) {
            const float factor = placement->scale * turn[row][column];
            const float a = factor * box->min[column], b = factor * box->max[column];
            placed.min[row] += a < b ? a : b;
            placed.max[row] += a < b ? b : a;
        }
    }
    return placed;
}

static throng_look look_from(const field_layout *field, float x, float z, float aspect, float heading) {
    // A far target keeps the direction precise at the edge of a large field.
    const float reach = field->half_width + field->unit, height = view_height * field->unit;
    return (throng_look){
        .eye = {x, height, z},
        .target = {x - reach * sinf(heading), height - reach * tanf(view_tilt), z - reach * cosf(heading)},
        .aspect = aspect,
        .fov_degrees = view_fov_degrees,
        .near_plane = field->unit / 100,
    };
}

throng_look field_view(const field_layout *field, float aspect, float heading) {
    return look_from(field, 0, 0, aspect, heading);
}

throng_look field_corner_view(const field_layout *field, float aspect) {
    // The two side corners lie 45 degrees off the diagonal; a narrower view has to step back to hold them.
    const float spread = tanf(view_fov_degrees * SCENES_PI / 360) * aspect * cosf(view_tilt);
    const float corner = (field->half_width + 6 * field->unit) / fminf(spread, 1);
    return look_from(field, corner, corner, aspect, SCENES_PI / 4);
}
