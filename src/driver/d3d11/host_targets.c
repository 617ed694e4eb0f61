// A host's views as a target.
#include <math.h>

#include "driver/d3d11/host.h"

// What a view shows of its texture.
typedef struct extent {
    UINT width, height;
    DXGI_SAMPLE_DESC samples;
} extent;

// The first view gives `shared`, which the others must match. `slices` is 0 for a view of no 2D texture.
static throng_result measure(const trg_dx *dx, void *view, UINT level, UINT slices, const char *what,
                             extent *shared, throng_error *error) {
    TRG_TRY(trg_dx_check_owner(dx, view, what, error));
    if (slices == 0)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s is not of a 2D texture", what);
    if (slices > 1)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s shows %u slices, not one", what, slices);
    ID3D11Resource *texture = NULL;
    D3D11_TEXTURE2D_DESC desc;
    ID3D11View_GetResource((ID3D11View *)view, &texture);
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)texture, &desc);
    trg_dx_release(texture);
    const extent own = {TRG_MAX(desc.Width >> level, 1), TRG_MAX(desc.Height >> level, 1), desc.SampleDesc};
    if (shared->width == 0)
        *shared = own;
    if (own.width != shared->width || own.height != shared->height ||
        own.samples.Count != shared->samples.Count || own.samples.Quality != shared->samples.Quality)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "%s is %ux%u with %u samples of quality %u, but colour view 0 is %ux%u with %u of %u",
                        what, own.width, own.height, own.samples.Count, own.samples.Quality, shared->width,
                        shared->height, shared->samples.Count, shared->samples.Quality);
    return THRONG_OK;
}

static throng_result describe_color(const trg_dx *dx, ID3D11RenderTargetView *view, trg_target_format *format,
                                    extent *shared, throng_error *error) {
    static const char *const names[] = {"colour view 0", "colour view 1", "colour view 2", "colour view 3"};
    const char *name = names[format->color_count];
    D3D11_RENDER_TARGET_VIEW_DESC desc;
    ID3D11RenderTargetView_GetDesc(view, &desc);
    UINT level = 0, slices = desc.ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DMS;
    if (desc.ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2D)
        level = desc.Texture2D.MipSlice, slices = 1;
    if (desc.ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DARRAY)
        level = desc.Texture2DArray.MipSlice, slices = desc.Texture2DArray.ArraySize;
    if (desc.ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY)
        slices = desc.Texture2DMSArray.ArraySize;
    TRG_TRY(measure(dx, view, level, slices, name, shared, error));
    if (trg_dx_holds_integers(desc.Format))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s holds integers (DXGI_FORMAT %d), not colours",
                        name, (int)desc.Format);
    format->colors[format->color_count++] = (uint32_t)desc.Format;
    return THRONG_OK;
}

static throng_result describe_depth(const trg_dx *dx, ID3D11DepthStencilView *view, trg_host_target *target,
                                    extent *shared, throng_error *error) {
    D3D11_DEPTH_STENCIL_VIEW_DESC desc;
    ID3D11DepthStencilView_GetDesc(view, &desc);
    UINT level = 0, slices = desc.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DMS;
    if (desc.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2D)
        level = desc.Texture2D.MipSlice, slices = 1;
    if (desc.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DARRAY)
        level = desc.Texture2DArray.MipSlice, slices = desc.Texture2DArray.ArraySize;
    if (desc.ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY)
        slices = desc.Texture2DMSArray.ArraySize;
    target->format.has_depth = true;
    target->format.depth = (uint32_t)desc.Format;
    target->depth_bits = trg_dx_depth_bits(desc.Format);
    target->depth_view = view;
    return measure(dx, view, level, slices, "the depth view", shared, error);
}

// The plain formats that displays take.
static bool holds_encoded_color(DXGI_FORMAT format) {
    return format == DXGI_FORMAT_R8G8B8A8_UNORM || format == DXGI_FORMAT_B8G8R8A8_UNORM ||
           format == DXGI_FORMAT_B8G8R8X8_UNORM || format == DXGI_FORMAT_R10G10B10A2_UNORM ||
           format == DXGI_FORMAT_R16G16B16A16_UNORM || format == DXGI_FORMAT_B5G6R5_UNORM ||
           format == DXGI_FORMAT_B5G5R5A1_UNORM || format == DXGI_FORMAT_B4G4R4A4_UNORM;
}

