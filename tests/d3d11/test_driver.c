// What Direct3D does differently: its devices, its ring, its rules, and its removal.
#include "../gpu/programs.h"
#include "../gpu/spy.h"
#include "../gpu/windows/spy_d3d11.h"
#include "gpu/present.h"
#include "gpu/state.h"

extern const throng_shader_stage trg_clear_vert, trg_clear_frag, trg_clear_data_frag;

static const trg_draw_state PLAIN = {0};

static trg_dx *driver_of(const throng_context *context) {
    return (trg_dx *)context->driver;
}

static void the_first_listed_adapter_is_the_default(void **state) {
    (void)state;
    throng_device_info first;
    assert_true(trg_d3d11_list(&first, 1, true) >= 1);
    throng_context *context = test_context();
    assert_string_equal(throng_context_device(context).name, first.name);
    assert_string_equal(throng_driver_name(throng_context_device(context).driver), "d3d11");
    test_context_destroy(context);
    throng_error error = {0};
    assert_null(throng_context_create(&(throng_context_desc){THRONG_DRIVER_D3D11, "%s abacus"}, &error));
    assert_error(&error, THRONG_ERROR_NO_DRIVER, first.name);
}

static uint32_t maps[D3D11_MAP_WRITE_NO_OVERWRITE + 1];

static HRESULT STDMETHODCALLTYPE count_map(ID3D11DeviceContext1 *commands, ID3D11Resource *resource,
                                           UINT part, D3D11_MAP type, UINT flags,
                                           D3D11_MAPPED_SUBRESOURCE *mapped) {
    maps[type]++;
    return real_commands.Map(commands, resource, part, type, flags, mapped);
}

static void streams_are_appended_until_their_buffer_is_full(void **state) {
    (void)state;
    enum {
        DRAWS = 8,
        COUNT = 300000 / sizeof(quad), // so three draws fit in the buffer's 1 MiB
    };
    throng_context *context = spy_context((throng_context_desc){0});
    spy_commands.Map = count_map;
    const throng_target target = test_target(context, DRAWS, 1);
    static quad quads[COUNT];
    for (int i = 0; i < DRAWS; i++) {
        const float left = (float)i * 2 / DRAWS - 1;
        quads[COUNT - 1] = (quad){.corners = {left, -1, left + 2.0F / DRAWS, 1},
                                  .color = {(float)srgb_to_linear(i * 30), 0, 0, 1}};
        assert_ok(draw_quads(context, quads, COUNT, PLAIN));
    }
    throng_color *pixels = test_read(context, target);
    for (int i = 0; i < DRAWS; i++)
        assert_color(pixels[i], i * 30, 0, 0, 255, 1);
    free(pixels);
    assert_int_equal(maps[D3D11_MAP_WRITE_DISCARD], 3);
    assert_int_equal(maps[D3D11_MAP_WRITE_NO_OVERWRITE], 5);
    test_context_destroy(context);
}

static void spans_that_move_and_change_size_need_no_new_objects(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){0});
    const trg_span sums = new_words(context, 256);
    static const uint32_t zeros[1 << 20];
    trg_span source;
    for (uint32_t frame = 0; frame < 40; frame++) {
        if (frame == 3)
            spy.allocations = 0;
        assert_ok(trg_ring_push(context, TRG_USE_VERTEX, zeros, 16 + frame * 48, &source));
        assert_ok(trg_ring_push(context, TRG_USE_STORAGE, zeros, (200 + frame) * 4, &source));
        assert_ok(add_words(context, (trg_span){sums.buffer, 0, source.size}, source, frame));
        assert_ok(throng_frame_end(context));
    }
    assert_int_equal(spy.allocations, 0);

    // One large span's buffer is counted, and does not stay.
    const uint64_t before = driver_of(context)->base.spare_bytes[THRONG_PLACE_SYSTEM];
    assert_ok(trg_ring_push(context, TRG_USE_STORAGE, zeros, sizeof zeros, &source));
    assert_ok(add_words(context, sums, source, 0));
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(throng_frame_end(context));
        const uint64_t held = throng_memory_usage(context).bytes[THRONG_PLACE_SYSTEM][THRONG_MEMORY_OTHER];
        if (frame == 0 || frame == 19)
            assert_int_equal(held, before + (frame == 0 ? sizeof zeros : 0));
    }
    test_context_destroy(context);
}

static void assert_caught(const throng_context *context, const char *words) {
    assert_true(test_take_validation_messages() > 0);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, words);
}

