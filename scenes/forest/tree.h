// Generated trees, whose leaves are cards with a masked texture.
#ifndef SCENES_FOREST_TREE_H
#define SCENES_FOREST_TREE_H

#include <throng/scene.h>

typedef enum tree_kind {
    TREE_SPRUCE,
    TREE_BEECH,
    TREE_BIRCH,
    TREE_KINDS
} tree_kind;

enum {
    SPRAY_SIDE = 256
};

// Paints a twig with its leaves, which grows up from the middle of the bottom edge, on clear pixels.
void spray_paint(tree_kind kind, uint64_t seed, throng_color pixels[SPRAY_SIDE * SPRAY_SIDE]);

// It stands on the origin and is 1 unit high. On failure, fills `error`.
throng_model tree_create(throng_context *context, tree_kind kind, uint64_t seed, throng_error *error);

#endif
