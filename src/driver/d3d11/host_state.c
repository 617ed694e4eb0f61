// Keeps the host's pipeline state apart from Throng's. Direct3D swaps all of it in one call, and that
// includes what cannot be read back, such as stream output's offsets.
#include "driver/d3d11/host.h"

#include <d3d11_1.h>

throng_result trg_dx_create_own_state(trg_dx *dx, throng_error *error) {
    ID3D11Device1 *device = NULL;
    if (FAILED(ID3D11Device_QueryInterface(dx->device, &IID_ID3D11Device1, (void **)&device)))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "the device has no ID3D11Device1");
    // Any higher level would raise the device's own, and none above 11_1 is documented for a state.
    const D3D_FEATURE_LEVEL own = ID3D11Device1_GetFeatureLevel(device);
    const D3D_FEATURE_LEVEL level = TRG_MIN(own, D3D_FEATURE_LEVEL_11_1);
    const UINT flags = ID3D11Device1_GetCreationFlags(device) & D3D11_CREATE_DEVICE_SINGLETHREADED
                           ? D3D11_1_CREATE_DEVICE_CONTEXT_STATE_SINGLETHREADED
                           : 0;
    const HRESULT result = ID3D11Device1_CreateDeviceContextState(device, flags, &level, 1, D3D11_SDK_VERSION,
                                                                  &IID_ID3D11Device1, NULL, &dx->own_state);
    ID3D11Device1_GetImmediateContext1(device, &dx->swapper);
    trg_dx_release(device);
    return trg_dx_result(dx, result, "a context state", error);
}

void trg_dx_borrow(trg_dx *dx, void (*run)(void *user), void *user) {
    ID3DDeviceContextState *hosts = NULL;
    ID3D11DeviceContext1_SwapDeviceContextState(dx->swapper, dx->own_state, &hosts);
    run(user);
    // A state that is not active still holds references to what it has bound.
    ID3D11DeviceContext1_ClearState(dx->swapper);
    ID3D11DeviceContext1_SwapDeviceContextState(dx->swapper, hosts, NULL);
    trg_dx_release(hosts);
}

static const ID3D11Device *owner_of(void *child) {
    ID3D11Device *device = NULL;
    ID3D11DeviceChild_GetDevice((ID3D11DeviceChild *)child, &device);
    trg_dx_release(device);
    return device;
}

// An overlay may have wrapped the device that the host gave, so this asks an object that was made through it.
throng_result trg_dx_check_owner(const trg_dx *dx, void *child, const char *what, throng_error *error) {
    if (!child)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s is NULL", what);
    if (owner_of(child) != owner_of(dx->own_state))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s belongs to another device", what);
    return THRONG_OK;
}
