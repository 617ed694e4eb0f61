#include "gpu/srgb.h"

#include <math.h>
#include <string.h>

static double decode(double stored) {
    return stored <= 0.04045 ? stored / 12.92 : pow((stored + 0.055) / 1.055, 2.4);
}

void trg_srgb_decode_color(throng_color color, float linear[3]) {
    linear[0] = (float)decode(color.r / 255.0);
    linear[1] = (float)decode(color.g / 255.0);
    linear[2] = (float)decode(color.b / 255.0);
}

void trg_srgb_init(trg_srgb *srgb) {
    size_t filled = 0;
    for (int code = 0; code < 256; code++) {
        srgb->to_linear[code] = (float)decode(code / 255.0);
        const size_t end =
            code == 255 ? TRG_SRGB_STEPS + 1 : (size_t)ceil(decode((code + 0.5) / 255) * TRG_SRGB_STEPS);
        memset(srgb->from_linear + filled, code, end - filled);
        filled = end;
    }
}
