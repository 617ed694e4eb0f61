// Throng in a Win32 program's Direct3D 11 frame: d3d11 MODEL.glb [OUT.png]
// The program is left-handed and draws a floor and a wall. All that Throng adds is between the marks.
#define COBJMACROS
#include <d3d11.h>
#include <d3dcompiler.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <throng/throng.h> // Throng

#define MUST(call) (FAILED(call) ? (fprintf(stderr, "%s failed\n", #call), exit(1)) : (void)0)
#define RELEASE(object) ((object) ? (void)IUnknown_Release((IUnknown *)(object)) : (void)0)
#define CODE(blob) ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob)

// Row-major, for row vectors, like XMFLOAT4X4.
typedef struct matrix {
    float m[4][4];
} matrix;

static struct {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    IDXGISwapChain *swap_chain;
    ID3D11RenderTargetView *color;
    ID3D11DepthStencilView *depth;
    ID3D11Buffer *constants;
    UINT width, height;
} app;

// As XMMatrixLookAtLH, toward the origin with y up.
static matrix look_from(float x, float y, float z) {
    const float flat = hypotf(x, z), whole = hypotf(flat, y), rise = y / whole;
    return (matrix){{{-z / flat, -x / flat * rise, -x / whole, 0},
                     {0, flat / whole, -rise, 0},
                     {x / flat, -z / flat * rise, -z / whole, 0},
                     {0, 0, whole, 1}}};
}

// As XMMatrixPerspectiveFovLH.
static matrix perspective(float fov, float aspect, float near_z, float far_z) {
    const float height = 1 / tanf(fov / 2), range = far_z / (far_z - near_z);
    return (matrix){{{height / aspect}, {0, height}, {0, 0, range, 1}, {0, 0, -range * near_z}}};
}

static void resize(UINT width, UINT height) {
    ID3D11DeviceContext_OMSetRenderTargets(app.context, 0, NULL, NULL);
    RELEASE(app.color);
    RELEASE(app.depth);
    MUST(IDXGISwapChain_ResizeBuffers(app.swap_chain, 0, width, height, DXGI_FORMAT_UNKNOWN, 0));
    ID3D11Resource *back = NULL, *depth = NULL;
    const D3D11_TEXTURE2D_DESC desc = {
        width, height, 1, 1, DXGI_FORMAT_D24_UNORM_S8_UINT, {1, 0}, .BindFlags = D3D11_BIND_DEPTH_STENCIL};
    MUST(IDXGISwapChain_GetBuffer(app.swap_chain, 0, &IID_ID3D11Texture2D, (void **)&back));
    MUST(ID3D11Device_CreateTexture2D(app.device, &desc, NULL, (ID3D11Texture2D **)&depth));
    MUST(ID3D11Device_CreateRenderTargetView(app.device, back, NULL, &app.color));
    MUST(ID3D11Device_CreateDepthStencilView(app.device, depth, NULL, &app.depth));
    RELEASE(back);
    RELEASE(depth);
    const D3D11_VIEWPORT viewport = {0, 0, (float)width, (float)height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(app.context, 1, &viewport);
    app.width = width;
    app.height = height;
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_SIZE && app.swap_chain && LOWORD(second) && HIWORD(second))
        resize(LOWORD(second), HIWORD(second));
    if (message == WM_DESTROY)
        PostQuitMessage(0);
    return DefWindowProcW(window, message, first, second);
}

static void set_size(HWND window, LONG width, LONG height) {
    RECT frame = {0, 0, width, height};
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    SetWindowPos(window, NULL, 0, 0, frame.right - frame.left, frame.bottom - frame.top,
                 SWP_NOMOVE | SWP_NOZORDER | SWP_SHOWWINDOW);
}

static HWND open_window(void) {
    RegisterClassW(&(WNDCLASSW){
        .lpfnWndProc = on_message, .hCursor = LoadCursor(NULL, IDC_ARROW), .lpszClassName = L"example"});
    HWND window = CreateWindowW(L"example", L"Throng in Direct3D 11", WS_OVERLAPPEDWINDOW, CW_USEDEFAULT,
                                CW_USEDEFAULT, 400, 300, NULL, NULL, NULL, NULL);
    const DXGI_SWAP_CHAIN_DESC desc = {.BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                       .SampleDesc.Count = 1,
                                       .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                       .BufferCount = 1,
                                       .OutputWindow = window,
                                       .Windowed = TRUE};
    MUST(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                                       &desc, &app.swap_chain, &app.device, NULL, &app.context));
    set_size(window, 800, 450);
    return window;
}

