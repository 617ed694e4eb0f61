// The flat card that stands for one view of an impostor. Lengths are in the impostor's radii.
#ifndef TRG_SCENE_IMPOSTOR_CARD_H
#define TRG_SCENE_IMPOSTOR_CARD_H

#include <throng/model.h>

typedef struct trg_impostor_axes {
    float right[3], up[3], back[3]; // `back` points at the eye
} trg_impostor_axes;

// Views count along the rows of the images.
trg_impostor_axes trg_impostor_view_axes(uint32_t views, uint32_t view);

// No direction is farther than this from the view that is drawn for it, in radians.
static inline float trg_impostor_worst_angle(uint32_t views) {
    return 2.83F / (float)views;
}

// Of a view's pixel, in bytes from the start of either image.
static inline size_t trg_impostor_offset(const throng_impostor *impostor, uint32_t view, uint32_t x,
                                         uint32_t y) {
    const size_t side = impostor->view_pixels, views = impostor->views;
    return 4 * ((view / views * side + y) * views * side + view % views * side + x);
}

static inline float trg_impostor_signed(uint8_t byte) {
    return (float)byte / 127.5F - 1;
}

// The plane that lies closest to what the view shows, cut to the pixels that it covers.
typedef struct trg_impostor_card {
    trg_impostor_axes axes;
    float pixel_size;
    uint32_t left, top, right, bottom; // pixels of the view; all 0 when it is empty
    float depth, per_x, per_y;         // the plane: at the top left corner of the view, and for each pixel
    float reach;                       // no covered point of the card is farther from the centre
} trg_impostor_card;

trg_impostor_card trg_impostor_fit_card(const throng_impostor *impostor, uint32_t view);

// `x` and `y` are in pixels from the top left corner of the view.
static inline float trg_impostor_card_depth(const trg_impostor_card *card, float x, float y) {
    return card->depth + card->per_x * x + card->per_y * y;
}

// From the centre, in the model's axes.
void trg_impostor_card_point(const trg_impostor_card *card, float x, float y, float point[3]);

#endif
