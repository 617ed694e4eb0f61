// The entry points of a Direct3D 11 host.
#include "driver/d3d11/host.h"
#include "gpu/host.h"

throng_context *throng_d3d11_attach(ID3D11Device *device, const throng_context_desc *desc,
                                    throng_error *error) {
    return trg_context_attach(THRONG_DRIVER_D3D11, &(trg_dx_host){device, &trg_dx_host_calls, trg_dx_borrow},
                              desc, error);
}

throng_result throng_d3d11_use_views(throng_context *context, const throng_d3d11_views *views) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_D3D11));
    if (!views)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the views are NULL");
    const throng_rect *viewport = &views->viewport;
    const bool whole = !(viewport->x | viewport->y | viewport->width | viewport->height);
    return trg_use_host_target(context, views, whole ? NULL : viewport);
}

throng_result throng_d3d11_use(throng_context *context, const throng_conventions *conventions) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_D3D11));
    throng_d3d11_views views = {.conventions = conventions ? *conventions : (throng_conventions){0}};
    throng_error error;
    throng_result result =
        trg_driver_result(context, trg_dx_bound_views((trg_dx *)context->driver, &views, &error), &error);
    if (result == THRONG_OK)
        result = throng_d3d11_use_views(context, &views);
    trg_dx_release_views(&views);
    return result;
}

throng_result throng_d3d11_flush(throng_context *context) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_D3D11));
    TRG_TRY(trg_flush_to_host(context, NULL));
    trg_let_go_of_colors(context);
    return THRONG_OK;
}

throng_texture throng_d3d11_import_texture(throng_context *context, ID3D11ShaderResourceView *view,
                                           throng_texture_content content) {
    if (trg_check_host(context, THRONG_DRIVER_D3D11) != THRONG_OK)
        return (throng_texture){0};
    return trg_import_texture(context, &view, content != THRONG_TEXTURE_DATA);
}

throng_buffer throng_d3d11_import_buffer(throng_context *context, ID3D11Buffer *buffer) {
    if (trg_check_host(context, THRONG_DRIVER_D3D11) != THRONG_OK)
        return (throng_buffer){0};
    return trg_import_buffer(context, &buffer);
}

ID3D11ShaderResourceView *throng_d3d11_texture_view(throng_context *context, throng_texture texture) {
    ID3D11ShaderResourceView *view = NULL;
    if (trg_check_host(context, THRONG_DRIVER_D3D11) == THRONG_OK)
        trg_export_texture(context, texture, &view);
    return view;
}
