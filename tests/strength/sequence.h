// Seeded calls, with bad handles and numbers among them, and a plain model of what they should leave.
#ifndef TEST_STRENGTH_SEQUENCE_H
#define TEST_STRENGTH_SEQUENCE_H

#include "props.h"

enum {
    SIDE = 32,
    MOST = 64, // objects of a kind
    BULK = 6,
    CELLS = 256, // a side of the part of a map that is used
    PANELS = 5,  // of the picture, one below another
};

typedef enum kind {
    INSTANCE,
    SPRITE,
    TEXTURE,
    BUFFER,
    TARGET,
    EMITTER,
    KINDS
} kind;

typedef struct happening {
    double seconds;
    throng_burst burst;
} happening;

// What the model knows of an object of any kind.
typedef struct thing {
    uint64_t id;
    float place[6]; // an instance's position and scale
    throng_color color;
    uint32_t model;
    bool hidden;
    throng_sprite sprite;
    throng_color pixels[16]; // 4 by 4, or a buffer's bytes
    happening history[8];
    uint32_t history_count;
} thing;

typedef struct sequence {
    test_rig rig;
    throng_model models[2];
    throng_texture tiles;
    throng_sprite_set *set;
    throng_tilemap *map;
    thing things[KINDS][MOST + BULK], scratch; // in the order of adding
    uint32_t counts[KINDS];
    uint64_t stale[KINDS], foreign[KINDS];
    uint32_t cells[CELLS][CELLS];
    uint32_t seed, step, refused, drawn[PANELS];
    uint64_t random;
    uint32_t faults; // a bit for each error that the next call may give; with none it must succeed
} sequence;

extern sequence run;

#define GPU run.rig.context
#define SCENE run.rig.scene

uint32_t below(uint32_t count);
throng_color color(void);
throng_instances as_instances(const thing *things, size_t count);
throng_emitter new_emitter(throng_context *context, float speed);
throng_result make_happen(uint64_t id, const happening *event);

// Odd seeds have an infinite map, around zero.
int32_t first_cell(void);

throng_tilemap *new_map(void);
throng_sprite_set *new_set(throng_context *context);
void take_foreign_handles(throng_context *other);

// Makes one call, perhaps a bad one, on both the library and the model.
void take_step(void);

#endif
