// Makes and reads the Direct3D host's objects.
#include "d3d11_host.h"

#include <d3dcompiler.h>

#include "base/compiler.h"

void release(void *object) {
    if (object)
        IUnknown_Release((IUnknown *)object);
}

ULONG references(void *object) {
    IUnknown_AddRef((IUnknown *)object);
    return IUnknown_Release((IUnknown *)object);
}

void *keep(void *object) {
    require(object && d3d.kept_count < TRG_COUNT(d3d.kept));
    return d3d.kept[d3d.kept_count++] = object;
}

ID3D11Texture2D *make_texture(D3D11_TEXTURE2D_DESC desc, const void *pixels, UINT row_bytes) {
    UINT *const counts[] = {&desc.Width, &desc.Height, &desc.MipLevels, &desc.ArraySize,
                            &desc.SampleDesc.Count};
    for (size_t i = 0; i < TRG_COUNT(counts); i++)
        *counts[i] = TRG_MAX(*counts[i], 1);
    ID3D11Texture2D *texture = NULL;
    const D3D11_SUBRESOURCE_DATA data = {pixels, row_bytes};
    MUST(ID3D11Device_CreateTexture2D(d3d.device, &desc, pixels ? &data : NULL, &texture));
    return keep(texture);
}

ID3D11Buffer *make_buffer(D3D11_BUFFER_DESC desc, const void *data) {
    ID3D11Buffer *buffer = NULL;
    MUST(
        ID3D11Device_CreateBuffer(d3d.device, &desc, data ? &(D3D11_SUBRESOURCE_DATA){data} : NULL, &buffer));
    return keep(buffer);
}

ID3D11RenderTargetView *make_color_view(void *texture, const D3D11_RENDER_TARGET_VIEW_DESC *desc) {
    ID3D11RenderTargetView *view = NULL;
    MUST(ID3D11Device_CreateRenderTargetView(d3d.device, texture, desc, &view));
    return keep(view);
}

ID3D11DepthStencilView *make_depth_view(void *texture, const D3D11_DEPTH_STENCIL_VIEW_DESC *desc) {
    ID3D11DepthStencilView *view = NULL;
    MUST(ID3D11Device_CreateDepthStencilView(d3d.device, texture, desc, &view));
    return keep(view);
}

ID3D11ShaderResourceView *make_sampled_view(void *resource, const D3D11_SHADER_RESOURCE_VIEW_DESC *desc) {
    ID3D11ShaderResourceView *view = NULL;
    MUST(ID3D11Device_CreateShaderResourceView(d3d.device, resource, desc, &view));
    return keep(view);
}

ID3DBlob *compile(const char *source, const char *entry, const char *profile) {
    ID3DBlob *code = NULL, *messages = NULL;
    D3DCompile(source, strlen(source), NULL, NULL, NULL, entry, profile, 0, 0, &code, &messages);
    if (!code && messages)
        print_error("%s\n", (const char *)ID3D10Blob_GetBufferPointer(messages));
    release(messages);
    return keep(code);
}

void read_texture(ID3D11Texture2D *texture, UINT subresource, size_t pixel_bytes, void *pixels) {
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(texture, &desc);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    desc.BindFlags = desc.MiscFlags = 0;
    ID3D11Resource *staging = NULL;
    MUST(ID3D11Device_CreateTexture2D(d3d.device, &desc, NULL, (ID3D11Texture2D **)&staging));
    ID3D11DeviceContext1_CopyResource(d3d.immediate, staging, (ID3D11Resource *)texture);
    D3D11_MAPPED_SUBRESOURCE mapped;
    MUST(ID3D11DeviceContext1_Map(d3d.immediate, staging, subresource, D3D11_MAP_READ, 0, &mapped));
    const UINT level = subresource % desc.MipLevels;
    const size_t row_bytes = (desc.Width >> level) * pixel_bytes;
    for (size_t y = 0; y < desc.Height >> level; y++)
        memcpy((char *)pixels + y * row_bytes, (const char *)mapped.pData + y * mapped.RowPitch, row_bytes);
    ID3D11DeviceContext1_Unmap(d3d.immediate, staging, subresource);
    release(staging);
}
