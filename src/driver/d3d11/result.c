// Direct3D's results as Throng's errors.
#include "driver/d3d11/state.h"

static const char *name_of(HRESULT result) {
#define NAMED(code)                                                                                          \
    { code, #code }
    static const struct {
        HRESULT code;
        const char *name;
    } names[] = {NAMED(DXGI_ERROR_DEVICE_HUNG),
                 NAMED(DXGI_ERROR_DEVICE_REMOVED),
                 NAMED(DXGI_ERROR_DEVICE_RESET),
                 NAMED(DXGI_ERROR_DRIVER_INTERNAL_ERROR),
                 NAMED(DXGI_ERROR_INVALID_CALL),
                 NAMED(DXGI_ERROR_UNSUPPORTED),
                 NAMED(E_ACCESSDENIED),
                 NAMED(E_FAIL),
                 NAMED(E_INVALIDARG),
                 NAMED(E_NOINTERFACE),
                 NAMED(E_NOTIMPL)};
    for (size_t i = 0; i < TRG_COUNT(names); i++)
        if (names[i].code == result)
            return names[i].name;
    return "error";
}

throng_result trg_dx_check_device(const trg_dx *dx, throng_error *error) {
    const HRESULT reason = dx->device ? ID3D11Device_GetDeviceRemovedReason(dx->device) : S_OK;
    if (SUCCEEDED(reason))
        return THRONG_OK;
    return TRG_FAIL(error, THRONG_ERROR_DEVICE_LOST,
                    "the GPU was lost: Direct3D removed the device for %s (0x%08lX)", name_of(reason),
                    (unsigned long)reason);
}

throng_result trg_dx_result(const trg_dx *dx, HRESULT result, const char *what, throng_error *error) {
    if (SUCCEEDED(result))
        return THRONG_OK;
    TRG_TRY(trg_dx_check_device(dx, error));
    if (result == E_OUTOFMEMORY)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "Direct3D ran out of memory for %s", what);
    return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "Direct3D refused %s with %s (0x%08lX)", what,
                    name_of(result), (unsigned long)result);
}
