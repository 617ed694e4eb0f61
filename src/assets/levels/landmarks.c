#include "assets/levels/landmarks.h"

enum {
    MOST_LANDMARKS = 1024,
    LANDMARK_CHOICES = 4 * MOST_LANDMARKS,
};

bool trg_landmarks_choose(trg_arena *arena, const trg_reference *reference, uint32_t most,
                          trg_landmarks *landmarks) {
    const trg_views *views = &reference->larger.fine;
    landmarks->count = 0;
    if (!TRG_TAKE(arena, landmarks->points, MOST_LANDMARKS))
        return false;
    const void *top = arena->top;
    trg_v3 *choices;
    float *distances;
    if (!TRG_TAKE(arena, choices, LANDMARK_CHOICES) || !TRG_TAKE(arena, distances, LANDMARK_CHOICES))
        return false;
    const float covered = trg_views_area_in_pixels(views, views->mean_area) * TRG_VIEW_COUNT;
    const uint32_t wanted = TRG_MIN(TRG_MIN(most, MOST_LANDMARKS), 160 + reference->surface->face_count);
    const uint32_t stride = (uint32_t)(covered / (float)(4 * wanted)) + 1;
    uint32_t count = 0;
    for (uint32_t pixel = 0, seen = 0; pixel < trg_views_pixel_count(views) && count < LANDMARK_CHOICES;
         pixel++)
        if (trg_views_cover(views, pixel) && seen++ % stride == 0) {
            distances[count] = INFINITY;
            choices[count++] = trg_spot_position(reference->surface, &views->spots[pixel]);
        }
    for (uint32_t next = 0; landmarks->count < TRG_MIN(count, wanted);) {
        const trg_v3 chosen = landmarks->points[landmarks->count++] = choices[next];
        float farthest = 0;
        for (uint32_t i = 0; i < count; i++) {
            distances[i] = TRG_MIN(distances[i], v3_distance_squared(choices[i], chosen));
            if (distances[i] > farthest) {
                farthest = distances[i];
                next = i;
            }
        }
    }
    trg_arena_release(arena, top);
    return true;
}
