// Copies to and from buffers and images.
#include <string.h>

#include "driver/d3d11/state.h"

enum {
    ZERO_PIECE_BYTES = 1 << 20
};

static D3D11_BOX box_of_bytes(size_t offset, size_t size) {
    return (D3D11_BOX){(UINT)offset, 0, 0, (UINT)(offset + size), 1, 1};
}

static D3D11_BOX box_of(throng_rect rect) {
    return (D3D11_BOX){rect.x, rect.y, 0, rect.x + rect.width, rect.y + rect.height, 1};
}

void trg_dx_copy_bytes(trg_dx *dx, ID3D11Resource *to, size_t to_offset, ID3D11Resource *from,
                       size_t from_offset, size_t size) {
    const D3D11_BOX box = box_of_bytes(from_offset, size);
    trg_dx_check_copy(dx, to, to_offset, from, from_offset, size);
    ID3D11DeviceContext_CopySubresourceRegion(dx->context, to, 0, (UINT)to_offset, 0, 0, from, 0, &box);
}

void trg_dx_put(trg_dx *dx, ID3D11Resource *to, size_t offset, trg_driver_span from) {
    if (trg_dx_resource_of(from)) {
        trg_dx_refresh(dx, from);
        trg_dx_copy_bytes(dx, to, offset, trg_dx_resource_of(from), from.offset, from.size);
        return;
    }
    const D3D11_BOX box = box_of_bytes(offset, from.size);
    trg_dx_check_copy(dx, to, offset, NULL, 0, from.size);
    ID3D11DeviceContext_UpdateSubresource(dx->context, to, 0, &box, trg_dx_memory_of(from), 0, 0);
}

throng_result trg_dx_before_write(trg_dx *dx, trg_driver_span span, trg_dx_carrier **back,
                                  throng_error *error) {
    *back = NULL;
    if (!trg_dx_resource_of(span))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                        "on Direct3D the GPU cannot write to the upload ring");
    trg_dx_refresh(dx, span);
    return span.buffer->mapped ? trg_dx_take(dx, TRG_DX_BYTES_BACK, span.size, 1, back, error) : THRONG_OK;
}

void trg_dx_after_write(trg_dx *dx, trg_dx_slot *slot, trg_driver_span span, trg_dx_carrier *back) {
    trg_dx_buffer_of(span)->version++;
    if (back) {
        trg_dx_put(dx, back->resource, 0, span);
        trg_dx_send_back(dx, slot, back, span, span.size);
    }
}

static throng_result copy_to_memory(trg_dx *dx, trg_dx_slot *slot, const trg_copy_command *copy,
                                    throng_error *error) {
    if (!trg_dx_resource_of(copy->from)) {
        memcpy(trg_dx_memory_of(copy->to), trg_dx_memory_of(copy->from), copy->to.size);
        return THRONG_OK;
    }
    trg_dx_carrier *back = NULL;
    TRG_TRY(trg_dx_take(dx, TRG_DX_BYTES_BACK, copy->to.size, 1, &back, error));
    trg_dx_put(dx, back->resource, 0, copy->from);
    trg_dx_send_back(dx, slot, back, copy->to, copy->to.size);
    return THRONG_OK;
}

throng_result trg_dx_copy(trg_dx *dx, trg_dx_slot *slot, const trg_copy_command *copy, throng_error *error) {
    ID3D11Resource *to = trg_dx_resource_of(copy->to);
    if (!to)
        return copy_to_memory(dx, slot, copy, error);
    trg_dx_carrier *back = NULL, *between = NULL;
    TRG_TRY(trg_dx_before_write(dx, copy->to, &back, error));
    if (copy->to.buffer == copy->from.buffer) {
        TRG_TRY(trg_dx_take(dx, TRG_DX_SCRATCH, copy->to.size, 1, &between, error));
        trg_dx_put(dx, between->resource, 0, copy->from);
        trg_dx_copy_bytes(dx, to, copy->to.offset, between->resource, 0, copy->to.size);
    } else {
        trg_dx_put(dx, to, copy->to.offset, copy->from);
    }
    trg_dx_after_write(dx, slot, copy->to, back);
    return THRONG_OK;
}

// Direct3D clears only a whole view, so a part of a buffer is copied over.
throng_result trg_dx_zero(trg_dx *dx, trg_dx_slot *slot, trg_driver_span span, throng_error *error) {
    const trg_dx_buffer *buffer = trg_dx_buffer_of(span);
    trg_dx_carrier *back = NULL, *zeros = NULL;
    TRG_TRY(trg_dx_before_write(dx, span, &back, error));
    if (span.size == buffer->base.bytes && span.size <= TRG_DX_VIEW_BYTES &&
        (buffer->uses & TRG_USE_STORAGE)) {
        void *view = NULL;
        TRG_TRY(trg_dx_view_of(dx, span, TRG_DX_VIEW_WRITE, &view, error));
        ID3D11DeviceContext_ClearUnorderedAccessViewUint(dx->context, view, (UINT[4]){0});
    } else {
        const size_t piece = TRG_MIN(span.size, ZERO_PIECE_BYTES);
        TRG_TRY(trg_dx_take(dx, TRG_DX_ZEROS, piece, 1, &zeros, error));
        for (size_t done = 0; done < span.size; done += piece)
            trg_dx_copy_bytes(dx, trg_dx_resource_of(span), span.offset + done, zeros->resource, 0,
                              TRG_MIN(piece, span.size - done));
    }
    trg_dx_after_write(dx, slot, span, back);
    return THRONG_OK;
}

void trg_dx_write_texture(trg_dx *dx, const trg_write_texture_command *write) {
    const D3D11_BOX box = box_of(write->strip);
    ID3D11DeviceContext_UpdateSubresource(
        dx->context, (ID3D11Resource *)((const trg_dx_image *)write->texture)->texture, write->level, &box,
        trg_dx_memory_of(write->from), write->strip.width * 4, 0);
}

// Brings a target's texture up to date, and returns it.
static ID3D11Resource *resolve(const trg_dx *dx, const trg_dx_image *target) {
    if (target->samples)
        ID3D11DeviceContext_ResolveSubresource(dx->context, (ID3D11Resource *)target->texture, 0,
                                               (ID3D11Resource *)target->samples, 0,
                                               DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);
    return (ID3D11Resource *)target->texture;
}

throng_result trg_dx_read_target(trg_dx *dx, trg_dx_slot *slot, const trg_read_target_command *read,
                                 throng_error *error) {
    const trg_dx_image *target = (const trg_dx_image *)read->target;
    const size_t row_bytes = read->to.size / read->rect.height;
    trg_dx_carrier *back = NULL;
    TRG_TRY(trg_dx_take(dx, read->data ? TRG_DX_DATA_BACK : TRG_DX_COLORS_BACK, row_bytes, read->rect.height,
                        &back, error));
    const D3D11_BOX box = box_of(read->rect);
    ID3D11Resource *from = read->data ? (ID3D11Resource *)target->data : resolve(dx, target);
    ID3D11DeviceContext_CopySubresourceRegion(dx->context, back->resource, 0, 0, 0, 0, from, 0, &box);
    trg_dx_send_back(dx, slot, back, read->to, row_bytes);
    return THRONG_OK;
}

void trg_dx_copy_color(trg_dx *dx, ID3D11Texture2D *to, const trg_dx_image *target) {
    ID3D11Resource *from = resolve(dx, target);
    ID3D11DeviceContext_CopyResource(dx->context, (ID3D11Resource *)to, from);
}
