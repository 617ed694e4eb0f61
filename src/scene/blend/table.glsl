// What both stages have in the blended queue, in place of one material's constants.
#include "scene/blend/blend_shared.h"

layout(location = 7) flat TRG_VARYING uint trg_v_triangle; // its word in the stock

TRG_STORAGE(3) readonly buffer TrgMaterials {
    trg_queued_material trg_materials[];
};

#define trg_table_row trg_materials[trg_v_triangle >> TRG_STOCK_MATERIAL_SHIFT]
#define trg_material trg_table_row.constants

// The reverse side of a double-sided triangle is a triangle of its own.
#define gl_FrontFacing ((trg_v_triangle & TRG_STOCK_BACK) == 0u)