// The state is set once: Throng leaves it as it is.
static void set_up_scenery(void) {
    static const char source[] =
        "cbuffer Camera : register(b0) { row_major float4x4 view, projection; };\n"
        "struct Corner { float4 at : SV_Position; float3 color : COLOR; };\n"
        "Corner place(float3 at : POSITION, float3 color : COLOR) {\n"
        "    Corner corner = {mul(mul(float4(at, 1), view), projection), color};\n"
        "    return corner;\n"
        "}\n"
        "float4 paint(Corner corner) : SV_Target { return float4(corner.color, 1); }\n";
    static const float corners[][6] = {{-400, 0, -400, 0.1F, 0.2F, 0.1F}, {-400, 0, 400, 0.1F, 0.2F, 0.1F},
                                       {400, 0, -400, 0.1F, 0.2F, 0.1F},  {400, 0, 400, 0.1F, 0.2F, 0.1F},
                                       {-7, 0, 1.5F, 0.6F, 0.2F, 0.1F},   {-7, 3, 1.5F, 0.6F, 0.2F, 0.1F},
                                       {-1, 0, 1.5F, 0.6F, 0.2F, 0.1F},   {-1, 3, 1.5F, 0.6F, 0.2F, 0.1F}};
    const D3D11_INPUT_ELEMENT_DESC inputs[] = {
        {.SemanticName = "POSITION", .Format = DXGI_FORMAT_R32G32B32_FLOAT},
        {.SemanticName = "COLOR", .Format = DXGI_FORMAT_R32G32B32_FLOAT, .AlignedByteOffset = 12}};
    ID3DBlob *place = NULL, *paint = NULL;
    ID3D11VertexShader *vertex = NULL;
    ID3D11PixelShader *pixel = NULL;
    ID3D11InputLayout *layout = NULL;
    ID3D11Buffer *vertices = NULL;
    MUST(D3DCompile(source, sizeof source - 1, NULL, NULL, NULL, "place", "vs_5_0", 0, 0, &place, NULL));
    MUST(D3DCompile(source, sizeof source - 1, NULL, NULL, NULL, "paint", "ps_5_0", 0, 0, &paint, NULL));
    MUST(app.device->lpVtbl->CreateVertexShader(app.device, CODE(place), NULL, &vertex));
    MUST(app.device->lpVtbl->CreatePixelShader(app.device, CODE(paint), NULL, &pixel));
    MUST(app.device->lpVtbl->CreateInputLayout(app.device, inputs, 2, CODE(place), &layout));
    D3D11_BUFFER_DESC desc = {sizeof corners, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    MUST(ID3D11Device_CreateBuffer(app.device, &desc, &(D3D11_SUBRESOURCE_DATA){.pSysMem = corners},
                                   &vertices));
    desc = (D3D11_BUFFER_DESC){2 * sizeof(matrix), .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    MUST(ID3D11Device_CreateBuffer(app.device, &desc, NULL, &app.constants));
    ID3D11DeviceContext_IASetInputLayout(app.context, layout);
    ID3D11DeviceContext_IASetVertexBuffers(app.context, 0, 1, &vertices, &(UINT){sizeof *corners},
                                           &(UINT){0});
    ID3D11DeviceContext_IASetPrimitiveTopology(app.context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    ID3D11DeviceContext_VSSetShader(app.context, vertex, NULL, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(app.context, 0, 1, &app.constants);
    ID3D11DeviceContext_PSSetShader(app.context, pixel, NULL, 0);
    void *bound[] = {place, paint, vertex, pixel, layout, vertices};
    for (size_t i = 0; i < sizeof bound / sizeof *bound; i++)
        RELEASE(bound[i]);
}

static void draw_scenery(matrix view, matrix projection) {
    const matrix camera[] = {view, projection};
    ID3D11DeviceContext_UpdateSubresource(app.context, (ID3D11Resource *)app.constants, 0, NULL, camera, 0,
                                          0);
    ID3D11DeviceContext_OMSetRenderTargets(app.context, 1, &app.color, app.depth);
    ID3D11DeviceContext_ClearRenderTargetView(app.context, app.color, ((float[]){0.2F, 0.4F, 0.8F, 1}));
    ID3D11DeviceContext_ClearDepthStencilView(app.context, app.depth, D3D11_CLEAR_DEPTH, 1, 0);
    ID3D11DeviceContext_Draw(app.context, 4, 0);
    ID3D11DeviceContext_Draw(app.context, 4, 4);
}

static bool save_picture(const char *path) {
    const D3D11_TEXTURE2D_DESC desc = {app.width,
                                       app.height,
                                       1,
                                       1,
                                       DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                       {1, 0},
                                       D3D11_USAGE_STAGING,
                                       .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    ID3D11Resource *back = NULL, *copy = NULL;
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11RenderTargetView_GetResource(app.color, &back);
    MUST(ID3D11Device_CreateTexture2D(app.device, &desc, NULL, (ID3D11Texture2D **)&copy));
    ID3D11DeviceContext_CopyResource(app.context, copy, back);
    MUST(ID3D11DeviceContext_Map(app.context, copy, 0, D3D11_MAP_READ, 0, &mapped));
    const size_t row_bytes = (size_t)4 * app.width;
    const throng_image image = {app.width, app.height, malloc(row_bytes * app.height)};
    for (size_t y = 0; image.pixels && y < app.height; y++)
        memcpy(image.pixels + y * row_bytes, (char *)mapped.pData + y * mapped.RowPitch, row_bytes);
    const bool saved = throng_image_save(path, &image, NULL) == THRONG_OK;
    free(image.pixels);
    ID3D11DeviceContext_Unmap(app.context, copy, 0);
    RELEASE(copy);
    RELEASE(back);
    return saved;
}

static bool keep_running(void) {
    MSG message = {0};
    while (message.message != WM_QUIT && PeekMessageW(&message, NULL, 0, 0, PM_REMOVE))
        DispatchMessageW(&message);
    return message.message != WM_QUIT;
}

// Throng >>>
static void quit(void *user, const throng_error *error) {
    fprintf(stderr, "%s: %s\n", (const char *)user, error->message);
    exit(1);
}
// <<<

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3)
        return fprintf(stderr, "usage: d3d11 MODEL.glb [OUT.png]\n"), 2;
    HWND window = open_window();
    set_up_scenery();

    // Throng >>>
    throng_context *gpu =
        throng_d3d11_attach(app.device, &(throng_context_desc){.on_error = quit, .user = "d3d11"}, NULL);
    throng_scene *field = throng_scene_create(gpu, NULL);
    throng_light light = throng_light_default();
    light.to_sun[2] *= -1; // behind the camera
    throng_scene_set_light(field, &light);
    const throng_model model = throng_model_load(gpu, argv[1], &(throng_load_options){.left_handed = true});
    throng_model_info info;
    throng_model_get_info(gpu, model, &info);
    const float s =
        2 / fmaxf(info.max[1] - info.min[1], fmaxf(info.max[0] - info.min[0], info.max[2] - info.min[2]));
    for (int z = -100; z < 100; z++)
        for (int x = -100; x < 100; x++)
            throng_scene_add(field, model,
                             &(throng_transform){{3.0F * (float)x, -s * info.min[1], 3.0F * (float)z},
                                                 .scale = {s, s, s}});
    const throng_emitter_desc ball = {
        .in_space = true, .position = {4.5F, 4, 1.5F}, .rate = 500, .speed = {1.5F}, .size = {0.15F}};
    const throng_emitter sparks = throng_emitter_create(gpu, &ball);
    // <<<

    bool saved = false;
    for (int frame = 0; keep_running(); frame++) {
        // A saved picture is of the third frame, a second on, after a change of size.
        const bool saving = argc == 3;
        const double seconds = saving ? 0.5 : 1.0 / 60;
        if (saving && frame == 1)
            set_size(window, 480, 270);
        const matrix view = look_from(4 * sinf(0.3F * (float)(frame * seconds)), 5, -13);
        const matrix projection = perspective(0.9F, (float)app.width / (float)app.height, 0.5F, 500);
        draw_scenery(view, projection);

        // Throng >>>
        const throng_camera camera = throng_camera_from(&(throng_matrices){&view, &projection});
        throng_d3d11_use(gpu, NULL);
        throng_scene_draw(field, &camera);
        throng_canvas_set(gpu, &(throng_canvas){.space = &camera});
        throng_emitter_advance(gpu, sparks, seconds, NULL);
        throng_emitter_draw(gpu, sparks);
        throng_text_debug(gpu, 8, 8, "%u of 40000 drawn", (unsigned)throng_frame_stats(gpu).visible);
        throng_frame_end(gpu);
        // <<<

        if (saving && frame == 2) {
            saved = save_picture(argv[2]);
            break;
        }
        IDXGISwapChain_Present(app.swap_chain, 1, 0);
    }
    throng_context_destroy(gpu); // Throng
    return argc == 3 && !saved;
}
