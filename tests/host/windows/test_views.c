// The views that a Direct3D host can have Throng draw into.
#include "casters.h"
#include "d3d11_host.h"
#include "wall.h"

static const throng_color TAN = {200, 128, 60, 255};

static ID3D11Texture2D *color_texture(DXGI_FORMAT format, UINT side, UINT levels, UINT slices) {
    return make_texture(
        (D3D11_TEXTURE2D_DESC){side, side, levels, slices, format, .BindFlags = D3D11_BIND_RENDER_TARGET},
        NULL, 0);
}

static void a_surface_function_fills_four_views(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    ID3D11Texture2D *textures[4];
    throng_d3d11_views views = {0};
    for (int i = 0; i < 4; i++) {
        textures[i] = color_texture(i ? DXGI_FORMAT_R32G32B32A32_FLOAT : DXGI_FORMAT_B8G8R8A8_UNORM, 1, 1, 1);
        views.colors[i] = make_color_view(textures[i], NULL);
    }
    assert_ok(throng_d3d11_use_views(context, &views));
    draw_wall(context, (throng_color){255, 0, 255, 255});
    assert_ok(throng_frame_end(context));
    throng_color swapped;
    read_texture(textures[0], 0, sizeof swapped, &swapped);
    assert_color(swapped, 153, 102, 51, 204, 1);
    const float expected[3][4] = {{0.5F, 0.5F, 1, 0.25F}, {1, 0, 1, 1}, {1, 0, 1, 1}};
    for (int i = 1; i < 4; i++) {
        float stored[4];
        read_texture(textures[i], 0, sizeof stored, stored);
        for (int channel = 0; channel < 4; channel++)
            assert_near(stored[channel], expected[i - 1][channel], 0.002);
    }
    d3d11_host.close();
}

static void displays_formats_get_encoded_color_and_floats_linear(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    // Where red's bits are, and what they hold for 200. As floats, its 0.578 has the exponent 14.
    const struct {
        DXGI_FORMAT format;
        uint32_t bytes, shift, mask, red;
    } cases[] = {{DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, 4, 16, 255, 200},
                 {DXGI_FORMAT_B8G8R8X8_UNORM, 4, 16, 255, 200},
                 {DXGI_FORMAT_R10G10B10A2_UNORM, 4, 0, 1023, 802},
                 {DXGI_FORMAT_R11G11B10_FLOAT, 4, 0, 2047, 14 * 64 + 10},
                 {DXGI_FORMAT_R16G16B16A16_FLOAT, 8, 2, 16383, 14 * 256 + 40}};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        ID3D11Texture2D *texture = color_texture(cases[i].format, 1, 1, 1);
        assert_ok(throng_d3d11_use_views(context, &(throng_d3d11_views){{make_color_view(texture, NULL)}}));
        assert_ok(throng_line(context, (float[]){-4, 0}, (float[]){4, 0}, &(throng_line_style){TAN, 8}));
        assert_ok(throng_d3d11_flush(context));
        uint64_t stored = 0;
        read_texture(texture, 0, cases[i].bytes, &stored);
        assert_near((double)(stored >> cases[i].shift & cases[i].mask), cases[i].red, 1);
    }
    d3d11_host.close();
}

// More views than Throng remembers, with no flush between them.
static void each_level_of_each_slice_is_a_target(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    ID3D11Texture2D *texture = color_texture(DXGI_FORMAT_R8G8B8A8_UNORM, 8, 2, 6);
    ID3D11RenderTargetView *views[12];
    for (UINT i = 0; i < 12; i++) {
        views[i] =
            make_color_view(texture, &(D3D11_RENDER_TARGET_VIEW_DESC){DXGI_FORMAT_R8G8B8A8_UNORM,
                                                                      D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                                                      .Texture2DArray = {i % 2, i / 2, 1}});
        assert_ok(throng_d3d11_use_views(context, &(throng_d3d11_views){{views[i]}}));
        assert_ok(throng_clear(context, (throng_color){(uint8_t)i, 0, 0, 255}));
        assert_ok(draw_quads(context, &(quad){{0, -1, 1, 0}, {0, 1, 0, 1}}, 1, (trg_draw_state){0}));
    }
    assert_ok(throng_frame_end(context));
    for (UINT i = 0; i < 12; i++) {
        assert_int_equal(references(views[i]), 1);
        throng_color pixels[64];
        read_texture(texture, i, sizeof *pixels, pixels);
        const UINT side = 8 >> i % 2, middle = side / 2 * (side + 1);
        assert_color(pixels[middle - 1], (uint8_t)i, 0, 0, 255, 0);
        assert_color(pixels[middle], 0, 255, 0, 255, 0);
    }
    d3d11_host.close();
}

static float stored_depth(DXGI_FORMAT format, const void *texels, int i) {
    if (format == DXGI_FORMAT_D16_UNORM)
        return (float)((const uint16_t *)texels)[i] / 0xFFFF;
    if (format == DXGI_FORMAT_D32_FLOAT)
        return ((const float *)texels)[i];
    assert_int_equal(((const uint8_t *)texels)[8 * i + 4], 99);
    return ((const float *)texels)[2 * i];
}