static ID3D11UnorderedAccessView *planted_view;

// Binds the dispatch's input for writing too, just after it was bound for reading.
static void STDMETHODCALLTYPE bind_twice(ID3D11DeviceContext1 *commands, UINT first, UINT count,
                                         ID3D11ShaderResourceView *const *views) {
    real_commands.CSSetShaderResources(commands, first, count, views);
    if (views[0])
        real_commands.CSSetUnorderedAccessViews(commands, 2, 1, &planted_view, NULL);
}

static void validation_catches_what_wine_forgives(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){0});
    trg_dx *dx = driver_of(context);
    require(dx->on_validation);
    trg_dx_release(dx->messages); // these are the driver's own checks
    dx->messages = NULL;
    const trg_span from = new_words(context, 16), to = new_words(context, 16);
    ID3D11Resource *buffer = trg_dx_resource_of(trg_for_driver(from));
    assert_int_equal(trg_dx_view_to_write(dx, buffer, from.size, 0, &planted_view), S_OK);
    spy_commands.CSSetShaderResources = bind_twice;
    assert_ok(add_words(context, to, from, 1));
    assert_ok(throng_finish(context));
    assert_caught(context, "\"add\" has "); // Windows unbinds the input, and Wine may leave both
    trg_dx_release(planted_view);

    ID3D11ShaderResourceView *view = NULL;
    trg_dx_view_to_read(dx, buffer, from.size, 4, &view);
    assert_caught(context, "starts at 4");
    trg_dx_release(view);
    trg_dx_check_view(dx, buffer, 16, from.size, false);
    assert_caught(context, "runs past its buffer of 64 bytes");
    trg_dx_copy_bytes(dx, buffer, 0, buffer, 32, 16);
    assert_caught(context, "within one buffer");
    trg_dx_check_map(dx, dx->carriers[TRG_DX_CONSTANTS]->resource, D3D11_MAP_WRITE_NO_OVERWRITE);
    assert_caught(context, "NO_OVERWRITE");

    static trg_program unlinked;
    unlinked = numbered_quads;
    unlinked.vertex = &trg_clear_vert;
    test_target(context, 1, 1);
    trg_draw draw = {&unlinked};
    assert_ok(prepare_quads(context, &(quad){0}, 1, &draw));
    assert_int_equal(trg_record_draw(context, &draw), THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "reads TEXCOORD0");
    test_context_destroy(context);
}

static void code_that_is_cut_short_or_reads_too_much_is_refused(void **state) {
    (void)state;
    trg_dx_registers registers;
    throng_error error;
    assert_ok(trg_dx_read_registers(add_program.compute, &add_program, &registers, &error));
    assert_memory_equal(&registers, (&(trg_dx_registers){.constants = 1, .resources = 1, .unordered = 2}),
                        sizeof registers);
    trg_program fewer = add_program;
    fewer.storage_count = 1;
    trg_dx_read_registers(fewer.compute, &fewer, &registers, &error);
    assert_error(&error, THRONG_ERROR_ARGUMENT, "a writable buffer at u1");
    trg_dx_read_registers(&(throng_shader_stage){.dxbc = add_program.compute->dxbc, .dxbc_bytes = 40}, &fewer,
                          &registers, &error);
    assert_error(&error, THRONG_ERROR_UNSUPPORTED, "no code for Direct3D");
}

static void the_checksum_is_the_compilers(void **state) {
    (void)state;
    const throng_shader_stage *stages[] = {&trg_clear_vert,       &trg_clear_frag,
                                           &trg_clear_data_frag,  add_program.compute,
                                           numbered_quads.vertex, numbered_quads.fragment};
    for (size_t i = 0; i < TRG_COUNT(stages); i++) {
        uint32_t sum[4];
        trg_dx_checksum(stages[i]->dxbc, stages[i]->dxbc_bytes, sum);
        assert_memory_equal(sum, (const char *)stages[i]->dxbc + 4, sizeof sum);
    }
}

