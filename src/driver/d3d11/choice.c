// Finding adapters, and making a device on the best.
#include "driver/choice.h"

#include "base/library.h"
#include "driver/d3d11/state.h"

enum {
    MAX_ADAPTERS = 16,
    MICROSOFT = 0x1414,
    BASIC_RENDER_DRIVER = 0x8C, // WARP, which lacks the software flag where it drives a display
    MIB = 1 << 20,
};

typedef HRESULT(WINAPI *create_factory_function)(REFIID id, void **factory);

typedef struct adapter {
    IDXGIAdapter1 *object;
    throng_device_info info;
    uint64_t own_bytes;
} adapter;

typedef struct adapters {
    PFN_D3D11_CREATE_DEVICE create_device;
    adapter all[MAX_ADAPTERS]; // best first
    uint32_t count;
} adapters;

static adapter describe(IDXGIAdapter1 *object) {
    DXGI_ADAPTER_DESC1 desc = {0};
    IDXGIAdapter1_GetDesc1(object, &desc);
    adapter made = {object,
                    {.driver = THRONG_DRIVER_D3D11,
                     .software = (desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) ||
                                 (desc.VendorId == MICROSOFT && desc.DeviceId == BASIC_RENDER_DRIVER),
                     .max_texture_size = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION},
                    desc.DedicatedVideoMemory};
    // A UTF-16 unit takes at most three bytes.
    desc.Description[(sizeof made.info.name - 1) / 3] = 0;
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, made.info.name, sizeof made.info.name, NULL, NULL);
    return made;
}

// DXGI does not say which GPU is discrete, but that one has more memory of its own.
static bool is_better(const adapter *a, const adapter *b) {
    return a->info.software != b->info.software ? b->info.software : a->own_bytes > b->own_bytes;
}

static throng_result find_adapters(trg_dx *dx, adapters *found, throng_error *error) {
    dx->dxgi_library = trg_library_open("dxgi.dll", error);
    dx->d3d11_library = dx->dxgi_library ? trg_library_open("d3d11.dll", error) : NULL;
    if (!dx->d3d11_library)
        return THRONG_ERROR_NO_DRIVER;
    const create_factory_function create_factory =
        (create_factory_function)trg_library_find(dx->dxgi_library, "CreateDXGIFactory1");
    found->create_device = (PFN_D3D11_CREATE_DEVICE)trg_library_find(dx->d3d11_library, "D3D11CreateDevice");
    IDXGIFactory1 *factory = NULL;
    if (!create_factory || !found->create_device ||
        FAILED(create_factory(&IID_IDXGIFactory1, (void **)&factory)))
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "Direct3D 11 could not start");
    IDXGIAdapter1 *object = NULL;
    while (found->count < MAX_ADAPTERS &&
           SUCCEEDED(IDXGIFactory1_EnumAdapters1(factory, found->count, &object))) {
        const adapter next = describe(object);
        uint32_t place = found->count++;
        for (; place > 0 && is_better(&next, &found->all[place - 1]); place--)
            found->all[place] = found->all[place - 1];
        found->all[place] = next;
    }
    trg_dx_release(factory);
    return THRONG_OK;
}

static void release_adapters(const adapters *found) {
    for (uint32_t i = 0; i < found->count; i++)
        trg_dx_release(found->all[i].object);
}

// With a NULL `device`, it only asks.
static HRESULT create_device(const adapters *found, uint32_t index, UINT flags, ID3D11Device **device) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    return found->create_device((IDXGIAdapter *)found->all[index].object, D3D_DRIVER_TYPE_UNKNOWN, NULL,
                                flags, &level, 1, D3D11_SDK_VERSION, device, NULL, NULL);
}

static throng_result open_best(trg_dx *dx, const adapters *found, const throng_context_desc *options,
                               throng_error *error) {
    trg_refusals refusals = {0};
    for (uint32_t i = 0; i < found->count; i++) {
        const char *name = found->all[i].info.name;
        if (!trg_device_is_named(name, options->device)) {
            trg_add_refusal(&refusals, name, false);
            continue;
        }
        // The debug layer is an optional part of Windows.
        if (options->validate && SUCCEEDED(create_device(found, i, D3D11_CREATE_DEVICE_DEBUG, &dx->device)))
            return THRONG_OK;
        const HRESULT result = create_device(found, i, 0, &dx->device);
        if (SUCCEEDED(result) || result == E_OUTOFMEMORY)
            return trg_dx_result(dx, result, "a device", error);
        throng_error lack;
        trg_error_set(&lack, THRONG_OK, "%s lacks feature level 11_0 (0x%08lX)", name, (unsigned long)result);
        trg_add_refusal(&refusals, lack.message, true);
    }
    return trg_refuse_all(&refusals, "Direct3D 11", options->device, error);
}

throng_result trg_dx_choose_device(trg_dx *dx, const throng_context_desc *options, throng_error *error) {
    adapters found = {0};
    TRG_TRY(find_adapters(dx, &found, error));
    const throng_result result = open_best(dx, &found, options, error);
    release_adapters(&found);
    return result;
}

uint32_t trg_d3d11_list(throng_device_info *devices, uint32_t capacity, bool software) {
    trg_dx dx = {0};
    adapters found = {0};
    uint32_t count = 0;
    find_adapters(&dx, &found, NULL);
    for (uint32_t i = 0; i < found.count; i++) {
        if ((found.all[i].info.software && !software) || FAILED(create_device(&found, i, 0, NULL)))
            continue;
        if (count < capacity)
            devices[count] = found.all[i].info;
        count++;
    }
    release_adapters(&found);
    trg_library_close(dx.d3d11_library);
    trg_library_close(dx.dxgi_library);
    return count;
}

HRESULT trg_dx_find_adapter(const trg_dx *dx, IDXGIAdapter1 **found) {
    IDXGIDevice *device = NULL;
    HRESULT result = ID3D11Device_QueryInterface(dx->device, &IID_IDXGIDevice, (void **)&device);
    if (SUCCEEDED(result))
        result = IDXGIDevice_GetParent(device, &IID_IDXGIAdapter1, (void **)found);
    trg_dx_release(device);
    return result;
}

throng_result trg_dx_examine(trg_dx *dx, throng_error *error) {
    IDXGIAdapter1 *object = NULL;
    const HRESULT result = trg_dx_find_adapter(dx, &object);
    if (!object)
        return trg_dx_result(dx, FAILED(result) ? result : E_FAIL, "the device's adapter", error);
    const adapter found = describe(object);
    trg_dx_release(object);
    if (ID3D11Device_GetFeatureLevel(dx->device) < D3D_FEATURE_LEVEL_11_0)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "the device on %s lacks feature level 11_0",
                        found.info.name);
    dx->base.info = found.info;
    // A resource of 128 MiB or a quarter of the GPU's memory is sure to be allowed, and a larger one may be.
    const uint64_t sure_bytes = TRG_MAX(128 * (uint64_t)MIB, found.own_bytes / 4 / MIB * MIB);
    dx->base.limits =
        (trg_driver_limits){.allocation_bytes = 2047 * (uint64_t)MIB,
                            .constant_bytes = (size_t)D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT * 16,
                            .storage_bytes = (size_t)TRG_MIN(sure_bytes, TRG_DX_VIEW_BYTES),
                            .constant_alignment = 16,
                            .storage_alignment = D3D11_RAW_UAV_SRV_BYTE_ALIGNMENT,
                            .draw_records = UINT32_MAX};
    return THRONG_OK;
}
