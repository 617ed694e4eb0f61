// Checks an emitter's description, and puts it in the form that the simulation reads.
#include <math.h>
#include <string.h>

#include "draw/particles/emitter.h"

enum {
    MAX_FLIPBOOK_SIDE = 4096
};

static const float ANY = -TRG_MAX_PARTICLE_VALUE, HALF_TURN = 3.1415927F;

_Static_assert(TRG_LIFE_KEYS == THRONG_MAX_LIFE_KEYS && TRG_EMIT_SPHERE == THRONG_EMIT_SPHERE,
               "the shaders' constants follow the header's");

throng_result trg_check_particle_values(throng_context *context, const char *name, const float *values,
                                        int count, float least) {
    for (int i = 0; i < count; i++)
        if (!(values[i] >= least && values[i] <= TRG_MAX_PARTICLE_VALUE))
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                              "the emitter's %s has %g; it must be from %g to %g", name, values[i], least,
                              TRG_MAX_PARTICLE_VALUE);
    return THRONG_OK;
}

void trg_emitter_aim(trg_emitter *emitter, const float direction[3]) {
    const double way[3] = {direction[0], direction[1], emitter->rules.kind[2] ? direction[2] : 0};
    const double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    for (int i = 0; i < 3; i++)
        emitter->direction[i] = length > 0 ? (float)(way[i] / length) : 0;
}

static throng_result read_between(throng_context *context, const char *name, throng_between given,
                                  float least, float unset, float pair[2]) {
    pair[0] = given.min == 0 && given.max == 0 ? unset : given.min;
    pair[1] = given.max == 0 && pair[0] > 0 ? pair[0] : given.max;
    TRG_TRY(trg_check_particle_values(context, name, pair, 2, least));
    if (pair[0] > pair[1])
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the emitter's %s has min %g above max %g", name,
                          pair[0], pair[1]);
    return THRONG_OK;
}

static throng_result check_key(throng_context *context, const char *name, uint32_t key, float at,
                               float before) {
    if (!(at >= before && at <= 1))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the emitter's %s[%u] is at %g; it must be from %g to 1", name, key, at, before);
    return THRONG_OK;
}

static throng_result read_keys(throng_context *context, const throng_emitter_desc *desc,
                               trg_particle_rules *rules) {
    if (desc->size_count > TRG_LIFE_KEYS || desc->color_count > TRG_LIFE_KEYS)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "the emitter has %u size keys and %u colour keys; the limit is %d of each",
                          desc->size_count, desc->color_count, TRG_LIFE_KEYS);
    rules->keys[0] = desc->size_count;
    rules->keys[1] = desc->color_count;
    rules->curves[0][1] = 1;
    memcpy(rules->colors[0], (trg_vec4){1, 1, 1, 1}, sizeof(trg_vec4));
    for (uint32_t i = 0; i < desc->size_count; i++) {
        const throng_size_key key = desc->sizes[i];
        TRG_TRY(check_key(context, "sizes", i, key.at, i ? desc->sizes[i - 1].at : 0));
        TRG_TRY(trg_check_particle_values(context, "scale", &key.scale, 1, 0));
        rules->curves[i][0] = key.at;
        rules->curves[i][1] = key.scale;
    }
    for (uint32_t i = 0; i < desc->color_count; i++) {
        const throng_color_key key = desc->colors[i];
        TRG_TRY(check_key(context, "colors", i, key.at, i ? desc->colors[i - 1].at : 0));
        rules->curves[i][2] = key.at;
        const uint8_t channels[4] = {key.color.r, key.color.g, key.color.b, key.color.a};
        for (int k = 0; k < 4; k++)
            rules->colors[i][k] = (float)channels[k] / 255;
    }
    return THRONG_OK;
}

static throng_result read_flipbook(throng_context *context, throng_flipbook given, throng_flipbook *book) {
    *book = (throng_flipbook){TRG_MAX(given.columns, 1), TRG_MAX(given.rows, 1), .rate = given.rate};
    if (book->columns > MAX_FLIPBOOK_SIDE || book->rows > MAX_FLIPBOOK_SIDE)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "a flipbook of %u by %u cells is past the limit of %d a side", book->columns,
                          book->rows, MAX_FLIPBOOK_SIDE);
    const uint32_t cells = book->columns * book->rows;
    if (given.frames > cells)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the flipbook has %u frames but only %u cells",
                          given.frames, cells);
    book->frames = given.frames ? given.frames : cells;
    return trg_check_particle_values(context, "flipbook.rate", &given.rate, 1, 0);
}

static throng_result check_plain_values(throng_context *context, const throng_emitter_desc *desc) {
    if ((unsigned)desc->shape > THRONG_EMIT_SPHERE)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "emitter shape %d is unknown", (int)desc->shape);
    if (!(desc->spread >= 0 && desc->spread <= HALF_TURN + 1e-3F))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the emitter's spread is %g; it must be 0 to pi radians", desc->spread);
    TRG_TRY(trg_check_particle_values(context, "position", desc->position, 3, ANY));
    TRG_TRY(trg_check_particle_values(context, "rate", &desc->rate, 1, 0));
    TRG_TRY(trg_check_particle_values(context, "extent", desc->extent, 3, ANY));
    TRG_TRY(trg_check_particle_values(context, "radius", &desc->radius, 1, 0));
    TRG_TRY(trg_check_particle_values(context, "direction", desc->direction, 3, ANY));
    TRG_TRY(trg_check_particle_values(context, "inherit", &desc->inherit, 1, ANY));
    TRG_TRY(trg_check_particle_values(context, "gravity", desc->gravity, 3, ANY));
    return trg_check_particle_values(context, "drag", &desc->drag, 1, 0);
}

throng_result trg_emitter_configure(throng_context *context, const throng_emitter_desc *desc,
                                    trg_emitter *emitter) {
    TRG_TRY(check_plain_values(context, desc));
    TRG_TRY(read_flipbook(context, desc->flipbook, &emitter->flipbook));
    trg_particle_rules *rules = &emitter->rules;
    *rules = (trg_particle_rules){
        .kind = {desc->seed, desc->shape, desc->in_space, emitter->flipbook.frames},
        .extent = {desc->extent[0], desc->extent[1], desc->extent[2], desc->radius},
        .gravity = {desc->gravity[0], desc->gravity[1], desc->gravity[2], desc->drag},
        .size = {0, 0, desc->spread, emitter->flipbook.rate},
    };
    TRG_TRY(read_between(context, "lifetime", desc->lifetime, 0, 1, &rules->lifetime_speed[0]));
    TRG_TRY(read_between(context, "speed", desc->speed, ANY, 0, &rules->lifetime_speed[2]));
    TRG_TRY(read_between(context, "size", desc->size, 0, 1, rules->size));
    TRG_TRY(read_between(context, "rotation", desc->rotation, ANY, 0, &rules->rotation_spin[0]));
    TRG_TRY(read_between(context, "spin", desc->spin, ANY, 0, &rules->rotation_spin[2]));
    TRG_TRY(read_keys(context, desc, rules));
    memcpy(emitter->position, desc->position, sizeof emitter->position);
    trg_emitter_aim(emitter, desc->direction);
    emitter->rate = desc->rate;
    emitter->inherit = desc->inherit;
    return THRONG_OK;
}
