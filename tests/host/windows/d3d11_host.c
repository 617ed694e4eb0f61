// Sets its state once and then relies on it, so whatever Throng fails to restore spoils the picture.
#include "d3d11_host.h"

#include "gpu/state.h"

// The viewport stands off the views' corner.
enum {
    LEFT = 3,
    TOP = 5,
    VIEW_SIDE = SIDE + 16,
};

d3d11_state d3d;

static struct painter {
    ID3D11VertexShader *vertex_shader;
    ID3D11InputLayout *layout;
    ID3D11DepthStencilState *depth;
    ID3D11RasterizerState *raster;
} painter;

static const char SHADERS[] = "cbuffer Quad : register(b0) { float4 color; };\n"
                              "float4 place(float4 corner : POSITION) : SV_Position { return corner; }\n"
                              "float4 paint() : SV_Target { return color; }\n";

#define CODE(blob) ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob)

static void create_views(const host_desc *desc) {
    const DXGI_FORMAT colors[] = {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                  DXGI_FORMAT_R32G32B32A32_FLOAT};
    const DXGI_FORMAT depths[][2] = {{DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_TYPELESS},
                                     {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS},
                                     {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_TYPELESS}};
    D3D11_TEXTURE2D_DESC texture = {VIEW_SIDE, VIEW_SIDE, .Format = colors[desc->color],
                                    .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE};
    d3d.resolved = make_texture(texture, NULL, 0);
    texture.SampleDesc.Count = desc->multisampled ? 4 : 1;
    d3d.drawn = desc->multisampled ? make_texture(texture, NULL, 0) : d3d.resolved;
    d3d.color = make_color_view(d3d.drawn, NULL);
    if (desc->depth == DEPTH_NONE)
        return;
    texture.Format = depths[desc->depth][!desc->unsampled_depth];
    texture.BindFlags = D3D11_BIND_DEPTH_STENCIL | (desc->unsampled_depth ? 0U : D3D11_BIND_SHADER_RESOURCE);
    const D3D11_DEPTH_STENCIL_VIEW_DESC view = {depths[desc->depth][0], desc->multisampled
                                                                            ? D3D11_DSV_DIMENSION_TEXTURE2DMS
                                                                            : D3D11_DSV_DIMENSION_TEXTURE2D};
    d3d.depth = make_depth_view(make_texture(texture, NULL, 0), &view);
}

