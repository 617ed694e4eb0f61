// Buffers, and the views that each keeps of itself.
#include <string.h>

#include "driver/d3d11/state.h"

enum {
    MAX_VIEWS = 256, // of one buffer, unless it holds constants alone
    SIZE_BITS = 17,  // in a view's key
    KIND_BITS = 2,
};

static HRESULT make_resource(const trg_dx *dx, trg_dx_buffer *buffer) {
    const uint32_t uses = buffer->uses;
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = (UINT)buffer->size,
        // One of constants or records alone is given a binding too, so that it surely lives on the GPU.
        .BindFlags =
            (uses & TRG_USE_VERTEX || !(uses & (TRG_USE_INDEX | TRG_USE_STORAGE)) ? D3D11_BIND_VERTEX_BUFFER
                                                                                  : 0) |
            (uses & TRG_USE_INDEX ? D3D11_BIND_INDEX_BUFFER : 0) |
            (uses & TRG_USE_STORAGE ? D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS : 0),
        .MiscFlags = (uses & TRG_USE_STORAGE ? D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS : 0) |
                     (uses & TRG_USE_INDIRECT ? D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS : 0)};
    return ID3D11Device_CreateBuffer(dx->device, &desc, NULL, &buffer->buffer);
}

static throng_result fill_buffer(trg_dx *dx, const trg_buffer_desc *desc, trg_dx_buffer *buffer,
                                 throng_error *error) {
    buffer->base.bytes = desc->size;
    buffer->size = trg_round_up(desc->size, 16); // whole constants
    buffer->uses = desc->uses;
    if (desc->access != TRG_CPU_NONE) {
        // Like any driver's mapped memory, it comes from the system and is counted there.
        buffer->base.mapped = VirtualAlloc(NULL, buffer->size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
        if (!buffer->base.mapped)
            return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for %zu bytes of system memory",
                            desc->size);
        if (desc->access == TRG_CPU_WRITES || !desc->uses)
            return THRONG_OK;
    }
    TRG_TRY(trg_dx_result(dx, make_resource(dx, buffer), "a buffer", error));
    buffer->copied_bytes = buffer->base.mapped ? buffer->size : 0;
    dx->base.spare_bytes[THRONG_PLACE_DEVICE] += buffer->copied_bytes;
    return THRONG_OK;
}

throng_result trg_dx_create_buffer(trg_driver *driver, const trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    trg_dx_buffer *made = trg_allocate_zeroed(dx->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
    trg_dx_skip_messages(dx);
    const throng_result result = fill_buffer(dx, desc, made, error);
    trg_dx_report_messages(dx);
    if (result == THRONG_OK)
        *buffer = &made->base;
    else
        trg_dx_destroy_buffer(driver, &made->base);
    return result;
}

void trg_dx_destroy_buffer(trg_driver *driver, trg_driver_buffer *destroyed) {
    trg_dx *dx = (trg_dx *)driver;
    trg_dx_buffer *buffer = (trg_dx_buffer *)destroyed;
    for (uint32_t i = 0; i < buffer->view_count; i++)
        trg_dx_release(buffer->views[i].object);
    trg_dx_release(buffer->buffer);
    if (buffer->base.mapped)
        VirtualFree(buffer->base.mapped, 0, MEM_RELEASE);
    dx->base.spare_bytes[THRONG_PLACE_DEVICE] -= buffer->copied_bytes;
    trg_free(dx->heap, buffer->views);
    trg_free(dx->heap, buffer);
}

void trg_dx_refresh(trg_dx *dx, trg_driver_span span) {
    trg_dx_buffer *buffer = trg_dx_buffer_of(span);
    const size_t begin = buffer->base.written_begin, end = buffer->base.written_end;
    if (begin == end)
        return;
    const D3D11_BOX box = {(UINT)begin, 0, 0, (UINT)end, 1, 1};
    ID3D11DeviceContext_UpdateSubresource(dx->context, trg_dx_resource_of(span), 0, &box,
                                          (const char *)buffer->base.mapped + begin, 0, 0);
    buffer->base.written_begin = buffer->base.written_end = 0;
    buffer->version++;
}

static UINT words_in_view(size_t size, size_t offset) {
    return (UINT)(TRG_MIN(size - offset, TRG_DX_VIEW_BYTES) / 4);
}

HRESULT trg_dx_view_to_read(trg_dx *dx, ID3D11Resource *buffer, size_t size, size_t offset,
                            ID3D11ShaderResourceView **view) {
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        DXGI_FORMAT_R32_TYPELESS, D3D11_SRV_DIMENSION_BUFFEREX,
        .BufferEx = {(UINT)(offset / 4), words_in_view(size, offset), D3D11_BUFFEREX_SRV_FLAG_RAW}};
    trg_dx_check_view(dx, buffer, offset, (size_t)desc.BufferEx.NumElements * 4, false);
    return ID3D11Device_CreateShaderResourceView(dx->device, buffer, &desc, view);
}

