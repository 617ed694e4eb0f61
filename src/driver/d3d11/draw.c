// Draws, with their vertices and indices.
#include <string.h>

#include "driver/d3d11/replay.h"

enum {
    SPANS = TRG_MAX_STREAMS + 1,
    STREAM_ALIGNMENT = 16,
};

static bool is_plain(trg_driver_span span) {
    return span.buffer && !trg_dx_resource_of(span);
}

static bool is_missing(const trg_dx_replay_state *at, const trg_driver_span *spans, uint32_t index) {
    return is_plain(spans[index]) && !trg_dx_same_span(at->placed[index].span, spans[index]);
}

static size_t missing_bytes(const trg_dx_replay_state *at, const trg_driver_span *spans) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < SPANS; i++)
        bytes += is_missing(at, spans, i) ? trg_round_up(spans[i].size, STREAM_ALIGNMENT) : 0;
    return bytes;
}

// Appends those in plain memory to a dynamic buffer. When they do not fit after what the GPU may be reading,
// the buffer is discarded, and with it any that an earlier draw had placed.
static throng_result place(trg_dx_replay_state *at, const trg_driver_span *spans, throng_error *error) {
    size_t bytes = missing_bytes(at, spans);
    if (bytes == 0)
        return THRONG_OK;
    trg_dx_carrier *carrier = at->stream_carrier;
    if (!carrier || bytes > carrier->row_bytes - carrier->filled) {
        memset(at->placed, 0, sizeof at->placed);
        bytes = missing_bytes(at, spans);
        TRG_TRY(trg_dx_take(at->dx, TRG_DX_STREAMS, bytes, 1, &at->stream_carrier, error));
        carrier = at->stream_carrier;
    }
    const bool discards = bytes > carrier->row_bytes - carrier->filled;
    D3D11_MAPPED_SUBRESOURCE mapped;
    TRG_TRY(trg_dx_map(at->dx, carrier->resource,
                       discards ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE, &mapped, error));
    carrier->filled = discards ? 0 : carrier->filled;
    for (uint32_t i = 0; i < SPANS; i++) {
        if (!is_missing(at, spans, i))
            continue;
        memcpy((char *)mapped.pData + carrier->filled, trg_dx_memory_of(spans[i]), spans[i].size);
        at->placed[i] = (trg_dx_placed){spans[i], (UINT)carrier->filled};
        carrier->filled += trg_round_up(spans[i].size, STREAM_ALIGNMENT);
    }
    ID3D11DeviceContext_Unmap(at->context, carrier->resource, 0);
    return THRONG_OK;
}

static void set_stream(trg_dx_replay_state *at, uint32_t index, trg_driver_span span, UINT stride) {
    trg_dx_stream stream = {trg_dx_buffer_of(span)->buffer, stride, (UINT)span.offset};
    if (stream.buffer)
        trg_dx_refresh(at->dx, span);
    else
        stream =
            (trg_dx_stream){(ID3D11Buffer *)at->stream_carrier->resource, stride, at->placed[index].offset};
    trg_dx_stream *held = &at->streams[index];
    if (held->buffer == stream.buffer && held->stride == stride && held->offset == stream.offset)
        return;
    *held = stream;
    if (index == TRG_DX_INDICES)
        ID3D11DeviceContext_IASetIndexBuffer(at->context, stream.buffer,
                                             stride == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT,
                                             stream.offset);
    else
        ID3D11DeviceContext_IASetVertexBuffers(at->context, index, 1, &stream.buffer, &stride,
                                               &stream.offset);
}

// Under Wine, indirect draws count indices from the start of their buffer, so those elsewhere are copied.
static throng_result move_to_start(trg_dx *dx, trg_driver_span *indices, trg_dx_buffer *moved,
                                   throng_error *error) {
    trg_dx_carrier *carrier = NULL;
    TRG_TRY(trg_dx_take(dx, TRG_DX_SCRATCH, indices->size, 1, &carrier, error));
    trg_dx_put(dx, carrier->resource, 0, *indices);
    moved->buffer = (ID3D11Buffer *)carrier->resource;
    *indices = (trg_driver_span){&moved->base, 0, indices->size};
    return THRONG_OK;
}

