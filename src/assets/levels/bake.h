// Replaces materials and textures with vertex colours.
#ifndef TRG_ASSETS_LEVELS_BAKE_H
#define TRG_ASSETS_LEVELS_BAKE_H

#include "assets/levels/measure.h"

// Blends the materials of level 0 by how much of each is seen. False when one opaque material with vertex
// colours cannot stand in for them.
bool trg_bake_material(const trg_reference *reference, throng_material *baked);

// Gives `surface`, which is drawn in the studio and owns its faces, the colours and normals that level 0
// shows in the same pixels. Corners of one point that differ by less than `tolerance` become one vertex: 0.3
// keeps creases and changes of colour, and 10 keeps none.
bool trg_bake(trg_arena *arena, const trg_reference *reference, const trg_studio *studio, float tolerance,
              trg_surface *surface);

#endif
