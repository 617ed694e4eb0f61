// A Direct3D host's device, swap chain, textures and buffers, and the references that Throng holds to them.
#include "d3d11_host.h"
#include "gpu/programs.h"
#include "scene/rig.h"

static const throng_color RED = {255, 0, 0, 255};

static ID3D11Device *create_device(D3D_FEATURE_LEVEL level, UINT flags) {
    ID3D11Device *device = NULL;
    MUST(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, flags, &level, 1, D3D11_SDK_VERSION, &device,
                           NULL, NULL));
    return device;
}

static void a_device_is_refused_below_11_0_and_held_from_there(void **state) {
    (void)state;
    throng_error error;
    assert_null(throng_d3d11_attach(NULL, NULL, &error));
    assert_error(&error, THRONG_ERROR_ARGUMENT, "NULL");
    ID3D11Device *device = create_device(D3D_FEATURE_LEVEL_10_1, 0);
    assert_null(throng_d3d11_attach(device, NULL, &error));
    assert_error(&error, THRONG_ERROR_UNSUPPORTED, "feature level 11_0");
    assert_int_equal(ID3D11Device_Release(device), 0);

    device = create_device(D3D_FEATURE_LEVEL_11_0, D3D11_CREATE_DEVICE_SINGLETHREADED);
    throng_context *context = throng_d3d11_attach(device, NULL, NULL);
    require(context);
    assert_int_equal(ID3D11Device_GetFeatureLevel(device), D3D_FEATURE_LEVEL_11_0);
    release(device);
    const throng_target target = test_target(context, 1, 1);
    assert_ok(throng_clear(context, RED));
    throng_color *pixel = test_read(context, target);
    assert_color(*pixel, 255, 0, 0, 255, 0);
    free(pixel);
    throng_context_destroy(context);
}

static IDXGISwapChain *create_swap_chain(HWND window) {
    IDXGIDevice *device = NULL;
    IDXGIAdapter *adapter = NULL;
    IDXGIFactory *factory = NULL;
    IDXGISwapChain *chain = NULL;
    MUST(ID3D11Device_QueryInterface(d3d.device, &IID_IDXGIDevice, (void **)&device));
    MUST(IDXGIDevice_GetAdapter(device, &adapter));
    MUST(IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory, (void **)&factory));
    DXGI_SWAP_CHAIN_DESC desc = {{16, 16, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
                                 {1, 0},
                                 DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                 1,
                                 window,
                                 TRUE};
    MUST(IDXGIFactory_CreateSwapChain(factory, (IUnknown *)d3d.device, &desc, &chain));
    release(factory);
    release(adapter);
    release(device);
    return keep(chain);
}

// The host releases its view while the draws are only recorded.
static void a_swap_chain_resizes_after_any_way_to_flush(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    HWND window = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 16, 16, NULL, NULL, NULL, NULL);
    IDXGISwapChain *chain = create_swap_chain(window);
    throng_result (*const flushes[])(throng_context *) = {throng_d3d11_flush, throng_frame_end,
                                                          throng_finish};
    for (UINT i = 0; i < 6; i++) {
        const bool draws = i < 3;
        ID3D11Texture2D *buffer = NULL;
        throng_d3d11_views views = {0};
        MUST(IDXGISwapChain_GetBuffer(chain, 0, &IID_ID3D11Texture2D, (void **)&buffer));
        MUST(ID3D11Device_CreateRenderTargetView(d3d.device, (ID3D11Resource *)buffer, NULL, views.colors));
        assert_ok(throng_d3d11_use_views(context, &views));
        release(views.colors[0]);
        if (draws)
            assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, {1, 0, 0, 1}}, 1, (trg_draw_state){0}));
        assert_ok(flushes[i % 3](context));
        throng_color pixels[24 * 16];
        read_texture(buffer, 0, sizeof *pixels, pixels);
        if (draws)
            assert_color(pixels[(16 + i) * 16 - 1], 255, 0, 0, 255, 0);
        assert_int_equal(ID3D11Texture2D_Release(buffer), 0);
        MUST(IDXGISwapChain_ResizeBuffers(chain, 0, 17 + i, 16, DXGI_FORMAT_UNKNOWN, 0));
        assert_int_equal(throng_clear(context, RED), THRONG_ERROR_ARGUMENT);
        assert_int_equal(throng_text_debug(context, 0, 0, "late"), THRONG_ERROR_ARGUMENT);
        assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "throng_d3d11_use");
    }
    d3d11_host.close();
    DestroyWindow(window);
}

