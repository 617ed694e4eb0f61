// A host's textures and buffers.
#include "driver/d3d11/host.h"

bool trg_dx_holds_integers(DXGI_FORMAT format) {
#define BOTH(channels) DXGI_FORMAT_##channels##_UINT, DXGI_FORMAT_##channels##_SINT
    // clang-format off
    static const DXGI_FORMAT formats[] = {
        BOTH(R8), BOTH(R8G8), BOTH(R8G8B8A8), BOTH(R16), BOTH(R16G16), BOTH(R16G16B16A16), BOTH(R32),
        BOTH(R32G32), BOTH(R32G32B32), BOTH(R32G32B32A32), DXGI_FORMAT_R10G10B10A2_UINT,
        DXGI_FORMAT_X24_TYPELESS_G8_UINT, DXGI_FORMAT_X32_TYPELESS_G8X24_UINT,
    };
    // clang-format on
    for (size_t i = 0; i < TRG_COUNT(formats); i++)
        if (formats[i] == format)
            return true;
    return false;
}

throng_result trg_dx_wrap_image(trg_dx *dx, const trg_dx_image *fields, trg_driver_image **image,
                                throng_error *error) {
    trg_dx_image *made = trg_allocate(dx->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    *made = *fields;
    *image = &made->base;
    return THRONG_OK;
}

// A plain format that has an sRGB twin.
typedef struct twin {
    DXGI_FORMAT plain, srgb;
    UINT pixel_bits;
} twin;

static const twin *twin_of(DXGI_FORMAT format) {
#define TWIN(name, bits)                                                                                     \
    { DXGI_FORMAT_##name##_UNORM, DXGI_FORMAT_##name##_UNORM_SRGB, bits }
    static const twin twins[] = {TWIN(R8G8B8A8, 32), TWIN(B8G8R8A8, 32), TWIN(B8G8R8X8, 32), TWIN(BC1, 4),
                                 TWIN(BC2, 8),       TWIN(BC3, 8),       TWIN(BC7, 8)};
    for (size_t i = 0; i < TRG_COUNT(twins); i++)
        if (twins[i].plain == format)
            return &twins[i];
    return NULL;
}

typedef struct copying {
    trg_dx *dx;
    ID3D11Resource *to, *from;
    UINT levels;
} copying;

// A 2D view shows the first slice, whose levels come first.
static void copy_levels(void *user) {
    const copying *job = user;
    for (UINT level = 0; level < job->levels; level++)
        ID3D11DeviceContext_CopySubresourceRegion(job->dx->context, job->to, level, 0, 0, 0, job->from, level,
                                                  NULL);
}

// Replaces `*texture`, which `given` describes, by a copy in the twin's sRGB format.
static throng_result copy_as_srgb(trg_dx *dx, const D3D11_TEXTURE2D_DESC *given, const twin *format,
                                  ID3D11Resource **texture, uint64_t *bytes, throng_error *error) {
    const D3D11_TEXTURE2D_DESC desc = {given->Width,
                                       given->Height,
                                       given->MipLevels,
                                       1,
                                       format->srgb,
                                       {1, 0},
                                       .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    ID3D11Texture2D *copy = NULL;
    TRG_TRY(
        trg_dx_result(dx, ID3D11Device_CreateTexture2D(dx->device, &desc, NULL, &copy), "a texture", error));
    trg_dx_borrow(dx, copy_levels, &(copying){dx, (ID3D11Resource *)copy, *texture, desc.MipLevels});
    trg_dx_release(*texture);
    *texture = (ID3D11Resource *)copy;
    for (UINT level = 0; level < desc.MipLevels; level++)
        *bytes += (uint64_t)TRG_MAX(desc.Width >> level, 1) * TRG_MAX(desc.Height >> level, 1) *
                  format->pixel_bits / 8;
    return THRONG_OK;
}

// Makes a view of Throng's own, and measures it.
static throng_result view_texture(trg_dx *dx, ID3D11Resource **texture, D3D11_SHADER_RESOURCE_VIEW_DESC view,
                                  bool srgb, trg_dx_image *fields, throng_error *error) {
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)*texture, &desc);
    fields->base.width = TRG_MAX(desc.Width >> view.Texture2D.MostDetailedMip, 1);
    fields->base.height = TRG_MAX(desc.Height >> view.Texture2D.MostDetailedMip, 1);
    const twin *format = srgb ? twin_of(view.Format) : NULL;
    if (format && desc.Format == format->plain)
        TRG_TRY(copy_as_srgb(dx, &desc, format, texture, &fields->base.bytes, error));
    view.Format = format ? format->srgb : view.Format;
    return trg_dx_result(dx,
                         ID3D11Device_CreateShaderResourceView(dx->device, *texture, &view, &fields->sampled),
                         "a texture's view", error);
}

static throng_result import_texture(trg_driver *driver, const void *native, bool srgb,
                                    trg_driver_image **image, throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    ID3D11ShaderResourceView *view = *(ID3D11ShaderResourceView *const *)native;
    TRG_TRY(trg_dx_check_owner(dx, view, "the texture's view", error));
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    ID3D11ShaderResourceView_GetDesc(view, &desc);
    if (desc.ViewDimension != D3D11_SRV_DIMENSION_TEXTURE2D)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the texture's view has dimension %d, not D3D11_SRV_DIMENSION_TEXTURE2D",
                        (int)desc.ViewDimension);
    if (trg_dx_holds_integers(desc.Format))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                        "the texture's view holds integers (DXGI_FORMAT %d), not colours", (int)desc.Format);
    ID3D11Resource *texture = NULL;
    ID3D11ShaderResourceView_GetResource(view, &texture);
    trg_dx_image fields = {0};
    throng_result result = view_texture(dx, &texture, desc, srgb, &fields, error);
    trg_dx_release(texture);
    if (result == THRONG_OK)
        result = trg_dx_wrap_image(dx, &fields, image, error);
    if (result != THRONG_OK)
        trg_dx_release(fields.sampled);
    return result;
}

