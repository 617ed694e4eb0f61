// The Direct3D host's own objects, for the tests that are about that API.
#ifndef TEST_HOST_D3D11_HOST_H
#define TEST_HOST_D3D11_HOST_H

#define COBJMACROS
#include <d3d11_1.h>

#include "host.h"

#define MUST(call) require(SUCCEEDED(call))

typedef struct d3d11_state {
    ID3D11Device *device;
    ID3D11DeviceContext1 *immediate;
    ID3D11Texture2D *drawn, *resolved;
    ID3D11RenderTargetView *color;
    ID3D11DepthStencilView *depth;
    ID3D11Buffer *constants, *corners;
    ID3D11PixelShader *pixel_shader;
    throng_conventions conventions;
    throng_context *context;
    void *kept[256];
    uint32_t kept_count;
} d3d11_state;

extern d3d11_state d3d;

// Takes any COM pointer, or NULL.
void release(void *object);
ULONG references(void *object);

// Released when the host closes, as is all that the next calls make.
void *keep(void *object);

// Sizes, levels, slices and samples default to 1.
ID3D11Texture2D *make_texture(D3D11_TEXTURE2D_DESC desc, const void *pixels, UINT row_bytes);
ID3D11Buffer *make_buffer(D3D11_BUFFER_DESC desc, const void *data);
// Each `desc` may be NULL.
ID3D11RenderTargetView *make_color_view(void *texture, const D3D11_RENDER_TARGET_VIEW_DESC *desc);
ID3D11DepthStencilView *make_depth_view(void *texture, const D3D11_DEPTH_STENCIL_VIEW_DESC *desc);
ID3D11ShaderResourceView *make_sampled_view(void *resource, const D3D11_SHADER_RESOURCE_VIEW_DESC *desc);
ID3DBlob *compile(const char *source, const char *entry, const char *profile);

// Waits, and copies the packed rows of a subresource.
void read_texture(ID3D11Texture2D *texture, UINT subresource, size_t pixel_bytes, void *pixels);

// Sets all the state that the host draws with, on a clean slate.
void bind_host_state(void);

// What the host's target holds now.
const host_picture *read_picture(void);

#endif
