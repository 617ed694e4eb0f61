// Carriers: resources in a few sizes, each with views of all of itself, that any span can borrow. With them a
// steady frame makes no object, and needs none of the optional features of Direct3D 11.1.
#include <string.h>

#include "driver/d3d11/state.h"

enum {
    IDLE_FRAMES = 16,
    KEPT_BYTES = 1 << 20,  // smaller ones stay however long they are idle, unless they carry bytes back
    ROUGH_BYTES = 8 << 20, // up to here, sizes are powers of two
    TEXTURE_STEP = 64,     // pixels
};

typedef struct kind_desc {
    size_t least; // bytes
    D3D11_USAGE usage;
    UINT binds;
    DXGI_FORMAT format; // of a texture
    size_t pixel_bytes;
} kind_desc;

static const kind_desc KINDS[TRG_DX_CARRIER_KINDS] = {
    [TRG_DX_CONSTANTS] = {256, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER},
    [TRG_DX_STORAGE] = {1 << 10, D3D11_USAGE_DYNAMIC, D3D11_BIND_SHADER_RESOURCE},
    [TRG_DX_STREAMS] = {1 << 20, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER},
    [TRG_DX_SCRATCH] = {1 << 12, D3D11_USAGE_DEFAULT,
                        D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_INDEX_BUFFER},
    [TRG_DX_ZEROS] = {1 << 12, D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER},
    [TRG_DX_BYTES_BACK] = {64, D3D11_USAGE_STAGING},
    [TRG_DX_COLORS_BACK] = {0, D3D11_USAGE_STAGING, 0, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4},
    [TRG_DX_DATA_BACK] = {0, D3D11_USAGE_STAGING, 0, DXGI_FORMAT_R32G32_UINT, 8},
};

static size_t bytes_of(const trg_dx_carrier *carrier) {
    return carrier->row_bytes * carrier->rows;
}

static uint64_t *count_of(trg_dx *dx, trg_dx_carrier_kind kind) {
    return &dx->base.spare_bytes[KINDS[kind].usage == D3D11_USAGE_DEFAULT ? THRONG_PLACE_DEVICE
                                                                          : THRONG_PLACE_SYSTEM];
}

static void free_carrier(trg_dx *dx, trg_dx_carrier *carrier) {
    *count_of(dx, carrier->kind) -= bytes_of(carrier);
    trg_dx_release(carrier->read);
    trg_dx_release(carrier->write);
    trg_dx_release(carrier->resource);
    trg_free(dx->heap, carrier);
}

static HRESULT make_buffer(trg_dx *dx, const kind_desc *kind, trg_dx_carrier *carrier) {
    const size_t size = carrier->row_bytes;
    const bool viewed = kind->binds & D3D11_BIND_SHADER_RESOURCE;
    const D3D11_BUFFER_DESC desc = {(UINT)size, kind->usage, kind->binds,
                                    kind->usage == D3D11_USAGE_DYNAMIC   ? D3D11_CPU_ACCESS_WRITE
                                    : kind->usage == D3D11_USAGE_STAGING ? D3D11_CPU_ACCESS_READ
                                                                         : 0,
                                    viewed ? D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS : 0};
    void *zeros = carrier->kind == TRG_DX_ZEROS ? trg_allocate_zeroed(dx->heap, size, 1) : NULL;
    if (size != desc.ByteWidth || (carrier->kind == TRG_DX_ZEROS && !zeros))
        return E_OUTOFMEMORY;
    HRESULT result =
        ID3D11Device_CreateBuffer(dx->device, &desc, zeros ? &(D3D11_SUBRESOURCE_DATA){zeros} : NULL,
                                  (ID3D11Buffer **)&carrier->resource);
    trg_free(dx->heap, zeros);
    if (SUCCEEDED(result) && viewed)
        result = trg_dx_view_to_read(dx, carrier->resource, size, 0, &carrier->read);
    if (SUCCEEDED(result) && (kind->binds & D3D11_BIND_UNORDERED_ACCESS))
        result = trg_dx_view_to_write(dx, carrier->resource, size, 0, &carrier->write);
    return result;
}

