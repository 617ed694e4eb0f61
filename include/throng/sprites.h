// Sprites: textured rectangles on the canvas. Under a canvas with `space` they are billboards, which face the
// camera, and which alpha blending sorts from back to front before any other order. See docs/sprites.md.
#ifndef THRONG_SPRITES_H
#define THRONG_SPRITES_H

#include <throng/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum throng_sprite_flag {
    THRONG_SPRITE_FLIP_X = 1, // mirrors the image within its rectangle
    THRONG_SPRITE_FLIP_Y = 2,
    THRONG_SPRITE_HIDDEN = 4,
    // For sprites that shrink or fade away: all zeros is nothing to see, and not the default.
    THRONG_SPRITE_EXACT_SIZE = 8,
    THRONG_SPRITE_EXACT_TINT = 16,
    THRONG_SPRITE_KEEP_ZEROS = 24, // both
} throng_sprite_flag;

// Zeroed, it is the whole texture at its own size, centred on the origin. A sprite with a value that is not
// finite is not drawn.
typedef struct throng_sprite {
    float position[3]; // of the pivot, in the world; z counts only in space
    float rotation;    // radians, clockwise about the pivot
    float size[2];     // world units; negative mirrors about the pivot; all zeros is the source's pixels
    // In sizes: 0, 0.5 is the feet, and -0.5, -0.5 the top left, which text and tiles count their `pivot`
    // from.
    float pivot_from_center[2];
    throng_color tint;  // multiplies the texture; all zeros is white
    uint16_t flags;     // throng_sprite_flag
    int16_t layer;      // in a sorted set, higher layers are drawn later
    throng_rect source; // pixels of the texture, cut off at its edges; all zeros is the whole of it
} throng_sprite;

// Many sprites' values. Each array is optional, and zeros in `sizes` and `tints` are taken as they are.
typedef struct throng_sprites {
    size_t count;
    throng_sprite common;            // gives what no array does
    throng_array positions;          // 2 floats
    throng_array positions_3d;       // 3 floats, in place of `positions`
    throng_array rotations;          // 1 float
    throng_array sizes;              // 2 floats
    throng_array scales;             // 1 float, which multiplies the size
    throng_array pivots_from_center; // 2 floats
    throng_array tints;              // throng_color
    throng_array sources;            // throng_rect
    throng_array flags;              // uint32_t: the flips, and THRONG_SPRITE_HIDDEN
    throng_array layers;             // int32_t, held to the range of int16_t
    throng_array attributes; // the shading's THRONG_ATTRIBUTES, or the set's `attribute_bytes`; absent: zeros
} throng_sprites;

// Immediate sprites last for one frame, and are drawn in the order given. The null texture is one white
// pixel.

// Neighbouring calls with one texture share a draw call.
throng_result throng_sprite_draw(throng_context *context, throng_texture texture,
                                 const throng_sprite *sprite);

// Uploads only the arrays that are given.
throng_result throng_sprites_draw(throng_context *context, throng_texture texture,
                                  const throng_sprites *sprites);

// A set keeps sprites of one texture on the GPU. It uploads what changed, and draws what is in view.
typedef struct throng_sprite_set throng_sprite_set;

// Names one sprite of one set until it is removed.
typedef struct throng_sprite_id {
    uint64_t id;
} throng_sprite_id;

// Sprites that tie are drawn in the order that they were added.
typedef enum throng_sprite_order {
    THRONG_ORDER_ADDED = 0,
    THRONG_ORDER_LAYER,
    THRONG_ORDER_Y, // by layer, and within it by the y of the position, lowest first
} throng_sprite_order;

typedef struct throng_sprite_set_desc {
    throng_texture texture; // the set keeps it alive
    throng_sprite_order order;
    uint32_t attribute_bytes; // room in each sprite for a shading's values: a multiple of 4, up to 256
} throng_sprite_set_desc;

// `desc` may be NULL. Returns NULL on failure. A set's errors are kept by its context, and the sets that are
// left go with that.
throng_sprite_set *throng_sprite_set_create(throng_context *context, const throng_sprite_set_desc *desc);

// NULL is allowed. Frames already recorded still complete.
void throng_sprite_set_destroy(throng_sprite_set *set);

throng_sprite_id throng_sprite_add(throng_sprite_set *set, const throng_sprite *sprite);
throng_result throng_sprite_remove(throng_sprite_set *set, throng_sprite_id id);
// Replaces all but the attributes.
throng_result throng_sprite_update(throng_sprite_set *set, throng_sprite_id id, const throng_sprite *sprite);
throng_result throng_sprite_move(throng_sprite_set *set, throng_sprite_id id, float x, float y);
// What arrays of sizes or tints gave comes back with the flags that keep its zeros.
throng_result throng_sprite_get(throng_sprite_set *set, throng_sprite_id id, throng_sprite *sprite);

// Bulk calls do all or nothing, and their errors name the element at fault. `ids` holds one throng_sprite_id
// for each element. Where one is named twice the last value wins, or it is removed once.

// `ids` is optional, and receives `sprites->count` of them.
throng_result throng_sprites_add(throng_sprite_set *set, const throng_sprites *sprites,
                                 throng_sprite_id *ids);
// Changes only what an array is given for; `common` is ignored, and `scales` needs `sizes`.
throng_result throng_sprites_update(throng_sprite_set *set, throng_array ids, const throng_sprites *sprites);
throng_result throng_sprites_remove(throng_sprite_set *set, throng_array ids, size_t count);

// Hidden ones included. A set holds up to 2^30.
size_t throng_sprite_set_count(const throng_sprite_set *set);

// Draws the set as it is now on the canvas. Call it as often as you like in a frame, with edits in between.
throng_result throng_sprite_set_draw(throng_sprite_set *set);

#ifdef __cplusplus
}
#endif
#endif
