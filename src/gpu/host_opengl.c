// The entry points of an OpenGL host.
#include <throng/opengl.h>

#include "gpu/host.h"

throng_context *throng_opengl_attach(throng_opengl_loader loader, const throng_context_desc *desc,
                                     throng_error *error) {
    return trg_context_attach(THRONG_DRIVER_OPENGL, &loader, desc, error);
}

throng_result throng_opengl_use(throng_context *context, const throng_conventions *conventions) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_OPENGL));
    return trg_use_host_target(context, conventions ? conventions : &(throng_conventions){0}, NULL);
}

throng_result throng_opengl_flush(throng_context *context) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_OPENGL));
    return trg_flush_to_host(context, NULL);
}

throng_texture throng_opengl_import_texture(throng_context *context, uint32_t name,
                                            throng_texture_content content) {
    if (trg_check_host(context, THRONG_DRIVER_OPENGL) != THRONG_OK)
        return (throng_texture){0};
    return trg_import_texture(context, &name, content != THRONG_TEXTURE_DATA);
}

throng_buffer throng_opengl_import_buffer(throng_context *context, uint32_t name) {
    if (trg_check_host(context, THRONG_DRIVER_OPENGL) != THRONG_OK)
        return (throng_buffer){0};
    return trg_import_buffer(context, &name);
}

uint32_t throng_opengl_texture_name(throng_context *context, throng_texture texture) {
    uint32_t name = 0;
    if (trg_check_host(context, THRONG_DRIVER_OPENGL) == THRONG_OK)
        trg_export_texture(context, texture, &name);
    return name;
}