static void create_painter(void) {
    ID3DBlob *vertex = compile(SHADERS, "place", "vs_5_0"), *pixel = compile(SHADERS, "paint", "ps_5_0");
    MUST(d3d.device->lpVtbl->CreateVertexShader(d3d.device, CODE(vertex), NULL, &painter.vertex_shader));
    MUST(d3d.device->lpVtbl->CreatePixelShader(d3d.device, CODE(pixel), NULL, &d3d.pixel_shader));
    const D3D11_INPUT_ELEMENT_DESC corner = {"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};
    MUST(d3d.device->lpVtbl->CreateInputLayout(d3d.device, &corner, 1, CODE(vertex), &painter.layout));
    const D3D11_DEPTH_STENCIL_DESC depth = {TRUE, D3D11_DEPTH_WRITE_MASK_ALL,
                                            d3d.conventions.reversed_depth ? D3D11_COMPARISON_GREATER
                                                                           : D3D11_COMPARISON_LESS};
    MUST(ID3D11Device_CreateDepthStencilState(d3d.device, &depth, &painter.depth));
    const D3D11_RASTERIZER_DESC raster = {D3D11_FILL_SOLID, D3D11_CULL_NONE, .DepthClipEnable = TRUE,
                                          .MultisampleEnable = TRUE};
    MUST(ID3D11Device_CreateRasterizerState(d3d.device, &raster, &painter.raster));
    void *made[] = {painter.vertex_shader, d3d.pixel_shader, painter.layout, painter.depth, painter.raster};
    for (size_t i = 0; i < TRG_COUNT(made); i++)
        keep(made[i]);
    d3d.constants = make_buffer((D3D11_BUFFER_DESC){16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER}, NULL);
    d3d.corners = make_buffer((D3D11_BUFFER_DESC){64, .BindFlags = D3D11_BIND_VERTEX_BUFFER}, NULL);
}

void bind_host_state(void) {
    ID3D11DeviceContext1 *immediate = d3d.immediate;
    ID3D11DeviceContext1_ClearState(immediate);
    ID3D11DeviceContext1_IASetInputLayout(immediate, painter.layout);
    ID3D11DeviceContext1_IASetVertexBuffers(immediate, 0, 1, &d3d.corners, &(UINT){16}, &(UINT){0});
    ID3D11DeviceContext1_IASetPrimitiveTopology(immediate, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    ID3D11DeviceContext1_VSSetShader(immediate, painter.vertex_shader, NULL, 0);
    ID3D11DeviceContext1_RSSetState(immediate, painter.raster);
    ID3D11DeviceContext1_RSSetViewports(immediate, 1, (&(D3D11_VIEWPORT){LEFT, TOP, SIDE, SIDE, 0, 1}));
    ID3D11DeviceContext1_PSSetShader(immediate, d3d.pixel_shader, NULL, 0);
    ID3D11DeviceContext1_PSSetConstantBuffers(immediate, 0, 1, &d3d.constants);
    ID3D11DeviceContext1_OMSetDepthStencilState(immediate, painter.depth, 0);
    ID3D11DeviceContext1_OMSetRenderTargets(immediate, 1, &d3d.color, d3d.depth);
}

static throng_context *open_host(const host_desc *desc) {
    d3d = (d3d11_state){.conventions = desc->conventions};
    ID3D11DeviceContext *immediate = NULL;
    MUST(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &d3d.device,
                           NULL, &immediate));
    MUST(ID3D11DeviceContext_QueryInterface(immediate, &IID_ID3D11DeviceContext1, (void **)&d3d.immediate));
    release(immediate);
    create_views(desc);
    create_painter();
    bind_host_state();
    const throng_context_desc watched = test_watch(desc->context);
    d3d.context = throng_d3d11_attach(d3d.device, &watched, NULL);
    require(d3d.context);
    return d3d.context;
}

// Each object holds a reference to the device, so one that Throng leaked shows there.
static void close_host(void) {
    test_context_destroy(d3d.context);
    ID3D11DeviceContext1_ClearState(d3d.immediate);
    ID3D11DeviceContext1_Flush(d3d.immediate);
    while (d3d.kept_count)
        release(d3d.kept[--d3d.kept_count]);
    release(d3d.immediate);
    assert_int_equal(ID3D11Device_Release(d3d.device), 0);
}

static void begin(void) {
    ID3D11DeviceContext1_ClearRenderTargetView(d3d.immediate, d3d.color, ((float[]){0, 0, 0, 1}));
    if (d3d.depth)
        ID3D11DeviceContext1_ClearDepthStencilView(d3d.immediate, d3d.depth, D3D11_CLEAR_DEPTH,
                                                   !d3d.conventions.reversed_depth, 0);
    assert_ok(throng_d3d11_use(d3d.context, &d3d.conventions));
}

static void fill(ID3D11Buffer *buffer, const void *data) {
    ID3D11DeviceContext1_UpdateSubresource(d3d.immediate, (ID3D11Resource *)buffer, 0, NULL, data, 0, 0);
}

static void draw(const float matrix[16], const host_quad *quad) {
    float corners[4][4];
    for (int i = 0; i < 4; i++)
        for (int k = 0; k < 4; k++)
            corners[i][k] = quad->corners[i % 2 * 2] * matrix[k] +
                            quad->corners[1 + i / 2 * 2] * matrix[4 + k] + quad->z * matrix[8 + k] +
                            matrix[12 + k];
    fill(d3d.corners, corners);
    fill(d3d.constants, quad->color);
    ID3D11DeviceContext1_Draw(d3d.immediate, 4, 0);
}

// Some tests flush in the middle of a depth map, which has to stay in use.
static void flush(void) {
    assert_ok(throng_d3d11_flush(d3d.context));
    if (d3d.context->target->lapsed)
        assert_ok(throng_d3d11_use(d3d.context, &d3d.conventions));
}

const host_picture *read_picture(void) {
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(d3d.drawn, &desc);
    if (d3d.drawn != d3d.resolved)
        ID3D11DeviceContext1_ResolveSubresource(d3d.immediate, (ID3D11Resource *)d3d.resolved, 0,
                                                (ID3D11Resource *)d3d.drawn, 0, desc.Format);
    const bool floats = desc.Format == DXGI_FORMAT_R32G32B32A32_FLOAT;
    static float stored[VIEW_SIDE * VIEW_SIDE * 4];
    read_texture(d3d.resolved, 0, floats ? 16 : 4, stored);
    static host_picture picture;
    for (int i = 0; i < VIEW_SIDE * VIEW_SIDE * 4; i++) {
        const int x = i / 4 % VIEW_SIDE - LEFT, y = i / 4 / VIEW_SIDE - TOP;
        const float value = floats ? stored[i] : (float)((const uint8_t *)stored)[i] / 255;
        // Mesa's software drivers let samples half a pixel past the scissor.
        const int margin = desc.SampleDesc.Count > 1;
        if (x >= 0 && x < SIDE && y >= 0 && y < SIDE)
            picture.at[y][x][i % 4] = value;
        else if (TRG_MIN(x, y) < -margin || TRG_MAX(x, y) >= SIDE + margin)
            assert_near(value, i % 4 == 3, 0);
    }
    return &picture;
}

static const host_picture *end(void) {
    assert_ok(throng_finish(d3d.context));
    return read_picture();
}

// Plain, as most loaders make it.
static throng_texture import_texture(const throng_color pixels[2]) {
    const D3D11_TEXTURE2D_DESC desc = {2, .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                       .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    return throng_d3d11_import_texture(d3d.context, make_sampled_view(make_texture(desc, pixels, 8), NULL),
                                       THRONG_TEXTURE_COLOR);
}

extern const throng_shader_stage host_sample; // from GLSL, as Wine's own compiler cannot write a buffer

static throng_buffer sample(throng_texture texture) {
    ID3D11ComputeShader *shader = NULL;
    MUST(d3d.device->lpVtbl->CreateComputeShader(d3d.device, host_sample.dxbc, host_sample.dxbc_bytes, NULL,
                                                 &shader));
    ID3D11Buffer *reds = make_buffer(
        (D3D11_BUFFER_DESC){16, .BindFlags = D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_SHADER_RESOURCE,
                            .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS},
        NULL);
    const D3D11_UNORDERED_ACCESS_VIEW_DESC words = {DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER,
                                                    .Buffer.NumElements = 4};
    ID3D11UnorderedAccessView *output = NULL;
    MUST(ID3D11Device_CreateUnorderedAccessView(d3d.device, (ID3D11Resource *)reds, &words, &output));
    ID3D11ShaderResourceView *view = throng_d3d11_texture_view(d3d.context, texture);
    ID3D11DeviceContext1_CSSetShader(d3d.immediate, keep(shader), NULL, 0);
    ID3D11DeviceContext1_CSSetShaderResources(d3d.immediate, TRG_MAX_STORAGE, 1, &view);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(d3d.immediate, 0, 1, &output, NULL);
    ID3D11DeviceContext1_Dispatch(d3d.immediate, 1, 1, 1);
    keep(output);
    bind_host_state();
    return throng_d3d11_import_buffer(d3d.context, reds);
}

const host_calls d3d11_host = {open_host, close_host, begin, draw, flush, end, import_texture, sample};
