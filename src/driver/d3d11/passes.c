// Passes, their state, and clears.
#include <string.h>

#include "driver/d3d11/replay.h"

extern const throng_shader_stage trg_clear_vert, trg_clear_frag, trg_clear_data_frag;

static const trg_program CLEARS[] = {
    {"clear", &trg_clear_vert, &trg_clear_frag, .constant_count = 1,
     .output_count = THRONG_MAX_COLOR_ATTACHMENTS},
    {"clear data", &trg_clear_vert, &trg_clear_data_frag, .constant_count = 1, .output_count = 2}};

static const trg_dx_image *target_of(const trg_dx_replay_state *at) {
    return (const trg_dx_image *)at->pass->target;
}

static float empty_depth(const trg_dx_image *target) {
    return target->target.format.reversed_depth ? 0.0F : 1.0F;
}

// Returns how many.
static UINT list_views(const trg_dx_replay_state *at, ID3D11RenderTargetView **views) {
    const trg_dx_image *target = target_of(at);
    UINT count = target->target.format.color_count;
    for (UINT i = 0; i < count; i++)
        views[i] = target->colors[i];
    if (at->pass->kind == TRG_PASS_STORED && target->stored_color)
        views[0] = target->stored_color;
    if (at->pass->kind == TRG_PASS_DATA)
        views[count++] = target->data_view;
    return count;
}

void trg_dx_set_pass(trg_dx_replay_state *at) {
    if (at->pass_set)
        return;
    ID3D11RenderTargetView *views[THRONG_MAX_COLOR_ATTACHMENTS + 1];
    const UINT count = list_views(at, views);
    ID3D11DeviceContext_OMSetRenderTargets(at->context, count, count ? views : NULL, target_of(at)->depth);
    at->pass_set = true;
}

void trg_dx_set_viewport(const trg_dx_replay_state *at, throng_rect rect, throng_rect scissor,
                         const float *depths) {
    const D3D11_VIEWPORT viewport = {(float)rect.x,      (float)rect.y, (float)rect.width,
                                     (float)rect.height, depths[0],     depths[1]};
    const D3D11_RECT kept = {(LONG)scissor.x, (LONG)scissor.y, (LONG)(scissor.x + scissor.width),
                             (LONG)(scissor.y + scissor.height)};
    ID3D11DeviceContext_RSSetViewports(at->context, 1, &viewport);
    ID3D11DeviceContext_RSSetScissorRects(at->context, 1, &kept);
}

void trg_dx_set_pipeline(trg_dx_replay_state *at, const trg_dx_pipeline *pipeline) {
    const trg_dx_pipeline *before = at->pipeline;
    if (!before)
        ID3D11DeviceContext_IASetPrimitiveTopology(at->context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    if (!before || before->program != pipeline->program) {
        ID3D11DeviceContext_IASetInputLayout(at->context, pipeline->program->layout);
        ID3D11DeviceContext_VSSetShader(at->context, pipeline->program->vertex, NULL, 0);
        ID3D11DeviceContext_PSSetShader(at->context, pipeline->program->pixel, NULL, 0);
    }
    if (!before || before->raster != pipeline->raster)
        ID3D11DeviceContext_RSSetState(at->context, pipeline->raster);
    if (!before || before->depth != pipeline->depth)
        ID3D11DeviceContext_OMSetDepthStencilState(at->context, pipeline->depth, 0);
    if (!before || before->blend != pipeline->blend)
        ID3D11DeviceContext_OMSetBlendState(at->context, pipeline->blend, NULL, UINT32_MAX);
    at->pipeline = pipeline;
}

void trg_dx_clear_all(const trg_dx_replay_state *at, const float *color) {
    const trg_dx_image *target = target_of(at);
    for (uint32_t i = 0; i < target->target.format.color_count; i++)
        if (target->colors[i])
            ID3D11DeviceContext_ClearRenderTargetView(at->context, target->colors[i], color);
    if (target->data_view)
        ID3D11DeviceContext_ClearRenderTargetView(at->context, target->data_view, (float[4]){0});
    if (target->depth)
        ID3D11DeviceContext_ClearDepthStencilView(at->context, target->depth, D3D11_CLEAR_DEPTH,
                                                  empty_depth(target), 0);
}

// Direct3D clears only whole views, so a rectangle is drawn, in a viewport that begins at the empty depth.
throng_result trg_dx_clear(trg_dx_replay_state *at, const trg_clear_command *command, throng_error *error) {
    trg_dx *dx = at->dx;
    const trg_dx_image *target = target_of(at);
    if (command->rect.width == target->target.width && command->rect.height == target->target.height) {
        trg_dx_clear_all(at, command->color);
        return THRONG_OK;
    }
    const bool data = at->pass->kind == TRG_PASS_DATA;
    const trg_pipeline_desc desc = {&CLEARS[data], {.depth_write = true}, {.has_data = data}};
    if (!dx->clears[data])
        TRG_TRY(trg_dx_create_pipeline(&dx->base, &desc, &dx->clears[data], error));
    const trg_dx_pipeline *pipeline = (const trg_dx_pipeline *)dx->clears[data];
    trg_clear_command copy = *command;
    trg_driver_buffer color = {.mapped = copy.color};
    trg_dx_carrier *carrier = NULL;
    at->bind_set = at->viewport_set = false;
    TRG_TRY(trg_dx_carry(dx, TRG_DX_CONSTANTS, (trg_driver_span){&color, 0, sizeof command->color}, &carrier,
                         error));
    carrier->held = (trg_driver_span){0};

    trg_dx_set_pass(at);
    trg_dx_set_viewport(at, command->rect, command->rect, (float[]){empty_depth(target), 1});
    trg_dx_set_pipeline(at, pipeline);
    trg_dx_set_inputs(at, TRG_DX_PIXEL, pipeline->program->registers[1],
                      &(trg_dx_inputs){.constants = {(ID3D11Buffer *)carrier->resource}});
    trg_dx_check_bound(dx, pipeline->program);
    ID3D11DeviceContext_Draw(at->context, 3, 0);
    return THRONG_OK;
}

void trg_dx_end_pass(trg_dx_replay_state *at) {
    if (at->pass_set) {
        ID3D11Buffer *const none[TRG_MAX_STREAMS] = {0};
        const UINT zeros[TRG_MAX_STREAMS] = {0};
        ID3D11DeviceContext_OMSetRenderTargets(at->context, 0, NULL, NULL);
        ID3D11DeviceContext_IASetVertexBuffers(at->context, 0, TRG_MAX_STREAMS, none, zeros, zeros);
        ID3D11DeviceContext_IASetIndexBuffer(at->context, NULL, DXGI_FORMAT_R32_UINT, 0);
        memset(at->streams, 0, sizeof at->streams);
        trg_dx_unbind_resources(at, TRG_DX_VERTEX);
        trg_dx_unbind_resources(at, TRG_DX_PIXEL);
    }
    at->pass_set = at->viewport_set = at->bind_set = false;
}