static HRESULT make_texture(const trg_dx *dx, const kind_desc *kind, trg_dx_carrier *carrier) {
    const D3D11_TEXTURE2D_DESC desc = {(UINT)(carrier->row_bytes / kind->pixel_bytes),
                                       (UINT)carrier->rows,
                                       1,
                                       1,
                                       kind->format,
                                       {1, 0},
                                       kind->usage,
                                       .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    return ID3D11Device_CreateTexture2D(dx->device, &desc, NULL, (ID3D11Texture2D **)&carrier->resource);
}

static throng_result add_carrier(trg_dx *dx, const trg_dx_carrier *wanted, throng_error *error) {
    trg_dx_carrier *made = trg_allocate(dx->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a transfer's record");
    *made = *wanted;
    *count_of(dx, made->kind) += bytes_of(made);
    const kind_desc *kind = &KINDS[made->kind];
    const HRESULT result = kind->pixel_bytes ? make_texture(dx, kind, made) : make_buffer(dx, kind, made);
    if (SUCCEEDED(result)) {
        made->next = dx->carriers[made->kind];
        dx->carriers[made->kind] = made;
    } else {
        free_carrier(dx, made);
    }
    return trg_dx_result(dx, result, "a transfer", error);
}

static size_t rounded_size(size_t size, size_t least) {
    size_t power = least;
    while (power < size && power <= SIZE_MAX / 2)
        power *= 2;
    return power <= ROUGH_BYTES ? power : trg_round_up(size, power / 16);
}

static void note_use(const trg_dx *dx, trg_dx_carrier *carrier) {
    carrier->used = dx->stamp;
    carrier->used_in = dx->frame;
}

throng_result trg_dx_take(trg_dx *dx, trg_dx_carrier_kind kind, size_t row_bytes, size_t rows,
                          trg_dx_carrier **carrier, throng_error *error) {
    const size_t pixel_bytes = KINDS[kind].pixel_bytes;
    row_bytes = pixel_bytes ? trg_round_up(row_bytes, TEXTURE_STEP * pixel_bytes)
                            : rounded_size(row_bytes, KINDS[kind].least);
    rows = pixel_bytes ? trg_round_up(rows, TEXTURE_STEP) : 1;
    trg_dx_carrier *found = dx->carriers[kind];
    while (found && (found->used == dx->stamp || found->row_bytes < row_bytes || found->rows < rows ||
                     bytes_of(found) / 2 >= row_bytes * rows))
        found = found->next;
    if (!found) {
        // Full, so that its first map discards.
        const trg_dx_carrier wanted = {
            .kind = kind, .row_bytes = row_bytes, .rows = rows, .filled = row_bytes};
        TRG_TRY(add_carrier(dx, &wanted, error));
        found = dx->carriers[kind];
    }
    found->held = (trg_driver_span){0};
    note_use(dx, found);
    *carrier = found;
    return THRONG_OK;
}

trg_dx_carrier *trg_dx_retake(trg_dx *dx, trg_dx_carrier_kind kind, trg_driver_span span) {
    for (trg_dx_carrier *carrier = dx->carriers[kind]; carrier; carrier = carrier->next) {
        if (carrier->used >= dx->first_stamp && trg_dx_same_span(carrier->held, span)) {
            note_use(dx, carrier);
            return carrier;
        }
    }
    return NULL;
}

throng_result trg_dx_map(trg_dx *dx, ID3D11Resource *resource, D3D11_MAP type,
                         D3D11_MAPPED_SUBRESOURCE *mapped, throng_error *error) {
    trg_dx_check_map(dx, resource, type);
    return trg_dx_result(dx, ID3D11DeviceContext_Map(dx->context, resource, 0, type, 0, mapped), "a mapping",
                         error);
}

throng_result trg_dx_carry(trg_dx *dx, trg_dx_carrier_kind kind, trg_driver_span span,
                           trg_dx_carrier **carrier, throng_error *error) {
    TRG_TRY(trg_dx_take(dx, kind, span.size, 1, carrier, error));
    D3D11_MAPPED_SUBRESOURCE mapped;
    TRG_TRY(trg_dx_map(dx, (*carrier)->resource, D3D11_MAP_WRITE_DISCARD, &mapped, error));
    memcpy(mapped.pData, trg_dx_memory_of(span), span.size);
    ID3D11DeviceContext_Unmap(dx->context, (*carrier)->resource, 0);
    (*carrier)->held = span;
    return THRONG_OK;
}

void trg_dx_send_back(trg_dx *dx, trg_dx_slot *slot, trg_dx_carrier *carrier, trg_driver_span to,
                      size_t row_bytes) {
    trg_dx_carrier **link = &dx->carriers[carrier->kind];
    while (*link != carrier)
        link = &(*link)->next;
    *link = carrier->next;
    carrier->next = NULL;
    carrier->held = to;
    carrier->filled = row_bytes;
    *(slot->returns ? &slot->newest_return->next : &slot->returns) = carrier;
    slot->newest_return = carrier;
}

throng_result trg_dx_deliver(trg_dx *dx, trg_dx_slot *slot, throng_error *error) {
    while (slot->returns) {
        trg_dx_carrier *carrier = slot->returns;
        D3D11_MAPPED_SUBRESOURCE mapped;
        TRG_TRY(trg_dx_map(dx, carrier->resource, D3D11_MAP_READ, &mapped, error));
        const char *row = mapped.pData;
        for (size_t done = 0; done < carrier->held.size; done += carrier->filled, row += mapped.RowPitch)
            memcpy(trg_dx_memory_of(carrier->held) + done, row, carrier->filled);
        ID3D11DeviceContext_Unmap(dx->context, carrier->resource, 0);
        slot->returns = carrier->next;
        carrier->next = dx->carriers[carrier->kind];
        dx->carriers[carrier->kind] = carrier;
        carrier->used_in = dx->frame;
    }
    return THRONG_OK;
}

void trg_dx_trim_carriers(trg_dx *dx) {
    for (int kind = 0; kind < TRG_DX_CARRIER_KINDS; kind++) {
        for (trg_dx_carrier **link = &dx->carriers[kind]; *link;) {
            trg_dx_carrier *carrier = *link;
            const bool kept = KINDS[kind].usage != D3D11_USAGE_STAGING && bytes_of(carrier) <= KEPT_BYTES;
            if (kept || dx->frame - carrier->used_in < IDLE_FRAMES) {
                link = &carrier->next;
            } else {
                *link = carrier->next;
                free_carrier(dx, carrier);
            }
        }
    }
}

static void free_list(trg_dx *dx, trg_dx_carrier *first) {
    for (trg_dx_carrier *next; first; first = next) {
        next = first->next;
        free_carrier(dx, first);
    }
}

void trg_dx_free_carriers(trg_dx *dx) {
    for (int kind = 0; kind < TRG_DX_CARRIER_KINDS; kind++)
        free_list(dx, dx->carriers[kind]);
    for (int slot = 0; slot < TRG_MAX_SLOTS; slot++)
        free_list(dx, dx->slots[slot].returns);
}
