// The window's swap chain. It has the size of the target shown, and DXGI stretches that to the window.
#include "driver/d3d11/state.h"

enum {
    FIRST_SIZE = 8,
    PICTURES = 3,
};

static HRESULT create(trg_dx *dx, IDXGIFactory2 *factory, DXGI_SWAP_EFFECT effect) {
    const DXGI_SWAP_CHAIN_DESC1 desc = {.Width = FIRST_SIZE,
                                        .Height = FIRST_SIZE,
                                        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                        .SampleDesc = {1, 0},
                                        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                        .BufferCount = PICTURES,
                                        .Scaling = DXGI_SCALING_STRETCH,
                                        .SwapEffect = effect};
    return IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)dx->device, dx->window, &desc, NULL,
                                                NULL, &dx->swap_chain);
}

throng_result trg_dx_open_window(trg_dx *dx, throng_error *error) {
    IDXGIAdapter1 *adapter = NULL;
    IDXGIFactory2 *factory = NULL;
    HRESULT result = trg_dx_find_adapter(dx, &adapter);
    if (SUCCEEDED(result))
        result = IDXGIAdapter1_GetParent(adapter, &IID_IDXGIFactory2, (void **)&factory);
    // Only Windows 10 and later have the first kind.
    if (SUCCEEDED(result) && FAILED(create(dx, factory, DXGI_SWAP_EFFECT_FLIP_DISCARD)))
        result = create(dx, factory, DXGI_SWAP_EFFECT_DISCARD);
    if (SUCCEEDED(result))
        IDXGIFactory2_MakeWindowAssociation(factory, dx->window,
                                            DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
    trg_dx_release(factory);
    trg_dx_release(adapter);
    return trg_dx_result(dx, result, "a swap chain for the window", error);
}

throng_result trg_dx_next_picture(trg_dx *dx, const trg_driver_image *target, ID3D11Texture2D **picture,
                                  throng_error *error) {
    DXGI_SWAP_CHAIN_DESC1 desc;
    HRESULT result = IDXGISwapChain1_GetDesc1(dx->swap_chain, &desc);
    if (SUCCEEDED(result) && (desc.Width != target->width || desc.Height != target->height))
        result = IDXGISwapChain1_ResizeBuffers(dx->swap_chain, 0, target->width, target->height,
                                               DXGI_FORMAT_UNKNOWN, 0);
    if (SUCCEEDED(result))
        result = IDXGISwapChain1_GetBuffer(dx->swap_chain, 0, &IID_ID3D11Texture2D, (void **)picture);
    return trg_dx_result(dx, result, "the window's picture", error);
}
