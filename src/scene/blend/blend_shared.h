// What the shaders of the blended queue read and write.
#ifndef TRG_SCENE_BLEND_SHARED_H
#define TRG_SCENE_BLEND_SHARED_H

#include "scene/cull/cull_shared.h"
#include "scene/shade/shade_shared.h"

#define TRG_QUEUE_THREADS 128U
#define TRG_DIRECTORY_EACH 8U // entries for each thread
#define TRG_QUEUE_BLOCK 1024U // values that one workgroup sums
#define TRG_QUEUE_CHUNK 1024U // triangles in one hardware instance
#define TRG_QUEUE_TEXTURES 12U

// A batch's stock is an array of uvec4. A vertex takes three. A triangle takes one: where its vertices are,
// and a word with its level, these flags and its material's place in the table.
// A skinned model's poses follow its vertices, which say where those start and take a fourth for their
// weights.
#define TRG_STOCK_VERTEX 3U
#define TRG_STOCK_LEVEL 15U
#define TRG_STOCK_BACK 16U // the reverse side of a double-sided triangle
#define TRG_STOCK_MATERIAL_SHIFT 5U

// A batch's texels are an array of uvec2. A copied texture starts with its count of levels and how it is
// sampled, then has each level's first texel and size, and then the texels, as linear halves.
#define TRG_COPY_HEADER 18U
#define TRG_COPY_MAGNIFY_NEAREST 16U // after two bits for each wrap
#define TRG_COPY_MINIFY_NEAREST 32U

TRG_STRUCT(trg_queued_material) {
    trg_material_constants constants;
    uint32_t sources[8]; // by map: a binding, or TRG_QUEUE_TEXTURES plus where its copy starts
};

// One visible instance.
TRG_STRUCT(trg_queued) {
    trg_affine transform;
    uint32_t color;
    uint32_t first, end; // its triangles in the stock
    uint32_t look;       // a byte for each end of its even level's fade, then of its odd level's
};

// A fade's ends count in steps of the dither, which leaves each byte's top bit free.
#define TRG_LOOK_STEPS 64U
#define TRG_LOOK_MIRRORED 0x80U

TRG_STRUCT(trg_queue_totals) {
    uint32_t instances, runs;
    uint32_t stride_shift; // the directory has an entry for every 1 << stride_shift runs
    uint32_t record[5];    // trg_draw_record
};

TRG_STRUCT(trg_queue_constants) {
    trg_uvec4 sizes; // words of marks, entries of the directory, log2 of the triangles in a run
};

// A page's part in a queue.
TRG_STRUCT(trg_queue_page) {
    trg_uvec4 slots; // what makes its slot the queue's, the queue's slots, its own
};

// What a group's listed instances are visited with.
TRG_STRUCT(trg_queue_visit) {
    trg_queue_page page;
    trg_uvec4 sizes; // levels, words of attributes, entries of the directory, words before the attributes
    trg_uvec4 naming;
    trg_uvec4 records[TRG_LEVELS]; // by level: one that draws it; y: 0 if there is none; z: its tag
};

// An instance's tag has a bit for each level that lists it, below its group's rank.
#define TRG_TAG_GROUP_SHIFT 16U

// What a group's instances are enlisted with.
TRG_STRUCT(trg_queue_group) {
    trg_view_constants view;
    trg_vec4 pivot;               // the point of the model whose depth orders it
    trg_uvec4 levels[TRG_LEVELS]; // its first and end triangle in the stock; z: TRG_LOOK_MIRRORED
};

#endif
