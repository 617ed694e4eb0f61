// Textures, targets and samplers. sRGB colour is typeless, so that it can also be seen as it is stored.
#include "driver/d3d11/state.h"

static HRESULT add_texture(const trg_dx *dx, const trg_image_desc *desc, DXGI_FORMAT format, UINT samples,
                           UINT binds, trg_dx_image *image, ID3D11Texture2D **texture) {
    const D3D11_TEXTURE2D_DESC made = {desc->width, desc->height, desc->levels,      1,
                                       format,      {samples, 0}, .BindFlags = binds};
    const uint64_t pixel_bytes = format == DXGI_FORMAT_R32G32_UINT ? 8 : 4;
    for (uint32_t level = 0; level < desc->levels; level++)
        image->base.bytes +=
            pixel_bytes * samples * TRG_MAX(desc->width >> level, 1) * TRG_MAX(desc->height >> level, 1);
    return ID3D11Device_CreateTexture2D(dx->device, &made, NULL, texture);
}

HRESULT trg_dx_view_texture(const trg_dx *dx, ID3D11Texture2D *texture, DXGI_FORMAT format,
                            ID3D11ShaderResourceView **view) {
    D3D11_TEXTURE2D_DESC whole;
    ID3D11Texture2D_GetDesc(texture, &whole);
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        format, whole.SampleDesc.Count > 1 ? D3D11_SRV_DIMENSION_TEXTURE2DMS : D3D11_SRV_DIMENSION_TEXTURE2D,
        .Texture2D = {0, whole.MipLevels}};
    return ID3D11Device_CreateShaderResourceView(dx->device, (ID3D11Resource *)texture, &desc, view);
}

static HRESULT view_to_draw(const trg_dx *dx, ID3D11Texture2D *texture, DXGI_FORMAT format, UINT samples,
                            ID3D11RenderTargetView **view) {
    const D3D11_RENDER_TARGET_VIEW_DESC desc = {.Format = format,
                                                .ViewDimension = samples > 1 ? D3D11_RTV_DIMENSION_TEXTURE2DMS
                                                                             : D3D11_RTV_DIMENSION_TEXTURE2D};
    return ID3D11Device_CreateRenderTargetView(dx->device, (ID3D11Resource *)texture, &desc, view);
}

#define MAKE(call) TRG_TRY(trg_dx_result(dx, (call), "an image", error))

static throng_result fill_texture(const trg_dx *dx, const trg_image_desc *desc, trg_dx_image *image,
                                  throng_error *error) {
    MAKE(add_texture(dx, desc, DXGI_FORMAT_R8G8B8A8_TYPELESS, 1, D3D11_BIND_SHADER_RESOURCE, image,
                     &image->texture));
    MAKE(trg_dx_view_texture(dx, image->texture,
                             desc->srgb ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM,
                             &image->sampled));
    if (desc->srgb)
        MAKE(trg_dx_view_texture(dx, image->texture, DXGI_FORMAT_R8G8B8A8_UNORM, &image->stored));
    return THRONG_OK;
}

static throng_result add_color(const trg_dx *dx, const trg_image_desc *desc, trg_dx_image *image,
                               throng_error *error) {
    MAKE(add_texture(dx, desc, DXGI_FORMAT_R8G8B8A8_TYPELESS, 1, D3D11_BIND_RENDER_TARGET, image,
                     &image->texture));
    if (desc->samples > 1)
        MAKE(add_texture(dx, desc, DXGI_FORMAT_R8G8B8A8_TYPELESS, desc->samples, D3D11_BIND_RENDER_TARGET,
                         image, &image->samples));
    ID3D11Texture2D *drawn = image->samples ? image->samples : image->texture;
    MAKE(view_to_draw(dx, drawn, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, desc->samples, &image->colors[0]));
    MAKE(view_to_draw(dx, drawn, DXGI_FORMAT_R8G8B8A8_UNORM, desc->samples, &image->stored_color));
    if (!desc->data)
        return THRONG_OK;
    MAKE(add_texture(dx, desc, DXGI_FORMAT_R32G32_UINT, 1, D3D11_BIND_RENDER_TARGET, image, &image->data));
    MAKE(view_to_draw(dx, image->data, DXGI_FORMAT_R32G32_UINT, 1, &image->data_view));
    return THRONG_OK;
}

