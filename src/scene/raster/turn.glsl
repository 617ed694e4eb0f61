// What every dispatch of a turn has. Its shapes are one material's triangles, or with THRONG_IMPOSTOR cards.
#define TRG_COMPUTED
#define TRG_FRAGMENT
#define TRG_TEXTURED
#define TRG_MASKED
#include "scene/raster/raster_shared.h"
#include "scene/shade/impostor_shared.h"
#include "scene/shade/shade_shared.h"
// A surface branches on its material and view, so it reads them as arrays of one, at an index from trg_unknown.
#define trg_material_constants trg_material_constants[1]
#include "scene/shade/common.glsl"
TRG_CONSTANTS(3) ViewAgain {
    trg_view_constants views[1];
};
#define trg_material trg_material[trg_unknown(0u)]
#define trg_view views[trg_unknown(0u)]
#include "scene/shade/instance.glsl"

TRG_CONSTANTS(2) Raster {
    trg_raster_constants raster;
};
TRG_STORAGE(2) buffer Layer {
    uint layer[];
};
TRG_STORAGE(3) readonly buffer Visible {
    uint visible[];
};
TRG_STORAGE(4) readonly buffer Records {
    uint record_words[]; // five for each trg_draw_record
};

// Of its first word.
uint place_of(uvec2 pixel) {
    return 2u * (pixel.y * raster.layer.size.x + pixel.x);
}

// As gl_FragCoord has it, so that a fade's dither fits that of the rasteriser's level.
void enter_pixel(uvec2 pixel) {
    trg_pixel = raster.layer.window.xy + pixel * uvec2(1u, raster.layer.window.z);
}

#include "scene/raster/corners.glsl"

struct Shape {
    uint slot;
    uvec4 source; // in its model
    Corners corners;
};

// Each of these gives shape_count, shape_of, level_of, bounds_of, covers, shows and surface_at.
#ifdef THRONG_IMPOSTOR
#include "scene/raster/card.glsl"
#else
#include "scene/raster/triangle.glsl"
#endif