static throng_result set_streams(trg_dx_replay_state *at, const trg_draw_command *command,
                                 throng_error *error) {
    trg_driver_span spans[SPANS] = {[TRG_DX_INDICES] = command->indices};
    const trg_driver_span *next = command->streams;
    for (uint32_t left = command->streams_used; left != 0; left &= left - 1)
        spans[trg_lowest_bit(left)] = *next++;
    trg_driver_span *indices = &spans[TRG_DX_INDICES];
    trg_dx_buffer moved = {0};
    if (command->records.buffer && !is_plain(command->records) && (is_plain(*indices) || indices->offset > 0))
        TRG_TRY(move_to_start(at->dx, indices, &moved, error));
    TRG_TRY(place(at, spans, error));
    for (uint32_t left = command->streams_used; left != 0; left &= left - 1) {
        const uint32_t i = trg_lowest_bit(left);
        set_stream(at, i, spans[i], at->pipeline->base.program->streams[i].stride);
    }
    if (command->indices.buffer)
        set_stream(at, TRG_DX_INDICES, *indices, command->short_indices ? 2 : 4);
    return THRONG_OK;
}

static throng_result set_bind(trg_dx_replay_state *at, throng_error *error) {
    const trg_dx_pipeline *pipeline = (const trg_dx_pipeline *)at->bind->pipeline;
    const trg_dx_registers vertex = pipeline->program->registers[0], pixel = pipeline->program->registers[1];
    const trg_dx_registers both = {vertex.constants | pixel.constants, vertex.resources | pixel.resources,
                                   vertex.samplers | pixel.samplers};
    trg_dx_inputs inputs = {0};
    TRG_TRY(trg_dx_find_inputs(at->dx, at->bind, both, &inputs, error));
    trg_dx_set_pipeline(at, pipeline);
    trg_dx_set_inputs(at, TRG_DX_VERTEX, vertex, &inputs);
    trg_dx_set_inputs(at, TRG_DX_PIXEL, pixel, &inputs);
    at->bind_set = true;
    return THRONG_OK;
}

static void draw_indexed(ID3D11DeviceContext *context, const trg_draw_record *record) {
    if (record->index_count > 0 && record->instance_count > 0)
        ID3D11DeviceContext_DrawIndexedInstanced(context, record->index_count, record->instance_count,
                                                 record->first_index, record->base_vertex,
                                                 record->first_instance);
}

// Direct3D takes one record a call. Those that the CPU wrote are drawn directly, and the empty ones not at
// all.
static void draw_records(const trg_dx_replay_state *at, trg_driver_span records) {
    ID3D11Buffer *buffer = trg_dx_buffer_of(records)->buffer;
    if (buffer)
        trg_dx_refresh(at->dx, records);
    for (size_t done = 0; done + sizeof(trg_draw_record) <= records.size; done += sizeof(trg_draw_record)) {
        if (buffer)
            ID3D11DeviceContext_DrawIndexedInstancedIndirect(at->context, buffer,
                                                             (UINT)(records.offset + done));
        else
            draw_indexed(at->context, (const void *)(trg_dx_memory_of(records) + done));
    }
}

throng_result trg_dx_draw(trg_dx_replay_state *at, const trg_draw_command *command, throng_error *error) {
    trg_dx_set_pass(at);
    if (!at->viewport_set)
        trg_dx_set_viewport(at, at->viewport->rect, at->viewport->scissor,
                            ((const trg_dx_image *)at->pass->target)->target.depth_range);
    at->viewport_set = true;
    if (!at->bind_set)
        TRG_TRY(set_bind(at, error));
    TRG_TRY(set_streams(at, command, error));
    trg_dx_check_bound(at->dx, at->pipeline->program);
    const trg_draw_record *direct = &command->direct;
    if (command->records.buffer)
        draw_records(at, command->records);
    else if (command->indices.buffer)
        draw_indexed(at->context, direct);
    else
        ID3D11DeviceContext_DrawInstanced(at->context, direct->index_count, direct->instance_count,
                                          direct->first_index, direct->first_instance);
    return THRONG_OK;
}