static throng_result fill_target(const trg_dx *dx, const trg_image_desc *desc, trg_dx_image *image,
                                 throng_error *error) {
    image->target = (trg_host_target){trg_own_format(desc), desc->width, desc->height, .depth_range = {0, 1}};
    ID3D11Texture2D *depth = NULL;
    MAKE(add_texture(dx, desc, DXGI_FORMAT_R32_TYPELESS, desc->samples,
                     D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE, image, &depth));
    const D3D11_DEPTH_STENCIL_VIEW_DESC view = {
        .Format = DXGI_FORMAT_D32_FLOAT,
        .ViewDimension = desc->samples > 1 ? D3D11_DSV_DIMENSION_TEXTURE2DMS : D3D11_DSV_DIMENSION_TEXTURE2D};
    HRESULT result =
        ID3D11Device_CreateDepthStencilView(dx->device, (ID3D11Resource *)depth, &view, &image->depth);
    if (SUCCEEDED(result))
        result = trg_dx_view_texture(dx, depth, DXGI_FORMAT_R32_FLOAT, &image->sampled);
    trg_dx_release(depth); // the views keep it
    MAKE(result);
    return desc->depth_map ? THRONG_OK : add_color(dx, desc, image, error);
}

throng_result trg_dx_create_image(trg_driver *driver, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    trg_dx_image *made = trg_allocate_zeroed(dx->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    trg_dx_skip_messages(dx);
    const throng_result result = (desc->target ? fill_target : fill_texture)(dx, desc, made, error);
    trg_dx_report_messages(dx);
    if (result == THRONG_OK)
        *image = &made->base;
    else
        trg_dx_destroy_image(driver, &made->base);
    return result;
}

void trg_dx_destroy_image(trg_driver *driver, trg_driver_image *destroyed) {
    trg_dx *dx = (trg_dx *)driver;
    trg_dx_image *image = (trg_dx_image *)destroyed;
    for (size_t i = 0; i < TRG_COUNT(image->colors); i++)
        trg_dx_release(image->colors[i]);
    void *const others[] = {image->depth,        image->sampled,   image->stored,
                            image->stored_color, image->data_view, image->texture,
                            image->samples,      image->data,      image->depth_copy};
    for (size_t i = 0; i < TRG_COUNT(others); i++)
        trg_dx_release(others[i]);
    dx->base.spare_bytes[THRONG_PLACE_DEVICE] -= image->depth_copy_bytes;
    trg_free(dx->heap, image);
}

static D3D11_FILTER filter_of(const trg_dx *dx, throng_sampler sampler) {
    static const D3D11_FILTER filters[2][2] = {
        [THRONG_FILTER_LINEAR] = {[THRONG_FILTER_LINEAR] = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                  [THRONG_FILTER_NEAREST] = D3D11_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR},
        [THRONG_FILTER_NEAREST] = {[THRONG_FILTER_LINEAR] = D3D11_FILTER_MIN_POINT_MAG_MIP_LINEAR,
                                   [THRONG_FILTER_NEAREST] = D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR}};
    if (trg_sampler_is_smooth(sampler) && !dx->base.info.software)
        return D3D11_FILTER_ANISOTROPIC;
    const D3D11_FILTER filter = filters[sampler.minify][sampler.magnify];
    return sampler.no_mipmaps ? (D3D11_FILTER)(filter & ~(UINT)D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR)
                              : filter;
}

throng_result trg_dx_sampler(trg_dx *dx, const trg_driver_binding *binding, ID3D11SamplerState **sampler,
                             throng_error *error) {
    static const D3D11_TEXTURE_ADDRESS_MODE wraps[] = {[THRONG_WRAP_REPEAT] = D3D11_TEXTURE_ADDRESS_WRAP,
                                                       [THRONG_WRAP_CLAMP] = D3D11_TEXTURE_ADDRESS_CLAMP,
                                                       [THRONG_WRAP_MIRROR] = D3D11_TEXTURE_ADDRESS_MIRROR};
    const bool compares = binding->texture.compared;
    const throng_sampler wanted = compares ? TRG_COMPARING_SAMPLER : binding->texture.sampler;
    ID3D11SamplerState **kept = &dx->samplers[compares ? TRG_SAMPLER_COUNT : trg_sampler_index(wanted)];
    if (!*kept) {
        // The level is clamped before the choice between magnifying and minifying, so the limit is above 0.
        const D3D11_SAMPLER_DESC desc = {
            .Filter = compares ? D3D11_FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT : filter_of(dx, wanted),
            .AddressU = wraps[wanted.wrap_u],
            .AddressV = wraps[wanted.wrap_v],
            .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
            .MaxAnisotropy = TRG_MAX_ANISOTROPY,
            .ComparisonFunc = compares ? D3D11_COMPARISON_GREATER_EQUAL : D3D11_COMPARISON_NEVER,
            .MaxLOD = wanted.no_mipmaps ? 0.25F : D3D11_FLOAT32_MAX};
        TRG_TRY(
            trg_dx_result(dx, ID3D11Device_CreateSamplerState(dx->device, &desc, kept), "a sampler", error));
    }
    *sampler = *kept;
    return THRONG_OK;
}
