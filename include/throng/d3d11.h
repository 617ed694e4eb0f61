// Drawing inside a program that has its own Direct3D 11 device, on Windows. Throng works on the immediate
// context, so no other thread may use that during a call. Its state is as it was after each. No Windows
// header is needed.
#ifndef THRONG_D3D11_H
#define THRONG_D3D11_H

#include <throng/buffer.h>
#include <throng/host.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ID3D11Buffer;
struct ID3D11DepthStencilView;
struct ID3D11Device;
struct ID3D11RenderTargetView;
struct ID3D11ShaderResourceView;

// A context on the host's device, which it holds a reference to. `desc` may be NULL; its `driver` and
// `device` are ignored. A feature level below 11_0 is refused with THRONG_ERROR_UNSUPPORTED and its name.
// Returns NULL on failure.
throng_context *throng_d3d11_attach(struct ID3D11Device *device, const throng_context_desc *desc,
                                    throng_error *error);

// Sends clears and draws to the views that are bound now, within the first viewport, until the next flush or
// the end of the frame. `conventions` may be NULL.
throng_result throng_d3d11_use(throng_context *context, const throng_conventions *conventions);

// Each shows one level of one slice of a 2D texture. All have the same size and samples.
typedef struct throng_d3d11_views {
    struct ID3D11RenderTargetView *colors[THRONG_MAX_COLOR_ATTACHMENTS]; // from the first, without gaps
    struct ID3D11DepthStencilView *depth; // optional; its stencil is left as it is
    throng_rect viewport;                 // inside the views; all zeros for the whole of them
    float depth_range[2];                 // the viewport's MinDepth and MaxDepth; all zeros for 0 and 1
    throng_conventions conventions;
} throng_d3d11_views;

// As throng_d3d11_use, for views that need not be bound.
throng_result throng_d3d11_use_views(throng_context *context, const throng_d3d11_views *views);

// Issues what was recorded so far, so that the host's next draws come after it, and lets go of the colour
// views, so that a swap chain can be resized. It never waits. throng_frame_end does both too.
throng_result throng_d3d11_flush(throng_context *context);

// Throng holds a reference to an imported object until its handle, the models that use it and the frames that
// drew with it are gone. Each flush sees the host's earlier writes to it.

// A D3D11_SRV_DIMENSION_TEXTURE2D view. Sampling must give linear values, so a UNORM format that has an sRGB
// twin is read as that twin, unless `content` is THRONG_TEXTURE_DATA. That takes a copy here, which later
// changes miss, unless the texture is typeless.
throng_texture throng_d3d11_import_texture(throng_context *context, struct ID3D11ShaderResourceView *view,
                                           throng_texture_content content);

// Feeds, arrays and streams with a `step` above 1 need D3D11_BIND_SHADER_RESOURCE and
// D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS.
throng_buffer throng_d3d11_import_buffer(throng_context *context, struct ID3D11Buffer *buffer);

// The view of a texture, for the host to sample after the next flush; NULL on failure. It lasts as long as
// the handle, and comes with no reference for the caller to release.
struct ID3D11ShaderResourceView *throng_d3d11_texture_view(throng_context *context, throng_texture texture);

#ifdef __cplusplus
}
#endif
#endif