throng_result trg_dx_describe_target(trg_driver *driver, const void *native, trg_host_target *target,
                                     throng_error *error) {
    const trg_dx *dx = (trg_dx *)driver;
    const throng_d3d11_views *views = native;
    trg_target_format *format = &target->format;
    TRG_TRY(trg_dx_check_device(dx, error));
    extent shared = {0};
    for (uint32_t i = 0; i < THRONG_MAX_COLOR_ATTACHMENTS; i++) {
        if (!views->colors[i])
            continue;
        if (i != format->color_count)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "there is a colour view %u, but no colour view %u",
                            i, format->color_count);
        TRG_TRY(describe_color(dx, views->colors[i], format, &shared, error));
        target->color_views[i] = views->colors[i];
    }
    if (views->depth)
        TRG_TRY(describe_depth(dx, views->depth, target, &shared, error));
    if (shared.width == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "there is no colour view and no depth view");
    const float low = views->depth_range[0], high = views->depth_range[1];
    if (!(low >= 0 && low <= high && high <= 1))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the depth range, %g to %g, must rise within 0 to 1",
                        low, high);
    target->depth_range[0] = low;
    target->depth_range[1] = high == 0 ? 1 : high;
    target->width = shared.width;
    target->height = shared.height;
    format->samples = shared.samples.Count;
    format->reversed_depth = views->conventions.reversed_depth;
    format->encode_srgb = holds_encoded_color(format->colors[0]) && !views->conventions.linear_color;
    return THRONG_OK;
}

throng_result trg_dx_import_target(trg_driver *driver, const void *native, const trg_host_target *target,
                                   trg_driver_image **image, throng_error *error) {
    ID3D11DepthStencilView *depth = ((const throng_d3d11_views *)native)->depth;
    TRG_TRY(trg_dx_wrap_image((trg_dx *)driver, &(trg_dx_image){.target = *target, .depth = depth}, image,
                              error));
    if (depth)
        ID3D11DepthStencilView_AddRef(depth);
    return THRONG_OK;
}

void trg_dx_hold_colors(trg_driver_image *target, bool held) {
    trg_dx_image *image = (trg_dx_image *)target;
    for (uint32_t i = 0; i < image->target.format.color_count; i++) {
        ID3D11RenderTargetView *view = held ? image->target.color_views[i] : NULL;
        if (view)
            ID3D11RenderTargetView_AddRef(view);
        trg_dx_release(image->colors[i]);
        image->colors[i] = view;
    }
}

static throng_result read_viewport(const trg_dx *dx, throng_d3d11_views *views, throng_error *error) {
    D3D11_VIEWPORT port = {0};
    UINT count = 1;
    ID3D11DeviceContext_RSGetViewports(dx->context, &count, &port);
    const long left = lroundf(port.TopLeftX), right = lroundf(port.TopLeftX + port.Width);
    const long top = lroundf(port.TopLeftY), bottom = lroundf(port.TopLeftY + port.Height);
    if (right <= left || bottom <= top)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "no viewport is set, or it has no pixels");
    if (left < 0 || top < 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a viewport at %ld, %ld is not inside its target", left,
                        top);
    if (port.MaxDepth == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the viewport's MaxDepth is 0");
    views->viewport =
        (throng_rect){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left), (uint32_t)(bottom - top)};
    views->depth_range[0] = port.MinDepth;
    views->depth_range[1] = port.MaxDepth;
    return THRONG_OK;
}

throng_result trg_dx_bound_views(const trg_dx *dx, throng_d3d11_views *views, throng_error *error) {
    TRG_TRY(trg_dx_check_device(dx, error));
    ID3D11RenderTargetView *colors[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT] = {0};
    ID3D11DeviceContext_OMGetRenderTargets(dx->context, TRG_COUNT(colors), colors, &views->depth);
    uint32_t past_limit = 0;
    for (uint32_t i = 0; i < TRG_COUNT(colors); i++) {
        if (i < THRONG_MAX_COLOR_ATTACHMENTS) {
            views->colors[i] = colors[i];
        } else if (colors[i]) {
            past_limit = i;
            trg_dx_release(colors[i]);
        }
    }
    if (past_limit)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "colour view %u is bound; the most is %d views",
                        past_limit, THRONG_MAX_COLOR_ATTACHMENTS);
    return read_viewport(dx, views, error);
}

void trg_dx_release_views(const throng_d3d11_views *views) {
    for (uint32_t i = 0; i < THRONG_MAX_COLOR_ATTACHMENTS; i++)
        trg_dx_release(views->colors[i]);
    trg_dx_release(views->depth);
}
