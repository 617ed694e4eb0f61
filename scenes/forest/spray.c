// The texture of a leaf card.
#include "random.h"
#include "rgb.h"
#include "tree.h"

// Lengths are in sides of the picture, y points up, and an angle of 0 does too.
typedef struct stroke {
    float x, y, angle, length, width;
} stroke;

// A shape that is pointed at both ends, and lighter on one side of its rib.
static void paint_blade(throng_color *pixels, stroke blade, rgb color) {
    const float along_x = sinf(blade.angle), along_y = cosf(blade.angle);
    const int middle_x = (int)((blade.x + along_x * blade.length / 2) * SPRAY_SIDE);
    const int middle_y = (int)((blade.y + along_y * blade.length / 2) * SPRAY_SIDE);
    const int reach = (int)(blade.length / 2 * SPRAY_SIDE) + 2;
    for (int row = middle_y - reach; row <= middle_y + reach; row++)
        for (int column = middle_x - reach; column <= middle_x + reach; column++) {
            const float x = (float)column / SPRAY_SIDE - blade.x, y = (float)row / SPRAY_SIDE - blade.y;
            const float along = (x * along_x + y * along_y) / blade.length,
                        across = x * along_y - y * along_x;
            if (row < 0 || column < 0 || row >= SPRAY_SIDE || column >= SPRAY_SIDE || along <= 0 ||
                along >= 1)
                continue;
            const float inside = blade.width / 2 * sinf(SCENES_PI * powf(along, 0.75f)) - fabsf(across);
            const float alpha = 255 * smooth_step(-0.8f, 0.8f, inside * SPRAY_SIDE);
            throng_color *pixel = &pixels[(SPRAY_SIDE - 1 - row) * SPRAY_SIDE + column];
            if (alpha > (float)pixel->a || alpha > 128) {
                const uint8_t most = (uint8_t)fmaxf(alpha, pixel->a);
                *pixel = rgb_encode(rgb_scale(color, across > 0 ? 1 : 0.8f));
                pixel->a = most;
            }
        }
}

typedef struct leaf_style {
    rgb dark, light;
    float length, width, spread; // of a leaf, and its angle to the twig
    int twigs, leaves;           // on the spray, and on the longest twig
} leaf_style;

static const leaf_style STYLES[TREE_KINDS] = {
    [TREE_SPRUCE] = {{0.015f, 0.06f, 0.025f}, {0.07f, 0.17f, 0.04f}, 0.055f, 0.011f, 0.7f, 20, 70},
    [TREE_BEECH] = {{0.07f, 0.16f, 0.015f}, {0.26f, 0.36f, 0.04f}, 0.12f, 0.065f, 0.9f, 8, 8},
    [TREE_BIRCH] = {{0.42f, 0.26f, 0.02f}, {0.7f, 0.56f, 0.06f}, 0.085f, 0.055f, 1.1f, 10, 9},
};

static stroke branch_off(stroke from, float share, float turn, float length, float width) {
    return (stroke){from.x + sinf(from.angle) * from.length * share,
                    from.y + cosf(from.angle) * from.length * share, from.angle + turn, length, width};
}

static void paint_twig(throng_color *pixels, uint64_t *state, const leaf_style *style, stroke twig) {
    paint_blade(pixels, twig, (rgb){0.06f, 0.04f, 0.02f});
    const int count = (int)((float)style->leaves * twig.length / 0.4f) + 2;
    for (int i = 1; i <= count; i++) {
        const float share = (float)i / (float)count, size = random_between(state, 0.75f, 1.1f);
        const float turn =
            i == count ? 0 : (i % 2 ? 1.0f : -1.0f) * style->spread * random_between(state, 0.7f, 1.2f);
        paint_blade(pixels, branch_off(twig, share, turn, style->length * size, style->width * size),
                    rgb_mix(style->dark, style->light, 0.5f * share + random_between(state, 0, 0.5f)));
    }
}

void spray_paint(tree_kind kind, uint64_t seed, throng_color pixels[SPRAY_SIDE * SPRAY_SIDE]) {
    const leaf_style *style = &STYLES[kind];
    const stroke stem = {0.5f, 0, 0, 0.86f, 0.016f};
    for (int i = 0; i < style->twigs; i++) {
        const float share = 0.08f + 0.8f * (float)i / (float)style->twigs;
        const float turn = (i % 2 ? 1.0f : -1.0f) * random_between(&seed, 0.75f, 1);
        paint_twig(pixels, &seed, style, branch_off(stem, share, turn, mix(0.48f, 0.12f, share), 0.01f));
    }
    paint_twig(pixels, &seed, style, stem);
}