static void a_pick_between_frames_works_and_old_depth_is_let_go(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){.unsampled_depth = true});
    const ULONG held = references(d3d.depth);
    const test_rig rig = {context, .width = SIDE, .height = SIDE};
    throng_scene *scene = throng_scene_create(context, NULL);
    throng_scene_add(scene, rig_model(&rig, rig_square(), NULL), &(throng_transform){{2.5F, SIDE - 0.5F}});
    d3d11_host.begin();
    ask_farthest(context, &(pixel_box){0}, 1, new_words(context, 1));
    d3d11_host.end();
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_ok(throng_scene_pick(scene, &camera, 2, 0));
    const uint64_t bytes = throng_memory_usage(context).total[THRONG_PLACE_DEVICE];
    for (int frame = 0; frame < 8; frame++)
        assert_ok(throng_frame_end(context));
    throng_pick pick;
    require(throng_scene_next_pick(scene, &pick));
    assert_int_equal(pick.count, 1);
    assert_int_equal(references(d3d.depth), held);
    assert_true(throng_memory_usage(context).total[THRONG_PLACE_DEVICE] < bytes);
    d3d11_host.close();
}

// Shows a texture of 128s that the host changes to 64s after the import, and returns the red that is stored.
static double show_texture(DXGI_FORMAT format, DXGI_FORMAT viewed, throng_texture_content content) {
    const throng_color before = {128, 0, 0, 255}, after = {64, 0, 0, 255};
    ID3D11Texture2D *texture = make_texture(
        (D3D11_TEXTURE2D_DESC){2, 2, 2, 1, format, .BindFlags = D3D11_BIND_SHADER_RESOURCE}, NULL, 0);
    ID3D11DeviceContext1_UpdateSubresource(d3d.immediate, (ID3D11Resource *)texture, 1, NULL, &before, 4, 0);
    ID3D11ShaderResourceView *view =
        make_sampled_view(texture, &(D3D11_SHADER_RESOURCE_VIEW_DESC){viewed, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                                      .Texture2D = {1, 1}});
    const ULONG held = references(texture);
    const throng_texture handle = throng_d3d11_import_texture(d3d.context, view, content);
    ID3D11DeviceContext1_UpdateSubresource(d3d.immediate, (ID3D11Resource *)texture, 1, NULL, &after, 4, 0);
    trg_draw draw = {0};
    assert_ok(trg_texture_acquire(d3d.context, handle, &draw.bindings.textures[0]));
    d3d11_host.begin();
    assert_ok(prepare_quads(d3d.context, &(quad){WHOLE_VIEW, {1, 1, 1, 1}}, 1, &draw));
    assert_ok(trg_record_draw(d3d.context, &draw));
    trg_texture_release(d3d.context, draw.bindings.textures[0]);
    assert_ok(throng_texture_destroy(d3d.context, handle));
    const double red = d3d11_host.end()->at[0][0][0];
    assert_int_equal(references(texture), held);
    return red;
}

static void textures_give_linear_values(void **state) {
    (void)state;
    d3d11_host.open(&(host_desc){COLOR_FLOAT});
    const DXGI_FORMAT plain = DXGI_FORMAT_R8G8B8A8_UNORM, srgb = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
    assert_near(show_texture(plain, plain, THRONG_TEXTURE_COLOR), srgb_to_linear(128), 0.003);
    assert_near(show_texture(plain, plain, THRONG_TEXTURE_DATA), 64 / 255.0, 0.003);
    assert_near(show_texture(srgb, srgb, THRONG_TEXTURE_COLOR), srgb_to_linear(64), 0.003);
    assert_near(show_texture(DXGI_FORMAT_R8G8B8A8_TYPELESS, plain, THRONG_TEXTURE_COLOR), srgb_to_linear(64),
                0.003);
    d3d11_host.close();
}

