// The part of a shape that needs a context.
#include <throng/assets.h>

#include "failure.h"
#include "shape.h"

static throng_model make_model(throng_model (*make)(throng_context *, const throng_model_desc *), shape *mesh,
                               throng_context *context, const throng_material *material,
                               throng_error *error) {
    throng_model model = {0};
    if (mesh->failed) {
        failure_out_of_memory(error);
    } else {
        const throng_mesh triangles = shape_mesh(mesh);
        const throng_level level = {.meshes = &triangles, .mesh_count = 1};
        model = make(context, &(throng_model_desc){&level, 1, material, material ? 1 : 0});
        if (!model.id)
            failure_of_context(context, error);
    }
    shape_free(mesh);
    return model;
}

throng_model shape_to_model(shape *mesh, throng_context *context, const throng_material *material,
                            throng_error *error) {
    return make_model(throng_model_generate, mesh, context, material, error);
}

throng_model shape_to_one_level(shape *mesh, throng_context *context, const throng_material *material,
                                throng_error *error) {
    return make_model(throng_model_create, mesh, context, material, error);
}