static void a_slice_of_each_depth_format_takes_casters_and_occludes(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    const DXGI_FORMAT formats[] = {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_D32_FLOAT,
                                   DXGI_FORMAT_D32_FLOAT_S8X24_UINT};
    for (size_t i = 0; i < TRG_COUNT(formats); i++) {
        ID3D11Texture2D *texture = make_texture(
            (D3D11_TEXTURE2D_DESC){2, 2, 1, 2, formats[i], .BindFlags = D3D11_BIND_DEPTH_STENCIL}, NULL, 0);
        throng_d3d11_views views = {0};
        for (UINT slice = 0; slice < 2; slice++) {
            views.depth = make_depth_view(
                texture, &(D3D11_DEPTH_STENCIL_VIEW_DESC){formats[i], D3D11_DSV_DIMENSION_TEXTURE2DARRAY,
                                                          .Texture2DArray = {0, slice, 1}});
            ID3D11DeviceContext1_ClearDepthStencilView(d3d.immediate, views.depth,
                                                       D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 0.75F, 99);
        }
        assert_ok(throng_d3d11_use_views(context, &views));
        draw_casters(context);
        views.viewport = (throng_rect){0, 0, 2, 1};
        assert_ok(throng_d3d11_use_views(context, &views));
        const trg_span answer = new_words(context, 1);
        ask_farthest(context, &(pixel_box){0, 0, 1, 0}, 1, answer);
        float *farthest = (float *)read_words(context, answer);
        assert_near(*farthest, 0.5, 1e-4);
        free(farthest);
        float depths[8];
        for (int k = 0; k < 8; k++) {
            uint32_t texels[8];
            read_texture(texture, k / 4, (size_t)2 << i, texels);
            depths[k] = stored_depth(formats[i], texels, k % 4);
        }
        assert_layers(depths);
    }
    d3d11_host.close();
}

// The host's quads are at 0.49 and 0.51 of the range, and Throng's between them.
static void the_viewports_depth_range_holds(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    const float identity[16] = {1, [5] = 1, [10] = 1, [15] = 1};
    ID3D11DeviceContext1_RSSetViewports(d3d.immediate, 1, (&(D3D11_VIEWPORT){3, 5, SIDE, SIDE, 0.5F, 0.75F}));
    d3d11_host.begin();
    d3d11_host.draw(identity, &(host_quad){{-1, -1, 0, 1}, {0, 1, 0, 1}, 0.49F});
    d3d11_host.draw(identity, &(host_quad){{0, -1, 1, 1}, {0, 1, 0, 1}, 0.51F});
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, {1, 0, 0, 1}, .depth = 0.5F}, 1,
                         (trg_draw_state){.depth_test = true}));
    const host_picture *picture = d3d11_host.end();
    assert_near(picture->at[9][0][1], 1, 0);
    assert_near(picture->at[9][SIDE - 1][0], 1, 0);
    d3d11_host.close();
}

static void assert_refused(throng_d3d11_views views, throng_result code, const char *words) {
    assert_int_equal(throng_d3d11_use_views(d3d.context, &views), code);
    assert_error(throng_last_error(d3d.context), code, words);
}

static void assert_bound_refused(throng_result code, const char *words) {
    assert_int_equal(throng_d3d11_use(d3d.context, NULL), code);
    assert_error(throng_last_error(d3d.context), code, words);
}

static void views_that_make_no_target_are_refused_and_change_nothing(void **state) {
    (void)state;
    throng_context *context = d3d11_host.open(&(host_desc){0});
    ID3D11RenderTargetView *small[5];
    for (int i = 0; i < 5; i++)
        small[i] = make_color_view(color_texture(DXGI_FORMAT_R8G8B8A8_UNORM, 4, 1, 1), NULL);
    d3d11_host.begin();
    const throng_result bad = THRONG_ERROR_ARGUMENT;
    assert_int_equal(throng_d3d11_use_views(context, NULL), bad);
    assert_refused((throng_d3d11_views){0}, bad, "no colour view and no depth view");
    assert_refused((throng_d3d11_views){{NULL, small[0]}}, bad, "no colour view 0");
    assert_refused((throng_d3d11_views){{small[0]}, d3d.depth}, bad, "the depth view is 48x48");
    assert_refused((throng_d3d11_views){{small[0]}, .viewport = {1, 0, 4, 4}}, bad, "not inside");
    assert_refused((throng_d3d11_views){{small[0]}, .depth_range = {1, 0}}, bad, "depth range");
    assert_refused(
        (throng_d3d11_views){{make_color_view(color_texture(DXGI_FORMAT_R32_UINT, 4, 1, 1), NULL)}},
        THRONG_ERROR_UNSUPPORTED, "integers");
    assert_refused(
        (throng_d3d11_views){{make_color_view(color_texture(DXGI_FORMAT_R8_UNORM, 4, 1, 3), NULL)}},
        THRONG_ERROR_UNSUPPORTED, "3 slices");
    ID3D11DeviceContext1_OMSetRenderTargets(d3d.immediate, 5, small, NULL);
    assert_bound_refused(THRONG_ERROR_LIMIT, "colour view 4");
    ID3D11DeviceContext1_ClearState(d3d.immediate);
    assert_bound_refused(bad, "no viewport");
    for (int i = 0; i < 5; i++)
        assert_int_equal(references(small[i]), 1);
    assert_ok(throng_clear(context, TAN));
    assert_near(d3d11_host.end()->at[0][0][0], 200 / 255.0, 0.005);
    d3d11_host.close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_function_fills_four_views),
        cmocka_unit_test(displays_formats_get_encoded_color_and_floats_linear),
        cmocka_unit_test(each_level_of_each_slice_is_a_target),
        cmocka_unit_test(a_slice_of_each_depth_format_takes_casters_and_occludes),
        cmocka_unit_test(the_viewports_depth_range_holds),
        cmocka_unit_test(views_that_make_no_target_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
