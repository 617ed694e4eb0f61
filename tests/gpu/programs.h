// Small programs to drive the GPU layer with.
#ifndef TEST_GPU_PROGRAMS_H
#define TEST_GPU_PROGRAMS_H

#include "gpu/gpu.h"
#include "support/gpu.h"

typedef struct quad {
    float corners[4]; // clip-space x, y, x, y; counter-clockwise when both rise
    float color[4];   // linear; multiplies the texture
    float uv_corners[4];
    float depth;
} quad;

#define WHOLE_VIEW                                                                                           \
    { -1, -1, 1, 1 }
#define UPRIGHT_IMAGE                                                                                        \
    { 0, 1, 1, 0 }

// Fills in a draw of `count` quads from the ring. A draw without a texture gets the white one, and one
// without a program the textured one.
throng_result prepare_quads(throng_context *context, const quad *quads, uint32_t count, trg_draw *draw);
throng_result draw_quads(throng_context *context, const quad *quads, uint32_t count, trg_draw_state state);

// Quads with no output; with a data pair, as in numbered.frag; and with a second output of floats.
extern const trg_program depth_quads, numbered_quads, layered_quads;

void draw_quad_with(throng_context *context, const trg_program *program, quad one, trg_draw_state state);
void draw_depth(throng_context *context, quad one); // tested and written, with no output

// Fills the viewport with the map: white where `reference` is lit, and black in shadow.
throng_result draw_lit(throng_context *context, trg_texture *map, float reference);

extern const trg_program add_program;

// to[i] = from[i] + addend, in 32-bit words, with a workgroup for each.
throng_result add_words(throng_context *context, trg_span to, trg_span from, uint32_t addend);

// In device memory, zeroed, and freed with the context.
trg_span new_words(throng_context *context, size_t count);

// Waits for the span's contents at this point. The caller frees them.
uint32_t *read_words(throng_context *context, trg_span span);

typedef struct pixel_box {
    int32_t left, top, right, bottom; // inclusive
} pixel_box;

// Makes a depth pyramid of the current viewport, and gives its answer for each box as a float in `answers`.
void ask_farthest(throng_context *context, const pixel_box *boxes, uint32_t count, trg_span answers);

double srgb_to_linear(double code); // from 0..255 to 0..1
uint8_t linear_to_srgb(double linear);

#endif
