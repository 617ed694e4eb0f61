// Which shaders draw a mesh, and what all of a scene's shaders bind.
#ifndef TRG_SCENE_SHADE_PROGRAMS_H
#define TRG_SCENE_SHADE_PROGRAMS_H

#include "scene/shade/shade.h"

// A shading's stages, in the order of cmake/ThrongShading.cmake. Each fragment stage also names a program,
// and a skinned vertex stage gives as many programs again.
typedef enum trg_shading_stage {
    TRG_SKINNED_VERTEX,
    TRG_MESH_VERTEX,
    TRG_MESH_SOLID,
    TRG_MESH_MASKED,
    TRG_MESH_DATA,
    TRG_MESH_DEPTH,
    TRG_IMPOSTOR_VERTEX,
    TRG_IMPOSTOR_COLOR,
    TRG_IMPOSTOR_DATA,
    TRG_IMPOSTOR_DEPTH,
    TRG_QUEUED_VERTEX,
    TRG_QUEUED_COLOR,
    TRG_QUEUED_DATA,
    TRG_QUEUED_SKINNED_VERTEX,
    TRG_SHADING_STAGE_COUNT
} trg_shading_stage;

// `fades`: the instances may be between two levels.
const trg_program *trg_mesh_program(trg_library *library, const trg_model *model, const trg_part *part,
                                    const trg_lighting *lighting, trg_output output, bool fades);

// As trg_shading_program, for a scene's shading.
const trg_program *trg_custom_program(const trg_shading *shading, const trg_program *plain,
                                      trg_shading_stage vertex, trg_shading_stage fragment, bool skinned);

// Adds the shadow map and the shading's resources, if there is one. A program binds every slot below its
// last, so storage that is still empty gets a stand-in.
throng_result trg_bind_rest(throng_context *context, const trg_lighting *lighting, const trg_shading *shading,
                            trg_draw *draw);

#endif
