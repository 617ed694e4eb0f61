// Fetching a host's depth: in place where shaders may read it, and otherwise from a copy.
#include "driver/d3d11/state.h"

typedef struct depth_format {
    DXGI_FORMAT drawn, typeless, sampled;
    uint32_t bits, bytes;
} depth_format;

static depth_format find_format(DXGI_FORMAT drawn) {
    static const depth_format formats[] = {
        {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_TYPELESS, DXGI_FORMAT_R16_UNORM, 16, 2},
        {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS, DXGI_FORMAT_R24_UNORM_X8_TYPELESS, 24, 4},
        {DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_R32_FLOAT, 32, 4},
        {DXGI_FORMAT_D32_FLOAT_S8X24_UINT, DXGI_FORMAT_R32G8X24_TYPELESS,
         DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS, 32, 8}};
    for (size_t i = 0; i < TRG_COUNT(formats); i++)
        if (formats[i].drawn == drawn)
            return formats[i];
    return (depth_format){0};
}

uint32_t trg_dx_depth_bits(DXGI_FORMAT format) {
    return find_format(format).bits;
}

// What a depth-stencil view draws into.
typedef struct drawn_depth {
    ID3D11Texture2D *texture;
    D3D11_TEXTURE2D_DESC desc;
    depth_format format;
    UINT level, slice;
} drawn_depth;

// The caller releases `texture`.
static drawn_depth describe(ID3D11DepthStencilView *depth) {
    D3D11_DEPTH_STENCIL_VIEW_DESC view;
    ID3D11DepthStencilView_GetDesc(depth, &view);
    drawn_depth drawn = {.format = find_format(view.Format)};
    ID3D11DepthStencilView_GetResource(depth, (ID3D11Resource **)&drawn.texture);
    ID3D11Texture2D_GetDesc(drawn.texture, &drawn.desc);
    if (view.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2D) {
        drawn.level = view.Texture2D.MipSlice;
    } else if (view.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DARRAY) {
        drawn.level = view.Texture2DArray.MipSlice;
        drawn.slice = view.Texture2DArray.FirstArraySlice;
    } else if (view.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY) {
        drawn.slice = view.Texture2DMSArray.FirstArraySlice;
    }
    return drawn;
}

// Depth is copied only whole, so the copy has the size of the level.
static HRESULT make_copy(trg_dx *dx, trg_dx_image *target, const drawn_depth *drawn) {
    const D3D11_TEXTURE2D_DESC desc = {TRG_MAX(drawn->desc.Width >> drawn->level, 1),
                                       TRG_MAX(drawn->desc.Height >> drawn->level, 1),
                                       1,
                                       1,
                                       drawn->format.typeless,
                                       drawn->desc.SampleDesc,
                                       .BindFlags = D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE};
    const HRESULT result = ID3D11Device_CreateTexture2D(dx->device, &desc, NULL, &target->depth_copy);
    if (SUCCEEDED(result)) {
        target->depth_copy_bytes =
            (uint64_t)desc.Width * desc.Height * desc.SampleDesc.Count * drawn->format.bytes;
        dx->base.spare_bytes[THRONG_PLACE_DEVICE] += target->depth_copy_bytes;
    }
    return result;
}

static throng_result show(trg_dx *dx, trg_dx_image *target, drawn_depth drawn, throng_error *error) {
    const bool in_place = (drawn.desc.BindFlags & D3D11_BIND_SHADER_RESOURCE) && drawn.desc.ArraySize == 1 &&
                          drawn.desc.MipLevels == 1;
    if (!in_place && !target->depth_copy)
        TRG_TRY(trg_dx_result(dx, make_copy(dx, target, &drawn), "a copy of the host's depth", error));
    if (!target->sampled)
        TRG_TRY(trg_dx_result(dx,
                              trg_dx_view_texture(dx, in_place ? drawn.texture : target->depth_copy,
                                                  drawn.format.sampled, &target->sampled),
                              "a view of the host's depth", error));
    if (!in_place)
        ID3D11DeviceContext_CopySubresourceRegion(dx->context, (ID3D11Resource *)target->depth_copy, 0, 0, 0,
                                                  0, (ID3D11Resource *)drawn.texture,
                                                  drawn.level + drawn.slice * drawn.desc.MipLevels, NULL);
    return THRONG_OK;
}

throng_result trg_dx_show_depth(trg_dx *dx, trg_dx_image *target, throng_error *error) {
    if (target->sampled && !target->depth_copy)
        return THRONG_OK;
    const drawn_depth drawn = describe(target->depth);
    const throng_result result = show(dx, target, drawn, error);
    trg_dx_release(drawn.texture);
    return result;
}
