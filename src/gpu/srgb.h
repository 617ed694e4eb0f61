// sRGB encoding and decoding by table.
#ifndef TRG_GPU_SRGB_H
#define TRG_GPU_SRGB_H

#include <throng/base.h>

enum {
    TRG_SRGB_STEPS = 65535
};

typedef struct trg_srgb {
    float to_linear[256];
    uint8_t from_linear[TRG_SRGB_STEPS + 1];
} trg_srgb;

void trg_srgb_init(trg_srgb *srgb);

// For a single colour, with no table.
void trg_srgb_decode_color(throng_color color, float linear[3]);

// `linear` is not negative; above 1 counts as 1.
static inline uint8_t trg_srgb_encode(const trg_srgb *srgb, float linear) {
    return srgb->from_linear[(int32_t)((linear < 1 ? linear : 1) * TRG_SRGB_STEPS + 0.5F)];
}

#endif