static uint32_t uses_of(const D3D11_BUFFER_DESC *desc) {
    const bool raw = desc->BindFlags & D3D11_BIND_SHADER_RESOURCE &&
                     desc->MiscFlags & D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS;
    return (desc->BindFlags & D3D11_BIND_VERTEX_BUFFER ? TRG_USE_VERTEX : 0U) |
           (desc->BindFlags & D3D11_BIND_INDEX_BUFFER ? TRG_USE_INDEX : 0U) | (raw ? TRG_USE_STORAGE : 0U) |
           (desc->MiscFlags & D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS ? TRG_USE_INDIRECT : 0U);
}

static throng_result import_buffer(trg_driver *driver, const void *native, trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    ID3D11Buffer *given = *(ID3D11Buffer *const *)native;
    TRG_TRY(trg_dx_check_owner(dx, given, "the buffer", error));
    D3D11_BUFFER_DESC found;
    ID3D11Buffer_GetDesc(given, &found);
    desc->size = found.ByteWidth;
    desc->uses = uses_of(&found);
    if (!desc->uses)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                        "the buffer is not for vertices or indices, and is no shader resource with "
                        "D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS");
    trg_dx_buffer *made = trg_allocate(dx->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
    *made = (trg_dx_buffer){.buffer = given, .size = desc->size, .uses = desc->uses};
    ID3D11Buffer_AddRef(given);
    *buffer = &made->base;
    return THRONG_OK;
}

static void export_texture(const trg_driver_image *texture, void *native) {
    *(ID3D11ShaderResourceView **)native = ((const trg_dx_image *)texture)->sampled;
}

const trg_host_calls trg_dx_host_calls = {
    .describe_target = trg_dx_describe_target,
    .import_target = trg_dx_import_target,
    .import_texture = import_texture,
    .import_buffer = import_buffer,
    .export_texture = export_texture,
    .hold_colors = trg_dx_hold_colors,
};