static void declarations_are_mended_unless_the_code_is_damaged(void **state) {
    (void)state;
    enum {
        INDEXED = 17,
        POSITION = 21,
    };
    // clang-format off
    uint32_t code[] = {
        0x43425844, 0, 0, 0, 0, 1, 140, 1, 36, 0x52444853, 96, 0x50, 24,
        0x04000059, 0x00208E46, 0, 1,                               // dcl_constantbuffer cb0[1], immediateIndexed
        0x04000059, 0x00208E46, 1, 9,                               // the same of cb1[9]
        0x04001064, 0x001010F2, 0, 1,                               // dcl_input_ps_siv linear v0, position
        0x09000036, 0x001000F2, 0, 0x86208E46, 0x41, 1, 2, 0x0010000A, 0, // mov r0, -cb1[r0.x + 2]
        0x0100003E};                                                // ret
    // clang-format on
    uint32_t mended[TRG_COUNT(code)];
    const throng_shader_stage stage = {.dxbc = code, .dxbc_bytes = sizeof code};
    trg_dx_mend(&stage, (unsigned char *)mended);
    assert_memory_equal(mended, code, sizeof code);

    trg_dx_checksum(code, sizeof code, code + 1);
    trg_dx_mend(&stage, (unsigned char *)mended);
    code[INDEXED] = 0x04000859;  // dynamicIndexed
    code[POSITION] = 0x04002064; // linear noperspective
    trg_dx_checksum(code, sizeof code, code + 1);
    assert_memory_equal(mended, code, sizeof code);
}

static void use_a_little_of_everything(throng_context *context) {
    const throng_target target = throng_target_create(context, &(throng_target_desc){4, 4, 4});
    assert_ok(throng_target_use(context, target, &(throng_rect){1, 1, 2, 2}));
    assert_ok(throng_clear(context, (throng_color){255, 0, 0, 255}));
    assert_ok(draw_quads(context, &(quad){0}, 1, PLAIN));
    assert_ok(add_words(context, new_words(context, 4), new_words(context, 4), 1));
    static throng_color pixels[16];
    assert_ok(
        throng_target_read(context, target, &(throng_read_desc){.pixels = pixels, .size = sizeof pixels}));
}

static uint32_t asked_count;

// The device goes while Throng waits for it.
static HRESULT STDMETHODCALLTYPE hang(ID3D11DeviceContext1 *commands, ID3D11Asynchronous *query, void *data,
                                      UINT size, UINT flags) {
    (void)commands, (void)query, (void)data, (void)size, (void)flags;
    spy.lost = ++asked_count > 5;
    return S_FALSE;
}

static void closing_leaves_no_reference_even_after_removal(void **state) {
    (void)state;
    for (int removed = 0; removed < 2; removed++) {
        throng_context *context = spy_context((throng_context_desc){0});
        use_a_little_of_everything(context);
        if (removed)
            spy_commands.GetData = hang;
        assert_int_equal(throng_finish(context), removed ? THRONG_ERROR_DEVICE_LOST : THRONG_OK);
        if (removed)
            assert_error(throng_last_error(context), THRONG_ERROR_DEVICE_LOST, "DXGI_ERROR_DEVICE_HUNG");
        test_context_destroy(context);
        assert_int_equal(spy.live_allocations, 0);
    }
}

static void a_window_shows_targets_of_any_size(void **state) {
    (void)state;
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, 32, 32, NULL, NULL, NULL, NULL);
    require(window);
    const throng_context_desc desc = test_watch((throng_context_desc){0});
    throng_context *context =
        trg_context_create(&desc, &(trg_window_surface){true, .win32_window = window}, NULL);
    require(context);
    for (uint32_t side = 16; side <= 32; side += 16) {
        const throng_target target =
            throng_target_create(context, &(throng_target_desc){side, side, side / 16 * 3 - 2});
        assert_ok(throng_target_use(context, target, NULL));
        assert_ok(throng_clear(context, (throng_color){200, 100, 50, 255}));
        assert_ok(trg_present(context, target));
        DXGI_SWAP_CHAIN_DESC1 chain;
        IDXGISwapChain1_GetDesc1(driver_of(context)->swap_chain, &chain);
        assert_int_equal(chain.Width, side);
    }
    assert_ok(throng_finish(context));
    test_context_destroy(context);
    DestroyWindow(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_listed_adapter_is_the_default),
        cmocka_unit_test(streams_are_appended_until_their_buffer_is_full),
        cmocka_unit_test(spans_that_move_and_change_size_need_no_new_objects),
        cmocka_unit_test(validation_catches_what_wine_forgives),
        cmocka_unit_test(code_that_is_cut_short_or_reads_too_much_is_refused),
        cmocka_unit_test(the_checksum_is_the_compilers),
        cmocka_unit_test(declarations_are_mended_unless_the_code_is_damaged),
        cmocka_unit_test(closing_leaves_no_reference_even_after_removal),
        cmocka_unit_test(a_window_shows_targets_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
