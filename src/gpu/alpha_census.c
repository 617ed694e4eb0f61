#include "gpu/alpha_census.h"

#include <math.h>
#include <string.h>

#include "base/compiler.h"

// Half a step of alpha. Ramps keep this far from 0 and 1, so that clear stays clear and solid stays solid.
#define MARGIN (0.5F / 255)

static void count_plain(const trg_mip_level *level, trg_alpha_census *census) {
    for (uint32_t y = 0; y < level->height; y++)
        for (size_t x = 0; x < level->width; x++)
            census->counts[level->pixels[y * level->row_bytes + 4 * x + 3]]++;
}

// Weights of 4 to 1 along each axis blur as much as a linear filter does on average.
static void count_filtered(const trg_mip_level *level, trg_alpha_census *census) {
    for (uint32_t y = 0; y < level->height; y++) {
        const uint8_t *row = level->pixels + y * level->row_bytes + 3;
        const uint8_t *below = level->pixels + (y + 1) % level->height * level->row_bytes + 3;
        for (size_t x = 0; x < level->width; x++) {
            const size_t here = 4 * x, next = x + 1 < level->width ? here + 4 : 0;
            census->counts[(16 * row[here] + 4 * (row[next] + below[here]) + below[next] + 12) / 25]++;
        }
    }
}

void trg_alpha_census_take(const trg_mipmaps *mipmaps, trg_alpha_census *levels) {
    memset(levels, 0, mipmaps->level_count * sizeof *levels);
    count_plain(&mipmaps->levels[0], &levels[0]);
    for (uint32_t i = 1; i < mipmaps->level_count; i++)
        count_filtered(&mipmaps->levels[i], &levels[i]);
}

static double variance(const trg_alpha_census *census) {
    double count = 0, sum = 0, squares = 0;
    for (int alpha = 0; alpha < 256; alpha++) {
        count += census->counts[alpha];
        sum += census->counts[alpha] * (alpha / 255.0);
        squares += census->counts[alpha] * (alpha / 255.0) * (alpha / 255.0);
    }
    return squares / count - sum * sum / (count * count);
}

static double covered_share(const trg_alpha_census *census, trg_alpha_ramp ramp) {
    const float low = ramp.middle - ramp.reach, high = ramp.middle + ramp.reach;
    double count = 0, covered = 0;
    for (int i = 0; i < 256; i++) {
        const float alpha = (float)i / 255;
        count += census->counts[i];
        if (alpha >= high)
            covered += census->counts[i];
        else if (alpha > low)
            covered += census->counts[i] * (double)((alpha - low) / (high - low));
    }
    return covered / count;
}

static trg_alpha_ramp clipped_ramp(float middle, float reach) {
    const float low = fminf(fmaxf(middle - reach, MARGIN), 1 - MARGIN);
    const float high = fminf(fmaxf(middle + reach, MARGIN), 1 - MARGIN);
    return (trg_alpha_ramp){(low + high) / 2, (high - low) / 2};
}

trg_alpha_ramp trg_alpha_ramp_fit(const trg_alpha_census *levels, uint32_t level, float cutoff) {
    const trg_alpha_ramp step = {cutoff, 0};
    const double wanted = covered_share(&levels[0], step);
    if (level == 0 || wanted == 0 || wanted == 1)
        return step;
    // The ramp is as wide as an even spread of the variance that averaging took away. So shapes that the
    // level still resolves keep a crisp outline.
    const float reach = (float)sqrt(3 * TRG_MAX(variance(&levels[0]) - variance(&levels[level]), 0));
    const double excess = covered_share(&levels[level], clipped_ramp(cutoff, reach)) - wanted;
    // Of the middles that are good enough, this finds the one nearest to the cutoff.
    const double direction = excess > 0 ? 1 : -1, tolerance = 0.002 * wanted;
    float too_near = cutoff, enough = excess > 0 ? 1 + reach : -reach;
    for (int round = 0; round < 14; round++) {
        const float middle = (too_near + enough) / 2;
        if ((covered_share(&levels[level], clipped_ramp(middle, reach)) - wanted) * direction > tolerance)
            too_near = middle;
        else
            enough = middle;
    }
    return clipped_ramp(enough, reach);
}
