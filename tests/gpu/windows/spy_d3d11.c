// The spy on Direct3D, put in copies of the device's and the context's tables of methods.
#include "spy_d3d11.h"

#include "../spy.h"
#include "gpu/state.h"

ID3D11Device2Vtbl spy_device, real_device;
ID3D11DeviceContext1Vtbl spy_commands, real_commands;

static trg_driver_calls real_calls;

#define UNWRAP(...) __VA_ARGS__
#define MAKES(name, parameters, ...)                                                                         \
    static HRESULT STDMETHODCALLTYPE spy_Create##name(ID3D11Device2 *device, UNWRAP parameters,              \
                                                      ID3D11##name **made) {                                 \
        *made = NULL;                                                                                        \
        if (spy.lost || spy_runs_out())                                                                      \
            return spy.lost ? DXGI_ERROR_DEVICE_REMOVED : E_OUTOFMEMORY;                                     \
        spy.allocations++;                                                                                   \
        return real_device.Create##name(device, __VA_ARGS__, made);                                          \
    }
#define MAKES_RESOURCE(name, type)                                                                           \
    MAKES(name, (const type *desc, const D3D11_SUBRESOURCE_DATA *data), desc, data)
#define MAKES_VIEW(name, type) MAKES(name, (ID3D11Resource * of, const type *desc), of, desc)
#define MAKES_STATE(name, type) MAKES(name, (const type *desc), desc)
#define MAKES_SHADER(name)                                                                                   \
    MAKES(name, (const void *code, SIZE_T size, ID3D11ClassLinkage *link), code, size, link)

MAKES_RESOURCE(Buffer, D3D11_BUFFER_DESC)
MAKES_RESOURCE(Texture2D, D3D11_TEXTURE2D_DESC)
MAKES_VIEW(ShaderResourceView, D3D11_SHADER_RESOURCE_VIEW_DESC)
MAKES_VIEW(UnorderedAccessView, D3D11_UNORDERED_ACCESS_VIEW_DESC)
MAKES_VIEW(RenderTargetView, D3D11_RENDER_TARGET_VIEW_DESC)
MAKES_VIEW(DepthStencilView, D3D11_DEPTH_STENCIL_VIEW_DESC)
MAKES_STATE(BlendState, D3D11_BLEND_DESC)
MAKES_STATE(DepthStencilState, D3D11_DEPTH_STENCIL_DESC)
MAKES_STATE(RasterizerState, D3D11_RASTERIZER_DESC)
MAKES_STATE(SamplerState, D3D11_SAMPLER_DESC)
MAKES_STATE(Query, D3D11_QUERY_DESC)
MAKES_SHADER(VertexShader)
MAKES_SHADER(PixelShader)
MAKES_SHADER(ComputeShader)
MAKES(InputLayout, (const D3D11_INPUT_ELEMENT_DESC *elements, UINT count, const void *code, SIZE_T size),
      elements, count, code, size)

static HRESULT STDMETHODCALLTYPE spy_GetDeviceRemovedReason(ID3D11Device2 *device) {
    return spy.lost ? DXGI_ERROR_DEVICE_HUNG : real_device.GetDeviceRemovedReason(device);
}

static HRESULT STDMETHODCALLTYPE spy_Map(ID3D11DeviceContext1 *commands, ID3D11Resource *resource, UINT part,
                                         D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped) {
    if (spy.lost || (type == D3D11_MAP_WRITE_DISCARD && spy_runs_out()))
        return spy.lost ? DXGI_ERROR_DEVICE_REMOVED : E_OUTOFMEMORY;
    return real_commands.Map(commands, resource, part, type, flags, mapped);
}

// The worst that a lost device can do is never to answer.
static HRESULT STDMETHODCALLTYPE spy_GetData(ID3D11DeviceContext1 *commands, ID3D11Asynchronous *query,
                                             void *data, UINT size, UINT flags) {
    const bool polls = flags & D3D11_ASYNC_GETDATA_DONOTFLUSH;
    if (spy.lost || (spy.lagging && polls))
        return S_FALSE;
    const HRESULT result = real_commands.GetData(commands, query, data, size, flags);
    spy.fence_waits += !polls && result == S_OK && size == sizeof(BOOL);
    return result;
}

static void STDMETHODCALLTYPE spy_UpdateSubresource(ID3D11DeviceContext1 *commands, ID3D11Resource *to,
                                                    UINT part, const D3D11_BOX *box, const void *data,
                                                    UINT row, UINT slice) {
    spy.copies++;
    real_commands.UpdateSubresource(commands, to, part, box, data, row, slice);
}

static void STDMETHODCALLTYPE spy_OMSetRenderTargets(ID3D11DeviceContext1 *commands, UINT count,
                                                     ID3D11RenderTargetView *const *colors,
                                                     ID3D11DepthStencilView *depth) {
    spy.passes += depth != NULL;
    real_commands.OMSetRenderTargets(commands, count, colors, depth);
}

// Direct3D has no calls for barriers or for a whole set of bindings, so these are counted in the list.
static throng_result spy_submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                                throng_error *error) {
    spy.submissions++;
    for (size_t at = 0; at < submission->command_bytes;) {
        const trg_command *command = (const void *)(submission->commands + at);
        spy.barriers += command->type == TRG_COMMAND_BARRIER;
        spy.set_binds += command->type == TRG_COMMAND_BIND;
        at += command->size;
    }
    return real_calls.submit(driver, submission, wait_ms, error);
}

// Each object that is left holds a reference to its device.
static void spy_close(trg_driver *driver) {
    ID3D11Device *device = ((trg_dx *)driver)->device;
    ID3D11Device_AddRef(device);
    real_calls.close(driver);
    spy.live_allocations = ID3D11Device_Release(device);
}

void spy_on_d3d11(throng_context *context) {
    trg_dx *dx = (trg_dx *)context->driver;
    static trg_driver_calls calls;
    calls = real_calls = *dx->base.calls;
    calls.submit = spy_submit;
    calls.close = spy_close;
    dx->base.calls = &calls;

    spy_device = real_device = *(const ID3D11Device2Vtbl *)dx->device->lpVtbl;
    spy_commands = real_commands = *(const ID3D11DeviceContext1Vtbl *)dx->context->lpVtbl;
#define SWAP(table, name) spy_##table.name = spy_##name;
#define SWAP_CREATE(name) SWAP(device, Create##name)
    // clang-format off
    SWAP_CREATE(Buffer) SWAP_CREATE(Texture2D) SWAP_CREATE(ShaderResourceView) SWAP_CREATE(UnorderedAccessView)
    SWAP_CREATE(RenderTargetView) SWAP_CREATE(DepthStencilView) SWAP_CREATE(BlendState)
    SWAP_CREATE(DepthStencilState) SWAP_CREATE(RasterizerState) SWAP_CREATE(SamplerState) SWAP_CREATE(Query)
    SWAP_CREATE(VertexShader) SWAP_CREATE(PixelShader) SWAP_CREATE(ComputeShader) SWAP_CREATE(InputLayout)
    SWAP(device, GetDeviceRemovedReason)
    SWAP(commands, Map) SWAP(commands, GetData) SWAP(commands, UpdateSubresource) SWAP(commands, OMSetRenderTargets)
    dx->device->lpVtbl = (ID3D11DeviceVtbl *)&spy_device;
    // clang-format on
    dx->context->lpVtbl = (ID3D11DeviceContextVtbl *)&spy_commands;
}
