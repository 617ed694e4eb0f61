// Bakes files in memory, and loads them as the library would, without a GPU.
#ifndef TEST_ASSETS_BAKING_H
#define TEST_ASSETS_BAKING_H

#include <jansson.h>

#include "assets/bake/stored.h"
#include "builder.h"

// A rolling sheet of 288 triangles, with a texture.
trg_bytes build_sheet(void);

// The same shape on two joints, with a clip that moves one of them.
trg_bytes build_flag(void);

typedef struct baked_file {
    uint8_t *data; // release it with free
    size_t size;
    size_t stored_at; // where the signature is
} baked_file;

static inline trg_bytes bytes_of(baked_file file) {
    return (trg_bytes){file.data, file.size};
}

size_t stored_position(baked_file file);

// Files that it names are looked for in the scratch folder.
baked_file bake(trg_bytes file);

// Replaces text with other text of the same length.
void overwrite(baked_file file, const char *old_text, const char *new_text);

// With integers as integers. Release it with json_decref.
json_t *json_of(trg_bytes glb);

typedef struct loaded {
    throng_error error;
    throng_bake_state state;
    bool generated;
    uint32_t level_count, triangles[THRONG_MAX_LEVELS];
    float errors[THRONG_MAX_LEVELS];
    double sum;               // of all the levels' attributes at each corner, each with a weight of its own
    throng_impostor impostor; // without its images
    uint64_t color_sum, surface_sum;
} loaded;

// The whole scene as one model.
loaded load(trg_bytes file);

void assert_same_levels(loaded actual, loaded expected);

#endif