HRESULT trg_dx_view_to_write(trg_dx *dx, ID3D11Resource *buffer, size_t size, size_t offset,
                             ID3D11UnorderedAccessView **view) {
    const D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {
        DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER,
        .Buffer = {(UINT)(offset / 4), words_in_view(size, offset)}};
    trg_dx_check_view(dx, buffer, offset, (size_t)desc.Buffer.NumElements * 4, true);
    return ID3D11Device_CreateUnorderedAccessView(dx->device, buffer, &desc, view);
}

static size_t copied_bytes_of(uint64_t key) {
    return (size_t)(key & ((1U << SIZE_BITS) - 1));
}

// The first view whose key is no less.
static uint32_t find_place(const trg_dx_buffer *buffer, uint64_t key) {
    uint32_t low = 0, high = buffer->view_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (buffer->views[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Direct3D keeps a view alive while it is bound or the GPU needs it.
static void drop_oldest_view(trg_dx *dx, trg_dx_buffer *buffer) {
    trg_dx_view *oldest = buffer->views, *end = buffer->views + buffer->view_count;
    for (trg_dx_view *view = buffer->views; view < end; view++)
        oldest = view->used < oldest->used ? view : oldest;
    trg_dx_release(oldest->object);
    buffer->copied_bytes -= copied_bytes_of(oldest->key);
    dx->base.spare_bytes[THRONG_PLACE_DEVICE] -= copied_bytes_of(oldest->key);
    memmove(oldest, oldest + 1, (size_t)(end - oldest - 1) * sizeof *oldest);
    buffer->view_count--;
}

static throng_result add_view(trg_dx *dx, trg_driver_span span, trg_dx_view_kind kind, uint64_t key,
                              throng_error *error) {
    trg_dx_buffer *buffer = trg_dx_buffer_of(span);
    if (buffer->view_count == MAX_VIEWS && buffer->uses != TRG_USE_CONSTANT)
        drop_oldest_view(dx, buffer);
    if (!TRG_RESERVE(dx->heap, buffer->views, (size_t)buffer->view_count + 1))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a view's record");
    trg_dx_view made = {.key = key, .version = buffer->version - 1};
    const D3D11_BUFFER_DESC copy = {(UINT)copied_bytes_of(key), .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    ID3D11Resource *resource = trg_dx_resource_of(span);
    const HRESULT result =
        kind == TRG_DX_VIEW_READ ? trg_dx_view_to_read(dx, resource, buffer->size, span.offset,
                                                       (ID3D11ShaderResourceView **)&made.object)
        : kind == TRG_DX_VIEW_WRITE
            ? trg_dx_view_to_write(dx, resource, buffer->size, span.offset,
                                   (ID3D11UnorderedAccessView **)&made.object)
            : ID3D11Device_CreateBuffer(dx->device, &copy, NULL, (ID3D11Buffer **)&made.object);
    TRG_TRY(trg_dx_result(dx, result, "a view of a buffer", error));
    buffer->copied_bytes += copy.ByteWidth;
    dx->base.spare_bytes[THRONG_PLACE_DEVICE] += copy.ByteWidth;
    const uint32_t place = find_place(buffer, key);
    memmove(buffer->views + place + 1, buffer->views + place, (buffer->view_count++ - place) * sizeof made);
    buffer->views[place] = made;
    return THRONG_OK;
}

// Views of storage ignore the span's size, so that a count that changes needs no new one.
throng_result trg_dx_view_of(trg_dx *dx, trg_driver_span span, trg_dx_view_kind kind, void **object,
                             throng_error *error) {
    trg_dx_buffer *buffer = trg_dx_buffer_of(span);
    const size_t copied = kind == TRG_DX_VIEW_CONSTANT ? trg_round_up(span.size, 16) : 0;
    const uint64_t key = ((uint64_t)span.offset << KIND_BITS | kind) << SIZE_BITS | copied;
    uint32_t place = find_place(buffer, key);
    if (place == buffer->view_count || buffer->views[place].key != key) {
        TRG_TRY(add_view(dx, span, kind, key, error));
        place = find_place(buffer, key);
    }
    trg_dx_view *view = &buffer->views[place];
    trg_dx_refresh(dx, span);
    if (copied && view->version != buffer->version)
        trg_dx_copy_bytes(dx, view->object, 0, trg_dx_resource_of(span), span.offset, copied);
    view->version = buffer->version;
    view->used = dx->stamp;
    *object = view->object;
    return THRONG_OK;
}