// The host moves a square of one pixel along the top row.
static void a_feed_reads_the_hosts_buffer_at_each_flush(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    float matrix[16] = {1, [5] = 1, [10] = 1, [13] = SIDE - 0.5F, [15] = 1};
    ID3D11Buffer *buffer =
        make_buffer((D3D11_BUFFER_DESC){sizeof matrix, .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                        .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS},
                    NULL);
    const test_rig rig = {context, .width = SIDE, .height = SIDE};
    throng_scene *scene = throng_scene_create(context, &(throng_scene_options){.unlit = true});
    const throng_buffer handle = throng_d3d11_import_buffer(context, buffer);
    throng_scene_add_feed(scene, &(throng_feed_desc){rig_model(&rig, rig_square(), NULL), 1, {handle}});
    const throng_camera camera = rig_pixel_camera(&rig);
    d3d11_host.begin();
    for (int x = 0; x < 6; x += 2) {
        matrix[12] = (float)x + 0.5F;
        ID3D11DeviceContext1_UpdateSubresource(d3d.immediate, (ID3D11Resource *)buffer, 0, NULL, matrix, 0,
                                               0);
        assert_ok(throng_scene_draw(scene, &camera));
        d3d11_host.flush();
    }
    assert_ok(throng_buffer_destroy(context, handle));
    const host_picture *picture = d3d11_host.end();
    for (int x = 0; x < 8; x++)
        assert_near(picture->at[0][x][0], x % 2 == 0 && x < 6, 0.01);
    assert_int_equal(references(buffer), 1);
    d3d11_host.close();
}

static void objects_that_cannot_serve_are_refused(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    const throng_error *error = throng_last_error(context);
    assert_false(throng_d3d11_import_texture(context, NULL, 0).id);
    assert_error(error, THRONG_ERROR_ARGUMENT, "NULL");
    D3D11_TEXTURE2D_DESC desc = {.Format = DXGI_FORMAT_R8_UINT, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    assert_false(
        throng_d3d11_import_texture(context, make_sampled_view(make_texture(desc, NULL, 0), NULL), 0).id);
    assert_error(error, THRONG_ERROR_UNSUPPORTED, "integers");
    desc.ArraySize = 2;
    assert_false(
        throng_d3d11_import_texture(context, make_sampled_view(make_texture(desc, NULL, 0), NULL), 0).id);
    assert_error(error, THRONG_ERROR_ARGUMENT, "TEXTURE2D");
    const D3D11_BUFFER_DESC structured = {64, .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                          .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
                                          .StructureByteStride = 64};
    assert_false(throng_d3d11_import_buffer(context, make_buffer(structured, NULL)).id);
    assert_error(error, THRONG_ERROR_UNSUPPORTED, "ALLOW_RAW_VIEWS");
    assert_null(throng_d3d11_texture_view(context, (throng_texture){0}));
    assert_error(error, THRONG_ERROR_STALE_HANDLE, "texture");

    ID3D11Device *other = create_device(D3D_FEATURE_LEVEL_11_0, 0);
    throng_context *stranger = throng_d3d11_attach(other, NULL, NULL);
    assert_int_equal(throng_d3d11_use_views(stranger, &(throng_d3d11_views){{d3d.color}}),
                     THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(stranger), THRONG_ERROR_ARGUMENT, "another device");
    throng_context_destroy(stranger);
    assert_int_equal(ID3D11Device_Release(other), 0);
    d3d11_host.close();
}

static HRESULT STDMETHODCALLTYPE say_hung(ID3D11Device1 *device) {
    (void)device;
    return DXGI_ERROR_DEVICE_HUNG;
}

// No call removes a Direct3D 11 device, so this one only says that it is.
static void a_removed_device_is_reported_and_all_is_released(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    d3d11_host.import_texture((throng_color[]){RED, RED});
    d3d11_host.begin();
    assert_ok(throng_text_debug(context, 0, 0, "sent"));
    assert_ok(throng_frame_end(context));
    d3d11_host.begin();
    assert_ok(throng_text_debug(context, 0, 0, "lost"));
    static ID3D11Device1Vtbl methods;
    memcpy(&methods, d3d.device->lpVtbl, sizeof methods);
    methods.GetDeviceRemovedReason = say_hung;
    d3d.device->lpVtbl = (ID3D11DeviceVtbl *)&methods;
    assert_int_equal(throng_frame_end(context), THRONG_ERROR_DEVICE_LOST);
    assert_error(throng_last_error(context), THRONG_ERROR_DEVICE_LOST, "HUNG");
    assert_int_equal(throng_d3d11_use(context, NULL), THRONG_ERROR_DEVICE_LOST);
    assert_int_equal(throng_d3d11_flush(context), THRONG_ERROR_DEVICE_LOST);
    d3d11_host.close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_is_refused_below_11_0_and_held_from_there),
        cmocka_unit_test(a_swap_chain_resizes_after_any_way_to_flush),
        cmocka_unit_test(a_pick_between_frames_works_and_old_depth_is_let_go),
        cmocka_unit_test(textures_give_linear_values),
        cmocka_unit_test(a_feed_reads_the_hosts_buffer_at_each_flush),
        cmocka_unit_test(objects_that_cannot_serve_are_refused),
        cmocka_unit_test(a_removed_device_is_reported_and_all_is_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
